/* A stamped model as a GLB: its original with new images if it has one, and otherwise all that the
 * model holds. Each marked image gets the UVs that its last mark was aimed through. */
#ifndef SCENES_MODEL_SNAPSHOT_H
#define SCENES_MODEL_SNAPSHOT_H

#include "core/document.h"
#include "scenes/model/asset.h"
#include "scenes/model/stamps.h"

/* These are as in document_type. */
bool model_snapshot(model_asset *asset, const stamps *marks, const workspace *ws, const char *file,
                    bool is_recovery, snapshot *out);
bool model_may_save(const model_asset *asset, workspace *ws, problem *why);

#endif
