#include "lib/voxel/terraces.h"

#include <stdbool.h>

#include "lib/base/alloc.h"
#include "lib/base/scalar.h"
#include "lib/base/vector_types.h"

enum { WIDEST_BLUR = 20, PLANES = 4 };
enum { VECTORS = 4, STRIP = VECTORS * LANES }; /* the lines that are blurred side by side */
#define MOST_MISFIT 0.05F                      /* steps, on average */

typedef struct section {
    simd of[VECTORS];
} section; /* across a strip */

/* A plane is in strips of columns, each from top to bottom, and is padded to whole strips both
 * ways. So a strip of either direction is read in order, or in squares. */
typedef struct layout {
    int32_t width, height;
    size_t across, down; /* strips */
    section *line;       /* room for one, with its margins */
} layout;

static size_t strips_in(int32_t count) {
    return ((size_t)count + STRIP - 1) / STRIP;
}

size_t sward_terraces_room(int32_t width, int32_t height) {
    const size_t plane = strips_in(width) * strips_in(height) * STRIP;
    const size_t line = (strips_in(width) + strips_in(height)) * STRIP + (size_t)4 * WIDEST_BLUR;
    return (PLANES * plane + line + 1) * STRIP;
}

/* Each becomes the mean of itself and the 2 * radius after it. */
static void slide_box(const section *from, section *to, int32_t count, int32_t radius) {
    const float share = 1.0F / (float)(2 * radius + 1);
    const section *ahead = from + (ptrdiff_t)2 * radius;
    section sum = {0};
    for (int32_t i = 0; i < 2 * radius; i++)
#pragma GCC unroll 4
        for (int32_t k = 0; k < VECTORS; k++)
            sum.of[k] = ADD(sum.of[k], from[i].of[k]);
    for (int32_t i = 0; i < count; i++) {
#pragma GCC unroll 4
        for (int32_t k = 0; k < VECTORS; k++) {
            const simd mean = MUL(ADD(sum.of[k], ahead[i].of[k]), share);
            sum.of[k] = ADD(sum.of[k], SUB(ahead[i].of[k], from[i].of[k]));
            to[i].of[k] = mean;
        }
    }
}

/* Past the ends is a mirror image, which with `keeps_slopes` is upside down. */
static void extend(section *line, int32_t count, int32_t margin, bool keeps_slopes) {
    const int32_t last = count - 1;
    for (int32_t i = 1; i <= margin; i++) {
        for (int32_t k = 0; k < VECTORS; k++) {
            const simd before = line[last ? i : 0].of[k];
            const simd after = line[last ? last - i : 0].of[k];
            line[-i].of[k] = keeps_slopes ? SUB(MUL(2, line[0].of[k]), before) : before;
            line[last + i].of[k] = keeps_slopes ? SUB(MUL(2, line[last].of[k]), after) : after;
        }
    }
}

/* By a tent that is two boxes wide. The line starts 2 * radius into `room`. */
static void blur_line(section *room, section *to, int32_t count, int32_t radius,
                      bool keeps_slopes) {
    extend(room + (ptrdiff_t)2 * radius, count, 2 * radius, keeps_slopes);
    slide_box(room, room, count + 2 * radius, radius);
    slide_box(room, to, count, radius);
}

static void transpose_square(const section *restrict from, section *restrict to) {
    for (size_t i = 0; i < VECTORS; i++) {
#pragma GCC unroll 4
        for (size_t k = 0; k < VECTORS; k++) {
            const section *in = from + LANES * k;
            section *out = to + LANES * i;
            const simd low[] = {simd_zip_low(in[0].of[i], in[2].of[i]),
                                simd_zip_low(in[1].of[i], in[3].of[i])};
            const simd high[] = {simd_zip_high(in[0].of[i], in[2].of[i]),
                                 simd_zip_high(in[1].of[i], in[3].of[i])};
            out[0].of[k] = simd_zip_low(low[0], low[1]);
            out[1].of[k] = simd_zip_high(low[0], low[1]);
            out[2].of[k] = simd_zip_low(high[0], high[1]);
            out[3].of[k] = simd_zip_high(high[0], high[1]);
        }
    }
}

static void blur(const layout *l, const section *from, section *to, int32_t radius,
                 bool keeps_slopes) {
    section *line = l->line + (ptrdiff_t)2 * radius;
    const size_t column = l->down * STRIP;
    for (size_t y = 0; y < column; y += STRIP) {
        for (size_t x = 0; x < l->across; x++)
            transpose_square(from + x * column + y, line + x * STRIP);
        blur_line(l->line, l->line, l->width, radius, keeps_slopes);
        for (size_t x = 0; x < l->across; x++)
            transpose_square(l->line + x * STRIP, to + x * column + y);
    }
    for (size_t x = 0; x < l->across; x++) {
        memcpy(line, to + x * column, (size_t)l->height * sizeof *line);
        blur_line(l->line, to + x * column, l->height, radius, keeps_slopes);
    }
}

/* A blur is taken only where, all round, it would still round to the file's values, which it would
 * not at a cliff or in rough ground. What it took away is blurred and put back, so that peaks keep
 * their height. */
static void try_blur(const layout *l, section *planes, size_t size, int32_t radius) {
    simd *heights = (simd *)planes;
    const simd *rounded = (simd *)(planes + size);
    simd *smooth = (simd *)(planes + 2 * size);
    simd *rest = (simd *)(planes + 3 * size);
    blur(l, planes, (section *)smooth, radius, true);
    for (size_t i = 0; i < size * VECTORS; i++)
        rest[i] = SUB(heights[i], smooth[i]);
    blur(l, (section *)rest, (section *)rest, radius, true);
    for (size_t i = 0; i < size * VECTORS; i++) {
        smooth[i] = ADD(smooth[i], rest[i]);
        const simd misfit = SUB(simd_abs(SUB(smooth[i], rounded[i])), 0.5F);
        rest[i] = simd_pick(MORE(misfit, 0), misfit, simd_of(0));
    }
    blur(l, (section *)rest, (section *)rest, radius, false);
    for (size_t i = 0; i < size * VECTORS; i++)
        heights[i] =
            ADD(heights[i],
                MUL(simd_clamp(SUB(1, MUL(rest[i], 1 / MOST_MISFIT)), simd_of(0), simd_of(1)),
                    SUB(smooth[i], heights[i])));
}

static float *place_of(const layout *l, section *plane, int32_t x, int32_t y) {
    return (float *)(plane + (size_t)x / STRIP * l->down * STRIP + (size_t)y) + (size_t)x % STRIP;
}

/* The planes count steps from one of the heights, so that floats are exact enough for the sums. */
void sward_terraces_smooth(sward_height_grid grid, float step, float *room) {
    static const int32_t radii[] = {1, 3, 8, WIDEST_BLUR};
    section *planes = (section *)(room + -(uintptr_t)room % sizeof(section) / sizeof *room);
    layout l = {grid.width, grid.height, strips_in(grid.width), strips_in(grid.height), NULL};
    const size_t size = l.across * l.down * STRIP;
    const float base = grid.values[0];
    l.line = planes + PLANES * size;
    memset(planes, 0, size * sizeof *planes);
    for (int32_t y = 0; y < grid.height; y++)
        for (int32_t x = 0; x < grid.width; x++)
            *place_of(&l, planes, x, y) = (sward_height_grid_row(grid, y)[x] - base) / step;
    memcpy(planes + size, planes, size * sizeof *planes);
    for (size_t r = 0; r < SWARD_COUNT(radii); r++)
        try_blur(&l, planes, size, radii[r]);
    for (int32_t y = 0; y < grid.height; y++)
        for (int32_t x = 0; x < grid.width; x++)
            sward_height_grid_row(grid, y)[x] = base + step * *place_of(&l, planes, x, y);
}
