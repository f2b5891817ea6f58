#include "lib/model/picker.h"

static const sward_pick_mesh *mesh_of(sward_picker *picker, uint32_t primitive) {
    const sward_model *model = picker->model;
    if (!picker->meshes)
        picker->meshes = sward_alloc(model->primitives.count, sizeof(sward_pick_mesh *));
    if (picker->meshes && !picker->meshes[primitive]) {
        const sward_primitive *p = &model->primitives.items[primitive];
        const sward_pick_geometry geometry = {.positions = p->attributes[SWARD_POSITION],
                                              .vertex_count = p->index_count ? p->vertex_count : 0,
                                              .indices32 = p->indices,
                                              .index_count = p->index_count};
        sward_pick_material material = sward_pick_material_defaults();
        if (!model->materials.items[p->material].is_double_sided)
            material.cull = SWARD_PICK_CULL_BACK;
        sward_pick_mesh_create(&geometry, &material, &picker->meshes[primitive], NULL);
    }
    return picker->meshes ? picker->meshes[primitive] : NULL;
}

typedef SWARD_ARRAY(sward_pick_instance) instance_list;

static bool add_node(sward_picker *picker, uint32_t index, instance_list *list) {
    const sward_model *model = picker->model;
    const sward_model_node *node = &model->nodes.items[index];
    const sward_mesh *mesh = &model->meshes.items[node->mesh];
    sward_picker_instance own = {index, mesh->first, 0};
    for (; own.primitive < mesh->first + mesh->count; own.primitive++) {
        sward_pick_instance placed = {mesh_of(picker, own.primitive), .id = index};
        sward_transform_store(&node->world, placed.matrix);
        if (!placed.mesh || !SWARD_PUSH(*list, placed) || !SWARD_PUSH(picker->instances, own))
            return false;
        own.first_triangle += (uint32_t)(model->primitives.items[own.primitive].index_count / 3);
    }
    return true;
}

static bool build_scene(sward_picker *picker) {
    const sward_model *model = picker->model;
    instance_list list = {0};
    bool built = true;
    picker->instances.count = 0;
    for (uint32_t i = 0; built && i < model->nodes.count; i++)
        built = model->nodes.items[i].mesh == SWARD_NONE || add_node(picker, i, &list);
    built = built && sward_pick_scene_create(list.items, list.count, &picker->scene, NULL);
    sward_free(list.items);
    return built;
}

bool sward_picker_prepare(sward_picker *picker, uint32_t primitive) {
    return mesh_of(picker, primitive) && (primitive + 1 < picker->model->primitives.count ||
                                          picker->scene || build_scene(picker));
}

typedef struct search {
    const sward_picker *picker;
    const sward_texgen *texgen;
} search;

static sward_model_pick pick_at(const search *s, const sward_pick_hit *hit) {
    const sward_model *model = s->picker->model;
    const sward_picker_instance *own = &s->picker->instances.items[hit->instance];
    return (sward_model_pick){own->node, own->primitive, own->first_triangle + hit->triangle, *hit,
                              sward_spot_at(model, &model->nodes.items[own->node].world,
                                            &model->primitives.items[own->primitive], hit->triangle,
                                            hit->barycentrics, s->texgen)};
}

/* A model's alpha is more than a texel's: vertex colours, a texgen and a triplanar blend have a
 * say, and a stamp may replace the image. So it is tested here, and not by the mesh's material. */
static bool is_solid(void *user, const sward_pick_hit *hit) {
    return pick_at(user, hit).spot.is_solid;
}

bool sward_picker_cast(sward_picker *picker, const sward_ray *ray, const sward_texgen *texgen,
                       bool wants_all, sward_model_picks *picks) {
    search s = {picker, texgen};
    const sward_pick_filter filter = {is_solid, &s};
    picks->count = 0;
    if (!(picker->scene || build_scene(picker)) || !SWARD_RESERVE(*picks, 1))
        return false;
    if (!wants_all) {
        sward_pick_hit hit;
        if (sward_pick_scene_nearest(picker->scene, ray, &filter, &hit))
            picks->items[picks->count++] = pick_at(&s, &hit);
        return true;
    }
    if (!sward_pick_scene_all(picker->scene, ray, &filter, &picker->hits, NULL) ||
        !SWARD_RESERVE(*picks, picker->hits.count))
        return false;
    for (; picks->count < picker->hits.count; picks->count++)
        picks->items[picks->count] = pick_at(&s, &picker->hits.hits[picks->count]);
    return true;
}

void sward_picker_destroy(sward_picker *picker) {
    sward_pick_scene_destroy(picker->scene);
    for (size_t i = 0; picker->meshes && i < picker->model->primitives.count; i++)
        sward_pick_mesh_destroy(picker->meshes[i]);
    sward_free(picker->meshes);
    sward_free(picker->instances.items);
    sward_pick_hits_destroy(&picker->hits);
    *picker = (sward_picker){.model = picker->model};
}
