#include "lib/formats/level/sward_file.h"

#include <string.h>

#include "lib/base/number.h"
#include "lib/formats/json_text.h"
#include "lib/formats/level/layers.h"
#include "lib/formats/look_json.h"

#define LIMIT SWARD_COORDINATE_LIMIT
#define STOCK_STYLE "stone"

typedef const sward_json_tree tree;

static const char *const corner_names[] = {"round", "mitre", "square"};

/* Which of `words` is `word`, or `count` if none is. */
static size_t find_word(const char *word, const char *const *words, size_t count) {
    size_t i = 0;
    while (i < count && strcmp(word, words[i]) != 0)
        i++;
    return i;
}

static bool refuse_word(tree *json, const sward_json_value *at, const char *noun, const char *word,
                        const char *const *words, size_t count) {
    sward_name_list known = {""};
    for (size_t i = 0; i < count; i++)
        sward_name_list_add(&known, words[i]);
    return SWARD_FAIL_AT_VALUE(json, at, "unknown %s '%.64s': expected one of %s", noun, word,
                               known.text);
}

/* Sorts an object's members into `found`, by their keys, leaving null for those it lacks. */
static bool read_members(tree *json, const sward_json_value *object, const char *const *keys,
                         size_t count, const sward_json_value **found) {
    if (!sward_json_is(json, object, SWARD_JSON_OBJECT))
        return false;
    for (const sward_json_value *member = sward_json_first(object); member;
         member = sward_json_next(member)) {
        const char *key = sward_json_name(json, member);
        const size_t which = find_word(key, keys, count);
        if (which == count)
            return refuse_word(json, member, "key", key, keys, count);
        if (found[which])
            return SWARD_FAIL_AT_VALUE(json, member, "'%s' is given twice", key);
        found[which] = member;
    }
    return true;
}

static bool read_choice(tree *json, const sward_json_value *member, const char *const *words,
                        size_t count, size_t *choice) {
    if (!member)
        return true;
    const char *word = sward_json_text(json, member);
    *choice = find_word(word, words, count);
    return sward_json_is(json, member, SWARD_JSON_STRING) &&
           (*choice < count ||
            refuse_word(json, member, sward_json_name(json, member), word, words, count));
}

static bool add_style(tree *json, const sward_json_value *name, sward_document *document,
                      uint32_t *style) {
    const char *text = sward_json_text(json, name);
    if (strlen(text) >= SWARD_NAME_SIZE)
        return SWARD_FAIL_AT_VALUE(json, name, "a name may have at most %d bytes",
                                   SWARD_NAME_SIZE - 1);
    *style = sward_document_style(document, text);
    if (*style != SWARD_NONE)
        return true;
    return document->styles.count < SWARD_MAX_STYLES
               ? SWARD_FAIL_MEMORY(json->error)
               : SWARD_FAIL_AT_VALUE(json, name, "a level may have at most %d styles",
                                     SWARD_MAX_STYLES);
}

static bool read_file_name(tree *json, const sward_json_value *member, sward_style *style,
                           uint32_t which) {
    if (!member)
        return true;
    const char *name = sward_json_text(json, member);
    if (!name[0])
        return SWARD_FAIL_AT_VALUE(json, member, "bad '%s': expected the name of %s",
                                   sward_style_file_name(which),
                                   which < SWARD_TEXTURE_SLOTS ? "an image file" : "a theme");
    return sward_style_set_file(style, which, name) || SWARD_FAIL_MEMORY(json->error);
}

static bool read_style(tree *json, const sward_json_value *object, sward_document *document,
                       bool declared[SWARD_MAX_STYLES]) {
    enum { NAME, IMAGES, MEASURES = IMAGES + SWARD_STYLE_FILES, KEYS = MEASURES + SWARD_MEASURES };
    const char *keys[KEYS] = {"name"};
    for (uint32_t which = 0; which < SWARD_STYLE_FILES; which++)
        keys[IMAGES + which] = sward_style_file_name(which);
    for (sward_measure measure = 0; measure < SWARD_MEASURES; measure++)
        keys[MEASURES + measure] = sward_measure_name(measure);
    const sward_json_value *found[KEYS] = {NULL};
    if (!read_members(json, object, keys, KEYS, found) ||
        !sward_json_is(json, found[NAME], SWARD_JSON_STRING))
        return false;
    if (!found[NAME])
        return SWARD_FAIL_AT_VALUE(json, object, "this style has no 'name'");
    uint32_t index = 0;
    if (!add_style(json, found[NAME], document, &index))
        return false;
    sward_style *style = &document->styles.items[index];
    if (declared[index])
        return SWARD_FAIL_AT_VALUE(json, object, "the style '%s' is given twice", style->name);
    declared[index] = true;
    size_t corners = 0;
    bool read = read_choice(json, found[MEASURES + SWARD_CORNERS], corner_names,
                            SWARD_COUNT(corner_names), &corners);
    style->measures[SWARD_CORNERS] = found[MEASURES + SWARD_CORNERS] ? (double)corners : -1;
    for (uint32_t which = 0; read && which < SWARD_STYLE_FILES; which++)
        read = read_file_name(json, found[IMAGES + which], style, which);
    for (sward_measure measure = 0; read && measure < SWARD_CORNERS; measure++)
        read =
            sward_json_get_number(json, found[MEASURES + measure], 0,
                                  measure == SWARD_OUTSET ? 1 : LIMIT, &style->measures[measure]);
    return read;
}

static bool find_style(tree *json, const sward_json_value *name, sward_document *document,
                       uint32_t *style) {
    if (!strcmp(sward_json_text(json, name), STOCK_STYLE))
        return add_style(json, name, document, style);
    const char *names[SWARD_MAX_STYLES + 1] = {NULL};
    size_t count = document->styles.count;
    for (size_t i = 0; i < count; i++)
        names[i] = document->styles.items[i].name;
    if (find_word(STOCK_STYLE, names, count) == count)
        names[count++] = STOCK_STYLE;
    size_t choice = 0;
    const bool found = read_choice(json, name, names, count, &choice);
    *style = (uint32_t)choice;
    return found;
}

static bool read_point(tree *json, const sward_json_value *list, double limit, sward_point *point) {
    if (!list)
        return true;
    if (list->kind != SWARD_JSON_LIST || list->count != 2)
        return SWARD_FAIL_AT_VALUE(json, list, "expected a point, as in [10, 20]");
    const sward_json_value *x = sward_json_first(list);
    return sward_json_get_number(json, x, -limit, limit, &point->x) &&
           sward_json_get_number(json, sward_json_next(x), -limit, limit, &point->y);
}

static bool read_node(tree *json, const sward_json_value *item, sward_node *node) {
    if (item->kind != SWARD_JSON_OBJECT)
        return read_point(json, item, LIMIT, &node->at);
    enum { AT, IN, OUT, SMOOTH, EDGE, KEYS };
    static const char *const keys[KEYS] = {"at", "in", "out", "smooth", "edge"};
    const char *edges[SWARD_CAP];
    for (sward_texture_slot slot = 0; slot < SWARD_CAP; slot++)
        edges[slot] = sward_edge_name(slot);
    const sward_json_value *found[KEYS] = {NULL};
    size_t slot = 0;
    const bool read = read_members(json, item, keys, KEYS, found) &&
                      (found[AT] || SWARD_FAIL_AT_VALUE(json, item, "this point has no 'at'")) &&
                      read_point(json, found[AT], LIMIT, &node->at) &&
                      read_point(json, found[IN], 2 * LIMIT, &node->handles[SWARD_ARRIVING]) &&
                      read_point(json, found[OUT], 2 * LIMIT, &node->handles[SWARD_LEAVING]) &&
                      sward_json_get_truth(json, found[SMOOTH], &node->is_smooth) &&
                      read_choice(json, found[EDGE], edges, SWARD_CAP, &slot);
    node->is_overridden = found[EDGE] != NULL;
    node->slot = (uint8_t)slot;
    return read;
}

static bool read_contour(tree *json, const sward_json_value *list, sward_spline *spline) {
    if (list->kind != SWARD_JSON_LIST || list->count < 2 ||
        sward_json_first(list)->kind == SWARD_JSON_NUMBER)
        return SWARD_FAIL_AT_VALUE(json, list, "expected a %s: a list of two points or more",
                                   spline->is_open ? "path" : "ring");
    const size_t end = spline->nodes.count + list->count;
    if (!SWARD_RESERVE(spline->nodes, end) || !SWARD_PUSH(spline->ends, (uint32_t)end))
        return SWARD_FAIL_MEMORY(json->error);
    for (const sward_json_value *item = sward_json_first(list); item;
         item = sward_json_next(item)) {
        sward_node node = {.at = {0, 0}};
        if (!read_node(json, item, &node))
            return false;
        spline->nodes.items[spline->nodes.count++] = node;
    }
    return true;
}

static bool read_rings(tree *json, const sward_json_value *list, sward_spline *spline) {
    if (list->kind != SWARD_JSON_LIST || !list->count)
        return SWARD_FAIL_AT_VALUE(json, list, "bad 'rings': expected a list of one ring or more");
    for (const sward_json_value *ring = sward_json_first(list); ring; ring = sward_json_next(ring))
        if (!read_contour(json, ring, spline))
            return false;
    return true;
}

static bool count_points(tree *json, const sward_json_value *object, const sward_spline *spline,
                         size_t *points) {
    for (size_t i = 0; i < spline->ends.count; i++) {
        const uint32_t start = sward_contour_start(spline, i);
        *points += sward_contour_steps(spline->nodes.items + start, spline->ends.items[i] - start,
                                       spline->is_open);
    }
    if (sward_points_check(*points, json->error))
        return true;
    sward_json_blame(json, object);
    return false;
}

static bool read_shape(tree *json, const sward_json_value *object, sward_document *document,
                       size_t *points) {
    enum { STYLE, ORDER, RULE, SKIRT, RINGS, PATH, KEYS };
    static const char *const keys[KEYS] = {"style", "order", "rule", "skirt", "rings", "path"};
    const char *const rules[] = {sward_rule_name(SWARD_EVEN_ODD), sward_rule_name(SWARD_NONZERO)};
    const sward_json_value *found[KEYS] = {NULL};
    size_t rule = SWARD_EVEN_ODD;
    double order = 0;
    if (!read_members(json, object, keys, KEYS, found) ||
        !sward_json_get_number(json, found[ORDER], -SWARD_MAX_ORDER, SWARD_MAX_ORDER, &order) ||
        !read_choice(json, found[RULE], rules, SWARD_COUNT(rules), &rule))
        return false;
    if (order != floor(order))
        return SWARD_FAIL_AT_VALUE(json, found[ORDER], "bad 'order': expected a whole number");
    if (!found[RINGS] == !found[PATH])
        return SWARD_FAIL_AT_VALUE(json, object, "a shape has either 'rings' or a 'path'");
    if (!SWARD_PUSH(document->splines, (sward_spline){.rule = (sward_fill_rule)rule,
                                                      .order = (int32_t)order,
                                                      .is_open = found[PATH] != NULL,
                                                      .has_skirt = found[SKIRT] != NULL}))
        return SWARD_FAIL_MEMORY(json->error);
    sward_spline *spline = &document->splines.items[document->splines.count - 1];
    return find_style(json, found[STYLE], document, &spline->style) &&
           sward_json_get_number(json, found[SKIRT], 0, LIMIT, &spline->skirt) &&
           (found[PATH] ? read_contour(json, found[PATH], spline)
                        : read_rings(json, found[RINGS], spline)) &&
           (sward_spline_in_range(spline) ||
            SWARD_FAIL_AT_VALUE(json, object, "this shape has a handle over 1e15 from zero")) &&
           count_points(json, object, spline, points);
}

static bool read_placement(tree *json, const sward_json_value *object, sward_document *document) {
    enum { NAME, AT, SCALE, FLIPPED, REMOVED, KEYS };
    static const char *const keys[KEYS] = {"name", "at", "scale", "flipped", "removed"};
    const sward_json_value *found[KEYS] = {NULL};
    sward_placement placement = {.scale = 1};
    if (!read_members(json, object, keys, KEYS, found))
        return false;
    const char *name = sward_json_text(json, found[NAME]);
    if (!found[AT] || !name[0] || strlen(name) >= SWARD_NAME_SIZE)
        return SWARD_FAIL_AT_VALUE(json, object,
                                   "a decoration has an 'at', and a 'name' of at most %d bytes",
                                   SWARD_NAME_SIZE - 1);
    if (document->placements.count == SWARD_MAX_PLACED)
        return SWARD_FAIL_AT_VALUE(json, object, "a level may list at most %d decorations",
                                   SWARD_MAX_PLACED);
    memcpy(placement.name, name, strlen(name));
    return read_point(json, found[AT], LIMIT, &placement.at) &&
           sward_json_get_number(json, found[SCALE], 1 / SWARD_LARGEST_PLACED, SWARD_LARGEST_PLACED,
                                 &placement.scale) &&
           sward_json_get_truth(json, found[FLIPPED], &placement.is_flipped) &&
           sward_json_get_truth(json, found[REMOVED], &placement.is_removal) &&
           (SWARD_PUSH(document->placements, placement) || SWARD_FAIL_MEMORY(json->error));
}

static bool check_version(tree *json, const sward_json_value *root) {
    const sward_json_value *version = sward_json_member(json, root, "version");
    if (!version)
        return SWARD_FAIL_AT_VALUE(json, root, "this .sward level has no 'version'");
    if (!sward_json_is(json, version, SWARD_JSON_NUMBER))
        return false;
    if (version->number > SWARD_FILE_VERSION)
        return SWARD_FAIL_AT_VALUE(json, version,
                                   "this level is .sward version %g, and needs a newer sward: this "
                                   "one reads up to version %d",
                                   version->number, SWARD_FILE_VERSION);
    return version->number == 1 || version->number == SWARD_FILE_VERSION ||
           SWARD_FAIL_AT_VALUE(json, version, "there is no .sward version %g", version->number);
}

bool sward_file_read(const sward_json_tree *json, sward_document *document) {
    enum { FORMAT, VERSION, SETTINGS, SHADERS, STYLES, SHAPES, DECORATIONS, KEYS };
    static const char *const keys[KEYS] = {"format", "version", "settings",   "shaders",
                                           "styles", "shapes",  "decorations"};
    const sward_json_value *found[KEYS] = {NULL};
    bool declared[SWARD_MAX_STYLES] = {false};
    bool read = check_version(json, json->values.items) &&
                read_members(json, json->values.items, keys, KEYS, found) &&
                sward_look_read(json, json->values.items, &document->look) &&
                sward_json_is(json, found[STYLES], SWARD_JSON_LIST) &&
                sward_json_is(json, found[SHAPES], SWARD_JSON_LIST) &&
                sward_json_is(json, found[DECORATIONS], SWARD_JSON_LIST);
    for (const sward_json_value *style = sward_json_first(found[STYLES]); style;
         style = sward_json_next(style))
        read = read && read_style(json, style, document, declared);
    size_t points = 0;
    for (const sward_json_value *shape = sward_json_first(found[SHAPES]); shape;
         shape = sward_json_next(shape))
        read = read && read_shape(json, shape, document, &points);
    for (const sward_json_value *each = sward_json_first(found[DECORATIONS]); each;
         each = sward_json_next(each))
        read = read && read_placement(json, each, document);
    document->is_native = true;
    return read;
}

static void write_number(sward_buffer *out, double value) {
    const sward_number_text number = sward_number_write(value);
    sward_buffer_text(out, number.text);
}

static void write_point(sward_buffer *out, sward_point point) {
    sward_buffer_text(out, "[");
    write_number(out, point.x);
    sward_buffer_text(out, ", ");
    write_number(out, point.y);
    sward_buffer_text(out, "]");
}

/* For a member of an object that is written on one line. */
static void write_key(sward_buffer *out, const char *key) {
    if (!out->failed && out->items[out->count - 1] != '{')
        sward_buffer_text(out, ", ");
    sward_json_quote(out, key);
    sward_buffer_text(out, ": ");
}

static void start_line(sward_buffer *out, bool is_first, const char *indent) {
    sward_buffer_text(out, is_first ? "\n" : ",\n");
    sward_buffer_text(out, indent);
}

static void write_style(sward_buffer *out, sward_style *style) {
    sward_buffer_text(out, "{\"name\": ");
    sward_json_quote(out, style->name);
    for (uint32_t which = 0; which < SWARD_STYLE_FILES; which++) {
        if (*sward_style_file(style, which)) {
            write_key(out, sward_style_file_name(which));
            sward_json_quote(out, *sward_style_file(style, which));
        }
    }
    for (sward_measure measure = 0; measure < SWARD_MEASURES; measure++) {
        if (style->measures[measure] < 0)
            continue;
        write_key(out, sward_measure_name(measure));
        if (measure == SWARD_CORNERS)
            sward_json_quote(out, corner_names[(size_t)style->measures[measure]]);
        else
            write_number(out, style->measures[measure]);
    }
    sward_buffer_text(out, "}");
}

/* Stock styles are written too, since the order is that of drawing. */
static void write_styles(sward_buffer *out, const sward_document *document) {
    sward_buffer_text(out, ",\n  \"styles\": [");
    for (size_t i = 0; i < document->styles.count; i++) {
        start_line(out, i == 0, "    ");
        write_style(out, &document->styles.items[i]);
    }
    sward_buffer_text(out, "\n  ],\n");
}

static bool has_handle(const sward_node *node, int32_t side) {
    return !sward_same(node->handles[side], (sward_point){0, 0});
}

static void write_node(sward_buffer *out, const sward_node *node) {
    if (!has_handle(node, SWARD_ARRIVING) && !has_handle(node, SWARD_LEAVING) && !node->is_smooth &&
        !node->is_overridden) {
        write_point(out, node->at);
        return;
    }
    sward_buffer_text(out, "{\"at\": ");
    write_point(out, node->at);
    for (int32_t side = SWARD_ARRIVING; side <= SWARD_LEAVING; side++) {
        if (has_handle(node, side)) {
            write_key(out, side == SWARD_ARRIVING ? "in" : "out");
            write_point(out, node->handles[side]);
        }
    }
    if (node->is_smooth)
        sward_buffer_text(out, ", \"smooth\": true");
    if (node->is_overridden) {
        write_key(out, "edge");
        sward_json_quote(out, sward_edge_name(node->slot));
    }
    sward_buffer_text(out, "}");
}

static void write_contour(sward_buffer *out, const sward_spline *spline, size_t contour) {
    const uint32_t start = sward_contour_start(spline, contour);
    sward_buffer_text(out, contour ? ", [" : "[");
    for (uint32_t i = start; i < spline->ends.items[contour]; i++) {
        start_line(out, i == start, "      ");
        write_node(out, &spline->nodes.items[i]);
    }
    sward_buffer_text(out, "\n    ]");
}

static void write_spline(sward_buffer *out, const sward_document *document,
                         const sward_spline *spline) {
    sward_buffer_text(out, "{");
    if (spline->style) {
        write_key(out, "style");
        sward_json_quote(out, document->styles.items[spline->style].name);
    }
    if (spline->order) {
        write_key(out, "order");
        write_number(out, spline->order);
    }
    if (spline->rule != SWARD_EVEN_ODD) {
        write_key(out, "rule");
        sward_json_quote(out, sward_rule_name(spline->rule));
    }
    if (spline->has_skirt) {
        write_key(out, "skirt");
        write_number(out, spline->skirt);
    }
    write_key(out, spline->is_open ? "path" : "rings");
    sward_buffer_text(out, spline->is_open ? "" : "[");
    for (size_t contour = 0; contour < spline->ends.count; contour++)
        write_contour(out, spline, contour);
    sward_buffer_text(out, spline->is_open ? "}" : "]}");
}

/* The least that holds it, so that games built on an older library read all that they can. */
static int32_t version_for(const sward_document *document) {
    const sward_look *look = &document->look;
    bool is_first = !look->shaders && !document->placements.count;
    for (size_t i = 0; i < look->settings.count; i++)
        is_first &= strlen(look->settings.items[i].value) < SWARD_NAME_SIZE;
    for (size_t i = 0; i < document->splines.count; i++)
        is_first &= !document->splines.items[i].order;
    for (sward_style *style = document->styles.items; style < SWARD_END(document->styles);
         style++) {
        is_first &= style->measures[SWARD_CORNERS] < 0;
        for (uint32_t which = SWARD_CAP_LEFT; which < SWARD_STYLE_FILES; which++)
            is_first &= !*sward_style_file(style, which);
    }
    return is_first ? 1 : SWARD_FILE_VERSION;
}

static void write_placement(sward_buffer *out, const sward_placement *placement) {
    sward_buffer_text(out, "{\"name\": ");
    sward_json_quote(out, placement->name);
    write_key(out, "at");
    write_point(out, placement->at);
    if (placement->scale != 1) {
        write_key(out, "scale");
        write_number(out, placement->scale);
    }
    sward_buffer_format(out, "%s%s}", placement->is_flipped ? ", \"flipped\": true" : "",
                        placement->is_removal ? ", \"removed\": true" : "");
}

void sward_document_write(const sward_document *document, sward_buffer *out) {
    sward_buffer_format(out, "{\n  \"format\": \"sward\",\n  \"version\": %d",
                        (int)version_for(document));
    sward_look_write(&document->look, out);
    write_styles(out, document);
    sward_buffer_text(out, "  \"shapes\": [");
    for (size_t i = 0; i < document->splines.count; i++) {
        start_line(out, i == 0, "    ");
        write_spline(out, document, &document->splines.items[i]);
    }
    for (size_t i = 0; i < document->placements.count; i++) {
        sward_buffer_text(out, i ? ",\n    " : "\n  ],\n  \"decorations\": [\n    ");
        write_placement(out, &document->placements.items[i]);
    }
    sward_buffer_text(out, "\n  ]\n}\n");
}
