#include "lib/voxel/lod.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/scalar.h"

#define UNSEEN_DETAIL 0.4F   /* of the near range, for what is out of sight */
#define UNSEEN_URGENCY 0.05F /* likewise */
#define LINGER 1.25F         /* how much further off a node's children are still kept */
#define SHORTENING 0.9F      /* of the near range, each time that it is over the budget */

/* About what a node takes: its content, its copy on the GPU, and its share of its ancestors'. */
enum { NODE_BYTES = 96 << 10, MOST_SHORTENINGS = 32 };
enum { TRIANGLE_BYTES = 280 }; /* the same for one in sight, with its share of those that are not */
enum { HEADROOM = 32, ELBOW_ROOM = 10 }; /* voxels round a node for what stands on it */

/* Nodes */

static void classify(const sward_lod *lod, const sward_world *world, sward_lod_node *node) {
    const sward_block voxels = sward_node_voxels(node->level, node->at);
    node->filling = sward_world_classify(world, voxels, &node->box);
    node->needs_job = node->filling == SWARD_BOTH;
    if (node->filling != SWARD_ALL_SOLID &&
        sward_node_has_sea(world, &lod->plan, node->level, node->at)) {
        sward_block sea = voxels;
        sea.low[1] = (int32_t)floorf(lod->plan.sea_level) - world->origin.y;
        sea.end[1] = sea.low[1] + 1;
        node->box = sward_block_join(node->box, sea);
        node->needs_job = true;
    }
}

static void start(const sward_lod *lod, const sward_world *world, int32_t level, sward_cell at,
                  sward_lod_node *node) {
    *node = (sward_lod_node){.level = level, .at = at, .stale = SWARD_ALL_CELLS};
    classify(lod, world, node);
    node->has_content = !node->needs_job;
    node->content.is_solid = node->filling == SWARD_ALL_SOLID;
}

static void drop_content(sward_lod *lod, sward_lod_node *node) {
    lod->bytes -= sward_node_content_bytes(&node->content);
    sward_node_content_destroy(&node->content);
    sward_chunk_mesh_destroy(&node->kept);
    sward_pieces_destroy(&node->caps);
    node->has_content = !node->needs_job;
    node->content.is_solid = node->filling == SWARD_ALL_SOLID;
    node->stale = SWARD_ALL_CELLS;
    node->ticket = node->seam_key = 0;
}

static void drop_children(sward_lod *lod, sward_lod_node *node) {
    for (size_t i = 0; node->children && i < 8; i++) {
        drop_children(lod, &node->children[i]);
        drop_content(lod, &node->children[i]);
    }
    sward_free(node->children);
    node->children = NULL;
    node->is_split = false;
}

static sward_lod_node *find_node(sward_lod *lod, int32_t level, sward_cell at, bool only_shown) {
    const int32_t reach = 1 << (SWARD_TOP_LEVEL - level);
    const sward_cell place = {at.x + reach, at.y + reach, at.z + reach};
    if ((uint32_t)(place.x | place.y | place.z) >= 2U * (uint32_t)reach)
        return NULL;
    sward_lod_node *eight = lod->roots;
    for (int32_t bit = SWARD_TOP_LEVEL - level; eight; bit--) {
        sward_lod_node *node =
            &eight[(place.x >> bit & 1) | (place.y >> bit & 1) << 1 | (place.z >> bit & 1) << 2];
        if (!bit || (only_shown && !node->is_split))
            return node;
        eight = node->children;
    }
    return NULL;
}

/* Choosing */

typedef struct chooser {
    sward_lod *lod;
    const sward_world *world;
    const sward_lod_view *view;
    size_t room; /* for more nodes, within the budget */
    bool is_merging, failed;
} chooser;

typedef struct sight {
    float distance;
    bool is_seen, is_needed;
} sight;

static sight sight_of(const chooser *c, const sward_lod_node *node) {
    const sward_lod_view *view = c->view;
    const int32_t anchor[3] = {view->anchor.x, view->anchor.y, view->anchor.z};
    const float cell = (float)(1 << node->level);
    float box[2][3];
    float square = 0;
    for (size_t i = 0; i < 3; i++) {
        const float low = (float)(node->box.low[i] - anchor[i]);
        const float end = (float)(node->box.end[i] - anchor[i]);
        const float apart = view->eye[i] - sward_clampf(view->eye[i], low, end);
        square += apart * apart;
        box[0][i] = low - cell - ELBOW_ROOM;
        box[1][i] = end + cell + (i == 1 ? HEADROOM : ELBOW_ROOM);
    }
    sight s = {sqrtf(square), true, false};
    for (const float(*p)[4] = view->planes; p < view->planes + 4; p++)
        s.is_seen &= (*p)[0] * box[(*p)[0] > 0][0] + (*p)[1] * box[(*p)[1] > 0][1] +
                         (*p)[2] * box[(*p)[2] > 0][2] >=
                     -(*p)[3];
    s.is_needed = node->needs_job && s.distance < view->range && (s.is_seen || view->is_live);
    return s;
}

/* `leeway` scales the distance at which it does. */
static bool deserves_split(const chooser *c, const sward_lod_node *node, sight s, float leeway) {
    return node->level > c->view->coarsest ||
           (node->level &&
            s.distance < leeway * c->lod->near_range * (float)(1 << node->level) / 2);
}

static bool grow(chooser *c, sward_lod_node *node) {
    if (node->children)
        return true;
    node->children = sward_alloc_raw(8, sizeof *node->children);
    for (int32_t i = 0; node->children && i < 8; i++)
        start(c->lod, c->world, node->level - 1,
              (sward_cell){2 * node->at.x + (i & 1), 2 * node->at.y + (i >> 1 & 1),
                           2 * node->at.z + (i >> 2)},
              &node->children[i]);
    c->failed |= !node->children;
    return node->children != NULL;
}

/* Whether the budget has room for all that is in sight under it. */
static bool fits(chooser *c, sward_lod_node *node) {
    const sight s = sight_of(c, node);
    if (!s.is_needed || !s.is_seen)
        return true;
    if (!deserves_split(c, node, s, 1) || !grow(c, node))
        return c->room-- > 0;
    for (size_t i = 0; i < 8; i++)
        if (!fits(c, &node->children[i]))
            return false;
    return true;
}

static void keep_to_budget(chooser *c) {
    c->lod->near_range = c->view->near_range * powf(SHORTENING, (float)c->lod->shortenings);
    for (int32_t tries = 0; tries < MOST_SHORTENINGS && isfinite(c->lod->near_range); tries++) {
        size_t fitted = 0;
        c->room = c->view->budget / NODE_BYTES;
        while (fitted < 8 && fits(c, &c->lod->roots[fitted]))
            fitted++;
        if (fitted == 8)
            return;
        c->lod->near_range *= SHORTENING;
    }
}

/* What looks largest comes first, but only roughly: among those alike the order is the octree's, so
 * that each job finds in the cache the chunks that the last one used. */
static void ask_for(chooser *c, sward_lod_node *node, sight s) {
    const float size = (float)(SWARD_CHUNK << node->level);
    const float looks = c->view->is_live ? exp2f(floorf(log2f(size / (size + s.distance)))) : 1;
    const float urgency = (s.is_seen ? looks : UNSEEN_URGENCY * looks) * (1 + 1 / size) +
                          (node->is_urgent && s.is_seen ? SWARD_EDIT_URGENCY : 0);
    if (!node->ticket && !sward_block_is_empty(node->stale))
        c->failed |=
            !SWARD_PUSH(c->lod->wanted, (sward_lod_request){node, urgency, c->lod->wanted.count});
}

static bool are_children_ready(chooser *c, sward_lod_node *node, sight s) {
    bool are_ready = true;
    for (sward_lod_node *child = node->children; child < node->children + 8; child++) {
        const sight own = child->has_content ? (sight){0} : sight_of(c, child);
        if (own.is_needed)
            ask_for(c, child, (sight){own.distance, s.is_seen, true});
        are_ready &= !own.is_needed;
    }
    return are_ready;
}

/* Ground that has gone out of sight keeps its detail for as long as the budget allows. */
static bool wants_split(const chooser *c, const sward_lod_node *node, sight s) {
    const bool is_kept = node->is_split && 2 * c->lod->bytes < c->view->budget;
    return deserves_split(c, node, s, s.is_seen || is_kept ? 1 : UNSEEN_DETAIL);
}

static void merge(sward_lod_node *node) {
    for (size_t i = 0; node->is_split && i < 8; i++)
        merge(&node->children[i]);
    node->is_split = false;
}

static void choose(chooser *c, sward_lod_node *node) {
    const sight s = node->needs_job ? sight_of(c, node) : (sight){0};
    if (!s.is_needed) {
        drop_children(c->lod, node);
        drop_content(c->lod, node);
        return;
    }
    const bool wants = wants_split(c, node, s) && grow(c, node);
    const bool is_direct = !c->view->is_live || node->level > c->view->coarsest;
    if (wants && !node->is_split)
        node->is_split =
            is_direct || ((node->has_content || !s.is_seen) && are_children_ready(c, node, s));
    if (!wants && node->has_content)
        merge(node);
    c->is_merging |= !wants && node->is_split;
    if (!wants || !node->is_split)
        ask_for(c, node, s);
    if (!wants && !node->is_split &&
        (2 * c->lod->bytes > c->view->budget || !deserves_split(c, node, s, LINGER)))
        drop_children(c->lod, node);
    if (wants && node->is_split && node->has_content && 2 * c->lod->bytes > c->view->budget)
        drop_content(c->lod, node);
    for (size_t i = 0; wants && node->is_split && i < 8; i++)
        choose(c, &node->children[i]);
}

static void show(chooser *c, sward_lod_node *node, bool is_reached, uint64_t *key) {
    node->is_shown = is_reached && !node->is_split && node->has_content;
    if (node->is_shown && (node->content.seams || node->content.shoals))
        /* NOLINTNEXTLINE(bugprone-sizeof-expression): its items are pointers */
        c->failed |= !SWARD_PUSH(c->lod->shown, node);
    if (node->is_shown && node->needs_job)
        *key = sward_mix_key(*key, node->version);
    for (size_t i = 0; node->children && i < 8; i++)
        show(c, &node->children[i], is_reached && node->is_split, key);
}

/* Seams */

typedef struct seam {
    const sward_lod_node *node;
    size_t face;
    sward_face_cells *cells; /* null while it is only being named */
    uint64_t key;
} seam;

static void meet(seam *s, const sward_lod_node *other) {
    const size_t axis = s->face / 2;
    for (size_t i = 0; other->is_split && i < 8; i++)
        if ((i >> axis & 1) != s->face % 2)
            meet(s, &other->children[i]);
    if (other->is_split || !other->has_content || other->content.is_solid)
        return;
    const sward_face *facing =
        other->content.seams ? &other->content.seams->faces[s->face ^ 1] : NULL;
    if (facing && other->level == s->node->level &&
        facing->key == s->node->content.seams->faces[s->face].key)
        return;
    const sward_block own = sward_node_voxels(s->node->level, s->node->at);
    const sward_block its = sward_node_voxels(other->level, other->at);
    const int32_t offset[2] = {its.low[(axis + 1) % 3] - own.low[(axis + 1) % 3],
                               its.low[(axis + 2) % 3] - own.low[(axis + 2) % 3]};
    s->key = sward_mix_key(sward_mix_key(s->key, facing ? facing->key : 0),
                           (uint64_t)other->level * SWARD_FACES + s->face);
    s->key = sward_mix_key(sward_mix_key(s->key, (uint32_t)offset[0]), (uint32_t)offset[1]);
    sward_face_cells all;
    memset(&all, UINT8_MAX, sizeof all);
    if (s->cells)
        sward_face_expose(&s->cells[s->face], s->node->level, facing ? &facing->open : &all,
                          other->level, offset);
}

static uint64_t meet_neighbours(sward_lod *lod, const sward_lod_node *node,
                                sward_face_cells *cells) {
    static const sward_face_cells none = {{0}};
    seam s = {node, 0, cells, 0};
    for (; s.face < SWARD_FACES; s.face++) {
        int32_t at[3] = {node->at.x, node->at.y, node->at.z};
        at[s.face / 2] += s.face % 2 ? 1 : -1;
        const bool has_ground =
            memcmp(&node->content.seams->faces[s.face].filled, &none, sizeof none) != 0;
        const sward_lod_node *other =
            has_ground ? find_node(lod, node->level, (sward_cell){at[0], at[1], at[2]}, true)
                       : NULL;
        if (other)
            meet(&s, other);
    }
    return s.key;
}

static bool close_seams(sward_lod *lod, sward_lod_node *node) {
    if (!node->content.seams || meet_neighbours(lod, node, NULL) == node->seam_key)
        return true;
    sward_face_cells cells[SWARD_FACES] = {0};
    sward_chunk_mesh mesh = {0};
    const sward_cutting how = {.sorting = &lod->plan.sorting, .level = node->level};
    node->seam_key = meet_neighbours(lod, node, cells);
    node->version = ++lod->serial;
    sward_pieces_destroy(&node->caps);
    const bool closed = sward_seams_cap(node->content.seams, cells, &mesh) &&
                        sward_pieces_cut(&mesh, &how, &node->caps);
    sward_chunk_mesh_destroy(&mesh);
    if (!closed) {
        sward_pieces_destroy(&node->caps);
        node->seam_key = 0;
    }
    return closed;
}

/* Updating */

static int compare_urgency(const void *first, const void *second) {
    const sward_lod_request *a = first;
    const sward_lod_request *b = second;
    if (a->urgency != b->urgency)
        return a->urgency < b->urgency ? -1 : 1;
    return (a->order < b->order) - (a->order > b->order);
}

static bool is_same_view(const sward_lod_view *a, const sward_lod_view *b) {
    bool is_same = sward_cell_same(a->anchor, b->anchor) && a->near_range == b->near_range &&
                   a->range == b->range && a->coarsest == b->coarsest && a->budget == b->budget &&
                   a->is_live == b->is_live;
    for (size_t i = 0; i < 16; i++)
        is_same &=
            a->planes[i / 4][i % 4] == b->planes[i / 4][i % 4] && a->eye[i % 3] == b->eye[i % 3];
    return is_same;
}

static uint64_t show_all(chooser *c) {
    uint64_t key = 0;
    c->lod->shown.count = 0;
    for (size_t i = 0; i < 8; i++)
        show(c, &c->lod->roots[i], true, &key);
    return key;
}

/* Nodes differ too much for their count to tell what they will take. So once the last change has
 * shown, the detail gives way if it is over the budget, and comes back as the view moves on. */
static void restrain(const chooser *c, bool has_moved) {
    sward_lod *lod = c->lod;
    size_t triangles = 0;
    for (size_t i = 0; i < lod->shown.count; i++) {
        const sward_lod_node *node = lod->shown.items[i];
        const sward_pieces *ground = &node->content.ground;
        for (size_t k = sight_of(c, node).is_seen ? ground->list.count : 0; k-- > 0;)
            triangles +=
                ground->list.items[k].is_underside ? 0 : ground->list.items[k].index_count / 3;
        triangles += node->caps.indices.count && sight_of(c, node).is_seen
                         ? node->caps.indices.count / 3
                         : 0;
    }
    const size_t most = c->view->budget / TRIANGLE_BYTES;
    const bool has_shown = c->view->is_live ? !c->is_merging : !sward_lod_is_busy(lod);
    if (has_shown && triangles > most && lod->shortenings < MOST_SHORTENINGS &&
        isfinite(lod->near_range)) {
        lod->shortenings++;
        lod->is_current = false;
    } else if (has_moved && lod->shortenings && 10 * triangles < 7 * most && !lod->wanted.count) {
        lod->shortenings--;
        lod->is_current = false;
    }
}

bool sward_lod_update(sward_lod *lod, const sward_world *world, const sward_lod_view *view) {
    lod->has_changed = false;
    const bool has_moved = !is_same_view(&lod->view, view);
    lod->shortenings = has_moved && !view->is_live ? 0 : lod->shortenings;
    if (lod->is_current && !has_moved)
        return true;
    chooser c = {.lod = lod, .world = world, .view = view};
    for (int32_t i = 0; !lod->has_roots && i < 8; i++)
        start(lod, world, SWARD_TOP_LEVEL,
              (sward_cell){(i & 1) - 1, (i >> 1 & 1) - 1, (i >> 2) - 1}, &lod->roots[i]);
    lod->has_roots = lod->is_current = true;
    lod->view = *view;
    lod->wanted.count = 0;
    keep_to_budget(&c);
    for (size_t i = 0; i < 8; i++)
        choose(&c, &lod->roots[i]);
    if (lod->wanted.count)
        qsort(lod->wanted.items, lod->wanted.count, sizeof *lod->wanted.items, compare_urgency);
    const uint64_t serial = lod->serial;
    const uint64_t key = show_all(&c);
    for (size_t i = 0; key != lod->shown_key && i < lod->shown.count; i++)
        c.failed |= !close_seams(lod, lod->shown.items[i]);
    lod->has_changed = key != lod->shown_key;
    lod->shown_key = lod->serial == serial ? key : show_all(&c);
    restrain(&c, has_moved);
    lod->is_current &= !c.failed;
    lod->shown_key += c.failed; /* so that the seams are seen to again */
    return !c.failed;
}

bool sward_lod_next_job(sward_lod *lod, const sward_world *world, float least_urgency,
                        sward_node_job *job) {
    if (!lod->wanted.count || lod->wanted.items[lod->wanted.count - 1].urgency <= least_urgency)
        return false;
    const sward_lod_request request = lod->wanted.items[--lod->wanted.count];
    sward_lod_node *node = request.node;
    node->ticket = ++lod->serial;
    *job = (sward_node_job){.world = sward_world_share(world),
                            .level = node->level,
                            .at = node->at,
                            .ticket = node->ticket,
                            .urgency = request.urgency,
                            .cells = node->stale,
                            .mesh = node->kept,
                            .keeps_mesh = node->is_edited};
    node->kept = (sward_chunk_mesh){0};
    node->stale = (sward_block){0};
    node->is_urgent = false;
    lod->under_way++;
    return true;
}

void sward_lod_finish(sward_lod *lod, sward_node_job *job) {
    sward_lod_node *node = find_node(lod, job->level, job->at, false);
    if (node && node->ticket == job->ticket && job->failed) {
        node->stale = SWARD_ALL_CELLS;
        node->ticket = 0;
    } else if (node && node->ticket == job->ticket) {
        lod->bytes += sward_node_content_bytes(&job->content);
        lod->bytes -= sward_node_content_bytes(&node->content);
        SWARD_SWAP(node->content, job->content);
        SWARD_SWAP(node->kept, job->mesh);
        sward_pieces_destroy(&node->caps);
        node->has_content = true;
        node->ticket = node->seam_key = 0;
        node->version = ++lod->serial;
    }
    lod->under_way--;
    lod->is_current = false;
    sward_node_job_destroy(job);
}

/* Edits */

/* One that had no surface goes on showing none until its job is done, and holds up no others. */
static void reshape(sward_lod *lod, const sward_world *world, sward_lod_node *node,
                    sward_block changed) {
    enum { SPREAD = 4 }; /* cells round an edit that a coarse level changes in */
    const sward_block cells =
        sward_block_cells(node->at, sward_block_grow(sward_block_coarsen(changed, node->level),
                                                     node->level ? SPREAD : 0));
    const bool may_gain_sea = !node->needs_job && node->filling == SWARD_ALL_AIR &&
                              sward_node_has_sea(world, &lod->plan, node->level, node->at);
    if (!sward_block_is_empty(cells) || may_gain_sea) {
        classify(lod, world, node);
        node->is_edited = node->is_urgent = node->is_shown;
        node->stale = sward_block_join(node->stale, cells);
        if (!node->is_shown)
            drop_content(lod, node);
    }
    for (size_t i = 0; node->children && i < 8; i++)
        if (lod->plan.has_sea || !sward_block_is_empty(cells))
            reshape(lod, world, &node->children[i], changed);
}

void sward_lod_reshape(sward_lod *lod, const sward_world *world, sward_block changed) {
    for (size_t i = 0; lod->has_roots && !sward_block_is_empty(changed) && i < 8; i++)
        reshape(lod, world, &lod->roots[i], changed);
    lod->is_current = false;
}

static void relight(sward_lod *lod, sward_lod_node *node, sward_block changed) {
    if (node->needs_job && sward_daylight_depends(node->level, node->at, lod->plan.sun, changed)) {
        node->stale = SWARD_ALL_CELLS;
        node->is_edited = false;
        if (!node->is_shown)
            drop_content(lod, node);
    }
    for (size_t i = 0; node->children && i < 8; i++)
        relight(lod, &node->children[i], changed);
}

void sward_lod_relight(sward_lod *lod, sward_block changed) {
    for (size_t i = 0; i < 8; i++)
        relight(lod, &lod->roots[i], changed);
    lod->is_current = false;
}

void sward_lod_clear(sward_lod *lod) {
    for (size_t i = 0; i < 8; i++) {
        drop_children(lod, &lod->roots[i]);
        drop_content(lod, &lod->roots[i]);
    }
    lod->shown.count = lod->wanted.count = 0;
    lod->shortenings = 0;
    lod->has_roots = lod->is_current = false;
}

void sward_lod_destroy(sward_lod *lod) {
    sward_lod_clear(lod);
    sward_free(lod->shown.items);
    sward_free(lod->wanted.items);
    *lod = (sward_lod){0};
}
