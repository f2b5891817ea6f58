/* A stone as a convex solid: at each texel, the lowest of a few planes is the face that shows. */
#include <math.h>

#include "demo/art/canvas.h"

enum { SIDES = 7, CROWNS = 3, FACES = SIDES + CROWNS };

/* In the stone's own units, its height is steepness * (reach - outward . point). */
typedef struct face {
    float outward[2], reach, steepness;
    float light; /* added to the tone */
} face;

static void cut_faces(canvas *c, const boulder *b, face faces[FACES]) {
    const float turn = canvas_random(c, 0, ART_TAU);
    for (int32_t i = 0; i < FACES; i++) {
        const bool is_side = i < SIDES;
        const float place = (float)i + canvas_random(c, -0.27F, 0.27F);
        const float even = turn + ART_TAU * place / (is_side ? SIDES : CROWNS);
        const float angle = even - 0.3F * b->squareness * sinf(4 * even);
        const float steepness =
            is_side ? canvas_random(c, 0.9F, 1.9F) : canvas_random(c, 0.12F, 0.36F);
        const float reach =
            is_side ? canvas_random(c, 0.78F, 0.98F) : canvas_random(c, 0.55F, 0.66F) / steepness;
        const float facing = -sinf(angle + b->tilt) - 0.3F * cosf(angle + b->tilt);
        faces[i] = (face){
            {cosf(angle), sinf(angle)}, reach, steepness, 0.3F * facing * sinf(atanf(steepness))};
    }
}

static float inset(const face *f, float u, float v) {
    return f->reach - f->outward[0] * u - f->outward[1] * v;
}

/* How far a point is inside the silhouette, whose corners are worn by `wear`. */
static float inside(const face faces[FACES], float u, float v, float wear) {
    float sum = 0;
    for (int32_t i = 0; i < SIDES; i++)
        sum += expf(-inset(&faces[i], u, v) / wear);
    return -wear * logf(sum);
}

/* The light on the face that shows, with a glint along its ridges. */
static float light_at(const face faces[FACES], float u, float v) {
    float heights[2] = {HUGE_VALF, HUGE_VALF};
    float lights[2] = {0, 0};
    for (int32_t i = 0; i < FACES; i++) {
        const float height = faces[i].steepness * inset(&faces[i], u, v);
        if (height >= heights[1])
            continue;
        const int32_t rank = height < heights[0] ? 0 : 1;
        heights[1] = heights[0];
        lights[1] = lights[0];
        heights[rank] = height;
        lights[rank] = faces[i].light;
    }
    const float ridge = sward_ease(0.05F, 0, heights[1] - heights[0]);
    const float glint = fmaxf(lights[0], lights[1]) + 0.4F * fabsf(lights[0] - lights[1]);
    return sward_mix(lights[0], glint, ridge * sward_ease(-0.05F, 0.2F, glint));
}

static void paint_texel(canvas *c, const boulder *b, const face faces[FACES], int32_t x,
                        int32_t y) {
    const float offset[2] = {(float)x - b->x, (float)y - b->y};
    const float u = (offset[0] * cosf(b->tilt) + offset[1] * sinf(b->tilt)) / b->x_radius;
    const float v = (offset[1] * cosf(b->tilt) - offset[0] * sinf(b->tilt)) / b->y_radius;
    if (u * u + v * v > 2.8F)
        return;
    canvas_shade(c, x, y,
                 0.55F * b->relief * sward_ease(-0.24F, 0.08F, inside(faces, u, v - 0.13F, 0.08F)));
    const float depth = inside(faces, u, v, 0.04F);
    if (depth < -0.04F)
        return;
    const float chip = canvas_noise(c, (float)x, (float)y, c->width / 32, c->height / 32, 3, 311);
    const float stain = canvas_noise(c, (float)x, (float)y, c->width / 128, c->height / 32, 2, 312);
    const float light = light_at(faces, u + 0.03F * chip, v + 0.05F * stain) - 0.08F * v;
    const float tone = b->tone + b->relief * light + 0.016F * chip + 0.03F * stain;
    canvas_dab(c, x, y, ramp_at(b->shades, tone),
               sward_clampf((depth + 0.018F * chip) * b->y_radius, 0, 1), tone);
}

void canvas_boulder(canvas *c, const boulder *b) {
    face faces[FACES];
    cut_faces(c, b, faces);
    const float across = 1.7F * hypotf(b->x_radius, b->y_radius * sinf(b->tilt));
    const float down = 1.7F * hypotf(b->y_radius, b->x_radius * sinf(b->tilt));
    for (int32_t y = (int32_t)(b->y - down); (float)y <= b->y + down; y++)
        for (int32_t x = (int32_t)(b->x - across); (float)x <= b->x + across; x++)
            paint_texel(c, b, faces, x, y);
}
