#include <string.h>

#include "lib/formats/level/layers.h"
#include "lib/formats/level/sward_file.h"
#include "lib/formats/look_json.h"

#define LIMIT SWARD_COORDINATE_LIMIT
#define STOCK_STYLE "stone"

typedef const sward_json_tree tree;
typedef const sward_json_value value;

/* Which of `words` is `word`, or `count` if none is. */
static size_t find_word(const char *word, const char *const *words, size_t count) {
    size_t i = 0;
    while (i < count && strcmp(word, words[i]) != 0)
        i++;
    return i;
}

static bool refuse_word(tree *json, value *at, const char *noun, const char *word,
                        const char *const *words, size_t count) {
    sward_name_list known = {""};
    for (size_t i = 0; i < count; i++)
        sward_name_list_add(&known, words[i]);
    return SWARD_FAIL_AT_VALUE(json, at, "unknown %s '%.64s': expected one of %s", noun, word,
                               known.text);
}

/* Sorts an object's members into `found`, by their keys, leaving null for those it lacks. */
static bool read_members(tree *json, value *object, const char *const *keys, size_t count,
                         value **found) {
    if (!sward_json_is(json, object, SWARD_JSON_OBJECT))
        return false;
    for (value *member = sward_json_first(object); member; member = sward_json_next(member)) {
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

static bool read_choice(tree *json, value *member, const char *const *words, size_t count,
                        size_t *choice) {
    if (!member)
        return true;
    const char *word = sward_json_text(json, member);
    *choice = find_word(word, words, count);
    return sward_json_is(json, member, SWARD_JSON_STRING) &&
           (*choice < count ||
            refuse_word(json, member, sward_json_name(json, member), word, words, count));
}

static bool add_style(tree *json, value *name, sward_document *document, uint32_t *style) {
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

static bool read_image(tree *json, value *member, sward_style *style, sward_part part) {
    if (!member)
        return true;
    const char *name = sward_json_text(json, member);
    if (!name[0])
        return SWARD_FAIL_AT_VALUE(json, member, "bad '%s': expected the name of an image file",
                                   sward_part_name(part));
    return sward_style_set_image(style, part, name) || SWARD_FAIL_MEMORY(json->error);
}

static bool read_style(tree *json, value *object, sward_document *document,
                       bool declared[SWARD_MAX_STYLES]) {
    enum { NAME, IMAGES, MEASURES = IMAGES + SWARD_PARTS, KEYS = MEASURES + SWARD_MEASURES };
    const char *keys[KEYS] = {"name"};
    for (sward_part part = 0; part < SWARD_PARTS; part++)
        keys[IMAGES + part] = sward_part_name(part);
    for (sward_measure measure = 0; measure < SWARD_MEASURES; measure++)
        keys[MEASURES + measure] = sward_measure_name(measure);
    value *found[KEYS] = {NULL};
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
    bool read = true;
    for (sward_part part = 0; read && part < SWARD_PARTS; part++)
        read = read_image(json, found[IMAGES + part], style, part);
    for (sward_measure measure = 0; read && measure < SWARD_MEASURES; measure++)
        read =
            sward_json_get_number(json, found[MEASURES + measure], 0,
                                  measure == SWARD_OUTSET ? 1 : LIMIT, &style->measures[measure]);
    return read;
}

static bool find_style(tree *json, value *name, sward_document *document, uint32_t *style) {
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

static bool read_point(tree *json, value *list, double limit, sward_point *point) {
    if (!list)
        return true;
    if (list->kind != SWARD_JSON_LIST || list->count != 2)
        return SWARD_FAIL_AT_VALUE(json, list, "expected a point, as in [10, 20]");
    value *x = sward_json_first(list);
    return sward_json_get_number(json, x, -limit, limit, &point->x) &&
           sward_json_get_number(json, sward_json_next(x), -limit, limit, &point->y);
}

static bool read_node(tree *json, value *item, sward_node *node) {
    if (item->kind != SWARD_JSON_OBJECT)
        return read_point(json, item, LIMIT, &node->at);
    enum { AT, IN, OUT, SMOOTH, EDGE, KEYS };
    static const char *const keys[KEYS] = {"at", "in", "out", "smooth", "edge"};
    const char *edges[SWARD_CAP];
    for (sward_part part = 0; part < SWARD_CAP; part++)
        edges[part] = sward_edge_name(part);
    value *found[KEYS] = {NULL};
    size_t part = 0;
    const bool read = read_members(json, item, keys, KEYS, found) &&
                      (found[AT] || SWARD_FAIL_AT_VALUE(json, item, "this point has no 'at'")) &&
                      read_point(json, found[AT], LIMIT, &node->at) &&
                      read_point(json, found[IN], 2 * LIMIT, &node->handles[SWARD_ARRIVING]) &&
                      read_point(json, found[OUT], 2 * LIMIT, &node->handles[SWARD_LEAVING]) &&
                      sward_json_get_truth(json, found[SMOOTH], &node->is_smooth) &&
                      read_choice(json, found[EDGE], edges, SWARD_CAP, &part);
    node->is_overridden = found[EDGE] != NULL;
    node->part = (uint8_t)part;
    return read;
}

static bool read_contour(tree *json, value *list, sward_figure *figure) {
    if (list->kind != SWARD_JSON_LIST || list->count < 2 ||
        sward_json_first(list)->kind == SWARD_JSON_NUMBER)
        return SWARD_FAIL_AT_VALUE(json, list, "expected a %s: a list of two points or more",
                                   figure->is_open ? "path" : "ring");
    const size_t end = figure->nodes.count + list->count;
    if (!SWARD_RESERVE(figure->nodes, end) || !SWARD_PUSH(figure->ends, (uint32_t)end))
        return SWARD_FAIL_MEMORY(json->error);
    for (value *item = sward_json_first(list); item; item = sward_json_next(item)) {
        sward_node node = {.at = {0, 0}};
        if (!read_node(json, item, &node))
            return false;
        figure->nodes.items[figure->nodes.count++] = node;
    }
    return true;
}

static bool read_rings(tree *json, value *list, sward_figure *figure) {
    if (list->kind != SWARD_JSON_LIST || !list->count)
        return SWARD_FAIL_AT_VALUE(json, list, "bad 'rings': expected a list of one ring or more");
    for (value *ring = sward_json_first(list); ring; ring = sward_json_next(ring))
        if (!read_contour(json, ring, figure))
            return false;
    return true;
}

static bool count_points(tree *json, value *object, const sward_figure *figure, size_t *points) {
    for (size_t i = 0; i < figure->ends.count; i++) {
        const uint32_t start = sward_contour_start(figure, i);
        *points += sward_contour_steps(figure->nodes.items + start, figure->ends.items[i] - start,
                                       figure->is_open);
    }
    if (sward_points_check(*points, json->error))
        return true;
    sward_json_blame(json, object);
    return false;
}

static bool read_shape(tree *json, value *object, sward_document *document, size_t *points) {
    enum { STYLE, RULE, SKIRT, RINGS, PATH, KEYS };
    static const char *const keys[KEYS] = {"style", "rule", "skirt", "rings", "path"};
    const char *const rules[] = {sward_rule_name(SWARD_EVEN_ODD), sward_rule_name(SWARD_NONZERO)};
    value *found[KEYS] = {NULL};
    size_t rule = SWARD_EVEN_ODD;
    if (!read_members(json, object, keys, KEYS, found) ||
        !read_choice(json, found[RULE], rules, SWARD_COUNT(rules), &rule))
        return false;
    if (!found[RINGS] == !found[PATH])
        return SWARD_FAIL_AT_VALUE(json, object, "a shape has either 'rings' or a 'path'");
    if (!SWARD_PUSH(document->figures, (sward_figure){.rule = (sward_fill_rule)rule,
                                                      .is_open = found[PATH] != NULL,
                                                      .has_skirt = found[SKIRT] != NULL}))
        return SWARD_FAIL_MEMORY(json->error);
    sward_figure *figure = &document->figures.items[document->figures.count - 1];
    return find_style(json, found[STYLE], document, &figure->style) &&
           sward_json_get_number(json, found[SKIRT], 0, LIMIT, &figure->skirt) &&
           (found[PATH] ? read_contour(json, found[PATH], figure)
                        : read_rings(json, found[RINGS], figure)) &&
           (sward_figure_in_range(figure) ||
            SWARD_FAIL_AT_VALUE(json, object, "this shape has a handle over 1e15 from zero")) &&
           count_points(json, object, figure, points);
}

static bool check_version(tree *json, value *root) {
    value *version = sward_json_member(json, root, "version");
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
    enum { FORMAT, VERSION, SETTINGS, SHADERS, STYLES, SHAPES, KEYS };
    static const char *const keys[KEYS] = {"format",  "version", "settings",
                                           "shaders", "styles",  "shapes"};
    value *found[KEYS] = {NULL};
    bool declared[SWARD_MAX_STYLES] = {false};
    bool read = check_version(json, json->values.items) &&
                read_members(json, json->values.items, keys, KEYS, found) &&
                sward_look_read(json, json->values.items, &document->look) &&
                sward_json_is(json, found[STYLES], SWARD_JSON_LIST) &&
                sward_json_is(json, found[SHAPES], SWARD_JSON_LIST);
    for (value *style = sward_json_first(found[STYLES]); style; style = sward_json_next(style))
        read = read && read_style(json, style, document, declared);
    size_t points = 0;
    for (value *shape = sward_json_first(found[SHAPES]); shape; shape = sward_json_next(shape))
        read = read && read_shape(json, shape, document, &points);
    document->is_native = true;
    return read;
}
