#include "scenes/model/facts.h"

#include "lib/formats/image/texture_file.h"
#include "lib/formats/sniff.h"
#include "lib/model/survey.h"

enum { PI_MAX_TEXTURE_SIZE = 2048 };

/* What the maps that read an image ask of it. */
typedef struct image_use {
    bool is_used, repeats, is_filtered;
} image_use;

static void describe_counts(const sward_model *model, const sward_survey *survey, facts *f) {
    const sward_bounds b = model->bounds;
    facts_text(f, "kind", "model");
    facts_number(f, "triangles", (double)model->triangle_count);
    facts_number(f, "vertices", (double)survey->vertices);
    facts_list(f, "bounds", (double[]){b.min.x, b.min.y, b.min.z, b.max.x, b.max.y, b.max.z},
               model->triangle_count ? 6 : 0);
    facts_number(f, "nodes", (double)model->nodes.count);
    facts_number(f, "meshes", (double)model->meshes.count);
    facts_number(f, "instances", (double)survey->instances);
    facts_number(f, "cameras", (double)model->cameras.count);
    facts_number(f, "lights", (double)model->lights.count);
    facts_number(f, "degenerate_triangles", (double)survey->degenerate_triangles);
    facts_number(f, "flipped_faces", (double)survey->flipped_faces);
    facts_number(f, "flipped_uvs", (double)survey->flipped_uvs);
    facts_number(f, "collapsed_uvs", (double)survey->collapsed_uvs);
    facts_number(f, "missing_uvs", (double)survey->missing_uvs);
}

static void describe_density(const sward_model *model, const sward_model_material *material,
                             const sward_material_survey *use, facts *f) {
    const uint32_t index = sward_main_map(material).image;
    if (index == SWARD_NONE || model->images.items[index].is_missing || use->world_area <= 0) {
        facts_null(f, "texel_density");
        return;
    }
    const sward_image *image = &model->images.items[index].pixels;
    facts_number(f, "texel_density",
                 sqrt(use->uv_area * image->width * image->height / use->world_area));
}

static void describe_material(const sward_model *model, const sward_model_material *material,
                              const sward_material_survey *use, facts *f) {
    static const char *const alpha_modes[] = {"opaque", "mask", "blend"};
    static const char *const maps[SWARD_MAPS] = {"color", "normal", "emission", "surface",
                                                 "occlusion"};
    facts_open_object(f, NULL);
    facts_printable(f, "name", material->name);
    facts_number(f, "triangles", (double)use->triangles);
    facts_text(f, "alpha_mode", alpha_modes[material->alpha_mode]);
    facts_truth(f, "double_sided", material->is_double_sided);
    describe_density(model, material, use, f);
    facts_open_object(f, "maps");
    for (size_t i = 0; i < SWARD_MAPS; i++) {
        const uint32_t image = material->maps[i].image;
        if (image != SWARD_NONE)
            facts_printable(f, maps[i], model->images.items[image].name);
    }
    facts_close_object(f);
    facts_close_object(f);
}

static void note_uses(const sward_model_material *material, image_use *uses) {
    for (const sward_map *map = material->maps; map < material->maps + SWARD_MAPS; map++) {
        if (map->image == SWARD_NONE)
            continue;
        image_use *use = &uses[map->image];
        use->is_used = true;
        use->repeats |= map->wrap[0] != SWARD_WRAP_CLAMP || map->wrap[1] != SWARD_WRAP_CLAMP;
        use->is_filtered |= !map->is_nearest;
    }
}

/* A PVR or a KTX is as it is stored. Any other image is RGBA8 with all its mips, and no data. */
static bool find_texture(const sward_model_image *image, image_use use, sward_texture *texture,
                         bool *has_mips, sward_error *error) {
    const sward_buffer *file = &image->file;
    if (file->count && sward_sniff(file->items, file->count).kind == SWARD_CONTENT_TEXTURE) {
        const bool was_read = sward_texture_read(file->items, file->count, false, texture, error);
        *has_mips = texture->level_count > 1;
        return was_read;
    }
    *has_mips = use.is_filtered;
    *texture = (sward_texture){.format = SWARD_RGBA8888,
                               .width = image->pixels.width,
                               .height = image->pixels.height,
                               .face_count = 1};
    while ((texture->width | texture->height) >> texture->level_count)
        texture->level_count++;
    return true;
}

static bool is_power_of_two(int32_t side) {
    return side == sward_power_of_two(side);
}

static bool describe_image(const sward_model_image *image, image_use use, facts *f,
                           double *total_bytes, problem *why) {
    facts_printable(f, "name", image->name);
    facts_truth(f, "missing", image->is_missing);
    if (image->is_missing)
        return true;
    sward_texture t;
    sward_error error;
    bool has_mips;
    if (!find_texture(image, use, &t, &has_mips, &error))
        return PROBLEM_IN_FILE(why, sward_name_of(image->name).text, &error);
    facts_number(f, "width", t.width);
    facts_number(f, "height", t.height);
    facts_text(f, "format", sward_format_name(t.format));
    facts_number(f, "levels", t.level_count);
    facts_number(f, "gpu_bytes", (double)sward_texture_bytes(&t));
    facts_truth(f, "es2_refuses",
                (use.repeats || has_mips) &&
                    !(is_power_of_two(t.width) && is_power_of_two(t.height)));
    facts_truth(f, "pi_refuses", t.width > PI_MAX_TEXTURE_SIZE || t.height > PI_MAX_TEXTURE_SIZE);
    *total_bytes += (double)sward_texture_bytes(&t);
    sward_texture_destroy(&t);
    return true;
}

static bool describe_images(const sward_model *model, facts *f, problem *why) {
    image_use *uses = sward_alloc(model->images.count, sizeof *uses);
    if (!uses)
        return PROBLEM_MEMORY(why);
    for (size_t i = 0; i < model->materials.count; i++)
        note_uses(&model->materials.items[i], uses);
    double total_bytes = 0;
    bool described = true;
    facts_open_objects(f, "textures");
    for (size_t i = 0; described && i < model->images.count; i++) {
        if (!uses[i].is_used)
            continue;
        facts_open_object(f, NULL);
        described = describe_image(&model->images.items[i], uses[i], f, &total_bytes, why);
        facts_close_object(f);
    }
    facts_close_objects(f);
    facts_number(f, "texture_bytes", total_bytes);
    sward_free(uses);
    return described;
}

bool model_facts(const sward_model *model, facts *f, problem *why) {
    sward_survey survey;
    const bool surveyed = sward_survey_model(model, &survey) || PROBLEM_MEMORY(why);
    if (surveyed) {
        describe_counts(model, &survey, f);
        facts_open_objects(f, "materials");
        for (size_t i = 0; i < model->materials.count; i++)
            describe_material(model, &model->materials.items[i], &survey.materials[i], f);
        facts_close_objects(f);
    }
    sward_survey_destroy(&survey);
    return surveyed && describe_images(model, f, why);
}
