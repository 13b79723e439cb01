#include "base/os/open_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

bool rk_open_file_begin(rk_open_file *file, const char *path) {
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    if (descriptor < 0) {
        return false;
    }
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
        close(descriptor);
        return false;
    }
    *file = (rk_open_file){descriptor, (uint64_t)status.st_size};
    return true;
}

bool rk_open_file_read(const rk_open_file *file, uint64_t offset, void *bytes, size_t size) {
    if (offset > file->size || size > file->size - offset) {
        return false;
    }
    for (size_t done = 0; done < size;) {
        const ssize_t count = pread((int)file->handle, (char *)bytes + done, size - done, (off_t)(offset + done));
        if (count == 0 || (count < 0 && errno != EINTR)) {
            return false;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

void rk_open_file_end(const rk_open_file *file) {
    close((int)file->handle);
}
