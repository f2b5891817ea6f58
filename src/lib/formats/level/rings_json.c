#include "lib/formats/level/rings_json.h"

#include "lib/formats/json_tokens.h"
#include "lib/level/pen.h"

/* What the next token is in, or is. */
enum { AT_START, IN_LIST, IN_RING, AT_X, AT_Y, PAST_Y };

typedef struct reader {
    sward_pen pen;
    int32_t state;
    double point[2];
    bool has_begun_ring;
    const char *last; /* token */
    sward_error *error;
} reader;

static bool take_coordinate(reader *r, const sward_json_token *token) {
    if (token->kind != SWARD_JSON_NUMBER)
        return SWARD_FAIL(r->error, "expected a number, as in [[[x,y],...],...]");
    if (fabs(token->number) > SWARD_COORDINATE_LIMIT)
        return SWARD_FAIL(r->error, "expected a coordinate within 1e15 of zero");
    r->point[r->state++ - AT_X] = token->number;
    return true;
}

static bool take_token(void *user, const sward_json_token *token) {
    static const char *const lists[] = {"a list of rings", "'[' to start a ring",
                                        "'[' to start a point"};
    reader *r = user;
    r->last = token->at;
    if (r->state == AT_X || r->state == AT_Y)
        return take_coordinate(r, token);
    if (r->state == PAST_Y) {
        (r->has_begun_ring ? sward_pen_line
                           : sward_pen_move)(&r->pen, (sward_point){r->point[0], r->point[1]});
        r->has_begun_ring = true;
        r->state = IN_RING;
        return (token->kind == SWARD_JSON_END && !r->pen.failed) ||
               SWARD_FAIL(r->error, "expected ']' after x and y");
    }
    if (token->kind != SWARD_JSON_LIST && token->kind != SWARD_JSON_END)
        return SWARD_FAIL(r->error, "expected %s, as in [[[x,y],...],...]", lists[r->state]);
    r->has_begun_ring &= r->state == IN_RING;
    r->state += token->kind == SWARD_JSON_LIST ? 1 : -1;
    return true;
}

bool sward_rings_json_read(const char *text, size_t size, sward_splines *splines,
                           sward_error *error) {
    reader r = {{.splines = splines,
                 .transform = SWARD_AFFINE_IDENTITY,
                 .rule = SWARD_EVEN_ODD,
                 .fills = true},
                .last = text,
                .error = error};
    const bool is_read = sward_json_tokens_read(text, size, take_token, &r, error);
    if (sward_pen_finish(&r.pen, error))
        return is_read;
    sward_json_place(text, r.last, error);
    return false;
}
