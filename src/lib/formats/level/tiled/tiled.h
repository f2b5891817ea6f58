/* Tiled maps as levels: their tiles and their objects. */
#ifndef SWARD_FORMATS_LEVEL_TILED_TILED_H
#define SWARD_FORMATS_LEVEL_TILED_TILED_H

#include "lib/formats/json_tree.h"
#include "lib/formats/level/level_host.h"
#include "lib/formats/xml.h"
#include "lib/level/document.h"
#include "sward/level.h"

/* These add figures and layers to `document`, even if they fail. */
bool sward_tmx_read(const sward_xml *xml, const sward_level_options *options, sward_level_host host,
                    sward_document *document, sward_error *error);
bool sward_tmj_read(const sward_json_tree *json, const sward_level_options *options,
                    sward_level_host host, sward_document *document);

#endif
