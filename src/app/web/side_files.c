/* The files that documents name. A picker gives them without their folders, so art/grass.png is
 * taken to be grass.png, and is made a link to that. */
#include <string.h>
#include <unistd.h>

#include "app/viewer/parts.h"
#include "app/web/page.h"
#include "io/references.h"
#include "scenes/terrain/scene.h"
#include "scenes/voxel/tile_folder.h"

/* One that memory has no room for is passed over, and so is missing. */
static void add_place(const stage *s, path place, path_list *places) {
    const path stock = path_join(s->assets.text, "");
    if (*path_name(place.text) && strncmp(place.text, stock.text, strlen(stock.text)) != 0)
        (void)SWARD_PUSH(*places, place);
}

/* The watcher still holds the images of earlier levels, and not those of styles that are unused. */
static void list_level_images(const workbench *w, path_list *places) {
    const ground *g = &((terrain_scene *)w->scenes[SCENE_TERRAIN])->ground;
    for (size_t i = 0; i < g->document.styles.count; i++) {
        for (sward_part part = 0; part < SWARD_PARTS; part++) {
            const char *name = g->document.styles.items[i].images[part];
            if (!name)
                continue;
            const path named = reference_path(g->look.base.text, name);
            add_place(&w->stage, named, places);
            add_place(&w->stage, path_of(wardrobe_stand_in(&g->wardrobe, named.text)), places);
        }
    }
}

/* A world names only its colour maps, and the rest of each set lies beside that. */
static void list_tiles(workbench *w, path_list *places) {
    keeping now;
    workbench_keeper(w, SCENE_VOXEL, &now);
    const path folder = tile_folder_of(&w->stage, now.look);
    path_list picked = {0};
    problem ignored;
    folder_list(".", &picked, &ignored);
    for (size_t i = 0; i < now.look->stored.materials.count; i++) {
        const path colour = path_join(folder.text, now.look->stored.materials.items[i]);
        const path beside = path_folder(colour.text);
        add_place(&w->stage, colour, places);
        for (size_t k = 0; k < picked.count; k++)
            if (path_is_image(picked.items[k].text) &&
                tile_names_share_stem(path_name(colour.text), picked.items[k].text))
                add_place(&w->stage, path_join(beside.text, picked.items[k].text), places);
    }
    sward_free(picked.items);
}

static bool is_read_for(const watched_file *file, scene_id id) {
    if (id == SCENE_TERRAIN)
        return file->tags & stage_tag(PART_PLOTS);
    return id == SCENE_MODEL && file->tags & stage_tag(PART_MODEL);
}

static path_list places_of(workbench *w, scene_id id) {
    const watcher *read = &w->stage.watcher;
    path_list places = {0};
    if (id == SCENE_TERRAIN)
        list_level_images(w, &places);
    if (id == SCENE_VOXEL)
        list_tiles(w, &places);
    for (size_t i = 0; i < read->files.count; i++)
        if (is_read_for(&read->files.items[i], id))
            add_place(&w->stage, read->files.items[i].name, &places);
    return places;
}

const char *web_side_file(web_page *p, scene_id id, size_t n) {
    const path_list places = places_of(&p->bench, id);
    problem_set(&p->text, "%s", n < places.count ? path_name(places.items[n].text) : "");
    sward_free(places.items);
    return p->text.text;
}

static bool link_if_missing(const char *wanted) {
    const char *name = path_name(wanted);
    if (file_exists(wanted) || !file_exists(name))
        return false;
    const path folder = path_folder(wanted);
    path here;
    problem ignored; /* it is then reported as missing */
    if (!getcwd(here.text, sizeof here.text) || !folder_create(folder.text, &ignored))
        return false;
    const path picked = path_join(here.text, name);
    return symlink(picked.text, wanted) == 0;
}

/* A save would rewrite a level's or a world's absolute name, if there were a file at it. */
void side_files_link(workbench *w) {
    static const stage_part parts[SCENE_COUNT] = {
        [SCENE_TERRAIN] = PART_SKINS, [SCENE_VOXEL] = PART_TILES, [SCENE_MODEL] = PART_MODEL};
    for (scene_id id = 0; id < SCENE_COUNT; id++) {
        const path_list places = places_of(w, id);
        for (size_t i = 0; i < places.count; i++)
            if ((id == SCENE_MODEL || places.items[i].text[0] != '/') &&
                link_if_missing(places.items[i].text))
                workbench_reload(w, stage_tag(parts[id]));
        sward_free(places.items);
    }
}

/* A scene that misses an image watches the folder in which it may appear. */
void web_file_changed(web_page *p, const char *file) {
    const watcher *read = &p->bench.stage.watcher;
    const path folder = path_folder(file);
    uint32_t tags = 0;
    side_files_link(&p->bench);
    for (size_t i = 0; i < read->files.count; i++) {
        const char *name = read->files.items[i].name.text;
        if (!strcmp(name, file) || file_is_same(name, file) || file_is_same(name, folder.text))
            tags |= read->files.items[i].tags;
    }
    workbench_reload(&p->bench, tags);
    p->viewer.wants_frame = true;
}
