#include <string.h>

#include "lib/formats/svg/geometry.h"

/* Where only one radius is given, the other is the same. */
static bool read_radii(const sward_svg_element *element, sward_point *radii) {
    sward_point given = {-1, -1};
    if (!sward_svg_point(element, "rx", "ry", &given))
        return false;
    *radii = (sward_point){sward_max(given.x < 0 ? given.y : given.x, 0),
                           sward_max(given.y < 0 ? given.x : given.y, 0)};
    return true;
}

static void arc_to(sward_pen *pen, sward_point radii, double x, double y) {
    sward_pen_arc(pen, &(sward_arc){.radii = radii, .to = {x, y}, .is_clockwise = true});
}

static bool draw_rect(const sward_svg_element *element, sward_pen *pen) {
    sward_point low = {0, 0};
    sward_point size = {0, 0};
    sward_point r;
    if (!sward_svg_point(element, "x", "y", &low) ||
        !sward_svg_point(element, "width", "height", &size) || !read_radii(element, &r))
        return false;
    if (size.x <= 0 || size.y <= 0)
        return true;
    r = (sward_point){sward_min(r.x, size.x / 2), sward_min(r.y, size.y / 2)};
    const sward_point high = sward_add(low, size);
    sward_pen_move(pen, (sward_point){high.x - r.x, low.y});
    arc_to(pen, r, high.x, low.y + r.y);
    sward_pen_line(pen, (sward_point){high.x, high.y - r.y});
    arc_to(pen, r, high.x - r.x, high.y);
    sward_pen_line(pen, (sward_point){low.x + r.x, high.y});
    arc_to(pen, r, low.x, high.y - r.y);
    sward_pen_line(pen, (sward_point){low.x, low.y + r.y});
    arc_to(pen, r, low.x + r.x, low.y);
    return true;
}

static bool draw_oval(const sward_svg_element *element, sward_pen *pen, sward_point radii) {
    sward_point centre = {0, 0};
    if (!sward_svg_point(element, "cx", "cy", &centre))
        return false;
    if (radii.x > 0 && radii.y > 0) {
        sward_pen_move(pen, (sward_point){centre.x + radii.x, centre.y});
        arc_to(pen, radii, centre.x - radii.x, centre.y);
        arc_to(pen, radii, centre.x + radii.x, centre.y);
    }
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

static bool draw_polygon(const sward_svg_element *element, sward_pen *pen) {
    const char *text = sward_xml_attribute(element->xml, element->node, "points");
    for (sward_svg_span scanner = sward_svg_scan(text ? text : ""); sward_svg_more(&scanner);) {
        sward_point point;
        if (!sward_svg_number(&scanner, &point.x) || !sward_svg_number(&scanner, &point.y))
            return sward_svg_refuse(element, "points", "expected pairs of numbers");
        sward_pen_line(pen, point);
    }
    return true;
}

sward_svg_draw *sward_svg_drawer(const char *name) {
    static const struct {
        const char *name;
        sward_svg_draw *draw;
    } shapes[] = {{"path", sward_svg_draw_path}, {"rect", draw_rect},
                  {"circle", draw_circle},       {"ellipse", draw_ellipse},
                  {"polygon", draw_polygon},     {"polyline", draw_polygon}};
    for (size_t i = 0; i < SWARD_COUNT(shapes); i++)
        if (!strcmp(name, shapes[i].name))
            return shapes[i].draw;
    return NULL;
}
