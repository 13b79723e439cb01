#pragma once
#include <retick/base.h>

/// The system's notices of changes under a folder, at any depth. Names that start with a dot are left out.
typedef struct rk_watch rk_watch;

/// `path` is a file's, relative to the folder. NULL means that any file may have changed.
typedef void rk_watch_listener(void *user, const char *path);

/// Never NULL. A missing folder never changes.
rk_watch *rk_watch_create(const char *folder);
/// Leaves out the folders in it.
rk_watch *rk_watch_create_shallow(const char *folder);
void rk_watch_destroy(rk_watch *watch);
/// Passes on what has happened since the last call, without waiting. A file counts once its writer has closed it.
void rk_watch_read(rk_watch *watch, rk_watch_listener *listener, void *user);
/// Why some folder could not be watched, or NULL.
const char *rk_watch_refusal(const rk_watch *watch);
