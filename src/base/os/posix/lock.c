#include "base/os/lock.h"
#include "base/memory.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

struct rk_lock {
    int descriptor;
};

rk_lock *rk_lock_acquire(const char *path) {
    const int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (descriptor < 0) {
        return NULL;
    }
    while (flock(descriptor, LOCK_EX) != 0) {
        if (errno != EINTR) {
            close(descriptor);
            return NULL;
        }
    }
    rk_lock *lock = RK_NEW(rk_lock, 1);
    lock->descriptor = descriptor;
    return lock;
}

void rk_lock_release(rk_lock *lock) {
    if (lock) {
        close(lock->descriptor);
        free(lock);
    }
}

bool rk_lock_is_held(const char *path) {
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW);
    if (descriptor < 0) {
        return false;
    }
    const bool is_held = flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(descriptor);
    return is_held;
}
