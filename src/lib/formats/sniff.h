/* Tells what a file is from its first bytes. Text may be in any encoding that text.h reads. */
#ifndef SWARD_FORMATS_SNIFF_H
#define SWARD_FORMATS_SNIFF_H

#include <stddef.h>

#include "sward/error.h"

typedef enum sward_content_kind {
    SWARD_CONTENT_UNKNOWN,
    SWARD_CONTENT_EMPTY,
    SWARD_CONTENT_FOREIGN, /* known by name, but not read */
    SWARD_CONTENT_JSON,
    SWARD_CONTENT_XML,
    SWARD_CONTENT_GZIP, /* which may hold a level, as an .svgz does */
    SWARD_CONTENT_IMAGE,
    SWARD_CONTENT_TEXTURE, /* "PVR", "KTX" or "ASTC", which can be read as an image too */
    SWARD_CONTENT_WORLD,
    SWARD_CONTENT_MODEL,  /* "GLB", "glTF", "POD", "Collada", "OBJ" or "FBX" */
    SWARD_CONTENT_SHADER, /* which only its name shows */
} sward_content_kind;

typedef struct sward_content {
    sward_content_kind kind;
    const char *name; /* "PNG", "JSON", ... */
} sward_content;

sward_content sward_sniff(const void *data, size_t size);

/* Says that the content is not `wanted`, such as "an image". */
void sward_refuse_content(sward_content content, const char *wanted, sward_error *error);

#endif
