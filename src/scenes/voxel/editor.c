/* The voxel scene's editor: a brush that follows the pointer over the ground, and its buttons. */
#include "scenes/voxel/editor.h"

#include <stdio.h>

#include "lib/base/scalar.h"
#include "platform/clock.h"
#include "scenes/voxel/view.h"

#define SPACING 0.35F  /* radii between the dabs of a moving brush */
#define FIRST_REST 0.3 /* seconds before a still brush acts again, so that a click is one dab */
#define REST 0.08

#define LONGEST_REACH 1e6F /* voxels */
#define WEAKEST_BALL 0.4F  /* of the radius */

enum { MOST_DABS = 24 }; /* for one move of the pointer */

#define RAMP_COLOUR 0xFFD94DFFU
#define SIZE_FACTOR 1.25
#define STRENGTH_STEP 0.1

typedef enum editor_brush {
    ADD,
    DIG,
    SMOOTH,
    FLATTEN,
    PAINT,
    ROUGHEN,
    STAMP,
    RAMP,
    BRUSHES
} editor_brush;

/* Zeroed is ready, with no brush. */
typedef struct sculptor {
    bool has_brush, is_held;
    editor_brush brush;
    bool is_on_ground, is_in_air; /* the pointer; only Add works in the air */
    bool began_in_air;
    float depth;                /* of the last hit, along the view */
    sward_world_hit hit, first; /* under the pointer, and where the stroke began */
    float last_pointer[2];      /* at the last dab */
    float spacing;              /* pixels between dabs, there */
    uint64_t revision;          /* of the world, before the stroke */
    double next_dab;            /* when a brush that is held still acts again */
} sculptor;

static sculptor *sculptor_of(const scene *s) {
    return s->editor;
}

static world *world_of(const scene *s) {
    return (world *)s->document;
}

static voxel_view *view_of(const scene *s) {
    return s->view;
}

static bool is_ready(const scene *s) {
    return view_of(s)->tiles.count && view_of(s)->surface;
}

/* The brush */

static uint8_t material_of(const scene *s, const settings *all) {
    return (uint8_t)(settings_index(all, &SET_BRUSH_MATERIAL) % view_of(s)->tiles.count);
}

/* A stroke goes on through the air at the depth where it left the ground, or else at that of the
 * camera's target. */
static void aim_at_air(scene *s, const context *c, const double from[3], vec3 ray) {
    sculptor *e = s->editor;
    const setting_value eye = settings_value(c->settings, &SET_CAMERA_EYE);
    const setting_value target = settings_value(c->settings, &SET_CAMERA_TARGET);
    vec3 ahead;
    for (size_t i = 0; i < 3; i++)
        ahead[i] = (float)(target.n[i] - eye.n[i]);
    if (!e->is_held)
        e->depth = glm_max(glm_vec3_norm(ahead),
                           3 * (float)settings_number(c->settings, &SET_BRUSH_RADIUS));
    e->hit =
        (sward_world_hit){.distance = e->depth * glm_vec3_norm(ray),
                          .normal = {0, 1, 0},
                          .material = e->is_held ? e->first.material : material_of(s, c->settings)};
    for (size_t i = 0; i < 3; i++)
        e->hit.point[i] = from[i] + ray[i] * e->depth;
}

static void aim(scene *s, const context *c, const float pointer[2]) {
    sculptor *e = s->editor;
    const sward_world *ground = world_of(s)->content;
    voxel_camera camera = voxel_camera_of(ground, c->settings, &c->viewport);
    camera3d view = camera.lens;
    const setting_value eye = settings_value(c->settings, &SET_CAMERA_EYE);
    vec3 ray;
    glm_vec3_copy(view.forward, ray);
    glm_vec3_muladds(view.right, (2 * pointer[0] + 1) / (float)c->viewport.width - 1, ray);
    glm_vec3_muladds(view.up, 1 - (2 * pointer[1] + 1) / (float)c->viewport.height, ray);
    const bool stays_in_air = e->is_held && e->began_in_air;
    e->is_on_ground =
        !stays_in_air &&
        sward_world_raycast(ground, eye.n, ray,
                            camera.range > 0 ? camera.range : fminf(view.far, LONGEST_REACH),
                            &e->hit);
    e->is_in_air = !e->is_on_ground && e->brush == ADD;
    if (e->is_in_air)
        aim_at_air(s, c, eye.n, ray);
    else if (e->is_on_ground)
        e->depth = e->hit.distance / glm_vec3_norm(ray);
    else
        return;
    const float pixel = 2 * glm_vec3_norm(view.up) * e->hit.distance / (float)c->viewport.height;
    e->spacing = glm_max(SPACING * (float)settings_number(c->settings, &SET_BRUSH_RADIUS) /
                             glm_max(pixel, 1e-6F),
                         1);
}

static void dab_at(scene *s, context *c, const float pointer[2]) {
    static const sward_world_tool tools[BRUSHES] = {
        SWARD_BRUSH_RAISE, SWARD_BRUSH_LOWER,   SWARD_BRUSH_SMOOTH, SWARD_BRUSH_FLATTEN,
        SWARD_BRUSH_PAINT, SWARD_BRUSH_ROUGHEN, SWARD_BRUSH_STAMP,  SWARD_BRUSH_RAMP};
    sculptor *e = s->editor;
    const sward_grey_image *stamp = &view_of(s)->stamp;
    aim(s, c, pointer);
    memmove(e->last_pointer, pointer, sizeof e->last_pointer);
    if (!(e->is_on_ground || e->is_in_air) || (e->brush == STAMP && !stamp->pixels))
        return;
    sward_world_brush dab = {.tool = e->is_in_air ? SWARD_BRUSH_ADD : tools[e->brush],
                             .radius = (float)settings_number(c->settings, &SET_BRUSH_RADIUS),
                             .strength = (float)settings_number(c->settings, &SET_BRUSH_STRENGTH),
                             .material = e->brush == PAINT ? material_of(s, c->settings)
                                                           : e->first.material,
                             .stamp = stamp->pixels,
                             .stamp_size = {stamp->width, stamp->height}};
    dab.radius *= e->is_in_air ? sward_mix(WEAKEST_BALL, 1, dab.strength) : 1;
    memcpy(dab.centre, e->hit.point, sizeof dab.centre);
    memcpy(dab.start, e->first.point, sizeof dab.start);
    glm_vec3_copy(e->first.normal, dab.normal);
    sward_error error;
    if (!sward_journal_edit(&world_of(s)->journal, world_of(s)->content, &dab, &error))
        workspace_tell(c->workspace, true, "sward: %s", error.cause);
}

static void follow_pointer(scene *s, context *c) {
    sculptor *e = s->editor;
    for (int32_t left = MOST_DABS; left > 0; left--) {
        const float distance = glm_vec2_distance(e->last_pointer, c->viewport.pointer);
        if (distance < e->spacing)
            break;
        vec2 next;
        glm_vec2_lerp(e->last_pointer, c->viewport.pointer,
                      glm_max(e->spacing / distance, 1 / (float)left), next);
        dab_at(s, c, next);
        e->next_dab = clock_seconds() + FIRST_REST;
    }
}

/* The others act once: a stamp where the pointer goes down, and a ramp where it comes up. */
static bool flows(const sculptor *e) {
    return e->brush != STAMP && e->brush != RAMP;
}

static bool touch_ground(scene *s, context *c, edit_touch kind, bool is_shifted) {
    sculptor *e = s->editor;
    if (kind == EDIT_MOVE && e->is_held && flows(e))
        follow_pointer(s, c);
    if (kind == EDIT_RELEASE && e->is_held && e->brush == RAMP)
        dab_at(s, c, c->viewport.pointer);
    if (kind == EDIT_MOVE || kind == EDIT_RIGHT_CLICK)
        return e->is_held;
    sward_journal *journal = &world_of(s)->journal;
    sward_journal_end_stroke(journal);
    if (kind == EDIT_CANCEL && e->is_held && journal->revision != e->revision)
        sward_journal_turn(journal, world_of(s)->content, false);
    e->is_held = false;
    if (kind == EDIT_RELEASE || kind == EDIT_CANCEL || !e->has_brush || is_shifted)
        return false;
    e->revision = journal->revision;
    aim(s, c, c->viewport.pointer);
    e->is_held = e->is_on_ground || e->is_in_air;
    e->began_in_air = e->is_in_air;
    e->first = e->hit;
    memcpy(e->last_pointer, c->viewport.pointer, sizeof e->last_pointer);
    if (e->brush != RAMP)
        dab_at(s, c, c->viewport.pointer);
    e->next_dab = clock_seconds() + FIRST_REST;
    return e->is_held;
}

static bool touch(scene *s, context *c, edit_touch kind, bool is_shifted) {
    return is_ready(s) && touch_ground(s, c, kind, is_shifted);
}

/* Finds the ground under the pointer, and works a brush that is held. */
static void update(scene *s, context *c) {
    static const float colours[][3] = {
        [ADD] = {0.8F, 1, 0.5F},      [DIG] = {1, 0.55F, 0.4F}, [SMOOTH] = {0.5F, 0.85F, 1},
        [FLATTEN] = {1, 0.85F, 0.3F}, [PAINT] = {1, 1, 1},      [ROUGHEN] = {0.85F, 0.65F, 1},
        [STAMP] = {0.5F, 1, 0.85F},   [RAMP] = {1, 0.85F, 0.3F}};
    sculptor *e = s->editor;
    brush_cursor *cursor = &view_of(s)->cursor;
    if (!is_ready(s))
        return;
    if (e->brush == STAMP || view_of(s)->stamp_resource.is_listed)
        voxel_view_update_stamp(s, c);
    if (e->is_held && flows(e) && clock_seconds() > e->next_dab) {
        dab_at(s, c, c->viewport.pointer);
        e->next_dab = clock_seconds() + REST;
    }
    e->is_on_ground = e->is_in_air = false;
    if (e->has_brush)
        aim(s, c, c->viewport.pointer);
    cursor->is_on_ground = e->is_on_ground;
    cursor->is_held = c->is_animating = e->is_held;
    memcpy(cursor->centre, e->hit.point, sizeof cursor->centre);
    memcpy(cursor->colour, colours[e->brush], sizeof cursor->colour);
}

/* Keys and buttons */

enum { SWATCHES = 32 }; /* at a time */

/* The brushes are in the order of editor_brush. */
typedef enum action_id {
    LOOK,
    FIRST_BRUSH,
    SMALLER = FIRST_BRUSH + BRUSHES,
    LARGER,
    WEAKER,
    STRONGER,
    PREVIOUS,
    NEXT,
    SAMPLE,
    FIRST_SWATCH,
    MORE = FIRST_SWATCH + SWATCHES,
    SHAPE,
    WALK,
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
    {"Roughen", SDLK_n, false, "N, O, R", "Roughen, stamp, drag a ramp"},
    {"Stamp", SDLK_o},
    {"Ramp", SDLK_r},
    [SMALLER] = {"Smaller", SDLK_LEFTBRACKET, false, "[, ], K, L",
                 "Smaller, larger, weaker, stronger"},
    [LARGER] = {"Larger", SDLK_RIGHTBRACKET},
    [WEAKER] = {"Weaker", SDLK_k},
    [STRONGER] = {"Stronger", SDLK_l},
    [PREVIOUS] = {"", SDLK_t, false, "T, Y, I",
                  "The material before, the next, the one under the pointer"},
    [NEXT] = {"", SDLK_y},
    [SAMPLE] = {"", SDLK_i},
    [MORE] = {.label = "More"},
    [SHAPE] = {.label = "Shape"},
    [WALK] = {"Walk", SDLK_g, false, "G", "Walk on the ground, or fly"},
    [UNDO] = {"Undo", SDLK_z, true, "Ctrl+Z, Ctrl+Y", "Undo, redo"},
    [REDO] = {"Redo", SDLK_y, true},
    [ESCAPE] = {"", SDLK_ESCAPE},
};

static bool applies(const scene *s, size_t action) {
    const sculptor *e = s->editor;
    if (!is_ready(s))
        return false;
    if (action >= PREVIOUS && action <= MORE)
        return e->brush == PAINT && (action != MORE || view_of(s)->tiles.count > SWATCHES);
    if (action == SHAPE || ((action == WEAKER || action == STRONGER) && e->brush == RAMP))
        return action == SHAPE && e->brush == STAMP;
    return e->has_brush || action < SMALLER || (action >= WALK && action <= REDO);
}

/* Those that are shown are the page that has the brush's material. */
static int32_t swatch_of(const scene *s, const settings *all, size_t action) {
    return material_of(s, all) / SWATCHES * SWATCHES + (int32_t)(action - FIRST_SWATCH);
}

static ui_button swatch_button(const scene *s, const settings *all, size_t action) {
    const tile_set *tiles = &view_of(s)->tiles;
    const int32_t material = swatch_of(s, all, action);
    ui_button out = {.is_lit = material == material_of(s, all), .tier = UI_SWATCHES};
    if (action == MORE || material < tiles->count)
        snprintf(out.label, sizeof out.label, "%s",
                 action == MORE ? actions[MORE].label : tiles->names[material]);
    if (action != MORE && material < tiles->count)
        out.picture = tile_set_swatch(tiles, material);
    return out;
}

static bool is_walking(const context *c) {
    return settings_index(c->settings, &SET_CAMERA_MODE) == CAMERA_WALK;
}

static ui_button button(const scene *s, const context *c, size_t action) {
    const sward_journal *journal = &world_of(s)->journal;
    const scene_look *look = &s->document->look;
    const sculptor *e = s->editor;
    ui_button out = {
        .is_lit = action == (e->has_brush ? FIRST_BRUSH + e->brush : LOOK) ||
                  (action == WALK && is_walking(c)),
        .is_dim = (action == UNDO && !journal->done && !look->past.count) ||
                  (action == REDO && journal->done == journal->pages.count && !look->future.count),
        .has_value = action == SHAPE,
        .tier = action >= SMALLER && action < WALK ? UI_OPTIONS : UI_TOOLS};
    if (!applies(s, action))
        return out;
    if (action >= FIRST_SWATCH && action <= MORE)
        return swatch_button(s, c->settings, action);
    snprintf(out.label, sizeof out.label, "%s%s%.60s", actions[action].label,
             action == SHAPE ? ": " : "",
             action == SHAPE ? path_name(settings_text(c->settings, &SET_BRUSH_STAMP)) : "");
    return out;
}

static void adjust(const scene *s, settings *all, size_t action) {
    const int32_t count = view_of(s)->tiles.count;
    if (action <= LARGER) {
        const double factor = action == LARGER ? SIZE_FACTOR : 1 / SIZE_FACTOR;
        settings_put(all, &SET_BRUSH_RADIUS,
                     (setting_value){{settings_number(all, &SET_BRUSH_RADIUS) * factor}});
    } else if (action <= STRONGER) {
        const double step = action == STRONGER ? STRENGTH_STEP : -STRENGTH_STEP;
        settings_put(all, &SET_BRUSH_STRENGTH,
                     (setting_value){{settings_number(all, &SET_BRUSH_STRENGTH) + step}});
    } else if (action == SHAPE) {
        const int32_t next =
            setting_find_choice(&SET_BRUSH_STAMP, settings_text(all, &SET_BRUSH_STAMP)) + 1;
        const setting_text name =
            setting_choice(&SET_BRUSH_STAMP, next % setting_choice_count(&SET_BRUSH_STAMP));
        settings_assign(all, SET_BRUSH_STAMP.name, name.text, NULL);
    } else if (action >= FIRST_SWATCH) {
        const int32_t material = swatch_of(s, all, action);
        settings_put(all, &SET_BRUSH_MATERIAL, (setting_value){{material < count ? material : 0}});
    } else if (action != SAMPLE) {
        const int32_t next =
            settings_index(all, &SET_BRUSH_MATERIAL) + (action == NEXT ? 1 : count - 1);
        settings_put(all, &SET_BRUSH_MATERIAL, (setting_value){{next % count}});
    } else if (sculptor_of(s)->is_on_ground) {
        settings_put(all, &SET_BRUSH_MATERIAL, (setting_value){{sculptor_of(s)->hit.material}});
    }
}

static bool act(scene *s, context *c, size_t action) {
    if (!applies(s, action))
        return false;
    if (action >= SMALLER && action < WALK) {
        adjust(s, c->settings, action);
        return true;
    }
    sculptor_of(s)->is_held = false;
    touch_ground(s, c, EDIT_RELEASE, false);
    if (action == WALK) {
        settings_put(c->settings, &SET_CAMERA_MODE,
                     (setting_value){{is_walking(c) ? CAMERA_FLY : CAMERA_WALK}});
    } else if (action == UNDO || action == REDO) {
        if (look_undo(&s->document->look, c->workspace, world_of(s)->journal.revision,
                      action == REDO))
            return true;
        sward_journal_turn(&world_of(s)->journal, world_of(s)->content, action == REDO);
    } else {
        sculptor_of(s)->has_brush = action != LOOK && action != ESCAPE;
        sculptor_of(s)->brush =
            sculptor_of(s)->has_brush ? (editor_brush)(action - FIRST_BRUSH) : ADD;
    }
    return true;
}

static edit_line decorate(scene *s, context *c, ui_canvas *canvas) {
    const sculptor *e = s->editor;
    const float scale = canvas->face->scale;
    if (e->is_held && e->brush == RAMP)
        ui_line(canvas, (float[2]){e->last_pointer[0] / scale, e->last_pointer[1] / scale},
                (float[2]){c->viewport.pointer[0] / scale, c->viewport.pointer[1] / scale}, 3,
                RAMP_COLOUR);
    edit_line line = {""};
    if (!e->has_brush || !is_ready(s))
        return line;
    const char *paint =
        e->brush == PAINT ? view_of(s)->tiles.names[material_of(s, c->settings)] : "";
    const size_t used =
        (size_t)snprintf(line.text, sizeof line.text, "%.40s%sradius %.1f   strength %.0f%%", paint,
                         *paint ? "   " : "", settings_number(c->settings, &SET_BRUSH_RADIUS),
                         100 * settings_number(c->settings, &SET_BRUSH_STRENGTH));
    if (e->is_on_ground && c->is_pointing)
        snprintf(line.text + used, sizeof line.text - used, "   %s at %.0f, %.0f, %.0f",
                 view_of(s)->tiles.names[e->hit.material % view_of(s)->tiles.count],
                 e->hit.point[0], e->hit.point[1], e->hit.point[2]);
    return line;
}

static edit_line hint(const scene *s, const context *c) {
    static const char *const uses[BRUSHES] = {[ADD] = "Drag to add ground, even in the air.",
                                              [DIG] = "Drag to dig.",
                                              [SMOOTH] = "Drag to smooth.",
                                              [FLATTEN] = "Drag to flatten.",
                                              [PAINT] = "Pick a material, and drag to paint.",
                                              [ROUGHEN] = "Drag to roughen.",
                                              [STAMP] = "the ground to stamp it.",
                                              [RAMP] = "Drag from one end of a ramp to the other."};
    const sculptor *e = s->editor;
    edit_line line = {""};
    if (e->has_brush)
        snprintf(line.text, sizeof line.text, "%s%s %s",
                 e->brush != STAMP ? ""
                 : c->is_touched   ? "Tap "
                                   : "Click ",
                 uses[e->brush],
                 c->is_touched ? "Two fingers move the view." : "Hold Shift to look round.");
    return line;
}

/* With the Stamp brush in hand, an image is its shape. */
static bool take_file(scene *s, context *c, const char *file) {
    sward_error error;
    if (sculptor_of(s)->brush != STAMP || !path_is_image(file))
        return false;
    if (!settings_assign(c->settings, SET_BRUSH_STAMP.name, file, &error))
        workspace_tell(c->workspace, true, "sward: %s", error.cause);
    return true;
}

bool voxel_brush_uses(const scene *s, setting_id id) {
    const sculptor *e = sculptor_of(s);
    return e->has_brush && (id != &SET_BRUSH_STAMP || e->brush == STAMP);
}

static void forget_document(void *editor) {
    sculptor *e = editor;
    e->is_held = e->is_on_ground = false;
}

const editor_type voxel_editor = {.size = sizeof(sculptor),
                                  .actions = actions,
                                  .action_count = ACTION_COUNT,
                                  .button = button,
                                  .act = act,
                                  .touch = touch,
                                  .take_file = take_file,
                                  .update = update,
                                  .decorate = decorate,
                                  .hint = hint,
                                  .forget_document = forget_document};
