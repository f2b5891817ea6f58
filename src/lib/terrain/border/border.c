/* The public border: one texture all the way round, as triangle strips. */
#include "sward/border.h"

#include "lib/base/fail.h"
#include "lib/base/public.h"
#include "lib/terrain/border/spans.h"
#include "lib/terrain/rings.h"

/* A quad's corners, and the doubles at both ends of its strip and at the end of the last. */
enum { MOST_ADDED = 7 };

typedef struct strip_writer {
    SWARD_ARRAY(sward_border_vertex) vertices;
    SWARD_ARRAY(uint32_t) ends;
    size_t start; /* of the open strip */
    bool failed;
} strip_writer;

SWARD_PUBLIC sward_border_options sward_border_defaults(void) {
    return (sward_border_options){.width = 16, .repeat = 64, .outset = 0};
}

static void end_strip(strip_writer *w) {
    if (w->vertices.count == w->start)
        return;
    w->vertices.items[w->vertices.count] = w->vertices.items[w->vertices.count - 1];
    w->start = ++w->vertices.count;
    w->failed |= !SWARD_PUSH(w->ends, (uint32_t)w->start);
}

/* Where rings touch, a quad may start at an angle to the last, and a strip would fill the wedge. */
static bool leaves_a_wedge(const sward_border_vertex last[2], const sward_border_vertex first[2]) {
    const sward_point sections[2] = {sward_sub(last[0].position, last[1].position),
                                     sward_sub(first[1].position, first[0].position)};
    const sward_point across = sward_sub(first[0].position, last[1].position);
    return fabs(sward_cross(sections[0], across)) + fabs(sward_cross(sections[1], across)) >
           1e-6 * (sward_dot(sections[0], sections[0]) + sward_dot(sections[1], sections[1]));
}

static void take_quad(void *user, const sward_quad *quad) {
    strip_writer *w = user;
    w->failed |= w->vertices.count > UINT32_MAX - MOST_ADDED ||
                 !SWARD_RESERVE(w->vertices, w->vertices.count + MOST_ADDED);
    if (w->failed)
        return;
    if (w->vertices.count > w->start &&
        leaves_a_wedge(w->vertices.items + w->vertices.count - 2, quad->sections[0]))
        end_strip(w);
    sward_border_vertex *next = w->vertices.items + w->vertices.count;
    const bool is_first = w->vertices.count == w->start;
    float factor = is_first ? 0 : sward_quad_follows(next - 2, quad);
    if (is_first)
        *next++ = quad->sections[0][0];
    if (factor == 0) {
        factor = 1;
        *next++ = quad->sections[0][0];
        *next++ = quad->sections[0][1];
    }
    for (size_t i = 0; i < 2; i++) {
        *next = quad->sections[1][i];
        (next++)->q *= factor;
    }
    w->vertices.count = (size_t)(next - w->vertices.items);
}

static bool write_strips(const sward_band *band, const sward_spans *spans, sward_border *border) {
    strip_writer w = {0};
    sward_quad_sink sink = {.take = take_quad, .user = &w};
    w.failed = !SWARD_RESERVE(w.vertices, 2 * band->samples.count);
    for (size_t i = 0; i < spans->strips.count; i++) {
        for (int32_t side = 0; side < SWARD_SIDES && !w.failed; side++) {
            w.failed |= !sward_strip_cut(band, &spans->strips.items[i], side, &sink);
            end_strip(&w);
        }
    }
    sward_free(sink.sections.items);
    *border = (sward_border){w.vertices.items, w.ends.items, w.vertices.count, w.ends.count};
    return !w.failed;
}

static bool is_length(double value) {
    return value >= 1 / SWARD_COORDINATE_LIMIT && value <= SWARD_COORDINATE_LIMIT;
}

SWARD_PUBLIC bool sward_border_build(const sward_rings *outline,
                                     const sward_border_options *options, sward_border *border,
                                     sward_error *error) {
    *border = (sward_border){0};
    const sward_border_options defaults = sward_border_defaults();
    options = options ? options : &defaults;
    if (!is_length(options->width) || !is_length(options->repeat))
        return SWARD_FAIL(error, "the border's width and repeat must be from 1e-15 to 1e15");
    if (!(options->outset >= 0 && options->outset <= 1))
        return SWARD_FAIL(error, "the border's outset must be from 0 to 1");
    if (!sward_rings_check(outline, error))
        return false;

    const sward_edge_material material = {.width = options->width,
                                          .outset = options->outset,
                                          .variants = {{.length = options->repeat}},
                                          .variant_count = 1};
    const sward_edge_layer layer = {&material, 1, .corners = SWARD_FAN_CORNERS};
    sward_band band = {0};
    sward_spans spans = {0};
    const bool built = sward_band_build(&band, outline, &(sward_band_options){.layer = &layer}) &&
                       sward_spans_lay(&band, &layer, &spans) &&
                       write_strips(&band, &spans, border);
    sward_spans_destroy(&spans);
    sward_band_destroy(&band);
    if (!built)
        sward_border_destroy(border);
    return built || SWARD_FAIL_MEMORY(error);
}

SWARD_PUBLIC void sward_border_destroy(sward_border *border) {
    sward_free(border->vertices);
    sward_free(border->ends);
    *border = (sward_border){0};
}
