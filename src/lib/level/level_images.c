#include "lib/level/level_images.h"

#include <string.h>

#define FOOT_HEIGHT 0.08 /* the share of a decoration that its foot is measured in */

enum { OPAQUE = 128 };
enum { TALLEST_PIXEL_ART = 32 }; /* of the strips in a folder that does not say which it is */

/* Of one style. */
typedef struct image_reader {
    sward_level_images *all;
    sward_image_source *source;
    const sward_document *content;
    const char *own_names[SWARD_TEXTURE_SLOTS]; /* as the level has them, by their files' order */
    sward_image_filter filter;
} image_reader;

static bool run_out(sward_image_source *source) {
    source->is_out_of_memory = true;
    return false;
}

/* One image */

const sward_level_image *sward_level_images_like(const sward_level_images *all,
                                                 const sward_level_image *like) {
    for (size_t i = 0; all && i < all->list.count; i++) {
        const sward_level_image *each = &all->list.items[i];
        if (each->wrap.repeats_u == like->wrap.repeats_u &&
            each->wrap.repeats_v == like->wrap.repeats_v && each->filter == like->filter &&
            each->is_sheet == like->is_sheet && !strcmp(each->named.text, like->named.text))
            return each;
    }
    return NULL;
}

static void measure_strip(sward_level_image *image) {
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
static uint32_t read_image(image_reader *r, const sward_style_images *art,
                           const sward_theme_item *item, uint32_t which, bool is_unseen) {
    const sward_path named = sward_path_of(sward_item_file(&art->theme, item, which));
    const bool is_fill = item->kind == SWARD_ITEM_FILL;
    const bool is_strip = item->kind == SWARD_ITEM_STRIP && which < SWARD_ITEM_CAP;
    const sward_level_image blank = {
        named, named, {is_fill || is_strip, is_fill}, r->filter, .is_unseen = true};
    const sward_level_image *known = sward_level_images_like(r->all, &blank);
    const size_t index = known ? (size_t)(known - r->all->list.items) : r->all->list.count;
    if (!known && !SWARD_PUSH(r->all->list, blank))
        return run_out(r->source);
    sward_level_image *image = &r->all->list.items[index];
    image->is_unseen &= is_unseen;
    if (known)
        return (uint32_t)index + 1;
    const bool is_own = sward_style_owns(art, item, which);
    const char *name = is_own ? r->own_names[item->files[which] - 1 - art->first_own_file] : NULL;
    const sward_image_use use = name                            ? SWARD_IMAGE_OF_LEVEL
                                : is_own || art->theme.is_stock ? SWARD_IMAGE_OF_STOCK
                                : art->has_own_theme            ? SWARD_IMAGE_OF_STYLE_THEME
                                                                : SWARD_IMAGE_OF_LEVEL_THEME;
    if (!r->source->read_image(r->source->user, image, use, name))
        return 0;
    if (is_strip)
        measure_strip(image);
    return (uint32_t)index + 1;
}

/* Styles */

static const sward_theme_item *grass_of(const sward_theme *t) {
    const sward_theme_item *item = sward_theme_find(t, "grass");
    for (size_t i = 0; !item && i < t->items.count; i++)
        item = t->items.items[i].kind == SWARD_ITEM_STRIP ? &t->items.items[i] : NULL;
    return item;
}

const char *sward_slot_item(sward_texture_slot slot, uint32_t *which) {
    *which = slot < SWARD_CAP ? 0 : SWARD_ITEM_CAP + (slot - SWARD_CAP);
    return sward_texture_slot_name(slot < SWARD_CAP ? slot : SWARD_GRASS);
}

/* A style's edges all come from the first of these that has grass: itself, the default style, the
 * theme. So nobody's own grass is mixed with rock that was painted for another's. Null for none. */
static const char *own_name(const sward_document *content, uint32_t index,
                            sward_texture_slot slot) {
    const sward_style *style = &content->styles.items[index];
    const bool stands_alone =
        style->theme || (slot == SWARD_FILL ? !strcmp(style->name, SWARD_STONE_STYLE)
                                            : style->images[SWARD_GRASS] != NULL);
    return style->images[slot] || stands_alone ? style->images[slot]
                                               : content->styles.items[0].images[slot];
}

/* `name` is the level's own for it, or null for a stock image. */
static bool put_own(image_reader *r, sward_style_images *art, sward_texture_slot slot,
                    const char *name, const char *file) {
    uint32_t which = 0;
    sward_theme *t = &art->theme;
    const char *item_name = sward_slot_item(slot, &which);
    if (slot >= SWARD_CAP && !sward_theme_find(t, item_name))
        return true;
    sward_theme_item *item =
        sward_theme_add_item(t, slot == SWARD_FILL ? SWARD_ITEM_FILL : SWARD_ITEM_STRIP, item_name);
    if (item && slot < SWARD_CAP) {
        memset(item->files, 0, sizeof item->files);
        item->given = 0;
    }
    if (item && slot == SWARD_CAP)
        item->files[SWARD_ITEM_CAP_LEFT] = 0;
    r->own_names[t->files.count - art->first_own_file] = name;
    return (item && sward_theme_add_file(t, item, which, file)) || run_out(r->source);
}

static void drop_strips(sward_theme *t) {
    size_t kept = 0;
    for (size_t i = 0; i < t->items.count; i++)
        if (t->items.items[i].kind != SWARD_ITEM_STRIP)
            t->items.items[kept++] = t->items.items[i];
    t->items.count = kept;
}

static bool put_own_images(image_reader *r, sward_style_images *art, uint32_t index) {
    const sward_style *style = &r->content->styles.items[index];
    if (own_name(r->content, index, SWARD_GRASS))
        drop_strips(&art->theme);
    for (sward_texture_slot slot = 0; slot < SWARD_TEXTURE_SLOTS; slot++) {
        const char *name = own_name(r->content, index, slot);
        const bool is_stone = !style->theme && !strcmp(style->name, SWARD_STONE_STYLE);
        const bool is_stock =
            !name && slot == SWARD_FILL && (is_stone || !sward_theme_find(&art->theme, "fill"));
        const sward_path file =
            is_stock ? sward_path_join(r->source->assets, is_stone ? "stone.png" : "soil.png")
                     : sward_path_from(r->source->folder, name ? name : "");
        if ((name || is_stock) && !put_own(r, art, slot, name, file.text))
            return false;
    }
    return true;
}

static const sward_image *pixels_of(const image_reader *r, uint32_t place) {
    return &r->all->list.items[place - 1].pixels;
}

/* The theme's own grass gives its other images their size, even where a style replaces it. */
static bool measure_texels(image_reader *r, sward_style_images *art, bool is_own) {
    enum { USUAL_TEXELS = 256 };
    const sward_theme_item *grass = grass_of(&art->theme);
    const sward_theme_item *item = grass ? grass : sward_theme_find(&art->theme, "fill");
    const uint32_t place = item ? read_image(r, art, item, 0, true) : 0;
    const bool is_its_own = grass && sward_style_owns(art, grass, 0);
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

static double sprite_height(const sward_style_images *art, const sward_style_sprite *sprite) {
    return (double)sprite->place.height * sprite->place.scale *
           sward_item_number(&art->theme.items.items[sprite->item], SWARD_ITEM_SCALE, 1);
}

/* By each decoration's first variant, so that its others stay after it. */
static void sort_sprites(sward_style_images *art) {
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

static bool pack_sheet(image_reader *r, sward_style_images *art) {
    const sward_path name = sward_path_join(art->theme.folder.text, "decorations.png");
    sward_level_image sheet = {name, name, .filter = r->filter, .is_sheet = true};
    const sward_level_image *known = sward_level_images_like(r->all, &sheet);
    art->sheet = (uint32_t)(known ? (size_t)(known - r->all->list.items) : r->all->list.count) + 1;
    for (size_t style = 0; known && style < SWARD_MAX_STYLES; style++) {
        const sward_style_images *twin = r->all->styles[style];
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
        return run_out(r->source);
    }
    for (uint32_t i = 0; i < art->sprite_count; i++)
        art->sprites[i].place = places[i];
    return true;
}

static bool read_items(image_reader *r, sward_style_images *art) {
    art->images = sward_alloc(art->theme.items.count, sizeof *art->images);
    if (!art->images)
        return run_out(r->source);
    for (uint32_t i = 0; i < art->theme.items.count; i++) {
        const sward_theme_item *item = &art->theme.items.items[i];
        const bool is_sprite = item->kind == SWARD_ITEM_DECORATION;
        if (r->source->only_fits && art->theme.is_stock && item->kind != SWARD_ITEM_FILL &&
            item != grass_of(&art->theme) && !sward_style_owns(art, item, 0))
            continue;
        for (uint32_t which = 0; item->kind != SWARD_ITEM_BACKDROP && which < SWARD_ITEM_FILES;
             which++) {
            if (item->files[which] &&
                !(art->images[i][which] = read_image(r, art, item, which, is_sprite)))
                return false;
            if (item->files[which] && is_sprite)
                art->sprites[art->sprite_count++] =
                    (sward_style_sprite){i, which, .image = art->images[i][which]};
        }
    }
    if (art->sprite_count && !pack_sheet(r, art))
        return false;
    for (sward_style_sprite *each = art->sprites; each < art->sprites + art->sprite_count; each++)
        measure_foot(pixels_of(r, art->sheet), each->place,
                     sward_item_pose(&art->theme.items.items[each->item]) == SWARD_HANGS,
                     each->foot);
    sort_sprites(art);
    return true;
}

/* Small strips are pixel art, unless the theme says otherwise. */
static bool guess_filter(sward_theme *t, sward_image_source *source) {
    const sward_theme_item *grass = grass_of(t);
    if (t->is_stock || !grass || sward_theme_preset(t, "filter"))
        return true;
    const sward_path named = sward_path_of(sward_item_file(t, grass, 0));
    sward_level_image image = {.named = named, .file = named};
    const bool is_read = source->read_image(source->user, &image, SWARD_IMAGE_TO_MEASURE, NULL);
    const bool is_small = image.pixels.pixels && image.pixels.height <= TALLEST_PIXEL_ART;
    sward_image_destroy(&image.pixels);
    return is_read && (!is_small || SWARD_PUSH(t->presets, (sward_preset){"filter", {1}, 1}) ||
                       run_out(source));
}

static bool read_theme(sward_image_source *source, const char *name, sward_theme *t) {
    return source->read_theme(source->user, name, t) && guess_filter(t, source);
}

static bool choose_theme(image_reader *r, const sward_style *style, sward_style_images *art) {
    art->has_own_theme = style->theme != NULL;
    if (!style->theme)
        return sward_theme_copy(&r->all->theme, &art->theme) || run_out(r->source);
    if (!read_theme(r->source, style->theme, &art->theme))
        return false;
    r->filter = sward_theme_is_pixel_art(&art->theme) ? SWARD_FILTER_OF_PIXEL_ART
                                                      : SWARD_FILTER_OF_PAINTING;
    return true;
}

static bool read_style(image_reader *r, sward_style_images *art, uint32_t index) {
    if (!choose_theme(r, &r->content->styles.items[index], art))
        return false;
    art->first_own_file = art->theme.files.count;
    return measure_texels(r, art, false) && put_own_images(r, art, index) &&
           measure_texels(r, art, true) && read_items(r, art);
}

static void destroy_style(sward_level_images *all, uint32_t style) {
    if (all->styles[style]) {
        sward_theme_destroy(&all->styles[style]->theme);
        sward_free((void *)all->styles[style]->images);
    }
    sward_free(all->styles[style]);
    all->styles[style] = NULL;
}

static void shorten_list(sward_level_images *all, size_t count) {
    while (all->list.count > count) {
        sward_level_image *last = &all->list.items[--all->list.count];
        sward_image_destroy(&last->pixels);
        sward_buffer_destroy(&last->compressed);
    }
}

bool sward_level_images_begin(sward_level_images *all, sward_image_source *source) {
    return read_theme(source, NULL, &all->theme);
}

bool sward_level_images_add(sward_level_images *all, sward_image_source *source,
                            const sward_document *content, uint32_t style) {
    const size_t known = all->list.count;
    image_reader r = {all, source, content, .filter = SWARD_FILTER_OF_LEVEL};
    all->styles[style] = sward_alloc(1, sizeof *all->styles[style]);
    if (all->styles[style] ? read_style(&r, all->styles[style], style) : run_out(source))
        return true;
    destroy_style(all, style);
    shorten_list(all, known);
    return false;
}

/* The default theme's decorations were not asked for, and would not suit the user's own art. */
void sward_level_images_end(sward_level_images *all, const sward_document *content, uint64_t used) {
    bool has_own_art = false;
    for (uint32_t i = 0; i < content->styles.count; i++) {
        const sward_style_images *art = used >> i & 1 ? all->styles[i] : NULL;
        for (size_t slot = 0; art && slot < SWARD_TEXTURE_SLOTS; slot++)
            has_own_art |= !art->theme.is_stock || content->styles.items[i].images[slot];
    }
    for (uint32_t i = 0; i < content->styles.count; i++) {
        sward_style_images *art = all->styles[i];
        if (art)
            art->scatters =
                !has_own_art || !art->theme.is_stock ||
                strcmp(sward_path_name(art->theme.folder.text), SWARD_DEFAULT_THEME) != 0;
    }
}

void sward_level_images_destroy(sward_level_images *all) {
    shorten_list(all, 0);
    for (uint32_t style = 0; style < SWARD_MAX_STYLES; style++)
        destroy_style(all, style);
    sward_theme_destroy(&all->theme);
    sward_free(all->list.items);
    *all = (sward_level_images){0};
}

const sward_level_image *sward_level_images_find(const sward_level_images *all, uint32_t style,
                                                 const char *item, uint32_t which) {
    const sward_style_images *art = all->styles[style];
    const sward_theme_item *found = art ? sward_theme_find(&art->theme, item) : NULL;
    const uint32_t place = found ? art->images[found - art->theme.items.items][which] : 0;
    return place ? &all->list.items[place - 1] : NULL;
}
