/* The files that documents name. A picker gives them without their folders, so art/grass.png is
 * taken to be grass.png, and is made a link to that. */
#include <string.h>
#include <unistd.h>

#include "app/web/page.h"

#define USER_FOLDER "/files/" /* as in program.js */

static void add_if_visitors(const char *file, path_list *places) {
    if (*file && (*file != '/' || !strncmp(file, USER_FOLDER, strlen(USER_FOLDER))))
        (void)SWARD_PUSH(*places, path_of(file));
}

/* The includes, buffers and images of the one that is open. */
static void list_toy_files(const document *d, const workspace *ws, path_list *places) {
    const shader_library *library = ws->shaders;
    for (const live_shader *live = library->shaders.items; live < SWARD_END(library->shaders);
         live++) {
        if (live->scenes != d->look.scene)
            continue;
        for (size_t i = 0; i < live->files.files.count; i++)
            add_if_visitors(live->files.files.items[i].name.text, places);
        for (size_t i = 0; i < live->good.samplers.count; i++)
            add_if_visitors(sampler_file(&live->good.samplers.items[i], &ws->settings), places);
    }
}

/* Those that it could not be read without come first. One that memory has no room for is passed
 * over, and so is missing. */
static path_list places_of(const document *d, const workspace *ws, size_t *source_count) {
    const path stock = path_join(ws->assets.text, "");
    path_list places = {0};
    for (size_t i = 0; d && i < d->source.files.files.count; i++)
        (void)SWARD_PUSH(places, d->source.files.files.items[i].name);
    const size_t sources = places.count;
    if (d && d->type->list_images)
        d->type->list_images(d, ws, &places);
    if (d && d->type->is_toy && ws->shaders) /* the job that reads it has none */
        list_toy_files(d, ws, &places);
    size_t kept = 0;
    *source_count = 0;
    for (size_t i = 0; i < places.count; i++) {
        const char *name = places.items[i].text;
        const char *own = path_name(name);
        if (!own[strspn(own, ".")] || !strncmp(name, stock.text, strlen(stock.text)))
            continue;
        *source_count += i < sources;
        places.items[kept++] = places.items[i];
    }
    places.count = kept;
    return places;
}

const char *web_side_file(web_page *p, size_t id, size_t n) {
    size_t source_count = 0;
    const path_list places =
        places_of(p->bench.slots[id].scene.document, &p->workspace, &source_count);
    problem_set(&p->text, "%s", n < places.count ? places.items[n].text : "");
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
bool side_files_link(const document *d, const workspace *ws) {
    size_t source_count = 0;
    const path_list places = places_of(d, ws, &source_count);
    bool is_source_new = false;
    for (size_t i = 0; i < places.count; i++)
        if (!d->type->stores_look || places.items[i].text[0] != '/')
            is_source_new |= link_if_missing(places.items[i].text) && i < source_count;
    sward_free(places.items);
    return is_source_new;
}

/* A scene that misses an image watches the folder in which it may appear. */
static bool holds_file(void *user, dependencies *files) {
    const path *file = user;
    const path folder = path_folder(file->text);
    for (const dependency *each = files->files.items; each < SWARD_END(files->files); each++)
        if (!strcmp(each->name.text, file->text))
            return true;
    return dependencies_hold(files, file->text) || dependencies_hold(files, folder.text);
}

void side_files_follow_toy(web_page *p) {
    const document *d = workbench_scene(&p->bench)->document;
    if (!d || !d->type->is_toy || !workbench_problem(&p->bench, 0))
        return;
    size_t source_count = 0;
    const path_list places = places_of(d, &p->workspace, &source_count);
    for (size_t i = 0; i < places.count; i++)
        if (link_if_missing(places.items[i].text))
            p->viewer.wants_frame |=
                workbench_mark_changes(&p->bench, holds_file, &places.items[i]);
    sward_free(places.items);
}

void web_file_changed(web_page *p, const char *file) {
    path name = path_of(file);
    for (size_t id = 0; id < scene_count; id++)
        side_files_link(p->bench.slots[id].scene.document, &p->workspace);
    workbench_mark_changes(&p->bench, holds_file, &name);
    p->viewer.wants_frame = true;
}
