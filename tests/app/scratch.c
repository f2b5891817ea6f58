#include "scratch.h"

#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

int scratch_enter(void **state) {
    path *places = calloc(2, sizeof *places); /* where the test is, and where it came from */
    *state = places;
    CHECK(places && getcwd(places[1].text, PATH_SIZE));
    setenv("SWARD_DATA", places[1].text, 1);
    const char *temporary = getenv("TMPDIR");
    places[0] = path_join(temporary ? temporary : "/tmp", "sward-test-XXXXXX");
    CHECK(mkdtemp(places[0].text));
    const path state_home = path_join(places[0].text, ".state");
    return setenv("XDG_STATE_HOME", state_home.text, 1) || chdir(places[0].text);
}

static int remove_one(const char *name, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts;
    (void)kind;
    (void)place;
    return remove(name);
}

int scratch_leave(void **state) {
    path *places = *state;
    const int failed =
        chdir(places[1].text) || nftw(places[0].text, remove_one, 8, FTW_DEPTH | FTW_PHYS);
    free(places);
    return failed;
}

void put_file(const char *name, const char *text) {
    const path folder = path_folder(name);
    problem why;
    CHECK(folder_create(folder.text, &why));
    FILE *file = fopen(name, "wb");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}
