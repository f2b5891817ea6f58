/* Reads a level of any format as a document. */
#ifndef SWARD_FORMATS_LEVEL_LEVEL_H
#define SWARD_FORMATS_LEVEL_LEVEL_H

#include "lib/formats/level/level_host.h"
#include "lib/level/document.h"
#include "sward/level.h"

/* The content decides the format. The caller owns `document`, which is zeroed on failure. On
 * success its first style is SWARD_DEFAULT_STYLE. */
bool sward_document_read(const void *data, size_t size, const sward_level_options *options,
                         sward_document *document, sward_error *error);

/* The same, with the files beside it. */
bool sward_document_read_hosted(const void *data, size_t size, const sward_level_options *options,
                                sward_level_host host, sward_document *document,
                                sward_error *error);

/* Its stored path.skirt, or 0. */
bool sward_document_skirt(const sward_document *document, double *skirt, sward_error *error);

#endif
