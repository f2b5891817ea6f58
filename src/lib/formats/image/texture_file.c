#include "lib/formats/image/texture_file.h"

#include <string.h>

#include "lib/base/public.h"
#include "lib/formats/image/pvr.h"
#include "lib/formats/image/texture_source.h"
#include "lib/formats/sniff.h"

sward_container sward_texture_container(const void *data, size_t size) {
    const sward_content content = sward_sniff(data, size);
    if (content.kind != SWARD_CONTENT_TEXTURE)
        return SWARD_NO_CONTAINER;
    if (!strcmp(content.name, "KTX"))
        return SWARD_KTX_1;
    sward_cursor cursor = sward_cursor_over(data, size);
    const uint32_t magic = sward_cursor_u32(&cursor);
    return magic == SWARD_PVR_MAGIC || magic == SWARD_PVR_SWAPPED_MAGIC ? SWARD_PVR_3 : SWARD_PVR_2;
}

SWARD_PUBLIC bool sward_texture_read(const void *data, size_t size, bool is_bottom_up,
                                     sward_texture *texture, sward_error *error) {
    const sward_content content = sward_sniff(data, size);
    const sward_container container = sward_texture_container(data, size);
    sward_texture_source source = {sward_cursor_over(data, size), content.name, false, error};
    *texture = (sward_texture){.is_bottom_up = is_bottom_up};
    if (container == SWARD_NO_CONTAINER)
        sward_refuse_content(content, "a PVR or KTX texture", error);
    const bool read = (container == SWARD_PVR_2 && sward_pvr_legacy_read(&source, texture)) ||
                      (container == SWARD_PVR_3 && sward_pvr_read(&source, texture)) ||
                      (container == SWARD_KTX_1 && sward_ktx_read(&source, texture));
    if (!read)
        sward_texture_destroy(texture);
    return read;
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

SWARD_PUBLIC bool sward_texture_write_pvr(const sward_texture *texture, sward_bytes *file,
                                          sward_error *error) {
    return write_file(texture, sward_pvr_write, file, error);
}
