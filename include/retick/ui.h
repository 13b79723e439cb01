#pragma once
#include <retick/keys.h>
#include <retick/math/rect.h>
#include <retick/requests.h>
#include <retick/sprite.h>
#include <retick/text.h>

// Menus and HUDs, in immediate mode: a frame shows what it calls for, and nothing else. docs/ui.md has the rules.
//
//     rk_ui_menu(ui, "Paused");
//     if (rk_ui_button(ui, "Resume", .tooltip = "Back to the fight") || rk_ui_wants_back(ui)) { ... }
//     rk_ui_end(ui);

/// The service. One for the game; use it on the game thread.
typedef struct rk_ui rk_ui;

typedef enum rk_anchor {
    RK_ANCHOR_USUAL, ///< The centre for a menu, the bottom for what is in the world, and the top left for the rest.
    RK_ANCHOR_TOP_LEFT,
    RK_ANCHOR_TOP,
    RK_ANCHOR_TOP_RIGHT,
    RK_ANCHOR_LEFT,
    RK_ANCHOR_CENTER,
    RK_ANCHOR_RIGHT,
    RK_ANCHOR_BOTTOM_LEFT,
    RK_ANCHOR_BOTTOM,
    RK_ANCHOR_BOTTOM_RIGHT,
} rk_anchor;

/// What the last arguments of each widget fill in: first its text, then any members by name. Zero means the default,
/// and lengths are in screen units. Nothing that it points to is kept.
typedef struct rk_ui_desc {
    char first_;      ///< The macros'.
    const char *text; ///< A caption, or a container's title.
    uint64_t id;      ///< Tells apart widgets of one text whose order can change, as in a list that is sorted.
    rk_vec2 size;     ///< A side of 0 fits the content.
    float grow;       ///< Its share of the spare room in its row or column. An outermost one takes the whole width.
    rk_align align;   ///< Of its text or, from left to right, of what it holds.
    const char *tooltip;
    rk_key key;       ///< Presses a button, card or toggle, or shows and hides an overlay.
    bool is_disabled; ///< With all that it holds.
    bool is_default;  ///< Has the focus when its menu opens.

    float text_size;
    rk_color color; ///< Of its text, a bar's fill, or an image's tint.
    bool bold;
    bool literal;              ///< As in `rk_text_style`,
    const char *const *values; ///< and so is this.

    float gap, padding; ///< Between and around what a container holds. Below 0 means none.
    uint32_t columns;   ///< Of a grid. 0 means 2.
    float min, max;     ///< Of a slider. If they are equal, 0 and 1.
    float step;         ///< Of a slider. With 0 the mouse moves it freely, and keys by a twentieth.
    bool is_secret;     ///< An entry shows a star for each character.
    rk_region source;   ///< The part of an image to show.

    // These count only for a widget that no other holds.
    rk_anchor anchor; ///< Where it lies in its area, or which of its points lies at its place in the world.
    rk_vec2 offset;   ///< From there.
    rk_rect area;     ///< Such as one part of a split screen. An empty one means the whole picture.
    bool is_in_world; ///< Puts it where `screen` shows `position`.
    rk_vec2 position;
    uint32_t screen;
    int32_t order;   ///< Higher lies on top, and of equals a menu does. Overlays lie over all that is not one.
    uint32_t player; ///< Whose menu it is.
    bool is_shared;  ///< The menu is every local player's.
    bool is_hidden;  ///< An overlay starts hidden.
} rk_ui_desc;

// Containers. Each holds what is called for until its `rk_ui_end`.

/// A panel that takes its player's input from the game, and has a focus that their keys and gamepad move.
#define rk_ui_menu(...) RK_UI_CALL_(rk_ui_menu_, __VA_ARGS__, )
/// A column on a background.
#define rk_ui_panel(...) RK_UI_CALL_(rk_ui_panel_, __VA_ARGS__, )
#define rk_ui_column(...) RK_UI_CALL_(rk_ui_column_, __VA_ARGS__, )
#define rk_ui_row(...) RK_UI_CALL_(rk_ui_row_, __VA_ARGS__, )
/// Columns of one width, filled row by row.
#define rk_ui_grid(...) RK_UI_CALL_(rk_ui_grid_, __VA_ARGS__, )
/// A column that scrolls if it is higher than its `size`, or than there is room for.
#define rk_ui_list(...) RK_UI_CALL_(rk_ui_list_, __VA_ARGS__, )
/// A button that holds a column. Returns whether it was pressed, and needs its `rk_ui_end` either way.
#define rk_ui_card(...) RK_UI_CALL_(rk_ui_card_, __VA_ARGS__, )
/// A panel that is named by its text, and is stacked with the other overlays of its anchor. Returns false, and needs no
/// `rk_ui_end`, while it is hidden.
#define rk_ui_overlay(...) RK_UI_CALL_(rk_ui_overlay_, __VA_ARGS__, )
RK_API void rk_ui_end(rk_ui *ui);

// Widgets.

#define rk_ui_label(...) RK_UI_CALL_(rk_ui_label_, __VA_ARGS__, )
#define rk_ui_heading(...) RK_UI_CALL_(rk_ui_heading_, __VA_ARGS__, )
/// Empty room, of a `size` or with a `grow`.
#define rk_ui_space(...) RK_UI_CALL_(rk_ui_space_, __VA_ARGS__, )
/// Returns whether it was pressed.
#define rk_ui_button(...) RK_UI_CALL_(rk_ui_button_, __VA_ARGS__, )
/// `rk_ui_image(ui, ASSET_ICON_PNG)`. It keeps its proportions.
#define rk_ui_image(...) RK_UI_CALL_WITH_(rk_ui_image_, __VA_ARGS__, )
/// `rk_ui_bar(ui, share)`, from 0 to 1.
#define rk_ui_bar(...) RK_UI_CALL_WITH_(rk_ui_bar_, __VA_ARGS__, )
/// `rk_ui_toggle(ui, &is_on, "Rain")`. Returns whether it changed the value.
#define rk_ui_toggle(...) RK_UI_CALL_WITH_(rk_ui_toggle_, __VA_ARGS__, )
/// `rk_ui_slider(ui, &volume, "Music")`. Returns whether it changed the value.
#define rk_ui_slider(...) RK_UI_CALL_WITH_(rk_ui_slider_, __VA_ARGS__, )
/// `rk_ui_entry(ui, name, sizeof name, "Name")` edits one line of UTF-8 in place. Returns true when it is confirmed.
#define rk_ui_entry(...) RK_UI_CALL_ENTRY_(__VA_ARGS__, )

/// Inside a menu: whether its player has pressed Escape, or East or Start on a gamepad.
RK_API bool rk_ui_wants_back(const rk_ui *ui);
/// Whether a player who had no menu open has pressed Escape or Start.
RK_API bool rk_ui_wants_menu(const rk_ui *ui, uint32_t player);
/// A text that lasts for this frame, for `values`.
RK_API const char *rk_ui_format(rk_ui *ui, const char *format, ...) RK_PRINTF(2, 3);
RK_API void rk_ui_show_overlay(rk_ui *ui, const char *name, bool is_shown);
/// The zero reference means the default theme.
RK_API void rk_ui_set_theme(rk_ui *ui, rk_theme_ref theme);

// What the macros above are made of.

#define RK_UI_DESC_(...) (&(const rk_ui_desc){.first_ = 0, __VA_ARGS__})
#define RK_UI_CALL_(function, ui, ...) function((ui), RK_UI_DESC_(__VA_ARGS__))
#define RK_UI_CALL_WITH_(function, ui, value, ...) function((ui), (value), RK_UI_DESC_(__VA_ARGS__))
#define RK_UI_CALL_ENTRY_(ui, buffer, size, ...) rk_ui_entry_((ui), (buffer), (size), RK_UI_DESC_(__VA_ARGS__))

RK_API void rk_ui_menu_(rk_ui *ui, const rk_ui_desc *desc);
RK_API void rk_ui_panel_(rk_ui *ui, const rk_ui_desc *desc);
RK_API void rk_ui_column_(rk_ui *ui, const rk_ui_desc *desc);
RK_API void rk_ui_row_(rk_ui *ui, const rk_ui_desc *desc);
RK_API void rk_ui_grid_(rk_ui *ui, const rk_ui_desc *desc);
RK_API void rk_ui_list_(rk_ui *ui, const rk_ui_desc *desc);
RK_API bool rk_ui_card_(rk_ui *ui, const rk_ui_desc *desc);
RK_API bool rk_ui_overlay_(rk_ui *ui, const rk_ui_desc *desc);
RK_API void rk_ui_label_(rk_ui *ui, const rk_ui_desc *desc);
RK_API void rk_ui_heading_(rk_ui *ui, const rk_ui_desc *desc);
RK_API void rk_ui_space_(rk_ui *ui, const rk_ui_desc *desc);
RK_API bool rk_ui_button_(rk_ui *ui, const rk_ui_desc *desc);
RK_API void rk_ui_image_(rk_ui *ui, rk_image_ref image, const rk_ui_desc *desc);
RK_API void rk_ui_bar_(rk_ui *ui, float share, const rk_ui_desc *desc);
RK_API bool rk_ui_toggle_(rk_ui *ui, bool *is_on, const rk_ui_desc *desc);
RK_API bool rk_ui_slider_(rk_ui *ui, float *value, const rk_ui_desc *desc);
RK_API bool rk_ui_entry_(rk_ui *ui, char *buffer, size_t size, const rk_ui_desc *desc);
