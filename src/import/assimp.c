#include "import/assimp.h"

bool assimp_read(assimp_format format, const char *file, const sward_buffer *content,
                 const sward_model_host *host, sward_model *model, sward_error *error) {
    (void)format;
    (void)file;
    (void)content;
    (void)host;
    (void)model;
    (void)error;
    *model = (sward_model){0};
    return SWARD_FAIL(error, "not written yet");
}
