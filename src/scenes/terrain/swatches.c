#include "scenes/terrain/swatches.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/references.h"
#include "scenes/terrain/thumbnail.h"
#include "scenes/terrain/view.h"

enum { PER_PAGE = 12, MOST_CHOICES = 600, MOST_FOLDERS = 64 };

typedef struct swatch_job {
    scene_job base;
    palette_page page;
    uint32_t style;
    path level_file, names_from; /* the first is empty for the demo */
    sward_document art;
    level_images *images;

    size_t offered; /* of the list, on this page or another */
    swatch items[MOST_SWATCHES];
    size_t count;
    sward_image sheet;
    thumbnail cell;
    gfx_texture texture;
} swatch_job;

/* Lists */

static const sward_image *pixels_of(const swatch_job *j, uint32_t style, sward_texture_slot slot) {
    uint32_t which = 0;
    const char *item = sward_slot_item(slot, &which);
    const level_image *image = sward_level_images_find(j->images, style, item, which);
    return image ? &image->pixels : NULL;
}

/* For the swatch that was last added. */
static const thumbnail *cell_of(swatch_job *j) {
    j->items[j->count - 1].has_picture = true;
    j->cell = (thumbnail){&j->sheet, j->count - 1, &j->base.workspace};
    return &j->cell;
}

static swatch *add(swatch_job *j, swatch fresh) {
    j->items[j->count] = fresh;
    return &j->items[j->count++];
}

static void add_link(swatch_job *j, const char *label, palette_page page) {
    add(j, (swatch){SWATCH_PAGE, sward_name_of(label), .page = page});
}

/* False if it is on another page. */
static bool offer(swatch_job *j, swatch fresh) {
    const size_t index = j->offered++;
    return index >= j->page.first && index < j->page.first + PER_PAGE && add(j, fresh);
}

static void list_plants(swatch_job *j) {
    for (uint32_t style = 0; style < SWARD_MAX_STYLES; style++) {
        const style_art *art = j->images->styles[style];
        bool is_new = art != NULL;
        for (uint32_t before = 0; is_new && before < style; before++)
            is_new = !j->images->styles[before] || j->images->styles[before]->sheet != art->sheet;
        for (uint32_t i = 0; is_new && i < art->sprite_count; i++) {
            const sward_style_sprite *sprite = &art->sprites[i];
            const sward_name file =
                sward_item_file_name(&art->theme.items.items[sprite->item], sprite->which);
            const char *name = strchr(file.text, '-') + 1;
            if (offer(j, (swatch){SWATCH_PLANT, sward_name_of(name), .name = path_of(name)}))
                thumbnail_image(cell_of(j), &j->images->list.items[sprite->image - 1].pixels);
        }
    }
}

static void list_styles(swatch_job *j) {
    for (uint32_t style = 0; style < j->art.styles.count; style++) {
        const char *name = j->art.styles.items[style].name;
        if (offer(j, (swatch){SWATCH_STYLE, sward_name_of(name), path_of(name),
                              .is_current = style == j->style}))
            thumbnail_ground(cell_of(j), pixels_of(j, style, SWARD_FILL),
                             pixels_of(j, style, SWARD_GRASS));
    }
    add(j, (swatch){SWATCH_NEW_STYLE, .label = {"New"}});
    add_link(j, "Images", (palette_page){.kind = PAGE_TARGETS});
}

static void list_targets(swatch_job *j) {
    static const art_target order[] = {ART_THEME,
                                       (art_target)SWARD_FILL,
                                       (art_target)SWARD_GRASS,
                                       (art_target)SWARD_ROCK,
                                       (art_target)SWARD_ROOTS,
                                       (art_target)SWARD_PLATFORM,
                                       (art_target)SWARD_CAP,
                                       (art_target)SWARD_CAP_LEFT,
                                       (art_target)SWARD_OUTER,
                                       (art_target)SWARD_INNER,
                                       ART_BACKDROP,
                                       ART_REFERENCE};
    static const char *const others[] = {"theme", "backdrop", "reference"};
    const settings *all = &j->base.workspace.settings;
    const char *scenery = settings_text(all, &SET_BACKDROP);
    const char *reference = settings_text(all, &SET_REFERENCE);
    add_link(j, "Back", (palette_page){.kind = PAGE_STYLES});
    for (size_t i = 0; i < SWARD_COUNT(order); i++) {
        const art_target target = order[i];
        add_link(j,
                 target < ART_THEME ? sward_texture_slot_name((sward_texture_slot)target)
                                    : others[target - ART_THEME],
                 (palette_page){PAGE_CHOICES, target, 0});
        if (target < ART_THEME)
            thumbnail_image(cell_of(j), pixels_of(j, j->style, (sward_texture_slot)target));
        else if (target == ART_THEME)
            thumbnail_ground(cell_of(j), pixels_of(j, j->style, SWARD_FILL),
                             pixels_of(j, j->style, SWARD_GRASS));
        else if (target == ART_BACKDROP)
            thumbnail_theme(cell_of(j),
                            strcmp(scenery, "theme") ? scenery : settings_text(all, &SET_THEME),
                            true);
        else
            thumbnail_file(cell_of(j),
                           setting_names_path(&SET_REFERENCE, reference) ? reference : NULL);
    }
}

/* What the target has now, as a choice would name it; empty for the default. */
static path current_choice(const swatch_job *j) {
    const settings *all = &j->base.workspace.settings;
    const art_target target = j->page.target;
    if (target > ART_THEME)
        return path_of(settings_text(all, target == ART_BACKDROP ? &SET_BACKDROP : &SET_REFERENCE));
    const char *name = *sward_style_file(&j->art.styles.items[j->style], target);
    if (target == ART_THEME && !name && !j->style)
        return path_of(settings_text(all, &SET_THEME));
    return name && (target < ART_THEME || setting_names_path(&SET_THEME, name))
               ? reference_path(j->names_from.text, name)
               : path_of(name);
}

static bool offer_art(swatch_job *j, const char *label, const char *name) {
    const path now = current_choice(j);
    return offer(j,
                 (swatch){SWATCH_ART, sward_name_of(label), path_of(name),
                          .is_current = !strcmp(now.text, name) ||
                                        (path_has_folder(name) && file_is_same(now.text, name))});
}

static int compare_names(const void *a, const void *b) {
    return path_compare_naturally(((const path *)a)->text, ((const path *)b)->text);
}

static bool looks_like_theme(const path_list *names) {
    static const char *const signs[] = {"theme", "fill", "grass", "top"};
    for (size_t i = 0; i < names->count * SWARD_COUNT(signs); i++) {
        const path stem = path_stem(names->items[i / SWARD_COUNT(signs)].text);
        if (!SDL_strcasecmp(stem.text, signs[i % SWARD_COUNT(signs)]))
            return true;
    }
    return false;
}

static void list_folder(swatch_job *j, const char *folder, int32_t depth) {
    path_list names = {0};
    problem ignored;
    if (folder_list(folder, &names, &ignored) && names.count)
        qsort(names.items, names.count, sizeof(path), compare_names);
    const bool wants_themes = j->page.target == ART_THEME;
    if (wants_themes && looks_like_theme(&names) && offer_art(j, path_name(folder), folder))
        thumbnail_theme(cell_of(j), folder, false);
    for (size_t i = 0; !wants_themes && i < names.count && j->offered < MOST_CHOICES; i++) {
        const path file = path_join(folder, names.items[i].text);
        const path stem = path_stem(names.items[i].text);
        if (path_is_image(file.text) && offer_art(j, stem.text, file.text))
            thumbnail_file(cell_of(j), file.text);
    }
    for (size_t i = 0, entered = 0; depth > 0 && i < names.count && entered < MOST_FOLDERS; i++) {
        const path inner = path_join(folder, names.items[i].text);
        if (file_is_folder(inner.text) && ++entered)
            list_folder(j, inner.text, depth - 1);
    }
    sward_free(names.items);
}

static void list_choices(swatch_job *j) {
    const art_target target = j->page.target;
    const setting_id id = target == ART_BACKDROP ? &SET_BACKDROP
                          : target == ART_THEME  ? &SET_THEME
                                                 : &SET_REFERENCE;
    add_link(j, "Back", (palette_page){.kind = PAGE_TARGETS});
    if ((target < ART_THEME || (target == ART_THEME && j->style)) && offer_art(j, "default", ""))
        thumbnail_paper(cell_of(j));
    for (int32_t i = 0; target >= ART_THEME && i < setting_choice_count(id); i++) {
        const setting_text name = setting_choice(id, i);
        const bool is_own = !strcmp(name.text, "theme");
        if (!offer_art(j, name.text, name.text))
            continue;
        if (!strcmp(name.text, "none"))
            thumbnail_paper(cell_of(j));
        else
            thumbnail_theme(cell_of(j),
                            is_own ? settings_text(&j->base.workspace.settings, &SET_THEME)
                                   : name.text,
                            target == ART_BACKDROP);
    }
    const path folder = path_folder(j->level_file.text);
    const path start = path_join(path_has_folder(folder.text) ? "" : ".", folder.text);
    list_folder(j, start.text, 2);
    dependencies_add(&j->base.workspace.read, start.text);
}

/* The job */

static bool prepare_swatches(void *data, scene *s, const context *c) {
    swatch_job *j = data;
    const level *l = (const level *)s->document;
    const swatches *all = &((const terrain_view *)s->view)->swatches;
    (void)c;
    j->page = all->wanted_page;
    j->style = all->wanted_style;
    j->level_file = l->base.file.is_demo ? path_of(NULL) : l->base.look.base;
    j->names_from = l->base.look.base;
    j->images = level_images_hold(l->images);
    return sward_document_copy_art(&l->content, &j->art);
}

static step_result make_swatches(void *data) {
    static void (*const lists[])(swatch_job *) = {[PAGE_PLANTS] = list_plants,
                                                  [PAGE_STYLES] = list_styles,
                                                  [PAGE_TARGETS] = list_targets,
                                                  [PAGE_CHOICES] = list_choices};
    swatch_job *j = data;
    problem *why = &j->base.job.why;
    if (!sward_image_create(THUMBNAILS_ACROSS * THUMBNAIL_SIDE, THUMBNAILS_ACROSS * THUMBNAIL_SIDE,
                            &j->sheet, NULL))
        return step_done_if(PROBLEM_MEMORY(why));
    lists[j->page.kind](j);
    palette_page next = j->page;
    next.first = next.first + PER_PAGE < j->offered ? next.first + PER_PAGE : 0;
    if (j->offered > PER_PAGE || j->page.first)
        add_link(j, "More", next);
    sward_mips one = {{j->sheet}, 1};
    j->sheet = (sward_image){0};
    return step_done_if(gfx_texture_stage(&j->texture, &one, (gfx_sampling){0}) ||
                        PROBLEM_MEMORY(why));
}

static void destroy_swatch_job(void *data) {
    swatch_job *j = data;
    sward_document_destroy(&j->art);
    level_images_release(j->images);
    gfx_texture_destroy(&j->texture);
}

static bool install_swatches(void *data, scene *s, context *c) {
    swatch_job *j = data;
    swatches *all = &((terrain_view *)s->view)->swatches;
    (void)c;
    gfx_texture_upload(&j->texture);
    SWARD_SWAP(all->pictures, j->texture);
    memcpy(all->items, j->items, sizeof all->items);
    all->count = j->count;
    all->page = j->page;
    return true;
}

void swatches_update(swatches *all, palette_page page, uint32_t style, scene *s, context *c) {
    static const resource_type type = {
        "",
        {sizeof(swatch_job), {{ON_WORKER, make_swatches}}, destroy_swatch_job},
        prepare_swatches,
        install_swatches};
    static const setting_id shown[] = {&SET_BACKDROP, &SET_REFERENCE, NULL};
    const level *l = (const level *)s->document;
    uint64_t key = sward_mix_key(level_images_key(l, c->settings), l->content.styles.count);
    key = sward_mix_key(sward_mix_key(sward_mix_key(key, page.kind), page.target), page.first);
    all->wanted_page = page;
    all->wanted_style = style;
    resource_update(&all->resource, &type,
                    settings_key(c->settings, shown, sward_mix_key(key, style)), s, c);
}

ui_picture swatch_picture(const swatches *all, size_t index) {
    const float side = 1.0F / THUMBNAILS_ACROSS;
    const float rim = side / THUMBNAIL_SIDE;
    const size_t row = index / THUMBNAILS_ACROSS;
    return (ui_picture){all->items[index].has_picture ? &all->pictures : NULL,
                        {side * (float)(index % THUMBNAILS_ACROSS) + rim, side * (float)row + rim,
                         side - 2 * rim, side - 2 * rim}};
}
