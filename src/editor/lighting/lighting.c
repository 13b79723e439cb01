#include "editor/lighting/lighting.h"

#include "editor/commands/commands.h"
#include "editor/core/editor.h"
#include "editor/core/watch.h"
#include "editor/documents/documents.h"
#include "editor/documents/json_tree.h"
#include "editor/inspector/fields.h"
#include "editor/lighting/editing.h"
#include "editor/project/edit_game.h"
#include "editor/project_settings/game_settings.h"
#include "editor/scenes/value_json.h"
#include "editor/viewport/viewport.h"
#include "host/view_services.h"

#define GAME "game.json"
#define QUALITY "lighting.quality"
/// A new spot or sun shines down and to the right.
#define SLANT 0.9f

static rk_light_quality quality_in(const rk_editor *editor, const rk_document *game) {
    if (game == NULL) {
        return rk_light_quality_from_options(rk_editor_game_options(editor));
    }
    const char *name = json_string_value(rk_game_option(game, QUALITY));
    for (size_t i = 0; name != NULL && rk_light_quality_names[i] != NULL; i++) {
        if (strcmp(name, rk_light_quality_names[i]) == 0) {
            return (rk_light_quality)i;
        }
    }
    return RK_LIGHTING_MEDIUM;
}

rk_light_quality rk_editor_light_quality(const rk_editor *editor) {
    return rk_viewport_of(editor)->light_quality;
}

static void show_quality(rk_editor *editor, const rk_document *game) {
    rk_viewport_model *viewport = rk_viewport_of(editor);
    const rk_light_quality quality = quality_in(editor, game);
    if (quality != viewport->light_quality) {
        viewport->light_quality = quality;
        rk_viewport_refresh(viewport, true);
    }
}

static void follow_game(void *editor) {
    show_quality(editor, rk_editor_find_document(editor, GAME));
}

static void follow_closing(void *user, const rk_document_closing *event, rk_delivery *delivery) {
    (void)delivery;
    if (strcmp(event->document->path, GAME) == 0) {
        show_quality(user, NULL);
    }
}

bool rk_editor_set_light_quality(rk_editor *editor, rk_light_quality quality) {
    rk_error err;
    rk_document *game = rk_editor_open_document(editor, GAME, &err);
    rk_editor_begin(editor, "Set the lighting's quality");
    const bool ok = game != NULL && rk_game_set_option(game, &(rk_option_desc){QUALITY},
                                                       json_string(rk_light_quality_names[quality]), &err);
    rk_editor_commit(editor);
    return ok || rk_editor_tell(editor, &err);
}

void rk_editor_preview_lights(rk_editor *editor, rk_light_preview preview) {
    rk_viewport_model *viewport = rk_viewport_of(editor);
    viewport->light_preview = preview;
    viewport->settings.shows_lighting |= preview != RK_PREVIEW_NOTHING;
    rk_viewport_refresh(viewport, true);
    rk_editor_wake(editor);
}

static const char *preset_name(rk_light_preset preset) {
    rk_value_spot spot = {RK_TYPE(rk_light)};
    rk_spot_enter(&spot, (rk_json_step){"preset"}, NULL);
    return spot.type->constants[preset].name;
}

const char *rk_light_preset_title(rk_light_preset preset, rk_arena *arena) {
    return rk_title_of(preset_name(preset) + strlen("RK_LIGHT_"), arena);
}

bool rk_editor_add_light(rk_editor *editor, rk_light_preset preset) {
    rk_document *scene = rk_editor_active_document(editor);
    if (scene == NULL) {
        return false;
    }
    const rk_vec2 at = rk_viewport_center(editor);
    json_t *pose = json_pack("{s[oo]}", "position", rk_json_of_float(at.x), rk_json_of_float(at.y));
    if (preset == RK_LIGHT_FLASHLIGHT || preset == RK_LIGHT_SUN || preset == RK_LIGHT_MOON) {
        json_object_set_new(pose, "rotation", rk_json_of_float(SLANT));
    }
    rk_arena arena = {0};
    char *name = rk_arena_string(&arena, rk_light_preset_title(preset, &arena));
    name[0] = rk_ascii_lower(name[0]);
    json_t *entity = json_pack("{ss s{so s{ss}}}", "name", name, "components", "rk_transform", pose, "rk_light",
                               "preset", preset_name(preset));
    rk_arena_free(&arena);
    rk_error err;
    const rk_handle added = rk_outline_insert(scene, entity, 0, 0, &err);
    rk_select_entities(scene, &added, added != 0);
    return added != 0 || rk_editor_tell(editor, &err);
}

static bool is_previewing(rk_editor *editor, void *preview) {
    return rk_viewport_of(editor)->light_preview == *(const rk_light_preview *)preview;
}

static void toggle_preview(rk_editor *editor, void *user) {
    const rk_light_preview *preview = user;
    rk_editor_preview_lights(editor, is_previewing(editor, user) ? RK_PREVIEW_NOTHING : *preview);
}

void rk_editor_add_lighting_editing(rk_editor *editor) {
    rk_light_preview *previews = RK_ARENA_NEW(&editor->arena, rk_light_preview, 2);
    previews[0] = RK_PREVIEW_LIGHT_MAP;
    previews[1] = RK_PREVIEW_SHADOWS;
    const rk_editor_command_desc commands[] = {
        {"viewport.light_map", &previews[0], "Light Map", toggle_preview, "View/Scene", 3, .is_checked = is_previewing},
        {"viewport.shadows", &previews[1], "Shadows", toggle_preview, "View/Scene", 3, .is_checked = is_previewing},
    };
    rk_editor_add_commands(editor, commands, RK_COUNT(commands));
    follow_game(editor);
    RK_EDITOR_WATCH(editor, rk_document_changed, follow_game, editor);
    RK_EDITOR_WATCH(editor, rk_edit_game_replaced, follow_game, editor);
    RK_SUBSCRIBE(editor->events, rk_document_closing, follow_closing, .user = editor, .owner = editor);
}
