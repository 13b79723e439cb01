#include "base/os/file.h"

#include "base/codes.h"
#include "base/os/native.h"
#include "base/os/overlay.h"
#include "base/os/path.h"
#include "base/pack.h"
#include "base/unicode.h"
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

struct rk_stream {
    int descriptor;
    char *path;
};

static bool fail_to_read(const char *path, int reason, rk_error *err) {
    if (reason == ENOENT || reason == ENOTDIR) {
        return rk_fail(err, RK_CODE_FILE_MISSING, (rk_place){path}, "there is no such file; check the path");
    }
    return rk_fail(err, RK_CODE_FILE_UNREADABLE, (rk_place){path},
                   "cannot read this file (%s); check the path and its permissions", strerror(reason));
}

static bool is_lack_of_space(int reason) {
#ifdef EDQUOT
    return reason == ENOSPC || reason == EDQUOT;
#else
    return reason == ENOSPC;
#endif
}

static bool fail_to_write(const char *path, int reason, rk_error *err) {
    const char *remedy = "check its permissions, or choose another path";
    if (reason == ENOENT || reason == ENOTDIR) {
        remedy = "make its folder first, or choose another path";
    } else if (is_lack_of_space(reason)) {
        remedy = "free some space, or choose another disk";
    } else if (reason == EFBIG) {
        remedy = "raise the limit on file size (ulimit -f), or choose another disk";
    } else if (reason == EISDIR) {
        remedy = "name a file, not a folder";
    }
    return rk_fail(err, RK_CODE_FILE_UNWRITABLE, (rk_place){path}, "cannot write this file (%s); %s", strerror(reason),
                   remedy);
}

static bool fail_as_too_large(const char *path, rk_error *err) {
    return rk_fail(err, RK_CODE_FILE_TOO_LARGE, (rk_place){path},
                   "the file is larger than the limit of %zu MiB; split it, or check that it is the right file",
                   RK_MAX_FILE_SIZE >> 20);
}

/// As much of `size` as every system reads or writes in one call.
static unsigned one_go(size_t size) {
    return (unsigned)(size < RK_MAX_FILE_SIZE ? size : RK_MAX_FILE_SIZE);
}

static bool read_open_file(int descriptor, const char *path, rk_text *bytes, rk_error *err) {
    rk_native_status status;
    if (!rk_native_status_of_open(descriptor, &status)) {
        return fail_to_read(path, errno, err);
    }
    if (status.kind != RK_PATH_FILE) {
        return rk_fail(err, RK_CODE_NOT_A_FILE, (rk_place){path}, "this is %s; name a file instead",
                       status.kind == RK_PATH_FOLDER ? "a folder" : "a device or a pipe");
    }
    if ((size_t)status.size > RK_MAX_FILE_SIZE) {
        return fail_as_too_large(path, err);
    }
    // The size is only a hint: the file may be growing.
    rk_array_reserve(bytes, (size_t)status.size + 2);
    while (bytes->count <= RK_MAX_FILE_SIZE) {
        rk_array_reserve(bytes, bytes->count + 2);
        const ssize_t size = read(descriptor, bytes->items + bytes->count, one_go(bytes->capacity - bytes->count - 1));
        if (size == 0) {
            return true;
        }
        if (size < 0 && errno != EINTR) {
            return fail_to_read(path, errno, err);
        }
        bytes->count += size > 0 ? (size_t)size : 0;
    }
    return fail_as_too_large(path, err);
}

bool rk_read_file(const char *path, rk_text *bytes, rk_error *err) {
    bytes->count = 0;
    if (rk_path_is_packed(path)) {
        return rk_pack_read(path, bytes, err);
    }
    const int descriptor = rk_overlay_choose(rk_native_open(path, RK_OPEN_TO_READ));
    if (descriptor < 0) {
        return fail_to_read(path, errno, err);
    }
    const bool succeeded = read_open_file(descriptor, path, bytes, err);
    close(descriptor);
    if (succeeded) {
        rk_text_append(bytes, "");
    } else {
        rk_array_free(bytes);
    }
    return succeeded;
}

bool rk_read_text_file(const char *path, rk_text *text, rk_error *err) {
    if (!rk_read_file(path, text, err) || !rk_decode_text(text, path, err)) {
        rk_array_free(text);
        return false;
    }
    return true;
}

/// Returns 0, or the system's reason for failing.
static int write_all(int descriptor, const char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(descriptor, bytes + done, one_go(size - done));
        if (written < 0 && errno != EINTR) {
            return errno;
        }
        done += written > 0 ? (size_t)written : 0;
    }
    return 0;
}

/// Returns the descriptor that `path` stands for, or -1. Standard output may be redirected to a plain file, which
/// must then be neither replaced nor written from its start.
static int standard_descriptor(const char *path) {
    if (strcmp(path, "/dev/stdout") == 0 || strcmp(path, "/dev/fd/1") == 0) {
        return STDOUT_FILENO;
    }
    return strcmp(path, "/dev/stderr") == 0 || strcmp(path, "/dev/fd/2") == 0 ? STDERR_FILENO : -1;
}

static int create_temporary(rk_arena *arena, const char *beside, rk_open_way way, const char **path) {
    const char *folder = rk_path_folder(arena, beside);
    for (unsigned attempt = 0;; attempt++) {
        *path = rk_arena_format(arena, "%s/.retick-%u-%u.tmp", folder, rk_native_process_id(), attempt);
        const int descriptor = rk_native_open(*path, way);
        if (descriptor >= 0 || errno != EEXIST) {
            return descriptor;
        }
    }
}

/// Returns 0, or the system's reason for failing.
static int replace_file(rk_arena *arena, const char *path, const void *bytes, size_t size) {
    // Through links, so that they stay links.
    const char *target = rk_path_absolute(arena, path);
    const bool exists = rk_native_status_of(target, &(rk_native_status){0});
    if (exists && !rk_native_may_write(target)) {
        return errno;
    }
    const char *temporary = NULL;
    const int descriptor = create_temporary(arena, target, RK_OPEN_NEW, &temporary);
    if (descriptor < 0) {
        return errno;
    }
    int reason = write_all(descriptor, bytes, size);
    // Only an old file has anything to lose in a power cut, and syncing is slow.
    if (reason == 0 && exists && !rk_native_settle(descriptor, target)) {
        reason = errno;
    }
    if (close(descriptor) != 0 && reason == 0) {
        reason = errno;
    }
    if (reason == 0 && !rk_native_rename(temporary, target)) {
        reason = errno;
    }
    if (reason != 0) {
        rk_native_remove_file(temporary);
    }
    return reason;
}

bool rk_write_file(const char *path, const void *bytes, size_t size, rk_error *err) {
    const rk_path_kind kind = rk_path_kind_of(path);
    if (kind == RK_PATH_OTHER || kind == RK_PATH_FOLDER || standard_descriptor(path) >= 0) {
        rk_stream *stream = rk_stream_create(path, err);
        if (!stream) {
            return false;
        }
        const bool written = rk_stream_write(stream, bytes, size, err);
        return rk_stream_close(stream, written ? err : NULL) && written;
    }
    rk_arena arena = {0};
    const int reason = replace_file(&arena, path, bytes, size);
    rk_arena_free(&arena);
    return reason == 0 || fail_to_write(path, reason, err);
}

bool rk_create_private_file(const char *path, const void *bytes, size_t size, rk_error *err) {
    rk_arena arena = {0};
    const char *temporary = NULL;
    const int descriptor = create_temporary(&arena, path, RK_OPEN_NEW_PRIVATE, &temporary);
    int reason = descriptor < 0 ? errno : write_all(descriptor, bytes, size);
    if (descriptor >= 0) {
        reason = reason != 0 || rk_native_settle(descriptor, NULL) ? reason : errno;
        close(descriptor);
        reason = reason != 0 || rk_native_rename_if_free(temporary, path) ? reason : errno;
    }
    if (descriptor >= 0 && reason != 0) {
        rk_native_remove_file(temporary);
    }
    rk_arena_free(&arena);
    return reason == 0 || fail_to_write(path, reason, err);
}

rk_stream *rk_stream_create(const char *path, rk_error *err) {
    const int standard = standard_descriptor(path);
    if (standard >= 0) {
        fflush(stdout);
    }
    const int descriptor = standard >= 0 ? rk_native_duplicate(standard) : rk_native_open(path, RK_OPEN_TO_OVERWRITE);
    if (descriptor < 0) {
        fail_to_write(path, errno, err);
        return NULL;
    }
    rk_stream *stream = RK_NEW(rk_stream, 1);
    *stream = (rk_stream){.descriptor = descriptor, .path = rk_copy_string(path)};
    return stream;
}

bool rk_stream_write(rk_stream *stream, const void *bytes, size_t size, rk_error *err) {
    const int reason = write_all(stream->descriptor, bytes, size);
    return reason == 0 || fail_to_write(stream->path, reason, err);
}

bool rk_stream_close(rk_stream *stream, rk_error *err) {
    if (!stream) {
        return true;
    }
    const bool closed = close(stream->descriptor) == 0 || fail_to_write(stream->path, errno, err);
    free(stream->path);
    free(stream);
    return closed;
}

rk_path_kind rk_path_kind_of(const char *path) {
    if (rk_path_is_packed(path)) {
        return rk_pack_kind_of(path);
    }
    rk_native_status status;
    return rk_native_status_of(path, &status) ? status.kind : RK_PATH_MISSING;
}

int64_t rk_file_changed_at(const char *path) {
    rk_native_status status;
    return rk_native_status_of(path, &status) ? status.changed_at : 0;
}

bool rk_rename(const char *from, const char *to, rk_error *err) {
    return rk_native_rename(from, to) || fail_to_write(to, errno, err);
}

void rk_write_note(const char *path, const char *text) {
    const int descriptor = rk_native_open(path, RK_OPEN_TO_APPEND);
    if (descriptor >= 0) {
        // Nobody is left to tell of a failure.
        write_all(descriptor, text, strlen(text));
        close(descriptor);
    }
}
