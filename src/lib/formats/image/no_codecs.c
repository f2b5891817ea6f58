/* Alone in its file, so that the linker takes it from the archive only for a program that has no
 * such function of its own. */
#include "lib/formats/image/image_file.h"

const sward_codec *sward_image_codecs(void) {
    return NULL;
}
