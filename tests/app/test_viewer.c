/* The whole program, stepped by hand on SDL's offscreen driver. */
#include <stdio.h>

#include "app/picture.h"
#include "scenes/terrain/view.h"
#include "touch.h"

#define SQUARE "[[[0,0],[100,0],[100,100],[0,100]]]"
#define FLAT_SHADER                                                                             \
    "#ifdef VERTEX\nattribute vec2 a_position;\nvoid main() { gl_Position = vec4(a_position, "  \
    "1.0, 1.0); }\n"                                                                            \
    "#else\nuniform float u_red; // range 0 1\nvoid main() { gl_FragColor = vec4(u_red, %d.0, " \
    "0.0, 1.0)%s }\n#endif\n"

TEST(a_steady_frame_allocates_nothing) {
    rig *r = start(NULL);
    press(r, SDLK_TAB);
    press(r, SDLK_F3);
    press(r, SDLK_SPACE);
    press(r, SDLK_p);
    send_event(r, (SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = 230, .y = 90}});
    for (SDL_Keycode scene = SDLK_1; scene <= SDLK_3; scene++) {
        press(r, scene);
        while (r->viewer.thumbnails.job)
            viewer_step(&r->viewer);
        const int64_t calls = r->counts.calls;
        const int64_t frames = r->viewer.frames;
        for (int32_t i = 0; i < 5; i++)
            send_event(r, (SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = 1}});
        assert_int_equal(r->viewer.frames, frames + 5);
        assert_int_equal(r->counts.calls, calls);
    }
    finish(r);
}

TEST(chunks_out_of_view_are_not_drawn) {
    const char *const moves[][2] = {{"scene terrain", "set camera.zoom 8"},
                                    {"scene voxel", "set camera.fov 5"}};
    sward_buffer islands = {0};
    for (int32_t x = 0; x < 9000; x += 100)
        sward_buffer_format(&islands, "%s[[%d, 0], [%d, 0], [%d, 50]]", x ? "," : "[", x, x + 80,
                            x);
    sward_buffer_text(&islands, "]");
    put_file("long.json", islands.items);
    sward_buffer_destroy(&islands);
    rig *r = start("long.json");
    obey(r, "set camera.zoom 0.05");
    obey(r, "set camera.eye 140,90,500");
    for (size_t i = 0; i < SWARD_COUNT(moves); i++) {
        obey(r, moves[i][0]);
        const uint64_t all = r->viewer.stats.triangles;
        obey(r, moves[i][1]);
        CHECK(r->viewer.stats.triangles > 0 && r->viewer.stats.triangles < all / 2);
    }
    finish(r);
}

TEST(a_border_as_thin_as_a_hair_takes_few_chunks) {
    put_file("square.json", SQUARE);
    rig *r = start("square.json");
    settings_put(&r->workspace.settings, &SET_BORDER_WIDTH, (setting_value){{1e-9}});
    settle(r);
    const size_t count = ((const terrain_view *)workbench_scene(&r->bench)->view)->batches.count;
    CHECK(count > 0 && count < 10000 && !workbench_problem(&r->bench, 0));
    finish(r);
}

TEST(nothing_is_drawn_while_minimised) {
    rig *r = start(NULL);
    press(r, SDLK_SPACE);
    const int64_t frames = r->viewer.frames;
    send_event(
        r, (SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_MINIMIZED}});
    press(r, SDLK_F1);
    assert_int_equal(r->viewer.frames, frames);
    send_event(r,
               (SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_RESTORED}});
    assert_int_equal(r->viewer.frames, frames + 1);
    finish(r);
}

TEST(a_dropped_file_opens_and_a_bad_one_changes_nothing) {
    put_file("square.json", SQUARE);
    put_file("hill.pgm", "P2 2 2 9 0 3 6 9\n");
    put_file("cut.pgm", "P2 2 2 9 0 3");
    rig *r = start(NULL);
    obey(r, "set camera.center 7,7");
    drop(r, "square.json");
    CHECK(settings_number(&r->workspace.settings, &SET_CAMERA_CENTER) == 50);
    const uint64_t triangles = r->viewer.stats.triangles;
    drop(r, "cut.pgm");
    click_control(r, "Heightmap");
    CHECK_HAS(r->viewer.message.text, "cut.pgm: byte 12: the PNM file ends early");
    CHECK(r->bench.current == SCENE_TERRAIN && r->viewer.stats.triangles == triangles);
    drop(r, "hill.pgm");
    click_control(r, "Heightmap");
    CHECK(r->bench.current == SCENE_VOXEL);
    finish(r);
}

static bool holds_file(void *name, dependencies *files) {
    return dependencies_hold(files, name);
}

TEST(a_thousand_reloads_leave_no_object_or_allocation) {
    put_file("square.json", SQUARE);
    rig *r = start("square.json");
    int64_t blocks = 0;
    int32_t objects = 0;
    for (int32_t i = -8; i <= 1000; i++) {
        char text[512];
        const bool is_broken = i % 4 == 1;
        snprintf(text, sizeof text, FLAT_SHADER, (int)(i % 2), is_broken ? "" : ";");
        put_file("mine/terrain/sky.glsl", text);
        const bool is_whole = i % 200 == 0 || i == -8;
        if (is_whole)
            workbench_reload(&r->bench);
        else
            CHECK(workbench_mark_changes(&r->bench, holds_file, (char[]){"mine/terrain/sky.glsl"}));
        if (i > 0)
            CHECK((workbench_problem(&r->bench, 0) != NULL) == is_broken);
        if (i <= 0 || i % 20 < 2)
            obey(r, "set u_red 1");
        else
            settle(r);
        if (i == 0) {
            blocks = r->counts.live;
            objects = live_gl_objects();
        }
    }
    assert_int_equal(r->counts.live, blocks);
    assert_int_equal(live_gl_objects(), objects);
    finish(r);
}

typedef struct changes {
    const watcher *watcher;
    size_t count;
    const dependencies *last;
} changes;

static bool count_change(void *user, dependencies *files) {
    changes *seen = user;
    const bool has_changed = watcher_check(seen->watcher, files, seen->watcher->next_look);
    seen->count += has_changed;
    seen->last = has_changed ? files : seen->last;
    return has_changed;
}

TEST(a_change_rebuilds_only_what_depends_on_it) {
    put_file("square.json", SQUARE);
    rig *r = start("square.json");
    changes seen = {&r->bench.watcher, 0, NULL};
    put_file("square.json", "[[[0,0],[9,0],[0,9]]]");
    CHECK(workbench_mark_changes(&r->bench, count_change, &seen));
    CHECK(seen.count == 1 && seen.last == &workbench_scene(&r->bench)->document->source.files);
    put_file("mine/lib/dither.glsl", "vec3 dither(vec3 c) { return c; }");
    CHECK(workbench_mark_changes(&r->bench, count_change, &seen));
    assert_int_equal(seen.count, 1 + SCENE_COUNT); /* each has a sky */
    finish(r);
}

TEST(a_reload_does_not_bring_its_scene_back_to_the_front) {
    put_file("square.json", SQUARE);
    put_file("hill.pgm", "P2 2 2 9 0 3 6 9\n");
    rig *r = start("hill.pgm");
    drop(r, "square.json");
    put_file("square.json", "[[[0,0],[9,0],[0,9]]]");
    const document *old = workbench_scene(&r->bench)->document;
    workbench_reload(&r->bench);
    viewer_serve(&r->viewer);
    CHECK(r->viewer.requests.count == 1);
    press(r, SDLK_2);
    CHECK(r->bench.current == SCENE_VOXEL && r->bench.slots[SCENE_TERRAIN].scene.document != old);
    finish(r);
}

static bool takes_compressed(const gfx_caps *caps, sward_texture_format format,
                             int32_t level_count) {
    sward_texture stored = {format, 8, 8, 1, .level_count = level_count};
    gfx_texture texture = {0};
    problem why;
    CHECK(sward_texture_allocate(&stored, NULL));
    const bool is_taken = gfx_texture_stage_compressed(caps, &texture, &stored, (gfx_sampling){0});
    while (gfx_texture_upload(&texture))
        continue;
    CHECK(gfx_check(&why) && (texture.name != 0) == is_taken);
    gfx_texture_destroy(&texture);
    sward_texture_destroy(&stored);
    return is_taken;
}

TEST(etc1_goes_to_the_gpu_as_it_is_and_what_it_lacks_does_not) {
    put_file("square.json", SQUARE);
    rig *r = start("square.json");
    const gfx_caps *caps = &r->bench.gfx.caps;
    CHECK(takes_compressed(caps, SWARD_ETC1, 4));
    CHECK(takes_compressed(caps, SWARD_PVRTC_4BPP, 4) == caps->has_pvrtc);
    CHECK(!takes_compressed(caps, SWARD_ETC1, 2));
    finish(r);
}

static SDL_Event random_edit(uint32_t *seed) {
    static const SDL_Keycode keys[] = {'p', 'p', 'p', 'n',         'n',        'x', 'b',
                                       'm', 'o', 'k', 'j',         'y',        'g', 'z',
                                       'z', '[', ']', SDLK_RETURN, SDLK_DELETE};
    const double kind = random_share(seed);
    const int32_t x = 120 + 20 * (int32_t)(20 * random_share(seed));
    const int32_t y = 40 + 20 * (int32_t)(12 * random_share(seed));
    const size_t count = SWARD_COUNT(keys);
    const SDL_Keycode key = keys[(size_t)(random_share(seed) * (double)count)];
    if (kind < 0.25)
        return (SDL_Event){
            .key = {.type = SDL_KEYDOWN,
                    .keysym = {.sym = key,
                               .mod = key == 'z' ? (kind < 0.1 ? KMOD_CTRL | KMOD_SHIFT : KMOD_CTRL)
                                                 : 0}}};
    if (kind < 0.5)
        return (SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = x, .y = y}};
    return (SDL_Event){.button = {.type = kind < 0.8 ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                  .button = key == 'p' ? SDL_BUTTON_RIGHT : SDL_BUTTON_LEFT,
                                  .clicks = key == 'n' ? 2 : 1,
                                  .x = x,
                                  .y = y}};
}

static sward_image picture_of(rig *r) {
    sward_image image;
    problem why;
    settle(r);
    workbench_finish(&r->bench);
    CHECK(picture_take(&r->bench, &image, &why) && !workbench_problem(&r->bench, 0));
    return image;
}

static void check_reopens_the_same(rig *r, const char *file) {
    r->viewer.steering = (steering){0};
    viewer_edit_touch(&r->viewer, EDIT_RELEASE);
    CHECK(viewer_is_unsaved(&r->viewer));
    sward_image kept = picture_of(r);
    viewer_save_work(&r->viewer, file);
    settle(r);
    CHECK(!viewer_is_unsaved(&r->viewer) && reopen(r, file));
    sward_image fresh = picture_of(r);
    size_t different = 0;
    for (size_t i = 0; i < sward_image_bytes(&kept); i++)
        different += abs(kept.pixels[i] - fresh.pixels[i]) > 4;
    CHECK(different < 40);
    sward_image_destroy(&kept);
    sward_image_destroy(&fresh);
}

TEST(after_random_edits_the_kept_chunks_draw_what_the_saved_level_does) {
    put_file("square.json", SQUARE);
    rig *r = start("square.json");
    const char *const fixed[] = {"set view albedo", "set camera.center 50,50", "set camera.zoom 3"};
    uint32_t seed = 1;
    for (int32_t round = 0; round < 6; round++) {
        for (size_t i = 0; i < SWARD_COUNT(fixed); i++)
            obey(r, fixed[i]);
        for (int32_t i = 0; i < 500; i++) {
            const SDL_Event event = random_edit(&seed);
            viewer_take_event(&r->viewer, &event);
            settle(r);
            r->viewer.canvas.quad_count = 0;
            viewer_draw_editing(&r->viewer, 640);
        }
        check_reopens_the_same(r, "edited.sward");
    }
    finish(r);
}

TEST(after_random_strokes_the_kept_chunks_draw_what_the_saved_world_does) {
    rig *r = start(NULL);
    obey(r, "set camera.eye 150,70,290");
    obey(r, "set camera.target 150,10,170");
    press(r, SDLK_2);
    uint32_t seed = 2;
    for (int32_t i = 0; i < 600; i++) {
        const SDL_Event event = random_edit(&seed);
        viewer_take_event(&r->viewer, &event);
        if (i % 3 == 0)
            settle(r);
    }
    check_reopens_the_same(r, "edited.swvox");
    finish(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_steady_frame_allocates_nothing),
        IN_SCRATCH(chunks_out_of_view_are_not_drawn),
        IN_SCRATCH(after_random_edits_the_kept_chunks_draw_what_the_saved_level_does),
        IN_SCRATCH(after_random_strokes_the_kept_chunks_draw_what_the_saved_world_does),
        IN_SCRATCH(etc1_goes_to_the_gpu_as_it_is_and_what_it_lacks_does_not),
        IN_SCRATCH(a_border_as_thin_as_a_hair_takes_few_chunks),
        IN_SCRATCH(nothing_is_drawn_while_minimised),
        IN_SCRATCH(a_dropped_file_opens_and_a_bad_one_changes_nothing),
        IN_SCRATCH(a_thousand_reloads_leave_no_object_or_allocation),
        IN_SCRATCH(a_reload_does_not_bring_its_scene_back_to_the_front),
        IN_SCRATCH(a_change_rebuilds_only_what_depends_on_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
