/* A live level from a file, and back to one. */
#include <stdio.h>

#include "lib/base/number.h"
#include "lib/base/public.h"
#include "lib/formats/level/level.h"
#include "lib/formats/level/sward_file.h"
#include "lib/level/art.h"
#include "lib/level/carve.h"
#include "lib/level/redraw.h"
#include "lib/live/terrain.h"

/* Loading */

static bool set_groups(sward_terrain *terrain, const sward_ground *ground, sward_error *error) {
    for (uint32_t nth = 0; nth < ground->count; nth++) {
        const sward_style_mesh *mesh = sward_ground_mesh(ground, nth);
        const uint32_t style = sward_group_style(ground->groups[nth]);
        if (terrain->options.art && !sward_art_params(terrain->options.art, style))
            return SWARD_FAIL(error, "the art lacks the style '%s'; sward_art_read_level() has it",
                              terrain->source.styles.items[style].name);
        if (!sward_terrain_set_group(terrain, ground->groups[nth], mesh, error))
            return false;
    }
    for (size_t i = 0; i < 2 * terrain->layers.count; i++)
        terrain->layers.items[i / 2]->is_edited[i % 2] = false;
    return true;
}

SWARD_PUBLIC sward_terrain *sward_terrain_load(const void *data, size_t size,
                                               const sward_terrain_options *options,
                                               sward_error *error) {
    sward_terrain *terrain = sward_terrain_create(NULL, 0, options, error);
    if (!terrain)
        return NULL;
    const sward_level_options reading = sward_level_defaults();
    const sward_level_host host = {terrain->options.reader, .folder = terrain->options.folder};
    sward_document *source = &terrain->source;
    sward_ground *ground = sward_alloc(1, sizeof *ground);
    const bool is_loaded =
        (ground || SWARD_FAIL_MEMORY(error)) &&
        sward_document_read_hosted(data, size, &reading, host, source, error) &&
        sward_document_skirt(source, &terrain->skirt, error) &&
        sward_ground_shape(ground, &source->splines, UINT64_MAX, terrain->skirt, error) &&
        set_groups(terrain, ground, error) &&
        sward_terrain_place(terrain, source->placements.items, source->placements.count, error);
    if (ground)
        sward_ground_destroy(ground);
    sward_free(ground);
    if (!is_loaded)
        sward_terrain_destroy(terrain);
    return is_loaded ? terrain : NULL;
}

/* Saving. What has not been edited is written as it was read. */

static const sward_live_layer *layer_of(const sward_terrain *terrain, const sward_spline *spline) {
    return sward_terrain_find(terrain, (sward_terrain_layer){spline->style, spline->order});
}

static bool is_platform(const sward_terrain *terrain, const sward_spline *spline) {
    return spline->is_open && sward_spline_skirt(spline, terrain->skirt) == 0;
}

/* Takes the spline, if it has any nodes. */
static bool add_spline(sward_splines *splines, sward_spline *spline, bool is_made) {
    const bool is_added = is_made && spline->nodes.count && SWARD_PUSH(*splines, *spline);
    if (!is_added) {
        is_made &= !spline->nodes.count;
        sward_spline_destroy(spline);
    }
    return is_made;
}

static bool append_contours(sward_spline *all, const sward_spline *more) {
    const uint32_t base = (uint32_t)all->nodes.count;
    bool is_added = true;
    for (size_t i = 0; is_added && i < more->nodes.count; i++)
        is_added = SWARD_PUSH(all->nodes, more->nodes.items[i]);
    for (size_t i = 0; is_added && i < more->ends.count; i++)
        is_added = SWARD_PUSH(all->ends, base + more->ends.items[i]);
    return is_added;
}

/* All the layer's ground as it was read, for its curves. */
static bool gather_source(const sward_terrain *terrain, const sward_live_layer *layer,
                          sward_spline *all) {
    bool is_gathered = true;
    for (size_t i = 0; is_gathered && i < terrain->source.splines.count; i++) {
        const sward_spline *spline = &terrain->source.splines.items[i];
        if (sward_group_of(spline->style, spline->order) != layer->group ||
            is_platform(terrain, spline))
            continue;
        sward_spline closed = {0};
        is_gathered = (!spline->is_open ||
                       sward_spline_close_skirt(spline, sward_spline_skirt(spline, terrain->skirt),
                                                &closed)) &&
                      append_contours(all, spline->is_open ? &closed : spline);
        sward_spline_destroy(&closed);
    }
    return is_gathered;
}

static void give_slot(sward_node *node, uint8_t slot) {
    node->is_overridden = slot != SWARD_NO_SLOT;
    node->slot = node->is_overridden ? slot : 0;
}

static void give_slots(const sward_outline *outline, sward_spline *spline) {
    for (uint32_t i = 0; i < spline->nodes.count; i++) {
        sward_node *node = &spline->nodes.items[i];
        const sward_node *next = &spline->nodes.items[sward_spline_next(spline, i)];
        const sward_segment first = {node->at,
                                     sward_edge_at(node, next, 1.0 / sward_edge_steps(node, next))};
        const uint32_t edge = sward_outline_find(outline, first, SWARD_NONE);
        if (edge != SWARD_NONE)
            give_slot(node, outline->tags.items[edge].slot);
    }
}

static bool add_ground(const sward_terrain *terrain, const sward_live_layer *layer,
                       sward_splines *splines) {
    const sward_terrain_layer name = sward_layer_name(layer);
    sward_spline old = {.style = name.style, .order = name.order};
    sward_spline fresh = {0};
    sward_rings rings = {0};
    const bool is_made = gather_source(terrain, layer, &old) &&
                         sward_outline_rings(layer->outlines, &rings) &&
                         sward_spline_redraw(&old, &rings, &fresh);
    if (is_made && layer->slots)
        give_slots(layer->outlines, &fresh);
    sward_spline_destroy(&old);
    sward_rings_destroy(&rings);
    return add_spline(splines, &fresh, is_made);
}

static bool add_paths(const sward_live_layer *layer, sward_splines *splines) {
    const sward_outline *paths = &layer->outlines[SWARD_ALONG_PATHS];
    const sward_terrain_layer name = sward_layer_name(layer);
    bool is_made = true;
    for (size_t i = 0; is_made && i < paths->edges.count;) {
        sward_spline path = {
            .style = name.style, .order = name.order, .is_open = true, .has_skirt = true};
        do {
            sward_node node = {.at = paths->edges.items[i].from};
            give_slot(&node, paths->tags.items[i].slot);
            is_made = is_made && SWARD_PUSH(path.nodes, node);
        } while (paths->edges.items[i++].next != SWARD_NONE);
        is_made = is_made &&
                  SWARD_PUSH(path.nodes, (sward_node){.at = paths->edges.items[i - 1].to}) &&
                  SWARD_PUSH(path.ends, (uint32_t)path.nodes.count);
        is_made = add_spline(splines, &path, is_made);
    }
    return is_made;
}

static bool add_splines(const sward_terrain *terrain, sward_splines *splines) {
    bool is_made = true;
    for (size_t i = 0; is_made && i < terrain->source.splines.count; i++) {
        const sward_spline *spline = &terrain->source.splines.items[i];
        const sward_live_layer *layer = layer_of(terrain, spline);
        sward_spline copy;
        if (!layer || !layer->is_edited[is_platform(terrain, spline)])
            is_made = sward_spline_copy(spline, &copy) && add_spline(splines, &copy, true);
    }
    for (size_t i = 0; is_made && i < terrain->layers.count; i++) {
        const sward_live_layer *layer = terrain->layers.items[i];
        is_made = (!layer->is_edited[SWARD_ROUND_GROUND] || add_ground(terrain, layer, splines)) &&
                  (!layer->is_edited[SWARD_ALONG_PATHS] || add_paths(layer, splines));
    }
    return is_made;
}

/* Styles that the source lacks take their names from the art, or else from their numbers. */
static bool add_styles(const sward_terrain *terrain, sward_document *document) {
    size_t named = 0;
    const sward_art_style *styles =
        terrain->options.art ? sward_art_styles(terrain->options.art, &named) : NULL;
    size_t count = 1;
    for (size_t i = 0; i < document->splines.count; i++)
        count =
            document->splines.items[i].style < count ? count : document->splines.items[i].style + 1;
    for (size_t number = document->styles.count; document->styles.count < count;) {
        const size_t index = document->styles.count;
        const char *own = !index ? SWARD_DEFAULT_STYLE : index < named ? styles[index].name : NULL;
        char name[SWARD_NAME_SIZE];
        snprintf(name, sizeof name, "style-%zu", number++);
        if ((own && sward_document_style(document, own) == SWARD_NONE) ||
            (document->styles.count == index && sward_document_style(document, name) == SWARD_NONE))
            return false;
    }
    return true;
}

static bool keep_size(sward_look *look, const char *name, double value) {
    sward_look_setting setting = {"", ""};
    snprintf(setting.name, sizeof setting.name, "%s", name);
    snprintf(setting.value, sizeof setting.value, "%s", sward_number_write(value).text);
    return sward_look_find(look, name) || SWARD_PUSH(look->settings, setting);
}

/* Sizes that were fitted to the ground are stored, or they would be fitted to what is left of it.
 */
static bool add_look(const sward_terrain *terrain, sward_document *document) {
    const sward_look *old = &terrain->source.look;
    sward_look *look = &document->look;
    bool is_made = sward_look_set_folder(&look->shaders, old->shaders);
    for (size_t i = 0; is_made && i < old->settings.count; i++)
        is_made = SWARD_PUSH(look->settings, old->settings.items[i]);
    const sward_style_params *params = sward_art_params(terrain->options.art, 0);
    return is_made && (!params || (keep_size(look, "border.width", params->width) &&
                                   keep_size(look, "fill.tile", params->tile.x) &&
                                   keep_size(look, "fill.depth", params->depth)));
}

static bool check_size(const sward_splines *splines, sward_error *error) {
    size_t points = 0;
    for (const sward_spline *s = splines->items; s < SWARD_END(*splines); s++)
        for (size_t i = 0; i < s->ends.count; i++)
            points += sward_contour_steps(s->nodes.items + sward_contour_start(s, i),
                                          s->ends.items[i] - sward_contour_start(s, i), s->is_open);
    return sward_points_check(points, error);
}

SWARD_PUBLIC bool sward_terrain_save(const sward_terrain *terrain, sward_bytes *file,
                                     sward_error *error) {
    const sward_document art = {.styles = terrain->source.styles,
                                .placements = terrain->placements};
    sward_document document = {0};
    sward_buffer out = {0};
    bool is_saved =
        ((sward_document_copy_art(&art, &document) && add_splines(terrain, &document.splines) &&
          add_styles(terrain, &document) && add_look(terrain, &document)) ||
         SWARD_FAIL_MEMORY(error)) &&
        check_size(&document.splines, error);
    if (is_saved)
        sward_document_write(&document, &out);
    is_saved = is_saved && (!out.failed || SWARD_FAIL_MEMORY(error));
    sward_document_destroy(&document);
    if (!is_saved)
        sward_buffer_destroy(&out);
    *file = (sward_bytes){out.items, out.count};
    return is_saved;
}
