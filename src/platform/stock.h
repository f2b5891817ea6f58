/* Where the program's own assets/ and shaders/ are. */
#ifndef PLATFORM_STOCK_H
#define PLATFORM_STOCK_H

#include "platform/path.h"
#include "platform/problem.h"

/* Looks in $SWARD_DATA, else round the executable, else in the working directory, else in the app's
 * package, whose root is empty. */
bool stock_find(path *root, problem *why);

#endif
