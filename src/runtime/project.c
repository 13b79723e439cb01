#include "runtime/project.h"

#include "base/os/path.h"
#include "runtime/codes.h"
#include "runtime/project_actions.h"

#define PROJECT_FILE "game.json"
#define HIGHEST_TICK_RATE 8192
#define LONGEST_CHECKPOINT_INTERVAL 4096
#define LONGEST_ROLLBACK_MS 60000
#define LONGEST_REWIND_SECONDS 3600
#define LARGEST_WINDOW_SIDE 16384

static const rk_project defaults = {
    .tick_rate = 512,
    .history = {.enabled = true, .checkpoint_interval = 8, .rollback_ms = 500},
    .window = {.width = 1280, .height = 720, .background = 0x000000},
};

static const rk_node_codes codes = {
    .format = RK_CODE_PROJECT_FORMAT,
    .wrong_type = RK_CODE_PROJECT_WRONG_TYPE,
    .out_of_range = RK_CODE_PROJECT_OUT_OF_RANGE,
    .unknown_key = RK_CODE_PROJECT_UNKNOWN_KEY,
};

static void read_count(const rk_node *object, const char *key, uint32_t least, uint32_t most, uint32_t *count) {
    const rk_node node = rk_node_member(object, key);
    rk_node_read_count(&node, least, most, count);
}

static void read_text(rk_project *project, const rk_node *object, const char *key, const char **text) {
    const rk_node node = rk_node_member(object, key);
    const char *given = NULL;
    if (rk_node_is_given(&node) && rk_node_read_string(&node, &given) && *given) {
        *text = rk_arena_string(&project->arena, given);
    }
}

static const rk_asset *read_scene(const rk_project *project, const rk_node *node) {
    const char *path = NULL;
    if (!rk_node_is_given(node) || !rk_node_read_string(node, &path)) {
        return NULL;
    }
    return rk_catalog_resolve(&project->catalog, path, "scene", rk_node_place(node), node->reader->report);
}

static void read_scenes(rk_project *project, const rk_node *root) {
    const rk_node start = rk_node_member(root, "start_scene");
    const rk_node play = rk_node_member(root, "play_scene");
    if (!rk_node_is_given(&start)) {
        rk_report_error(root->reader->report, RK_CODE_PROJECT_NO_START_SCENE, rk_node_place(&start),
                        "the project has no start scene; add one, as in \"start_scene\": \"main.scene\"");
    }
    project->start_scene = read_scene(project, &start);
    project->play_scene = read_scene(project, &play);
}

static void read_rewind_seconds(const rk_node *node, float *seconds) {
    const double given = json_number_value(node->value);
    if (node->value && !json_is_number(node->value)) {
        rk_node_refuse(node, "a number, without quotes");
    } else if (given < 0 || given > LONGEST_REWIND_SECONDS) {
        rk_report_error(node->reader->report, RK_CODE_PROJECT_OUT_OF_RANGE, rk_node_place(node),
                        "%s is out of range; give it a value from 0 to %d", rk_node_name(node).text,
                        LONGEST_REWIND_SECONDS);
    } else {
        *seconds = (float)given;
    }
}

static void read_history(rk_project_history *history, const rk_node *node) {
    if (!rk_node_is_object(node)) {
        return;
    }
    rk_node_check_keys(node, (const char *const[]){"enabled", "checkpoint_interval", "rollback_ms", "rewind_seconds",
                                                   "rewind_key", NULL});
    const rk_node enabled = rk_node_member(node, "enabled");
    const rk_node seconds = rk_node_member(node, "rewind_seconds");
    const rk_node key = rk_node_member(node, "rewind_key");
    rk_node_read_bool(&enabled, &history->enabled);
    read_count(node, "checkpoint_interval", 1, LONGEST_CHECKPOINT_INTERVAL, &history->checkpoint_interval);
    read_count(node, "rollback_ms", 0, LONGEST_ROLLBACK_MS, &history->rollback_ms);
    read_rewind_seconds(&seconds, &history->rewind_seconds);
    rk_project_read_keys(&key, &history->rewind_key);
    if (rk_node_is_given(&key) && !seconds.value) {
        rk_report_warning(node->reader->report, RK_CODE_PROJECT_REWIND_IS_OFF, rk_node_place(&key),
                          "there is a rewind key but no time to rewind; add \"rewind_seconds\"");
    }
}

static void read_colour(const rk_node *node, uint32_t *colour) {
    const char *text = NULL;
    if (!rk_node_read_string(node, &text)) {
        return;
    }
    if (text[0] != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != 6 || text[7] != '\0') {
        rk_report_error(node->reader->report, RK_CODE_PROJECT_WRONG_TYPE, rk_node_place(node),
                        "'%s' is not a colour; write it as \"#rrggbb\"", text);
        return;
    }
    *colour = (uint32_t)strtoul(text + 1, NULL, 16);
}

static void read_window(rk_project *project, const rk_node *node) {
    project->window.title = project->name;
    if (!rk_node_is_object(node)) {
        return;
    }
    rk_node_check_keys(node, (const char *const[]){"width", "height", "title", "background", NULL});
    const rk_node background = rk_node_member(node, "background");
    read_count(node, "width", 1, LARGEST_WINDOW_SIDE, &project->window.width);
    read_count(node, "height", 1, LARGEST_WINDOW_SIDE, &project->window.height);
    read_text(project, node, "title", &project->window.title);
    read_colour(&background, &project->window.background);
}

static void read_settings(rk_project *project, const rk_node *root) {
    rk_node_check_keys(root, (const char *const[]){"format", "name", "start_scene", "play_scene", "tick_rate",
                                                   "history", "window", "actions", NULL});
    const rk_node history = rk_node_member(root, "history");
    const rk_node window = rk_node_member(root, "window");
    const rk_node actions = rk_node_member(root, "actions");
    project->name = rk_path_name(rk_path_absolute(&project->arena, project->folder));
    read_text(project, root, "name", &project->name);
    read_scenes(project, root);
    read_count(root, "tick_rate", 1, HIGHEST_TICK_RATE, &project->tick_rate);
    read_history(&project->history, &history);
    read_window(project, &window);
    rk_project_read_actions(project, &actions);
}

static bool locate(rk_project *project, const char *path, rk_error *err) {
    const rk_path_kind kind = rk_path_kind_of(path);
    const bool names_the_file = kind == RK_PATH_FILE && strcmp(rk_path_name(path), PROJECT_FILE) == 0;
    if (kind != RK_PATH_FOLDER && !names_the_file) {
        return rk_fail(err, RK_CODE_NOT_A_PROJECT, (rk_place){path}, "%s; name the folder that holds a " PROJECT_FILE,
                       kind == RK_PATH_MISSING ? "there is no such file or folder" : "this is not a project");
    }
    project->folder = names_the_file ? rk_path_folder(&project->arena, path) : rk_path_join(&project->arena, path, ".");
    project->file = rk_path_join(&project->arena, project->folder, PROJECT_FILE);
    if (rk_path_kind_of(project->file) == RK_PATH_MISSING) {
        return rk_fail(err, RK_CODE_NOT_A_PROJECT, (rk_place){project->file},
                       "this file is missing, so the folder is not a project; create it, or name another folder");
    }
    return true;
}

bool rk_project_load(rk_project *project, const char *path, rk_report *report) {
    *project = defaults;
    const uint32_t errors_before = report->error_count;
    rk_json_document document = {0};
    rk_error err;
    if (locate(project, path, &err) && rk_json_load(&document, project->file, &err) &&
        rk_catalog_scan(&project->catalog, rk_path_join(&project->arena, project->folder, "assets"), &err)) {
        const rk_node_reader reader = {&document, report, &codes, PROJECT_FILE};
        const rk_node root = rk_node_root(&reader);
        if (rk_node_check_format(&root, RK_PROJECT_FORMAT)) {
            read_settings(project, &root);
        }
    } else {
        rk_report_add(report, &err);
    }
    rk_json_free(&document);
    if (report->error_count > errors_before) {
        rk_project_free(project);
        return false;
    }
    return true;
}

void rk_project_free(rk_project *project) {
    rk_catalog_free(&project->catalog);
    rk_arena_free(&project->arena);
    *project = (rk_project){0};
}
