#include "base/os/shared_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

int rk_shared_file_create(const char *label, size_t size) {
    const int first = memfd_create(label, MFD_CLOEXEC);
    if (first < 0) {
        return 0;
    }
    // Clear of the standard streams, of which one may be closed.
    const int file = ftruncate(first, (off_t)size) == 0 ? fcntl(first, F_DUPFD_CLOEXEC, STDERR_FILENO + 1) : 0;
    close(first);
    return file > 0 ? file : 0;
}

void rk_shared_file_close(int file) {
    if (file > STDERR_FILENO) {
        close(file);
    }
}

void rk_shared_file_hand_on(int file, bool is_handed_on) {
    if (file > STDERR_FILENO) {
        fcntl(file, F_SETFD, is_handed_on ? 0 : FD_CLOEXEC);
    }
}

static uint64_t size_of(int file) {
    struct stat status;
    return file > STDERR_FILENO && fstat(file, &status) == 0 ? (uint64_t)status.st_size : 0;
}

/// At least a page on every system.
#define MARGIN ((size_t)64 << 10)

static size_t with_margins(size_t size) {
    return (size + MARGIN - 1) / MARGIN * MARGIN + 2 * MARGIN;
}

void *rk_shared_file_map(int file, size_t size) {
    char *range = size_of(file) == size ? mmap(NULL, with_margins(size), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                                        : MAP_FAILED;
    if (range == MAP_FAILED) {
        return NULL;
    }
    if (mmap(range + MARGIN, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file, 0) == MAP_FAILED) {
        munmap(range, with_margins(size));
        return NULL;
    }
    return range + MARGIN;
}

void rk_shared_file_unmap(void *memory, size_t size) {
    if (memory != NULL) {
        munmap((char *)memory - MARGIN, with_margins(size));
    }
}

bool rk_shared_file_write(int file, uint64_t offset, const void *bytes, size_t size) {
    return size == 0 || (file > STDERR_FILENO && pwrite(file, bytes, size, (off_t)offset) == (ssize_t)size);
}

bool rk_shared_file_read(int file, size_t size, rk_text *bytes) {
    if (size == 0 || size > size_of(file)) {
        return false;
    }
    rk_array_reserve(bytes, size);
    bytes->count = size;
    return pread(file, bytes->items, size, 0) == (ssize_t)size;
}
