#pragma once
#include "modules/ui/ui.h"

// The sizes and places of a widget's parts, on which layout, painting and the pointer must agree.

/// What a list keeps free at its right for its scroll bar.
#define RK_SCROLL_BAR_ROOM 14.0f

/// With no `width`.
rk_text_style rk_widget_style(const rk_ui *ui, const rk_widget *widget);
/// The size of its text when that has so much room. 0 means any.
rk_vec2 rk_widget_text_size(const rk_ui *ui, const rk_widget *widget, float room);
/// What is left clear at each side of its content.
rk_vec2 rk_widget_padding(const rk_ui *ui, const rk_widget *widget);
float rk_widget_gap(const rk_ui *ui, const rk_widget *widget);
/// What a toggle's switch, a slider's track or an entry's field adds to the width of its caption. 0 for others.
float rk_control_width(const rk_ui *ui, const rk_widget *widget);
/// How wide its text may be, once it has its width.
float rk_caption_room(const rk_ui *ui, const rk_widget *widget);

// These need the layout.

rk_rect rk_control_rect(const rk_ui *ui, const rk_widget *widget);
/// Along which the middle of the knob moves.
rk_rect rk_slider_track(const rk_ui *ui, const rk_widget *slider);
/// Through which the text shows.
rk_rect rk_entry_window(const rk_ui *ui, const rk_widget *entry);
/// How far it can scroll.
float rk_list_overflow(const rk_widget *list);
rk_rect rk_list_thumb(const rk_widget *list);

RK_INLINE rk_rect rk_rect_inset(rk_rect rect, rk_vec2 by) {
    return (rk_rect){rk_vec2_add(rect.min, by), rk_vec2_sub(rect.max, by)};
}

RK_INLINE rk_rect rk_rect_shared(rk_rect a, rk_rect b) {
    return (rk_rect){{rk_max(a.min.x, b.min.x), rk_max(a.min.y, b.min.y)},
                     {rk_min(a.max.x, b.max.x), rk_min(a.max.y, b.max.y)}};
}
