#include "lib/formats/model/pod/writer.h"

#include <float.h>

#include "lib/base/batches.h"
#include "lib/formats/model/pod/conventions.h"
#include "lib/model/tangents.h"

/* A material as POD has it, for any reader, and then in full, for ours. */

enum { GL_ZERO = 0, GL_ONE = 1, GL_SRC_ALPHA = 0x302, GL_ONE_MINUS_SRC_ALPHA = 0x303 };

static bool lie_alike(const sward_map *a, const sward_map *b) {
    for (size_t row = 0; row < 2; row++)
        for (size_t column = 0; column < 3; column++)
            if (a->transform[row][column] != b->transform[row][column])
                return false;
    return a->uv_set == b->uv_set;
}

static pod_uv_plan sward_pod_plan_uvs(const sward_model_material *material) {
    pod_uv_plan plan = {0};
    for (sward_map_kind kind = 0; kind < SWARD_MAPS; kind++) {
        const sward_map *map = &material->maps[kind];
        uint32_t set = 0;
        while (set < plan.count && !lie_alike(&plan.sources[set], map))
            set++;
        plan.of_map[kind] = map->image != SWARD_NONE && set < SWARD_UV_SETS ? set : SWARD_NONE;
        if (plan.of_map[kind] == plan.count)
            plan.sources[plan.count++] = *map;
    }
    return plan;
}

static sward_pod_use use_of(const sward_model_material *material, sward_map_kind kind) {
    if (kind == SWARD_COLOUR_MAP && material->alpha_mode != SWARD_OPAQUE)
        return SWARD_POD_COLOUR_AND_ALPHA;
    return kind == SWARD_COLOUR_MAP || kind == SWARD_EMISSION_MAP ? SWARD_POD_OPAQUE_COLOUR
                                                                  : SWARD_POD_DATA;
}

static uint32_t find_texture(const sward_pod_textures *textures,
                             const sward_model_material *material, sward_map_kind kind) {
    for (uint32_t i = 0; i < textures->count; i++)
        if (textures->items[i].image == material->maps[kind].image &&
            textures->items[i].use == use_of(material, kind))
            return i;
    return SWARD_NONE;
}

bool sward_pod_list_textures(const sward_model *model, sward_pod_textures *textures) {
    for (size_t i = 0; i < model->materials.count; i++) {
        const sward_model_material *material = &model->materials.items[i];
        const pod_uv_plan plan = sward_pod_plan_uvs(material);
        for (sward_map_kind kind = 0; kind < SWARD_MAPS; kind++) {
            const sward_map *map = &material->maps[kind];
            if (plan.of_map[kind] == SWARD_NONE ||
                find_texture(textures, material, kind) != SWARD_NONE)
                continue;
            const sward_pod_texture texture = {map->image,
                                               use_of(material, kind),
                                               {map->wrap[0], map->wrap[1]},
                                               model->images.items[map->image].name};
            if (!SWARD_PUSH(*textures, texture))
                return false;
        }
    }
    return true;
}

static void write_maps(const sward_model_material *m, const sward_pod_textures *textures,
                       sward_buffer *out) {
    static const pod_tag tags[SWARD_MAPS] = {[SWARD_COLOUR_MAP] = POD_DIFFUSE_TEXTURE,
                                             [SWARD_NORMAL_MAP] = POD_BUMP_TEXTURE,
                                             [SWARD_EMISSION_MAP] = POD_EMISSIVE_TEXTURE};
    const pod_uv_plan plan = sward_pod_plan_uvs(m);
    uint32_t words[SWARD_MAPS * POD_MAP_WORDS];
    for (sward_map_kind kind = 0; kind < SWARD_MAPS; kind++) {
        const bool is_there = plan.of_map[kind] != SWARD_NONE;
        uint32_t *map = words + (size_t)kind * POD_MAP_WORDS;
        map[POD_MAP_TEXTURE] = is_there ? find_texture(textures, m, kind) : SWARD_NONE;
        map[POD_MAP_UV_SET] = is_there ? plan.of_map[kind] : 0;
        map[POD_MAP_WRAP_U] = m->maps[kind].wrap[0];
        map[POD_MAP_WRAP_V] = m->maps[kind].wrap[1];
        map[POD_MAP_IS_NEAREST] = m->maps[kind].is_nearest;
        if (tags[kind] != POD_ABSENT)
            sward_pod_put_whole(out, tags[kind], map[POD_MAP_TEXTURE]);
    }
    sward_pod_put_wholes(out, POD_OWN_MAPS, words, SWARD_COUNT(words));
}

/* POD has no alpha test, so other readers blend a cut-out. */
static void write_blending(const sward_model_material *m, sward_buffer *out) {
    const bool blends = m->alpha_mode != SWARD_OPAQUE;
    sward_pod_put_whole(out, POD_MATERIAL_FLAGS, blends ? POD_MATERIAL_BLENDS : 0);
    sward_pod_put_real(out, POD_OPACITY, blends ? m->colour[3] : 1);
    sward_pod_put_whole(out, POD_BLEND_SOURCE_RGB, blends ? GL_SRC_ALPHA : GL_ONE);
    sward_pod_put_whole(out, POD_BLEND_SOURCE_ALPHA, GL_ONE);
    sward_pod_put_whole(out, POD_BLEND_TARGET_RGB, blends ? GL_ONE_MINUS_SRC_ALPHA : GL_ZERO);
    sward_pod_put_whole(out, POD_BLEND_TARGET_ALPHA, blends ? GL_ONE_MINUS_SRC_ALPHA : GL_ZERO);
}

static void sward_pod_write_material(const sward_model_material *material,
                                     const sward_pod_textures *textures, sward_buffer *out) {
    const float gloss = (1 - material->roughness) * (1 - material->roughness);
    const float surface[POD_SURFACE_REALS] = {[POD_ROUGHNESS] = material->roughness,
                                              [POD_METAL] = material->metal,
                                              [POD_BUMP] = material->bump,
                                              [POD_OCCLUSION] = material->occlusion,
                                              [POD_CUTOFF] = material->cutoff};
    sward_pod_begin(out, POD_MATERIAL, 0);
    sward_pod_put_text(out, POD_MATERIAL_NAME, material->name);
    sward_pod_put_colour(out, POD_AMBIENT, material->colour);
    sward_pod_put_colour(out, POD_DIFFUSE, material->colour);
    sward_pod_put_colour(out, POD_SPECULAR, (const float[3]){gloss, gloss, gloss});
    sward_pod_put_real(out, POD_SHININESS, pod_shininess_of(material->roughness));
    write_blending(material, out);
    write_maps(material, textures, out);
    sward_pod_put_reals(out, POD_OWN_EMISSION, material->emission, 3);
    sward_pod_put_reals(out, POD_OWN_SURFACE, surface, POD_SURFACE_REALS);
    sward_pod_put_whole(out, POD_OWN_ALPHA_MODE, material->alpha_mode);
    sward_pod_put_whole(out, POD_OWN_FLAGS,
                        (material->is_double_sided ? POD_IS_DOUBLE_SIDED : 0) |
                            (material->is_unlit ? POD_IS_UNLIT : 0));
    sward_pod_end(out, POD_MATERIAL);
}

/* A primitive as POD meshes that ES2 draws as they are: interleaved lists with 16-bit indices. */

/* In the order of a vertex's bytes. */
typedef enum field {
    POSITION,
    NORMAL,
    TANGENT,
    BINORMAL,
    COLOUR,
    UV,
    FIELDS = UV + SWARD_UV_SETS
} field;

static const pod_tag FIELD_TAGS[UV + 1] = {POD_POSITION_DATA, POD_NORMAL_DATA, POD_TANGENT_DATA,
                                           POD_BINORMAL_DATA, POD_COLOUR_DATA, POD_UV_DATA};

/* Sets that no map uses follow the plan's while there is room, since a game may have a use. */
static void plan_spare_uvs(const sward_primitive *p, pod_uv_plan *plan) {
    for (uint32_t set = 0; set < SWARD_UV_SETS && plan->count < SWARD_UV_SETS; set++) {
        bool is_spare = p->attributes[SWARD_UV + set];
        for (uint32_t i = 0; i < plan->count; i++)
            is_spare = is_spare && plan->sources[i].uv_set != set;
        if (is_spare) {
            plan->sources[plan->count] = sward_map_of(SWARD_NONE);
            plan->sources[plan->count++].uv_set = set;
        }
    }
}

static bool bake_uvs(const sward_primitive *from, pod_uv_plan plan, sward_primitive *to) {
    bool has_any = false;
    for (uint32_t set = 0; set < SWARD_UV_SETS; set++) {
        has_any = has_any || from->attributes[SWARD_UV + set];
        sward_primitive_remove(to, SWARD_UV + set);
    }
    plan_spare_uvs(from, &plan);
    for (uint32_t set = 0; has_any && set < plan.count; set++) {
        const float *old = from->attributes[SWARD_UV + plan.sources[set].uv_set];
        float *uvs = sward_primitive_add(to, SWARD_UV + set);
        if (!uvs)
            return false;
        for (size_t i = 0; i < to->vertex_count; i++)
            sward_map_apply(&plan.sources[set], old ? old + 2 * i : uvs + 2 * i, uvs + 2 * i);
    }
    return true;
}

/* A device needs them for a normal map. They are of no use without normals. */
static bool settle_tangents(const pod_uv_plan *plan, sward_primitive *p) {
    const uint32_t set = plan->of_map[SWARD_NORMAL_MAP];
    if (!p->attributes[SWARD_NORMAL])
        sward_primitive_remove(p, SWARD_TANGENT);
    if (set == SWARD_NONE || !p->attributes[SWARD_UV + set] || p->attributes[SWARD_TANGENT])
        return true;
    return sward_primitive_give_normals(p) && sward_primitive_make_tangents(p, set);
}

static const float *source_of(const sward_primitive *p, field f) {
    static const sward_attribute attributes[UV] = {SWARD_POSITION, SWARD_NORMAL, SWARD_TANGENT,
                                                   SWARD_TANGENT, SWARD_COLOUR};
    return p->attributes[f < UV ? attributes[f] : SWARD_UV + (f - UV)];
}

static uint32_t components_of(const sward_primitive *p, field f) {
    return !source_of(p, f) ? 0 : f < COLOUR ? 3 : f == COLOUR ? 4 : 2;
}

/* Of the fields before `end`. */
static uint32_t bytes_before(const sward_primitive *p, field end) {
    uint32_t size = 0;
    for (field f = 0; f < end; f++)
        size += components_of(p, f) * (f == COLOUR ? 1 : POD_WORD);
    return size;
}

static void put_vector(const float *xyz, sward_buffer *out) {
    for (size_t i = 0; i < 3; i++)
        sward_pod_add_real(out, xyz[i]);
}

static void put_vertex(const sward_primitive *p, size_t vertex, bool flips_v, sward_buffer *out) {
    put_vector(p->attributes[SWARD_POSITION] + 3 * vertex, out);
    if (p->attributes[SWARD_NORMAL])
        put_vector(p->attributes[SWARD_NORMAL] + 3 * vertex, out);
    if (p->attributes[SWARD_TANGENT]) {
        const float *tangent = p->attributes[SWARD_TANGENT] + 4 * vertex;
        const sward_vec3 normal = sward_vec3_of(p->attributes[SWARD_NORMAL] + 3 * vertex);
        float binormal[3];
        sward_vec3_store(
            sward_vec3_scale(sward_vec3_cross(normal, sward_vec3_of(tangent)), tangent[3]),
            binormal);
        put_vector(tangent, out);
        put_vector(binormal, out);
    }
    for (size_t c = 0; p->attributes[SWARD_COLOUR] && c < 4; c++) {
        const float value = sward_clampf(p->attributes[SWARD_COLOUR][4 * vertex + c], 0, 1);
        sward_buffer_whole(
            out, (uint32_t)lroundf((c < 3 ? pod_colour_from_linear(value) : value) * UINT8_MAX), 1);
    }
    for (size_t set = 0; set < SWARD_UV_SETS && p->attributes[SWARD_UV + set]; set++) {
        const float *uv = p->attributes[SWARD_UV + set] + 2 * vertex;
        sward_pod_add_real(out, uv[0]);
        sward_pod_add_real(out, flips_v ? 1 - uv[1] : uv[1]);
    }
}

static void begin_data(pod_tag tag, pod_type type, uint32_t components, uint32_t stride,
                       sward_buffer *out) {
    sward_pod_begin(out, tag, 0);
    sward_pod_put_whole(out, POD_DATA_TYPE, type);
    sward_pod_put_whole(out, POD_DATA_COMPONENTS, components);
    sward_pod_put_whole(out, POD_DATA_STRIDE, components ? stride : 0);
}

static void put_layout(pod_tag tag, uint32_t components, uint32_t offset, uint32_t stride,
                       sward_buffer *out) {
    begin_data(tag, tag == POD_COLOUR_DATA ? POD_U8_SHARE : POD_FLOAT, components, stride, out);
    sward_pod_put_whole(out, POD_DATA_BYTES, components ? offset : 0);
    sward_pod_end(out, tag);
}

static void put_indices(const sward_batcher *batch, sward_buffer *out) {
    begin_data(POD_INDEX_DATA, POD_U16, 1, sizeof(uint16_t), out);
    sward_pod_begin(out, POD_DATA_BYTES, batch->indices.count * sizeof(uint16_t));
    for (size_t i = 0; i < batch->indices.count; i++)
        sward_buffer_whole(out, batch->indices.items[i], sizeof(uint16_t));
    sward_pod_end(out, POD_DATA_BYTES);
    sward_pod_end(out, POD_INDEX_DATA);
}

/* PowerVR's own reader needs the counts and the interleaved bytes before the data containers. */
static void put_mesh(const sward_primitive *p, const sward_batcher *batch, const char *name,
                     bool flips_v, sward_buffer *out) {
    const uint32_t stride = bytes_before(p, FIELDS);
    uint32_t uv_sets = 0;
    while (uv_sets < SWARD_UV_SETS && p->attributes[SWARD_UV + uv_sets])
        uv_sets++;
    sward_pod_begin(out, POD_MESH, 0);
    sward_pod_put_whole(out, POD_VERTEX_COUNT, (uint32_t)batch->vertices.count);
    sward_pod_put_whole(out, POD_TRIANGLE_COUNT, (uint32_t)(batch->indices.count / 3));
    sward_pod_put_whole(out, POD_UV_SET_COUNT, uv_sets);
    sward_pod_put_whole(out, POD_STRIP_COUNT, 0);
    sward_pod_begin(out, POD_INTERLEAVED, batch->vertices.count * stride);
    for (size_t i = 0; i < batch->vertices.count; i++)
        put_vertex(p, batch->vertices.items[i], flips_v, out);
    sward_pod_end(out, POD_INTERLEAVED);
    sward_pod_put_matrix(out, POD_UNPACK_MATRIX, &SWARD_IDENTITY);
    put_indices(batch, out);
    for (field f = 0; f < UV + uv_sets; f++)
        put_layout(FIELD_TAGS[f < UV ? f : UV], components_of(p, f), bytes_before(p, f), stride,
                   out);
    put_layout(POD_BONE_INDEX_DATA, 0, 0, 0, out);
    put_layout(POD_BONE_WEIGHT_DATA, 0, 0, 0, out);
    sward_pod_put_text(out, POD_OWN_NAME, name);
    sward_pod_end(out, POD_MESH);
}

/* Appends as many meshes as 16-bit indices need, and gives their number, or SWARD_NONE when memory
 * runs out. */
static uint32_t sward_pod_write_meshes(const sward_primitive *primitive,
                                       const sward_model_material *material, const char *name,
                                       const sward_pod_options *options, sward_buffer *out) {
    const pod_uv_plan plan = sward_pod_plan_uvs(material);
    /* The order of blended triangles shows in the picture. */
    const bool reorders = options->order && material->alpha_mode != SWARD_BLENDED;
    sward_primitive p;
    sward_batcher batch = {0};
    uint32_t count = 0;
    bool written = sward_primitive_copy(primitive, &p) && bake_uvs(primitive, plan, &p) &&
                   settle_tangents(&plan, &p) && (!reorders || options->order(&p));
    for (size_t done = 0; written && done < p.index_count; done += batch.indices.count, count++) {
        written = sward_batch_take(&batch, p.indices + done, p.index_count - done,
                                   SWARD_BATCH_MAX_VERTICES);
        if (written)
            put_mesh(&p, &batch, name, options->flips_v, out);
    }
    sward_batcher_destroy(&batch);
    sward_primitive_destroy(&p);
    return written ? count : SWARD_NONE;
}

/* Whether each of its UV sets is written, in some form. */
static bool sward_pod_holds_uvs(const sward_primitive *p, const sward_model_material *material) {
    pod_uv_plan plan = sward_pod_plan_uvs(material);
    plan_spare_uvs(p, &plan);
    for (uint32_t set = 0; set < SWARD_UV_SETS; set++) {
        bool is_held = !p->attributes[SWARD_UV + set];
        for (uint32_t i = 0; i < plan.count; i++)
            is_held |= plan.sources[i].uv_set == set;
        if (!is_held)
            return false;
    }
    return true;
}

/* A model as a POD scene. A node's kind is its place in the list: first those with a mesh, then the
 * lights', the cameras', and the rest. A node of ours whose mesh makes one POD mesh is a mesh node;
 * one whose mesh makes several is their parent. */

/* What other readers get for a camera whose view has no end. */
#define FAR_OVER_NEAR 1e5F

/* The POD meshes that one of ours made. */
typedef struct run {
    bool is_used;
    uint32_t first, count;
} run;

/* What becomes of one of our nodes. */
typedef struct seat {
    uint32_t burdens; /* its children, its lights and cameras, and its mesh */
    bool is_aimed;    /* its one burden is a light or a camera, whose node it becomes */
    uint32_t place;   /* in the file */
} seat;

typedef struct writer {
    const sward_model *model;
    const sward_pod_options *options;
    sward_buffer *out;
    sward_buffer meshes;             /* they follow their count, which is known only afterwards */
    SWARD_ARRAY(uint32_t) materials; /* by POD mesh */
    run *runs;                       /* by mesh of the model */
    seat *seats;                     /* by node of the model */
    size_t mesh_node_count, node_count;
} writer;

static bool make_meshes(writer *w) {
    const sward_model *model = w->model;
    for (size_t i = 0; i < model->nodes.count; i++)
        if (model->nodes.items[i].mesh != SWARD_NONE)
            w->runs[model->nodes.items[i].mesh].is_used = true;
    for (size_t i = 0; i < model->meshes.count; i++) {
        const sward_mesh *mesh = &model->meshes.items[i];
        w->runs[i].first = (uint32_t)w->materials.count;
        for (uint32_t k = 0; w->runs[i].is_used && k < mesh->count; k++) {
            const sward_primitive *p = &model->primitives.items[mesh->first + k];
            const uint32_t made = sward_pod_write_meshes(p, &model->materials.items[p->material],
                                                         mesh->name, w->options, &w->meshes);
            if (made == SWARD_NONE || !SWARD_RESERVE(w->materials, w->materials.count + made))
                return false;
            for (uint32_t part = 0; part < made; part++)
                w->materials.items[w->materials.count++] = p->material;
            w->runs[i].count += made;
        }
    }
    return !w->meshes.failed;
}

static run run_of(const writer *w, size_t node) {
    const uint32_t mesh = w->model->nodes.items[node].mesh;
    return mesh == SWARD_NONE ? (run){0} : w->runs[mesh];
}

static bool is_helper(const writer *w, size_t node) {
    return run_of(w, node).count != 1 && !w->seats[node].is_aimed;
}

/* The node of a light or, counting on, of a camera. */
static uint32_t holder_of(const sward_model *model, size_t i) {
    return i < model->lights.count ? model->lights.items[i].node
                                   : model->cameras.items[i - model->lights.count].node;
}

static void place_nodes(writer *w) {
    const sward_model *model = w->model;
    const size_t held = model->lights.count + model->cameras.count;
    for (size_t i = 0; i < model->nodes.count; i++) {
        w->seats[i].place = (uint32_t)w->mesh_node_count;
        w->mesh_node_count += run_of(w, i).count;
        w->seats[i].burdens += run_of(w, i).count > 0;
        if (model->nodes.items[i].parent != SWARD_NONE)
            w->seats[model->nodes.items[i].parent].burdens++;
    }
    for (size_t i = 0; i < held; i++)
        w->seats[holder_of(model, i)].burdens++;
    for (size_t i = 0; i < held; i++)
        w->seats[holder_of(model, i)].is_aimed = w->seats[holder_of(model, i)].burdens == 1;
    w->node_count = w->mesh_node_count + held;
    for (size_t i = 0; i < model->nodes.count; i++)
        if (is_helper(w, i))
            w->seats[i].place = (uint32_t)w->node_count++;
}

/* `object` counts among the meshes, lights or cameras, and `parent` among the model's nodes. */
typedef struct pod_node {
    const char *name;
    uint32_t object, material, parent;
    sward_transform local;
} pod_node;

static void put_node(const writer *w, pod_node node) {
    sward_pod_begin(w->out, POD_NODE, 0);
    sward_pod_put_whole(w->out, POD_OBJECT, node.object);
    sward_pod_put_text(w->out, POD_NODE_NAME, node.name);
    sward_pod_put_whole(w->out, POD_NODE_MATERIAL, node.material);
    sward_pod_put_whole(w->out, POD_PARENT,
                        node.parent == SWARD_NONE ? SWARD_NONE : w->seats[node.parent].place);
    sward_pod_put_whole(w->out, POD_ANIMATED, 0);
    sward_pod_put_matrix(w->out, POD_MATRICES, &node.local);
    sward_pod_end(w->out, POD_NODE);
}

static void put_mesh_nodes(const writer *w, uint32_t index) {
    const sward_model_node *node = &w->model->nodes.items[index];
    const run meshes = run_of(w, index);
    if (meshes.count == 1) {
        put_node(w, (pod_node){node->name, meshes.first, w->materials.items[meshes.first],
                               node->parent, node->local});
        return;
    }
    sward_buffer name = {0};
    for (uint32_t part = 0; part < meshes.count && !w->out->failed; part++) {
        const uint32_t mesh = meshes.first + part;
        name.count = 0;
        sward_buffer_format(&name, "%s-submesh%lu", node->name, (unsigned long)part);
        w->out->failed = name.failed;
        if (!name.failed)
            put_node(w,
                     (pod_node){name.items, mesh, w->materials.items[mesh], index, SWARD_IDENTITY});
    }
    sward_buffer_destroy(&name);
}

static void put_aimed_node(const writer *w, const char *name, uint32_t object, uint32_t holder) {
    const sward_model_node *node = &w->model->nodes.items[holder];
    pod_node aimed = {name, object, SWARD_NONE, holder, POD_FROM_OUR_AIM};
    if (w->seats[holder].is_aimed) {
        aimed.name = node->name[0] ? node->name : name;
        aimed.parent = node->parent;
        aimed.local = sward_transform_product(&node->local, &POD_FROM_OUR_AIM);
    }
    put_node(w, aimed);
}

static void put_nodes(const writer *w) {
    const sward_model *model = w->model;
    for (uint32_t i = 0; i < model->nodes.count; i++)
        put_mesh_nodes(w, i);
    for (uint32_t i = 0; i < model->lights.count; i++)
        put_aimed_node(w, model->lights.items[i].name, i, model->lights.items[i].node);
    for (uint32_t i = 0; i < model->cameras.count; i++)
        put_aimed_node(w, model->cameras.items[i].name, i, model->cameras.items[i].node);
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        const sward_model_node *node = &model->nodes.items[i];
        if (is_helper(w, i))
            put_node(w, (pod_node){node->name, SWARD_NONE, SWARD_NONE, node->parent, node->local});
    }
}

static void put_camera(const sward_camera *camera, sward_buffer *out) {
    const float endless = fminf(fmaxf(camera->near, 1) * FAR_OVER_NEAR, FLT_MAX);
    sward_pod_begin(out, POD_CAMERA, 0);
    sward_pod_put_whole(out, POD_CAMERA_TARGET, SWARD_NONE);
    sward_pod_put_real(out, POD_FOV, camera->fov > 0 ? camera->fov : POD_USUAL_FOV);
    sward_pod_put_real(out, POD_FAR, camera->far > 0 ? camera->far : endless);
    sward_pod_put_real(out, POD_NEAR, camera->near);
    if (camera->fov == 0)
        sward_pod_put_real(out, POD_OWN_HALF_HEIGHT, camera->half_height);
    if (camera->far == 0)
        sward_pod_put_whole(out, POD_OWN_HAS_NO_FAR, 1);
    sward_pod_put_text(out, POD_OWN_NAME, camera->name);
    sward_pod_end(out, POD_CAMERA);
}

static void put_light(const sward_light *light, sward_buffer *out) {
    static const uint32_t types[] = {[SWARD_SUN] = POD_DIRECTIONAL_LIGHT,
                                     [SWARD_LAMP] = POD_POINT_LIGHT,
                                     [SWARD_SPOT] = POD_SPOT_LIGHT};
    sward_pod_begin(out, POD_LIGHT, 0);
    sward_pod_put_whole(out, POD_LIGHT_TARGET, SWARD_NONE);
    sward_pod_put_colour(out, POD_LIGHT_COLOUR, light->colour);
    sward_pod_put_whole(out, POD_LIGHT_TYPE, types[light->kind]);
    sward_pod_put_real(out, POD_OWN_STRENGTH, light->strength);
    if (light->kind == SWARD_SPOT) {
        sward_pod_put_real(out, POD_CONE_ANGLE, 2 * light->outer);
        sward_pod_put_real(out, POD_OWN_INNER_CONE, 2 * light->inner);
    }
    sward_pod_put_text(out, POD_OWN_NAME, light->name);
    sward_pod_end(out, POD_LIGHT);
}

static void put_counts(const writer *w) {
    const float black[3] = {0};
    sward_pod_put_colour(w->out, POD_BACKGROUND, black);
    sward_pod_put_colour(w->out, POD_AMBIENT_LIGHT, black);
    sward_pod_put_whole(w->out, POD_CAMERA_COUNT, (uint32_t)w->model->cameras.count);
    sward_pod_put_whole(w->out, POD_LIGHT_COUNT, (uint32_t)w->model->lights.count);
    sward_pod_put_whole(w->out, POD_MESH_COUNT, (uint32_t)w->materials.count);
    sward_pod_put_whole(w->out, POD_NODE_COUNT, (uint32_t)w->node_count);
    sward_pod_put_whole(w->out, POD_MESH_NODE_COUNT, (uint32_t)w->mesh_node_count);
    sward_pod_put_whole(w->out, POD_TEXTURE_COUNT, (uint32_t)w->options->textures.count);
    sward_pod_put_whole(w->out, POD_MATERIAL_COUNT, (uint32_t)w->model->materials.count);
    sward_pod_put_whole(w->out, POD_FRAME_COUNT, 0);
    sward_pod_put_whole(w->out, POD_SCENE_FLAGS, 0);
}

static void put_scene(const writer *w) {
    const sward_model *model = w->model;
    const sward_pod_textures *textures = &w->options->textures;
    sward_pod_begin(w->out, POD_SCENE, 0);
    put_counts(w);
    if (!w->options->flips_v)
        sward_pod_put_whole(w->out, POD_OWN_V_IS_DOWN, 1);
    for (size_t i = 0; i < model->cameras.count; i++)
        put_camera(&model->cameras.items[i], w->out);
    for (size_t i = 0; i < model->lights.count; i++)
        put_light(&model->lights.items[i], w->out);
    for (size_t i = 0; i < model->materials.count; i++)
        sward_pod_write_material(&model->materials.items[i], textures, w->out);
    sward_buffer_add(w->out, w->meshes.items, w->meshes.count);
    put_nodes(w);
    for (size_t i = 0; i < textures->count; i++) {
        sward_pod_begin(w->out, POD_TEXTURE, 0);
        sward_pod_put_text(w->out, POD_TEXTURE_NAME, textures->items[i].name);
        sward_pod_end(w->out, POD_TEXTURE);
    }
    sward_pod_end(w->out, POD_SCENE);
}

static bool write_file(writer *w, sward_error *error) {
    if (!w->runs || !w->seats || !make_meshes(w))
        return SWARD_FAIL_MEMORY(error);
    place_nodes(w);
    if (w->node_count > SWARD_MODEL_MAX_NODES)
        return SWARD_FAIL(
            error, "with one for each material of each instance, there would be over %d nodes",
            SWARD_MODEL_MAX_NODES);
    sward_pod_put_text(w->out, POD_VERSION, POD_VERSION_TEXT);
    put_scene(w);
    return !w->out->failed || SWARD_FAIL_MEMORY(error);
}

bool sward_pod_write(const sward_model *model, const sward_pod_options *options, sward_buffer *out,
                     sward_error *error) {
    writer w = {.model = model,
                .options = options,
                .out = out,
                .runs = sward_alloc(model->meshes.count, sizeof(run)),
                .seats = sward_alloc(model->nodes.count, sizeof(seat))};
    const bool written = write_file(&w, error);
    sward_buffer_destroy(&w.meshes);
    sward_free(w.materials.items);
    sward_free(w.runs);
    sward_free(w.seats);
    return written;
}

void sward_pod_list_losses(const sward_model *model, sward_losses *losses) {
    sward_losses_add_if(losses, model->copyright, "the copyright");
    sward_losses_add_if(losses, sward_model_has_extras(model), "extras");
    for (size_t i = 0; i < model->cameras.count; i++)
        sward_losses_add_if(
            losses, model->cameras.items[i].aspect > 0 || model->cameras.items[i].half_width > 0,
            "the aspect ratios of cameras");
    for (size_t i = 0; i < model->lights.count; i++)
        sward_losses_add_if(losses, model->lights.items[i].range > 0, "the ranges of lights");
    for (size_t i = 0; i < model->primitives.count; i++) {
        const sward_primitive *p = &model->primitives.items[i];
        const sward_model_material *material = &model->materials.items[p->material];
        const pod_uv_plan plan = sward_pod_plan_uvs(material);
        for (sward_map_kind kind = 0; kind < SWARD_MAPS; kind++)
            if (material->maps[kind].image != SWARD_NONE && plan.of_map[kind] == SWARD_NONE)
                sward_losses_add(losses, "%s maps", sward_map_noun(kind));
        sward_losses_add_if(losses, !sward_pod_holds_uvs(p, material), "unused UV sets");
    }
}
