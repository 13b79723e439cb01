#include "runtime/plugin_manifest.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "runtime/codes.h"
#include "runtime/plugin.h"

typedef struct candidate {
    rk_plugin_manifest manifest;
    rk_manifest_state state;
    bool is_placed;
    /// While it is being placed: the dependency that it is waiting for, and that one's plugin.
    const rk_plugin_dependency *waits_at;
    struct candidate *waits_for;
} candidate;

typedef struct sorter {
    rk_plugin_set *set;
    rk_report *report;
    RK_ARRAY(candidate) candidates; ///< Sorted by id.
} sorter;

static int compare_names(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/// The folders in `folder` that hold any file, sorted.
static void list_ids(rk_arena *arena, const char *folder, rk_strings *ids, rk_report *report) {
    rk_strings files = {0};
    rk_error err;
    if (!rk_list_files(arena, folder, &files, &err)) {
        rk_report_add(report, &err);
    }
    for (size_t i = 0; i < files.count; i++) {
        const size_t length = strcspn(files.items[i], "/");
        if (files.items[i][length] && (i == 0 || strncmp(files.items[i], files.items[i - 1], length + 1) != 0)) {
            rk_array_push(ids, rk_arena_format(arena, "%.*s", (int)length, files.items[i]));
        }
    }
    rk_array_free(&files);
    if (ids->count > 0) {
        qsort(ids->items, ids->count, sizeof *ids->items, compare_names);
    }
}

bool rk_plugin_report_lost_dependency(const rk_plugin_manifest *plugin, const rk_plugin_dependency *dependency,
                                      rk_report *report) {
    return rk_report_error(report, RK_CODE_PLUGIN_DEPENDENCY, dependency->place,
                           "the plugin '%s' is left out, as it needs '%s', which is left out too; mend that one first",
                           plugin->id, dependency->id);
}

static candidate *find_dependency(const sorter *sort, const candidate *user, const rk_plugin_dependency *dependency) {
    rk_nearest nearest = {.wanted = dependency->id};
    for (size_t i = 0; i < sort->candidates.count; i++) {
        if (strcmp(sort->candidates.items[i].manifest.id, dependency->id) == 0) {
            return &sort->candidates.items[i];
        }
        if (&sort->candidates.items[i] != user) {
            rk_nearest_offer(&nearest, sort->candidates.items[i].manifest.id);
        }
    }
    rk_report_error(sort->report, RK_CODE_PLUGIN_DEPENDENCY, dependency->place,
                    "the plugin '%s' is left out, as it needs '%s', which is not under plugins/; %s", user->manifest.id,
                    dependency->id, rk_suggest(nearest.best, "add it there").text);
    return NULL;
}

static void refuse_cycle(const sorter *sort, candidate *first) {
    candidate *member = first;
    do {
        rk_text way = {0};
        for (const candidate *next = member->waits_for; next != member; next = next->waits_for) {
            rk_text_printf(&way, "%s -> ", next->manifest.id);
        }
        const char *id = member->manifest.id;
        rk_report_error(sort->report, RK_CODE_PLUGIN_CYCLE, member->waits_at->place,
                        "the plugin '%s' is left out, as it depends on itself (%s -> %.700s%s); remove one of these "
                        "dependencies",
                        id, id, rk_text_string(&way), id);
        rk_array_free(&way);
        member->state = RK_MANIFEST_REFUSED;
        member = member->waits_for;
    } while (member != first);
}

static bool check_dependency(const sorter *sort, const candidate *user, const candidate *needed) {
    const rk_plugin_dependency *dependency = user->waits_at;
    if (needed->state == RK_MANIFEST_REFUSED) {
        return rk_plugin_report_lost_dependency(&user->manifest, dependency, sort->report);
    }
    if (needed->state == RK_MANIFEST_DISABLED) {
        return rk_report_error(sort->report, RK_CODE_PLUGIN_DEPENDENCY, dependency->place,
                               "the plugin '%s' is left out, as it needs '%s', which is disabled; enable that one, or "
                               "disable both",
                               user->manifest.id, dependency->id);
    }
    return rk_version_satisfies(needed->manifest.version, dependency->version) ||
           rk_report_error(sort->report, RK_CODE_PLUGIN_DEPENDENCY, dependency->place,
                           "the plugin '%s' is left out, as it needs version %s of '%s' and the project has %s; update "
                           "one of the two",
                           user->manifest.id, dependency->version, dependency->id, needed->manifest.version);
}

static void place(const sorter *sort, candidate *plugin) {
    if (plugin->is_placed || plugin->state != RK_MANIFEST_USABLE) {
        return;
    }
    if (plugin->waits_for) {
        refuse_cycle(sort, plugin);
        return;
    }
    for (size_t i = 0; i < plugin->manifest.dependency_count && plugin->state == RK_MANIFEST_USABLE; i++) {
        plugin->waits_at = &plugin->manifest.dependencies[i];
        candidate *needed = find_dependency(sort, plugin, plugin->waits_at);
        plugin->waits_for = needed;
        if (needed) {
            place(sort, needed);
        }
        if (!needed || (plugin->state == RK_MANIFEST_USABLE && !check_dependency(sort, plugin, needed))) {
            plugin->state = RK_MANIFEST_REFUSED;
        }
    }
    plugin->is_placed = true;
    if (plugin->state == RK_MANIFEST_USABLE) {
        rk_array_push(&sort->set->plugins, plugin->manifest);
    }
}

void rk_plugin_set_read(rk_plugin_set *set, const char *project_folder, rk_report *report) {
    *set = (rk_plugin_set){0};
    const char *folder = rk_path_join(&set->arena, project_folder, "plugins");
    rk_strings ids = {0};
    list_ids(&set->arena, folder, &ids, report);
    if (ids.count > RK_MAX_PLUGINS) {
        rk_report_error(report, RK_CODE_TOO_MANY_PLUGINS, (rk_place){.file = folder},
                        "there are %zu plugins, and the limit is %d, so all are left out; remove some", ids.count,
                        RK_MAX_PLUGINS);
        set->left_out_count = (uint32_t)ids.count;
        ids.count = 0;
    }
    sorter sort = {.set = set, .report = report};
    for (size_t i = 0; i < ids.count; i++) {
        candidate found = {0};
        found.state = rk_plugin_manifest_read(&found.manifest, &set->arena,
                                              rk_path_join(&set->arena, folder, ids.items[i]), report);
        rk_array_push(&sort.candidates, found);
    }
    for (size_t i = 0; i < sort.candidates.count; i++) {
        place(&sort, &sort.candidates.items[i]);
        set->left_out_count += sort.candidates.items[i].state == RK_MANIFEST_REFUSED;
    }
    rk_array_free(&sort.candidates);
    rk_array_free(&ids);
}

void rk_plugin_set_free(rk_plugin_set *set) {
    rk_array_free(&set->plugins);
    rk_arena_free(&set->arena);
    *set = (rk_plugin_set){0};
}

const rk_module rk_codeless_module = {.format = RK_MODULE_FORMAT,
                                      .name = RK_PLUGIN_MODULE,
                                      .types = (const rk_type *const[]){NULL},
                                      .systems = (const rk_system *const[]){NULL}};
