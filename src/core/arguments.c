#include "core/arguments.h"

#include "lib/texture/texture.h"

static bool is_anything(const char *value) {
    (void)value;
    return true;
}

static bool is_format(const char *value) {
    return sward_format_named(value) != SWARD_FORMATS;
}

const option OPT_SHADERS = {"--shaders", "DIR",
                            .meaning = "files here replace the stock shaders of the same name"};
const option OPT_POST = {
    "--post", "FILE",
    .meaning = "a shader over the picture, or bloom, outline, crt or palette; repeatable"};
const option OPT_LAYER = {
    "--layer", "NAME",
    "only this SVG or Tiled layer, or part of a layout; repeatable; '*' takes all",
    .is_valid = is_anything};
const option OPT_FORMAT = {
    "--format", "NAME",
    "of a written texture: etc1, etc2, etc2-alpha, astc-4x4, pvrtc-4bpp, rgba8888, ...",
    .is_valid = is_format};
const option OPT_ALLOW = {
    "--allow", "PATH",
    "export this image, or this folder's, from outside the file's own; repeatable",
    .flags = OPTION_IS_INPUT};

const char *argument_of(const arguments *all, const option *o) {
    for (size_t i = all->count; i-- > 0;)
        if (all->items[i].option == o)
            return all->items[i].value;
    return NULL;
}

const char *argument_nth(const arguments *all, const option *o, size_t n) {
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i].option == o && n-- == 0)
            return all->items[i].value;
    return NULL;
}
