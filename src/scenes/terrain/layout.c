#include "scenes/terrain/layout.h"

#include <stdio.h>
#include <string.h>

#include "scenes/terrain/settings.h"

static const setting_id art_settings[SWARD_ART_SETTINGS] = {
    [SWARD_WIDTH] = &SET_BORDER_WIDTH,           [SWARD_REPEAT] = &SET_BORDER_REPEAT,
    [SWARD_OUTSET] = &SET_BORDER_OUTSET,         [SWARD_TILE] = &SET_FILL_TILE,
    [SWARD_CORNERS] = &SET_BORDER_CORNERS,       [SWARD_DEPTH] = &SET_FILL_DEPTH,
    [SWARD_BY_SLOPE] = &SET_BORDER_BY_SLOPE,     [SWARD_ROCK_FROM] = &SET_BORDER_ROCK_FROM,
    [SWARD_ROOTS_FROM] = &SET_BORDER_ROOTS_FROM, [SWARD_SEED] = &SET_THEME_SEED,
    [SWARD_DENSITY] = &SET_DECOR_DENSITY,        [SWARD_IS_NEAREST] = &SET_FILTER};

static sward_art_settings values_of(const settings *all) {
    sward_art_settings values;
    for (size_t i = 0; i < SWARD_ART_SETTINGS; i++) {
        const setting *s = settings_at(all, art_settings[i]);
        values.of[i] = (sward_art_setting){setting_now(s)->n[0], s->initial.n[0],
                                           setting_is_given(s), s->has_preset};
    }
    return values;
}

sward_art *layout_art(const level_images *images, const settings *all,
                      const sward_document *content) {
    const sward_art_settings values = values_of(all);
    return sward_art_lay(images, &values, content);
}

void layout_params(const level_images *images, const settings *all, const sward_document *content,
                   uint32_t style, sward_style_params *params) {
    const sward_art_settings values = values_of(all);
    sward_layout_params(images, &values, content, style, params);
}

void layout_ground(const level_images *images, const settings *all, const sward_document *content,
                   sward_ground *ground) {
    for (uint32_t nth = 0; nth < ground->count; nth++) {
        const uint32_t style = sward_group_style(ground->groups[nth]);
        if (images->styles[style])
            layout_params(images, all, content, style, &sward_ground_mesh(ground, nth)->params);
    }
}

bool level_image_is_nearest(const level_image *image, const settings *all) {
    const sward_art_settings values = values_of(all);
    return sward_level_image_is_nearest(image, &values);
}

sward_name style_part_name(const style_part *part) {
    sward_name name = sward_name_of(part->item);
    const char *piece = sward_texture_slot_name(
        part->which < SWARD_ITEM_CAP ? SWARD_FILL : SWARD_CAP + (part->which - SWARD_ITEM_CAP));
    const bool is_plain = !strcmp(part->item, "grass");
    if (part->which >= SWARD_ITEM_CAP)
        snprintf(name.text, sizeof name.text, "%s%s%s", is_plain ? "" : part->item,
                 is_plain ? "" : "-", piece);
    return name;
}

void layout_apply_presets(const sward_theme *t, settings *all) {
    const uint32_t scene = settings_at(all, &SET_THEME)->scenes;
    for (setting *each = all->items; each < SWARD_END(*all); each++)
        each->has_preset &= !(each->scenes & scene);
    for (const sward_preset *each = t->presets.items; each < SWARD_END(t->presets); each++) {
        setting *s = settings_find(all, each->name);
        if (s && theme_may_preset(s, all)) {
            s->preset = preset_value(each);
            s->has_preset = true;
        }
    }
}

void layout_suggest(const level_images *images, double width, double tile, settings *all) {
    layout_apply_presets(&images->theme, all);
    sward_art_settings values = values_of(all);
    sward_art_settings_fit(&values, images, width, tile);
    for (size_t i = 0; i < SWARD_ART_SETTINGS; i++)
        settings_suggest(all, art_settings[i], (setting_value){{values.of[i].initial}});
}
