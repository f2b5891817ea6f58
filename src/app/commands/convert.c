#include "app/commands/commands.h"
#include "app/picture.h"
#include "lib/formats/mesh_json.h"
#include "scenes/terrain/ground.h"

static bool read_aspect(stage *s, stage_part part, const path *file, double *aspect, problem *why) {
    sward_image image;
    if (!stage_read_image(s, part, file->text, &image, why))
        return false;
    *aspect = (double)image.width / image.height;
    sward_image_destroy(&image);
    return true;
}

static bool write_mesh(stage *s, const ground *g, sward_buffer *json, problem *why) {
    const path grass = ground_grass_file(s);
    const path fill = ground_fill_file(s);
    double aspects[2];
    if (!read_aspect(s, PART_GRASS, &grass, &aspects[0], why) ||
        !read_aspect(s, PART_FILL, &fill, &aspects[1], why))
        return false;
    const ground_mapping mapping = ground_map(g, &s->settings, aspects[0], aspects[1]);
    sward_border border;
    const sward_terrain_mesh mesh = {&g->fill, &border, mapping.tile, path_name(fill.text),
                                     path_name(grass.text)};
    const bool written = ground_border(g, &mapping.border, &border, why) &&
                         (sward_mesh_json_write(&mesh, json, NULL) || PROBLEM_MEMORY(why));
    sward_border_destroy(&border);
    return written;
}

bool command_convert(workbench *w, const options *o, const char *const files[2], problem *why) {
    (void)o;
    stage *s = &w->stage;
    sward_buffer content;
    sward_buffer json = {0};
    ground g = {0};
    const bool converted = stage_read(s, PART_LEVEL, files[0], &content, why) &&
                           ground_open(&g, s, files[0], &content, why) &&
                           write_mesh(s, &g, &json, why) && output_write(w, files[1], &json, why);
    ground_destroy(&g);
    sward_buffer_destroy(&json);
    sward_buffer_destroy(&content);
    return converted;
}
