#include "platform/disk.h"

#include <SDL.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "lib/base/scalar.h"
#include "platform/windows/wide.h"

#define SHARED_WITH_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)
#define LONG_PREFIX L"\\\\?\\"
#define LONG_UNC_PREFIX LONG_PREFIX L"UNC"

enum { LONGEST_PLAIN_NAME = MAX_PATH - 13, LARGEST_TRANSFER = 1 << 24 };

/* Milliseconds. A virus scanner or an indexer holds each new file for a moment. */
enum { PATIENCE = 1000, RETRY_AFTER = 20 };

/* Faults */

static int last_fault(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_NOT_READY:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_NETWORK_ACCESS_DENIED:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_FILE_TOO_LARGE:
        return EFBIG;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_INVALID_NAME:
        return EILSEQ;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_CANT_RESOLVE_FILENAME:
        return ELOOP;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
        return EPIPE;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_INVALID_FUNCTION:
    case ERROR_NOT_SUPPORTED:
        return ENOSYS;
    default:
        return EIO;
    }
}

static int fault_unless(bool succeeded) {
    return succeeded ? 0 : last_fault();
}

const char *disk_cause(int fault) {
    switch (fault) {
    case EBUSY:
    case EWOULDBLOCK:
        return "Another program has it open";
    case EILSEQ:
        return "Windows allows none of < > : \" | ? * in a name";
    case ELOOP:
        return "Its links lead in a circle";
    default:
        return strerror(fault);
    }
}

/* Names */

/* Past MAX_PATH, Windows takes a name only if it is whole and has a prefix. It is empty if it is
 * too long even so. */
static wide system_name(const char *name) {
    const wide given = wide_of(name);
    const size_t room = WIDE_SIZE - wcslen(LONG_UNC_PREFIX);
    wide whole = {L""};
    const DWORD length = *name ? GetFullPathNameW(given.text, (DWORD)room, whole.text, NULL) : 0;
    const bool is_shared = !wcsncmp(whole.text, L"\\\\", 2);
    if (length >= room)
        return (wide){L""};
    if (length <= LONGEST_PLAIN_NAME || !wcsncmp(whole.text, LONG_PREFIX, wcslen(LONG_PREFIX)))
        return whole;
    wide prefixed;
    wcscpy(prefixed.text, is_shared ? LONG_UNC_PREFIX : LONG_PREFIX);
    wcscat(prefixed.text, whole.text + is_shared);
    return prefixed;
}

static HANDLE open_handle(const char *name, DWORD access, DWORD disposition, DWORD flags) {
    const wide whole = system_name(name);
    return CreateFileW(whole.text, access, SHARED_WITH_ALL, NULL, disposition, flags, NULL);
}

/* Of a file or a folder, for asking about it. */
static HANDLE open_to_ask(const char *name, DWORD flags) {
    return open_handle(name, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags);
}

static HANDLE handle_of(int file) {
    return (HANDLE)_get_osfhandle(file); /* NOLINT(performance-no-int-to-ptr) */
}

/* In the letter case that the disk has. */
static path name_of(HANDLE file) {
    wide real;
    const DWORD length = GetFinalPathNameByHandleW(file, real.text, WIDE_SIZE, 0);
    if (!length || length >= WIDE_SIZE)
        return path_of(NULL);
    const size_t unc = wcslen(LONG_UNC_PREFIX);
    if (wcsncmp(real.text, LONG_UNC_PREFIX, unc) != 0)
        return path_of_wide(real.text + wcslen(LONG_PREFIX));
    real.text[unc - 1] = L'\\';
    return path_of_wide(real.text + unc - 1);
}

/* Some drivers, such as those of RAM disks, cannot give a name. */
path file_real_name(const char *name) {
    HANDLE file = open_to_ask(name, 0);
    if (file == INVALID_HANDLE_VALUE)
        return path_of(NULL);
    path real = name_of(file);
    CloseHandle(file);
    if (!real.text[0]) {
        const wide whole = system_name(name);
        real = path_of_wide(whole.text);
    }
    const size_t length = strlen(real.text);
    if (length > path_root_length(real.text) && real.text[length - 1] == '/')
        real.text[length - 1] = '\0';
    return real;
}

int disk_follow_links(path *name) {
    const wide whole = system_name(name->text);
    const DWORD attributes = GetFileAttributesW(whole.text);
    if (path_is_cut(name))
        return ENAMETOOLONG;
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return 0;
    /* A file that is replaced keeps the case of its name. */
    *name = file_real_name(name->text);
    return name->text[0] ? 0 : ENOENT;
}

int disk_remove(const char *file) {
    const wide whole = system_name(file);
    return fault_unless(DeleteFileW(whole.text));
}

/* Windows replaces no file that is open, and says that access is denied. */
int disk_rename(const char *from, const char *to) {
    const wide names[2] = {system_name(from), system_name(to)};
    for (int32_t waited = 0;; waited += RETRY_AFTER) {
        const int fault = fault_unless(MoveFileExW(
            names[0].text, names[1].text, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
        if (fault != EACCES && fault != EBUSY)
            return fault;
        if (waited >= PATIENCE)
            return EBUSY;
        Sleep(RETRY_AFTER);
    }
}

int disk_link(const char *from, const char *to) {
    const wide names[2] = {system_name(from), system_name(to)};
    return fault_unless(CreateHardLinkW(names[1].text, names[0].text, NULL));
}

/* Facts */

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

/* From tenths of a microsecond since 1601, of which 0 is unknown. */
static int64_t nanoseconds_of(LARGE_INTEGER time) {
    const uint64_t until_1970 = UINT64_C(116444736000000000);
    return time.QuadPart ? (int64_t)(((uint64_t)time.QuadPart - until_1970) * 100) : 0;
}

/* Some network and cloud drives give every file the number 0. */
static uint64_t number_of(HANDLE file, const BY_HANDLE_FILE_INFORMATION *basic) {
    uint64_t number = joined(basic->nFileIndexHigh, basic->nFileIndexLow);
    if (number && number != UINT64_MAX)
        return number;
    const path name = name_of(file);
    for (const char *letter = name.text; *letter; letter++)
        number = sward_mix_key(number, (uint8_t)*letter);
    return number;
}

static int take_facts(HANDLE file, disk_facts *facts) {
    BY_HANDLE_FILE_INFORMATION basic;
    FILE_BASIC_INFO times;
    FILE_STANDARD_INFO standard;
    *facts = (disk_facts){0};
    if (file == INVALID_HANDLE_VALUE)
        return last_fault();
    const DWORD type = GetFileType(file);
    if (type != FILE_TYPE_DISK) {
        facts->kind = type == FILE_TYPE_CHAR ? DISK_DEVICE : DISK_OTHER;
        return 0;
    }
    if (!GetFileInformationByHandle(file, &basic) ||
        !GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times) ||
        !GetFileInformationByHandleEx(file, FileStandardInfo, &standard, sizeof standard))
        return last_fault();
    const bool is_folder = basic.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    facts->kind = is_folder ? DISK_FOLDER : DISK_PLAIN;
    /* The watcher takes a folder of no size for one that has gone. */
    facts->stamp = (file_stamp){
        number_of(file, &basic), is_folder ? 1 : joined(basic.nFileSizeHigh, basic.nFileSizeLow),
        nanoseconds_of(times.LastWriteTime),
        nanoseconds_of(times.ChangeTime.QuadPart ? times.ChangeTime : times.LastWriteTime)};
    facts->volume = basic.dwVolumeSerialNumber;
    facts->links = standard.DeletePending ? 0 : SDL_max(standard.NumberOfLinks, 1);
    facts->is_read_only = !is_folder && basic.dwFileAttributes & FILE_ATTRIBUTE_READONLY;
    return 0;
}

static int ask(const char *name, DWORD flags, disk_facts *facts) {
    HANDLE file = open_to_ask(name, flags);
    const int fault = take_facts(file, facts);
    if (file != INVALID_HANDLE_VALUE)
        CloseHandle(file);
    return fault;
}

int disk_facts_of(const char *name, disk_facts *facts) {
    return ask(name, 0, facts);
}

int disk_facts_of_link(const char *name, disk_facts *facts) {
    return ask(name, FILE_FLAG_OPEN_REPARSE_POINT, facts);
}

int disk_facts_of_open(int file, disk_facts *facts) {
    return take_facts(handle_of(file), facts);
}

/* For a folder, the same bit is leave to add a file. Whoever has it open may be gone in time. */
int disk_check_writable(const char *name) {
    HANDLE file = open_handle(name, FILE_WRITE_DATA, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    const int fault = fault_unless(file != INVALID_HANDLE_VALUE && CloseHandle(file));
    return fault == EBUSY ? 0 : fault;
}

/* Open files */

static int descriptor_of(HANDLE file) {
    if (file == INVALID_HANDLE_VALUE) {
        errno = last_fault();
        return -1;
    }
    const int descriptor = _open_osfhandle((intptr_t)file, _O_BINARY | _O_NOINHERIT);
    if (descriptor < 0)
        CloseHandle(file);
    return descriptor;
}

int disk_open(const char *name, disk_access access) {
    return descriptor_of(open_handle(
        name, (access == DISK_WRITE ? 0 : GENERIC_READ) | (access == DISK_READ ? 0 : GENERIC_WRITE),
        access == DISK_UPDATE_OR_CREATE ? OPEN_ALWAYS : OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL));
}

/* FAT has no access lists, and a new file then gets what its folder gives. */
int disk_create(const char *name, const char *like) {
    const wide whole = system_name(name);
    const wide old = system_name(like ? like : "");
    const DWORD attributes = like ? GetFileAttributesW(old.text) : INVALID_FILE_ATTRIBUTES;
    const DWORD kept = FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_NOT_CONTENT_INDEXED;
    uint64_t list[1 << 13]; /* the largest that there can be */
    DWORD size = 0;
    const bool has_list =
        like && GetFileSecurityW(old.text, DACL_SECURITY_INFORMATION, list, sizeof list, &size);
    SECURITY_ATTRIBUTES security = {sizeof security, has_list ? list : NULL, FALSE};
    return descriptor_of(
        CreateFileW(whole.text, GENERIC_WRITE, SHARED_WITH_ALL, &security, CREATE_NEW,
                    attributes == INVALID_FILE_ATTRIBUTES ? 0 : attributes & kept, NULL));
}

int disk_create_nameless(const char *folder) {
    for (unsigned number = 0;; number++) {
        char unique[64];
        snprintf(unique, sizeof unique, ".sward-spool-%lu-%u", GetCurrentProcessId(), number);
        const path name = path_join(folder, unique);
        const int file =
            descriptor_of(open_handle(name.text, GENERIC_READ | GENERIC_WRITE, CREATE_NEW,
                                      FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE));
        if (file >= 0 || errno != EEXIST || path_is_cut(&name))
            return file;
    }
}

int disk_close(int file) {
    return _close(file) == 0 ? 0 : errno;
}

static int64_t read_from(HANDLE file, OVERLAPPED *place, void *bytes, size_t size) {
    DWORD count = 0;
    if (ReadFile(file, bytes, (DWORD)SDL_min(size, INT32_MAX), &count, place) ||
        GetLastError() == ERROR_HANDLE_EOF || GetLastError() == ERROR_BROKEN_PIPE)
        return count;
    errno = last_fault();
    return -1;
}

int64_t disk_read_at(int file, uint64_t at, void *bytes, size_t size) {
    OVERLAPPED place = {.Offset = (DWORD)at, .OffsetHigh = (DWORD)(at >> 32)};
    return read_from(handle_of(file), &place, bytes, size);
}

int disk_seek(int file, uint64_t at) {
    const LARGE_INTEGER place = {.QuadPart = (int64_t)at};
    return fault_unless(SetFilePointerEx(handle_of(file), place, NULL, FILE_BEGIN));
}

/* A network drive refuses a very large write. */
int disk_write(int file, const void *bytes, size_t size) {
    DWORD written = 0;
    for (size_t done = 0; done < size; done += written)
        if (!WriteFile(handle_of(file), (const char *)bytes + done,
                       (DWORD)SDL_min(size - done, LARGEST_TRANSFER), &written, NULL))
            return last_fault();
    return 0;
}

int disk_truncate(int file, uint64_t size) {
    const int fault = disk_seek(file, size);
    return fault ? fault : fault_unless(SetEndOfFile(handle_of(file)));
}

int disk_sync(int file) {
    const int fault = fault_unless(FlushFileBuffers(handle_of(file)));
    return fault == ENOSYS ? 0 : fault;
}

/* A lock keeps others from reading what it covers, so it is on a byte that no file reaches. */
int disk_lock(int file, bool waits) {
    OVERLAPPED place = {.OffsetHigh = 1U << 30};
    const DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | (waits ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
    const int fault = fault_unless(LockFileEx(handle_of(file), flags, 0, 1, 0, &place));
    return fault == EBUSY ? EWOULDBLOCK : fault;
}

static size_t SDLCALL read_stream(SDL_RWops *stream, void *bytes, size_t size, size_t count) {
    const int64_t read = read_from(stream->hidden.unknown.data1, NULL, bytes, size * count);
    if (read < 0)
        SDL_SetError("%s", disk_cause(errno));
    return read > 0 ? (size_t)read / size : 0;
}

static int SDLCALL close_stream(SDL_RWops *stream) {
    CloseHandle(stream->hidden.unknown.data1);
    SDL_FreeRW(stream);
    return 0;
}

/* SDL's own would take no long name, and keep an editor from saving while it reads. */
SDL_RWops *disk_open_stream(const char *name) {
    HANDLE file = open_handle(name, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_SEQUENTIAL_SCAN);
    if (file == INVALID_HANDLE_VALUE) {
        const int fault = last_fault();
        disk_facts facts;
        errno = !disk_facts_of(name, &facts) && facts.kind == DISK_FOLDER ? EISDIR : fault;
        return NULL;
    }
    SDL_RWops *stream = SDL_AllocRW();
    if (!stream) {
        CloseHandle(file);
        errno = ENOMEM;
        return NULL;
    }
    *stream = (SDL_RWops){.read = read_stream, .close = close_stream, .hidden.unknown.data1 = file};
    return stream;
}

/* Folders */

/* What is under the user's profile is private already. */
int disk_make_folder(const char *name, bool is_private) {
    const wide whole = system_name(name);
    (void)is_private;
    return fault_unless(CreateDirectoryW(whole.text, NULL));
}

/* Each user has a temporary folder of their own, in which nobody else could have made it. */
bool disk_is_own(const char *folder) {
    (void)folder;
    return true;
}

/* disk_rename() has written through. */
int disk_sync_folder(const char *name) {
    (void)name;
    return 0;
}

struct disk_listing {
    HANDLE search;
    WIN32_FIND_DATAW next;
    bool has_next;
};

disk_listing *disk_list(const char *folder) {
    const path pattern = path_join(folder, "*");
    const wide whole = system_name(*folder ? pattern.text : "");
    disk_listing *listing = malloc(sizeof *listing);
    if (!listing)
        return NULL;
    listing->search = FindFirstFileW(whole.text, &listing->next);
    listing->has_next = listing->search != INVALID_HANDLE_VALUE;
    if (listing->has_next || GetLastError() == ERROR_FILE_NOT_FOUND) /* an empty drive */
        return listing;
    const int fault = last_fault();
    free(listing);
    errno = fault;
    return NULL;
}

bool disk_list_next(disk_listing *listing, path *name, bool *is_hidden) {
    if (!listing->has_next)
        return false;
    *name = path_of_wide(listing->next.cFileName);
    *is_hidden = name->text[0] == '.' || listing->next.dwFileAttributes & FILE_ATTRIBUTE_HIDDEN;
    listing->has_next = FindNextFileW(listing->search, &listing->next);
    return true;
}

void disk_list_end(disk_listing *listing) {
    if (listing && listing->search != INVALID_HANDLE_VALUE)
        FindClose(listing->search);
    free(listing);
}

uint32_t disk_drives(void) {
    return GetLogicalDrives();
}

/* To hear of a folder's changes is to hold it open, and then the user could not rename the folders
 * above it, or eject its drive. */
int disk_events_open(void) {
    return -1;
}

void disk_events_add(int events, const char *folder) {
    (void)events;
    (void)folder;
}

bool disk_events_take(int events) {
    (void)events;
    return false;
}

void disk_events_wait(int events, double seconds) {
    (void)events;
    SDL_Delay((Uint32)ceil(seconds * 1000));
}
