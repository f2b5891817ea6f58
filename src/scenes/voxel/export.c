/* Which export a file's name asks for; and a world's facts. */
#include "scenes/voxel/export.h"

#include "core/godot_export.h"
#include "lib/mesh/world_mesh.h"
#include "lib/voxel/land.h"
#include "scenes/voxel/export/job.h"

#define MAPS_EXTENSION ".r16"

static scene_job *begin(document *d, const workspace *ws, const char *file) {
    if (path_has_extension(file, SWARD_SWVOX_EXTENSION))
        return export_document(d, ws, file);
    return (path_has_extension(file, MAPS_EXTENSION) ? maps_export_create
                                                     : mesh_export_create)((world *)d, ws, file);
}

static bool count_stored(void *count, sward_cell at, const sward_edits *leaf) {
    (void)at;
    *(size_t *)count += leaf->chunk.voxels != NULL;
    return true;
}

static void describe_storage(const sward_world *content, facts *f) {
    const sward_block chunks = sward_world_subject(content);
    const sward_block box =
        sward_block_move(sward_block_refine(chunks, SWARD_CHUNK_BITS), content->origin);
    const double size[3] = {box.end[0] - box.low[0], box.end[1] - box.low[1],
                            box.end[2] - box.low[2]};
    size_t stored = 0;
    sward_world_visit(content, count_stored, &stored);
    facts_text(f, "source",
               sward_land_of(content->source) ? "land"
               : content->source              ? "heightmap"
                                              : "none");
    facts_list(f, "origin", (double[]){box.low[0], box.low[1], box.low[2]}, 3);
    facts_list(f, "size", size, 3);
    facts_number(f, "chunks", size[0] * size[1] * size[2] / SWARD_CHUNK_VOXELS);
    facts_number(f, "stored_chunks", (double)stored);
}

static bool describe(document *d, workspace *ws, facts *f, problem *why) {
    const world *w = (const world *)d;
    sward_surface_extent extent;
    sward_error error;
    (void)ws;
    if (!d->file.is_native) {
        facts_text(f, "kind", "heightmap");
        facts_number(f, "width", w->heightmap.width);
        facts_number(f, "height", w->heightmap.height);
        return true;
    }
    const sward_world_part whole = sward_world_whole(w->content);
    const bool is_measured = sward_part_check(&whole, NULL);
    if (is_measured && !sward_surface_measure(w->content, &extent, &error))
        return PROBLEM_IN_FILE(why, d->file.name.text, &error);
    facts_text(f, "kind", "world");
    describe_storage(w->content, f);
    if (!is_measured)
        return true;
    facts_number(f, "solid_voxels", (double)extent.solid_voxels);
    facts_number(f, "triangles", (double)extent.triangles);
    facts_list(f, "bounds", extent.bounds, extent.triangles ? 6 : 0);
    return true;
}

static const char *const extensions[] = {SWARD_SWVOX_EXTENSION, ".obj",         ".glb",
                                         GODOT_EXTENSION,       MAPS_EXTENSION, NULL};

const export_type voxel_exports = {"a heightmap or a world", extensions, begin, describe};
