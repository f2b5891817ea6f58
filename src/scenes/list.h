/* Every scene, in the order of their keys. */
#ifndef SCENES_LIST_H
#define SCENES_LIST_H

#include "core/scene.h"

enum { MOST_SCENES = 9 };

extern const scene_type *const scene_types[];
extern const size_t scene_count;

static inline uint32_t scene_bit(size_t id) {
    return UINT32_C(1) << id;
}

/* These give an index. The second goes by what a file was found to hold. */
bool scene_named(const char *name, size_t *id, problem *why);
bool scene_for_file(const char *file, sward_content found, const sward_buffer *content, size_t *id,
                    problem *why);

/* Of the one whose document is a shader. */
size_t toy_scene_id(void);

/* Theirs, and the common ones. False when memory runs out. */
bool scenes_register_settings(settings *all);

#endif
