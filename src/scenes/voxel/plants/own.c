#include "scenes/voxel/plants/own.h"

#include "import/model_file.h"
#include "lib/formats/image/image_file.h"
#include "lib/formats/sniff.h"
#include "lib/texture/bleed.h"
#include "lib/texture/srgb.h"

enum { ALPHA = 3 };

#define SUNK 0.02F /* of its size, so that it meets a slope */

typedef struct reader {
    const own_plant *wanted;
    plant_models *all;
    plant_model model;
    plant_image *images;
    problem *why;
} reader;

/* The shader cuts at half, so alpha is shifted to put `cutoff` there. At 0 all is solid. */
static bool keep_image(reader *r, size_t slot, const sward_image *image, float cutoff,
                       gfx_sampling sampling) {
    sward_image copy = *image;
    copy.pixels = sward_alloc_copy(image->pixels, sward_image_bytes(image), 1);
    if (!copy.pixels)
        return PROBLEM_MEMORY(r->why);
    for (size_t at = ALPHA; at < sward_image_bytes(&copy); at += 4)
        copy.pixels[at] =
            cutoff > 0 ? (uint8_t)fminf(copy.pixels[at] * 0.5F / cutoff, UINT8_MAX) : UINT8_MAX;
    r->images[slot] = (plant_image){copy, cutoff > 0, sampling};
    return sward_image_bleed(&copy, (sward_wrap){!sampling.clamps_u, !sampling.clamps_v}, NULL) ||
           PROBLEM_MEMORY(r->why);
}

static float sway_at(const reader *r, float height) {
    const float share = height / r->wanted->size;
    return share * share * 0.15F * sqrtf(r->wanted->size);
}

/* An image */

/* The rows and columns that show, as x and y. */
static sward_bounds find_shown(const sward_image *image) {
    sward_bounds shown = SWARD_NO_BOUNDS;
    for (int32_t y = 0; y < image->height; y++)
        for (int32_t x = 0; x < image->width; x++)
            if (sward_image_at(image, x, y)[ALPHA] > INT8_MAX)
                shown = sward_bounds_with(shown, (sward_vec3){(float)x, (float)y, 0});
    return shown;
}

static bool add_cut_out(reader *r, const sward_image *image) {
    const sward_bounds shown = find_shown(image);
    if (sward_bounds_are_empty(shown))
        return PROBLEM(r->why, "%s: all of this image is clear, so it makes no plant",
                       r->wanted->file);
    const float xs[2] = {shown.min.x, shown.max.x + 1};
    const float ys[2] = {shown.max.y + 1, shown.min.y};
    const float scale = r->wanted->size / fmaxf(xs[1] - xs[0], ys[0] - ys[1]);
    plant_models_add_part(r->all, &r->model,
                          (plant_part){FACING_UPRIGHT, .to = UINT8_MAX, .texture = 1});
    for (size_t i = 0; i < 4; i++) {
        const float height = (ys[0] - ys[i / 2]) * scale;
        const plant_model_vertex corner = {
            .offset = {(xs[i % 2] - (xs[0] + xs[1]) / 2) * scale, height - SUNK * r->wanted->size},
            .normal = {0, 1, 0},
            .uv = {xs[i % 2] / (float)image->width, ys[i / 2] / (float)image->height},
            .colour = {1, 1, 1},
            .sway = sway_at(r, height),
            .open = 1};
        plant_models_add_vertex(r->all, corner);
    }
    plant_models_add_triangle(r->all, 0, 1, 2);
    plant_models_add_triangle(r->all, 2, 1, 3);
    return keep_image(r, 1, image, 0.5F, (gfx_sampling){.clamps_u = true, .clamps_v = true});
}

static bool read_image(reader *r, const sward_buffer *content, const workspace *ws) {
    sward_image image = {0};
    sward_error error;
    const bool is_read = (sward_image_read_flipped(content->items, content->count,
                                                   settings_flip(&ws->settings), &image, &error) ||
                          PROBLEM_IN_FILE(r->why, r->wanted->file, &error)) &&
                         add_cut_out(r, &image);
    sward_image_destroy(&image);
    return is_read;
}

/* A model */

static bool keep_material(reader *r, size_t slot, const sward_model *model,
                          const sward_model_material *material) {
    uint8_t white[4] = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
    const sward_map *map = &material->maps[SWARD_COLOUR_MAP];
    const float cutoff = material->alpha_mode == SWARD_MASKED    ? material->cutoff
                         : material->alpha_mode == SWARD_BLENDED ? 0.5F
                                                                 : 0;
    const gfx_sampling sampling = {.clamps_u = map->wrap[0] == SWARD_WRAP_CLAMP,
                                   .clamps_v = map->wrap[1] == SWARD_WRAP_CLAMP,
                                   .mirrors_u = map->wrap[0] == SWARD_WRAP_MIRROR,
                                   .mirrors_v = map->wrap[1] == SWARD_WRAP_MIRROR};
    return map->image == SWARD_NONE
               ? keep_image(r, slot, &(sward_image){white, 1, 1}, 0, sampling)
               : keep_image(r, slot, &model->images.items[map->image].pixels, cutoff, sampling);
}

static plant_model_vertex vertex_of(const reader *r, const sward_primitive *p, size_t i,
                                    const sward_model_material *material,
                                    const sward_transform *place) {
    const sward_map *map = &material->maps[SWARD_COLOUR_MAP];
    const float *uvs = p->attributes[SWARD_UV + map->uv_set];
    const float *colours = p->attributes[SWARD_COLOUR];
    const sward_transform for_normals = sward_transform_for_normals(place);
    plant_model_vertex v = {.offset = sward_transform_point(
                                place, sward_vec3_of(p->attributes[SWARD_POSITION] + 3 * i)),
                            .normal = sward_vec3_unit(sward_transform_vector(
                                &for_normals, sward_vec3_of(p->attributes[SWARD_NORMAL] + 3 * i))),
                            .open = 1};
    /* Leaves are seen from both sides, and light comes through them. */
    if (material->alpha_mode != SWARD_OPAQUE)
        v.normal.y = fabsf(v.normal.y) + 0.7F;
    v.sway = sway_at(r, v.offset.y);
    if (uvs)
        sward_map_apply(map, uvs + 2 * i, v.uv);
    for (size_t c = 0; c < 3; c++)
        v.colour[c] =
            (float)sward_srgb_encode(material->colour[c] * (colours ? colours[4 * i + c] : 1));
    return v;
}

/* The slot of each material that has been met, and then of the next. */
typedef struct material_slots {
    uint32_t materials[SWARD_PLANT_MAX_MATERIALS];
    size_t count;
} material_slots;

static bool add_primitive(reader *r, const sward_model *model, sward_primitive *p,
                          const sward_transform *place, material_slots *slots) {
    const sward_model_material *material = &model->materials.items[p->material];
    size_t at = 0;
    while (at < slots->count && slots->materials[at] != p->material)
        at++;
    if (at == SWARD_PLANT_MAX_MATERIALS)
        return PROBLEM(r->why, "%s: a plant may have at most %d materials", r->wanted->file,
                       SWARD_PLANT_MAX_MATERIALS);
    if (at == slots->count) {
        slots->materials[slots->count++] = p->material;
        if (!keep_material(r, 1 + at, model, material))
            return false;
    }
    uint16_t *numbers =
        sward_primitive_give_normals(p) ? sward_alloc(p->vertex_count, sizeof *numbers) : NULL;
    if (!numbers)
        return PROBLEM_MEMORY(r->why);
    plant_models_add_part(r->all, &r->model,
                          (plant_part){.to = UINT8_MAX, .texture = (uint8_t)(1 + at)});
    for (size_t i = 0; i < p->index_count; i++) { /* only the vertices in use, each 1 too high */
        const uint32_t *index = &p->indices[i];
        if (!numbers[*index])
            numbers[*index] = (uint16_t)(1 + plant_models_add_vertex(
                                                 r->all, vertex_of(r, p, *index, material, place)));
        if (i % 3 == 2)
            plant_models_add_triangle(r->all, numbers[index[-2]] - 1U, numbers[index[-1]] - 1U,
                                      numbers[*index] - 1U);
    }
    sward_free(numbers);
    return true;
}

/* Its origin is its root, if that is under it; otherwise the middle of its base is. */
static sward_transform fit(const reader *r, sward_bounds box, float longest) {
    const float scale = r->wanted->size / longest;
    const bool is_rooted = box.min.x <= 0 && box.max.x >= 0 && box.min.z <= 0 && box.max.z >= 0;
    sward_vec3 root = is_rooted ? (sward_vec3){0} : sward_bounds_centre(box);
    root.y = box.min.y + SUNK * longest;
    return (sward_transform){
        {scale, 0, 0}, {0, scale, 0}, {0, 0, scale}, sward_vec3_scale(root, -scale)};
}

static bool add_model(reader *r, sward_model *model) {
    const char *file = r->wanted->file;
    const sward_vec3 sides = sward_vec3_sub(model->bounds.max, model->bounds.min);
    const float longest = fmaxf(sides.x, fmaxf(sides.y, sides.z));
    if (!model->triangle_count || !(longest > 1e-12F && longest < 1e12F))
        return PROBLEM(r->why, "%s: this model has nothing to show, so it makes no plant", file);
    if (model->triangle_count > SWARD_PLANT_MAX_TRIANGLES)
        return PROBLEM(r->why, "%s: it has %zu triangles, and a plant may have at most %d", file,
                       model->triangle_count, SWARD_PLANT_MAX_TRIANGLES);
    const sward_transform fitted = fit(r, model->bounds, longest);
    material_slots slots = {0};
    for (const sward_model_node *node = model->nodes.items; node < SWARD_END(model->nodes);
         node++) {
        if (node->mesh == SWARD_NONE)
            continue;
        const sward_mesh *mesh = &model->meshes.items[node->mesh];
        const sward_transform place = sward_transform_product(&fitted, &node->world);
        for (uint32_t i = mesh->first; i < mesh->first + mesh->count; i++)
            if (model->primitives.items[i].index_count &&
                !add_primitive(r, model, &model->primitives.items[i], &place, &slots))
                return false;
    }
    return true;
}

static void note_file(void *user, const char *name) {
    dependencies_add(&((workspace *)user)->read, name);
}

static void warn(void *user, const char *text) {
    workspace_tell(user, false, "%s", text);
}

static bool read_model(reader *r, const sward_buffer *content, workspace *ws) {
    const model_reading how = {
        note_file, warn, ws, settings_flip(&ws->settings), NULL, settings_know_flip(&ws->settings)};
    sward_model model;
    const bool is_read =
        model_file_read(r->wanted->file, content, &how, &model, r->why) && add_model(r, &model);
    sward_model_destroy(&model);
    return is_read;
}

/* Both */

/* Holds the triangles in view to about a budget: by its range, and if need be by its numbers. */
static void lighten(reader *r, size_t triangles, problem *warning) {
    const float IN_A_CHUNK = 20000, WITHIN_RANGE = 40000;
    const float spacing = r->wanted->spacing;
    const float asked = (float)triangles / (spacing * spacing); /* to a square voxel */
    const float kept = fminf(IN_A_CHUNK / (SWARD_CHUNK * SWARD_CHUNK * asked), 1);
    const float range = sqrtf(WITHIN_RANGE / ((float)SWARD_PI * asked * kept));
    r->model.dropped = (uint16_t)((1 - kept) * UINT16_MAX);
    r->model.nearer = sward_range_class(r->wanted->range / range);
    if (kept < 1)
        problem_set(warning, "%s: with %zu triangles each, they stand %.1f voxels apart, not %g",
                    r->wanted->file, triangles, spacing / sqrtf(kept), spacing);
}

bool own_plant_read(const own_plant *wanted, workspace *ws, plant_models *all, plant_image *images,
                    problem *warning, problem *why) {
    sward_buffer content;
    if (!workspace_read(ws, wanted->file, &content, why))
        return false;
    reader r = {wanted, all, .images = images, .why = why};
    const size_t first_index = all->indices.count;
    const sward_content found = sward_sniff(content.items, content.count);
    sward_error error;
    sward_refuse_content(found, "a model or an image", &error);
    const bool is_read = found.kind == SWARD_CONTENT_MODEL ? read_model(&r, &content, ws)
                         : found.kind == SWARD_CONTENT_IMAGE || found.kind == SWARD_CONTENT_TEXTURE
                             ? read_image(&r, &content, ws)
                             : PROBLEM_IN_FILE(why, wanted->file, &error);
    sward_buffer_destroy(&content);
    if (!is_read || all->failed)
        return is_read && PROBLEM_MEMORY(why);
    lighten(&r, (all->indices.count - first_index) / 3, warning);
    for (size_t i = 0; i < PLANT_VARIANTS; i++)
        all->of[SWARD_OWN_PLANT][i] = r.model;
    return true;
}
