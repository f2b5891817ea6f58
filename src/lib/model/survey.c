#include "lib/model/survey.h"

#include "lib/model/layout.h"
#include "lib/model/winding.h"

sward_map sward_main_map(const sward_model_material *material) {
    for (size_t i = 0; i < SWARD_MAPS; i++)
        if (material->maps[i].image != SWARD_NONE)
            return material->maps[i];
    return sward_map_of(SWARD_NONE);
}

static bool has_uvs_for(const sward_primitive *p, const sward_map *map) {
    return p->attributes[SWARD_UV + map->uv_set] != NULL;
}

static bool lacks_uvs(const sward_primitive *p, const sward_model_material *material) {
    const sward_map main_map = sward_main_map(material);
    bool lacks = !has_uvs_for(p, &main_map);
    for (size_t i = 0; i < SWARD_MAPS; i++)
        lacks |= material->maps[i].image != SWARD_NONE && !has_uvs_for(p, &material->maps[i]);
    return lacks;
}

static double world_area(const sward_primitive *p, const sward_transform *world) {
    double area = 0;
    for (size_t i = 0; i < p->index_count; i += 3) {
        const sward_vec3 start = sward_vec3_of(sward_primitive_corner(p, SWARD_POSITION, i));
        sward_vec3 edges[2];
        for (size_t k = 0; k < 2; k++) {
            const float *end = sward_primitive_corner(p, SWARD_POSITION, i + 1 + k);
            edges[k] = sward_transform_vector(world, sward_vec3_sub(sward_vec3_of(end), start));
        }
        area += sward_vec3_length(sward_vec3_cross(edges[0], edges[1])) / 2;
    }
    return area;
}

static void survey_primitive(const sward_model *model, const sward_primitive *p, size_t instances,
                             sward_survey *survey) {
    const sward_model_material *material = &model->materials.items[p->material];
    const sward_map map = sward_main_map(material);
    const size_t triangles = p->index_count / 3;
    sward_material_survey *use = &survey->materials[p->material];
    use->triangles += instances * triangles;
    survey->vertices += instances * p->vertex_count;
    survey->missing_uvs += lacks_uvs(p, material) ? instances * triangles : 0;
    for (size_t i = 0; i < triangles; i++) {
        if (sward_triangle_is_degenerate(p, i)) {
            survey->degenerate_triangles += instances;
        } else if (has_uvs_for(p, &map)) {
            const sward_layout_face face = sward_layout_face_of(p, &map, i);
            const double area = sward_uv_area(&face);
            survey->flipped_uvs += area > 0 ? instances : 0;
            survey->collapsed_uvs += area == 0 ? instances : 0;
            use->uv_area += fabs(area) * (double)instances;
        }
    }
}

static bool survey_mesh(const sward_model *model, const sward_mesh *mesh, size_t instances,
                        sward_survey *survey) {
    const sward_primitive *primitives = &model->primitives.items[mesh->first];
    size_t flipped;
    if (!sward_count_flipped(primitives, mesh->count, &flipped))
        return false;
    survey->flipped_faces += instances * flipped;
    for (size_t i = 0; i < mesh->count; i++)
        survey_primitive(model, &primitives[i], instances, survey);
    return true;
}

static void survey_instance(const sward_model *model, const sward_model_node *node,
                            sward_survey *survey) {
    const sward_mesh *mesh = &model->meshes.items[node->mesh];
    survey->instances++;
    for (size_t i = 0; i < mesh->count; i++) {
        const sward_primitive *p = &model->primitives.items[mesh->first + i];
        const sward_map map = sward_main_map(&model->materials.items[p->material]);
        if (map.image != SWARD_NONE && has_uvs_for(p, &map))
            survey->materials[p->material].world_area += world_area(p, &node->world);
    }
}

bool sward_survey_model(const sward_model *model, sward_survey *survey) {
    *survey =
        (sward_survey){.materials = sward_alloc(model->materials.count, sizeof *survey->materials)};
    size_t *instances = sward_alloc(model->meshes.count, sizeof *instances);
    bool surveyed = survey->materials && instances;
    for (size_t i = 0; surveyed && i < model->nodes.count; i++) {
        const sward_model_node *node = &model->nodes.items[i];
        if (node->mesh != SWARD_NONE) {
            instances[node->mesh]++;
            survey_instance(model, node, survey);
        }
    }
    for (size_t i = 0; surveyed && i < model->meshes.count; i++)
        if (instances[i] && model->meshes.items[i].count)
            surveyed = survey_mesh(model, &model->meshes.items[i], instances[i], survey);
    sward_free(instances);
    return surveyed;
}

void sward_survey_destroy(sward_survey *survey) {
    sward_free(survey->materials);
    *survey = (sward_survey){0};
}
