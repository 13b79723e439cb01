#include "modules/ui/looks.h"

#include "modules/ui/brush.h"
#include "modules/ui/layout.h"
#include "modules/ui/pointer.h"
#include "modules/ui/steering.h"
#include <math.h>

/// A radius that makes a box's ends half circles.
#define ROUND 1000.0f
#define FOCUS_RIM 2.0f
#define FLASH_SECONDS 0.1
#define BLINK_SECONDS 1.0

typedef struct easel {
    rk_ui *ui;
    const rk_theme *theme;
    rk_brush brush;
    const rk_widget *hovered, *typed_in;
    uint64_t focus; ///< In the outermost widget that is being painted.
} easel;

static rk_color color_or(const rk_widget *widget, rk_color usual) {
    return widget->desc.color.a != 0 ? widget->desc.color : usual;
}

static rk_color accent_of(const easel *own, const rk_widget *widget) {
    return widget->desc.is_disabled ? own->theme->faint_text : own->theme->accent;
}

static void paint_surface(const easel *own, rk_rect rect, rk_image_ref image, rk_color color, float radius) {
    const rk_theme *theme = own->theme;
    if (image.id != 0) {
        rk_brush_image(&own->brush, rect, image, (rk_region){0}, color, theme->image_border, theme->image_scale);
        return;
    }
    rk_brush_box(&own->brush, rect, (rk_box_look){color, radius});
    if (theme->border > 0) {
        rk_brush_box(&own->brush, rect, (rk_box_look){theme->edge, radius, theme->border});
    }
}

static void paint_panel(const easel *own, const rk_widget *panel) {
    const rk_theme *theme = own->theme;
    const bool is_small = panel->kind == RK_WIDGET_TOOLTIP || panel->kind == RK_WIDGET_OVERLAY;
    const float radius = theme->radius * (is_small ? 1 : 1.5f);
    const float lift = theme->padding * (panel->kind == RK_WIDGET_MENU ? 1 : 0.4f);
    if (!panel->is_on_panel && lift > 0) {
        const rk_vec2 drop = {0, lift / 4};
        rk_brush_box(&own->brush, (rk_rect){rk_vec2_add(panel->rect.min, drop), rk_vec2_add(panel->rect.max, drop)},
                     (rk_box_look){theme->shadow, radius, .softness = lift});
    }
    paint_surface(own, panel->rect, theme->panel_image, panel->kind == RK_WIDGET_TOOLTIP ? theme->well : theme->panel,
                  radius);
}

static void paint_control(const easel *own, const rk_widget *control) {
    const rk_ui *ui = own->ui;
    const bool has_focus = control->id == own->focus || control == own->typed_in;
    const bool is_flashing = control->id == ui->flashed && rk_ui_now(ui) - ui->flashed_at < FLASH_SECONDS;
    const bool is_down = (is_flashing || (control->id == ui->pointer.pressed && control == own->hovered)) &&
                         control->kind <= RK_WIDGET_BUTTON;
    rk_color color = has_focus || control == own->hovered ? own->theme->highlight : own->theme->control;
    color = is_down ? own->theme->well : color;
    color.a = control->desc.is_disabled ? color.a / 2 : color.a;
    paint_surface(own, control->rect, own->theme->control_image, color, own->theme->radius);
    if (has_focus) {
        rk_brush_box(&own->brush, control->rect, (rk_box_look){own->theme->accent, own->theme->radius, FOCUS_RIM});
    }
}

static void paint_caption(const easel *own, const rk_widget *widget) {
    const rk_theme *theme = own->theme;
    if (widget->desc.text[0] == '\0') {
        return;
    }
    rk_text_style style = rk_widget_style(own->ui, widget);
    style.width = rk_caption_room(own->ui, widget);
    const bool is_mirrored = rk_typesetter_lay_out(own->ui->typesetter, widget->desc.text, &style)->is_right_to_left;
    style.pivot = (rk_vec2){rk_align_share(style.align, is_mirrored), 0.5f};
    const rk_vec2 at = {widget->rect.min.x + rk_widget_padding(own->ui, widget).x + style.width * style.pivot.x,
                        rk_rect_center(widget->rect).y};
    rk_color color = widget->kind == RK_WIDGET_HEADING ? theme->heading : theme->text;
    color = widget->kind == RK_WIDGET_BAR ? color : color_or(widget, color);
    rk_typesetter_paint(own->ui->typesetter, widget->desc.text, &style, (rk_transform){at, 0, {1, 1}},
                        widget->desc.is_disabled ? theme->faint_text : color, (rk_depth){0});
}

static float roundness(const easel *own) {
    return own->theme->radius > 0 ? ROUND : 0;
}

static void paint_gauge(const easel *own, rk_rect rect, float share, rk_color color) {
    rk_brush_box(&own->brush, rect, (rk_box_look){own->theme->well, roundness(own)});
    rect.max.x = rect.min.x + rk_rect_size(rect).x * share;
    rk_brush_box(&own->brush, rect, (rk_box_look){color, roundness(own)});
}

static void paint_knob(const easel *own, const rk_widget *widget, rk_vec2 center, float side) {
    const rk_color color = widget->desc.is_disabled ? own->theme->faint_text : own->theme->text;
    center = (rk_vec2){rk_round(center.x - side / 2) + rk_round(side) / 2,
                       rk_round(center.y - side / 2) + rk_round(side) / 2};
    rk_brush_box(&own->brush, rk_rect_around(center, (rk_vec2){rk_round(side), rk_round(side)}),
                 (rk_box_look){color, roundness(own)});
}

static void paint_switch(const easel *own, const rk_widget *toggle) {
    const rk_rect rect = rk_control_rect(own->ui, toggle);
    const float height = rk_rect_size(rect).y;
    paint_gauge(own, rect, toggle->share, accent_of(own, toggle));
    const float x = toggle->share > 0 ? rect.max.x - height / 2 : rect.min.x + height / 2;
    paint_knob(own, toggle, (rk_vec2){x, rk_rect_center(rect).y}, height * 0.72f);
}

static void paint_track(const easel *own, const rk_widget *slider) {
    const rk_rect track = rk_slider_track(own->ui, slider);
    paint_gauge(own, track, slider->share, accent_of(own, slider));
    paint_knob(own, slider, (rk_vec2){track.min.x + rk_rect_size(track).x * slider->share, rk_rect_center(track).y},
               rk_widget_style(own->ui, slider).size);
}

static void paint_field(easel *own, rk_widget *entry) {
    const rk_ui *ui = own->ui;
    rk_text_style style = rk_widget_style(ui, entry);
    style.pivot.y = 0.5f;
    const rk_rect field = rk_rect_inset(rk_control_rect(ui, entry), (rk_vec2){0, -style.size / 5});
    const rk_rect window = rk_entry_window(ui, entry);
    const rk_text_layout *layout = rk_typesetter_lay_out(ui->typesetter, entry->content, &style);
    const float caret = rk_text_layout_caret(layout, entry->shown_caret) * style.size;
    const float overflow = layout->size.x * style.size - rk_rect_size(window).x;
    const float scroll = rk_clamp(entry->kept.scroll, caret - rk_rect_size(window).x, caret);
    entry->kept.scroll = overflow > 0 ? rk_clamp(scroll, 0, overflow) : (layout->is_right_to_left ? overflow : 0);
    const rk_vec2 start = {window.min.x - entry->kept.scroll, rk_rect_center(window).y};

    rk_brush_box(&own->brush, field, (rk_box_look){own->theme->well, own->theme->radius * 0.6f});
    rk_brush_clip(&own->brush, rk_rect_shared(entry->clip, rk_rect_inset(field, (rk_vec2){style.size / 4, 0})));
    rk_typesetter_paint(ui->typesetter, entry->content, &style, (rk_transform){start, 0, {1, 1}},
                        entry->desc.is_disabled ? own->theme->faint_text : own->theme->text, (rk_depth){0});
    const rk_color accent = own->theme->accent;
    const float x = start.x + caret;
    if (entry->id == ui->spelled_entry) {
        const float left = entry->kept.caret > 0 ? x - style.size * 0.65f : x;
        rk_brush_box(&own->brush, (rk_rect){{left, window.max.y - 2}, {left + style.size * 0.65f, window.max.y}},
                     (rk_box_look){accent});
    } else if (entry == own->typed_in && fmod(rk_ui_now(ui), BLINK_SECONDS) < BLINK_SECONDS * 0.65) {
        rk_brush_box(&own->brush, (rk_rect){{x - 1, window.min.y}, {x + 1, window.max.y}}, (rk_box_look){accent});
    }
}

static void paint_scroll_bar(const easel *own, const rk_widget *list) {
    if (rk_list_overflow(list) < 1) {
        return;
    }
    const rk_rect thumb = rk_list_thumb(list);
    const bool is_active = list->id == own->focus || list->id == own->ui->pointer.pressed;
    rk_brush_box(&own->brush, (rk_rect){{thumb.min.x, list->rect.min.y}, list->rect.max},
                 (rk_box_look){own->theme->well, roundness(own)});
    rk_brush_box(&own->brush, thumb,
                 (rk_box_look){is_active ? own->theme->accent : own->theme->faint_text, roundness(own)});
}

static void paint_image(const easel *own, const rk_widget *image) {
    const float scale = rk_min(image->size.x / image->picture_size.x, image->size.y / image->picture_size.y);
    const rk_rect rect = rk_rect_around(rk_rect_center(image->rect), rk_vec2_scale(image->picture_size, scale));
    rk_brush_image(&own->brush, rect, image->image, image->desc.source, color_or(image, RK_WHITE), 0, 1);
}

static void paint_widget(easel *own, rk_widget *widget) {
    rk_brush_clip(&own->brush, widget->clip);
    if (widget->kind >= RK_WIDGET_BUTTON || widget->kind == RK_WIDGET_CARD) {
        paint_control(own, widget);
    } else if (rk_widget_has_panel(widget)) {
        paint_panel(own, widget);
    } else if (widget->kind == RK_WIDGET_LIST) {
        paint_scroll_bar(own, widget);
    } else if (widget->kind == RK_WIDGET_IMAGE) {
        paint_image(own, widget);
    } else if (widget->kind == RK_WIDGET_BAR) {
        paint_gauge(own, widget->rect, widget->share, color_or(widget, accent_of(own, widget)));
    }
    if (!rk_widget_is_container(widget) && widget->kind != RK_WIDGET_IMAGE && widget->kind != RK_WIDGET_SPACE) {
        paint_caption(own, widget);
    }
    if (widget->kind == RK_WIDGET_TOGGLE) {
        paint_switch(own, widget);
    } else if (widget->kind == RK_WIDGET_SLIDER) {
        paint_track(own, widget);
    } else if (widget->kind == RK_WIDGET_ENTRY) {
        paint_field(own, widget);
    }
}

/// A menu dims the game behind it, unless it has only a corner of a picture in which others play on.
static void paint_veil(easel *own, const rk_widget *menu) {
    if (!rk_rect_is_empty(menu->desc.area) || (menu->desc.anchor == RK_ANCHOR_USUAL && !menu->desc.is_in_world)) {
        rk_brush_clip(&own->brush, menu->clip);
        rk_brush_box(&own->brush, rk_rect_is_empty(menu->desc.area) ? menu->clip : menu->desc.area,
                     (rk_box_look){own->theme->veil});
    }
}

static void paint(void *user, const rk_painting *painting) {
    rk_ui *ui = user;
    if (ui->shown.roots.count == 0) {
        return;
    }
    rk_ui_lay_out(ui, painting->cameras, painting->images);
    easel own = {ui, &ui->theme, rk_brush_begin(painting, &ui->typesetter->atlas),
                 ui->pointer.is_in_use ? rk_ui_control_under_pointer(ui) : NULL, rk_ui_typing_entry(ui)};
    for (size_t i = 0; i < ui->shown.roots.count; i++) {
        rk_widget *root = &ui->shown.widgets.items[ui->shown.roots.items[i]];
        own.focus = root->kind == RK_WIDGET_MENU && !rk_ui_is_covered(ui, root) ? root->kept.focus : 0;
        if (root->kind == RK_WIDGET_MENU) {
            paint_veil(&own, root);
        }
        RK_EACH_WITHIN(part, root) {
            if (rk_rect_overlaps(part->rect, part->clip)) {
                paint_widget(&own, part);
            }
        }
    }
}

rk_painter rk_ui_painter(rk_ui *ui) {
    return (rk_painter){.paint_overlay = paint, .user = ui};
}
