/* Art by pointing: filling a scene's slots, and asking what an image is for. */
#include <stdio.h>
#include <string.h>

#include "app/window/internal.h"
#include "core/slots.h"

static const panel_type *panel_of(const viewer *v) {
    return viewer_scene(v)->type->panel;
}

static const char *label_of(const viewer *v, const art_slot *slot) {
    return setting_entry_named(panel_of(v)->entries, slot->name)->label;
}

static slot_content content_of(const viewer *v, const art_slot *slot) {
    return panel_of(v)->show_slot(viewer_scene(v), &v->bench->context, slot);
}

/* Whether it can be changed now. If not, the user is told why. */
static bool is_ready(viewer *v, const art_slot *slot) {
    const char *obstacle = !slot || viewer_is_locked(v) ? "that slot is no longer there"
                                                        : content_of(v, slot).obstacle;
    problem why;
    if (obstacle && !PROBLEM(&why, "sward: %s", obstacle))
        viewer_complain(v, &why);
    return !obstacle;
}

void viewer_set_slot(viewer *v, const char *name, const char *value) {
    const art_slot *slot = slot_named(panel_of(v), name);
    scene *s = viewer_scene(v);
    document *d = s->document;
    if (!is_ready(v, slot))
        return;
    look_note(&d->look, v->bench->workspace);
    const uint64_t bare = d->look.key;
    v->is_trying_art = v->bench->is_adjusting = !document_failure(d);
    problem why;
    if (!panel_of(v)->fill_slot(s, &v->bench->context, slot, value, &why)) {
        viewer_complain(v, &why);
    } else if (v->bench->workspace->is_web_page && value && file_exists(value) && d->file.is_demo &&
               d->type->stores_look && !d->is_dressed) {
        d->is_dressed = true;
        d->saved_state = document_state_from(d, 0, bare);
    }
    v->wants_frame = true;
}

/* A slot for a folder takes any file in it as that folder. The name is made one that no stock
 * choice has, with no slash at its end. */
void viewer_fill_slot(viewer *v, const char *name, const char *file) {
    const art_slot *slot = slot_named(panel_of(v), name);
    if (!is_ready(v, slot))
        return;
    const bool is_folder = file_is_folder(file);
    path chosen = slot->takes == TAKES_FOLDER && !is_folder ? path_folder(file) : path_of(file);
    for (size_t end = strlen(chosen.text); end > 1 && chosen.text[end - 1] == '/'; end--)
        chosen.text[end - 1] = '\0';
    if (!strchr(chosen.text, '/') && strcmp(chosen.text, ".") != 0)
        chosen = path_join(".", chosen.text);
    problem why;
    if ((file_exists(file) || PROBLEM(&why, "%s: there is no such file or folder", file)) &&
        (!is_folder || slot->takes & TAKES_FOLDER ||
         PROBLEM(&why, "%s: %s takes a file, not a folder", file, label_of(v, slot))))
        viewer_set_slot(v, name, chosen.text);
    else
        viewer_complain(v, &why);
}

/* A question may be answered after the console has shown another scene. */
static size_t tag_of(const viewer *v, const art_slot *slot) {
    return (size_t)(slot - panel_of(v)->slots) * MOST_SCENES + v->bench->current;
}

static void take_picked(viewer *v, const char *file, size_t tag) {
    viewer_fill_slot(v, scene_types[tag % MOST_SCENES]->panel->slots[tag / MOST_SCENES].name, file);
}

void viewer_pick_art(viewer *v, const char *name) {
    const art_slot *slot = slot_named(panel_of(v), name);
    if (!is_ready(v, slot))
        return;
    const pick_kind kind = slot->takes & TAKES_MODEL     ? PICK_ANY_FILE
                           : slot->takes == TAKES_IMAGE  ? PICK_IMAGE
                           : slot->takes == TAKES_FOLDER ? PICK_FOLDER
                                                         : PICK_IMAGE_OR_FOLDER;
    char title[96];
    snprintf(title, sizeof title, "%s: choose %s", label_of(v, slot),
             kind == PICK_IMAGE      ? "an image"
             : kind == PICK_FOLDER   ? "a folder"
             : kind == PICK_ANY_FILE ? "a model or an image"
                                     : "an image or a folder");
    viewer_pick_file(v, &(file_question){title, kind, take_picked, .tag = tag_of(v, slot)});
}

/* What an image is for */

/* It may be opened in each scene. */
static const struct {
    const char *scene, *label, *detail;
} openings[] = {
    {"voxel", "Heightmap", "opens a world"},
    {"terrain", "Mask to trace", "opens a level"},
    {"model", "Texture on a shape", "opens a model"},
};

/* The question's tag has a bit for each of these that it offers, and then one for each slot. */
static void take_use(viewer *v, const reply *r) {
    size_t use = 0;
    for (size_t bits = r->tag / MOST_SCENES, left = r->choice; !(bits % 2) || left--; bits /= 2)
        use++;
    request wanted = {REQUEST_OPEN, .file = path_of(r->file), .has_scene = true};
    problem why;
    if (use >= SWARD_COUNT(openings))
        take_picked(v, r->file, (use - SWARD_COUNT(openings)) * MOST_SCENES + r->tag % MOST_SCENES);
    else if (scene_named(openings[use].scene, &wanted.scene, &why))
        viewer_request(v, wanted);
}

void viewer_ask_use(viewer *v, const char *file) {
    const bool is_folder = file_is_folder(file);
    const art_slot *slots = viewer_is_locked(v) || !panel_of(v) ? NULL : panel_of(v)->slots;
    question q = {is_folder ? "What is this folder for?" : "What is this image for?",
                  path_name(file), .answer = take_use, .tag = v->bench->current, .file = file};
    size_t count = 0;
    size_t bit = MOST_SCENES;
    for (size_t i = 0; i < SWARD_COUNT(openings); i++, bit *= 2) {
        problem ignored;
        size_t id = 0;
        if (is_folder || !scene_named(openings[i].scene, &id, &ignored))
            continue;
        q.details[count] = openings[i].detail;
        q.choices[count++] = openings[i].label;
        q.tag += bit;
    }
    for (const art_slot *each = slots; each && each->name; each++, bit *= 2) {
        if (!(each->takes & (is_folder ? TAKES_FOLDER : TAKES_IMAGE)) ||
            content_of(v, each).obstacle)
            continue;
        q.choices[count++] = label_of(v, each);
        q.tag += bit;
    }
    if (count)
        viewer_ask(v, &q);
    else
        viewer_open(v, file);
}

void viewer_drop_file(viewer *v, const char *file) {
    const panel_target under = panel_target_at(&v->panel, v->panel.x, v->panel.y);
    scene *s = viewer_scene(v);
    const bool is_folder = file_is_folder(file);
    v->wants_frame = true;
    if (under.slot && under.action != PANEL_FOLD)
        viewer_fill_slot(v, under.slot, file);
    else if (!is_folder && !(path_is_image(file) && file_exists(file)))
        viewer_take_file(v, file);
    else if (viewer_is_locked(v) || !s->type->editor->take_file ||
             !s->type->editor->take_file(s, &v->bench->context, file))
        viewer_ask_use(v, file);
}
