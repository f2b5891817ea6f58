/* A POD mesh as a primitive. Every count is checked against its data before any allocation. */
#include <string.h>

#include "lib/formats/model/pod/column.h"
#include "lib/formats/model/pod/conventions.h"
#include "lib/formats/model/pod/reader.h"

typedef struct layout {
    uint32_t vertex_count, triangle_count, strip_count;
    sward_cursor strip_lengths; /* in triangles */
    sward_cursor indices;
    size_t index_size; /* 0 if it is unindexed */
    pod_column columns[SWARD_ATTRIBUTES], binormals;
} layout;

static bool find_strips(pod_file *file, const pod_element *mesh, layout *l) {
    l->strip_count = sward_pod_whole(file, mesh, POD_STRIP_COUNT, 0);
    l->strip_lengths = sward_pod_find(mesh, POD_STRIP_LENGTHS).content;
    sward_cursor lengths = l->strip_lengths;
    uint64_t total = 0;
    for (uint32_t i = 0; i < l->strip_count && !lengths.overran; i++)
        total += sward_cursor_u32(&lengths);
    return !l->strip_count || (!lengths.overran && total == l->triangle_count) ||
           POD_REFUSE(file, mesh->at, "the mesh's %lu strips do not add up to its %lu triangles",
                      (unsigned long)l->strip_count, (unsigned long)l->triangle_count);
}

static bool find_indices(pod_file *file, const pod_element *mesh, layout *l) {
    const pod_element data = sward_pod_find(mesh, POD_INDEX_DATA);
    l->indices = sward_pod_find(&data, POD_DATA_BYTES).content;
    if (sward_cursor_left(&l->indices) || sward_pod_whole(file, &data, POD_DATA_COMPONENTS, 0)) {
        const uint32_t type = sward_pod_whole(file, &data, POD_DATA_TYPE, 0);
        if (type != POD_U16 && type != POD_U32 && type != POD_I32)
            return POD_REFUSE(file, data.at, "indices cannot be of type %lu", (unsigned long)type);
        l->index_size = type == POD_U16 ? sizeof(uint16_t) : sizeof(uint32_t);
    }
    const uint64_t needed = l->strip_count ? l->triangle_count + 2 * (uint64_t)l->strip_count
                                           : 3 * (uint64_t)l->triangle_count;
    const size_t found =
        l->index_size ? sward_cursor_left(&l->indices) / l->index_size : l->vertex_count;
    return needed <= found ||
           POD_REFUSE(file, mesh->at, "the mesh claims %lu triangles, but has only %zu %s",
                      (unsigned long)l->triangle_count, found,
                      l->index_size ? "indices" : "vertices");
}

static bool find_columns(pod_file *file, const pod_element *mesh, layout *l) {
    static const pod_tag tags[SWARD_UV] = {
        [SWARD_POSITION] = POD_POSITION_DATA,
        [SWARD_NORMAL] = POD_NORMAL_DATA,
        [SWARD_TANGENT] = POD_TANGENT_DATA,
        [SWARD_COLOUR] = POD_COLOUR_DATA,
    };
    const pod_element interleaved = sward_pod_find(mesh, POD_INTERLEAVED);
    sward_cursor uv_sets = mesh->content;
    for (sward_attribute a = 0; a < SWARD_ATTRIBUTES; a++) {
        const pod_element data =
            a < SWARD_UV ? sward_pod_find(mesh, tags[a]) : sward_pod_next(&uv_sets, POD_UV_DATA);
        l->columns[a] = sward_pod_column(file, &data, &interleaved, l->vertex_count);
    }
    const pod_element binormals = sward_pod_find(mesh, POD_BINORMAL_DATA);
    l->binormals = sward_pod_column(file, &binormals, &interleaved, l->vertex_count);
    /* Without the others a tangent has no handedness, and the UVs give a better one. */
    if (!l->binormals.components || !l->columns[SWARD_NORMAL].components)
        l->columns[SWARD_TANGENT] = (pod_column){0};
    return l->columns[SWARD_POSITION].components ||
           POD_REFUSE(file, mesh->at, "the mesh has triangles but no positions");
}

static uint32_t take_index(pod_file *file, layout *l, uint32_t *unindexed) {
    const size_t at = l->indices.at;
    const uint32_t index = !l->index_size                      ? (*unindexed)++
                           : l->index_size == sizeof(uint16_t) ? sward_cursor_u16(&l->indices)
                                                               : sward_cursor_u32(&l->indices);
    if (index >= l->vertex_count)
        (void)POD_REFUSE(file, at, "the mesh has %lu vertices, but a triangle uses vertex %lu",
                         (unsigned long)l->vertex_count, (unsigned long)index);
    return index;
}

/* A list is as many strips as it has triangles. */
static void read_triangles(pod_file *file, layout *l, uint32_t *out) {
    uint32_t unindexed = 0;
    for (uint32_t strip = 0; strip < (l->strip_count ? l->strip_count : l->triangle_count);
         strip++) {
        const uint32_t length = l->strip_count ? sward_cursor_u32(&l->strip_lengths) : 1;
        uint32_t last[2];
        last[0] = take_index(file, l, &unindexed);
        last[1] = take_index(file, l, &unindexed);
        for (uint32_t t = 0; t < length; t++) {
            /* Replacing the two by turns keeps every triangle's winding. */
            *out++ = last[0];
            *out++ = last[1];
            *out++ = last[t % 2] = take_index(file, l, &unindexed);
        }
    }
}

static void read_column(const pod_column *column, size_t count, size_t width, float *out) {
    for (size_t i = 0; i < count; i++) {
        float values[POD_MOST_COMPONENTS] = {0};
        sward_pod_column_get(column, i, values);
        memcpy(out + i * width, values, width * sizeof *out);
    }
}

static void unpack_positions(const float matrix[16], sward_primitive *p) {
    const sward_transform unpack = sward_transform_of(matrix);
    for (size_t i = 0; i < p->vertex_count; i++) {
        float *position = p->attributes[SWARD_POSITION] + 3 * i;
        sward_vec3_store(sward_transform_point(&unpack, sward_vec3_of(position)), position);
    }
}

static void finish_directions(const layout *l, sward_primitive *p) {
    for (size_t i = 0; i < p->vertex_count; i++) {
        const sward_vec3 normal =
            sward_vec3_unit(sward_vec3_of(p->attributes[SWARD_NORMAL] + 3 * i));
        sward_vec3_store(normal, p->attributes[SWARD_NORMAL] + 3 * i);
        if (!p->attributes[SWARD_TANGENT])
            continue;
        float *tangent = p->attributes[SWARD_TANGENT] + 4 * i;
        float binormal[POD_MOST_COMPONENTS] = {0};
        sward_pod_column_get(&l->binormals, i, binormal);
        sward_vec3_store(sward_vec3_unit(sward_vec3_of(tangent)), tangent);
        const sward_vec3 across = sward_vec3_cross(normal, sward_vec3_of(tangent));
        tangent[3] = sward_vec3_dot(across, sward_vec3_of(binormal)) < 0 ? -1 : 1;
    }
}

static void finish_colours(const pod_column *column, sward_primitive *p) {
    const float one = column->type == POD_U8 || column->type == POD_FOUR_BYTES ? UINT8_MAX : 1;
    for (size_t i = 0; i < p->vertex_count; i++) {
        float *colour = p->attributes[SWARD_COLOUR] + 4 * i;
        for (size_t c = 0; c < 3; c++)
            colour[c] = pod_colour_to_linear(colour[c] / one);
        colour[3] = column->components == 4 ? sward_clampf(colour[3] / one, 0, 1) : 1;
    }
}

static bool read_vertices(const layout *l, bool flips_v, sward_primitive *p) {
    for (sward_attribute a = 0; a < SWARD_ATTRIBUTES; a++) {
        if (!l->columns[a].components)
            continue;
        float *values = sward_primitive_add(p, a);
        if (!values)
            return false;
        read_column(&l->columns[a], p->vertex_count, sward_attribute_width(a), values);
        for (size_t i = 0; flips_v && a >= SWARD_UV && i < p->vertex_count; i++)
            values[2 * i + 1] = 1 - values[2 * i + 1];
    }
    if (p->attributes[SWARD_NORMAL])
        finish_directions(l, p);
    if (p->attributes[SWARD_COLOUR])
        finish_colours(&l->columns[SWARD_COLOUR], p);
    return true;
}

bool sward_pod_read_mesh(pod_file *file, const pod_element *mesh, bool flips_v,
                         sward_primitive *p) {
    layout l = {.vertex_count = sward_pod_whole(file, mesh, POD_VERTEX_COUNT, 0),
                .triangle_count = sward_pod_whole(file, mesh, POD_TRIANGLE_COUNT, 0)};
    float matrix[16];
    const bool unpacks =
        sward_pod_reals(file, mesh, POD_UNPACK_MATRIX, 0, matrix, SWARD_COUNT(matrix));
    *p = (sward_primitive){0};
    if (!l.triangle_count)
        return !file->failed;
    if (!find_strips(file, mesh, &l) || !find_indices(file, mesh, &l) ||
        !find_columns(file, mesh, &l) || file->failed)
        return false;
    p->vertex_count = l.vertex_count;
    p->index_count = 3 * (size_t)l.triangle_count;
    p->indices = sward_alloc_raw(l.triangle_count, 3 * sizeof *p->indices);
    if (p->indices && read_vertices(&l, flips_v, p))
        read_triangles(file, &l, p->indices);
    else
        (void)POD_FAIL_MEMORY(file);
    if (file->failed)
        sward_primitive_destroy(p);
    else if (unpacks)
        unpack_positions(matrix, p);
    return !file->failed;
}
