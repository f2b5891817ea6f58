/* Path data, as in section 9.3 of SVG 2. */
#include <stdio.h>
#include <string.h>

#include "lib/formats/level/svg/geometry.h"

typedef struct path_reader {
    sward_svg_span scanner;
    sward_pen *pen;
    char command; /* in upper case */
    bool is_relative;
    char last_curve;     /* 'C' or 'Q' if the segment before was one, for S and T to mirror */
    sward_point control; /* its last control point */
} path_reader;

static bool read_point(path_reader *r, sward_point *point) {
    if (!sward_svg_number(&r->scanner, &point->x) || !sward_svg_number(&r->scanner, &point->y))
        return false;
    if (r->is_relative)
        *point = sward_add(*point, r->pen->at);
    return true;
}

/* A flag is one character, and may be packed against what follows. */
static bool read_flag(path_reader *r, bool *flag) {
    if (!sward_svg_more(&r->scanner) || !strchr("01", *r->scanner.at))
        return false;
    *flag = *r->scanner.at++ == '1';
    return true;
}

static bool read_arc(path_reader *r) {
    sward_arc arc;
    if (!sward_svg_number(&r->scanner, &arc.radii.x) ||
        !sward_svg_number(&r->scanner, &arc.radii.y) ||
        !sward_svg_number(&r->scanner, &arc.degrees) || !read_flag(r, &arc.is_large) ||
        !read_flag(r, &arc.is_clockwise) || !read_point(r, &arc.to))
        return false;
    sward_pen_arc(r->pen, &arc);
    return true;
}

static bool read_straight(path_reader *r) {
    sward_point to = r->pen->at;
    if (r->command == 'H' || r->command == 'V') {
        double *axis = r->command == 'H' ? &to.x : &to.y;
        double value = 0;
        if (!sward_svg_number(&r->scanner, &value))
            return false;
        *axis = r->is_relative ? *axis + value : value;
    } else if (!read_point(r, &to)) {
        return false;
    }
    if (r->command == 'M') {
        sward_pen_move(r->pen, to);
        r->command = 'L';
    } else {
        sward_pen_line(r->pen, to);
    }
    return true;
}

static bool read_curve(path_reader *r, char curve_before) {
    const char curve = (char)(r->command == 'C' || r->command == 'S' ? 'C' : 'Q');
    sward_point first =
        curve_before == curve ? sward_between(r->control, r->pen->at, 2) : r->pen->at;
    if (r->command == curve && !read_point(r, &first))
        return false;
    r->control = first;
    sward_point to;
    if ((curve == 'C' && !read_point(r, &r->control)) || !read_point(r, &to))
        return false;
    if (curve == 'C')
        sward_pen_cubic(r->pen, first, r->control, to);
    else
        sward_pen_quadratic(r->pen, first, to);
    r->last_curve = curve;
    return true;
}

/* Returns what was expected instead, or null. */
static const char *read_segment(path_reader *r) {
    const char letter = *r->scanner.at;
    const bool is_command = strchr("MLHVCSQTAZmlhvcsqtaz", letter) != NULL;
    if (!r->command && letter != 'M' && letter != 'm')
        return "M or m";
    if (is_command) {
        r->is_relative = letter >= 'a';
        r->command = (char)(r->is_relative ? letter - 'a' + 'A' : letter);
        r->scanner.at++;
    } else if (r->command == 'Z' || !strchr("0123456789+-.", letter)) {
        return "a path command";
    }
    const char curve_before = r->last_curve;
    r->last_curve = '\0';
    if (r->command == 'Z') {
        sward_pen_close(r->pen);
        return NULL;
    }
    if (r->command == 'A')
        return read_arc(r) ? NULL : "the seven values of an arc";
    return (strchr("MLHV", r->command) ? read_straight(r) : read_curve(r, curve_before))
               ? NULL
               : "a number";
}

bool sward_svg_draw_path(const sward_svg_element *element, sward_pen *pen) {
    const char *text = sward_xml_attribute(element->xml, element->node, "d");
    if (!text || !strcmp(text, "none"))
        return true;
    path_reader r = {.scanner = sward_svg_scan(text), .pen = pen};
    while (sward_svg_more(&r.scanner)) {
        const char *expected = read_segment(&r);
        if (expected) {
            char why[96];
            snprintf(why, sizeof why, "expected %s at character %zu", expected,
                     (size_t)(r.scanner.at - text) + 1);
            return sward_svg_refuse(element, "d", why);
        }
    }
    return true;
}
