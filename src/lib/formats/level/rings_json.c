#include "lib/formats/level/rings_json.h"

#include "lib/base/number.h"
#include "lib/formats/json_scanner.h"
#include "lib/level/pen.h"

typedef struct reader {
    sward_json_scanner text;
    sward_pen pen;
    bool is_in_ring;
} reader;

static bool require(reader *r, char symbol, const char *what) {
    return sward_json_take(&r->text, symbol) || sward_json_expected(&r->text, what);
}

static bool read_coordinate(reader *r, double *value) {
    sward_json_peek(&r->text);
    const char *after = r->text.at;
    if (!sward_number_read(&after, r->text.end, value))
        return sward_json_expected(&r->text, "a number");
    if (fabs(*value) > SWARD_COORDINATE_LIMIT)
        return sward_json_expected(&r->text, "a coordinate within 1e15 of zero");
    r->text.at = after;
    return true;
}

static bool read_point(reader *r) {
    sward_point point = {0, 0};
    if (!require(r, '[', "'[' to start a point, as in [[[x,y],...],...]") ||
        !read_coordinate(r, &point.x) || !require(r, ',', "',' and then y") ||
        !read_coordinate(r, &point.y))
        return false;
    (r->is_in_ring ? sward_pen_line : sward_pen_move)(&r->pen, point);
    r->is_in_ring = true;
    return !r->pen.failed && require(r, ']', "']' after x and y");
}

static bool read_list(reader *r, const char *opening, bool (*read_item)(reader *)) {
    if (!require(r, '[', opening))
        return false;
    if (sward_json_take(&r->text, ']'))
        return true;
    do {
        if (!read_item(r))
            return false;
    } while (sward_json_take(&r->text, ','));
    return require(r, ']', "',' or ']'");
}

static bool read_ring(reader *r) {
    r->is_in_ring = false;
    return read_list(r, "'[' to start a ring, as in [[[x,y],...],...]", read_point);
}

bool sward_rings_json_read(const char *text, size_t size, sward_figures *figures,
                           sward_error *error) {
    reader r = {.text = sward_json_scan(text, size, error),
                .pen = {.figures = figures,
                        .transform = SWARD_AFFINE_IDENTITY,
                        .rule = SWARD_EVEN_ODD,
                        .fills = true}};
    const bool read =
        read_list(&r, "a list of rings, [[[x,y],...],...]", read_ring) && sward_json_end(&r.text);
    if (sward_pen_finish(&r.pen, error))
        return read;
    sward_json_place(r.text.start, r.text.at, error);
    return false;
}
