#include "scenes/terrain/images.h"

#include <string.h>

#include "import/side_files.h"
#include "lib/formats/image/image_file.h"
#include "lib/formats/image/texture_file.h"
#include "platform/references.h"
#include "scenes/terrain/settings.h"

#define FOOT_HEIGHT 0.08 /* the share of a decoration that its foot is measured in */

enum { OPAQUE = 128 };
enum { TALLEST_PIXEL_ART = 32 }; /* of the strips in a folder that does not say which it is */

typedef struct image_reader {
    level_images *all;
    const level_images *earlier;
    workspace *workspace;
    const sward_document *content;
    const char *base;
    folder_index folders;
    problem *warning, *why; /* the first warning */

    /* Of the style in hand. */
    const char *own_names[SWARD_TEXTURE_SLOTS]; /* as the level has them, by their files' order */
    bool is_theme_stored;                       /* the level names it, so it may be missing */
    image_filter filter;
} image_reader;

/* One image */

static const level_image *find(const level_images *all, const level_image *like) {
    for (size_t i = 0; all && i < all->list.count; i++) {
        const level_image *each = &all->list.items[i];
        if (each->kind == like->kind && each->filter == like->filter &&
            each->is_sheet == like->is_sheet && !strcmp(each->named.text, like->named.text))
            return each;
    }
    return NULL;
}

static bool decode(level_image *image, workspace *ws, problem *why) {
    sward_buffer content;
    sward_error error;
    if (!workspace_read(ws, image->file.text, &content, why))
        return false;
    image->was_read = sward_image_read_flipped(
        content.items, content.count, settings_flip(&ws->settings), &image->pixels, &error);
    if (image->was_read && image->kind == TEXTURE_TILE &&
        sward_texture_container(content.items, content.count) != SWARD_NO_CONTAINER)
        SWARD_SWAP(image->compressed, content);
    sward_buffer_destroy(&content);
    return image->was_read || PROBLEM_IN_FILE(why, image->file.text, &error);
}

/* Both its own place and the level's folder are watched, so that it shows when it comes back. */
static void look_for(image_reader *r, level_image *image, const level_image *earlier,
                     const char *name) {
    const path folder = path_folder(r->base);
    dependencies_add(&r->workspace->read, image->named.text);
    if (file_exists(image->named.text))
        return;
    const path found = side_file_find(&r->folders, r->base, name);
    if (found.text[0])
        image->file = found;
    else
        dependencies_add(&r->workspace->read, folder.text);
    if (found.text[0] && (!earlier || strcmp(found.text, earlier->file.text) != 0))
        workspace_tell(r->workspace, false, "%s: %s stands in for '%s', which was not found",
                       r->base, found.text, name);
}

static bool was_given(const workspace *ws, const path *file) {
    for (size_t slot = 0; slot < SWARD_TEXTURE_SLOTS; slot++) {
        const char *given = argument_of(ws->arguments, terrain_options[slot]);
        if (given && file_is_same(given, file->text))
            return true;
    }
    return false;
}

/* False when memory runs out. */
static bool substitute(image_reader *r, level_image *image, const level_image *earlier,
                       const problem *cause) {
    problem warning;
    image->has_failed = true;
    image->was_read = earlier && earlier->was_read;
    problem_set(&warning, "%s; %s", cause->text,
                image->was_read ? "it is shown as it was" : "a checker stands in for it");
    if (!r->warning->text[0])
        *r->warning = warning;
    else if (!earlier || !earlier->has_failed)
        problem_print(&warning);
    if (!earlier)
        return sward_image_create_checker(image->kind == TEXTURE_STRIP ? 16 : 8,
                                          image->kind == TEXTURE_TILE ? 8 : 4, &image->pixels);
    image->pixels = earlier->pixels;
    image->pixels.pixels =
        sward_alloc_copy(earlier->pixels.pixels, sward_image_bytes(&earlier->pixels), 1);
    return image->pixels.pixels != NULL;
}

static void measure_strip(level_image *image) {
    const sward_image *pixels = &image->pixels;
    const int32_t step = 1 + pixels->width / 64;
    image->solid[0] = 1;
    for (int32_t y = 0; y < pixels->height; y++) {
        int32_t balance = 0;
        for (int32_t x = 0; x < pixels->width; x += step)
            balance += sward_image_at(pixels, x, y)[3] >= UINT8_MAX - OPAQUE / 2 ? 1 : -1;
        if (balance >= 0) {
            image->solid[0] = sward_min(image->solid[0], (double)y / pixels->height);
            image->solid[1] = (double)(y + 1) / pixels->height;
        }
    }
}

/* Gives 1 + its index, or 0 on failure. */
static uint32_t read_image(image_reader *r, const style_art *art, const theme_item *item,
                           uint32_t which, bool is_unseen) {
    const path named = path_of(item_file(&art->theme, item, which));
    const level_image blank = {named, named,
                               item->kind == ITEM_FILL                        ? TEXTURE_TILE
                               : item->kind == ITEM_STRIP && which < ITEM_CAP ? TEXTURE_STRIP
                                                                              : TEXTURE_SPRITE,
                               r->filter, .is_unseen = true};
    const level_image *known = find(r->all, &blank);
    const size_t index = known ? (size_t)(known - r->all->list.items) : r->all->list.count;
    if (!known && !SWARD_PUSH(r->all->list, blank))
        return PROBLEM_MEMORY(r->why);
    level_image *image = &r->all->list.items[index];
    image->is_unseen &= is_unseen;
    if (known)
        return (uint32_t)index + 1;
    const bool is_own = style_art_is_own(art, item, which);
    const char *name = is_own ? r->own_names[item->files[which] - 1 - art->first_own_file] : NULL;
    const bool is_levels = is_own ? name && !was_given(r->workspace, &named) : r->is_theme_stored;
    const level_image *earlier = find(r->earlier, image);
    if (is_levels && name)
        look_for(r, image, earlier, name);
    if (!decode(image, r->workspace, r->why) &&
        !(is_levels && (substitute(r, image, earlier, r->why) || PROBLEM_MEMORY(r->why))))
        return 0;
    if (image->kind == TEXTURE_STRIP)
        measure_strip(image);
    return (uint32_t)index + 1;
}

/* Themes */

static const theme_item *grass_of(const theme *t) {
    const theme_item *item = theme_find(t, "grass");
    for (size_t i = 0; !item && i < t->items.count; i++)
        item = t->items.items[i].kind == ITEM_STRIP ? &t->items.items[i] : NULL;
    return item;
}

/* Small strips are pixel art, unless the theme says otherwise. */
static bool guess_filter(image_reader *r, theme *t) {
    const theme_item *grass = grass_of(t);
    sward_image image = {0};
    problem ignored; /* until it is read in earnest */
    const bool is_small =
        !t->is_stock && grass && !theme_preset_of(t, &SET_FILTER) &&
        workspace_read_image(r->workspace, item_file(t, grass, 0), &image, &ignored) &&
        image.height <= TALLEST_PIXEL_ART;
    sward_image_destroy(&image);
    return !is_small || SWARD_PUSH(t->presets, (theme_preset){"filter", {{FILTER_NEAREST}}}) ||
           PROBLEM_MEMORY(r->why);
}

/* The page fetches a stock theme when it finds that one has been looked for. */
static bool read_theme(image_reader *r, const char *name, bool may_be_missing, theme *t) {
    if (theme_read(r->workspace, name, false, t, r->why))
        return guess_filter(r, t);
    const bool is_awaited = t->is_stock && r->workspace->is_web_page;
    if ((!is_awaited && (t->is_stock || !may_be_missing)) || strstr(r->why->text, SWARD_NO_MEMORY))
        return false;
    r->all->missing = *r->why;
    if (is_awaited)
        problem_set(&r->all->missing, "the %s theme, which has not arrived", name);
    if (!is_awaited && !r->warning->text[0])
        problem_set(r->warning, "%s; the " DEFAULT_THEME " stands in for it", r->why->text);
    theme_destroy(t);
    return theme_read(r->workspace, DEFAULT_THEME, false, t, r->why);
}

/* Styles */

const char *slot_item(sward_texture_slot slot, uint32_t *which) {
    *which = slot < SWARD_CAP ? 0 : ITEM_CAP + (slot - SWARD_CAP);
    return sward_texture_slot_name(slot < SWARD_CAP ? slot : SWARD_GRASS);
}

/* A style's edges all come from the first of these that has grass: itself, the default style, the
 * theme. So nobody's own grass is mixed with rock that was painted for another's. Null for none. */
static const char *own_name(const sward_document *content, uint32_t index,
                            sward_texture_slot slot) {
    const sward_style *style = &content->styles.items[index];
    const bool stands_alone =
        style->theme || (slot == SWARD_FILL ? !strcmp(style->name, STONE_STYLE)
                                            : style->images[SWARD_GRASS] != NULL);
    return style->images[slot] || stands_alone ? style->images[slot]
                                               : content->styles.items[0].images[slot];
}

/* `name` is the level's own for it, or null for a stock image. */
static bool put_own(image_reader *r, style_art *art, sward_texture_slot slot, const char *name,
                    const char *file) {
    uint32_t which = 0;
    theme *t = &art->theme;
    const char *item_name = slot_item(slot, &which);
    if (slot >= SWARD_CAP && !theme_find(t, item_name))
        return true;
    theme_item *item = theme_add_item(t, slot == SWARD_FILL ? ITEM_FILL : ITEM_STRIP, item_name);
    if (item && slot < SWARD_CAP) {
        memset(item->files, 0, sizeof item->files);
        item->given = 0;
    }
    if (item && slot == SWARD_CAP)
        item->files[ITEM_CAP_LEFT] = 0;
    r->own_names[t->files.count - art->first_own_file] = name;
    return (item && theme_add_file(t, item, which, file)) || PROBLEM_MEMORY(r->why);
}

static void drop_strips(theme *t) {
    size_t kept = 0;
    for (size_t i = 0; i < t->items.count; i++)
        if (t->items.items[i].kind != ITEM_STRIP)
            t->items.items[kept++] = t->items.items[i];
    t->items.count = kept;
}

static bool put_own_images(image_reader *r, style_art *art, uint32_t index) {
    const sward_style *style = &r->content->styles.items[index];
    if (own_name(r->content, index, SWARD_GRASS))
        drop_strips(&art->theme);
    for (sward_texture_slot slot = 0; slot < SWARD_TEXTURE_SLOTS; slot++) {
        const char *name = own_name(r->content, index, slot);
        const bool is_stone = !style->theme && !strcmp(style->name, STONE_STYLE);
        const bool is_stock =
            !name && slot == SWARD_FILL && (is_stone || !theme_find(&art->theme, "fill"));
        const path file =
            is_stock ? path_join(r->workspace->assets.text, is_stone ? "stone.png" : "soil.png")
                     : reference_path(r->base, name ? name : "");
        if ((name || is_stock) && !put_own(r, art, slot, name, file.text))
            return false;
    }
    return true;
}

static const sward_image *pixels_of(const image_reader *r, uint32_t place) {
    return &r->all->list.items[place - 1].pixels;
}

/* The theme's own grass gives its other images their size, even where a style replaces it. */
static bool measure_texels(image_reader *r, style_art *art, bool is_own) {
    enum { USUAL_TEXELS = 256 };
    const theme_item *grass = grass_of(&art->theme);
    const theme_item *item = grass ? grass : theme_find(&art->theme, "fill");
    const uint32_t place = item ? read_image(r, art, item, 0, true) : 0;
    const bool is_its_own = grass && style_art_is_own(art, grass, 0);
    art->texels[is_own] = is_own && !is_its_own ? 0
                          : place               ? pixels_of(r, place)->height
                                                : USUAL_TEXELS;
    return place || !item;
}

static void measure_foot(const sward_image *sheet, sward_sheet_place place, bool hangs,
                         double foot[2]) {
    int32_t range[2] = {place.width, 0};
    for (int32_t row = 0; row < place.height && (row <= FOOT_HEIGHT * place.height || !range[1]);
         row++) {
        const int32_t y = place.y + (hangs ? row : place.height - 1 - row);
        for (int32_t x = 0; x < place.width; x++) {
            if (sward_image_at(sheet, place.x + x, y)[3] >= OPAQUE) {
                range[0] = x < range[0] ? x : range[0];
                range[1] = x >= range[1] ? x + 1 : range[1];
            }
        }
    }
    foot[0] = range[1] ? (double)range[0] / place.width : 0;
    foot[1] = range[1] ? (double)range[1] / place.width : 1;
}

static double sprite_height(const style_art *art, const style_sprite *sprite) {
    return (double)sprite->place.height * sprite->place.scale *
           item_number(&art->theme.items.items[sprite->item], ITEM_SCALE, 1);
}

/* By each decoration's first variant, so that its others stay after it. */
static void sort_sprites(style_art *art) {
    double heights[SWARD_MAX_DECORATIONS];
    for (uint32_t i = 0; i < art->sprite_count; i++)
        heights[i] =
            i && art->sprites[i].which ? heights[i - 1] : sprite_height(art, &art->sprites[i]);
    for (uint32_t i = 1; i < art->sprite_count; i++) {
        for (uint32_t k = i; k && heights[k - 1] < heights[k]; k--) {
            SWARD_SWAP(heights[k - 1], heights[k]);
            SWARD_SWAP(art->sprites[k - 1], art->sprites[k]);
        }
    }
}

static bool pack_sheet(image_reader *r, style_art *art) {
    const path name = path_join(art->theme.folder.text, "decorations.png");
    level_image sheet = {name, name, TEXTURE_SPRITE, r->filter, .is_sheet = true};
    const level_image *known = find(r->all, &sheet);
    art->sheet = (uint32_t)(known ? (size_t)(known - r->all->list.items) : r->all->list.count) + 1;
    for (size_t style = 0; known && style < SWARD_MAX_STYLES; style++) {
        const style_art *twin = r->all->styles[style];
        if (!twin || twin == art || twin->sheet != art->sheet)
            continue;
        for (uint32_t i = 0; i < art->sprite_count; i++)
            for (uint32_t k = 0; k < twin->sprite_count; k++)
                if (twin->sprites[k].image == art->sprites[i].image)
                    art->sprites[i].place = twin->sprites[k].place;
        return true;
    }
    sward_image sprites[SWARD_MAX_DECORATIONS];
    sward_sheet_place places[SWARD_MAX_DECORATIONS];
    for (uint32_t i = 0; i < art->sprite_count; i++)
        sprites[i] = *pixels_of(r, art->sprites[i].image);
    if (!sward_sprite_sheet_pack(sprites, art->sprite_count, &sheet.pixels, places) ||
        !SWARD_PUSH(r->all->list, sheet)) {
        sward_image_destroy(&sheet.pixels);
        return PROBLEM_MEMORY(r->why);
    }
    for (uint32_t i = 0; i < art->sprite_count; i++)
        art->sprites[i].place = places[i];
    return true;
}

static bool read_items(image_reader *r, style_art *art) {
    art->images = sward_alloc(art->theme.items.count, sizeof *art->images);
    if (!art->images)
        return PROBLEM_MEMORY(r->why);
    for (uint32_t i = 0; i < art->theme.items.count; i++) {
        const theme_item *item = &art->theme.items.items[i];
        const bool is_sprite = item->kind == ITEM_DECORATION;
        /* A save needs only the stock images that the level's sizes are fitted to. */
        if (r->workspace->only_saves && art->theme.is_stock && item->kind != ITEM_FILL &&
            item != grass_of(&art->theme) && !style_art_is_own(art, item, 0))
            continue;
        for (uint32_t which = 0; item->kind != ITEM_BACKDROP && which < ITEM_FILES; which++) {
            if (item->files[which] &&
                !(art->images[i][which] = read_image(r, art, item, which, is_sprite)))
                return false;
            if (item->files[which] && is_sprite)
                art->sprites[art->sprite_count++] =
                    (style_sprite){i, which, .image = art->images[i][which]};
        }
    }
    if (art->sprite_count && !pack_sheet(r, art))
        return false;
    for (style_sprite *each = art->sprites; each < art->sprites + art->sprite_count; each++)
        measure_foot(pixels_of(r, art->sheet), each->place,
                     item_pose(&art->theme.items.items[each->item]) == SWARD_HANGS, each->foot);
    sort_sprites(art);
    return true;
}

static bool choose_theme(image_reader *r, const sward_style *style, style_art *art) {
    art->has_own_theme = style->theme != NULL;
    r->filter = FILTER_OF_LEVEL;
    r->is_theme_stored = !settings_at(&r->workspace->settings, &SET_THEME)->is_set;
    if (!style->theme)
        return theme_copy(&r->all->theme, &art->theme) || PROBLEM_MEMORY(r->why);
    const path name = setting_names_path(&SET_THEME, style->theme)
                          ? reference_path(r->base, style->theme)
                          : path_of(style->theme);
    if (!read_theme(r, name.text, true, &art->theme))
        return false;
    const setting_value *filter = theme_preset_of(&art->theme, &SET_FILTER);
    r->filter = filter && filter->n[0] == FILTER_NEAREST ? FILTER_OF_PIXEL_ART : FILTER_OF_PAINTING;
    r->is_theme_stored = true;
    return true;
}

static bool read_style(image_reader *r, uint32_t index) {
    style_art *art = r->all->styles[index] = sward_alloc(1, sizeof *art);
    if (!art)
        return PROBLEM_MEMORY(r->why);
    if (!choose_theme(r, &r->content->styles.items[index], art))
        return false;
    r->is_theme_stored &= !art->theme.is_stock;
    art->first_own_file = art->theme.files.count;
    return measure_texels(r, art, false) && put_own_images(r, art, index) &&
           measure_texels(r, art, true) && read_items(r, art);
}

/* The default theme's decorations were not asked for, and would not suit the user's own art. */
static void choose_scattering(const image_reader *r) {
    bool has_own_art = false;
    for (uint32_t i = 0; i < r->content->styles.count; i++) {
        const style_art *art = r->all->styles[i];
        for (size_t slot = 0; art && slot < SWARD_TEXTURE_SLOTS; slot++)
            has_own_art |= !art->theme.is_stock || r->content->styles.items[i].images[slot];
    }
    for (uint32_t i = 0; i < r->content->styles.count; i++) {
        style_art *art = r->all->styles[i];
        if (art)
            art->scatters = !has_own_art || !art->theme.is_stock ||
                            strcmp(path_name(art->theme.folder.text), DEFAULT_THEME) != 0;
    }
}

level_images *level_images_read(workspace *ws, const sward_document *content, const char *base,
                                uint64_t wanted, const level_images *earlier, problem *warning,
                                problem *why) {
    image_reader r = {level_images_hold(sward_alloc(1, sizeof *r.all)),
                      earlier,
                      ws,
                      content,
                      base,
                      .warning = warning,
                      .why = why};
    const setting *named = settings_at(&ws->settings, &SET_THEME);
    bool read = (r.all || PROBLEM_MEMORY(why)) &&
                read_theme(&r, setting_now(named)->text, !named->is_set, &r.all->theme);
    for (uint32_t style = 0; read && style < content->styles.count; style++)
        read = !(wanted >> style & 1) || read_style(&r, style);
    folder_index_destroy(&r.folders);
    if (!read) {
        level_images_release(r.all);
        return NULL;
    }
    choose_scattering(&r);
    return r.all;
}

level_images *level_images_hold(level_images *all) {
    if (all)
        all->holders++;
    return all;
}

void level_images_release(level_images *all) {
    if (!all || --all->holders)
        return;
    for (size_t i = 0; i < all->list.count; i++) {
        sward_image_destroy(&all->list.items[i].pixels);
        sward_buffer_destroy(&all->list.items[i].compressed);
    }
    for (size_t i = 0; i < SWARD_MAX_STYLES; i++) {
        if (all->styles[i]) {
            theme_destroy(&all->styles[i]->theme);
            sward_free((void *)all->styles[i]->images);
        }
        sward_free(all->styles[i]);
    }
    theme_destroy(&all->theme);
    sward_free(all->list.items);
    sward_free(all);
}

const char *level_images_stand_in(const level_images *all, const char *named) {
    for (const level_image *image = all->list.items; image < SWARD_END(all->list); image++)
        if (!strcmp(image->named.text, named) && strcmp(image->file.text, named) != 0)
            return image->file.text;
    return NULL;
}

const level_image *level_images_find(const level_images *all, uint32_t style, const char *item,
                                     uint32_t which) {
    const style_art *art = all->styles[style];
    const theme_item *found = art ? theme_find(&art->theme, item) : NULL;
    const uint32_t place = found ? art->images[found - art->theme.items.items][which] : 0;
    return place ? &all->list.items[place - 1] : NULL;
}

bool level_image_is_nearest(const level_image *image, const settings *all) {
    const setting *filter = settings_at(all, &SET_FILTER);
    return image->filter == FILTER_OF_PIXEL_ART ||
           (setting_now(filter)->n[0] == FILTER_NEAREST &&
            (image->filter == FILTER_OF_LEVEL || setting_is_given(filter)));
}
