/* A look as members of a JSON object: a .sward level's own, or the one in a .swvox world. */
#ifndef SWARD_FORMATS_LOOK_JSON_H
#define SWARD_FORMATS_LOOK_JSON_H

#include "lib/base/look.h"
#include "lib/formats/json_tree.h"

/* Appends those that it has, each on lines of its own and after a comma. Check `out->failed`. */
void sward_look_write(const sward_look *look, sward_buffer *out);

/* Passes over the object's other members. `look` is added to even if this fails. */
bool sward_look_read(const sward_json_tree *json, const sward_json_value *object, sward_look *look);

#endif
