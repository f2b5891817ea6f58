#include "scenes/output.h"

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

bool output_write(const stage *s, const char *file, const sward_buffer *content, problem *why) {
    return output_check(s, file, why) && file_write(file, content, why);
}

bool output_write_all(const stage *s, const file_output *outputs, size_t count, problem *why) {
    for (size_t i = 0; i < count; i++)
        if (!output_check(s, outputs[i].name.text, why))
            return false;
    return file_write_all(outputs, count, why);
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
    if (output_is_allowed(s, document, image))
        return true;
    s->withheld = file_real_name(image);
    return PROBLEM(why,
                   "%s: nothing was written, since this image lies outside the folders of %s; to "
                   "include it, name it or its folder with --allow",
                   s->withheld.text[0] ? s->withheld.text : image,
                   document && *document ? document : "the document");
}
