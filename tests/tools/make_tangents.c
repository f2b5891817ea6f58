/* What sward_primitive_make_tangents() makes of loose triangles.
 *
 * stdin:  an int32 count of corners; then all their positions, normals and UVs
 * stdout: each corner's tangent */
#include <stdio.h>
#include <stdlib.h>

#include "lib/base/alloc.h"
#include "lib/model/tangents.h"

static bool read_attribute(sward_primitive *p, sward_attribute attribute) {
    const size_t count = p->vertex_count * sward_attribute_width(attribute);
    float *values = sward_primitive_add(p, attribute);
    return values && fread(values, sizeof *values, count, stdin) == count;
}

int main(void) {
    uint32_t count = 0;
    if (fread(&count, sizeof count, 1, stdin) != 1)
        return EXIT_FAILURE;
    sward_primitive p = {.indices = sward_alloc(count, sizeof *p.indices),
                         .vertex_count = count,
                         .index_count = count};
    for (uint32_t i = 0; p.indices && i < count; i++)
        p.indices[i] = i;
    bool done = p.indices && read_attribute(&p, SWARD_POSITION) &&
                read_attribute(&p, SWARD_NORMAL) && read_attribute(&p, SWARD_UV) &&
                sward_primitive_make_tangents(&p, 0);
    for (size_t i = 0; done && i < count; i++)
        done = fwrite(sward_primitive_corner(&p, SWARD_TANGENT, i), sizeof(float), 4, stdout) == 4;
    sward_primitive_destroy(&p);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
