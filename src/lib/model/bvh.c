/* Builds a binary tree from the top down by the surface area heuristic, over bins: Wald, "On fast
 * Construction of SAH-based Bounding Volume Hierarchies", 2007. Then merges its nodes into the wide
 * ones of least area: Ylitie, Karras and Laine, "Efficient Incoherent Ray Traversal on GPUs Through
 * Compressed Wide BVHs", 2017. */
#if defined(__linux__) && !defined(_DEFAULT_SOURCE)
#define _DEFAULT_SOURCE /* for madvise() */
#endif

#include "lib/model/bvh.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

#include "lib/base/alloc.h"
#include "lib/base/scalar.h"
#include "lib/base/simd.h"

#define LEAF (UINT32_C(1) << 31)

enum {
    WIDTH = SWARD_BVH_WIDTH,
    CACHE_LINE = 64,
    NODE_STEPS = sizeof(sward_bvh_node) / SWARD_BVH_STEP,
    FEWEST_BINS = 4,
    MOST_BINS = 32,
    ITEMS_A_BIN = 8,
    MOST_SAMPLES = 256, /* a long run is judged by this many of its items, or up to twice as many */
    /* From here down runs are simply halved, which ends any run within 27 more levels. */
    HALVING_DEPTH = SWARD_BVH_MAX_DEPTH - 27,
};

/* The last lane of each means nothing. */
typedef struct box {
    sward_simd low, high;
} box;

typedef sward_bvh_item item;

typedef struct run {
    item *items;
    size_t count;
    box bounds;
} run;

typedef struct bin {
    box bounds;
    size_t count;
} bin;

/* Items whose centre along `axis` is under `plane` go first. */
typedef struct cut {
    size_t axis;
    float plane, cost;
} cut;

/* A node of the binary tree. A side is the index of another, or with LEAF set of a leaf. */
typedef struct branch {
    uint32_t sides[2];
    /* If it may take i + 1 lanes of a wide node, how many of them the first side gets. With 0 it
     * takes only one, and is a wide node itself, where the first side gets `own_share` of `lanes`.
     */
    uint8_t shares[WIDTH - 1], own_share, lanes;
} branch;

/* The least sum of the areas of a subtree's wide nodes, if it may take i + 1 lanes. */
typedef struct costs {
    double areas[WIDTH - 1];
    size_t lanes; /* the most that it can use */
} costs;

typedef struct builder {
    item *items;
    size_t leaf_width, leaf_bytes;
    SWARD_ARRAY(branch) branches;
    SWARD_ARRAY(uint32_t) leaf_ends; /* in the items */
    /* Room for choosing a cut, which is kept out of the recursion's frames. */
    item samples[MOST_SAMPLES];
    bin bins[3][MOST_BINS];
} builder;

static inline box no_box(void) {
    return (box){sward_simd_all(INFINITY), sward_simd_all(-INFINITY)};
}

static inline box joined(box a, box b) {
    return (box){sward_simd_min(a.low, b.low), sward_simd_max(a.high, b.high)};
}

static inline box box_of(const item *it) {
    return (box){sward_simd_of(it->corners), sward_simd_of(it->corners + 3)};
}

/* Centres are kept doubled throughout. */
static inline sward_simd centre_of(box b) {
    return sward_simd_add(b.low, b.high);
}

/* Half the surface, in a unit that keeps it within what a float holds. */
static inline float area_of(box b, sward_simd per_unit) {
    float sides[SWARD_LANES];
    sward_simd_store(sward_simd_mul(sward_simd_sub(b.high, b.low), per_unit), sides);
    return sides[0] * (sides[1] + sides[2]) + sides[1] * sides[2];
}

static sward_simd per_unit_of(box b) {
    float sides[SWARD_LANES];
    sward_simd_store(sward_simd_sub(b.high, b.low), sides);
    return sward_simd_all(1 / (sides[0] + sides[1] + sides[2]));
}

static run run_of(item *items, size_t count) {
    box bounds = no_box();
    for (size_t i = 0; i < count; i++)
        bounds = joined(bounds, box_of(&items[i]));
    return (run){items, count, bounds};
}

typedef struct gauge {
    sward_simd per_unit;
    size_t spare; /* one less than a leaf's width, which is a power of two */
} gauge;

/* A part-filled leaf takes as long to test as a full one. */
static inline float cost_of(bin b, gauge g) {
    return area_of(b.bounds, g.per_unit) * (float)(int32_t)((b.count + g.spare) & ~g.spare);
}

/* Gives the cost of the cheapest cut, which has `first_count` bins before it. */
static float sweep(const bin *bins, size_t count, gauge g, size_t *first_count) {
    float after[MOST_BINS];
    bin sum = {no_box(), 0};
    for (size_t i = count - 1; i > 0; i--) {
        sum = (bin){joined(sum.bounds, bins[i].bounds), sum.count + bins[i].count};
        after[i] = cost_of(sum, g);
    }
    float least = INFINITY;
    sum = (bin){no_box(), 0};
    for (size_t i = 1; i < count; i++) {
        sum = (bin){joined(sum.bounds, bins[i - 1].bounds), sum.count + bins[i - 1].count};
        /* An empty side makes this not a number, which never wins. */
        const float cost = cost_of(sum, g) + after[i];
        *first_count = cost < least ? i : *first_count;
        least = cost < least ? cost : least;
    }
    return least;
}

static cut find_cut(const item *items, size_t count, gauge g, bin bins[3][MOST_BINS]) {
    const size_t wanted = FEWEST_BINS + count / ITEMS_A_BIN;
    const size_t bin_count = wanted < MOST_BINS ? wanted : MOST_BINS;
    box centres = no_box();
    for (size_t i = 0; i < count; i++) {
        const sward_simd centre = centre_of(box_of(&items[i]));
        centres = joined(centres, (box){centre, centre});
    }
    float low[SWARD_LANES];
    float spread[SWARD_LANES];
    float bins_a_unit[SWARD_LANES];
    sward_simd_store(centres.low, low);
    sward_simd_store(sward_simd_sub(centres.high, centres.low), spread);
    for (size_t lane = 0; lane < SWARD_LANES; lane++)
        bins_a_unit[lane] = (float)bin_count / spread[lane];

    for (size_t i = 0; i < bin_count; i++)
        bins[0][i] = bins[1][i] = bins[2][i] = (bin){no_box(), 0};
    const sward_simd last_bin = sward_simd_all((float)(bin_count - 1));
    for (size_t i = 0; i < count; i++) {
        const box b = box_of(&items[i]);
        const sward_simd offset = sward_simd_sub(centre_of(b), centres.low);
        float place[SWARD_LANES];
        sward_simd_store(
            sward_simd_min(sward_simd_mul(offset, sward_simd_of(bins_a_unit)), last_bin), place);
        for (size_t axis = 0; axis < 3; axis++) {
            bin *into = &bins[axis][(int32_t)place[axis]];
            *into = (bin){joined(into->bounds, b), into->count + 1};
        }
    }

    cut best = {.plane = -INFINITY, .cost = INFINITY};
    for (size_t axis = 0; axis < 3; axis++) {
        size_t first_count = 0;
        const float cost = sweep(bins[axis], bin_count, g, &first_count);
        if (cost < best.cost)
            best = (cut){axis, low[axis] + (float)first_count / bins_a_unit[axis], cost};
    }
    return best;
}

static cut choose_cut(builder *b, const run *r) {
    const gauge g = {per_unit_of(r->bounds), b->leaf_width - 1};
    const size_t stride = r->count / MOST_SAMPLES;
    if (stride < 2)
        return find_cut(r->items, r->count, g, b->bins);
    /* Even steps could fall in line with the rows of a grid. */
    for (uint32_t i = 0; i < MOST_SAMPLES; i++)
        b->samples[i] = r->items[i * stride + (size_t)((uint64_t)sward_hash(i) * stride >> 32)];
    return find_cut(b->samples, MOST_SAMPLES, g, b->bins);
}

/* Gives how many went first. It swaps every item, since a branch here is a toss-up. */
static size_t partition(const run *r, cut c) {
    item *first_end = r->items;
    for (item *at = r->items, *end = at + r->count; at < end; at++) {
        const bool goes_first = at->corners[c.axis] + at->corners[3 + c.axis] < c.plane;
        const item moved = *at;
        *at = *first_end;
        *first_end = moved;
        first_end += goes_first;
    }
    return (size_t)(first_end - r->items);
}

static void split(builder *b, run *r, size_t depth, run *second) {
    size_t first_count = depth < HALVING_DEPTH ? partition(r, choose_cut(b, r)) : 0;
    if (first_count == 0 || first_count == r->count)
        first_count = r->count / 2;
    *second = run_of(r->items + first_count, r->count - first_count);
    *r = run_of(r->items, first_count);
}

static double true_area_of(box b) {
    float low[SWARD_LANES];
    float high[SWARD_LANES];
    sward_simd_store(b.low, low);
    sward_simd_store(b.high, high);
    const double x = (double)high[0] - low[0];
    const double y = (double)high[1] - low[1];
    const double z = (double)high[2] - low[2];
    return x * (y + z) + y * z;
}

/* Gives the least area of two sides that have `lanes` between them. A tie goes to the more even. */
static double share_out(const costs sides[2], size_t lanes, uint8_t *share) {
    double least = INFINITY;
    const size_t fewest = lanes > sides[1].lanes ? lanes - sides[1].lanes : 1;
    for (size_t first = fewest; first < lanes && first <= sides[0].lanes; first++) {
        const double area = sides[0].areas[first - 1] + sides[1].areas[lanes - first - 1];
        *share = area < least || (area == least && 2 * first <= lanes) ? (uint8_t)first : *share;
        least = sward_min(area, least);
    }
    return least;
}

static bool divide(builder *b, run r, size_t depth, uint32_t *side, costs *cost) {
    if (r.count <= b->leaf_width) {
        *side = LEAF | (uint32_t)b->leaf_ends.count;
        cost->areas[0] = 0;
        cost->lanes = 1;
        return SWARD_PUSH(b->leaf_ends, (uint32_t)(r.items + r.count - b->items));
    }
    const double area = true_area_of(r.bounds);
    run second;
    split(b, &r, depth, &second);
    branch f = {0};
    costs sides[2];
    if (!divide(b, r, depth + 1, &f.sides[0], &sides[0]) ||
        !divide(b, second, depth + 1, &f.sides[1], &sides[1]))
        return false;
    const size_t lanes = sides[0].lanes + sides[1].lanes;
    f.lanes = (uint8_t)(lanes < WIDTH ? lanes : WIDTH);
    cost->lanes = lanes < WIDTH ? lanes : WIDTH - 1;
    cost->areas[0] = area + share_out(sides, f.lanes, &f.own_share);
    for (size_t i = 1; i < cost->lanes; i++) {
        const double spread = share_out(sides, i + 1, &f.shares[i]);
        f.shares[i] = spread <= cost->areas[0] ? f.shares[i] : 0;
        cost->areas[i] = sward_min(spread, cost->areas[0]);
    }
    *side = (uint32_t)b->branches.count;
    return SWARD_PUSH(b->branches, f);
}

/* Lists what a subtree puts in so many lanes of a wide node, and gives the end of the list. */
static uint32_t *gather(const builder *b, uint32_t side, size_t lanes, uint32_t *list) {
    const branch *f = side & LEAF ? NULL : &b->branches.items[side];
    const size_t share = f ? f->shares[lanes - 1] : 0;
    if (share)
        return gather(b, f->sides[1], lanes - share, gather(b, f->sides[0], share, list));
    *list = side;
    return list + 1;
}

/* Of the wide node that a subtree becomes. Gives their count. */
static uint32_t list_children(const builder *b, uint32_t side, uint32_t children[WIDTH]) {
    children[0] = side;
    if (side & LEAF)
        return 1;
    const branch *f = &b->branches.items[side];
    uint32_t *middle = gather(b, f->sides[0], f->own_share, children);
    return (uint32_t)(gather(b, f->sides[1], (size_t)(f->lanes - f->own_share), middle) - children);
}

static size_t count_nodes(const builder *b, uint32_t side) {
    uint32_t children[WIDTH];
    size_t count = 1;
    for (uint32_t i = list_children(b, side, children); i--;)
        count += children[i] & LEAF ? 0 : count_nodes(b, children[i]);
    return count;
}

/* Links a wide node and all under it, with siblings together from `next` on. Gives their end. */
static uint32_t widen(const builder *b, uint32_t side, sward_bvh *bvh, uint32_t link,
                      uint32_t next) {
    sward_bvh_node *node = sward_bvh_follow(bvh, link);
    uint32_t children[WIDTH];
    const uint32_t count = list_children(b, side, children);
    const uint32_t leaf_steps = (uint32_t)(b->leaf_bytes / SWARD_BVH_STEP);
    for (uint32_t i = 0; i < count; i++) {
        if (children[i] & LEAF) {
            node->links[i] = bvh->first_leaf + (children[i] & ~LEAF) * leaf_steps;
        } else {
            node->links[i] = next;
            *(sward_bvh_node *)sward_bvh_follow(bvh, next) = (sward_bvh_node){.slot = link + i};
            next += NODE_STEPS;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        if (!(children[i] & LEAF))
            next = widen(b, children[i], bvh, node->links[i], next);
    return next;
}

/* Scattered rays in a large tree otherwise miss the TLB at nearly every leaf. It is only a hint. */
static void ask_for_huge_pages(void *block, size_t bytes) {
#ifdef MADV_HUGEPAGE
    const size_t page = (size_t)2 << 20;
    const size_t skipped = (page - (uintptr_t)block % page) % page;
    if (bytes >= skipped + page)
        (void)madvise((char *)block + skipped, (bytes - skipped) / page * page, MADV_HUGEPAGE);
#else
    (void)block;
    (void)bytes;
#endif
}

static bool lay_out(const builder *b, uint32_t root, sward_bvh *bvh) {
    const size_t leaf_count = b->leaf_ends.count;
    const size_t node_count = count_nodes(b, root);
    const uint64_t bytes = (uint64_t)node_count * sizeof(sward_bvh_node) +
                           (uint64_t)leaf_count * b->leaf_bytes + CACHE_LINE + SWARD_BVH_FETCHED;
    const bool fits = bytes == (size_t)bytes && bytes / SWARD_BVH_STEP <= UINT32_MAX;
    char *block = fits ? sward_alloc_raw((size_t)bytes, 1) : NULL;
    if (!block)
        return false;
    ask_for_huge_pages(block, (size_t)bytes);
    sward_bvh_node *nodes = (void *)(block + (CACHE_LINE - (uintptr_t)block % CACHE_LINE));
    *bvh = (sward_bvh){nodes, nodes + node_count, leaf_count, (uint32_t)node_count * NODE_STEPS,
                       block};
    *nodes = (sward_bvh_node){0};
    widen(b, root, bvh, 0, NODE_STEPS);
    for (size_t leaf = 0, at = 0; leaf < leaf_count; leaf++) {
        uint32_t *indices = (void *)((char *)bvh->leaves + leaf * b->leaf_bytes);
        for (size_t i = 0; i < b->leaf_width; i++)
            indices[i] = at < b->leaf_ends.items[leaf] ? b->items[at++].index : SWARD_NONE;
    }
    return true;
}

bool sward_bvh_build(item *items, size_t count, size_t leaf_width, size_t leaf_bytes,
                     sward_bvh *bvh) {
    builder b = {items, leaf_width, .leaf_bytes = leaf_bytes};
    uint32_t root = 0;
    costs cost;
    *bvh = (sward_bvh){0};
    const bool built = divide(&b, run_of(items, count), 0, &root, &cost) && lay_out(&b, root, bvh);
    sward_free(b.branches.items);
    sward_free(b.leaf_ends.items);
    return built;
}

static void set_box(sward_bvh_node *node, size_t lane, sward_bounds b) {
    const float corners[2][3] = {{b.min.x, b.min.y, b.min.z}, {b.max.x, b.max.y, b.max.z}};
    for (size_t axis = 0; axis < 3; axis++)
        for (size_t side = 0; side < 2; side++)
            node->planes[axis][side][lane] = corners[side][axis];
}

static sward_bounds bounds_of(const sward_bvh_node *node) {
    float low[3];
    float high[3];
    for (size_t axis = 0; axis < 3; axis++) {
        low[axis] = INFINITY;
        high[axis] = -INFINITY;
        for (size_t lane = 0; lane < WIDTH; lane++) {
            const float least = node->planes[axis][0][lane];
            const float most = node->planes[axis][1][lane];
            low[axis] = least < low[axis] ? least : low[axis];
            high[axis] = most > high[axis] ? most : high[axis];
        }
    }
    return (sward_bounds){sward_vec3_of(low), sward_vec3_of(high)};
}

static sward_bounds grown(sward_bounds b) {
    if (sward_bounds_are_empty(b))
        return b;
    const double reach = sward_max(sward_max(b.max.x, sward_max(b.max.y, b.max.z)),
                                   -sward_min(b.min.x, sward_min(b.min.y, b.min.z)));
    const float margin = (float)sward_min(reach, FLT_MAX) * SWARD_BVH_ROUNDING + FLT_MIN;
    const sward_vec3 all = {margin, margin, margin};
    return (sward_bounds){sward_vec3_sub(b.min, all), sward_vec3_add(b.max, all)};
}

static sward_bounds refit_node(sward_bvh *bvh, uint32_t link, sward_bvh_fitter *fit, void *user) {
    sward_bvh_node *node = sward_bvh_follow(bvh, link);
    for (uint32_t lane = 0; lane < WIDTH; lane++) {
        const uint32_t child = node->links[lane];
        if (child >= bvh->first_leaf)
            set_box(node, lane, grown(fit(user, sward_bvh_follow(bvh, child), link + lane)));
        else
            set_box(node, lane, child ? refit_node(bvh, child, fit, user) : SWARD_NO_BOUNDS);
    }
    return bounds_of(node);
}

void sward_bvh_refit(sward_bvh *bvh, sward_bvh_fitter *fit, void *user) {
    refit_node(bvh, 0, fit, user);
}

void sward_bvh_move(sward_bvh *bvh, uint32_t slot, sward_bounds bounds) {
    for (sward_bounds b = grown(bounds);;) {
        sward_bvh_node *node = &bvh->nodes[slot / NODE_STEPS];
        set_box(node, slot % NODE_STEPS, b);
        if (node == bvh->nodes)
            return;
        b = bounds_of(node);
        slot = node->slot;
    }
}

sward_bounds sward_bvh_bounds(const sward_bvh *bvh) {
    return bounds_of(bvh->nodes);
}

void sward_bvh_destroy(sward_bvh *bvh) {
    sward_free(bvh->block);
    *bvh = (sward_bvh){0};
}
