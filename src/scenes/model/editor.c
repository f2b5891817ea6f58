/* The model scene's editor: picking under the pointer, and stamping marks. */
#include "scenes/model/editor.h"

#include <stdio.h>

#include "scenes/model/regions.h"
#include "scenes/model/texgen.h"
#include "scenes/model/view.h"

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
    [PROJECT] = {"Project", SDLK_p},
    [SHAPE] = {"Shape", SDLK_n, false, "N, K", "The next built-in shape, the file's next camera"},
    [CAMERA] = {"Camera", SDLK_k},
    [UNDO] = {"Undo", SDLK_z, true, "Ctrl+Z, Ctrl+Y", "Undo, redo"},
    [REDO] = {"Redo", SDLK_y, true},
    [ESCAPE] = {"", SDLK_ESCAPE},
};

typedef struct model_editor {
    bool is_stamping, hides_inset;
    bool has_stamped; /* since the press that is under way */
} model_editor;

static model_editor *editor_of(const scene *s) {
    return s->editor;
}

static model_document *document_of(const scene *s) {
    return (model_document *)s->document;
}

static model_view *view_of(const scene *s) {
    return s->view;
}

static render_model *shown_by(const scene *s) {
    return &view_of(s)->geometry.model;
}

static bool applies(const scene *s, const context *c, size_t action) {
    switch (action) {
    case SMALLER:
    case LARGER:
    case ESCAPE:
        return editor_of(s)->is_stamping;
    case PROJECT:
        return texgen_is_projected(c->settings);
    case SHAPE:
        return model_is_built_in(document_of(s));
    case CAMERA:
        return shown_by(s)->shown.cameras.count > 0;
    default:
        return true;
    }
}

/* Only the file decides, so that the others keep their places. */
static bool has_button(const scene *s, const context *c, size_t action) {
    return (action != SHAPE && action != CAMERA) || applies(s, c, action);
}

static ui_button button(const scene *s, const context *c, size_t action) {
    const stamps *marks = &document_of(s)->stamps;
    const sward_camera *camera = camera_of_file(c->settings, &shown_by(s)->shown);
    const setting *choice =
        settings_at(c->settings, action == TEXGEN ? &SET_TEXGEN : &SET_MODEL_SHAPE);
    const setting_text chosen = setting_format(choice, setting_get(choice));
    const char *detail = action == TEXGEN || action == SHAPE ? chosen.text
                         : action != CAMERA                  ? ""
                         : camera                            ? camera->name
                                                             : "free";
    ui_button out = {
        .is_lit = action == (editor_of(s)->is_stamping ? STAMP : LOOK) ||
                  (action == INSET && !editor_of(s)->hides_inset),
        .is_dim = (action == UNDO && !marks->done) ||
                  (action == REDO && marks->done == marks->list.count) || !applies(s, c, action),
        .has_value = *detail != '\0',
        .tier = action >= SMALLER && action <= CAMERA && action != INSET ? UI_OPTIONS : UI_TOOLS};
    if (has_button(s, c, action))
        snprintf(out.label, sizeof out.label, "%s%s%.32s", actions[action].label,
                 *detail ? ": " : "", detail);
    sward_make_printable(out.label);
    return out;
}

static void step_on(settings *all, setting_id id, int32_t count) {
    settings_put(all, id, (setting_value){{(settings_index(all, id) + 1) % count}});
}

static bool act(scene *s, context *c, size_t action) {
    model_document *m = document_of(s);
    settings *all = c->settings;
    if (!applies(s, c, action))
        return false;
    editor_of(s)->has_stamped = false;
    if (action == SMALLER || action == LARGER) {
        const double factor = action == LARGER ? SIZE_FACTOR : 1 / SIZE_FACTOR;
        settings_put(all, &SET_STAMP_SIZE,
                     (setting_value){{settings_number(all, &SET_STAMP_SIZE) * factor}});
    } else if (action == TEXGEN || action == SHAPE) {
        const setting_id id = action == TEXGEN ? &SET_TEXGEN : &SET_MODEL_SHAPE;
        step_on(all, id, setting_choice_count(id));
    } else if (action == CAMERA) {
        step_on(all, &SET_MODEL_CAMERA, (int32_t)shown_by(s)->shown.cameras.count + 1);
    } else if (action == PROJECT) {
        settings_put(all, &SET_PROJECTOR_EYE, settings_value(all, &SET_CAMERA_EYE));
        settings_put(all, &SET_PROJECTOR_TARGET, settings_value(all, &SET_CAMERA_TARGET));
    } else if (action == UNDO || action == REDO) {
        if (!model_undo(m, action == REDO))
            workspace_tell(c->workspace, true, "sward: out of memory");
    } else if (action == INSET) {
        editor_of(s)->hides_inset = !editor_of(s)->hides_inset;
    } else {
        editor_of(s)->is_stamping = action == STAMP;
    }
    return true;
}

static bool pick_pointer(scene *s, const context *c, problem *why) {
    return render_model_pick_at(shown_by(s), c->settings, &c->viewport,
                                floorf(c->viewport.pointer[0]) + 0.5F,
                                floorf(c->viewport.pointer[1]) + 0.5F, false, why);
}

static bool touch(scene *s, context *c, edit_touch kind, bool is_shifted) {
    model_document *m = document_of(s);
    const bool stamps_now = editor_of(s)->is_stamping && !is_shifted && kind <= EDIT_SECOND_PRESS &&
                            shown_by(s)->asset == m->asset;
    if (kind == EDIT_CANCEL && editor_of(s)->has_stamped && !model_undo(m, false))
        workspace_tell(c->workspace, true, "sward: out of memory");
    editor_of(s)->has_stamped &= kind == EDIT_MOVE;
    problem why;
    if (stamps_now && !pick_pointer(s, c, &why))
        workspace_tell(c->workspace, true, "%s", why.text);
    if (!stamps_now || !shown_by(s)->picks.count)
        return false;
    const sward_model_pick *pick = shown_by(s)->picks.items;
    const uint32_t own = shown_by(s)->shown.primitives.items[pick->primitive].material;
    if (!pick->spot.has_texel ||
        m->asset->model.materials.items[own].maps[SWARD_COLOUR_MAP].image == SWARD_NONE) {
        workspace_tell(
            c->workspace, false,
            "The model has no texture here to stamp. Give it one under Art, in Settings.");
        return true;
    }
    const sward_model_material *material = sward_picked_material(&shown_by(s)->shown, pick);
    const sward_map *map = &material->maps[SWARD_COLOUR_MAP];
    const sward_image *image = &m->asset->model.images.items[map->image].pixels;
    const float side = fminf((float)image->width, (float)image->height);
    const sward_damage mark = {
        pick->spot.texel[0], pick->spot.texel[1],
        fmaxf(side * (float)settings_number(c->settings, &SET_STAMP_SIZE) / 2, SMALLEST_MARK),
        .wrap = {map->wrap[0] == SWARD_WRAP_REPEAT, map->wrap[1] == SWARD_WRAP_REPEAT},
        .pierces = material->alpha_mode != SWARD_OPAQUE};
    const sward_bake_options uvs = texgen_bake_options(c->settings);
    editor_of(s)->has_stamped = model_stamp(m, map->image, mark, &uvs);
    if (!editor_of(s)->has_stamped)
        workspace_tell(c->workspace, true, "sward: out of memory");
    return true;
}

static edit_line read_out(scene *s, const context *c) {
    problem ignored; /* without the memory to pick, the model is still shown */
    edit_line line = {""};
    if (!pick_pointer(s, c, &ignored) || !shown_by(s)->picks.count)
        return line;
    const sward_model_pick *pick = shown_by(s)->picks.items;
    const sward_spot *spot = &pick->spot;
    const sward_name region =
        region_at(c->workspace->arguments, &view_of(s)->mask, &shown_by(s)->shown, pick);
    char uv[64] = "no UVs";
    char texel[64] = "";
    if (spot->has_uv)
        snprintf(uv, sizeof uv, "uv %.3f, %.3f", spot->uv[0], spot->uv[1]);
    if (spot->has_texel)
        snprintf(texel, sizeof texel, "   texel %d, %d   #%02x%02x%02x%02x", (int)spot->texel[0],
                 (int)spot->texel[1], spot->rgba[0], spot->rgba[1], spot->rgba[2], spot->rgba[3]);
    snprintf(line.text, sizeof line.text, "%.40s   triangle %lu   %.40s%.48s%s%.32s",
             shown_by(s)->shown.nodes.items[pick->node].name, (unsigned long)pick->triangle, uv,
             texel, region.text[0] ? "   " : "", region.text);
    sward_make_printable(line.text);
    return line;
}

static void outline_triangle(const scene *s, const context *c, const sward_spot *spot,
                             ui_canvas *canvas) {
    const model_camera view = camera_of(c->settings, &c->viewport, &shown_by(s)->shown);
    float corners[3][2];
    for (size_t i = 0; i < 3; i++) {
        if (!camera_project(&view, spot->corners[i], corners[i]))
            return;
        corners[i][0] /= canvas->face->scale;
        corners[i][1] /= canvas->face->scale;
    }
    for (size_t i = 0; i < 3; i++)
        inset_line(canvas, corners[i], corners[(i + 1) % 3], INSET_TRIANGLE);
}

static edit_line decorate(scene *s, context *c, ui_canvas *canvas) {
    const edit_line line = c->is_pointing ? read_out(s, c) : (edit_line){""};
    const sward_model_pick *pick = line.text[0] ? shown_by(s)->picks.items : NULL;
    if (pick && !editor_of(s)->hides_inset)
        outline_triangle(s, c, &pick->spot, canvas);
    if (pick && !editor_of(s)->hides_inset && pick->spot.has_uv)
        inset_draw(&view_of(s)->inset, c, &shown_by(s)->shown, &view_of(s)->textures,
                   &view_of(s)->geometry.square, pick, canvas);
    return line;
}

static edit_line hint(const scene *s, const context *c) {
    if (!editor_of(s)->is_stamping)
        return (edit_line){""};
    return c->is_touched ? (edit_line){"Tap the model to damage its texture."}
                         : (edit_line){"Click the model to damage its texture."};
}

static void forget_document(void *editor) {
    ((model_editor *)editor)->has_stamped = false;
}

static void update(scene *s, context *c) {
    (void)c;
    document_of(s)->expects_stamps = editor_of(s)->is_stamping;
}

static bool print_pick(scene *s, context *c, const char *nothing, problem *why) {
    const edit_line line = read_out(s, c);
    (void)nothing, (void)why;
    answer("%s", line.text[0] ? line.text : "nothing");
    return true;
}

static const edit_command commands[] = {
    {"pick", "", "print the UV and texel under the pointer", print_pick}};

const editor_type model_editor_type = {.size = sizeof(model_editor),
                                       .actions = actions,
                                       .action_count = ACTION_COUNT,
                                       .commands = commands,
                                       .command_count = SWARD_COUNT(commands),
                                       .button = button,
                                       .act = act,
                                       .touch = touch,
                                       .update = update,
                                       .decorate = decorate,
                                       .hint = hint,
                                       .forget_document = forget_document};
