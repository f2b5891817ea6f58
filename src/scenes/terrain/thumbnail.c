#include "scenes/terrain/thumbnail.h"

#include <string.h>

enum { SAMPLES = 2 }; /* each way, for a pixel */

static uint8_t *pixel_of(const thumbnail *t, int32_t x, int32_t y) {
    return sward_image_at(t->sheet, (int32_t)(t->cell % THUMBNAILS_ACROSS) * THUMBNAIL_SIDE + x,
                          (int32_t)(t->cell / THUMBNAILS_ACROSS) * THUMBNAIL_SIDE + y);
}

/* The texel under each sample along one side of the cell. */
static void find_texels(double from, double to, int32_t count,
                        int32_t texels[SAMPLES * THUMBNAIL_SIDE]) {
    for (int32_t i = 0; i < SAMPLES * THUMBNAIL_SIDE; i++) {
        const double share = ((i + 0.5) / (SAMPLES * THUMBNAIL_SIDE) - from) / (to - from);
        texels[i] = sward_clampi((int32_t)((share - floor(share)) * count), 0, count - 1);
    }
}

/* Lays the part of the image under a box of the cell over what is there. Lengths are shares of the
 * cell, and the image repeats. */
static void paint(const thumbnail *t, const sward_image *image, sward_box whole, sward_box clip,
                  bool is_opaque) {
    const uint32_t all = UINT8_MAX * SAMPLES * SAMPLES;
    int32_t texels[2][SAMPLES * THUMBNAIL_SIDE];
    find_texels(whole.min.x, whole.max.x, image->width, texels[0]);
    find_texels(whole.min.y, whole.max.y, image->height, texels[1]);
    const int32_t end[2] = {(int32_t)(clip.max.x * THUMBNAIL_SIDE),
                            (int32_t)(clip.max.y * THUMBNAIL_SIDE)};
    for (int32_t y = (int32_t)(clip.min.y * THUMBNAIL_SIDE); y < end[1]; y++) {
        for (int32_t x = (int32_t)(clip.min.x * THUMBNAIL_SIDE); x < end[0]; x++) {
            uint32_t sum[3] = {0};
            uint32_t cover = 0;
            for (int32_t i = 0; i < SAMPLES * SAMPLES; i++) {
                const uint8_t *rgba = sward_image_at(image, texels[0][SAMPLES * x + i % SAMPLES],
                                                     texels[1][SAMPLES * y + i / SAMPLES]);
                const uint32_t alpha = is_opaque ? UINT8_MAX : rgba[3];
                cover += alpha;
                sum[0] += rgba[0] * alpha;
                sum[1] += rgba[1] * alpha;
                sum[2] += rgba[2] * alpha;
            }
            uint8_t *out = pixel_of(t, x, y);
            for (size_t k = 0; k < 3; k++)
                out[k] = (uint8_t)((sum[k] + out[k] * (all - cover)) / all);
        }
    }
}

void thumbnail_paper(const thumbnail *t) {
    static const uint8_t slate[4] = {74, 88, 112, UINT8_MAX};
    for (int32_t x = 0; x < THUMBNAIL_SIDE; x++)
        memcpy(pixel_of(t, x, 0), slate, sizeof slate);
    for (int32_t y = 1; y < THUMBNAIL_SIDE; y++)
        memcpy(pixel_of(t, 0, y), pixel_of(t, 0, 0), THUMBNAIL_SIDE * sizeof slate);
}

void thumbnail_image(const thumbnail *t, const sward_image *image) {
    thumbnail_paper(t);
    if (!image || !image->pixels)
        return;
    const double aspect = (double)image->width / image->height;
    const sward_point size = aspect > 2
                                 ? (sward_point){0.7 * aspect, 0.7}
                                 : (sward_point){sward_min(aspect, 1), sward_min(1 / aspect, 1)};
    const sward_point corner = {sward_max(1 - size.x, 0) / 2, (1 - size.y) / 2};
    const sward_box whole = {corner, sward_add(corner, size)};
    paint(t, image, whole, (sward_box){corner, {sward_min(whole.max.x, 1), whole.max.y}}, false);
}

void thumbnail_ground(const thumbnail *t, const sward_image *fill, const sward_image *grass) {
    thumbnail_paper(t);
    if (fill && fill->pixels)
        paint(t, fill, (sward_box){{0, 0}, {1.5, 1.5 * fill->height / fill->width}},
              (sward_box){{0, 0.3}, {1, 1}}, true);
    if (grass && grass->pixels)
        paint(t, grass, (sward_box){{0, 0.05}, {0.6 * grass->width / grass->height, 0.65}},
              (sward_box){{0, 0.05}, {1, 0.65}}, false);
}

/* One that cannot be read is blank, until it is chosen and says why. */
static sward_image read_quietly(const thumbnail *t, const char *file) {
    workspace *ws = t->workspace;
    sward_image image = {0};
    problem ignored;
    if (file)
        workspace_read_image(ws, file, &image, &ignored);
    dependencies_clear(&ws->read); /* so that an export may still replace it */
    return image;
}

void thumbnail_file(const thumbnail *t, const char *file) {
    sward_image image = read_quietly(t, file);
    thumbnail_image(t, &image);
    sward_image_destroy(&image);
}

/* The page has a small copy of each stock theme that it has yet to fetch. */
static path name_to_show(const workspace *ws, const char *name) {
    const path folder = theme_folder(ws, name);
    const path previews = path_join(ws->assets.text, "previews");
    return ws->is_web_page && !file_exists(folder.text) ? path_join(previews.text, name)
                                                        : path_of(name);
}

void thumbnail_theme(const thumbnail *t, const char *name, bool as_backdrop) {
    sward_theme art = {0};
    problem ignored;
    const path shown = name_to_show(t->workspace, name);
    const path folder = theme_folder(t->workspace, shown.text);
    if (!file_exists(folder.text) || !theme_read(t->workspace, shown.text, true, &art, &ignored))
        art.items.count = 0;
    const sward_theme_item *items[2] = {sward_theme_find(&art, "fill"),
                                        sward_theme_find(&art, "grass")};
    sward_image images[2];
    for (size_t i = 0; i < 2; i++)
        images[i] =
            read_quietly(t, items[i] && !as_backdrop ? sward_item_file(&art, items[i], 0) : NULL);
    thumbnail_ground(t, &images[0], &images[1]);
    for (size_t i = 0; as_backdrop && i < art.items.count; i++) {
        if (art.items.items[i].kind != SWARD_ITEM_BACKDROP)
            continue;
        const sward_theme_item *item = &art.items.items[i];
        const double height = sward_min(sward_item_number(item, SWARD_ITEM_HEIGHT, 1), 1);
        const double top =
            sward_clamp(sward_item_number(item, SWARD_ITEM_TOP, 1 - height), 0, 1 - height);
        sward_image layer = read_quietly(t, sward_item_file(&art, item, 0));
        if (layer.pixels)
            paint(t, &layer,
                  (sward_box){{0, top}, {height * layer.width / layer.height, top + height}},
                  (sward_box){{0, top}, {1, top + height}}, false);
        sward_image_destroy(&layer);
    }
    sward_image_destroy(&images[0]);
    sward_image_destroy(&images[1]);
    sward_theme_destroy(&art);
}
