/* SDL mutes the terminal that started it. That is no help over ssh, where the keys would also reach
 * the screen's own shell, and it leaves the keyboard dead if the program is killed. So the
 * keyboards are grabbed instead, which the kernel undoes however the program ends. */
#include "platform/bare_console.h"

#ifdef __linux__

#include <SDL.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/input.h>
#include <linux/kd.h>
#include <linux/major.h>
#include <linux/vt.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "platform/clock.h"

/* From drm.h, which only libdrm's package has. */
#define SET_MASTER _IO('d', 0x1e)
#define DROP_MASTER _IO('d', 0x1f)
enum { DRM_MAJOR = 226 };

#define LOOK_PERIOD 0.2 /* seconds */
#define PATIENCE 1.0    /* since a key may be stuck */
enum { PAUSE_MS = 10 };

/* SDL does not tell which descriptors are its own, but each had the lowest number that was free. */
enum { MOST_DESCRIPTORS = 128 };

static bool is_device(int descriptor, unsigned kind) {
    struct stat facts;
    return fstat(descriptor, &facts) == 0 && S_ISCHR(facts.st_mode) && major(facts.st_rdev) == kind;
}

/* Of those that type, which a power button and a mouse's buttons do not. */
static bool has_keys(int descriptor, bool are_down) {
    uint64_t keys[2] = {0};
    const int size = are_down ? ioctl(descriptor, EVIOCGKEY(sizeof keys), keys)
                              : ioctl(descriptor, EVIOCGBIT(EV_KEY, sizeof keys), keys);
    return size > 0 && (keys[0] || keys[1] % (UINT64_C(1) << (KEY_MUTE - 64)));
}

static void grab_keyboards(bool grabs) {
    for (int each = 0; each < MOST_DESCRIPTORS; each++)
        if (is_device(each, INPUT_MAJOR) && has_keys(each, false))
            ioctl(each, EVIOCGRAB, (unsigned long)grabs);
}

/* A terminal that sees half of a keystroke repeats the key, or takes Alt to be held for good. */
static void pass_keyboards(bool grabs) {
    const double deadline = clock_seconds() + PATIENCE;
    for (int each = 0; each < MOST_DESCRIPTORS; each++)
        while (is_device(each, INPUT_MAJOR) && has_keys(each, true) && clock_seconds() < deadline)
            SDL_Delay(PAUSE_MS);
    grab_keyboards(grabs);
}

static bool is_in_front(const bare_console *c) {
    struct vt_stat state;
    return ioctl(c->terminal, VT_GETSTATE, &state) == 0 && state.v_active == c->number;
}

void bare_console_open(bare_console *c) {
    *c = (bare_console){.is_open = true, .terminal = open("/dev/tty", O_RDONLY | O_CLOEXEC)};
    c->lacks_input = access("/dev/input/event0", R_OK) != 0 && errno == EACCES;
    pass_keyboards(true);
    unsigned device = 0;
    if (ioctl(c->terminal, KDSKBMODE, K_UNICODE) == 0 && ioctl(c->terminal, TIOCGDEV, &device) == 0)
        c->number = (int32_t)minor(device);
    else if (c->terminal >= 0)
        close(c->terminal);
}

void bare_console_close(bare_console *c) {
    if (c->is_open && !c->is_away)
        pass_keyboards(false);
    if (c->number)
        close(c->terminal);
    *c = (bare_console){0};
}

bool bare_console_leave(bare_console *c, int32_t number) {
    if (!c->number || c->is_away)
        return false;
    for (c->gpu = 0; !is_device(c->gpu, DRM_MAJOR) || ioctl(c->gpu, DROP_MASTER) != 0;)
        if (++c->gpu == MOST_DESCRIPTORS)
            return false;
    c->is_away = true;
    pass_keyboards(false);
    const double deadline = clock_seconds() + PATIENCE;
    ioctl(c->terminal, VT_ACTIVATE, number); /* if it fails, the next look finds the user back */
    while (is_in_front(c) && clock_seconds() < deadline)
        SDL_Delay(PAUSE_MS);
    return true;
}

bool bare_console_follow(bare_console *c) {
    if (!c->is_open || clock_seconds() < c->next_look)
        return false;
    c->next_look = clock_seconds() + LOOK_PERIOD;
    if (!c->is_away)
        grab_keyboards(true); /* one may have been plugged in */
    if (!c->is_away || !is_in_front(c) || ioctl(c->gpu, SET_MASTER) != 0)
        return false;
    c->is_away = false;
    pass_keyboards(true);
    return true;
}

#else

void bare_console_open(bare_console *c) {
    *c = (bare_console){.is_open = true};
}

void bare_console_close(bare_console *c) {
    *c = (bare_console){0};
}

bool bare_console_leave(bare_console *c, int32_t number) {
    (void)c;
    (void)number;
    return false;
}

bool bare_console_follow(bare_console *c) {
    (void)c;
    return false;
}

#endif
