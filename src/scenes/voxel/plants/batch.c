#include "scenes/voxel/plants/batch.h"

#include "lib/base/batches.h"
#include "lib/base/limits.h"
#include "lib/base/scalar.h"

/* shaders/voxel/plants.glsl has these too. */
enum { OFFSET_STEPS = 256, OFFSET_ZERO = 32768, NORMAL_STEPS = 64 };

typedef struct plant_vertex {
    uint16_t pivot[3], ranges; /* to, and 256 times from */
    uint16_t offset[3], light; /* sun, and 256 times sky */
    float uv[2];
    int8_t normal[3], facing;
    uint8_t colour[3], sway; /* halved; the square root */
} plant_vertex;

const gfx_layout plant_layout = {sizeof(plant_vertex),
                                 {[GFX_POSITION] = {4, GFX_UINT16, offsetof(plant_vertex, pivot)},
                                  [GFX_DATA] = {4, GFX_UINT16, offsetof(plant_vertex, offset)},
                                  [GFX_UV] = {2, GFX_FLOAT, offsetof(plant_vertex, uv)},
                                  [GFX_NORMAL] = {4, GFX_INT8, offsetof(plant_vertex, normal)},
                                  [GFX_COLOR] = {4, GFX_FRACTION, offsetof(plant_vertex, colour)}}};

/* One part of one plant. */
typedef struct plant_piece {
    const sward_plant *plant;
    const plant_part *part;
    sward_vec3 root; /* from the batch's origin */
    uint8_t to;
} plant_piece;

/* Choosing */

static const plant_model *model_of(const plant_models *models, const sward_plant *plant) {
    return &models->of[plant->species][plant->random % PLANT_VARIANTS];
}

static bool add_pieces(const plant_batch_plan *plan, const sward_plant *plant, sward_vec3 root,
                       plant_scratch *s) {
    const plant_model *model = model_of(plan->models, plant);
    const int32_t range = plant->range - model->nearer;
    for (uint32_t i = 0; plant->random >= model->dropped && i < model->part_count; i++) {
        const plant_part *part = &plan->models->parts.items[model->first_part + i];
        const int32_t to = range < part->to ? range : part->to;
        if (to <= plan->nearest || to <= part->from)
            continue;
        if (!SWARD_PUSH(s->pieces, (plant_piece){plant, part, root, (uint8_t)to}))
            return false;
    }
    return true;
}

static bool list_pieces(const plant_batch_plan *plan, sward_cell origin, plant_scratch *s) {
    const float side = (float)plan->square.side;
    s->pieces.count = 0;
    for (size_t i = 0; i < plan->source_count; i++) {
        const sward_plants *source = plan->sources[i].plants;
        const sward_cell at = source->corner;
        const sward_vec3 corner = {(float)(at.x - origin.x), (float)(at.y - origin.y),
                                   (float)(at.z - origin.z)};
        const float left = (float)(plan->square.x - at.x);
        const float top = (float)(plan->square.z - at.z);
        for (const sward_plant *plant = source->items; plant < SWARD_END(*source); plant++) {
            const sward_vec3 root = sward_plant_root(source, plant);
            if (plant->range > plan->nearest && root.x >= left && root.x < left + side &&
                root.z >= top && root.z < top + side &&
                !add_pieces(plan, plant, sward_vec3_add(corner, root), s))
                return false;
        }
    }
    return true;
}

static size_t rank_of(const plant_piece *piece) {
    return (size_t)piece->part->texture << 8 | (size_t)(UINT8_MAX - piece->to);
}

/* A counting sort, by texture and then by falling range. */
static bool sort_pieces(plant_scratch *s) {
    uint32_t starts[((1 + SWARD_PLANT_MAX_MATERIALS) << 8) + 1] = {0};
    if (!SWARD_RESERVE(s->order, s->pieces.count))
        return false;
    s->order.count = s->pieces.count;
    for (size_t i = 0; i < s->pieces.count; i++)
        starts[rank_of(&s->pieces.items[i]) + 1]++;
    for (size_t rank = 1; rank < SWARD_COUNT(starts); rank++)
        starts[rank] += starts[rank - 1];
    for (uint32_t i = 0; i < s->pieces.count; i++)
        s->order.items[starts[rank_of(&s->pieces.items[i])]++] = i;
    return true;
}

/* Writing */

/* How a plant's model is set down. */
typedef struct placing {
    float size, cosine, sine;
    float mirror; /* 1 or -1, for cards */
    float tint[3];
    sward_vec3 ground; /* its normal */
} placing;

static placing placing_of(const plant_batch_plan *plan, const plant_piece *piece) {
    const sward_plant *plant = piece->plant;
    const uint32_t random = sward_hash(plant->random);
    const float half_turn = (float)(random & UINT8_MAX) / 128 - 1; /* its tangent */
    const float sign = random >> 8 & 1 ? -1.0F : 1.0F;
    const float x = (float)plant->normal[0] / INT8_MAX;
    const float z = (float)plant->normal[1] / INT8_MAX;
    placing p = {(float)plant->size / 128,
                 sign * (1 - half_turn * half_turn) / (1 + half_turn * half_turn),
                 sign * 2 * half_turn / (1 + half_turn * half_turn),
                 sign,
                 {1, 1, 1},
                 {x, sqrtf(sward_clampf(1 - x * x - z * z, 0.1F, 1)), z}};
    const uint32_t colour = model_of(plan->models, plant)->palette[(random >> 9) % PLANT_COLOURS];
    const float earthiness = piece->part->tint == TINT_GROUND ? 1
                             : plant->species == SWARD_STONE  ? 0.25F
                                                              : 0;
    const float lightness = (0.92F + (float)(random >> 24) / 1600) / UINT8_MAX;
    for (size_t c = 0; piece->part->tint != TINT_NONE && c < 3; c++)
        p.tint[c] = lightness * sward_mix((float)(colour >> (16 - 8 * c) & UINT8_MAX),
                                          plan->ground_colours[plant->material][c], earthiness);
    return p;
}

static sward_vec3 turned(const placing *p, sward_vec3 v) {
    return (sward_vec3){v.x * p->cosine - v.z * p->sine, v.y, v.x * p->sine + v.z * p->cosine};
}

static void store_shorts(sward_vec3 v, float scale, float zero, uint16_t out[3]) {
    out[0] = (uint16_t)sward_clampf(v.x * scale + zero + 0.5F, 0, UINT16_MAX);
    out[1] = (uint16_t)sward_clampf(v.y * scale + zero + 0.5F, 0, UINT16_MAX);
    out[2] = (uint16_t)sward_clampf(v.z * scale + zero + 0.5F, 0, UINT16_MAX);
}

/* What stands tall over a patch of shade is partly out of it. */
static uint16_t light_of(const sward_plant *plant, const plant_model_vertex *from, float height) {
    const float clear = sward_clampf(height / 40, 0, 0.2F);
    const float sun = sward_mix(plant->sun, UINT8_MAX, clear) * from->open;
    const float sky = sward_mix(plant->sky, UINT8_MAX, 3 * clear) * from->open;
    return (uint16_t)((uint32_t)sun | (uint32_t)sky << 8);
}

static plant_vertex place_vertex(const plant_piece *piece, const placing *p,
                                 const plant_model_vertex *from, float step) {
    const plant_facing facing = piece->part->facing;
    const sward_vec3 pivot = sward_vec3_scale(turned(p, from->pivot), p->size);
    sward_vec3 offset = facing == FACING_FIXED ? turned(p, from->offset)
                                               : (sward_vec3){p->mirror * from->offset.x,
                                                              from->offset.y, from->offset.z};
    if (piece->plant->species == SWARD_STONE) /* it lies along the slope */
        offset.y -= (offset.x * p->ground.x + offset.z * p->ground.z) / p->ground.y;
    const bool has_normal = facing != FACING_UPRIGHT || from->normal.y > 0;
    const sward_vec3 normal = has_normal ? turned(p, from->normal) : p->ground;
    const float normals[3] = {normal.x, normal.y, normal.z};
    plant_vertex v = {.ranges = (uint16_t)(piece->to | piece->part->from << 8),
                      .light = light_of(piece->plant, from, pivot.y),
                      .uv = {from->uv[0], from->uv[1]},
                      .facing = (int8_t)facing,
                      .sway =
                          (uint8_t)(UINT8_MAX * sqrtf(sward_clampf(from->sway * p->size, 0, 1)))};
    store_shorts(sward_vec3_add(piece->root, pivot), 1 / step, 0, v.pivot);
    store_shorts(offset, p->size * OFFSET_STEPS, OFFSET_ZERO, v.offset);
    for (size_t i = 0; i < 3; i++) {
        v.normal[i] = (int8_t)sward_clampf(normals[i] * NORMAL_STEPS, -INT8_MAX, INT8_MAX);
        v.colour[i] = (uint8_t)sward_clampf(from->colour[i] * p->tint[i] * 128, 0, UINT8_MAX);
    }
    return v;
}

static bool write_piece(const plant_batch_plan *plan, const plant_piece *piece, float step,
                        plant_scratch *s) {
    const plant_part *part = piece->part;
    const size_t base = s->vertices.count;
    if (!SWARD_RESERVE(s->vertices, base + part->vertex_count) ||
        !SWARD_RESERVE(s->indices, s->indices.count + part->index_count))
        return false;
    const placing p = placing_of(plan, piece);
    for (size_t i = 0; i < part->vertex_count; i++)
        s->vertices.items[s->vertices.count++] =
            place_vertex(piece, &p, &plan->models->vertices.items[part->first_vertex + i], step);
    for (size_t i = 0; i < part->index_count; i++)
        s->indices.items[s->indices.count++] =
            (uint16_t)(base + plan->models->indices.items[part->first_index + i]);
    return true;
}

/* Takes as many pieces from `next` on as one draw can. */
static bool fill_run(plant_run *run, const plant_batch_plan *plan, float step, plant_scratch *s,
                     size_t *next, problem *why) {
    run->texture = s->pieces.items[s->order.items[*next]].part->texture;
    s->vertices.count = s->indices.count = 0;
    for (; *next < s->order.count; ++*next) {
        const plant_piece *piece = &s->pieces.items[s->order.items[*next]];
        if (piece->part->texture != run->texture ||
            s->vertices.count + piece->part->vertex_count > SWARD_BATCH_MAX_VERTICES)
            break;
        if (!write_piece(plan, piece, step, s))
            return PROBLEM_MEMORY(why);
        run->seen_beyond[piece->to - 1] += piece->part->index_count;
    }
    for (size_t range = UINT8_MAX; range > 0; range--)
        run->seen_beyond[range - 1] += run->seen_beyond[range];
    const gfx_geometry geometry = {
        &plant_layout,    GFX_TRIANGLES, s->vertices.items, s->indices.items, s->vertices.count,
        s->indices.count, false};
    return gfx_mesh_load(&run->mesh, &geometry, why);
}

static bool make_room(plant_scratch *s) {
    const size_t most = SWARD_BATCH_MAX_VERTICES;
    return SWARD_RESERVE(s->pieces, most / 4) && SWARD_RESERVE(s->order, most / 4) &&
           SWARD_RESERVE(s->vertices, most) && SWARD_RESERVE(s->indices, 3 * most);
}

bool plant_batch_build(plant_batch *batch, const plant_batch_plan *plan, plant_scratch *scratch,
                       problem *why) {
    const int32_t margin = 2 * (int32_t)plan->models->radius + 2;
    const sward_cell low = plan->low;
    const double extent = sward_max(plan->square.side, plan->high.y - low.y) + 2 * margin;
    plant_batch_destroy(batch);
    batch->origin = (sward_cell){low.x - margin, low.y - margin, low.z - margin};
    batch->step = exp2f(ceilf(log2f((float)extent / UINT16_MAX)));
    bool built =
        (make_room(scratch) && list_pieces(plan, batch->origin, scratch) && sort_pieces(scratch)) ||
        PROBLEM_MEMORY(why);
    plant_run *run = &batch->first;
    for (size_t next = 0; built && next < scratch->order.count;) {
        if (next)
            run = run->next = sward_alloc(1, sizeof *run);
        built = run ? fill_run(run, plan, batch->step, scratch, &next, why) : PROBLEM_MEMORY(why);
    }
    if (!built)
        plant_batch_destroy(batch);
    return built;
}

void plant_batch_destroy(plant_batch *batch) {
    gfx_mesh_destroy(&batch->first.mesh);
    while (batch->first.next) {
        plant_run *run = batch->first.next;
        batch->first.next = run->next;
        gfx_mesh_destroy(&run->mesh);
        sward_free(run);
    }
    *batch = (plant_batch){0};
}

void plant_scratch_destroy(plant_scratch *scratch) {
    sward_free(scratch->pieces.items);
    sward_free(scratch->order.items);
    sward_free(scratch->vertices.items);
    sward_free(scratch->indices.items);
    *scratch = (plant_scratch){0};
}
