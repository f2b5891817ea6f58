#include "lib/mesh/world_mesh.h"

#include <stdio.h>
#include <string.h>

#include "lib/texture/srgb.h"

#define GROUND "ground"

enum { CACHED_CHUNKS = 1024 };

bool sward_surface_walk_begin(sward_surface_walk *walk, sward_world_part part) {
    *walk = (sward_surface_walk){.part = part,
                                 .total = sward_block_count(sward_part_chunks(&part)),
                                 .cache = sward_chunk_cache_create(CACHED_CHUNKS),
                                 .mesher = sward_mesher_create()};
    return walk->cache && walk->mesher;
}

static uint64_t count_solid(const sward_chunk *chunk) {
    uint64_t count = !chunk->voxels && chunk->density >= SWARD_SOLID ? SWARD_CHUNK_VOXELS : 0;
    for (size_t i = 0; chunk->voxels && i < SWARD_CHUNK_VOXELS; i++)
        count += chunk->voxels->density[i] / SWARD_SOLID;
    return count;
}

static size_t index_count(const sward_chunk_mesh *mesh) {
    size_t count = 0;
    for (size_t blend = 0; blend < SWARD_BLENDS; blend++)
        count += mesh->indices[blend].count;
    return count;
}

bool sward_surface_walk_next(sward_surface_walk *walk) {
    if (walk->done == walk->total)
        return true;
    const sward_cell at = sward_block_at(sward_part_chunks(&walk->part), walk->done++);
    sward_volume round;
    walk->corner = (sward_cell){at.x * SWARD_CHUNK, at.y * SWARD_CHUNK, at.z * SWARD_CHUNK};
    const bool meshed =
        sward_part_mesh(&walk->part, walk->cache, walk->mesher, at, &round, &walk->mesh);
    walk->solid_voxels += count_solid(sward_volume_chunk(&round, (sward_cell){1, 1, 1}));
    sward_volume_destroy(&round);
    walk->triangles += index_count(&walk->mesh) / 3;
    for (size_t blend = 0; blend < SWARD_BLENDS; blend++)
        for (size_t i = 0; i < walk->mesh.indices[blend].count; i += 3)
            walk->undersides +=
                walk->mesh.vertices.items[walk->mesh.indices[blend].items[i]].normal[1] ==
                -INT8_MAX;
    return meshed;
}

void sward_surface_walk_destroy(sward_surface_walk *walk) {
    sward_chunk_mesh_destroy(&walk->mesh);
    sward_mesher_destroy(walk->mesher);
    sward_chunk_cache_destroy(walk->cache);
    *walk = (sward_surface_walk){0};
}

/* Exact, so that chunks agree along their border. */
static double in_world(const sward_surface_walk *walk, size_t vertex, size_t axis) {
    const sward_cell origin = walk->part.world->origin;
    const sward_cell corner = walk->corner;
    const int32_t whole[3] = {origin.x + corner.x, origin.y + corner.y, origin.z + corner.z};
    return whole[axis] +
           (double)walk->mesh.vertices.items[vertex].position[axis] / SWARD_POSITION_STEPS;
}

bool sward_surface_measure(const sward_world *world, sward_surface_extent *extent,
                           sward_error *error) {
    *extent = (sward_surface_extent){
        0, 0, {HUGE_VAL, HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
    sward_surface_walk walk;
    bool walked = sward_surface_walk_begin(&walk, sward_world_whole(world));
    while (walked && walk.done < walk.total) {
        walked = sward_surface_walk_next(&walk);
        for (size_t i = 0; walked && i < 3 * walk.mesh.vertices.count; i++) {
            const double place = in_world(&walk, i / 3, i % 3);
            extent->bounds[i % 3] = sward_min(extent->bounds[i % 3], place);
            extent->bounds[i % 3 + 3] = sward_max(extent->bounds[i % 3 + 3], place);
        }
    }
    extent->triangles = walk.triangles;
    extent->solid_voxels = walk.solid_voxels;
    sward_surface_walk_destroy(&walk);
    return walked || SWARD_FAIL_MEMORY(error);
}

static sward_model_node node_at(const char *name, uint32_t mesh, sward_vec3 translation) {
    sward_model_node node = {name, SWARD_NONE, mesh, .local = SWARD_IDENTITY,
                             .world = SWARD_IDENTITY};
    node.local.origin = translation;
    return node;
}

bool sward_world_mesh_begin(sward_model *model, const sward_world_mesh_options *options,
                            bool has_plain_material) {
    sward_model_material material = sward_model_material_defaults();
    material.name = GROUND;
    return (!has_plain_material || SWARD_PUSH(model->materials, material)) &&
           (!options->is_one_object ||
            (SWARD_PUSH(model->meshes, (sward_mesh){.name = GROUND}) &&
             SWARD_PUSH(model->nodes, node_at(GROUND, 0, (sward_vec3){0, 0, 0}))));
}

/* Attributes are aligned to four bytes, so the last id comes again, with no weight. */
static bool take_vertices(const sward_surface_mesh *mesh, sward_primitive *p) {
    float *positions = sward_primitive_add(p, SWARD_POSITION);
    float *normals = sward_primitive_add(p, SWARD_NORMAL);
    uint8_t *ids = p->ground.material_ids = sward_alloc_raw(p->vertex_count, 4);
    uint8_t *weights = p->ground.material_weights = sward_alloc(p->vertex_count, 4);
    p->indices = sward_alloc_copy(mesh->indices, mesh->index_count, sizeof *p->indices);
    if (!positions || !normals || !ids || !weights || !p->indices)
        return false;
    p->index_count = mesh->index_count;
    for (size_t i = 0; i < p->vertex_count; i++) {
        const sward_voxel_vertex *v = &mesh->vertices[i];
        const int8_t *n = v->normal;
        const double length = sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]);
        for (size_t axis = 0; axis < 3; axis++) {
            positions[3 * i + axis] = v->position[axis];
            normals[3 * i + axis] = (float)(n[axis] / length);
        }
        memcpy(ids + 4 * i, v->materials, 3);
        ids[4 * i + 3] = v->materials[2];
        weights[4 * i + v->slot] = UINT8_MAX;
    }
    return true;
}

/* That of two corners or more, or else the lowest. */
static uint8_t dominant_material(const sward_surface_mesh *mesh, const uint32_t corners[3]) {
    const sward_voxel_vertex *a = &mesh->vertices[corners[0]];
    const uint8_t b = mesh->vertices[corners[1]].slot;
    const uint8_t c = mesh->vertices[corners[2]].slot;
    return a->materials[b == c ? b : a->slot == b || a->slot == c ? a->slot : 0];
}

/* Its index in the model, where it is added if it is new; or SWARD_NONE. */
static uint32_t find_material(sward_model *model, const sward_world_mesh_options *options,
                              uint8_t id) {
    char name[16];
    snprintf(name, sizeof name, "material-%d", id);
    for (uint32_t i = 0; i < model->materials.count; i++)
        if (!strcmp(model->materials.items[i].name, name))
            return i;
    sward_model_material material = sward_model_material_defaults();
    material.name = sward_model_string(model, name);
    material.is_matte = true;
    for (size_t c = 0; c < 3; c++)
        material.colour[c] =
            (float)(round(sward_linear_light(options->colours[id][c]) * 1e4) / 1e4);
    return !model->strings.failed && SWARD_PUSH(model->materials, material)
               ? (uint32_t)model->materials.count - 1
               : SWARD_NONE;
}

static bool colour_faces(sward_model *model, const sward_world_mesh_options *options,
                         const sward_surface_mesh *mesh, sward_primitive *p) {
    uint32_t *materials = p->ground.face_materials =
        sward_alloc_raw(p->index_count / 3, sizeof *materials);
    uint32_t found[SWARD_MAX_MATERIALS] = {0}; /* 1 + the index */
    for (size_t face = 0; materials && face < p->index_count / 3; face++) {
        const uint8_t id = dominant_material(mesh, p->indices + 3 * face);
        if (!found[id] && !(found[id] = find_material(model, options, id) + 1))
            return false;
        materials[face] = found[id] - 1;
    }
    return materials != NULL;
}

static bool colour_vertices(const sward_world_mesh_options *options, const sward_surface_mesh *mesh,
                            sward_primitive *p) {
    uint8_t *colours = p->ground.colours = sward_alloc_raw(p->vertex_count, 4);
    for (size_t i = 0; colours && i < p->vertex_count; i++) {
        const sward_voxel_vertex *v = &mesh->vertices[i];
        memcpy(colours + 4 * i, options->colours[v->materials[v->slot]], 3);
        colours[4 * i + 3] = UINT8_MAX;
    }
    return colours != NULL;
}

static bool add_to_object(sward_model *model, const sward_world_mesh_options *options,
                          sward_cell corner, sward_primitive *p) {
    const sward_cell origin = options->origin;
    const int32_t whole[3] = {origin.x + corner.x, origin.y + corner.y, origin.z + corner.z};
    double *places = p->ground.world_positions =
        sward_alloc_raw(p->vertex_count, 3 * sizeof *places);
    for (size_t i = 0; places && i < 3 * p->vertex_count; i++)
        places[i] = (whole[i % 3] + (double)p->attributes[SWARD_POSITION][i]) * options->scale;
    if (!places || !SWARD_PUSH(model->primitives, *p))
        return false;
    *p = (sward_primitive){0};
    model->meshes.items[0].count++;
    return true;
}

static bool add_as_node(sward_model *model, sward_cell corner, sward_primitive *p) {
    char name[64];
    const int length = snprintf(name, sizeof name, "chunk_%d_%d_%d", (int)corner.x / SWARD_CHUNK,
                                (int)corner.y / SWARD_CHUNK, (int)corner.z / SWARD_CHUNK);
    if (p->material)
        snprintf(name + length, sizeof name - (size_t)length, "_%lu", (unsigned long)p->material);
    const uint32_t mesh = sward_model_add_mesh(model, name, p);
    const sward_vec3 place = {(float)corner.x, (float)corner.y, (float)corner.z};
    return mesh != SWARD_NONE && !model->strings.failed &&
           SWARD_PUSH(model->nodes, node_at(model->meshes.items[mesh].name, mesh, place));
}

bool sward_world_mesh_place(sward_model *model, const sward_world_mesh_options *options,
                            sward_cell corner, sward_primitive *p) {
    const bool placed =
        !p->index_count || (options->is_one_object ? add_to_object(model, options, corner, p)
                                                   : add_as_node(model, corner, p));
    sward_primitive_destroy(p);
    return placed;
}

bool sward_world_mesh_add(sward_model *model, const sward_world_mesh_options *options,
                          const sward_surface_mesh *mesh) {
    sward_primitive p = {.vertex_count = mesh->vertex_count};
    const bool added =
        !mesh->index_count || (take_vertices(mesh, &p) &&
                               (options->is_one_object ? colour_faces(model, options, mesh, &p)
                                                       : colour_vertices(options, mesh, &p)) &&
                               sward_world_mesh_place(model, options, mesh->corner, &p));
    sward_primitive_destroy(&p);
    return added;
}

bool sward_world_mesh_add_chunk(sward_model *model, const sward_world_mesh_options *options,
                                const sward_surface_walk *walk) {
    const sward_chunk_mesh *from = &walk->mesh;
    sward_voxel_vertex *vertices = sward_alloc_raw(from->vertices.count, sizeof *vertices);
    uint32_t *indices = sward_alloc_raw(index_count(from), sizeof *indices);
    sward_surface_mesh mesh = {vertices, indices, from->vertices.count, 0, walk->corner};
    for (size_t i = 0; vertices && i < from->vertices.count; i++)
        vertices[i] = sward_vertex_unpack(&from->vertices.items[i], 0);
    for (size_t blend = 0; indices && blend < SWARD_BLENDS; blend++)
        for (size_t i = 0; i < from->indices[blend].count; i++)
            indices[mesh.index_count++] = from->indices[blend].items[i];
    const bool added = vertices && indices && sward_world_mesh_add(model, options, &mesh);
    sward_free(vertices);
    sward_free(indices);
    return added;
}

bool sward_world_mesh_end(sward_model *model, const sward_world_mesh_options *options) {
    const double scale = options->scale;
    const sward_cell origin = options->origin;
    sward_model_node root =
        node_at(GROUND, SWARD_NONE,
                (sward_vec3){(float)(origin.x * scale), (float)(origin.y * scale),
                             (float)(origin.z * scale)});
    root.local.x.x = root.local.y.y = root.local.z.z = (float)scale;
    return options->is_one_object || sward_model_add_root(model, root);
}
