#include "lib/formats/level/svg/geometry.h"

#include <stdio.h>
#include <string.h>

/* Path data, as in section 9.3 of SVG 2. */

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

/* Where only one radius is given, the other is the same. */
static bool read_radii(const sward_svg_element *element, sward_point *radii) {
    sward_point given = {-1, -1};
    if (!sward_svg_point(element, "rx", "ry", &given))
        return false;
    *radii = (sward_point){sward_max(given.x < 0 ? given.y : given.x, 0),
                           sward_max(given.y < 0 ? given.x : given.y, 0)};
    return true;
}

static bool draw_rect(const sward_svg_element *element, sward_pen *pen) {
    sward_point corner = {0, 0};
    sward_point size = {0, 0};
    sward_point radii;
    if (!sward_svg_point(element, "x", "y", &corner) ||
        !sward_svg_point(element, "width", "height", &size) || !read_radii(element, &radii))
        return false;
    if (size.x > 0 && size.y > 0)
        sward_pen_box(pen, corner, size, radii);
    return true;
}

static bool draw_oval(const sward_svg_element *element, sward_pen *pen, sward_point radii) {
    sward_point centre = {0, 0};
    if (!sward_svg_point(element, "cx", "cy", &centre))
        return false;
    if (radii.x > 0 && radii.y > 0)
        sward_pen_box(pen, sward_sub(centre, radii), sward_scale(radii, 2), radii);
    return true;
}

static bool draw_circle(const sward_svg_element *element, sward_pen *pen) {
    double radius = 0;
    return sward_svg_length(element, "r", sward_length(element->viewport) / sqrt(2), &radius) &&
           draw_oval(element, pen, (sward_point){radius, radius});
}

static bool draw_ellipse(const sward_svg_element *element, sward_pen *pen) {
    sward_point radii;
    return read_radii(element, &radii) && draw_oval(element, pen, radii);
}

static bool draw_line(const sward_svg_element *element, sward_pen *pen) {
    sward_point from = {0, 0};
    sward_point to = {0, 0};
    if (!sward_svg_point(element, "x1", "y1", &from) || !sward_svg_point(element, "x2", "y2", &to))
        return false;
    sward_pen_move(pen, from);
    sward_pen_line(pen, to);
    return true;
}

static bool draw_polyline(const sward_svg_element *element, sward_pen *pen) {
    const char *text = sward_xml_attribute(element->xml, element->node, "points");
    sward_svg_span scanner = sward_svg_scan(text ? text : "");
    for (bool is_first = true; sward_svg_more(&scanner); is_first = false) {
        sward_point point;
        if (!sward_svg_number(&scanner, &point.x) || !sward_svg_number(&scanner, &point.y))
            return sward_svg_refuse(element, "points", "expected pairs of numbers");
        (is_first ? sward_pen_move : sward_pen_line)(pen, point);
    }
    return true;
}

static bool draw_polygon(const sward_svg_element *element, sward_pen *pen) {
    const bool drawn = draw_polyline(element, pen);
    sward_pen_close(pen);
    return drawn;
}

sward_svg_draw *sward_svg_drawer(const char *name) {
    static const struct {
        const char *name;
        sward_svg_draw *draw;
    } shapes[] = {{"path", sward_svg_draw_path},
                  {"rect", draw_rect},
                  {"circle", draw_circle},
                  {"ellipse", draw_ellipse},
                  {"polygon", draw_polygon},
                  {"polyline", draw_polyline},
                  {"line", draw_line}};
    for (size_t i = 0; i < SWARD_COUNT(shapes); i++)
        if (!strcmp(name, shapes[i].name))
            return shapes[i].draw;
    return NULL;
}

bool sward_svg_draws_in_part(sward_svg_draw *draw) {
    return draw == sward_svg_draw_path || draw == draw_polyline || draw == draw_polygon;
}
