/* The program is linked twice. A terminal runs sward.com and waits for it. A double click runs
 * sward.exe, which has no console, and so no streams but those that it is handed. */
#include "platform/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#include "platform/windows/wide.h"

enum { PIECE = 512, END_OF_INPUT = 0x1a /* Ctrl+Z */ };

/* There is one of each in a process. */
static struct {
    UINT old_code_page; /* or 0 */
    HANDLE relay;       /* a pipe of what a thread has read from stdin, or null */
    bool is_unheard;
    char last_lines[WIDE_SIZE]; /* of stderr, if so */
    SRWLOCK lock;
} streams;

static HANDLE handle_of(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream)); /* NOLINT(performance-no-int-to-ptr) */
}

static bool is_console(HANDLE handle) {
    DWORD mode = 0;
    return GetConsoleMode(handle, &mode);
}

static bool is_missing(FILE *stream) {
    return _fileno(stream) < 0 || GetFileType(handle_of(stream)) == FILE_TYPE_UNKNOWN;
}

static void restore_console(void) {
    fflush(NULL);
    SetConsoleOutputCP(streams.old_code_page);
}

/* sward.exe, typed in full, prints on the console that it came from. It leaves the keys to the
 * shell, which does not wait for it. */
void terminal_start(void) {
    FILE *const outputs[] = {stdout, stderr};
    const bool is_attached = is_missing(stderr) && AttachConsole(ATTACH_PARENT_PROCESS);
    streams.is_unheard = is_missing(stderr) && !is_attached;
    if (is_attached || is_missing(stdin))
        (void)!freopen("NUL", "rb", stdin);
    for (size_t i = 0; i < 2; i++) {
        if (is_missing(outputs[i]))
            (void)!freopen(is_attached ? "CONOUT$" : "NUL", "wb", outputs[i]);
        /* The same bytes as on other systems, and never half a character. */
        _setmode(_fileno(outputs[i]), _O_BINARY);
        setvbuf(outputs[i], NULL, _IOFBF, 1 << 16);
    }
    streams.old_code_page = GetConsoleOutputCP();
    if (streams.old_code_page && SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);
}

/* A console cannot be asked whether a whole line is ready, so a thread waits for each. */
static DWORD WINAPI pass_on_lines(void *pipe) {
    wchar_t typed[PIECE];
    char bytes[3 * PIECE];
    for (DWORD kept = 0, count = 0;
         ReadConsoleW(handle_of(stdin), typed + kept, PIECE - kept, &count, NULL);) {
        count += kept;
        if (!count)
            continue; /* Ctrl+C */
        if (typed[0] == END_OF_INPUT)
            break;
        kept = IS_HIGH_SURROGATE(typed[count - 1]);
        const int size = WideCharToMultiByte(CP_UTF8, 0, typed, (int)(count - kept), bytes,
                                             sizeof bytes, NULL, NULL);
        typed[0] = typed[count - 1];
        WriteFile(pipe, bytes, (DWORD)size, &count, NULL);
    }
    CloseHandle(pipe);
    return 0;
}

static DWORD WINAPI pass_on_bytes(void *pipe) {
    char bytes[PIECE];
    for (DWORD count = 0; ReadFile(handle_of(stdin), bytes, sizeof bytes, &count, NULL) && count;)
        WriteFile(pipe, bytes, count, &count, NULL);
    CloseHandle(pipe);
    return 0;
}

/* Wine cannot look into a pipe of Linux's. Others get no thread, since a read that waits on one
 * holds up any library that is loaded meanwhile. */
static bool is_opaque_pipe(HANDLE input) {
    return GetFileType(input) == FILE_TYPE_PIPE && !PeekNamedPipe(input, NULL, 0, NULL, NULL, NULL);
}

static HANDLE input_handle(void) {
    HANDLE input = handle_of(stdin);
    HANDLE far_end = NULL;
    if (!streams.relay && (is_console(input) || is_opaque_pipe(input)) &&
        CreatePipe(&streams.relay, &far_end, NULL, 0))
        CloseHandle(CreateThread(NULL, 0, is_console(input) ? pass_on_lines : pass_on_bytes,
                                 far_end, 0, NULL));
    return streams.relay ? streams.relay : input;
}

int32_t terminal_read(char *bytes, size_t size) {
    HANDLE input = input_handle();
    DWORD count = 0;
    if (GetFileType(input) == FILE_TYPE_PIPE) {
        if (!PeekNamedPipe(input, NULL, 0, NULL, &count, NULL))
            return -1;
        if (!count)
            return 0;
    }
    return ReadFile(input, bytes, (DWORD)size, &count, NULL) && count ? (int32_t)count : -1;
}

static void keep_line(const char *text) {
    char *kept = streams.last_lines;
    AcquireSRWLockExclusive(&streams.lock);
    for (const char *end; strlen(kept) + strlen(text) >= WIDE_SIZE && (end = strchr(kept, '\n'));)
        memmove(kept, end + 1, strlen(end + 1) + 1);
    const size_t length = strlen(kept);
    snprintf(kept + length, WIDE_SIZE - length, "%s", text);
    ReleaseSRWLockExclusive(&streams.lock);
}

/* Neither stream can be buffered by the line, and the two must stay in order. */
void terminal_print(FILE *stream, const char *text) {
    if (streams.is_unheard && stream == stderr)
        keep_line(text);
    fflush(stdout);
    fputs(text, stream);
    fflush(stream);
}

int terminal_flush_results(void) {
    const int fault = fflush(stdout) != 0 ? errno : ferror(stdout) ? EIO : 0;
    return GetFileType(handle_of(stdout)) == FILE_TYPE_PIPE ? 0 : fault;
}

bool terminal_shows_progress(void) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stderr), &mode) &&
           SetConsoleMode(handle_of(stderr), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void terminal_alert(void) {
    const wide message = wide_of(streams.last_lines);
    if (message.text[0])
        MessageBoxW(NULL, message.text, L"sward", MB_ICONERROR | MB_SETFOREGROUND);
}

/* A driver here has a C library of its own, whose stderr is not ours to redirect. */
FILE *terminal_capture_errors(void (*work)(void *data), void *data) {
    (void)work;
    (void)data;
    return NULL;
}
