/* Brushes for rounded things: heaps, spikes and stems. */
#include <math.h>

#include "demo/art/themes/stroke_brushes.h"

typedef struct heap_point {
    float depth; /* inside the outline */
    float light; /* -1 to 1 */
} heap_point;

/* A smooth union, in which each lump has as much say in the light as it has in the depth. */
static heap_point heap_at(const padding *p, const lump *lumps, size_t count, float x, float y) {
    float sum = 1e-20F;
    float light = 0;
    for (const lump *l = lumps; l < lumps + count; l++) {
        const float cosine = cosf(l->tilt);
        const float sine = sinf(l->tilt);
        const float u = ((x - l->x) * cosine + (y - l->y) * sine) / l->x_radius;
        const float v = ((y - l->y) * cosine - (x - l->x) * sine) / l->y_radius;
        const float depth = (1 - sqrtf(u * u + v * v)) * fminf(l->x_radius, l->y_radius);
        const float weight = expf(sward_clampf(depth / p->blend, -60, 60));
        sum += weight;
        light -= weight * (0.5F * (u * cosine - v * sine) + 0.85F * (u * sine + v * cosine));
    }
    return (heap_point){p->blend * logf(sum), light / sum};
}

static void heap_texel(canvas *c, const padding *p, const lump *lumps, size_t count, int32_t x,
                       int32_t y) {
    const heap_point at = heap_at(p, lumps, count, (float)x, (float)y);
    if (at.depth < -18)
        return;
    const float grain =
        sward_fractal2((float)(x & (c->width - 1)) / 32, (float)y / 32, c->width / 32, 0, 2, 501);
    canvas_shade(c, x, y,
                 p->shadow * sward_ease(-18, 2, at.depth) * sward_ease(0.3F, -0.6F, at.light));
    const float light = at.light + 0.012F * p->ragged * grain;
    const float tone =
        p->tone + p->relief * (0.22F * light - 0.2F * sward_ease(-0.1F, -0.4F, light) +
                               0.14F * sward_ease(-0.75F, -1.05F, light));
    canvas_dab(c, x, y, ramp_at(p->shades, tone), sward_clampf(at.depth + p->ragged * grain, 0, 1),
               0);
}

void stroke_heap(canvas *c, const padding *p, const lump *lumps, size_t count) {
    float box[4] = {lumps->x, lumps->y, lumps->x, lumps->y};
    for (const lump *l = lumps; l < lumps + count; l++) {
        /* Blending swells a thin lump most along its length. */
        const float swell = 3 * p->blend / fminf(l->x_radius, l->y_radius);
        const float reach = (1.2F + swell) * fmaxf(l->x_radius, l->y_radius) + 24;
        box[0] = fminf(box[0], l->x - reach);
        box[1] = fminf(box[1], l->y - reach);
        box[2] = fmaxf(box[2], l->x + reach);
        box[3] = fmaxf(box[3], l->y + reach);
    }
    for (int32_t y = (int32_t)box[1]; (float)y < box[3]; y++)
        for (int32_t x = (int32_t)box[0]; (float)x < box[2]; x++)
            heap_texel(c, p, lumps, count, x, y);
}

/* `across` is -1 to 1. Light on the left, a dark core, and reflected light on the right. */
static float cylinder_light(float across) {
    return -0.1F * across + 0.2F * sward_ease(-0.2F, -0.4F, across) -
           0.14F * sward_ease(0.1F, 0.3F, across) + 0.2F * sward_ease(0.65F, 0.95F, across);
}

void stroke_spike(canvas *c, const spike *s) {
    const uint32_t seed = c->random++;
    const float length = fabsf(s->length);
    for (int32_t step = 0; (float)step < length; step++) {
        const float t = (float)step / length;
        const float along = (float)step / s->width;
        const float ring = s->knobbly * sward_fractal2(2.6F * along, 0.5F, 0, 0, 3, seed);
        const float point = sward_mix(1 - t, sqrtf(1 - powf(t, 14)), 0.1F + 0.07F * s->knobbly);
        const float taper = 0.58F * point + 0.42F * powf(1 - t, 3);
        const float half = s->width / 2 * taper * (1 + 0.3F * ring);
        const float middle =
            s->x + 0.1F * s->knobbly * half * sward_noise2(1.5F * along, 7.5F, 0, 0, seed);
        const int32_t y = (int32_t)s->y + (s->length < 0 ? -step : step);
        for (int32_t x = (int32_t)floorf(middle - half); (float)x <= middle + half + 1; x++) {
            const float across = sward_clampf(((float)x - middle) / (half + 0.5F), -1, 1);
            const float flute = sward_noise2(3.5F * across, 1.2F * along, 0, 0, seed + 1);
            const float band = sward_noise2(5 * along - 0.7F * sqrtf(1 - across * across),
                                            0.4F * across, 0, 0, seed + 2);
            const float light =
                cylinder_light(across + s->knobbly * (0.3F * flute + 0.22F * band)) +
                0.05F * s->knobbly * sward_ease(0.2F, 0.3F, band);
            canvas_dab(
                c, x, y,
                ramp_at(s->shades, sward_mix(s->root_tone, s->tip_tone, t) + s->relief * light),
                sward_clampf(half + 0.5F - fabsf((float)x - middle), 0, 1), 0);
        }
    }
}

static float on_curve(const float points[3], float t) {
    return sward_mix(sward_mix(points[0], points[1], t), sward_mix(points[1], points[2], t), t);
}

/* Each pass is narrower, lighter and nearer to the light, which makes it round. */
void stroke_limb(canvas *c, const limb *l) {
    enum { PASSES = 4 };
    const float length =
        hypotf(l->x[1] - l->x[0], l->y[1] - l->y[0]) + hypotf(l->x[2] - l->x[1], l->y[2] - l->y[1]);
    for (int32_t pass = 0; pass < PASSES; pass++) {
        for (int32_t step = 0; (float)step <= length; step++) {
            const float t = (float)step / length;
            const float whole = sward_mix(l->widths[0], l->widths[1], t * (2 - t)) / 2;
            const float radius = whole * (1 - 0.23F * (float)pass);
            const float shift = 0.6F * (whole - radius);
            const float tone = sward_mix(l->tones[0], l->tones[1], t) + 0.09F * ((float)pass - 2);
            canvas_blot(c, &(blot){on_curve(l->x, t) - shift, on_curve(l->y, t) - shift, radius,
                                   radius, 0.1F, 1, 0, ramp_at(l->shades, tone)});
        }
    }
}
