#include "lib/formats/model/gltf/glossy.h"

#include <stdio.h>
#include <string.h>

#include "lib/formats/model/model_host.h"
#include "lib/formats/model/model_image.h"
#include "lib/texture/srgb.h"

#define DIELECTRIC_REFLECTION 0.04F
#define LEAST_METAL 0.25F /* a map with no more than this keeps its diffuse picture */

enum { ALPHA = 3 };

/* All that the new maps depend on. */
typedef struct recipe {
    uint32_t diffuse_image, specular_image;
    float diffuse[3];
    sward_glossy glossy;
} recipe;

static float brightest(const float colour[3]) {
    return (float)sward_max(colour[0], sward_max(colour[1], colour[2]));
}

/* A surface is metal as far as its colour is in its reflection. Gives that share. */
static float mix_in_metal(float colour[3], const float specular[3]) {
    const float shine = brightest(specular) - DIELECTRIC_REFLECTION;
    const float metal = shine > 0 ? shine / (shine + (float)sward_max(brightest(colour), 0)) : 0;
    for (size_t c = 0; c < 3; c++)
        colour[c] = sward_mix(colour[c], specular[c], metal);
    return metal;
}

static const uint8_t *texel_under(const sward_image *image, const sward_image *other,
                                  size_t texel) {
    static const uint8_t white[4] = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
    const size_t width = (size_t)other->width;
    return image ? sward_image_at(
                       image, (int32_t)(texel % width * (size_t)image->width / width),
                       (int32_t)(texel / width * (size_t)image->height / (size_t)other->height))
                 : white;
}

static uint8_t byte_of(float share) {
    return (uint8_t)(share > 0 ? sward_min(share, 1) * UINT8_MAX + 0.5 : 0);
}

/* Returns whether there is metal to speak of. */
static bool paint(const recipe *r, const sward_image *diffuse, const sward_image *specular,
                  sward_image *colours, sward_image *surface) {
    sward_srgb_tables srgb;
    sward_srgb_tables_fill(&srgb);
    bool has_metal = false;
    for (size_t i = 0; i < sward_image_bytes(colours) / 4; i++) {
        const uint8_t *texels[2] = {texel_under(diffuse, colours, i),
                                    texel_under(specular, colours, i)};
        float colour[3];
        float reflection[3];
        for (size_t c = 0; c < 3; c++) {
            colour[c] = r->diffuse[c] * srgb.light[texels[0][c]];
            reflection[c] = r->glossy.specular[c] * srgb.light[texels[1][c]];
        }
        const float metal = mix_in_metal(colour, reflection);
        has_metal |= metal > LEAST_METAL;
        for (size_t c = 0; c < 3; c++)
            colours->pixels[4 * i + c] = sward_srgb_byte(&srgb, colour[c]);
        colours->pixels[4 * i + ALPHA] = texels[0][ALPHA];
        const uint8_t finish[4] = {
            UINT8_MAX, byte_of(1 - r->glossy.gloss * (float)texels[1][ALPHA] / UINT8_MAX),
            byte_of(metal), UINT8_MAX};
        memcpy(surface->pixels + 4 * i, finish, sizeof finish);
    }
    return has_metal;
}

static uint32_t keep(sward_model *model, const recipe *r, const char *purpose,
                     sward_image *pixels) {
    sward_name name;
    snprintf(name.text, sizeof name.text, "%s-%zu.png", purpose, model->images.count);
    return sward_model_take_derived_image(model, name.text, pixels, r->diffuse_image,
                                          r->specular_image);
}

/* Gives twice the index of the surface map, plus 1 if a colour map follows it. */
static uint32_t make_maps(sward_model *model, const recipe *r) {
    const sward_image *specular = &model->images.items[r->specular_image].pixels;
    const sward_image *diffuse =
        r->diffuse_image == SWARD_NONE ? NULL : &model->images.items[r->diffuse_image].pixels;
    const sward_image *larger =
        diffuse && sward_image_bytes(diffuse) > sward_image_bytes(specular) ? diffuse : specular;
    sward_image colours = {0};
    sward_image surface = {0};
    uint32_t made = SWARD_NONE;
    if (sward_image_create(larger->width, larger->height, &colours, NULL) &&
        sward_image_create(larger->width, larger->height, &surface, NULL)) {
        const bool has_metal = paint(r, diffuse, specular, &colours, &surface);
        const uint32_t first = keep(model, r, "surface", &surface);
        if (first != SWARD_NONE && (!has_metal || keep(model, r, "colour", &colours) != SWARD_NONE))
            made = 2 * first + has_metal;
    }
    sward_image_destroy(&colours);
    sward_image_destroy(&surface);
    return made;
}

bool sward_glossy_convert(sward_model *model, const sward_glossy *glossy, const sward_map *map,
                          sward_lookup *known, sward_model_material *material) {
    sward_map *colours = &material->maps[SWARD_COLOUR_MAP];
    const bool has_map = map->image != SWARD_NONE;
    const bool has_colours = colours->image != SWARD_NONE;
    material->roughness = 1 - glossy->gloss * (has_map ? 0.5F : 1);
    if (!has_map && !has_colours)
        material->metal = mix_in_metal(material->colour, glossy->specular);
    if (!has_map || model->images.items[map->image].is_missing ||
        model->pixel_count > SWARD_MODEL_MAX_PIXELS)
        return true;

    const bool can_mix = !has_colours || (colours->uv_set == map->uv_set &&
                                          sward_maps_share_transform(colours, map) &&
                                          !model->images.items[colours->image].is_missing);
    const recipe r = {can_mix ? colours->image : SWARD_NONE,
                      map->image,
                      {material->colour[0], material->colour[1], material->colour[2]},
                      *glossy};
    uint32_t *made = sward_lookup_add(known, &r, sizeof r);
    if (!made || (*made == SWARD_NONE && (*made = make_maps(model, &r)) == SWARD_NONE))
        return false;
    material->maps[SWARD_SURFACE_MAP] = *map;
    material->maps[SWARD_SURFACE_MAP].image = *made / 2;
    material->roughness = 1;
    if (can_mix && *made % 2) {
        *colours = has_colours ? *colours : *map;
        colours->image = *made / 2 + 1;
        material->metal = material->colour[0] = material->colour[1] = material->colour[2] = 1;
    }
    return true;
}
