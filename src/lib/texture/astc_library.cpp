#include "lib/texture/astc_library.h"

#define ASTCENC_DYNAMIC_LIBRARY
#include <astcenc.h>

#include <atomic>
#include <new>

extern "C" {
#include "lib/base/fail.h"
}

namespace {

/* Each task takes blocks until there are none, so this is the most threads that can help. */
constexpr unsigned TASKS = 32;

constexpr astcenc_swizzle AS_STORED = {ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B, ASTCENC_SWZ_A};

bool succeeded(astcenc_error status, sward_error *error) {
    if (status == ASTCENC_ERR_OUT_OF_MEM)
        return SWARD_FAIL_MEMORY(error);
    return status == ASTCENC_SUCCESS ||
           SWARD_FAIL(error, "libastcenc failed with %s", astcenc_get_error_string(status));
}

/* astcenc 4.2 keeps the first value of this that a process uses, so each effort must give the same:
 * the thorough preset's. Later versions have no such field. */
template <typename T>
auto pin_overshoot(T *config) -> decltype(void(config->tune_refinement_mse_overshoot)) {
    config->tune_refinement_mse_overshoot = 10;
}

[[maybe_unused]] void pin_overshoot(void * /* config */) {
}

astcenc_context *open_context(sward_astc_kind kind, const sward_effort *effort,
                              sward_error *error) {
    unsigned flags = ASTCENC_FLG_DECOMPRESS_ONLY;
    if (effort)
        flags =
            ASTCENC_FLG_SELF_DECOMPRESS_ONLY | (effort->is_data ? 0 : ASTCENC_FLG_USE_ALPHA_WEIGHT);
    astcenc_config config;
    astcenc_error status = astcenc_config_init(
        kind.is_srgb ? ASTCENC_PRF_LDR_SRGB : ASTCENC_PRF_LDR,
        static_cast<unsigned>(kind.block_width), static_cast<unsigned>(kind.block_height), 1,
        effort && effort->is_best ? ASTCENC_PRE_THOROUGH : ASTCENC_PRE_FAST, flags, &config);
    pin_overshoot(&config);
    astcenc_context *context = nullptr;
    try {
        if (status == ASTCENC_SUCCESS)
            status = astcenc_context_alloc(&config, effort ? TASKS : 1, &context);
    } catch (const std::bad_alloc &) {
        status = ASTCENC_ERR_OUT_OF_MEM;
    }
    return succeeded(status, error) ? context : nullptr;
}

/* In the LDR profile libastcenc calls no block HDR, so this goes by the specification's numbers. */
sward_astc_block inspect(astcenc_context *context, const uint8_t *block) {
    constexpr unsigned HDR_MODES = 1 << 2 | 1 << 3 | 1 << 7 | 1 << 11 | 1 << 14 | 1 << 15;
    constexpr unsigned HDR_CONSTANT = 2; /* in the second byte */
    astcenc_block_info info;
    if (astcenc_get_block_info(context, block, &info) != ASTCENC_SUCCESS || info.is_error_block)
        return SWARD_ASTC_INVALID;
    bool is_hdr = info.is_constant_block && block[1] & HDR_CONSTANT;
    for (unsigned i = 0; !info.is_constant_block && i < info.partition_count; i++)
        is_hdr = is_hdr || HDR_MODES >> info.color_endpoint_modes[i] & 1;
    return is_hdr ? SWARD_ASTC_HDR : SWARD_ASTC_LDR;
}

astcenc_image image_of(const sward_image *image, void **pixels) {
    return {static_cast<unsigned>(image->width), static_cast<unsigned>(image->height), 1,
            ASTCENC_TYPE_U8, pixels};
}

bool decode(astcenc_context *context, const uint8_t *data, size_t size, sward_image *image,
            sward_error *error) {
    void *pixels = image->pixels;
    astcenc_image out = image_of(image, &pixels);
    return succeeded(astcenc_decompress_image(context, data, size, &out, &AS_STORED, 0), error) &&
           succeeded(astcenc_decompress_reset(context), error);
}

struct encoding {
    astcenc_context *context;
    astcenc_image image;
    uint8_t *data;
    size_t size;
    std::atomic<astcenc_error> status;
};

void encode_share(void *work, size_t index) {
    encoding *e = static_cast<encoding *>(work);
    const astcenc_error status = astcenc_compress_image(e->context, &e->image, &AS_STORED, e->data,
                                                        e->size, static_cast<unsigned>(index));
    if (status != ASTCENC_SUCCESS)
        e->status = status;
}

bool encode(astcenc_context *context, const sward_image *image, sward_tasks tasks, uint8_t *data,
            size_t size, sward_error *error) {
    void *pixels = image->pixels;
    encoding e = {context, image_of(image, &pixels), nullptr, size, {ASTCENC_SUCCESS}};
    e.data = data;
    sward_tasks_run(tasks, encode_share, &e, TASKS);
    return succeeded(e.status, error) && succeeded(astcenc_compress_reset(context), error);
}

} // namespace

const sward_astc_library *sward_astc_library_linked(void) {
    static const sward_astc_library library = {open_context, astcenc_context_free, inspect, decode,
                                               encode};
    return &library;
}
