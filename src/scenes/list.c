#include "scenes/list.h"

#include <string.h>

/* To add a scene, name it here. Its folder defines NAME_scene. Of those that open a file, the last
 * gets it. */
#define SCENES(X) X(terrain) X(voxel) X(model) X(toy)

#define DECLARE(name) extern const scene_type name##_scene;
#define POINT_TO(name) &name##_scene,

SCENES(DECLARE)

const scene_type *const scene_types[] = {SCENES(POINT_TO)};
const size_t scene_count = SWARD_COUNT(scene_types);

_Static_assert(SWARD_COUNT(scene_types) <= MOST_SCENES, "each needs a key");

bool scene_named(const char *name, size_t *id, problem *why) {
    for (size_t i = 0; i < scene_count; i++) {
        if (!strcmp(name, scene_types[i]->name)) {
            *id = i;
            return true;
        }
    }
    problem_set(why, "sward: there is no scene '%s'; the scenes are ", name);
    for (size_t i = 0; i < scene_count; i++)
        problem_append(why, "%s%s", list_joint(i, scene_count, " and "), scene_types[i]->name);
    return false;
}

bool scene_for_file(const char *file, sward_content found, const sward_buffer *content, size_t *id,
                    problem *why) {
    problem wanted = {0};
    for (size_t i = scene_count; i-- > 0;) {
        if (scene_types[i]->document->opens(found, content)) {
            *id = i;
            return true;
        }
    }
    for (size_t i = 0; i < scene_count; i++)
        problem_append(&wanted, "%s%s", list_joint(i, scene_count, " or "),
                       scene_types[i]->document->opens_what);
    sward_error error;
    sward_refuse_content(found, wanted.text, &error);
    return PROBLEM_IN_FILE(why, file, &error);
}

size_t toy_scene_id(void) {
    size_t id = 0;
    while (!scene_types[id]->document->is_toy)
        id++;
    return id;
}

bool scenes_register_settings(settings *all) {
    bool has_room = settings_register(all, display_settings, EVERY_SCENE);
    for (size_t id = 0; has_room && id < scene_count; id++)
        has_room = settings_register(all, scene_types[id]->settings, scene_bit(id));
    return has_room && settings_register(all, texture_settings, EVERY_SCENE);
}
