#include "base/os/local_socket.h"

#include "base/codes.h"
#include <errno.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum { WAITING_CALLERS = 16, READ_SIZE = 16384 };

// The system's calls take any family's address as a `sockaddr`.
typedef union system_address {
    struct sockaddr any;
    struct sockaddr_un local;
} system_address;

static bool make_address(system_address *address, const char *path, rk_error *err) {
    *address = (system_address){.local.sun_family = AF_UNIX};
    if (path[0] == '\0' || strlen(path) >= sizeof address->local.sun_path) {
        return rk_fail(err, RK_CODE_SOCKET, (rk_place){.file = path},
                       "a socket's path must have 1 to %zu bytes; use a short or a relative one",
                       sizeof address->local.sun_path - 1);
    }
    memcpy(address->local.sun_path, path, strlen(path));
    return true;
}

static bool is_same_user(int descriptor) {
    struct ucred peer;
    socklen_t size = sizeof peer;
    return getsockopt(descriptor, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid();
}

static bool is_abandoned(const system_address *address) {
    struct stat status;
    if (lstat(address->local.sun_path, &status) != 0 || !S_ISSOCK(status.st_mode)) {
        return false;
    }
    const int probe = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    const bool is_refused =
        probe >= 0 && connect(probe, &address->any, sizeof address->local) != 0 && errno == ECONNREFUSED;
    if (probe >= 0) {
        close(probe);
    }
    return is_refused;
}

static bool give_up(int descriptor, const char *path, const char *doing, const char *remedy, rk_error *err) {
    rk_fail(err, RK_CODE_SOCKET, (rk_place){.file = path}, "cannot %s (%s); %s", doing, strerror(errno), remedy);
    if (descriptor >= 0) {
        close(descriptor);
    }
    return false;
}

bool rk_local_listen(rk_local_socket *listener, const char *path, rk_error *err) {
    system_address address;
    if (!make_address(&address, path, err)) {
        return false;
    }
    if (is_abandoned(&address)) {
        unlink(path);
    }
    const int descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    // The file gets the socket's mode, so it is never open to others, even for a moment.
    if (descriptor < 0 || fchmod(descriptor, S_IRUSR | S_IWUSR) != 0 ||
        bind(descriptor, &address.any, sizeof address.local) != 0 || listen(descriptor, WAITING_CALLERS) != 0) {
        return give_up(descriptor, path, "listen here", "name a path that is free, in a folder that exists", err);
    }
    listener->descriptor = descriptor;
    return true;
}

bool rk_local_accept(rk_local_socket listener, rk_local_socket *connection) {
    connection->descriptor = accept4(listener.descriptor, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
    if (connection->descriptor >= 0 && !is_same_user(connection->descriptor)) {
        close(connection->descriptor);
        return false;
    }
    return connection->descriptor >= 0;
}

static bool connect_with(int flags, rk_local_socket *connection, const char *path, rk_error *err) {
    system_address address;
    if (!make_address(&address, path, err)) {
        return false;
    }
    const int descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | flags, 0);
    if (descriptor < 0 || connect(descriptor, &address.any, sizeof address.local) != 0) {
        return give_up(descriptor, path, "connect", "start the game with --inspect and this path first", err);
    }
    if (!is_same_user(descriptor)) {
        errno = EACCES;
        return give_up(descriptor, path, "connect", "only the user who runs a game can inspect it", err);
    }
    connection->descriptor = descriptor;
    return true;
}

bool rk_local_connect(rk_local_socket *connection, const char *path, rk_error *err) {
    return connect_with(0, connection, path, err);
}

bool rk_local_call(rk_local_socket *connection, const char *path) {
    return connect_with(SOCK_NONBLOCK, connection, path, NULL);
}

static bool may_try_again(void) {
    return errno == EAGAIN || errno == EINTR;
}

bool rk_local_read(rk_local_socket connection, rk_text *bytes) {
    char piece[READ_SIZE];
    const ssize_t size = recv(connection.descriptor, piece, sizeof piece, 0);
    if (size > 0) {
        rk_text_append_bytes(bytes, piece, (size_t)size);
    }
    return size > 0 || (size < 0 && may_try_again());
}

bool rk_local_write(rk_local_socket connection, rk_text *bytes) {
    const ssize_t size = bytes->count > 0 ? send(connection.descriptor, bytes->items, bytes->count, MSG_NOSIGNAL) : 0;
    if (size > 0) {
        rk_array_remove(bytes, 0, (size_t)size);
    }
    return size >= 0 || may_try_again();
}

bool rk_local_is_deserted(rk_local_socket connection) {
    struct pollfd asked = {.fd = connection.descriptor};
    return poll(&asked, 1, 0) > 0 && (asked.revents & POLLHUP) != 0;
}

void rk_local_close(rk_local_socket socket) {
    close(socket.descriptor);
}
