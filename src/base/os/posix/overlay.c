#include "base/os/overlay.h"

#include "base/codes.h"
#include "base/os/file.h"
#include "base/os/process.h"
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/// Not by its path, of which a file may have many.
static rk_text name_stand_in(const char *overlay, const struct stat *file) {
    rk_text name = {0};
    rk_text_printf(&name, "%s/%jx-%jx-%jx-%lx", overlay, (uintmax_t)file->st_dev, (uintmax_t)file->st_ino,
                   (uintmax_t)file->st_mtim.tv_sec, (unsigned long)file->st_mtim.tv_nsec);
    return name;
}

bool rk_overlay_add(const char *overlay, const char *path, const void *bytes, size_t size, rk_error *err) {
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode)) {
        return rk_fail(err, RK_CODE_NOT_A_FILE, (rk_place){path}, "this file is not on the disk; save it first");
    }
    rk_text name = name_stand_in(overlay, &file);
    const bool is_written = rk_write_file(name.items, bytes, size, err);
    rk_array_free(&name);
    return is_written;
}

int rk_overlay_choose(int descriptor) {
    const char *overlay = rk_environment(RK_OVERLAY_VARIABLE);
    struct stat file;
    if (overlay == NULL || descriptor < 0 || fstat(descriptor, &file) != 0) {
        return descriptor;
    }
    rk_text name = name_stand_in(overlay, &file);
    const int stand_in = open(name.items, O_RDONLY | O_CLOEXEC);
    rk_array_free(&name);
    if (stand_in < 0) {
        return descriptor;
    }
    close(descriptor);
    return stand_in;
}
