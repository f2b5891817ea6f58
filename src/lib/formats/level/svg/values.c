#include "lib/formats/level/svg/values.h"

#include <string.h>

#include "lib/base/number.h"

sward_svg_span sward_svg_scan(const char *text) {
    return (sward_svg_span){text, text + strlen(text)};
}

bool sward_svg_more(sward_svg_span *scanner) {
    while (scanner->at < scanner->end && ((uint8_t)*scanner->at <= ' ' || *scanner->at == ','))
        scanner->at++;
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

sward_svg_span sward_svg_take_until(sward_svg_span *scanner, const char *stops) {
    sward_svg_span head = {scanner->at, scanner->at};
    while (head.end < scanner->end && !strchr(stops, *head.end))
        head.end++;
    scanner->at = head.end < scanner->end ? head.end + 1 : scanner->end;
    while (head.at < head.end && (uint8_t)*head.at <= ' ')
        head.at++;
    while (head.at < head.end && (uint8_t)head.end[-1] <= ' ')
        head.end--;
    return head;
}

static int32_t in_lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter;
}

bool sward_svg_same_word(sward_svg_span a, sward_svg_span b) {
    if (a.end - a.at != b.end - b.at)
        return false;
    while (a.at < a.end && in_lower_case(*a.at) == in_lower_case(*b.at++))
        a.at++;
    return a.at == a.end;
}

bool sward_svg_is_word(sward_svg_span text, const char *word) {
    return sward_svg_same_word(text, sward_svg_scan(word));
}

bool sward_svg_take(sward_svg_span *scanner, const char *word) {
    const size_t length = strlen(word);
    const bool found = sward_svg_more(scanner) && (size_t)(scanner->end - scanner->at) >= length &&
                       sward_svg_is_word((sward_svg_span){scanner->at, scanner->at + length}, word);
    scanner->at += found ? length : 0;
    return found;
}

bool sward_svg_take_length(sward_svg_span *scanner, double whole, double *length) {
    const struct {
        const char *name;
        double size;
    } units[] = {{"px", 1},  {"mm", 96 / 25.4}, {"cm", 96 / 2.54}, {"in", 96},
                 {"pc", 16}, {"pt", 96.0 / 72}, {"em", 16},        {"rem", 16},
                 {"ex", 8},  {"%", whole / 100}};
    if (!sward_svg_number(scanner, length))
        return false;
    for (size_t i = 0; i < SWARD_COUNT(units) && scanner->at < scanner->end; i++) {
        if (sward_svg_take(scanner, units[i].name)) {
            *length *= units[i].size;
            break;
        }
    }
    return true;
}

bool sward_svg_refuse(const sward_svg_element *element, const char *attribute, const char *why) {
    return SWARD_FAIL_AT_NODE(element->error, element->xml, element->node, "bad '%s' in <%s>: %s",
                              attribute, sward_xml_name(element->xml, element->node), why);
}

bool sward_svg_length(const sward_svg_element *element, const char *name, double whole,
                      double *length) {
    const char *text = sward_xml_attribute(element->xml, element->node, name);
    sward_svg_span scanner = sward_svg_scan(text ? text : "");
    if (!sward_svg_more(&scanner) || sward_svg_take(&scanner, "auto"))
        return true;
    /* A backdrop's 0% and 100% can do without, and so can the root's size. */
    sward_svg_span ahead = scanner;
    double number;
    if (whole == 0 && element->node && sward_svg_number(&ahead, &number) && number != 0 &&
        number != 100 && *ahead.at == '%')
        return sward_svg_refuse(element, name, "a percentage needs a viewBox or a size on <svg>");
    if (!sward_svg_take_length(&scanner, whole, length))
        return sward_svg_refuse(element, name, "expected a number");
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
    SCALE_X,
    SCALE_Y,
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
    case SCALE_X:
        return (sward_affine){{n[0], 0}, {0, 1}, {0, 0}};
    case SCALE_Y:
        return (sward_affine){{1, 0}, {0, n[0]}, {0, 0}};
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

static double take_unit(sward_svg_span *scanner) {
    if (sward_svg_take(scanner, "px") || sward_svg_take(scanner, "deg"))
        return 1;
    return sward_svg_take(scanner, "turn")   ? 360
           : sward_svg_take(scanner, "rad")  ? 180 / SWARD_PI
           : sward_svg_take(scanner, "grad") ? 0.9
                                             : 1;
}

static bool read_step(sward_svg_span *scanner, sward_affine *step) {
    static const struct {
        const char *name;
        size_t fewest, most;
    } steps[STEP_KINDS] = {{"matrix", 6, 6},    {"translateX", 1, 1}, {"translateY", 1, 1},
                           {"translate", 1, 2}, {"scaleX", 1, 1},     {"scaleY", 1, 1},
                           {"scale", 1, 2},     {"rotate", 1, 3},     {"skewX", 1, 1},
                           {"skewY", 1, 1}};
    for (step_kind kind = MATRIX; kind < STEP_KINDS; kind++) {
        if (!sward_svg_take(scanner, steps[kind].name))
            continue;
        if (!sward_svg_take(scanner, "("))
            return false;
        double numbers[6] = {0};
        size_t count = 0;
        for (; count < steps[kind].most && sward_svg_number(scanner, &numbers[count]); count++)
            numbers[count] *= take_unit(scanner);
        *step = make_step(kind, numbers, count);
        return count >= steps[kind].fewest && sward_svg_take(scanner, ")");
    }
    return false;
}

bool sward_svg_transform(const sward_svg_element *element, sward_svg_span scanner,
                         sward_affine *transform) {
    sward_svg_take(&scanner, "none");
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

sward_point sward_svg_origin(sward_svg_span scanner, sward_box box) {
    const sward_point size = sward_sub(box.max, box.min);
    sward_point place = sward_scale(size, 0.5);
    for (int32_t i = 0; i < 2 && sward_svg_more(&scanner); i++) {
        if (sward_svg_take(&scanner, "left"))
            place.x = 0;
        else if (sward_svg_take(&scanner, "right"))
            place.x = size.x;
        else if (sward_svg_take(&scanner, "top"))
            place.y = 0;
        else if (sward_svg_take(&scanner, "bottom"))
            place.y = size.y;
        else if (!sward_svg_take(&scanner, "center") &&
                 !sward_svg_take_length(&scanner, i ? size.y : size.x, i ? &place.y : &place.x))
            return box.min;
    }
    return sward_add(box.min, place);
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
