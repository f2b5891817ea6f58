#include <stdio.h>

#include "lib/base/number.h"
#include "support.h"

static double read_all(const char *text) {
    double value = NAN;
    CHECK(sward_number_read(&text, text + strlen(text), &value) && !*text);
    return value;
}

TEST(reads_what_strtod_reads) {
    uint32_t seed = 1;
    for (int32_t i = 0; i < 50000; i++) {
        char text[64];
        const double value = (random_share(&seed) - 0.5) * pow(10, 60 * random_share(&seed) - 30);
        snprintf(text, sizeof text, "%.*g", (int)(1 + i % 20), value);
        CHECK(read_all(text) == strtod(text, NULL));
    }
}

TEST(writes_what_reads_back) {
    uint32_t seed = 2;
    for (int32_t i = 0; i < 50000; i++) {
        const double value = (random_share(&seed) - 0.5) / (random_share(&seed) + 1e-9);
        const sward_number_text text = sward_number_write(value);
        CHECK(strtod(text.text, NULL) == value);
    }
    for (int32_t i = 0; i < 3 * 70; i++) { /* doubles are spaced unevenly round a power of two */
        const double power = ldexp(1, i / 3 - 12);
        const double value = nextafter(power, power * (i % 3));
        const sward_number_text text = sward_number_write(value);
        CHECK(strtod(text.text, NULL) == value);
    }
    const sward_number_text tenth = sward_number_write(0.1);
    assert_string_equal(tenth.text, "0.1");
}

TEST(stops_where_svg_packs_the_next_thing) {
    const struct {
        const char *text, *rest;
        double value;
    } cases[] = {{"1.5.5", ".5", 1.5},
                 {"-.5-1", "-1", -0.5},
                 {"5e3mm", "mm", 5000},
                 {"2em", "em", 2},
                 {"3.,", ",", 3}};
    for (size_t i = 0; i < SWARD_COUNT(cases); i++) {
        const char *at = cases[i].text;
        double value = 0;
        CHECK(sward_number_read(&at, at + strlen(at), &value) && value == cases[i].value);
        assert_string_equal(at, cases[i].rest);
    }
}

TEST(refuses_what_has_no_digit) {
    const char *const texts[] = {"", "-", ".", "e5", "+.e1", "nan"};
    for (size_t i = 0; i < SWARD_COUNT(texts); i++) {
        const char *at = texts[i];
        double value = 0;
        CHECK(!sward_number_read(&at, at + strlen(at), &value) && at == texts[i]);
    }
    CHECK(isinf(read_all("1e99999999999999999999")));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(reads_what_strtod_reads),
                                       cmocka_unit_test(writes_what_reads_back),
                                       cmocka_unit_test(stops_where_svg_packs_the_next_thing),
                                       cmocka_unit_test(refuses_what_has_no_digit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
