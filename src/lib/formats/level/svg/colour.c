#include "lib/formats/level/svg/colour.h"

#include <stdlib.h>
#include <string.h>

#define WHITE_FROM 0.93 /* in each channel */

static sward_svg_colour colour_of(double red, double green, double blue, double alpha) {
    static const double tint = 0.06;
    return (sward_svg_colour){(float)(0.2125 * red + 0.7154 * green + 0.0721 * blue),
                              (float)(1 - alpha),
                              sward_min(red, sward_min(green, blue)) >= WHITE_FROM,
                              .is_blue = blue > red + tint && blue >= green};
}

static bool read_hex(sward_svg_span digits, sward_svg_colour *colour) {
    const size_t count = (size_t)(digits.end - digits.at);
    const size_t each = count > 4 ? 2 : 1;
    double channels[4] = {0, 0, 0, 1};
    if ((count != 3 * each && count != 4 * each) ||
        strspn(digits.at, "0123456789abcdefABCDEF") < count)
        return false;
    for (size_t i = 0; i < count / each; i++)
        channels[i] =
            (double)strtol((char[]){digits.at[i * each], digits.at[i * each + each - 1], '\0'},
                           NULL, 16) /
            UINT8_MAX;
    *colour = colour_of(channels[0], channels[1], channels[2], channels[3]);
    return true;
}

static double hsl_channel(double offset, const double hsl[3]) {
    const double turn = fmod(offset + fmod(hsl[0], 360) / 30 + 12, 12);
    return hsl[2] - hsl[1] * sward_min(hsl[2], 1 - hsl[2]) *
                        sward_clamp(sward_min(turn - 3, 9 - turn), -1, 1);
}

/* After the name of rgb() or hsl(), in either the old syntax or the new. */
static bool read_function(sward_svg_span text, bool is_hsl, sward_svg_colour *colour) {
    double n[4] = {0, 0, 0, 1};
    size_t count = 0;
    sward_svg_take(&text, "a");
    for (bool goes_on = sward_svg_take(&text, "(");
         goes_on && count < 4 && sward_svg_number(&text, &n[count]); count++) {
        const double whole = sward_svg_take(&text, "%") ? 100
                             : count == 3               ? 1
                             : is_hsl                   ? 100
                                                        : UINT8_MAX;
        if (is_hsl && !count)
            sward_svg_take(&text, "deg");
        else
            n[count] = sward_clamp(n[count] / whole, 0, 1);
        sward_svg_take(&text, "/");
    }
    if (count >= 3)
        *colour = is_hsl ? colour_of(hsl_channel(0, n), hsl_channel(8, n), hsl_channel(4, n), n[3])
                         : colour_of(n[0], n[1], n[2], n[3]);
    return count >= 3;
}

static bool is_among(sward_svg_span name, const char *names) {
    for (sward_svg_span rest = sward_svg_scan(names); rest.at < rest.end;)
        if (sward_svg_same_word(name, sward_svg_take_until(&rest, " ")))
            return true;
    return false;
}

/* A name is only sorted: as white, pale, light, dark or black. */
static sward_svg_colour named(sward_svg_span name) {
    if (is_among(name, "white snow whitesmoke ghostwhite floralwhite ivory mintcream azure "
                       "aliceblue honeydew seashell lavenderblush"))
        return colour_of(1, 1, 1, 1);
    if (is_among(name, "black"))
        return colour_of(0, 0, 0, 1);
    sward_svg_span rest = name;
    const bool is_pale = sward_svg_take(&rest, "light") || sward_svg_take(&rest, "pale") ||
                         is_among(name, "antiquewhite aquamarine beige bisque blanchedalmond "
                                        "cornsilk gainsboro gold greenyellow khaki lavender "
                                        "lemonchiffon linen mistyrose moccasin navajowhite oldlace "
                                        "papayawhip peachpuff pink powderblue wheat yellow");
    const bool is_light =
        is_among(name, "aqua burlywood chartreuse coral cyan darkgray darkgrey darkkhaki "
                       "darkorange darksalmon darkseagreen "
                       "deepskyblue goldenrod gray grey hotpink lawngreen lime limegreen orange "
                       "peru plum salmon sandybrown "
                       "silver skyblue springgreen tan thistle turquoise violet yellowgreen");
    const sward_svg_span ending = {name.end - (name.end - name.at >= 4 ? 4 : 0), name.end};
    return (sward_svg_colour){is_pale    ? 0.85F
                              : is_light ? 0.65F
                                         : 0.3F,
                              .is_blue = is_among(ending, "blue navy digo")};
}

bool sward_svg_read_colour(sward_svg_span text, sward_svg_colour *colour) {
    if (sward_svg_is_word(text, "none") || sward_svg_is_word(text, "transparent"))
        *colour = SWARD_SVG_NO_PAINT;
    else if (sward_svg_is_word(text, "currentcolor"))
        *colour = (sward_svg_colour){.is_current = true};
    else if (sward_svg_take(&text, "#"))
        return read_hex(sward_svg_take_until(&text, " "), colour);
    else if (sward_svg_take(&text, "rgb"))
        return read_function(text, false, colour);
    else if (sward_svg_take(&text, "hsl"))
        return read_function(text, true, colour);
    else if (memchr(text.at, '(', (size_t)(text.end - text.at)))
        *colour = (sward_svg_colour){0.5F, .is_mixed = true};
    else
        *colour = named(text);
    return true;
}
