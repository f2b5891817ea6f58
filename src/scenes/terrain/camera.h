/* Pan and zoom. The camera's state is the settings camera.center and camera.zoom. */
#ifndef SCENES_TERRAIN_CAMERA_H
#define SCENES_TERRAIN_CAMERA_H

#include "core/context.h"
#include "lib/terrain/plane.h"

#define CAMERA2D_MARGIN 1.06 /* the home view, over what it frames */

typedef struct camera2d {
    sward_point centre;
    double zoom; /* pixels a unit */
} camera2d;

camera2d camera2d_of(const context *c);

/* Makes home show all of `subject` and a rim round it, in the middle of the viewport's free area.
 * With `covers`, it is large enough to fill the viewport instead. Returns what home would be with
 * no controls. */
camera2d camera2d_frame(context *c, sward_box subject, sward_point rim, bool covers);

sward_box camera2d_sees(const context *c);
void camera2d_steer(context *c, const steering *input);

#endif
