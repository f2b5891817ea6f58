#include "scenes/voxel/plants/instances.h"

#include <stdio.h>

#include "lib/base/scalar.h"
#include "lib/texture/srgb.h"

#define ROUNDNESS 0.75F /* of the normals of a card that would face the eye */
#define HALF_TURN 3.14159265F

static const char *const names[SWARD_SPECIES] = {
    "grass", "tall-grass", "daisy", "buttercup", "poppy",   "lupin",  "fern",
    "bush",  "sagebrush",  "stone", "broadleaf", "conifer", "cactus", "plant"};

typedef struct instancer {
    plant_library *library;
    const sward_world_mesh_options *options;
    sward_model *model;
    uint32_t materials[1 + SWARD_PLANT_MAX_MATERIALS]; /* by texture, plus 1 */
    sward_lookup meshes;                               /* by look */
} instancer;

/* What sets one mesh apart. */
typedef struct look {
    uint8_t species, variant, tints[2][3]; /* from the palette, and from the ground */
} look;

static sward_wrap_mode wrap_of(bool clamps, bool mirrors) {
    return clamps ? SWARD_WRAP_CLAMP : mirrors ? SWARD_WRAP_MIRROR : SWARD_WRAP_REPEAT;
}

static uint32_t material_of(instancer *in, uint8_t texture) {
    plant_image *from = &in->library->images[texture];
    if (in->materials[texture])
        return in->materials[texture] - 1;
    char name[16];
    snprintf(name, sizeof name, "plants-%d", texture + 1);
    sward_model_material material = sward_model_material_defaults();
    sward_model_image image = {.name = material.name = sward_model_string(in->model, name)};
    SWARD_SWAP(image.pixels, from->pixels);
    sward_map *map = &material.maps[SWARD_COLOUR_MAP];
    *map = sward_map_of(sward_model_add_image(in->model, &image));
    map->wrap[0] = wrap_of(from->sampling.clamps_u, from->sampling.mirrors_u);
    map->wrap[1] = wrap_of(from->sampling.clamps_v, from->sampling.mirrors_v);
    material.alpha_mode = from->is_cut_out ? SWARD_MASKED : SWARD_OPAQUE;
    material.cutoff = 0.5F;
    material.is_matte = true;
    if (map->image == SWARD_NONE || !SWARD_PUSH(in->model->materials, material))
        return SWARD_NONE;
    in->materials[texture] = (uint32_t)in->model->materials.count;
    return in->materials[texture] - 1;
}

/* No viewer turns a card to the eye, so each becomes some that cross. */
static size_t copies_of(const plant_part *part) {
    return part->facing == FACING_FIXED ? 1 : part->facing == FACING_UPRIGHT ? 2 : 3;
}

static sward_vec3 offset_of(const plant_part *part, const plant_model_vertex *v, size_t copy) {
    if (part->facing == FACING_FIXED)
        return v->offset;
    const float bearing = 7 * (v->pivot.x + 2 * v->pivot.z) + HALF_TURN / 2 * (float)copy;
    const float tilt = part->facing == FACING_UPRIGHT ? 0 : copy == 2 ? 1.25F : 0.3F;
    const sward_vec3 right = {cosf(bearing), 0, sinf(bearing)};
    const sward_vec3 up = {sinf(tilt) * right.z, cosf(tilt), -sinf(tilt) * right.x};
    return sward_vec3_add(sward_vec3_scale(right, v->offset.x), sward_vec3_scale(up, v->offset.y));
}

static void put_vertex(const plant_part *part, const plant_model_vertex *v, size_t copy,
                       const look *l, sward_primitive *p, size_t at) {
    const sward_vec3 offset = offset_of(part, v, copy);
    sward_vec3 normal =
        sward_vec3_add(v->normal, (sward_vec3){0, part->facing == FACING_FIXED ? 1e-3F : 0.5F, 0});
    if (part->facing == FACING_EYE)
        normal = sward_vec3_add(normal, sward_vec3_scale(sward_vec3_unit(offset), ROUNDNESS));
    sward_vec3_store(sward_vec3_add(v->pivot, offset), p->attributes[SWARD_POSITION] + 3 * at);
    sward_vec3_store(sward_vec3_unit(normal), p->attributes[SWARD_NORMAL] + 3 * at);
    memcpy(p->attributes[SWARD_UV] + 2 * at, v->uv, sizeof v->uv);
    for (size_t c = 0; c < 3; c++) {
        const float tint =
            part->tint == TINT_NONE ? UINT8_MAX : l->tints[part->tint == TINT_GROUND][c];
        const float shade = v->colour[c] * tint * sward_mix(v->open, 1, 0.5F);
        p->attributes[SWARD_COLOUR][4 * at + c] =
            (float)sward_linear_light((uint8_t)fminf(shade + 0.5F, UINT8_MAX));
    }
    p->attributes[SWARD_COLOUR][4 * at + 3] = 1;
}

/* Each triangle has a back with the same normals, since light comes through a leaf. */
static bool add_part(instancer *in, const plant_part *part, const look *l) {
    const plant_models *all = &in->library->models;
    const size_t copies = copies_of(part);
    sward_primitive p = {.indices =
                             sward_alloc_raw(2 * copies * part->index_count, sizeof *p.indices),
                         .vertex_count = copies * part->vertex_count,
                         .material = material_of(in, part->texture)};
    bool added = p.indices && p.material != SWARD_NONE && sward_primitive_add(&p, SWARD_POSITION) &&
                 sward_primitive_add(&p, SWARD_NORMAL) && sward_primitive_add(&p, SWARD_UV) &&
                 sward_primitive_add(&p, SWARD_COLOUR);
    for (size_t i = 0; added && i < p.vertex_count; i++)
        put_vertex(part, &all->vertices.items[part->first_vertex + i % part->vertex_count],
                   i / part->vertex_count, l, &p, i);
    for (size_t side = 0; added && side < 2 * copies; side++)
        for (size_t i = 0; i < part->index_count; i++)
            p.indices[p.index_count++] =
                (uint32_t)(side / 2 * part->vertex_count) +
                all->indices.items[part->first_index + (side % 2 ? part->index_count - 1 - i : i)];
    added = added && SWARD_PUSH(in->model->primitives, p);
    if (!added)
        sward_primitive_destroy(&p);
    return added;
}

static uint32_t mesh_of(instancer *in, const sward_plant *plant) {
    const plant_models *all = &in->library->models;
    const plant_model *kind = &all->of[plant->species][plant->random % PLANT_VARIANTS];
    const plant_part *parts = all->parts.items + kind->first_part;
    const uint32_t colour = kind->palette[(sward_hash(plant->random) >> 9) % PLANT_COLOURS];
    look l = {plant->species, (uint8_t)(plant->random % PLANT_VARIANTS), {{0}}};
    for (size_t i = 0; i < 3 * (size_t)kind->part_count; i++)
        if (parts[i / 3].tint != TINT_NONE)
            l.tints[parts[i / 3].tint == TINT_GROUND][i % 3] =
                parts[i / 3].tint == TINT_GROUND ? in->options->colours[plant->material][i % 3]
                                                 : (uint8_t)(colour >> (16 - 8 * (i % 3)));
    uint32_t *number = sward_lookup_add(&in->meshes, &l, sizeof l);
    if (!number || *number != SWARD_NONE)
        return number ? *number : SWARD_NONE;
    sward_mesh mesh = {.name = names[plant->species],
                       .first = (uint32_t)in->model->primitives.count};
    for (size_t i = 0; i < kind->part_count; i++) /* the near form */
        if (!parts[i].from && !add_part(in, &parts[i], &l))
            return SWARD_NONE;
    mesh.count = (uint32_t)in->model->primitives.count - mesh.first;
    return SWARD_PUSH(in->model->meshes, mesh) ? *number = (uint32_t)in->model->meshes.count - 1
                                               : SWARD_NONE;
}

/* Under the root, which has the origin and the scale; or for one object, in the world. */
static sward_model_node node_of(const instancer *in, const sward_placed_plant *placed,
                                uint32_t mesh) {
    const sward_world_mesh_options *options = in->options;
    const sward_cell from = options->is_one_object ? (sward_cell){0, 0, 0} : options->origin;
    const float scale = options->is_one_object ? (float)options->scale : 1;
    const sward_vec3 corner = {(float)(placed->corner.x - from.x),
                               (float)(placed->corner.y - from.y),
                               (float)(placed->corner.z - from.z)};
    const sward_vec3 root =
        sward_vec3_add(corner, sward_plant_root(&(sward_plants){0}, &placed->plant));
    const float turn =
        (float)(sward_hash(placed->plant.random) & UINT8_MAX) * HALF_TURN / UINT8_MAX;
    const float size = scale * (float)placed->plant.size / 128;
    const sward_transform place = sward_transform_compose(sward_vec3_scale(root, scale),
                                                          (float[4]){0, sinf(turn), 0, cosf(turn)},
                                                          (sward_vec3){size, size, size});
    return (sward_model_node){names[placed->plant.species], SWARD_NONE, mesh, .local = place,
                              .world = place};
}

bool plant_instances_add(plant_library *library, const sward_placed_plant *plants, size_t count,
                         const sward_world_mesh_options *options, sward_model *model) {
    instancer in = {.library = library, .options = options, .model = model};
    bool added = true;
    for (size_t i = 0; added && i < count; i++) {
        const sward_plant *plant = &plants[i].plant;
        if (plant->random <
            library->models.of[plant->species][plant->random % PLANT_VARIANTS].dropped)
            continue;
        const uint32_t mesh = mesh_of(&in, plant);
        added = mesh != SWARD_NONE && SWARD_PUSH(model->nodes, node_of(&in, &plants[i], mesh));
    }
    sward_lookup_destroy(&in.meshes);
    return added;
}
