#include "scenes/model/panel.h"

#include "scenes/model/texgen.h"
#include "scenes/model/view.h"

static const setting_entry entries[] = {
    {"Tool", NULL},
    {"Size of marks", "stamp.size"},

    {"Art", NULL},
    {"Texture", "model.texture"},
    {"Bump map", "model.bump"},
    {"Sky box", "model.skybox"},
    {"Pick mask", "model.mask"},

    {"Surface", NULL},
    {"Built-in shape", "model.shape"},
    {"Bumps", "u_relief"},
    {"Mirror finish", "u_chrome"},
    {"Reflection map", "model.reflection"},

    {"Light", NULL},
    {"The file's lights", "model.lights"},
    {"Direct light", "u_direct"},
    {"Sun colour", "u_sun_color"},
    {"Sky light", "u_ambient"},

    {"Texture coordinates", NULL},
    {"Source", "texgen"},
    {"Wrap axis", "texgen.axis"},
    {"Tile size", "texgen.tile"},
    {"Stretch to fit", "texgen.rebox"},
    {"Range to fit", "texgen.range"},
    {"Plane of s", "texgen.s"},
    {"Plane of t", "texgen.t"},
    {"Projector angle", "projector.fov"},
    {"Projector position", "projector.eye"},
    {"Projector target", "projector.target"},

    CAMERA_3D_ENTRIES,
    {"The file's camera", "model.camera"},

    {"Export", NULL},
    {"POD: v from the bottom", "pod.flip_v"},
    {"UV set of the layout", "layout.uv_set"},
    {"Layout over the texture", "layout.texture"},

    DISPLAY_ENTRIES,
    {NULL, NULL},
};

enum { TEXTURE, BUMP, SKY_BOX, MASK };

static const art_slot slots[] = {
    {"model.texture", "Replaces the model's colour maps", TAKES_IMAGE, TEXTURE},
    {"model.bump", "A normal map, or a grey height map", TAKES_IMAGE, BUMP},
    {"model.skybox", "A cross, a panorama, a cube texture, or a folder of six images",
     TAKES_IMAGE | TAKES_FOLDER, SKY_BOX},
    {"model.mask", "Lies as the colour map does; a pick tells its colour there", TAKES_IMAGE, MASK},
    {0},
};

static bool applies(const scene *s, const context *c, const char *name) {
    const model_document *m = (const model_document *)s->document;
    const settings *all = c->settings;
    if (!strcmp(name, SET_STAMP_SIZE.name))
        return m->expects_stamps;
    if (!strcmp(name, SET_MODEL_SHAPE.name))
        return model_is_built_in(m);
    if (!strcmp(name, SET_TEXGEN_TILE.name))
        return texgen_is_triplanar(all);
    if (!strcmp(name, SET_TEXGEN_AXIS.name))
        return texgen_generates(all);
    return !name_starts(name, "projector.") || texgen_is_projected(all);
}

static slot_content show_slot(const scene *s, const context *c, const art_slot *slot) {
    static const option *const options[] = {&OPT_TEXTURE, &OPT_BUMP, &OPT_SKYBOX, &OPT_MASK};
    const model_document *m = (const model_document *)s->document;
    slot_content shown = slot_show_setting(c->workspace, slot, options[slot->index]);
    const char *file = slot->index == TEXTURE   ? model_texture(&m->built_in, c->workspace)
                       : slot->index == SKY_BOX ? model_sky(&m->built_in, c->workspace)
                                                : NULL;
    if (file)
        shown = (slot_content){file, file, .can_clear = true};
    if (slot->index == SKY_BOX)
        shown.image = slot_first_image(&((const model_view *)s->view)->sky_resource);
    if (slot->index <= BUMP && m->base.file.is_recovered && !model_is_built_in(m))
        shown.obstacle = "Save the recovered model before changing its textures";
    return shown;
}

static bool fill_slot(scene *s, context *c, const art_slot *slot, const char *value, problem *why) {
    (void)s;
    return slot_fill_setting(c->workspace, slot, value, why);
}

const panel_type model_panel = {entries, slots, applies, show_slot, fill_slot, NULL, NULL};
