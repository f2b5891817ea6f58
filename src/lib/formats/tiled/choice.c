#include "lib/formats/tiled/choice.h"

#include <string.h>

#include "lib/formats/layers.h"

bool sward_tiled_is_other_thing(const sward_tiled_item *item) {
    return sward_names_other_thing(item->name) || sward_names_other_thing(item->type);
}

bool sward_tiled_is_shape(const sward_tiled_object *object) {
    if (object->kind <= SWARD_TILED_CAPSULE)
        return object->size.x != 0 && object->size.y != 0;
    return object->kind < SWARD_TILED_POINT && object->point_count >= 2;
}

static void survey(const sward_tiled_map *map, sward_tiled_verdict *verdicts) {
    for (size_t i = 0; i < map->layers.count; i++) {
        const sward_tiled_layer *layer = &map->layers.items[i];
        sward_tiled_verdict *verdict = &verdicts[i];
        if (layer->item.parent != SWARD_NONE)
            *verdict = verdicts[layer->item.parent];
        verdict->offset = sward_add(verdict->offset, layer->item.offset);
        verdict->is_hidden |= layer->item.is_hidden;
        /* A layer's own name counts for more than its group's. */
        if (layer->is_collidable || sward_names_ground(layer->item.name) ||
            sward_names_ground(layer->item.type)) {
            verdict->is_ground = true;
            verdict->is_other_thing = false;
        } else if (sward_tiled_is_other_thing(&layer->item)) {
            verdict->is_ground = false;
            verdict->is_other_thing = true;
        }
    }
    for (size_t i = 0; i < map->objects.count; i++)
        verdicts[map->objects.items[i].item.parent].has_shapes |=
            sward_tiled_is_shape(&map->objects.items[i]);
}

static bool can_hold_objects(const sward_tiled_layer *layer) {
    return layer->kind == SWARD_TILED_GROUP || layer->kind == SWARD_TILED_OBJECTS;
}

static bool refuse_layer(const sward_tiled_map *map, const char *wanted, sward_error *error) {
    sward_name_list names = {""};
    bool exists = false;
    for (size_t i = 0; i < map->layers.count; i++) {
        const sward_tiled_layer *layer = &map->layers.items[i];
        exists |= !strcmp(layer->item.name, wanted);
        if (can_hold_objects(layer))
            sward_name_list_add(&names, layer->item.name);
    }
    return SWARD_FAIL(error, "%s '%s'; the object layers and groups are: %s",
                      exists ? "there are only tiles or an image in the layer"
                             : "no layer is named",
                      wanted, sward_name_list_text(&names));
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
    bool found = wants_all;
    for (uint32_t i = 0; i < map->layers.count; i++)
        if (can_hold_objects(&map->layers.items[i]) &&
            (wants_all ? !verdicts[i].is_hidden : is_within(map, i, wanted)))
            found = verdicts[i].is_chosen = true;
    return found || refuse_layer(map, wanted, error);
}

/* Lower is likelier. A collision layer is often hidden, but so is an old draft. */
enum { VISIBLE_GROUND, HIDDEN_GROUND, MAY_BE_GROUND, NOT_GROUND };

static int32_t rank(const sward_tiled_verdict *verdict) {
    if (!verdict->has_shapes || verdict->is_other_thing)
        return NOT_GROUND;
    if (verdict->is_ground)
        return verdict->is_hidden ? HIDDEN_GROUND : VISIBLE_GROUND;
    return verdict->is_hidden ? NOT_GROUND : MAY_BE_GROUND;
}

static void guess(const sward_tiled_map *map, const sward_level_options *options,
                  sward_tiled_verdict *verdicts) {
    int32_t best = MAY_BE_GROUND;
    for (size_t i = 0; i < map->layers.count; i++)
        if (rank(&verdicts[i]) < best)
            best = rank(&verdicts[i]);
    sward_name_list passed_over = {""};
    for (size_t i = 0; i < map->layers.count; i++) {
        const sward_tiled_layer *layer = &map->layers.items[i];
        verdicts[i].is_chosen = rank(&verdicts[i]) == best;
        if (verdicts[i].is_chosen)
            sward_notify(options, "took the layer '%s' as the ground", layer->item.name);
        else if (layer->kind == SWARD_TILED_OBJECTS)
            sward_name_list_add(&passed_over, layer->item.name);
    }
    if (passed_over.text[0])
        sward_notify(options, "skipped object layers: %s", passed_over.text);
}

bool sward_tiled_choose(const sward_tiled_map *map, const sward_level_options *options,
                        sward_tiled_verdict *verdicts, sward_error *error) {
    survey(map, verdicts);
    for (size_t i = 0; i < options->layer_count; i++)
        if (!choose_named(map, options->layers[i], verdicts, error))
            return false;
    if (!options->layer_count)
        guess(map, options, verdicts);
    return true;
}
