#include "scenes/terrain/panel.h"

#include "core/output.h"
#include "scenes/terrain/editor/editor.h"
#include "scenes/terrain/view.h"

static const setting_entry entries[] = {
    {"Tool", NULL},
    {"Brush radius", "edit.brush"},
    {"Grid step", "edit.grid"},

    {"Art", NULL},
    {"Theme", "theme"},
    {"Fill", "--fill"},
    {"Grass", "--grass"},
    {"Rock", "--rock"},
    {"Roots", "--roots"},
    {"Backdrop", "backdrop"},

    {"Ends and corners", NULL},
    {"Platform", "--platform"},
    {"Right end", "--cap"},
    {"Left end", "--cap-left"},
    {"Outer corner", "--outer"},
    {"Inner corner", "--inner"},

    {"Layers", NULL},
    {"", PANEL_LAYERS},

    {"Border", NULL},
    {"Width", "border.width"},
    {"Repeat length", "border.repeat"},
    {"Overhang", "border.outset"},
    {"Corners", "border.corners"},
    {"Choose by slope", "border.by_slope"},
    {"Rock from", "border.rock_from"},
    {"Roots from", "border.roots_from"},

    {"Ground", NULL},
    {"Tile size", "fill.tile"},
    {"Depth of shade", "fill.depth"},
    {"Strength of shade", "u_depth_shade"},
    {"Decorations", "decor.density"},
    {"Variation", "theme.seed"},
    {"Ground under paths", "path.skirt"},
    {"Invert the mask", "mask.invert"},

    {"Sky and light", NULL},
    {"High sky", "u_sky_top"},
    {"Middle sky", "u_sky_middle"},
    {"Low sky", "u_sky_low"},
    {"Sun glow", "u_sun_glow"},
    {"Sunlit tint", "u_warm_light"},
    {"Shaded tint", "u_cool_shade"},
    {"Sway of grass", "u_sway"},
    {"Wind speed", "u_wind_speed"},

    {"Tracing", NULL},
    {"Reference", "reference"},
    {"Opacity", "reference.opacity"},
    {"Units to a pixel", "reference.scale"},
    {"Top left corner", "reference.origin"},

    {"Camera", NULL},
    {"Centre", "camera.center"},
    {"Zoom", "camera.zoom"},

    {"Export", NULL},
    {"Scale", "export.scale"},
    {"Border error, in texels", "export.skew"},
    {"Cut at each repeat", "export.split_repeats"},
    {"Bake the shade", "export.shade"},
    {"Exact numbers", "export.exact"},
    {"With the backdrop", "export.backdrop"},
    {"Collision tolerance", "export.collision_tolerance"},
    {"Convex pieces", "export.convex"},
    {"Visible collision", "export.show_collision"},

    DISPLAY_ENTRIES,
    {NULL, NULL},
};

/* Each one's index is its art_target. */
static const art_slot slots[] = {
    {"theme", NULL, TAKES_FOLDER, ART_THEME},
    {"--fill", "The tile that fills the ground", TAKES_IMAGE, SWARD_FILL},
    {"--grass", "The strip along the top; alone, it goes all round", TAKES_IMAGE, SWARD_GRASS},
    {"--rock", "The strip along walls", TAKES_IMAGE, SWARD_ROCK},
    {"--roots", "The strip along undersides", TAKES_IMAGE, SWARD_ROOTS},
    {"backdrop", NULL, TAKES_IMAGE | TAKES_FOLDER, ART_BACKDROP},
    {"reference", NULL, TAKES_IMAGE, ART_REFERENCE},
    {"--platform", "The strip along open paths", TAKES_IMAGE, SWARD_PLATFORM},
    {"--cap", "The right-hand end of grass and platforms", TAKES_IMAGE, SWARD_CAP},
    {"--cap-left", "Their left-hand end; by default the other, mirrored", TAKES_IMAGE,
     SWARD_CAP_LEFT},
    {"--outer", "The grass's convex corner", TAKES_IMAGE, SWARD_OUTER},
    {"--inner", "The grass's concave corner", TAKES_IMAGE, SWARD_INNER},
    {0},
};

static const level *level_of(const scene *s) {
    return (const level *)s->document;
}

static bool applies(const scene *s, const context *c, const char *name) {
    const editor *e = s->editor;
    if (!strcmp(name, SET_EDIT_BRUSH.name))
        return editor_is_brushing(e);
    if (!strcmp(name, SET_EDIT_GRID.name))
        return e->snaps && e->tool != TOOL_PAN && !editor_is_brushing(e);
    if (name_starts(name, "reference."))
        return setting_names_path(&SET_REFERENCE, settings_text(c->settings, &SET_REFERENCE));
    if (!strcmp(name, SET_BORDER_ROCK_FROM.name) || !strcmp(name, SET_BORDER_ROOTS_FROM.name))
        return settings_index(c->settings, &SET_BORDER_BY_SLOPE);
    return strcmp(name, SET_MASK_INVERT.name) != 0 ||
           (level_of(s)->mask.cover && !level_of(s)->history.latest);
}

static const char *image_of(const level *l, uint32_t style, sward_texture_slot slot) {
    uint32_t which = 0;
    const char *item = sward_slot_item(slot, &which);
    const level_image *image =
        l->images->styles[style] ? sward_level_images_find(l->images, style, item, which) : NULL;
    return image && image->was_read ? image->file.text : NULL;
}

/* They are the current style's. */
static slot_content show_slot(const scene *s, const context *c, const art_slot *slot) {
    const level *l = level_of(s);
    const uint32_t style = editor_current_style(s->editor, l);
    const sward_style *own = &l->content.styles.items[style];
    if (slot->index < ART_THEME)
        return (slot_content){own->images[slot->index],
                              image_of(l, style, (sward_texture_slot)slot->index),
                              .can_clear = own->images[slot->index] != NULL};
    slot_content shown = slot_show_setting(c->workspace, slot, NULL);
    if (slot->index == ART_BACKDROP)
        shown.image = slot_first_image(&((const terrain_view *)s->view)->backdrop_resource);
    if (slot->index != ART_THEME)
        return shown;
    const style_art *art = l->images->styles[style];
    shown.image = art && art->sprite_count
                      ? l->images->list.items[art->sprites[0].image - 1].file.text
                      : image_of(l, style, SWARD_FILL);
    shown.value = own->theme ? own->theme : shown.value;
    shown.can_clear = own->theme || (!style && shown.can_clear);
    return shown;
}

static bool fill_slot(scene *s, context *c, const art_slot *slot, const char *value, problem *why) {
    const setting *holder = settings_find(c->settings, slot->name);
    return editor_set_art(s->editor, (level *)s->document, c, (art_target)slot->index, value,
                          why) &&
           (!value || !holder || !setting_names_path(holder, value) ||
            output_allow(c->workspace, value) || PROBLEM_MEMORY(why));
}

static bool show_layer(const scene *s, size_t index, panel_layer *layer) {
    const level *l = level_of(s);
    const layer_state *now = layer_history_at(&l->layers, l->history.revision);
    if (!now || l->base.file.is_demo || index >= l->content.layers.count)
        return false;
    const sward_layer *own = &l->content.layers.items[index];
    *layer = (panel_layer){own->name, own->depth, now->ticks[index],
                           .is_partial = !now->revision && own->is_taken};
    for (size_t inner = layer_end(&l->content, index); --inner > index;)
        layer->is_partial |= now->ticks[inner];
    return true;
}

static void tick_layer(scene *s, size_t index) {
    if (index < level_of(s)->content.layers.count)
        layer_import_ask(&((terrain_view *)s->view)->layers, index);
}

const panel_type terrain_panel = {entries,   slots,      applies,   show_slot,
                                  fill_slot, show_layer, tick_layer};
