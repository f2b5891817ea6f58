#include "lib/base/bytes.h"
#include "lib/formats/model/gltf/gltf.h"
#include "lib/formats/model/obj.h"
#include "support.h"
#include "whole_jobs.h"

#define JSON(...) #__VA_ARGS__

/* Something of everything that is read. The first key lifts the joint by 2, and the target moves
 * the last corner by 2 along x. The image is a PPM of one pixel. */
/* clang-format off */
static const char document[] = JSON({
    "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
    "extensionsUsed": ["EXT_unknown"], "extensionsRequired": ["KHR_texture_transform"],
    "extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "spot": {}}]}},
    "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}],
    "nodes": [{"children": [1, 2], "camera": 0, "matrix": [1,0,0,0, 0,1,0,0, 1,0,1,0, 0,0,0,1]},
              {"mesh": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}},
              {"mesh": 0, "skin": 0, "weights": [1], "scale": [1, 1, 1]}],
    "skins": [{"joints": [1]}],
    "animations": [{"channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}],
                    "samplers": [{"input": 4, "output": 5}]}],
    "meshes": [{"weights": [0], "primitives": [{
        "mode": 4, "indices": 1, "material": 0, "targets": [{"POSITION": 2}],
        "attributes": {"POSITION": 0, "NORMAL": 0, "JOINTS_0": 3, "WEIGHTS_0": 6}}]}],
    "materials": [{"normalTexture": {"index": 0, "texCoord": 1}, "alphaMode": "MASK",
                   "emissiveTexture": {"index": 1, "extensions": {
                       "KHR_texture_transform": {"rotation": 1}}}}],
    "textures": [{"source": 0, "sampler": 0}, {"source": 1}], "samplers": [{"wrapS": 33071}],
    "images": [{"uri": "data:,P6 1 1 255 abc"}, {"uri": "lost.png"}],
    "accessors": [
        {"bufferView": 0, "componentType": 5121, "type": "VEC3", "count": 3},
        {"bufferView": 1, "componentType": 5121, "type": "SCALAR", "count": 3},
        {"componentType": 5121, "type": "VEC3", "count": 3, "sparse": {"count": 1,
            "indices": {"bufferView": 1, "byteOffset": 2, "componentType": 5121},
            "values": {"bufferView": 1, "byteOffset": 2}}},
        {"componentType": 5123, "type": "VEC4", "count": 3},
        {"componentType": 5126, "type": "SCALAR", "count": 1},
        {"bufferView": 0, "byteOffset": 8, "componentType": 5120, "type": "VEC3", "count": 1},
        {"bufferView": 0, "componentType": 5121, "type": "VEC4", "count": 3, "normalized": true}],
    "bufferViews": [{"buffer": 0, "byteLength": 12, "byteStride": 4},
                    {"buffer": 1, "byteOffset": 0, "byteLength": 6}],
    "buffers": [{"byteLength": 12}, {"byteLength": 6, "uri": "data:;base64,AAECAAAA"}]
});
/* clang-format on */

static const uint8_t vertices[12] = {0, 0, 0, 255, 1, 0, 0, 255, 0, 2, 0, 255};

enum { GLB_HEADERS = 28 };

static sward_buffer make_glb(void) {
    sward_buffer glb = {0};
    sward_buffer_text(&glb, "glTF");
    sward_buffer_whole(&glb, 2, 4);
    sward_buffer_whole(&glb, GLB_HEADERS + sizeof document + sizeof vertices, 4);
    sward_buffer_whole(&glb, sizeof document, 4);
    sward_buffer_text(&glb, "JSON");
    sward_buffer_add(&glb, document, sizeof document);
    sward_buffer_whole(&glb, sizeof vertices, 4);
    sward_buffer_add(&glb, "BIN", 4);
    sward_buffer_add(&glb, vertices, sizeof vertices);
    return glb;
}

/* From a copy of exactly this size, so that a sanitizer sees any read past it. */
static bool read_part(const sward_buffer *glb, size_t size, sward_model *model,
                      sward_error *error) {
    char *copy = malloc(size + !size);
    CHECK(copy);
    memcpy(copy, glb->items, size);
    const bool is_read = sward_gltf_read(copy, size, &(sward_model_host){0}, model, error);
    free(copy);
    CHECK(is_read || (!model->nodes.items && !model->primitives.items));
    return is_read;
}

static bool write_both(const sward_model *model, sward_error *error) {
    return write_mesh(model, false, error) && write_mesh(model, true, error);
}

static sward_model read_sample(void) {
    sward_buffer glb = make_glb();
    sward_model model;
    CHECK(read_part(&glb, glb.count, &model, NULL));
    sward_buffer_destroy(&glb);
    return model;
}

static sward_model written_and_read(const sward_model *model) {
    sward_buffer glb = {0};
    sward_model back;
    CHECK(sward_model_glb_write(model, &glb, NULL) && read_part(&glb, glb.count, &back, NULL));
    sward_buffer_destroy(&glb);
    return back;
}

TEST(the_sample_reads) {
    sward_model model = read_sample();
    CHECK(model.triangle_count == 2 && model.meshes.count == 2);
    CHECK_NEAR(model.bounds.min.y, 2, 1e-6);
    CHECK_NEAR(model.bounds.max.x, 2, 1e-6);
    CHECK_NEAR(model.bounds.max.y, 4, 1e-6);
    const sward_map *maps = model.materials.items[0].maps;
    CHECK(!memcmp(model.images.items[maps[SWARD_NORMAL_MAP].image].pixels.pixels, "abc\xff", 4));
    CHECK(model.images.items[maps[SWARD_EMISSION_MAP].image].is_missing);
    CHECK(model.cameras.items[0].fov == 1 && model.cameras.items[0].far == 0);
    CHECK(model.lights.items[0].node == 1 && model.lights.items[0].kind == SWARD_SPOT);
    CHECK_NEAR(model.lights.items[0].outer, SWARD_PI / 4, 1e-6);
    sward_model_destroy(&model);
}

TEST(every_truncation_is_refused) {
    sward_buffer glb = make_glb();
    for (size_t size = 0; size < glb.count; size++) {
        sward_model model;
        sward_error error;
        CHECK(!read_part(&glb, size, &model, &error) && error.place[0]);
    }
    sward_buffer_destroy(&glb);
}

/* A letter spoils a key, and a digit an index, a count or a type. */
TEST(a_changed_byte_gives_a_model_or_a_cause) {
    sward_buffer glb = make_glb();
    size_t outcomes[2] = {0, 0};
    for (size_t at = 0; at < glb.count; at++) {
        const char kept = glb.items[at];
        for (const char *other = kept >= '0' && kept <= '9' ? "01239" : "z"; *other; other++) {
            glb.items[at] = *other;
            sward_model model;
            sward_error error = {"", ""};
            const bool is_read = read_part(&glb, glb.count, &model, &error);
            CHECK(is_read ? write_both(&model, NULL) : error.cause[0] != '\0');
            outcomes[is_read]++;
            sward_model_destroy(&model);
        }
        glb.items[at] = kept;
    }
    CHECK(outcomes[false] > 100 && outcomes[true] > 100);
    sward_buffer_destroy(&glb);
}

TEST(a_sheared_map_goes_into_the_uvs) {
    sward_model model = read_sample();
    const sward_map sheared = {.image = 0, .transform = {{1, 2, 3}, {0, 1, 0}}};
    model.materials.items[0].maps[SWARD_NORMAL_MAP].image = SWARD_NONE;
    model.materials.items[0].maps[SWARD_EMISSION_MAP] = sheared;
    float *uvs = sward_primitive_add(&model.primitives.items[0], SWARD_UV);
    uvs[0] = uvs[1] = 1;
    sward_model back = written_and_read(&model);
    float uv[2];
    sward_map_apply(&back.materials.items[0].maps[SWARD_EMISSION_MAP],
                    sward_primitive_corner(&back.primitives.items[0], SWARD_UV, 0), uv);
    CHECK(uv[0] == 6 && uv[1] == 1);
    sward_model_destroy(&back);
    sward_model_destroy(&model);
}

TEST(a_node_keeps_two_lights) {
    sward_model model = read_sample();
    CHECK(
        SWARD_PUSH(model.lights, (sward_light){"", .node = 1, .kind = SWARD_LAMP, .strength = 5}));
    sward_model back = written_and_read(&model);
    CHECK(back.lights.count == 2 && back.lights.items[1].strength == 5);
    CHECK_NEAR(back.nodes.items[back.lights.items[1].node].world.origin.y, 2, 1e-5);
    sward_model_destroy(&back);
    sward_model_destroy(&model);
}

/* Such images are copied and not encoded. stb's encoder leaks if its last allocation fails. */
static bool pass_images_off_as_png(sward_model *model, sward_error *error) {
    for (size_t i = 0; i < model->images.count; i++) {
        sward_buffer *file = &model->images.items[i].file;
        file->count = 0;
        sward_buffer_text(file, "\x89PNG\r\n\x1a\n");
        if (file->failed)
            return SWARD_FAIL_MEMORY(error);
    }
    return true;
}

static bool read_and_write(sward_error *error) {
    sward_buffer glb = make_glb();
    sward_model model = {0};
    const bool done = (!glb.failed || SWARD_FAIL_MEMORY(error)) &&
                      read_part(&glb, glb.count, &model, error) &&
                      pass_images_off_as_png(&model, error) && write_both(&model, error);
    sward_model_destroy(&model);
    sward_buffer_destroy(&glb);
    return done;
}

TEST(running_out_of_memory_is_reported) {
    fail_each_allocation(read_and_write);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_reads),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(a_changed_byte_gives_a_model_or_a_cause),
        cmocka_unit_test(a_sheared_map_goes_into_the_uvs),
        cmocka_unit_test(a_node_keeps_two_lights),
        cmocka_unit_test(running_out_of_memory_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
