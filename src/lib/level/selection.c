#include "lib/level/selection.h"

#include <string.h>

#include "lib/level/edit.h"

size_t sward_spline_selected(const sward_spline *spline) {
    size_t count = 0;
    for (size_t i = 0; i < spline->nodes.count; i++)
        count += spline->nodes.items[i].is_selected;
    return count;
}

void sward_spline_select(const sward_spline *spline, bool is_selected) {
    for (size_t i = 0; i < spline->nodes.count; i++)
        spline->nodes.items[i].is_selected = is_selected;
}

void sward_selection_measure(sward_selection *s, const sward_splines *splines) {
    s->node_count = s->styles = 0;
    s->bounds = sward_box_empty();
    for (uint32_t index = 0; index < splines->count; index++) {
        const sward_spline *spline = &splines->items[index];
        const sward_node *nodes = spline->nodes.items;
        for (uint32_t i = 0; i < spline->nodes.count; i++) {
            if (!nodes[i].is_selected)
                continue;
            s->first_spline = s->node_count++ ? s->first_spline : index;
            s->styles |= UINT64_C(1) << spline->style;
            s->bounds = sward_box_with(s->bounds, nodes[i].at);
            const uint32_t next = sward_spline_next(spline, i);
            const uint32_t steps = next != SWARD_NONE && nodes[next].is_selected
                                       ? sward_edge_steps(&nodes[i], &nodes[next])
                                       : 0;
            for (uint32_t step = 1; step < steps; step++)
                s->bounds = sward_box_with(
                    s->bounds, sward_edge_at(&nodes[i], &nodes[next], (double)step / steps));
        }
    }
}

static bool is_carried(const sward_splines *splines, const bool *is_whole, sward_point at,
                       double reach) {
    for (size_t i = 0; i < splines->count; i++)
        if (is_whole[i] &&
            sward_spline_nearest_edge(&splines->items[i], at, reach).node != SWARD_NONE)
            return true;
    return false;
}

bool sward_selection_grip(sward_selection *s, const sward_document *document, double reach) {
    const sward_splines *splines = &document->splines;
    sward_selection_measure(s, splines);
    s->nodes.count = s->placements.count = 0;
    bool *is_whole = sward_alloc(splines->count, sizeof *is_whole);
    bool gripped = is_whole && SWARD_RESERVE(s->nodes, s->node_count);
    for (size_t i = 0; gripped && i < splines->count; i++) {
        const sward_spline *spline = &splines->items[i];
        is_whole[i] = sward_spline_selected(spline) == spline->nodes.count;
        for (size_t k = 0; k < spline->nodes.count; k++)
            if (spline->nodes.items[k].is_selected)
                s->nodes.items[s->nodes.count++] = spline->nodes.items[k];
    }
    for (uint32_t i = 0; gripped && i < document->placements.count; i++) {
        const sward_placement *each = &document->placements.items[i];
        if (!each->is_removal &&
            sward_box_overlaps(sward_box_grow(s->bounds, reach), (sward_box){each->at, each->at}) &&
            is_carried(splines, is_whole, each->at, reach))
            gripped = SWARD_PUSH(s->placements, (sward_carried){i, each->at});
    }
    sward_free(is_whole);
    return gripped;
}

static sward_node moved(sward_node node, sward_affine change) {
    const sward_affine linear = {change.x_axis, change.y_axis, {0, 0}};
    node.at = sward_affine_apply(change, node.at);
    for (size_t i = 0; i < 2; i++)
        node.handles[i] = sward_affine_apply(linear, node.handles[i]);
    return node;
}

bool sward_selection_transform(sward_selection *s, sward_document *document, sward_affine change) {
    for (size_t i = 0; i < s->nodes.count; i++) {
        sward_node node = moved(s->nodes.items[i], change);
        if (!sward_spline_in_range(&(sward_spline){.nodes = {&node, 1, 1}}))
            return false;
    }
    size_t next = 0;
    for (const sward_spline *spline = document->splines.items;
         spline < SWARD_END(document->splines); spline++)
        for (size_t i = 0; i < spline->nodes.count && next < s->nodes.count; i++)
            if (spline->nodes.items[i].is_selected)
                spline->nodes.items[i] = moved(s->nodes.items[next++], change);
    for (const sward_carried *each = s->placements.items; each < SWARD_END(s->placements); each++) {
        const sward_point at = sward_affine_apply(change, each->at);
        document->placements.items[each->placement].at = sward_in_range(at) ? at : each->at;
    }
    sward_selection_measure(s, &document->splines);
    return true;
}

/* A contour that is left with too few goes too. */
static void delete_nodes(sward_spline *spline) {
    sward_node *nodes = spline->nodes.items;
    uint32_t kept = 0;
    size_t contours = 0;
    for (uint32_t contour = 0, i = 0; contour < spline->ends.count; contour++) {
        const uint32_t start = kept;
        const uint32_t before = spline->ends.items[contour] - i;
        for (; i < spline->ends.items[contour]; i++)
            if (!nodes[i].is_selected)
                nodes[kept++] = nodes[i];
        if (kept - start < before && kept - start < (spline->is_open ? 2U : 3U))
            kept = start;
        else
            spline->ends.items[contours++] = kept;
    }
    spline->nodes.count = kept;
    spline->ends.count = contours;
}

void sward_selection_delete(sward_splines *splines) {
    size_t kept = 0;
    for (size_t i = 0; i < splines->count; i++) {
        delete_nodes(&splines->items[i]);
        if (splines->items[i].nodes.count)
            splines->items[kept++] = splines->items[i];
        else
            sward_spline_destroy(&splines->items[i]);
    }
    splines->count = kept;
}

/* One that is new there takes the images and the measures too. */
static uint32_t copy_style(sward_style *style, sward_document *to) {
    const size_t known = to->styles.count;
    const uint32_t index = sward_document_style(to, style->name);
    if (index != known)
        return index;
    memcpy(to->styles.items[index].measures, style->measures, sizeof style->measures);
    for (uint32_t which = 0; which < SWARD_STYLE_FILES; which++)
        if (!sward_style_set_file(&to->styles.items[index], which, *sward_style_file(style, which)))
            return SWARD_NONE;
    return index;
}

bool sward_selection_copy(const sward_document *from, sward_document *to) {
    for (const sward_spline *each = from->splines.items; each < SWARD_END(from->splines); each++) {
        if (!sward_spline_selected(each))
            continue;
        const uint32_t style = copy_style(&from->styles.items[each->style], to);
        if (style == SWARD_NONE || !SWARD_RESERVE(to->splines, to->splines.count + 1))
            return false;
        sward_spline *copy = &to->splines.items[to->splines.count];
        if (!sward_spline_copy(each, copy))
            return false;
        to->splines.count++;
        copy->style = style;
        sward_spline_select(copy, true);
    }
    return true;
}

void sward_selection_destroy(sward_selection *s) {
    sward_free(s->nodes.items);
    sward_free(s->placements.items);
    *s = (sward_selection){0};
}

sward_affine sward_affine_about(sward_affine linear, sward_point centre) {
    linear.origin = (sward_point){0, 0};
    linear.origin = sward_sub(centre, sward_affine_apply(linear, centre));
    return linear;
}
