#include "scenes/model/lighting.h"

#include <string.h>

#include "demo/sky_sun.h"
#include "scenes/model/material.h"

enum { MOST_LIGHTS = 4 };

/* In sizes of the model: a lamp within it counts as this far from its middle. */
#define NEAREST_LAMP 0.25F

/* A column of each for a light. Lengths are in sizes of the model, from the eye. */
typedef struct light_uniforms {
    float places[MOST_LIGHTS][4]; /* w is 0 for a direction, and 1 for a position */
    float colours[MOST_LIGHTS][4];
    float cones[MOST_LIGHTS][4]; /* its dot product with (the way from the light, 1) fades it */
    size_t count;
} light_uniforms;

/* How brightly it lights the middle of the model. */
static double reach_of(const sward_model *model, const sward_light *light) {
    const sward_bounds subject = camera_subject(model);
    const sward_vec3 place = model->nodes.items[light->node].world.origin;
    const double range =
        fmaxf(sward_vec3_length(sward_vec3_sub(place, sward_bounds_centre(subject))),
              NEAREST_LAMP * sward_bounds_size(subject));
    const double peak = fmaxf(light->colour[0], fmaxf(light->colour[1], light->colour[2]));
    return peak * light->strength / (light->kind == SWARD_SUN ? 1 : range * range);
}

static size_t find_brightest(const sward_model *model, const sward_light *chosen[MOST_LIGHTS + 1]) {
    size_t count = 0;
    for (size_t i = 0; i < model->lights.count; i++) {
        const sward_light *light = &model->lights.items[i];
        const double reach = reach_of(model, light);
        if (!(reach > 0 && isfinite(reach)))
            continue;
        size_t at = count;
        for (; at && reach_of(model, chosen[at - 1]) < reach; at--)
            chosen[at] = chosen[at - 1];
        chosen[at] = light;
        count += count < MOST_LIGHTS;
    }
    return count;
}

static void add_light(light_uniforms *u, const sward_model *model, const sward_light *light,
                      const model_camera *view, double exposure) {
    const sward_transform *world = &model->nodes.items[light->node].world;
    const sward_vec3 back = sward_vec3_unit(world->z);
    const float size = sward_bounds_size(camera_subject(model));
    const bool is_sun = light->kind == SWARD_SUN;
    const size_t i = u->count++;
    sward_vec3_store(
        is_sun ? back
               : sward_vec3_scale(sward_vec3_sub(world->origin, view->pose.origin), 1 / size),
        u->places[i]);
    u->places[i][3] = !is_sun;
    const double power = exposure * light->strength / (is_sun ? 1 : (double)size * size);
    sward_vec3_store(sward_vec3_scale(sward_vec3_of(light->colour), (float)power), u->colours[i]);
    const float steepness =
        light->kind == SWARD_SPOT ? 1 / fmaxf(cosf(light->inner) - cosf(light->outer), 1e-3F) : 0;
    sward_vec3_store(sward_vec3_scale(back, -steepness), u->cones[i]);
    u->cones[i][3] = light->kind == SWARD_SPOT ? -steepness * cosf(light->outer) : 1;
}

/* Together they light the middle as the sun would, whatever unit the file has them in. */
static light_uniforms gather_lights(const settings *all, const sward_model *model,
                                    const model_camera *view) {
    const sward_light *chosen[MOST_LIGHTS + 1];
    const size_t count = settings_index(all, &SET_MODEL_LIGHTS) ? find_brightest(model, chosen) : 0;
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += reach_of(model, chosen[i]);
    light_uniforms u = {0};
    for (size_t i = 0; i < count; i++)
        add_light(&u, model, chosen[i], view, 1 / total);
    return u;
}

static bool is_sphere_mapped(const settings *all) {
    return settings_index(all, &SET_MODEL_REFLECTION) == REFLECTION_SPHERE;
}

int32_t lighting_promises(const settings *all, const sward_model *model) {
    return PROMISE_IF(!settings_index(all, &SET_MODEL_LIGHTS) || !model->lights.count, NO_LAMPS) |
           PROMISE_IF(!is_sphere_mapped(all), NO_SPHERE_MAP);
}

void lighting_bind(const sky_box *sky, const settings *all, const sward_model *model,
                   const model_camera *view, const gfx_program *program) {
    const light_uniforms u = gather_lights(all, model, view);
    float sides[2][9]; /* the light from +x, +y and +z, and from the other three */
    for (size_t i = 0; i < SWARD_CUBE_FACES; i++)
        sward_vec3_store(sky->ambient[i], sides[i % 2] + i / 2 * 3);
    gfx_set_floats(program, "u_ambient_ahead", sides[0], 9);
    gfx_set_floats(program, "u_ambient_behind", sides[1], 9);
    float matrix[16];
    gfx_set_floats(program, "u_light_places", memcpy(matrix, u.places, sizeof matrix), 16);
    gfx_set_floats(program, "u_light_colors", memcpy(matrix, u.colours, sizeof matrix), 16);
    gfx_set_floats(program, "u_light_cones", memcpy(matrix, u.cones, sizeof matrix), 16);
    GFX_SET(program, "u_light_count", (float)u.count);
    GFX_SET(program, "u_sun", SKY_SUN.x, SKY_SUN.y, SKY_SUN.z);
    GFX_SET(program, "u_model_size", sward_bounds_size(camera_subject(model)));
    GFX_SET(program, "u_sphere_mapped", is_sphere_mapped(all));
    gfx_set_texture(program, "u_sky", &sky->sharp);
    gfx_set_texture(program, "u_blurred_sky", &sky->blurred);
    gfx_set_texture(program, "u_sphere_map", &sky->sphere);
}
