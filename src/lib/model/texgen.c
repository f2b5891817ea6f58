/* The first five modes follow "Generating Texture Coordinates" in the OpenGL 2.1 specification. */
#include "sward/texgen.h"

#include <assert.h>
#include <string.h>

#include "lib/base/public.h"
#include "lib/base/scalar.h"
#include "lib/base/space.h"

enum { MOST_COMPONENTS = 4 };

typedef struct vec4 {
    double x, y, z, w;
} vec4;

SWARD_PUBLIC sward_texgen sward_texgen_defaults(sward_texgen_mode mode) {
    sward_texgen texgen = {.mode = mode, .planes = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0}, {0, 0, 0, 1}}};
    sward_transform_store(&SWARD_IDENTITY, texgen.matrix);
    return texgen;
}

/* A stride need not keep floats aligned, so strided data is only ever copied as bytes. */
static sward_vec3 vector_at(const void *vectors, size_t stride, size_t index) {
    float xyz[3];
    memcpy(xyz, (const char *)vectors + index * stride, sizeof xyz);
    return sward_vec3_of(xyz);
}

static vec4 transformed(const float matrix[16], vec4 v) {
    double rows[4];
    for (size_t i = 0; i < 4; i++)
        rows[i] =
            matrix[i] * v.x + matrix[4 + i] * v.y + matrix[8 + i] * v.z + matrix[12 + i] * v.w;
    return (vec4){rows[0], rows[1], rows[2], rows[3]};
}

/* Of x, y and z. Zero stays zero. */
static vec4 unit(vec4 v) {
    const double length = sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
    return length > 0 ? (vec4){v.x / length, v.y / length, v.z / length, 1} : (vec4){0, 0, 0, 1};
}

static vec4 linear(const float planes[4][4], vec4 p) {
    double heights[4];
    for (size_t i = 0; i < 4; i++)
        heights[i] =
            planes[i][0] * p.x + planes[i][1] * p.y + planes[i][2] * p.z + planes[i][3] * p.w;
    return (vec4){heights[0], heights[1], heights[2], heights[3]};
}

static vec4 reflection(vec4 position, vec4 n) {
    const vec4 ray = unit(position);
    const double twice = 2 * (ray.x * n.x + ray.y * n.y + ray.z * n.z);
    return (vec4){ray.x - twice * n.x, ray.y - twice * n.y, ray.z - twice * n.z, 1};
}

static vec4 sphere_map(vec4 reflected) {
    const vec4 halfway = unit((vec4){reflected.x, reflected.y, reflected.z + 1, 1});
    return (vec4){(halfway.x + 1) / 2, (halfway.y + 1) / 2, 0, 1};
}

static double longitude(vec4 p) {
    return p.x == 0 && p.z == 0 ? 0.5 : 0.5 + atan2(p.x, p.z) / (2 * SWARD_PI);
}

static double latitude(vec4 p) {
    return 0.5 + atan2(p.y, hypot(p.x, p.z)) / SWARD_PI;
}

/* Each side is upright and unmirrored as seen from outside, as in shaders/lib/triplanar.glsl. */
static vec4 triplanar(vec4 p, vec4 n) {
    if (fabs(n.y) >= sward_max(fabs(n.x), fabs(n.z)))
        return (vec4){n.y < 0 ? -p.x : p.x, 1 - p.z, 0, 1};
    if (fabs(n.x) > fabs(n.z))
        return (vec4){n.x < 0 ? p.z : -p.z, 1 + p.y, 0, 1};
    return (vec4){n.z < 0 ? -p.x : p.x, 1 + p.y, 0, 1};
}

static vec4 generate(const sward_texgen *texgen, vec4 own, vec4 normal) {
    const vec4 p = transformed(texgen->matrix, own);
    switch (texgen->mode) {
    case SWARD_TEXGEN_OBJECT:
        return linear(texgen->planes, own);
    case SWARD_TEXGEN_EYE:
        return linear(texgen->planes, p);
    case SWARD_TEXGEN_SPHERE:
        return sphere_map(reflection(p, normal));
    case SWARD_TEXGEN_REFLECTION:
        return reflection(p, normal);
    case SWARD_TEXGEN_NORMAL:
        return normal;
    case SWARD_TEXGEN_CYLINDRICAL:
        return (vec4){longitude(p), p.y + 0.5, 0, 1};
    case SWARD_TEXGEN_SPHERICAL:
        return (vec4){longitude(p), latitude(p), 0, 1};
    case SWARD_TEXGEN_PROJECTOR:
        return (vec4){(p.x + p.w) / 2, (p.y + p.w) / 2, (p.z + p.w) / 2, p.w};
    default:
        assert(texgen->mode == SWARD_TEXGEN_TRIPLANAR);
        return triplanar(p, normal);
    }
}

static bool reads_normals(sward_texgen_mode mode) {
    return mode == SWARD_TEXGEN_SPHERE || mode == SWARD_TEXGEN_REFLECTION ||
           mode == SWARD_TEXGEN_NORMAL || mode == SWARD_TEXGEN_TRIPLANAR;
}

SWARD_PUBLIC void sward_texgen_apply(const sward_texgen *texgen, size_t count,
                                     const float *positions, size_t position_stride,
                                     const float *normals, size_t normal_stride, float *coordinates,
                                     size_t stride, size_t components) {
    const bool has_normals = reads_normals(texgen->mode);
    assert(components <= MOST_COMPONENTS && (normals || !has_normals || !count));
    const sward_transform affine = sward_transform_of(texgen->matrix);
    const sward_transform for_normals = sward_transform_for_normals(&affine);
    float normal_matrix[16];
    sward_transform_store(&for_normals, normal_matrix);
    for (size_t i = 0; i < count; i++) {
        const sward_vec3 p = vector_at(positions, position_stride, i);
        vec4 normal = {0};
        if (has_normals) {
            const sward_vec3 n = vector_at(normals, normal_stride, i);
            normal = unit(transformed(normal_matrix, (vec4){n.x, n.y, n.z, 0}));
        }
        const vec4 made = generate(texgen, (vec4){p.x, p.y, p.z, 1}, normal);
        const float strq[] = {(float)made.x, (float)made.y, (float)made.z, (float)made.w};
        memcpy((char *)coordinates + i * stride, strq, components * sizeof *strq);
    }
}

static void rebox_component(char *first, size_t count, size_t stride, double low, double high) {
    double least = INFINITY;
    double most = -INFINITY;
    float value = 0;
    for (size_t i = 0; i < count; i++) {
        memcpy(&value, first + i * stride, sizeof value);
        if (isfinite(value)) {
            least = sward_min(value, least);
            most = sward_max(value, most);
        }
    }
    for (size_t i = 0; i < count; i++) {
        memcpy(&value, first + i * stride, sizeof value);
        if (isfinite(value)) {
            const double share = most > least ? (value - least) / (most - least) : 0.5;
            value = (float)(low * (1 - share) + high * share); /* exact at both ends */
            memcpy(first + i * stride, &value, sizeof value);
        }
    }
}

SWARD_PUBLIC void sward_texgen_rebox(float *coordinates, size_t count, size_t stride,
                                     size_t components, const float *low, const float *high) {
    assert(components <= MOST_COMPONENTS);
    for (size_t i = 0; count && i < components; i++)
        rebox_component((char *)coordinates + i * sizeof(float), count, stride, low[i], high[i]);
}
