// What only Retick's tools use, which run on Linux. A game that asks for one of these is told so.
#include "base/codes.h"
#include "base/memory.h"
#include "base/os/local_socket.h"
#include "base/os/lock.h"
#include "base/os/overlay.h"
#include "base/os/process.h"
#include "base/os/watch.h"

struct rk_watch {
    char unused;
};

rk_watch *rk_watch_create(const char *folder) {
    (void)folder;
    return RK_NEW(rk_watch, 1);
}

rk_watch *rk_watch_create_shallow(const char *folder) {
    return rk_watch_create(folder);
}

void rk_watch_destroy(rk_watch *watch) {
    free(watch);
}

void rk_watch_read(rk_watch *watch, rk_watch_listener *listener, void *user) {
    (void)watch;
    (void)listener;
    (void)user;
}

const char *rk_watch_refusal(const rk_watch *watch) {
    (void)watch;
    return "files are not watched on Windows";
}

bool rk_process_run(const char *const *arguments, rk_text *output, int *status, rk_error *err) {
    (void)output;
    (void)status;
    return rk_fail(err, RK_CODE_PROGRAM_NOT_STARTED, (rk_place){0}, "a game on Windows starts no tool such as '%s'",
                   arguments[0]);
}

int rk_overlay_choose(int descriptor) {
    return descriptor;
}

rk_lock *rk_lock_acquire(const char *path) {
    (void)path;
    return NULL;
}

void rk_lock_release(rk_lock *lock) {
    (void)lock;
}

bool rk_local_listen(rk_local_socket *listener, const char *path, rk_error *err) {
    (void)listener;
    return rk_fail(err, RK_CODE_SOCKET, (rk_place){path}, "a game on Windows cannot be inspected; leave out --inspect");
}

// With no listener, there is never a connection.

bool rk_local_accept(rk_local_socket listener, rk_local_socket *connection) {
    (void)listener;
    (void)connection;
    return false;
}

bool rk_local_read(rk_local_socket connection, rk_text *bytes) {
    (void)connection;
    (void)bytes;
    return false;
}

bool rk_local_write(rk_local_socket connection, rk_text *bytes) {
    return rk_local_read(connection, bytes);
}

bool rk_local_is_deserted(rk_local_socket connection) {
    (void)connection;
    return true;
}

void rk_local_close(rk_local_socket socket) {
    (void)socket;
}
