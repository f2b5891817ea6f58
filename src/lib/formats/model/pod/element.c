#include "lib/formats/model/pod/element.h"

#include <math.h>
#include <string.h>

enum { NOT_A_CONTAINER = -1, SCENE_DEPTH, OBJECT_DEPTH, DATA_DEPTH, DEPTHS };

/* How many containers lie round one with this tag. */
static int32_t depth_of(uint32_t tag) {
    if (tag == POD_SCENE)
        return SCENE_DEPTH;
    if (tag >= POD_CAMERA && tag <= POD_MATERIAL)
        return OBJECT_DEPTH;
    if (tag == POD_INDEX_DATA || (tag >= POD_POSITION_DATA && tag <= POD_BONE_WEIGHT_DATA))
        return DATA_DEPTH;
    return NOT_A_CONTAINER;
}

static pod_element take_marker(sward_cursor *cursor) {
    pod_element marker = {.at = cursor->at};
    marker.tag = sward_cursor_u32(cursor);
    marker.content = sward_cursor_part(cursor, sward_cursor_u32(cursor));
    return marker;
}

/* Up to the end of the scene. */
static bool check_markers(sward_cursor cursor, sward_error *error) {
    uint32_t open[DEPTHS] = {0};
    for (int32_t depth = 0;;) {
        const pod_element marker = take_marker(&cursor);
        const uint32_t tag = marker.tag & ~POD_CLOSES;
        if (cursor.overran)
            return SWARD_FAIL_AT_BYTE(error, marker.at,
                                      "the file is cut short, or this element's length is wrong");
        if (depth_of(tag) == NOT_A_CONTAINER)
            continue;
        const bool closes = marker.tag & POD_CLOSES;
        depth -= closes;
        if (depth != depth_of(tag) || (closes && open[depth] != tag))
            return SWARD_FAIL_AT_BYTE(error, marker.at, "container %lu %s where it cannot",
                                      (unsigned long)tag, closes ? "ends" : "starts");
        if (sward_cursor_left(&marker.content))
            return SWARD_FAIL_AT_BYTE(error, marker.at, "container %lu has a length other than 0",
                                      (unsigned long)tag);
        if (!closes)
            open[depth++] = tag;
        else if (tag == POD_SCENE)
            return true;
    }
}

bool sward_pod_open(const void *data, size_t size, sward_error *error, pod_file *file) {
    const pod_element whole = {.content = sward_cursor_over(data, size)};
    *file = (pod_file){.error = error};
    if (!check_markers(whole.content, error))
        return false;
    sward_cursor start = whole.content;
    pod_element version = take_marker(&start);
    const uint8_t *text = sward_cursor_bytes(&version.content, sizeof POD_VERSION_TEXT);
    if (version.tag != POD_VERSION || !text ||
        memcmp(text, POD_VERSION_TEXT, sizeof POD_VERSION_TEXT) != 0)
        return POD_REFUSE(file, 0, "the version is not " POD_VERSION_TEXT);
    file->scene = sward_pod_find(&whole, POD_SCENE);
    file->is_fixed = sward_pod_whole(file, &file->scene, POD_SCENE_FLAGS, 0) & POD_SCENE_IS_FIXED;
    return !file->failed;
}

pod_element sward_pod_next(sward_cursor *children, pod_tag tag) {
    while (sward_cursor_left(children) && !children->overran) {
        pod_element child = take_marker(children);
        if (depth_of(child.tag) != NOT_A_CONTAINER)
            while (!children->overran && take_marker(children).tag != (child.tag | POD_CLOSES))
                child.content.end = children->at;
        if (child.tag == (uint32_t)tag)
            return child;
    }
    return (pod_element){0};
}

pod_element sward_pod_find(const pod_element *parent, pod_tag tag) {
    sward_cursor children = parent->content;
    return sward_pod_next(&children, tag);
}

/* Leaves the element's content at word `first`. */
static bool has_words(pod_file *file, pod_element *e, size_t first, size_t count) {
    if (!e->tag)
        return false;
    const size_t size = sward_cursor_left(&e->content);
    if (first > size / POD_WORD || count > size / POD_WORD - first)
        return POD_REFUSE(file, e->at, "element %lu has %zu bytes, too few for its values",
                          (unsigned long)e->tag, size);
    e->content.at += first * POD_WORD;
    return true;
}

bool sward_pod_wholes(pod_file *file, const pod_element *parent, pod_tag tag, uint32_t *values,
                      size_t count) {
    pod_element e = sward_pod_find(parent, tag);
    if (!has_words(file, &e, 0, count))
        return false;
    for (size_t i = 0; i < count; i++)
        values[i] = sward_cursor_u32(&e.content);
    return true;
}

uint32_t sward_pod_whole(pod_file *file, const pod_element *parent, pod_tag tag,
                         uint32_t fallback) {
    sward_pod_wholes(file, parent, tag, &fallback, 1);
    return fallback;
}

bool sward_pod_reals(pod_file *file, const pod_element *parent, pod_tag tag, uint32_t first,
                     float *values, size_t count) {
    pod_element e = sward_pod_find(parent, tag);
    if (!has_words(file, &e, first, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        const float value = file->is_fixed ? (float)sward_cursor_i32(&e.content) / POD_FIXED_ONE
                                           : sward_cursor_f32(&e.content);
        if (!isfinite(value))
            return POD_REFUSE(file, e.at, "element %lu has a number that is not finite",
                              (unsigned long)e.tag);
        values[i] = value;
    }
    return true;
}

float sward_pod_real(pod_file *file, const pod_element *parent, pod_tag tag, float fallback) {
    sward_pod_reals(file, parent, tag, 0, &fallback, 1);
    return fallback;
}

const char *sward_pod_text(pod_file *file, const pod_element *parent, pod_tag tag) {
    pod_element e = sward_pod_find(parent, tag);
    const size_t size = sward_cursor_left(&e.content);
    if (!size)
        return "";
    const char *text = (const char *)sward_cursor_bytes(&e.content, size);
    if (memchr(text, 0, size))
        return text;
    (void)POD_REFUSE(file, e.at, "this name does not end within its length");
    return "";
}
