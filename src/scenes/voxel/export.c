/* A world as a .swvox file, or its surface as OBJ or GLB; and its facts. */
#include "scenes/voxel/export.h"

#include <assert.h>
#include <string.h>

#include "core/export.h"
#include "core/output.h"
#include "lib/mesh/world_mesh.h"
#include "lib/voxel/land.h"
#include "scenes/voxel/document.h"

enum { NO_TILE_GREY = 128 };

typedef struct world_export {
    export_job base;
    sward_world content;
    tile_source tiles;
    size_t coloured; /* materials */
    sward_world_mesh_options options;
    sward_surface_walk walk;
} world_export;

static step_result list_tiles(void *data) {
    world_export *j = data;
    workspace *ws = &j->base.base.workspace;
    j->options.scale = settings_number(&ws->settings, &SET_EXPORT_SCALE);
    j->options.is_one_object = export_is_obj(&j->base);
    memset(j->options.colours, NO_TILE_GREY, sizeof j->options.colours);
    return step_done_if(tile_source_list(&j->tiles, ws, &j->base.base.job.why));
}

static void find_mean(const sward_image *image, uint8_t colour[3]) {
    const size_t count = (size_t)image->width * (size_t)image->height;
    assert(count > 0);
    for (size_t c = 0; c < 3; c++) {
        uint64_t sum = count / 2;
        for (size_t i = 0; i < count; i++)
            sum += image->pixels[4 * i + c];
        colour[c] = (uint8_t)(sum / count);
    }
}

static step_result find_colours(void *data) {
    world_export *j = data;
    workspace *ws = &j->base.base.workspace;
    problem *why = &j->base.base.job.why;
    const material_list *materials = &j->tiles.listing.materials;
    if (j->coloured == materials->count)
        return step_done_if(output_check(ws, j->base.file.text, why));
    const char *file = materials->items[j->coloured].faces[FACE_TOP].maps[MAP_COLOUR].text;
    sward_image image;
    if (!output_may_include(ws, j->base.source.text, file, why) ||
        !workspace_read_image(ws, file, &image, why))
        return STEP_FAILED;
    find_mean(&image, j->options.colours[j->coloured++]);
    sward_image_destroy(&image);
    return STEP_AGAIN;
}

/* Meshes one more chunk. */
static bool walk_on(world_export *j, const char *step) {
    sward_surface_walk *walk = &j->walk;
    const bool walked = (walk->mesher || sward_surface_walk_begin(walk, &j->content)) &&
                        sward_surface_walk_next(walk);
    sward_progress_report(progress_step(&j->base.base.job.progress, step), walk->done, walk->total);
    return walked;
}

/* It keeps no triangle, so that a mesh which is too large is refused before it fills the memory. */
static step_result count_triangles(void *data) {
    world_export *j = data;
    const uint32_t most =
        j->options.is_one_object ? SWARD_OBJ_MAX_TRIANGLES : SWARD_MODEL_MAX_TRIANGLES;
    sward_error error;
    if (!sward_surface_check(&j->content, &error))
        return export_fail(&j->base, &error);
    if (!walk_on(j, "Measuring the ground"))
        return export_fail_for_memory(&j->base);
    if (j->walk.triangles > most) {
        sward_error_set(&error, "the mesh would have over %lu triangles", (unsigned long)most);
        return export_fail(&j->base, &error);
    }
    if (j->walk.done < j->walk.total)
        return STEP_AGAIN;
    sward_surface_walk_destroy(&j->walk);
    return sward_world_mesh_begin(&j->base.mesh, &j->options) ? export_begin_mesh(data)
                                                              : export_fail_for_memory(&j->base);
}

/* Each chunk's vertices are written as soon as they are made, and then dropped. */
static step_result write_chunks(void *data) {
    world_export *j = data;
    sward_model *mesh = &j->base.mesh;
    if (!walk_on(j, "Exporting the ground") || !sward_world_mesh_add(mesh, &j->options, &j->walk))
        return export_fail_for_memory(&j->base);
    if (j->walk.mesh.vertices.count && !export_write_next(&j->base))
        return export_fail_for_memory(&j->base);
    if (j->walk.mesh.vertices.count)
        sward_primitive_destroy(&mesh->primitives.items[mesh->primitives.count - 1]);
    if (j->walk.done < j->walk.total)
        return STEP_AGAIN;
    return sward_world_mesh_end(mesh, &j->options, &j->content) ? STEP_DONE
                                                                : export_fail_for_memory(&j->base);
}

static void destroy(void *data) {
    world_export *j = data;
    sward_surface_walk_destroy(&j->walk);
    sward_world_destroy(&j->content);
    tile_source_destroy(&j->tiles);
    export_destroy(data);
}

static scene_job *begin(document *d, const workspace *ws, const char *file) {
    static const job_type type = {sizeof(world_export),
                                  {{ON_WORKER, list_tiles},
                                   {ON_WORKER, find_colours},
                                   {ON_WORKER, count_triangles},
                                   {ON_WORKER, write_chunks},
                                   {ON_WORKER, export_end_mesh},
                                   {ON_WORKER, export_write_files}},
                                  destroy};
    world *w = (world *)d;
    if (path_has_extension(file, SWARD_SWVOX_EXTENSION))
        return export_document(d, ws, file);
    world_export *j = export_create(&type, ws, d, file);
    if (j && tile_source_create(&j->tiles, &d->look, &w->listing)) {
        j->content = sward_world_share(&w->content);
        return &j->base.base;
    }
    job_release((job *)j);
    return NULL;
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
    const bool is_measured = sward_surface_check(&w->content, NULL);
    if (is_measured && !sward_surface_measure(&w->content, &extent, &error))
        return PROBLEM_IN_FILE(why, d->file.name.text, &error);
    facts_text(f, "kind", "world");
    describe_storage(&w->content, f);
    if (!is_measured)
        return true;
    facts_number(f, "solid_voxels", (double)extent.solid_voxels);
    facts_number(f, "triangles", (double)extent.triangles);
    facts_list(f, "bounds", extent.bounds, extent.triangles ? 6 : 0);
    return true;
}

static const char *const extensions[] = {SWARD_SWVOX_EXTENSION, ".obj", ".glb", NULL};

const export_type voxel_exports = {"a heightmap or a world", extensions, begin, describe};
