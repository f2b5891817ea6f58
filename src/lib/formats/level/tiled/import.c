/* Draws the objects and tiles of the chosen layers, and reports the rest. */
#include <string.h>

#include "lib/formats/level/layers.h"
#include "lib/formats/level/tiled/tile_ground.h"
#include "lib/formats/level/tiled/tiles.h"

#define FAIL_AT(in, source, ...)                \
    (sward_error_set((in)->error, __VA_ARGS__), \
     (in)->map->blame((in)->map->tree, source, (in)->error), false)

typedef struct importer {
    sward_tiled_map *map;
    const sward_level_options *options;
    sward_document *document;
    sward_error *error;
    size_t layers[SWARD_TILED_LAYER_KINDS];
    size_t without_outline[SWARD_TILED_OBJECT_KINDS];
    size_t empty, hidden, other_things;
    size_t points;
    sward_tile_ground tiles;
} importer;

static void mark_taken(const importer *in, uint32_t layer) {
    for (; layer != SWARD_NONE; layer = in->map->layers.items[layer].item.parent)
        in->document->layers.items[layer].is_taken = true;
}

static bool draw(importer *in, const sward_tiled_object *object, sward_point layer_offset) {
    sward_splines *splines = &in->document->splines;
    const size_t index = splines->count;
    sward_pen pen = {.splines = splines,
                     .transform = sward_affine_rotation(object->degrees),
                     .rule = SWARD_EVEN_ODD,
                     .fills = object->kind != SWARD_TILED_POLYLINE,
                     .strokes = true,
                     .points = in->points};
    pen.transform.origin = sward_add(layer_offset, object->item.offset);
    sward_tiled_draw_object(in->map, object, &pen);
    if (!sward_pen_finish(&pen, in->error)) {
        in->map->blame(in->map->tree, object->item.source, in->error);
        return false;
    }
    in->points = pen.points;
    if (splines->count == index) {
        in->empty++;
        return true;
    }
    mark_taken(in, object->item.parent);
    return sward_spline_in_range(&splines->items[index]) ||
           FAIL_AT(in, object->item.source, "this object has a point over 1e15 from zero");
}

static bool take_object(importer *in, const sward_tiled_object *object,
                        const sward_tiled_verdict *layer) {
    const bool is_tile = object->kind == SWARD_TILED_TILE && layer->takes_tiles;
    if (object->kind >= SWARD_TILED_POINT && !is_tile) {
        in->without_outline[object->kind]++;
    } else if (!is_tile && !sward_tiled_is_shape(object)) {
        in->empty++;
    } else if (object->item.is_hidden) {
        in->hidden++;
    } else if (!in->options->layer_count &&
               (sward_tiled_is_other_thing(&object->item) ||
                (layer->takes_marked && !sward_tiled_is_marked(&object->item)))) {
        in->other_things++;
    } else if (is_tile) {
        mark_taken(in, object->item.parent);
        return sward_tile_ground_add_object(&in->tiles, object, layer->offset, in->error) ||
               sward_tiled_place_fault(in->map, object->item.source, in->error);
    } else {
        return draw(in, object, layer->offset);
    }
    return true;
}

static bool take_cells(importer *in, uint32_t index, const sward_tiled_verdict *verdict) {
    const sward_tiled_layer *layer = &in->map->layers.items[index];
    if (layer->fault) {
        sward_error_set(in->error, "in the layer '%s': %s", sward_name_of(layer->item.name).text,
                        layer->fault->cause);
        sward_error_place(in->error, "%s", layer->fault->place);
        return false;
    }
    if (layer->run_count)
        mark_taken(in, index);
    return sward_tile_ground_add_layer(&in->tiles, layer, verdict, in->error) ||
           sward_tiled_place_fault(in->map, layer->item.source, in->error);
}

static void report_skipped(const importer *in) {
    const sward_level_options *options = in->options;
    const size_t *objects = in->without_outline;
    if (in->map->missing_art.text[0])
        sward_notify(options,
                     "tiles are whole cells where their tileset or image cannot be read: %s",
                     in->map->missing_art.text);
    sward_notify_count(options, "skipped tiles that are not marked as solid",
                       in->tiles.other_things);
    sward_notify_count(options, "skipped image layers", in->layers[SWARD_TILED_IMAGE]);
    sward_notify_count(options, "skipped tile objects", objects[SWARD_TILED_TILE]);
    sward_notify_count(options, "skipped point objects", objects[SWARD_TILED_POINT]);
    sward_notify_count(options, "skipped text objects", objects[SWARD_TILED_TEXT]);
    if (in->map->missing_templates.text[0])
        sward_notify(options, "skipped objects whose templates were not found: %s",
                     in->map->missing_templates.text);
    sward_notify_count(options, "skipped objects with no size", in->empty);
    sward_notify_count(options, "skipped hidden objects", in->hidden);
    sward_notify_count(options, "skipped objects named as coins, enemies, triggers and the like",
                       in->other_things);
}

static bool explain_no_ground(const importer *in) {
    if (!in->layers[SWARD_TILED_OBJECTS] && !in->layers[SWARD_TILED_TILES])
        return FAIL_AT(in, 0, "no ground: the map has no tile layer and no object layer");
    if (in->map->missing_templates.text[0])
        return FAIL_AT(in, 0, "no ground, and these templates were not found: %s",
                       in->map->missing_templates.text);
    sward_name_list names = {""};
    for (size_t i = 0; i < in->map->layers.count; i++)
        if (in->map->layers.items[i].kind == SWARD_TILED_OBJECTS ||
            in->map->layers.items[i].kind == SWARD_TILED_TILES)
            sward_name_list_add(&names, in->map->layers.items[i].item.name);
    return FAIL_AT(
        in, 0, "no ground: %s; the layers are: %s",
        in->options->layer_count
            ? "the chosen layers have no tile and no visible shape"
            : "there are no tiles, and no visible shape looks like ground, so name a layer to take",
        names.text);
}

static bool take_layers(importer *in, const sward_tiled_verdict *verdicts) {
    const sward_tiled_map *map = in->map;
    for (size_t i = 0; i < map->layers.count; i++) {
        in->layers[map->layers.items[i].kind]++;
        const uint32_t parent = map->layers.items[i].item.parent;
        const uint32_t depth = parent < i ? in->document->layers.items[parent].depth + 1 : 0;
        if (!sward_layer_add(in->document, map->layers.items[i].item.name, false, depth))
            return SWARD_FAIL_MEMORY(in->error);
    }
    for (uint32_t i = 0; i < map->layers.count; i++)
        if (verdicts[i].is_chosen && map->layers.items[i].kind == SWARD_TILED_TILES &&
            !take_cells(in, i, &verdicts[i]))
            return false;
    for (size_t i = 0; i < map->objects.count; i++) {
        const sward_tiled_verdict *layer = &verdicts[map->objects.items[i].item.parent];
        if (layer->is_chosen && !take_object(in, &map->objects.items[i], layer))
            return false;
    }
    sward_pen pen = {&in->document->splines, SWARD_AFFINE_IDENTITY, SWARD_NONZERO,
                     .points = in->points};
    if (!sward_tile_ground_draw(&in->tiles, &pen, in->error))
        return sward_tiled_place_fault(map, 0, in->error);
    report_skipped(in);
    return in->document->splines.count || explain_no_ground(in);
}

bool sward_tiled_import(sward_tiled_map *map, const sward_level_options *options,
                        sward_document *document, sward_error *error) {
    importer in = {.map = map,
                   .options = options,
                   .document = document,
                   .error = error,
                   .tiles = {map, .is_guess = !options->layer_count}};
    map->no_tileset.anchor = (sward_point){0, 1};
    if (map->orientation[0] && strcmp(map->orientation, "orthogonal") != 0)
        return FAIL_AT(&in, 0, "this map is %.32s, and only orthogonal maps are read",
                       map->orientation);
    sward_tiled_verdict *verdicts =
        map->strings.failed ? NULL : sward_alloc(map->layers.count, sizeof *verdicts);
    if (!verdicts)
        return SWARD_FAIL_MEMORY(error);
    const bool read =
        sward_tiled_choose(map, options, verdicts, error) && take_layers(&in, verdicts);
    sward_cell_union_destroy(&in.tiles.merged);
    sward_free(verdicts);
    return read;
}
