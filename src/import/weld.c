#include "import/weld.h"

#include <string.h>

static uint64_t key_of(const sward_primitive *p, size_t corner) {
    uint64_t key = 0;
    for (sward_attribute a = 0; a < SWARD_ATTRIBUTES; a++)
        for (size_t i = 0; p->attributes[a] && i < sward_attribute_width(a); i++)
            key = sward_mix_number(key, sward_primitive_corner(p, a, corner)[i]);
    return key;
}

static bool are_alike(const sward_primitive *p, size_t first, size_t second) {
    for (sward_attribute a = 0; a < SWARD_ATTRIBUTES; a++)
        for (size_t i = 0; p->attributes[a] && i < sward_attribute_width(a); i++)
            if (sward_primitive_corner(p, a, first)[i] != sward_primitive_corner(p, a, second)[i])
                return false;
    return true;
}

/* Gives each corner its new vertex, in order of first use. */
static bool number_corners(const sward_primitive *p, sward_primitive *welded) {
    const size_t size = p->index_count * 2 + 1;
    uint32_t *table = sward_alloc_raw(size, sizeof *table); /* of corners, by their keys */
    if (!table)
        return false;
    memset(table, UINT8_MAX, size * sizeof *table);
    for (uint32_t corner = 0; corner < p->index_count; corner++) {
        size_t slot = (size_t)(key_of(p, corner) % size);
        while (table[slot] != SWARD_NONE && !are_alike(p, table[slot], corner))
            slot = (slot + 1) % size;
        const bool is_new = table[slot] == SWARD_NONE;
        welded->indices[corner] =
            is_new ? (uint32_t)welded->vertex_count++ : welded->indices[table[slot]];
        table[slot] = corner;
    }
    sward_free(table);
    return true;
}

static bool copy_attribute(const sward_primitive *p, sward_attribute a, sward_primitive *welded) {
    const size_t width = sward_attribute_width(a);
    float *values = sward_primitive_add(welded, a);
    for (size_t corner = 0; values && corner < p->index_count; corner++)
        memcpy(values + welded->indices[corner] * width, sward_primitive_corner(p, a, corner),
               width * sizeof *values);
    return values != NULL;
}

bool weld(sward_primitive *p) {
    sward_primitive welded = {.indices = sward_alloc_raw(p->index_count, sizeof *p->indices),
                              .index_count = p->index_count,
                              .material = p->material};
    bool done = welded.indices && number_corners(p, &welded);
    for (sward_attribute a = 0; done && a < SWARD_ATTRIBUTES; a++)
        done = !p->attributes[a] || copy_attribute(p, a, &welded);
    sward_primitive_destroy(done ? p : &welded);
    if (done)
        *p = welded;
    return done;
}
