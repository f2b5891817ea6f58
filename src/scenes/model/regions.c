#include "scenes/model/regions.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SOLID = 128,
    /* How far a colour may be from a region's, summed over the channels: a soft brush's edge. */
    TOLERANCE = 128,
};

static int32_t difference(const char *hex, const uint8_t rgb[3]) {
    const uint32_t colour = (uint32_t)strtoul(hex, NULL, 16);
    int32_t sum = 0;
    for (uint32_t c = 0; c < 3; c++)
        sum += abs((int32_t)(colour >> (16 - 8 * c) & UINT8_MAX) - rgb[c]);
    return sum;
}

sward_name region_at(const arguments *given, const sward_image *mask, const sward_model *model,
                     const sward_model_pick *pick) {
    sward_name name = {""};
    if (!mask->pixels || !pick->spot.has_uv)
        return name;
    int32_t texel[2];
    const uint8_t *rgba = sward_map_texel(
        &sward_picked_material(model, pick)->maps[SWARD_COLOUR_MAP], mask, pick->spot.uv, texel);
    if (rgba[3] < SOLID)
        return name;
    snprintf(name.text, sizeof name.text, "#%02x%02x%02x", rgba[0], rgba[1], rgba[2]);
    int32_t least = TOLERANCE;
    const char *region = NULL;
    for (size_t i = 0; (region = argument_nth(given, &OPT_REGION, i)); i++) {
        const char *equals = strrchr(region, '=');
        const int32_t off = difference(equals + 2, rgba);
        if (off < least) {
            least = off;
            snprintf(name.text, sizeof name.text, "%.*s", (int)(equals - region), region);
        }
    }
    return sward_name_of(name.text);
}
