#include "lib/formats/model/model_image.h"

#include <string.h>

#include "lib/formats/image/image_file.h"
#include "lib/formats/image/jpeg_notes.h"
#include "lib/formats/sniff.h"

bool sward_model_image_is(const sward_model_image *image, const char *format) {
    if (!image->file.count || image->last_mark)
        return false;
    const sward_content found = sward_sniff(image->file.items, image->file.count);
    const sward_jpeg_notes notes = sward_jpeg_notes_of(image->file.items, image->file.count);
    return found.kind == SWARD_CONTENT_IMAGE && !strcmp(found.name, format) && !notes.is_cmyk &&
           !sward_jpeg_is_turned(notes);
}

bool sward_model_image_png(const sward_model_image *image, sward_buffer *out, sward_error *error) {
    if (!image->png && !sward_model_image_is(image, "PNG"))
        return sward_png_write(&image->pixels, out, error);
    const sward_buffer *ready = image->png ? image->png : &image->file;
    sward_buffer_add(out, ready->items, ready->count);
    return !out->failed || SWARD_FAIL_MEMORY(error);
}

bool sward_maps_share_transform(const sward_map *a, const sward_map *b) {
    for (size_t row = 0; row < 2; row++)
        for (size_t column = 0; column < 3; column++)
            if (a->transform[row][column] != b->transform[row][column])
                return false;
    return true;
}
