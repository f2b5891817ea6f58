#include "lib/formats/svg/walk.h"

#include <string.h>

#include "lib/base/limits.h"
#include "lib/base/lookup.h"
#include "lib/formats/svg/geometry.h"
#include "lib/formats/svg/stencil.h"
#include "lib/level/clip.h"

/* Relative steps that come back to the start miss it by rounding, which would leave a speck of
 * an edge there, pointing anywhere. */
#define ROUNDING 1e-12

/* How far inside the page a backdrop's edge may be, as a share of its shorter side. A frame is
 * drawn further in, so that all of its stroke shows. */
#define BACKDROP_MARGIN 0.01
#define FRAME_MARGIN 0.03
#define PAGE_MARGIN 1e-4 /* for a clip path that is the page, but for rounding */

#define FAIL_AT(w, node, ...) SWARD_FAIL_AT_NODE((w)->error, (w)->walk->xml, node, __VA_ARGS__)

typedef struct walker {
    sward_svg_walk *walk;
    sward_lookup ids; /* the first element with each */
    sward_box page;   /* empty if the document gives no size */
    size_t visits, points, copied_bytes;
    uint64_t clipped_points;
    sward_error *error;
} walker;

typedef enum purpose { FOR_GROUND, FOR_CLIP_PATH, FOR_MASK } purpose;

/* What an element hands down to its children. */
typedef struct context {
    sward_affine transform;
    sward_svg_style style;
    sward_point viewport;
    const sward_rings *stencil; /* the outline of what clip paths and masks let through, or null */
    purpose purpose;
    uint32_t depth;
    uint32_t user; /* the <use> that refers straight to this element, or SWARD_NONE */
    bool is_chosen, is_hidden, is_copy;
} context;

static bool visit(walker *w, uint32_t node, context outer);

static bool index_ids(walker *w) {
    for (uint32_t node = 0; node < w->walk->xml->nodes.count; node++) {
        const char *id = sward_xml_attribute(w->walk->xml, node, "id");
        if (!id)
            continue;
        uint32_t *first = sward_lookup_add(&w->ids, id, strlen(id));
        if (!first)
            return SWARD_FAIL_MEMORY(w->error);
        if (*first == SWARD_NONE)
            *first = node;
    }
    return true;
}

/* A few <use> elements can ask for more copies than any machine holds. */
static bool count_visit(walker *w, uint32_t node, const context *outer) {
    w->copied_bytes += outer->is_copy ? sward_xml_tag_size(w->walk->xml, node) : 0;
    if (outer->depth > SWARD_MAX_NESTING)
        return FAIL_AT(w, node,
                       "elements nest over %d deep, or a <use>, clip path or mask refers to itself",
                       SWARD_MAX_NESTING);
    if (++w->visits > SWARD_MAX_XML_ELEMENTS)
        return FAIL_AT(w, node, "the drawing has over %d elements, copies included",
                       SWARD_MAX_XML_ELEMENTS);
    return w->copied_bytes <= SWARD_MAX_COPIED_BYTES ||
           FAIL_AT(w, node, "the copies that <use> makes come to over %d bytes",
                   SWARD_MAX_COPIED_BYTES);
}

static bool covers_page(const sward_rings *rings, sward_box page, double margin) {
    if (rings->ring_count != 1 || page.min.x >= page.max.x)
        return false;
    const sward_box box = sward_box_round(rings->points, rings->point_count);
    const sward_point size = sward_sub(box.max, box.min);
    const sward_box inner = sward_box_grow(page, -margin * sward_min(size.x, size.y));
    return fabs(sward_ring_area(rings, 0)) > 0.99 * size.x * size.y && box.min.x <= inner.min.x &&
           box.min.y <= inner.min.y && box.max.x >= inner.max.x && box.max.y >= inner.max.y;
}

static bool check_clipping(const walker *w, uint32_t node, bool is_done, const sward_error *why) {
    if (!is_done)
        return FAIL_AT(w, node, "%s", why->cause);
    return w->clipped_points <= SWARD_MAX_CLIPPED_POINTS ||
           FAIL_AT(w, node, "clip paths and masks, over all the shapes, come to over %d points",
                   SWARD_MAX_CLIPPED_POINTS);
}

/* Checks and clips a figure that has just been drawn, and empties it if it is a backdrop. */
static bool inspect(walker *w, uint32_t node, sward_figure *figure, const sward_rings *stencil,
                    double margin) {
    if (!sward_figure_in_range(figure))
        return FAIL_AT(w, node, "this shape has a point over 1e15 from zero");
    sward_error why;
    if (stencil && !check_clipping(
                       w, node, sward_figure_clip(figure, stencil, &w->clipped_points, &why), &why))
        return false;
    w->walk->uncut_paths += stencil && figure->is_open;
    if (!w->walk->skip_backdrops || figure->is_open)
        return true;
    sward_ring_builder builder = {0};
    sward_rings rings;
    sward_figure_flatten(figure, &builder);
    if (!sward_ring_finish(&builder, &rings))
        return SWARD_FAIL_MEMORY(w->error);
    if (covers_page(&rings, w->page, margin)) {
        sward_figure_destroy(figure);
        w->walk->backdrops++;
    }
    sward_rings_destroy(&rings);
    return true;
}

static bool add_shape(walker *w, const sward_svg_element *element, const context *here,
                      sward_svg_draw *draw) {
    const sward_svg_style *style = &here->style;
    const bool clips = here->purpose == FOR_CLIP_PATH;
    const bool is_even_odd = clips ? style->clips_even_odd : style->is_even_odd;
    sward_pen pen = {.figures = w->walk->figures,
                     .transform = here->transform,
                     .rule = is_even_odd ? SWARD_EVEN_ODD : SWARD_NONZERO,
                     .fills = clips || (!style->no_fill && !style->clear_fill),
                     .strokes = here->purpose == FOR_GROUND && style->has_stroke &&
                                !style->clear_stroke && (here->is_chosen || w->walk->take_strokes),
                     .rounding = ROUNDING,
                     .points = w->points};
    if (!pen.fills && !pen.strokes) {
        w->walk->unfilled++;
        return true;
    }
    const size_t first = pen.figures->count;
    bool added = draw(element, &pen);
    sward_error why;
    if (!sward_pen_finish(&pen, &why))
        return FAIL_AT(w, element->node, "%s", why.cause);
    w->points = pen.points;
    const bool hides = here->purpose == FOR_MASK && !style->masks_by_alpha && !style->is_lit;
    size_t kept = first;
    for (size_t i = first; i < pen.figures->count; i++) {
        sward_figure figure = pen.figures->items[i];
        figure.style = hides ? SWARD_SVG_HIDES : figure.style;
        added = added && inspect(w, element->node, &figure, here->stencil,
                                 pen.fills ? BACKDROP_MARGIN : FRAME_MARGIN);
        if (figure.nodes.count)
            pen.figures->items[kept++] = figure;
        else
            sward_figure_destroy(&figure);
    }
    pen.figures->count = kept;
    return added;
}

/* The clip path or mask in url(#ID), if it is in the units of what it cuts. */
static uint32_t find_stencil(const walker *w, sward_svg_span link) {
    const sward_xml *xml = w->walk->xml;
    const char *hash = memchr(link.at, '#', (size_t)(link.end - link.at));
    if (!hash)
        return SWARD_NONE;
    const uint32_t node = sward_lookup_get(&w->ids, hash + 1, strcspn(hash + 1, "'\" )"));
    const char *name = node == SWARD_NONE ? "" : sward_xml_name(xml, node);
    const bool is_mask = !strcmp(name, "mask");
    if (!is_mask && strcmp(name, "clipPath") != 0)
        return SWARD_NONE;
    const char *units =
        sward_xml_attribute(xml, node, is_mask ? "maskContentUnits" : "clipPathUnits");
    return units && !strcmp(units, "objectBoundingBox") ? SWARD_NONE : node;
}

/* A stencil has the style of its own ancestors, not of what it cuts. They may be a hidden layer
 * that was chosen. */
static bool inherit_style(walker *w, uint32_t node, context *inside) {
    const uint32_t parent = w->walk->xml->nodes.items[node].parent;
    if (parent == SWARD_NONE)
        return true;
    if (!count_visit(w, parent, inside) || !inherit_style(w, parent, inside))
        return false;
    inside->style = sward_svg_style_of(w->walk->xml, w->walk->sheet, parent, inside->style);
    inside->style.is_invisible = false;
    return true;
}

/* Gathers what a stencil draws into `inner`, whose points are not the level's. */
static bool walk_stencil(walker *w, uint32_t node, const context *user, sward_svg_walk *inner) {
    const bool is_mask = !strcmp(sward_xml_name(inner->xml, node), "mask");
    context inside = {.transform = user->transform,
                      .viewport = user->viewport,
                      .purpose = is_mask ? FOR_MASK : FOR_CLIP_PATH,
                      .depth = user->depth,
                      .user = node,
                      .is_copy = true};
    sward_svg_walk *walk = w->walk;
    const size_t points = w->points;
    w->walk = inner;
    const bool walked =
        inherit_style(w, node, &inside) && count_visit(w, node, &inside) && visit(w, node, inside);
    w->walk = walk;
    w->points = points;
    return walked;
}

/* Narrows the context's stencil to the one that `link` names, and keeps the result in `region`. */
static bool add_stencil(walker *w, sward_svg_span link, context *here, sward_shape *region) {
    const uint32_t node = link.at ? find_stencil(w, link) : SWARD_NONE;
    if (node == SWARD_NONE) {
        w->walk->ignored_stencils += link.at && !here->is_hidden;
        return true;
    }
    sward_figures figures = {0};
    sward_svg_walk inner = {.xml = w->walk->xml,
                            .sheet = w->walk->sheet,
                            .chosen = w->walk->chosen,
                            .take_visible = true,
                            .figures = &figures,
                            .gave = w->walk->gave};
    sward_error why;
    bool added =
        walk_stencil(w, node, here, &inner) &&
        check_clipping(w, node, sward_svg_stencil_of(&figures, region, &w->clipped_points, &why),
                       &why);
    const bool is_plain = !inner.text_and_images && (figures.count || !inner.unfilled);
    sward_figures_destroy(&figures);
    w->walk->ignored_stencils += !is_plain && !here->is_hidden;
    /* Figma clips all to its frame, but what lies off the page is kept. */
    const bool is_page = here->purpose == FOR_GROUND && region->rings.point_count == 4 &&
                         covers_page(&region->rings, w->page, PAGE_MARGIN);
    if (!added || !is_plain || is_page)
        return added;
    if (here->stencil) {
        w->clipped_points += here->stencil->point_count;
        added = check_clipping(
            w, node, sward_shape_combine(region, SWARD_INTERSECT, here->stencil, &why), &why);
    }
    here->stencil = &region->rings;
    return added;
}

static bool follow_link(walker *w, const sward_svg_element *element, context here) {
    const char *link = sward_xml_attribute(element->xml, element->node, "href");
    const uint32_t target =
        link && link[0] == '#' ? sward_lookup_get(&w->ids, link + 1, strlen(link + 1)) : SWARD_NONE;
    if (target == SWARD_NONE) {
        w->walk->broken_links++;
        return true;
    }
    here.user = element->node;
    here.is_copy = true;
    return count_visit(w, target, &here) && visit(w, target, here);
}

/* For a nested <svg> or a <symbol>, whose size the <use> may override. */
static bool enter_viewport(const sward_svg_element *element, uint32_t user, context *here) {
    sward_svg_element use = *element;
    use.node = user;
    sward_point corner = {0, 0};
    sward_point size = here->viewport;
    sward_box view_box = sward_box_empty();
    if (!sward_svg_point(element, "x", "y", &corner) ||
        !sward_svg_point(element, "width", "height", &size) ||
        (user != SWARD_NONE && !sward_svg_point(&use, "width", "height", &size)) ||
        !sward_svg_view_box(element, &view_box))
        return false;
    here->transform = sward_affine_compose(here->transform, sward_affine_shift(corner));
    here->viewport = size;
    if (view_box.min.x < view_box.max.x) {
        here->transform =
            sward_affine_compose(here->transform, sward_svg_fit(element, view_box, size));
        here->viewport = sward_sub(view_box.max, view_box.min);
    }
    return true;
}

/* Even by a <switch>, which takes its first other child. */
static bool is_passed_over(const sward_xml *xml, uint32_t node) {
    const char *name = sward_xml_name(xml, node);
    return sward_xml_attribute(xml, node, "requiredExtensions") || !strcmp(name, "title") ||
           !strcmp(name, "desc") || !strcmp(name, "metadata");
}

static bool visit_children(walker *w, uint32_t node, context here) {
    const sward_xml *xml = w->walk->xml;
    const size_t figures_before = w->walk->figures->count;
    const bool is_switch = !strcmp(sward_xml_name(xml, node), "switch");
    for (uint32_t child = xml->nodes.items[node].first_child; child != SWARD_NONE;
         child = xml->nodes.items[child].next) {
        if (!count_visit(w, child, &here))
            return false;
        if (is_passed_over(xml, child))
            continue;
        if (!visit(w, child, here))
            return false;
        if (is_switch)
            break;
    }
    w->walk->gave[node] |= w->walk->figures->count > figures_before;
    return true;
}

/* CSS has many more transforms than SVG. One that is not understood is counted. */
static bool move(walker *w, const sward_svg_element *element, context *here) {
    const sward_svg_span text = here->style.transform;
    sward_affine moved = here->transform;
    if (!text.at || sward_svg_transform(element, text, &moved)) {
        here->transform = moved;
        return true;
    }
    const char *attribute = sward_xml_attribute(element->xml, element->node, "transform");
    w->walk->unknown_transforms++;
    return !attribute || sward_svg_transform(element, sward_svg_scan(attribute), &here->transform);
}

static context descend(const sward_svg_walk *walk, uint32_t node, context outer) {
    context here = outer;
    here.style = sward_svg_style_of(walk->xml, walk->sheet, node, outer.style);
    here.depth++;
    here.user = SWARD_NONE;
    here.is_hidden |=
        here.style.not_displayed || (here.style.is_clear && here.purpose != FOR_CLIP_PATH);
    here.is_hidden |= walk->scenery && walk->scenery[node] && here.purpose == FOR_GROUND;
    if (walk->chosen[node]) {
        here.is_chosen = true;
        here.is_hidden = here.style.is_invisible = false;
    }
    return here;
}

static bool is_container(const char *name, const context *outer) {
    if (!strcmp(name, "clipPath") || !strcmp(name, "mask"))
        return outer->user != SWARD_NONE && outer->purpose != FOR_GROUND;
    return !strcmp(name, "g") || !strcmp(name, "a") || !strcmp(name, "switch") ||
           !strcmp(name, "svg") || (!strcmp(name, "symbol") && outer->user != SWARD_NONE);
}

static bool paint(walker *w, const sward_svg_element *element, uint32_t user, context here) {
    const char *name = sward_xml_name(element->xml, element->node);
    sward_svg_draw *draw = sward_svg_drawer(name);
    if (draw)
        return add_shape(w, element, &here, draw);
    if (!strcmp(name, "use"))
        return follow_link(w, element, here);
    /* The root keeps its own units. */
    const bool has_viewport = element->node && (!strcmp(name, "svg") || !strcmp(name, "symbol"));
    return (!has_viewport || enter_viewport(element, user, &here)) &&
           visit_children(w, element->node, here);
}

static bool visit(walker *w, uint32_t node, context outer) {
    sward_svg_walk *walk = w->walk;
    const char *name = sward_xml_name(walk->xml, node);
    const sward_svg_element element = {walk->xml, node, outer.viewport, w->error};
    context here = descend(walk, node, outer);
    if (walk->sheet->work > SWARD_MAX_CSS_BYTES)
        return FAIL_AT(w, node, "the style rules, over all the elements, come to over %d bytes",
                       SWARD_MAX_CSS_BYTES);
    const bool is_taken =
        (here.is_chosen || walk->take_visible) && !here.is_hidden && !here.style.is_invisible;
    walk->text_and_images += is_taken && (!strcmp(name, "text") || !strcmp(name, "image"));

    const bool is_use = !strcmp(name, "use");
    if (sward_svg_drawer(name) ? !is_taken : !is_use && !is_container(name, &outer))
        return true;
    sward_point offset = {0, 0};
    if (!move(w, &element, &here) || (is_use && !sward_svg_point(&element, "x", "y", &offset)))
        return false;
    if (is_use)
        here.transform = sward_affine_compose(here.transform, sward_affine_shift(offset));
    sward_shape clip = {0};
    sward_shape mask = {0};
    const bool painted = add_stencil(w, here.style.clip_path, &here, &clip) &&
                         add_stencil(w, here.style.mask, &here, &mask) &&
                         paint(w, &element, outer.user, here);
    sward_rings_destroy(&clip.rings);
    sward_rings_destroy(&mask.rings);
    return painted;
}

static bool measure_page(walker *w, sward_point *viewport) {
    const sward_svg_element root = {w->walk->xml, 0, {0, 0}, w->error};
    sward_box *page = &w->page;
    *page = sward_box_empty();
    if (!sward_svg_view_box(&root, page))
        return false;
    if (page->min.x < page->max.x)
        *viewport = sward_sub(page->max, page->min);
    else if (!sward_svg_point(&root, "width", "height", viewport))
        return false;
    else if (viewport->x > 0 && viewport->y > 0)
        *page = (sward_box){{0, 0}, *viewport};
    return true;
}

bool sward_svg_collect(sward_svg_walk *walk, sward_error *error) {
    walker w = {.walk = walk, .error = error};
    context top = {.transform = SWARD_AFFINE_IDENTITY, .user = SWARD_NONE};
    const bool walked = index_ids(&w) && measure_page(&w, &top.viewport) && visit(&w, 0, top);
    sward_lookup_destroy(&w.ids);
    return walked;
}
