#include "lib/formats/glb_write.h"

#include <assert.h>
#include <string.h>

#include "lib/formats/glb_parts.h"
#include "lib/formats/gltf/numbers.h"

/* glTF takes this number from GL. */
enum { LINES = 1 };

typedef struct glb_writer {
    sward_glb_parts parts;
    const sward_glb_options *options;
    sward_point origin; /* the root's translation, which a float holds exactly */
    sward_box bounds;   /* of the positions that no accessor has yet */
} glb_writer;

static sward_point with_y_up(sward_point point, double scale) {
    return (sward_point){point.x * scale, -point.y * scale};
}

/* Without volatile, GCC 12 at -O2 drops the rounding of the pair. */
static sward_point as_floats(sward_point point) {
    const volatile float x = (float)point.x;
    const volatile float y = (float)point.y;
    return (sward_point){x, y};
}

static void add_position(glb_writer *w, sward_point position) {
    const sward_point local =
        as_floats(sward_sub(with_y_up(position, w->options->scale), w->origin));
    sward_glb_add_float(&w->parts, (float)local.x);
    sward_glb_add_float(&w->parts, (float)local.y);
    sward_glb_add_float(&w->parts, 0);
    w->bounds = sward_box_with(w->bounds, local);
}

/* Makes an accessor of the positions just added, and gives its index. */
static size_t end_positions(glb_writer *w, size_t count) {
    const double bounds[6] = {w->bounds.min.x, w->bounds.min.y, 0,
                              w->bounds.max.x, w->bounds.max.y, 0};
    w->bounds = sward_box_empty();
    return sward_glb_end_accessor(&w->parts, SWARD_GLB_FLOAT, 3, count, bounds);
}

static size_t add_positions(glb_writer *w, const sward_flat_batch *batch) {
    for (size_t i = 0; i < batch->vertices.count; i++)
        add_position(w, batch->vertices.items[i].position);
    return end_positions(w, batch->vertices.count);
}

/* Whole repeats are taken off, which leaves UVs from 0 to 1 as they are. */
static size_t add_uvs(glb_writer *w, const sward_flat_batch *batch) {
    const sward_wrap wrap = sward_flat_wrap(batch);
    sward_box range = sward_box_empty();
    for (size_t i = 0; i < batch->vertices.count; i++)
        range = sward_box_with(range, batch->vertices.items[i].uv);
    const sward_point middle = sward_between(range.min, range.max, 0.5);
    const sward_point whole = {wrap.repeats_u ? floor(middle.x) : 0,
                               wrap.repeats_v ? floor(middle.y) : 0};
    for (size_t i = 0; i < batch->vertices.count; i++) {
        sward_glb_add_float(&w->parts, (float)(batch->vertices.items[i].uv.x - whole.x));
        sward_glb_add_float(&w->parts, (float)(batch->vertices.items[i].uv.y - whole.y));
    }
    return sward_glb_end_accessor(&w->parts, SWARD_GLB_FLOAT, 2, batch->vertices.count, NULL);
}

static size_t add_colours(glb_writer *w, const sward_flat_batch *batch) {
    for (size_t i = 0; i < batch->vertices.count; i++) {
        const uint8_t *colour = batch->vertices.items[i].colour;
        sward_glb_add_colour(&w->parts, colour, colour[3]);
    }
    return sward_glb_end_accessor(&w->parts, SWARD_GLB_FRACTION16, 4, batch->vertices.count, NULL);
}

/* glTF's front faces are counter-clockwise. */
static size_t add_indices(glb_writer *w, const sward_flat_batch *batch) {
    static const size_t corners[3] = {0, 2, 1};
    const bool are_short = batch->vertices.count <= UINT16_MAX;
    for (size_t i = 0; i < batch->indices.count; i++)
        sward_glb_add_whole(&w->parts, batch->indices.items[i - i % 3 + corners[i % 3]],
                            are_short ? 2 : 4);
    return sward_glb_end_accessor(&w->parts, are_short ? SWARD_GLB_UINT16 : SWARD_GLB_UINT32, 1,
                                  batch->indices.count, NULL);
}

static void add_image(glb_writer *w, const sward_named_png *png) {
    sward_buffer_add(&w->parts.bytes, png->content.items, png->content.count);
    const size_t view = sward_glb_end_view(&w->parts, 0);
    sward_buffer_format(sward_glb_next_named(&w->parts, SWARD_GLB_IMAGES, png->name),
                        ",\"mimeType\":\"image/png\",\"bufferView\":%zu}", view);
}

static void add_material(glb_writer *w, const sward_flat_batch *batch, const char *name,
                         size_t index) {
    const sward_glb_options *o = w->options;
    const sward_wrap wrap = sward_flat_wrap(batch);
    size_t image = 0;
    while (image < o->image_count && strcmp(o->images[image].name, batch->texture) != 0)
        image++;
    assert(image < o->image_count);
    sward_buffer_format(sward_glb_next(&w->parts, SWARD_GLB_SAMPLERS),
                        "{\"magFilter\":%d,\"minFilter\":%d,\"wrapS\":%d,\"wrapT\":%d}",
                        o->is_nearest ? SWARD_GLTF_NEAREST : SWARD_GLTF_LINEAR,
                        o->is_nearest ? SWARD_GLTF_NEAREST : SWARD_GLTF_TRILINEAR,
                        wrap.repeats_u ? SWARD_GLTF_REPEAT : SWARD_GLTF_CLAMP,
                        wrap.repeats_v ? SWARD_GLTF_REPEAT : SWARD_GLTF_CLAMP);
    sward_buffer_format(sward_glb_next(&w->parts, SWARD_GLB_TEXTURES),
                        "{\"sampler\":%zu,\"source\":%zu}", index, image);
    sward_buffer_format(sward_glb_next_named(&w->parts, SWARD_GLB_MATERIALS, name),
                        ",\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":%zu},"
                        "\"metallicFactor\":0},\"alphaMode\":\"%s\","
                        "\"extensions\":{\"KHR_materials_unlit\":{}}}",
                        index, batch->part == SWARD_FILL ? "OPAQUE" : "BLEND");
}

/* A batch's node, mesh, material, texture and sampler all have its index. */
static void add_batch(glb_writer *w, const sward_flat_batch *batch, size_t index, double z) {
    sward_buffer label = {0};
    sward_buffer_format(&label, "%02zu-%s-%s", index, batch->style, sward_part_name(batch->part));
    const char *name = label.failed ? "" : label.items;
    add_material(w, batch, name, index);

    sward_buffer *mesh = sward_glb_next_named(&w->parts, SWARD_GLB_MESHES, name);
    sward_buffer_format(mesh, ",\"primitives\":[{\"material\":%zu,\"indices\":%zu", index,
                        add_indices(w, batch));
    sward_buffer_format(mesh, ",\"attributes\":{\"POSITION\":%zu", add_positions(w, batch));
    sward_buffer_format(mesh, ",\"TEXCOORD_0\":%zu", add_uvs(w, batch));
    if (batch->is_tinted)
        sward_buffer_format(mesh, ",\"COLOR_0\":%zu", add_colours(w, batch));
    sward_buffer_text(mesh, "}}]}");

    sward_buffer *node = sward_glb_next_named(&w->parts, SWARD_GLB_NODES, name);
    sward_glb_vector(node, "translation", (double[3]){0, 0, z});
    sward_buffer_format(node, ",\"mesh\":%zu}", index);
    node->failed |= label.failed;
    sward_buffer_destroy(&label);
}

static void add_lines(glb_writer *w, const char *name, const sward_rings *rings, bool closes) {
    if (!rings->ring_count)
        return;
    for (size_t i = 0; i < rings->point_count; i++)
        add_position(w, rings->points[i]);
    const size_t positions = end_positions(w, rings->point_count);
    size_t count = 0;
    for (size_t ring = 0; ring < rings->ring_count; ring++) {
        const uint32_t start = sward_ring_start(rings, ring);
        const uint32_t end = rings->ends[ring];
        for (uint32_t i = start; i + !closes < end; i++, count += 2) {
            sward_glb_add_whole(&w->parts, i, 4);
            sward_glb_add_whole(&w->parts, i + 1 < end ? i + 1 : start, 4);
        }
    }
    const size_t indices = sward_glb_end_accessor(&w->parts, SWARD_GLB_UINT32, 1, count, NULL);
    sward_buffer_format(sward_glb_next_named(&w->parts, SWARD_GLB_NODES, name),
                        ",\"mesh\":%zu,\"extras\":{\"collision\":\"%s\"}}",
                        w->parts.counts[SWARD_GLB_MESHES], closes ? "outlines" : "paths");
    sward_buffer_format(
        sward_glb_next_named(&w->parts, SWARD_GLB_MESHES, name),
        ",\"primitives\":[{\"mode\":%d,\"indices\":%zu,\"attributes\":{\"POSITION\":%zu}}]}", LINES,
        indices, positions);
}

bool sward_glb_write(const sward_flat_mesh *mesh, const sward_glb_options *options,
                     sward_buffer *out, sward_error *error) {
    const sward_flat_frame frame = sward_flat_frame_of(mesh);
    glb_writer w = {.options = options,
                    .origin = as_floats(with_y_up(frame.centre, options->scale)),
                    .bounds = sward_box_empty()};
    for (size_t i = 0; i < options->image_count; i++)
        add_image(&w, &options->images[i]);
    for (size_t i = 0; i < mesh->batches.count; i++)
        add_batch(&w, &mesh->batches.items[i], i, (double)i * frame.z_step * options->scale);
    add_lines(&w, "collision-outlines", &mesh->outlines, true);
    add_lines(&w, "collision-paths", &mesh->paths, false);

    sward_buffer *root = sward_glb_next_root(&w.parts, "terrain");
    sward_glb_vector(root, "translation", (double[3]){w.origin.x, w.origin.y, 0});
    sward_buffer_text(root, "}");
    const bool packed = sward_glb_pack(
        &w.parts, mesh->batches.count ? ",\"extensionsUsed\":[\"KHR_materials_unlit\"]" : "", out,
        error);
    sward_glb_parts_destroy(&w.parts);
    return packed;
}
