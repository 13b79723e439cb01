#include "modules/ui/layout.h"

#include "modules/ui/sizing.h"
#include "runtime/game.h"

#define ANCHOR_COUNT (RK_ANCHOR_BOTTOM_RIGHT + 1)

static void put(rk_widget *widget, rk_vec2 corner, rk_rect clip) {
    widget->rect = (rk_rect){{rk_round(corner.x), rk_round(corner.y)},
                             {rk_round(corner.x + widget->size.x), rk_round(corner.y + widget->size.y)}};
    widget->clip = clip;
}

static void place_children(const rk_ui *ui, rk_widget *container) {
    rk_rect inner = rk_rect_inset(container->rect, rk_widget_padding(ui, container));
    rk_rect clip = container->clip;
    if (container->kind == RK_WIDGET_LIST) {
        container->kept.scroll = rk_clamp(container->kept.scroll, 0, rk_list_overflow(container));
        inner.min.y -= container->kept.scroll;
        inner.max.x -= RK_SCROLL_BAR_ROOM;
        clip = rk_rect_shared(clip, container->rect);
    }
    const bool is_row = container->kind == RK_WIDGET_ROW;
    const uint32_t columns = rk_widget_columns(container);
    const float gap = rk_widget_gap(ui, container);
    const float share = rk_align_share(container->desc.align, false);
    const float cell = (rk_rect_size(inner).x + gap) / (float)columns - gap;
    const rk_widget *end = container + container->span;
    float top = inner.min.y;
    for (rk_widget *first = container + 1, *next = first; first < end; first = next) {
        rk_vec2 line = {-gap, is_row ? rk_rect_size(inner).y : 0};
        for (uint32_t count = 0; next < end && count < columns; count++, next += next->span) {
            line = (rk_vec2){line.x + next->size.x + gap, rk_max(line.y, next->size.y)};
        }
        float left = inner.min.x + (is_row ? (rk_rect_size(inner).x - line.x) * share : 0);
        for (rk_widget *child = first; child < next; child += child->span) {
            const float width = is_row ? child->size.x : cell;
            put(child, (rk_vec2){left + (width - child->size.x) * share, top + (line.y - child->size.y) / 2}, clip);
            left += width + gap;
        }
        top += line.y + gap;
    }
}

static void place_within(const rk_ui *ui, rk_widget *widget) {
    RK_EACH_WITHIN(part, widget) {
        place_children(ui, part);
    }
}

static void reveal_focus(const rk_ui *ui, rk_widget *root) {
    const rk_widget *focus = root->kept.reveals_focus ? rk_tree_find(&ui->shown, root->kept.focus) : NULL;
    root->kept.reveals_focus = false;
    for (rk_widget *list = focus != NULL ? rk_tree_list_around(&ui->shown, focus) : NULL; list != NULL;
         list = rk_tree_list_around(&ui->shown, list)) {
        list->kept.scroll +=
            rk_min(focus->rect.min.y - list->rect.min.y, rk_max(focus->rect.max.y - list->rect.max.y, 0));
        place_within(ui, list);
    }
}

static rk_anchor anchor_of(const rk_widget *root) {
    if (root->desc.anchor > RK_ANCHOR_USUAL && root->desc.anchor < ANCHOR_COUNT) {
        return root->desc.anchor;
    }
    if (root->desc.is_in_world) {
        return RK_ANCHOR_BOTTOM;
    }
    return root->kind == RK_WIDGET_MENU ? RK_ANCHOR_CENTER : RK_ANCHOR_TOP_LEFT;
}

/// From [0, 0] for the top left to [1, 1].
static rk_vec2 share_of(rk_anchor anchor) {
    const uint32_t column = ((uint32_t)anchor - RK_ANCHOR_TOP_LEFT) % 3;
    const uint32_t row = ((uint32_t)anchor - RK_ANCHOR_TOP_LEFT) / 3;
    return (rk_vec2){(float)column / 2, (float)row / 2};
}

/// Below its owner, or above if there is no room. For the focus it lies beside the menu if it can, as it stays.
static rk_vec2 corner_of_tooltip(const rk_ui *ui, const rk_widget *tip, rk_rect area) {
    const rk_widget *owner = rk_tree_find(&ui->shown, ui->tip_owner);
    const rk_rect beside = owner != NULL ? owner->rect : area;
    const float gap = ui->theme.gap / 2;
    const float right = owner != NULL ? ui->shown.widgets.items[owner->root].rect.max.x + gap : area.max.x;
    if (!ui->pointer.is_in_use && right + tip->size.x <= area.max.x) {
        return (rk_vec2){right, rk_clamp(beside.min.y, area.min.y, area.max.y - tip->size.y)};
    }
    const float below = beside.max.y + gap;
    return (rk_vec2){rk_clamp(rk_rect_center(beside).x - tip->size.x / 2, area.min.x, area.max.x - tip->size.x),
                     below + tip->size.y <= area.max.y ? below : rk_max(beside.min.y - gap - tip->size.y, area.min.y)};
}

/// `stacks` has the height of the overlays so far at each anchor.
static void place_root(const rk_ui *ui, rk_widget *root, const rk_cameras *cameras, rk_rect area, float *stacks) {
    const rk_anchor anchor = anchor_of(root);
    const rk_vec2 share = share_of(anchor);
    rk_rect clip = {{0, 0}, rk_cameras_screen_size(cameras)};
    if (root->desc.is_in_world) {
        const rk_camera_view view = rk_cameras_view(cameras, root->desc.screen);
        area.min = area.max = rk_cameras_to_screen(cameras, root->desc.screen, root->desc.position);
        clip = (rk_rect){view.corner, rk_vec2_add(view.corner, view.size)};
    }
    const rk_vec2 spare = rk_vec2_sub(rk_rect_size(area), root->size);
    rk_vec2 corner = {area.min.x + spare.x * share.x + root->desc.offset.x,
                      area.min.y + spare.y * share.y + root->desc.offset.y};
    if (root->kind == RK_WIDGET_TOOLTIP) {
        corner = corner_of_tooltip(ui, root, area);
    } else if (root->kind == RK_WIDGET_OVERLAY) {
        corner.y += share.y == 1 ? -stacks[anchor] : stacks[anchor];
        stacks[anchor] += root->size.y + ui->theme.gap;
    }
    put(root, corner, clip);
}

void rk_ui_reveal_focus(const rk_ui *ui, const rk_widget *moved_from) {
    reveal_focus(ui, &ui->shown.widgets.items[moved_from->root]);
}

void rk_ui_lay_out(rk_ui *ui, const rk_cameras *cameras, rk_sprite_images *images) {
    const rk_theme *theme = rk_chosen_asset_value(&ui->theme_file);
    ui->theme = theme != NULL ? *theme : rk_default_theme;
    ui->is_laid_out = true;
    float stacks[ANCHOR_COUNT] = {0};
    const rk_rect screen = {{0, 0}, rk_cameras_screen_size(cameras)};
    for (size_t i = 0; i < ui->shown.roots.count; i++) {
        rk_widget *root = &ui->shown.widgets.items[ui->shown.roots.items[i]];
        const rk_rect whole = rk_rect_is_empty(root->desc.area) ? screen : root->desc.area;
        const rk_rect area = rk_rect_inset(whole, (rk_vec2){ui->theme.gap, ui->theme.gap});
        rk_ui_size_widgets(ui, root, rk_rect_size(area), images);
        place_root(ui, root, cameras, area, stacks);
        place_within(ui, root);
        reveal_focus(ui, root);
    }
}

void rk_ui_ensure_layout(rk_ui *ui) {
    if (!ui->is_laid_out) {
        rk_ui_lay_out(ui, RK_SERVICE(ui->game->frame.services, rk_cameras, NULL), NULL);
    }
}

bool rk_ui_scroll(rk_ui *ui, rk_widget *list, float distance) {
    const float before = list->kept.scroll;
    list->kept.scroll = rk_clamp(before + distance, 0, rk_list_overflow(list));
    place_within(ui, list);
    return list->kept.scroll != before;
}
