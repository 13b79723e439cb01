#include "base/os/open_file.h"

#include "base/os/native.h"
#include <errno.h>
#include <unistd.h>

bool rk_open_file_begin(rk_open_file *file, const char *path) {
    const int descriptor = rk_native_open(path, RK_OPEN_TO_READ);
    rk_native_status status;
    if (descriptor < 0) {
        return false;
    }
    if (!rk_native_status_of_open(descriptor, &status) || status.kind != RK_PATH_FILE) {
        close(descriptor);
        return false;
    }
    *file = (rk_open_file){descriptor, status.size};
    return true;
}

bool rk_open_file_read(const rk_open_file *file, uint64_t offset, void *bytes, size_t size) {
    if (offset > file->size || size > file->size - offset) {
        return false;
    }
    for (size_t done = 0; done < size;) {
        const ptrdiff_t count = rk_native_read_at(file->descriptor, (char *)bytes + done, size - done, offset + done);
        if (count == 0 || (count < 0 && errno != EINTR)) {
            return false;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

void rk_open_file_end(const rk_open_file *file) {
    close(file->descriptor);
}
