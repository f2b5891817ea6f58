#include "scenes/voxel/plants/model.h"

void plant_models_add_part(plant_models *all, plant_model *model, plant_part part) {
    part.first_vertex = (uint32_t)all->vertices.count;
    part.first_index = (uint32_t)all->indices.count;
    if (!model->part_count++)
        model->first_part = (uint32_t)all->parts.count;
    all->failed |= !SWARD_PUSH(all->parts, part);
}

uint16_t plant_models_add_vertex(plant_models *all, plant_model_vertex vertex) {
    all->failed = all->failed || !SWARD_PUSH(all->vertices, vertex);
    if (all->failed)
        return 0;
    all->radius =
        fmaxf(all->radius, sward_vec3_length(vertex.pivot) + sward_vec3_length(vertex.offset));
    return (uint16_t)all->parts.items[all->parts.count - 1].vertex_count++;
}

void plant_models_add_triangle(plant_models *all, uint32_t a, uint32_t b, uint32_t c) {
    all->failed = all->failed || !SWARD_RESERVE(all->indices, all->indices.count + 3);
    if (all->failed)
        return;
    const uint32_t corners[] = {a, b, c};
    for (size_t i = 0; i < 3; i++)
        all->indices.items[all->indices.count++] = (uint16_t)corners[i];
    all->parts.items[all->parts.count - 1].index_count += 3;
}

float plant_models_triangles(const plant_models *all, sward_species species, uint8_t range) {
    const plant_model *model = &all->of[species][PLANT_VARIANTS / 2];
    uint32_t indices = 0;
    for (uint32_t i = model->first_part; i < model->first_part + model->part_count; i++)
        indices += all->parts.items[i].to > range ? all->parts.items[i].index_count : 0;
    return (float)indices / 3 * (1 - (float)model->dropped / UINT16_MAX);
}

void plant_models_destroy(plant_models *all) {
    sward_free(all->parts.items);
    sward_free(all->vertices.items);
    sward_free(all->indices.items);
    *all = (plant_models){0};
}
