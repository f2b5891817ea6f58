/* POD scenes. */
#include "lib/formats/model/pod/pod.h"
#include "models.h"

void fuzz(const uint8_t *data, size_t size) {
    const sward_model_host host = host_with(NULL);
    fuzz_model(sward_pod_read, data, size, &host);
}
