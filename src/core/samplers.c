#include "core/samplers.h"

#include <stdio.h>
#include <string.h>

#include "core/passes.h"
#include "core/sky_file.h"
#include "lib/base/scalar.h"

enum { NOISE_SIDE = 256, LARGEST_FACE = 2048 };

typedef struct image_job {
    scene_job base;
    sampler_hint hint;
    bool is_bottom_up;
    gfx_caps caps;

    gfx_texture flat;
    sward_mips faces[SWARD_CUBE_FACES];
    int32_t width, height;
} image_job;

gfx_sampling sampler_sampling(const sampler_hint *hint, bool is_image) {
    const bool clamps = hint->wrap ? hint->wrap == WRAPS_CLAMPED : !is_image;
    const bool mirrors = hint->wrap == WRAPS_MIRRORED;
    return (gfx_sampling){hint->filter == READS_NEAREST,
                          clamps,
                          clamps,
                          mirrors,
                          mirrors,
                          .makes_mips = hint->filter ? hint->filter == READS_MIPS : is_image};
}

static uint8_t noise_at(int32_t x, int32_t y, uint64_t seed) {
    const uint64_t place = (uint64_t)((x + NOISE_SIDE) % NOISE_SIDE * NOISE_SIDE) +
                           (uint64_t)((y + NOISE_SIDE) % NOISE_SIDE);
    return (uint8_t)(sward_mix_key(sward_mix_key(sward_mix_key(seed, place), 1), 2) >> 56);
}

/* Green and alpha repeat red and blue at an offset, which many toys count on to get noise in three
 * dimensions from one lookup. */
static bool make_noise(uint64_t seed, sward_image *image) {
    enum { OFFSET_X = 37, OFFSET_Y = 17 };
    if (!sward_image_create(NOISE_SIDE, NOISE_SIDE, image, NULL))
        return false;
    for (int32_t y = 0; y < NOISE_SIDE; y++)
        for (int32_t x = 0; x < NOISE_SIDE; x++)
            for (int32_t channel = 0; channel < 4; channel++)
                sward_image_at(image, x, y)[channel] =
                    noise_at(x - channel % 2 * OFFSET_X, y - channel % 2 * OFFSET_Y,
                             (2 * seed + (uint64_t)channel / 2 + 1) << 32);
    return true;
}

/* It keeps its size, unless ES2 could not sample that as asked, or the GPU could not hold it. */
static bool stage_flat(image_job *j, sward_image *image) {
    const gfx_sampling sampling = sampler_sampling(&j->hint, true);
    const int32_t limit = j->caps.max_texture_size;
    const bool is_odd =
        !sward_is_power_of_two(image->width) || !sward_is_power_of_two(image->height);
    if (image->width <= limit && image->height <= limit && (j->caps.es >= 3 || !is_odd)) {
        sward_mips whole = {{*image}, 1};
        *image = (sward_image){0};
        return gfx_texture_stage(&j->flat, &whole, sampling);
    }
    const sward_mip_options options = {sward_clampi(sward_power_of_two(image->width), 1, limit),
                                       sward_clampi(sward_power_of_two(image->height), 1, limit),
                                       .wrap = {!sampling.clamps_u, !sampling.clamps_v},
                                       .is_pixel_art = sampling.is_nearest};
    sward_mips mips;
    if (!sward_mips_build(image, &options, &mips, NULL))
        return false;
    while (mips.count > 1)
        sward_image_destroy(&mips.levels[--mips.count]);
    return gfx_texture_stage(&j->flat, &mips, sampling);
}

static bool read_flat(image_job *j, problem *why) {
    const bool is_noise = !j->hint.file[0];
    sward_image image = {0};
    if (is_noise ? !make_noise(0, &image) && !PROBLEM_MEMORY(why)
                 : !workspace_read_data(&j->base.workspace, j->hint.file, &image, why))
        return false;
    if ((j->is_bottom_up && !is_noise) != j->hint.flips)
        sward_image_flip(&image);
    j->width = image.width;
    j->height = image.height;
    const bool staged = stage_flat(j, &image) || PROBLEM_MEMORY(why);
    sward_image_destroy(&image);
    return staged;
}

static bool read_cube(image_job *j, problem *why) {
    sward_cube cube = {0};
    if (j->hint.file[0] &&
        !sky_file_load(&j->base.workspace, j->hint.file,
                       sward_clampi(j->caps.max_cube_size, 1, LARGEST_FACE), &cube, why))
        return false;
    bool is_made = true;
    for (size_t i = 0; is_made && i < SWARD_CUBE_FACES; i++)
        is_made = (cube.faces[i].pixels || make_noise(i, &cube.faces[i])) &&
                  sward_mips_build(&cube.faces[i], &(sward_mip_options){0}, &j->faces[i], NULL);
    j->width = j->height = cube.faces[0].width;
    sward_cube_destroy(&cube);
    return is_made || PROBLEM_MEMORY(why);
}

static step_result read_image(void *data) {
    image_job *j = data;
    if (j->hint.may_be_missing && j->hint.file[0] && !file_exists(j->hint.file)) {
        dependencies_add(&j->base.workspace.read, j->hint.file);
        j->hint.file[0] = '\0';
    }
    return step_done_if((j->hint.is_cube ? read_cube : read_flat)(j, &j->base.job.why));
}

static void destroy_job(void *data) {
    image_job *j = data;
    gfx_texture_destroy(&j->flat);
    for (size_t i = 0; i < SWARD_CUBE_FACES; i++)
        sward_mips_destroy(&j->faces[i]);
}

static bool prepare(void *data, struct scene *s, const context *c) {
    image_job *j = data;
    const sampler_image *image = (const sampler_image *)j->base.resource;
    (void)s;
    j->hint = image->wanted;
    j->is_bottom_up = image->shader->is_toy;
    j->caps = c->gfx->caps;
    return true;
}

static bool install(void *data, struct scene *s, context *c) {
    image_job *j = data;
    sampler_image *image = (sampler_image *)j->base.resource;
    const setting *named = settings_find(c->settings, image->name);
    (void)s;
    gfx_texture_destroy(&image->texture);
    image->texture = j->flat;
    j->flat = (gfx_texture){0};
    if (!gfx_texture_upload(&image->texture))
        gfx_texture_load_cube(&image->texture, j->faces);
    if (!j->hint.file[0] && !image->width && !(named && setting_is_given(named)))
        workspace_tell(c->workspace, false,
                       "%s: %s has no image, so it reads noise; --set %s=IMAGE or its slot in the "
                       "panel gives it one",
                       image->shader->file, image->name, image->name);
    image->width = j->width;
    image->height = j->height;
    return true;
}

static bool is_for(const sampler_image *image, const shader *s, const char *name) {
    return image->shader == s && !strcmp(image->name, name);
}

/* A resource cannot leave its list, so one that is spare is used again. */
static sampler_image *claim(sampler_image **list, const shader *s, const char *name) {
    sampler_image *spare = NULL;
    for (; *list && !is_for(*list, s, name); list = &(*list)->next)
        spare = (*list)->shader ? spare : *list;
    if (*list)
        return *list;
    if (!spare)
        spare = *list = sward_alloc(1, sizeof **list);
    if (spare) {
        spare->shader = s;
        snprintf(spare->name, sizeof spare->name, "%s", name);
    }
    return spare;
}

static void make_spare(sampler_image *image) {
    resource_cancel(&image->resource);
    resource_invalidate(&image->resource);
    resource_settle(&image->resource, true, NULL);
    dependencies_clear(&image->resource.files);
    gfx_texture_destroy(&image->texture);
    image->shader = NULL;
    image->width = image->height = 0;
}

/* Only the compiler knows whether a toy's iChannel is a cube. */
static gfx_sampler_kind kind_of(context *c, const live_shader *live, const sampler_hint *hint) {
    if (!live->toy)
        return hint->is_cube ? GFX_CUBE : GFX_FLAT;
    gfx_sampler_kind kind = GFX_UNREAD;
    for (int32_t variant = 0; !kind && variant < shader_variant_count(live->shader); variant++) {
        const gfx_program *program = shader_version_has(&live->good, variant)
                                         ? shader_library_program(c->shaders, live->shader, variant)
                                         : NULL;
        kind = program ? gfx_program_sampler(program, hint->name) : GFX_UNREAD;
    }
    return kind;
}

static void update_image(sampler_image *image, const sampler_hint *hint, bool is_cube,
                         struct scene *s, context *c) {
    static const resource_type type = {"Reading a texture",
                                       {sizeof(image_job), {{ON_WORKER, read_image}}, destroy_job},
                                       prepare,
                                       install};
    const char *file = sampler_file(hint, c->settings);
    image->wanted = *hint;
    image->wanted.is_cube = is_cube;
    image->wanted.may_be_missing &= file == hint->file;
    snprintf(image->wanted.file, sizeof image->wanted.file, "%s", file);
    const uint64_t choices[] = {is_cube,
                                hint->wrap,
                                hint->filter,
                                hint->flips,
                                hint->may_be_missing,
                                image->shader->is_toy,
                                settings_flip(c->settings)};
    uint64_t key = sward_mix_text(0, file);
    for (size_t i = 0; i < SWARD_COUNT(choices); i++)
        key = sward_mix_key(key, choices[i]);
    image->is_wanted = true;
    const bool needed_update = c->needs_update;
    do {
        c->needs_update = false;
        resource_update(&image->resource, &type, key, s, c);
    } while (c->needs_update);
    c->needs_update = needed_update;
}

void samplers_update(sampler_image **list, uint32_t scenes, struct scene *s, context *c) {
    const shader_library *library = c->shaders;
    for (const live_shader *live = library->shaders.items; live < SWARD_END(library->shaders);
         live++) {
        for (size_t i = 0; live->scenes & scenes && i < live->good.samplers.count; i++) {
            const sampler_hint *hint = &live->good.samplers.items[i];
            const bool is_image = hint->role == SAMPLER_SETTING &&
                                  !(live->toy && sampler_is_buffer(hint, c->settings));
            const gfx_sampler_kind kind = is_image ? kind_of(c, live, hint) : GFX_UNREAD;
            sampler_image *image = kind ? claim(list, live->shader, hint->name) : NULL;
            problem why;
            if (image)
                update_image(image, hint, kind == GFX_CUBE, s, c);
            else if (kind && !PROBLEM_MEMORY(&why))
                shader_library_blame(library, live->shader, &why);
        }
    }
    for (sampler_image *image = *list; image; image = image->next) {
        if (image->shader && !image->is_wanted)
            make_spare(image);
        image->is_wanted = false;
    }
}

const sampler_image *samplers_find(const sampler_image *list, const shader *s, const char *name) {
    while (list && !is_for(list, s, name))
        list = list->next;
    return list && list->texture.name ? list : NULL;
}

void samplers_bind(const sampler_image *list, const shader *s, const gfx_program *program) {
    for (; list; list = list->next) {
        if (list->shader != s)
            continue;
        char size[sizeof list->name + 16];
        snprintf(size, sizeof size, "%sResolution", list->name);
        gfx_unset_texture(program, list->name);
        gfx_set_texture(program, list->name, &list->texture);
        GFX_SET(program, size, (float)list->width, (float)list->height, 1);
    }
}

void samplers_release(sampler_image *list) {
    for (; list; list = list->next)
        gfx_texture_destroy(&list->texture);
}

void samplers_destroy(sampler_image *list) {
    while (list) {
        sampler_image *next = list->next;
        sward_free(list);
        list = next;
    }
}
