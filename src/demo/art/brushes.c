#include <math.h>

#include "demo/art/canvas.h"

void canvas_blot(canvas *c, const blot *b) {
    for (int32_t y = (int32_t)floorf(b->y - b->y_radius); (float)y <= b->y + b->y_radius; y++) {
        for (int32_t x = (int32_t)floorf(b->x - b->x_radius); (float)x <= b->x + b->x_radius; x++) {
            const float out =
                hypotf(((float)x - b->x) / b->x_radius, ((float)y - b->y) / b->y_radius);
            canvas_dab(c, x, y, b->paint, b->opacity * sward_ease(1, 0.999F - b->softness, out),
                       b->height);
        }
    }
}

/* One cross-section. The left half catches the light, as if the blade were folded. */
static void blade_section(canvas *c, const blade *b, float angle, float radius, float tone) {
    for (int32_t y = (int32_t)floorf(b->y - radius - 1); (float)y <= b->y + radius + 1; y++) {
        for (int32_t x = (int32_t)floorf(b->x - radius - 1); (float)x <= b->x + radius + 1; x++) {
            const float offset[2] = {(float)x - b->x, (float)y - b->y};
            const float cover = sward_clampf(radius + 0.5F - hypotf(offset[0], offset[1]), 0, 1);
            if (cover == 0)
                continue;
            const float across = offset[0] * cosf(angle) + offset[1] * sinf(angle);
            const float lit = tone - 0.045F * sward_clampf(across, -1, 1);
            canvas_dab(c, x, y, ramp_at(b->shades, lit), cover, tone);
        }
    }
}

blade canvas_blade(canvas *c, const blade *b) {
    blade at = *b;
    for (int32_t step = 0; (float)step < b->length; step++) {
        const float t = (float)step / b->length;
        const float angle = b->angle + b->curl * t * t;
        blade_section(c, &at, angle, b->width / 2 * (1 - t * t),
                      sward_mix(b->root_tone, b->tip_tone, t));
        at.x += sinf(angle);
        at.y -= cosf(angle);
    }
    return at;
}

void canvas_pebble(canvas *c, float x, float y, float radius, const ramp *shades, float tone) {
    const float squash = canvas_random(c, 0.6F, 0.85F);
    const float tilt = canvas_random(c, -0.3F, 0.3F);
    const float phase = canvas_random(c, 0, ART_TAU);
    canvas_blot(c, &(blot){x + 0.15F * radius, y + 0.3F * radius, 1.35F * radius,
                           1.35F * radius * squash, 0.5F, 0.55F, 0.2F, ramp_at(shades, 0)});
    const int32_t reach = (int32_t)(1.4F * radius) + 1;
    for (int32_t j = -reach; j <= reach; j++) {
        for (int32_t i = -reach; i <= reach; i++) {
            const float u = (float)i / radius;
            const float v = ((float)j / radius + tilt * u) / squash;
            const float angle = atan2f(v, u);
            const float out = hypotf(u, v) * (1 + 0.07F * sinf(3 * angle + phase) +
                                              0.04F * sinf(5 * angle - 2 * phase));
            const float light = -0.45F * u - 0.8F * v;
            const float lit = tone + 0.08F * light + 0.14F * sward_ease(0.45F, 0.6F, light) -
                              0.16F * sward_ease(-0.3F, -0.55F, light);
            canvas_dab(c, (int32_t)x + i, (int32_t)y + j, ramp_at(shades, lit),
                       sward_clampf((1 - out) * radius, 0, 1), 1 - 0.4F * out * out);
        }
    }
}

void canvas_flower(canvas *c, float x, float y, float radius, colour petals) {
    const float turn = canvas_random(c, 0, ART_TAU);
    for (int32_t petal = 0; petal < 5; petal++) {
        const float angle = turn + ART_TAU * (float)petal / 5;
        const colour lit = colour_scale(petals, 0.93F - 0.07F * sinf(angle));
        canvas_blot(c, &(blot){x + 0.58F * radius * cosf(angle), y + 0.52F * radius * sinf(angle),
                               0.45F * radius, 0.42F * radius, 0.15F, 1, 1, lit});
    }
    canvas_blot(c, &(blot){x, y, 0.3F * radius, 0.3F * radius, 0.2F, 1, 1, colour_of(0xF2B233)});
}
