#include "lib/formats/level/svg/svg.h"

#include <string.h>

#include "lib/formats/level/layers.h"
#include "lib/formats/level/svg/walk.h"

/* Inkscape's label, Illustrator's name, and the id. */
static const char *const naming_attributes[] = {"label", "data-name", "id"};

static const char *layer_name(const sward_xml *xml, uint32_t node) {
    if (strcmp(sward_xml_name(xml, node), "g") != 0)
        return NULL;
    const char *name = NULL;
    for (size_t i = 0; !name && i < SWARD_COUNT(naming_attributes); i++)
        name = sward_xml_attribute(xml, node, naming_attributes[i]);
    return name;
}

/* Inkscape numbers every group, as in "g1234-5". */
static bool is_serial_number(const char *name) {
    return name[0] == 'g' && name[1] && !name[1 + strspn(name + 1, "0123456789-")];
}

static bool list_layers(const sward_svg_walk *walk, sward_document *document, sward_error *error) {
    uint32_t *depths = sward_alloc(walk->xml->nodes.count, sizeof *depths); /* of their children */
    bool has_room = depths != NULL;
    for (uint32_t node = 0; has_room && node < walk->xml->nodes.count; node++) {
        const uint32_t parent = walk->xml->nodes.items[node].parent;
        const char *name = layer_name(walk->xml, node);
        depths[node] = parent == SWARD_NONE ? 0 : depths[parent];
        if (name && (walk->chosen[node] || !is_serial_number(name)))
            has_room = sward_layer_add(document, name, walk->gave[node], depths[node]++);
    }
    sward_free(depths);
    return has_room || SWARD_FAIL_MEMORY(error);
}

static bool refuse_layer(const sward_xml *xml, const char *wanted, sward_error *error) {
    sward_name_list names = {""};
    for (uint32_t node = 0; node < xml->nodes.count; node++) {
        const char *name = layer_name(xml, node);
        if (name && !is_serial_number(name))
            sward_name_list_add(&names, name);
    }
    return SWARD_FAIL(error, "no layer, group or id is named '%s'; the layers are: %s", wanted,
                      sward_name_list_text(&names));
}

static bool choose_named(const sward_xml *xml, const char *wanted, bool *chosen,
                         sward_error *error) {
    bool found = false;
    for (uint32_t node = 0; node < xml->nodes.count; node++) {
        for (size_t i = 0; i < SWARD_COUNT(naming_attributes); i++) {
            const char *name = sward_xml_attribute(xml, node, naming_attributes[i]);
            if (name && !strcmp(name, wanted))
                found = chosen[node] = true;
        }
    }
    return found || refuse_layer(xml, wanted, error);
}

static bool is_hidden(const sward_svg_walk *walk, uint32_t node) {
    const sward_svg_style plain = sward_svg_default_style();
    for (; node != SWARD_NONE; node = walk->xml->nodes.items[node].parent)
        if (sward_svg_style_of(walk->sheet, node, &plain).not_displayed)
            return true;
    return false;
}

/* A collision layer is often hidden, but so is an old draft: visible layers come first. */
static bool choose_ground(const sward_svg_walk *walk, const sward_level_options *options,
                          bool *chosen) {
    bool found = false;
    for (int32_t hidden = 0; hidden <= 1 && !found; hidden++) {
        for (uint32_t node = 0; node < walk->xml->nodes.count; node++) {
            const char *name = layer_name(walk->xml, node);
            if (name && sward_names_ground(name) && is_hidden(walk, node) == hidden) {
                found = chosen[node] = true;
                sward_notify(options, "took the layer '%s' as the ground", name);
            }
        }
    }
    return found;
}

static void report_skipped(const sward_svg_walk *walk, const sward_level_options *options) {
    sward_notify_count(options, "skipped backdrops that cover the page", walk->backdrops);
    sward_notify_count(options, "skipped shapes with no fill", walk->unfilled);
    sward_notify_count(options, "skipped text and images", walk->text_and_images);
    sward_notify_count(options, "skipped <use> elements that refer to nothing here",
                       walk->broken_links);
    sward_notify_count(options, "ignored CSS transforms that SVG has no form of",
                       walk->unknown_transforms);
    sward_notify_count(options, "ignored clip paths and masks that are not plain shapes",
                       walk->ignored_stencils);
    sward_notify_count(options, "kept open paths whole, despite a clip path or mask",
                       walk->uncut_paths);
    sward_notify_count(options, "took white shapes that lie on dark ones as caves", walk->caves);
    if (walk->keep_dark_backdrops)
        sward_notify(options,
                     "took the dark backdrop as rock; if it is a sky, name the ground's layer");
    if (walk->cut_lines)
        sward_notify(options, "kept paths only as far as an error: %zu; the first is at %s: %s",
                     walk->cut_lines, walk->first_cut.place, walk->first_cut.cause);
}

static bool choose(sward_svg_walk *walk, const sward_level_options *options, bool *chosen,
                   sward_error *error) {
    for (size_t i = 0; i < options->layer_count; i++) {
        if (!strcmp(options->layers[i], "*"))
            walk->take_visible = true;
        else if (!choose_named(walk->xml, options->layers[i], chosen, error))
            return false;
    }
    if (!options->layer_count && !choose_ground(walk, options, chosen))
        walk->take_visible = walk->take_strokes = walk->skip_backdrops = true;
    walk->dig_caves = !options->layer_count || !walk->take_visible;
    return true;
}

static bool mark_scenery(const sward_svg_walk *walk, bool *scenery, sward_name_list *names) {
    for (uint32_t node = 0; walk->skip_backdrops && node < walk->xml->nodes.count; node++) {
        const char *name = layer_name(walk->xml, node);
        scenery[node] = name && sward_names_scenery(name);
        if (scenery[node])
            sward_name_list_add(names, name);
    }
    return names->text[0] != '\0';
}

/* Scenery is taken only if there is nothing else. */
static bool collect_foreground(const sward_svg_walk *plan, const sward_level_options *options,
                               sward_svg_walk *walk, sward_error *error) {
    bool *scenery = sward_alloc(plan->xml->nodes.count, sizeof *scenery);
    if (!scenery)
        return SWARD_FAIL_MEMORY(error);
    sward_name_list names = {""};
    const bool has_scenery = mark_scenery(plan, scenery, &names);
    *walk = *plan;
    walk->scenery = scenery;
    const bool collected = sward_svg_collect(walk, error);
    walk->scenery = NULL;
    sward_free(scenery);
    if (!collected || !has_scenery)
        return collected;
    if (walk->splines->count) {
        sward_notify(options, "skipped as scenery: %s", names.text);
        return true;
    }
    *walk = *plan;
    return sward_svg_collect(walk, error);
}

static bool collect_ground(const sward_svg_walk *plan, const sward_level_options *options,
                           sward_error *error) {
    sward_svg_walk walk;
    if (!collect_foreground(plan, options, &walk, error))
        return false;
    if (walk.has_dark_backdrop && walk.has_tunnels) {
        sward_svg_walk again = *plan;
        again.keep_dark_backdrops = true;
        sward_splines_destroy(plan->splines);
        if (!collect_foreground(&again, options, &walk, error))
            return false;
    }
    if (walk.backdrops && !walk.splines->count) { /* with nothing before it, it is the ground */
        walk = *plan;
        walk.skip_backdrops = false;
        if (!sward_svg_collect(&walk, error))
            return false;
    }
    if (walk.cut_lines && !walk.splines->count) {
        if (error)
            *error = walk.first_cut;
        return false;
    }
    report_skipped(&walk, options);
    return walk.splines->count ||
           SWARD_FAIL_AT_NODE(error, walk.xml, 0, "no ground: %s no visible filled shape%s",
                              walk.take_visible ? "the drawing has" : "the chosen layers have",
                              walk.take_visible && !walk.take_strokes ? "" : " or stroke");
}

bool sward_svg_read(sward_xml *xml, const sward_level_options *options, sward_document *document,
                    sward_error *error) {
    sward_svg_sheet sheet = {0};
    bool *chosen = sward_alloc(xml->nodes.count, sizeof *chosen);
    sward_svg_walk walk = {.xml = xml,
                           .sheet = &sheet,
                           .chosen = chosen,
                           .splines = &document->splines,
                           .gave = sward_alloc(xml->nodes.count, sizeof(bool))};
    const bool read = chosen && walk.gave && sward_svg_sheet_read(xml, &sheet)
                          ? choose(&walk, options, chosen, error) &&
                                collect_ground(&walk, options, error) &&
                                list_layers(&walk, document, error)
                          : SWARD_FAIL_MEMORY(error);
    sward_svg_sheet_destroy(&sheet);
    sward_free(chosen);
    sward_free(walk.gave);
    return read;
}
