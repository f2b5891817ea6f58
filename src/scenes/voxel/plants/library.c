#include "scenes/voxel/plants/library.h"

#include "scenes/voxel/plants/atlas.h"
#include "scenes/voxel/plants/plan.h"
#include "scenes/voxel/plants/stock.h"

bool plant_library_read(plant_library *library, workspace *ws, problem *warning, problem *why) {
    const settings *all = &ws->settings;
    const own_plant own = {plants_own_file(all), (float)settings_number(all, &SET_PLANTS_SIZE),
                           (float)settings_number(all, &SET_PLANTS_SPACING), plants_own_range(all)};
    library->images[0] =
        (plant_image){.is_cut_out = true, .sampling = {.clamps_u = true, .clamps_v = true}};
    stock_plants_add(&library->models);
    if (library->models.failed ||
        !plant_atlas_paint(settings_are_low(all) ? 256 : 512, &library->images[0].pixels))
        return PROBLEM_MEMORY(why);
    return !own.file || own_plant_read(&own, ws, &library->models, library->images, warning, why);
}

void plant_library_destroy(plant_library *library) {
    plant_models_destroy(&library->models);
    for (size_t i = 0; i < SWARD_COUNT(library->images); i++)
        sward_image_destroy(&library->images[i].pixels);
}
