/* Makes a world from the user's heightmap, or else generates one, as the settings shape it. */
#ifndef SCENES_VOXEL_BUILDER_H
#define SCENES_VOXEL_BUILDER_H

#include "core/workspace.h"
#include "lib/formats/world/height_file.h"
#include "lib/voxel/world.h"

/* Zeroed is none. */
typedef struct heightmap_file {
    path name;
    sward_height_reading asked; /* by the settings, when it was last read */
    int32_t width, height;
} heightmap_file;

/* Start with the first two fields set, and the rest zeroed. */
typedef struct world_builder {
    heightmap_file *heightmap; /* with no name to generate one */
    int32_t material_count;

    sward_height_field field;
    size_t baked;       /* stacks of the island's chunks */
    sward_world *world; /* the result */
} world_builder;

/* Decodes the heightmap, and says what it had to work out unless it has said so before. If the
 * caller has not, the first step reads its file again for this. */
bool world_builder_read(world_builder *b, workspace *ws, const sward_buffer *content, problem *why);
step_result world_builder_step(world_builder *b, workspace *ws, problem *why);
void world_builder_destroy(world_builder *b);

/* Changes whenever the result would, but for its files. */
uint64_t world_builder_key(const heightmap_file *heightmap, const settings *all,
                           int32_t material_count);

/* Gives heightmap.height a default that suits its width. */
void heightmap_suggest(const heightmap_file *heightmap, settings *all);

#endif
