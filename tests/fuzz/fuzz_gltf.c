/* glTF. A GLB is taken as it is. Any other input is JSON, then a zero and the side file's bytes,
 * so that a mutation may change the text's length. */
#include "lib/formats/gltf/gltf.h"
#include "models.h"

void fuzz(const uint8_t *data, size_t size) {
    sward_cursor input = sward_cursor_over(data, size);
    const sward_model_host host = host_with(&input);
    if (size && data[0] == 'g') {
        fuzz_model(sward_gltf_read, data, size, &host);
        return;
    }
    sward_buffer text = take_text(&input);
    fuzz_model(sward_gltf_read, text.items, text.count, &host);
    sward_buffer_destroy(&text);
}
