/* The garden's solid things: bricks, dressed stone, a glazed pot and a toadstool. */
#include <math.h>

#include "demo/art/pictures.h"
#include "demo/garden/measures.h"
#include "lib/base/alloc.h"

static const ramp brick_shades = {{0x5A2F33, 0xAE5940, 0xDB8C5A, 0xF3C28E}};
static const ramp limestone_shades = {{0x5E5058, 0xA8947E, 0xE2CBA2, 0xF8ECCC}};
static const ramp glaze_shades = {{0x14304F, 0x1F5C8A, 0x3A93B5, 0x9AD6DC}};

/* How far inside a rectangle with round corners a point is, from its middle. */
static float within_brick(float x, float y, float half_length, float half_height) {
    const float corner = 0.4F * half_height;
    const float out[2] = {fabsf(x) - half_length + corner, fabsf(y) - half_height + corner};
    return corner - hypotf(fmaxf(out[0], 0), fmaxf(out[1], 0)) - fminf(fmaxf(out[0], out[1]), 0);
}

static void lay_brick_texel(canvas *c, int32_t i, int32_t j) {
    const float x = (float)i;
    const float y = (float)j;
    const float length = (float)c->width / BRICKS_A_TILE;
    const float height = (float)c->height / COURSES_A_TILE;
    const uint32_t course = (uint32_t)(y / height);
    const float along = x / length + (course % 2 ? 0 : 0.5F);
    const uint32_t hash = sward_hash(31 * course + (uint32_t)along % BRICKS_A_TILE + 5);
    const float u = along - floorf(along) - 0.5F;
    const float v = y / height - (float)course - 0.5F;
    const float chips = sward_ease(0.25F, 0.9F, canvas_noise(c, x, y, 22, 11, 2, 401));
    const float inside =
        within_brick(u * length, v * height, length / 2 - 4.5F, height / 2 - 4.5F) - 7 * chips +
        1.2F * canvas_noise(c, x, y, 40, 20, 1, 402);
    const float flake = sward_ease(0.3F, 0.38F, canvas_noise(c, x, y, 12, 12, 2, hash % 16));
    const float tone = 0.56F + 0.2F * byte_of(hash, 0) + 0.05F * flake - 0.08F * v +
                       0.05F * canvas_noise(c, x, y, 10, 8, 1, 403) +
                       0.07F * sward_ease(12, 5, inside);
    const float face = 0.72F + 0.2F * byte_of(hash, 1) + 0.5F * u * byte_of(hash, 2) +
                       0.25F * v * byte_of(hash, 3) - 0.06F * flake;
    canvas_dab(c, i, j, ramp_at(&limestone_shades, 0.1F + 0.3F * sward_ease(0, -7, inside)), 1,
               0.15F);
    canvas_dab(c, i, j, ramp_at(&brick_shades, tone), sward_ease(-1, 2, inside),
               sward_mix(0.15F, face, sward_ease(-5, 13, inside)));
}

void paint_bricks(canvas *c) {
    for (int32_t y = 0; y < c->height; y++)
        for (int32_t x = 0; x < c->width; x++)
            lay_brick_texel(c, x, y);
}

/* It has weathered in thin layers. */
void paint_limestone(canvas *c) {
    for (int32_t j = 0; j < c->height; j++) {
        for (int32_t i = 0; i < c->width; i++) {
            const float wear = canvas_noise(c, (float)i, (float)j, 3, 4, 3, 411);
            const float layers = sward_ease(-0.36F, -0.3F, wear) + sward_ease(0.24F, 0.3F, wear);
            const float tone =
                0.63F + 0.035F * layers + 0.06F * canvas_noise(c, (float)i, (float)j, 3, 3, 2, 412);
            canvas_dab(c, i, j, ramp_at(&limestone_shades, tone), 1, 0.4F + 0.12F * layers);
        }
    }
    for (int32_t i = 0; i < 60; i++) {
        const float x = canvas_random(c, 0, (float)c->width);
        const float y = canvas_random(c, 0, (float)c->height);
        const float radius = canvas_random(c, 3, 7);
        canvas_blot(c, &(blot){x, y, 1.4F * radius, radius, 0.6F, 0.5F, 0.2F,
                               ramp_at(&limestone_shades, 0.4F)});
    }
}

/* From the inside of the rim down to the foot, where the glaze has run short of the clay. */
void paint_pot(canvas *c) {
    const colour slip = colour_of(0xF6EBD0);
    for (int32_t j = 0; j < c->height; j++) {
        for (int32_t i = 0; i < c->width; i++) {
            const float u = (float)i / (float)c->width;
            const float v = (float)j / (float)c->height;
            const float runs = canvas_noise(c, (float)i, (float)j, 9, 1, 2, 421);
            const float wave = fabsf(v - 0.53F - 0.045F * sinf(2 * ART_TAU * u));
            const float rules = fabsf(fabsf(v - 0.53F) - 0.105F);
            canvas_dab(c, i, j, ramp_at(&glaze_shades, 0.78F - 0.45F * v + 0.05F * runs), 1, 1);
            canvas_dab(c, i, j, slip,
                       sward_ease(0.016F, 0.012F, wave) + sward_ease(0.01F, 0.006F, rules), 1);
            canvas_dab(c, i, j, ramp_at(&brick_shades, 0.62F),
                       sward_ease(0.86F, 0.87F, v + 0.04F * runs), 1);
        }
    }
    for (int32_t i = 0; i < 4; i++)
        canvas_blot(c, &(blot){(float)c->width * ((float)i + 0.5F) / 4,
                               (float)c->height * (i % 2 ? 0.57F : 0.49F), 9, 9, 0.1F, 1, 1,
                               colour_of(0xF2B233)});
}

/* From the crown of the cap to the foot of the stem. */
void paint_toadstool(canvas *c) {
    static const ramp cap_shades = {{0x8F2430, 0xC9372F, 0xE5533A, 0xF58A4E}};
    static const float spots[][4] = {
        {0.25F, 0.15F, 0.19F, 0.033F}, {0.72F, 0.26F, 0.11F, 0.033F}, {0.2F, 0.33F, 0.07F, 0.024F}};
    const colour flesh = colour_of(0xFBF0D8);
    const float width = (float)c->width;
    const float height = (float)c->height;
    for (int32_t y = 0; y < c->height; y++) {
        const float v = (float)y / height;
        const colour paint =
            colour_mix(ramp_at(&cap_shades, 0.85F - 1.3F * v), flesh, sward_ease(0.4F, 0.42F, v));
        for (int32_t x = 0; x < c->width; x++)
            canvas_dab(c, x, y, paint, 1, 1);
    }
    for (size_t i = 0; i < SWARD_COUNT(spots); i++)
        canvas_blot(c, &(blot){width * spots[i][0], height * spots[i][1], width * spots[i][2],
                               height * spots[i][3], 0.1F, 1, 1, flesh});
}
