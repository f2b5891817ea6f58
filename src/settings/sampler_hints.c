#include "settings/sampler_hints.h"

#include <stdio.h>
#include <string.h>

#include "gfx/toy.h"
#include "lib/base/name.h"
#include "platform/references.h"
#include "settings/hints.h"

#define BLANKS " \t"

bool path_is_shader(const char *file) {
    static const char *const extensions[] = {".frag", ".glsl", ".fs", ".fsh", NULL};
    return path_has_any_extension(file, extensions);
}

const char *sampler_file(const sampler_hint *hint, const settings *all) {
    const setting *s = hint->role == SAMPLER_SETTING ? settings_find(all, hint->name) : NULL;
    if (!s || s->kind != SETTING_FILE || !setting_is_given(s))
        return hint->file;
    return setting_names_path(s, setting_now(s)->text) ? setting_now(s)->text : "";
}

/* One part of a comment, with no blanks or quotes round it. */
typedef struct phrase {
    char text[SETTING_TEXT_SIZE];
} phrase;

static phrase phrase_of(const char *text, size_t length) {
    while (length && strchr(BLANKS "\":=", *text))
        text++, length--;
    while (length && strchr(BLANKS "\"", text[length - 1]))
        length--;
    phrase out;
    snprintf(out.text, sizeof out.text, "%.*s", (int)length, text);
    return out;
}

/* Drops the first word, if it is one of these and something follows it. */
static bool take_keyword(phrase *p, const char *choices) {
    const size_t length = strcspn(p->text, BLANKS ":=");
    const phrase word = phrase_of(p->text, length);
    if (!p->text[length] || sward_choice_find(choices, word.text) < 0)
        return false;
    *p = phrase_of(p->text + length, strlen(p->text + length));
    return true;
}

static bool take_option(phrase p, sampler_hint *hint) {
    take_keyword(&p, "wrap|filter");
    const int32_t wrap = sward_choice_find("repeat|clamp|mirror", p.text);
    const int32_t filter = sward_choice_find("nearest|linear|mipmap", p.text);
    const bool flips = !sward_choice_find("flip", p.text);
    hint->wrap = wrap < 0 ? hint->wrap : (sampler_wrap)(WRAPS_ROUND + wrap);
    hint->filter = filter < 0 ? hint->filter : (sampler_filter)(READS_NEAREST + filter);
    hint->flips |= flips;
    return wrap >= 0 || filter >= 0 || flips;
}

/* A name counts from the file that has the line. Nothing is fetched from the web. */
static bool take_file(const gfx_source *source, size_t line, const char *name, sampler_hint *hint,
                      sward_error *error) {
    name += strncmp(name, "file://", strlen("file://")) ? 0 : strlen("file://");
    if (strstr(name, "://") || !strcmp(name, SAMPLER_NOISE))
        return true;
    const bool is_self = !strcmp(name, "self");
    if ((is_self || path_is_shader(name)) && !source->is_toy)
        return SWARD_FAIL(error, "only a toy or a post pass can read a buffer");
    const path file =
        reference_path(source->files.items[source->lines.items[line].file].text, name);
    if (strlen(file.text) >= sizeof hint->file)
        return SWARD_FAIL(error, "the file's name is over %d bytes", SETTING_TEXT_SIZE - 1);
    hint->role = is_self || path_is_shader(name) ? SAMPLER_BUFFER : SAMPLER_SETTING;
    snprintf(hint->file, sizeof hint->file, "%.*s", SETTING_TEXT_SIZE - 1,
             is_self ? "" : file.text);
    return true;
}

static bool names_file(const char *text) {
    return path_is_image(text) || path_is_shader(text) || path_has_folder(text) ||
           sward_choice_find("self|" SAMPLER_NOISE, text) >= 0;
}

/* A comment is prose unless it starts as a hint does. */
static bool read_comment(const gfx_source *source, size_t line, sampler_hint *hint,
                         sward_error *error) {
    const char *text = source->text.items + source->lines.items[line].start;
    const phrase whole = phrase_of(text, strcspn(text, "\n"));
    const char *at = strstr(whole.text, "//");
    at = at ? at + strspn(at, "/") : "";
    for (bool is_first = true; *at; is_first = false, at += *at == ',') {
        phrase p = phrase_of(at, strcspn(at, ","));
        at += strcspn(at, ",");
        if (take_option(p, hint))
            continue;
        const bool has_keyword = take_keyword(&p, "image|buffer|default");
        const bool is_bare_image = path_is_image(p.text) && !strchr(p.text, ' ');
        if (has_keyword ? !is_first || names_file(p.text) : is_bare_image) {
            hint->may_be_missing = !has_keyword;
            if (!take_file(source, line, p.text, hint, error))
                return false;
        } else if (is_first && !take_keyword(&p, "wrap|filter")) {
            return true;
        } else {
            return (is_first && strchr(p.text, ' ')) ||
                   SWARD_FAIL(error,
                              "expected 'image FILE', 'buffer FILE', repeat, clamp, mirror, "
                              "nearest, linear, mipmap or flip, not '%.40s'",
                              p.text);
        }
    }
    return true;
}

static bool blame(const gfx_source *source, size_t line, const sward_error *error, problem *why) {
    char message[sizeof error->cause + 16];
    snprintf(message, sizeof message, "bad hint: %s", error->cause);
    gfx_source_blame(source, line, message, why);
    return false;
}

/* `#iChannel0 "FILE"` and `#iChannel0::WrapMode "Clamp"`, which the splicer has made comments. */
static bool read_directives(const gfx_source *source, sampler_hint *hint, problem *why) {
    for (size_t line = 0; line < source->lines.count; line++) {
        const char *text = source->text.items + source->lines.items[line].start;
        const char *rest =
            strncmp(text, "//", 2) ? NULL : gfx_after_directive(text + 2, hint->name);
        if (!rest || !source->lines.items[line].is_directive ||
            source->lines.items[line].presence == GFX_ABSENT || strspn(rest, GFX_NAME_LETTERS))
            continue;
        const char *quote = rest + strcspn(rest, "\"\n");
        const phrase value = phrase_of(quote, *quote == '"' ? strcspn(quote + 1, "\"\n") + 1 : 0);
        sward_error error;
        if (*rest == ':')
            take_option(value, hint);
        else if (!(value.text[0] || SWARD_FAIL(&error, "expected #%s \"FILE\"", hint->name)) ||
                 !take_file(source, line, value.text, hint, &error))
            return blame(source, line, &error, why);
    }
    return true;
}

/* The names that mean something in a toy. */
static void find_role(sampler_hint *hint, bool is_post) {
    static const char *const own[] = {"u_buffer", "u_doubleBuffer"};
    const gfx_token name = {hint->name, (uint32_t)strlen(hint->name), 0};
    for (int32_t i = 0; i < 2 * OWN_BUFFERS; i++) {
        char numbered[32];
        snprintf(numbered, sizeof numbered, "%s%d", own[i / OWN_BUFFERS], (int)(i % OWN_BUFFERS));
        if (gfx_token_is(name, numbered)) {
            hint->role = SAMPLER_OWN_BUFFER;
            hint->variant = 1 + i;
        }
    }
    if (gfx_token_in(name, "u_backbuffer backbuffer"))
        hint->role = SAMPLER_BUFFER;
    else if (is_post && gfx_token_in(name, "iChannel0 u_scene"))
        hint->role = SAMPLER_SCENE;
    else if (is_post && gfx_token_in(name, "u_depth u_sceneDepth"))
        hint->role = SAMPLER_DEPTH;
}

typedef struct reader {
    const gfx_source *source;
    sampler_rules rules;
    sampler_hints *samplers;
    settings *found;
    problem *why;
} reader;

/* `declared` is null for one that a toy takes for granted. */
static bool add_sampler(const reader *r, const char *name, const gfx_declaration *declared) {
    const size_t line = declared ? declared->name.line : 0;
    sampler_hint hint = {.is_cube = declared && gfx_token_is(declared->type, "samplerCube")};
    snprintf(hint.name, sizeof hint.name, "%s", name);
    for (size_t i = 0; i < r->samplers->count; i++)
        if (!strcmp(r->samplers->items[i].name, hint.name))
            return true;
    if (r->source->is_toy)
        find_role(&hint, r->rules.is_post);
    sward_error error;
    if ((r->samplers->count == SWARD_SHADER_MAX_SAMPLERS &&
         !SWARD_FAIL(&error, "the shader has over %d textures", SWARD_SHADER_MAX_SAMPLERS)) ||
        (declared && !read_comment(r->source, line, &hint, &error)))
        return blame(r->source, line, &error, r->why);
    if (!strncmp(name, "iChannel", strlen("iChannel")) &&
        !read_directives(r->source, &hint, r->why))
        return false;
    setting s = {.kind = SETTING_FILE, .scenes = r->rules.scenes, .choices = SAMPLER_NOISE};
    snprintf(s.name, sizeof s.name, "%s", hint.name);
    snprintf(s.initial.text, sizeof s.initial.text, "%s", hint.file[0] ? hint.file : SAMPLER_NOISE);
    hints_read_meaning(r->source, line, &s);
    if (!s.meaning[0])
        snprintf(s.meaning, sizeof s.meaning, "The image that %s reads", hint.name);
    return (SWARD_PUSH(*r->samplers, hint) &&
            (hint.role != SAMPLER_SETTING || SWARD_PUSH(*r->found, s))) ||
           PROBLEM_MEMORY(r->why);
}

static bool add_declared(const reader *r, const gfx_declaration *d) {
    if (d->storage != GFX_UNIFORM || !gfx_token_in(d->type, "sampler2D samplerCube") ||
        gfx_token_in(d->name, r->rules.reserved ? r->rules.reserved : ""))
        return true;
    bool is_added = true;
    for (uint32_t i = 0;
         is_added && i < (d->is_array ? d->length : 1) && i <= SWARD_SHADER_MAX_SAMPLERS; i++) {
        char name[64];
        if (d->is_array)
            snprintf(name, sizeof name, "%.*s[%d]", (int)d->name.length, d->name.text, (int)i);
        else
            snprintf(name, sizeof name, "%.*s", (int)d->name.length, d->name.text);
        is_added = add_sampler(r, name, d);
    }
    return is_added;
}

bool sampler_hints_read(const gfx_source *source, sampler_rules rules, sampler_hints *samplers,
                        settings *found, problem *why) {
    const reader r = {source, rules, samplers, found, why};
    const char *name = NULL;
    for (size_t i = 0; source->is_toy && (name = gfx_toy_sampler(i)); i++)
        if (gfx_toy_implies(source, name) && !add_sampler(&r, name, NULL))
            return false;
    for (size_t i = 0; i < source->declarations.count; i++)
        if (!add_declared(&r, &source->declarations.items[i]))
            return false;
    return true;
}
