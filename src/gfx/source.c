#include "gfx/source.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/limits.h"
#include "lib/base/name.h"

typedef struct splicer {
    const gfx_search_path *search_path;
    gfx_source *source;
    uint32_t open_files[SWARD_SHADER_MAX_DEPTH];
    size_t depth;
    bool in_comment;
    sward_buffer conditions; /* the #if, #elif and #else lines that are still open */
    size_t condition_starts[SWARD_SHADER_MAX_DEPTH], condition_depth;
    gfx_conditions preprocessor;
    SWARD_ARRAY(uint32_t) included; /* the files that the compiler is sure to have seen */
    problem *why;
} splicer;

static bool splice(splicer *s, const char *name, const path *found);

gfx_draft *gfx_draft_of(const gfx_drafts *drafts, const char *file) {
    for (size_t i = 0; i < drafts->count; i++)
        if (!strcmp(drafts->items[i].file.text, file) ||
            file_is_same(drafts->items[i].file.text, file))
            return &drafts->items[i];
    return NULL;
}

static bool is_there(const gfx_search_path *search_path, const path *file) {
    if (search_path->will_read)
        search_path->will_read(search_path->user, file->text);
    return file_exists(file->text) || gfx_draft_of(&search_path->drafts, file->text);
}

static bool find(const gfx_search_path *search_path, const char *name, path *found) {
    const char *own = search_path->own_file;
    if (own) {
        const path folder = path_has_folder(own) ? path_folder(own) : path_of(NULL);
        *found = sward_path_from(folder.text, name);
        if (is_there(search_path, found))
            return true;
    }
    for (size_t i = 0; i < SWARD_COUNT(search_path->folders); i++) {
        if (!search_path->folders[i] || !search_path->folders[i][0])
            continue;
        *found = path_join(search_path->folders[i], name);
        if (is_there(search_path, found))
            return true;
    }
    return false;
}

static bool blame_last_line(const splicer *s, const char *complaint, const char *name) {
    char message[PATH_SIZE + 64];
    snprintf(message, sizeof message, "%s%s", complaint, name);
    gfx_source_blame(s->source, s->source->lines.count - 1, message, s->why);
    return false;
}

/* `excess` has a %d for the limit. */
static bool blame_excess(const splicer *s, const char *excess, int limit) {
    char complaint[64];
    snprintf(complaint, sizeof complaint, excess, limit);
    return blame_last_line(s, complaint, "");
}

static bool ends_in_comment(const char *line, bool in_comment) {
    for (; *line && (in_comment || strncmp(line, "//", 2) != 0); line++) {
        if (!strncmp(line, in_comment ? "*/" : "/*", 2)) {
            in_comment = !in_comment;
            line++;
        }
    }
    return in_comment;
}

/* Blanks the line last added, up to any comment on it. */
static void blank_last_line(gfx_source *source) {
    char *at = source->text.items + source->lines.items[source->lines.count - 1].start;
    for (; *at != '\n' && strncmp(at, "/*", 2) != 0; at++)
        *at = ' ';
}

/* GLSL ES allows only ASCII, even in comments. */
static void hide_accents(char *text) {
    for (; *text; text++)
        if (!strncmp(text, SWARD_NO_BREAK_SPACE, 2))
            text[0] = text[1] = ' ';
        else if ((uint8_t)*text > '~')
            *text = '?';
}

/* Where only the compiler can tell whether the line counts, it is left to complain. */
static bool refuse_include(splicer *s, const char *complaint, const char *name) {
    gfx_source *source = s->source;
    if (gfx_conditions_now(&s->preprocessor) == GFX_PRESENT)
        return blame_last_line(s, complaint, name);
    const size_t start = source->lines.items[source->lines.count - 1].start;
    source->text.count = start;
    sward_buffer_format(&source->text, "#error %s%s%s\n", complaint, name,
                        s->in_comment ? " /*" : "");
    hide_accents(source->text.items + start);
    return !source->text.failed || PROBLEM_MEMORY(s->why);
}

/* A toy has each file once, as in glslViewer, whose libraries count on that. */
static bool is_repeated(const splicer *s, const path *file) {
    for (size_t i = 0; s->source->is_toy && i < s->included.count; i++)
        if (file_is_same(s->source->files.items[s->included.items[i]].text, file->text))
            return true;
    return false;
}

static bool include(splicer *s, const char *includer, const char *argument) {
    argument += strspn(argument, " \t");
    const char *end = *argument == '"' || *argument == '<' ? strpbrk(argument + 1, "\">") : NULL;
    if (!end)
        return blame_last_line(s, "expected #include \"FILE\"", "");
    path name;
    snprintf(name.text, sizeof name.text, "%.*s", (int)(end - argument - 1), argument + 1);
    const path folder = path_folder(includer);
    const path beside = path_has_folder(includer) ? path_join(folder.text, name.text) : name;
    path found;
    const bool is_beside = find(s->search_path, beside.text, &found);
    if (!is_beside && !find(s->search_path, name.text, &found))
        return refuse_include(s, "cannot find the include ", name.text);
    if (is_repeated(s, &found)) {
        blank_last_line(s->source);
        return true;
    }
    for (size_t i = 0; i < s->depth; i++)
        if (file_is_same(s->source->files.items[s->open_files[i]].text, found.text))
            return refuse_include(s, "circular include of ", name.text);
    if (s->depth == SWARD_SHADER_MAX_DEPTH)
        return blame_excess(s, "includes nest over %d deep", SWARD_SHADER_MAX_DEPTH);
    if (s->source->files.count > SWARD_SHADER_MAX_INCLUDES)
        return blame_excess(s, "the shader has over %d includes", SWARD_SHADER_MAX_INCLUDES);
    blank_last_line(s->source);
    if (gfx_conditions_now(&s->preprocessor) == GFX_PRESENT &&
        !SWARD_PUSH(s->included, (uint32_t)s->source->files.count))
        return PROBLEM_MEMORY(s->why);
    return splice(s, is_beside ? beside.text : name.text, &found);
}

static void add_directive(sward_buffer *out, const char *line) {
    sward_buffer_format(out, "%.*s\n", (int)strcspn(line, "/"), line);
}

/* An #extension is copied ahead of the prelude's code, inside the conditions that are round it. */
static void follow_conditions(splicer *s, const char *line) {
    const size_t depth = s->condition_depth;
    if (gfx_after_directive(line, "if") && depth < SWARD_SHADER_MAX_DEPTH) {
        s->condition_starts[s->condition_depth++] = s->conditions.count;
        add_directive(&s->conditions, line);
    } else if (gfx_after_directive(line, "el") && depth) {
        add_directive(&s->conditions, line);
    } else if (gfx_after_directive(line, "endif") && depth) {
        s->conditions.count = s->condition_starts[--s->condition_depth];
    } else if (gfx_after_directive(line, "extension")) {
        sward_buffer_add(&s->source->extensions, s->conditions.items, s->conditions.count);
        add_directive(&s->source->extensions, line);
        for (size_t i = 0; i < depth; i++)
            sward_buffer_text(&s->source->extensions, "#endif\n");
    }
}

static bool add_line(splicer *s, const char *name, const char *line, uint32_t number) {
    gfx_source *source = s->source;
    const bool is_hidden = !s->in_comment && (gfx_after_directive(line, "extension") ||
                                              gfx_after_directive(line, "iChannel"));
    const gfx_line origin = {
        s->open_files[s->depth - 1],         number, source->text.count, s->in_comment, is_hidden,
        gfx_conditions_now(&s->preprocessor)};
    sward_buffer_format(&source->text, "%s%s\n", is_hidden ? "//" : "", line);
    if (source->text.failed || !SWARD_PUSH(source->lines, origin))
        return PROBLEM_MEMORY(s->why);
    if (source->text.count + source->extensions.count > SWARD_SHADER_MAX_BYTES)
        return blame_excess(s, "with its includes, the shader is over %d bytes",
                            SWARD_SHADER_MAX_BYTES);
    hide_accents(source->text.items + origin.start);
    s->in_comment = ends_in_comment(line, s->in_comment);
    if (origin.is_commented)
        return true;
    const char *argument = gfx_after_directive(line, "include");
    if (argument && origin.presence != GFX_ABSENT)
        return include(s, name, argument);
    follow_conditions(s, line);
    gfx_conditions_follow(&s->preprocessor, line);
    const char *version = gfx_after_directive(line, "version");
    if (version && !source->version)
        source->version = (int32_t)(strtoul(version, NULL, 10) % 1000);
    if (argument || version || gfx_after_directive(line, "line"))
        blank_last_line(source);
    return !(source->extensions.failed || s->conditions.failed) || PROBLEM_MEMORY(s->why);
}

static bool add_lines(splicer *s, const char *name, const path *found, sward_buffer *content) {
    if (strlen(content->items) < content->count)
        return PROBLEM(s->why, "%s:1: this is not text", found->text);
    char *line = content->items;
    if (s->depth == 1 && !line[strspn(line, " \t\r\n")])
        return PROBLEM(s->why, "%s:1: the shader is empty", found->text);
    for (uint32_t number = 1; *line; number++) {
        char *end = line + strcspn(line, "\r\n");
        char *next = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        if (!add_line(s, name, line, number))
            return false;
        line = next;
    }
    return !s->in_comment || blame_last_line(s, "the file ends inside a comment", "");
}

static bool splice(splicer *s, const char *name, const path *found) {
    s->open_files[s->depth] = (uint32_t)s->source->files.count;
    if (!SWARD_PUSH(s->source->files, *found))
        return PROBLEM_MEMORY(s->why);
    const gfx_draft *draft = gfx_draft_of(&s->search_path->drafts, found->text);
    sward_buffer content = {0};
    if (draft)
        sward_buffer_text(&content, draft->text.items);
    if (draft ? content.failed && !PROBLEM_MEMORY(s->why)
              : !file_read_text(found->text, &content, s->why))
        return false;
    s->depth++;
    const bool spliced = add_lines(s, name, found, &content);
    s->depth--;
    sward_buffer_destroy(&content);
    return spliced;
}

static bool find_declarations(gfx_source *source, problem *why) {
    const gfx_declarations *found = &source->declarations;
    if (!gfx_find_declarations(gfx_source_lexer(source), &source->declarations))
        return PROBLEM_MEMORY(why);
    if (found->count <= SWARD_SHADER_MAX_GLOBALS)
        return true;
    char message[64];
    snprintf(message, sizeof message, "the shader has over %d globals", SWARD_SHADER_MAX_GLOBALS);
    gfx_source_blame(source, found->items[found->count - 1].name.line, message, why);
    return false;
}

bool gfx_source_read(const gfx_search_path *search_path, const char *name, gfx_source *source,
                     problem *why) {
    const char *own = search_path->own_file;
    *source = (gfx_source){.is_toy = search_path->is_toy};
    splicer s = {search_path, source, .preprocessor.is_toy = source->is_toy, .why = why};
    path found = path_of(own ? own : name);
    if (own) /* if it is nowhere, reading it says so */
        is_there(search_path, &found);
    else
        find(search_path, name, &found);
    const bool read =
        splice(&s, own ? path_name(own) : name, &found) && find_declarations(source, why);
    sward_buffer_destroy(&s.conditions);
    gfx_conditions_destroy(&s.preprocessor);
    sward_free(s.included.items);
    if (!read)
        gfx_source_destroy(source);
    return read;
}

void gfx_source_destroy(gfx_source *source) {
    sward_buffer_destroy(&source->text);
    sward_buffer_destroy(&source->extensions);
    sward_free(source->lines.items);
    sward_free(source->files.items);
    sward_free(source->declarations.items);
    *source = (gfx_source){0};
}

void gfx_source_blame(const gfx_source *source, size_t line, const char *message, problem *why) {
    const gfx_line *at =
        &source->lines.items[line < source->lines.count ? line : source->lines.count - 1];
    problem_set(why, "%s:%lu: %s", source->files.items[at->file].text, (unsigned long)at->number,
                message);
    const char *text = source->text.items + at->start;
    text += strspn(text, " \t");
    snprintf(why->quote, sizeof why->quote, "%.*s", (int)strcspn(text, "\n"), text);
}
