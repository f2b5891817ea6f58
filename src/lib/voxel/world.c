#include "lib/voxel/world.h"

#include <math.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/fail.h"
#include "lib/base/limits.h"
#include "lib/base/public.h"
#include "lib/base/scalar.h"
#include "lib/voxel/signs.h"

enum { ROOT_LEVEL = SWARD_TOP_LEVEL + 1, REACH = 1 << SWARD_TOP_LEVEL };
enum { SUBJECT_MARGIN = 2, PLAIN_SUBJECT = 4 }; /* chunks */

static const sward_cell root_corner = {-REACH * SWARD_CHUNK, -REACH *SWARD_CHUNK,
                                       -REACH *SWARD_CHUNK};

/* The octree */

static sward_edits *share(sward_edits *node) {
    if (node)
        atomic_fetch_add(&node->shares, 1);
    return node;
}

static void release(sward_edits *node, int32_t level) {
    if (!node || atomic_fetch_sub(&node->shares, 1) > 1)
        return;
    for (size_t i = 0; level && i < 8; i++)
        release(node->children[i], level - 1);
    if (!level)
        sward_chunk_release(node->chunk);
    sward_free(node);
}

/* Of a node at `level`, from that of its parent. */
static sward_cell child_corner(sward_cell corner, size_t index, int32_t level) {
    const int32_t side = SWARD_CHUNK << level;
    return (sward_cell){corner.x + (index & 1 ? side : 0), corner.y + (index & 2 ? side : 0),
                        corner.z + (index & 4 ? side : 0)};
}

/* `place` counts from the root's corner. */
static size_t child_index(sward_cell place, int32_t bit) {
    return (size_t)((place.x >> bit & 1) | (place.y >> bit & 1) << 1 | (place.z >> bit & 1) << 2);
}

static uint64_t key_of(const sward_voxels *voxels) {
    uint64_t lanes[4] = {1, 2, 3, 4};
    for (size_t at = 0; at < sizeof *voxels; at += sizeof lanes) {
        uint64_t words[4];
        memcpy(words, (const uint8_t *)voxels + at, sizeof words);
        for (size_t i = 0; i < 4; i++)
            lanes[i] = sward_mix_key(lanes[i], words[i]);
    }
    return sward_mix_key(sward_mix_key(sward_mix_key(lanes[0], lanes[1]), lanes[2]), lanes[3]);
}

static void survey(sward_edits *leaf) {
    uint64_t any = 0;
    uint64_t all = UINT32_MAX;
    for (int32_t z = 0; z < SWARD_CHUNK; z++) {
        const sward_rows rows = {&leaf->chunk.voxels->density[sward_voxel_index(0, 0, z)],
                                 SWARD_CHUNK};
        uint64_t solid[SWARD_CHUNK];
        SWARD_SIGNS_FASTEST(rows, rows, SWARD_CHUNK, solid);
        for (int32_t y = 0; y < SWARD_CHUNK; y++) {
            any |= solid[y] & UINT32_MAX;
            all &= solid[y];
            if (solid[y])
                leaf->solid =
                    sward_block_join(leaf->solid, sward_block_of_cell((sward_cell){0, y, z}));
        }
    }
    for (int32_t x = SWARD_CHUNK; x-- > 0;)
        leaf->solid.low[0] = any >> x & 1 ? x : leaf->solid.low[0];
    for (int32_t x = 0; x < SWARD_CHUNK; x++)
        leaf->solid.end[0] = any >> x & 1 ? x + 1 : leaf->solid.end[0];
    leaf->filling = (any ? SWARD_ALL_SOLID : 0) | (all == UINT32_MAX ? 0 : SWARD_ALL_AIR);
    leaf->key = key_of(leaf->chunk.voxels);
}

/* Uniform chunks share one leaf with their like. */
static sward_edits *leaf_of(const sward_edits *parent, sward_chunk chunk) {
    for (size_t i = 0; !chunk.voxels && i < 8; i++) {
        sward_edits *other = parent->children[i];
        if (other && !other->chunk.voxels && other->chunk.density == chunk.density &&
            other->chunk.material == chunk.material)
            return share(other);
    }
    sward_edits *leaf = sward_alloc(1, sizeof *leaf);
    if (!leaf)
        return NULL;
    atomic_init(&leaf->shares, 1);
    leaf->chunk = sward_chunk_share(chunk);
    leaf->held = SWARD_ALL_CELLS;
    leaf->filling = chunk.density >= SWARD_SOLID ? SWARD_ALL_SOLID : SWARD_ALL_AIR;
    leaf->key = sward_mix_key(chunk.density + 1U, (uint64_t)chunk.material << 16);
    if (chunk.voxels)
        survey(leaf);
    else if (leaf->filling == SWARD_ALL_SOLID)
        leaf->solid = SWARD_ALL_CELLS;
    return leaf;
}

static void sum_up(sward_edits *node, int32_t level) {
    node->filling = 0;
    node->key = 0;
    node->held = node->solid = (sward_block){0};
    for (size_t i = 0; i < 8; i++) {
        const sward_edits *child = node->children[i];
        if (!child)
            continue;
        const sward_cell corner = child_corner((sward_cell){0}, i, level - 1);
        node->filling |= child->filling;
        node->key = sward_mix_key(sward_mix_key(node->key, i), child->key);
        node->held = sward_block_join(node->held, sward_block_move(child->held, corner));
        node->solid = sward_block_join(node->solid, sward_block_move(child->solid, corner));
    }
}

/* Makes a branch that nothing else holds. */
static bool own(sward_edits **slot, int32_t level) {
    sward_edits *old = *slot;
    if (old && atomic_load(&old->shares) == 1)
        return true;
    sward_edits *fresh = sward_alloc(1, sizeof *fresh);
    if (!fresh)
        return false;
    atomic_init(&fresh->shares, 1);
    for (size_t i = 0; old && i < 8; i++)
        fresh->children[i] = share(old->children[i]);
    release(old, level);
    *slot = fresh;
    return true;
}

static bool store_under(sward_edits **slot, int32_t level, sward_cell place, sward_chunk chunk) {
    if (!own(slot, level))
        return false;
    sward_edits **child = &(*slot)->children[child_index(place, level - 1)];
    sward_edits *leaf = level == 1 ? leaf_of(*slot, chunk) : NULL;
    const bool stored = level == 1 ? leaf != NULL : store_under(child, level - 1, place, chunk);
    if (leaf) {
        release(*child, 0);
        *child = leaf;
    }
    sum_up(*slot, level);
    if (!(*slot)->filling) {
        release(*slot, level);
        *slot = NULL;
    }
    return stored;
}

bool sward_world_store(sward_world *world, sward_cell at, sward_chunk chunk) {
    const sward_cell place = {at.x + REACH, at.y + REACH, at.z + REACH};
    if (!store_under(&world->edits, ROOT_LEVEL, place, chunk))
        return false;
    world->box = sward_block_join(world->box, sward_block_of_cell(at));
    return true;
}

bool sward_world_store_voxels(sward_world *world, sward_cell at, const sward_voxels *voxels) {
    sward_chunk chunk;
    const bool stored = sward_chunk_create(voxels, &chunk) && sward_world_store(world, at, chunk);
    sward_chunk_release(chunk);
    return stored;
}

typedef struct filler {
    sward_block voxels;
    sward_chunk chunk;
    sward_edits *full[ROOT_LEVEL + 1]; /* a subtree of each level, made when it is first needed */
} filler;

static sward_edits *full_subtree(filler *f, int32_t level) {
    if (!f->full[level] && !level)
        f->full[0] = leaf_of(&(sward_edits){.children = {NULL}}, f->chunk);
    if (!f->full[level] && level && full_subtree(f, level - 1) && own(&f->full[level], level)) {
        for (size_t i = 0; i < 8; i++)
            f->full[level]->children[i] = share(f->full[level - 1]);
        sum_up(f->full[level], level);
    }
    return f->full[level];
}

static bool fill_under(filler *f, sward_edits **slot, int32_t level, sward_cell corner) {
    const sward_block span = sward_block_move(sward_block_refine(SWARD_ALL_CELLS, level), corner);
    const sward_block met = sward_block_overlap(span, f->voxels);
    if (sward_block_is_empty(met))
        return true;
    if (!memcmp(&met, &span, sizeof span)) {
        if (!full_subtree(f, level))
            return false;
        release(*slot, level);
        *slot = share(f->full[level]);
        return true;
    }
    if (!own(slot, level))
        return false;
    bool filled = true;
    for (size_t i = 0; filled && i < 8; i++)
        filled =
            fill_under(f, &(*slot)->children[i], level - 1, child_corner(corner, i, level - 1));
    sum_up(*slot, level);
    if (!(*slot)->filling) {
        release(*slot, level);
        *slot = NULL;
    }
    return filled;
}

bool sward_world_fill(sward_world *world, sward_block chunks, sward_chunk uniform) {
    filler f = {sward_block_refine(chunks, SWARD_CHUNK_BITS), uniform, {NULL}};
    const bool filled = fill_under(&f, &world->edits, ROOT_LEVEL, root_corner);
    for (int32_t level = 0; level <= ROOT_LEVEL; level++)
        release(f.full[level], level);
    world->box = sward_block_join(world->box, chunks);
    return filled;
}

const sward_edits *sward_world_edits(const sward_world *world, int32_t level, sward_cell at) {
    const int32_t reach = REACH >> level;
    const sward_cell place = {at.x + reach, at.y + reach, at.z + reach};
    if ((uint32_t)(place.x | place.y | place.z) >= 2U * (uint32_t)reach)
        return NULL;
    const sward_edits *node = world->edits;
    for (int32_t bit = SWARD_TOP_LEVEL - level; node && bit >= 0; bit--)
        node = node->children[child_index(place, bit)];
    return node;
}

static bool visit_under(const sward_edits *node, int32_t level, sward_cell corner,
                        sward_chunk_visitor *visit, void *user) {
    if (node && !level)
        return visit(
            user,
            (sward_cell){corner.x / SWARD_CHUNK, corner.y / SWARD_CHUNK, corner.z / SWARD_CHUNK},
            node);
    for (size_t i = 0; node && i < 8; i++)
        if (!visit_under(node->children[i], level - 1, child_corner(corner, i, level - 1), visit,
                         user))
            return false;
    return true;
}

bool sward_world_visit(const sward_world *world, sward_chunk_visitor *visit, void *user) {
    return visit_under(world->edits, ROOT_LEVEL, root_corner, visit, user);
}

static void compare_under(const sward_edits *a, const sward_edits *b, int32_t level,
                          sward_cell corner, sward_change_visitor *visit, void *user) {
    if (a == b || (a && b && a->key == b->key))
        return;
    if (!level)
        visit(user,
              (sward_cell){corner.x / SWARD_CHUNK, corner.y / SWARD_CHUNK, corner.z / SWARD_CHUNK});
    for (size_t i = 0; level && i < 8; i++)
        compare_under(a ? a->children[i] : NULL, b ? b->children[i] : NULL, level - 1,
                      child_corner(corner, i, level - 1), visit, user);
}

void sward_world_compare(const sward_world *a, const sward_world *b, sward_change_visitor *visit,
                         void *user) {
    compare_under(a->edits, b->edits, ROOT_LEVEL, root_corner, visit, user);
}

/* The world */

sward_world sward_world_of(sward_source *source) {
    return (sward_world){source, NULL, sward_source_origin(source), sward_source_chunks(source),
                         .has_sea = false};
}

sward_world sward_world_share(const sward_world *world) {
    sward_source_share(world->source);
    share(world->edits);
    if (world->look)
        atomic_fetch_add(&world->look->shares, 1);
    return *world;
}

void sward_world_release(sward_world *world) {
    sward_source_release(world->source);
    release(world->edits, ROOT_LEVEL);
    if (world->look && atomic_fetch_sub(&world->look->shares, 1) == 1) {
        sward_look_destroy(&world->look->look);
        sward_free(world->look);
    }
    *world = (sward_world){0};
}

SWARD_PUBLIC bool sward_world_create(sward_world **world, sward_error *error) {
    *world = sward_alloc(1, sizeof **world);
    return *world || SWARD_FAIL_MEMORY(error);
}

bool sward_world_from_source(sward_source *source, sward_world **world, sward_error *error) {
    *world = NULL;
    if (!source || !sward_world_create(world, error)) {
        sward_source_release(source);
        return SWARD_FAIL_MEMORY(error);
    }
    **world = sward_world_of(source);
    return true;
}

SWARD_PUBLIC bool sward_world_copy(const sward_world *world, sward_world **copy,
                                   sward_error *error) {
    if (!sward_world_create(copy, error))
        return false;
    **copy = sward_world_share(world);
    return true;
}

SWARD_PUBLIC void sward_world_destroy(sward_world *world) {
    if (world)
        sward_world_release(world);
    sward_free(world);
}

static uint32_t classify_under(const sward_edits *node, int32_t level, sward_cell corner,
                               sward_block voxels, sward_block *met) {
    const sward_block held = node ? sward_block_move(node->held, corner) : (sward_block){0};
    const sward_block shared = sward_block_overlap(held, voxels);
    if (!node || sward_block_is_empty(shared))
        return 0;
    if (!level || !memcmp(&shared, &held, sizeof held)) {
        *met = sward_block_join(*met, shared);
        return sward_block_meets(sward_block_move(node->solid, corner), voxels) ? node->filling
                                                                                : SWARD_ALL_AIR;
    }
    uint32_t filling = 0;
    for (size_t i = 0; i < 8; i++)
        filling |= classify_under(node->children[i], level - 1, child_corner(corner, i, level - 1),
                                  voxels, met);
    return filling;
}

sward_filling sward_world_classify(const sward_world *world, sward_block voxels,
                                   sward_block *surface) {
    *surface = (sward_block){0};
    const sward_filling beneath =
        world->source ? sward_source_classify(world->source, voxels, surface) : SWARD_ALL_AIR;
    return (sward_filling)(beneath |
                           classify_under(world->edits, ROOT_LEVEL, root_corner, voxels, surface));
}

sward_block sward_world_extent(const sward_world *world) {
    const sward_source *source = world->source;
    const sward_block stored =
        world->edits ? sward_block_move(world->edits->solid, root_corner) : (sward_block){0};
    if (!source)
        return stored;
    const sward_block own = {
        {0, source->columns ? source->floor : (int32_t)floorf(source->lowest) - 1, 0},
        {source->columns ? source->columns : 1, (int32_t)floorf(source->highest) + 1,
         source->columns ? source->rows : 1}};
    const sward_cell back = {-world->origin.x, -world->origin.y, -world->origin.z};
    return sward_block_join(stored, sward_block_move(own, back));
}

SWARD_PUBLIC bool sward_world_bounds(const sward_world *world, sward_voxel_box *bounds) {
    const sward_block extent = sward_world_extent(world);
    const sward_block all = sward_block_move(extent, world->origin);
    const bool has_edge = !sward_source_is_endless(world->source);
    *bounds = !has_edge                      ? (sward_block){{0, all.low[1], 0}, {0, all.end[1], 0}}
              : sward_block_is_empty(extent) ? (sward_block){0}
                                             : all;
    return has_edge;
}

sward_block sward_world_subject(const sward_world *world) {
    if (!sward_source_is_endless(world->source))
        return world->box;
    const sward_block heights = sward_block_coarsen(sward_world_extent(world), SWARD_CHUNK_BITS);
    sward_block subject = world->edits ? sward_block_grow(world->box, SUBJECT_MARGIN)
                                       : (sward_block){{-PLAIN_SUBJECT, 0, -PLAIN_SUBJECT},
                                                       {PLAIN_SUBJECT, 0, PLAIN_SUBJECT}};
    subject.low[1] = heights.low[1];
    subject.end[1] = heights.end[1];
    return subject;
}

/* Baking */

typedef struct baker {
    const sward_world *world;
    size_t first;
    sward_volume made; /* a stack for each x */
    atomic_bool failed;
} baker;

static sward_cell stack_at(const baker *b, size_t index, int32_t y) {
    const size_t across = (size_t)b->world->box.end[0];
    return (sward_cell){(int32_t)((b->first + index) % across), y,
                        (int32_t)((b->first + index) / across)};
}

static void bake_stack(void *work, size_t index) {
    baker *b = work;
    sward_columns columns;
    sward_source_columns(b->world->source, 0, stack_at(b, index, 0), &columns);
    for (int32_t y = 0; y < b->made.size.y; y++)
        if (!sward_source_chunk(b->world->source, &columns, 0, stack_at(b, index, y),
                                &b->made.chunks[(size_t)y * (size_t)b->made.size.x + index]))
            b->failed = true;
}

bool sward_world_bake(sward_world *world, size_t first, size_t count, sward_tasks tasks) {
    baker b = {world, first, {0}, false};
    if (!sward_volume_create((sward_cell){(int32_t)count, world->box.end[1], 1}, &b.made, NULL))
        return false;
    sward_tasks_run(tasks, bake_stack, &b, count);
    for (size_t i = 0; !b.failed && i < sward_volume_chunk_count(&b.made); i++) {
        const sward_chunk chunk = b.made.chunks[i];
        if (chunk.voxels || chunk.density)
            b.failed =
                !sward_world_store(world, stack_at(&b, i % count, (int32_t)(i / count)), chunk);
    }
    sward_volume_destroy(&b.made);
    return !b.failed;
}

/* Limits */

_Static_assert(SWARD_VOXEL_LIMIT == SWARD_WORLD_MAX_ORIGIN - SWARD_CHUNK,
               "whatever is changed can be saved");

bool sward_point_check(const double point[3], const char *name, sward_error *error) {
    const double limit = 2.0 * SWARD_VOXEL_LIMIT;
    return (fabs(point[0]) <= limit && fabs(point[1]) <= limit && fabs(point[2]) <= limit) ||
           SWARD_FAIL(error, "%s is at %g,%g,%g, and must be within %.0f of zero", name, point[0],
                      point[1], point[2], limit);
}

typedef struct detail_count {
    const sward_world *world;
    size_t count;
} detail_count;

static bool faces_air(const sward_world *world, sward_cell at) {
    static const sward_cell steps[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                       {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    for (size_t i = 0; i < SWARD_COUNT(steps); i++) {
        const sward_edits *next = sward_world_edits(
            world, 0, (sward_cell){at.x + steps[i].x, at.y + steps[i].y, at.z + steps[i].z});
        if (!next || (!next->chunk.voxels && next->filling == SWARD_ALL_AIR))
            return true;
    }
    return false;
}

static bool count_leaf(void *user, sward_cell at, const sward_edits *leaf) {
    detail_count *c = user;
    c->count += leaf->chunk.voxels || (leaf->filling == SWARD_ALL_SOLID && faces_air(c->world, at));
    return true;
}

size_t sward_world_count_detail(const sward_world *world) {
    detail_count c = {world, 0};
    sward_world_visit(world, count_leaf, &c);
    return c.count;
}

bool sward_detail_check(size_t count, sward_error *error) {
    return count <= SWARD_WORLD_MAX_DETAIL ||
           SWARD_FAIL(error, "the world has over %d chunks with surface or detail in them",
                      SWARD_WORLD_MAX_DETAIL);
}
