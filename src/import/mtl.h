/* The materials of an OBJ file. assimp drops their maps' options, and fails on Blender's PBR ones.
 */
#ifndef IMPORT_MTL_H
#define IMPORT_MTL_H

#include "import/look.h"
#include "import/words.h"
#include "lib/base/lookup.h"

/* Who wrote a file, by its first line. Some statements mean more in the hands of those we know. */
typedef enum obj_author { OBJ_BY_ANYONE, OBJ_BY_BLENDER, OBJ_BY_SWARD } obj_author;

obj_author obj_author_of(const sward_buffer *text);

typedef struct mtl_entry {
    line_reader lines; /* those after its name */
    obj_author author;
} mtl_entry;

/* Zeroed is empty. */
typedef struct mtl_library {
    SWARD_ARRAY(sward_buffer) files;
    SWARD_ARRAY(mtl_entry) entries;
    sward_lookup by_name; /* the last entry with each */
    bool lacks_a_file;
} mtl_library;

/* Reads the MTL files that an OBJ file names, and warns of those that are missing. `file` is the
 * OBJ's own name. These two are false when memory runs out. */
bool mtl_library_read(const char *file, const sward_buffer *obj, const sward_model_host *host,
                      mtl_library *library);

/* Loads its images into the model. A name that is not there gives a plain look. */
bool mtl_look(const mtl_library *library, const char *name, const sward_model_host *host,
              sward_model *model, look *found);

void mtl_library_destroy(mtl_library *library);

#endif
