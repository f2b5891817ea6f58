#include "lib/formats/svg/walk.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/limits.h"
#include "lib/formats/svg/geometry.h"

/* Relative steps that come back to the start miss it by rounding, which would leave a speck of
 * an edge there, pointing anywhere. */
#define ROUNDING 1e-12

/* How far inside the page a backdrop's edge may be, as a share of its shorter side. A frame is
 * drawn further in, so that all of its stroke shows. */
#define BACKDROP_MARGIN 0.01
#define FRAME_MARGIN 0.03

#define FAIL_AT(w, node, ...) SWARD_FAIL_AT_NODE((w)->error, (w)->walk->xml, node, __VA_ARGS__)

typedef struct named_node {
    const char *id;
    uint32_t node;
} named_node;

typedef struct walker {
    sward_svg_walk *walk;
    SWARD_ARRAY(named_node) ids; /* sorted */
    sward_box page;              /* empty if the document gives no size */
    size_t visits, points, copied_bytes;
    sward_error *error;
} walker;

/* What an element hands down to its children. */
typedef struct context {
    sward_affine transform;
    sward_svg_style style;
    sward_point viewport;
    uint32_t depth;
    uint32_t user; /* the <use> that refers straight to this element, or SWARD_NONE */
    bool is_chosen, is_hidden, is_copy;
} context;

static bool visit(walker *w, uint32_t node, context outer);

static int compare_ids(const void *a, const void *b) {
    return strcmp(((const named_node *)a)->id, ((const named_node *)b)->id);
}

static bool index_ids(walker *w) {
    for (uint32_t node = 0; node < w->walk->xml->nodes.count; node++) {
        const char *id = sward_xml_attribute(w->walk->xml, node, "id");
        if (id && !SWARD_PUSH(w->ids, (named_node){id, node}))
            return SWARD_FAIL_MEMORY(w->error);
    }
    if (w->ids.count)
        qsort(w->ids.items, w->ids.count, sizeof(named_node), compare_ids);
    return true;
}

/* A few <use> elements can ask for more copies than any machine holds. */
static bool count_visit(walker *w, uint32_t node, const context *outer) {
    w->copied_bytes += outer->is_copy ? sward_xml_tag_size(w->walk->xml, node) : 0;
    if (outer->depth > SWARD_MAX_NESTING)
        return FAIL_AT(w, node, "elements nest over %d deep, or a <use> refers to itself",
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

/* Checks a figure that has just been drawn, and drops it if it is a backdrop. */
static bool inspect(walker *w, uint32_t node, size_t index, double margin) {
    sward_figures *figures = w->walk->figures;
    sward_figure *figure = &figures->items[index];
    if (!sward_figure_in_range(figure))
        return FAIL_AT(w, node, "this shape has a point over 1e15 from zero");
    sward_ring_builder builder = {0};
    sward_rings rings;
    sward_figure_flatten(figure, &builder);
    if (!sward_ring_finish(&builder, &rings))
        return SWARD_FAIL_MEMORY(w->error);
    /* A closed figure is the last that its pen adds. */
    if (w->walk->skip_backdrops && !figure->is_open && covers_page(&rings, w->page, margin)) {
        sward_figure_destroy(figure);
        figures->count--;
        w->walk->backdrops++;
    }
    sward_rings_destroy(&rings);
    return true;
}

static bool add_shape(walker *w, const sward_svg_element *element, const context *here,
                      sward_svg_draw *draw) {
    const sward_svg_style *style = &here->style;
    sward_pen pen = {.figures = w->walk->figures,
                     .transform = here->transform,
                     .rule = style->is_even_odd ? SWARD_EVEN_ODD : SWARD_NONZERO,
                     .fills = !style->no_fill && !style->clear_fill,
                     .strokes = style->has_stroke && !style->clear_stroke &&
                                (here->is_chosen || w->walk->take_strokes),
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
    for (size_t i = first; added && i < pen.figures->count; i++)
        added = inspect(w, element->node, i, pen.fills ? BACKDROP_MARGIN : FRAME_MARGIN);
    return added;
}

static bool follow_link(walker *w, const sward_svg_element *element, context here) {
    const char *link = sward_xml_attribute(element->xml, element->node, "href");
    const named_node *target = NULL;
    if (link && link[0] == '#' && w->ids.count)
        target = bsearch(&(named_node){link + 1, 0}, w->ids.items, w->ids.count, sizeof(named_node),
                         compare_ids);
    if (!target) {
        w->walk->broken_links++;
        return true;
    }
    sward_point offset = {0, 0};
    if (!sward_svg_point(element, "x", "y", &offset))
        return false;
    here.transform = sward_affine_compose(here.transform, sward_affine_shift(offset));
    here.user = element->node;
    here.is_copy = true;
    return count_visit(w, target->node, &here) && visit(w, target->node, here);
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

static bool visit_children(walker *w, uint32_t node, context here) {
    const sward_xml *xml = w->walk->xml;
    const size_t figures_before = w->walk->figures->count;
    const bool is_switch = !strcmp(sward_xml_name(xml, node), "switch");
    for (uint32_t child = xml->nodes.items[node].first_child; child != SWARD_NONE;
         child = xml->nodes.items[child].next) {
        if (!count_visit(w, child, &here))
            return false;
        if (sward_xml_attribute(xml, child, "requiredExtensions"))
            continue;
        if (!visit(w, child, here))
            return false;
        if (is_switch)
            break;
    }
    w->walk->gave[node] |= w->walk->figures->count > figures_before;
    return true;
}

/* CSS has many more transforms than SVG, as for animation. One that is not understood is counted.
 */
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
    here.is_hidden |= here.style.not_displayed || here.style.is_clear;
    if (walk->chosen[node]) {
        here.is_chosen = true;
        here.is_hidden = here.style.is_invisible = false;
    }
    return here;
}

static bool visit(walker *w, uint32_t node, context outer) {
    sward_svg_walk *walk = w->walk;
    const char *name = sward_xml_name(walk->xml, node);
    const sward_svg_element element = {walk->xml, node, outer.viewport, w->error};
    context here = descend(walk, node, outer);
    const bool is_taken =
        (here.is_chosen || walk->take_visible) && !here.is_hidden && !here.style.is_invisible;
    walk->clipped += is_taken && here.style.is_clipped;
    walk->text_and_images += is_taken && (!strcmp(name, "text") || !strcmp(name, "image"));

    sward_svg_draw *draw = sward_svg_drawer(name);
    if (draw)
        return !is_taken || (move(w, &element, &here) && add_shape(w, &element, &here, draw));
    if (!strcmp(name, "use"))
        return move(w, &element, &here) && follow_link(w, &element, here);
    const bool has_viewport =
        !strcmp(name, "svg") || (!strcmp(name, "symbol") && outer.user != SWARD_NONE);
    if (!has_viewport && strcmp(name, "g") != 0 && strcmp(name, "a") != 0 &&
        strcmp(name, "switch") != 0)
        return true;
    /* The root keeps its own units. */
    return move(w, &element, &here) &&
           (!has_viewport || node == 0 || enter_viewport(&element, outer.user, &here)) &&
           visit_children(w, node, here);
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
    context top = {.transform = SWARD_IDENTITY, .user = SWARD_NONE};
    const bool walked = index_ids(&w) && measure_page(&w, &top.viewport) && visit(&w, 0, top);
    sward_free(w.ids.items);
    return walked;
}
