/* assimp itself, which is loaded when it is first needed: linked, it would slow every start. */
#ifndef IMPORT_ASSIMP_LIBRARY_H
#define IMPORT_ASSIMP_LIBRARY_H

#include "import/assimp.h"

typedef struct assimp_scene {
    const struct aiScene *scene;
    void (*release)(const struct aiScene *scene);
} assimp_scene;

/* assimp sees `content` and no other file. Its polygons come out as triangles. */
bool assimp_scene_read(assimp_format format, const sward_buffer *content, assimp_scene *read,
                       sward_error *error);

/* Safe on a zeroed one. */
void assimp_scene_destroy(assimp_scene *read);

#endif
