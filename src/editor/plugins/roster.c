#include "editor/plugins/roster.h"

#include "base/json.h"
#include "base/os/entries.h"
#include "base/os/path.h"
#include "editor/core/editor.h"
#include "editor/plugins/plugins.h"
#include "editor/project/edit_game.h"
#include "runtime/builder.h"
#include "runtime/game.h"
#include "runtime/plugin_manifest.h"

static const char *const points[][2] = {
    {"rk_panel_desc", "panel"},
    {"rk_viewport_tool_desc", "tool"},
    {"rk_gizmo_provider_desc", "gizmo"},
    {"rk_asset_kind_desc", "asset kind"},
    {"rk_property_editor_desc", "field editor"},
    {"rk_editor_command_desc", "command"},
};

static void add_count(rk_text *list, size_t count, const char *noun) {
    if (count > 0) {
        rk_text_printf(list, "%s%zu %s%s", list->count > 0 ? ", " : "", count, noun, count > 1 ? "s" : "");
    }
}

/// NULL unless the edit game has it.
static const rk_module *module_of(const rk_editor *editor, const char *id) {
    const rk_builder *parts = rk_editor_game(editor)->parts;
    for (size_t i = 0; i < parts->plugins.count; i++) {
        if (strcmp(parts->plugins.items[i].id, id) == 0) {
            return parts->plugins.items[i].module;
        }
    }
    return NULL;
}

static void count_code(rk_text *list, const rk_module *module) {
    size_t components = 0;
    size_t types = 0;
    for (; module->types[types] != NULL; types++) {
        components += module->types[types]->role == RK_ROLE_COMPONENT || module->types[types]->role == RK_ROLE_TAG;
    }
    size_t systems = 0;
    while (module->systems[systems] != NULL) {
        systems++;
    }
    for (size_t i = 0; module->frame_systems != NULL && module->frame_systems[i] != NULL; i++) {
        systems++;
    }
    add_count(list, components, "component");
    add_count(list, types - components, "data type");
    add_count(list, systems, "system");
}

/// Panels, tools and the Create menu's entries come with commands that the plugin did not ask for.
static bool is_implied(const char *id) {
    return rk_starts_with(id, "panel.") || rk_starts_with(id, "tool.") || rk_starts_with(id, "create.");
}

static size_t count_extensions(const rk_editor *editor, const char *point, const char *id) {
    size_t count = 0;
    const char *const *desc = NULL;
    while ((desc = rk_extension_next(editor, point, desc)) != NULL) {
        const char *owner = rk_extension_plugin(desc);
        count += owner != NULL && strcmp(owner, id) == 0 && !is_implied(*desc);
    }
    return count;
}

static const char *keep(rk_arena *arena, rk_text text) {
    const char *kept = rk_arena_string(arena, rk_text_string(&text));
    rk_array_free(&text);
    return kept;
}

static const char *describe_additions(const rk_editor *editor, const char *id, rk_arena *arena) {
    rk_text list = {0};
    const rk_module *module = module_of(editor, id);
    if (module != NULL) {
        count_code(&list, module);
    }
    for (size_t i = 0; i < RK_COUNT(points); i++) {
        add_count(&list, count_extensions(editor, points[i][0], id), points[i][1]);
    }
    return keep(arena, list);
}

static const char *text_of(const json_t *value) {
    return json_is_string(value) ? json_string_value(value) : "";
}

/// Returns whether it is enabled.
static bool read_manifest(rk_plugin_card *card, const char *folder, rk_arena *arena) {
    rk_json_document manifest;
    const bool is_read = rk_json_load(&manifest, rk_path_join(arena, folder, "plugin.json"), NULL);
    const json_t *root = is_read ? manifest.root : NULL;
    card->version = rk_arena_string(arena, text_of(json_object_get(root, "version")));
    card->description = rk_arena_string(arena, text_of(json_object_get(root, "description")));
    rk_text needs = {0};
    const char *id = NULL;
    json_t *version = NULL;
    json_object_foreach(json_object_get(root, "dependencies"), id, version) {
        rk_text_printf(&needs, "%s%s %s", needs.count > 0 ? ", " : "", id, text_of(version));
    }
    card->needs = keep(arena, needs);
    const bool is_enabled = !json_is_false(json_object_get(root, "enabled"));
    if (is_read) {
        rk_json_free(&manifest);
    }
    return is_enabled;
}

/// A problem is a plugin's if it lies in its folder.
static void gather_faults(const rk_editor *editor, rk_plugin_card *card, const char *inside, const rk_problems *all) {
    rk_report faults = rk_problems_collect(&card->faults);
    const char *from_project = inside + strlen(rk_editor_folder(editor)) + strlen("/");
    for (size_t i = 0; i < all->kept.count; i++) {
        const char *file = all->kept.items[i].file;
        if (rk_starts_with(file, inside) || rk_starts_with(file, from_project)) {
            rk_report_add(&faults, &all->kept.items[i]);
        }
    }
    rk_editor_part_report_faults(editor, card->id, &faults);
}

static rk_plugin_state state_of(const rk_editor *editor, const rk_plugin_card *card) {
    if (rk_editor_code_state(editor) == RK_CODE_IS_BUILDING || !rk_editor_plugins_are_settled(editor)) {
        return RK_PLUGIN_IS_BUILDING;
    }
    for (size_t i = 0; i < card->faults.kept.count; i++) {
        if (card->faults.kept.items[i].severity == RK_SEVERITY_ERROR) {
            return RK_PLUGIN_IS_FAULTY;
        }
    }
    if (!editor->desc.is_trusted) {
        return RK_PLUGIN_IS_UNTRUSTED;
    }
    return module_of(editor, card->id) != NULL ? RK_PLUGIN_IS_RUNNING : RK_PLUGIN_IS_WAITING;
}

static rk_problems read_problems(const rk_editor *editor) {
    rk_problems all = {0};
    rk_report report = rk_problems_collect(&all);
    // No build reads the manifests of a project that is not trusted.
    rk_plugin_set set;
    rk_plugin_set_read(&set, rk_editor_folder(editor), &report);
    rk_plugin_set_free(&set);
    rk_problems_pass_on(rk_editor_build_problems(editor), &report);
    rk_editor_parts_report_build(editor, &report);
    return all;
}

static int compare_cards(const void *left, const void *right) {
    return strcmp(((const rk_plugin_card *)left)->id, ((const rk_plugin_card *)right)->id);
}

rk_plugin_roster rk_plugin_roster_read(const rk_editor *editor) {
    rk_plugin_roster roster = {0};
    rk_arena *arena = &roster.arena;
    const char *plugins = rk_editor_file(editor, arena, "plugins");
    rk_strings ids = {0};
    rk_list_subfolders(arena, plugins, &ids);
    rk_problems problems = read_problems(editor);
    for (size_t i = 0; i < ids.count && i < RK_MAX_PLUGINS; i++) {
        rk_plugin_card card = {ids.items[i], .adds = ""};
        const char *inside = rk_arena_format(arena, "%s/%s/", plugins, card.id);
        if (read_manifest(&card, inside, arena)) {
            gather_faults(editor, &card, inside, &problems);
            card.adds = describe_additions(editor, card.id, arena);
            card.state = state_of(editor, &card);
        }
        rk_array_push(&roster.cards, card);
    }
    if (roster.cards.count > 0) {
        qsort(roster.cards.items, roster.cards.count, sizeof *roster.cards.items, compare_cards);
    }
    rk_problems_free(&problems);
    rk_array_free(&ids);
    return roster;
}

void rk_plugin_roster_free(rk_plugin_roster *roster) {
    for (size_t i = 0; i < roster->cards.count; i++) {
        rk_problems_free(&roster->cards.items[i].faults);
    }
    rk_array_free(&roster->cards);
    rk_arena_free(&roster->arena);
}
