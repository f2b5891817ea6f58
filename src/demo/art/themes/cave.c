#include "demo/art/pictures.h"

const picture cave_pictures[] = {{NULL}};
