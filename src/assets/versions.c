// The life of a version: queued, imported by whichever thread gets to it first, shared, and destroyed.
#include "assets/versions.h"

#include "assets/codes.h"
#include "assets/import.h"
#include "base/check.h"
#include "base/hash.h"
#include "base/os/cpu.h"

static rk_asset_version *version_of(const rk_loaded_asset *asset) {
    return (rk_asset_version *)asset;
}

static void remove_version(rk_asset_versions *versions, const rk_asset_version *version) {
    size_t at = 0;
    while (versions->items[at] != version) {
        at++;
    }
    rk_array_remove(versions, at, 1);
}

static void enqueue(rk_assets *assets, rk_asset_version *version) {
    version->earlier = assets->last_queued;
    *(assets->last_queued ? &assets->last_queued->later : &assets->first_queued) = version;
    assets->last_queued = version;
}

static bool is_in_queue(const rk_assets *assets, const rk_asset_version *version) {
    return version->earlier || assets->first_queued == version;
}

static void dequeue(rk_assets *assets, rk_asset_version *version) {
    if (is_in_queue(assets, version)) {
        *(version->earlier ? &version->earlier->later : &assets->first_queued) = version->later;
        *(version->later ? &version->later->earlier : &assets->last_queued) = version->earlier;
        version->earlier = version->later = NULL;
    }
}

static void hold(rk_asset_version *version) {
    version->references++;
    version->entry->references++;
}

/// Moves the versions that nothing needs any more to `unused`.
static void let_go(rk_asset_version *version, rk_asset_versions *unused) {
    rk_asset_entry *entry = version->entry;
    RK_ASSERT(version->references > 0);
    version->references--;
    entry->references--;
    if (entry->pending == version && version->references == 0) {
        dequeue(entry->assets, version);
        entry->pending = NULL;
    }
    if (entry->references == 0) {
        entry->current = NULL;
    }
    for (size_t i = entry->alive.count; i-- > 0;) {
        rk_asset_version *other = entry->alive.items[i];
        if (other->references == 0 && other != entry->current) {
            rk_array_remove(&entry->alive, i, 1);
            rk_array_push(unused, other);
        }
    }
}

static void destroy_all(rk_asset_versions *unused) {
    for (size_t i = 0; i < unused->count; i++) {
        rk_asset_version *version = unused->items[i];
        const rk_importer *importer = version->entry->importer;
        if (version->value && importer->destroy) {
            importer->destroy(version->value, importer->user);
        }
        for (size_t input = 0; input < version->inputs.count; input++) {
            rk_asset_release(version->inputs.items[input]);
        }
        rk_array_free(&version->inputs);
        rk_array_free(&version->waiters);
        rk_problems_free(&version->problems);
        rk_arena_free(&version->arena);
        free(version);
    }
    rk_array_free(unused);
}

const rk_loaded_asset *rk_asset_retain(const rk_loaded_asset *asset) {
    rk_mutex *mutex = version_of(asset)->entry->assets->mutex;
    rk_mutex_lock(mutex);
    hold(version_of(asset));
    rk_mutex_unlock(mutex);
    return asset;
}

bool rk_asset_refresh(const rk_loaded_asset **asset) {
    const rk_loaded_asset *old = *asset;
    if (!old) {
        return false;
    }
    const rk_asset_entry *entry = version_of(old)->entry;
    rk_mutex_lock(entry->assets->mutex);
    const rk_loaded_asset *newest = rk_asset_retain(&entry->current->loaded);
    rk_mutex_unlock(entry->assets->mutex);
    const bool is_newer = newest != old;
    *asset = newest;
    rk_asset_release(old);
    return is_newer;
}

void rk_asset_release(const rk_loaded_asset *asset) {
    if (!asset) {
        return;
    }
    rk_mutex *mutex = version_of(asset)->entry->assets->mutex;
    rk_asset_versions unused = {0};
    rk_mutex_lock(mutex);
    let_go(version_of(asset), &unused);
    rk_mutex_unlock(mutex);
    destroy_all(&unused);
}

rk_asset_summary rk_asset_summary_of(const rk_loaded_asset *asset) {
    return version_of(asset)->summary;
}

void rk_version_depend(rk_asset_version *version, const char *path) {
    rk_asset_entry *entry = version->entry;
    rk_mutex_lock(entry->assets->mutex);
    rk_array_push(&entry->dependencies, rk_hash_name(path));
    rk_mutex_unlock(entry->assets->mutex);
}

static void report_too_deep(const rk_asset_version *version, rk_place place, rk_report *report) {
    rk_report_error(report, RK_CODE_ASSET_TOO_DEEP, place,
                    "with '%s', assets load one another more than %d deep; flatten some of them", version->loaded.path,
                    RK_MAX_IMPORT_DEPTH);
}

static bool call_importer(rk_asset_version *version) {
    const rk_asset_entry *entry = version->entry;
    rk_report report = rk_problems_collect(&version->problems);
    rk_import_call call = rk_import_call_begin(entry->assets->catalog, entry->asset, &report);
    call.version = version;
    // Ticks read what some importers compute.
    const rk_fpu_modes modes = rk_fpu_enter();
    version->value = entry->importer->import(&call.import, entry->importer->user);
    rk_fpu_leave(modes);
    rk_import_call_end(&call);

    // The limit must not depend on which inputs happened to be loaded already.
    for (size_t i = 0; i < version->inputs.count; i++) {
        const uint32_t depth = version_of(version->inputs.items[i])->depth + 1;
        version->depth = depth > version->depth ? depth : version->depth;
    }
    if (version->depth > RK_MAX_IMPORT_DEPTH) {
        report_too_deep(version, (rk_place){entry->asset->file}, &report);
    }
    if (!version->value && report.error_count == 0) {
        rk_report_error(&report, RK_CODE_ASSET_IMPORT_FAILED, (rk_place){entry->asset->file},
                        "the importer '%s' gave no value and no reason; have it report an error",
                        entry->importer->name);
    }
    return report.error_count == 0;
}

/// Takes the mutex held, and lets go of it meanwhile. The caller has a reference.
static void import(rk_asset_version *version) {
    rk_asset_entry *entry = version->entry;
    rk_assets *assets = entry->assets;
    dequeue(assets, version);
    version->state = RK_VERSION_RUNNING;
    version->thread = rk_thread_id();
    const size_t older_dependencies = entry->dependencies.count;
    rk_array_push(&assets->running, version);

    rk_mutex_unlock(assets->mutex);
    const bool succeeded = call_importer(version);
    rk_mutex_lock(assets->mutex);

    remove_version(&assets->running, version);
    version->state = succeeded ? RK_VERSION_READY : RK_VERSION_FAILED;
    version->loaded.value = version->value;
    entry->pending = NULL;
    entry->has_failed = !succeeded;
    if (succeeded || !entry->current) {
        rk_array_remove(&entry->dependencies, 0, older_dependencies);
    }
    if (succeeded) {
        entry->current = version;
        entry->has_failed_reload = false;
    }
    for (size_t i = 0; i < version->waiters.count; i++) {
        rk_semaphore_post(version->waiters.items[i]);
    }
}

static void work(void *argument) {
    rk_assets *assets = argument;
    for (bool is_stopping = false; !is_stopping;) {
        rk_semaphore_wait(assets->work);
        rk_asset_versions unused = {0};
        rk_mutex_lock(assets->mutex);
        is_stopping = assets->is_stopping;
        rk_asset_version *version = assets->first_queued;
        if (version && !is_stopping) {
            hold(version);
            import(version);
            let_go(version, &unused);
        }
        rk_mutex_unlock(assets->mutex);
        destroy_all(&unused);
    }
}

static void hand_to_workers(rk_assets *assets, rk_asset_version *version) {
    if (assets->is_stopping || version->state != RK_VERSION_QUEUED || is_in_queue(assets, version)) {
        return;
    }
    const bool all_may_be_busy = assets->first_queued || assets->running.count >= assets->workers.count;
    if (all_may_be_busy && assets->workers.count < assets->worker_limit) {
        rk_thread *worker = rk_thread_start("rk-assets", work, assets);
        if (worker) {
            rk_array_push(&assets->workers, worker);
        }
    }
    if (assets->workers.count > 0) {
        enqueue(assets, version);
        rk_semaphore_post(assets->work);
    }
}

void rk_assets_stop_workers(rk_assets *assets) {
    rk_mutex_lock(assets->mutex);
    assets->is_stopping = true;
    rk_mutex_unlock(assets->mutex);
    for (size_t i = 0; i < assets->workers.count; i++) {
        rk_semaphore_post(assets->work);
    }
    for (size_t i = 0; i < assets->workers.count; i++) {
        rk_thread_join(assets->workers.items[i]);
    }
    rk_array_free(&assets->workers);
}

/// The innermost import that this thread is doing, or NULL.
static rk_asset_version *own_import(const rk_assets *assets, uint32_t *depth) {
    rk_asset_version *innermost = NULL;
    for (size_t i = 0; i < assets->running.count; i++) {
        if (assets->running.items[i]->thread == rk_thread_id()) {
            innermost = assets->running.items[i];
            ++*depth;
        }
    }
    return innermost;
}

rk_asset_version *rk_entry_acquire(rk_asset_entry *entry, bool afresh, bool in_background) {
    rk_assets *assets = entry->assets;
    rk_mutex_lock(assets->mutex);
    // An import builds on the files as they are. On an outdated version it could close a circle unnoticed.
    uint32_t depth = 0;
    afresh = afresh || ((entry->pending || entry->has_failed) && own_import(assets, &depth));
    rk_asset_version *version = entry->current && !afresh ? entry->current : entry->pending;
    if (!version) {
        version = RK_NEW(rk_asset_version, 1);
        version->loaded = (rk_loaded_asset){entry->asset->id, entry->asset->path, NULL, ++entry->import_count};
        version->entry = entry;
        version->depth = 1;
        entry->pending = version;
        rk_array_push(&entry->alive, version);
    }
    hold(version);
    if (in_background) {
        hand_to_workers(assets, version);
    }
    rk_mutex_unlock(assets->mutex);
    return version;
}

bool rk_version_would_wait(const rk_asset_version *version) {
    const rk_assets *assets = version->entry->assets;
    rk_mutex_lock(assets->mutex);
    const bool would_wait = version->state == RK_VERSION_RUNNING || is_in_queue(assets, version);
    rk_mutex_unlock(assets->mutex);
    return would_wait;
}

/// Whether `version` waits, through any number of threads, for the import `asker`. If so, spells the circle out.
static bool find_circle(const rk_asset_version *version, const rk_asset_version *asker, rk_text *circle) {
    const rk_asset_version *link = version;
    while (link && link != asker) {
        link = link->awaited;
    }
    if (!link) {
        return false;
    }
    for (link = version; link; link = link->awaited) {
        rk_text_printf(circle, "%s -> ", link->loaded.path);
    }
    rk_text_append(circle, version->loaded.path);
    return true;
}

/// Takes the mutex held, and lets go of it meanwhile.
static void see_to_its_end(rk_asset_version *version) {
    if (version->state == RK_VERSION_QUEUED) {
        import(version);
        return;
    }
    rk_mutex *mutex = version->entry->assets->mutex;
    rk_semaphore *ended = rk_semaphore_create();
    rk_array_push(&version->waiters, ended);
    rk_mutex_unlock(mutex);
    rk_semaphore_wait(ended);
    rk_mutex_lock(mutex);
    rk_semaphore_destroy(ended);
}

const rk_loaded_asset *rk_version_await(rk_asset_version *version, rk_place place, rk_report *report) {
    rk_assets *assets = version->entry->assets;
    rk_text circle = {0};
    uint32_t depth = 0;
    rk_mutex_lock(assets->mutex);
    rk_asset_version *asker = own_import(assets, &depth);
    if (!rk_version_has_ended(version) && !find_circle(version, asker, &circle) && depth < RK_MAX_IMPORT_DEPTH) {
        if (asker) {
            asker->awaited = version;
        }
        see_to_its_end(version);
        if (asker) {
            asker->awaited = NULL;
        }
    }
    const rk_version_state state = version->state;
    const bool tells = state == RK_VERSION_FAILED || (state == RK_VERSION_READY && !version->has_told_warnings);
    version->has_told_warnings |= tells;
    rk_mutex_unlock(assets->mutex);

    if (tells) {
        rk_problems_pass_on(&version->problems, report);
    } else if (circle.count > 0) {
        rk_report_error(report, RK_CODE_ASSET_CYCLE, place, "'%s' needs itself (%s); remove one link of the circle",
                        version->loaded.path, circle.items);
    } else if (state != RK_VERSION_READY) {
        report_too_deep(version, place, report);
    }
    rk_array_free(&circle);
    if (state != RK_VERSION_READY) {
        rk_asset_release(&version->loaded);
        return NULL;
    }
    return &version->loaded;
}
