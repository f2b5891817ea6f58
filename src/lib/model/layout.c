#include "lib/model/layout.h"

#include <string.h>

#include "lib/base/scalar.h"
#include "lib/model/layout_style.h"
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

/* A layout as pixels. Faces and edges go into masks first, so that overlaps come out no darker. */

enum { MARGIN = 4, FULL = 255 };
enum { NO_FACE, PLAIN_FACE, FLIPPED_FACE };

/* Work is counted in pixels of edge. This much takes a second or two. */
#define MOST_WORK 1e8
#define FILLED_PIXELS_A_WORK 128

typedef struct masks {
    uint8_t *edges; /* how much of each pixel they cover */
    uint8_t *faces; /* null if only edges are drawn */
    int32_t width, height;
} masks;

/* Keeps what lies on the side of `limit` that `sign` points to. */
static void cut(sward_face_outline *outline, size_t axis, double limit, double sign) {
    const sward_face_outline whole = *outline;
    outline->count = 0;
    for (size_t i = 0; i < whole.count; i++) {
        const double *a = whole.corners[i];
        const double *b = whole.corners[(i + 1) % whole.count];
        const bool keeps_a = (a[axis] - limit) * sign >= 0;
        if (keeps_a)
            memcpy(outline->corners[outline->count++], a, sizeof whole.corners[i]);
        if (keeps_a == ((b[axis] - limit) * sign >= 0))
            continue;
        /* From the nearer end, which an enormous UV would otherwise round away. */
        const double *from = fabs(a[axis] - limit) < fabs(b[axis] - limit) ? a : b;
        const double slope = (b[1 - axis] - a[1 - axis]) / (b[axis] - a[axis]);
        double *crossing = outline->corners[outline->count++];
        crossing[axis] = limit;
        crossing[1 - axis] = from[1 - axis] + (limit - from[axis]) * slope;
    }
}

void sward_layout_outline(const sward_layout_face *face, int32_t width, int32_t height,
                          sward_face_outline *outline) {
    const double size[2] = {width, height};
    bool is_inside = true;
    outline->count = 3;
    for (size_t i = 0; i < 3; i++) {
        for (size_t axis = 0; axis < 2; axis++) {
            const double at = outline->corners[i][axis] = face->uv[i][axis] * size[axis];
            is_inside &= at >= -MARGIN && at <= size[axis] + MARGIN;
        }
    }
    for (size_t axis = 0; !is_inside && axis < 2; axis++) {
        cut(outline, axis, -MARGIN, 1);
        cut(outline, axis, size[axis] + MARGIN, -1);
    }
}

/* The first pixel whose centre is not before `at`, from 0 to `size`. */
static int32_t pixel_from(double at, int32_t size) {
    return size - (int32_t)sward_clamp(size + 0.5 - at, 0, size);
}

static void mark_edge(const masks *m, const double *a, const double *b) {
    const size_t along = fabs(b[1] - a[1]) > fabs(b[0] - a[0]);
    const size_t across = 1 - along;
    const int32_t size[2] = {m->width, m->height};
    const size_t stride[2] = {1, (size_t)m->width};
    const double slope = a[along] == b[along] ? 0 : (b[across] - a[across]) / (b[along] - a[along]);
    const double slant = sqrt(1 + slope * slope);
    const double reach = (SWARD_LAYOUT_EDGE_WIDTH + 1) / 2 * slant;
    const double fade = FULL / slant;
    const int32_t end = pixel_from(sward_max(a[along], b[along]) + 0.5, size[along]);
    for (int32_t i = pixel_from(sward_min(a[along], b[along]) - 0.5, size[along]); i < end; i++) {
        const double middle = a[across] + (i + 0.5 - a[along]) * slope;
        const int32_t far = pixel_from(middle + reach, size[across]);
        for (int32_t k = pixel_from(middle - reach, size[across]); k < far; k++) {
            uint8_t *cover = m->edges + (size_t)i * stride[along] + (size_t)k * stride[across];
            *cover = (uint8_t)sward_clamp((reach - fabs(k + 0.5 - middle)) * fade, *cover, FULL);
        }
    }
}

static void mark_face(const masks *m, const sward_face_outline *outline, uint8_t kind) {
    double top = INFINITY;
    double bottom = -INFINITY;
    for (size_t i = 0; i < outline->count; i++) {
        top = sward_min(top, outline->corners[i][1]);
        bottom = sward_max(bottom, outline->corners[i][1]);
    }
    for (int32_t y = pixel_from(top, m->height); y < pixel_from(bottom, m->height); y++) {
        double left = INFINITY;
        double right = -INFINITY;
        for (size_t i = 0, before = outline->count - 1; i < outline->count; before = i++) {
            const double *a = outline->corners[before];
            const double *b = outline->corners[i];
            if ((a[1] <= y + 0.5) == (b[1] <= y + 0.5))
                continue;
            const double x = a[0] + (y + 0.5 - a[1]) / (b[1] - a[1]) * (b[0] - a[0]);
            left = sward_min(left, x);
            right = sward_max(right, x);
        }
        const int32_t first = pixel_from(left, m->width);
        const int32_t end = pixel_from(right, m->width);
        if (first < end)
            memset(m->faces + (size_t)y * (size_t)m->width + first, kind, (size_t)(end - first));
    }
}

static double work_of(const sward_face_outline *outline) {
    double length = 0;
    double area = 0;
    for (size_t i = 0, before = outline->count - 1; i < outline->count; before = i++) {
        const double *a = outline->corners[before];
        const double *b = outline->corners[i];
        length += sward_max(fabs(b[0] - a[0]), fabs(b[1] - a[1]));
        area += (a[0] * b[1] - a[1] * b[0]) / 2;
    }
    return length + fabs(area) / FILLED_PIXELS_A_WORK;
}

static double total_work(const masks *m, const sward_layout *layout) {
    double work = 0;
    for (size_t i = 0; i < layout->faces.count; i++) {
        sward_face_outline outline;
        sward_layout_outline(&layout->faces.items[i], m->width, m->height, &outline);
        work += work_of(&outline);
    }
    return work;
}

/* Gives how many faces it left out: only ones that take more than an even share of the work. */
static size_t mark_layout(const masks *m, const sward_layout *layout) {
    const double most_work = sward_max(MOST_WORK, (double)m->width * m->height);
    const double kept_share = most_work / sward_max(total_work(m, layout), most_work);
    size_t left_out = 0;
    for (int32_t kind = PLAIN_FACE; kind <= FLIPPED_FACE; kind++) {
        for (size_t i = 0; i < layout->faces.count; i++) {
            const sward_layout_face *face = &layout->faces.items[i];
            if ((sward_uv_area(face) > 0) != (kind == FLIPPED_FACE))
                continue;
            sward_face_outline outline;
            sward_layout_outline(face, m->width, m->height, &outline);
            if (sward_hash((uint32_t)i) > kept_share * UINT32_MAX &&
                work_of(&outline) * (double)layout->faces.count > most_work) {
                left_out++;
                continue;
            }
            if (m->faces)
                mark_face(m, &outline, (uint8_t)kind);
            for (size_t k = 0, before = outline.count - 1; k < outline.count; before = k++)
                mark_edge(m, outline.corners[before], outline.corners[k]);
        }
    }
    return left_out;
}

static void blend(uint8_t *pixel, const uint8_t rgba[4], uint32_t cover) {
    const uint32_t over = rgba[3] * cover;
    const uint32_t under = pixel[3] * (FULL * FULL - over) / FULL;
    const uint32_t both = over + under;
    for (size_t c = 0; both && c < 3; c++)
        pixel[c] = (uint8_t)((rgba[c] * over + pixel[c] * under + both / 2) / both);
    pixel[3] = (uint8_t)((both + FULL / 2) / FULL);
}

static bool paint(const sward_layout *layout, const uint8_t edge_rgba[4], bool fills,
                  sward_image *onto, size_t *left_out_count) {
    static const uint8_t face_rgba[][4] = {
        [PLAIN_FACE] = SWARD_LAYOUT_FACE_RGBA, [FLIPPED_FACE] = SWARD_LAYOUT_FLIPPED_RGBA};
    const size_t count = (size_t)onto->width * (size_t)onto->height;
    uint8_t *bytes = sward_alloc(count, fills ? 2 : 1);
    if (!bytes)
        return false;
    const masks m = {bytes, fills ? bytes + count : NULL, onto->width, onto->height};
    *left_out_count = mark_layout(&m, layout);
    for (size_t i = 0; i < count; i++) {
        if (m.faces && m.faces[i] != NO_FACE)
            blend(onto->pixels + 4 * i, face_rgba[m.faces[i]], FULL);
        if (m.edges[i])
            blend(onto->pixels + 4 * i, edge_rgba, m.edges[i]);
    }
    sward_free(bytes);
    return true;
}

bool sward_layout_paint(const sward_layout *layout, sward_image *onto, size_t *left_out_count) {
    return paint(layout, (const uint8_t[4])SWARD_LAYOUT_EDGE_RGBA, true, onto, left_out_count);
}

void sward_layout_draw(const sward_primitive *p, const sward_map *map, const uint8_t rgba[4],
                       sward_image *onto) {
    sward_layout layout = {0};
    size_t left_out_count;
    if (sward_layout_add(&layout, NULL, p, map) && layout.faces.count)
        paint(&layout, rgba, false, onto, &left_out_count);
    sward_layout_destroy(&layout);
}
