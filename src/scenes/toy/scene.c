/* One fragment shader, filling the window. */
#include <math.h>

#include "core/pass_draw.h"
#include "core/slots.h"
#include "scenes/toy/document.h"

/* The view */

/* Home starts it again. */
static bool update(scene *s, context *c) {
    (void)c;
    if (!s->is_framed)
        pass_state_destroy(s->view);
    return true;
}

static void draw(const scene *s, context *c) {
    pass_draw(s->view, &c->workspace->passes->toy, c, NULL, NULL, &c->target);
}

static void release(void *view) {
    pass_state_destroy(view);
}

static const view_type toy_view = {sizeof(pass_state), update, draw, .release = release};

/* The pointer */

typedef struct toy_editor {
    double pressed_at; /* by the scene's clock */
} toy_editor;

/* iMouse is where a drag has got to, and where it began. The third number is negative once the
 * button is up, and the fourth after the frame of the press. */
static bool touch(scene *s, context *c, edit_touch what, bool is_shifted) {
    const float x = floorf(c->viewport.pointer[0]);
    const float y = floorf((float)c->viewport.height - c->viewport.pointer[1]);
    (void)is_shifted;
    if (what == EDIT_PRESS || what == EDIT_SECOND_PRESS) {
        ((toy_editor *)s->editor)->pressed_at = NAN;
        c->click[2] = fmaxf(x, 1);
        c->click[3] = fmaxf(y, 1);
    } else if (what != EDIT_MOVE) {
        c->click[2] = -fabsf(c->click[2]);
    }
    if (c->click[2] > 0) {
        c->click[0] = x;
        c->click[1] = y;
    }
    return true;
}

static void follow_press(scene *s, context *c) {
    toy_editor *e = s->editor;
    if (isnan(e->pressed_at))
        e->pressed_at = c->time;
    else if (c->time != e->pressed_at && c->click[3] > 0)
        c->click[3] = -c->click[3];
}

static const editor_type toy_editing = {sizeof(toy_editor), .touch = touch, .update = follow_press};

/* The panel */

static bool applies(const scene *s, const context *c, const char *name) {
    (void)s, (void)c;
    return sward_choice_find("view|filter|texture.preview", name) < 0;
}

static const setting_entry entries[] = {DISPLAY_ENTRIES, {NULL, NULL}};
static const panel_type toy_panel = {entries, .applies = applies};

static const setting_id no_settings[] = {NULL};
static const shader *const no_shaders[] = {NULL};

const scene_type toy_scene = {.name = "toy",
                              .settings = no_settings,
                              .shaders = no_shaders,
                              .document = &toy_document,
                              .view = &toy_view,
                              .editor = &toy_editing,
                              .exports = &toy_exports,
                              .panel = &toy_panel};
