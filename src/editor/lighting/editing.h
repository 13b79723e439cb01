#pragma once
#include "base/memory.h"
#include "modules/lighting/lighting.h"
#include <retick/editor/scenes.h>

// The model of the Lighting panel, which works on the active document. Each edit is one step, and a failure is told.

/// As game.json has it, saved or not.
rk_light_quality rk_editor_light_quality(const rk_editor *editor);
bool rk_editor_set_light_quality(rk_editor *editor, rk_light_quality quality);
/// Any but the first also switches the viewport's lighting on.
void rk_editor_preview_lights(rk_editor *editor, rk_light_preview preview);

/// Such as "Torch".
const char *rk_light_preset_title(rk_light_preset preset, rk_arena *arena);
/// In the middle of the view, and selected.
bool rk_editor_add_light(rk_editor *editor, rk_light_preset preset);

// ambients.c

/// The project's own presets are the prefabs here whose roots have an `rk_ambient`.
#define RK_AMBIENT_PRESET_FOLDER "lighting/"

typedef struct rk_ambient_choice {
    const char *title;
    rk_ambient ambient;
    bool is_whole; ///< It gives the layers and shadows too, as the project's own do.
} rk_ambient_choice;

/// The engine's presets and then the project's, in `arena`.
const rk_ambient_choice *rk_ambient_choices(rk_editor *editor, rk_arena *arena, size_t *count);
/// The entity whose ambient counts, or 0.
rk_handle rk_ambient_entity(const rk_editor *editor);
bool rk_ambient_is_in_use(const rk_editor *editor, const rk_ambient_choice *choice);
/// Adds an entity for it if there is no ambient.
bool rk_ambient_use(rk_editor *editor, const rk_ambient_choice *choice);
/// Writes the ambient as a new preset. This is no step, and a failure is not told.
bool rk_ambient_save(rk_editor *editor, const char *name, rk_error *err);
