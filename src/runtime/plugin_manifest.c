#include "runtime/plugin_manifest.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "runtime/codes.h"

#define MANIFEST_FILE "plugin.json"
#define LONGEST_ID 64

static const rk_node_codes codes = {
    .format = RK_CODE_PLUGIN_FORMAT,
    .wrong_type = RK_CODE_PLUGIN_WRONG_TYPE,
    .out_of_range = RK_CODE_PLUGIN_WRONG_TYPE,
    .unknown_key = RK_CODE_PLUGIN_UNKNOWN_KEY,
};

typedef struct version_numbers {
    uint32_t parts[3];
    size_t count; ///< How many were written. 0 if the text is no version.
} version_numbers;

static version_numbers parse_version(const char *text) {
    enum { MOST_DIGITS = 9 };
    version_numbers version = {0};
    while (version.count < RK_COUNT(version.parts)) {
        const size_t digits = strspn(text, "0123456789");
        if (digits == 0 || digits > MOST_DIGITS) {
            break;
        }
        version.parts[version.count++] = (uint32_t)strtoul(text, NULL, 10);
        if (text[digits] == '\0') {
            return version;
        }
        text = text[digits] == '.' ? text + digits + 1 : "";
    }
    return (version_numbers){0};
}

bool rk_version_satisfies(const char *version, const char *oldest) {
    const version_numbers has = parse_version(version);
    const version_numbers needs = parse_version(oldest);
    return has.count > 0 && needs.count > 0 && has.parts[0] == needs.parts[0] &&
           (has.parts[1] != needs.parts[1] ? has.parts[1] > needs.parts[1] : has.parts[2] >= needs.parts[2]);
}

/// A requirement may leave out its last numbers. Returns NULL after a problem.
static const char *read_version(rk_arena *arena, const rk_node *node, bool is_requirement, const char *example) {
    const char *text = "";
    if (node->value && !json_is_string(node->value)) {
        rk_node_refuse(node, rk_arena_format(arena, "a version in quotes, such as \"%s\"", example));
        return NULL;
    }
    rk_node_read_string(node, &text);
    if (parse_version(text).count < (is_requirement ? 1 : 3)) {
        rk_report_error(node->reader->report, RK_CODE_PLUGIN_BAD_VERSION, rk_node_place(node),
                        "%s is %s; give %s, such as \"%s\"", rk_node_name(node).text,
                        node->value ? "not a version" : "missing",
                        is_requirement ? "the oldest version that will do" : "three numbers", example);
        return NULL;
    }
    return rk_arena_string(arena, text);
}

static void check_id(rk_plugin_manifest *plugin, const rk_node *node) {
    static const char allowed[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-.";
    rk_report *report = node->reader->report;
    const char *given = "";
    if (node->value && !rk_node_read_string(node, &given)) {
        return;
    }
    if (strlen(plugin->id) > LONGEST_ID || plugin->id[strspn(plugin->id, allowed)] != '\0') {
        rk_report_error(report, RK_CODE_PLUGIN_BAD_ID, plugin->place,
                        "'%s' cannot be a plugin's id; name its folder with at most %d ASCII letters, digits, '_', '-' "
                        "and '.'",
                        plugin->id, LONGEST_ID);
    } else if (strcmp(given, plugin->id) != 0) {
        rk_report_error(report, RK_CODE_PLUGIN_BAD_ID, plugin->place, "'id' %s; write \"id\": \"%s\"",
                        node->value ? "differs from the folder's name" : "is missing", plugin->id);
    }
}

static int compare_dependencies(const void *left, const void *right) {
    const rk_plugin_dependency *a = left;
    const rk_plugin_dependency *b = right;
    return strcmp(a->id, b->id);
}

static rk_place kept_place(const rk_plugin_manifest *plugin, rk_place place) {
    return (rk_place){plugin->file, place.line, place.column};
}

static void read_dependencies(rk_plugin_manifest *plugin, rk_arena *arena, const rk_node *node) {
    if (!rk_node_is_given(node) || !rk_node_is_object(node)) {
        return;
    }
    rk_plugin_dependency *all = RK_ARENA_NEW(arena, rk_plugin_dependency, json_object_size(node->value));
    for (rk_node member = {0}; rk_node_next_member(node, &member);) {
        all[plugin->dependency_count++] =
            (rk_plugin_dependency){rk_arena_string(arena, member.key), read_version(arena, &member, true, "1.0.0"),
                                   kept_place(plugin, rk_node_key_place(&member))};
    }
    qsort(all, plugin->dependency_count, sizeof *all, compare_dependencies);
    plugin->dependencies = all;
}

static void read_code(rk_plugin_manifest *plugin, rk_arena *arena, const rk_node *root) {
    const rk_node library = rk_node_member(root, "library");
    const rk_node editor = rk_node_member(root, "editor");
    plugin->code = rk_outside_code_read(arena, root);
    plugin->library = rk_node_is_given(&library) ? rk_code_entry_read(arena, &library) : (rk_code_entry){0};
    plugin->editor = rk_node_is_given(&editor) ? rk_code_entry_read(arena, &editor).text : "editor";
    const rk_outside_code *code = &plugin->code;
    if (plugin->library.text && code->sources.count + code->include_folders.count + code->libraries.count > 0) {
        rk_report_error(root->reader->report, RK_CODE_PLUGIN_BAD_CODE, plugin->library.place,
                        "a built 'library' leaves nothing to build; remove it, or remove 'sources', 'include_folders' "
                        "and 'libraries'");
    }
}

static rk_manifest_state report_broken(const rk_plugin_manifest *plugin, rk_report *report) {
    rk_report_error(report, RK_CODE_PLUGIN_BROKEN, plugin->place,
                    "the plugin '%s' is left out, as its " MANIFEST_FILE " cannot be used; mend the problems above",
                    plugin->id);
    return RK_MANIFEST_REFUSED;
}

static rk_manifest_state read_root(rk_plugin_manifest *plugin, rk_arena *arena, const rk_node *root) {
    rk_report *report = root->reader->report;
    const uint32_t errors_before = report->error_count;
    const rk_node enabled = rk_node_member(root, "enabled");
    // Switching a plugin off must work whatever else is wrong with it.
    if (json_is_false(enabled.value)) {
        return RK_MANIFEST_DISABLED;
    }
    if (!rk_node_check_format(root, RK_PLUGIN_FORMAT)) {
        return report_broken(plugin, report);
    }
    const rk_node id = rk_node_member(root, "id");
    const rk_node engine = rk_node_member(root, "engine");
    const rk_node version = rk_node_member(root, "version");
    const rk_node dependencies = rk_node_member(root, "dependencies");
    plugin->place = kept_place(plugin, rk_node_place(&id));
    // The rest of a manifest for another engine may mean something else.
    const char *oldest_engine = read_version(arena, &engine, true, RK_VERSION);
    if (oldest_engine && !rk_version_satisfies(RK_VERSION, oldest_engine)) {
        rk_report_error(report, RK_CODE_PLUGIN_OTHER_ENGINE, rk_node_place(&engine),
                        "the plugin '%s' is left out, as it is for Retick %s and this is " RK_VERSION
                        "; get a version of it for this engine, or give it \"enabled\": false",
                        plugin->id, oldest_engine);
        return RK_MANIFEST_REFUSED;
    }
    rk_node_check_keys(root, (const char *const[]){"format", "id", "version", "engine", "description", "dependencies",
                                                   "enabled", "sources", "include_folders", "libraries", "library",
                                                   "editor", NULL});
    check_id(plugin, &id);
    rk_node_read_bool(&enabled, &(bool){true});
    plugin->version = read_version(arena, &version, false, "1.0.0");
    read_dependencies(plugin, arena, &dependencies);
    read_code(plugin, arena, root);
    return report->error_count == errors_before ? RK_MANIFEST_USABLE : report_broken(plugin, report);
}

rk_manifest_state rk_plugin_manifest_read(rk_plugin_manifest *plugin, rk_arena *arena, const char *folder,
                                          rk_report *report) {
    *plugin = (rk_plugin_manifest){.folder = rk_arena_string(arena, folder),
                                   .file = rk_path_join(arena, folder, MANIFEST_FILE)};
    plugin->id = rk_path_name(plugin->folder);
    plugin->place.file = plugin->file;
    rk_json_document document;
    rk_error err;
    if (!rk_json_load(&document, plugin->file, &err)) {
        rk_report_add(report, &err);
        return report_broken(plugin, report);
    }
    const rk_node_reader reader = {&document, report, &codes, MANIFEST_FILE};
    const rk_node root = rk_node_root(&reader);
    const rk_manifest_state state = read_root(plugin, arena, &root);
    rk_json_free(&document);
    return state;
}
