/* WebP, through libwebp. An animation gives its first frame. */
#include "import/codecs.h"

#ifdef SWARD_HAS_WEBP

#include <string.h>
#include <webp/demux.h>

#include "lib/base/alloc.h"
#include "platform/shared_library.h"

bool webp_read(const void *data, size_t size, sward_size_check *check, sward_raster *raster,
               sward_error *error) {
    int (*measure)(const uint8_t *, size_t, int *, int *);
    WebPAnimDecoder *(*create)(const WebPData *, const WebPAnimDecoderOptions *, int);
    int (*next)(WebPAnimDecoder *, uint8_t **, int *);
    void (*destroy)(WebPAnimDecoder *);
    const library_function functions[] = {{"WebPGetInfo", (void *)&measure},
                                          {"WebPAnimDecoderNewInternal", (void *)&create},
                                          {"WebPAnimDecoderGetNext", (void *)&next},
                                          {"WebPAnimDecoderDelete", (void *)&destroy}};
    int width = 0;
    int height = 0;
    if (!shared_library_load(SWARD_WEBP_FOLDER, SWARD_WEBP_LIBRARY, functions,
                             SWARD_COUNT(functions), "WebP needs libwebp", error))
        return false;
    if (!measure(data, size, &width, &height))
        return SWARD_FAIL_AT_BYTE(error, 0, "the WebP file's header is damaged, or it ends early");
    *raster = (sward_raster){NULL, width, height, 4, .type = SWARD_BYTES};
    /* The decoder keeps two more copies, so no WebP may be larger than an image. */
    if (!sward_image_check_size(width, height, error) || !check(width, height, error) ||
        !sward_raster_allocate(raster, error))
        return false;
    WebPAnimDecoder *decoder = create(&(WebPData){data, size}, NULL, WEBP_DEMUX_ABI_VERSION);
    uint8_t *pixels = NULL;
    const bool decoded = decoder && next(decoder, &pixels, &(int){0});
    if (decoded)
        memcpy(raster->samples, pixels, 4 * sward_raster_pixels(raster));
    destroy(decoder);
    return decoded || SWARD_FAIL_AT_BYTE(error, size, "the WebP data is damaged, or ends early");
}

#endif
