#include "import/look.h"

#include <stdio.h>
#include <string.h>

#include "platform/path.h"

enum { RED, GREEN, BLUE, ALPHA };
enum { NEARLY_CLEAR = 16, HALF_CLEAR = 128, NEARLY_SOLID = 240 };

/* Of the texels that show, a cut-out has fewer than this that are partly clear. */
#define MOST_FRINGE 0.3

typedef struct alpha_census {
    size_t texels, holes, partly_clear, solid;
} alpha_census;

look look_defaults(void) {
    look plain = {.material = sward_model_material_defaults()};
    plain.material.is_double_sided = true;
    for (size_t i = 0; i < LOOK_LAYERS; i++)
        plain.layers[i] = sward_map_of(SWARD_NONE);
    return plain;
}

void look_place_map(sward_map *map, const float scale[2], float turn, const float move[2]) {
    const float c = cosf(turn);
    const float s = sinf(turn);
    const float u[3] = {c * scale[0], -s * scale[1], move[0] + (1 - c + s) / 2};
    const float v[3] = {s * scale[0], c * scale[1], move[1] + (1 - c - s) / 2};
    const float flipped[2][3] = {{u[0], 0 - u[1], u[1] + u[2]}, {0 - v[0], v[1], 1 - v[1] - v[2]}};
    memcpy(map->transform, flipped, sizeof flipped);
}

bool look_load(look *to, look_layer layer, const char *name, const sward_model_host *host,
               sward_model *model) {
    sward_model_host quiet = *host;
    quiet.warn = NULL;
    const size_t known = model->images.count;
    const uint32_t image =
        sward_model_load_image(model, layer == LOOK_COLOUR ? host : &quiet, name);
    if (layer != LOOK_COLOUR && image == known && model->images.items[image].is_missing)
        sward_host_warn(host, "the texture '%s' is left out, since it is missing or broken",
                        sward_name_of(name).text);
    to->layers[layer].image = image;
    return image != SWARD_NONE;
}

static alpha_census count_alpha(const sward_image *image) {
    alpha_census census = {.texels = sward_image_bytes(image) / 4};
    for (size_t i = 0; i < census.texels; i++) {
        const uint8_t alpha = image->pixels[i * 4 + ALPHA];
        census.holes += alpha < HALF_CLEAR;
        census.partly_clear += alpha > NEARLY_CLEAR && alpha < NEARLY_SOLID;
        census.solid += alpha >= NEARLY_SOLID;
    }
    return census;
}

/* A checker would only confuse as anything but a colour. */
static uint32_t image_if_found(const sward_model *model, const sward_map *map) {
    const bool is_found = map->image != SWARD_NONE && !model->images.items[map->image].is_missing;
    return is_found ? map->image : SWARD_NONE;
}

typedef struct channel_source {
    uint32_t image; /* SWARD_NONE is white */
    size_t channel;
} channel_source;

static void copy_channel(const sward_image *from, size_t channel, sward_image *to, size_t place) {
    for (int32_t y = 0; y < to->height; y++) {
        const int32_t row = (int32_t)((int64_t)y * from->height / to->height);
        for (int32_t x = 0; x < to->width; x++) {
            const int32_t column = (int32_t)((int64_t)x * from->width / to->width);
            sward_image_at(to, x, y)[place] = sward_image_at(from, column, row)[channel];
        }
    }
}

/* An image as large as the larger of its one or two sources, named after them. */
static uint32_t merge(sward_model *model, const channel_source sources[4], const char *purpose) {
    const sward_image *largest = NULL;
    path name = path_of(purpose);
    uint32_t parents[2] = {SWARD_NONE, SWARD_NONE};
    for (size_t i = 4; i-- > 0;) {
        if (sources[i].image == SWARD_NONE || sources[i].image == parents[0])
            continue;
        parents[1] = parents[0];
        const sward_model_image *image = &model->images.items[parents[0] = sources[i].image];
        if (!largest || sward_image_bytes(&image->pixels) > sward_image_bytes(largest))
            largest = &image->pixels;
        const path stem = path_stem(image->name);
        const path rest = name;
        snprintf(name.text, sizeof name.text, "%.200s-%.300s", stem.text, path_name(rest.text));
    }
    const uint32_t known = sward_model_find_image(model, name.text);
    if (known != SWARD_NONE)
        return known;
    sward_image merged;
    if (!largest || !sward_image_create(largest->width, largest->height, &merged, NULL))
        return SWARD_NONE;
    memset(merged.pixels, UINT8_MAX, sward_image_bytes(&merged));
    for (size_t i = 0; i < 4; i++)
        if (sources[i].image != SWARD_NONE)
            copy_channel(&model->images.items[sources[i].image].pixels, sources[i].channel, &merged,
                         i);
    return sward_model_take_derived_image(model, name.text, &merged, parents[0], parents[1]);
}

/* An opacity map speaks through its alpha if it has any, and otherwise through its grey. */
static bool add_opacity(const look *from, sward_model *model, sward_map *map) {
    const uint32_t colour = from->layers[LOOK_COLOUR].image;
    const uint32_t opacity = image_if_found(model, &from->layers[LOOK_OPACITY]);
    if (opacity == SWARD_NONE || opacity == colour)
        return true;
    const alpha_census census = count_alpha(&model->images.items[opacity].pixels);
    const channel_source sources[] = {{colour, RED},
                                      {colour, GREEN},
                                      {colour, BLUE},
                                      {opacity, census.solid < census.texels ? ALPHA : GREEN}};
    if (colour == SWARD_NONE)
        *map = from->layers[LOOK_OPACITY];
    map->image = merge(model, sources, "opacity.png");
    return map->image != SWARD_NONE;
}

static bool add_surface(const look *from, sward_model *model, sward_model_material *material) {
    const uint32_t roughness = image_if_found(model, &from->layers[LOOK_ROUGHNESS]);
    const uint32_t metal = image_if_found(model, &from->layers[LOOK_METAL]);
    if (roughness == SWARD_NONE && metal == SWARD_NONE)
        return true;
    material->roughness = roughness == SWARD_NONE ? material->roughness : 1;
    material->metal = metal == SWARD_NONE ? material->metal : 1;
    const channel_source sources[] = {
        {SWARD_NONE, RED}, {roughness, GREEN}, {metal, BLUE}, {SWARD_NONE, ALPHA}};
    sward_map *map = &material->maps[SWARD_SURFACE_MAP];
    *map = from->layers[roughness == SWARD_NONE ? LOOK_METAL : LOOK_ROUGHNESS];
    const char *purpose = metal == SWARD_NONE       ? "roughness.png"
                          : roughness == SWARD_NONE ? "metal.png"
                                                    : "surface.png";
    if (roughness != metal)
        map->image = merge(model, sources, purpose);
    return map->image != SWARD_NONE;
}

static bool add_bump(const look *from, sward_model *model, sward_map *map) {
    if (image_if_found(model, &from->layers[LOOK_BUMP]) == SWARD_NONE)
        return true;
    *map = from->layers[LOOK_BUMP];
    map->image = sward_model_bump_image(model, map->image);
    return map->image != SWARD_NONE;
}

static sward_alpha_mode alpha_mode_of(const sward_model_material *material,
                                      const sward_model *model, bool has_opacity_map) {
    const uint32_t image = material->maps[SWARD_COLOUR_MAP].image;
    if (material->colour[ALPHA] < 1)
        return SWARD_BLENDED;
    if (image == SWARD_NONE)
        return SWARD_OPAQUE;
    const alpha_census census = count_alpha(&model->images.items[image].pixels);
    const bool is_hazy =
        (double)census.partly_clear > MOST_FRINGE * (double)(census.partly_clear + census.solid);
    if (has_opacity_map && is_hazy)
        return SWARD_BLENDED;
    /* An alpha channel that nothing asks for, and that would hide all, holds something else. */
    const bool has_holes = census.holes && (has_opacity_map || census.holes < census.texels);
    return has_holes ? SWARD_MASKED : SWARD_OPAQUE;
}

uint32_t look_add(const look *from, sward_model *model) {
    sward_model_material material = from->material;
    material.maps[SWARD_COLOUR_MAP] = from->layers[LOOK_COLOUR];
    if (image_if_found(model, &from->layers[LOOK_EMISSION]) != SWARD_NONE)
        material.maps[SWARD_EMISSION_MAP] = from->layers[LOOK_EMISSION];
    else if (from->layers[LOOK_EMISSION].image != SWARD_NONE)
        memset(material.emission, 0, sizeof material.emission);
    if (image_if_found(model, &from->layers[LOOK_OCCLUSION]) != SWARD_NONE)
        material.maps[SWARD_OCCLUSION_MAP] = from->layers[LOOK_OCCLUSION];
    if (!add_opacity(from, model, &material.maps[SWARD_COLOUR_MAP]) ||
        !add_bump(from, model, &material.maps[SWARD_NORMAL_MAP]) ||
        !add_surface(from, model, &material))
        return SWARD_NONE;
    for (size_t i = 0; i < SWARD_COUNT(material.colour); i++)
        material.colour[i] = sward_clampf(material.colour[i], 0, 1);
    for (size_t i = 0; i < SWARD_COUNT(material.emission); i++)
        material.emission[i] = fmaxf(material.emission[i], 0);
    material.roughness = sward_clampf(material.roughness, 0, 1);
    material.metal = sward_clampf(material.metal, 0, 1);
    material.alpha_mode =
        alpha_mode_of(&material, model, from->layers[LOOK_OPACITY].image != SWARD_NONE);
    return SWARD_PUSH(model->materials, material) ? (uint32_t)model->materials.count - 1
                                                  : SWARD_NONE;
}
