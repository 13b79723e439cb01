#include "runtime/project.h"

#include "assets/database.h"
#include "base/os/path.h"
#include "base/pack.h"
#include "runtime/codes.h"
#include "runtime/project_actions.h"

#define PROJECT_FILE "game.json"

const char *const rk_project_keys[] = {"format",  "name",      "start_scene",     "play_scene", "actions",
                                       "sources", "libraries", "include_folders", "export",     NULL};

const rk_node_codes rk_project_codes = {
    .format = RK_CODE_PROJECT_FORMAT,
    .wrong_type = RK_CODE_PROJECT_WRONG_TYPE,
    .out_of_range = RK_CODE_PROJECT_OUT_OF_RANGE,
    .unknown_key = RK_CODE_PROJECT_UNKNOWN_KEY,
};

static void read_text(rk_project *project, const rk_node *object, const char *key, const char **text) {
    const rk_node node = rk_node_member(object, key);
    const char *given = NULL;
    if (rk_node_is_given(&node) && rk_node_read_string(&node, &given) && *given) {
        *text = rk_arena_string(&project->arena, given);
    }
}

static const char *const *read_parameters(rk_project *project, const rk_node *object) {
    if (!rk_node_is_object(object)) {
        return NULL;
    }
    const char **parameters = RK_ARENA_NEW(&project->arena, const char *, json_object_size(object->value) + 1);
    size_t count = 0;
    for (rk_node member = {0}; rk_node_next_member(object, &member);) {
        char number[RK_FLOAT_TEXT_SIZE];
        const char *value = number;
        rk_format_float((float)json_number_value(member.value), number);
        if (json_is_number(member.value) || rk_node_read_string(&member, &value)) {
            parameters[count++] = rk_arena_format(&project->arena, "%s=%s", member.key, value);
        }
    }
    return parameters;
}

static rk_scene_request read_named_scene(rk_project *project, const rk_node *node) {
    rk_node_check_keys(node, RK_STRINGS("name", "parameters"));
    const rk_node name = rk_node_member(node, "name");
    const rk_node parameters = rk_node_member(node, "parameters");
    rk_scene_request request = {.parameters = read_parameters(project, &parameters)};
    if (name.value == NULL) {
        rk_node_refuse(node, "a path, or an object with a \"name\"");
    }
    rk_node_read_string(&name, &request.name);
    return request;
}

static rk_scene_request read_scene(rk_project *project, const rk_node *node) {
    if (json_is_object(node->value)) {
        return read_named_scene(project, node);
    }
    const char *path = NULL;
    if (!rk_node_is_given(node) || !rk_node_read_string(node, &path)) {
        return (rk_scene_request){0};
    }
    if (rk_is_scene_name(path)) {
        return (rk_scene_request){.name = path};
    }
    const rk_asset *asset =
        rk_catalog_resolve(&project->catalog, path, "scene", rk_node_place(node), node->reader->report);
    return asset != NULL ? rk_request_for_document(&project->arena, asset->path) : (rk_scene_request){0};
}

bool rk_is_scene_name(const char *text) {
    return *text != '\0' && strpbrk(text, "./\\") == NULL;
}

rk_place rk_project_place_of_scene(const rk_project *project, const char *name) {
    if (strcmp(project->start_scene.name, name) == 0) {
        return project->start_place;
    }
    const bool plays = project->play_scene.name != NULL && strcmp(project->play_scene.name, name) == 0;
    return plays ? project->play_place : (rk_place){0};
}

rk_scene_request rk_request_for_document(rk_arena *arena, const char *path) {
    const char **parameters = RK_ARENA_NEW(arena, const char *, 2);
    parameters[0] = rk_arena_format(arena, "path=%s", path);
    return (rk_scene_request){.name = "scene", .parameters = parameters};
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
    project->start_place = rk_node_place(&start);
    project->play_place = rk_node_place(&play);
}

static void read_export(rk_project *project, const rk_node *root) {
    const rk_node export = rk_node_member(root, "export");
    if (rk_node_is_given(&export) && rk_node_is_object(&export)) {
        rk_node_check_keys(&export, RK_STRINGS("include", "folders", "icon"));
        const rk_node icon = rk_node_member(&export, "icon");
        project->exported_icon =
            rk_node_is_given(&icon) ? rk_code_entry_read(&project->arena, &icon) : (rk_code_entry){0};
        project->exported_assets = rk_code_entries_read(&project->arena, &export, "include");
        project->exported_folders = rk_code_entries_read(&project->arena, &export, "folders");
    }
}

static void read_settings(rk_project *project, const rk_node *root) {
    const rk_node actions = rk_node_member(root, "actions");
    project->name = project->shipment.name != NULL ? project->shipment.name
                                                   : rk_path_name(rk_path_absolute(&project->arena, project->folder));
    read_text(project, root, "name", &project->name);
    read_scenes(project, root);
    project->code = rk_outside_code_read(&project->arena, root);
    read_export(project, root);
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

const char *rk_project_locate(rk_arena *arena, const char *path, rk_error *err) {
    rk_project project = {0};
    const char *folder = locate(&project, path, err) ? rk_arena_string(arena, project.folder) : NULL;
    rk_arena_free(&project.arena);
    return folder;
}

static bool load(rk_project *project, const char *path, bool is_blank, rk_report *report) {
    static const char blank[] = "{\"start_scene\": \"scene\"}";
    *project = (rk_project){0};
    const uint32_t errors_before = report->error_count;
    rk_error err;
    if (locate(project, path, &err) &&
        (!rk_path_is_packed(project->folder) ||
         rk_shipment_read(&project->shipment, &project->arena, project->folder, &err)) &&
        (is_blank ? rk_json_parse(&project->document, project->file, blank, sizeof blank - 1, &err)
                  : rk_json_load(&project->document, project->file, &err)) &&
        rk_catalog_scan(&project->catalog, rk_path_join(&project->arena, project->folder, "assets"), &err)) {
        rk_check_metas(&project->catalog, project->folder, is_blank ? &(rk_report){0} : report);
        const rk_node_reader reader = {&project->document, report, &rk_project_codes, PROJECT_FILE};
        const rk_node root = rk_node_root(&reader);
        if (rk_node_check_format(&root, RK_PROJECT_FORMAT)) {
            read_settings(project, &root);
        }
    } else {
        rk_report_add(report, &err);
    }
    if (report->error_count > errors_before) {
        rk_project_free(project);
        return false;
    }
    return true;
}

bool rk_project_load(rk_project *project, const char *path, rk_report *report) {
    return load(project, path, false, report);
}

bool rk_project_load_blank(rk_project *project, const char *path, rk_report *report) {
    return load(project, path, true, report);
}

void rk_project_free(rk_project *project) {
    rk_json_free(&project->document);
    rk_catalog_free(&project->catalog);
    rk_arena_free(&project->arena);
    *project = (rk_project){0};
}

const char *rk_project_cache_folder(rk_arena *arena, const rk_project *project) {
    const char *folder = project->folder != NULL ? rk_path_join(arena, project->folder, ".retick") : NULL;
    if (folder == NULL || !rk_make_folder(folder, NULL) || !rk_folder_is_writable(folder)) {
        folder = rk_path_of_user_cache(arena);
    }
    return folder != NULL && rk_make_folder(folder, NULL) ? folder : NULL;
}
