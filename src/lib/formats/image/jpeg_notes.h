/* What a JPEG's header says that the decoder passes over. */
#ifndef SWARD_FORMATS_IMAGE_JPEG_NOTES_H
#define SWARD_FORMATS_IMAGE_JPEG_NOTES_H

#include <stdbool.h>
#include <stddef.h>

#include "lib/base/fail.h"

/* Zeroed is an ordinary JPEG, or a file of another kind. */
typedef struct sward_jpeg_notes {
    /* From EXIF: to stand upright, the stored picture is mirrored, and then x and y change places.
     */
    bool mirrors_x, mirrors_y, transposes;
    bool lacks_memory; /* so those may be wrong */
    bool is_cmyk;
    const char *rare_coding; /* such as "lossless", which cannot be decoded */
} sward_jpeg_notes;

sward_jpeg_notes sward_jpeg_notes_of(const void *data, size_t size);

/* Refuses a JPEG that would make stb_image write outside its tables. */
bool sward_jpeg_check(const void *data, size_t size, sward_error *error);

static inline bool sward_jpeg_is_turned(sward_jpeg_notes notes) {
    return notes.mirrors_x || notes.mirrors_y || notes.transposes || notes.lacks_memory;
}

#endif
