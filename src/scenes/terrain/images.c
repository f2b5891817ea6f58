#include "scenes/terrain/images.h"

#include <string.h>

#include "import/side_files.h"
#include "lib/formats/image/image_file.h"
#include "lib/formats/image/texture_file.h"
#include "platform/references.h"
#include "scenes/terrain/settings.h"

typedef struct held_images {
    level_images images;
    int32_t holders;
    problem missing;
} held_images;

typedef struct image_reader {
    held_images *held;
    const level_images *earlier;
    workspace *workspace;
    const char *base;
    folder_index folders;
    problem *warning, *why; /* the first warning */
} image_reader;

/* Images */

static bool decode(level_image *image, workspace *ws, problem *why) {
    sward_buffer content;
    sward_error error;
    if (!workspace_read(ws, image->file.text, &content, why))
        return false;
    image->was_read = sward_image_read_flipped(
        content.items, content.count, settings_flip(&ws->settings), &image->pixels, &error);
    if (image->was_read && level_image_kind(image) == TEXTURE_TILE &&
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
        return sward_image_create_checker(level_image_kind(image) == TEXTURE_STRIP ? 16 : 8,
                                          level_image_kind(image) == TEXTURE_TILE ? 8 : 4,
                                          &image->pixels);
    image->pixels = earlier->pixels;
    image->pixels.pixels =
        sward_alloc_copy(earlier->pixels.pixels, sward_image_bytes(&earlier->pixels), 1);
    return image->pixels.pixels != NULL;
}

/* Whether the level names it, so that it may be missing. */
static bool is_levels(const image_reader *r, const level_image *image, sward_image_use use) {
    if (use == SWARD_IMAGE_OF_LEVEL_THEME)
        return !settings_at(&r->workspace->settings, &SET_THEME)->is_set;
    return use == SWARD_IMAGE_OF_STYLE_THEME ||
           (use == SWARD_IMAGE_OF_LEVEL && !was_given(r->workspace, &image->named));
}

static bool read_image(void *user, level_image *image, sward_image_use use, const char *name) {
    image_reader *r = user;
    if (use == SWARD_IMAGE_TO_MEASURE) {
        problem ignored;
        (void)workspace_read_image(r->workspace, image->file.text, &image->pixels, &ignored);
        return true;
    }
    const bool may_be_missing = is_levels(r, image, use);
    const level_image *earlier = sward_level_images_like(r->earlier, image);
    if (may_be_missing && name)
        look_for(r, image, earlier, name);
    return decode(image, r->workspace, r->why) ||
           (may_be_missing && (substitute(r, image, earlier, r->why) || PROBLEM_MEMORY(r->why)));
}

/* Themes */

/* The page fetches a stock theme when it finds that one has been looked for. */
static bool read_or_stand_in(image_reader *r, const char *name, bool may_be_missing,
                             sward_theme *t) {
    if (theme_read(r->workspace, name, false, t, r->why))
        return true;
    const bool is_awaited = t->is_stock && r->workspace->is_web_page;
    if ((!is_awaited && (t->is_stock || !may_be_missing)) || strstr(r->why->text, SWARD_NO_MEMORY))
        return false;
    r->held->missing = *r->why;
    if (is_awaited)
        problem_set(&r->held->missing, "the %s theme, which has not arrived", name);
    if (!is_awaited && !r->warning->text[0])
        problem_set(r->warning, "%s; the " SWARD_DEFAULT_THEME " stands in for it", r->why->text);
    sward_theme_destroy(t);
    return theme_read(r->workspace, SWARD_DEFAULT_THEME, false, t, r->why);
}

static bool read_theme(void *user, const char *name, sward_theme *t) {
    image_reader *r = user;
    const setting *levels = settings_at(&r->workspace->settings, &SET_THEME);
    if (!name)
        return read_or_stand_in(r, setting_now(levels)->text, !levels->is_set, t);
    const path found =
        setting_names_path(&SET_THEME, name) ? reference_path(r->base, name) : path_of(name);
    return read_or_stand_in(r, found.text, true, t);
}

/* All of them */

level_images *level_images_read(workspace *ws, const sward_document *content, const char *base,
                                uint64_t wanted, const level_images *earlier, problem *warning,
                                problem *why) {
    image_reader r = {
        sward_alloc(1, sizeof *r.held), earlier, ws, base, .warning = warning, .why = why};
    level_images *all = level_images_hold((level_images *)r.held);
    const path folder = reference_path(base, "");
    sward_image_source source = {read_theme,      read_image,     &r,  folder.text,
                                 ws->assets.text, ws->only_saves, !all};
    bool read = all && sward_level_images_begin(all, &source);
    for (uint32_t style = 0; read && style < content->styles.count; style++)
        read = !(wanted >> style & 1) || sward_level_images_add(all, &source, content, style);
    folder_index_destroy(&r.folders);
    if (source.is_out_of_memory)
        (void)PROBLEM_MEMORY(why);
    if (!read) {
        level_images_release(all);
        return NULL;
    }
    sward_level_images_end(all, content, wanted);
    return all;
}

level_images *level_images_hold(level_images *all) {
    if (all)
        ((held_images *)all)->holders++;
    return all;
}

void level_images_release(level_images *all) {
    if (!all || --((held_images *)all)->holders)
        return;
    sward_level_images_destroy(all);
    sward_free(all);
}

const problem *level_images_missing(const level_images *all) {
    return &((const held_images *)all)->missing;
}

const char *level_images_stand_in(const level_images *all, const char *named) {
    for (const level_image *image = all->list.items; image < SWARD_END(all->list); image++)
        if (!strcmp(image->named.text, named) && strcmp(image->file.text, named) != 0)
            return image->file.text;
    return NULL;
}
