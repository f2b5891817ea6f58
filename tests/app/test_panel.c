/* A finger and a mouse are the same to the panel: press, move and release, with no hover before. */
#include "../unit/support.h"
#include "all_settings.h"
#include "ui/panel_layout.h"

static panel open_panel(settings *all, size_t id, float height) {
    CHECK(register_settings(all));
    return (panel){.settings = all,
                   .scenes = scene_bit(id),
                   .window_width = 800,
                   .window_height = height,
                   .is_open = true};
}

static row_layout row_of(const panel *p, setting_id id, int32_t part) {
    const panel_layout layout = panel_lay_out(p);
    panel_row row;
    int32_t index = 0;
    do
        CHECK(panel_row_at(p, index++, &row));
    while (p->settings->items[row.setting].definition != id || row.part != part);
    return panel_lay_out_row(&layout, index - 1);
}

static panel_button tap(panel *p, ui_rect box, float share) {
    CHECK(panel_press(p, box.x + share * box.width, box.y + box.height / 2));
    return panel_release(p);
}

TEST(sliders_toggles_and_choices_set_and_reset) {
    settings all;
    panel p = open_panel(&all, SCENE_TERRAIN, 900);
    tap(&p, row_of(&p, &SET_BORDER_OUTSET, PANEL_HEAD).control, 0.75F);
    CHECK(settings_number(&all, &SET_BORDER_OUTSET) == 0.75);
    tap(&p, row_of(&p, &SET_BORDER_BY_SLOPE, PANEL_HEAD).control, 0.1F);
    CHECK(settings_number(&all, &SET_BORDER_BY_SLOPE) == 0);
    tap(&p, row_of(&p, &SET_VIEW, PANEL_HEAD).control, 0.5F);
    tap(&p, row_of(&p, &SET_VIEW, VIEW_MIP).control, 0.5F);
    assert_int_equal(settings_index(&all, &SET_VIEW), VIEW_MIP);
    tap(&p, row_of(&p, &SET_BORDER_OUTSET, PANEL_HEAD).reset, 0.5F);
    CHECK(!settings_at(&all, &SET_BORDER_OUTSET)->is_set && settings_at(&all, &SET_VIEW)->is_set);
    assert_int_equal(tap(&p, panel_lay_out(&p).buttons[PANEL_SAVE], 0.5F), PANEL_SAVE);
    CHECK(!panel_press(&p, 10, 10));
    settings_destroy(&all);
}

TEST(a_costly_slider_waits_until_it_is_let_go) {
    settings all;
    panel p = open_panel(&all, SCENE_VOXEL, 1800);
    const ui_rect track = row_of(&p, &SET_SUN_AZIMUTH, PANEL_HEAD).control;
    CHECK(panel_press(&p, track.x + 1, track.y + 1));
    panel_move(&p, 5000, 0);
    CHECK(!settings_at(&all, &SET_SUN_AZIMUTH)->is_set);
    panel_release(&p);
    CHECK(settings_number(&all, &SET_SUN_AZIMUTH) == 360);
    settings_destroy(&all);
}

TEST(dragging_a_label_scrolls_and_taps_nothing) {
    settings all;
    panel p = open_panel(&all, SCENE_TERRAIN, 220);
    const ui_rect before = row_of(&p, &SET_FILTER, PANEL_HEAD).label;
    CHECK(panel_press(&p, before.x + 5, before.y + 5));
    panel_move(&p, before.x + 5, before.y - 15);
    panel_release(&p);
    CHECK_NEAR(row_of(&p, &SET_FILTER, PANEL_HEAD).label.y, before.y - 20, 1e-3);
    CHECK(!p.unfolded);
    settings_destroy(&all);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(sliders_toggles_and_choices_set_and_reset),
                                       cmocka_unit_test(a_costly_slider_waits_until_it_is_let_go),
                                       cmocka_unit_test(dragging_a_label_scrolls_and_taps_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
