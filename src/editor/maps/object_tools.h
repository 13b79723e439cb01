#pragma once
#include "editor/maps/object_shapes.h"

// Making and changing the objects of a board with the pointer and keys. Whoever calls holds a transaction open from a
// press to its end.

typedef enum rk_object_tool {
    RK_OBJECT_SELECT,
    RK_OBJECT_RECTANGLE,
    RK_OBJECT_ELLIPSE,
    RK_OBJECT_POINT,
    RK_OBJECT_POLYGON,
    RK_OBJECT_TILE,
} rk_object_tool;

typedef enum rk_object_drag {
    RK_OBJECT_DRAG_NONE,
    RK_OBJECT_DRAG_BOX,
    RK_OBJECT_DRAG_MOVE,
    RK_OBJECT_DRAG_CORNER,
    RK_OBJECT_DRAG_POINT,
    RK_OBJECT_DRAG_TURN,
    RK_OBJECT_DRAG_NEW,
} rk_object_drag;

/// A zeroed one is ready.
typedef struct rk_object_hand {
    rk_object_tool tool;
    RK_ARRAY(size_t) selected; ///< Places among the board's objects.
    rk_object_drag drag;
    size_t grip;        ///< The corner or point that is dragged.
    rk_map_object held; ///< As it was at the press. What it points to is gone.
    rk_area held_box;
    RK_ARRAY(rk_point) starts; ///< The positions of those that are moved.
    RK_ARRAY(rk_point) draft;  ///< Those of the polygon that is being drawn.
    json_t *clipboard;
} rk_object_hand;

void rk_object_hand_free(rk_object_hand *hand);
/// Drops what is selected or half drawn.
void rk_object_hand_clear(rk_object_hand *hand);
/// Drops from the selection what is gone, when there are that many objects.
void rk_object_hand_follow(rk_object_hand *hand, size_t count);
bool rk_object_hand_holds(const rk_object_hand *hand, size_t index);

void rk_object_hand_press(rk_object_hand *hand, const rk_object_board *board, const rk_viewport_pointer *pointer);
void rk_object_hand_drag(rk_object_hand *hand, const rk_object_board *board, const rk_viewport_pointer *pointer);
/// `pointer` is NULL for a drag that is cancelled.
void rk_object_hand_end(rk_object_hand *hand, const rk_object_board *board, const rk_viewport_pointer *pointer);
/// `pointer` may be NULL.
void rk_object_hand_draw(const rk_object_hand *hand, const rk_object_board *board, rk_sketch *sketch,
                         const rk_viewport_pointer *pointer);
/// Ends the polygon that is being drawn.
void rk_object_hand_finish(rk_object_hand *hand, const rk_object_board *board, bool is_closed);

// object_edits.c

/// True if it takes the key.
bool rk_object_hand_key(rk_object_hand *hand, const rk_object_board *board, const char *shortcut);
/// Takes a list of objects, gives them ids, adds them and selects them.
void rk_objects_add(rk_object_hand *hand, const rk_object_board *board, json_t *objects, const char *label);
/// Puts each selected object that far from its place in `starts`.
void rk_objects_move(const rk_object_hand *hand, const rk_object_board *board, rk_point by);
void rk_objects_note_starts(rk_object_hand *hand, const rk_object_board *board);
/// Takes an object of members that are to replace the object's own.
void rk_object_update(const rk_object_board *board, size_t index, json_t *members, const char *label);
/// Toggles flip bits of the selected tile objects.
void rk_objects_flip(const rk_object_hand *hand, const rk_object_board *board, uint32_t flips);
