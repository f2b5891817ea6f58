/* Linked into the ARM unit tests, so that SWARD_TEST can name the only one to run. */
#include "../unit/support.h"

__attribute__((constructor)) static void choose_test(void) {
    cmocka_set_test_filter(getenv("SWARD_TEST"));
}
