#include "lib/formats/level/svg/walk.h"

#include <string.h>

#include "lib/formats/level/svg/walker.h"
#include "lib/level/clip.h"
#include "sward/fill.h"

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
static bool sward_svg_count_visit(walker *w, uint32_t node, const context *outer) {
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
    const size_t splines_before = w->walk->splines->count;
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
        w->walk->gave[node] |= w->walk->splines->count > splines_before;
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
    sward_splines splines = {0};
    sward_svg_walk *walk = w->walk;
    sward_svg_walk inner = {.xml = walk->xml,
                            .sheet = walk->sheet,
                            .chosen = walk->chosen,
                            .take_visible = true,
                            .splines = &splines};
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
    for (size_t i = 0; measured && i < splines.count; i++) {
        sward_shape flat;
        measured = sward_svg_flatten(&splines.items[i], &flat, w->error);
        box = sward_box_join(box, sward_box_round(flat.rings.points, flat.rings.point_count));
        sward_rings_destroy(&flat.rings);
    }
    sward_splines_destroy(&splines);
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

/* The region that a clip path or a mask lets through. */

#define PAGE_MARGIN 1e-4 /* for a clip path that is the page, but for rounding */

enum { FAINTEST = 26 }; /* a mask with nothing brighter hides all */

typedef enum effect { SHOWS, HIDES, DOES_NOTHING } effect;

static bool fill_together(const sward_spline *splines, size_t count, sward_fill *fill,
                          uint64_t *work, sward_error *error) {
    sward_shape *shapes = sward_alloc(count, sizeof *shapes);
    bool built = shapes || SWARD_FAIL_MEMORY(error);
    for (size_t i = 0; built && i < count; i++) {
        built = sward_svg_flatten(&splines[i], &shapes[i], error);
        *work += shapes[i].rings.point_count;
    }
    built = built && sward_fill_build(shapes, count, fill, error);
    for (size_t i = 0; shapes && i < count; i++)
        sward_rings_destroy(&shapes[i].rings);
    sward_free(shapes);
    return built;
}

static int32_t brightness_of(const sward_spline *spline) {
    const sward_svg_pass pass = {spline->style};
    return pass.lightness * pass.alpha / UINT8_MAX;
}

/* Ground is there or not, so what is at least half as bright as the brightest shows. */
static effect effect_of(const sward_spline *spline, int32_t brightest) {
    if (brightest >= FAINTEST && 2 * brightness_of(spline) >= brightest)
        return SHOWS;
    return 2 * (sward_svg_pass){spline->style}.alpha >= UINT8_MAX ? HIDES : DOES_NOTHING;
}

/* Paints the splines in order. It stops early past the limit on `work`. */
static bool paint_region(const sward_splines *splines, sward_shape *region, uint64_t *work,
                         sward_error *error) {
    const sward_spline *all = splines->items;
    int32_t brightest = 0;
    for (size_t i = 0; i < splines->count; i++)
        brightest = sward_clampi(brightness_of(&all[i]), brightest, UINT8_MAX);
    bool made = true;
    for (size_t end = 0; made && end < splines->count && *work <= SWARD_MAX_CLIPPED_POINTS;) {
        const size_t start = end;
        const effect does = effect_of(&all[start], brightest);
        while (end < splines->count && effect_of(&all[end], brightest) == does)
            end++;
        sward_fill pass = {0};
        made = does == DOES_NOTHING ||
               (fill_together(all + start, end - start, &pass, work, error) &&
                sward_shape_combine(region, does == HIDES ? SWARD_SUBTRACT : SWARD_UNITE,
                                    &pass.outline, error));
        *work += region->rings.point_count + pass.point_count;
        sward_fill_destroy(&pass);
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
    sward_cell_union rectangle = {0};
    sward_cell_union_add_piece(&rectangle, &(sward_rings){corners, &(uint32_t){4}, 4, 1},
                               s->lies_in_box ? sward_affine_compose(transform, s->box)
                                              : transform);
    sward_rings outline;
    sward_error why;
    const bool bounded = sward_cell_union_outline(&rectangle, &outline, &why) &&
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
    sward_splines splines = {0};
    sward_svg_walk inner = {.xml = w->walk->xml,
                            .sheet = w->walk->sheet,
                            .chosen = w->walk->chosen,
                            .take_visible = true,
                            .splines = &splines,
                            .gave = w->walk->gave};
    sward_error why;
    *region = (sward_shape){.rule = SWARD_NONZERO};
    const bool drawn =
        walk_stencil(w, s, here, &inner) &&
        sward_svg_check_clipping(w, s->element.node,
                                 paint_region(&splines, region, &w->clipped_points, &why), &why);
    *is_plain = !inner.text_and_images;
    sward_splines_destroy(&splines);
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
