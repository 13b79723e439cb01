#include "modules/ui/metrics.h"

// In ems of the widget's text.
#define SWITCH_WIDTH 2.3f
#define FIELD_WIDTH 10.0f
#define KNOB_RADIUS 0.5f
#define TRACK_HEIGHT 0.33f
#define FIELD_PADDING 0.45f

#define THUMB_WIDTH 6.0f
#define LEAST_THUMB_HEIGHT 20.0f
#define TOOLTIP_TEXT_SHARE 0.85f

static float em_of(const rk_ui *ui, const rk_widget *widget) {
    if (widget->desc.text_size > 0) {
        return widget->desc.text_size;
    }
    const bool is_tip = ui->shown.widgets.items[widget->root].kind == RK_WIDGET_TOOLTIP;
    return widget->kind == RK_WIDGET_HEADING ? ui->theme.heading_size
                                             : ui->theme.text_size * (is_tip ? TOOLTIP_TEXT_SHARE : 1);
}

rk_text_style rk_widget_style(const rk_ui *ui, const rk_widget *widget) {
    const bool is_heading = widget->kind == RK_WIDGET_HEADING;
    const bool is_centred = widget->kind == RK_WIDGET_BUTTON || widget->kind == RK_WIDGET_BAR;
    const bool is_bare = widget->kind == RK_WIDGET_BAR || (!widget->is_on_panel && widget->kind < RK_WIDGET_BUTTON);
    return (rk_text_style){.size = em_of(ui, widget),
                           .align = is_centred && widget->desc.align == RK_ALIGN_START ? RK_ALIGN_CENTER
                                                                                       : widget->desc.align,
                           .font = is_heading ? ui->theme.heading_font : ui->theme.font,
                           .outline = is_bare ? ui->theme.outline : (rk_color){0},
                           .bold = widget->desc.bold || (is_heading && ui->theme.heading_font.id == 0)};
}

rk_vec2 rk_widget_text_size(const rk_ui *ui, const rk_widget *widget, float room) {
    rk_text_style style = rk_widget_style(ui, widget);
    style.width = room;
    return rk_typesetter_measure(ui->typesetter, widget->desc.text, &style);
}

static float given_or(float given, float usual) {
    return given != 0 ? rk_max(given, 0) : usual;
}

rk_vec2 rk_widget_padding(const rk_ui *ui, const rk_widget *widget) {
    const float padding = ui->theme.padding;
    rk_vec2 usual = {0};
    if (widget->kind == RK_WIDGET_TOOLTIP || widget->kind == RK_WIDGET_OVERLAY) {
        usual = (rk_vec2){padding * 0.6f, padding * 0.4f};
    } else if (rk_widget_has_panel(widget)) {
        usual = (rk_vec2){padding, padding};
    } else if (widget->kind >= RK_WIDGET_BUTTON) {
        usual = (rk_vec2){padding * (widget->kind == RK_WIDGET_BUTTON ? 1 : 0.7f), padding * 0.45f};
    }
    return (rk_vec2){given_or(widget->desc.padding, usual.x), given_or(widget->desc.padding, usual.y)};
}

float rk_widget_gap(const rk_ui *ui, const rk_widget *widget) {
    return given_or(widget->desc.gap, ui->theme.gap);
}

static float own_width(const rk_ui *ui, const rk_widget *widget) {
    return em_of(ui, widget) * (widget->kind == RK_WIDGET_TOGGLE ? SWITCH_WIDTH : FIELD_WIDTH);
}

float rk_control_width(const rk_ui *ui, const rk_widget *widget) {
    const float gap = widget->desc.text[0] != '\0' ? em_of(ui, widget) : 0;
    return widget->kind > RK_WIDGET_BUTTON ? own_width(ui, widget) + gap : 0;
}

float rk_caption_room(const rk_ui *ui, const rk_widget *widget) {
    const float inner = widget->size.x - 2 * rk_widget_padding(ui, widget).x;
    const float room = inner - rk_control_width(ui, widget);
    // Where room is short, a track or a field gives way before its caption is broken up.
    const float least = widget->kind > RK_WIDGET_TOGGLE ? rk_min(rk_widget_text_size(ui, widget, 0).x, inner / 2) : 1;
    return rk_max(room, rk_max(least, 1));
}

rk_rect rk_control_rect(const rk_ui *ui, const rk_widget *widget) {
    rk_rect rect = rk_rect_inset(widget->rect, rk_widget_padding(ui, widget));
    if (widget->kind == RK_WIDGET_TOGGLE) {
        rect.min.x = rect.max.x - own_width(ui, widget);
    } else if (widget->desc.text[0] != '\0') {
        rect.min.x += rk_caption_room(ui, widget) + em_of(ui, widget);
    }
    return rk_rect_around(rk_rect_center(rect), (rk_vec2){rk_rect_size(rect).x, em_of(ui, widget) * 1.25f});
}

rk_rect rk_slider_track(const rk_ui *ui, const rk_widget *slider) {
    const rk_rect rect = rk_control_rect(ui, slider);
    const float em = em_of(ui, slider);
    return rk_rect_around(rk_rect_center(rect),
                          (rk_vec2){rk_rect_size(rect).x - 2 * KNOB_RADIUS * em, TRACK_HEIGHT * em});
}

rk_rect rk_entry_window(const rk_ui *ui, const rk_widget *entry) {
    return rk_rect_inset(rk_control_rect(ui, entry), (rk_vec2){FIELD_PADDING * em_of(ui, entry), 0});
}

float rk_list_overflow(const rk_widget *list) {
    return rk_max(list->content_height - list->size.y, 0);
}

rk_rect rk_list_thumb(const rk_widget *list) {
    const float share = list->size.y / rk_max(list->content_height, 1);
    const float height = rk_min(rk_max(list->size.y * share, LEAST_THUMB_HEIGHT), list->size.y);
    const float top =
        list->rect.min.y + (list->size.y - height) * list->kept.scroll / rk_max(rk_list_overflow(list), 1);
    return (rk_rect){{list->rect.max.x - THUMB_WIDTH, top}, {list->rect.max.x, top + height}};
}
