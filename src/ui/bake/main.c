/* Writes the C source of the faces in ui/font.h, from an OpenType font. */
#include <assert.h>
#include <math.h>
#include <stb_truetype.h>
#include <stdlib.h>

#include "lib/base/scalar.h"
#include "lib/texture/image.h"
#include "platform/file.h"
#include "ui/font.h"

#define EM 13.0F   /* points */
#define DISC 10.0F /* points across */

typedef struct atlas {
    uint8_t *coverage;
    int32_t size, x, y, row_height;
} atlas;

static ui_glyph reserve(atlas *a, int32_t width, int32_t height) {
    if (a->x + width + 1 > a->size) {
        a->y += a->row_height + 1;
        a->x = 1;
        a->row_height = 0;
    }
    if (a->y + height + 1 > a->size) {
        notice("the font's glyphs do not fit in %d pixels", (int)a->size);
        exit(EXIT_FAILURE);
    }
    const ui_glyph place = {(int16_t)a->x, (int16_t)a->y, (int16_t)width, (int16_t)height, 0, 0, 0};
    a->x += width + 1;
    a->row_height = height > a->row_height ? height : a->row_height;
    return place;
}

static void write_glyph(sward_buffer *out, ui_glyph g) {
    sward_buffer_format(out, "{%d,%d,%d,%d,%d,%d,%.3fF},\n", g.x, g.y, g.width, g.height,
                        g.x_offset, g.y_offset, (double)g.advance);
}

static ui_glyph bake_disc(atlas *a, float scale) {
    const int32_t radius = (int32_t)lrintf(DISC * scale / 2);
    const ui_glyph disc = reserve(a, 2 * radius, 2 * radius);
    for (int32_t y = 0; y < disc.height; y++) {
        for (int32_t x = 0; x < disc.width; x++) {
            const float inside = (float)radius + 0.5F -
                                 hypotf((float)(x - radius) + 0.5F, (float)(y - radius) + 0.5F);
            a->coverage[(disc.y + y) * a->size + disc.x + x] =
                (uint8_t)(UINT8_MAX * sward_clampf(inside, 0, 1));
        }
    }
    return disc;
}

static ui_glyph bake_glyph(atlas *a, const stbtt_fontinfo *font, float units, int code) {
    int box[4];
    int advance = 0;
    stbtt_GetCodepointBitmapBox(font, code, units, units, &box[0], &box[1], &box[2], &box[3]);
    stbtt_GetCodepointHMetrics(font, code, &advance, NULL);
    ui_glyph g = reserve(a, box[2] - box[0], box[3] - box[1]);
    stbtt_MakeCodepointBitmap(font, &a->coverage[g.y * a->size + g.x], g.width, g.height, a->size,
                              units, units, code);
    g.x_offset = (int16_t)box[0];
    g.y_offset = (int16_t)box[1];
    g.advance = (float)advance * units;
    return g;
}

static ui_glyph bake_box(atlas *a, float scale) {
    const int32_t rim = (int32_t)lrintf(scale);
    ui_glyph g = reserve(a, (int32_t)lrintf(7 * scale), (int32_t)lrintf(10 * scale));
    for (int32_t y = 0; y < g.height; y++)
        for (int32_t x = 0; x < g.width; x++)
            if (x < rim || y < rim || x >= g.width - rim || y >= g.height - rim)
                a->coverage[(g.y + y) * a->size + g.x + x] = 2 * UINT8_MAX / 3;
    g.x_offset = (int16_t)rim;
    g.y_offset = (int16_t)-g.height;
    g.advance = (float)(g.width + 2 * rim);
    return g;
}

/* Fewer shades pack much smaller, and the finer the pixels, the fewer the eye can tell apart. */
static void coarsen(atlas *a, float scale) {
    const int32_t step = scale < 1.5F ? 17 : scale < 3 ? 51 : 85;
    for (int32_t i = 0; i < a->size * a->size; i++)
        a->coverage[i] = (uint8_t)((a->coverage[i] + step / 2) / step * step);
}

static void bake_face(const stbtt_fontinfo *font, int32_t index, float scale, sward_buffer *out) {
    atlas a = {.size = sward_power_of_two((int32_t)(280 * scale)), .x = 1, .y = 1};
    a.coverage = sward_alloc((size_t)a.size, (size_t)a.size);
    out->failed |= !a.coverage;
    if (!a.coverage)
        return;
    const float units = stbtt_ScaleForMappingEmToPixels(font, EM * scale);
    ui_glyph glyphs[UI_GLYPHS] = {bake_box(&a, scale)};
    for (int32_t code = 0; code <= UINT16_MAX; code++) {
        const size_t i = ui_glyph_index(code);
        assert(i < UI_GLYPHS);
        if (i)
            glyphs[i] =
                stbtt_FindGlyphIndex(font, code) ? bake_glyph(&a, font, units, code) : glyphs[0];
    }
    coarsen(&a, scale);
    const ui_glyph disc = bake_disc(&a, scale);
    const int32_t rows = a.y + a.row_height;
    sward_buffer_format(out, "static const uint8_t clearness%d[] = {", (int)index);
    for (int32_t i = 0; i < rows * a.size; i++)
        sward_buffer_format(out, "%s%d,", i % 64 ? "" : "\n", UINT8_MAX - a.coverage[i]);
    sward_buffer_format(out, "};\nstatic const ui_face face%d = {%.2fF, %d, clearness%d, %d, %d,\n",
                        (int)index, (double)scale, (int)a.size, (int)index, (int)rows,
                        -glyphs[ui_glyph_index('H')].y_offset);
    write_glyph(out, disc);
    sward_buffer_text(out, "{\n");
    for (int32_t i = 0; i < UI_GLYPHS; i++)
        write_glyph(out, glyphs[i]);
    sward_buffer_text(out, "}};\n");
    sward_free(a.coverage);
}

static bool bake(const char *font_file, const char *name, const char *source_file, problem *why) {
    static const float scales[UI_FACES] = {1, 1.25F, 1.5F, 2, 3};
    sward_buffer data;
    if (!file_read(font_file, &data, why))
        return false;
    stbtt_fontinfo font;
    sward_buffer out = {0};
    bool baked = (data.count > 1024 && stbtt_InitFont(&font, (const uint8_t *)data.items, 0)) ||
                 PROBLEM(why, "%s: expected an OpenType or TrueType font", font_file);
    sward_buffer_text(&out, "#include \"ui/font.h\"\n");
    for (int32_t i = 0; baked && i < UI_FACES; i++)
        bake_face(&font, i, scales[i], &out);
    sward_buffer_format(&out, "const ui_face *const %s[UI_FACES] = {", name);
    for (int32_t i = 0; i < UI_FACES; i++)
        sward_buffer_format(&out, "&face%d,", (int)i);
    sward_buffer_text(&out, "};\n");
    baked = baked && file_write(source_file, &out, why);
    sward_buffer_destroy(&out);
    sward_buffer_destroy(&data);
    return baked;
}

int main(int argc, char **argv) {
    problem why;
    if (argc == 4 ? bake(argv[1], argv[2], argv[3], &why)
                  : PROBLEM(&why, "usage: bake-font FONT NAME OUT.c"))
        return EXIT_SUCCESS;
    problem_print(&why);
    return EXIT_FAILURE;
}
