#include "demo/art/pictures.h"

const picture desert_pictures[] = {{NULL}};
