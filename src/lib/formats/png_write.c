#include <string.h>

#include "lib/formats/image_file.h"
#include "stb_encoder.h"

static void append(void *user, void *bytes, int size) {
    sward_buffer_add(user, bytes, (size_t)size);
}

bool sward_png_write(const sward_image *image, sward_buffer *out, sward_error *error) {
    return (sward_stb_write_png(append, out, image->width, image->height, image->pixels) &&
            !out->failed) ||
           SWARD_FAIL_MEMORY(error);
}
