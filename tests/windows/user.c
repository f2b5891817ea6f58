/* user.exe PROGRAM COMMAND-LINE starts a program as a double click does: with no console and no
 * streams. It prints what a user would see, dismisses a message box, and gives the exit status. */
#include <stdio.h>
#include <windows.h>

enum { PAUSE = 50, MESSAGE_ID = 0xffff, WINE_MESSAGE_ID = 100 };

static void read_message_box(void) {
    HWND box = FindWindowW(L"#32770", L"sward");
    wchar_t message[1024] = L"";
    char text[4096];
    if (!box || !IsWindowVisible(box) ||
        (!GetDlgItemTextW(box, MESSAGE_ID, message, ARRAYSIZE(message)) &&
         !GetDlgItemTextW(box, WINE_MESSAGE_ID, message, ARRAYSIZE(message))))
        return;
    WideCharToMultiByte(CP_UTF8, 0, message, -1, text, sizeof text, NULL, NULL);
    printf("message box: %s\n", text);
    SendMessageW(box, WM_COMMAND, IDOK, 0);
}

int wmain(int argc, wchar_t **argv) {
    STARTUPINFOW start = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES};
    PROCESS_INFORMATION child;
    FreeConsole();
    if (argc != 3 ||
        !CreateProcessW(argv[1], argv[2], NULL, NULL, FALSE, 0, NULL, NULL, &start, &child))
        return -1;
    while (WaitForSingleObject(child.hProcess, PAUSE) == WAIT_TIMEOUT) {
        if (AttachConsole(child.dwProcessId) && FreeConsole())
            puts("console");
        read_message_box();
    }
    DWORD status = 0;
    return GetExitCodeProcess(child.hProcess, &status) ? (int)status : -1;
}
