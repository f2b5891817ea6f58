/* A primitive as POD meshes that ES2 draws as they are: interleaved lists with 16-bit indices. */
#include "lib/formats/model/pod/conventions.h"
#include "lib/formats/model/pod/writer.h"
#include "lib/mesh/batches.h"
#include "lib/model/tangents.h"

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

uint32_t sward_pod_write_meshes(const sward_primitive *primitive,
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

bool sward_pod_holds_uvs(const sward_primitive *p, const sward_model_material *material) {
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
