#include "base/os/watch.h"

#include "base/map.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include <dirent.h>
#include <errno.h>
#include <sys/inotify.h>
#include <unistd.h>

#define EVENTS (IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO | IN_ONLYDIR)

struct rk_watch {
    int descriptor;
    int refusal; ///< An `errno`.
    bool is_shallow;
    char *root;
    rk_strings folders; ///< Relative to `root`.
    rk_map folder_by_watch;
    rk_arena arena;
};

/// Watches a folder and those in it. `listener`, which may be NULL, hears of the files that are there already.
static void add_folder(rk_watch *watch, const char *folder, rk_watch_listener *listener, void *user) {
    rk_arena scratch = {0};
    const char *path = rk_path_join(&scratch, watch->root, folder);
    const int id = inotify_add_watch(watch->descriptor, path, EVENTS);
    if (id < 0 && errno != ENOENT && errno != ENOTDIR) {
        watch->refusal = errno;
    }
    // A link to a folder that is watched already gives the same id, which also ends circles.
    DIR *entries = NULL;
    if (id >= 0 && !rk_map_get(&watch->folder_by_watch, (uint64_t)id, NULL)) {
        rk_map_put(&watch->folder_by_watch, (uint64_t)id, watch->folders.count);
        rk_array_push(&watch->folders, rk_arena_string(&watch->arena, folder));
        entries = watch->is_shallow ? NULL : opendir(path);
    }
    for (const struct dirent *entry = entries ? readdir(entries) : NULL; entry; entry = readdir(entries)) {
        if (entry->d_name[0] == '.') {
            continue;
        }
        const char *inner = rk_path_join(&scratch, folder, entry->d_name);
        if (entry->d_type != DT_REG && rk_path_kind_of(rk_path_join(&scratch, path, entry->d_name)) == RK_PATH_FOLDER) {
            add_folder(watch, inner, listener, user);
        } else if (listener) {
            listener(user, inner);
        }
    }
    if (entries) {
        closedir(entries);
    }
    rk_arena_free(&scratch);
}

static void forget_folders(rk_watch *watch) {
    rk_array_free(&watch->folders);
    rk_map_free(&watch->folder_by_watch);
    rk_arena_free(&watch->arena);
}

static rk_watch *create(const char *folder, bool is_shallow) {
    rk_watch *watch = RK_NEW(rk_watch, 1);
    watch->is_shallow = is_shallow;
    watch->root = rk_copy_string(folder);
    watch->descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (watch->descriptor < 0) {
        watch->refusal = errno;
    } else {
        add_folder(watch, "", NULL, NULL);
    }
    return watch;
}

rk_watch *rk_watch_create(const char *folder) {
    return create(folder, false);
}

rk_watch *rk_watch_create_shallow(const char *folder) {
    return create(folder, true);
}

void rk_watch_destroy(rk_watch *watch) {
    if (watch->descriptor >= 0) {
        close(watch->descriptor);
    }
    forget_folders(watch);
    free(watch->root);
    free(watch);
}

static void handle(rk_watch *watch, const struct inotify_event *event, rk_watch_listener *listener, void *user) {
    uint64_t index = 0;
    const bool is_known =
        event->len > 0 && event->name[0] != '.' && rk_map_get(&watch->folder_by_watch, (uint64_t)event->wd, &index);
    if ((event->mask & IN_Q_OVERFLOW) || (is_known && (event->mask & IN_ISDIR) && (event->mask & IN_MOVED_FROM))) {
        // Watches follow a folder that moves, so the paths that are noted for them no longer hold.
        forget_folders(watch);
        add_folder(watch, "", NULL, NULL);
        listener(user, NULL);
        return;
    }
    if (!is_known) {
        return;
    }
    rk_arena scratch = {0};
    const char *path = rk_path_join(&scratch, watch->folders.items[index], event->name);
    if (!watch->is_shallow && (event->mask & (IN_CREATE | IN_MOVED_TO)) &&
        rk_path_kind_of(rk_path_join(&scratch, watch->root, path)) == RK_PATH_FOLDER) {
        add_folder(watch, path, listener, user);
    } else if (!(event->mask & (IN_CREATE | IN_ISDIR))) {
        listener(user, path);
    }
    rk_arena_free(&scratch);
}

void rk_watch_read(rk_watch *watch, rk_watch_listener *listener, void *user) {
    _Alignas(struct inotify_event) char events[8192];
    for (ssize_t size = 0; watch->descriptor >= 0 && (size = read(watch->descriptor, events, sizeof events)) > 0;) {
        for (size_t at = 0; at < (size_t)size;) {
            const struct inotify_event *event = (const struct inotify_event *)(events + at);
            handle(watch, event, listener, user);
            at += sizeof *event + event->len;
        }
    }
}

const char *rk_watch_refusal(const rk_watch *watch) {
    return watch->refusal != 0 ? strerror(watch->refusal) : NULL;
}
