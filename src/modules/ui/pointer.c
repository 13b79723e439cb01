#include "modules/ui/pointer.h"

#include "modules/ui/focus.h"
#include "modules/ui/layout.h"
#include "modules/ui/steering.h"
#include "runtime/game.h"

/// In lines of text.
#define SCROLL_PER_NOTCH 3

static rk_vec2 position_of(const rk_ui *ui) {
    return rk_cameras_from_window(RK_SERVICE(ui->game->frame.services, rk_cameras, NULL), ui->pointer.pixels);
}

rk_widget *rk_ui_under_pointer(rk_ui *ui) {
    if (ui->shown.roots.count == 0) {
        return NULL;
    }
    rk_ui_ensure_layout(ui);
    const rk_vec2 position = position_of(ui);
    for (size_t height = ui->shown.roots.count; height-- > 0;) {
        rk_widget *root = &ui->shown.widgets.items[ui->shown.roots.items[height]];
        rk_widget *found = NULL;
        RK_EACH_WITHIN(part, root) {
            const bool is_solid = part->takes_focus || rk_widget_has_panel(part) || part->kind == RK_WIDGET_LIST ||
                                  part->desc.tooltip != NULL;
            found = is_solid && rk_rect_contains(part->rect, position) && rk_rect_contains(part->clip, position)
                        ? part
                        : found;
        }
        if (found != NULL && root->kind != RK_WIDGET_TOOLTIP) {
            return rk_ui_is_covered(ui, root) ? NULL : found;
        }
    }
    return NULL;
}

rk_widget *rk_ui_control_under_pointer(rk_ui *ui) {
    rk_widget *widget = rk_ui_under_pointer(ui);
    while (widget != NULL && (!widget->takes_focus || widget->kind == RK_WIDGET_LIST)) {
        widget = rk_tree_parent(&ui->shown, widget);
    }
    return widget;
}

static void drag(rk_ui *ui, rk_widget *widget) {
    const rk_vec2 position = position_of(ui);
    if (widget->kind == RK_WIDGET_SLIDER) {
        const rk_rect track = rk_slider_track(ui, widget);
        rk_ui_note_deed(ui, widget, RK_DEED_SLIDE, (position.x - track.min.x) / rk_max(rk_rect_size(track).x, 1));
    } else if (widget->kind == RK_WIDGET_ENTRY) {
        const rk_text_style style = rk_widget_style(ui, widget);
        const float x = (position.x - rk_entry_window(ui, widget).min.x + widget->kept.scroll) / style.size;
        const rk_text_layout *layout = rk_typesetter_lay_out(ui->typesetter, widget->content, &style);
        rk_ui_note_deed(ui, widget, RK_DEED_SLIDE,
                        (float)rk_text_layout_offset_at(layout, (uint32_t)strlen(widget->content), x));
    } else if (widget->kind == RK_WIDGET_LIST) {
        const rk_rect thumb = rk_list_thumb(widget);
        const float room = rk_max(widget->size.y - rk_rect_size(thumb).y, 1);
        rk_ui_scroll(ui, widget, (position.y - ui->pointer.grip - thumb.min.y) / room * rk_list_overflow(widget));
    }
}

static void hear_move(void *user, const rk_mouse_moved *event, rk_delivery *delivery) {
    (void)delivery;
    rk_ui *ui = user;
    ui->pointer.pixels = event->position;
    // A window that opens under a resting pointer is told where that is.
    if (event->delta.x == 0 && event->delta.y == 0) {
        return;
    }
    ui->pointer.is_in_use = true;
    rk_widget *control = rk_ui_control_under_pointer(ui);
    rk_widget *pressed = rk_tree_find(&ui->shown, ui->pointer.pressed);
    if (pressed != NULL) {
        drag(ui, pressed);
    } else if (control != NULL && control->kind != RK_WIDGET_ENTRY && rk_ui_typing_entry(ui) == NULL) {
        // A nudge of the mouse must not take typing away, nor start it.
        rk_give_focus(&ui->shown, control, false);
    }
}

/// Returns the list whose scroll bar is under the pointer, or NULL.
static rk_widget *grip_scroll_bar(rk_ui *ui) {
    rk_widget *list = rk_ui_under_pointer(ui);
    if (list == NULL || list->kind != RK_WIDGET_LIST || rk_list_overflow(list) <= 0) {
        return NULL;
    }
    const rk_vec2 position = position_of(ui);
    const rk_rect thumb = rk_list_thumb(list);
    const bool is_on_thumb = position.y >= thumb.min.y && position.y < thumb.max.y;
    ui->pointer.grip = is_on_thumb ? position.y - thumb.min.y : rk_rect_size(thumb).y / 2;
    return position.x >= list->rect.max.x - RK_SCROLL_BAR_ROOM ? list : NULL;
}

static void begin_press(rk_ui *ui, rk_widget *control) {
    rk_widget *list = grip_scroll_bar(ui);
    ui->clicked_entry = 0;
    if (list != NULL) {
        ui->pointer.pressed = list->id;
        drag(ui, list);
    } else if (control != NULL) {
        const bool is_in_menu = ui->shown.widgets.items[control->root].kind == RK_WIDGET_MENU;
        const bool is_on_caption = position_of(ui).x < rk_control_rect(ui, control).min.x;
        rk_give_focus(&ui->shown, control, false);
        ui->clicked_entry = control->kind == RK_WIDGET_ENTRY && !is_in_menu ? control->id : 0;
        if (control->kind != RK_WIDGET_SLIDER || !is_on_caption) {
            ui->pointer.pressed = control->id;
            drag(ui, control);
        }
    }
}

static void hear_button(void *user, const rk_mouse_button_changed *event, rk_delivery *delivery) {
    (void)delivery;
    rk_ui *ui = user;
    if (event->button != RK_MOUSE_LEFT) {
        return;
    }
    const uint64_t pressed = ui->pointer.pressed;
    ui->pointer.pixels = event->position;
    ui->pointer.is_in_use = true;
    ui->pointer.pressed = 0;
    rk_widget *control = rk_ui_control_under_pointer(ui);
    if (event->is_down) {
        begin_press(ui, control);
    } else if (control != NULL && control->id == pressed && control->kind != RK_WIDGET_ENTRY) {
        rk_ui_note_deed(ui, control, RK_DEED_PRESS, 0);
    }
}

static void hear_wheel(void *user, const rk_mouse_scrolled *event, rk_delivery *delivery) {
    (void)delivery;
    rk_ui *ui = user;
    ui->pointer.pixels = event->position;
    rk_widget *widget = rk_ui_under_pointer(ui);
    const float distance = event->notches.y * SCROLL_PER_NOTCH * ui->theme.text_size;
    while (widget != NULL && (widget->kind != RK_WIDGET_LIST || !rk_ui_scroll(ui, widget, distance))) {
        widget = rk_tree_list_around(&ui->shown, widget);
    }
}

void rk_ui_listen_to_pointer(rk_ui *ui) {
    rk_events *events = ui->game->events;
    RK_SUBSCRIBE(events, rk_mouse_moved, hear_move, .user = ui, .owner = ui);
    RK_SUBSCRIBE(events, rk_mouse_button_changed, hear_button, .user = ui, .owner = ui);
    RK_SUBSCRIBE(events, rk_mouse_scrolled, hear_wheel, .user = ui, .owner = ui);
}
