/* Finding elements in a POD file, and reading their values. Nothing here allocates. */
#ifndef SWARD_FORMATS_MODEL_POD_ELEMENT_H
#define SWARD_FORMATS_MODEL_POD_ELEMENT_H

#include "lib/base/bytes.h"
#include "lib/formats/model/pod/tags.h"

/* Zeroed is absent. */
typedef struct pod_element {
    uint32_t tag;
    size_t at;            /* of its marker */
    sward_cursor content; /* its bytes, or a container's children */
} pod_element;

/* It keeps the first failure, so a reader checks once, before it trusts what it has read. */
typedef struct pod_file {
    pod_element scene;
    bool is_fixed; /* its reals are 16.16 */
    bool failed;
    sward_error *error;
} pod_file;

/* These are false. */
#define POD_REFUSE(file, offset, ...) \
    ((file)->failed                   \
         ? false                      \
         : ((file)->failed = true, SWARD_FAIL_AT_BYTE((file)->error, offset, __VA_ARGS__)))
#define POD_FAIL_MEMORY(file) ((file)->failed = true, SWARD_FAIL_MEMORY((file)->error))

/* Checks the version, every length and the nesting, on which all below relies. */
bool sward_pod_open(const void *data, size_t size, sward_error *error, pod_file *file);

/* Moves through a container's content to its next child with this tag. */
pod_element sward_pod_next(sward_cursor *children, pod_tag tag);
pod_element sward_pod_find(const pod_element *parent, pod_tag tag);

/* The rest read a child of `parent`. One that is too short fails the file, as does a real that is
 * not finite. Those that give a bool leave the values alone if it is absent. */

bool sward_pod_wholes(pod_file *file, const pod_element *parent, pod_tag tag, uint32_t *values,
                      size_t count);
uint32_t sward_pod_whole(pod_file *file, const pod_element *parent, pod_tag tag, uint32_t fallback);

/* From the child's real number `first` on. */
bool sward_pod_reals(pod_file *file, const pod_element *parent, pod_tag tag, uint32_t first,
                     float *values, size_t count);
float sward_pod_real(pod_file *file, const pod_element *parent, pod_tag tag, float fallback);

/* Points into the file, or is empty. */
const char *sward_pod_text(pod_file *file, const pod_element *parent, pod_tag tag);

#endif
