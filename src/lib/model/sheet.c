#include "lib/model/sheet.h"

#include "lib/base/alloc.h"
#include "lib/base/scalar.h"

static bool make_room(sward_primitive *p, size_t vertex_count, size_t index_count) {
    static const sward_attribute kept[] = {SWARD_POSITION, SWARD_NORMAL, SWARD_UV};
    for (size_t i = 0; i < SWARD_COUNT(kept); i++) {
        float *values = sward_realloc(
            p->attributes[kept[i]], vertex_count * sward_attribute_width(kept[i]) * sizeof *values);
        if (!values)
            return false;
        p->attributes[kept[i]] = values;
    }
    uint32_t *indices = sward_realloc(p->indices, index_count * sizeof *indices);
    if (indices)
        p->indices = indices;
    return indices != NULL;
}

static void add_vertex(sward_primitive *p, sward_sheet_vertex vertex) {
    const size_t at = p->vertex_count++;
    sward_vec3_store(vertex.position, p->attributes[SWARD_POSITION] + 3 * at);
    sward_vec3_store(sward_vec3_unit(vertex.normal), p->attributes[SWARD_NORMAL] + 3 * at);
    p->attributes[SWARD_UV][2 * at] = vertex.uv[0];
    p->attributes[SWARD_UV][2 * at + 1] = vertex.uv[1];
}

static void add_triangle(sward_primitive *p, uint32_t a, uint32_t b, uint32_t c) {
    p->indices[p->index_count] = a;
    p->indices[p->index_count + 1] = b;
    p->indices[p->index_count + 2] = c;
    if (sward_vec3_length(sward_primitive_facing(p, p->index_count / 3)) > 0)
        p->index_count += 3;
}

bool sward_sheet_add(sward_primitive *p, const sward_sheet *sheet) {
    const uint32_t first = (uint32_t)p->vertex_count;
    const uint32_t stride = sheet->columns + 1;
    if (!make_room(p, first + (size_t)stride * (sheet->rows + 1),
                   p->index_count + (size_t)6 * sheet->columns * sheet->rows))
        return false;
    for (uint32_t row = 0; row <= sheet->rows; row++)
        for (uint32_t column = 0; column <= sheet->columns; column++)
            add_vertex(p, sheet->shape(sheet->user, (float)column / (float)sheet->columns,
                                       (float)row / (float)sheet->rows));
    for (uint32_t row = 0; row < sheet->rows; row++) {
        for (uint32_t column = 0; column < sheet->columns; column++) {
            const uint32_t top = first + row * stride + column;
            add_triangle(p, top, top + stride, top + stride + 1);
            add_triangle(p, top, top + stride + 1, top + 1);
        }
    }
    return true;
}

sward_vec3 sward_sheet_round(float turns) {
    const float quarters = floorf(4 * turns);
    const float past = 4 * turns - quarters;
    const float quarter = (float)(SWARD_PI / 2);
    sward_vec3 v = {-sinf(past * quarter), 0, -sinf((1 - past) * quarter)};
    for (uint32_t left = (uint32_t)(int32_t)quarters % 4; left > 0; left--)
        v = (sward_vec3){v.z, 0, -v.x};
    return v;
}
