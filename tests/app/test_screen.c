/* What a user over ssh is told, with plain files standing in for sockets and devices. */
#include "scratch.h"

#include "gfx/screen.h"

static void expect_advice(const char *part) {
    const problem advice = screen_advice(&(screen_places){"run", "x11", "dri"});
    CHECK_HAS(advice.text, part);
}

TEST(the_advice_follows_what_the_machine_has) {
    expect_advice("dtoverlay=vc4-kms-v3d");
    put_file("dri/renderD128", "");
    expect_advice("dtoverlay=vc4-kms-v3d");
    put_file("dri/card1", "");
    expect_advice("plug it in");
    put_file("x11/X1", "");
    put_file("x11/X0", "");
    put_file("run/wayland-0.lock", "");
    expect_advice(" DISPLAY=:0 ");
    put_file("run/wayland-1", "");
    expect_advice(" WAYLAND_DISPLAY=wayland-1 ");
}

TEST(a_user_may_have_no_runtime_folder) {
    const problem advice = screen_advice(&(screen_places){0});
    CHECK_HAS(advice.text, "KMS");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(the_advice_follows_what_the_machine_has),
        IN_SCRATCH(a_user_may_have_no_runtime_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
