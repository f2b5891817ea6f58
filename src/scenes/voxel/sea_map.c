#include "scenes/voxel/sea_map.h"

#include <math.h>
#include <string.h>

#include "lib/base/scalar.h"

enum { DEPTH, SUN };
enum { WIDENING = 4, SNAP = 64 /* texels that a chart moves by */ };

static sea_chart round_the_eye(const sward_lod_view *view, int32_t step) {
    const double snap = (double)SNAP * step;
    const int32_t half = SEA_CHART_SIZE / 2 * step;
    return (sea_chart){.x = (int32_t)(round(view->anchor.x / snap) * snap) - half,
                       .z = (int32_t)(round(view->anchor.z / snap) * snap) - half,
                       .step = step};
}

static sea_chart widest_chart(const sward_lod_view *view, const sward_world *world) {
    const sward_block all = sward_block_grow(sward_world_extent(world), SWARD_SHOAL_MARGIN);
    const bool is_endless = sward_source_is_endless(world->source);
    const double width =
        is_endless ? 2 * view->range : sward_max(all.end[0] - all.low[0], all.end[2] - all.low[2]);
    const int32_t step = sward_power_of_two(
        (int32_t)ceil(sward_max(width, 1) / (SEA_CHART_SIZE - (is_endless ? 0 : 4))));
    return is_endless ? round_the_eye(view, step)
                      : (sea_chart){.x = (all.low[0] / step - 2) * step,
                                    .z = (all.low[2] / step - 2) * step,
                                    .step = step};
}

/* The chart's texels that lie in a node, as x and z. */
static sward_block texels_in(const sea_chart *chart, const sward_lod_node *node) {
    const sward_block own = sward_node_voxels(node->level, node->at);
    const int32_t corner[3] = {chart->x, 0, chart->z};
    sward_block texels = {{0, 0, 0}, {0, node->content.shoals != NULL, 0}};
    for (size_t i = 0; i < 3; i += 2) {
        texels.low[i] = (int32_t)sward_clamp(ceil((double)(own.low[i] - corner[i]) / chart->step),
                                             0, SEA_CHART_SIZE);
        texels.end[i] = (int32_t)sward_clamp(
            ceil((double)(own.end[i] - 1 - corner[i]) / chart->step), 0, SEA_CHART_SIZE);
    }
    return texels;
}

/* The shares are of 256. */
static inline uint8_t between(const uint8_t north[2], const uint8_t south[2], int32_t east,
                              int32_t down) {
    return (uint8_t)(((north[0] * (256 - east) + north[1] * east) * (256 - down) +
                      (south[0] * (256 - east) + south[1] * east) * down) >>
                     16);
}

static void paint_node(const sward_image *canvas, const sea_chart *chart,
                       const sward_lod_node *node) {
    const sward_block texels = texels_in(chart, node);
    const sward_block own = sward_node_voxels(node->level, node->at);
    const sward_shoals *shoals = node->content.shoals;
    for (int32_t row = texels.low[2]; shoals && row < texels.end[2]; row++) {
        const int32_t z =
            (int32_t)((int64_t)(chart->z + row * chart->step - own.low[2]) << 8 >> node->level);
        for (int32_t column = texels.low[0]; column < texels.end[0]; column++) {
            const int32_t x =
                (int32_t)((int64_t)(chart->x + column * chart->step - own.low[0]) << 8 >>
                          node->level);
            uint8_t *texel = sward_image_at(canvas, column, row);
            texel[DEPTH] = between(&shoals->depth[z >> 8][x >> 8],
                                   &shoals->depth[(z >> 8) + 1][x >> 8], x & 255, z & 255);
            texel[SUN] = between(&shoals->sun[z >> 8][x >> 8], &shoals->sun[(z >> 8) + 1][x >> 8],
                                 x & 255, z & 255);
        }
    }
}

static uint64_t key_of(const sea_chart *chart, const sward_lod *lod) {
    uint64_t key =
        sward_mix_key(sward_mix_key((uint32_t)chart->step, (uint32_t)chart->x), (uint32_t)chart->z);
    for (size_t i = 0; i < lod->shown.count; i++)
        if (lod->shown.items[i]->content.shoals &&
            !sward_block_is_empty(texels_in(chart, lod->shown.items[i])))
            key = sward_mix_key(key, lod->shown.items[i]->version);
    return key;
}

static void paint(sea_map *map, sea_chart *chart, sea_chart wanted, const sward_lod *lod) {
    memset(map->canvas.pixels, UINT8_MAX, sward_image_bytes(&map->canvas));
    wanted.texture = chart->texture;
    *chart = wanted;
    for (size_t i = 0; i < lod->shown.count; i++)
        paint_node(&map->canvas, chart, lod->shown.items[i]);
    for (int32_t i = 0; chart == map->charts && i < 2 * SEA_CHART_SIZE; i++) { /* open sea beyond */
        memset(sward_image_at(&map->canvas, i / 2, i % 2 * (SEA_CHART_SIZE - 1)), UINT8_MAX, 2);
        memset(sward_image_at(&map->canvas, i % 2 * (SEA_CHART_SIZE - 1), i / 2), UINT8_MAX, 2);
    }
    gfx_texture_load(&chart->texture, &map->canvas, 1,
                     (gfx_sampling){.clamps_u = true, .clamps_v = true});
}

bool sea_map_follow(sea_map *map, const sward_lod *lod, const sward_world *world, bool paints_all) {
    if (!map->canvas.pixels &&
        !sward_image_create(SEA_CHART_SIZE, SEA_CHART_SIZE, &map->canvas, NULL))
        return false;
    sea_chart wanted[MOST_SEA_CHARTS] = {widest_chart(&lod->view, world)};
    size_t count = 1;
    for (; count < MOST_SEA_CHARTS && wanted[count - 1].step > 1; count++)
        wanted[count] =
            round_the_eye(&lod->view, (wanted[count - 1].step + WIDENING - 1) / WIDENING);
    paints_all |= count != map->count;
    map->count = count;
    map->is_behind = false;
    bool has_painted = false;
    for (size_t turn = 0, first = map->next; turn < count; turn++) {
        const size_t i = (first + turn) % count;
        wanted[i].key = key_of(&wanted[i], lod);
        if (wanted[i].key == map->charts[i].key)
            continue;
        map->is_behind = has_painted && !paints_all;
        if (map->is_behind)
            break;
        paint(map, &map->charts[i], wanted[i], lod);
        has_painted = true;
        map->next = i + 1;
    }
    return true;
}

float sea_chart_reach(const sea_chart *chart, sward_cell from) {
    const int32_t width = (SEA_CHART_SIZE - 2) * chart->step;
    return (float)sward_min(sward_min(from.x - chart->x, chart->x + width - from.x),
                            sward_min(from.z - chart->z, chart->z + width - from.z));
}

void sea_map_destroy(sea_map *map) {
    for (size_t i = 0; i < MOST_SEA_CHARTS; i++)
        gfx_texture_destroy(&map->charts[i].texture);
    sward_image_destroy(&map->canvas);
    *map = (sea_map){0};
}
