/* Positions count in voxels from their chunk's corner, where floats hold them exactly. The nodes
 * carry the rest: each chunk's place, and at the root the origin and the scale. */
#include "lib/mesh/world_mesh.h"

#include <stdio.h>
#include <string.h>

#include "lib/base/limits.h"
#include "lib/texture/srgb.h"

#define GROUND "ground"

enum { CACHED_CHUNKS = 1024 };

/* The chunks of air just before the subject hold the faces towards its first layers. */
static sward_block widened(sward_block subject) {
    for (size_t i = 0; i < 3; i++)
        subject.low[i]--;
    return subject;
}

bool sward_surface_check(const sward_world *world, sward_error *error) {
    const sward_block box = sward_world_subject(world);
    const double columns = (double)(box.end[0] - box.low[0]) * (box.end[2] - box.low[2]);
    return (columns * (box.end[1] - box.low[1]) <= SWARD_WORLD_MAX_CHUNKS &&
            (!world->source || columns <= SWARD_WORLD_MAX_DETAIL)) ||
           SWARD_FAIL(error, "the world is too large to be meshed whole");
}

bool sward_surface_walk_begin(sward_surface_walk *walk, const sward_world *world) {
    const sward_block subject = sward_world_subject(world);
    *walk = (sward_surface_walk){
        world, subject, sward_sampler_create(CACHED_CHUNKS, (sward_lock){0}),
        .total = sward_block_count(widened(subject)), .mesher = sward_mesher_create()};
    return walk->sampler && walk->mesher;
}

static bool is_in_subject(const void *user, sward_cell at) {
    return sward_block_meets(*(const sward_block *)user, sward_block_of_cell(at));
}

static uint64_t count_solid(const sward_chunk *chunk) {
    uint64_t count = !chunk->voxels && chunk->density >= SWARD_SOLID ? SWARD_CHUNK_VOXELS : 0;
    for (size_t i = 0; chunk->voxels && i < SWARD_CHUNK_VOXELS; i++)
        count += chunk->voxels->density[i] / SWARD_SOLID;
    return count;
}

static bool mesh_chunk(sward_surface_walk *walk, sward_cell at) {
    const sward_cell middle = {1, 1, 1};
    sward_volume round;
    const bool meshed = sward_sampler_gather(walk->sampler, walk->world, 0,
                                             sward_block_grow(sward_block_of_cell(at), 1),
                                             is_in_subject, &walk->subject, &round) &&
                        sward_mesher_run(walk->mesher, &round, middle, &walk->mesh, NULL);
    walk->solid_voxels += count_solid(sward_volume_chunk(&round, middle));
    sward_volume_destroy(&round);
    return meshed;
}

static size_t index_count(const sward_chunk_mesh *mesh) {
    size_t count = 0;
    for (size_t blend = 0; blend < SWARD_BLENDS; blend++)
        count += mesh->indices[blend].count;
    return count;
}

bool sward_surface_walk_next(sward_surface_walk *walk) {
    const sward_cell at = sward_block_at(widened(walk->subject), walk->done++);
    walk->corner = (sward_cell){at.x * SWARD_CHUNK, at.y * SWARD_CHUNK, at.z * SWARD_CHUNK};
    walk->mesh.vertices.count = 0;
    if (sward_world_classify(walk->world, sward_block_grow(sward_block_of_chunk(at), 1),
                             &(sward_block){0}) == SWARD_ALL_AIR)
        return true;
    if (!mesh_chunk(walk, at))
        return false;
    walk->triangles += index_count(&walk->mesh) / 3;
    return true;
}

void sward_surface_walk_destroy(sward_surface_walk *walk) {
    sward_chunk_mesh_destroy(&walk->mesh);
    sward_mesher_destroy(walk->mesher);
    sward_sampler_destroy(walk->sampler);
    *walk = (sward_surface_walk){0};
}

/* Exact, so that chunks agree along their border. */
static double in_world(const sward_surface_walk *walk, size_t vertex, size_t axis) {
    const sward_cell origin = walk->world->origin;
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
    bool walked = sward_surface_walk_begin(&walk, world);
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

bool sward_world_mesh_begin(sward_model *model, const sward_world_mesh_options *options) {
    sward_model_material material = sward_model_material_defaults();
    material.name = GROUND;
    if (!options->is_one_object)
        return SWARD_PUSH(model->materials, material);
    return SWARD_PUSH(model->meshes, (sward_mesh){.name = GROUND}) &&
           SWARD_PUSH(model->nodes, node_at(GROUND, 0, (sward_vec3){0, 0, 0}));
}

/* Attributes are aligned to four bytes, so the last id comes again, with no weight. */
static bool take_vertices(const sward_chunk_mesh *mesh, sward_primitive *p) {
    float *normals = sward_primitive_add(p, SWARD_NORMAL);
    uint8_t *ids = p->ground.material_ids = sward_alloc_raw(p->vertex_count, 4);
    uint8_t *weights = p->ground.material_weights = sward_alloc(p->vertex_count, 4);
    p->indices = sward_alloc_raw(index_count(mesh), sizeof *p->indices);
    if (!normals || !ids || !weights || !p->indices)
        return false;
    for (size_t i = 0; i < p->vertex_count; i++) {
        const sward_voxel_vertex *v = &mesh->vertices.items[i];
        const int8_t *n = v->normal;
        const double length = sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]);
        for (size_t axis = 0; axis < 3; axis++)
            normals[3 * i + axis] = (float)(n[axis] / length);
        memcpy(ids + 4 * i, v->materials, 3);
        ids[4 * i + 3] = v->materials[2];
        weights[4 * i + v->slot] = UINT8_MAX;
    }
    for (size_t blend = 0; blend < SWARD_BLENDS; blend++)
        for (size_t i = 0; i < mesh->indices[blend].count; i++)
            p->indices[p->index_count++] = mesh->indices[blend].items[i];
    return true;
}

/* That of two corners or more, or else the lowest. */
static uint8_t dominant_material(const sward_chunk_mesh *mesh, const uint32_t corners[3]) {
    const sward_voxel_vertex *a = &mesh->vertices.items[corners[0]];
    const uint8_t b = mesh->vertices.items[corners[1]].slot;
    const uint8_t c = mesh->vertices.items[corners[2]].slot;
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

static bool add_to_object(sward_model *model, const sward_world_mesh_options *options,
                          const sward_surface_walk *walk, sward_primitive *p) {
    sward_ground_data *ground = &p->ground;
    ground->world_positions = sward_alloc_raw(p->vertex_count, 3 * sizeof(double));
    ground->face_materials = sward_alloc_raw(p->index_count / 3, sizeof(uint32_t));
    if (!ground->world_positions || !ground->face_materials)
        return false;
    for (size_t i = 0; i < 3 * p->vertex_count; i++)
        ground->world_positions[i] = in_world(walk, i / 3, i % 3) * options->scale;
    uint32_t found[SWARD_MAX_MATERIALS] = {0}; /* 1 + the index */
    for (size_t face = 0; face < p->index_count / 3; face++) {
        const uint8_t id = dominant_material(&walk->mesh, p->indices + 3 * face);
        if (!found[id] && !(found[id] = find_material(model, options, id) + 1))
            return false;
        ground->face_materials[face] = found[id] - 1;
    }
    if (!SWARD_PUSH(model->primitives, *p))
        return false;
    *p = (sward_primitive){0};
    model->meshes.items[0].count++;
    return true;
}

static bool add_as_node(sward_model *model, const sward_world_mesh_options *options,
                        const sward_surface_walk *walk, sward_primitive *p) {
    float *positions = sward_primitive_add(p, SWARD_POSITION);
    uint8_t *colours = p->ground.colours = sward_alloc_raw(p->vertex_count, 4);
    if (!positions || !colours)
        return false;
    for (size_t i = 0; i < p->vertex_count; i++) {
        const sward_voxel_vertex *v = &walk->mesh.vertices.items[i];
        for (size_t axis = 0; axis < 3; axis++)
            positions[3 * i + axis] = (float)v->position[axis] / SWARD_POSITION_STEPS;
        memcpy(colours + 4 * i, options->colours[v->materials[v->slot]], 3);
        colours[4 * i + 3] = UINT8_MAX;
    }
    const sward_cell corner = walk->corner;
    char name[48];
    snprintf(name, sizeof name, "chunk_%d_%d_%d", (int)corner.x / SWARD_CHUNK,
             (int)corner.y / SWARD_CHUNK, (int)corner.z / SWARD_CHUNK);
    const uint32_t mesh = sward_model_add_mesh(model, name, p);
    const sward_vec3 place = {(float)corner.x, (float)corner.y, (float)corner.z};
    return mesh != SWARD_NONE && !model->strings.failed &&
           SWARD_PUSH(model->nodes, node_at(model->meshes.items[mesh].name, mesh, place));
}

bool sward_world_mesh_add(sward_model *model, const sward_world_mesh_options *options,
                          const sward_surface_walk *walk) {
    sward_primitive p = {.vertex_count = walk->mesh.vertices.count};
    const bool added =
        !p.vertex_count ||
        (take_vertices(&walk->mesh, &p) &&
         (options->is_one_object ? add_to_object : add_as_node)(model, options, walk, &p));
    sward_primitive_destroy(&p);
    return added;
}

bool sward_world_mesh_end(sward_model *model, const sward_world_mesh_options *options,
                          const sward_world *world) {
    const double scale = options->scale;
    const sward_cell origin = world->origin;
    sward_model_node root =
        node_at(GROUND, SWARD_NONE,
                (sward_vec3){(float)(origin.x * scale), (float)(origin.y * scale),
                             (float)(origin.z * scale)});
    root.local.x.x = root.local.y.y = root.local.z.z = (float)scale;
    return options->is_one_object || sward_model_add_root(model, root);
}
