/* The region that a clip path or a mask lets through. */
#include <string.h>

#include "lib/formats/level/svg/walker.h"
#include "lib/level/clip.h"
#include "sward/fill.h"

#define PAGE_MARGIN 1e-4 /* for a clip path that is the page, but for rounding */

enum { FAINTEST = 26 }; /* a mask with nothing brighter hides all */

typedef enum effect { SHOWS, HIDES, DOES_NOTHING } effect;

bool sward_svg_check_clipping(const sward_svg_walker *w, uint32_t node, bool is_done,
                              const sward_error *why) {
    if (!is_done)
        return SWARD_WALK_FAIL(w, node, "%s", why->cause);
    return w->clipped_points <= SWARD_MAX_CLIPPED_POINTS ||
           SWARD_WALK_FAIL(
               w, node, "clip paths, masks and caves, over all the shapes, come to over %d points",
               SWARD_MAX_CLIPPED_POINTS);
}

static bool fill_together(const sward_figure *figures, size_t count, sward_fill *fill,
                          uint64_t *work, sward_error *error) {
    sward_shape *shapes = sward_alloc(count, sizeof *shapes);
    bool built = shapes || SWARD_FAIL_MEMORY(error);
    for (size_t i = 0; built && i < count; i++) {
        built = sward_svg_flatten(&figures[i], &shapes[i], error);
        *work += shapes[i].rings.point_count;
    }
    built = built && sward_fill_build(shapes, count, fill, error);
    for (size_t i = 0; shapes && i < count; i++)
        sward_rings_destroy(&shapes[i].rings);
    sward_free(shapes);
    return built;
}

static int32_t brightness_of(const sward_figure *figure) {
    const sward_svg_coat coat = {figure->style};
    return coat.lightness * coat.alpha / UINT8_MAX;
}

/* Ground is there or not, so what is at least half as bright as the brightest shows. */
static effect effect_of(const sward_figure *figure, int32_t brightest) {
    if (brightest >= FAINTEST && 2 * brightness_of(figure) >= brightest)
        return SHOWS;
    return 2 * (sward_svg_coat){figure->style}.alpha >= UINT8_MAX ? HIDES : DOES_NOTHING;
}

/* Paints the figures in order. It stops early past the limit on `work`. */
static bool paint_region(const sward_figures *figures, sward_shape *region, uint64_t *work,
                         sward_error *error) {
    const sward_figure *all = figures->items;
    int32_t brightest = 0;
    for (size_t i = 0; i < figures->count; i++)
        brightest = sward_clampi(brightness_of(&all[i]), brightest, UINT8_MAX);
    bool made = true;
    for (size_t end = 0; made && end < figures->count && *work <= SWARD_MAX_CLIPPED_POINTS;) {
        const size_t start = end;
        const effect does = effect_of(&all[start], brightest);
        while (end < figures->count && effect_of(&all[end], brightest) == does)
            end++;
        sward_fill coat = {0};
        made = does == DOES_NOTHING ||
               (fill_together(all + start, end - start, &coat, work, error) &&
                sward_shape_combine(region, does == HIDES ? SWARD_SUBTRACT : SWARD_UNITE,
                                    &coat.outline, error));
        *work += region->rings.point_count + coat.point_count;
        sward_fill_destroy(&coat);
    }
    return made;
}

/* The clip path or mask in url(#ID). */
static uint32_t find_stencil(const sward_svg_walker *w, sward_svg_span link) {
    const char *hash = link.at ? memchr(link.at, '#', (size_t)(link.end - link.at)) : NULL;
    const uint32_t node =
        hash ? sward_lookup_get(&w->ids, hash + 1, strcspn(hash + 1, "'\" )")) : SWARD_NONE;
    const char *name = node == SWARD_NONE ? "" : sward_xml_name(w->walk->xml, node);
    return !strcmp(name, "mask") || !strcmp(name, "clipPath") ? node : SWARD_NONE;
}

/* A stencil has the style of its own ancestors, not of what it cuts. They may be a hidden layer
 * that was chosen. */
static bool inherit_style(sward_svg_walker *w, uint32_t node, sward_svg_context *inside) {
    const uint32_t parent = w->walk->xml->nodes.items[node].parent;
    if (parent == SWARD_NONE)
        return true;
    if (!sward_svg_count_visit(w, parent, inside) || !inherit_style(w, parent, inside))
        return false;
    inside->style = sward_svg_style_of(w->walk->sheet, parent, &inside->style);
    inside->style.is_invisible = false;
    return true;
}

typedef struct stencil {
    sward_svg_element element;
    bool is_mask;
    bool draws_in_box, lies_in_box; /* its content, and a mask's own bounds */
    sward_affine box;               /* from the unit square to the bounds of what it cuts */
} stencil;

/* Gathers what it draws into `inner`, whose points are not the level's. */
static bool walk_stencil(sward_svg_walker *w, const stencil *s, const sward_svg_context *user,
                         sward_svg_walk *inner) {
    const uint32_t node = s->element.node;
    sward_svg_context inside = {user->transform,
                                s->draws_in_box ? &s->box : NULL,
                                sward_svg_default_style(),
                                1,
                                user->viewport,
                                .purpose = s->is_mask ? SWARD_FOR_MASK : SWARD_FOR_CLIP_PATH,
                                .depth = user->depth,
                                .user = node,
                                .is_copy = true};
    sward_svg_walk *walk = w->walk;
    const size_t points = w->points;
    w->walk = inner;
    const bool walked = inherit_style(w, node, &inside) &&
                        sward_svg_count_visit(w, node, &inside) && sward_svg_visit(w, node, inside);
    w->walk = walk;
    w->points = points;
    return walked;
}

/* Nothing shows outside a mask's own rectangle. */
static bool bound_mask(sward_svg_walker *w, const stencil *s, sward_affine transform,
                       sward_shape *region) {
    static const double usual_margin = 0.1;
    sward_svg_element element = s->element;
    element.viewport = s->lies_in_box ? (sward_point){1, 1} : element.viewport;
    sward_point corner = sward_scale(element.viewport, -usual_margin);
    sward_point size = sward_scale(element.viewport, 1 + 2 * usual_margin);
    if (!sward_svg_point(&element, "x", "y", &corner) ||
        !sward_svg_point(&element, "width", "height", &size))
        return false;
    if (element.viewport.x == 0 && (size.x == 0 || size.y == 0)) /* of a page that has no size */
        return true;
    size = (sward_point){sward_max(size.x, 0), sward_max(size.y, 0)};
    sward_point corners[] = {corner,
                             {corner.x + size.x, corner.y},
                             sward_add(corner, size),
                             {corner.x, corner.y + size.y}};
    sward_mosaic rectangle = {0};
    sward_mosaic_add_piece(&rectangle, &(sward_rings){corners, &(uint32_t){4}, 4, 1},
                           s->lies_in_box ? sward_affine_compose(transform, s->box) : transform);
    sward_rings outline;
    sward_error why;
    const bool bounded = sward_mosaic_outline(&rectangle, &outline, &why) &&
                         sward_shape_combine(region, SWARD_INTERSECT, &outline, &why);
    w->clipped_points += region->rings.point_count;
    sward_rings_destroy(&outline);
    return sward_svg_check_clipping(w, element.node, bounded, &why);
}

static bool has_units(const stencil *s, const char *attribute, const char *units) {
    const char *given = sward_xml_attribute(s->element.xml, s->element.node, attribute);
    return given && !strcmp(given, units);
}

/* `is_plain` is cleared if it holds what has no outline here. */
static bool draw_stencil(sward_svg_walker *w, const stencil *s, const sward_svg_context *here,
                         sward_shape *region, bool *is_plain) {
    sward_figures figures = {0};
    sward_svg_walk inner = {.xml = w->walk->xml,
                            .sheet = w->walk->sheet,
                            .chosen = w->walk->chosen,
                            .take_visible = true,
                            .figures = &figures,
                            .gave = w->walk->gave};
    sward_error why;
    *region = (sward_shape){.rule = SWARD_NONZERO};
    const bool drawn =
        walk_stencil(w, s, here, &inner) &&
        sward_svg_check_clipping(w, s->element.node,
                                 paint_region(&figures, region, &w->clipped_points, &why), &why);
    *is_plain = !inner.text_and_images;
    sward_figures_destroy(&figures);
    return drawn;
}

bool sward_svg_add_stencil(sward_svg_walker *w, const sward_svg_element *element, uint32_t user,
                           sward_svg_span link, sward_svg_context *here, sward_shape *region) {
    stencil s = {.element = *element};
    s.element.node = find_stencil(w, link);
    if (s.element.node == SWARD_NONE) {
        w->walk->ignored_stencils += link.at && !here->is_hidden;
        return true;
    }
    s.is_mask = !strcmp(sward_xml_name(element->xml, s.element.node), "mask");
    s.draws_in_box =
        has_units(&s, s.is_mask ? "maskContentUnits" : "clipPathUnits", "objectBoundingBox");
    s.lies_in_box = s.is_mask && !has_units(&s, "maskUnits", "userSpaceOnUse");
    sward_box bounds = {{0, 0}, {0, 0}};
    if ((s.draws_in_box || s.lies_in_box) && !sward_svg_measure(w, element, user, *here, &bounds))
        return false;
    s.box = (sward_affine){
        {bounds.max.x - bounds.min.x, 0}, {0, bounds.max.y - bounds.min.y}, bounds.min};
    bool is_plain;
    if (!draw_stencil(w, &s, here, region, &is_plain))
        return false;
    w->walk->ignored_stencils += !is_plain && !here->is_hidden;
    if (is_plain && s.is_mask && !bound_mask(w, &s, here->transform, region))
        return false;
    /* Figma clips all to its frame, but what lies off the page is kept. */
    if (!is_plain || (here->purpose == SWARD_FOR_GROUND && region->rings.point_count == 4 &&
                      sward_svg_covers_page(&region->rings, w->page, PAGE_MARGIN)))
        return true;
    sward_error why;
    const sward_rings *outer = here->stencil;
    w->clipped_points += outer ? outer->point_count : 0;
    here->stencil = &region->rings;
    return !outer ||
           sward_svg_check_clipping(
               w, s.element.node, sward_shape_combine(region, SWARD_INTERSECT, outer, &why), &why);
}
