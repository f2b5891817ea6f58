/* The model scene's document: a file's model or a built-in one, with the user's textures and marks.
 */
#ifndef SCENES_MODEL_DOCUMENT_H
#define SCENES_MODEL_DOCUMENT_H

#include "core/document.h"
#include "scenes/model/asset.h"
#include "scenes/model/settings.h"
#include "scenes/model/stamps.h"

/* What a built-in model is made for. */
typedef struct built_in {
    path texture; /* a texture that was opened, which goes on the shape */
    bool is_cube; /* or else which is the sky */
    int32_t usual_shape;
} built_in;

typedef struct model_document {
    document base;
    model_asset *asset;
    stamps stamps;
    bool expects_stamps; /* the editor has that tool in hand */

    bool was_built_in;
    built_in built_in;
    int32_t shape;                   /* model.shape, as it was when that was built */
    uint64_t art_key, first_art_key; /* of the user's textures on it: now, and when it was read */
} model_document;

extern const document_type model_document_type;

/* Once it is saved it is that file's alone. */
static inline bool model_is_built_in(const model_document *m) {
    return m->was_built_in && !m->base.file.is_native && !m->base.is_being_saved;
}

/* The user's colour map and sky box, or null; a key of their textures; and the shape for those. */
const char *model_texture(const built_in *recipe, const workspace *ws);
const char *model_sky(const built_in *recipe, const workspace *ws);
uint64_t model_art_key(const built_in *recipe, const workspace *ws);
int32_t model_usual_shape(const built_in *recipe, const workspace *ws);

/* Fills an empty asset from a model's file, with the user's textures on it. */
bool model_read_again(model_asset *asset, const char *file, workspace *ws, problem *why);

/* Fills an empty model with the shape that the settings ask for. */
bool model_build_shape(sward_model *model, const built_in *recipe, workspace *ws, problem *why);

/* Exchanges its asset for one of another shape or other textures, and keeps the marks. False when
 * memory runs out. */
bool model_replace_shape(model_document *m, model_asset **asset, int32_t shape,
                         const workspace *ws);

/* These are false when memory runs out. The second undoes or redoes a mark, if there is one. */
bool model_stamp(model_document *m, uint32_t image, sward_damage mark,
                 const sward_bake_options *uvs);
bool model_undo(model_document *m, bool is_redo);

#endif
