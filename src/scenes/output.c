#include "scenes/output.h"

#include "io/export_log.h"
#include "io/ownership.h"

bool output_check(const stage *s, const char *file, problem *why) {
    if (!file_exists(file))
        return true;
    const path folder = path_folder(file);
    const char *tiles = s->inputs.tiles; /* only the voxel scene reads these */
    if (watcher_holds(&s->watcher, file) || (tiles && file_is_same(folder.text, tiles)))
        return PROBLEM(why, "%s: will not write over this file, since it is an input", file);
    return !s->watcher.has_missed ||
           PROBLEM(why, "%s: out of memory, so cannot tell whether this file is an input", file);
}

/* The window shows only the last news, so that tells of them all. */
static void tell_of_backups(stage *s, const file_output *outputs, size_t count) {
    size_t told = 0;
    for (size_t i = 0; i < count; i++) {
        if (outputs[i].backup.text[0] && ++told)
            stage_tell(s, false, "%s: the file that was there is now %s", outputs[i].name.text,
                       outputs[i].backup.text);
    }
    const problem last = s->news;
    if (told > 1)
        problem_set(&s->news, "%s. In all, %zu files were kept as .bak", last.text, told);
}

static bool write_outputs(stage *s, file_output *outputs, size_t count, bool is_export,
                          problem *why) {
    for (size_t i = 0; i < count; i++)
        if (!output_check(s, outputs[i].name.text, why))
            return false;
    if (!s->needs_no_backups)
        export_log_check(outputs, count);
    export_log_add(outputs, count, is_export);
    const bool written = file_write_all(outputs, count, why);
    tell_of_backups(s, outputs, count);
    return written;
}

bool output_write(stage *s, const char *file, const sward_buffer *content, problem *why) {
    return write_outputs(s, &(file_output){path_of(file), .content = content}, 1, true, why);
}

bool output_write_all(stage *s, file_output *outputs, size_t count, problem *why) {
    return write_outputs(s, outputs, count, true, why);
}

bool output_save(stage *s, const char *file, const sward_buffer *content, bool is_own,
                 problem *why) {
    file_output output = {path_of(file), .content = content};
    if (!is_own)
        return write_outputs(s, &output, 1, false, why);
    export_log_add(&output, 1, false);
    return file_write_all(&output, 1, why);
}

bool output_allow(stage *s, const char *name) {
    return SWARD_PUSH(s->allowed, file_real_name(name));
}

bool output_is_allowed(const stage *s, const char *document, const char *image) {
    for (size_t i = 0; i < s->allowed.count; i++)
        if (file_is_under(image, s->allowed.items[i].text))
            return true;
    const char *file = document ? document : "";
    return file_is_under(image, s->assets.text) || file_is_same(image, file) ||
           document_owns_image(file, image);
}

bool output_may_include(stage *s, const char *document, const char *image, problem *why) {
    if (!file_exists(image) || output_is_allowed(s, document, image))
        return true;
    s->withheld = file_real_name(image);
    return PROBLEM(why,
                   "%s: nothing was written, since this image lies outside the folders of %s; to "
                   "include it, name it or its folder with --allow",
                   s->withheld.text[0] ? s->withheld.text : image,
                   document && *document ? document : "the document");
}
