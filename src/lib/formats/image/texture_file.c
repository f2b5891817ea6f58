#include "lib/formats/image/texture_file.h"

#include <stdio.h>
#include <string.h>

#include "lib/base/public.h"
#include "lib/formats/image/pvr.h"
#include "lib/formats/image/texture_source.h"
#include "lib/formats/sniff.h"

enum { KTX_VERSION_AT = 5 };

sward_container sward_texture_container(const void *data, size_t size) {
    const sward_content content = sward_sniff(data, size);
    if (content.kind != SWARD_CONTENT_TEXTURE)
        return SWARD_NO_CONTAINER;
    if (!strcmp(content.name, "ASTC"))
        return SWARD_BARE_ASTC;
    if (!strcmp(content.name, "KTX"))
        return size > KTX_VERSION_AT && ((const char *)data)[KTX_VERSION_AT] == '2' ? SWARD_KTX_2
                                                                                    : SWARD_KTX_1;
    sward_cursor cursor = sward_cursor_over(data, size);
    const uint32_t magic = sward_cursor_u32(&cursor);
    return magic == SWARD_PVR_MAGIC || magic == SWARD_PVR_SWAPPED_MAGIC ? SWARD_PVR_3 : SWARD_PVR_2;
}

static bool read_file(sward_texture_source *source, bool is_bottom_up, sward_texture *texture) {
    const sward_content content = sward_sniff(source->cursor.bytes, source->cursor.end);
    const sward_container container =
        sward_texture_container(source->cursor.bytes, source->cursor.end);
    source->container = content.name;
    *texture = (sward_texture){.is_bottom_up = is_bottom_up};
    if (container == SWARD_NO_CONTAINER)
        sward_refuse_content(content, "a PVR or KTX texture", source->error);
    const bool read = (container == SWARD_PVR_2 && sward_pvr_legacy_read(source, texture)) ||
                      (container == SWARD_PVR_3 && sward_pvr_read(source, texture)) ||
                      (container == SWARD_KTX_1 && sward_ktx_read(source, texture)) ||
                      (container == SWARD_KTX_2 && sward_ktx2_read(source, texture)) ||
                      (container == SWARD_BARE_ASTC && sward_bare_astc_read(source, texture));
    source->notes.states_orientation |= texture->height == 1;
    if (read && sward_texture_is_plain_data(texture))
        texture->colour_space = SWARD_SPACE_LINEAR;
    if (!read)
        sward_texture_destroy(texture);
    return read;
}

SWARD_PUBLIC bool sward_texture_read(const void *data, size_t size, bool is_bottom_up,
                                     sward_texture *texture, sward_error *error) {
    sward_texture_source source = {sward_cursor_over(data, size), .error = error};
    return read_file(&source, is_bottom_up, texture);
}

bool sward_texture_inspect(const void *data, size_t size, bool is_bottom_up, sward_texture *texture,
                           sward_texture_notes *notes, sward_error *error) {
    sward_texture_source source = {sward_cursor_over(data, size), .error = error,
                                   .skips_texels = true};
    const bool read = read_file(&source, is_bottom_up, texture);
    if (notes)
        *notes = source.notes;
    return read;
}

bool sward_texture_remark(const void *data, size_t size, bool tells_orientation, bool tells_layers,
                          sward_remark *remark) {
    sward_texture texture;
    sward_texture_notes notes;
    *remark = (sward_remark){0};
    if (sward_texture_container(data, size) == SWARD_NO_CONTAINER ||
        !sward_texture_inspect(data, size, false, &texture, &notes, NULL))
        return false;
    if (tells_orientation && !notes.states_orientation)
        snprintf(remark->text, sizeof remark->text,
                 "it states no orientation, so its first row is taken for the top; if it is upside "
                 "down, set texture.flip=true");
    const size_t length = strlen(remark->text);
    if (tells_layers && texture.layer_count > 1)
        snprintf(remark->text + length, sizeof remark->text - length,
                 "%s is an array of %d layers, and only the first is used", length ? ". It" : "it",
                 (int)texture.layer_count);
    return remark->text[0] != '\0';
}

bool sward_texture_file_adapt(const void *data, size_t size, sward_purpose purpose,
                              sward_image *image) {
    sward_texture texture;
    return sward_texture_container(data, size) != SWARD_NO_CONTAINER &&
           sward_texture_inspect(data, size, false, &texture, NULL, NULL) &&
           sward_texture_adapt(&texture, purpose, image);
}

static bool write_file(const sward_texture *texture,
                       bool (*append)(const sward_texture *, sward_buffer *, sward_error *),
                       sward_bytes *file, sward_error *error) {
    sward_buffer out = {0};
    const bool written = sward_texture_check(texture, error) && append(texture, &out, error);
    if (!written)
        sward_buffer_destroy(&out);
    *file = (sward_bytes){out.items, out.count};
    return written;
}

SWARD_PUBLIC bool sward_texture_write_ktx(const sward_texture *texture, sward_bytes *file,
                                          sward_error *error) {
    return write_file(texture, sward_ktx_write, file, error);
}

static bool append_ktx2(const sward_texture *texture, sward_buffer *out, sward_error *error) {
    return sward_ktx2_write(texture, SWARD_NO_SUPERCOMPRESSION, out, error);
}

SWARD_PUBLIC bool sward_texture_write_ktx2(const sward_texture *texture, sward_bytes *file,
                                           sward_error *error) {
    return write_file(texture, append_ktx2, file, error);
}

SWARD_PUBLIC bool sward_texture_write_pvr(const sward_texture *texture, sward_bytes *file,
                                          sward_error *error) {
    return write_file(texture, sward_pvr_write, file, error);
}
