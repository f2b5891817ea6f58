#include "scenes/voxel/plants/quadtree.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/scalar.h"

enum {
    SMALLEST = 32,
    LARGEST = 16384, /* over twice the longest range, so that four of them hold the view */
    SPARE_CLASSES = SWARD_RANGES_PER_OCTAVE / 2, /* that the eye may come nearer by */
    USUAL_LEAVES = 96,
    MOST_HIDDEN = 24, /* leaves, kept in case the eye turns back */
};

typedef struct descent {
    plant_quadtree *tree;
    const plant_viewing *viewing;
    problem *why;
    bool failed;
} descent;

/* What lies in a square. */
typedef struct content {
    size_t count; /* of sources, at the front of the list */
    sward_cell low, high;
    uint8_t range;
    uint64_t key;
} content;

static int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static int32_t most(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static content gather(plant_source *sources, size_t count, plant_square square) {
    content found = {.low = {INT32_MAX, INT32_MAX, INT32_MAX},
                     .high = {INT32_MIN, INT32_MIN, INT32_MIN}};
    for (size_t i = 0; i < count; i++) {
        const sward_plants *each = sources[i].plants;
        const sward_cell at = each->corner;
        const sward_bounds box = each->bounds;
        const sward_cell low = {most(at.x + (int32_t)box.min.x, square.x),
                                at.y + (int32_t)box.min.y,
                                most(at.z + (int32_t)box.min.z, square.z)};
        const sward_cell high = {least(at.x + (int32_t)box.max.x + 1, square.x + square.side),
                                 at.y + (int32_t)box.max.y + 1,
                                 least(at.z + (int32_t)box.max.z + 1, square.z + square.side)};
        if (low.x >= high.x || low.z >= high.z)
            continue;
        const plant_source source = sources[i];
        sources[i] = sources[found.count];
        sources[found.count++] = source;
        found.low = (sward_cell){least(found.low.x, low.x), least(found.low.y, low.y),
                                 least(found.low.z, low.z)};
        found.high = (sward_cell){most(found.high.x, high.x), most(found.high.y, high.y),
                                  most(found.high.z, high.z)};
        found.range = (uint8_t)most(found.range, each->range);
        found.key += each->key;
    }
    return found;
}

/* From the eye to the nearest root, or to a crown above that. Negative if none is in view. */
static float distance_to(const plant_viewing *viewing, const content *c) {
    camera3d *camera = viewing->camera;
    const float radius = 1.3F * viewing->models->radius;
    vec3 box[2] = {{(float)c->low.x, (float)c->low.y, (float)c->low.z},
                   {(float)c->high.x, (float)c->high.y + radius, (float)c->high.z}};
    vec3 outside;
    for (size_t i = 0; i < 3; i++) {
        box[0][i] -= camera->anchor[i];
        box[1][i] -= camera->anchor[i];
        outside[i] = camera->eye[i] - glm_clamp(camera->eye[i], box[0][i], box[1][i]);
    }
    glm_vec3_subs(box[0], radius / 2, box[0]);
    glm_vec3_adds(box[1], radius / 2, box[1]);
    return glm_aabb_frustum(box, camera->planes) ? glm_vec3_norm(outside) : -1;
}

static int compare_keys(const void *a, const void *b) {
    const uint64_t first = ((const plant_source *)a)->plants->key;
    const uint64_t second = ((const plant_source *)b)->plants->key;
    return (first > second) - (first < second);
}

/* Moves it to the end of those in view. Null when memory runs out. */
static plant_leaf *bring_forward(plant_quadtree *tree, plant_square square) {
    size_t at = tree->shown;
    while (at < tree->leaves.count &&
           memcmp(&tree->leaves.items[at].square, &square, sizeof square) != 0)
        at++;
    if (at == tree->leaves.count &&
        !SWARD_PUSH(tree->leaves, (plant_leaf){square, .nearest = UINT8_MAX}))
        return NULL;
    if (at != tree->shown)
        SWARD_SWAP(tree->leaves.items[at], tree->leaves.items[tree->shown]);
    return &tree->leaves.items[tree->shown++];
}

static void show(descent *d, plant_square square, const content *c, uint8_t range) {
    plant_quadtree *tree = d->tree;
    plant_leaf *leaf = bring_forward(tree, square);
    if (!leaf) {
        d->failed = !PROBLEM_MEMORY(d->why);
        return;
    }
    const uint64_t key = sward_mix_key(c->key, d->viewing->key);
    leaf->range = range;
    leaf->shown_in = tree->updates;
    if (leaf->key == key && leaf->nearest <= range)
        return;
    leaf->key = key;
    leaf->nearest = (uint8_t)most(range - SPARE_CLASSES, 0);
    /* The order decides ties of depth, so it must not depend on which node came first. */
    qsort(tree->sources.items, c->count, sizeof *tree->sources.items, compare_keys);
    const plant_batch_plan plan = {d->viewing->models,
                                   d->viewing->ground_colours,
                                   tree->sources.items,
                                   c->count,
                                   square,
                                   c->low,
                                   c->high,
                                   leaf->nearest};
    d->failed |= !plant_batch_build(&leaf->batch, &plan, &tree->scratch, d->why);
}

/* At most, if it were one batch. */
static float count_triangles(const descent *d, const content *c, uint8_t range) {
    float triangles = 0;
    for (sward_species species = 0; species < SWARD_SPECIES; species++) {
        uint32_t tally = 0;
        for (size_t i = 0; i < c->count; i++)
            tally += d->tree->sources.items[i].plants->tally[species];
        triangles += (float)tally * plant_models_triangles(d->viewing->models, species, range);
    }
    return triangles;
}

static void descend_quarters(descent *d, plant_square whole, size_t count);

static void descend(descent *d, plant_square square, size_t count) {
    const float SPLIT_WITHIN = 0.7F;  /* of its width */
    const float WORTH_A_SPLIT = 6000; /* triangles */
    const content c = gather(d->tree->sources.items, count, square);
    const float distance = c.count ? distance_to(d->viewing, &c) : -1;
    const uint8_t range = sward_range_class(distance / d->viewing->reach);
    if (distance < 0 || range >= c.range)
        return;
    const float width = (float)most(c.high.x - c.low.x, c.high.z - c.low.z);
    if (square.side > SMALLEST && distance < SPLIT_WITHIN * width &&
        count_triangles(d, &c, range) > WORTH_A_SPLIT)
        descend_quarters(d, square, c.count);
    else
        show(d, square, &c, range);
}

/* The nearest goes first, so that the depth test saves shading the others. */
static void descend_quarters(descent *d, plant_square whole, size_t count) {
    const float *anchor = d->viewing->camera->anchor;
    const int32_t half = whole.side / 2;
    const int32_t nearest =
        (anchor[0] >= (float)(whole.x + half)) + 2 * (anchor[2] >= (float)(whole.z + half));
    for (int32_t i = 0; i < 4; i++) {
        const int32_t quarter = i ^ nearest;
        descend(d, (plant_square){whole.x + quarter % 2 * half, whole.z + quarter / 2 * half, half},
                count);
    }
}

static void forget_hidden(plant_quadtree *tree) {
    while (tree->leaves.count > tree->shown + MOST_HIDDEN) {
        plant_leaf *oldest = &tree->leaves.items[tree->shown];
        for (plant_leaf *leaf = oldest; leaf < SWARD_END(tree->leaves); leaf++)
            oldest = leaf->shown_in < oldest->shown_in ? leaf : oldest;
        plant_batch_destroy(&oldest->batch);
        *oldest = tree->leaves.items[--tree->leaves.count];
    }
}

static int32_t start_near(float position) {
    const float FARTHEST = 1 << 30;
    return LARGEST * ((int32_t)roundf(glm_clamp(position, -FARTHEST, FARTHEST) / LARGEST) - 1);
}

static bool list_sources(plant_quadtree *tree, const sward_lod *lod) {
    tree->sources.count = 0;
    for (size_t i = 0; i < lod->shown.count; i++) {
        const plant_source source = {&lod->shown.items[i]->content.plants};
        if (source.plants->count && !SWARD_PUSH(tree->sources, source))
            return false;
    }
    return true;
}

bool plant_quadtree_update(plant_quadtree *tree, const plant_viewing *viewing, problem *why) {
    descent d = {tree, viewing, why, false};
    const float *anchor = viewing->camera->anchor;
    tree->shown = 0;
    tree->updates++;
    if (!SWARD_RESERVE(tree->leaves, USUAL_LEAVES) || !list_sources(tree, viewing->lod))
        return PROBLEM_MEMORY(why);
    descend_quarters(&d, (plant_square){start_near(anchor[0]), start_near(anchor[2]), 2 * LARGEST},
                     tree->sources.count);
    forget_hidden(tree);
    return !d.failed;
}

void plant_quadtree_destroy(plant_quadtree *tree) {
    for (size_t i = 0; i < tree->leaves.count; i++)
        plant_batch_destroy(&tree->leaves.items[i].batch);
    sward_free(tree->sources.items);
    sward_free(tree->leaves.items);
    plant_scratch_destroy(&tree->scratch);
    *tree = (plant_quadtree){0};
}
