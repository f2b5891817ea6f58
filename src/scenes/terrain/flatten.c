#include "scenes/terrain/flatten.h"

#include <float.h>

#include "lib/base/batches.h"
#include "lib/mesh/flat_border.h"
#include "lib/mesh/flat_fill.h"
#include "lib/mesh/flat_split.h"
#include "lib/terrain/convex.h"
#include "lib/terrain/simplify.h"
#include "scenes/terrain/settings.h"

/* The stock shaders' light, from terrain/daylight.glsl, fill.glsl and border.glsl. */
#define TO_SUN ((sward_point){-0.4, -0.92})
#define NIGHT_SIDE (-0.9F)
#define DAY_SIDE 0.7F
#define DARKEST_EDGE 0.7F

/* Skew is not seen while it is under a pixel of a border that is drawn this many high. */
#define SEEN_HEIGHT 48.0
#define FINEST_SKEW 0.5

#define STOCK_TEXELS 1024.0 /* a smaller image is magnified, so its UVs need no less precision */

typedef struct daylight {
    setting_value warm, cool;
    float depth_shade, slope_shade;
} daylight;

setting_value flatten_uniform(const settings *all, const char *name, double otherwise) {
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

static double skew_for(const level_image *image, const settings *all) {
    return settings_at(all, &SET_EXPORT_SKEW)->is_set
               ? settings_number(all, &SET_EXPORT_SKEW)
               : sward_max(image->pixels.height / SEEN_HEIGHT, FINEST_SKEW);
}

static bool fill_batch(sward_flat_batch *batch, const sward_style_mesh *mesh, uint32_t part,
                       const level_image *image, const settings *all, sward_error *error) {
    daylight light = {flatten_uniform(all, "u_warm_light", 1),
                      flatten_uniform(all, "u_cool_shade", 1),
                      (float)flatten_uniform(all, "u_depth_shade", 0).n[0],
                      settings_index(all, &SET_BORDER_BY_SLOPE) ? DARKEST_EDGE : 0};
    const bool splits = settings_index(all, &SET_EXPORT_SPLIT_REPEATS);
    if (batch->role == SWARD_FLAT_FILL)
        return sward_flat_add_fill(
            batch, mesh,
            &(sward_flat_fill_options){splits, batch->is_tinted ? tint_fill : NULL, &light}, error);
    const sward_flat_options options = {{image->pixels.width, image->pixels.height},
                                        skew_for(image, all),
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

static bool name_batches(const sward_flat_mesh *mesh, flat_names *names, const level_image *image) {
    while (names->images.count < mesh->batches.count)
        /* NOLINTNEXTLINE(bugprone-sizeof-expression): its items are pointers */
        if (!SWARD_PUSH(names->images, image))
            return false;
    return !names->parts.failed;
}

bool flatten_add(sward_flat_mesh *mesh, flat_names *names, sward_flat_batch batch,
                 const level_image *image) {
    if (!SWARD_PUSH(mesh->batches, batch))
        return false;
    const bool is_named = name_batches(mesh, names, image);
    mesh->batches.count -= !is_named;
    return is_named;
}

/* Positions keep what a float holds across the level, and a quarter of a texel of the stock art. A
 * fill keeps its own, which are the outline's. */
static void allow_rounding(sward_flat_batch *batch, const sward_style_mesh *mesh,
                           const level_image *image, const settings *all) {
    const sward_box box =
        sward_box_join(sward_box_round(mesh->outline.points, mesh->outline.point_count),
                       sward_box_round(mesh->paths.points, mesh->paths.point_count));
    const double extent = sward_max(box.max.x - box.min.x, box.max.y - box.min.y);
    const double texels = batch->role == SWARD_FLAT_BORDER ? skew_for(image, all) / 2 : 0;
    if (batch->role != SWARD_FLAT_FILL)
        batch->position_step = sward_min(extent * FLT_EPSILON, mesh->params.width / 1024);
    const double side = sward_max(image->pixels.width, image->pixels.height);
    batch->uv_step = sward_max(texels, 0.25) / sward_max(side, STOCK_TEXELS);
}

static bool add_batch(const flattener *f, const sward_style_mesh *mesh, const char *style,
                      const style_parts *parts, uint32_t index) {
    const style_part *part = &parts->items[index];
    const sward_name name = style_part_name(part);
    sward_flat_batch batch = {part->role == SWARD_ART_FILL          ? SWARD_FLAT_FILL
                              : part->role == SWARD_ART_DECORATIONS ? SWARD_FLAT_DECORATION
                                                                    : SWARD_FLAT_BORDER,
                              part->image->wrap,
                              level_image_is_nearest(part->image, f->settings),
                              style,
                              sward_pool_add(&f->names->parts, name.text),
                              .is_tinted = settings_index(f->settings, &SET_EXPORT_SHADE)};
    const bool filled = fill_batch(&batch, mesh, index, part->image, f->settings, f->error);
    const bool is_empty = !batch.indices.count;
    allow_rounding(&batch, mesh, part->image, f->settings);
    if (filled && !is_empty && flatten_add(f->mesh, f->names, batch, part->image))
        return true;
    sward_flat_batch_empty(&batch);
    return filled && (is_empty || SWARD_FAIL_MEMORY(f->error));
}

/* Only such a level is rounded. */
static bool split_if_large(const flattener *f) {
    bool is_large = false;
    for (size_t i = 0; i < f->mesh->batches.count; i++)
        is_large |= f->mesh->batches.items[i].vertices.count > SWARD_BATCH_MAX_VERTICES;
    for (sward_flat_batch *b = f->mesh->batches.items; b < SWARD_END(f->mesh->batches); b++)
        if (!is_large || settings_index(f->settings, &SET_EXPORT_EXACT))
            b->position_step = b->uv_step = 0;
    if (!is_large)
        return true;
    sward_flat_mesh whole = {0};
    flat_names names = {0};
    SWARD_SWAP(whole.batches, f->mesh->batches);
    SWARD_SWAP(names.images, f->names->images);
    bool is_split = true;
    for (size_t i = 0; is_split && i < whole.batches.count; i++) {
        is_split = sward_flat_split(&whole.batches.items[i],
                                    settings_number(f->settings, &SET_EXPORT_SCALE), f->mesh) &&
                   name_batches(f->mesh, f->names, names.images.items[i]);
        sward_flat_batch_empty(&whole.batches.items[i]);
    }
    sward_flat_mesh_destroy(&whole);
    sward_free((void *)names.images.items);
    return is_split || SWARD_FAIL_MEMORY(f->error);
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

static bool cut_convex(sward_flat_mesh *mesh, sward_error *error) {
    sward_fill fill;
    const bool is_cut =
        sward_fill_build(&(sward_shape){mesh->outlines, SWARD_NONZERO}, 1, &fill, error) &&
        (sward_convex_decompose(fill.points, fill.indices, fill.index_count, &mesh->convex) ||
         SWARD_FAIL_MEMORY(error));
    sward_fill_destroy(&fill);
    return is_cut;
}

static bool add_collision(const flattener *f, const sward_ground *ground) {
    sward_flat_mesh *mesh = f->mesh;
    const double tolerance = settings_number(f->settings, &SET_EXPORT_COLLISION_TOLERANCE);
    sward_fill merged;
    if (!flatten_merge(ground, &merged, f->error))
        return false;
    SWARD_SWAP(mesh->outlines, merged.outline);
    sward_fill_destroy(&merged);
    if (!gather_paths(ground, &mesh->paths) ||
        (tolerance > 0 && (!sward_rings_simplify(&mesh->outlines, true, tolerance) ||
                           !sward_rings_simplify(&mesh->paths, false, tolerance))))
        return SWARD_FAIL_MEMORY(f->error);
    return !settings_index(f->settings, &SET_EXPORT_CONVEX) || cut_convex(mesh, f->error);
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
    return split_if_large(&f) && add_collision(&f, ground);
}
