#include "lib/formats/svg/values.h"

#include <string.h>

#include "lib/base/number.h"

sward_svg_span sward_svg_scan(const char *text) {
    return (sward_svg_span){text, text + strlen(text)};
}

bool sward_svg_more(sward_svg_span *scanner) {
    scanner->at += strspn(scanner->at, " \t\r\n,");
    return scanner->at < scanner->end;
}

bool sward_svg_number(sward_svg_span *scanner, double *value) {
    if (!sward_svg_more(scanner))
        return false;
    const char *after = scanner->at;
    if (!sward_number_read(&after, scanner->end, value) || !isfinite(*value))
        return false;
    scanner->at = after;
    return true;
}

static bool take_word(sward_svg_span *scanner, const char *word) {
    const bool found = sward_svg_more(scanner) && !strncmp(scanner->at, word, strlen(word));
    scanner->at += found ? strlen(word) : 0;
    return found;
}

bool sward_svg_refuse(const sward_svg_element *element, const char *attribute, const char *why) {
    return SWARD_FAIL_AT_NODE(element->error, element->xml, element->node, "bad '%s' in <%s>: %s",
                              attribute, sward_xml_name(element->xml, element->node), why);
}

bool sward_svg_length(const sward_svg_element *element, const char *name, double whole,
                      double *length) {
    const struct {
        const char *name;
        double size;
    } units[] = {{"px", 1},  {"mm", 96 / 25.4}, {"cm", 96 / 2.54}, {"in", 96},
                 {"pc", 16}, {"pt", 96.0 / 72}, {"em", 16},        {"rem", 16},
                 {"ex", 8},  {"%", whole / 100}};
    const char *text = sward_xml_attribute(element->xml, element->node, name);
    sward_svg_span scanner = sward_svg_scan(text ? text : "");
    if (!sward_svg_more(&scanner) || take_word(&scanner, "auto"))
        return true;
    if (!sward_svg_number(&scanner, length))
        return sward_svg_refuse(element, name, "expected a number");
    /* A backdrop's 0% and 100% can do without, and so can the root's size. */
    if (whole == 0 && element->node && *length != 0 && *length != 100 && *scanner.at == '%')
        return sward_svg_refuse(element, name, "a percentage needs a viewBox or a size on <svg>");
    for (size_t i = 0; i < SWARD_COUNT(units); i++)
        if (take_word(&scanner, units[i].name))
            *length *= units[i].size;
    return !sward_svg_more(&scanner) || sward_svg_refuse(element, name, "unknown unit");
}

bool sward_svg_point(const sward_svg_element *element, const char *x_name, const char *y_name,
                     sward_point *point) {
    return sward_svg_length(element, x_name, element->viewport.x, &point->x) &&
           sward_svg_length(element, y_name, element->viewport.y, &point->y);
}

bool sward_svg_view_box(const sward_svg_element *element, sward_box *box) {
    const char *text = sward_xml_attribute(element->xml, element->node, "viewBox");
    if (!text)
        return true;
    sward_svg_span scanner = sward_svg_scan(text);
    double n[4];
    for (size_t i = 0; i < SWARD_COUNT(n); i++)
        if (!sward_svg_number(&scanner, &n[i]))
            return sward_svg_refuse(element, "viewBox", "expected four numbers");
    if (n[2] > 0 && n[3] > 0)
        *box = (sward_box){{n[0], n[1]}, {n[0] + n[2], n[1] + n[3]}};
    return true;
}

typedef enum step_kind {
    MATRIX,
    TRANSLATE_X,
    TRANSLATE_Y,
    TRANSLATE,
    SCALE,
    ROTATE,
    SKEW_X,
    SKEW_Y,
    STEP_KINDS
} step_kind;

static sward_affine make_step(step_kind kind, const double n[6], size_t count) {
    const double skew = tan(n[0] * SWARD_PI / 180);
    sward_affine turn = sward_affine_rotation(n[0]);
    switch (kind) {
    case MATRIX:
        return (sward_affine){{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}};
    case TRANSLATE:
        return sward_affine_shift((sward_point){n[0], n[1]});
    case SCALE:
        return (sward_affine){{n[0], 0}, {0, n[count > 1]}, {0, 0}};
    case ROTATE:
        turn.origin = (sward_point){n[1], n[2]};
        return sward_affine_compose(turn, sward_affine_shift((sward_point){-n[1], -n[2]}));
    case TRANSLATE_X:
        return sward_affine_shift((sward_point){n[0], 0});
    case TRANSLATE_Y:
        return sward_affine_shift((sward_point){0, n[0]});
    case SKEW_X:
        return (sward_affine){{1, 0}, {skew, 1}, {0, 0}};
    default:
        return (sward_affine){{1, skew}, {0, 1}, {0, 0}};
    }
}

static bool read_step(sward_svg_span *scanner, sward_affine *step) {
    static const struct {
        const char *name;
        size_t fewest, most;
    } steps[STEP_KINDS] = {{"matrix", 6, 6},    {"translateX", 1, 1}, {"translateY", 1, 1},
                           {"translate", 1, 2}, {"scale", 1, 2},      {"rotate", 1, 3},
                           {"skewX", 1, 1},     {"skewY", 1, 1}};
    for (step_kind kind = MATRIX; kind < STEP_KINDS; kind++) {
        if (!take_word(scanner, steps[kind].name))
            continue;
        if (!take_word(scanner, "("))
            return false;
        double numbers[6] = {0};
        size_t count = 0;
        for (; count < steps[kind].most && sward_svg_number(scanner, &numbers[count]); count++)
            if (!take_word(scanner, "px"))
                take_word(scanner, "deg");
        *step = make_step(kind, numbers, count);
        return count >= steps[kind].fewest && take_word(scanner, ")");
    }
    return false;
}

bool sward_svg_transform(const sward_svg_element *element, sward_svg_span scanner,
                         sward_affine *transform) {
    take_word(&scanner, "none");
    while (sward_svg_more(&scanner)) {
        sward_affine step;
        if (!read_step(&scanner, &step))
            return sward_svg_refuse(element, "transform",
                                    "expected matrix(), translate(), scale(), rotate(), skewX() or "
                                    "skewY(), each with its numbers");
        *transform = sward_affine_compose(*transform, step);
    }
    return true;
}

static double alignment(const char *rule, const char *at_start, const char *at_end) {
    return strstr(rule, at_start) ? 0 : strstr(rule, at_end) ? 1 : 0.5;
}

sward_affine sward_svg_fit(const sward_svg_element *element, sward_box view_box, sward_point size) {
    const char *given = sward_xml_attribute(element->xml, element->node, "preserveAspectRatio");
    const char *rule = given ? given : "";
    const sward_point extent = sward_sub(view_box.max, view_box.min);
    sward_point scale = {size.x / extent.x, size.y / extent.y};
    if (!strstr(rule, "none"))
        scale.x = scale.y = (strstr(rule, "slice") ? sward_max : sward_min)(scale.x, scale.y);
    const sward_point origin = {
        (size.x - extent.x * scale.x) * alignment(rule, "xMin", "xMax") - view_box.min.x * scale.x,
        (size.y - extent.y * scale.y) * alignment(rule, "YMin", "YMax") - view_box.min.y * scale.y};
    return (sward_affine){{scale.x, 0}, {0, scale.y}, origin};
}
