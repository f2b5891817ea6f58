/* The core's own hash table and UTF-8, which it has so that it needs no package. */
#include "support.h"

#include <utf8proc.h>

#include "lib/base/lookup.h"
#include "lib/base/name.h"

static void utf8_agrees_with_utf8proc(void **state) {
    (void)state;
    static const uint8_t later[] = {0, 0x7f, 0x80, 0xbf, 0xc0};
    for (uint32_t start = 0; start <= UINT16_MAX; start++)
        for (size_t i = 0; i < 25; i++) {
            const uint8_t bytes[] = {start >> 8, start & 255, later[i / 5], later[i % 5]};
            for (size_t size = 1; size <= 4; size++) {
                utf8proc_int32_t code = 0;
                const utf8proc_ssize_t length =
                    utf8proc_iterate(bytes, (utf8proc_ssize_t)size, &code);
                if (sward_utf8_length(bytes, size) != (size_t)(length > 0 ? length : 0))
                    fail_msg("%04x, then pair %zu, in %zu bytes", start, i, size);
            }
        }
}

static void control_characters_are_not_printed(void **state) {
    (void)state;
    char text[] = "a\t\x1b\x7f\xc2\x9f\xc2\xa0\xe2\x82\xac\xe2\x82";
    sward_make_printable(text);
    assert_string_equal(text, "a ????\xc2\xa0\xe2\x82\xac??");
}

/* Enough names that some have the same 32-bit hash. */
static void a_lookup_keeps_every_name_apart(void **state) {
    (void)state;
    enum { COUNT = 300000 };
    sward_lookup lookup = {0};
    assert_int_equal(sward_lookup_get(&lookup, "", 0), SWARD_NONE);
    *sward_lookup_add(&lookup, "", 0) = COUNT;
    for (size_t pass = 0; pass < 2; pass++)
        for (uint32_t i = 0; i < COUNT; i++) {
            const uint64_t name = i * UINT64_C(0x9e3779b97f4a7c15);
            assert_int_equal(sward_lookup_get(&lookup, &name, sizeof name), pass ? i : SWARD_NONE);
            *sward_lookup_add(&lookup, &name, sizeof name) = i;
        }
    assert_int_equal(sward_lookup_get(&lookup, "", 0), COUNT);
    assert_int_equal(lookup.count, COUNT + 1);
    sward_lookup_destroy(&lookup);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(utf8_agrees_with_utf8proc),
        cmocka_unit_test(control_characters_are_not_printed),
        cmocka_unit_test(a_lookup_keeps_every_name_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
