/* SVG as a level: decides which of a drawing's shapes are ground. */
#ifndef SWARD_FORMATS_LEVEL_SVG_SVG_H
#define SWARD_FORMATS_LEVEL_SVG_SVG_H

#include "lib/formats/xml.h"
#include "lib/level/document.h"
#include "sward/level.h"

/* Adds figures and layers to `document`, even if it fails. Changes the text of style sheets. */
bool sward_svg_read(sward_xml *xml, const sward_level_options *options, sward_document *document,
                    sward_error *error);

#endif
