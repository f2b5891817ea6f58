/* The UV test grid: lettered columns, numbered rows, and an arrow along each axis. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "demo/art/pictures.h"

enum { CELLS = 8, FINE_LINES = 4 };

#define PAPER 0xFFFBF0
#define INK 0x252A40

/* Pen strokes through points that are pairs of digits: 0 to 4 across, and 0 to 8 down. A space
 * lifts the pen. */
static const char *const letters[CELLS] = {
    "082048 1636", "0434454738080030414334", "4130100107183847", "00204246280800", "40000848 0434",
    "400008 0434", "41301001071838474424",   "0008 4048 0444"};
static const char *const digits[CELLS] = {"123038",
                                          "01103041430848",
                                          "0110304143344547381807 2434",
                                          "38300646",
                                          "400003334447381807",
                                          "30100107183847443303",
                                          "004018",
                                          "14030110304143341405071838474534"};

typedef struct pen {
    float x, y;   /* of the top left of the sign */
    float unit;   /* texels to a step between points */
    float radius; /* texels */
    colour paint;
} pen;

static void draw_line(canvas *c, const pen *p, const char points[4]) {
    const float x = p->x + p->unit * (float)(points[0] - '0');
    const float y = p->y + p->unit * (float)(points[1] - '0');
    const float run[2] = {p->unit * (float)(points[2] - points[0]),
                          p->unit * (float)(points[3] - points[1])};
    const int32_t steps = (int32_t)hypotf(run[0], run[1]);
    for (int32_t i = 0; i <= steps; i++) {
        const float share = (float)i / (float)steps;
        canvas_blot(c, &(blot){x + share * run[0], y + share * run[1], p->radius, p->radius, 0.1F,
                               1, 1, p->paint});
    }
}

static void draw_sign(canvas *c, const pen *p, const char *strokes) {
    for (const char *at = strokes; strlen(at) >= 4;) {
        draw_line(c, p, at);
        at += at[4] == ' ' ? 5 : 2;
    }
}

/* Each column has its hue, which deepens down the rows. */
static colour cell_colour(int32_t column, int32_t row) {
    static const uint32_t hues[CELLS] = {0xE5584F, 0xF08A3C, 0xEDBB3A, 0x7DB544,
                                         0x2FA88C, 0x3F94D4, 0x6A6FD1, 0xC062B4};
    const colour hue = colour_mix(colour_of(hues[column]), colour_of(INK), 0.055F * (float)row);
    return (column + row) % 2 ? colour_mix(hue, colour_of(PAPER), 0.76F) : hue;
}

static void fill_cells(canvas *c) {
    const int32_t side = c->width / CELLS;
    for (int32_t y = 0; y < c->height; y++) {
        for (int32_t x = 0; x < c->width; x++) {
            const int32_t fine = side / FINE_LINES;
            const bool is_ruled = (x + 1) % fine < 2 || (y + 1) % fine < 2;
            const bool is_edge = (x + 2) % side < 4 || (y + 2) % side < 4;
            canvas_dab(c, x, y, cell_colour(x / side, y / side), 1, 1);
            canvas_dab(c, x, y, colour_of(INK), is_edge ? 0.55F : is_ruled ? 0.08F : 0, 1);
        }
    }
}

static void label_cell(canvas *c, int32_t column, int32_t row) {
    const float side = (float)c->width / CELLS;
    const colour dark = colour_mix(cell_colour(column, row ^ 1), colour_of(INK), 0.5F);
    pen p = {side * ((float)column + 0.215F), side * ((float)row + 0.3F), side * 0.052F,
             side * 0.036F, (column + row) % 2 ? dark : colour_of(PAPER)};
    draw_sign(c, &p, letters[column]);
    p.x += 7 * p.unit;
    draw_sign(c, &p, digits[row]);
}

/* A disc with arrows to the top of the picture and to its right. */
static void mark_middle(canvas *c) {
    const float middle = (float)c->width / 2;
    const float radius = 0.9F * (float)c->width / CELLS;
    const float unit = radius / 7;
    canvas_blot(c, &(blot){middle, middle, radius, radius, 0.01F, 1, 1, colour_of(PAPER)});
    canvas_blot(
        c, &(blot){middle, middle, 0.93F * radius, 0.93F * radius, 0.01F, 1, 1, colour_of(INK)});
    pen p = {middle - 4.2F * unit, middle - 3.9F * unit, unit, 0.45F * unit, colour_of(0x9BD65A)};
    draw_sign(c, &p, "2620 022042");
    p.paint = colour_of(0xFF7A66);
    draw_sign(c, &p, "2686 648668");
}

void paint_grid(canvas *c) {
    fill_cells(c);
    for (int32_t row = 0; row < CELLS; row++)
        for (int32_t column = 0; column < CELLS; column++)
            if (abs(2 * row + 1 - CELLS) > 1 || abs(2 * column + 1 - CELLS) > 1)
                label_cell(c, column, row);
    mark_middle(c);
}
