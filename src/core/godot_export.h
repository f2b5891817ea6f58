/* What the exports of levels and of worlds to Godot share. */
#ifndef CORE_GODOT_EXPORT_H
#define CORE_GODOT_EXPORT_H

#include "core/export.h"

#define GODOT_EXTENSION ".tscn"

static inline bool export_is_godot(const export_job *e) {
    return path_has_extension(e->file.text, GODOT_EXTENSION);
}

/* Puts each image that the mesh's materials use beside the file as a .stex, in place of its PNG if
 * that is there, and fills `image_names`. */
bool export_add_godot_textures(export_job *e, sward_error *error);

#endif
