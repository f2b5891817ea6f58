#include "scenes/terrain/wardrobe.h"

#include <string.h>

#include "import/side_files.h"
#include "io/references.h"
#include "lib/formats/image_file.h"
#include "lib/formats/texture_file.h"

#define SMALLEST_CRISP_TEXEL 0.75 /* pixels */

/* One pass over a level's styles. */
typedef struct filling {
    wardrobe *wardrobe;
    stage *stage;
    const char *level;
    folder_index folders;
    problem failure, warning; /* the first of each */
    size_t warnings;
} filling;

/* A style's edges all come from the first of these that has grass: itself, the default style, the
 * stock. So nobody's own grass is mixed with rock that was painted for another's. Null for none. */
static const char *name_for(const sward_document *document, uint32_t index, sward_part part,
                            bool *is_stock) {
    static const char *const stock[SWARD_PARTS] = {"soil.png",  "roots.png",    "rock.png",
                                                   "grass.png", "platform.png", NULL};
    const sward_style *own = &document->styles.items[index];
    *is_stock = part == SWARD_FILL && !own->images[part] && !strcmp(own->name, STONE_STYLE);
    if (*is_stock)
        return "stone.png";
    for (const sward_style *style = own; !*is_stock; style = document->styles.items) {
        if (style->images[part])
            return style->images[part];
        if (part != SWARD_FILL && style->images[SWARD_GRASS])
            return part == SWARD_PLATFORM ? style->images[SWARD_GRASS] : NULL;
        *is_stock = style == document->styles.items;
    }
    return stock[part];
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
static uint32_t find_or_add(wardrobe *w, const path *named, skin_kind kind) {
    for (uint32_t i = 0; i < w->garments.count; i++)
        if (w->garments.items[i].kind == kind &&
            !strcmp(w->garments.items[i].named.text, named->text))
            return i + 1;
    garment fresh = {.named = *named, .file = *named, .kind = kind};
    if (!SWARD_RESERVE(w->garments, w->garments.count + 1) ||
        !sward_image_create_checker(kind == SKIN_STRIP ? 16 : 8, kind == SKIN_TILE ? 8 : 4,
                                    &fresh.image))
        return 0;
    w->garments.items[w->garments.count++] = fresh;
    return (uint32_t)w->garments.count;
}

/* Both its own place and the level's folder are watched, so that it shows when it comes back. */
static void look_for(filling *f, garment *g, const char *name) {
    const path folder = path_folder(f->level);
    const path before = g->file;
    watcher_add(&f->stage->watcher, g->named.text, stage_tag(PART_SKINS));
    g->file = g->named;
    if (file_exists(g->named.text))
        return;
    const path found = side_file_find(&f->folders, f->level, name);
    if (found.text[0])
        g->file = found;
    else
        watcher_add(&f->stage->watcher, folder.text, stage_tag(PART_SKINS));
    if (found.text[0] && strcmp(found.text, before.text) != 0)
        stage_tell(f->stage, false, "%s: %s stands in for '%s', which was not found", f->level,
                   found.text, name);
}

static bool was_given(const stage *s, const path *file) {
    for (size_t part = 0; part < SWARD_PARTS; part++)
        if (s->inputs.images[part] && file_is_same(s->inputs.images[part], file->text))
            return true;
    return false;
}

/* `name` is the level's own for it, or null for the stock's. */
static void put_on(filling *f, garment *g, const char *name) {
    const bool is_levels = name && !was_given(f->stage, &g->named);
    problem why;
    if (is_levels)
        look_for(f, g, name);
    const bool was_reported = g->has_failed;
    g->has_failed = !read_garment(g, f->stage, &why);
    g->was_read |= !g->has_failed;
    if (g->has_failed && !is_levels && !f->failure.text[0])
        f->failure = why;
    if (!g->has_failed || !is_levels)
        return;
    const problem cause = why;
    problem_set(&why, "%s; %s", cause.text,
                g->was_read ? "it is shown as it was" : "a checker stands in for it");
    if (!f->warnings++)
        f->warning = why;
    else if (!was_reported)
        problem_print(&why);
}

static bool fill_style(filling *f, const sward_document *document, uint32_t style) {
    wardrobe *w = f->wardrobe;
    for (sward_part part = 0; part < SWARD_PARTS; part++) {
        bool is_stock = false;
        const char *name = name_for(document, style, part, &is_stock);
        if (!name)
            continue;
        const path named =
            is_stock ? path_join(f->stage->assets.text, name) : reference_path(f->level, name);
        const skin_kind kind = part == SWARD_FILL  ? SKIN_TILE
                               : part == SWARD_CAP ? SKIN_SPRITE
                                                   : SKIN_STRIP;
        w->worn[style][part] = find_or_add(w, &named, kind);
        if (!w->worn[style][part])
            return false;
        garment *g = &w->garments.items[w->worn[style][part] - 1];
        if (!g->is_worn)
            put_on(f, g, is_stock ? NULL : name);
        g->is_worn = true;
    }
    return true;
}

bool wardrobe_fill(wardrobe *w, stage *s, const sward_document *document, const char *level,
                   uint64_t wanted, bool again) {
    const path folder = path_folder(level);
    for (size_t i = 0; again && i < w->garments.count; i++)
        w->garments.items[i].is_worn = false;
    if (again)
        watcher_remove(&s->watcher, folder.text, stage_tag(PART_SKINS));
    memset(w->worn, 0, sizeof w->worn);
    filling f = {w, s, .level = level};
    bool has_room = true;
    for (uint32_t style = 0; has_room && style < document->styles.count; style++)
        has_room =
            !(wanted >> style & 1) || fill_style(&f, document, style) || PROBLEM_MEMORY(&f.failure);
    folder_index_destroy(&f.folders);
    if (!has_room)
        memset(w->worn, 0, sizeof w->worn);
    if (f.failure.text[0] || !f.warnings)
        return stage_settle(s, PART_SKINS, !f.failure.text[0], &f.failure);
    stage_warn(s, PART_SKINS, &f.warning);
    return true;
}

const char *wardrobe_stand_in(const wardrobe *w, const char *named) {
    for (const garment *g = w->garments.items; g < SWARD_END(w->garments); g++)
        if (!strcmp(g->named.text, named) && strcmp(g->file.text, named) != 0)
            return g->file.text;
    return NULL;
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
            uploaded &= skin_load_crisp(s, &g->image, g->kind, w->style, &g->crisp, why);
            g->is_uploaded = true;
        }
    }
    return uploaded;
}

void wardrobe_release(wardrobe *w) {
    for (size_t i = 0; i < w->garments.count; i++) {
        gfx_texture_destroy(&w->garments.items[i].texture);
        gfx_texture_destroy(&w->garments.items[i].crisp);
        w->garments.items[i].is_uploaded = false;
    }
}

void wardrobe_destroy(wardrobe *w) {
    for (size_t i = 0; i < w->garments.count; i++) {
        sward_image_destroy(&w->garments.items[i].image);
        sward_texture_destroy(&w->garments.items[i].stored);
        gfx_texture_destroy(&w->garments.items[i].texture);
        gfx_texture_destroy(&w->garments.items[i].crisp);
    }
    sward_free(w->garments.items);
    *w = (wardrobe){0};
}

/* The view has one scale all over. Left to choose, the GPU would blur tapers, corners and all that
 * is stretched. */
const gfx_texture *garment_texture(const garment *g, double across, double down) {
    const double texel = sward_max(across / g->image.width, down / g->image.height);
    return g->crisp.name && texel >= SMALLEST_CRISP_TEXEL ? &g->crisp : &g->texture;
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
