#include "lib/formats/level/tiled/choice.h"

#include <string.h>

#include "lib/formats/level/tiled/tiles.h"

/* Lower is likelier, and all the layers of the best rank are taken. A collision layer is often
 * hidden, but so is an old draft, so where there are two ranks the second is for the hidden. */
enum {
    COLLISION,
    LIKE_COLLISION = COLLISION + 2,
    GROUND = LIKE_COLLISION + 2,
    GROUND_BACKDROP = GROUND + 2,
    SOLID_TILES,
    DRAWN_GROUND, /* shapes, beside tile layers, that are too much to be markers */
    PLAIN_TILES,
    PLAIN_BACKDROP,
    SCENERY_TILES,
    SCENERY_BACKDROP,
    UNLIKELY_TILES,
    SHAPES,
    TILE_OBJECTS,
    SCENERY_OBJECTS,
    NOT_GROUND,
};

enum { MANY_SHAPES = 8 };
#define NEARLY_ALL 0.98

bool sward_tiled_is_other_thing(const sward_tiled_item *item) {
    return item->solidity != SWARD_TILED_UNSAID
               ? item->solidity == SWARD_TILED_NOT_SOLID
               : sward_names_other_thing(item->name) || sward_names_other_thing(item->type);
}

static sward_layer_role role_of(const sward_tiled_item *item, bool has_tiles) {
    const sward_layer_role by_name = sward_role_of(item->name, has_tiles);
    const sward_layer_role by_type = sward_role_of(item->type, has_tiles);
    const sward_layer_role role =
        by_name == SWARD_ROLE_NONE || (by_type && by_type < by_name) ? by_type : by_name;
    if (item->solidity == SWARD_TILED_SOLID)
        return role && role < SWARD_ROLE_GROUND ? role : SWARD_ROLE_GROUND;
    return item->solidity == SWARD_TILED_NOT_SOLID ? SWARD_ROLE_OTHER_THING : role;
}

bool sward_tiled_is_marked(const sward_tiled_item *item) {
    const sward_layer_role role = role_of(item, false);
    return role && role <= SWARD_ROLE_PLATFORM;
}

static bool may_be_ground(const sward_tiled_object *object) {
    return (sward_tiled_is_shape(object) || object->kind == SWARD_TILED_TILE) &&
           !object->item.is_hidden && !sward_tiled_is_other_thing(&object->item);
}

static sward_point size_of(const sward_tiled_map *map, const sward_tiled_object *object) {
    if (object->kind != SWARD_TILED_POLYGON && object->kind != SWARD_TILED_POLYLINE)
        return (sward_point){fabs(object->size.x), fabs(object->size.y)};
    enum { MOST_TRIED = 64 }; /* a template's points count again for each instance */
    sward_box box = sward_box_empty();
    for (size_t i = 0; i < object->point_count; i += object->point_count / MOST_TRIED + 1)
        box = sward_box_with(box, map->points.items[object->first_point + i]);
    return sward_sub(box.max, box.min);
}

static void survey(const sward_tiled_map *map, sward_tiled_verdict *verdicts) {
    for (size_t i = 0; i < map->layers.count; i++) {
        const sward_tiled_layer *layer = &map->layers.items[i];
        sward_tiled_verdict *verdict = &verdicts[i];
        if (layer->item.parent != SWARD_NONE)
            *verdict = verdicts[layer->item.parent];
        verdict->offset = sward_add(verdict->offset, layer->item.offset);
        verdict->is_hidden |= layer->item.is_hidden;
        verdict->is_far |= layer->has_parallax;
        /* A layer's own name counts for more than its group's. */
        const sward_layer_role own = role_of(&layer->item, layer->kind != SWARD_TILED_OBJECTS);
        verdict->role = own ? own : verdict->role;
        verdict->has_tiles = layer->cell_count || layer->fault;
        verdict->area = (double)layer->cell_count * map->cell.x * map->cell.y;
    }
    for (size_t i = 0; i < map->objects.count; i++) {
        const sward_tiled_object *object = &map->objects.items[i];
        sward_tiled_verdict *verdict = &verdicts[object->item.parent];
        if (!may_be_ground(object))
            continue;
        verdict->has_shapes |= object->kind != SWARD_TILED_TILE;
        verdict->has_tiles |= object->kind == SWARD_TILED_TILE;
        verdict->has_marked |= sward_tiled_is_marked(&object->item);
        verdict->area += size_of(map, object).x * size_of(map, object).y;
    }
}

static bool is_within(const sward_tiled_map *map, uint32_t layer, const char *name) {
    for (; layer != SWARD_NONE; layer = map->layers.items[layer].item.parent)
        if (!strcmp(map->layers.items[layer].item.name, name))
            return true;
    return false;
}

static bool choose_named(const sward_tiled_map *map, const char *wanted,
                         sward_tiled_verdict *verdicts, sward_error *error) {
    const bool wants_all = !strcmp(wanted, "*");
    sward_name_list names = {""};
    bool found = wants_all;
    bool exists = false;
    for (uint32_t i = 0; i < map->layers.count; i++) {
        exists |= !strcmp(map->layers.items[i].item.name, wanted);
        if (map->layers.items[i].kind == SWARD_TILED_IMAGE)
            continue;
        sward_name_list_add(&names, map->layers.items[i].item.name);
        if (wants_all ? !verdicts[i].is_hidden : is_within(map, i, wanted))
            found = verdicts[i].is_chosen = verdicts[i].takes_tiles = true;
    }
    return found || SWARD_FAIL(error, "%s '%s'; the layers and groups are: %s",
                               exists ? "there is only an image in the layer" : "no layer is named",
                               wanted, sward_name_list_text(&names));
}

static int32_t rank_by_name(const sward_tiled_layer *layer, const sward_tiled_verdict *v) {
    static const int32_t ranks[] = {[SWARD_ROLE_COLLISION] = COLLISION,
                                    [SWARD_ROLE_LIKE_COLLISION] = LIKE_COLLISION,
                                    [SWARD_ROLE_GROUND] = GROUND,
                                    [SWARD_ROLE_PLATFORM] = GROUND};
    if (!v->has_shapes && !v->has_tiles)
        return NOT_GROUND;
    if (v->role && v->role <= SWARD_ROLE_PLATFORM)
        return ranks[v->role] + v->is_hidden;
    const bool is_unlikely = v->is_hidden || v->role == SWARD_ROLE_OTHER_THING;
    const bool is_scenery = v->role == SWARD_ROLE_SCENERY || v->is_far;
    if (layer->kind == SWARD_TILED_TILES)
        return is_unlikely ? UNLIKELY_TILES : is_scenery ? SCENERY_TILES : PLAIN_TILES;
    return is_unlikely     ? NOT_GROUND
           : is_scenery    ? SCENERY_OBJECTS
           : v->has_shapes ? SHAPES
                           : TILE_OBJECTS;
}

/* In cells. That of an infinite map is what its tiles span. */
static sward_point extent_of(const sward_tiled_map *map) {
    sward_box box = sward_box_empty();
    for (const sward_tiled_run *run = map->runs.items;
         map->is_infinite && run < SWARD_END(map->runs); run++)
        box =
            sward_box_join(box, (sward_box){{run->x, run->y}, {run->x + run->length, run->y + 1}});
    return box.max.x > box.min.x ? sward_sub(box.max, box.min) : map->size;
}

/* Tiles may say that they are solid, and a layer that fills the map is a sky or a floor. */
static bool rank_by_tiles(sward_tiled_map *map, const sward_tiled_layer *layer, sward_point extent,
                          sward_tiled_verdict *v, sward_error *error) {
    const double nearly_all = NEARLY_ALL * extent.x * extent.y;
    double shown = 0;
    for (size_t i = 0; i < layer->run_count; i++) {
        const sward_tiled_run *run = &map->runs.items[layer->first_run + i];
        sward_tiled_tile *tile = sward_tiled_find_tile(map, NULL, run->gid, error);
        if (!tile ||
            ((double)layer->cell_count >= nearly_all && !sward_tiled_shape_tile(map, tile, error)))
            return false;
        v->has_marked |= tile->solidity == SWARD_TILED_SOLID;
        shown += tile->form == SWARD_TILED_UNKNOWN || tile->outline.ring_count ? run->length : 0;
    }
    v->takes_marked = v->has_marked;
    if (v->has_marked && v->rank > SOLID_TILES)
        v->rank = SOLID_TILES;
    else if (!v->has_marked && layer->run_count && shown >= nearly_all)
        v->rank = v->rank < GROUND_BACKDROP ? GROUND_BACKDROP : v->rank + 1;
    return true;
}

static int32_t best_rank(const sward_tiled_map *map, const sward_tiled_verdict *verdicts) {
    int32_t best = NOT_GROUND;
    for (size_t i = 0; i < map->layers.count; i++)
        best = verdicts[i].rank < best ? verdicts[i].rank : best;
    return best;
}

static double area_of_rank(const sward_tiled_map *map, const sward_tiled_verdict *verdicts,
                           int32_t rank) {
    double area = 0;
    for (size_t i = 0; i < map->layers.count; i++)
        area += verdicts[i].rank == rank ? verdicts[i].area : 0;
    return area;
}

/* Markers have names and are few or small. Shapes that stand for the ground have none, and there is
 * about as much of them as of the tiles; or, against mere scenery, they run along the map. */
static bool shapes_are_ground(const sward_tiled_map *map, const sward_tiled_verdict *verdicts,
                              sward_point extent, int32_t tile_rank) {
    enum { MAP_PER_GROUND = 20 };
    const sward_point whole = sward_times(extent, map->cell);
    size_t count = 0;
    double area = 0;
    bool spans = false;
    for (const sward_tiled_object *at = map->objects.items; at < SWARD_END(map->objects); at++) {
        if (verdicts[at->item.parent].rank != SHAPES || !may_be_ground(at) ||
            at->kind == SWARD_TILED_TILE ||
            ((at->item.name[0] || at->item.type[0]) && !sward_tiled_is_marked(&at->item)))
            continue;
        const sward_point size = size_of(map, at);
        if (at->kind == SWARD_TILED_RECTANGLE && size.x * size.y >= NEARLY_ALL * whole.x * whole.y)
            continue;
        count++;
        area += size.x * size.y;
        spans |= 2 * size.x >= whole.x;
    }
    if (tile_rank == PLAIN_TILES)
        return count >= MANY_SHAPES && 2 * area >= area_of_rank(map, verdicts, tile_rank);
    return (count >= MANY_SHAPES || spans) && MAP_PER_GROUND * area >= whole.x * whole.y;
}

/* A few platforms are not the level, if a tile layer with a plain name has far more in it. */
static bool are_mere_platforms(const sward_tiled_map *map, const sward_tiled_verdict *verdicts,
                               int32_t best) {
    enum { FAR_MORE = 4 };
    for (size_t i = 0; i < map->layers.count; i++)
        if (verdicts[i].rank == best && verdicts[i].role != SWARD_ROLE_PLATFORM)
            return false;
    return FAR_MORE * area_of_rank(map, verdicts, best) < area_of_rank(map, verdicts, PLAIN_TILES);
}

static bool rank_all(sward_tiled_map *map, sward_tiled_verdict *verdicts, sward_error *error) {
    for (size_t i = 0; i < map->layers.count; i++)
        verdicts[i].rank = rank_by_name(&map->layers.items[i], &verdicts[i]);
    const int32_t by_name = best_rank(map, verdicts);
    const int32_t last_tried = by_name < GROUND            ? COLLISION - 1
                               : by_name < GROUND_BACKDROP ? GROUND + 1
                                                           : SCENERY_TILES;
    const sward_point extent = extent_of(map);
    for (size_t i = 0; i < map->layers.count; i++)
        if (map->layers.items[i].kind == SWARD_TILED_TILES && verdicts[i].rank <= last_tried &&
            !rank_by_tiles(map, &map->layers.items[i], extent, &verdicts[i], error))
            return false;
    const int32_t best = best_rank(map, verdicts);
    if (best >= PLAIN_TILES && best < SHAPES && shapes_are_ground(map, verdicts, extent, best))
        for (size_t i = 0; i < map->layers.count; i++)
            verdicts[i].rank = verdicts[i].rank == SHAPES ? DRAWN_GROUND : verdicts[i].rank;
    return true;
}

static void take_best(const sward_tiled_map *map, const sward_level_options *options,
                      sward_tiled_verdict *verdicts) {
    const int32_t best = best_rank(map, verdicts);
    const bool adds_plain = best < GROUND_BACKDROP && are_mere_platforms(map, verdicts, best);
    const bool adds_marked = best >= SOLID_TILES && best < SHAPES;
    sward_name_list passed_over[SWARD_TILED_LAYER_KINDS] = {{""}};
    for (size_t i = 0; i < map->layers.count; i++) {
        const sward_tiled_layer *layer = &map->layers.items[i];
        sward_tiled_verdict *v = &verdicts[i];
        v->is_chosen =
            best < NOT_GROUND && (v->rank == best || (adds_plain && v->rank == PLAIN_TILES));
        v->takes_tiles = v->rank < GROUND_BACKDROP || !v->has_shapes;
        if (!v->is_chosen && adds_marked && v->has_marked &&
            (v->rank == SHAPES || v->rank == TILE_OBJECTS))
            v->is_chosen = v->takes_marked = v->takes_tiles = true;
        if (v->is_chosen)
            sward_notify(options, "took %sthe layer '%s' as the ground",
                         v->takes_marked ? "what is marked as solid in " : "", layer->item.name);
        else
            sward_name_list_add(&passed_over[layer->kind], layer->item.name);
    }
    if (passed_over[SWARD_TILED_OBJECTS].text[0])
        sward_notify(options, "skipped object layers: %s", passed_over[SWARD_TILED_OBJECTS].text);
    if (passed_over[SWARD_TILED_TILES].text[0])
        sward_notify(options, "skipped tile layers: %s", passed_over[SWARD_TILED_TILES].text);
}

bool sward_tiled_choose(sward_tiled_map *map, const sward_level_options *options,
                        sward_tiled_verdict *verdicts, sward_error *error) {
    survey(map, verdicts);
    for (size_t i = 0; i < options->layer_count; i++)
        if (!choose_named(map, options->layers[i], verdicts, error))
            return false;
    if (options->layer_count)
        return true;
    if (!rank_all(map, verdicts, error))
        return sward_tiled_place_fault(map, 0, error);
    take_best(map, options, verdicts);
    return true;
}
