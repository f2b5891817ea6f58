/* The outlines, points, handles and cursors that the editor draws over the level. */
#include "scenes/terrain/camera.h"
#include "scenes/terrain/editor/editor.h"

#define OUTLINE 0xFFFFFFB4U
#define CHOSEN 0xFFC94AFFU
#define HANDLE 0x7FD4FFFFU
#define SHADOW 0x161A24D0U
#define GRID 0xFFFFFF30U
#define DIGGING 0xFF9A7AFFU

/* Points. */
#define NODE_SIZE 7.0F
#define CROWDED 9  /* nearer nodes are not all shown */
#define SHORTEST 4 /* line worth drawing */
#define FINEST_GRID 10

enum { CIRCLE_SIDES = 48 };

typedef struct marker {
    ui_canvas *canvas;
    camera2d camera; /* its zoom counts points */
    sward_box seen;
} marker;

static sward_point on_screen(const marker *m, sward_point point) {
    const sward_point middle = {m->canvas->width / 2, m->canvas->height / 2};
    return sward_along(middle, sward_sub(point, m->camera.centre), m->camera.zoom);
}

/* It is cut to the circle round the window, so that floats hold its ends. */
static void draw_line(const marker *m, sward_segment line, float width, uint32_t colour) {
    if (!sward_box_overlaps(m->seen, sward_box_with((sward_box){line.from, line.from}, line.to)))
        return;
    const double share = sward_segment_share(line, m->camera.centre);
    const double reach = sward_distance(m->seen.min, m->seen.max) /
                         sward_max(sward_distance(line.from, line.to), 1e-300);
    const sward_point a =
        on_screen(m, sward_between(line.from, line.to, sward_max(share - reach, 0)));
    const sward_point b =
        on_screen(m, sward_between(line.from, line.to, sward_min(share + reach, 1)));
    ui_line(m->canvas, (float[2]){(float)a.x, (float)a.y}, (float[2]){(float)b.x, (float)b.y},
            width, colour);
}

static void draw_dot(const marker *m, sward_point point, float size, bool is_round,
                     uint32_t colour) {
    if (!sward_box_overlaps(m->seen, (sward_box){point, point}))
        return;
    const sward_point at = on_screen(m, point);
    ui_dot(m->canvas, (float)at.x, (float)at.y, size + 2 + is_round, is_round, SHADOW);
    ui_dot(m->canvas, (float)at.x, (float)at.y, size + is_round, is_round, colour);
}

/* `pen` is where the line has been drawn to. It lags while the steps are too short to see. */
static void draw_edge(const marker *m, const sward_node *from, const sward_node *to,
                      sward_point *pen, float width, uint32_t colour) {
    const uint32_t steps = sward_edge_steps(from, to);
    for (uint32_t step = 1; step <= steps; step++) {
        const sward_point point = sward_edge_at(from, to, (double)step / steps);
        if (sward_distance(*pen, point) * m->camera.zoom > SHORTEST) {
            draw_line(m, (sward_segment){*pen, point}, width, colour);
            *pen = point;
        }
    }
}

static void draw_outline(const marker *m, const sward_spline *spline, uint32_t colour) {
    const sward_node *nodes = spline->nodes.items;
    for (size_t contour = 0; contour < spline->ends.count; contour++) {
        const uint32_t start = sward_contour_start(spline, contour);
        const uint32_t last = spline->ends.items[contour] - 1;
        sward_point pen = nodes[start].at;
        for (uint32_t i = start; i + spline->is_open <= last; i++)
            draw_edge(m, &nodes[i], &nodes[i < last ? i + 1 : start], &pen, 1.2F, colour);
    }
}

static void draw_nodes(const marker *m, const sward_spline *spline) {
    const sward_node *nodes = spline->nodes.items;
    for (uint32_t i = 0, shown = 0; i < spline->nodes.count; i++) {
        if (i && sward_distance(nodes[shown].at, nodes[i].at) * m->camera.zoom < CROWDED)
            continue;
        const bool is_crowded =
            i > shown + 1 ||
            (i && sward_distance(nodes[i - 1].at, nodes[i].at) * m->camera.zoom < 2 * CROWDED);
        draw_dot(m, nodes[i].at, is_crowded ? NODE_SIZE - 4 : NODE_SIZE - 1, nodes[i].is_smooth,
                 UI_INK);
        shown = i;
    }
}

static void draw_chosen_node(const marker *m, const sward_node *node) {
    for (size_t i = 0; i < 2; i++) {
        const sward_point tip = sward_add(node->at, node->handles[i]);
        draw_line(m, (sward_segment){node->at, tip}, 1.2F, HANDLE);
        draw_dot(m, tip, NODE_SIZE - 1, true, HANDLE);
    }
    draw_dot(m, node->at, NODE_SIZE + 1, node->is_smooth, CHOSEN);
}

static void draw_chosen(const marker *m, const level *l, target chosen) {
    const sward_spline *spline = level_spline(l, chosen.spline);
    const sward_node *node = level_node(l, chosen);
    const uint32_t next = sward_spline_next(spline, chosen.node);
    sward_point pen = node->at;
    if (next != SWARD_NONE)
        draw_edge(m, node, &spline->nodes.items[next], &pen, 2.5F, CHOSEN);
    draw_chosen_node(m, node);
}

static void draw_hover(const marker *m, const level *l, target found) {
    if (found.kind != TARGET_NODE && found.kind != TARGET_EDGE)
        return;
    const sward_spline *spline = level_spline(l, found.spline);
    const sward_node *node = level_node(l, found);
    if (found.kind == TARGET_NODE)
        draw_dot(m, node->at, NODE_SIZE + 3, node->is_smooth, UI_INK);
    else
        draw_dot(m,
                 sward_edge_at(node, &spline->nodes.items[sward_spline_next(spline, found.node)],
                               found.t),
                 NODE_SIZE, true, UI_ACCENT_INK);
}

static void draw_next_point(const marker *m, const editor *e, const level *l, const context *c) {
    const bool closes = editor_would_close(e, l, c);
    const sward_node next =
        closes ? e->first : (sward_node){.at = editor_snap(e, c, editor_pointer(c))};
    const sward_node *last = e->drawing == DRAWING ? level_node(l, e->chosen) : &e->first;
    sward_point pen = last->at;
    if (e->drawing && !e->is_held)
        draw_edge(m, last, &next, &pen, 1.5F, CHOSEN);
    if (e->drawing == DRAWING_FIRST)
        draw_chosen_node(m, last);
    draw_dot(m, next.at, closes ? NODE_SIZE + 5 : NODE_SIZE - 1, true, UI_ACCENT_INK);
}

static void draw_grid(const marker *m, double step) {
    while (step * m->camera.zoom < FINEST_GRID)
        step *= 2;
    const sward_box lines = sward_box_in_cells(m->seen, (sward_point){step, step});
    for (int32_t i = 0; i < sward_min(lines.max.x - lines.min.x, m->canvas->width); i++)
        draw_line(m,
                  (sward_segment){{(lines.min.x + i) * step, m->seen.min.y},
                                  {(lines.min.x + i) * step, m->seen.max.y}},
                  1, GRID);
    for (int32_t i = 0; i < sward_min(lines.max.y - lines.min.y, m->canvas->height); i++)
        draw_line(m,
                  (sward_segment){{m->seen.min.x, (lines.min.y + i) * step},
                                  {m->seen.max.x, (lines.min.y + i) * step}},
                  1, GRID);
}

static void draw_circle(const marker *m, sward_point centre, double radius, float width,
                        uint32_t colour) {
    sward_segment side = {centre, {centre.x + radius, centre.y}};
    for (int32_t i = 1; i <= CIRCLE_SIDES; i++) {
        const double angle = 2 * SWARD_PI * i / CIRCLE_SIDES;
        side = (sward_segment){side.to,
                               sward_along(centre, (sward_point){cos(angle), sin(angle)}, radius)};
        draw_line(m, side, width, colour);
    }
}

void editor_draw_handles(const editor *e, const level *l, const context *c, ui_canvas *canvas) {
    marker m = {canvas, camera2d_of(c), camera2d_sees(c)};
    m.camera.zoom /= canvas->face->scale;
    if (e->tool >= TOOL_DIG) {
        const double radius = settings_number(c->settings, &SET_EDIT_BRUSH);
        draw_circle(&m, editor_pointer(c), radius, 3.5F, SHADOW);
        draw_circle(&m, editor_pointer(c), radius, 1.8F,
                    e->tool == TOOL_DIG ? DIGGING : UI_ACCENT_INK);
        return;
    }
    if (e->snaps)
        draw_grid(&m, settings_number(c->settings, &SET_EDIT_GRID));
    for (uint32_t i = 0; i < l->content.splines.count && ui_has_room(canvas); i++) {
        draw_outline(&m, level_spline(l, i),
                     e->chosen.kind == TARGET_SPLINE && e->chosen.spline == i ? CHOSEN : OUTLINE);
        draw_nodes(&m, level_spline(l, i));
    }
    if (e->tool == TOOL_EDIT && !e->is_held)
        draw_hover(&m, l, editor_hit_test(e, l, c));
    if (e->chosen.kind >= TARGET_NODE)
        draw_chosen(&m, l, e->chosen);
    if (e->tool == TOOL_DRAW)
        draw_next_point(&m, e, l, c);
}
