/* Levels: SVG, Tiled maps, JSON rings and .sward. What is read is saved and read back, and if it is
 * small, made into ground. In a Tiled map, what follows a form feed is every side file. */
#include "../unit/full_style.h"
#include "ground.h"
#include "lib/formats/level/level.h"
#include "lib/formats/level/sward_file.h"
#include "lib/level/decorations.h"

enum { MOST_NODES_SAVED = 48, MOST_POINTS_FILLED = 80 };

static void take_notice(void *user, const char *text) {
    (void)user;
    REQUIRE(strlen(text) > 0);
}

static bool read_side_file(void *user, const char *name, sward_reply *reply) {
    const sward_cursor *file = user;
    if (name[0] == 'x' || !sward_cursor_left(file))
        return false;
    return sward_reply_bytes(reply, file->bytes + file->at + 1, sward_cursor_left(file) - 1);
}

static size_t require_sound_spline(const sward_document *document, const sward_spline *spline) {
    REQUIRE(spline->style < document->styles.count && sward_spline_in_range(spline));
    REQUIRE(spline->is_open ? spline->ends.count == 1 : spline->ends.count >= 1);
    for (size_t i = 0; i < spline->ends.count; i++)
        REQUIRE(spline->ends.items[i] >= sward_contour_start(spline, i) + 2);
    REQUIRE(spline->ends.items[spline->ends.count - 1] == spline->nodes.count);
    return spline->nodes.count;
}

static void require_same_spline(const sward_spline *a, const sward_spline *b) {
    REQUIRE(a->rule == b->rule && a->style == b->style && a->is_open == b->is_open &&
            a->order == b->order);
    REQUIRE(a->ends.count == b->ends.count && a->nodes.count == b->nodes.count);
    for (size_t i = 0; i < a->nodes.count; i++) {
        const sward_node *first = &a->nodes.items[i];
        const sward_node *second = &b->nodes.items[i];
        REQUIRE(sward_same(first->at, second->at) && first->is_smooth == second->is_smooth);
        REQUIRE(sward_same(first->handles[0], second->handles[0]));
        REQUIRE(sward_same(first->handles[1], second->handles[1]));
    }
}

static void write_back(const sward_document *document) {
    const sward_level_options options = sward_level_defaults();
    sward_error error = {0};
    sward_buffer file = {0};
    sward_document again;
    sward_document_write(document, &file);
    if (SUCCEEDS(sward_document_read(file.items, file.count, &options, &again, &error), &error)) {
        REQUIRE(again.splines.count == document->splines.count);
        REQUIRE(again.styles.count == document->styles.count);
        REQUIRE(again.placements.count == document->placements.count);
        REQUIRE(again.look.settings.count == document->look.settings.count);
        for (size_t i = 0; i < again.splines.count; i++)
            require_same_spline(&document->splines.items[i], &again.splines.items[i]);
        sward_document_destroy(&again);
    }
    sward_buffer_destroy(&file);
}

/* As a game does. */
static void make_ground(const sward_level *level) {
    const sward_border_options options = sward_border_defaults();
    sward_error error = {0};
    sward_fill fill;
    sward_border border;
    if (!outcome(sward_fill_build(level->shapes, level->shape_count, &fill, &error), &error))
        return;
    require_sound_fill(&fill);
    if (outcome(sward_border_build(&fill.outline, &options, &border, &error), &error))
        require_sound_border(&border);
    sward_border_destroy(&border);
    sward_fill_destroy(&fill);
}

static void take_quad(void *user, const sward_quad *quad) {
    (void)user;
    for (size_t i = 0; i < 4; i++) {
        const sward_border_vertex *v = &quad->sections[i / 2][i % 2];
        REQUIRE(isfinite(v->position.x + v->position.y + v->u + v->v + v->q));
    }
}

/* As an export does, with slopes, caps, platforms and decorations. */
static void lay_ground(const sward_document *document, sward_corner_mode corners) {
    enum { MOST_STRIPS = 64 };
    static sward_ground ground;
    sward_quad_sink sink = {.take = take_quad};
    const sward_style_mesh *mesh = lay_full_style(&ground, &document->splines, corners, NULL);
    for (size_t border = 0; mesh && border < SWARD_BORDERS; border++)
        for (size_t i = 0; i < mesh->spans[border].strips.count && i < MOST_STRIPS; i++)
            for (int32_t side = 0; side < SWARD_SIDES; side++)
                sward_strip_cut(&mesh->bands[border], &mesh->spans[border].strips.items[i], side,
                                &sink);
    if (mesh && sward_ground_decorate(&ground, &document->placements))
        sward_decorations_cut(&mesh->params, mesh->decorations.items, mesh->decorations.count,
                              false, &sink);
    sward_free(sink.sections.items);
    sward_ground_destroy(&ground);
}

static void use_level(const uint8_t *data, size_t size, const sward_level_options *options,
                      const sward_document *document) {
    sward_error error = {0};
    sward_level level;
    if (!outcome(sward_level_read(data, size, options, &level, &error), &error))
        return;
    size_t points = level.paths.point_count;
    for (size_t i = 0; i < level.shape_count; i++)
        points += level.shapes[i].rings.point_count;
    if (points <= MOST_POINTS_FILLED && size % 8 < 4)
        make_ground(&level);
    else if (points <= MOST_POINTS_FILLED)
        lay_ground(document, (sward_corner_mode)(size % 3));
    sward_level_destroy(&level);
}

void fuzz(const uint8_t *data, size_t size) {
    static const char *const layers[] = {"*", "ground"};
    refuse_large_blocks();
    const size_t choice = size % 4; /* of a layer, or of none */
    const sward_level_options options = {layers + choice % 2, choice < SWARD_COUNT(layers),
                                         take_notice, NULL};
    sward_error error = {0};
    sward_document document;
    const uint8_t *feed = size && strchr("<{", data[0]) ? memchr(data, '\f', size) : NULL;
    sward_cursor rest = sward_cursor_over(data, size);
    rest.at = feed ? (size_t)(feed - data) : size;
    const sward_level_host host = {.reader = {read_side_file, .user = &rest}};
    if (!outcome(sward_document_read_hosted(data, rest.at, &options, host, &document, &error),
                 &error))
        return;
    size_t nodes = 0;
    for (size_t i = 0; i < document.splines.count; i++)
        nodes += require_sound_spline(&document, &document.splines.items[i]);
    if (nodes <= MOST_NODES_SAVED) {
        write_back(&document);
        use_level(data, rest.at, &options, &document);
    }
    sward_document_destroy(&document);
}
