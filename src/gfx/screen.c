#include "gfx/screen.h"

#include <stdlib.h>
#include <string.h>

#include "platform/file.h"

static bool is_numbered(const char *name, const char *stem) {
    const size_t length = strlen(stem);
    return !strncmp(name, stem, length) && name[length] &&
           !name[length + strspn(name + length, "0123456789")];
}

/* The first name in the folder that is the stem and a number, or an empty one. */
static path first_numbered(const char *folder, const char *stem) {
    path_list names = {0};
    path first = {0};
    problem ignored;
    if (folder && folder_list(folder, &names, &ignored))
        for (size_t i = 0; i < names.count; i++)
            if (is_numbered(names.items[i].text, stem) &&
                (!first.text[0] || strcmp(names.items[i].text, first.text) < 0))
                first = names.items[i];
    sward_free(names.items);
    return first;
}

problem screen_advice(const screen_places *places) {
    const path wayland = first_numbered(places->wayland_sockets, "wayland-");
    const path x11 = first_numbered(places->x11_sockets, "X");
    const path card = first_numbered(places->gpu_devices, "card");
    const path device = card.text[0] ? path_join(places->gpu_devices, card.text) : card;
    problem advice;
    if (wayland.text[0])
        problem_set(&advice, "put WAYLAND_DISPLAY=%s before the command", wayland.text);
    else if (x11.text[0])
        problem_set(&advice, "log in at its desktop, and put DISPLAY=:%s before the command",
                    x11.text + 1);
    else if (!card.text[0])
        problem_set(&advice, "it needs a KMS driver; on a Pi, that is dtoverlay=vc4-kms-v3d in "
                             "config.txt");
    else if (disk_check_writable(device.text))
        problem_set(&advice, "run `sudo usermod -aG video,render,input $USER`, and log in again");
    else
        problem_set(&advice,
                    "plug it in, and log in at its desktop or stop the program that has it");
    return advice;
}

void screen_advise(void) {
    const char *driver = getenv("SDL_VIDEODRIVER");
    if (!getenv("SSH_CONNECTION") || (driver && *driver))
        return;
    const screen_places places = {getenv("XDG_RUNTIME_DIR"), "/tmp/.X11-unix", "/dev/dri"};
    const problem advice = screen_advice(&places);
    notice("To use this machine's own screen, %s.", advice.text);
}
