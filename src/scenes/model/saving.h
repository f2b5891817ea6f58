/* A stamped model as a GLB: its original with new images if it has one, and otherwise all that the
 * model holds. Each marked image gets the UVs that its last mark was aimed through. */
#ifndef SCENES_MODEL_SAVING_H
#define SCENES_MODEL_SAVING_H

#include "scenes/model/subject.h"

keeping saving_keeping(subject *j);

/* For a subject that is to be destroyed. A snapshot that is still being written takes its model and
 * its original. */
void saving_hand_over(subject *j);

#endif
