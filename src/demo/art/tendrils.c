/* Brushes for what hangs: roots and leafy vines. */
#include <math.h>

#include "demo/art/pictures.h"

typedef struct tendril {
    float x, y, length, width;
    float lean;               /* how far it swings aside before it falls straight */
    float sway, waves, phase; /* its meander */
    float buried;             /* how much darker it is where it starts */
    float sag;                /* 1 brings its tip back to the height that it left */
} tendril;

static tendril sprout(canvas *c, float x, float y, float length, float width, float lean) {
    tendril t = {x, y, length, width, lean, 0, 0, 0, 0, 0};
    t.sway = length * canvas_random(c, 0.05F, 0.09F);
    t.waves = canvas_random(c, 1.1F, 1.9F);
    t.phase = canvas_random(c, 0, ART_TAU);
    return t;
}

static float x_at(const tendril *t, float along) {
    const float turn = t->phase + ART_TAU * t->waves * along;
    return t->x + t->lean * along * (2 - along) +
           t->sway * sqrtf(along) * (sinf(turn) + 0.22F * sinf(2.3F * turn));
}

static float y_at(const tendril *t, float along) {
    return t->y + t->length * along * (1 - t->sag * along);
}

/* Three passes, each narrower, lighter and further to the left, make it round. */
static void stroke(canvas *c, const tendril *t, const ramp *shades, float tone) {
    for (int32_t pass = 0; pass < 3; pass++) {
        for (int32_t step = 0; (float)step < 2 * t->length; step++) {
            const float along = (float)step / (2 * t->length);
            const float whole = sward_mix(2 + 3 * t->sag, t->width / 2, powf(1 - along, 1.3F));
            const float radius = whole * (1 - 0.33F * (float)pass);
            const float shift = 0.6F * (whole - radius);
            const float lit =
                tone + 0.15F * (float)(pass - 1) - t->buried * sward_ease(60, 0, along * t->length);
            canvas_blot(c, &(blot){x_at(t, along) - shift, y_at(t, along) - shift, radius, radius,
                                   0.2F, 1, 0, ramp_at(shades, lit)});
        }
    }
}

void canvas_root(canvas *c, float x, float y, float length, float width, float tone) {
    tendril root = sprout(c, x, y, length, width, length * canvas_random(c, -0.42F, 0.42F));
    root.buried = 0.3F;
    const int32_t forks = (int32_t)(width / 11);
    for (int32_t i = 0; i < forks; i++) {
        const float along = 0.2F + 0.5F * ((float)i + canvas_random(c, 0, 1)) / (float)forks;
        const float reach = (1 - along) * length * canvas_random(c, 0.4F, 0.7F);
        const float lean = reach * canvas_random(c, 0.4F, 0.8F) * (i % 2 ? 1.0F : -1.0F);
        const tendril fork = sprout(c, x_at(&root, along), y_at(&root, along), reach,
                                    0.55F * width * (1 - along), lean);
        stroke(c, &fork, &root_shades, tone - 0.05F);
    }
    stroke(c, &root, &root_shades, tone);
}

void canvas_swag(canvas *c, float x, float y, float depth, float tone) {
    tendril loop = sprout(c, x, y, 4 * depth, 22, depth * canvas_random(c, 1.6F, 2.2F));
    loop.sway /= 3;
    loop.sag = 1;
    stroke(c, &loop, &root_shades, tone);
}

void canvas_vine(canvas *c, float x, float y, float length) {
    const tendril stem = sprout(c, x, y, length, 9, 0);
    stroke(c, &stem, &grass_shades, 0.3F);
    const int32_t leaves = (int32_t)(length / 17);
    for (int32_t i = leaves; i > 0; i--) {
        const float along = (float)i / (float)leaves;
        const float side = i % 2 ? 1.0F : -1.0F;
        const float tone = 0.5F + 0.22F * along + canvas_random(c, -0.1F, 0.1F);
        blade leaf = {.shades = &grass_shades, .root_tone = tone - 0.08F, .tip_tone = tone + 0.2F};
        leaf.width = sward_mix(27, 16, along);
        leaf.length = 1.45F * leaf.width;
        leaf.x = x_at(&stem, along) + 0.45F * side * leaf.width;
        leaf.y = y_at(&stem, along);
        leaf.angle = side * canvas_random(c, 1.7F, 2.3F);
        leaf.curl = 0.6F * side;
        canvas_blade(c, &leaf);
    }
}
