/* Top-down building by the surface area heuristic, over bins: Wald, "On fast Construction of
 * SAH-based Bounding Volume Hierarchies", 2007. */
#include "lib/base/scalar.h"
#include "lib/model/bvh_tree.h"

enum {
    FEWEST_BINS = 4,
    MOST_BINS = 16,
    ITEMS_A_BIN = 8,
    MOST_SAMPLES = 256, /* a long run is judged by this many of its items, or up to twice as many */
    /* From here down runs are simply quartered, which ends any run within 16 more levels. */
    QUARTERING_DEPTH = SWARD_BVH_MAX_DEPTH - 16,
};

/* The last lane of each means nothing. */
typedef struct box {
    sward_simd low, high;
} box;

/* A triangle's box, laid out so that lanes can be loaded from either corner. */
typedef struct item {
    float corners[3 + SWARD_LANES];
    uint32_t triangle;
} item;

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

typedef struct builder {
    const float *positions;
    const uint32_t *indices;
    sward_bvh *bvh;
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

/* A part-filled leaf takes as long to test as a full one. */
static inline float cost_of(bin b, sward_simd per_unit) {
    const int32_t leaves = (int32_t)((b.count + SWARD_LANES - 1) / SWARD_LANES);
    return area_of(b.bounds, per_unit) * (float)leaves;
}

/* Gives the cost of the cheapest cut, which has `first_count` bins before it. */
static float sweep(const bin *bins, size_t count, sward_simd per_unit, size_t *first_count) {
    float after[MOST_BINS];
    bin sum = {no_box(), 0};
    for (size_t i = count - 1; i > 0; i--) {
        sum = (bin){joined(sum.bounds, bins[i].bounds), sum.count + bins[i].count};
        after[i] = cost_of(sum, per_unit);
    }
    float least = INFINITY;
    sum = (bin){no_box(), 0};
    for (size_t i = 1; i < count; i++) {
        sum = (bin){joined(sum.bounds, bins[i - 1].bounds), sum.count + bins[i - 1].count};
        /* An empty side makes this not a number, which never wins. */
        const float cost = cost_of(sum, per_unit) + after[i];
        *first_count = cost < least ? i : *first_count;
        least = cost < least ? cost : least;
    }
    return least;
}

static cut find_cut(const item *items, size_t count, sward_simd per_unit) {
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

    bin bins[3][MOST_BINS];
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
        const float cost = sweep(bins[axis], bin_count, per_unit, &first_count);
        if (cost < best.cost)
            best = (cut){axis, low[axis] + (float)first_count / bins_a_unit[axis], cost};
    }
    return best;
}

static cut choose_cut(const run *r) {
    const size_t stride = r->count / MOST_SAMPLES;
    if (stride < 2)
        return find_cut(r->items, r->count, per_unit_of(r->bounds));
    item samples[MOST_SAMPLES];
    /* Even steps could fall in line with the rows of a grid. */
    for (uint32_t i = 0; i < MOST_SAMPLES; i++)
        samples[i] = r->items[i * stride + (size_t)((uint64_t)sward_hash(i) * stride >> 32)];
    return find_cut(samples, MOST_SAMPLES, per_unit_of(r->bounds));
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

static void split(run *r, bool is_simply_halved, run *second) {
    size_t first_count = is_simply_halved ? 0 : partition(r, choose_cut(r));
    if (first_count == 0 || first_count == r->count)
        first_count = r->count / 2;
    *second = run_of(r->items + first_count, r->count - first_count);
    *r = run_of(r->items, first_count);
}

/* Splits the largest part until there are four, or all fit in leaves. Gives their count. */
static size_t divide(const run *whole, size_t depth, run parts[SWARD_LANES]) {
    const bool is_quartered = depth >= QUARTERING_DEPTH;
    const sward_simd per_unit = per_unit_of(whole->bounds);
    parts[0] = *whole;
    size_t count = 1;
    for (; count < SWARD_LANES; count++) {
        run *largest = NULL;
        float most = 0;
        for (run *part = parts; part < parts + count; part++) {
            const float area = area_of(part->bounds, per_unit);
            const float size = is_quartered || !isfinite(area) ? (float)part->count : area;
            if (part->count > SWARD_LANES && (!largest || size > most)) {
                largest = part;
                most = size;
            }
        }
        if (!largest)
            break;
        split(largest, is_quartered, &parts[count]);
    }
    return count;
}

static const float *corner_of(const builder *b, size_t triangle, size_t corner) {
    return b->positions + (size_t)b->indices[3 * triangle + corner] * 3;
}

/* Makes room for the node or the leaf that a run is to be. */
static bool reserve(sward_bvh *bvh, const run *r, uint32_t *link) {
    const bool is_leaf = r->count <= SWARD_LANES;
    const size_t bytes = is_leaf ? sizeof(sward_bvh_leaf) : sizeof(sward_bvh_node);
    const size_t end = bvh->rows.count + bytes / sizeof(sward_bvh_row);
    if (end >= SWARD_BVH_LEAF || !SWARD_RESERVE(bvh->rows, end + SWARD_BVH_FETCHED_ROWS))
        return false;
    *link = (is_leaf ? SWARD_BVH_LEAF : 0) | (uint32_t)bvh->rows.count;
    bvh->rows.count = end;
    return true;
}

static void fill_leaf(const builder *b, const run *r, sward_bvh_leaf *leaf) {
    for (size_t lane = 0; lane < SWARD_LANES; lane++) {
        const uint32_t triangle = r->items[lane < r->count ? lane : 0].triangle;
        leaf->triangles[lane] = lane < r->count ? triangle : SWARD_NONE;
        for (size_t corner = 0; corner < 3; corner++) {
            const float *position = corner_of(b, triangle, corner);
            for (size_t axis = 0; axis < 3; axis++)
                leaf->corners[axis][corner][lane] = position[axis];
        }
    }
}

static void set_box(sward_bvh_node *node, size_t lane, box b) {
    float corners[2][SWARD_LANES];
    sward_simd_store(b.low, corners[0]);
    sward_simd_store(b.high, corners[1]);
    for (size_t axis = 0; axis < 3; axis++)
        for (size_t side = 0; side < 2; side++)
            node->planes[axis][side][lane] = corners[side][axis];
}

static bool fill(const builder *b, const run *r, size_t depth, uint32_t link) {
    if (link & SWARD_BVH_LEAF) {
        fill_leaf(b, r, sward_bvh_follow(b->bvh, link));
        return true;
    }
    run parts[SWARD_LANES];
    const size_t count = divide(r, depth, parts);
    sward_bvh_node node = {0};
    for (size_t lane = 0; lane < SWARD_LANES; lane++) {
        set_box(&node, lane, lane < count ? parts[lane].bounds : no_box());
        if (lane < count && !reserve(b->bvh, &parts[lane], &node.links[lane]))
            return false;
    }
    memcpy(sward_bvh_follow(b->bvh, link), &node, sizeof node);
    for (size_t lane = 0; lane < count; lane++)
        if (!fill(b, &parts[lane], depth + 1, node.links[lane]))
            return false;
    return true;
}

static item item_of(const builder *b, size_t triangle) {
    box bounds = no_box();
    for (size_t corner = 0; corner < 3; corner++) {
        const float *p = corner_of(b, triangle, corner);
        const sward_simd point = sward_simd_of((float[SWARD_LANES]){p[0], p[1], p[2], 0});
        bounds = joined(bounds, (box){point, point});
    }
    item it = {.triangle = (uint32_t)triangle};
    sward_simd_store(bounds.low, it.corners);
    sward_simd_store(bounds.high, it.corners + 3);
    return it;
}

sward_bvh *sward_bvh_build(const float *positions, const uint32_t *indices, size_t triangle_count) {
    const builder b = {positions, indices, sward_alloc(1, sizeof(sward_bvh))};
    item *items = sward_alloc_raw(triangle_count, sizeof *items);
    bool built = b.bvh && items && triangle_count < SWARD_BVH_LEAF;
    if (built && triangle_count) {
        for (size_t i = 0; i < triangle_count; i++)
            items[i] = item_of(&b, i);
        const run all = run_of(items, triangle_count);
        built = reserve(b.bvh, &all, &b.bvh->root) && fill(&b, &all, 0, b.bvh->root);
    }
    sward_free(items);
    if (!built)
        sward_bvh_destroy(b.bvh);
    return built ? b.bvh : NULL;
}

void sward_bvh_destroy(sward_bvh *bvh) {
    if (bvh)
        sward_free(bvh->rows.items);
    sward_free(bvh);
}
