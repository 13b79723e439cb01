#pragma once
#include "base/text.h"
#include <retick/error.h>

// A stream between two processes of one user, named by a path. No child process inherits one.

typedef struct rk_local_socket {
    int descriptor;
} rk_local_socket;

/// Replaces a socket that nobody listens on any more, and nothing else.
bool rk_local_listen(rk_local_socket *listener, const char *path, rk_error *err);
/// Never waits, nor does the connection. False if no process of this user has called.
bool rk_local_accept(rk_local_socket listener, rk_local_socket *connection);
/// Reading and writing this connection wait. It fails if another user is listening.
bool rk_local_connect(rk_local_socket *connection, const char *path, rk_error *err);
/// The same, but neither it nor the connection ever waits.
bool rk_local_call(rk_local_socket *connection, const char *path);

/// Appends some of what has come, if anything. False once the other side has sent its last.
bool rk_local_read(rk_local_socket connection, rk_text *bytes);
/// Sends what it can from the front of `bytes`, and removes that. False if the other side is gone.
bool rk_local_write(rk_local_socket connection, rk_text *bytes);
/// Whether the other side has closed it altogether, and not just sent its last.
bool rk_local_is_deserted(rk_local_socket connection);
void rk_local_close(rk_local_socket socket);
