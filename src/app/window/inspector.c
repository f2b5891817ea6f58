#include <math.h>
#include <stdio.h>
#include <string.h>

#include "app/window/internal.h"
#include "lib/base/scalar.h"
#include "ui/controls.h"
#include "ui/panel_rows.h"
#include "ui/text.h"

#define SHADOW 0x0A0D14B0U
#define DIVIDER_SHADOW 0x0A0D1430U
#define GLOW 0xFFFFFF14U
#define TRACK 0xFFFFFF30U

/* Points. */
#define MARGIN 10.0F
#define RIM 3.0F
#define CARD_WIDTH 440.0F
#define KNOB 14.0F
#define CLOCK_WIDTH 62.0F
#define HANDLE_WIDTH 132.0F
#define DIVIDER_REACH 6.0F

#define LEAST_SPAN 10.0 /* seconds */
#define LATEST_TIME 1e9

static shader_library *library_of(const viewer *v) {
    return v->bench->workspace->shaders;
}

static bool has_before(const viewer *v) {
    const shader_library *library = library_of(v);
    size_t i = 0;
    while (i < library->shaders.count && !library->shaders.items[i].before.source.lines.count)
        i++;
    return i < library->shaders.count;
}

static void follow_pointer(viewer *v) {
    const viewport *window = &v->bench->context.viewport;
    v->inspector.place[0] = (int32_t)floorf(window->pointer[0]);
    v->inspector.place[1] = window->height - 1 - (int32_t)floorf(window->pointer[1]);
}

static void switch_aid(viewer *v, inspector_aid aid, bool is_on) {
    inspector *i = &v->inspector;
    const context *c = &v->bench->context;
    if (i->is_on[aid] == is_on)
        return;
    i->is_on[aid] = is_on;
    i->held = PART_NONE;
    v->wants_frame = true;
    if (aid == AID_SCRUBBER) {
        i->span = LEAST_SPAN;
    } else if (aid == AID_PROBE) {
        gfx_target_destroy(&i->picture);
        i->place[0] = (c->viewport.width - (int32_t)v->covered.right) / 2;
        i->place[1] = (c->viewport.height + (int32_t)(v->covered.bottom - v->covered.top)) / 2;
        if (c->is_pointing && !c->is_touched)
            follow_pointer(v);
    } else {
        gfx_texture_destroy(&i->before.texture);
        shader_library_release_before(library_of(v));
        i->shift = 0;
        if (is_on && !has_before(v))
            viewer_say(v, "The two sides will differ once a shader is edited or saved");
    }
}

void viewer_toggle_aid(viewer *v, inspector_aid aid) {
    switch_aid(v, aid, !v->inspector.is_on[aid]);
}

void inspector_release(inspector *i) {
    gfx_target_destroy(&i->picture);
    gfx_texture_destroy(&i->before.texture);
    i->is_split = false;
}

/* Drawing the scene again */

/* In whole pixels. */
static float divider_of(const viewer *v) {
    const float scale = v->canvas.face ? v->canvas.face->scale : 1;
    return roundf((0.5F + v->inspector.shift) * v->inspector.room * scale);
}

/* From a picture of its own, since the window's has cursors, and may lack alpha or bits. */
static bool read_probe(viewer *v, problem *why) {
    inspector *i = &v->inspector;
    context *c = &v->bench->context;
    const int32_t size[2] = {c->viewport.width, c->viewport.height};
    i->has_pixel = false;
    if (i->picture.width != size[0] || i->picture.height != size[1])
        gfx_target_destroy(&i->picture);
    if (!i->picture.framebuffer &&
        !gfx_target_create(c->gfx, size[0], size[1], c->gfx->caps.samples > 0, &i->picture, why)) {
        i->picture = (gfx_target){0};
        return false;
    }
    for (size_t axis = 0; axis < 2; axis++)
        i->place[axis] = SDL_clamp(i->place[axis], 0, size[axis] - 1);
    c->shows_cursors = false;
    c->shaders->shows_before = i->is_on[AID_SPLIT] && (float)i->place[0] < divider_of(v);
    workbench_draw(v->bench, &i->picture);
    c->shaders->shows_before = false;
    gfx_target_read_pixel(&i->picture, i->place[0], i->place[1], i->rgba);
    return i->has_pixel = true;
}

static bool draw_before(viewer *v, problem *why) {
    context *c = &v->bench->context;
    const gfx_target window = gfx_window_target(c->gfx, c->viewport.width, c->viewport.height);
    c->shaders->shows_before = c->shows_cursors = true;
    workbench_draw(v->bench, &window);
    c->shaders->shows_before = false;
    v->inspector.is_split =
        gfx_copy_window(c->gfx, window.width, window.height, &v->inspector.before);
    return v->inspector.is_split ||
           PROBLEM(why, "sward: the window is too large for this GPU to split");
}

void viewer_inspect_frame(viewer *v) {
    inspector *i = &v->inspector;
    problem why;
    i->is_split = false;
    if (i->is_on[AID_SPLIT] && has_before(v) && !draw_before(v, &why)) {
        switch_aid(v, AID_SPLIT, false);
        viewer_complain(v, &why);
    }
    if (i->is_on[AID_PROBE] && !read_probe(v, &why)) {
        switch_aid(v, AID_PROBE, false);
        viewer_complain(v, &why);
    }
}

/* The console */

static bool take_switch(viewer *v, inspector_aid aid, const char *argument) {
    const bool is_switch = argument && (!strcmp(argument, "on") || !strcmp(argument, "off"));
    if (is_switch)
        switch_aid(v, aid, !strcmp(argument, "on"));
    return is_switch;
}

static bool take_numbers(const char *text, int32_t count, double low, double high,
                         setting_value *out) {
    const setting kind = {.kind = SETTING_NUMBER, .count = count, .min = low, .max = high};
    sward_error ignored;
    return setting_parse(&kind, text, out, &ignored);
}

void viewer_obey_time(viewer *v, const char *argument) {
    context *c = &v->bench->context;
    setting_value value;
    if (!argument) {
        answer("%.3f s, %s", c->time, v->is_paused ? "paused" : "playing");
    } else if (!strcmp(argument, "play") || !strcmp(argument, "pause")) {
        v->is_paused = !strcmp(argument, "pause");
    } else if (take_numbers(argument, 1, -LATEST_TIME, LATEST_TIME, &value)) {
        c->time = value.n[0];
        v->is_paused = true;
        v->inspector.span = LEAST_SPAN;
    } else if (!take_switch(v, AID_SCRUBBER, argument)) {
        notice("usage: time [SECONDS|play|pause|on|off]");
    }
}

void viewer_obey_probe(viewer *v, const char *argument) {
    inspector *i = &v->inspector;
    const viewport *window = &v->bench->context.viewport;
    setting_value at = {0};
    if (take_switch(v, AID_PROBE, argument))
        return;
    if (argument && !(take_numbers(argument, 2, 0, INT32_MAX, &at) && at.n[0] < window->width &&
                      at.n[1] < window->height)) {
        notice("usage: probe [X,Y|on|off], up to %d,%d", (int)window->width - 1,
               (int)window->height - 1);
        return;
    }
    const bool was_on = i->is_on[AID_PROBE];
    switch_aid(v, AID_PROBE, true);
    for (size_t axis = 0; argument && axis < 2; axis++)
        i->place[axis] = (int32_t)at.n[axis];
    problem why;
    if ((!v->is_context_lost || PROBLEM(&why, "sward: there is no picture")) && read_probe(v, &why))
        answer("%d,%d: %d %d %d %d", (int)i->place[0], (int)i->place[1], i->rgba[0], i->rgba[1],
               i->rgba[2], i->rgba[3]);
    else
        viewer_complain(v, &why);
    if (i->has_pixel && i->is_on[AID_SPLIT]) /* for feedback buffers to go on from */
        workbench_draw(v->bench, &i->picture);
    switch_aid(v, AID_PROBE, was_on);
}

void viewer_obey_split(viewer *v, const char *argument) {
    setting_value share;
    if (!argument) {
        viewer_toggle_aid(v, AID_SPLIT);
    } else if (take_numbers(argument, 1, 0, 1, &share)) {
        switch_aid(v, AID_SPLIT, true);
        v->inspector.shift = (float)share.n[0] - 0.5F;
    } else if (!take_switch(v, AID_SPLIT, argument)) {
        notice("usage: split [SHARE|on|off], from 0 to 1");
    }
}

/* The pointer */

inspector_part viewer_inspector_part(const viewer *v) {
    for (inspector_part part = PART_REWIND; part < PARTS_OF_INSPECTOR; part++)
        if (ui_contains(v->inspector.boxes[part], v->panel.x, v->panel.y))
            return part;
    return PART_NONE;
}

static float knob_of(const viewer *v) {
    const ui_rect track = v->inspector.boxes[PART_TRACK];
    const double share = sward_clamp(v->bench->context.time / v->inspector.span, 0, 1);
    return track.x + KNOB / 2 + (float)share * (track.width - KNOB);
}

static void scrub(viewer *v) {
    const inspector *i = &v->inspector;
    const ui_rect track = i->boxes[PART_TRACK];
    const float share = (v->panel.x + i->grip - track.x - KNOB / 2) / fmaxf(track.width - KNOB, 1);
    v->bench->context.time = round(sward_clamp(share, 0, 1) * i->span * 100) / 100;
}

void viewer_drag_inspector(viewer *v) {
    inspector *i = &v->inspector;
    if (i->held == PART_TRACK)
        scrub(v);
    else if (i->held == PART_DIVIDER)
        i->shift = sward_clampf((v->panel.x + i->grip) / fmaxf(i->room, 1), 0, 1) - 0.5F;
    else if (v->bench->context.is_pointing && v->fingers.count < 2)
        follow_pointer(v);
}

bool viewer_press_inspector(viewer *v, bool is_on_scene) {
    inspector *i = &v->inspector;
    const bool is_finger = v->last_input == INPUT_FINGER;
    const float to_divider = (0.5F + i->shift) * i->room - v->panel.x;
    const bool is_on_divider = is_on_scene && i->is_on[AID_SPLIT] &&
                               fabsf(to_divider) < (is_finger ? UI_FINGER / 2 : DIVIDER_REACH);
    const inspector_part part = i->held = is_on_divider ? PART_DIVIDER : viewer_inspector_part(v);
    if (part == PART_DIVIDER) {
        i->grip = to_divider;
    } else if (part == PART_TRACK) {
        const float to_knob = knob_of(v) - v->panel.x;
        const bool is_on_knob = fabsf(to_knob) < (is_finger ? UI_FINGER : KNOB) / 2;
        i->grip = is_on_knob ? to_knob : 0;
        v->is_paused = true;
        if (!is_on_knob)
            scrub(v);
    } else if (part == PART_REWIND) {
        v->bench->context.time = 0;
        i->span = LEAST_SPAN;
    } else if (part == PART_PLAY) {
        v->is_paused = !v->is_paused;
    } else if (part == PART_CLOSE_SCRUBBER || part == PART_CLOSE_PROBE) {
        switch_aid(v, part == PART_CLOSE_PROBE ? AID_PROBE : AID_SCRUBBER, false);
    }
    return part || (is_on_scene && is_finger && i->is_on[AID_PROBE]);
}

/* Marks over the scene */

static void draw_split(viewer *v, ui_rect clear) {
    inspector *i = &v->inspector;
    ui_canvas *c = &v->canvas;
    const float scale = c->face->scale;
    const float x = divider_of(v) / scale;
    if (i->is_split) {
        const float across = scale / (float)i->before.width;
        const float down = c->height * scale / (float)i->before.height;
        ui_put_picture(c, (ui_rect){0, 0, x, c->height},
                       (ui_picture){&i->before.texture, {0, down, x * across, -down}}, UINT32_MAX);
    }
    const ui_rect editor = viewer_shader_editor_frame(v);
    const float length = editor.width == c->width ? editor.y : c->height;
    ui_fill(c, (ui_rect){x - 2, 0, 4, length}, DIVIDER_SHADOW);
    ui_fill(c, (ui_rect){x - 1, 0, 2, length}, UI_INK);
    const float height = panel_row_height(&v->panel);
    if (clear.height < height || clear.width < HANDLE_WIDTH)
        return;
    const ui_rect handle = i->boxes[PART_DIVIDER] =
        (ui_rect){sward_clampf(x - HANDLE_WIDTH / 2, 0, clear.width - HANDLE_WIDTH),
                  clear.y + fmaxf(clear.height - height - MARGIN, 0), HANDLE_WIDTH, height};
    const float half = HANDLE_WIDTH / 2;
    ui_box(c, handle, UI_PAPER | 0xFFU);
    ui_label(c, (ui_rect){handle.x, handle.y, half - RIM, height}, UI_CENTRE, "Before",
             UI_FAINT_INK);
    ui_label(c, (ui_rect){handle.x + half + RIM, handle.y, half - RIM, height}, UI_CENTRE, "After",
             UI_ACCENT_INK);
    for (int32_t side = -1; side <= 1; side++)
        ui_fill(
            c,
            (ui_rect){handle.x + half + 3 * (float)side - 0.5F, handle.y + height / 2 - 6, 1, 12},
            UI_FAINT_INK);
    ui_set_group(c, "split", UI_LAYER_BASE);
    ui_add_control(c, "Divider", (ui_control){handle, .kind = UI_KIND_SLIDER});
}

/* Four arms that leave the pixel itself in sight, and show round a finger. */
static void draw_crosshair(viewer *v) {
    ui_canvas *c = &v->canvas;
    const float x = (float)v->inspector.place[0] / c->face->scale;
    const float y = c->height - (float)(v->inspector.place[1] + 1) / c->face->scale;
    const float gap = 4;
    const float arm = c->is_for_fingers ? 32 : 8;
    const ui_rect arms[] = {{x - gap - arm, y, arm, 1},
                            {x + 1 + gap, y, arm, 1},
                            {x, y - gap - arm, 1, arm},
                            {x, y + 1 + gap, 1, arm}};
    for (const ui_rect *each = arms; each < arms + SWARD_COUNT(arms); each++) {
        ui_fill(c, (ui_rect){each->x - 1, each->y - 1, each->width + 2, each->height + 2}, SHADOW);
        ui_fill(c, *each, UINT32_MAX);
    }
}

void viewer_draw_inspector_marks(viewer *v, ui_rect clear) {
    inspector *i = &v->inspector;
    memset(i->boxes, 0, sizeof i->boxes);
    i->room = clear.width;
    i->held = v->dialogs.count ? PART_NONE : i->held;
    if (i->is_on[AID_SPLIT])
        draw_split(v, clear);
    if (i->is_on[AID_PROBE] && i->has_pixel)
        draw_crosshair(v);
}

/* Cards */

/* Gives its inside. */
static ui_rect start_card(viewer *v, inspector_part part, float room, float height, float *y) {
    const ui_rect card = v->inspector.boxes[part] =
        (ui_rect){MARGIN, *y + MARGIN, fminf(CARD_WIDTH, room - 2 * MARGIN), height + 2 * RIM};
    *y = card.y + card.height;
    ui_set_group(&v->canvas, part == PART_PROBE ? "probe" : "time", UI_LAYER_NOTICE);
    ui_box(&v->canvas, card, UI_PAPER);
    ui_add_control(&v->canvas, "", (ui_control){card, .kind = UI_KIND_SURFACE});
    return (ui_rect){card.x + RIM, card.y + RIM, card.width - 2 * RIM, height};
}

/* From one end of the line, which it shortens. */
static ui_rect take_box(ui_rect *line, float width, bool is_at_right) {
    const ui_rect box = {is_at_right ? line->x + line->width - width : line->x, line->y, width,
                         line->height};
    line->x += is_at_right ? 0 : width;
    line->width -= width;
    return box;
}

static ui_rect add_button(viewer *v, inspector_part part, const char *label, ui_rect *line) {
    const bool closes = part == PART_CLOSE_PROBE || part == PART_CLOSE_SCRUBBER;
    const ui_rect box = v->inspector.boxes[part] =
        take_box(line, panel_row_height(&v->panel), closes);
    if (v->last_input == INPUT_MOUSE && !v->dialogs.count &&
        ui_contains(box, v->panel.x, v->panel.y))
        ui_box(&v->canvas, box, GLOW);
    if (closes)
        panel_draw_icon(&v->canvas, box, ICON_CROSS, UI_FAINT_INK);
    ui_add_control(&v->canvas, label, (ui_control){box, .kind = UI_KIND_BUTTON});
    return (ui_rect){roundf(box.x + box.width / 2), roundf(box.y + box.height / 2), 0, 0};
}

static void draw_transport(viewer *v, ui_rect *line) {
    ui_canvas *c = &v->canvas;
    ui_rect at = add_button(v, PART_REWIND, "Rewind", line);
    ui_fill(c, (ui_rect){at.x - 6, at.y - 5, 2, 10}, UI_INK);
    ui_triangle(c, (ui_rect){at.x + 5, at.y - 5.5F, -9, 11}, UI_INK);
    at = add_button(v, PART_PLAY, v->is_paused ? "Play" : "Pause", line);
    if (v->is_paused)
        ui_triangle(c, (ui_rect){at.x - 4, at.y - 6.5F, 11, 13}, UI_INK);
    for (int32_t i = 0; !v->is_paused && i < 2; i++)
        ui_fill(c, (ui_rect){at.x - 5 + 7 * (float)i, at.y - 6, 3, 12}, UI_INK);
}

static void draw_scrubber(viewer *v, float room, float *y) {
    inspector *i = &v->inspector;
    ui_canvas *c = &v->canvas;
    const double time = v->bench->context.time;
    while (i->span < fmin(time, LATEST_TIME))
        i->span *= 2;
    ui_rect line = start_card(v, PART_SCRUBBER, room, panel_row_height(&v->panel), y);
    draw_transport(v, &line);
    add_button(v, PART_CLOSE_SCRUBBER, "Close", &line);
    char clock[32];
    snprintf(clock, sizeof clock, "%.*f s", fabs(time) < 1000 ? 2 : 0, time);
    const ui_rect text = take_box(&line, CLOCK_WIDTH, true);
    ui_label(c, text, UI_RIGHT, clock, UI_ACCENT_INK);
    ui_add_control(c, clock, (ui_control){text, .kind = UI_KIND_TEXT});
    i->boxes[PART_TRACK] = line;
    const float middle = line.y + line.height / 2;
    const float start = line.x + KNOB / 2;
    ui_box(c, (ui_rect){start, middle - 2, line.width - KNOB, 4}, TRACK);
    ui_box(c, (ui_rect){start, middle - 2, knob_of(v) - start, 4}, UI_ACCENT);
    ui_box(c, (ui_rect){knob_of(v) - 5, middle - KNOB / 2, 10, KNOB}, UI_INK);
    ui_add_control(c, "Time", (ui_control){line, .kind = UI_KIND_SLIDER});
}

/* Over a checker, so that alpha shows. */
static void draw_swatch(ui_canvas *c, ui_rect box, const uint8_t rgba[4]) {
    const float half = box.width / 2;
    ui_fill(c, (ui_rect){box.x - 1, box.y - 1, box.width + 2, box.height + 2}, UI_DIM_INK);
    for (int32_t i = 0; i < 2; i++)
        ui_fill(c, (ui_rect){box.x + (float)i * half, box.y + (float)i * half, half, half},
                UI_FAINT_INK);
    ui_fill(c, box,
            (uint32_t)rgba[0] << 24 | (uint32_t)rgba[1] << 16 | (uint32_t)rgba[2] << 8 | rgba[3]);
}

/* Each number has its own place, so that none moves as they change. */
static void draw_probe(viewer *v, float room, float *y) {
    static const uint32_t inks[4] = {0xFF9D94FFU, 0xA9E08AFFU, 0x93B9FFFFU, UI_INK};
    const inspector *i = &v->inspector;
    const uint8_t *rgba = i->rgba;
    ui_canvas *c = &v->canvas;
    ui_rect line = start_card(v, PART_PROBE, room, UI_FINGER, y);
    add_button(v, PART_CLOSE_PROBE, "Close", &line);
    const ui_rect swatch = take_box(&line, UI_FINGER + RIM, false);
    draw_swatch(c, (ui_rect){swatch.x + 6, swatch.y + 6, UI_FINGER - 12, UI_FINGER - 12}, rgba);
    const float column = fminf(line.width / 4, 72);
    const float top = line.y + line.height / 2 - UI_LINE;
    char text[96];
    for (size_t k = 0; k < 4; k++) {
        const ui_rect cell = {line.x + (float)k * column, top + UI_LINE, column, UI_LINE};
        snprintf(text, sizeof text, column < 60 ? "%.0s%.3f" : "%.2s%.3f", &"R G B A "[2 * k],
                 rgba[k] / 255.0);
        ui_label(c, cell, UI_LEFT, text, inks[k]);
    }
    snprintf(text, sizeof text, "%d, %d", (int)i->place[0], (int)i->place[1]);
    ui_label(c, (ui_rect){line.x, top, 2 * column, UI_LINE}, UI_LEFT, text, UI_FAINT_INK);
    snprintf(text, sizeof text, "#%02x%02x%02x%02x", rgba[0], rgba[1], rgba[2], rgba[3]);
    ui_label(c, (ui_rect){line.x + 2 * column, top, 2 * column, UI_LINE}, UI_LEFT, text,
             UI_FAINT_INK);
    snprintf(text, sizeof text, "%d,%d: %d %d %d %d", (int)i->place[0], (int)i->place[1], rgba[0],
             rgba[1], rgba[2], rgba[3]);
    ui_add_control(c, text, (ui_control){line, .kind = UI_KIND_TEXT});
}

void viewer_draw_inspector_cards(viewer *v, float room, float *y) {
    if (v->inspector.is_on[AID_SCRUBBER])
        draw_scrubber(v, room, y);
    if (v->inspector.is_on[AID_PROBE])
        draw_probe(v, room, y);
}
