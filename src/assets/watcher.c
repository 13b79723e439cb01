#include "assets/watcher.h"

#include "assets/codes.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/os/file.h"
#include "base/os/watch.h"

struct rk_watcher {
    rk_watch *watch;
    char *folder;
    bool has_warned;

    // The changes since the last that were handed out.
    rk_strings paths;
    rk_map seen;
    rk_arena arena;
    bool may_be_any, are_handed_out;
    uint64_t first_time, last_time, now;
};

static rk_watcher *create(const char *folder, rk_watch *watch) {
    rk_watcher *watcher = RK_NEW(rk_watcher, 1);
    watcher->watch = watch;
    watcher->folder = rk_copy_string(folder);
    return watcher;
}

rk_watcher *rk_watcher_create(const char *folder) {
    return create(folder, rk_watch_create(folder));
}

rk_watcher *rk_watcher_create_shallow(const char *folder) {
    return create(folder, rk_watch_create_shallow(folder));
}

static void forget_changes(rk_watcher *watcher) {
    rk_array_free(&watcher->paths);
    rk_map_free(&watcher->seen);
    rk_arena_free(&watcher->arena);
    watcher->may_be_any = watcher->are_handed_out = false;
}

void rk_watcher_destroy(rk_watcher *watcher) {
    if (watcher) {
        forget_changes(watcher);
        rk_watch_destroy(watcher->watch);
        free(watcher->folder);
        free(watcher);
    }
}

static bool has_changes(const rk_watcher *watcher) {
    return watcher->paths.count > 0 || watcher->may_be_any;
}

static void note_change(void *user, const char *path) {
    rk_watcher *watcher = user;
    watcher->first_time = has_changes(watcher) ? watcher->first_time : watcher->now;
    watcher->last_time = watcher->now;
    if (!path) {
        watcher->may_be_any = true;
    } else if (!rk_map_get(&watcher->seen, rk_hash_name(path), NULL)) {
        rk_map_put(&watcher->seen, rk_hash_name(path), 0);
        rk_array_push(&watcher->paths, rk_arena_string(&watcher->arena, path));
    }
}

rk_file_changes rk_watcher_poll(rk_watcher *watcher, uint64_t now, rk_report *report) {
    if (watcher->are_handed_out) {
        forget_changes(watcher);
    }
    watcher->now = now;
    rk_watch_read(watcher->watch, note_change, watcher);
    const char *refusal = rk_watch_refusal(watcher->watch);
    if (refusal && !watcher->has_warned) {
        watcher->has_warned = true;
        rk_report_warning(report, RK_CODE_ASSETS_NOT_WATCHED, (rk_place){watcher->folder},
                          "this folder, or one in it, cannot be watched (%s), so edits are not reloaded; raise the "
                          "system's limit on watches",
                          refusal);
    }
    watcher->are_handed_out = has_changes(watcher) && (now - watcher->last_time >= RK_WATCH_QUIET_NS ||
                                                       now - watcher->first_time >= RK_WATCH_PATIENCE_NS);
    return watcher->are_handed_out ? (rk_file_changes){watcher->paths.items, watcher->paths.count, watcher->may_be_any}
                                   : (rk_file_changes){0};
}
