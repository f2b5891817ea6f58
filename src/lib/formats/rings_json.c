#include "lib/formats/rings_json.h"

#include "lib/base/fail.h"
#include "lib/base/number.h"
#include "lib/formats/sniff.h"
#include "lib/terrain/rings.h"

typedef struct reader {
    const char *start, *at, *end;
    sward_ring_builder rings;
    sward_error *error;
} reader;

static bool expected(const reader *r, const char *what) {
    size_t line = 1;
    const char *line_start = r->start;
    for (const char *at = r->start; at < r->at; at++) {
        if (*at == '\n') {
            line++;
            line_start = at + 1;
        }
    }
    const size_t column = (size_t)(r->at - line_start) + 1;
    if (r->at == r->end)
        return SWARD_FAIL_AT_LINE(r->error, line, column, "the file ends early: expected %s", what);
    const int found = *r->at >= ' ' && *r->at <= '~' ? *r->at : '?';
    return SWARD_FAIL_AT_LINE(r->error, line, column, "expected %s, but found '%c'", what, found);
}

static void skip_space(reader *r) {
    while (r->at < r->end && (*r->at == ' ' || *r->at == '\n' || *r->at == '\r' || *r->at == '\t'))
        r->at++;
}

static bool take(reader *r, char symbol) {
    skip_space(r);
    const bool found = r->at < r->end && *r->at == symbol;
    r->at += found;
    return found;
}

static bool read_coordinate(reader *r, double *value) {
    skip_space(r);
    const char *after = r->at;
    if (!sward_number_read(&after, r->end, value))
        return expected(r, "a number");
    if (fabs(*value) > SWARD_COORDINATE_LIMIT)
        return expected(r, "a coordinate within 1e15 of zero");
    r->at = after;
    return true;
}

static bool read_point(reader *r) {
    sward_point point = {0, 0};
    if (!take(r, '['))
        return expected(r, "'[' to start a point, as in [[[x,y],...],...]");
    if (!read_coordinate(r, &point.x) || !(take(r, ',') || expected(r, "',' and then y")) ||
        !read_coordinate(r, &point.y))
        return false;
    sward_ring_add(&r->rings, point);
    return take(r, ']') || expected(r, "']' after x and y");
}

static bool read_list(reader *r, const char *opening, bool (*read_item)(reader *)) {
    if (!take(r, '['))
        return expected(r, opening);
    if (take(r, ']'))
        return true;
    do {
        if (!read_item(r))
            return false;
    } while (take(r, ','));
    return take(r, ']') || expected(r, "',' or ']'");
}

static bool read_ring(reader *r) {
    const bool read = read_list(r, "'[' to start a ring, as in [[[x,y],...],...]", read_point);
    sward_ring_close(&r->rings);
    return read;
}

bool sward_rings_json_read(const char *text, size_t size, sward_rings *rings, sward_error *error) {
    const char *start = text + sward_byte_order_mark(text, size);
    reader r = {.start = start, .at = start, .end = text + size, .error = error};
    bool read = read_list(&r, "a list of rings, [[[x,y],...],...]", read_ring);
    if (read) {
        skip_space(&r);
        read = r.at == r.end || expected(&r, "the end of the file");
    }
    if (!sward_ring_finish(&r.rings, rings))
        return SWARD_FAIL_MEMORY(error);
    if (!read)
        sward_rings_destroy(rings);
    return read;
}
