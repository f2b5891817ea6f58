/* The bytes that a glTF file refers to: by URI, and by view of a buffer. */
#ifndef SWARD_FORMATS_MODEL_GLTF_VIEWS_H
#define SWARD_FORMATS_MODEL_GLTF_VIEWS_H

#include "lib/formats/model/gltf/document.h"

bool sward_gltf_is_data(const char *uri);

/* Gives a data URI's bytes, or the file name in any other. Destroy `out` even if this fails. */
bool sward_gltf_decode_uri(sward_gltf *g, sward_gltf_value uri, sward_buffer *out);

/* Loads the buffer when it is first used. The bytes last as long as the document. */
bool sward_gltf_open_view(sward_gltf *g, const sward_gltf_item *view, sward_cursor *bytes);

#endif
