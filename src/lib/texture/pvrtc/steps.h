/* The steps of the encoder, each for the block in the middle of a window. */
#ifndef SWARD_PVRTC_STEPS_H
#define SWARD_PVRTC_STEPS_H

#include "lib/texture/pvrtc/costs.h"

/* Starts the block from the image alone, with its ends so many standard deviations from the mean.
 */
void sward_pvrtc_guess(const sward_pvrtc_window *window, float deviations);

/* These choose the block's mode, and its weights in the window, which must be enlarged. */
void sward_pvrtc_modulate_4bpp(sward_pvrtc_window *window, sward_pvrtc_chance *chance);
void sward_pvrtc_modulate_2bpp(sward_pvrtc_window *window, sward_pvrtc_chance *chance);

/* Moves the block's ends `stride` times as far as would best suit the window's weights. */
void sward_pvrtc_fit(const sward_pvrtc_window *window, float stride);

#endif
