/* What is read is tested from the command line. Here memory runs out. */
#include "import/assimp.h"
#include "scratch.h"

static const char obj[] = "mtllib a.mtl\nv 0 0 0 1 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvn 0 0 1\n"
                          "usemtl a\nf 1/1/1 2/1/1 3/1/1\nusemtl b\nf 3 2 1\n";
static const char mtl[] = "newmtl a\nmap_Kd a.pgm\nmap_d b.pgm\nbump a.pgm\nmap_Pr b.pgm\n"
                          "map_Ke gone.png\n";

static bool read_side_file(void *user, const char *name, sward_side_kind kind,
                           sward_side_file *file) {
    sward_buffer *content = &file->content;
    (void)user;
    const bool is_there = !path_has_extension(name, ".png");
    if (is_there)
        sward_buffer_text(content, kind == SWARD_SIDE_MATERIALS ? mtl : "P5 2 1 255 Az");
    return is_there && !content->failed;
}

static bool read_model(assimp_format format, const sward_buffer *content, size_t triangles,
                       sward_error *error) {
    const sward_model_host host = {.read = read_side_file};
    sward_model model;
    const bool read = assimp_read(format, "model", content, &host, &model, error);
    assert_int_equal(model.triangle_count, read ? triangles : 0);
    sward_model_destroy(&model);
    return read;
}

static bool read_obj(sward_error *error) {
    sward_buffer content = {0};
    sward_buffer_text(&content, obj);
    const bool read =
        content.failed ? SWARD_FAIL_MEMORY(error) : read_model(ASSIMP_OBJ, &content, 2, error);
    sward_buffer_destroy(&content);
    return read;
}

static bool read_collada(sward_error *error) {
    sward_buffer content;
    problem why;
    const bool read = file_read("tests/data/room.dae", &content, &why)
                          ? read_model(ASSIMP_COLLADA, &content, 5, error)
                          : SWARD_FAIL(error, "%s", why.text);
    sward_buffer_destroy(&content);
    return read;
}

static void check_job(bool (*job)(sward_error *)) {
#ifdef SWARD_HAS_ASSIMP
    fail_each_allocation(job);
#else
    sward_error error;
    CHECK(!job(&error));
    CHECK_HAS(error.cause, "needs assimp");
#endif
}

TEST(an_obj_survives_any_lack_of_memory) {
    check_job(read_obj);
}

TEST(a_collada_file_survives_any_lack_of_memory) {
    check_job(read_collada);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_obj_survives_any_lack_of_memory),
        cmocka_unit_test(a_collada_file_survives_any_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
