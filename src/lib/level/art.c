#include "lib/level/art.h"

#include <string.h>

#include "lib/base/public.h"

typedef struct laid_style {
    char name[SWARD_NAME_SIZE];
    sward_style_params *params;
    sward_art_part *parts;
} laid_style;

struct sward_art {
    SWARD_ARRAY(sward_art_image) images;
    SWARD_ARRAY(size_t) sources; /* of those that are not the backdrop's */
    bool owns_pixels;

    sward_art_style styles[SWARD_MAX_STYLES];
    laid_style laid[SWARD_MAX_STYLES];
    size_t style_count;

    sward_art_backdrop backdrops[SWARD_MAX_BACKDROPS];
    size_t backdrop_count;
    SWARD_ARRAY(sward_preset) uniforms;
};

/* Uniforms */

#define COLOUR(name, red, green, blue)                     \
    {                                                      \
        {name, SWARD_VALUE_COLOR, 3, 0, 1, ""}, {          \
            (red) / 255.0, (green) / 255.0, (blue) / 255.0 \
        }                                                  \
    }
#define NUMBER(name, most, usual)                     \
    {                                                 \
        {name, SWARD_VALUE_NUMBER, 1, 0, most, ""}, { \
            usual                                     \
        }                                             \
    }

/* As the hints in shaders/terrain have them. */
static const struct {
    sward_value_type type;
    double usual[3];
} stock_uniforms[] = {COLOUR("u_sky_top", 0x3f, 0x7f, 0xc4),
                      COLOUR("u_sky_middle", 0x9c, 0xcb, 0xea),
                      COLOUR("u_sky_low", 0xfc, 0xe6, 0xc2),
                      COLOUR("u_warm_light", 0xff, 0xf6, 0xe0),
                      COLOUR("u_cool_shade", 0x5c, 0x58, 0x7c),
                      NUMBER("u_sun_glow", 1, 1),
                      NUMBER("u_depth_shade", 1, 0.9),
                      NUMBER("u_sway", 1, 0.3),
                      NUMBER("u_wind_speed", 6, 1.8)};

const sward_value_type *sward_art_uniform_type(const char *name) {
    for (size_t i = 0; i < SWARD_COUNT(stock_uniforms); i++)
        if (!strcmp(stock_uniforms[i].type.name, name))
            return &stock_uniforms[i].type;
    return NULL;
}

static sward_preset *find_uniform(const sward_art *art, const char *name) {
    for (sward_preset *each = art->uniforms.items; each < SWARD_END(art->uniforms); each++)
        if (!strcmp(each->name, name))
            return each;
    return NULL;
}

bool sward_art_set_uniform(sward_art *art, const sward_preset *uniform) {
    sward_preset *known = find_uniform(art, uniform->name);
    if (known)
        *known = *uniform;
    return known || SWARD_PUSH(art->uniforms, *uniform);
}

static size_t give_numbers(const double *numbers, int32_t count, float value[4]) {
    for (int32_t i = 0; i < 4; i++)
        value[i] = i < count ? (float)numbers[i] : 0;
    return (size_t)count;
}

SWARD_PUBLIC size_t sward_art_uniform(const sward_art *art, const char *name, float value[4]) {
    const sward_preset *own = find_uniform(art, name);
    if (own)
        return give_numbers(own->value, own->count, value);
    for (size_t i = 0; i < SWARD_COUNT(stock_uniforms); i++)
        if (!strcmp(stock_uniforms[i].type.name, name))
            return give_numbers(stock_uniforms[i].usual, stock_uniforms[i].type.count, value);
    return give_numbers(NULL, 0, value);
}

/* Options */

SWARD_PUBLIC sward_art_options sward_art_defaults(void) {
    return (sward_art_options){-1, -1, -1, -1, -1, -1, -1, -1, .seed = -1};
}

bool sward_art_settings_take(sward_art_settings *all, const sward_art_options *options,
                             sward_error *error) {
    const double given[SWARD_ART_SETTINGS] = {[SWARD_WIDTH] = options->width,
                                              [SWARD_REPEAT] = options->repeat,
                                              [SWARD_OUTSET] = options->outset,
                                              [SWARD_TILE] = options->tile,
                                              [SWARD_CORNERS] = (double)options->corners - 1,
                                              [SWARD_DEPTH] = options->depth,
                                              [SWARD_BY_SLOPE] = -1,
                                              [SWARD_ROCK_FROM] = options->rock_from,
                                              [SWARD_ROOTS_FROM] = options->roots_from,
                                              [SWARD_SEED] = options->seed,
                                              [SWARD_DENSITY] = options->density,
                                              [SWARD_IS_NEAREST] = (double)options->filter - 1};
    for (size_t i = 0; i < SWARD_ART_SETTINGS; i++) {
        if (given[i] < 0)
            continue;
        if (!sward_value_check(&sward_art_definitions[i].type, given[i], error))
            return false;
        all->of[i].value = given[i];
        all->of[i].is_given = true;
    }
    return true;
}

/* Making one */

static bool add_image(sward_art *art, const sward_level_images *images,
                      const sward_level_image *image, const sward_art_settings *all,
                      uint32_t *index) {
    const size_t source = (size_t)(image - images->list.items);
    for (*index = 0; *index < art->sources.count; ++*index)
        if (art->sources.items[*index] == source)
            return true;
    return SWARD_PUSH(art->sources, source) &&
           SWARD_PUSH(art->images, (sward_art_image){image->pixels, image->wrap,
                                                     sward_level_image_is_nearest(image, all)});
}

static bool lay_style(sward_art *art, const sward_level_images *images,
                      const sward_art_settings *all, const sward_document *content,
                      uint32_t style) {
    laid_style *laid = &art->laid[style];
    sward_style_parts parts;
    sward_layout_parts(images, style, &parts);
    laid->params = sward_alloc(1, sizeof *laid->params);
    laid->parts = sward_alloc(parts.count, sizeof *laid->parts);
    if (!laid->params || !laid->parts)
        return false;
    sward_layout_params(images, all, content, style, laid->params);
    for (uint32_t i = 0; i < parts.count; i++) {
        laid->parts[i] = (sward_art_part){0, parts.items[i].role, parts.items[i].sway};
        if (!add_image(art, images, parts.items[i].image, all, &laid->parts[i].image))
            return false;
    }
    art->styles[style] =
        (sward_art_style){laid->name,          laid->parts,          parts.count,
                          laid->params->width, laid->params->tile.x, laid->params->depth};
    return true;
}

sward_art *sward_art_lay(const sward_level_images *images, const sward_art_settings *all,
                         const sward_document *content) {
    const sward_preset by_slope = {"u_by_slope", {all->of[SWARD_BY_SLOPE].value}, 1};
    sward_art *art = sward_alloc(1, sizeof *art);
    bool is_laid = art && sward_art_set_uniform(art, &by_slope);
    for (uint32_t i = 0; is_laid && i < content->styles.count; i++) {
        art->style_count++;
        memcpy(art->laid[i].name, content->styles.items[i].name, SWARD_NAME_SIZE);
        art->styles[i].name = art->laid[i].name;
        is_laid = !images->styles[i] || lay_style(art, images, all, content, i);
    }
    if (!is_laid)
        sward_art_destroy(art);
    return is_laid ? art : NULL;
}

void sward_art_take_pixels(sward_art *art, sward_level_images *images) {
    art->owns_pixels = true;
    for (size_t i = 0; i < art->sources.count; i++)
        images->list.items[art->sources.items[i]].pixels = (sward_image){0};
}

bool sward_art_add_backdrop(sward_art *art, const sward_theme *t, const sward_theme_item *item,
                            sward_image *image) {
    const sward_art_image layer = {*image, {true, false}, sward_theme_is_pixel_art(t)};
    if (!SWARD_PUSH(art->images, layer)) {
        sward_image_destroy(image);
        return false;
    }
    art->backdrops[art->backdrop_count] = sward_theme_backdrop(t, item, image);
    art->backdrops[art->backdrop_count++].image = (uint32_t)art->images.count - 1;
    return true;
}

SWARD_PUBLIC void sward_art_destroy(sward_art *art) {
    if (!art)
        return;
    for (size_t i = 0; art->owns_pixels && i < art->images.count; i++)
        sward_image_destroy(&art->images.items[i].image);
    for (size_t i = 0; i < art->style_count; i++) {
        sward_free(art->laid[i].params);
        sward_free(art->laid[i].parts);
    }
    sward_free(art->images.items);
    sward_free(art->sources.items);
    sward_free(art->uniforms.items);
    sward_free(art);
}

/* What is in it */

SWARD_PUBLIC const sward_art_image *sward_art_images(const sward_art *art, size_t *count) {
    *count = art->images.count;
    return art->images.items;
}

SWARD_PUBLIC const sward_art_style *sward_art_styles(const sward_art *art, size_t *count) {
    *count = art->style_count;
    return art->styles;
}

SWARD_PUBLIC bool sward_art_find_style(const sward_art *art, const char *name, uint32_t *style) {
    for (uint32_t i = 0; i < art->style_count; i++) {
        if (!strcmp(art->styles[i].name, name)) {
            *style = i;
            return true;
        }
    }
    return false;
}

SWARD_PUBLIC const sward_art_backdrop *sward_art_backdrops(const sward_art *art, size_t *count) {
    *count = art->backdrop_count;
    return art->backdrops;
}

const sward_style_params *sward_art_params(const sward_art *art, uint32_t style) {
    return art && style < art->style_count ? art->laid[style].params : NULL;
}

const sward_art_image *sward_art_part_image(const sward_art *art, uint32_t style, uint32_t part) {
    return style < art->style_count && part < art->styles[style].part_count
               ? &art->images.items[art->styles[style].parts[part].image]
               : NULL;
}
