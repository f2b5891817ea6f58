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

static void draw_nodes(const marker *m, const sward_spline *spline, bool shows_selection) {
    const sward_node *nodes = spline->nodes.items;
    for (uint32_t i = 0, shown = 0; i < spline->nodes.count; i++) {
        if (i && sward_distance(nodes[shown].at, nodes[i].at) * m->camera.zoom < CROWDED)
            continue;
        const bool is_crowded =
            i > shown + 1 ||
            (i && sward_distance(nodes[i - 1].at, nodes[i].at) * m->camera.zoom < 2 * CROWDED);
        draw_dot(m, nodes[i].at, is_crowded ? NODE_SIZE - 4 : NODE_SIZE - 1, nodes[i].is_smooth,
                 shows_selection && nodes[i].is_selected ? CHOSEN : UI_INK);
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

static void draw_hover(const marker *m, const level *l, target found, bool with_edges) {
    if (found.kind != TARGET_NODE && (found.kind != TARGET_EDGE || !with_edges))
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

static void draw_ellipse(const marker *m, sward_box box, float width, uint32_t colour) {
    const sward_point centre = sward_between(box.min, box.max, 0.5);
    const sward_point radii = sward_sub(box.max, centre);
    sward_segment side = {centre, {box.max.x, centre.y}};
    for (int32_t i = 1; i <= CIRCLE_SIDES; i++) {
        const double angle = 2 * SWARD_PI * i / CIRCLE_SIDES;
        side = (sward_segment){
            side.to, sward_add(centre, sward_times((sward_point){cos(angle), sin(angle)}, radii))};
        draw_line(m, side, width, colour);
    }
}

/* The corners are in the order of a triangle strip's. */
static void draw_quad(const marker *m, const sward_point corners[4], uint32_t colour) {
    static const size_t round[] = {0, 1, 3, 2, 0};
    for (size_t i = 0; i < 4; i++) {
        draw_line(m, (sward_segment){corners[round[i]], corners[round[i + 1]]}, 2.6F, SHADOW);
        draw_line(m, (sward_segment){corners[round[i]], corners[round[i + 1]]}, 1.3F, colour);
    }
}

static void draw_box(const marker *m, sward_box box, uint32_t colour) {
    draw_quad(m, (sward_point[4]){box.min, {box.max.x, box.min.y}, {box.min.x, box.max.y}, box.max},
              colour);
}

static void draw_grips(const marker *m, const editor *e, const context *c) {
    const sward_box box = {editor_grip_place(e, c, 0), editor_grip_place(e, c, 3)};
    const sward_point knob = editor_grip_place(e, c, GRIP_TURN);
    draw_box(m, box, HANDLE);
    draw_line(m, (sward_segment){knob, {knob.x, box.min.y}}, 1.3F, HANDLE);
    for (grip which = 0; which <= GRIP_TURN; which++)
        draw_dot(m, editor_grip_place(e, c, which), NODE_SIZE + 2, which == GRIP_TURN, HANDLE);
}

static void draw_shapes(const marker *m, const editor *e, const level *l) {
    const bool is_selecting = e->tool == TOOL_SELECT;
    for (uint32_t i = 0; i < l->content.splines.count && ui_has_room(m->canvas); i++) {
        const sward_spline *spline = level_spline(l, i);
        const bool is_chosen = is_selecting
                                   ? sward_spline_selected(spline) == spline->nodes.count
                                   : e->chosen.kind == TARGET_SPLINE && e->chosen.spline == i;
        draw_outline(m, spline, is_chosen ? CHOSEN : OUTLINE);
        draw_nodes(m, spline, is_selecting);
    }
}

static marker marker_of(const context *c, ui_canvas *canvas) {
    marker m = {canvas, camera2d_of(c), camera2d_sees(c)};
    m.camera.zoom /= canvas->face->scale;
    return m;
}

void editor_draw_handles(const editor *e, const level *l, const context *c, ui_canvas *canvas) {
    const marker m = marker_of(c, canvas);
    if (editor_is_brushing(e)) {
        const sward_box brush = sward_box_grow((sward_box){editor_pointer(c), editor_pointer(c)},
                                               settings_number(c->settings, &SET_EDIT_BRUSH));
        draw_ellipse(&m, brush, 3.5F, SHADOW);
        draw_ellipse(&m, brush, 1.8F, e->tool == TOOL_DIG ? DIGGING : UI_ACCENT_INK);
        return;
    }
    if (e->tool == TOOL_PLANT) {
        const sward_point *at = e->plant.corners;
        if (e->plant.placement.name[0])
            draw_quad(&m, (sward_point[4]){at[0], at[3], at[1], at[2]}, CHOSEN);
        return;
    }
    if (e->snaps)
        draw_grid(&m, settings_number(c->settings, &SET_EDIT_GRID));
    draw_shapes(&m, e, l);
    const bool is_dragged = e->is_held && e->has_moved;
    if (e->tool <= TOOL_SELECT && !e->is_held)
        draw_hover(&m, l, editor_hit_test(e, l, c), e->tool == TOOL_EDIT);
    if (e->chosen.kind >= TARGET_NODE)
        draw_chosen(&m, l, e->chosen);
    if (e->tool == TOOL_DRAW)
        draw_next_point(&m, e, l, c);
    else if (is_dragged && e->tool == TOOL_ELLIPSE)
        draw_ellipse(&m, editor_dragged_box(e, c, e->is_shifted), 1.5F, CHOSEN);
    else if (is_dragged &&
             (e->tool == TOOL_RECTANGLE || (e->tool == TOOL_SELECT && e->grip == GRIP_BOX)))
        draw_box(&m, editor_dragged_box(e, c, e->is_shifted && e->tool == TOOL_RECTANGLE), CHOSEN);
    else if (e->tool == TOOL_SELECT && e->selection.node_count > 1 && !is_dragged)
        draw_grips(&m, e, c);
}

/* Only the part that is in the window, so that floats hold it. */
void editor_draw_reference(const reference_image *image, const context *c, ui_canvas *canvas) {
    if (!image->texture.name)
        return;
    const marker m = marker_of(c, canvas);
    const setting_value given = settings_value(c->settings, &SET_REFERENCE_ORIGIN);
    const sward_point origin = {given.n[0], given.n[1]};
    const sward_point size =
        sward_scale(image->size, settings_number(c->settings, &SET_REFERENCE_SCALE));
    const sward_point far = sward_add(origin, size);
    const sward_box part = {{sward_max(origin.x, m.seen.min.x), sward_max(origin.y, m.seen.min.y)},
                            {sward_min(far.x, m.seen.max.x), sward_min(far.y, m.seen.max.y)}};
    if (!(part.min.x < part.max.x && part.min.y < part.max.y))
        return;
    const sward_point corner = on_screen(&m, part.min);
    const sward_point shown = sward_sub(part.max, part.min);
    const sward_point uv = sward_over(sward_sub(part.min, origin), size);
    ui_put_picture(
        canvas,
        (ui_rect){(float)corner.x, (float)corner.y, (float)(shown.x * m.camera.zoom),
                  (float)(shown.y * m.camera.zoom)},
        (ui_picture){
            &image->texture,
            {(float)uv.x, (float)uv.y, (float)(shown.x / size.x), (float)(shown.y / size.y)}},
        0xFFFFFF00U |
            (uint32_t)lround(UINT8_MAX * settings_number(c->settings, &SET_REFERENCE_OPACITY)));
}
