/* The fill and the border. The input is six bytes of options, and then three for each point: its
 * flags and its place on a grid, where outlines touch and overlap far more often than by chance. */
#include "ground.h"
#include "lib/terrain/rings.h"

enum { MOST_SHAPES = 3, GRID = 256, SAMPLES = 24 };
enum { NUDGE_X = 3, NUDGE_Y = 4, ENDS_RING = 8, ENDS_SHAPE = 16, IS_NONZERO = 32 };
enum { STEP, ORIGIN, WIDTH, REPEAT, OUTSET, NUDGE, OPTIONS };

typedef struct grid {
    double origin, step, nudge;
} grid;

static grid grid_of(const uint8_t *options) {
    static const double steps[] = {1, 0.1, 1e-9, 13.1, 1 / 3.0, 1e6, 0x1p-20, 1e3};
    static const double origins[] = {0, -128, 0.3, 1e3, -1e5, 1e6, -90, 7e4};
    const double step = steps[options[STEP] % SWARD_COUNT(steps)];
    return (grid){step * origins[options[ORIGIN] % SWARD_COUNT(origins)], step,
                  ldexp(step, -(options[NUDGE] % 56))};
}

static sward_point point_on(grid g, double x, double y) {
    return (sward_point){g.origin + x * g.step, g.origin + y * g.step};
}

static void take_shape(sward_cursor *input, grid g, sward_shape *shape) {
    sward_ring_builder builder = {0};
    uint8_t flags = 0;
    while (!(flags & ENDS_SHAPE) && sward_cursor_left(input) >= 3) {
        const uint8_t *bytes = sward_cursor_bytes(input, 3);
        flags = bytes[0];
        const sward_point nudge = {g.nudge * (flags & NUDGE_X), flags & NUDGE_Y ? g.nudge : 0};
        sward_ring_add(&builder, sward_add(point_on(g, bytes[1], bytes[2]), nudge));
        if (flags & ENDS_RING)
            sward_ring_close(&builder);
    }
    shape->rule = flags & IS_NONZERO ? SWARD_NONZERO : SWARD_EVEN_ODD;
    REQUIRE(sward_ring_finish(&builder, &shape->rings));
}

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
