#include "scenes/model/stamps.h"

#include <string.h>

static void forget_from(stamps *all, size_t count) {
    while (all->list.count > count)
        sward_image_destroy(&all->list.items[--all->list.count].clean);
}

bool stamps_add(stamps *all, sward_model *model, uint32_t image, sward_damage mark) {
    sward_model_image *target = &model->images.items[image];
    stamp fresh = {image, mark, target->pixels};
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
    sward_buffer_destroy(&target->file);
    stamps_turn(all, model, true);
    return true;
}

uint32_t stamps_turn(stamps *all, sward_model *model, bool is_redo) {
    if (all->done == (is_redo ? all->list.count : 0))
        return SWARD_NONE;
    const size_t turned = is_redo ? all->done++ : --all->done;
    const uint32_t image = all->list.items[turned].image;
    sward_image *pixels = &model->images.items[image].pixels;
    for (size_t i = is_redo ? turned : 0; i <= turned; i++) {
        const stamp *again = &all->list.items[i];
        if (again->image == image && again->clean.pixels)
            memcpy(pixels->pixels, again->clean.pixels, sward_image_bytes(pixels));
        if (again->image == image && i < all->done)
            sward_damage_stamp(&again->mark, pixels);
    }
    return image;
}

uint64_t stamps_state(const stamps *all) {
    return all->done ? all->list.items[all->done - 1].mark.seed : 0;
}

void stamps_destroy(stamps *all) {
    forget_from(all, 0);
    sward_free(all->list.items);
    *all = (stamps){0};
}
