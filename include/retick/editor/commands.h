#pragma once
#include <retick/editor/editor.h>

/// Something that the maker can do. It is in the palette, and can be given a shortcut.
typedef struct rk_editor_command_desc {
    const char *id; ///< Such as "file.save". The maker's own shortcut is kept under it.
    void *user;
    const char *title;
    void (*run)(rk_editor *editor, void *user);
    // The rest may be left out.
    const char *menu; ///< Such as "Edit" or "View/Panels".
    int32_t section;  ///< Lower ones come first in the menu, with a line between.
    /// Such as "Ctrl+Shift+P", "F5" or "Ctrl+comma", with GDK's names for keys. A space parts several. The widget with
    /// the focus has the first claim on any but a function key.
    const char *shortcut;
    const char *icon;
    bool is_in_app_bar; ///< As a button, which needs `icon`.
    bool is_global;     ///< Its shortcut works even in a widget that keeps the keys, as a running game does.
    /// These three are asked often, so keep them quick. `rk_editor_wake` has them asked again.
    bool (*is_enabled)(rk_editor *editor, void *user);
    bool (*is_checked)(rk_editor *editor, void *user);
    /// Stands in for `title`, and is copied. NULL hides the command.
    const char *(*title_now)(rk_editor *editor, void *user);
} rk_editor_command_desc;

RK_API void rk_editor_add_command(rk_editor *editor, const rk_editor_command_desc *desc);
/// False if there is no such command, or it is disabled.
RK_API bool rk_editor_run_command(rk_editor *editor, const char *id);

/// One search of the command palette.
typedef struct rk_palette rk_palette;

typedef struct rk_palette_provider_desc {
    const char *id;
    void *user;
    /// Calls `rk_palette_offer` for all that it has, at each key press. The palette does the matching.
    void (*list)(rk_editor *editor, void *user, rk_palette *palette);
    void (*choose)(rk_editor *editor, void *user, const char *key);
    char prefix; ///< A search that starts with it asks this provider alone. May be 0.
} rk_palette_provider_desc;

/// Its strings are copied.
typedef struct rk_palette_item {
    const char *key; ///< For `choose`.
    const char *title;
    const char *detail; ///< May be NULL, as may the next.
    const char *icon;
} rk_palette_item;

RK_API void rk_editor_add_palette_provider(rk_editor *editor, const rk_palette_provider_desc *desc);
RK_API void rk_palette_offer(rk_palette *palette, const rk_palette_item *item);

/// Asks to be shown a file, or a line of one. `place.file` is absolute or starts from the project. The handler that
/// shows it cancels the delivery. The editor's last resorts have priorities below 0.
RK_EVENT(rk_file_wanted, { rk_place place; });
/// The same for an entity, as a Console entry names it.
RK_EVENT(rk_entity_wanted, { const char *entity; });
