/* The voxel scene's document: a saved world, the user's heightmap or generated land. */
#ifndef SCENES_VOXEL_DOCUMENT_H
#define SCENES_VOXEL_DOCUMENT_H

#include "core/document.h"
#include "lib/formats/world/swvox.h"
#include "lib/voxel/journal.h"
#include "scenes/voxel/builder.h"
#include "scenes/voxel/tile_folder.h"

typedef struct world {
    document base;
    sward_world *content; /* all air until it is complete */
    sward_journal journal;
    bool is_framed_otherwise;  /* than it would be if it were saved and opened again */
    struct world_cache *cache; /* for snapshots; null until the first */

    heightmap_file heightmap;
    world_builder builder; /* until it is complete */
    uint64_t builder_key;  /* that the content was made with */
    resource material_map;
    tile_listing listing;
    sward_look own_tiles;  /* as its file named them, for when voxel.tiles is reset */
    bool has_chosen_tiles; /* its look names those of that setting */
} world;

extern const document_type world_document;

/* Whether it is a saved world, which no setting shapes. */
static inline bool world_is_saved(const world *w) {
    return w->base.file.is_native || w->base.file.is_recovered || w->base.is_being_saved;
}

/* Once it is sculpted or saved, the settings that shaped it no longer do. */
static inline bool world_follows_settings(const world *w) {
    return !w->journal.revision && !world_is_saved(w);
}

static inline bool world_is_island(const world *w) {
    return !w->heightmap.name.text[0] && !w->content->source && !world_is_saved(w);
}

static inline bool world_has_stock_tiles(const world *w) {
    return !w->base.look.stored.tiles;
}

/* Takes content that was made from other settings, in place of its own, and leaves null. */
void world_replace_content(world *w, sward_world **content, uint64_t builder_key);

#endif
