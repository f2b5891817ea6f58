#include "lib/model/primitive.h"

#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/scalar.h"

/* A vertex that a fan has split many ways is compared with only this many of its copies. */
enum { MOST_COPIES_TRIED = 16 };

static size_t bytes_of(sward_attribute attribute) {
    return sward_attribute_width(attribute) * sizeof(float);
}

sward_vec3 sward_primitive_facing(const sward_primitive *p, size_t triangle) {
    sward_vec3 corners[3];
    for (size_t i = 0; i < 3; i++)
        corners[i] = sward_vec3_of(sward_primitive_corner(p, SWARD_POSITION, 3 * triangle + i));
    return sward_vec3_cross(sward_vec3_sub(corners[1], corners[0]),
                            sward_vec3_sub(corners[2], corners[0]));
}

float *sward_primitive_add(sward_primitive *p, sward_attribute attribute) {
    sward_primitive_remove(p, attribute);
    return p->attributes[attribute] = sward_alloc(p->vertex_count, bytes_of(attribute));
}

void sward_primitive_remove(sward_primitive *p, sward_attribute attribute) {
    sward_free(p->attributes[attribute]);
    p->attributes[attribute] = NULL;
}

/* A vertex of the split primitive. */
typedef struct twin {
    uint32_t corner;  /* the first that uses it */
    uint32_t earlier; /* the last one before it that was made from the same vertex */
} twin;

/* Fills in the indices and the vertex count of `split`. `latest` is by old vertex. */
static void find_twins(const sward_primitive *p, const float *values, size_t width,
                       uint32_t *latest, twin *twins, sward_primitive *split) {
    memset(latest, 0xff, p->vertex_count * sizeof *latest);
    for (size_t corner = 0; corner < p->index_count; corner++) {
        uint32_t *newest = &latest[p->indices[corner]];
        uint32_t at = *newest;
        for (size_t tried = 1;
             at != SWARD_NONE && memcmp(values + corner * width, values + twins[at].corner * width,
                                        width * sizeof *values) != 0;
             tried++)
            at = tried < MOST_COPIES_TRIED ? twins[at].earlier : SWARD_NONE;
        if (at == SWARD_NONE) {
            at = (uint32_t)split->vertex_count++;
            twins[at] = (twin){(uint32_t)corner, *newest};
            *newest = at;
        }
        split->indices[corner] = at;
    }
}

bool sward_primitive_set_corners(sward_primitive *p, sward_attribute attribute,
                                 const float *values) {
    sward_primitive split = {.indices = sward_alloc_raw(p->index_count, sizeof(uint32_t)),
                             .index_count = p->index_count,
                             .material = p->material,
                             .extras = p->extras};
    uint32_t *latest = sward_alloc_raw(p->vertex_count, sizeof *latest);
    twin *twins = sward_alloc(p->index_count, sizeof *twins);
    bool made = split.indices && latest && twins;
    if (made)
        find_twins(p, values, sward_attribute_width(attribute), latest, twins, &split);
    for (sward_attribute a = 0; made && a < SWARD_ATTRIBUTES; a++) {
        if (a != attribute && !p->attributes[a])
            continue;
        const size_t width = sward_attribute_width(a);
        float *to = sward_primitive_add(&split, a);
        made = to != NULL;
        for (size_t i = 0; made && i < split.vertex_count; i++)
            memcpy(to + i * width,
                   a == attribute ? values + twins[i].corner * width
                                  : sward_primitive_corner(p, a, twins[i].corner),
                   bytes_of(a));
    }
    if (made && p->origins) {
        split.origins = sward_alloc_raw(split.vertex_count, sizeof *split.origins);
        made = split.origins != NULL;
        for (size_t i = 0; made && i < split.vertex_count; i++)
            split.origins[i] = p->origins[p->indices[twins[i].corner]];
    }
    sward_free(latest);
    sward_free(twins);
    sward_primitive_destroy(made ? p : &split);
    if (made)
        *p = split;
    return made;
}

static bool add_origin(sward_primitive *p, size_t triangle, const double weights[3]) {
    sward_vertex_origin *grown = sward_realloc(p->origins, (p->vertex_count + 1) * sizeof *grown);
    if (!grown)
        return false;
    p->origins = grown;
    size_t heaviest = weights[1] > weights[0] ? 1 : 0;
    heaviest = weights[2] > weights[heaviest] ? 2 : heaviest;
    for (size_t i = 0; i < 3; i++) {
        const size_t corner = (heaviest + i) % 3;
        grown[p->vertex_count].vertices[i] = grown[p->indices[3 * triangle + corner]].vertices[0];
        grown[p->vertex_count].weights[i] = (float)weights[corner];
    }
    return true;
}

static bool add_vertex(sward_primitive *p, size_t triangle, const double weights[3]) {
    if (p->origins && !add_origin(p, triangle, weights))
        return false;
    for (sward_attribute a = 0; a < SWARD_ATTRIBUTES; a++) {
        if (!p->attributes[a])
            continue;
        float *grown = sward_realloc(p->attributes[a], (p->vertex_count + 1) * bytes_of(a));
        if (!grown)
            return false;
        p->attributes[a] = grown;
        for (size_t c = 0; c < sward_attribute_width(a); c++) {
            double sum = 0;
            for (size_t i = 0; i < 3; i++)
                sum += weights[i] * sward_primitive_corner(p, a, 3 * triangle + i)[c];
            grown[p->vertex_count * sward_attribute_width(a) + c] = (float)sum;
        }
    }
    p->vertex_count++;
    return true;
}

bool sward_primitive_cut(sward_primitive *p, size_t triangle, const double weights[3]) {
    uint32_t *indices = sward_realloc(p->indices, (p->index_count + 6) * sizeof *indices);
    p->indices = indices ? indices : p->indices;
    if (!indices || !add_vertex(p, triangle, weights))
        return false;
    uint32_t whole[3];
    memcpy(whole, indices + 3 * triangle, sizeof whole);
    for (size_t i = 0, pieces = 0; i < 3; i++) {
        if (weights[i] == 0)
            continue;
        uint32_t *piece = indices + (pieces ? p->index_count : 3 * triangle);
        p->index_count += pieces++ ? 3 : 0;
        memcpy(piece, whole, sizeof whole);
        piece[i] = (uint32_t)p->vertex_count - 1;
    }
    return true;
}

bool sward_primitive_track_origins(sward_primitive *p) {
    if (p->origins)
        return true;
    p->origins = sward_alloc_raw(p->vertex_count, sizeof *p->origins);
    for (uint32_t i = 0; p->origins && i < p->vertex_count; i++)
        p->origins[i] = (sward_vertex_origin){{i, i, i}, {1, 0, 0}};
    return p->origins != NULL;
}

bool sward_primitive_give_normals(sward_primitive *p) {
    if (p->attributes[SWARD_NORMAL])
        return true;
    float *normals = sward_alloc_raw(p->index_count, bytes_of(SWARD_NORMAL));
    for (size_t i = 0; normals && i < p->index_count; i++)
        sward_vec3_store(sward_vec3_unit(sward_primitive_facing(p, i / 3)), normals + 3 * i);
    const bool given = normals && sward_primitive_set_corners(p, SWARD_NORMAL, normals);
    sward_free(normals);
    return given;
}

bool sward_primitive_copy(const sward_primitive *p, sward_primitive *copy) {
    *copy = *p;
    copy->indices = sward_alloc_copy(p->indices, p->index_count, sizeof *p->indices);
    if (p->origins)
        copy->origins = sward_alloc_copy(p->origins, p->vertex_count, sizeof *p->origins);
    bool copied = copy->indices && (copy->origins || !p->origins);
    for (sward_attribute a = 0; a < SWARD_ATTRIBUTES; a++) {
        if (p->attributes[a]) {
            copy->attributes[a] = sward_alloc_copy(p->attributes[a], p->vertex_count, bytes_of(a));
            copied &= copy->attributes[a] != NULL;
        }
    }
    if (!copied)
        sward_primitive_destroy(copy);
    return copied;
}

void sward_primitive_destroy(sward_primitive *p) {
    for (sward_attribute a = 0; a < SWARD_ATTRIBUTES; a++)
        sward_free(p->attributes[a]);
    sward_free(p->indices);
    sward_free(p->origins);
    sward_free(p->ground.world_positions);
    sward_free(p->ground.exact_uvs);
    sward_free(p->ground.colours);
    sward_free(p->ground.material_ids);
    sward_free(p->ground.material_weights);
    sward_free(p->ground.face_materials);
    *p = (sward_primitive){0};
}
