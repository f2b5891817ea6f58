#include "scenes/terrain/flatten.h"

#include "lib/mesh/flat_border.h"
#include "lib/mesh/flat_fill.h"
#include "scenes/terrain/settings.h"

/* The stock shaders' light, from terrain/daylight.glsl, fill.glsl and border.glsl. */
#define TO_SUN ((sward_point){-0.4, -0.92})
#define NIGHT_SIDE (-0.9F)
#define DAY_SIDE 0.7F
#define DARKEST_EDGE 0.7F

typedef struct daylight {
    setting_value warm, cool;
    float depth_shade, slope_shade;
} daylight;

/* The user's own shaders may not have the uniform. */
static setting_value uniform_or(const settings *all, const char *name, double otherwise) {
    const setting *found = settings_find(all, name);
    return found ? setting_get(found) : (setting_value){{otherwise, otherwise, otherwise}};
}

static void shade(const daylight *light, float amount, uint8_t rgba[4]) {
    for (size_t i = 0; i < 3; i++)
        rgba[i] =
            (uint8_t)lrintf(UINT8_MAX * sward_clampf(sward_mix((float)light->warm.n[i],
                                                               (float)light->cool.n[i], amount),
                                                     0, 1));
    rgba[3] = UINT8_MAX;
}

static void tint_fill(void *user, float depth, uint8_t rgba[4]) {
    const daylight *light = user;
    shade(light, light->depth_shade * depth, rgba);
}

static void tint_border(void *user, sward_point normal, uint8_t rgba[4]) {
    const daylight *light = user;
    shade(light,
          light->slope_shade *
              (1 - sward_ease(NIGHT_SIDE, DAY_SIDE, (float)sward_dot(normal, TO_SUN))),
          rgba);
}

/* Refuses a batch that would be too large before any of it is made. */
static bool foresee_border(const sward_style_mesh *mesh, sward_texture_slot slot,
                           const sward_flat_options *options, sward_error *error) {
    double triangles = 0;
    for (size_t border = 0; border < SWARD_BORDERS; border++) {
        const sward_spans *spans = &mesh->spans[border];
        if (options->splits_repeats && 2 * spans->repeats > SWARD_FLAT_MOST_TRIANGLES)
            return SWARD_FAIL(error,
                              "split at each repeat, the border would have over %d triangles",
                              SWARD_FLAT_MOST_TRIANGLES);
        /* A step that spans no more texels than the skew is never too skewed. */
        const bool may_be_many = options->skew > 0 && spans->repeats * options->texels.x >
                                                          options->skew * SWARD_FLAT_MOST_TRIANGLES;
        for (size_t i = 0; may_be_many && i < spans->strips.count; i++)
            if (spans->strips.items[i].slot == slot &&
                !sward_flat_foresee_strip(&triangles, &mesh->bands[border], &spans->strips.items[i],
                                          options, error))
                return false;
    }
    return true;
}

static bool fill_batch(sward_flat_batch *batch, const sward_style_mesh *mesh,
                       const level_image *image, const settings *all, sward_error *error) {
    daylight light = {uniform_or(all, "u_warm_light", 1), uniform_or(all, "u_cool_shade", 1),
                      (float)uniform_or(all, "u_depth_shade", 0).n[0],
                      settings_index(all, &SET_BORDER_BY_SLOPE) ? DARKEST_EDGE : 0};
    const bool splits = settings_index(all, &SET_EXPORT_SPLIT_REPEATS);
    if (batch->slot == SWARD_FILL)
        return sward_flat_add_fill(
            batch, mesh,
            &(sward_flat_fill_options){splits, batch->is_tinted ? tint_fill : NULL, &light}, error);
    const sward_flat_options options = {{image->pixels.width, image->pixels.height},
                                        settings_number(all, &SET_EXPORT_SKEW),
                                        splits,
                                        batch->is_tinted ? tint_border : NULL,
                                        &light};
    if (!foresee_border(mesh, batch->slot, &options, error))
        return false;
    for (size_t border = 0; border < SWARD_BORDERS; border++) {
        const sward_spans *spans = &mesh->spans[border];
        for (size_t i = 0; i < spans->strips.count; i++)
            if (spans->strips.items[i].slot == batch->slot &&
                !sward_flat_add_strip(batch, &mesh->bands[border], &spans->strips.items[i],
                                      &options, error))
                return false;
    }
    return true;
}

static bool add_batch(const sward_style_mesh *mesh, const char *style, sward_texture_slot slot,
                      const level_image *image, const settings *all, sward_flat_mesh *flat,
                      sward_error *error) {
    if (!image)
        return true;
    sward_flat_batch batch = {.slot = slot,
                              .style = style,
                              .texture = image->file.text,
                              .is_tinted = settings_index(all, &SET_EXPORT_SHADE)};
    const bool filled = fill_batch(&batch, mesh, image, all, error);
    if (filled && batch.indices.count && SWARD_PUSH(flat->batches, batch))
        return true;
    sward_free(batch.vertices.items);
    sward_free(batch.indices.items);
    return filled && (!batch.indices.count || SWARD_FAIL_MEMORY(error));
}

static bool gather_paths(const sward_style_mesh *meshes, size_t count, sward_rings *all) {
    sward_ring_builder builder = {0};
    for (size_t style = 0; style < count; style++) {
        const sward_rings *paths = &meshes[style].paths;
        for (size_t line = 0; line < paths->ring_count; line++) {
            for (uint32_t i = sward_ring_start(paths, line); i < paths->ends[line]; i++)
                sward_ring_add(&builder, paths->points[i]);
            sward_ring_end_path(&builder);
        }
    }
    return sward_ring_finish(&builder, all);
}

bool flatten_merge(const sward_style_mesh *meshes, size_t count, sward_fill *fill,
                   sward_error *error) {
    sward_shape shapes[SWARD_MAX_STYLES];
    size_t used = 0;
    for (size_t style = 0; style < count; style++)
        if (meshes[style].outline.ring_count)
            shapes[used++] = (sward_shape){meshes[style].outline, SWARD_NONZERO};
    return sward_fill_build(shapes, used, fill, error);
}

bool flatten_level(const sward_style_mesh *meshes, const sward_document *styles,
                   const level_images *images, const settings *all, sward_flat_mesh *mesh,
                   sward_error *error) {
    for (uint32_t style = 0; style < styles->styles.count; style++)
        for (sward_texture_slot slot = 0; slot < SWARD_TEXTURE_SLOTS; slot++)
            if (!add_batch(&meshes[style], styles->styles.items[style].name, slot,
                           level_images_find(images, style, slot), all, mesh, error))
                return false;
    sward_fill merged;
    if (!flatten_merge(meshes, styles->styles.count, &merged, error))
        return false;
    mesh->outlines = merged.outline;
    merged.outline = (sward_rings){0};
    sward_fill_destroy(&merged);
    return gather_paths(meshes, styles->styles.count, &mesh->paths) || SWARD_FAIL_MEMORY(error);
}
