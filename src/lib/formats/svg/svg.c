#include "lib/formats/svg/svg.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "lib/formats/svg/walk.h"
#include "lib/terrain/rings.h"

static void notify(const sward_level_options *options, const char *format, ...) SWARD_PRINTF(2);

static void notify(const sward_level_options *options, const char *format, ...) {
    if (!options->notice)
        return;
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    options->notice(options->user, text);
}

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

static bool refuse_layer(const sward_xml *xml, const char *wanted, sward_error *error) {
    char names[300] = "";
    for (uint32_t node = 0; node < xml->nodes.count; node++) {
        const char *name = layer_name(xml, node);
        const size_t used = strlen(names);
        if (name)
            snprintf(names + used, sizeof names - used, "%s'%s'", used ? ", " : "", name);
    }
    return SWARD_FAIL(error, "no layer, group or id is named '%s'; the layers are: %s", wanted,
                      names[0] ? names : "none");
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

static bool is_letter(char letter) {
    return (letter | ('a' - 'A')) >= 'a' && (letter | ('a' - 'A')) <= 'z';
}

/* "Ground", "terrain_02" and "Collisions" do. "Background" and "Ground shadow" do not. */
static bool names_ground(const char *name) {
    static const char *const words[] = {"collision", "collisions", "ground", "terrain"};
    char letters[16] = "";
    for (size_t length = 0; *name && length + 1 < sizeof letters; name++)
        if (is_letter(*name))
            letters[length++] = (char)(*name | ('a' - 'A'));
    for (size_t i = 0; i < SWARD_COUNT(words); i++)
        if (!strcmp(letters, words[i]))
            return true;
    return false;
}

static bool is_hidden(const sward_svg_walk *walk, uint32_t node) {
    for (; node != SWARD_NONE; node = walk->xml->nodes.items[node].parent)
        if (sward_svg_style_of(walk->xml, walk->sheet, node, (sward_svg_style){0}).not_displayed)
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
            if (name && names_ground(name) && is_hidden(walk, node) == hidden) {
                found = chosen[node] = true;
                notify(options, "took the layer '%s' as the ground", name);
            }
        }
    }
    return found;
}

static bool covers_page(const sward_rings *rings, sward_box page) {
    const sward_box box = sward_box_round(rings->points, rings->point_count);
    const sward_point size = sward_sub(box.max, box.min);
    const sward_box inner = sward_box_grow(page, -0.01 * sward_min(size.x, size.y));
    return rings->ring_count == 1 && fabs(sward_ring_area(rings, 0)) > 0.99 * size.x * size.y &&
           box.min.x <= inner.min.x && box.min.y <= inner.min.y && box.max.x >= inner.max.x &&
           box.max.y >= inner.max.y;
}

static void drop_backdrops(sward_svg_walk *walk, const sward_level_options *options) {
    sward_shape *shapes = walk->shapes.items;
    size_t backdrops = 0;
    for (size_t i = 0; walk->page.min.x < walk->page.max.x && i < walk->shapes.count; i++)
        backdrops += covers_page(&shapes[i].rings, walk->page);
    if (!backdrops || backdrops == walk->shapes.count)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < walk->shapes.count; i++) {
        if (covers_page(&shapes[i].rings, walk->page))
            sward_rings_destroy(&shapes[i].rings);
        else
            shapes[kept++] = shapes[i];
    }
    walk->shapes.count = kept;
    notify(options, "skipped backdrops that cover the page: %zu", backdrops);
}

static void report_skipped(const sward_svg_walk *walk, const sward_level_options *options) {
    if (walk->unfilled)
        notify(options, "skipped shapes with no fill: %zu", walk->unfilled);
    if (walk->text_and_images)
        notify(options, "skipped text and images: %zu", walk->text_and_images);
    if (walk->broken_links)
        notify(options, "skipped <use> elements that refer to nothing here: %zu",
               walk->broken_links);
    if (walk->unknown_transforms)
        notify(options, "ignored CSS transforms that SVG has no form of: %zu",
               walk->unknown_transforms);
    if (walk->clipped)
        notify(options, "ignored clip paths and masks: %zu", walk->clipped);
}

static bool collect_ground(sward_svg_walk *walk, const sward_level_options *options, bool *chosen,
                           sward_error *error) {
    for (size_t i = 0; i < options->layer_count; i++) {
        if (!strcmp(options->layers[i], "*"))
            walk->take_visible = true;
        else if (!choose_named(walk->xml, options->layers[i], chosen, error))
            return false;
    }
    const bool guesses = !options->layer_count;
    if (guesses)
        walk->take_visible = !choose_ground(walk, options, chosen);
    if (!sward_svg_collect(walk, error))
        return false;
    if (guesses && walk->take_visible)
        drop_backdrops(walk, options);
    report_skipped(walk, options);
    return walk->shapes.count ||
           SWARD_FAIL_AT_NODE(error, walk->xml, 0, "no ground: %s no visible filled shape",
                              walk->take_visible ? "the drawing has" : "the chosen layers have");
}

static bool read_document(sward_xml *xml, const sward_level_options *options, sward_level *level,
                          sward_error *error) {
    const char *root = sward_xml_name(xml, 0);
    if (strcmp(root, "svg") != 0)
        return SWARD_FAIL_AT_NODE(error, xml, 0, "expected SVG, but the root element is <%s>",
                                  root);
    sward_svg_sheet sheet = {0};
    bool *chosen = sward_alloc(xml->nodes.count, sizeof *chosen);
    sward_svg_walk walk = {.xml = xml, .sheet = &sheet, .chosen = chosen};
    const bool read = chosen && sward_svg_sheet_read(xml, &sheet)
                          ? collect_ground(&walk, options, chosen, error)
                          : SWARD_FAIL_MEMORY(error);
    *level = (sward_level){walk.shapes.items, walk.shapes.count};
    sward_free(sheet.items);
    sward_free(chosen);
    return read;
}

bool sward_svg_read(const char *text, size_t size, const sward_level_options *options,
                    sward_level *level, sward_error *error) {
    sward_xml xml;
    const bool read =
        sward_xml_read(text, size, &xml, error) && read_document(&xml, options, level, error);
    sward_xml_destroy(&xml);
    return read;
}
