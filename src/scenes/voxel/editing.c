/* The sculptor's keys and buttons, and its side of scene_editing. */
#include <stdio.h>

#include "scenes/voxel/scene.h"

#define SIZE_FACTOR 1.25
#define STRENGTH_STEP 0.1

/* The brushes are in the order of sward_brush. */
typedef enum action_id {
    LOOK,
    FIRST_BRUSH,
    SMALLER = FIRST_BRUSH + SWARD_PAINT + 1,
    LARGER,
    WEAKER,
    STRONGER,
    PREVIOUS,
    NEXT,
    SAMPLE,
    UNDO,
    REDO,
    ESCAPE,
    ACTION_COUNT,
} action_id;

static const edit_action actions[ACTION_COUNT] = {
    [LOOK] = {"Look", SDLK_h, false, "H, Shift+drag", "Move the camera instead of the brush"},
    {"Add", SDLK_b, false, "B, X, M, F, P", "Add, dig, smooth, flatten, paint"},
    {"Dig", SDLK_x},
    {"Smooth", SDLK_m},
    {"Flatten", SDLK_f},
    {"Paint", SDLK_p},
    [SMALLER] = {"Smaller", SDLK_LEFTBRACKET, false, "[, ], K, L",
                 "Smaller, larger, weaker, stronger"},
    [LARGER] = {"Larger", SDLK_RIGHTBRACKET},
    [WEAKER] = {"Weaker", SDLK_k},
    [STRONGER] = {"Stronger", SDLK_l},
    [PREVIOUS] = {"<", SDLK_t, false, "T, Y, I",
                  "The material before, the next, the one under the pointer"},
    [NEXT] = {"", SDLK_y},
    [SAMPLE] = {"", SDLK_i},
    [UNDO] = {"Undo", SDLK_z, true, "Ctrl+Z, Ctrl+Y", "Undo, redo"},
    [REDO] = {"Redo", SDLK_y, true},
    [ESCAPE] = {"", SDLK_ESCAPE},
};

static bool is_ready(const voxel_scene *v) {
    return v->tiles.count && v->surface.remesher.volume;
}

static bool applies(const voxel_scene *v, size_t action) {
    const sculptor *c = &v->sculptor;
    if (action >= PREVIOUS && action <= SAMPLE)
        return c->has_brush && c->brush == SWARD_PAINT;
    return is_ready(v) && (c->has_brush || action < SMALLER || action == UNDO || action == REDO);
}

static ui_button button(const void *scene, const stage *s, size_t action) {
    const voxel_scene *v = scene;
    const sward_journal *journal = &v->world.journal;
    const scene_look *look = &v->world.look;
    ui_button out = {
        .is_lit = action == (v->sculptor.has_brush ? FIRST_BRUSH + v->sculptor.brush : LOOK),
        .is_dim = (action == UNDO && !journal->done && !look->past.count) ||
                  (action == REDO && journal->done == journal->pages.count && !look->future.count),
        .is_upper = action >= SMALLER && action < UNDO};
    if (applies(v, action) && action == NEXT)
        snprintf(out.label, sizeof out.label, "%s  >",
                 v->tiles.names[settings_index(&s->settings, SET_BRUSH_MATERIAL) % v->tiles.count]);
    else if (applies(v, action))
        snprintf(out.label, sizeof out.label, "%s", actions[action].label);
    return out;
}

static void adjust(const voxel_scene *v, settings *all, size_t action) {
    const int32_t count = v->tiles.count;
    if (action <= LARGER) {
        const double factor = action == LARGER ? SIZE_FACTOR : 1 / SIZE_FACTOR;
        settings_put(all, SET_BRUSH_RADIUS,
                     (setting_value){{settings_number(all, SET_BRUSH_RADIUS) * factor}});
    } else if (action <= STRONGER) {
        const double step = action == STRONGER ? STRENGTH_STEP : -STRENGTH_STEP;
        settings_put(all, SET_BRUSH_STRENGTH,
                     (setting_value){{settings_number(all, SET_BRUSH_STRENGTH) + step}});
    } else if (action != SAMPLE) {
        const int32_t next =
            settings_index(all, SET_BRUSH_MATERIAL) + (action == NEXT ? 1 : count - 1);
        settings_put(all, SET_BRUSH_MATERIAL, (setting_value){{next % count}});
    } else if (v->sculptor.is_on_ground) {
        settings_put(all, SET_BRUSH_MATERIAL, (setting_value){{v->sculptor.hit.material}});
    }
}

static bool act(void *scene, stage *s, size_t action) {
    voxel_scene *v = scene;
    if (!applies(v, action))
        return false;
    if (action >= SMALLER && action < UNDO) {
        adjust(v, &s->settings, action);
        return true;
    }
    sculptor_touch(v, s, EDIT_RELEASE, false);
    if (action == UNDO || action == REDO) {
        if (look_turn(&v->world.look, s, v->world.journal.revision, action == REDO))
            return true;
        surface_hold(&v->surface);
        surface_release(&v->surface, sward_journal_turn(&v->world.journal, &v->world.content.volume,
                                                        action == REDO));
    } else {
        v->sculptor.has_brush = action != LOOK && action != ESCAPE;
        v->sculptor.brush =
            v->sculptor.has_brush ? (sward_brush)(action - FIRST_BRUSH) : SWARD_RAISE;
    }
    return true;
}

static bool touch(void *scene, stage *s, edit_touch kind, bool is_shifted) {
    return is_ready(scene) && sculptor_touch(scene, s, kind, is_shifted);
}

static edit_line decorate(void *scene, stage *s, ui_canvas *canvas) {
    const voxel_scene *v = scene;
    const sculptor *c = &v->sculptor;
    const sward_cell origin = v->world.content.volume.origin;
    (void)canvas;
    edit_line line = {""};
    if (!c->has_brush)
        return line;
    const size_t used =
        (size_t)snprintf(line.text, sizeof line.text, "radius %.1f   strength %.0f%%   ",
                         settings_number(&s->settings, SET_BRUSH_RADIUS),
                         100 * settings_number(&s->settings, SET_BRUSH_STRENGTH));
    if (c->is_on_ground)
        snprintf(line.text + used, sizeof line.text - used, "%s at %.0f, %.0f, %.0f",
                 v->tiles.names[c->hit.material % v->tiles.count],
                 origin.x + (double)c->hit.point[0], origin.y + (double)c->hit.point[1],
                 origin.z + (double)c->hit.point[2]);
    else
        snprintf(line.text + used, sizeof line.text - used,
                 "Drag the sky, or hold Shift, to look round.");
    return line;
}

static keeper *keeper_in(void *scene, stage *s, keeping *now) {
    world *w = &((voxel_scene *)scene)->world;
    *now = world_keeping(w, s);
    return &w->keeper;
}

const scene_editing voxel_editing = {actions, ACTION_COUNT, button,   act,
                                     touch,   decorate,     keeper_in};
