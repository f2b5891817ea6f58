#include "ui/colour_picker.h"

#include <math.h>

#include "lib/base/scalar.h"

enum { SEXTANTS = 6 };

#define WHITE 0xFFFFFFFFU
#define BLACK 0x000000FFU
#define CLEAR 0x00000000U
#define MARKER 16.0F

void colour_from_hsv(const float hsv[3], double rgb[3]) {
    for (int32_t i = 0; i < 3; i++) {
        const double turn = fmod(5 - 2 * i + SEXTANTS * (double)hsv[0], SEXTANTS);
        const double lack = hsv[1] * sward_clamp(sward_min(turn, 4 - turn), 0, 1);
        rgb[i] = round(hsv[2] * (1 - lack) * UINT8_MAX) / UINT8_MAX;
    }
}

uint32_t colour_packed(const double rgb[3]) {
    uint32_t packed = UINT8_MAX;
    for (uint32_t i = 0; i < 3; i++)
        packed |= (uint32_t)lround(sward_clamp(rgb[i], 0, 1) * UINT8_MAX) << (24 - 8 * i);
    return packed;
}

static uint32_t packed_hsv(float hue, float saturation, float value) {
    double rgb[3];
    colour_from_hsv((float[3]){hue, saturation, value}, rgb);
    return colour_packed(rgb);
}

void colour_follow(const double rgb[3], float hsv[3]) {
    if (packed_hsv(hsv[0], hsv[1], hsv[2]) == colour_packed(rgb))
        return;
    const size_t most = rgb[0] >= sward_max(rgb[1], rgb[2]) ? 0 : rgb[1] >= rgb[2] ? 1 : 2;
    const double chroma = rgb[most] - sward_min(rgb[0], sward_min(rgb[1], rgb[2]));
    if (chroma > 0) {
        const double turn =
            2.0 * (double)most + (rgb[(most + 1) % 3] - rgb[(most + 2) % 3]) / chroma;
        hsv[0] = (float)(fmod(turn + SEXTANTS, SEXTANTS) / SEXTANTS);
    }
    if (rgb[most] > 0)
        hsv[1] = (float)(chroma / rgb[most]);
    hsv[2] = (float)rgb[most];
}

static void draw_marker(ui_canvas *c, float x, float y, uint32_t colour) {
    ui_dot(c, x, y, MARKER + 2, true, UI_PAPER);
    ui_dot(c, x, y, MARKER, true, WHITE);
    ui_dot(c, x, y, MARKER - 5, true, colour);
}

void colour_draw_square(ui_canvas *c, ui_rect box, const float hsv[3]) {
    ui_gradient(c, box, WHITE, packed_hsv(hsv[0], 1, 1), false);
    ui_gradient(c, box, CLEAR, BLACK, true);
    draw_marker(c, box.x + hsv[1] * box.width, box.y + (1 - hsv[2]) * box.height,
                packed_hsv(hsv[0], hsv[1], hsv[2]));
}

void colour_draw_hues(ui_canvas *c, ui_rect box, const float hsv[3]) {
    const float width = box.width / SEXTANTS;
    for (int32_t i = 0; i < SEXTANTS; i++)
        ui_gradient(c, (ui_rect){box.x + (float)i * width, box.y, width, box.height},
                    packed_hsv((float)i / SEXTANTS, 1, 1),
                    packed_hsv((float)(i + 1) / SEXTANTS, 1, 1), false);
    draw_marker(c, box.x + hsv[0] * box.width, box.y + box.height / 2, packed_hsv(hsv[0], 1, 1));
}
