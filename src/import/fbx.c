#include "import/fbx.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/bytes.h"
#include "lib/base/number.h"
#include "lib/base/scalar.h"

#define BINARY_MARK "Kaydara FBX Binary"

enum { MOST_FIELDS = 5, VERSION_AT = 23, FIRST_WIDE_VERSION = 7500, KEY_SIZE = 256 };

typedef struct field {
    span text;
    double number;
    int64_t id;
} field;

/* Either form is a tree of these. A property's fields are a name, a type, a label, flags and a
 * value. */
typedef struct record {
    span tag;
    field fields[MOST_FIELDS];
    size_t count;
} record;

static span span_of(const char *text) {
    return (span){text, text + strlen(text)};
}

static bool are_equal(span a, span b) {
    return span_length(a) == span_length(b) &&
           (!span_length(a) || !memcmp(a.at, b.at, span_length(a)));
}

/* "Model::Cube" as text, and "Cube", two bytes and "Model" in binary. */
static span bare_name(span name) {
    for (const char *at = name.at; at < name.end; at++) {
        if (!*at)
            return (span){name.at, at};
        if (at + 1 < name.end && at[0] == ':' && at[1] == ':' &&
            !memchr(at, 0, (size_t)(name.end - at)))
            return (span){at + 2, name.end};
    }
    return name;
}

/* A kind and a name, as one key. */
static size_t make_key(char kind, span name, char key[KEY_SIZE]) {
    const size_t length = span_length(name) < KEY_SIZE ? span_length(name) : KEY_SIZE - 1;
    key[0] = kind;
    if (length)
        memcpy(key + 1, name.at, length);
    return length + 1;
}

static bool add_object(fbx *f, const record *r) {
    const fbx_object object = {r->tag, bare_name(r->fields[1].text), .zoom = 1,
                               .first_link = SWARD_NONE};
    const uint32_t index = (uint32_t)f->objects.count;
    uint32_t *place = sward_lookup_add(&f->ids, &r->fields->id, sizeof r->fields->id);
    if (!place || !SWARD_PUSH(f->objects, object))
        return false;
    *place = index;
    if (!span_is(r->tag, "Model") && !span_is(r->tag, "Material"))
        return true;
    char key[KEY_SIZE];
    place = sward_lookup_add(&f->names, key,
                             make_key(span_is(r->tag, "Model") ? 'n' : 'm', object.name, key));
    if (place && *place == SWARD_NONE)
        *place = index;
    return place != NULL;
}

static bool add_link(fbx *f, const record *r) {
    const uint32_t child = sward_lookup_get(&f->ids, &r->fields[1].id, sizeof r->fields->id);
    const uint32_t parent = sward_lookup_get(&f->ids, &r->fields[2].id, sizeof r->fields->id);
    if (child == SWARD_NONE || parent == SWARD_NONE ||
        span_is(f->objects.items[child].kind, "Model"))
        return true;
    if (!SWARD_PUSH(f->links, (fbx_link){child, f->objects.items[parent].first_link}))
        return false;
    f->objects.items[parent].first_link = (uint32_t)f->links.count - 1;
    return true;
}

static void take_member(fbx_object *object, span key, const field *value) {
    const float number = (float)sward_clamp(value->number, -1e9, 1e9);
    if (span_is(key, "WrapModeU") || span_is(key, "WrapModeV"))
        object->clamps[span_is(key, "WrapModeV")] = number == 1;
    else if (span_is(key, "CameraProjectionType"))
        object->is_orthographic = number == 1;
    else if (span_is(key, "OrthoZoom"))
        object->zoom = number;
    else if (span_is(key, "DeformPercent"))
        object->percent = number;
    else if (span_is(key, "RelativeFilename"))
        object->file = value->text;
}

static bool take_record(fbx *f, const record *r) {
    const bool is_property = span_is(r->tag, "P") && r->count > 3;
    if (span_is(r->tag, "C") && r->count > 2)
        return add_link(f, r);
    if (r->count == 3 && r->fields->id && r->fields[1].text.at && r->fields[2].text.at)
        return add_object(f, r);
    f->has_custom_properties |=
        is_property && (span_is(r->fields[3].text, "U") || span_is(r->fields[3].text, "A+U"));
    if (f->objects.count)
        take_member(&f->objects.items[f->objects.count - 1], is_property ? r->fields->text : r->tag,
                    &r->fields[is_property ? 4 : 0]);
    return true;
}

static field take_text_field(span *line) {
    field found = {0};
    while (line->at < line->end && (uint8_t)*line->at <= ' ')
        line->at++;
    if (line->at < line->end && *line->at == '"') {
        const char *close = memchr(line->at + 1, '"', span_length(*line) - 1);
        found.text = (span){line->at + 1, close ? close : line->end};
        line->at = found.text.end;
    } else if (line->at < line->end) {
        found.id = strtoll(line->at, NULL, 10);
        sward_number_read(&line->at, line->end, &found.number);
    }
    const char *comma = memchr(line->at, ',', span_length(*line));
    line->at = comma ? comma + 1 : line->end;
    return found;
}

static bool read_text(const sward_buffer *content, fbx *f) {
    line_reader lines = lines_of(content);
    for (span line; lines_next(&lines, &line);) {
        const char *colon = memchr(line.at, ':', span_length(line));
        if (!colon)
            continue;
        record r = {.tag = span_take_word(&(span){line.at, colon})};
        for (line.at = colon + 1; line.at < line.end && r.count < MOST_FIELDS;)
            r.fields[r.count++] = take_text_field(&line);
        if (!take_record(f, &r))
            return false;
    }
    return true;
}

static uint64_t take_whole(sward_cursor *bytes, bool is_wide) {
    const uint64_t low = sward_cursor_u32(bytes);
    return low | (is_wide ? (uint64_t)sward_cursor_u32(bytes) << 32 : 0);
}

/* False at a type that nothing here needs, such as an array. */
static bool take_binary_field(sward_cursor *bytes, field *found) {
    const uint8_t type = sward_cursor_u8(bytes);
    if (!type || !strchr("SILD", type))
        return false;
    const uint64_t bits = take_whole(bytes, type == 'L' || type == 'D');
    if (type == 'S') {
        const char *text = (const char *)sward_cursor_bytes(bytes, (size_t)bits);
        found->text = (span){text, text ? text + bits : NULL};
    } else if (type == 'D') {
        memcpy(&found->number, &bits, sizeof bits);
        found->number = isnan(found->number) ? 0 : found->number;
    } else {
        found->id = (int64_t)bits;
        found->number = (double)found->id;
    }
    return !bytes->overran;
}

/* A record's children follow its fields, and a record of zeros ends each list. */
static bool read_binary(const sward_buffer *content, fbx *f) {
    sward_cursor bytes = sward_cursor_over(content->items, content->count);
    sward_cursor_bytes(&bytes, VERSION_AT);
    const bool is_wide = sward_cursor_u32(&bytes) >= FIRST_WIDE_VERSION;
    for (uint64_t top_end = 0;;) {
        const bool is_top = bytes.at >= top_end;
        const uint64_t end = take_whole(&bytes, is_wide);
        take_whole(&bytes, is_wide); /* the count of fields */
        const uint64_t size = take_whole(&bytes, is_wide);
        const uint8_t *tag_size = sward_cursor_bytes(&bytes, 1);
        const char *tag = tag_size ? (const char *)sward_cursor_bytes(&bytes, *tag_size) : NULL;
        if (!tag || size > sward_cursor_left(&bytes) || (is_top && !end))
            return true;
        top_end = is_top ? end : top_end;
        record r = {.tag = {tag, tag + *tag_size}};
        for (sward_cursor fields = sward_cursor_part(&bytes, (size_t)size);
             r.count < MOST_FIELDS && take_binary_field(&fields, &r.fields[r.count]);)
            r.count++;
        if (!take_record(f, &r))
            return false;
    }
}

bool fbx_read(const sward_buffer *content, fbx *f) {
    *f = (fbx){0};
    return strncmp(content->items, BINARY_MARK, strlen(BINARY_MARK)) != 0 ? read_text(content, f)
                                                                          : read_binary(content, f);
}

void fbx_destroy(fbx *f) {
    sward_free(f->objects.items);
    sward_free(f->links.items);
    sward_lookup_destroy(&f->ids);
    sward_lookup_destroy(&f->names);
    *f = (fbx){0};
}

typedef struct search {
    const fbx *f;
    bool (*fits)(const fbx_object *object, span wanted);
    span wanted;
    size_t steps_left; /* links may run in circles */
    const fbx_object *holder;
} search;

static const fbx_object *find_within(search *s, const fbx_object *object, int32_t depth) {
    for (uint32_t i = object->first_link; depth && i != SWARD_NONE && s->steps_left;
         i = s->f->links.items[i].next) {
        const fbx_object *child = &s->f->objects.items[s->f->links.items[i].child];
        s->steps_left--;
        s->holder = object;
        const fbx_object *found =
            s->fits(child, s->wanted) ? child : find_within(s, child, depth - 1);
        if (found)
            return found;
    }
    return NULL;
}

static const fbx_object *find(search *s, char kind, const char *name, int32_t depth) {
    char key[KEY_SIZE];
    const uint32_t index = sward_lookup_get(&s->f->names, key, make_key(kind, span_of(name), key));
    s->steps_left = s->f->links.count;
    return index == SWARD_NONE ? NULL : find_within(s, &s->f->objects.items[index], depth);
}

static bool is_orthographic(const fbx_object *object, span wanted) {
    (void)wanted;
    return object->is_orthographic;
}

static bool has_file(const fbx_object *object, span file) {
    return span_is(object->kind, "Texture") &&
           (are_equal(object->file, file) || (span_length(file) && *file.at == '*'));
}

/* assimp gives the shape's name, or in later versions the key's, a dot and the shape's. */
static bool is_shape(const fbx_object *object, span name) {
    const size_t length = span_length(object->name);
    const bool has_key = span_length(name) > length && name.end[-1 - (ptrdiff_t)length] == '.';
    return span_is(object->kind, "Geometry") && object->first_link == SWARD_NONE &&
           are_equal(object->name, has_key ? (span){name.end - length, name.end} : name);
}

const fbx_object *fbx_orthographic_lens(const fbx *f, const char *node) {
    return find(&(search){f, .fits = is_orthographic}, 'n', node, 1);
}

const fbx_object *fbx_texture(const fbx *f, const char *material, const char *file) {
    return find(&(search){f, has_file, .wanted = span_of(file)}, 'm', material, 2);
}

/* A node holds its mesh, which holds a deformer, which holds keys, which hold their shapes. */
const fbx_object *fbx_shape_key(const fbx *f, const char *node, const char *shape) {
    search s = {f, is_shape, .wanted = span_of(shape)};
    return find(&s, 'n', node, 4) ? s.holder : NULL;
}
