#include "import/codecs.h"

void codecs_install(void) {
    static const sward_codec codecs[] = {
#ifdef SWARD_HAS_TIFF
        {"TIFF", tiff_read},
#endif
#ifdef SWARD_HAS_WEBP
        {"WebP", webp_read},
#endif
#ifdef SWARD_HAS_EXR
        {"OpenEXR", exr_read},
#endif
        {NULL, NULL}};
    sward_image_use_codecs(codecs);
}
