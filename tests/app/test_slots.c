/* Art by pointing: slots, dropped images and a level's layers. */
#include <stdio.h>
#include <string.h>

#include "core/slots.h"
#include "panel_rig.h"
#include "scenes/model/view.h"
#include "scenes/terrain/view.h"
#include "work.h"

#define RED "P3 1 1 255 255 0 0\n"
#define GREEN "P3 1 1 255 0 255 0\n"
#define BLUE "P3 1 1 255 0 0 255\n"

/* The art lies outside the document's folder, where an export may not take it from unasked. */
static rig *start_with_art(size_t id) {
    put_small_work();
    put_file("art/red.ppm", RED);
    put_file("art/green.ppm", GREEN);
    put_file("work/note", "");
    const path file = path_join("work", small_work[id]);
    CHECK(!rename(small_work[id], file.text) && !rename("skin.pgm", "work/skin.pgm"));
    rig *r = start_sized(file.text, 640, 400);
    obey(r, "set view albedo");
    return r;
}

/* Which channel alone is bright in the middle of the picture, or -1. */
static int32_t colour_shown(rig *r) {
    sward_image image = frame_of(r, 64, 40);
    const uint8_t *rgb = sward_image_at(&image, 32, 20);
    int32_t found = -1;
    for (int32_t i = 0; i < 3; i++)
        found = rgb[i] > 100 && rgb[(i + 1) % 3] < 40 && rgb[(i + 2) % 3] < 40 ? i : found;
    sward_image_destroy(&image);
    return found;
}

static void pick(rig *r, const char *slot, const char *file) {
    use(r, slot);
    assert_int_equal(r->viewer.dialogs.count, 1);
    viewer_close_dialogs(&r->viewer);
    viewer_file_picked(&r->viewer, file);
    send_event(r, (SDL_Event){.type = SDL_USEREVENT});
}

static bool is_named(void *name, dependencies *files) {
    return dependencies_hold(files, name);
}

static void repaint(rig *r, const char *file, const char *text) {
    path name = path_of(file);
    put_file(file, text);
    CHECK(workbench_mark_changes(&r->bench, is_named, name.text));
}

static void undo(rig *r) {
    send_event(
        r, (SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.sym = SDLK_z, .mod = KMOD_LCTRL}}});
}

static void open_again(rig *r, const char *file) {
    obey(r, "close");
    viewer_open(&r->viewer, file);
    settle(r);
}

TEST(every_option_that_names_art_has_a_slot) {
    static const char *const held[][2] = {
        {"--tiles", "voxel.tiles"},     {"--material-map", "heightmap.material_map"},
        {"--texture", "model.texture"}, {"--bump", "model.bump"},
        {"--skybox", "model.skybox"},   {"--mask", "model.mask"}};
    size_t count = 0;
    for (size_t id = 0; id < SCENE_COUNT; id++) {
        for (const option *const *each = scene_types[id]->options; *each; each++) {
            const char *name = (*each)->name;
            for (size_t i = 0; i < SWARD_COUNT(held); i++)
                name = strcmp(name, held[i][0]) ? name : held[i][1];
            if ((*each)->flags & OPTION_IS_INPUT && ++count &&
                !slot_named(scene_types[id]->panel, name))
                fail_msg("%s has no slot", name);
        }
    }
    assert_int_equal(count, SWARD_TEXTURE_SLOTS + SWARD_COUNT(held));
}

TEST(a_levels_image_is_picked_reloaded_saved_exported_and_cleared) {
    rig *r = start_with_art(SCENE_TERRAIN);
    pick(r, "Fill", "art/red.ppm");
    CHECK(colour_shown(r) == 0 && viewer_is_unsaved(&r->viewer));
    repaint(r, "art/red.ppm", BLUE);
    assert_int_equal(colour_shown(r), 2);
    obey(r, "export work/out.glb");
    CHECK(file_exists("work/out.glb"));
    put_file("art/cut.ppm", "P3 9 9 255 1");
    drop_on(r, "Fill", "art/cut.ppm");
    CHECK(r->viewer.message_is_bad && colour_shown(r) == 2);
    drop_on(r, "Fill", "art");
    CHECK_HAS(r->viewer.message.text, "Fill takes a file, not a folder");
    drop_on(r, "Fill", "art/green.ppm");
    obey(r, "save work/level.sward");
    open_again(r, "work/level.sward");
    assert_int_equal(colour_shown(r), 1);
    use(r, "Clear Fill");
    assert_int_equal(colour_shown(r), -1);

    put_file("lava/fill.ppm", RED);
    drop_on(r, "Theme", "lava/fill.ppm");
    assert_int_equal(colour_shown(r), 0);
    use(r, "Stock Theme");
    use(r, "snow");
    assert_string_equal(settings_text(&r->workspace.settings, &SET_THEME), "snow");
    finish(r);
}

TEST(an_image_dropped_elsewhere_asks_what_it_is_for) {
    rig *r = start_with_art(SCENE_TERRAIN);
    drop(r, "art/green.ppm");
    press(r, SDLK_ESCAPE);
    CHECK(colour_shown(r) == -1 && r->bench.current == SCENE_TERRAIN);
    drop(r, "art/green.ppm");
    click_control(r, "dialog:Fill");
    assert_int_equal(colour_shown(r), 1);
    undo(r);
    put_file("mask.pgm", "P2 3 3 9 9 9 9 9 0 9 0 0 0\n");
    drop(r, "mask.pgm");
    click_control(r, "dialog:Mask to trace");
    CHECK(((const level *)viewer_scene(&r->viewer)->document)->mask.cover);
    drop(r, "mask.pgm");
    click_control(r, "dialog:Heightmap");
    assert_int_equal(r->bench.current, SCENE_VOXEL);
    drop(r, "art");
    click_control(r, "dialog:Tiles");
    assert_int_equal(viewer_scene(&r->viewer)->document->look.stored.materials.count, 2);
    finish(r);
}

TEST(a_worlds_tiles_and_material_map_are_chosen_and_kept) {
    rig *r = start_with_art(SCENE_VOXEL);
    put_file("empty/note", "");
    pick(r, "Tiles", "empty");
    CHECK(r->viewer.message_is_bad && !viewer_is_unsaved(&r->viewer));
    put_file("broken/cut.ppm", "P3 9 9 255 1");
    pick(r, "Tiles", "broken");
    CHECK_HAS(r->viewer.message.text, "cut.ppm");
    CHECK(!viewer_is_unsaved(&r->viewer) && !workbench_problem(&r->bench, 0));
    undo(r);
    CHECK(!workbench_problem(&r->bench, 0));
    pick(r, "Tiles", "art");
    CHECK(viewer_is_unsaved(&r->viewer));
    put_file("zero.pgm", "P2 1 1 255 0\n");
    put_file("one.pgm", "P2 1 1 255 1\n");
    drop_on(r, "Material map", "zero.pgm");
    assert_int_equal(colour_shown(r), 1);
    drop_on(r, "Material map", "one.pgm");
    assert_int_equal(colour_shown(r), 0);
    repaint(r, "art/red.ppm", BLUE);
    assert_int_equal(colour_shown(r), 2);
    obey(r, "set export.resolution 1");
    obey(r, "export work/out.glb");
    CHECK(file_exists("work/out.glb"));

    obey(r, "save work/hill.swvox");
    CHECK(reach(r, "Material map").is_dim);
    obey(r, "set voxel.tiles default");
    open_again(r, "work/hill.swvox");
    CHECK(colour_shown(r) == 2 && !viewer_is_unsaved(&r->viewer));
    CHECK(!settings_at(&r->workspace.settings, &SET_HEIGHTMAP_MATERIAL_MAP)->is_set);
    use(r, "Clear Tiles");
    CHECK(colour_shown(r) == -1 && viewer_is_unsaved(&r->viewer));
    undo(r);
    CHECK(colour_shown(r) == 2 && !viewer_is_unsaved(&r->viewer));
    finish(r);
}

TEST(a_models_texture_changes_under_its_marks_and_is_saved) {
    rig *r = start_with_art(SCENE_MODEL);
    edit_work(r);
    const uint64_t marked = work_hash(r, SCENE_MODEL);
    put_file("art/skin.pgm", RED); /* which has the name of the marked one */
    pick(r, "Texture", "art/skin.pgm");
    assert_int_equal(colour_shown(r), 0);
    put_file("art/cut.ppm", "P3 9 9 255 1");
    drop_on(r, "Texture", "art/cut.ppm");
    CHECK(r->viewer.message_is_bad && colour_shown(r) == 0);
    use(r, "Clear Texture");
    settle(r);
    CHECK(work_hash(r, SCENE_MODEL) == marked);
    pick(r, "Bump map", "work/skin.pgm");
    const model_document *m = (const model_document *)viewer_scene(&r->viewer)->document;
    const sward_model_material *material = m->asset->model.materials.items;
    CHECK(material->maps[SWARD_NORMAL_MAP].image != SWARD_NONE &&
          m->asset->model.images.items[material->maps[SWARD_COLOUR_MAP].image].last_mark);
    drop_on(r, "Texture", "art/green.ppm");
    obey(r, "save work/green.glb");
    CHECK(!viewer_is_unsaved(&r->viewer));
    drop_on(r, "Texture", "art/red.ppm");
    CHECK(colour_shown(r) == 0 && viewer_is_unsaved(&r->viewer));
    obey(r, "open work/model.gltf");
    assert_int_equal(colour_shown(r), -1);
    obey(r, "open work/green.glb");
    assert_int_equal(colour_shown(r), 1);

    obey(r, "set view lit");
    put_file("art/sky.ppm", "P3 2 1 255 255 0 0 255 0 0\n");
    pick(r, "Sky box", "art/sky.ppm");
    const model_view *view = viewer_scene(&r->viewer)->view;
    CHECK(view->sky.ambient[0].x > 0.9F && view->sky.ambient[0].z < 0.1F);
    repaint(r, "art/sky.ppm", "P3 2 1 255 0 0 255 0 0 255\n");
    settle(r);
    CHECK(view->sky.ambient[0].x < 0.1F && view->sky.ambient[0].z > 0.9F);
    pick(r, "Pick mask", "art/red.ppm");
    CHECK(view->mask.pixels);
    use(r, "Clear Pick mask");
    CHECK(!view->mask.pixels);
    finish(r);
}

static level *level_of(rig *r) {
    return (level *)viewer_scene(&r->viewer)->document;
}

/* A bit for each stretch of 100 units in which a shape begins. */
static uint32_t shapes_of(rig *r) {
    const sward_splines *all = &level_of(r)->content.splines;
    uint32_t bits = 0;
    for (size_t i = 0; i < all->count; i++)
        bits += 1U << (uint32_t)(all->items[i].nodes.items[0].at.x / 100);
    return bits;
}

#define LAYERS(extra)                                                         \
    "<svg xmlns='http://www.w3.org/2000/svg' width='900' height='900'>"       \
    "<g id='Terrain'><path d='M10 10h50v50z'/><path d='M110 10h50v50z'/></g>" \
    "<g id='Cliffs'><g id='East'><path d='M210 10h50v50z'/></g>"              \
    "<g id='West'><path d='M310 10h50v50z'/>" extra "</g></g></svg>"

TEST(layers_are_ticked_without_losing_work) {
    put_small_work();
    put_file("map.svg", LAYERS(""));
    rig *r = start_sized("map.svg", 640, 720);
    obey(r, "set view albedo");
    CHECK(shapes_of(r) == 0x3 && reach(r, "Terrain").is_lit && !reach(r, "Cliffs").is_lit);
    const double middle = settings_number(&r->workspace.settings, &SET_CAMERA_CENTER);
    use(r, "Cliffs");
    CHECK(settings_number(&r->workspace.settings, &SET_CAMERA_CENTER) > middle + 50);
    CHECK(shapes_of(r) == 0xF && reach(r, "West").is_lit);
    use(r, "East");
    CHECK(shapes_of(r) == 0xB && !reach(r, "Cliffs").is_lit);

    level *l = level_of(r);
    CHECK(level_begin_change(l, &r->workspace));
    l->content.splines.items[1].nodes.items[0].at.x = 410;
    level_changed(l, EVERY_STYLE);
    use(r, "Terrain");
    assert_int_equal(shapes_of(r), 0x18);
    use(r, "Terrain");
    assert_int_equal(shapes_of(r), 0x19);
    undo(r);
    CHECK(shapes_of(r) == 0x18 && !reach(r, "Terrain").is_lit);
    use(r, "West");
    assert_int_equal(shapes_of(r), 0x10);
    undo(r);

    repaint(r, "map.svg", LAYERS("<path d='M510 10h50v50z'/>"));
    settle(r);
    CHECK(shapes_of(r) == 0x28 && file_exists("map-unsaved.sward"));
    CHECK(!remove("map.svg"));
    use(r, "East");
    CHECK(shapes_of(r) == 0x28 && !reach(r, "East").is_lit);
    finish(r);
}

TEST(a_tiled_layer_that_the_guess_missed_is_ticked) {
    put_small_work();
    put_file("map.tmx",
             "<map orientation='orthogonal' width='9' height='1' tilewidth='100' tileheight='100'>"
             "<objectgroup name='Walls'><object id='1' x='10' y='0' width='50' "
             "height='50'/></objectgroup>"
             "<group name='More'><objectgroup name='Spawn rocks'>"
             "<object id='2' x='210' y='0' width='50' height='50'/></objectgroup></group></map>");
    rig *r = start_sized("map.tmx", 640, 720);
    assert_int_equal(shapes_of(r), 0x1);
    use(r, "Spawn rocks");
    CHECK(shapes_of(r) == 0x5 && reach(r, "More").is_lit);
    use(r, "Walls");
    assert_int_equal(shapes_of(r), 0x4);
    finish(r);
}

/* False once that allocation was not reached. */
static bool settle_failing(rig *r, int64_t nth) {
    const int64_t failing_call = r->counts.failing_call = r->counts.calls + nth;
    settle(r);
    r->counts.failing_call = 0;
    return r->counts.calls >= failing_call;
}

TEST(a_tick_that_runs_out_of_memory_changes_all_or_nothing) {
    put_small_work();
    put_file("map.svg", LAYERS(""));
    rig *r = start_sized("map.svg", 64, 40);
    obey(r, "set view albedo");
    obey(r, "set decor.density 0");
    coarsen_terrain(r);
    settle(r);
    const panel_type *type = scene_types[SCENE_TERRAIN]->panel;
    int64_t nth = 1;
    for (; shapes_of(r) == 0x3; nth++) {
        type->tick_layer(viewer_scene(&r->viewer), 1);
        const bool has_failed = settle_failing(r, nth);
        panel_layer layer;
        CHECK(type->show_layer(viewer_scene(&r->viewer), 1, &layer));
        CHECK(layer.is_ticked ? shapes_of(r) == 0xF : has_failed && shapes_of(r) == 0x3);
    }
    CHECK(nth > 20);
    finish(r);
}

TEST(a_texture_that_runs_out_of_memory_costs_no_marks) {
    rig *r = start_with_art(SCENE_MODEL);
    edit_work(r);
    const uint64_t marked = work_hash(r, SCENE_MODEL);
    int64_t nth = 0;
    for (bool has_failed = true; has_failed;) {
        settings_put(&r->workspace.settings, &SET_MODEL_TEXTURE,
                     (setting_value){.text = "art/red.ppm"});
        has_failed = settle_failing(r, ++nth);
        setting_reset(settings_at(&r->workspace.settings, &SET_MODEL_TEXTURE));
        settle(r);
        CHECK(work_hash(r, SCENE_MODEL) == marked);
    }
    CHECK(nth > 20);
    finish(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_option_that_names_art_has_a_slot),
        IN_SCRATCH(a_levels_image_is_picked_reloaded_saved_exported_and_cleared),
        IN_SCRATCH(an_image_dropped_elsewhere_asks_what_it_is_for),
        IN_SCRATCH(a_worlds_tiles_and_material_map_are_chosen_and_kept),
        IN_SCRATCH(a_models_texture_changes_under_its_marks_and_is_saved),
        IN_SCRATCH(a_tick_that_runs_out_of_memory_changes_all_or_nothing),
        IN_SCRATCH(a_texture_that_runs_out_of_memory_costs_no_marks),
        IN_SCRATCH(layers_are_ticked_without_losing_work),
        IN_SCRATCH(a_tiled_layer_that_the_guess_missed_is_ticked)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
