/* PowerVR's POD scenes. See docs/devices.md. */
#ifndef SWARD_FORMATS_POD_POD_H
#define SWARD_FORMATS_POD_POD_H

#include "lib/model/host.h"

/* The model is finished, or else zeroed. */
bool sward_pod_read(const void *data, size_t size, const sward_model_host *host, sward_model *model,
                    sward_error *error);

#endif
