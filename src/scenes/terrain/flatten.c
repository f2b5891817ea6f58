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
static bool foresee_border(const sward_style_mesh *mesh, uint32_t part,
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
            if (spans->strips.items[i].part == part &&
                !sward_flat_foresee_strip(&triangles, &mesh->bands[border], &spans->strips.items[i],
                                          options, error))
                return false;
    }
    return true;
}

static bool fill_batch(sward_flat_batch *batch, const sward_style_mesh *mesh, uint32_t part,
                       const level_image *image, const settings *all, sward_error *error) {
    daylight light = {uniform_or(all, "u_warm_light", 1), uniform_or(all, "u_cool_shade", 1),
                      (float)uniform_or(all, "u_depth_shade", 0).n[0],
                      settings_index(all, &SET_BORDER_BY_SLOPE) ? DARKEST_EDGE : 0};
    const bool splits = settings_index(all, &SET_EXPORT_SPLIT_REPEATS);
    if (batch->role == SWARD_FLAT_FILL)
        return sward_flat_add_fill(
            batch, mesh,
            &(sward_flat_fill_options){splits, batch->is_tinted ? tint_fill : NULL, &light}, error);
    const sward_flat_options options = {{image->pixels.width, image->pixels.height},
                                        settings_number(all, &SET_EXPORT_SKEW),
                                        splits,
                                        batch->is_tinted ? tint_border : NULL,
                                        &light};
    if (batch->role == SWARD_FLAT_DECORATION)
        return sward_flat_add_decorations(batch, mesh, part == mesh->params.sprite_parts[1],
                                          &options, error);
    if (!foresee_border(mesh, part, &options, error))
        return false;
    for (size_t border = 0; border < SWARD_BORDERS; border++) {
        const sward_spans *spans = &mesh->spans[border];
        for (size_t i = 0; i < spans->strips.count; i++)
            if (spans->strips.items[i].part == part &&
                !sward_flat_add_strip(batch, &mesh->bands[border], &spans->strips.items[i],
                                      &options, error))
                return false;
    }
    return true;
}

typedef struct flattener {
    const settings *settings;
    sward_flat_mesh *mesh;
    flat_names *names;
    sward_error *error;
} flattener;

static bool add_batch(const flattener *f, const sward_style_mesh *mesh, const char *style,
                      const style_parts *parts, uint32_t index) {
    const style_part *part = &parts->items[index];
    const sward_name name = style_part_name(part);
    sward_flat_batch batch = {
        part->role,
        {part->image->kind != TEXTURE_SPRITE, part->image->kind == TEXTURE_TILE},
        level_image_is_nearest(part->image, f->settings),
        style,
        sward_pool_add(&f->names->parts, name.text),
        .is_tinted = settings_index(f->settings, &SET_EXPORT_SHADE)};
    const bool filled = fill_batch(&batch, mesh, index, part->image, f->settings, f->error);
    if (filled && batch.indices.count && !f->names->parts.failed &&
        /* NOLINTNEXTLINE(bugprone-sizeof-expression): its items are pointers */
        SWARD_PUSH(f->names->images, part->image) && SWARD_PUSH(f->mesh->batches, batch))
        return true;
    sward_free(batch.vertices.items);
    sward_free(batch.indices.items);
    return filled && (!batch.indices.count || SWARD_FAIL_MEMORY(f->error));
}

static bool gather_paths(const sward_ground *ground, sward_rings *all) {
    sward_ring_builder builder = {0};
    for (uint32_t nth = 0; nth < ground->count; nth++) {
        const sward_rings *paths = &sward_ground_mesh(ground, nth)->paths;
        for (size_t line = 0; line < paths->ring_count; line++) {
            for (uint32_t i = sward_ring_start(paths, line); i < paths->ends[line]; i++)
                sward_ring_add(&builder, paths->points[i]);
            sward_ring_end_path(&builder);
        }
    }
    return sward_ring_finish(&builder, all);
}

bool flatten_merge(const sward_ground *ground, sward_fill *fill, sward_error *error) {
    sward_shape shapes[SWARD_GROUPS];
    size_t used = 0;
    for (uint32_t nth = 0; nth < ground->count; nth++)
        if (sward_ground_mesh(ground, nth)->outline.ring_count)
            shapes[used++] = (sward_shape){sward_ground_mesh(ground, nth)->outline, SWARD_NONZERO};
    return sward_fill_build(shapes, used, fill, error);
}

bool flatten_level(const sward_ground *ground, const sward_document *styles,
                   const level_images *images, const settings *all, sward_flat_mesh *mesh,
                   flat_names *names, sward_error *error) {
    const flattener f = {all, mesh, names, error};
    for (uint32_t nth = 0; nth < ground->count; nth++) {
        const uint32_t style = sward_group_style(ground->groups[nth]);
        style_parts parts;
        parts.count = 0;
        if (images->styles[style])
            layout_parts(images, style, &parts);
        for (uint32_t i = 0; i < parts.count; i++)
            if (!add_batch(&f, sward_ground_mesh(ground, nth), styles->styles.items[style].name,
                           &parts, i))
                return false;
    }
    sward_fill merged;
    if (!flatten_merge(ground, &merged, error))
        return false;
    mesh->outlines = merged.outline;
    merged.outline = (sward_rings){0};
    sward_fill_destroy(&merged);
    return gather_paths(ground, &mesh->paths) || SWARD_FAIL_MEMORY(error);
}
