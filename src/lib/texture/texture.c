#include "lib/texture/texture.h"

#include <string.h>

static const char *const names[SWARD_FORMATS] = {"pvrtc-4bpp", "pvrtc-2bpp", "etc1",   "rgba8888",
                                                 "bgra8888",   "rgb888",     "rgb565", "rgba4444",
                                                 "rgba5551",   "la88",       "l8",     "a8"};

const char *sward_format_name(sward_format format) {
    return names[format];
}

sward_format sward_format_named(const char *name) {
    sward_format format = 0;
    while (format < SWARD_FORMATS && strcmp(name, names[format]) != 0)
        format++;
    return format;
}
