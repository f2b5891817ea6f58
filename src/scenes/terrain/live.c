#include "scenes/terrain/live.h"

#include "scenes/terrain/layout.h"

bool live_create(live_level *live, level_images *images, const settings *all,
                 const sward_document *content) {
    *live = (live_level){level_images_hold(images), .art = layout_art(images, all, content)};
    sward_terrain_options options = sward_terrain_defaults();
    options.art = live->art;
    options.collision = SWARD_TERRAIN_NO_COLLISION;
    options.shade_cells = SWARD_SHADE_CELLS; /* as an export has */
    live->terrain = live->art ? sward_terrain_create(NULL, 0, &options, NULL) : NULL;
    return live->terrain != NULL;
}

void live_destroy(live_level *live) {
    sward_terrain_destroy(live->terrain);
    sward_art_destroy(live->art);
    level_images_release(live->images);
    sward_free((void *)live->chunks.items);
    *live = (live_level){0};
}

const sward_art_style *live_style(const live_level *live, uint32_t style) {
    size_t count = 0;
    const sward_art_style *styles = sward_art_styles(live->art, &count);
    return style < count && styles[style].part_count ? &styles[style] : NULL;
}

bool live_follow(live_level *live, const sward_ground *ground, uint32_t nth, sward_error *error) {
    const sward_style_mesh *mesh = sward_ground_mesh(ground, nth);
    const sward_terrain_layer layer = {sward_group_style(ground->groups[nth]),
                                       sward_group_order(ground->groups[nth])};
    if (!live_style(live, layer.style))
        return true;
    sward_terrain_edge *edges = sward_alloc(mesh->overrides.count, sizeof *edges);
    for (size_t i = 0; edges && i < mesh->overrides.count; i++) {
        const sward_override *own = &mesh->overrides.items[i];
        edges[i] =
            (sward_terrain_edge){own->edge.from, own->edge.to, (sward_terrain_strip)own->slot};
    }
    const sward_terrain_content content = {
        NULL, 0, mesh->paths, edges, mesh->overrides.count, &mesh->outline};
    const bool is_set =
        edges ? sward_terrain_set(live->terrain, layer, &content, error) : SWARD_FAIL_MEMORY(error);
    sward_free(edges);
    return is_set;
}

bool live_update(live_level *live, const sward_placements *placements, sward_error *error) {
    sward_terrain_changes changes;
    if (!sward_terrain_place(live->terrain, placements->items, placements->count, error) ||
        !sward_terrain_update(live->terrain, &changes, error))
        return false;
    const size_t count = sward_terrain_visible(live->terrain, NULL, NULL, 0);
    live->chunks.count = 0;
    /* NOLINTNEXTLINE(bugprone-sizeof-expression) */
    if (!SWARD_RESERVE(live->chunks, count))
        return SWARD_FAIL_MEMORY(error);
    live->chunks.count = sward_terrain_visible(live->terrain, NULL, live->chunks.items, count);
    return true;
}

sward_box live_with_decorations(const live_level *live, sward_box box) {
    for (size_t i = 0; i < live->chunks.count; i++) {
        const sward_terrain_chunk *chunk = live->chunks.items[i];
        if (live_style(live, chunk->layer.style)->parts[chunk->part].role == SWARD_ART_DECORATIONS)
            box = sward_box_join(box, chunk->bounds);
    }
    return box;
}
