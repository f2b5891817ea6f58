#include "core/output.h"

#include "platform/export_log.h"
#include "platform/ownership.h"

static bool is_in_input_folder(const workspace *ws, const char *file) {
    const path folder = path_folder(file);
    for (const option_value *a = ws->arguments->items; a < SWARD_END(*ws->arguments); a++)
        if (a->option->flags & OPTION_HOLDS_INPUTS && file_is_same(folder.text, a->value))
            return true;
    return false;
}

bool output_check(const workspace *ws, const char *file, problem *why) {
    if (!file_exists(file))
        return true;
    if (dependencies_hold(&ws->read, file) || dependencies_hold(&ws->inputs, file) ||
        dependencies_hold(&ws->in_use, file) || is_in_input_folder(ws, file))
        return PROBLEM(why, "%s: will not write over this file, since it is an input", file);
    return !(ws->read.has_missed || ws->inputs.has_missed || ws->in_use.has_missed) ||
           PROBLEM(why, "%s: out of memory, so cannot tell whether this file is an input", file);
}

/* The window shows only the last news, so that tells of them all. */
static void tell_of_backups(workspace *ws, const file_output *outputs, size_t count) {
    size_t told = 0;
    for (size_t i = 0; i < count; i++) {
        if (outputs[i].backup.text[0] && ++told)
            workspace_tell(ws, false, "%s: the file that was there is now %s", outputs[i].name.text,
                           outputs[i].backup.text);
    }
    const problem last = ws->news;
    if (told > 1)
        problem_set(&ws->news, "%s. In all, %zu files were kept as .bak", last.text, told);
}

static bool write_outputs(workspace *ws, file_output *outputs, size_t count, bool is_export,
                          problem *why) {
    for (size_t i = 0; i < count; i++)
        if (!output_check(ws, outputs[i].name.text, why))
            return false;
    if (!ws->is_web_page)
        export_log_check(outputs, count);
    export_log_add(outputs, count, is_export);
    const bool written = file_write_all(outputs, count, why);
    tell_of_backups(ws, outputs, count);
    return written;
}

bool output_write(workspace *ws, const char *file, const sward_buffer *content, problem *why) {
    return write_outputs(ws, &(file_output){path_of(file), .content = content}, 1, true, why);
}

bool output_write_all(workspace *ws, file_output *outputs, size_t count, problem *why) {
    return write_outputs(ws, outputs, count, true, why);
}

bool output_save(workspace *ws, const char *file, const sward_buffer *content, bool is_own,
                 problem *why) {
    file_output output = {path_of(file), .content = content};
    if (!is_own)
        return write_outputs(ws, &output, 1, false, why);
    export_log_add(&output, 1, false);
    return file_write_all(&output, 1, why);
}

bool output_allow(workspace *ws, const char *name) {
    return SWARD_PUSH(ws->allowed, file_real_name(name));
}

bool output_is_allowed(const workspace *ws, const char *document, const char *image) {
    for (size_t i = 0; i < ws->allowed.count; i++)
        if (file_is_under(image, ws->allowed.items[i].text))
            return true;
    const char *file = document ? document : "";
    return file_is_under(image, ws->assets.text) || file_is_same(image, file) ||
           document_owns_image(file, image);
}

bool output_may_include(workspace *ws, const char *document, const char *image, problem *why) {
    if (!file_exists(image) || output_is_allowed(ws, document, image))
        return true;
    ws->withheld = file_real_name(image);
    return PROBLEM(why,
                   "%s: nothing was written, since this image lies outside the folders of %s; to "
                   "include it, name it or its folder with --allow",
                   ws->withheld.text[0] ? ws->withheld.text : image,
                   document && *document ? document : "the document");
}
