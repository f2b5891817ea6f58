/* An export: a file and those that go beside it, all made before any is written. */
#ifndef CORE_EXPORT_H
#define CORE_EXPORT_H

#include "core/document.h"
#include "lib/formats/model/gltf/writer.h"
#include "lib/formats/model/obj.h"

enum { SIDE_NAME_SIZE = 256 };

typedef struct side_file {
    char name[SIDE_NAME_SIZE]; /* with no folder, and safe in a shell, a URL or an MTL file */
    sward_buffer content;
    struct side_file *next;
} side_file;

/* The start of every export's job. */
typedef struct export_job {
    scene_job base;
    path file;
    path source; /* the document's, which is empty for a demo that is generated */
    sward_buffer content;
    spool head; /* what export_spill() has taken from the start of that */
    side_file *side_files, *last;
    sward_lookup names;

    /* For a mesh: its one description, and the writer of its format. */
    sward_model mesh;
    const char **image_names;        /* by image, for an OBJ */
    sward_meshopt_encoder *compress; /* for a GLB; or null */
    sward_gltf_writer glb;
    sward_obj_writer obj;
} export_job;

/* Zeroed but for its `export_job`. Null when memory runs out. The type's destroy ends with the
 * second. */
void *export_create(const job_type *type, const workspace *ws, const document *d, const char *file);
void export_destroy(void *data);

/* Adds an empty file named "FILE-SOURCE.EXT" by the stems of the two, with a number if that is
 * taken, or "FILE.EXT" if the source is null. The source may be any text; the extension has its
 * dot. Null when memory runs out. */
side_file *export_add(export_job *e, const char *source, const char *extension);

/* For a format that has taken them in. */
void export_drop_side_files(export_job *e);

/* Moves the content so far to the disk, if it is long. For a writer that never looks back. */
bool export_spill(export_job *e);

/* Sets the job's problem, which names its file. */
step_result export_fail(export_job *e, const sward_error *error);
step_result export_fail_for_memory(export_job *e);

static inline bool export_is_obj(const export_job *e) {
    return path_has_extension(e->file.text, ".obj");
}

/* Writing `mesh` as GLB or OBJ, by the file's extension. The first is a phase, for when the mesh
 * has its images and, for a GLB, its materials. The second writes one primitive or mesh, and is
 * false when it has caught up. The third is a phase that writes the rest. */
step_result export_begin_mesh(void *data);
bool export_write_next(export_job *e);
step_result export_end_mesh(void *data);

/* The last phase. If any name is an input's, or the disk fills, nothing is written. The file itself
 * goes last, so that a game that watches it finds the rest there. */
step_result export_write_files(void *data);

/* A whole job, which writes the document in its own format. */
scene_job *export_document(document *d, const workspace *ws, const char *file);

#endif
