#include "lib/export/ground_bake.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/export/scanline.h"
#include "lib/formats/image/image_file.h"
#include "lib/texture/bleed.h"

#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

#define UNDERSIDE_DENSITY 0.25F
#define OVERDRAW 1.5F        /* texels round a triangle that are shaded, if no other covers them */
#define LEAST_AGREEMENT 0.3F /* the cosine between a vertex's normal and its face's */
#define PROBE_REACH 16.0F    /* voxels */

enum { COLOUR, NORMAL, MAPS };
enum {
    OPEN_PAGES = 2,
    UNITS = SWARD_PAGE_SIDE / SWARD_GUTTER,
    BAND_ROWS = 32,
    TEXELS_A_STEP = 1 << 17
};

typedef struct page {
    uint32_t material;
    sward_image maps[MAPS];
    stbrp_context packer; /* in units of the gutter */
    stbrp_node nodes[UNITS];
    int32_t used[2]; /* texels across and down */
    size_t area;
} page;

typedef struct placed_chart {
    const sward_chart *chart;
    float density;
    int32_t size[2], at[2]; /* in texels, with its gutter */
} placed_chart;

struct sward_ground_baker {
    sward_baking how;
    sward_model *model;
    page *pages[OPEN_PAGES];

    const sward_region *region;
    const sward_indices *indices;
    const sward_charts *charts;
    SWARD_ARRAY(placed_chart) waiting; /* the largest last */
    bool is_listed;

    /* Those that have been put on one page, and are being shaded. */
    page *page;
    SWARD_ARRAY(placed_chart) placed;
    size_t shaded;
    int32_t row; /* of the next of them */
};

/* Vertices */

typedef struct corner {
    sward_vec3 place, normal, tangent;
    float texel[2];
    bool is_own; /* its normal is its face's */
} corner;

static void corners_of(const sward_ground_baker *b, const placed_chart *on, size_t first,
                       corner out[3]) {
    const uint32_t *vertices = b->indices->items + first;
    const sward_chart *chart = on->chart;
    for (size_t i = 0; i < 3; i++)
        out[i].place = sward_region_place(b->region, vertices[i]);
    const sward_vec3 face = sward_vec3_unit(sward_vec3_cross(
        sward_vec3_sub(out[1].place, out[0].place), sward_vec3_sub(out[2].place, out[0].place)));
    const sward_vec3 across = sward_chart_across(chart->axis, chart->sign);
    for (size_t i = 0; i < 3; i++) {
        const int8_t *n = b->region->vertices.items[vertices[i]].normal;
        corner *c = &out[i];
        c->normal = sward_vec3_unit((sward_vec3){n[0], n[1], n[2]});
        c->is_own = sward_vec3_dot(c->normal, face) < LEAST_AGREEMENT ||
                    fabsf(sward_vec3_dot(c->normal, across)) > 0.97F;
        c->normal = c->is_own ? face : c->normal;
        c->tangent = sward_vec3_unit(
            sward_vec3_sub(across, sward_vec3_scale(c->normal, sward_vec3_dot(across, c->normal))));
        sward_chart_uv(chart->axis, chart->sign, c->place, c->texel);
        for (size_t k = 0; k < 2; k++)
            c->texel[k] = (float)on->at[k] + SWARD_GUTTER / 2.0F +
                          (c->texel[k] - chart->low[k]) * on->density;
    }
}

typedef SWARD_ARRAY(corner) corner_list;

/* `numbers` is by the region's vertex. Those under `base` are of earlier charts. */
static bool list_corners(const sward_ground_baker *b, const placed_chart *on, uint32_t *numbers,
                         corner_list *list, sward_primitive *p) {
    const size_t base = list->count;
    for (size_t at = on->chart->first; at < on->chart->first + on->chart->count; at += 3) {
        corner corners[3];
        corners_of(b, on, at, corners);
        for (size_t i = 0; i < 3; i++) {
            uint32_t own = 0;
            uint32_t *number = corners[i].is_own ? &own : &numbers[b->indices->items[at + i]];
            if (*number <= base && !SWARD_PUSH(*list, corners[i]))
                return false;
            *number = *number <= base ? (uint32_t)list->count : *number;
            p->indices[p->index_count++] = *number - 1;
        }
    }
    return true;
}

static bool take_corners(const corner_list *list, sward_primitive *p) {
    p->vertex_count = list->count;
    float *positions = sward_primitive_add(p, SWARD_POSITION);
    float *normals = sward_primitive_add(p, SWARD_NORMAL);
    float *tangents = sward_primitive_add(p, SWARD_TANGENT);
    float *uvs = sward_primitive_add(p, SWARD_UV);
    if (!positions || !normals || !tangents || !uvs)
        return false;
    for (size_t i = 0; i < list->count; i++) {
        sward_vec3_store(list->items[i].place, positions + 3 * i);
        sward_vec3_store(list->items[i].normal, normals + 3 * i);
        sward_vec3_store(list->items[i].tangent, tangents + 4 * i);
        tangents[4 * i + 3] = 1;
        memcpy(uvs + 2 * i, list->items[i].texel, sizeof list->items[i].texel);
    }
    return true;
}

/* Its UVs are in texels, until the page's size is known. */
static bool add_primitive(const sward_ground_baker *b) {
    size_t count = 0;
    for (size_t i = 0; i < b->placed.count; i++)
        count += b->placed.items[i].chart->count;
    uint32_t *numbers = sward_alloc(b->region->vertices.count, sizeof *numbers);
    corner_list list = {0};
    sward_primitive p = {.indices = sward_alloc_raw(count, sizeof *p.indices),
                         .material = b->page->material};
    bool added = numbers && p.indices;
    for (size_t i = 0; added && i < b->placed.count; i++)
        added = list_corners(b, &b->placed.items[i], numbers, &list, &p);
    added = added && take_corners(&list, &p) &&
            sward_world_mesh_place(b->model, b->how.options, b->region->corner, &p);
    sward_primitive_destroy(&p);
    sward_free(list.items);
    sward_free(numbers);
    return added;
}

/* Texels */

typedef struct shading {
    const sward_ground_baker *baker;
    const placed_chart *on;
    sward_ground_shader shader;
    size_t map;
    corner corners[3];
    uint32_t stand_in[3];
    sward_region_hit hit;
} shading;

static sward_vec3 blend(const float weights[3], sward_vec3 a, sward_vec3 b, sward_vec3 c) {
    return sward_vec3_add(
        sward_vec3_add(sward_vec3_scale(a, weights[0]), sward_vec3_scale(b, weights[1])),
        sward_vec3_scale(c, weights[2]));
}

/* Along the chart's axis, or else another; or else it is the nearest corner. */
static void find_surface(shading *s, size_t first, const float weights[3]) {
    const corner *c = s->corners;
    const sward_chart *chart = s->on->chart;
    float place[3];
    float normal[3];
    sward_vec3_store(blend(weights, c[0].place, c[1].place, c[2].place), place);
    if (sward_region_probe(s->baker->region, chart->axis, chart->sign, place, PROBE_REACH,
                           &s->hit) &&
        fabsf(s->hit.offset) < 2)
        return;
    sward_vec3_store(blend(weights, c[0].normal, c[1].normal, c[2].normal), normal);
    for (size_t axis = 0; axis < 3; axis++) {
        sward_region_hit other = {0};
        if (sward_region_probe(s->baker->region, axis, normal[axis] < 0 ? -1 : 1, place,
                               fabsf(s->hit.offset), &other))
            s->hit = other;
    }
    if (s->hit.corners)
        return;
    const size_t nearest = weights[0] > fmaxf(weights[1], weights[2]) ? 0
                           : weights[1] > weights[2]                  ? 1
                                                                      : 2;
    for (size_t i = 0; i < 3; i++)
        s->stand_in[i] = s->baker->indices->items[first + nearest];
    s->hit = (sward_region_hit){s->stand_in, {1, 0, 0}, 0};
}

static void shade_texel(shading *s, const float weights[3], uint8_t texel[3]) {
    const corner *c = s->corners;
    float values[3];
    if (s->map == COLOUR) {
        sward_ground_colour(&s->shader, &s->hit, values);
    } else {
        const sward_vec3 wanted = sward_ground_normal(&s->shader, &s->hit);
        const sward_vec3 out =
            sward_vec3_unit(blend(weights, c[0].normal, c[1].normal, c[2].normal));
        const sward_vec3 up = sward_vec3_unit(
            sward_vec3_cross(out, blend(weights, c[0].tangent, c[1].tangent, c[2].tangent)));
        const sward_vec3 own = {sward_vec3_dot(wanted, sward_vec3_cross(up, out)),
                                sward_vec3_dot(wanted, up),
                                fmaxf(sward_vec3_dot(wanted, out), 0.05F)};
        sward_vec3_store(sward_vec3_add(sward_vec3_scale(sward_vec3_unit(own), 127.5F),
                                        (sward_vec3){127.5F, 127.5F, 127.5F}),
                         values);
    }
    for (size_t i = 0; i < 3; i++)
        texel[i] = values[i] > 0 ? (uint8_t)fminf(values[i] + 0.5F, UINT8_MAX) : 0;
}

static void shade_triangle(shading *s, size_t first, int32_t from_row, int32_t to_row,
                           float margin) {
    const float scale = s->map == NORMAL ? 0.5F : 1;
    float x[3];
    float y[3];
    for (size_t i = 0; i < 3; i++) {
        x[i] = s->corners[i].texel[0] * scale - 0.5F;
        y[i] = s->corners[i].texel[1] * scale - 0.5F;
    }
    const sward_scanline lines = sward_scanline_of(x, y, margin);
    for (int32_t row = lines.first_row > from_row ? lines.first_row : from_row, span[2];
         row < lines.end_row && row < to_row; row++) {
        for (sward_scanline_span(&lines, row, span); span[0] < span[1]; span[0]++) {
            uint8_t *texel = sward_image_at(&s->baker->page->maps[s->map], span[0], row);
            if (texel[3])
                continue;
            float weights[3];
            for (size_t i = 0; i < 3; i++)
                weights[i] = sward_clampf(
                    sward_scanline_weight(&lines, i, (float)span[0], (float)row), -1, 2);
            const float sum = weights[0] + weights[1] + weights[2];
            for (size_t i = 0; i < 3; i++)
                weights[i] = sum > 0.1F ? weights[i] / sum : 1.0F / 3;
            find_surface(s, first, weights);
            shade_texel(s, weights, texel);
            texel[3] = UINT8_MAX;
        }
    }
}

/* Some rows of a chart, which no other task writes. */
typedef struct band {
    const placed_chart *on;
    int32_t first_row;
} band;

typedef struct band_list {
    const sward_ground_baker *baker;
    band items[TEXELS_A_STEP / (SWARD_GUTTER * SWARD_GUTTER * 16)];
} band_list;

/* Whether a triangle comes near these rows of the colour map. */
static bool is_near(const sward_ground_baker *b, band rows, size_t first) {
    const sward_chart *chart = rows.on->chart;
    uint32_t sides = 0;
    for (size_t i = 0; i < 3; i++) {
        float uv[2];
        sward_chart_uv(chart->axis, chart->sign,
                       sward_region_place(b->region, b->indices->items[first + i]), uv);
        const float row = (uv[1] - chart->low[1]) * rows.on->density - (float)rows.first_row;
        sides |= (row > -2 * SWARD_GUTTER) | (uint32_t)(row < BAND_ROWS) << 1;
    }
    return sides == 3;
}

static void shade_band(void *work, size_t index) {
    const band_list *bands = work;
    const sward_ground_baker *b = bands->baker;
    const band rows = bands->items[index];
    const sward_chart *chart = rows.on->chart;
    const int32_t top = rows.on->at[1] + rows.first_row;
    const int32_t end =
        rows.on->at[1] + sward_clampi(rows.first_row + BAND_ROWS, 0, rows.on->size[1]);
    for (size_t pass = 0; pass < 2; pass++) {
        shading maps[MAPS];
        for (size_t map = 0; map < MAPS; map++)
            maps[map] = (shading){
                .baker = b,
                .on = rows.on,
                .map = map,
                .shader = sward_ground_shader_of(b->how.look, b->region, b->how.options->origin,
                                                 (float)(1 + map) / rows.on->density)};
        for (size_t at = chart->first; at < chart->first + chart->count; at += 3) {
            if (!is_near(b, rows, at))
                continue;
            corners_of(b, rows.on, at, maps[COLOUR].corners);
            memcpy(maps[NORMAL].corners, maps[COLOUR].corners, sizeof maps->corners);
            for (size_t map = 0; map < MAPS; map++)
                shade_triangle(&maps[map], at, top >> map, end >> map, pass ? OVERDRAW : 1e-3F);
        }
    }
}

static void shade_some(sward_ground_baker *b) {
    band_list bands = {.baker = b};
    size_t count = 0;
    for (int32_t texels = 0; texels < TEXELS_A_STEP && count < SWARD_COUNT(bands.items) &&
                             b->shaded < b->placed.count;) {
        const placed_chart *on = &b->placed.items[b->shaded];
        bands.items[count++] = (band){on, b->row};
        texels += BAND_ROWS * on->size[0];
        b->row = b->row + BAND_ROWS < on->size[1] ? b->row + BAND_ROWS : 0;
        b->shaded += !b->row;
    }
    sward_tasks_run(b->how.tasks, shade_band, &bands, count);
}

/* Pages */

static void destroy_page(page *p) {
    for (size_t map = 0; p && map < MAPS; map++)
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
        !sward_image_create(SWARD_PAGE_SIDE, SWARD_PAGE_SIDE, &p->maps[COLOUR], NULL) ||
        !sward_image_create(SWARD_PAGE_SIDE / 2, SWARD_PAGE_SIDE / 2, &p->maps[NORMAL], NULL) ||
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
    sward_buffer files[MAPS];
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
    static const sward_map_kind kinds[MAPS] = {SWARD_COLOUR_MAP, SWARD_NORMAL_MAP};
    sward_model *model = b->model;
    encoding e = {.page = b->pages[index]};
    bool closed = true;
    sward_tasks_run(b->how.tasks, encode_map, &e, MAPS);
    for (size_t map = 0; map < MAPS; map++) {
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
    const float sides[2] = {(float)e.page->maps[COLOUR].width, (float)e.page->maps[COLOUR].height};
    for (sward_primitive *p = model->primitives.items; p < SWARD_END(model->primitives); p++)
        for (size_t i = 0; p->material == e.page->material && i < 2 * p->vertex_count; i++)
            p->attributes[SWARD_UV][i] /= sides[i % 2];
    destroy_page(e.page);
    b->pages[index] = NULL;
    return closed;
}

/* Packing */

static int compare_sizes(const void *first, const void *second) {
    const placed_chart *a = first;
    const placed_chart *b = second;
    const int32_t apart =
        a->size[1] != b->size[1] ? a->size[1] - b->size[1] : a->size[0] - b->size[0];
    return apart ? apart : (a->chart > b->chart) - (a->chart < b->chart);
}

static bool list_charts(sward_ground_baker *b) {
    b->is_listed = true;
    for (const sward_chart *chart = b->charts->items; chart < SWARD_END(*b->charts); chart++) {
        placed_chart on = {.chart = chart,
                           .density =
                               b->how.density * (chart->is_underside ? UNDERSIDE_DENSITY : 1)};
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
    if (!SWARD_RESERVE(b->placed, b->waiting.count))
        return false;
    for (size_t i = b->waiting.count; i-- > 0;) {
        placed_chart on = b->waiting.items[i];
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
        b->placed.items[b->placed.count++] = on;
    }
    b->waiting.count -= left;
    memmove(b->waiting.items, b->waiting.items + left, b->waiting.count * sizeof *b->waiting.items);
    b->page = p;
    return !b->placed.count || add_primitive(b);
}

/* On a page that is open, or else on a new one, for which the fullest may have to be put away. */
static bool place_some(sward_ground_baker *b) {
    size_t fullest = 0;
    b->placed.count = b->shaded = 0;
    for (size_t i = 0; i < OPEN_PAGES && !b->placed.count; i++) {
        if (!b->pages[i] && !(b->pages[i] = open_page(b->model)))
            return false;
        if (!fill_page(b, b->pages[i]))
            return false;
        fullest = b->pages[i]->area > b->pages[fullest]->area ? i : fullest;
    }
    return b->placed.count || close_page(b, fullest);
}

sward_ground_baker *sward_ground_baker_create(const sward_baking *how, sward_model *model) {
    sward_ground_baker *b = sward_alloc(1, sizeof *b);
    if (b)
        *b = (sward_ground_baker){.how = *how, .model = model};
    return b;
}

void sward_ground_baker_destroy(sward_ground_baker *b) {
    if (!b)
        return;
    for (size_t i = 0; i < OPEN_PAGES; i++)
        destroy_page(b->pages[i]);
    sward_free(b->waiting.items);
    sward_free(b->placed.items);
    sward_free(b);
}

void sward_ground_baker_begin(sward_ground_baker *b, const sward_region *region,
                              const sward_indices *indices, const sward_charts *charts) {
    b->region = region;
    b->indices = indices;
    b->charts = charts;
    b->is_listed = false;
}

bool sward_ground_baker_step(sward_ground_baker *b, bool *is_done) {
    *is_done = false;
    if (b->region && !b->is_listed)
        return list_charts(b);
    if (b->region && b->shaded < b->placed.count) {
        shade_some(b);
        return true;
    }
    if (b->region && b->waiting.count)
        return place_some(b);
    for (size_t i = 0; !b->region && i < OPEN_PAGES; i++)
        if (b->pages[i])
            return close_page(b, i);
    b->region = NULL;
    *is_done = true;
    return true;
}
