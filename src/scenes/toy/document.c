#include "scenes/toy/document.h"

#include <stdio.h>
#include <string.h>

#include "core/export.h"
#include "core/passes.h"
#include "lib/formats/settings_text.h"
#include "lib/formats/text.h"
#include "platform/ownership.h"

#define MARK "// sward: "

typedef struct toy {
    document base;
    sward_buffer content; /* as it was last read, in case the file goes */
} toy;

static bool opens(sward_content found, const sward_buffer *content) {
    (void)content;
    return found.kind == SWARD_CONTENT_SHADER;
}

/* With its line ending. */
static size_t line_length(const char *line) {
    const size_t length = strcspn(line, "\r\n");
    return length + (line[length] != '\0') + !strncmp(line + length, "\r\n", 2);
}

static bool is_marked(const char *line) {
    return !strncmp(line, MARK, strlen(MARK));
}

/* A comment that only looks like one of ours is left as it is. */
static bool read_setting(const char *line, sward_look_setting *kept) {
    if (!is_marked(line))
        return false;
    sward_settings_line parsed = {.at = line + strlen(MARK), .end = line + strcspn(line, "\r\n")};
    if (!sward_settings_next(&parsed, &(sward_error){0}) || !parsed.name[0] ||
        strlen(parsed.value) >= sizeof kept->value)
        return false;
    memcpy(kept->name, parsed.name, sizeof kept->name);
    memcpy(kept->value, parsed.value, sizeof kept->value);
    return true;
}

/* One whose characters are bytes stays as it is, whatever they mean. */
static bool copy_as_bytes(const sward_buffer *content, sward_buffer *out) {
    *out = (sward_buffer){0};
    sward_buffer_add(out, content->items, content->count);
    if (!out->failed &&
        (sward_units_of(out->items, out->count).width == 1 || sward_text_decode_in_place(out)))
        return true;
    sward_buffer_destroy(out);
    return false;
}

static bool read_toy(document *d, const document_reading *reading, problem *why) {
    toy *t = (toy *)d;
    if (!reading->content)
        return true;
    /* A stock one is saved as a copy. */
    const path stock = path_join(path_folder(reading->workspace->assets.text).text, "shaders");
    d->file.is_native = !file_is_under(d->file.name.text, file_real_name(stock.text).text);
    if (!copy_as_bytes(reading->content, &t->content))
        return PROBLEM_MEMORY(why);
    for (const char *line = t->content.items; line && *line; line += line_length(line)) {
        sward_look_setting kept;
        if (d->look.stored.settings.count < SWARD_SHADER_MAX_HINTS && read_setting(line, &kept) &&
            !SWARD_PUSH(d->look.stored.settings, kept))
            return PROBLEM_MEMORY(why);
    }
    return true;
}

static revision revision_of(const document *d) {
    (void)d;
    return (revision){0, 0};
}

/* The template's, for the demo. */
static const char *source_of(const toy *t, const workspace *ws) {
    const shader *open = ws->passes->toy.shader;
    const path_list *files =
        open ? &shader_library_live(ws->shaders, open)->good.source.files : NULL;
    const bool is_template = t->base.file.is_demo && files && files->count;
    return is_template ? files->items[0].text : t->base.file.name.text;
}

/* Its code is whatever an editor has last saved, so that is no change from outside. */
static bool refresh(toy *t, const workspace *ws) {
    sward_buffer content;
    sward_buffer fresh;
    problem ignored;
    if (!file_read(source_of(t, ws), &content, &ignored))
        return t->content.items != NULL && !file_exists(t->base.file.name.text);
    const bool is_copied = copy_as_bytes(&content, &fresh);
    if (is_copied) {
        sward_buffer_destroy(&t->content);
        t->content = fresh;
        t->base.file.content_key = content_hash(&content);
    }
    sward_buffer_destroy(&content);
    return is_copied;
}

/* A copy under another name has the code that is on show, saved or not. */
static const sward_buffer *code_of(const toy *t, const workspace *ws, const char *file) {
    const char *own = source_of(t, ws);
    const gfx_draft *draft = ws->shaders ? gfx_draft_of(&ws->shaders->drafts, own) : NULL;
    return draft && !file_is_same(own, file) ? &draft->text : &t->content;
}

static void write_toy(const sward_buffer *content, const sward_look *look, sward_buffer *out) {
    const char *ending = strstr(content->items, "\r\n") ? "\r\n" : "\n";
    const char *line = content->items;
    for (sward_look_setting ignored; *line; line += line_length(line))
        if (!read_setting(line, &ignored))
            sward_buffer_add(out, line, line_length(line));
    sward_buffer_add(out, line, (size_t)(SWARD_END(*content) - line));
    if (look->settings.count && out->count && !strchr("\r\n", out->items[out->count - 1]))
        sward_buffer_text(out, ending);
    for (size_t i = 0; i < look->settings.count; i++)
        sward_buffer_format(out, MARK "%s = %s%s", look->settings.items[i].name,
                            look->settings.items[i].value, ending);
}

static step_result hand_over(void *data, sward_buffer *out, progress_meter *progress,
                             sward_error *error) {
    const sward_buffer *text = data;
    (void)progress;
    sward_buffer_add(out, text->items, text->count);
    return step_done_if(!out->failed || SWARD_FAIL(error, SWARD_NO_MEMORY));
}

static void destroy_text(void *data) {
    sward_buffer_destroy(data);
    sward_free(data);
}

static bool take_snapshot(document *d, const workspace *ws, const char *file, bool is_recovery,
                          snapshot *out) {
    (void)is_recovery;
    sward_look look = {0};
    sward_buffer *text = sward_alloc(1, sizeof *text);
    const bool is_known =
        text && refresh((toy *)d, ws) && look_store(&d->look, ws, file, false, &look);
    if (is_known)
        write_toy(code_of((toy *)d, ws, file), &look, text);
    sward_look_destroy(&look);
    if (is_known && !text->failed) {
        *out = (snapshot){text, hand_over, destroy_text, NULL};
        return true;
    }
    if (text)
        destroy_text(text);
    return false;
}

static void destroy(document *d) {
    sward_buffer_destroy(&((toy *)d)->content);
}

const document_type toy_document = {.size = sizeof(toy),
                                    .extension = ".frag",
                                    .demo_stem = "toy",
                                    .stores_look = true,
                                    .is_toy = true,
                                    .opens_what = "a shader",
                                    .opens = opens,
                                    .read = read_toy,
                                    .revision = revision_of,
                                    .snapshot = take_snapshot,
                                    .destroy = destroy};

static bool describe(document *d, workspace *ws, facts *f, problem *why) {
    const pass_plan *plan = &ws->passes->toy;
    (void)d;
    if (!plan->shader)
        return PROBLEM_MEMORY(why);
    const shader_version *read = &shader_library_live(ws->shaders, plan->shader)->good;
    facts_text(f, "kind", "shader");
    facts_number(f, "lines", (double)read->source.lines.count);
    facts_number(f, "buffers", (double)plan->buffer_count);
    facts_open_names(f, "files");
    for (size_t i = 0; i < read->source.files.count; i++)
        facts_name(f, read->source.files.items[i].text);
    facts_close_names(f);
    facts_open_names(f, "settings");
    for (size_t i = 0; i < read->hints.count; i++)
        facts_name(f, read->hints.items[i].name);
    facts_close_names(f);
    return !shader_library_has_failed(ws->shaders);
}

static const char *const extensions[] = {".frag", NULL};
const export_type toy_exports = {"a shader", extensions, export_document, describe};
