/* The public border: one texture all the way round, as triangle strips. */
#include "sward/border.h"

#include "lib/base/fail.h"
#include "lib/terrain/border/spans.h"
#include "lib/terrain/rings.h"

typedef struct strip_writer {
    SWARD_ARRAY(sward_border_vertex) vertices;
    SWARD_ARRAY(uint32_t) ends;
    size_t start; /* of the open strip */
    bool failed;
} strip_writer;

sward_border_options sward_border_defaults(void) {
    return (sward_border_options){.width = 16, .repeat = 64, .outset = 0};
}

static void take_quad(void *user, const sward_quad *quad) {
    strip_writer *w = user;
    w->failed |=
        w->vertices.count > UINT32_MAX - 4 || !SWARD_RESERVE(w->vertices, w->vertices.count + 4);
    if (w->failed)
        return;
    sward_border_vertex *next = w->vertices.items + w->vertices.count;
    float factor = w->vertices.count > w->start ? sward_quad_follows(next - 2, quad) : 0;
    if (factor == 0) {
        factor = 1;
        *next++ = quad->ribs[0][0];
        *next++ = quad->ribs[0][1];
    }
    for (size_t i = 0; i < 2; i++) {
        *next = quad->ribs[1][i];
        (next++)->q *= factor;
    }
    w->vertices.count = (size_t)(next - w->vertices.items);
}

static bool write_strips(const sward_band *band, const sward_spans *spans, sward_border *border) {
    strip_writer w = {0};
    sward_quad_sink sink = {.take = take_quad, .user = &w};
    w.failed = !SWARD_RESERVE(w.vertices, 2 * band->reaches.count);
    for (size_t i = 0; i < spans->swaths.count; i++) {
        for (int32_t side = 0; side < SWARD_SIDES && !w.failed; side++) {
            w.failed |= !sward_swath_cut(band, &spans->swaths.items[i], side, &sink);
            if (w.vertices.count > w.start)
                w.failed |= !SWARD_PUSH(w.ends, (uint32_t)w.vertices.count);
            w.start = w.vertices.count;
        }
    }
    sward_free(sink.ribs.items);
    *border = (sward_border){w.vertices.items, w.ends.items, w.vertices.count, w.ends.count};
    return !w.failed;
}

static bool is_length(double value) {
    return value >= 1 / SWARD_COORDINATE_LIMIT && value <= SWARD_COORDINATE_LIMIT;
}

bool sward_border_build(const sward_rings *outline, const sward_border_options *options,
                        sward_border *border, sward_error *error) {
    *border = (sward_border){0};
    if (!is_length(options->width) || !is_length(options->repeat))
        return SWARD_FAIL(error, "the border's width and repeat must be from 1e-15 to 1e15");
    if (!(options->outset >= 0 && options->outset <= 1))
        return SWARD_FAIL(error, "the border's outset must be from 0 to 1");
    if (!sward_rings_check(outline, error))
        return false;

    const sward_band_options shape = {options->width, options->outset, false, {0}};
    const double lengths[SWARD_PARTS] = {[SWARD_GRASS] = options->repeat};
    sward_band band = {0};
    sward_spans spans = {0};
    const bool built = sward_band_update(&band, outline, &shape) &&
                       sward_spans_lay(&band, NULL, lengths, &spans) &&
                       write_strips(&band, &spans, border);
    sward_spans_destroy(&spans);
    sward_band_destroy(&band);
    if (!built)
        sward_border_destroy(border);
    return built || SWARD_FAIL_MEMORY(error);
}

void sward_border_destroy(sward_border *border) {
    sward_free(border->vertices);
    sward_free(border->ends);
    *border = (sward_border){0};
}
