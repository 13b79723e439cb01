#include "base/os/native.h"

#include "base/os/path.h"
#include "base/os/windows/wide.h"
#include <errno.h>
#include <fcntl.h>
#include <io.h>

/// So that an open file can be renamed and removed, as on other systems. It cannot be replaced.
#define SHARED (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)
/// A virus scanner or the search index may hold a file for a moment.
enum { RENAMING_TRIES = 20, RENAMING_NAP_MS = 25 };
/// The system counts in steps of 100 ns from 1601.
#define STEPS_PER_SECOND 10000000
#define SECONDS_BEFORE_1970 INT64_C(11644473600)

static HANDLE open_handle(const char *path, DWORD access, DWORD disposition, DWORD flags) {
    rk_arena arena = {0};
    HANDLE file = CreateFileW(rk_wide_path(&arena, path), access, SHARED, NULL, disposition, flags, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        rk_fail_with_errno();
    }
    rk_arena_free(&arena);
    return file;
}

/// For a file or a folder that is only asked about.
static HANDLE open_to_ask(const char *path) {
    return open_handle(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

static HANDLE handle_of(int descriptor) {
    return (HANDLE)_get_osfhandle(descriptor);
}

// A private file takes the permissions of its folder, and the user's own folders are private.
int rk_native_open(const char *path, rk_open_way way) {
    static const struct {
        DWORD access, disposition, flags;
    } ways[] = {[RK_OPEN_TO_READ] = {GENERIC_READ, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS},
                [RK_OPEN_TO_OVERWRITE] = {GENERIC_WRITE, CREATE_ALWAYS},
                [RK_OPEN_TO_APPEND] = {FILE_APPEND_DATA, OPEN_ALWAYS},
                [RK_OPEN_NEW] = {GENERIC_WRITE, CREATE_NEW},
                [RK_OPEN_NEW_PRIVATE] = {GENERIC_WRITE, CREATE_NEW}};
    HANDLE file = open_handle(path, ways[way].access, ways[way].disposition, ways[way].flags);
    const int descriptor =
        file != INVALID_HANDLE_VALUE ? _open_osfhandle((intptr_t)file, _O_BINARY | _O_NOINHERIT) : -1;
    if (file != INVALID_HANDLE_VALUE && descriptor < 0) {
        CloseHandle(file);
    }
    return descriptor;
}

int rk_native_duplicate(int descriptor) {
    return _dup(descriptor);
}

ptrdiff_t rk_native_read_at(int descriptor, void *bytes, size_t size, uint64_t offset) {
    OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    DWORD count = 0;
    const DWORD wanted = (DWORD)(size < RK_MAX_FILE_SIZE ? size : RK_MAX_FILE_SIZE);
    return ReadFile(handle_of(descriptor), bytes, wanted, &count, &place) || rk_fail_with_errno() ? (ptrdiff_t)count
                                                                                                  : -1;
}

bool rk_native_settle(int descriptor, const char *model) {
    (void)model;
    return FlushFileBuffers(handle_of(descriptor)) || rk_fail_with_errno();
}

static uint64_t join_halves(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static bool read_status(HANDLE file, rk_native_status *status) {
    BY_HANDLE_FILE_INFORMATION facts;
    if (GetFileType(file) != FILE_TYPE_DISK) {
        *status = (rk_native_status){RK_PATH_OTHER};
        return true;
    }
    if (!GetFileInformationByHandle(file, &facts)) {
        return rk_fail_with_errno();
    }
    const uint64_t steps = join_halves(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime);
    *status = (rk_native_status){
        (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? RK_PATH_FOLDER : RK_PATH_FILE,
        join_halves(facts.nFileSizeHigh, facts.nFileSizeLow), (int64_t)(steps / STEPS_PER_SECOND) - SECONDS_BEFORE_1970,
        facts.dwVolumeSerialNumber, join_halves(facts.nFileIndexHigh, facts.nFileIndexLow)};
    return true;
}

bool rk_native_status_of(const char *path, rk_native_status *status) {
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    const bool is_read = read_status(file, status);
    CloseHandle(file);
    return is_read;
}

bool rk_native_status_of_open(int descriptor, rk_native_status *status) {
    return read_status(handle_of(descriptor), status);
}

bool rk_native_may_write(const char *path) {
    // For a folder, this right is that of adding a file.
    HANDLE file = open_handle(path, FILE_WRITE_DATA, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    return file != INVALID_HANDLE_VALUE ? CloseHandle(file) : errno == EBUSY;
}

static bool move(const char *from, const char *to, DWORD flags) {
    rk_arena arena = {0};
    bool is_moved = false;
    for (int tries = 1; !is_moved; tries++) {
        is_moved = MoveFileExW(rk_wide_path(&arena, from), rk_wide_path(&arena, to), flags) || rk_fail_with_errno();
        if (is_moved || (errno != EACCES && errno != EBUSY) || tries == RENAMING_TRIES) {
            break;
        }
        Sleep(RENAMING_NAP_MS);
    }
    rk_arena_free(&arena);
    return is_moved;
}

bool rk_native_rename(const char *from, const char *to) {
    return move(from, to, MOVEFILE_REPLACE_EXISTING);
}

bool rk_native_rename_if_free(const char *from, const char *to) {
    return move(from, to, 0);
}

bool rk_native_remove_file(const char *path) {
    rk_arena arena = {0};
    const bool is_removed = DeleteFileW(rk_wide_path(&arena, path)) || rk_fail_with_errno();
    rk_arena_free(&arena);
    return is_removed;
}

static bool list_all(rk_arena *arena, const char *folder, rk_strings *names) {
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(rk_wide_path(arena, rk_path_join(arena, folder, "*")), &entry);
    if (search == INVALID_HANDLE_VALUE) {
        return rk_fail_with_errno();
    }
    do {
        const char *name = rk_narrow(arena, entry.cFileName);
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
            rk_array_push(names, name);
        }
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return true;
}

bool rk_native_list(rk_arena *arena, const char *folder, rk_strings *names) {
    rk_strings all = {0};
    const bool is_listed = list_all(arena, folder, &all);
    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i][0] != '.') {
            rk_array_push(names, all.items[i]);
        }
    }
    rk_array_free(&all);
    return is_listed;
}

static bool remove_tree(rk_arena *arena, const char *path) {
    const wchar_t *wide = rk_wide_path(arena, path);
    const DWORD attributes = GetFileAttributesW(wide);
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        return rk_fail_with_errno() || errno == ENOENT;
    }
    if ((attributes & FILE_ATTRIBUTE_DIRECTORY) == 0) {
        return rk_native_remove_file(path);
    }
    rk_strings names = {0};
    bool is_emptied = (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 || list_all(arena, path, &names);
    for (size_t i = 0; is_emptied && i < names.count; i++) {
        is_emptied = remove_tree(arena, rk_path_join(arena, path, names.items[i]));
    }
    rk_array_free(&names);
    return is_emptied && (RemoveDirectoryW(wide) || rk_fail_with_errno());
}

bool rk_native_remove_tree(const char *path) {
    rk_arena arena = {0};
    const bool is_removed = remove_tree(&arena, path);
    rk_arena_free(&arena);
    return is_removed;
}

bool rk_native_make_folder(const char *path) {
    rk_arena arena = {0};
    const bool is_made = CreateDirectoryW(rk_wide_path(&arena, path), NULL) || rk_fail_with_errno();
    rk_arena_free(&arena);
    return is_made;
}

const char *rk_native_resolve(rk_arena *arena, const char *path) {
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    const DWORD count = GetFinalPathNameByHandleW(file, NULL, 0, 0);
    wchar_t *final = RK_ARENA_NEW(arena, wchar_t, (size_t)count + 1);
    // Some disks in memory, and some on a network, will not say.
    const bool is_told = count > 0 && GetFinalPathNameByHandleW(file, final, count + 1, 0) > 0;
    CloseHandle(file);
    return rk_narrow_path(arena, is_told ? final : rk_wide_path(arena, path));
}

static bool is_slash(char letter) {
    return letter == '/' || letter == '\\';
}

size_t rk_native_root_length(const char *path) {
    if (rk_ascii_lower(path[0]) >= 'a' && rk_ascii_lower(path[0]) <= 'z' && path[1] == ':') {
        return is_slash(path[2]) ? 3 : 2;
    }
    return is_slash(path[0]) ? (is_slash(path[1]) ? 2 : 1) : 0;
}

void rk_native_mend_slashes(char *path) {
    for (; *path != '\0'; path++) {
        *path = is_slash(*path) ? '/' : *path;
    }
}

uint32_t rk_native_process_id(void) {
    return GetCurrentProcessId();
}
