/* Placing, moving and removing decorations by hand. */
#include <stdio.h>
#include <string.h>

#include "scenes/terrain/editor/editor.h"

#define SLOP 3 /* points */

/* Moves it to where it would stand. False if there is nowhere. */
static bool seat(const level *l, sward_terrain_decoration *plant) {
    sward_terrain_decoration seated;
    if (!l->live.terrain || !sward_terrain_seat(l->live.terrain, &plant->placement, &seated))
        return false;
    seated.index = plant->index;
    *plant = seated;
    return true;
}

static bool add(level *l, context *c, sward_placement placement) {
    sward_placements *all = &l->content.placements;
    if (all->count < SWARD_MAX_PLACED && SWARD_PUSH(*all, placement))
        return true;
    workspace_tell(c->workspace, true, "sward: the level has no room for another decoration");
    return false;
}

static bool mark_removed(level *l, context *c, sward_placement scattered) {
    scattered.is_removal = true;
    scattered.is_flipped = false;
    scattered.scale = 1;
    return add(l, c, scattered);
}

/* A scattered one becomes a placed one, and leaves a mark where it was. */
static bool replace(editor *e, level *l, context *c, sward_terrain_decoration changed) {
    sward_placements *all = &l->content.placements;
    if (!seat(l, &changed))
        return false;
    if (changed.index == SWARD_NONE) {
        const size_t count = all->count;
        if (!mark_removed(l, c, e->plant.placement) || !add(l, c, changed.placement)) {
            all->count = count;
            return false;
        }
        changed.index = (uint32_t)all->count - 1;
    }
    all->items[changed.index] = changed.placement;
    e->plant = changed;
    level_changed(l, style_bit(0));
    return true;
}

static bool sow(editor *e, level *l, context *c) {
    sward_terrain_decoration fresh = {{.at = editor_pointer(c), .scale = 1},
                                      .index = (uint32_t)l->content.placements.count};
    memcpy(fresh.placement.name, e->seedling, sizeof e->seedling);
    if (!seat(l, &fresh)) {
        workspace_tell(c->workspace, false, "There is no ground there with room for '%s'",
                       e->seedling);
        return false;
    }
    if (!add(l, c, fresh.placement))
        return false;
    e->plant = fresh;
    level_changed(l, style_bit(0));
    return true;
}

bool editor_change_plant(editor *e, level *l, context *c, double scale, bool flips) {
    sward_terrain_decoration changed = e->plant;
    changed.placement.scale = sward_clamp(changed.placement.scale * scale, 1 / SWARD_LARGEST_PLACED,
                                          SWARD_LARGEST_PLACED);
    changed.placement.is_flipped ^= flips;
    return level_begin_change(l, c->workspace) && replace(e, l, c, changed);
}

bool editor_remove_plant(editor *e, level *l, context *c) {
    sward_placements *all = &l->content.placements;
    const uint32_t index = e->plant.index;
    if (!level_begin_change(l, c->workspace) ||
        (index == SWARD_NONE && !mark_removed(l, c, e->plant.placement)))
        return false;
    if (index != SWARD_NONE)
        memmove(&all->items[index], &all->items[index + 1],
                (--all->count - index) * sizeof *all->items);
    level_changed(l, style_bit(0));
    editor_deselect(e);
    return true;
}

static bool press(editor *e, level *l, context *c) {
    editor_deselect(e);
    e->pressed = editor_pointer(c);
    e->has_moved = false;
    const bool is_found = editor_find_plant(l, e->pressed, &e->plant);
    e->is_held = (is_found || e->seedling[0]) && level_begin_change(l, c->workspace) &&
                 (is_found || sow(e, l, c));
    e->anchor = e->plant.placement.at;
    return is_found || e->seedling[0];
}

bool editor_touch_plants(editor *e, level *l, context *c, edit_touch touch) {
    if (touch == EDIT_PRESS || touch == EDIT_SECOND_PRESS)
        return press(e, l, c);
    if (touch == EDIT_RIGHT_CLICK) {
        if (!e->is_held && editor_find_plant(l, editor_pointer(c), &e->plant))
            editor_remove_plant(e, l, c);
        return true;
    }
    const sward_point shift = sward_sub(editor_pointer(c), e->pressed);
    e->has_moved |= sward_length(shift) > editor_units(c, SLOP);
    if (e->is_held && e->has_moved && touch == EDIT_MOVE) {
        sward_terrain_decoration moved = e->plant;
        moved.placement.at = sward_add(e->anchor, shift);
        replace(e, l, c, moved);
    }
    e->is_held &= touch != EDIT_RELEASE;
    return true;
}
