#include "demo/art/pictures.h"

const picture pixel_pictures[] = {{NULL}};
