/* What we read of OBJ, MTL, Collada and FBX files ourselves, before assimp and after it. The input
 * is Collada if it starts with '<', FBX with 'K' or ';', or else an OBJ file, a zero, and its MTL
 * file. */
#include "import/collada.h"
#include "import/fbx.h"
#include "import/leftovers.h"
#include "import/mtl.h"
#include "import/obj_tidy.h"
#include "models.h"

static void add_look(const look *found, sward_model *model) {
    const uint32_t material = look_add(found, model);
    if (material != SWARD_NONE)
        require_sound_material(model, &model->materials.items[material]);
}

static void fuzz_obj(const sward_buffer *text, const sward_model_host *host, sward_model *model) {
    sward_error error = {0};
    sward_buffer tidy = {0};
    sward_buffer again = {0};
    if (outcome(obj_tidy(text, &tidy, &error), &error))
        SUCCEEDS(obj_tidy(&tidy, &again, &error), &error);
    sward_buffer_destroy(&again);
    leftovers_of_obj(text, model);
    sward_buffer_destroy(&tidy);

    mtl_library library = {0};
    REQUIRE(mtl_library_read("model.obj", text, host, &library));
    static const char *const names[] = {"a", "b", "none"};
    for (size_t i = 0; i < SWARD_COUNT(names); i++) {
        look found;
        REQUIRE(mtl_look(&library, names[i], host, model, &found));
        add_look(&found, model);
    }
    mtl_library_destroy(&library);
}

static void fuzz_collada(const sward_buffer *text, sward_model *model) {
    sward_error error = {0};
    sward_buffer tidy = {0};
    collada file;
    if (outcome(collada_read(text, &file, &error), &error)) {
        SUCCEEDS(collada_tidy(&file, text, &tidy, &error), &error);
        REQUIRE(SWARD_PUSH(model->nodes, (sward_model_node){.parent = SWARD_NONE}));
        for (uint32_t element = 0; element < file.xml.nodes.count; element++)
            REQUIRE(collada_add_views(&file, element, 0, model));
        require_sound_views(model);
        leftovers_of_collada(&file, model);
        for (uint32_t material = 0; material <= file.materials.count; material++) {
            look found = look_defaults();
            collada_mend_look(&file, material, model, &found);
            add_look(&found, model);
        }
    }
    collada_destroy(&file);
    sward_buffer_destroy(&tidy);
}

static void fuzz_fbx(const uint8_t *data, size_t size) {
    sward_buffer content = {0};
    fbx file;
    sward_buffer_add(&content, data, size);
    fit_tightly(&content);
    REQUIRE(fbx_read(&content, &file));
    const fbx_object *lens = fbx_orthographic_lens(&file, "a");
    const fbx_object *key = fbx_shape_key(&file, "a", "b");
    REQUIRE((!lens || isfinite(lens->zoom)) && (!key || isfinite(key->percent)));
    fbx_texture(&file, "a", "b");
    fbx_destroy(&file);
    sward_buffer_destroy(&content);
}

void fuzz(const uint8_t *data, size_t size) {
    if (size && (data[0] == 'K' || data[0] == ';')) {
        fuzz_fbx(data, size);
        return;
    }
    sward_cursor input = sward_cursor_over(data, size);
    sward_buffer text = take_text(&input);
    const sward_model_host host = host_with(&input);
    sward_model model = {0};
    if (text.items[0] == '<')
        fuzz_collada(&text, &model);
    else
        fuzz_obj(&text, &host, &model);
    REQUIRE(sward_model_drop_unused_images(&model));
    sward_model_destroy(&model);
    sward_buffer_destroy(&text);
}
