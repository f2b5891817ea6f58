#include "scenes/terrain/images.h"

#include <string.h>

#include "import/side_files.h"
#include "lib/formats/image/image_file.h"
#include "lib/formats/image/texture_file.h"
#include "platform/references.h"
#include "scenes/terrain/settings.h"

typedef struct image_reader {
    level_images *all;
    const level_images *earlier;
    workspace *workspace;
    const char *base;
    folder_index folders;
    problem *warning; /* the first */
} image_reader;

/* A style's edges all come from the first of these that has grass: itself, the default style, the
 * stock. So nobody's own grass is mixed with rock that was painted for another's. Null for none. */
static const char *name_for(const sward_document *content, uint32_t index, sward_texture_slot slot,
                            bool *is_stock) {
    static const char *const stock[SWARD_TEXTURE_SLOTS] = {"soil.png",  "roots.png",    "rock.png",
                                                           "grass.png", "platform.png", NULL};
    const sward_style *own = &content->styles.items[index];
    *is_stock = slot == SWARD_FILL && !own->images[slot] && !strcmp(own->name, STONE_STYLE);
    if (*is_stock)
        return "stone.png";
    for (const sward_style *style = own; !*is_stock; style = content->styles.items) {
        if (style->images[slot])
            return style->images[slot];
        if (slot != SWARD_FILL && style->images[SWARD_GRASS])
            return slot == SWARD_PLATFORM ? style->images[SWARD_GRASS] : NULL;
        *is_stock = style == content->styles.items;
    }
    return stock[slot];
}

static const level_image *find(const level_images *all, const path *named, texture_kind kind) {
    for (size_t i = 0; all && i < all->list.count; i++)
        if (all->list.items[i].kind == kind && !strcmp(all->list.items[i].named.text, named->text))
            return &all->list.items[i];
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

/* `name` is the level's own for it, or null for the stock's. */
static bool read_image(image_reader *r, level_image *image, const char *name, problem *why) {
    const level_image *earlier = find(r->earlier, &image->named, image->kind);
    const bool is_levels = name && !was_given(r->workspace, &image->named);
    if (is_levels)
        look_for(r, image, earlier, name);
    return decode(image, r->workspace, why) ||
           (is_levels && (substitute(r, image, earlier, why) || PROBLEM_MEMORY(why)));
}

static bool read_style(image_reader *r, const sward_document *content, uint32_t style,
                       problem *why) {
    level_images *all = r->all;
    for (sward_texture_slot slot = 0; slot < SWARD_TEXTURE_SLOTS; slot++) {
        bool is_stock = false;
        const char *name = name_for(content, style, slot, &is_stock);
        if (!name)
            continue;
        const path named =
            is_stock ? path_join(r->workspace->assets.text, name) : reference_path(r->base, name);
        const texture_kind kind = slot == SWARD_FILL  ? TEXTURE_TILE
                                  : slot == SWARD_CAP ? TEXTURE_SPRITE
                                                      : TEXTURE_STRIP;
        const level_image *known = find(all, &named, kind);
        const size_t index = known ? (size_t)(known - all->list.items) : all->list.count;
        all->places[style][slot] = (uint32_t)index + 1;
        if (!known && !((SWARD_PUSH(all->list, (level_image){named, named, .kind = kind}) ||
                         PROBLEM_MEMORY(why)) &&
                        read_image(r, &all->list.items[index], is_stock ? NULL : name, why)))
            return false;
    }
    return true;
}

level_images *level_images_read(workspace *ws, const sward_document *content, const char *base,
                                uint64_t wanted, const level_images *earlier, problem *warning,
                                problem *why) {
    image_reader r = {level_images_hold(sward_alloc(1, sizeof *r.all)), earlier, ws, base,
                      .warning = warning};
    bool read = r.all || PROBLEM_MEMORY(why);
    for (uint32_t style = 0; read && style < content->styles.count; style++)
        read = !(wanted >> style & 1) || read_style(&r, content, style, why);
    folder_index_destroy(&r.folders);
    if (!read) {
        level_images_release(r.all);
        return NULL;
    }
    r.all->styles = wanted;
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
    sward_free(all->list.items);
    sward_free(all);
}

const char *level_images_stand_in(const level_images *all, const char *named) {
    for (const level_image *image = all->list.items; image < SWARD_END(all->list); image++)
        if (!strcmp(image->named.text, named) && strcmp(image->file.text, named) != 0)
            return image->file.text;
    return NULL;
}

double level_image_aspect(const level_image *image) {
    return (double)image->pixels.width / image->pixels.height;
}

static double measure(const sward_style *style, sward_measure which, const settings *all,
                      setting_id id) {
    return style->measures[which] >= 0 ? sward_clamp(style->measures[which], id->min, id->max)
                                       : settings_number(all, id);
}

sward_style_params level_images_layout(const level_images *images, const settings *all,
                                       const sward_document *content, uint32_t style) {
    const sward_style *own = &content->styles.items[style];
    const double tile = measure(own, SWARD_TILE, all, &SET_FILL_TILE);
    const bool by_slope = settings_index(all, &SET_BORDER_BY_SLOPE);
    sward_style_params params = {
        .width = measure(own, SWARD_WIDTH, all, &SET_BORDER_WIDTH),
        .outset = measure(own, SWARD_OUTSET, all, &SET_BORDER_OUTSET),
        .tile = {tile, tile / level_image_aspect(level_images_find(images, style, SWARD_FILL))},
        .depth = settings_number(all, &SET_FILL_DEPTH),
        .slopes = {by_slope ? settings_number(all, &SET_BORDER_ROCK_FROM) : 180,
                   by_slope ? settings_number(all, &SET_BORDER_ROOTS_FROM) : 180}};
    const bool is_stretched =
        own->measures[SWARD_REPEAT] >= 0 || setting_is_given(settings_at(all, &SET_BORDER_REPEAT));
    const double unit = is_stretched
                            ? measure(own, SWARD_REPEAT, all, &SET_BORDER_REPEAT) /
                                  level_image_aspect(level_images_find(images, style, SWARD_GRASS))
                            : params.width;
    for (sward_texture_slot slot = SWARD_CAP; slot > SWARD_FILL; slot--) {
        const level_image *image = level_images_find(images, style, slot);
        params.lengths[slot] = image ? unit * level_image_aspect(image) : 0;
        params.stand_ins[slot] = image || slot == SWARD_CAP ? slot : params.stand_ins[slot + 1];
    }
    return params;
}
