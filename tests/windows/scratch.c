/* tests/app/scratch.c, for Windows. Every test there then runs in a folder whose name no old code
 * page can spell. The runner removes them all. */
#include "../app/scratch.h"

#include <stdio.h>

#include "platform/process.h"
#include "platform/windows/wide.h"
#include "posix.h"

int setenv(const char *name, const char *value, int replaces) {
    const wide texts[2] = {wide_of(name), wide_of(value)};
    (void)replaces;
    return _wputenv_s(texts[0].text, texts[1].text);
}

int symlink(const char *from, const char *to) {
    const wide names[2] = {wide_of(from), wide_of(to)};
    if (!file_is_folder(from))
        return CopyFileW(names[0].text, names[1].text, TRUE) ? 0 : -1;
    path_list inside = {0};
    problem why;
    CHECK(folder_create(to, &why) && folder_list(from, &inside, &why));
    for (size_t i = 0; i < inside.count; i++) {
        const path each[2] = {path_join(from, inside.items[i].text),
                              path_join(to, inside.items[i].text)};
        CHECK(symlink(each[0].text, each[1].text) == 0);
    }
    sward_free(inside.items);
    return 0;
}

static int go_to(const char *folder) {
    const wide name = wide_of(folder);
    return SetCurrentDirectoryW(name.text) ? 0 : -1;
}

int scratch_enter(void **state) {
    static int count;
    path *before = malloc(sizeof *before);
    *state = before;
    CHECK(before);
    *before = file_real_name(".");
    char name[64];
    snprintf(name, sizeof name, "草 ω-%d-%d", (int)process_id(), ++count);
    const path temporary = process_variable("SWARD_SCRATCH");
    const path folder = path_join(temporary.text, name);
    const path state_home = path_join(folder.text, ".state");
    problem why;
    CHECK(temporary.text[0] && !file_exists(folder.text) && folder_create(folder.text, &why));
    return setenv("SWARD_DATA", before->text, 1) || setenv("LOCALAPPDATA", state_home.text, 1) ||
           go_to(folder.text);
}

int scratch_leave(void **state) {
    path *before = *state;
    const int failed = go_to(before->text);
    free(before);
    return failed;
}

void put_file(const char *name, const char *text) {
    const path folder = path_folder(name);
    const wide whole = wide_of(name);
    problem why;
    CHECK(folder_create(folder.text, &why));
    FILE *file = _wfopen(whole.text, L"wb");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}
