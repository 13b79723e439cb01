// The service's life, and the end of each frame's calls.
#include "modules/ui/ui.h"

#include "modules/ui/codes.h"
#include "modules/ui/focus.h"
#include "modules/ui/pointer.h"
#include "modules/ui/steering.h"
#include "runtime/game.h"

#define SECONDS_BEFORE_TOOLTIP 0.5

rk_ui *rk_ui_create(rk_game *game, rk_typesetter *typesetter) {
    rk_ui *ui = RK_NEW(rk_ui, 1);
    ui->game = game;
    ui->typesetter = typesetter;
    rk_chosen_asset_start(&ui->theme_file, game, "theme", RK_THEME_OPTION);
    rk_ui_listen_to_pointer(ui);
    rk_ui_listen_to_buttons(ui);
    return ui;
}

void rk_ui_destroy(rk_ui *ui) {
    rk_events_drop_owner(ui->game->events, ui);
    rk_chosen_asset_end(&ui->theme_file);
    rk_tree_free(&ui->built);
    rk_tree_free(&ui->shown);
    rk_array_free(&ui->open);
    rk_array_free(&ui->deeds);
    rk_map_free(&ui->overlay_is_shown);
    free(ui);
}

double rk_ui_now(const rk_ui *ui) {
    return ui->game->frame.unscaled_time;
}

void rk_ui_set_theme(rk_ui *ui, rk_theme_ref theme) {
    rk_chosen_asset_set(&ui->theme_file, theme.id);
}

static const char *keep_wording(rk_ui *ui, const char *text, const rk_ui_desc *desc) {
    const rk_text_style style = {.literal = desc->literal, .values = desc->values};
    return rk_arena_string(&ui->built.texts, rk_typesetter_wording(ui->typesetter, text, &style));
}

rk_widget *rk_ui_add(rk_ui *ui, rk_widget_kind kind, const rk_ui_desc *desc) {
    const rk_widget *parent = ui->open.count > 0 ? &ui->built.widgets.items[ui->open.items[ui->open.count - 1]] : NULL;
    rk_widget *widget = rk_tree_add(&ui->built, parent, kind, desc->text != NULL ? desc->text : "", desc);
    widget->desc.text = keep_wording(ui, desc->text, desc);
    widget->desc.tooltip = desc->tooltip != NULL ? keep_wording(ui, desc->tooltip, desc) : NULL;
    widget->desc.values = NULL;
    const rk_widget *before = rk_tree_find(&ui->shown, widget->id);
    widget->kept = before != NULL ? before->kept : (rk_widget_memory){.caret = UINT32_MAX};
    return widget;
}

rk_widget *rk_ui_open(rk_ui *ui, rk_widget_kind kind, const rk_ui_desc *desc) {
    rk_widget *container = rk_ui_add(ui, kind, desc);
    rk_array_push(&ui->open, (uint32_t)ui->built.widgets.count - 1);
    return container;
}

static void report_balance(rk_ui *ui, const char *fault) {
    if (!ui->has_reported_balance) {
        ui->has_reported_balance = true;
        rk_report_error(ui->game->report, RK_CODE_UI_UNBALANCED, (rk_place){0},
                        "%s; give each menu, panel, row, column, grid, list, card and shown overlay one rk_ui_end",
                        fault);
    }
}

void rk_ui_end(rk_ui *ui) {
    if (ui->open.count == 0) {
        report_balance(ui, "rk_ui_end was called with no container open");
        return;
    }
    const uint32_t index = ui->open.items[--ui->open.count];
    rk_widget *container = &ui->built.widgets.items[index];
    container->span = (uint32_t)ui->built.widgets.count - index;
    if (container->kind == RK_WIDGET_LIST) {
        // Otherwise keys could not scroll a list of plain text.
        container->takes_focus = rk_first_to_focus(container) == NULL && !container->desc.is_disabled;
    }
}

/// What the mouse rests on, or else what keys or a gamepad have moved the topmost menu's focus to.
static const rk_widget *find_tip_owner(rk_ui *ui) {
    const rk_widget *widget = NULL;
    if (ui->pointer.is_in_use) {
        widget = ui->pointer.pressed == 0 ? rk_ui_under_pointer(ui) : NULL;
    }
    for (size_t i = 0; !ui->pointer.is_in_use && i < ui->shown.roots.count; i++) {
        const rk_widget *root = &ui->shown.widgets.items[ui->shown.roots.items[i]];
        widget = root->kind == RK_WIDGET_MENU ? rk_tree_find(&ui->shown, root->kept.focus) : widget;
    }
    while (widget != NULL && widget->desc.tooltip == NULL) {
        widget = rk_tree_parent(&ui->shown, widget);
    }
    return widget;
}

static void add_tooltip(rk_ui *ui) {
    const rk_widget *shown = find_tip_owner(ui);
    const rk_widget *owner = shown != NULL ? rk_tree_find(&ui->built, shown->id) : NULL;
    if (owner == NULL || owner->id != ui->tip_owner) {
        ui->tip_owner = owner != NULL ? owner->id : 0;
        ui->tip_since = rk_ui_now(ui);
    } else if (owner->desc.tooltip != NULL && rk_ui_now(ui) - ui->tip_since >= SECONDS_BEFORE_TOOLTIP) {
        const char *text = owner->desc.tooltip;
        rk_ui_open(ui, RK_WIDGET_TOOLTIP, &(rk_ui_desc){0});
        rk_ui_label(ui, text, .literal = true);
        rk_ui_end(ui);
    }
}

void rk_ui_publish(rk_ui *ui) {
    while (ui->open.count > 0) {
        report_balance(ui, "a frame ended with a container still open");
        rk_ui_end(ui);
    }
    add_tooltip(ui);
    const rk_widget_tree finished = ui->built;
    ui->built = ui->shown;
    ui->shown = finished;
    rk_tree_clear(&ui->built);
    ui->is_laid_out = false;
    ui->deeds.count = 0;
    ui->wanting_menu = 0;
    memset(ui->was_pressed, 0, sizeof ui->was_pressed);
    rk_settle_focus(&ui->shown);
    rk_ui_claim_input(ui);
}
