// The one list of built-in models. Each adds itself as a plugin would, and may use those before it.
#include "editor/features.h"

#include "editor/assets/assets.h"
#include "editor/assets/browser.h"
#include "editor/core/console.h"
#include "editor/core/history.h"
#include "editor/dock/dock.h"
#include "editor/documents/documents.h"
#include "editor/documents/recovery.h"
#include "editor/export/exporting.h"
#include "editor/hierarchy/entity_commands.h"
#include "editor/hierarchy/tree.h"
#include "editor/inspector/inspection.h"
#include "editor/lighting/lighting.h"
#include "editor/maps/maps.h"
#include "editor/palette/palette.h"
#include "editor/particles/particles.h"
#include "editor/play/play.h"
#include "editor/plugins/crashes.h"
#include "editor/plugins/plugins.h"
#include "editor/prefabs/library.h"
#include "editor/prefabs/prefab_commands.h"
#include "editor/profiler/profiler.h"
#include "editor/project/edit_game.h"
#include "editor/scenes/edit_world.h"
#include "editor/scenes/lines.h"
#include "editor/scenes/marks.h"
#include "editor/scenes/outline.h"
#include "editor/scenes/selection.h"
#include "editor/scripts/scripts.h"
#include "editor/settings/user_settings.h"
#include "editor/shell/editing.h"
#include "editor/sprites/sprites.h"
#include "editor/timeline/timeline.h"
#include "editor/viewport/icons.h"
#include "editor/viewport/viewport.h"

rk_editor *rk_editor_open(const rk_editor_desc *desc, rk_error *err) {
    rk_editor *editor = rk_editor_create(desc, err);
    if (editor == NULL) {
        return NULL;
    }
    rk_editor_add_console(editor);
    rk_editor_add_user_settings(editor);
    rk_editor_add_dock(editor);
    rk_editor_add_editing_commands(editor);
    rk_editor_add_palette_providers(editor);
    rk_editor_add_history(editor);
    rk_editor_add_documents(editor);
    rk_editor_add_recovery(editor);
    rk_editor_take_crash_note(editor);
    if (!rk_editor_add_edit_game(editor, err)) {
        rk_editor_close(editor);
        return NULL;
    }
    rk_editor_add_assets(editor);
    rk_editor_add_scripts(editor);
    rk_editor_add_plugins(editor);
    rk_editor_add_prefab_library(editor);
    rk_editor_add_outlines(editor);
    rk_editor_add_marks(editor);
    rk_editor_add_selection(editor);
    rk_editor_add_entity_lines(editor);
    rk_editor_add_edit_world(editor);
    rk_editor_add_entity_icons(editor);
    rk_editor_add_play(editor);
    rk_editor_add_timeline(editor);
    rk_editor_add_profiler(editor);
    rk_editor_add_viewport(editor);
    rk_editor_add_entity_tree(editor);
    rk_editor_add_entity_commands(editor);
    rk_editor_add_prefab_commands(editor);
    rk_editor_add_inspection(editor);
    rk_editor_add_map_editing(editor);
    rk_editor_add_asset_browser(editor);
    rk_editor_add_sprite_editing(editor);
    rk_editor_add_particle_editing(editor);
    rk_editor_add_lighting_editing(editor);
    rk_editor_add_exporting(editor);
    return editor;
}
