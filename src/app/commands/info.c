#include "app/commands/commands.h"
#include "app/facts.h"
#include "app/model_facts.h"
#include "app/texture_facts.h"
#include "lib/formats/sniff.h"
#include "lib/formats/swvox.h"
#include "lib/formats/voxel_surface.h"
#include "lib/terrain/rings.h"
#include "scenes/model/subject.h"
#include "scenes/terrain/flatten.h"
#include "scenes/terrain/level_file.h"
#include "scenes/terrain/scene.h"
#include "scenes/voxel/relief.h"

static bool describe_driver(gfx_device *gfx, const options *o, facts *f, problem *why) {
    if (!gfx_open(gfx, &(gfx_options){o->width, o->height, o->es, false, true, false}, why))
        return false;
    const gfx_caps *caps = &gfx->caps;
    facts_number(f, "es", caps->es);
    facts_text(f, "version", caps->version);
    facts_text(f, "renderer", caps->renderer);
    facts_text(f, "vendor", caps->vendor);
    facts_text(f, "video_driver", caps->video_driver);
    facts_number(f, "max_texture_size", caps->max_texture_size);
    facts_truth(f, "etc1", caps->has_etc1);
    facts_truth(f, "pvrtc", caps->has_pvrtc);
    facts_number(f, "samples", caps->samples);
    facts_number(f, "color_bits", caps->colour_bits);
    facts_number(f, "depth_bits", caps->depth_bits);
    return true;
}

static bool describe_model(stage *s, const char *file, const sward_buffer *content, facts *f,
                           problem *why) {
    sward_model model;
    const bool described =
        subject_bake_file(s, file, content, &model, why) && model_facts(&model, f, why);
    sward_model_destroy(&model);
    return described;
}

static void describe_layers(const sward_document *document, facts *f) {
    for (int32_t only_taken = 0; only_taken <= 1; only_taken++) {
        facts_open_names(f, only_taken ? "ground_layers" : "layers");
        for (size_t i = 0; i < document->layers.count; i++)
            if (!only_taken || document->layers.items[i].is_taken)
                facts_name(f, document->layers.items[i].name);
        facts_close_names(f);
    }
}

static void describe_ground(const ground *g, const sward_fill *fill, facts *f) {
    const sward_rings *outline = &fill->outline;
    const size_t triangles = fill->index_count / 3;
    double area = 0;
    for (size_t ring = 0; ring < outline->ring_count; ring++)
        area += sward_ring_area(outline, ring);
    size_t paths = 0;
    for (size_t style = 0; style < g->document.styles.count; style++)
        paths += g->plots[style].paths.ring_count;
    const sward_box box = g->fit.bounds;
    facts_text(f, "kind", "level");
    facts_number(f, "shapes", (double)(g->document.figures.count - paths));
    facts_number(f, "paths", (double)paths);
    facts_number(f, "outlines", (double)outline->ring_count);
    facts_number(f, "points", (double)outline->point_count);
    facts_number(f, "triangles", (double)triangles);
    facts_number(f, "area", area);
    facts_list(f, "bounds", (double[]){box.min.x, box.min.y, box.max.x, box.max.y},
               triangles || paths ? 4 : 0);
    describe_layers(&g->document, f);
}

static bool describe_level(workbench *w, const char *file, const sward_buffer *content, facts *f,
                           problem *why) {
    ground *g = &((terrain_scene *)w->scenes[SCENE_TERRAIN])->ground;
    sward_fill fill;
    sward_error error;
    if (!level_open(g, &w->stage, file, content, why))
        return false;
    if (!ground_merge(g, &fill, &error))
        return PROBLEM_IN_FILE(why, file, &error);
    describe_ground(g, &fill, f);
    sward_fill_destroy(&fill);
    return true;
}

static void describe_voxels(const sward_volume *volume, facts *f) {
    const size_t chunks = sward_volume_chunk_count(volume);
    size_t stored = 0;
    uint64_t solid = 0;
    for (size_t i = 0; i < chunks; i++) {
        const sward_chunk *chunk = &volume->chunks[i];
        stored += chunk->voxels != NULL;
        solid += !chunk->voxels && chunk->density >= SWARD_SOLID ? SWARD_CHUNK_VOXELS : 0;
        for (size_t k = 0; chunk->voxels && k < SWARD_CHUNK_VOXELS; k++)
            solid += chunk->voxels->density[k] >= SWARD_SOLID;
    }
    facts_list(f, "origin", (double[]){volume->origin.x, volume->origin.y, volume->origin.z}, 3);
    facts_list(f, "size",
               (double[]){volume->size.x * SWARD_CHUNK, volume->size.y * SWARD_CHUNK,
                          volume->size.z * SWARD_CHUNK},
               3);
    facts_number(f, "chunks", (double)chunks);
    facts_number(f, "stored_chunks", (double)stored);
    facts_number(f, "solid_voxels", (double)solid);
}

static bool describe_world(const char *file, const sward_buffer *content, facts *f, problem *why) {
    sward_world world;
    sward_surface_extent surface;
    sward_error error;
    const bool measured = sward_swvox_read(content->items, content->count, &world, NULL, &error) &&
                          sward_surface_measure(&world.volume, &surface, &error);
    if (measured) {
        facts_text(f, "kind", "world");
        describe_voxels(&world.volume, f);
        facts_number(f, "triangles", (double)surface.triangles);
        facts_list(f, "bounds", surface.bounds, surface.triangles ? 6 : 0);
    }
    sward_volume_destroy(&world.volume);
    return measured || PROBLEM_IN_FILE(why, file, &error);
}

static bool describe_raw(stage *s, const char *file, const sward_buffer *content, facts *f,
                         problem *why) {
    relief heights;
    const bool is_read = relief_open(&heights, s, file, content, why);
    if (is_read) {
        facts_text(f, "kind", "heightmap");
        facts_number(f, "width", heights.field.width);
        facts_number(f, "height", heights.field.height);
    }
    relief_destroy(&heights);
    return is_read;
}

static bool describe_file(workbench *w, const char *file, facts *f, problem *why) {
    sward_buffer content;
    if (!file_read(file, &content, why))
        return false;
    const sward_content found = workbench_sniff(file, &content);
    const bool described =
        !workbench_knows(file, &content, why) ? false
        : sward_raw_sample_sizes(file, content.items, content.count)
            ? describe_raw(&w->stage, file, &content, f, why)
        : found.kind == SWARD_CONTENT_IMAGE || found.kind == SWARD_CONTENT_TEXTURE
            ? texture_facts(file, &content, stage_flips(&w->stage), f, why)
        : found.kind == SWARD_CONTENT_MODEL ? describe_model(&w->stage, file, &content, f, why)
        : found.kind == SWARD_CONTENT_WORLD ? describe_world(file, &content, f, why)
                                            : describe_level(w, file, &content, f, why);
    sward_buffer_destroy(&content);
    return described;
}

bool command_info(workbench *w, const options *o, const char *const files[2], problem *why) {
    facts f = facts_start(o->as_json);
    return facts_finish(&f,
                        files[0] ? describe_file(w, files[0], &f, why)
                                 : describe_driver(&w->stage.gfx, o, &f, why),
                        why);
}
