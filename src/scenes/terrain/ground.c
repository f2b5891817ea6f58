#include "scenes/terrain/ground.h"

#include <stdlib.h>

#include "lib/terrain/rings.h"
#include "sward/level.h"

/* The default width, as shares of the level's size and of a thin platform's thickness. */
#define WIDEST (1.0 / 16)
#define NARROWEST (1.0 / 200)
#define OF_THICKNESS 0.8
#define THIN_SHARE 0.08 /* of the outline's length may be on ground thinner than that platform */

/* The default tile, in default widths, and its least as a share of the level's size. */
#define TILE_IN_WIDTHS 6
#define SMALLEST_TILE (1.0 / 6)

typedef struct island {
    double thickness, length;
} island;

static int compare_thickness(const void *first, const void *second) {
    const double a = ((const island *)first)->thickness;
    const double b = ((const island *)second)->thickness;
    return (a > b) - (a < b);
}

/* Twice the area over the perimeter is the thickness of a slab, and half that of a block. A ledge
 * under `thinnest` could show no fill anyway, and does not count. */
static double platform_thickness(const sward_rings *outline, double thinnest, island *islands) {
    size_t count = 0;
    double area = 0;
    double length = 0;
    double outer_length = 0;
    for (size_t ring = 0; ring < outline->ring_count; ring++) {
        const double own_area = sward_ring_area(outline, ring);
        const double own_length = sward_ring_length(outline, ring);
        area += own_area;
        length += own_length;
        if (2 * own_area > thinnest * own_length) {
            islands[count++] = (island){2 * own_area / own_length, own_length};
            outer_length += own_length;
        }
    }
    qsort(islands, count, sizeof *islands, compare_thickness);
    double passed = 0;
    for (size_t i = 0; i < count; i++) {
        passed += islands[i].length;
        if (passed >= THIN_SHARE * outer_length)
            return sward_min(islands[i].thickness, 2 * area / length);
    }
    return 0;
}

static bool measure(ground *g) {
    const sward_rings *outline = &g->fill.outline;
    island *islands = sward_alloc(outline->ring_count, sizeof *islands);
    if (!islands)
        return false;
    g->bounds = outline->point_count ? sward_box_round(outline->points, outline->point_count)
                                     : (sward_box){{0, 0}, {1, 1}};
    const sward_point extent = sward_sub(g->bounds.max, g->bounds.min);
    const double size = sqrt(extent.x * extent.y);
    const double fitting =
        OF_THICKNESS * platform_thickness(outline, NARROWEST * size / OF_THICKNESS, islands);
    g->fitting_width = sward_clamp(fitting, NARROWEST * size, WIDEST * size);
    g->fitting_tile = sward_max(TILE_IN_WIDTHS * g->fitting_width, SMALLEST_TILE * size);
    sward_free(islands);
    return true;
}

static void pass_on_notice(void *file, const char *text) {
    notice("%s: %s", (const char *)file, text);
}

bool ground_open(ground *g, const stage *s, const char *file, const sward_buffer *content,
                 problem *why) {
    ground fresh = {.file = path_of(file)};
    sward_level_options options = sward_level_defaults();
    options.layers = s->inputs.layers;
    if (!s->inputs.layered_file || file_is_same(file, s->inputs.layered_file))
        options.layer_count = s->inputs.layer_count;
    options.notice = pass_on_notice;
    options.user = fresh.file.text;
    sward_level level;
    sward_error error;
    const bool built = sward_level_read(content->items, content->count, &options, &level, &error) &&
                       sward_fill_build(level.shapes, level.shape_count, &fresh.fill, &error) &&
                       (measure(&fresh) || SWARD_FAIL_MEMORY(&error));
    fresh.shape_count = level.shape_count;
    sward_level_destroy(&level);
    if (!built) {
        ground_destroy(&fresh);
        return PROBLEM_IN_FILE(why, file, &error);
    }
    if (!fresh.fill.index_count)
        notice("%s: the outlines enclose no area", file);
    ground_destroy(g);
    *g = fresh;
    return true;
}

void ground_destroy(ground *g) {
    sward_fill_destroy(&g->fill);
}

path ground_grass_file(const stage *s) {
    return s->inputs.grass ? path_of(s->inputs.grass) : path_join(s->assets.text, "grass.png");
}

path ground_fill_file(const stage *s) {
    return s->inputs.fill ? path_of(s->inputs.fill) : path_join(s->assets.text, "soil.png");
}

ground_mapping ground_map(const ground *g, settings *all, double grass_aspect, double fill_aspect) {
    settings_suggest(all, SET_BORDER_WIDTH, (setting_value){{g->fitting_width}});
    const double width = settings_number(all, SET_BORDER_WIDTH);
    settings_suggest(all, SET_BORDER_REPEAT, (setting_value){{width * grass_aspect}});
    settings_suggest(all, SET_FILL_TILE, (setting_value){{g->fitting_tile}});
    const double tile = settings_number(all, SET_FILL_TILE);
    return (ground_mapping){
        {width, settings_number(all, SET_BORDER_REPEAT), settings_number(all, SET_BORDER_OUTSET)},
        {tile, tile / fill_aspect}};
}

bool ground_border(const ground *g, const sward_border_options *options, sward_border *border,
                   problem *why) {

    sward_error error;
    const bool built = sward_border_build(&g->fill.outline, options, border, &error);
    return built || PROBLEM_IN_FILE(why, g->file.text, &error);
}
