#include "scenes/model/textures.h"

#include <string.h>

#include "lib/formats/image/texture_file.h"

/* White has mips as any map does, or a driver may compile the shader again for its sake. */
enum { WHITE_SIDE = 2, PATTERN_SIDE = 512 };

static map_texture texture_for(const sward_model *model, const sward_model_material *material,
                               sward_map_kind kind) {
    const sward_map *map = &material->maps[kind];
    const bool is_colour = kind == SWARD_COLOUR_MAP;
    return (map_texture){
        map->image,
        map->image == SWARD_NONE ? 0 : model->images.items[map->image].last_mark,
        {map->is_nearest, map->wrap[0] == SWARD_WRAP_CLAMP, map->wrap[1] == SWARD_WRAP_CLAMP,
         map->wrap[0] == SWARD_WRAP_MIRROR, .mirrors_v = map->wrap[1] == SWARD_WRAP_MIRROR},
        is_colour,
        is_colour || kind == SWARD_EMISSION_MAP,
        is_colour && material->alpha_mode == SWARD_MASKED ? material->cutoff / material->colour[3]
                                                          : 0,
        .alpha_mode = is_colour ? material->alpha_mode : SWARD_OPAQUE};
}

static bool are_alike(const map_texture *a, const map_texture *b) {
    return a->image == b->image && a->last_mark == b->last_mark && a->is_colour == b->is_colour &&
           a->is_srgb == b->is_srgb && !islessgreater(a->cutoff, b->cutoff) &&
           a->alpha_mode == b->alpha_mode &&
           !memcmp(&a->sampling, &b->sampling, sizeof a->sampling);
}

static bool assign(model_textures *m, const sward_model *model) {
    if (!SWARD_RESERVE(m->places, model->materials.count * SWARD_MAPS))
        return false;
    for (m->places.count = 0; m->places.count < model->materials.count * SWARD_MAPS;) {
        const map_texture wanted =
            texture_for(model, &model->materials.items[m->places.count / SWARD_MAPS],
                        (sward_map_kind)(m->places.count % SWARD_MAPS));
        uint32_t at = wanted.image == SWARD_NONE ? SWARD_NONE : 0;
        while (at < m->textures.count && !are_alike(&m->textures.items[at], &wanted))
            at++;
        if (at == m->textures.count && !SWARD_PUSH(m->textures, wanted))
            return false;
        m->places.items[m->places.count++] = at;
    }
    return true;
}

static bool stage_file(map_texture *t, const sward_buffer *file, bool flips, texture_style style,
                       bool as_light) {
    gfx_sampling sampling = t->sampling;
    sward_texture stored;
    sampling.is_light = as_light;
    if (!file->count || !sward_texture_read(file->items, file->count, flips, &stored, NULL))
        return false;
    const sward_texture header = stored;
    /* The GPU would make light of colours before they were unmultiplied, or were moved to alpha. */
    const bool staged =
        !(as_light && (stored.is_premultiplied || stored.swizzle[0])) &&
        texture_stage_compressed(&stored, style, sampling, as_light ? &t->light : &t->texture);
    t->is_bottom_up |= staged && header.is_bottom_up;
    /* What is cut out is black, and must not darken its neighbours. */
    const bool has_black_holes =
        header.format == SWARD_ETC2_PUNCH_THROUGH && t->alpha_mode != SWARD_OPAQUE;
    t->is_premultiplied |= staged && (header.is_premultiplied || has_black_holes);
    sward_texture_destroy(&stored);
    return staged;
}

static bool stage_compressed(map_texture *t, const sward_buffer *file, bool flips,
                             texture_style style, bool with_light) {
    const bool staged = stage_file(t, file, flips, style, false);
    if (staged && with_light)
        stage_file(t, file, flips, style, true);
    return staged;
}

/* Into the corner of a size that ES2 takes, with the last row and column repeated to fill it. */
static bool pad(const sward_image *image, sward_image *padded) {
    if (!sward_image_create(sward_power_of_two(image->width), sward_power_of_two(image->height),
                            padded, NULL))
        return false;
    for (int32_t y = 0; y < padded->height; y++)
        for (int32_t x = 0; x < padded->width; x++)
            memcpy(sward_image_at(padded, x, y),
                   sward_image_at(image, sward_clampi(x, 0, image->width - 1),
                                  sward_clampi(y, 0, image->height - 1)),
                   4);
    return true;
}

/* The image's own texels, so that what is drawn is exactly what is picked. */
static bool stage_exact(map_texture *t, const sward_image *image, texture_style style,
                        sward_mip_options options, problem *why) {
    sward_image seen = *image;
    sward_image padded;
    seen.pixels = sward_alloc_copy(image->pixels, sward_image_bytes(image), 1);
    const bool made =
        seen.pixels && texture_preview(&seen, 1, &options, style) && pad(&seen, &padded);
    sward_image_destroy(&seen);
    if (!made)
        return PROBLEM_MEMORY(why);
    t->exact_size[0] = (float)image->width;
    t->exact_size[1] = (float)image->height;
    t->extent[0] = (float)image->width / (float)padded.width;
    t->extent[1] = (float)image->height / (float)padded.height;

    return gfx_texture_stage(&t->texture, &(sward_mips){{padded}, 1},
                             (gfx_sampling){true, true, .clamps_v = true}) ||
           PROBLEM_MEMORY(why);
}

static bool stage_filtered(map_texture *t, const sward_image *image, texture_style style,
                           sward_mip_options options, bool as_light, problem *why) {
    bool staged = texture_stage_as(image, options, style, t->sampling, &t->texture, why);
    /* A preview takes premultiplied texels apart as plain bytes. */
    if (staged && as_light && !(style.tally && options.is_blended)) {
        gfx_sampling sampling = t->sampling;
        preview_tally uncounted = {0};
        style.tally = style.tally ? &uncounted : NULL;
        sampling.is_light = options.is_light = true;
        staged = texture_stage_as(image, options, style, sampling, &t->light, why);
    }
    t->is_premultiplied = options.is_blended;
    return staged;
}

bool textures_stage(map_texture *t, const sward_model_image *image, const map_style *how,
                    problem *why) {
    texture_style style = how->style;
    const sward_image *pixels = &image->pixels;
    const int32_t limit = style.limit;
    const bool fits = pixels->width <= limit && pixels->height <= limit;
    style.pattern = t->is_colour ? style.pattern : PATTERN_NONE;
    const bool is_exact = t->is_colour && style.is_nearest && style.pattern == PATTERN_NONE && fits;
    const gfx_sampling sampling = t->sampling;
    const sward_mip_options options = {.wrap = {!sampling.clamps_u && !sampling.mirrors_u,
                                                !sampling.clamps_v && !sampling.mirrors_v},
                                       .is_blended = t->alpha_mode == SWARD_BLENDED && !is_exact,
                                       .is_cut_out = t->alpha_mode != SWARD_OPAQUE &&
                                                     (is_exact || t->alpha_mode == SWARD_MASKED),
                                       .cutoff = t->cutoff > 0 && t->cutoff <= 1 ? t->cutoff : 0};
    t->extent[0] = t->extent[1] = 1;
    t->is_bottom_up = t->is_premultiplied = false;
    if (!fits)
        notice("%s: reduced to fit the limit of %d pixels", sward_name_of(image->name).text,
               (int)limit);
    if (is_exact)
        return stage_exact(t, pixels, style, options, why);
    style.is_nearest |= sampling.is_nearest;
    const bool as_light =
        how->filters_light && t->is_srgb && !style.is_nearest && style.pattern == PATTERN_NONE;
    return (!image->last_mark && !image->is_adapted &&
            stage_compressed(t, &image->file, how->flips, style, as_light)) ||
           stage_filtered(t, pixels, style, options, as_light, why);
}

static bool stage_white(gfx_texture *texture, texture_style style, texture_pattern pattern,
                        problem *why) {
    const int32_t side = pattern == PATTERN_NONE ? WHITE_SIDE : PATTERN_SIDE;
    sward_image image;
    if (!sward_image_create(side, side, &image, NULL))
        return PROBLEM_MEMORY(why);
    memset(image.pixels, UINT8_MAX, sward_image_bytes(&image));
    const bool staged =
        texture_stage(&image, TEXTURE_TILE,
                      (texture_style){style.caps, style.limit, .pattern = pattern}, texture, why);
    sward_image_destroy(&image);
    return staged;
}

bool textures_begin(model_textures *m, const sward_model *model, const map_style *how,
                    problem *why) {
    return (assign(m, model) || PROBLEM_MEMORY(why)) &&
           stage_white(&m->white, how->style, PATTERN_NONE, why) &&
           stage_white(&m->blank, how->style, how->style.pattern, why);
}

map_texture *textures_find_like(const model_textures *m, const map_texture *wanted) {
    for (map_texture *t = m->textures.items; t < SWARD_END(m->textures); t++)
        if (are_alike(t, wanted))
            return t;
    return NULL;
}

const map_texture *textures_find(const model_textures *m, uint32_t material, sward_map_kind kind) {
    const size_t at = (size_t)material * SWARD_MAPS + kind;
    return at < m->places.count && m->places.items[at] != SWARD_NONE
               ? &m->textures.items[m->places.items[at]]
               : NULL;
}

void textures_destroy(model_textures *m) {
    for (size_t i = 0; i < m->textures.count; i++) {
        gfx_texture_destroy(&m->textures.items[i].texture);
        gfx_texture_destroy(&m->textures.items[i].light);
    }
    sward_free(m->textures.items);
    sward_free(m->places.items);
    gfx_texture_destroy(&m->white);
    gfx_texture_destroy(&m->blank);
    *m = (model_textures){0};
}
