#include "base/os/windows/wide.h"

#include "base/os/path.h"
#include "base/text.h"
#include <errno.h>

/// A folder's path must leave room for a short name.
enum { LONGEST_PLAIN_PATH = MAX_PATH - 13 };

wchar_t *rk_wide(rk_arena *arena, const char *text) {
    const int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = RK_ARENA_NEW(arena, wchar_t, (size_t)count + 1);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

char *rk_narrow(rk_arena *arena, const wchar_t *text) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = RK_ARENA_NEW(arena, char, (size_t)size + 1);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    return narrow;
}

wchar_t *rk_wide_path(rk_arena *arena, const char *path) {
    wchar_t *given = rk_wide(arena, path);
    const DWORD count = GetFullPathNameW(given, 0, NULL, NULL);
    wchar_t *full = RK_ARENA_NEW(arena, wchar_t, (size_t)count + 1);
    if (count == 0 || GetFullPathNameW(given, count, full, NULL) >= count) {
        return given;
    }
    if (count <= LONGEST_PLAIN_PATH || wcsncmp(full, L"\\\\?\\", 4) == 0) {
        return full;
    }
    const char *plain = rk_narrow(arena, full);
    const bool is_on_a_server = rk_starts_with(plain, "\\\\");
    return rk_wide(arena, rk_arena_format(arena, "\\\\?\\%s%s", is_on_a_server ? "UNC" : "", plain + is_on_a_server));
}

const char *rk_narrow_path(rk_arena *arena, const wchar_t *path) {
    const char *narrow = rk_path_with_slashes(arena, rk_narrow(arena, path));
    if (rk_starts_with(narrow, "//?/UNC/")) {
        return rk_arena_format(arena, "//%s", narrow + strlen("//?/UNC/"));
    }
    return narrow + (rk_starts_with(narrow, "//?/") ? strlen("//?/") : 0);
}

bool rk_fail_with_errno(void) {
    static const struct {
        DWORD error;
        int reason;
    } reasons[] = {
        {ERROR_FILE_NOT_FOUND, ENOENT}, {ERROR_PATH_NOT_FOUND, ENOENT},   {ERROR_INVALID_DRIVE, ENOENT},
        {ERROR_BAD_NETPATH, ENOENT},    {ERROR_DIRECTORY, ENOTDIR},       {ERROR_ACCESS_DENIED, EACCES},
        {ERROR_WRITE_PROTECT, EROFS},   {ERROR_SHARING_VIOLATION, EBUSY}, {ERROR_FILE_EXISTS, EEXIST},
        {ERROR_ALREADY_EXISTS, EEXIST}, {ERROR_DISK_FULL, ENOSPC},        {ERROR_HANDLE_DISK_FULL, ENOSPC},
        {ERROR_INVALID_NAME, EINVAL},   {ERROR_DIR_NOT_EMPTY, ENOTEMPTY}, {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
    };
    const DWORD error = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < RK_COUNT(reasons); i++) {
        errno = reasons[i].error == error ? reasons[i].reason : errno;
    }
    return false;
}

const char *rk_last_error_words(rk_arena *arena) {
    const DWORD error = GetLastError();
    wchar_t words[512] = L"";
    FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL, error, 0, words, RK_COUNT(words),
                   NULL);
    const char *narrow = rk_narrow(arena, words);
    return rk_arena_format(arena, "error %lu: %.*s", error, (int)strcspn(narrow, ".\r\n"), narrow);
}
