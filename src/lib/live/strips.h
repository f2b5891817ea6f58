/* The borders of a layer. The spans near an edit are laid again on an excerpt of the outline, and
 * come out as they would from the whole of it. */
#ifndef SWARD_LIVE_STRIPS_H
#define SWARD_LIVE_STRIPS_H

#include "lib/live/packer.h"

/* These stage what has changed, and are false when memory runs out. The first is for one layer of
 * strips round the ground. The second is for the platforms, with their chains. */
bool sward_update_spans(sward_packer *p, sward_live_layer *layer, uint32_t band);
bool sward_update_paths(sward_packer *p);

#endif
