#include "lib/formats/level/svg/walk.h"

#include <string.h>

#include "lib/formats/level/svg/walker.h"

typedef sward_svg_walker walker;
typedef sward_svg_context context;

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
bool sward_svg_count_visit(walker *w, uint32_t node, const context *outer) {
    w->copied_bytes += outer->is_copy ? sward_xml_tag_size(w->walk->xml, node) : 0;
    if (outer->depth > SWARD_MAX_NESTING)
        return SWARD_WALK_FAIL(
            w, node, "elements nest over %d deep, or a <use>, clip path or mask refers to itself",
            SWARD_MAX_NESTING);
    if (++w->visits > SWARD_MAX_XML_ELEMENTS)
        return SWARD_WALK_FAIL(w, node, "the drawing has over %d elements, copies included",
                               SWARD_MAX_XML_ELEMENTS);
    return w->copied_bytes <= SWARD_MAX_COPIED_BYTES ||
           SWARD_WALK_FAIL(w, node, "the copies that <use> makes come to over %d bytes",
                           SWARD_MAX_COPIED_BYTES);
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
    return sward_svg_count_visit(w, target, &here) && sward_svg_visit(w, target, here);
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

/* The reader's language is taken to be English. */
static bool is_for_reader(const char *languages) {
    for (sward_svg_span rest = sward_svg_scan(languages); rest.at < rest.end;) {
        sward_svg_span tag = sward_svg_take_until(&rest, ",");
        if (sward_svg_is_word(sward_svg_take_until(&tag, "-"), "en"))
            return true;
    }
    return false;
}

/* Even by a <switch>, which takes its first other child. */
static bool is_passed_over(const sward_xml *xml, uint32_t node) {
    static const char *const drawn[] = {"g",      "use",  "a",     "svg",
                                        "switch", "text", "image", "foreignObject"};
    const char *name = sward_xml_name(xml, node);
    const char *languages = sward_xml_attribute(xml, node, "systemLanguage");
    bool is_drawn = sward_svg_drawer(name) != NULL;
    for (size_t i = 0; !is_drawn && i < SWARD_COUNT(drawn); i++)
        is_drawn = !strcmp(name, drawn[i]);
    return !is_drawn || sward_xml_attribute(xml, node, "requiredExtensions") ||
           (languages && !is_for_reader(languages));
}

static bool visit_children(walker *w, uint32_t node, context here) {
    const sward_xml *xml = w->walk->xml;
    const size_t figures_before = w->walk->figures->count;
    const bool is_switch = !strcmp(sward_xml_name(xml, node), "switch");
    for (uint32_t child = xml->nodes.items[node].first_child; child != SWARD_NONE;
         child = xml->nodes.items[child].next) {
        if (!sward_svg_count_visit(w, child, &here))
            return false;
        if (is_passed_over(xml, child))
            continue;
        if (!sward_svg_visit(w, child, here))
            return false;
        if (is_switch)
            break;
    }
    if (w->walk->gave)
        w->walk->gave[node] |= w->walk->figures->count > figures_before;
    return true;
}

/* CSS has many more transforms than SVG. One that is not understood is counted. */
static bool move(walker *w, const sward_svg_element *element, uint32_t user, context *here) {
    const sward_svg_style *style = &here->style;
    sward_affine own = SWARD_AFFINE_IDENTITY;
    if (!style->transform.at)
        return true;
    if (!sward_svg_transform(element, style->transform, &own)) {
        const char *attribute = sward_xml_attribute(element->xml, element->node, "transform");
        w->walk->unknown_transforms++;
        own = SWARD_AFFINE_IDENTITY;
        if (attribute && !sward_svg_transform(element, sward_svg_scan(attribute), &own))
            return false;
    }
    sward_box box = {{0, 0}, here->viewport};
    if (style->turns_in_own_box && !sward_svg_measure(w, element, user, *here, &box))
        return false;
    if (style->origin.at || style->turns_in_own_box) {
        const sward_point origin =
            style->origin.at ? sward_svg_origin(style->origin, box) : box.min;
        own = sward_affine_compose(sward_affine_compose(sward_affine_shift(origin), own),
                                   sward_affine_shift(sward_scale(origin, -1)));
    }
    here->transform = sward_affine_compose(here->transform, own);
    return true;
}

static context descend(const sward_svg_walk *walk, uint32_t node, context outer) {
    context here = outer;
    here.style = sward_svg_style_of(walk->sheet, node, &outer.style);
    here.units = NULL;
    here.opacity *= here.style.opacity > 0 ? here.style.opacity : 1;
    here.depth++;
    here.user = SWARD_NONE;
    here.is_hidden |= here.style.not_displayed ||
                      (here.style.opacity == 0 &&
                       (here.purpose == SWARD_FOR_GROUND || here.purpose == SWARD_FOR_MASK));
    here.style.is_invisible &= here.purpose != SWARD_FOR_BOUNDS;
    here.is_hidden |= walk->scenery && walk->scenery[node] && here.purpose == SWARD_FOR_GROUND;
    if (walk->chosen[node]) {
        here.is_chosen = true;
        here.is_hidden = here.style.is_invisible = false;
    }
    return here;
}

static bool is_container(const char *name, const context *outer) {
    if (!strcmp(name, "clipPath") || !strcmp(name, "mask"))
        return outer->user != SWARD_NONE && outer->purpose != SWARD_FOR_GROUND;
    return !strcmp(name, "g") || !strcmp(name, "a") || !strcmp(name, "switch") ||
           !strcmp(name, "svg") || (!strcmp(name, "symbol") && outer->user != SWARD_NONE);
}

static bool paint(walker *w, const sward_svg_element *element, uint32_t user, context here) {
    const char *name = sward_xml_name(element->xml, element->node);
    sward_svg_draw *draw = sward_svg_drawer(name);
    if (draw)
        return sward_svg_paint_shape(w, element, &here, draw);
    if (!strcmp(name, "use"))
        return follow_link(w, element, here);
    /* The root keeps its own units. */
    const bool has_viewport = element->node && (!strcmp(name, "svg") || !strcmp(name, "symbol"));
    return (!has_viewport || enter_viewport(element, user, &here)) &&
           visit_children(w, element->node, here);
}

bool sward_svg_measure(walker *w, const sward_svg_element *element, uint32_t user, context here,
                       sward_box *bounds) {
    sward_figures figures = {0};
    sward_svg_walk *walk = w->walk;
    sward_svg_walk inner = {.xml = walk->xml,
                            .sheet = walk->sheet,
                            .chosen = walk->chosen,
                            .take_visible = true,
                            .figures = &figures};
    const size_t points = w->points;
    here = (context){SWARD_AFFINE_IDENTITY,
                     .style = here.style,
                     .viewport = here.viewport,
                     .purpose = SWARD_FOR_BOUNDS,
                     .depth = here.depth,
                     .user = SWARD_NONE,
                     .is_copy = true};
    w->walk = &inner;
    bool measured = paint(w, element, user, here);
    w->walk = walk;
    w->points = points;
    sward_box box = sward_box_empty();
    for (size_t i = 0; measured && i < figures.count; i++) {
        sward_shape flat;
        measured = sward_svg_flatten(&figures.items[i], &flat, w->error);
        box = sward_box_join(box, sward_box_round(flat.rings.points, flat.rings.point_count));
        sward_rings_destroy(&flat.rings);
    }
    sward_figures_destroy(&figures);
    *bounds = box.min.x <= box.max.x ? box : (sward_box){{0, 0}, {0, 0}};
    return measured;
}

bool sward_svg_visit(walker *w, uint32_t node, context outer) {
    sward_svg_walk *walk = w->walk;
    const char *name = sward_xml_name(walk->xml, node);
    const sward_svg_element element = {walk->xml, node, outer.viewport, w->error};
    context here = descend(walk, node, outer);
    if (walk->sheet->selectors.work > SWARD_MAX_CSS_BYTES)
        return SWARD_WALK_FAIL(w, node,
                               "the style rules, over all the elements, come to over %d bytes",
                               SWARD_MAX_CSS_BYTES);
    const bool is_taken =
        (here.is_chosen || walk->take_visible) && !here.is_hidden && !here.style.is_invisible;
    walk->text_and_images += is_taken && (!strcmp(name, "text") || !strcmp(name, "image"));

    const bool is_use = !strcmp(name, "use");
    if (sward_svg_drawer(name) ? !is_taken : !is_use && !is_container(name, &outer))
        return true;
    sward_point offset = {0, 0};
    if (!move(w, &element, outer.user, &here) ||
        (is_use && !sward_svg_point(&element, "x", "y", &offset)))
        return false;
    if (is_use)
        here.transform = sward_affine_compose(here.transform, sward_affine_shift(offset));
    if (outer.units)
        here.transform = sward_affine_compose(here.transform, *outer.units);
    if (here.purpose == SWARD_FOR_BOUNDS)
        return paint(w, &element, outer.user, here);
    sward_shape clip = {0};
    sward_shape mask = {0};
    const bool painted =
        sward_svg_add_stencil(w, &element, outer.user, here.style.clip_path, &here, &clip) &&
        sward_svg_add_stencil(w, &element, outer.user, here.style.mask, &here, &mask) &&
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
    context top = {.transform = SWARD_AFFINE_IDENTITY,
                   .style = sward_svg_default_style(),
                   .opacity = 1,
                   .user = SWARD_NONE};
    const bool walked = index_ids(&w) && measure_page(&w, &top.viewport) &&
                        sward_svg_visit(&w, 0, top) && sward_svg_dig_caves(&w);
    sward_lookup_destroy(&w.ids);
    return walked;
}
