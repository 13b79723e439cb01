#pragma once
#include "base/array.h"
#include "base/map.h"
#include "base/memory.h"
#include <retick/ui.h>

// What one frame called for. Input acts on the tree that is shown, and the next frame's calls hear of it by their ids.

typedef enum rk_widget_kind {
    RK_WIDGET_COLUMN,
    RK_WIDGET_ROW,
    RK_WIDGET_GRID,
    RK_WIDGET_LIST,
    RK_WIDGET_PANEL,
    RK_WIDGET_MENU,
    RK_WIDGET_OVERLAY,
    RK_WIDGET_TOOLTIP,
    RK_WIDGET_CARD, ///< The last container.
    RK_WIDGET_LABEL,
    RK_WIDGET_HEADING,
    RK_WIDGET_SPACE,
    RK_WIDGET_IMAGE,
    RK_WIDGET_BAR,
    RK_WIDGET_BUTTON, ///< The first control.
    RK_WIDGET_TOGGLE,
    RK_WIDGET_SLIDER,
    RK_WIDGET_ENTRY,
} rk_widget_kind;

/// What passes from a widget to the one with its id in the next frame.
typedef struct rk_widget_memory {
    uint64_t focus;       ///< Of an outermost one: the id of the widget that has it.
    uint32_t focus_place; ///< How many that can take the focus came before it, for when it goes.
    bool reveals_focus;   ///< Lists are to scroll to it.
    float scroll;         ///< Down a list, or along an entry.
    uint32_t caret;
} rk_widget_memory;

typedef struct rk_widget {
    rk_widget_kind kind;
    uint64_t id;
    uint32_t parent, root; ///< An outermost widget is its own.
    uint32_t span;         ///< How many widgets it is, with all that it holds. Those follow it.
    rk_ui_desc desc;       ///< Its text and tooltip are the tree's, as they are shown. The text is never NULL.
    rk_image_ref image;
    float share;          ///< How far a bar, slider or toggle is on.
    const char *content;  ///< Of an entry, as it is shown.
    uint32_t shown_caret; ///< The byte of `content` that the caret is before.
    bool takes_focus;
    bool is_on_panel; ///< Rather than straight over the game.
    rk_widget_memory kept;

    // From the layout.
    rk_vec2 natural, size;
    rk_vec2 picture_size; ///< Of an image's source.
    float content_height;
    bool can_shrink; ///< It is, or holds, a list.
    rk_rect rect, clip;
} rk_widget;

/// A zeroed one is empty.
typedef struct rk_widget_tree {
    RK_ARRAY(rk_widget) widgets;
    RK_ARRAY(uint32_t) roots; ///< From back to front.
    rk_map index_by_id, twins_by_id;
    rk_arena texts;
} rk_widget_tree;

#define RK_EACH_CHILD(child, widget)                                                                                   \
    for (rk_widget * (child) = (widget) + 1; (child) < (widget) + (widget)->span; (child) += (child)->span)
/// The widget itself, and all that it holds at any depth.
#define RK_EACH_WITHIN(part, widget) for (rk_widget * (part) = (widget); (part) < (widget) + (widget)->span; (part)++)

RK_INLINE bool rk_widget_is_container(const rk_widget *widget) {
    return widget->kind <= RK_WIDGET_CARD;
}

RK_INLINE bool rk_widget_has_panel(const rk_widget *widget) {
    return widget->kind >= RK_WIDGET_PANEL && widget->kind <= RK_WIDGET_CARD;
}

/// Adds a widget inside `parent`, or outermost if that is NULL. `name` goes into its id. It lasts until the next call.
rk_widget *rk_tree_add(rk_widget_tree *tree, const rk_widget *parent, rk_widget_kind kind, const char *name,
                       const rk_ui_desc *desc);
/// Each returns NULL if there is none.
rk_widget *rk_tree_find(const rk_widget_tree *tree, uint64_t id);
rk_widget *rk_tree_parent(const rk_widget_tree *tree, const rk_widget *widget);
rk_widget *rk_tree_list_around(const rk_widget_tree *tree, const rk_widget *widget);
/// Keeps the memory.
void rk_tree_clear(rk_widget_tree *tree);
void rk_tree_free(rk_widget_tree *tree);
