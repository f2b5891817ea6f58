/* glTF. A GLB is taken as it is. Any other input is JSON, then a zero and the side file's bytes,
 * so that a mutation may change the text's length. */
#include "lib/formats/model/gltf/gltf.h"
#include "lib/model/bake.h"
#include "models.h"

enum { MOST_PARTS_REWRITTEN = 64 };

/* As a save does after marks under a texgen, which the input's size picks. */
static void rewrite(const sward_gltf_original *original, sward_model *model, size_t choice) {
    static const sward_texgen_mode modes[] = {SWARD_TEXGEN_OBJECT, SWARD_TEXGEN_SPHERICAL,
                                              SWARD_TEXGEN_TRIPLANAR};
    const sward_bake_options how = {true, .texgen = sward_texgen_defaults(modes[choice % 3])};
    bool is_chosen[MOST_PARTS_REWRITTEN];
    for (size_t i = 0; i < model->materials.count; i++)
        is_chosen[i] = i != choice % 5;
    for (size_t i = 0; i < model->images.count; i++)
        model->images.items[i].last_mark = (i + choice) % 2;
    const sward_model_host host = host_with(NULL);
    sward_error error = {0};
    sward_buffer file = {0};
    sward_model baked;
    sward_model again;
    if (sward_model_bake_some(model, &how, is_chosen, &baked, &error) &&
        sward_gltf_rewrite(original, &baked, &file, &error) &&
        SUCCEEDS(sward_gltf_read(file.items, file.count, &host, &again, &error), &error)) {
        REQUIRE(again.triangle_count >= model->triangle_count);
        sward_model_destroy(&again);
    }
    sward_model_destroy(&baked);
    sward_buffer_destroy(&file);
}

static void fuzz_file(const void *data, size_t size, const sward_model_host *host) {
    fuzz_model(sward_gltf_read, data, size, host);
    sward_gltf_original *original = NULL;
    sward_model model;
    if (sward_gltf_read_whole(data, size, host, &model, &original, NULL) && original &&
        model.triangle_count + model.materials.count <= MOST_PARTS_REWRITTEN)
        rewrite(original, &model, size);
    sward_gltf_original_destroy(original);
    sward_model_destroy(&model);
}

void fuzz(const uint8_t *data, size_t size) {
    sward_cursor input = sward_cursor_over(data, size);
    const sward_model_host host = host_with(&input);
    if (size && data[0] == 'g') {
        fuzz_file(data, size, &host);
        return;
    }
    sward_buffer text = take_text(&input);
    fuzz_file(text.items, text.count, &host);
    sward_buffer_destroy(&text);
}
