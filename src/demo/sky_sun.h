/* Where the sun is, for the stock sky's painter and for all that is lit to match it. */
#ifndef DEMO_SKY_SUN_H
#define DEMO_SKY_SUN_H

#include "lib/base/space.h"

/* A unit vector to the sun in the stock sky, in the world. */
#define SKY_SUN ((sward_vec3){-0.6209F, 0.4540F, 0.6391F})

#endif
