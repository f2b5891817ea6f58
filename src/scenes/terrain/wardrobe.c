#include "scenes/terrain/wardrobe.h"

#include <string.h>

#include "lib/formats/image_file.h"
#include "lib/formats/texture_file.h"

/* A style's edges all come from the first of these that has grass: itself, the default style, the
 * stock. So nobody's own grass is mixed with rock that was painted for another's. */
static path file_for(const stage *s, const sward_document *document, uint32_t index,
                     sward_part part) {
    static const char *const stock[SWARD_PARTS] = {"soil.png",  "roots.png",    "rock.png",
                                                   "grass.png", "platform.png", NULL};
    const sward_style *own = &document->styles.items[index];
    if (part == SWARD_FILL && !own->images[part] && !strcmp(own->name, STONE_STYLE))
        return path_join(s->assets.text, "stone.png");
    for (const sward_style *style = own;; style = document->styles.items) {
        if (style->images[part])
            return path_of(style->images[part]);
        if (part != SWARD_FILL && style->images[SWARD_GRASS])
            return path_of(part == SWARD_PLATFORM ? style->images[SWARD_GRASS] : NULL);
        if (style == document->styles.items)
            return stock[part] ? path_join(s->assets.text, stock[part]) : path_of(NULL);
    }
}

static bool read_garment(garment *g, stage *s, problem *why) {
    sward_buffer content;
    sward_image image;
    sward_error error;
    if (!stage_read(s, PART_SKINS, g->file.text, &content, why))
        return false;
    const bool read =
        sward_image_read_flipped(content.items, content.count, stage_flips(s), &image, &error);
    if (read) {
        sward_image_destroy(&g->image);
        sward_texture_destroy(&g->stored);
        g->image = image;
        g->is_uploaded = false;
    }
    if (read && g->kind == SKIN_TILE)
        sward_texture_read(content.items, content.count, stage_flips(s), &g->stored, NULL);
    sward_buffer_destroy(&content);
    return read || PROBLEM_IN_FILE(why, g->file.text, &error);
}

/* 1 + its index, or 0 when memory runs out. */
static uint32_t find_or_add(wardrobe *w, const path *file, skin_kind kind) {
    for (uint32_t i = 0; i < w->garments.count; i++)
        if (w->garments.items[i].kind == kind &&
            !strcmp(w->garments.items[i].file.text, file->text))
            return i + 1;
    garment fresh = {.file = *file, .kind = kind};
    if (!SWARD_RESERVE(w->garments, w->garments.count + 1) ||
        !sward_image_create(1, 1, &fresh.image, NULL))
        return 0;
    memcpy(fresh.image.pixels, (uint8_t[4]){UINT8_MAX, 0, UINT8_MAX, UINT8_MAX}, 4);
    w->garments.items[w->garments.count++] = fresh;
    return (uint32_t)w->garments.count;
}

bool wardrobe_fill(wardrobe *w, stage *s, const sward_document *document, uint64_t wanted,
                   bool again, problem *why) {
    for (size_t i = 0; again && i < w->garments.count; i++)
        w->garments.items[i].is_worn = false;
    memset(w->worn, 0, sizeof w->worn);
    bool filled = true;
    for (uint32_t style = 0; style < document->styles.count; style++) {
        for (sward_part part = 0; part < SWARD_PARTS && wanted >> style & 1; part++) {
            const path file = file_for(s, document, style, part);
            if (!file.text[0])
                continue;
            w->worn[style][part] = find_or_add(w, &file,
                                               part == SWARD_FILL  ? SKIN_TILE
                                               : part == SWARD_CAP ? SKIN_SPRITE
                                                                   : SKIN_STRIP);
            if (!w->worn[style][part]) {
                memset(w->worn, 0, sizeof w->worn);
                return PROBLEM_MEMORY(why);
            }
            garment *g = &w->garments.items[w->worn[style][part] - 1];
            problem later;
            filled &= g->is_worn || read_garment(g, s, filled ? why : &later);
            g->is_worn = true;
        }
    }
    return filled;
}

bool wardrobe_upload(wardrobe *w, stage *s, problem *why) {
    const bool is_restyled = skin_style_follow(&w->style, s);
    bool uploaded = true;
    for (size_t i = 0; i < w->garments.count; i++) {
        garment *g = &w->garments.items[i];
        g->is_uploaded &= !is_restyled;
        if (g->is_worn && !g->is_uploaded) {
            uploaded &=
                (!g->stored.is_bottom_up &&
                 skin_load_compressed(s, &g->stored, w->style, (gfx_sampling){0}, &g->texture)) ||
                skin_load(s, &g->image, g->kind, w->style, &g->texture, why);
            g->is_uploaded = true;
        }
    }
    return uploaded;
}

void wardrobe_release(wardrobe *w) {
    for (size_t i = 0; i < w->garments.count; i++) {
        gfx_texture_destroy(&w->garments.items[i].texture);
        w->garments.items[i].is_uploaded = false;
    }
}

void wardrobe_destroy(wardrobe *w) {
    for (size_t i = 0; i < w->garments.count; i++) {
        sward_image_destroy(&w->garments.items[i].image);
        sward_texture_destroy(&w->garments.items[i].stored);
        gfx_texture_destroy(&w->garments.items[i].texture);
    }
    sward_free(w->garments.items);
    *w = (wardrobe){0};
}

double garment_aspect(const garment *g) {
    return (double)g->image.width / g->image.height;
}

static double measure(const sward_style *style, sward_measure which, const settings *all,
                      setting_id id) {
    const setting *range = &all->items[id];
    return style->measures[which] >= 0 ? sward_clamp(style->measures[which], range->min, range->max)
                                       : settings_number(all, id);
}

sward_dress wardrobe_dress(const wardrobe *w, const settings *all, const sward_document *document,
                           uint32_t style) {
    const sward_style *own = &document->styles.items[style];
    const double tile = measure(own, SWARD_TILE, all, SET_FILL_TILE);
    const bool by_slope = settings_index(all, SET_BORDER_BY_SLOPE);
    sward_dress dress = {.width = measure(own, SWARD_WIDTH, all, SET_BORDER_WIDTH),
                         .outset = measure(own, SWARD_OUTSET, all, SET_BORDER_OUTSET),
                         .tile = {tile, tile / garment_aspect(wardrobe_find(w, style, SWARD_FILL))},
                         .depth = settings_number(all, SET_FILL_DEPTH),
                         .slopes = {by_slope ? settings_number(all, SET_BORDER_ROCK_FROM) : 180,
                                    by_slope ? settings_number(all, SET_BORDER_ROOTS_FROM) : 180}};
    const bool is_stretched =
        own->measures[SWARD_REPEAT] >= 0 || setting_is_given(&all->items[SET_BORDER_REPEAT]);
    const double unit = is_stretched ? measure(own, SWARD_REPEAT, all, SET_BORDER_REPEAT) /
                                           garment_aspect(wardrobe_find(w, style, SWARD_GRASS))
                                     : dress.width;
    for (sward_part part = SWARD_CAP; part > SWARD_FILL; part--) {
        const garment *g = wardrobe_find(w, style, part);
        dress.lengths[part] = g ? unit * garment_aspect(g) : 0;
        dress.wears[part] = g || part == SWARD_CAP ? part : dress.wears[part + 1];
    }
    return dress;
}
