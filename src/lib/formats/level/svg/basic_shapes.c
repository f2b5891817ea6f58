#include <string.h>

#include "lib/formats/level/svg/geometry.h"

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
