#include "lib/model/layout.h"

#include <string.h>

#include "lib/base/scalar.h"
#include "lib/model/weld.h"

/* Exporters' rounding leaves UVs this far past where they were meant to be. */
#define UV_SLOP 1e-4F

enum { VERTEX_KEY = 5, FACE_KEY = 6 }; /* a position and a UV; three UVs */

typedef struct extent {
    float low, high;
} extent;

typedef struct island {
    extent axes[2];
} island;

double sward_uv_area(const sward_layout_face *face) {
    const float(*uv)[2] = face->uv;
    return (((double)uv[1][0] - uv[0][0]) * ((double)uv[2][1] - uv[0][1]) -
            ((double)uv[1][1] - uv[0][1]) * ((double)uv[2][0] - uv[0][0])) /
           2;
}

sward_layout_face sward_layout_face_of(const sward_primitive *p, const sward_map *map,
                                       size_t triangle) {
    sward_layout_face face;
    for (size_t i = 0; i < 3; i++) {
        float *uv = face.uv[i];
        sward_map_apply(map, sward_primitive_corner(p, SWARD_UV + map->uv_set, 3 * triangle + i),
                        uv);
        if (!isfinite(uv[0]) || !isfinite(uv[1]))
            uv[0] = uv[1] = 0;
    }
    return face;
}

/* Sets of vertices. Those that differ only in a normal or the like are one. */
static uint32_t *find_islands(const sward_primitive *p, const float *uvs) {
    float *keys = sward_alloc_raw(p->vertex_count, VERTEX_KEY * sizeof *keys);
    if (!keys)
        return NULL;
    for (size_t i = 0; i < p->vertex_count; i++) {
        memcpy(keys + VERTEX_KEY * i, p->attributes[SWARD_POSITION] + 3 * i, 3 * sizeof *keys);
        memcpy(keys + VERTEX_KEY * i + 3, uvs + 2 * i, 2 * sizeof *keys);
    }
    uint32_t *sets = sward_weld(keys, VERTEX_KEY, p->vertex_count);
    sward_free(keys);
    for (size_t i = 0; sets && i < p->index_count; i++)
        sward_sets_join(sets, p->indices[i], p->indices[i - i % 3]);
    return sets;
}

static void widen(island *to, const sward_layout_face *face) {
    for (size_t axis = 0; axis < 2; axis++) {
        extent *e = &to->axes[axis];
        for (size_t i = 0; i < 3; i++)
            *e = (extent){(float)sward_min(e->low, face->uv[i][axis]),
                          (float)sward_max(e->high, face->uv[i][axis])};
    }
}

static float bring_back(float coordinate, extent whole, sward_wrap_mode wrap) {
    const double middle = ((double)whole.low + whole.high) / 2;
    if (wrap == SWARD_WRAP_CLAMP || (middle >= 0 && middle <= 1) ||
        (whole.low < 1 - UV_SLOP && whole.high > UV_SLOP))
        return coordinate;
    const double repeats = floor(middle);
    const bool is_mirrored = wrap == SWARD_WRAP_MIRROR && fmod(repeats, 2) != 0;
    return (float)(is_mirrored ? 1 - (coordinate - repeats) : coordinate - repeats);
}

static bool is_outside(const sward_layout_face *face) {
    bool is_any = false;
    for (size_t i = 0; i < 3; i++)
        for (size_t axis = 0; axis < 2; axis++)
            is_any |= face->uv[i][axis] < -UV_SLOP || face->uv[i][axis] > 1 + UV_SLOP;
    return is_any;
}

static bool gather_islands(const sward_primitive *p, const sward_map *map,
                           sward_layout_face *faces) {
    uint32_t *sets = find_islands(p, p->attributes[SWARD_UV + map->uv_set]);
    island *islands = sward_alloc_raw(p->vertex_count, sizeof *islands);
    const bool has_room = sets && islands;
    for (size_t i = 0; has_room && i < p->vertex_count; i++)
        islands[i] = (island){{{INFINITY, -INFINITY}, {INFINITY, -INFINITY}}};
    for (size_t i = 0; has_room && i < p->index_count / 3; i++)
        widen(&islands[sward_sets_find(sets, p->indices[3 * i])], &faces[i]);
    for (size_t i = 0; has_room && i < p->index_count; i++) {
        const island *whole = &islands[sward_sets_find(sets, p->indices[i])];
        float *uv = faces[i / 3].uv[i % 3];
        for (size_t axis = 0; axis < 2; axis++)
            uv[axis] = bring_back(uv[axis], whole->axes[axis], map->wrap[axis]);
    }
    sward_free(sets);
    sward_free(islands);
    return has_room;
}

static size_t count_outside(const sward_layout_face *faces, size_t count) {
    size_t outside = 0;
    for (size_t i = 0; i < count; i++)
        outside += is_outside(&faces[i]);
    return outside;
}

bool sward_layout_add(sward_layout *layout, const char *name, const sward_primitive *p,
                      const sward_map *map) {
    const size_t count = p->index_count / 3;
    if (!count || !p->attributes[SWARD_UV + map->uv_set])
        return true;
    sward_layout_part part = {sward_pool_add(&layout->names, name), layout->faces.count, 0};
    if (layout->names.failed || !SWARD_RESERVE(layout->faces, part.first + count))
        return false;
    sward_layout_face *faces = layout->faces.items + part.first;
    for (size_t i = 0; i < count; i++)
        faces[i] = sward_layout_face_of(p, map, i);
    if (count_outside(faces, count) && !gather_islands(p, map, faces))
        return false;
    layout->outside_count += count_outside(faces, count);

    uint32_t *firsts = sward_weld((const float *)faces, FACE_KEY, count);
    if (!firsts)
        return false;
    for (size_t i = 0; i < count; i++)
        if (firsts[i] == i)
            faces[part.count++] = faces[i];
    sward_free(firsts);
    layout->faces.count += part.count;
    return SWARD_PUSH(layout->parts, part);
}

void sward_layout_destroy(sward_layout *layout) {
    sward_free(layout->faces.items);
    sward_free(layout->parts.items);
    sward_pool_destroy(&layout->names);
    *layout = (sward_layout){0};
}
