// The calls that makers make.
#include "base/hash.h"
#include "modules/ui/editing.h"
#include "modules/ui/ui.h"
#include <stdarg.h>
#include <stdio.h>

#define USUAL_STEPS 20

static bool is_for(const rk_ui_deed *deed, const rk_widget *widget) {
    return deed->widget == widget->id && !widget->desc.is_disabled;
}

static uint32_t count_deeds(const rk_ui *ui, const rk_widget *widget, rk_ui_deed_kind kind) {
    uint32_t count = 0;
    for (size_t i = 0; i < ui->deeds.count; i++) {
        count += is_for(&ui->deeds.items[i], widget) && ui->deeds.items[i].kind == kind;
    }
    return count;
}

/// Returns whether it was pressed.
static bool open_titled(rk_ui *ui, rk_widget_kind kind, const rk_ui_desc *desc) {
    const rk_widget *container = rk_ui_open(ui, kind, desc);
    const bool was_pressed = count_deeds(ui, container, RK_DEED_PRESS) > 0;
    const bool is_large = kind == RK_WIDGET_MENU;
    if (container->desc.text[0] != '\0') {
        const rk_align align = is_large || kind == RK_WIDGET_CARD ? RK_ALIGN_CENTER : desc->align;
        rk_ui_add(ui, is_large ? RK_WIDGET_HEADING : RK_WIDGET_LABEL,
                  RK_UI_DESC_(container->desc.text, .align = align, .text_size = desc->text_size, .color = desc->color,
                              .bold = true, .literal = true));
    }
    return was_pressed;
}

void rk_ui_menu_(rk_ui *ui, const rk_ui_desc *desc) {
    open_titled(ui, ui->open.count == 0 ? RK_WIDGET_MENU : RK_WIDGET_PANEL, desc);
}

void rk_ui_panel_(rk_ui *ui, const rk_ui_desc *desc) {
    open_titled(ui, RK_WIDGET_PANEL, desc);
}

void rk_ui_column_(rk_ui *ui, const rk_ui_desc *desc) {
    open_titled(ui, RK_WIDGET_COLUMN, desc);
}

void rk_ui_row_(rk_ui *ui, const rk_ui_desc *desc) {
    open_titled(ui, RK_WIDGET_ROW, desc);
}

void rk_ui_grid_(rk_ui *ui, const rk_ui_desc *desc) {
    open_titled(ui, RK_WIDGET_GRID, desc);
}

void rk_ui_list_(rk_ui *ui, const rk_ui_desc *desc) {
    open_titled(ui, RK_WIDGET_LIST, desc);
}

bool rk_ui_card_(rk_ui *ui, const rk_ui_desc *desc) {
    return open_titled(ui, RK_WIDGET_CARD, desc);
}

void rk_ui_show_overlay(rk_ui *ui, const char *name, bool is_shown) {
    rk_map_put(&ui->overlay_is_shown, rk_hash_name(name), is_shown);
}

bool rk_ui_overlay_(rk_ui *ui, const rk_ui_desc *desc) {
    const char *name = desc->text != NULL ? desc->text : "";
    uint64_t is_shown = !desc->is_hidden;
    rk_map_get(&ui->overlay_is_shown, rk_hash_name(name), &is_shown);
    if (desc->key > RK_KEY_NONE && desc->key < RK_KEY_COUNT && ui->was_pressed[desc->key]) {
        is_shown = !is_shown;
        rk_ui_show_overlay(ui, name, is_shown);
    }
    if (is_shown) {
        open_titled(ui, RK_WIDGET_OVERLAY, desc);
    }
    return is_shown;
}

void rk_ui_label_(rk_ui *ui, const rk_ui_desc *desc) {
    rk_ui_add(ui, RK_WIDGET_LABEL, desc);
}

void rk_ui_heading_(rk_ui *ui, const rk_ui_desc *desc) {
    rk_ui_add(ui, RK_WIDGET_HEADING, desc);
}

void rk_ui_space_(rk_ui *ui, const rk_ui_desc *desc) {
    rk_ui_add(ui, RK_WIDGET_SPACE, desc);
}

void rk_ui_image_(rk_ui *ui, rk_image_ref image, const rk_ui_desc *desc) {
    rk_ui_add(ui, RK_WIDGET_IMAGE, desc)->image = image;
}

/// 0 for a NaN.
static float as_share(float number) {
    return number > 0 ? rk_min(number, 1) : 0;
}

void rk_ui_bar_(rk_ui *ui, float share, const rk_ui_desc *desc) {
    rk_ui_add(ui, RK_WIDGET_BAR, desc)->share = as_share(share);
}

bool rk_ui_button_(rk_ui *ui, const rk_ui_desc *desc) {
    return count_deeds(ui, rk_ui_add(ui, RK_WIDGET_BUTTON, desc), RK_DEED_PRESS) > 0;
}

bool rk_ui_toggle_(rk_ui *ui, bool *is_on, const rk_ui_desc *desc) {
    rk_widget *toggle = rk_ui_add(ui, RK_WIDGET_TOGGLE, desc);
    const bool flips = count_deeds(ui, toggle, RK_DEED_PRESS) % 2 == 1;
    *is_on = *is_on != flips;
    toggle->share = *is_on;
    return flips;
}

bool rk_ui_slider_(rk_ui *ui, float *value, const rk_ui_desc *desc) {
    rk_widget *slider = rk_ui_add(ui, RK_WIDGET_SLIDER, desc);
    const float start = desc->min != desc->max ? desc->min : 0;
    const float range = desc->min != desc->max ? desc->max - desc->min : 1;
    const float step = desc->step > 0 ? (range > 0 ? desc->step : -desc->step) : range / USUAL_STEPS;
    bool has_changed = false;
    for (size_t i = 0; i < ui->deeds.count; i++) {
        const rk_ui_deed *deed = &ui->deeds.items[i];
        if (!is_for(deed, slider) || (deed->kind != RK_DEED_STEP && deed->kind != RK_DEED_SLIDE)) {
            continue;
        }
        float way = deed->kind == RK_DEED_STEP ? *value - start + deed->amount * step : deed->amount * range;
        way = desc->step > 0 || deed->kind == RK_DEED_STEP ? rk_round(way / step) * step : way;
        const float share = as_share(way / range);
        const float moved = start + (share > 0 && share < 1 ? way : share * range);
        has_changed = has_changed || moved != *value;
        *value = moved;
    }
    slider->share = as_share((*value - start) / range);
    return has_changed;
}

/// A star is one byte, so a place among the stars is a count of characters.
static void show_stars(rk_ui *ui, rk_widget *entry, const rk_edited_line *line) {
    const size_t count = rk_edited_line_count_before(line, line->length);
    char *stars = RK_ARENA_NEW(&ui->built.texts, char, count + 1);
    memset(stars, '*', count);
    stars[count] = '\0';
    entry->content = stars;
    entry->shown_caret = (uint32_t)rk_edited_line_count_before(line, line->caret);
    // A gamepad turns through the alphabet, which cannot be done blind.
    if (entry->id == ui->spelled_entry && entry->shown_caret > 0 && (unsigned char)line->text[line->caret - 1] < 0x80) {
        stars[entry->shown_caret - 1] = line->text[line->caret - 1];
    }
}

bool rk_ui_entry_(rk_ui *ui, char *buffer, size_t size, const rk_ui_desc *desc) {
    rk_widget *entry = rk_ui_add(ui, RK_WIDGET_ENTRY, desc);
    entry->content = "";
    if (size == 0) {
        return false;
    }
    rk_edited_line line = rk_edited_line_of(buffer, size, entry->kept.caret);
    for (size_t i = 0; i < ui->deeds.count; i++) {
        rk_ui_deed deed = ui->deeds.items[i];
        if (!is_for(&deed, entry)) {
            continue;
        }
        if (desc->is_secret && deed.kind == RK_DEED_SLIDE) {
            deed.amount = (float)rk_edited_line_offset_after(&line, (size_t)deed.amount);
        }
        rk_edit_line(&line, &deed);
    }
    entry->kept.caret = (uint32_t)line.caret;
    if (desc->is_secret) {
        show_stars(ui, entry, &line);
    } else {
        entry->content = rk_arena_string(&ui->built.texts, buffer);
        entry->shown_caret = entry->kept.caret;
    }
    return count_deeds(ui, entry, RK_DEED_PRESS) > 0;
}

bool rk_ui_wants_back(const rk_ui *ui) {
    return ui->open.count > 0 && count_deeds(ui, &ui->built.widgets.items[ui->open.items[0]], RK_DEED_BACK) > 0;
}

bool rk_ui_wants_menu(const rk_ui *ui, uint32_t player) {
    return player < 64 && (ui->wanting_menu >> player & 1) != 0;
}

const char *rk_ui_format(rk_ui *ui, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    const size_t size = length > 0 ? (size_t)length + 1 : 1;
    char *text = RK_ARENA_NEW(&ui->built.texts, char, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}
