#include "lib/export/placed_charts.h"

#include <string.h>

#include "lib/export/scanline.h"

#define OVERDRAW 1.5F        /* texels round a triangle that are shaded, if no other covers them */
#define LEAST_AGREEMENT 0.3F /* the cosine between a vertex's normal and its face's */
#define PROBE_REACH 16.0F    /* voxels */

enum { BAND_ROWS = 32, TEXELS_A_STEP = 1 << 17 };

/* Vertices */

typedef struct corner {
    sward_vec3 place, normal, tangent;
    float texel[2];
    bool is_own; /* its normal is its face's */
} corner;

static void corners_of(const sward_placed_charts *all, const sward_placed_chart *on, size_t first,
                       corner out[3]) {
    const uint32_t *vertices = all->indices->items + first;
    const sward_chart *chart = on->chart;
    for (size_t i = 0; i < 3; i++)
        out[i].place = sward_region_place(all->region, vertices[i]);
    const sward_vec3 face = sward_vec3_unit(sward_region_facing(all->region, vertices));
    const sward_vec3 across = sward_chart_across(chart->axis, chart->sign);
    for (size_t i = 0; i < 3; i++) {
        const int8_t *n = all->region->vertices.items[vertices[i]].normal;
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
static bool list_corners(const sward_placed_charts *all, const sward_placed_chart *on,
                         uint32_t *numbers, corner_list *list, sward_primitive *p) {
    const size_t base = list->count;
    for (size_t at = on->chart->first; at < on->chart->first + on->chart->count; at += 3) {
        corner corners[3];
        corners_of(all, on, at, corners);
        for (size_t i = 0; i < 3; i++) {
            uint32_t own = 0;
            uint32_t *number = corners[i].is_own ? &own : &numbers[all->indices->items[at + i]];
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

bool sward_placed_charts_add(const sward_placed_charts *all, sward_model *model) {
    size_t count = 0;
    for (size_t i = 0; i < all->list.count; i++)
        count += all->list.items[i].chart->count;
    uint32_t *numbers = sward_alloc(all->region->vertices.count, sizeof *numbers);
    corner_list list = {0};
    sward_primitive p = {.indices = sward_alloc_raw(count, sizeof *p.indices),
                         .material = all->material};
    bool added = numbers && p.indices;
    for (size_t i = 0; added && i < all->list.count; i++)
        added = list_corners(all, &all->list.items[i], numbers, &list, &p);
    added = added && take_corners(&list, &p) &&
            sward_world_mesh_place(model, all->how->options, all->region->corner, &p);
    sward_primitive_destroy(&p);
    sward_free(list.items);
    sward_free(numbers);
    return added;
}

/* Texels */

typedef struct shading {
    const sward_placed_charts *all;
    const sward_placed_chart *on;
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
    if (sward_region_probe(s->all->region, chart->axis, chart->sign, place, PROBE_REACH, &s->hit) &&
        fabsf(s->hit.offset) < 2)
        return;
    sward_vec3_store(blend(weights, c[0].normal, c[1].normal, c[2].normal), normal);
    for (size_t axis = 0; axis < 3; axis++) {
        sward_region_hit other = {0};
        if (sward_region_probe(s->all->region, axis, normal[axis] < 0 ? -1 : 1, place,
                               fabsf(s->hit.offset), &other))
            s->hit = other;
    }
    if (s->hit.corners)
        return;
    const size_t nearest = weights[0] > fmaxf(weights[1], weights[2]) ? 0
                           : weights[1] > weights[2]                  ? 1
                                                                      : 2;
    for (size_t i = 0; i < 3; i++)
        s->stand_in[i] = s->all->indices->items[first + nearest];
    s->hit = (sward_region_hit){s->stand_in, {1, 0, 0}, 0};
}

static void shade_texel(shading *s, const float weights[3], uint8_t texel[3]) {
    const corner *c = s->corners;
    float values[3];
    if (s->map == SWARD_PAGE_COLOUR) {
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
    const float scale = s->map == SWARD_PAGE_NORMAL ? 0.5F : 1;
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
            uint8_t *texel = sward_image_at(&s->all->maps[s->map], span[0], row);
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
    const sward_placed_chart *on;
    int32_t first_row;
} band;

typedef struct band_list {
    const sward_placed_charts *all;
    band items[TEXELS_A_STEP / (SWARD_GUTTER * SWARD_GUTTER * 16)];
} band_list;

/* Whether a triangle comes near these rows of the colour map. */
static bool is_near(const sward_placed_charts *all, band rows, size_t first) {
    const sward_chart *chart = rows.on->chart;
    uint32_t sides = 0;
    for (size_t i = 0; i < 3; i++) {
        float uv[2];
        sward_chart_uv(chart->axis, chart->sign,
                       sward_region_place(all->region, all->indices->items[first + i]), uv);
        const float row = (uv[1] - chart->low[1]) * rows.on->density - (float)rows.first_row;
        sides |= (row > -2 * SWARD_GUTTER) | (uint32_t)(row < BAND_ROWS) << 1;
    }
    return sides == 3;
}

static void shade_band(void *work, size_t index) {
    const band_list *bands = work;
    const sward_placed_charts *all = bands->all;
    const band rows = bands->items[index];
    const sward_chart *chart = rows.on->chart;
    const int32_t top = rows.on->at[1] + rows.first_row;
    const int32_t end =
        rows.on->at[1] + sward_clampi(rows.first_row + BAND_ROWS, 0, rows.on->size[1]);
    for (size_t pass = 0; pass < 2; pass++) {
        shading maps[SWARD_PAGE_MAPS];
        for (size_t map = 0; map < SWARD_PAGE_MAPS; map++)
            maps[map] = (shading){.all = all,
                                  .on = rows.on,
                                  .map = map,
                                  .shader = sward_ground_shader_of(
                                      all->how->look, all->region, all->how->options->origin,
                                      (float)(1 + map) / rows.on->density)};
        for (size_t at = chart->first; at < chart->first + chart->count; at += 3) {
            if (!is_near(all, rows, at))
                continue;
            corners_of(all, rows.on, at, maps[SWARD_PAGE_COLOUR].corners);
            memcpy(maps[SWARD_PAGE_NORMAL].corners, maps[SWARD_PAGE_COLOUR].corners,
                   sizeof maps->corners);
            for (size_t map = 0; map < SWARD_PAGE_MAPS; map++)
                shade_triangle(&maps[map], at, top >> map, end >> map, pass ? OVERDRAW : 1e-3F);
        }
    }
}

void sward_placed_charts_shade(sward_placed_charts *all) {
    band_list bands = {.all = all};
    size_t count = 0;
    for (int32_t texels = 0; texels < TEXELS_A_STEP && count < SWARD_COUNT(bands.items) &&
                             all->shaded < all->list.count;) {
        const sward_placed_chart *on = &all->list.items[all->shaded];
        bands.items[count++] = (band){on, all->row};
        texels += BAND_ROWS * on->size[0];
        all->row = all->row + BAND_ROWS < on->size[1] ? all->row + BAND_ROWS : 0;
        all->shaded += !all->row;
    }
    sward_tasks_run(all->how->tasks, shade_band, &bands, count);
}
