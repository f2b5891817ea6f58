#include "lib/export/ground_bake.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/export/placed_charts.h"
#include "lib/formats/image/image_file.h"
#include "lib/texture/bleed.h"

#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

#define UNDERSIDE_DENSITY 0.25F

enum { OPEN_PAGES = 2, UNITS = SWARD_PAGE_SIDE / SWARD_GUTTER };

typedef struct page {
    uint32_t material;
    sward_image maps[SWARD_PAGE_MAPS];
    stbrp_context packer; /* in units of the gutter */
    stbrp_node nodes[UNITS];
    int32_t used[2]; /* texels across and down */
    size_t area;
} page;

struct sward_ground_baker {
    sward_baking how;
    sward_model *model;
    page *pages[OPEN_PAGES];

    const sward_charts *charts;              /* of a region, or null */
    SWARD_ARRAY(sward_placed_chart) waiting; /* the largest last */
    bool is_listed;
    sward_placed_charts placed;
};

/* Pages */

static void destroy_page(page *p) {
    for (size_t map = 0; p && map < SWARD_PAGE_MAPS; map++)
        sward_image_destroy(&p->maps[map]);
    sward_free(p);
}

static page *open_page(sward_model *model) {
    char name[32];
    page *p = sward_alloc(1, sizeof *p);
    sward_model_material material = sward_model_material_defaults();
    snprintf(name, sizeof name, "ground-%zu", model->materials.count + 1);
    material.name = sward_model_string(model, name);
    material.is_matte = true;
    if (!p || model->strings.failed ||
        !sward_image_create(SWARD_PAGE_SIDE, SWARD_PAGE_SIDE, &p->maps[SWARD_PAGE_COLOUR], NULL) ||
        !sward_image_create(SWARD_PAGE_SIDE / 2, SWARD_PAGE_SIDE / 2, &p->maps[SWARD_PAGE_NORMAL],
                            NULL) ||
        !SWARD_PUSH(model->materials, material)) {
        destroy_page(p);
        return NULL;
    }
    p->material = (uint32_t)model->materials.count - 1;
    stbrp_init_target(&p->packer, UNITS, UNITS, p->nodes, UNITS);
    return p;
}

typedef struct encoding {
    page *page;
    sward_buffer files[SWARD_PAGE_MAPS];
} encoding;

/* It is cut to the powers of two that hold its charts, whose colours then fill the rest. */
static void encode_map(void *work, size_t map) {
    encoding *e = work;
    sward_image *image = &e->page->maps[map];
    const sward_image whole = *image;
    image->width = sward_power_of_two(e->page->used[0]) >> map;
    image->height = sward_power_of_two(e->page->used[1]) >> map;
    for (int32_t y = 1; y < image->height; y++)
        memmove(sward_image_at(image, 0, y), sward_image_at(&whole, 0, y),
                4 * (size_t)image->width);
    e->files[map].failed = !sward_image_bleed(image, (sward_wrap){false, false}, NULL) ||
                           !sward_png_write_opaque(image, &e->files[map], NULL);
}

static bool close_page(sward_ground_baker *b, size_t index) {
    static const sward_map_kind kinds[SWARD_PAGE_MAPS] = {SWARD_COLOUR_MAP, SWARD_NORMAL_MAP};
    sward_model *model = b->model;
    encoding e = {.page = b->pages[index]};
    bool closed = true;
    sward_tasks_run(b->how.tasks, encode_map, &e, SWARD_PAGE_MAPS);
    for (size_t map = 0; map < SWARD_PAGE_MAPS; map++) {
        char name[48];
        snprintf(name, sizeof name, "%s-%lu", map ? "normal" : "colour",
                 (unsigned long)e.page->material + 1);
        sward_model_image image = {
            .name = sward_model_string(model, name),
            .pixels = {NULL, e.page->maps[map].width, e.page->maps[map].height},
            .file = e.files[map]};
        sward_map *own = &model->materials.items[e.page->material].maps[kinds[map]];
        *own = sward_map_of(sward_model_add_image(model, &image));
        own->wrap[0] = own->wrap[1] = SWARD_WRAP_CLAMP;
        closed &= own->image != SWARD_NONE;
    }
    const float sides[2] = {(float)e.page->maps[SWARD_PAGE_COLOUR].width,
                            (float)e.page->maps[SWARD_PAGE_COLOUR].height};
    for (sward_primitive *p = model->primitives.items; p < SWARD_END(model->primitives); p++)
        for (size_t i = 0; p->material == e.page->material && i < 2 * p->vertex_count; i++)
            p->attributes[SWARD_UV][i] /= sides[i % 2];
    destroy_page(e.page);
    b->pages[index] = NULL;
    return closed;
}

/* Packing */

static int compare_sizes(const void *first, const void *second) {
    const sward_placed_chart *a = first;
    const sward_placed_chart *b = second;
    const int32_t apart =
        a->size[1] != b->size[1] ? a->size[1] - b->size[1] : a->size[0] - b->size[0];
    return apart ? apart : (a->chart > b->chart) - (a->chart < b->chart);
}

static bool list_charts(sward_ground_baker *b) {
    b->is_listed = true;
    for (const sward_chart *chart = b->charts->items; chart < SWARD_END(*b->charts); chart++) {
        sward_placed_chart on = {.chart = chart,
                                 .density = b->how.density *
                                            (chart->is_underside ? UNDERSIDE_DENSITY : 1)};
        for (size_t i = 0; i < 2; i++)
            on.size[i] =
                SWARD_GUTTER *
                (1 + (int32_t)ceilf((chart->high[i] - chart->low[i]) * on.density / SWARD_GUTTER));
        if (!SWARD_PUSH(b->waiting, on))
            return false;
    }
    if (b->waiting.count)
        qsort(b->waiting.items, b->waiting.count, sizeof *b->waiting.items, compare_sizes);
    return true;
}

/* Moves to `placed` all that wait and fit. */
static bool fill_page(sward_ground_baker *b, page *p) {
    size_t left = b->waiting.count;
    if (!SWARD_RESERVE(b->placed.list, b->waiting.count))
        return false;
    for (size_t i = b->waiting.count; i-- > 0;) {
        sward_placed_chart on = b->waiting.items[i];
        stbrp_rect rect = {.w = (stbrp_coord)(on.size[0] / SWARD_GUTTER),
                           .h = (stbrp_coord)(on.size[1] / SWARD_GUTTER)};
        if (!stbrp_pack_rects(&p->packer, &rect, 1)) {
            b->waiting.items[--left] = on;
            continue;
        }
        on.at[0] = rect.x * SWARD_GUTTER;
        on.at[1] = rect.y * SWARD_GUTTER;
        for (size_t k = 0; k < 2; k++)
            p->used[k] = sward_clampi(on.at[k] + on.size[k], p->used[k], SWARD_PAGE_SIDE);
        p->area += (size_t)on.size[0] * (size_t)on.size[1];
        b->placed.list.items[b->placed.list.count++] = on;
    }
    b->waiting.count -= left;
    memmove(b->waiting.items, b->waiting.items + left, b->waiting.count * sizeof *b->waiting.items);
    b->placed.maps = p->maps;
    b->placed.material = p->material;
    return !b->placed.list.count || sward_placed_charts_add(&b->placed, b->model);
}

/* On a page that is open, or else on a new one, for which the fullest may have to be put away. */
static bool place_some(sward_ground_baker *b) {
    size_t fullest = 0;
    b->placed.list.count = b->placed.shaded = 0;
    for (size_t i = 0; i < OPEN_PAGES && !b->placed.list.count; i++) {
        if (!b->pages[i] && !(b->pages[i] = open_page(b->model)))
            return false;
        if (!fill_page(b, b->pages[i]))
            return false;
        fullest = b->pages[i]->area > b->pages[fullest]->area ? i : fullest;
    }
    return b->placed.list.count || close_page(b, fullest);
}

sward_ground_baker *sward_ground_baker_create(const sward_baking *how, sward_model *model) {
    sward_ground_baker *b = sward_alloc(1, sizeof *b);
    if (b)
        *b = (sward_ground_baker){.how = *how, .model = model, .placed.how = &b->how};
    return b;
}

void sward_ground_baker_destroy(sward_ground_baker *b) {
    if (!b)
        return;
    for (size_t i = 0; i < OPEN_PAGES; i++)
        destroy_page(b->pages[i]);
    sward_free(b->waiting.items);
    sward_free(b->placed.list.items);
    sward_free(b);
}

void sward_ground_baker_begin(sward_ground_baker *b, const sward_region *region,
                              const sward_indices *indices, const sward_charts *charts) {
    b->placed.region = region;
    b->placed.indices = indices;
    b->charts = charts;
    b->is_listed = false;
}

bool sward_ground_baker_step(sward_ground_baker *b, bool *is_done) {
    *is_done = false;
    if (b->charts && !b->is_listed)
        return list_charts(b);
    if (b->charts && b->placed.shaded < b->placed.list.count) {
        sward_placed_charts_shade(&b->placed);
        return true;
    }
    if (b->charts && b->waiting.count)
        return place_some(b);
    for (size_t i = 0; !b->charts && i < OPEN_PAGES; i++)
        if (b->pages[i])
            return close_page(b, i);
    b->charts = NULL;
    *is_done = true;
    return true;
}
