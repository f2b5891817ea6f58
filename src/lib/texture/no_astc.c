/* Alone in its file, so that the linker takes it from the archive only for a program that has no
 * such function of its own. */
#include "lib/texture/astc_library.h"

const sward_astc_library *sward_astc_library_linked(void) {
    return NULL;
}
