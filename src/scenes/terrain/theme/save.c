#include "scenes/terrain/theme/save.h"

#include <stdio.h>
#include <string.h>

#include "core/export.h"
#include "core/output.h"
#include "scenes/terrain/layout.h"
#include "scenes/terrain/settings.h"

bool theme_allow(workspace *ws) {
    static const setting_id named[] = {&SET_THEME, &SET_BACKDROP};
    for (size_t i = 0; i < SWARD_COUNT(named); i++) {
        const setting *s = settings_at(&ws->settings, named[i]);
        const path folder = theme_folder(ws, s->value.text);
        if (s->is_set && setting_names_path(s, s->value.text) && !output_allow(ws, folder.text))
            return false;
    }
    return true;
}

static void write_item(const sward_theme_item *item, uint32_t *explained, sward_buffer *out) {
    sward_buffer_text(out, item->given ? "\n" : "");
    for (sward_item_property i = 0; i < SWARD_ITEM_PROPERTIES; i++) {
        const sward_property *property = &sward_item_properties[i];
        setting like = {.kind = (setting_kind)property->type.kind, .count = property->type.count};
        snprintf(like.choices, sizeof like.choices, "%s", property->type.choices);
        const setting_text text =
            setting_format(&like, (setting_value){{item->values[i][0], item->values[i][1]}});
        const bool is_new = !(*explained >> i & 1);
        if (sward_item_has(item, i))
            sward_buffer_format(out, "%s.%s = %s%s%s\n", item->name, property->type.name, text.text,
                                is_new ? "    # " : "", is_new ? property->meaning : "");
    }
    *explained |= item->given;
}

static void write_text(const sward_theme *t, const settings *all, sward_buffer *out) {
    sward_buffer_text(out, "# A theme for sward. Each image's name says what it is, and this file "
                           "says the rest.\n# The manual's page on themes lists all that it can "
                           "say.\nversion = 1\n");
    for (size_t i = 0; i < t->presets.count; i++) {
        const setting *s = settings_find(all, t->presets.items[i].name);
        const setting_text text =
            s ? setting_format(s, preset_value(&t->presets.items[i])) : (setting_text){""};
        if (s)
            sward_buffer_format(out, "%s%s = %s\n", i ? "" : "\n", s->name, text.text);
    }
    uint32_t explained = 0;
    for (size_t i = 0; i < t->items.count; i++)
        write_item(&t->items.items[i], &explained, out);
}

static bool check_folder(const char *folder, problem *why) {
    path_list names = {0};
    const bool is_free = !file_exists(folder) || (file_is_folder(folder) &&
                                                  folder_list(folder, &names, why) && !names.count);
    sward_free(names.items);
    return is_free ||
           PROBLEM(why, "%s: this exists already; a theme is saved as a new folder", folder);
}

typedef struct saver {
    workspace *workspace;
    const char *source, *folder;
    file_output *outputs;
    sward_buffer *contents;
    size_t count;
} saver;

static sward_buffer *add_output(saver *s, const char *stem, const char *extension) {
    problem name;
    problem_set(&name, "%s%s", stem, extension);
    s->outputs[s->count] =
        (file_output){path_join(s->folder, name.text), .content = &s->contents[s->count]};
    return &s->contents[s->count++];
}

static bool add_images(saver *s, const sward_theme *t, problem *why) {
    for (const sward_theme_item *item = t->items.items; item < SWARD_END(t->items); item++) {
        for (uint32_t which = 0; which < SWARD_ITEM_FILES; which++) {
            const char *file = sward_item_file(t, item, which);
            const sward_name stem = sward_item_file_name(item, which);
            if (file && !(output_may_include(s->workspace, s->source, file, why) &&
                          file_read(file,
                                    add_output(s, stem.text,
                                               path_is_image(file) ? path_extension(file) : ".png"),
                                    why)))
                return false;
        }
    }
    return true;
}

static bool save(workspace *ws, const sward_theme *t, const char *source, const char *folder,
                 job *j, problem *why) {
    const size_t most = t->files.count + 1;
    saver s = {ws,
               source,
               folder,
               sward_alloc(most, sizeof *s.outputs),
               sward_alloc(most, sizeof *s.contents),
               0};
    bool saved = ((s.outputs && s.contents) || PROBLEM_MEMORY(why)) && check_folder(folder, why) &&
                 add_images(&s, t, why);
    if (saved)
        write_text(t, &ws->settings, add_output(&s, SWARD_THEME_TEXT, ""));
    saved = saved && (!s.contents[s.count - 1].failed || PROBLEM_MEMORY(why)) &&
            (!j || job_commit(j)) && folder_create(folder, why) &&
            file_write_all(s.outputs, s.count, why);
    for (size_t i = 0; i < s.count; i++)
        sward_buffer_destroy(&s.contents[i]);
    sward_free(s.outputs);
    sward_free(s.contents);
    return saved;
}

bool theme_save(workspace *ws, const sward_theme *t, const char *source, const char *folder,
                problem *why) {
    return save(ws, t, source, folder, NULL, why);
}

/* The look as a theme */

typedef struct theme_job {
    export_job base;
    sward_theme theme;
    problem obstacle;
} theme_job;

static void give(sward_theme_item *item, sward_item_property property, double value) {
    item->values[property][0] = value;
    item->given |= 1U << property;
}

/* A theme has one artist, so what had its size or its sway from being the user's own must say so.
 */
static void pin_sizes(sward_theme *t, const level_images *images,
                      const sward_style_params *params) {
    const style_art *art = images->styles[0];
    const double texel = params->width / art->texels[art->texels[1] > 0];
    style_parts parts;
    layout_parts(images, 0, &parts);
    sward_theme_item *fill = sward_theme_find(t, "fill");
    give(fill, SWARD_ITEM_SCALE,
         sward_clamp(params->tile.x / parts.items[0].image->pixels.width / texel, 0.01, 100));
    for (uint32_t i = 0; i < params->material_count; i++) {
        const style_part *part = &parts.items[params->materials[i].variants[0].part];
        sward_theme_item *item = sward_theme_find(t, part->item);
        const double scale = params->materials[i].width / part->image->pixels.height / texel;
        if (item && fabs(scale - 1) > 1e-9)
            give(item, SWARD_ITEM_SCALE, sward_clamp(scale, 0.01, 100));
        if (item && part->sway > 0)
            give(item, SWARD_ITEM_SWAY, round(100.0 * part->sway) / 100);
    }
    size_t kept = 0;
    for (sward_theme_item *item = t->items.items; item < SWARD_END(t->items); item++) {
        if (item->kind == SWARD_ITEM_DECORATION && art->texels[1] > 0)
            give(item, SWARD_ITEM_SCALE,
                 sward_clamp(sward_item_number(item, SWARD_ITEM_SCALE, 1) * art->texels[1] /
                                 art->texels[0],
                             0.01, 100));
        if (item->kind != SWARD_ITEM_BACKDROP &&
            (item->kind != SWARD_ITEM_DECORATION || art->scatters))
            t->items.items[kept++] = *item;
    }
    t->items.count = kept;
}

/* All but the sizes, which belong to the level. */
static bool take_presets(sward_theme *t, const settings *all) {
    t->presets.count = 0;
    for (const setting *s = all->items; s < SWARD_END(*all); s++) {
        sward_preset preset = {.count = s->count};
        memcpy(preset.value, setting_now(s)->n, sizeof preset.value);
        memcpy(preset.name, s->name, sizeof preset.name);
        const bool is_size = s->flags & SETTING_FITTED || s->definition == &SET_BORDER_REPEAT;
        if (theme_may_preset(s, all) &&
            (s->definition == &SET_FILTER ||
             (is_size ? s->has_preset : s->has_preset || setting_is_given(s))) &&
            !SWARD_PUSH(t->presets, preset))
            return false;
    }
    return true;
}

static bool add_backdrop(sward_theme *t, const sward_theme *from) {
    for (const sward_theme_item *item = from->items.items; item < SWARD_END(from->items); item++) {
        sward_theme_item *copy = item->kind == SWARD_ITEM_BACKDROP
                                     ? sward_theme_add_item(t, item->kind, item->name)
                                     : NULL;
        if (copy)
            *copy = *item;
        if (item->kind == SWARD_ITEM_BACKDROP &&
            !(copy && sward_theme_add_file(t, copy, 0, sward_item_file(from, item, 0))))
            return false;
    }
    return true;
}

static step_result write_folder(void *data) {
    theme_job *j = data;
    workspace *ws = &j->base.base.workspace;
    problem *why = &j->base.base.job.why;
    const char *name = settings_text(&ws->settings, &SET_BACKDROP);
    if (j->obstacle.text[0])
        return step_done_if(
            PROBLEM(why, "%s: not written, because of %s", j->base.file.text, j->obstacle.text));
    sward_theme scenery = {0};
    const bool saved = (!strcmp(name, "theme") || !strcmp(name, "none") ||
                        theme_read(ws, name, true, &scenery, why)) &&
                       (add_backdrop(&j->theme, &scenery) || PROBLEM_MEMORY(why)) &&
                       save(ws, &j->theme, j->base.source.text, j->base.file.text, data, why);
    sward_theme_destroy(&scenery);
    return step_done_if(saved);
}

static void destroy(void *data) {
    sward_theme_destroy(&((theme_job *)data)->theme);
    export_destroy(data);
}

scene_job *theme_export(const level_images *images, const sward_document *content,
                        const document *d, const workspace *ws, const char *folder) {
    static const job_type type = {sizeof(theme_job), {{ON_WORKER, write_folder}}, destroy};
    const settings *all = &ws->settings;
    theme_job *j = export_create(&type, ws, d, folder);
    bool is_ready = j && theme_allow(&j->base.base.workspace) &&
                    sward_theme_copy(&images->styles[0]->theme, &j->theme);
    if (is_ready) {
        sward_style_params params;
        layout_params(images, all, content, 0, &params);
        pin_sizes(&j->theme, images, &params);
        j->obstacle = *level_images_missing(images);
    }
    for (size_t i = 0; is_ready && i < j->theme.files.count; i++) {
        const char *found = level_images_stand_in(images, j->theme.files.items[i].text);
        j->theme.files.items[i] = found ? path_of(found) : j->theme.files.items[i];
    }
    is_ready = is_ready && take_presets(&j->theme, all) &&
               (strcmp(settings_text(all, &SET_BACKDROP), "theme") != 0 ||
                add_backdrop(&j->theme, &images->theme));
    if (!is_ready)
        job_release((job *)j);
    return is_ready ? &j->base.base : NULL;
}
