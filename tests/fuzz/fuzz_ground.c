/* The fill and the border, of shapes on a grid. */
#include "ground.h"
#include "lib/terrain/rings.h"

enum { MOST_SHAPES = 3, SAMPLES = 24 };

/* `blur` is how far rounding may have moved an edge. */
static void require_filled_by_rule(const sward_shape *shapes, size_t count, const sward_fill *fill,
                                   sward_point p, double blur) {
    bool is_ground = false;
    for (const sward_shape *shape = shapes; shape < shapes + count; shape++) {
        if (distance_to(&shape->rings, p) < blur)
            return;
        is_ground |= sward_rule_fills(shape->rule, winding_round(&shape->rings, p));
    }
    REQUIRE(winding_round(&fill->outline, p) == is_ground);
    require_covered(fill, p, is_ground);
}

void fuzz(const uint8_t *data, size_t size) {
    sward_cursor input = sward_cursor_over(data, size);
    const uint8_t *options = sward_cursor_bytes(&input, OPTIONS);
    if (input.overran)
        return;
    const grid g = grid_of(options);
    sward_shape shapes[MOST_SHAPES];
    size_t count = 0;
    while (count < MOST_SHAPES && sward_cursor_left(&input) >= 3)
        take_shape(&input, g, &shapes[count++]);

    sward_error error = {0};
    sward_fill fill;
    SUCCEEDS(sward_fill_build(shapes, count, &fill, &error), &error);
    require_sound_fill(&fill);
    const double blur = (fabs(g.origin) + GRID * g.step) * 1e-9;
    for (size_t i = OPTIONS; i + 6 <= size && i < OPTIONS + 3 * SAMPLES; i += 3) {
        const sward_point between = point_on(g, (data[i + 1] + data[i + 4]) / 2.0 + 0.137,
                                             (data[i + 2] + data[i + 5]) / 2.0 - 0.291);
        require_filled_by_rule(shapes, count, &fill, between, blur);
    }

    const sward_border_options band = {ldexp(g.step, options[WIDTH] % 16 - 6) * 1.5,
                                       ldexp(g.step, options[REPEAT] % 16 - 2),
                                       fmin(options[OUTSET] / 128.0, 1)};
    sward_border border;
    SUCCEEDS(sward_border_build(&fill.outline, &band, &border, &error), &error);
    require_sound_border(&border);
    require_border_in_band(&border, &fill.outline, &band, blur);
    require_no_gap(&border, &fill.outline, &band, blur);
    sward_border_destroy(&border);
    sward_fill_destroy(&fill);
    for (size_t i = 0; i < count; i++)
        sward_rings_destroy(&shapes[i].rings);
}
