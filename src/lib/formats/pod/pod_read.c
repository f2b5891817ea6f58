#include "lib/formats/pod/pod.h"

bool sward_pod_read(const void *data, size_t size, const sward_model_host *host, sward_model *model,
                    sward_error *error) {
    (void)data;
    (void)size;
    (void)host;
    (void)model;
    (void)error;
    *model = (sward_model){0};
    return SWARD_FAIL(error, "not written yet");
}
