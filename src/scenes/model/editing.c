/* The model scene's keys, buttons and pointer: its side of scene_editing. */
#include <stdio.h>

#include "scenes/model/mapping.h"
#include "scenes/model/regions.h"
#include "scenes/model/saving.h"
#include "scenes/model/scene.h"

#define SIZE_FACTOR 1.25
#define SMALLEST_MARK 1.5F /* texels */

typedef enum action_id {
    LOOK,
    STAMP,
    SMALLER,
    LARGER,
    INSET,
    TEXGEN,
    PROJECT,
    SHAPE,
    CAMERA,
    UNDO,
    REDO,
    ESCAPE,
    ACTION_COUNT,
} action_id;

static const edit_action actions[ACTION_COUNT] = {
    [LOOK] = {"Look", SDLK_h, false, "H, Shift+drag", "Move the camera instead of stamping"},
    [STAMP] = {"Stamp", SDLK_b, false, "B, [, ]", "A click stamps a damage mark; smaller, larger"},
    [SMALLER] = {"Smaller", SDLK_LEFTBRACKET},
    [LARGER] = {"Larger", SDLK_RIGHTBRACKET},
    [INSET] = {"Inset", SDLK_i, false, "I", "Show the pick in its texture"},
    [TEXGEN] = {"UVs", SDLK_t, false, "T, P", "The next texgen; put the projector at the eye"},
    [PROJECT] = {"Project from here", SDLK_p},
    [SHAPE] = {"Shape", SDLK_n, false, "N, K", "The next built-in shape, the file's next camera"},
    [CAMERA] = {"Camera", SDLK_k},
    [UNDO] = {"Undo", SDLK_z, true, "Ctrl+Z, Ctrl+Y", "Undo, redo"},
    [REDO] = {"Redo", SDLK_y, true},
    [ESCAPE] = {"", SDLK_ESCAPE},
};

static bool applies(const model_scene *m, const stage *s, size_t action) {
    switch (action) {
    case SMALLER:
    case LARGER:
    case ESCAPE:
        return m->is_stamping;
    case PROJECT:
        return mapping_is_projected(s);
    case SHAPE:
        return m->exhibit.subject.is_built_in;
    case CAMERA:
        return m->exhibit.shown.cameras.count > 0;
    default:
        return true;
    }
}

static ui_button button(const void *scene, const stage *s, size_t action) {
    const model_scene *m = scene;
    const stamps *marks = &m->exhibit.subject.stamps;
    const sward_camera *camera = lens_file_camera(s, &m->exhibit.shown);
    const setting *choice = &s->settings.items[action == TEXGEN ? SET_TEXGEN : SET_MODEL_SHAPE];
    const setting_text chosen = setting_format(choice, setting_get(choice));
    const char *detail = action == TEXGEN || action == SHAPE ? chosen.text
                         : action != CAMERA                  ? ""
                         : camera                            ? camera->name
                                                             : "free";
    ui_button out = {.is_lit = action == (m->is_stamping ? STAMP : LOOK) ||
                               (action == INSET && !m->hides_inset),
                     .is_dim = (action == UNDO && !marks->done) ||
                               (action == REDO && marks->done == marks->list.count),
                     .is_upper = action == SMALLER || action == LARGER || action == PROJECT};
    if (applies(m, s, action))
        snprintf(out.label, sizeof out.label, "%s%s%.32s", actions[action].label,
                 *detail ? ": " : "", detail);
    sward_make_printable(out.label);
    return out;
}

static void step_on(settings *all, setting_id id, int32_t count) {
    settings_put(all, id, (setting_value){{(settings_index(all, id) + 1) % count}});
}

static void show_change(model_scene *m, stage *s, uint32_t image) {
    if (image == SWARD_NONE)
        return;
    maps_forget(&m->maps, image);
    s->stale |= stage_tag(PART_MODEL_GPU);
}

static bool act(void *scene, stage *s, size_t action) {
    model_scene *m = scene;
    subject *j = &m->exhibit.subject;
    settings *all = &s->settings;
    if (!applies(m, s, action))
        return false;
    if (action == SMALLER || action == LARGER) {
        const double factor = action == LARGER ? SIZE_FACTOR : 1 / SIZE_FACTOR;
        settings_put(all, SET_STAMP_SIZE,
                     (setting_value){{settings_number(all, SET_STAMP_SIZE) * factor}});
    } else if (action == TEXGEN || action == SHAPE) {
        const setting_id id = action == TEXGEN ? SET_TEXGEN : SET_MODEL_SHAPE;
        step_on(all, id, setting_choice_count(&all->items[id]));
    } else if (action == CAMERA) {
        step_on(all, SET_MODEL_CAMERA, (int32_t)m->exhibit.shown.cameras.count + 1);
    } else if (action == PROJECT) {
        settings_put(all, SET_PROJECTOR_EYE, settings_value(all, SET_CAMERA_EYE));
        settings_put(all, SET_PROJECTOR_TARGET, settings_value(all, SET_CAMERA_TARGET));
    } else if (action == UNDO || action == REDO) {
        show_change(m, s, stamps_turn(&j->stamps, &j->model, action == REDO));
    } else if (action == INSET) {
        m->hides_inset = !m->hides_inset;
    } else {
        m->is_stamping = action == STAMP;
    }
    return true;
}

static bool pick_pointer(model_scene *m, const stage *s, problem *why) {
    return exhibit_pick_at(&m->exhibit, s, floorf(s->pointer[0]) + 0.5F,
                           floorf(s->pointer[1]) + 0.5F, false, why);
}

static bool touch(void *scene, stage *s, edit_touch kind, bool is_shifted) {
    model_scene *m = scene;
    subject *j = &m->exhibit.subject;
    const bool stamps_now = m->is_stamping && !is_shifted && kind <= EDIT_SECOND_PRESS;
    problem why;
    if (stamps_now && !pick_pointer(m, s, &why))
        stage_tell(s, true, "%s", why.text);
    if (!stamps_now || !m->exhibit.picks.count)
        return false;
    const sward_pick *pick = m->exhibit.picks.items;
    const uint32_t own = m->exhibit.shown.primitives.items[pick->primitive].material;
    if (!pick->spot.has_texel ||
        j->model.materials.items[own].maps[SWARD_COLOUR_MAP].image == SWARD_NONE) {
        stage_tell(s, false, "The model has no texture here to stamp; --texture gives it one");
        return true;
    }
    const sward_model_material *material = sward_pick_material(&m->exhibit.shown, pick);
    const sward_map *map = &material->maps[SWARD_COLOUR_MAP];
    const sward_image *image = &j->model.images.items[map->image].pixels;
    const float side = fminf((float)image->width, (float)image->height);
    const sward_damage mark = {
        pick->spot.texel[0], pick->spot.texel[1],
        fmaxf(side * (float)settings_number(&s->settings, SET_STAMP_SIZE) / 2, SMALLEST_MARK),
        .wrap = {map->wrap[0] == SWARD_WRAP_REPEAT, map->wrap[1] == SWARD_WRAP_REPEAT},
        .pierces = material->alpha_mode != SWARD_OPAQUE};
    const sward_bake_options uvs = mapping_options(s);
    if (stamps_add(&j->stamps, &j->model, map->image, mark, &uvs))
        show_change(m, s, map->image);
    else
        stage_tell(s, true, "sward: out of memory");
    return true;
}

edit_line model_read_out(model_scene *m, const stage *s) {
    problem ignored; /* without the memory to pick, the model is still shown */
    edit_line line = {""};
    if (!pick_pointer(m, s, &ignored) || !m->exhibit.picks.count)
        return line;
    const sward_pick *pick = m->exhibit.picks.items;
    const sward_spot *spot = &pick->spot;
    const sward_name region = region_at(&s->inputs, &m->exhibit.mask, &m->exhibit.shown, pick);
    char uv[64] = "no UVs";
    char texel[64] = "";
    if (spot->has_uv)
        snprintf(uv, sizeof uv, "uv %.3f, %.3f", spot->uv[0], spot->uv[1]);
    if (spot->has_texel)
        snprintf(texel, sizeof texel, "   texel %d, %d   #%02x%02x%02x%02x", (int)spot->texel[0],
                 (int)spot->texel[1], spot->rgba[0], spot->rgba[1], spot->rgba[2], spot->rgba[3]);
    snprintf(line.text, sizeof line.text, "%.40s   triangle %lu   %.40s%.48s%s%.32s",
             m->exhibit.shown.nodes.items[pick->node].name, (unsigned long)pick->triangle, uv,
             texel, region.text[0] ? "   " : "", region.text);
    sward_make_printable(line.text);
    return line;
}

static void outline_triangle(const model_scene *m, const stage *s, const sward_spot *spot,
                             ui_canvas *c) {
    const lens view = lens_of(s, &m->exhibit.shown);
    float corners[3][2];
    for (size_t i = 0; i < 3; i++) {
        if (!lens_project(&view, spot->corners[i], corners[i]))
            return;
        corners[i][0] /= c->face->scale;
        corners[i][1] /= c->face->scale;
    }
    for (size_t i = 0; i < 3; i++)
        inset_line(c, corners[i], corners[(i + 1) % 3], INSET_TRIANGLE);
}

static edit_line decorate(void *scene, stage *s, ui_canvas *c) {
    model_scene *m = scene;
    const edit_line line = model_read_out(m, s);
    const sward_pick *pick = line.text[0] && m->is_loaded ? m->exhibit.picks.items : NULL;
    if (pick && !m->hides_inset)
        outline_triangle(m, s, &pick->spot, c);
    if (pick && !m->hides_inset && pick->spot.has_uv)
        inset_draw(&m->inset, s, &m->exhibit.shown, &m->maps, &m->square, pick, c);
    return pick || !m->is_stamping ? line : (edit_line){"Click the model to damage its texture."};
}

static keeper *keeper_in(void *scene, stage *s, keeping *now) {
    subject *j = &((model_scene *)scene)->exhibit.subject;
    (void)s;
    *now = saving_keeping(j);
    now->is_cold = ((model_scene *)scene)->is_stamping && !j->store;
    return &j->keeper;
}

const scene_editing model_editing = {actions, ACTION_COUNT, button,   act,
                                     touch,   decorate,     keeper_in};
