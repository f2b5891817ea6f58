#include "app/texture_export.h"

bool texture_export(workbench *w, const char *source, const sward_buffer *content, const char *file,
                    problem *why) {
    (void)w;
    (void)source;
    (void)content;
    (void)file;
    (void)why;
    return PROBLEM(why, "sward: not written yet");
}

bool texture_export_is_name(const char *file) {
    return path_has_any_extension(file, (const char *const[]){".pvr", ".ktx", ".png", NULL});
}
