#include "lib/formats/model/gltf/leftovers.h"

#include <string.h>

#include "lib/formats/model/gltf/numbers.h"

static sward_gltf_value first_of(const sward_gltf *g, sward_gltf_value object, const char *key) {
    return sward_json_first(sward_json_member(&g->tree, object, key));
}

static void list_attributes(const sward_gltf *g, sward_gltf_value attributes,
                            sward_losses *losses) {
    for (sward_gltf_value at = sward_json_first(attributes); at; at = sward_json_next(at)) {
        const char *name = sward_json_name(&g->tree, at);
        bool is_read = !strncmp(name, "JOINTS_", strlen("JOINTS_")) ||
                       !strncmp(name, "WEIGHTS_", strlen("WEIGHTS_"));
        sward_losses_add_if(losses, is_read, "skins");
        for (sward_attribute a = 0; a < SWARD_ATTRIBUTES; a++)
            is_read |= !strcmp(name, sward_gltf_attribute_name(a));
        if (!is_read)
            sward_losses_add(losses, "the attribute %s", sward_name_of(name).text);
    }
}

static void list_meshes(const sward_gltf *g, sward_losses *losses) {
    const uint32_t count = g->lists[SWARD_GLTF_MESHES].count;
    bool *is_shown = sward_alloc(count, sizeof *is_shown);
    losses->phrases.failed |= !is_shown;
    for (size_t i = 0; is_shown && i < g->instances.count; i++)
        is_shown[g->instances.items[i].mesh] = true;
    for (uint32_t i = 0; is_shown && i < count; i++) {
        sward_losses_add_if(losses, !is_shown[i], "meshes that show no triangles in the scene");
        for (sward_gltf_value at =
                 first_of(g, g->lists[SWARD_GLTF_MESHES].items[i].json, "primitives");
             is_shown[i] && at; at = sward_json_next(at)) {
            sward_losses_add_if(losses, first_of(g, at, "targets"), "morph targets");
            list_attributes(g, sward_json_member(&g->tree, at, "attributes"), losses);
        }
    }
    sward_free(is_shown);
    sward_losses_add_if(losses, g->has_skipped_lines, "points and lines");
}

static void list_items(const sward_gltf *g, sward_losses *losses) {
    static const char *const unused[SWARD_GLTF_LISTS] = {
        [SWARD_GLTF_CAMERAS] = "unused cameras",
        [SWARD_GLTF_IMAGES] = "unused images",
        [SWARD_GLTF_LIGHTS] = "unused lights",
        [SWARD_GLTF_MATERIALS] = "unused materials",
        [SWARD_GLTF_NODES] = "nodes outside the scene"};
    for (sward_gltf_list list = 0; list < SWARD_GLTF_LISTS; list++) {
        for (uint32_t i = 0; i < g->lists[list].count; i++) {
            const sward_gltf_item *item = &g->lists[list].items[i];
            sward_losses_add_if(losses, unused[list] && item->made == SWARD_NONE, unused[list]);
            sward_losses_add_if(losses,
                                list <= SWARD_GLTF_VIEWS &&
                                    sward_json_member(&g->tree, item->json, "extras"),
                                "the extras of accessors and buffers");
        }
    }
}

void sward_gltf_list_leftovers(const sward_gltf *g) {
    /* The first four are written, and instances become nodes. */
    static const char *const kept[] = {"KHR_lights_punctual",
                                       "KHR_materials_emissive_strength",
                                       "KHR_materials_unlit",
                                       "KHR_texture_transform",
                                       "EXT_mesh_gpu_instancing",
                                       SWARD_GLTF_STORAGE,
                                       NULL};
    sward_losses *losses = &g->model->left_out;
    sward_losses_add_if(losses, first_of(g, g->root, "animations"), "animations");
    sward_losses_add_if(losses, g->lists[SWARD_GLTF_SKINS].count, "skins");
    sward_losses_add_if(losses, g->lists[SWARD_GLTF_SCENES].count > 1, "other scenes");
    list_meshes(g, losses);
    list_items(g, losses);
    for (sward_gltf_value at = first_of(g, g->root, "extensionsUsed"); at; at = sward_json_next(at))
        if (!sward_gltf_is_among(sward_json_text(&g->tree, at), kept))
            sward_losses_add(losses, "the extension %s",
                             sward_name_of(sward_json_text(&g->tree, at)).text);
}
