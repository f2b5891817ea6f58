/* An image or a texture as PVR, KTX or PNG. */
#ifndef CORE_TEXTURE_EXPORT_H
#define CORE_TEXTURE_EXPORT_H

#include "core/workspace.h"
#include "lib/texture/texture.h"

/* Whether its extension is one of those. */
bool texture_export_is_name(const char *file);

/* From the content of the file `source`. */
bool texture_export(workspace *ws, const char *source, const sward_buffer *content,
                    const char *file, problem *why);

/* As --format and the settings ask. A caller may change them before it encodes. */
sward_encode_options texture_export_options(const workspace *ws);

/* Appends a .pvr, .ktx or .ktx2, by the extension of `file`, to `out`. It shows progress, gives
 * notice of resampling and of lost alpha, and prints the PSNR. */
bool texture_export_encode(const workspace *ws, const sward_image *faces, int32_t face_count,
                           const sward_encode_options *how, const char *file, sward_buffer *out,
                           problem *why);

#endif
