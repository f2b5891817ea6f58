#include "scenes/model/stamps.h"

#include <string.h>

static void forget_from(stamps *all, size_t count) {
    while (all->list.count > count)
        sward_image_destroy(&all->list.items[--all->list.count].clean);
}

bool stamps_add(stamps *all, sward_model *model, uint32_t image, sward_damage mark,
                const sward_bake_options *uvs) {
    sward_model_image *target = &model->images.items[image];
    stamp fresh = {image, mark, *uvs, target->pixels, .texture = all->texture};
    while (fresh.material < model->materials.count &&
           model->materials.items[fresh.material].maps[SWARD_COLOUR_MAP].image != image)
        fresh.material++;
    fresh.mark.seed = ++all->made;
    bool is_first = true;
    for (size_t i = 0; i < all->done; i++)
        is_first &= all->list.items[i].image != image;
    if (!SWARD_RESERVE(all->list, all->done + 1))
        return false;
    fresh.clean.pixels =
        is_first ? sward_alloc_copy(target->pixels.pixels, sward_image_bytes(&target->pixels), 1)
                 : NULL;
    if (is_first && !fresh.clean.pixels)
        return false;
    forget_from(all, all->done);
    all->list.items[all->list.count++] = fresh;
    stamps_undo(all, model, true);
    return true;
}

void stamps_undo(stamps *all, sward_model *model, bool is_redo) {
    const size_t turned = is_redo ? all->done++ : --all->done;
    const uint32_t image = all->list.items[turned].image;
    sward_image *pixels = &model->images.items[image].pixels;
    uint32_t *last_mark = &model->images.items[image].last_mark;
    *last_mark = 0;
    for (size_t i = is_redo ? turned : 0; i <= turned; i++) {
        const stamp *again = &all->list.items[i];
        if (again->image == image && again->clean.pixels)
            memcpy(pixels->pixels, again->clean.pixels, sward_image_bytes(pixels));
        if (again->image == image && i < all->done) {
            sward_damage_stamp(&again->mark, pixels);
            *last_mark = again->mark.seed;
        }
    }
}

/* Among the first `count`: by its name, or where that does not tell, by its material. */
static uint32_t find_like(const stamp *first, const char *name, const sward_model *to,
                          size_t count) {
    uint32_t found = SWARD_NONE;
    size_t namesakes = 0;
    for (uint32_t i = 0; name && i < count; i++)
        if (to->images.items[i].name && !strcmp(to->images.items[i].name, name) && ++namesakes)
            found = i;
    if ((name && namesakes < 2) || first->material >= to->materials.count)
        return found;
    return to->materials.items[first->material].maps[SWARD_COLOUR_MAP].image;
}

static uint32_t add_blank(const char *name, sward_model *to) {
    sward_model_image blank = {.name = sward_model_string(to, name)};
    return sward_image_create(1, 1, &blank.pixels, NULL) ? sward_model_add_image(to, &blank)
                                                         : SWARD_NONE;
}

static bool find_destinations(stamps *all, const sward_model *from, sward_model *to,
                              uint64_t texture) {
    const size_t count = to->images.count;
    for (stamp *at = all->list.items; at < SWARD_END(all->list); at++) {
        const char *name = from->images.items[at->image].name;
        at->destination = at->texture == texture ? find_like(at, name, to, count) : SWARD_NONE;
        for (const stamp *before = all->list.items; before < at; before++) {
            if (before->image == at->image) {
                at->destination = before->destination;
                break;
            }
            at->destination = at->destination == before->destination ? SWARD_NONE : at->destination;
        }
        if (at->destination == SWARD_NONE && (at->destination = add_blank(name, to)) == SWARD_NONE)
            return false;
    }
    return true;
}

bool stamps_move(stamps *all, sward_model *from, sward_model *to, uint64_t texture) {
    if (!find_destinations(all, from, to, texture))
        return false;
    all->texture = texture;
    for (stamp *at = all->list.items; at < SWARD_END(all->list); at++) {
        sward_model_image *old = &from->images.items[at->image];
        at->image = at->destination;
        if (!at->clean.pixels)
            continue;
        sward_model_image *fresh = &to->images.items[at->image];
        const sward_image spare = fresh->pixels;
        fresh->pixels = old->pixels;
        fresh->last_mark = old->last_mark;
        old->pixels = spare;
    }
    return true;
}

uint64_t stamps_state(const stamps *all) {
    return all->done ? all->list.items[all->done - 1].mark.seed : 0;
}

void stamps_destroy(stamps *all) {
    forget_from(all, 0);
    sward_free(all->list.items);
    *all = (stamps){0};
}
