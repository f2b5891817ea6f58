/* The UV and texel under the pointer. */
#include <stdio.h>

#include "scenes/terrain/editor/editor.h"

enum { SOLID = 128 }; /* a texel with less alpha lets what is behind it show */

static int32_t texel_at(double coordinate, int32_t size, bool repeats) {
    return sward_clampi(
        (int32_t)floor((repeats ? coordinate - floor(coordinate) : coordinate) * size), 0,
        size - 1);
}

edit_line editor_read_out(editor *e, const level *l, sward_point point) {
    edit_line line = {""};
    for (uint32_t style = (uint32_t)l->content.styles.count; style-- > 0;) {
        if (!(l->images->styles & style_bit(style)) || l->meshes[style].dress.width == 0)
            continue;
        sward_plot_probe(&l->meshes[style], point, &e->probe);
        for (sward_part part = SWARD_PARTS; part-- > 0;) {
            const level_image *image = level_images_find(l->images, style, part);
            if (!image || !e->probe.has[part])
                continue;
            const sward_point uv = e->probe.uvs[part];
            const int32_t x = texel_at(uv.x, image->pixels.width, image->kind != TEXTURE_SPRITE);
            const int32_t y = texel_at(uv.y, image->pixels.height, image->kind == TEXTURE_TILE);
            const uint8_t *rgba = sward_image_at(&image->pixels, x, y);
            if (part != SWARD_FILL && rgba[3] < SOLID)
                continue;
            snprintf(line.text, sizeof line.text,
                     "at %.1f, %.1f   %s   uv %.3f, %.3f   texel %d, %d   #%02x%02x%02x%02x",
                     point.x, point.y, sward_part_name(part), uv.x, uv.y, (int)x, (int)y, rgba[0],
                     rgba[1], rgba[2], rgba[3]);
            return line;
        }
    }
    return line;
}
