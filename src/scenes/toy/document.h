/* A shader as a document. The shader library reads its code. This reads and writes only its look,
 * which is comments at the end of the file:
 *
 *     // sward: u_speed = 0.5
 */
#ifndef SCENES_TOY_DOCUMENT_H
#define SCENES_TOY_DOCUMENT_H

#include "core/scene.h"

extern const document_type toy_document;
extern const export_type toy_exports;

#endif
