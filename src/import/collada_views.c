#include <string.h>

#include "import/collada.h"
#include "import/views.h"
#include "import/words.h"

#define RADIANS ((float)(SWARD_PI / 180))

static float number(const collada *c, uint32_t element, const char *tag, float otherwise) {
    collada_numbers(c, element, tag, &otherwise, 1);
    return otherwise;
}

static const char *name_of(const collada *c, uint32_t element, uint32_t node, sward_model *model) {
    const char *own = collada_name(c, element, NULL);
    return own ? sward_model_string(model, own) : model->nodes.items[node].name;
}

/* A camera gives any two of its width, its height and their ratio, or one alone. Then this is 0. */
static float aspect_of(const collada *c, uint32_t optics) {
    const float width = number(c, optics, "xmag", tanf(number(c, optics, "xfov", 0) * RADIANS / 2));
    const float height =
        number(c, optics, "ymag", tanf(number(c, optics, "yfov", 0) * RADIANS / 2));
    return number(c, optics, "aspect_ratio", height > 0 ? width / height : 0);
}

static bool add_camera(const collada *c, uint32_t element, uint32_t node, sward_model *model) {
    const uint32_t optics = collada_within(c, element, "technique_common");
    const uint32_t unit = collada_child(c, collada_child(c, 0, "asset"), "unit");
    const char *meter = unit == SWARD_NONE ? NULL : sward_xml_attribute(&c->xml, unit, "meter");
    float metres = 1;
    if (meter)
        span_take_number(&(span){meter, meter + strlen(meter)}, &metres);
    const float given = aspect_of(c, optics);
    const float aspect = given > 0 ? given : 1;
    const float from_x = vertical_fov(number(c, optics, "xfov", 0) * RADIANS, aspect) / RADIANS;
    const sward_camera camera = {
        .name = name_of(c, element, node, model),
        .node = node,
        .fov = number(c, optics, "yfov", from_x) * RADIANS,
        .half_height = number(c, optics, "ymag", number(c, optics, "xmag", 0) / aspect) * metres,
        .near = number(c, optics, "znear", 0) * metres,
        .far = number(c, optics, "zfar", 0) * metres,
        .half_width = number(c, optics, "xmag", number(c, optics, "ymag", 0) * given) * metres,
        .aspect = given,
    };
    return views_add_camera(model, camera);
}

static bool add_light(const collada *c, uint32_t element, uint32_t node, sward_model *model) {
    static const char *const tags[] = {
        [SWARD_SUN] = "directional", [SWARD_LAMP] = "point", [SWARD_SPOT] = "spot"};
    for (sward_light_kind kind = 0; kind < SWARD_COUNT(tags); kind++) {
        const uint32_t shape =
            collada_child(c, collada_child(c, element, "technique_common"), tags[kind]);
        if (shape == SWARD_NONE)
            continue;
        sward_light light = {name_of(c, element, node, model), node, kind, .colour = {1, 1, 1}};
        collada_numbers(c, shape, "color", light.colour, 3);
        for (size_t i = 0; i < 3; i++)
            light.colour[i] *= number(c, element, "intensity", 1);
        light.outer = number(c, shape, "falloff_angle", 180) / 2 * RADIANS;
        /* Blender writes the share of the cone that is soft. */
        light.inner = light.outer * (1 - number(c, shape, "falloff_exponent", 0));
        return views_add_light(model, light);
    }
    return true;
}

bool collada_add_views(const collada *c, uint32_t element, uint32_t node, sward_model *model) {
    for (uint32_t i = collada_child(c, element, "instance_camera"); i != SWARD_NONE;
         i = collada_next(c, i, "instance_camera"))
        if (collada_target(c, i) != SWARD_NONE && !add_camera(c, collada_target(c, i), node, model))
            return false;
    for (uint32_t i = collada_child(c, element, "instance_light"); i != SWARD_NONE;
         i = collada_next(c, i, "instance_light"))
        if (!add_light(c, collada_target(c, i), node, model))
            return false;
    return true;
}
