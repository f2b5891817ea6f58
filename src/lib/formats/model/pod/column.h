/* One attribute of a POD mesh, in any of the format's types, interleaved or planar. */
#ifndef SWARD_FORMATS_MODEL_POD_COLUMN_H
#define SWARD_FORMATS_MODEL_POD_COLUMN_H

#include "lib/formats/model/pod/element.h"

enum { POD_MOST_COMPONENTS = 4 };

/* Zeroed is absent. */
typedef struct pod_column {
    pod_type type;
    uint32_t components, stride;
    sward_cursor bytes; /* from the first vertex on */
} pod_column;

/* From a data container, which may be absent, as may `interleaved`. It fails the file unless all
 * the vertices are there. */
pod_column sward_pod_column(pod_file *file, const pod_element *data, const pod_element *interleaved,
                            uint32_t vertex_count);

/* Sets as many values as the column has components. */
void sward_pod_column_get(const pod_column *column, size_t vertex,
                          float values[POD_MOST_COMPONENTS]);

#endif
