/* Art by pointing: filling a scene's slots, and asking what an image is for. */
#include <stdio.h>
#include <string.h>

#include "app/window/internal.h"
#include "core/slots.h"

static art_slot find_slot(const viewer *v, const char *name) {
    return slot_find(viewer_scene(v), v->bench->context.settings, name);
}

static art_slot slot_of(const viewer *v, size_t id, size_t number) {
    return slot_at(scene_types[id], scene_bit(id), v->bench->context.settings, number);
}

static label_text label_of(const viewer *v, const art_slot *slot) {
    const panel_type *type = viewer_scene(v)->type->panel;
    setting named = {0};
    snprintf(named.name, sizeof named.name, "%s", slot->name);
    return setting_label(type ? type->entries : NULL, &named);
}

static slot_content content_of(const viewer *v, const art_slot *slot) {
    return slot_show(viewer_scene(v), &v->bench->context, slot);
}

/* Whether it can be changed now. If not, the user is told why. */
static bool is_ready(viewer *v, const art_slot *slot) {
    const char *obstacle = !slot->name || viewer_is_locked(v) ? "that slot is no longer there"
                                                              : content_of(v, slot).obstacle;
    problem why;
    if (obstacle && !PROBLEM(&why, "sward: %s", obstacle))
        viewer_complain(v, &why);
    return !obstacle;
}

void viewer_set_slot(viewer *v, const char *name, const char *value) {
    const art_slot found = find_slot(v, name);
    const art_slot *slot = &found;
    scene *s = viewer_scene(v);
    document *d = s->document;
    if (!is_ready(v, slot))
        return;
    look_note(&d->look, v->bench->workspace);
    const uint64_t bare = d->look.key;
    v->is_trying_art = v->bench->is_adjusting = !document_failure(d);
    problem why;
    if (!slot_fill(s, &v->bench->context, slot, value, &why)) {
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
    const art_slot found = find_slot(v, name);
    const art_slot *slot = &found;
    if (!is_ready(v, slot))
        return;
    const bool is_folder = file_is_folder(file);
    path chosen = slot->takes == TAKES_FOLDER && !is_folder ? path_folder(file) : path_of(file);
    for (size_t end = strlen(chosen.text);
         end > path_root_length(chosen.text) && chosen.text[end - 1] == '/'; end--)
        chosen.text[end - 1] = '\0';
    if (!path_has_folder(chosen.text) && strcmp(chosen.text, ".") != 0)
        chosen = path_join(".", chosen.text);
    problem why;
    if ((file_exists(file) || PROBLEM(&why, "%s: there is no such file or folder", file)) &&
        (!is_folder || slot->takes & TAKES_FOLDER ||
         PROBLEM(&why, "%s: %s takes a file, not a folder", file, label_of(v, slot).text)))
        viewer_set_slot(v, name, chosen.text);
    else
        viewer_complain(v, &why);
}

/* A question may be answered after the console has shown another scene. */
static size_t tag_of(const viewer *v, const art_slot *slot) {
    size_t number = 0;
    while (slot_of(v, v->bench->current, number).name != slot->name)
        number++;
    return number * MOST_SCENES + v->bench->current;
}

static void take_picked(viewer *v, const char *file, size_t tag) {
    const art_slot slot = slot_of(v, tag % MOST_SCENES, tag / MOST_SCENES);
    viewer_fill_slot(v, slot.name ? slot.name : "", file);
}

void viewer_pick_art(viewer *v, const char *name) {
    const art_slot found = find_slot(v, name);
    const art_slot *slot = &found;
    if (!is_ready(v, slot))
        return;
    const bool takes_shader = slot->takes & TAKES_SHADER && viewer_scene(v)->document->type->is_toy;
    const pick_kind kind = slot->takes & TAKES_MODEL || takes_shader ? PICK_ANY_FILE
                           : !(slot->takes & TAKES_FOLDER)           ? PICK_IMAGE
                           : slot->takes == TAKES_FOLDER             ? PICK_FOLDER
                                                                     : PICK_IMAGE_OR_FOLDER;
    char title[96];
    snprintf(title, sizeof title, "%.60s: choose %s", label_of(v, slot).text,
             kind == PICK_IMAGE      ? "an image"
             : kind == PICK_FOLDER   ? "a folder"
             : takes_shader          ? "an image or a shader"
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

enum { MOST_USES = 24 }; /* of slots, whose bits must fit in 32 */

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
    label_text labels[MOST_CHOICES];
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
    for (size_t i = 0; i < MOST_USES && !viewer_is_locked(v); i++, bit *= 2) {
        const art_slot slot = slot_of(v, v->bench->current, i);
        if (!(slot.takes & (is_folder ? TAKES_FOLDER : TAKES_IMAGE)) ||
            content_of(v, &slot).obstacle)
            continue;
        labels[count] = label_of(v, &slot);
        q.choices[count] = labels[count].text;
        count++;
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
