#include "demo/art/pictures.h"

const picture meadow_pictures[] = {{NULL}};
