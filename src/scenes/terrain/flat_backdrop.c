#include "scenes/terrain/flat_backdrop.h"

#include <string.h>

#include "lib/base/short_float.h"
#include "scenes/terrain/camera.h"
#include "scenes/terrain/settings.h"

enum { SKY_WIDTH = 512, SKY_HEIGHT = 288 };

#define ASPECT ((double)SKY_WIDTH / SKY_HEIGHT)

/* The stock sky, from terrain/sky.glsl, in heights of the window. */
#define SUN ((sward_point){-0.5, 0.27})
#define SUN_CORE 0.028F
#define SUN_RIM 0.06F
#define GLOW_RADIUS 0.17F
#define MIDDLE 0.28F
#define LOW 0.6F

typedef struct sky {
    setting_value top, middle, low;
    float glow;
} sky;

static void shade_sky(const sky *s, sward_point place, uint8_t rgba[4]) {
    const float down = (float)place.y;
    const float from_sun = (float)sward_distance(place, SUN);
    const float glow = s->glow / (1 + from_sun * from_sun / (GLOW_RADIUS * GLOW_RADIUS));
    const float disc = s->glow * (1 - sward_ease(SUN_CORE, SUN_RIM, from_sun));
    for (size_t i = 0; i < 3; i++) {
        float air = sward_mix((float)s->top.n[i], (float)s->middle.n[i], fminf(down / MIDDLE, 1));
        air = sward_mix(air, (float)s->low.n[i], sward_ease(MIDDLE / 2, LOW, down));
        air = sward_mix(sward_mix(air, (float)s->low.n[i], glow), 1, disc);
        rgba[i] = (uint8_t)lrintf(UINT8_MAX * sward_clampf(air, 0, 1));
    }
    rgba[3] = UINT8_MAX;
}

static bool paint_sky(const workspace *ws, level_image *image) {
    const settings *all = &ws->settings;
    const sky s = {flatten_uniform(all, "u_sky_top", 1), flatten_uniform(all, "u_sky_middle", 1),
                   flatten_uniform(all, "u_sky_low", 1),
                   (float)flatten_uniform(all, "u_sun_glow", 0).n[0]};
    image->file = path_join(ws->assets.text, "sky.png"); /* which only names it */
    if (!sward_image_create(SKY_WIDTH, SKY_HEIGHT, &image->pixels, NULL))
        return false;
    uint8_t *pixel = image->pixels.pixels;
    for (int32_t y = 0; y < SKY_HEIGHT; y++)
        for (int32_t x = 0; x < SKY_WIDTH; x++, pixel += 4)
            shade_sky(&s,
                      (sward_point){(x + 0.5) / SKY_HEIGHT - ASPECT / 2, (y + 0.5) / SKY_HEIGHT},
                      pixel);
    return true;
}

typedef struct placer {
    flat_backdrop *backdrop;
    sward_flat_mesh *mesh;
    flat_names *names;
    sward_point middle; /* of the window's top edge */
    double height;
} placer;

/* It reaches the window's bottom, so v may pass 1, where the last row is stretched. */
static bool add_quad(const placer *p, const backdrop_layer *layer, sward_flat_batch *batch) {
    static const uint32_t corners[] = {0, 1, 2, 2, 1, 3};
    const double bottom = sward_max(layer->top + layer->height, 1);
    bool added = true;
    for (size_t i = 0; added && i < 4; i++) {
        const sward_point place = {i % 2 ? ASPECT / 2 : -ASPECT / 2, i < 2 ? layer->top : bottom};
        const sward_flat_vertex vertex = {
            sward_along(p->middle, place, p->height),
            {0.5 + place.x / layer->width, (place.y - layer->top) / layer->height},
            {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}};
        added = SWARD_PUSH(batch->vertices, vertex);
    }
    for (size_t i = 0; added && i < SWARD_COUNT(corners); i++)
        added = SWARD_PUSH(batch->indices, corners[i]);
    return added;
}

/* For the last image so far. */
static bool insert_batch(const placer *p, const char *part, const backdrop_layer *layer,
                         bool is_nearest) {
    const size_t at = p->backdrop->count - 1;
    const level_image *image = &p->backdrop->images[at];
    sward_flat_batch batch = {SWARD_FLAT_BACKDROP,
                              image->wrap,
                              is_nearest,
                              "backdrop",
                              sward_pool_add(&p->names->parts, part),
                              .parallax = sward_short_float(layer->parallax),
                              .drift = sward_short_float(layer->drift) * p->height};
    if (!add_quad(p, layer, &batch) || !flatten_add(p->mesh, p->names, batch, image)) {
        sward_flat_batch_empty(&batch);
        return false;
    }
    for (size_t i = p->mesh->batches.count - 1; i > at; i--) {
        SWARD_SWAP(p->mesh->batches.items[i], p->mesh->batches.items[i - 1]);
        p->names->images.items[i] = p->names->images.items[i - 1];
    }
    p->names->images.items[at] = image;
    return true;
}

static bool add_layers(const placer *p, const sward_theme *t, workspace *ws, problem *why) {
    for (const sward_theme_item *item = t->items.items; item < SWARD_END(t->items); item++) {
        if (item->kind != SWARD_ITEM_BACKDROP)
            continue;
        level_image *image = &p->backdrop->images[p->backdrop->count++];
        image->file = path_of(sward_item_file(t, item, 0));
        image->wrap.repeats_u = true;
        if (!workspace_read_image(ws, image->file.text, &image->pixels, why))
            return false;
        const backdrop_layer layer = backdrop_layer_of(t, item, &image->pixels);
        if (!insert_batch(p, item->name, &layer, sward_theme_is_pixel_art(t)))
            return PROBLEM_MEMORY(why);
    }
    return true;
}

bool flat_backdrop_add(flat_backdrop *b, const sward_theme *level_theme, workspace *ws,
                       sward_flat_mesh *mesh, flat_names *names, problem *why) {
    const sward_box box = sward_flat_mesh_bounds(mesh);
    const sward_point centre = sward_between(box.min, box.max, 0.5);
    const double height =
        CAMERA2D_MARGIN * sward_max(box.max.y - box.min.y, (box.max.x - box.min.x) / ASPECT);
    const placer p = {b, mesh, names, {centre.x, centre.y - height / 2}, height};
    const char *chosen = settings_text(&ws->settings, &SET_BACKDROP);
    if (height == 0)
        return true;
    if (!paint_sky(ws, &b->images[b->count++]) ||
        !insert_batch(&p, "sky", &(backdrop_layer){.height = 1, .width = (float)ASPECT}, false))
        return PROBLEM_MEMORY(why);
    if (!strcmp(chosen, "theme"))
        return add_layers(&p, level_theme, ws, why);
    sward_theme other = {0};
    const bool added = !strcmp(chosen, "none") || (theme_read(ws, chosen, true, &other, why) &&
                                                   add_layers(&p, &other, ws, why));
    sward_theme_destroy(&other);
    return added;
}

void flat_backdrop_destroy(flat_backdrop *b) {
    for (size_t i = 0; i < b->count; i++)
        sward_image_destroy(&b->images[i].pixels);
    b->count = 0;
}
