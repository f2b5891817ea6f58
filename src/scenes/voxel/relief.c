#include "scenes/voxel/relief.h"

#define FAINT_SHARE 0.15 /* of the way from black to white */
#define FAINT_VOXELS 10

typedef struct greys {
    uint32_t darkest, span;
} greys;

static size_t pixel_count(const sward_grey_image *image) {
    return (size_t)image->width * (size_t)image->height;
}

static greys greys_of(const sward_grey_image *image) {
    uint32_t darkest = UINT16_MAX;
    uint32_t lightest = 0;
    for (size_t i = 0; i < pixel_count(image); i++) {
        darkest = image->pixels[i] < darkest ? image->pixels[i] : darkest;
        lightest = image->pixels[i] > lightest ? image->pixels[i] : lightest;
    }
    return (greys){darkest, lightest - darkest};
}

bool relief_stretch(const sward_grey_image *heights, sward_grey_image *stretched) {
    const greys used = greys_of(heights);
    *stretched = *heights;
    stretched->pixels = sward_alloc(pixel_count(heights), sizeof *stretched->pixels);
    for (size_t i = 0; stretched->pixels && i < pixel_count(heights); i++) {
        const uint32_t grey = heights->pixels[i];
        stretched->pixels[i] =
            (uint16_t)(used.span ? (grey - used.darkest) * UINT16_MAX / used.span : grey);
    }
    return stretched->pixels != NULL;
}

void relief_advise(const sward_grey_image *heights, const char *file, stage *s) {
    const double share = (double)greys_of(heights).span / UINT16_MAX;
    const double voxels = share * settings_number(&s->settings, SET_HEIGHTMAP_HEIGHT);
    if (share > 0 && share < FAINT_SHARE && voxels < FAINT_VOXELS)
        stage_tell(s, false,
                   "%s: its greys are close together, so it rises only %.2g voxels; the setting "
                   "heightmap.stretch spreads them",
                   file, voxels);
}
