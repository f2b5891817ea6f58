#include "platform/process.h"

#include "platform/windows/wide.h"

#include <SDL.h>
#include <shellapi.h>
#include <shlobj.h>
#include <stdlib.h>

#include "platform/clock.h"

/* Those of main() are in the system's old code page, which lacks most letters. These last until the
 * program ends. */
static void take_arguments(int *argc, char ***argv) {
    int count = 0;
    wchar_t **words = CommandLineToArgvW(GetCommandLineW(), &count);
    char **narrow = words ? calloc((size_t)count + 1, sizeof *narrow) : NULL;
    if (!narrow)
        abort();
    for (int i = 0; i < count; i++) {
        const int size = WideCharToMultiByte(CP_UTF8, 0, words[i], -1, NULL, 0, NULL, NULL);
        narrow[i] = malloc((size_t)size);
        if (!narrow[i])
            abort();
        WideCharToMultiByte(CP_UTF8, 0, words[i], -1, narrow[i], size, NULL, NULL);
    }
    LocalFree((void *)words);
    *argc = count;
    *argv = narrow;
}

/* Windows calls a handler on a thread of its own, and gives it no argument. */
static SRWLOCK unstopped = SRWLOCK_INIT;

/* The next handler ends the program. */
static BOOL WINAPI wait_for_work(DWORD event) {
    (void)event;
    AcquireSRWLockExclusive(&unstopped);
    return FALSE;
}

void process_start(int *argc, char ***argv) {
    take_arguments(argc, argv);
    SetDllDirectoryW(L""); /* no library comes from the folder of a document that was opened */
    SetErrorMode(SEM_FAILCRITICALERRORS); /* nor does an empty drive bring up a dialog */
    SetConsoleCtrlHandler(wait_for_work, TRUE);
    /* A window's size and the pointer are then in points, as on macOS and Wayland. */
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
}

int32_t process_id(void) {
    return (int32_t)GetCurrentProcessId();
}

bool process_has_ended(int32_t id) {
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, (DWORD)id);
    if (!process)
        return GetLastError() == ERROR_INVALID_PARAMETER;
    const bool has_ended = WaitForSingleObject(process, 0) == WAIT_OBJECT_0;
    CloseHandle(process);
    return has_ended;
}

/* Of a call that gives the length that it needs. */
static path path_if_whole(const wide *text, DWORD length) {
    return path_of_wide(length && length < WIDE_SIZE ? text->text : L"");
}

path process_variable(const char *name) {
    const wide wide_name = wide_of(name);
    wide value;
    return path_if_whole(&value, GetEnvironmentVariableW(wide_name.text, value.text, WIDE_SIZE));
}

path process_machine_name(void) {
    return process_variable("COMPUTERNAME");
}

path process_home(void) {
    return process_variable("USERPROFILE");
}

path process_account_home(void) {
    wchar_t name[MAX_PATH];
    return path_of_wide(SHGetFolderPathW(NULL, CSIDL_PROFILE, NULL, 0, name) == S_OK ? name : L"");
}

path process_temporary_folder(void) {
    wide name;
    return path_if_whole(&name, GetTempPathW(WIDE_SIZE, name.text));
}

void process_state_places(path places[STATE_PLACES]) {
    const path local = process_variable("LOCALAPPDATA");
    const path temporary = process_temporary_folder();
    places[0] = local.text[0] ? path_join(local.text, "sward") : local;
    places[1] = path_join(temporary.text, "sward");
}

double clock_seconds(void) {
    LARGE_INTEGER count;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (double)count.QuadPart / (double)rate.QuadPart;
}

double process_local_time(struct tm *date) {
    SYSTEMTIME now;
    GetLocalTime(&now);
    *date = (struct tm){.tm_year = now.wYear - 1900,
                        .tm_mon = now.wMonth - 1,
                        .tm_mday = now.wDay,
                        .tm_hour = now.wHour,
                        .tm_min = now.wMinute,
                        .tm_sec = now.wSecond};
    return now.wMilliseconds * 1e-3;
}

bool process_run_unstopped(bool (*work)(void *data), void *data) {
    AcquireSRWLockShared(&unstopped);
    const bool result = work(data);
    ReleaseSRWLockShared(&unstopped);
    return result;
}

static BOOL WINAPI exit_now(DWORD event) {
    wait_for_work(event);
    ExitProcess(EXIT_SUCCESS);
}

void process_exit_on_interrupt(void) {
    SetConsoleCtrlHandler(exit_now, TRUE);
}

/* When its console closes, the program is ended as soon as this returns, or after five seconds. */
static BOOL WINAPI ask_to_quit(DWORD event) {
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

void process_quit_on_hang_up(void) {
    SetConsoleCtrlHandler(ask_to_quit, TRUE);
}
