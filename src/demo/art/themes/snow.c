#include "demo/art/pictures.h"

const picture snow_pictures[] = {{NULL}};
