/* One block of EAC, as the Khronos Data Format Specification defines it: one channel, whose pixels
 * each take one of eight steps from a base. They are counted down each column in turn. */
#ifndef SWARD_TEXTURE_ETC2_EAC_H
#define SWARD_TEXTURE_ETC2_EAC_H

#include "lib/texture/etc2/block.h"

typedef enum sward_eac_range {
    SWARD_EAC_ALPHA,    /* 0 to 255 */
    SWARD_EAC_UNSIGNED, /* 0 to 2047 */
    SWARD_EAC_SIGNED    /* -1023 to 1023 */
} sward_eac_range;

void sward_eac_decode(const uint8_t bytes[SWARD_ETC1_BLOCK_BYTES], sward_eac_range range,
                      int16_t values[SWARD_ETC1_PIXELS]);

/* The ends of the range are 0 and the type's greatest. */
uint8_t sward_eac_to_byte(int32_t value, sward_eac_range range);
uint16_t sward_eac_to_short(int32_t value, sward_eac_range range);

/* From such shorts, for the least squared error, but that clear and opaque are always kept. */
void sward_eac_encode(const uint16_t channel[SWARD_ETC1_PIXELS], sward_eac_range range,
                      bool is_best, uint8_t bytes[SWARD_ETC1_BLOCK_BYTES]);

#endif
