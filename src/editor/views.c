// The one list of built-in views. Panels of one side start in this order.
#include "editor/views.h"

#include "editor/assets/assets.h"
#include "editor/assets/browser.h"
#include "editor/console/filter.h"
#include "editor/export/exporting.h"
#include "editor/hierarchy/hierarchy_view.h"
#include "editor/history/history_view.h"
#include "editor/inspector/inspector_view.h"
#include "editor/lighting/lighting.h"
#include "editor/maps/maps.h"
#include "editor/palette/palette.h"
#include "editor/particles/particles.h"
#include "editor/play/play_view.h"
#include "editor/plugins/plugins_view.h"
#include "editor/prefabs/prefab_commands.h"
#include "editor/profiler/profiler_view.h"
#include "editor/project_settings/game_settings.h"
#include "editor/scripts/scripts.h"
#include "editor/settings/settings_view.h"
#include "editor/shell/shell.h"
#include "editor/sprites/sprites.h"
#include "editor/timeline/timeline_view.h"
#include "editor/viewport/viewport_view.h"

void rk_editor_add_views(rk_editor *editor) {
    rk_editor_add_shell_commands(editor);
    rk_editor_add_palette_view(editor);
    rk_editor_add_viewport_view(editor);
    rk_editor_add_assets_view(editor);
    rk_editor_add_console_view(editor);
    rk_editor_add_hierarchy_view(editor);
    rk_editor_add_prefabs_view(editor);
    rk_editor_add_inspector_view(editor);
    rk_editor_add_history_view(editor);
    rk_editor_add_game_panel(editor);
    rk_editor_add_timeline_panel(editor);
    rk_editor_add_profiler_panel(editor);
    rk_editor_add_map_views(editor);
    rk_editor_add_asset_browser_views(editor);
    rk_editor_add_sprite_views(editor);
    rk_editor_add_particle_views(editor);
    rk_editor_add_lighting_views(editor);
    rk_editor_add_plugins_panel(editor);
    rk_editor_add_settings_view(editor);
    rk_editor_add_code_view(editor);
    rk_editor_add_outside_editor(editor);
    rk_editor_add_project_settings_view(editor);
    rk_editor_add_export_view(editor);
}
