#include <string.h>

#include "lib/formats/image/pvr.h"
#include "lib/formats/image/texture_file.h"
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

bool sward_texture_read(const void *data, size_t size, bool flips, sward_texture *texture,
                        sward_error *error) {
    const sward_content content = sward_sniff(data, size);
    const sward_container container = sward_texture_container(data, size);
    sward_texture_source source = {sward_cursor_over(data, size), content.name, false, error};
    *texture = (sward_texture){.is_bottom_up = flips};
    if (container == SWARD_NO_CONTAINER)
        sward_refuse_content(content, "a PVR or KTX texture", error);
    const bool read = (container == SWARD_PVR_2 && sward_pvr_legacy_read(&source, texture)) ||
                      (container == SWARD_PVR_3 && sward_pvr_read(&source, texture)) ||
                      (container == SWARD_KTX_1 && sward_ktx_read(&source, texture));
    if (!read)
        sward_texture_destroy(texture);
    return read;
}
