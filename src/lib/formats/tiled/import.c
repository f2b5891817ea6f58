/* Draws the objects of the chosen layers, and reports the rest. */
#include <string.h>

#include "lib/formats/layers.h"
#include "lib/formats/tiled/choice.h"
#include "lib/level/pen.h"

#define FAIL_AT(in, source, ...)                \
    (sward_error_set((in)->error, __VA_ARGS__), \
     (in)->map->blame((in)->map->tree, source, (in)->error), false)

typedef struct importer {
    const sward_tiled_map *map;
    const sward_level_options *options;
    sward_document *document;
    sward_error *error;
    size_t layers[SWARD_TILED_LAYER_KINDS];
    size_t without_outline[SWARD_TILED_OBJECT_KINDS];
    size_t empty, hidden, other_things;
    size_t points;
} importer;

static void draw_points(const sward_tiled_map *map, const sward_tiled_object *object,
                        sward_pen *pen) {
    for (size_t i = 0; i < object->point_count; i++)
        (i ? sward_pen_line : sward_pen_move)(pen, map->points.items[object->first_point + i]);
}

static void draw_box(const sward_tiled_object *object, sward_pen *pen) {
    const sward_point corner = {sward_min(object->size.x, 0), sward_min(object->size.y, 0)};
    const sward_point size = {fabs(object->size.x), fabs(object->size.y)};
    const double radius = object->kind == SWARD_TILED_CAPSULE ? sward_min(size.x, size.y) / 2 : 0;
    sward_pen_box(pen, corner, size,
                  object->kind == SWARD_TILED_ELLIPSE ? sward_scale(size, 0.5)
                                                      : (sward_point){radius, radius});
}

static bool draw(importer *in, const sward_tiled_object *object, sward_point layer_offset) {
    sward_figures *figures = &in->document->figures;
    const size_t index = figures->count;
    sward_pen pen = {.figures = figures,
                     .transform = sward_affine_rotation(object->degrees),
                     .rule = SWARD_EVEN_ODD,
                     .fills = object->kind != SWARD_TILED_POLYLINE,
                     .strokes = true,
                     .points = in->points};
    pen.transform.origin = sward_add(layer_offset, object->item.offset);
    if (object->kind >= SWARD_TILED_POLYGON)
        draw_points(in->map, object, &pen);
    else
        draw_box(object, &pen);
    if (!sward_pen_finish(&pen, in->error)) {
        in->map->blame(in->map->tree, object->item.source, in->error);
        return false;
    }
    in->points = pen.points;
    if (figures->count == index) {
        in->empty++;
        return true;
    }
    for (uint32_t layer = object->item.parent; layer != SWARD_NONE;
         layer = in->map->layers.items[layer].item.parent)
        in->document->layers.items[layer].is_taken = true;
    return sward_figure_in_range(&figures->items[index]) ||
           FAIL_AT(in, object->item.source, "this object has a point over 1e15 from zero");
}

static bool take_object(importer *in, const sward_tiled_object *object, sward_point layer_offset) {
    if (object->kind >= SWARD_TILED_POINT)
        in->without_outline[object->kind]++;
    else if (!sward_tiled_is_shape(object))
        in->empty++;
    else if (object->item.is_hidden)
        in->hidden++;
    else if (!in->options->layer_count && sward_tiled_is_other_thing(&object->item))
        in->other_things++;
    else
        return draw(in, object, layer_offset);
    return true;
}

static void report_skipped(const importer *in) {
    const sward_level_options *options = in->options;
    const size_t *objects = in->without_outline;
    sward_notify_count(options, "skipped tile layers", in->layers[SWARD_TILED_TILES]);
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
    if (!in->layers[SWARD_TILED_OBJECTS])
        return FAIL_AT(in, 0, "no ground: %s; draw the ground as shapes in an object layer",
                       in->layers[SWARD_TILED_TILES]
                           ? "the map has only tile layers, and tiles have no outline"
                           : "the map has no object layer");
    if (in->map->missing_templates.text[0])
        return FAIL_AT(in, 0, "no ground, and these templates were not found: %s",
                       in->map->missing_templates.text);
    sward_name_list names = {""};
    for (size_t i = 0; i < in->map->layers.count; i++)
        if (in->map->layers.items[i].kind == SWARD_TILED_OBJECTS)
            sward_name_list_add(&names, in->map->layers.items[i].item.name);
    return FAIL_AT(in, 0, "no ground: %s; the object layers are: %s",
                   in->options->layer_count
                       ? "the chosen layers have no visible shape"
                       : "no visible shape looks like ground, so name a layer to take",
                   names.text);
}

static bool take_layers(importer *in, const sward_tiled_verdict *verdicts) {
    const sward_tiled_map *map = in->map;
    for (size_t i = 0; i < map->layers.count; i++) {
        in->layers[map->layers.items[i].kind]++;
        if (!sward_layer_add(in->document, map->layers.items[i].item.name, false))
            return SWARD_FAIL_MEMORY(in->error);
    }
    for (size_t i = 0; i < map->objects.count; i++) {
        const sward_tiled_verdict *layer = &verdicts[map->objects.items[i].item.parent];
        if (layer->is_chosen && !take_object(in, &map->objects.items[i], layer->offset))
            return false;
    }
    report_skipped(in);
    return in->document->figures.count || explain_no_ground(in);
}

bool sward_tiled_import(const sward_tiled_map *map, const sward_level_options *options,
                        sward_document *document, sward_error *error) {
    importer in = {.map = map, .options = options, .document = document, .error = error};
    if (map->orientation[0] && strcmp(map->orientation, "orthogonal") != 0)
        return FAIL_AT(&in, 0, "this map is %.32s, and only orthogonal maps are read",
                       map->orientation);
    sward_tiled_verdict *verdicts = sward_alloc(map->layers.count, sizeof *verdicts);
    if (!verdicts)
        return SWARD_FAIL_MEMORY(error);
    const bool read =
        sward_tiled_choose(map, options, verdicts, error) && take_layers(&in, verdicts);
    sward_free(verdicts);
    return read;
}

void sward_tiled_map_destroy(sward_tiled_map *map) {
    for (size_t i = 0; i < map->templates.count; i++)
        sward_free(map->templates.items[i]);
    sward_free(map->templates.items);
    sward_lookup_destroy(&map->template_names);
    sward_free(map->layers.items);
    sward_free(map->objects.items);
    sward_free(map->points.items);
    *map = (sward_tiled_map){0};
}
