// Four passes: the widths that widgets want, those that they get, then the same for heights, since text wraps.
#include "modules/ui/sizing.h"

#define UNKNOWN_IMAGE_SIDE 32.0f
// In ems.
#define BAR_WIDTH 8.0f
#define BAR_HEIGHT 0.6f
#define LEAST_MENU_WIDTH 16.0f
#define MOST_TOOLTIP_WIDTH 18.0f

uint32_t rk_widget_columns(const rk_widget *container) {
    if (container->kind == RK_WIDGET_GRID) {
        return container->desc.columns != 0 ? container->desc.columns : 2;
    }
    return container->kind == RK_WIDGET_ROW ? UINT32_MAX : 1;
}

static void measure_picture(rk_widget *image, rk_sprite_images *images) {
    const rk_sprite_image *found = images != NULL ? rk_sprite_images_find(images, image->image) : NULL;
    const rk_region source = image->desc.source;
    const rk_vec2 rest =
        found != NULL && found->file != NULL
            ? (rk_vec2){(float)found->texture->width - (float)source.x, (float)found->texture->height - (float)source.y}
            : (rk_vec2){UNKNOWN_IMAGE_SIDE, UNKNOWN_IMAGE_SIDE};
    image->picture_size = (rk_vec2){source.width != 0 ? (float)source.width : rk_max(rest.x, 1),
                                    source.height != 0 ? (float)source.height : rk_max(rest.y, 1)};
}

static float content_width(const rk_ui *ui, rk_widget *widget) {
    if (widget->kind == RK_WIDGET_IMAGE) {
        return widget->picture_size.x * (widget->desc.size.y > 0 ? widget->desc.size.y / widget->picture_size.y : 1);
    }
    if (!rk_widget_is_container(widget)) {
        const float text = widget->desc.text[0] != '\0' ? rk_widget_text_size(ui, widget, 0).x : 0;
        return rk_max(text + rk_control_width(ui, widget),
                      widget->kind == RK_WIDGET_BAR ? BAR_WIDTH * ui->theme.text_size : 0);
    }
    const float gap = rk_widget_gap(ui, widget);
    float widest = 0;
    float sum = 0;
    RK_EACH_CHILD(child, widget) {
        widest = rk_max(widest, child->natural.x);
        sum += child->natural.x + (child > widget + 1 ? gap : 0);
    }
    if (widget->kind == RK_WIDGET_ROW) {
        return sum;
    }
    const float least = widget->kind == RK_WIDGET_MENU ? LEAST_MENU_WIDTH * ui->theme.text_size : 0;
    const float bar = widget->kind == RK_WIDGET_LIST ? RK_SCROLL_BAR_ROOM : 0;
    return rk_max((widest + gap) * (float)rk_widget_columns(widget) - gap + bar, least);
}

/// Spare room goes to the children that grow. If room is short, those of no fixed width give way, or else all do.
static void share_out_row(const rk_ui *ui, rk_widget *row, float inner) {
    const float spare = inner - content_width(ui, row);
    float growth = 0;
    float flexible = 0;
    float all = 0;
    RK_EACH_CHILD(child, row) {
        growth += rk_max(child->desc.grow, 0);
        flexible += child->desc.size.x > 0 || child->kind == RK_WIDGET_IMAGE ? 0 : child->natural.x;
        all += child->natural.x;
    }
    RK_EACH_CHILD(child, row) {
        float share = growth > 0 ? rk_max(child->desc.grow, 0) / growth : 0;
        if (spare < 0 && flexible > -2 * spare) {
            share = child->desc.size.x > 0 || child->kind == RK_WIDGET_IMAGE ? 0 : child->natural.x / flexible;
        } else if (spare < 0) {
            share = child->natural.x / rk_max(all, 1);
        }
        child->size.x = rk_max(child->natural.x + spare * share, 0);
    }
}

static void share_out_width(const rk_ui *ui, rk_widget *container) {
    const float bar = container->kind == RK_WIDGET_LIST ? RK_SCROLL_BAR_ROOM : 0;
    const float inner = rk_max(container->size.x - 2 * rk_widget_padding(ui, container).x - bar, 0);
    if (container->kind == RK_WIDGET_ROW) {
        share_out_row(ui, container, inner);
        return;
    }
    const float gap = rk_widget_gap(ui, container);
    const float cell = rk_max((inner + gap) / (float)rk_widget_columns(container) - gap, 0);
    RK_EACH_CHILD(child, container) {
        const bool stretches = child->desc.size.x <= 0 && container->desc.align == RK_ALIGN_START;
        child->size.x = stretches ? cell : rk_min(child->natural.x, cell);
    }
}

static float height_of_children(const rk_ui *ui, rk_widget *container) {
    const float gap = rk_widget_gap(ui, container);
    float above = 0;
    float line = 0;
    uint32_t count = 0;
    RK_EACH_CHILD(child, container) {
        if (count > 0 && count % rk_widget_columns(container) == 0) {
            above += line + gap;
            line = 0;
        }
        count++;
        line = rk_max(line, child->natural.y);
        container->can_shrink = container->can_shrink || child->can_shrink;
    }
    return above + line;
}

static float content_height(const rk_ui *ui, rk_widget *widget) {
    if (rk_widget_is_container(widget)) {
        return height_of_children(ui, widget);
    }
    if (widget->kind == RK_WIDGET_IMAGE) {
        return widget->picture_size.y * rk_min(widget->size.x, widget->natural.x) / widget->picture_size.x;
    }
    if (widget->kind == RK_WIDGET_SPACE || (widget->kind == RK_WIDGET_BAR && widget->desc.text[0] == '\0')) {
        return widget->kind == RK_WIDGET_BAR ? BAR_HEIGHT * ui->theme.text_size : 0;
    }
    return rk_widget_text_size(ui, widget, rk_caption_room(ui, widget)).y;
}

/// Spare room goes to the children that grow, and lists give way if room is short.
static void share_out_column(rk_widget *column) {
    const float spare = column->kind == RK_WIDGET_LIST ? 0 : column->size.y - column->content_height;
    float total = 0;
    RK_EACH_CHILD(child, column) {
        total += spare >= 0 ? rk_max(child->desc.grow, 0) : (float)child->can_shrink * child->natural.y;
    }
    RK_EACH_CHILD(child, column) {
        const float weight = spare >= 0 ? rk_max(child->desc.grow, 0) : (float)child->can_shrink * child->natural.y;
        child->size.y = rk_max(child->natural.y + (total > 0 ? spare * weight / total : 0), 0);
    }
}

/// Containers that stand side by side get one height.
static void share_out_lines(const rk_ui *ui, rk_widget *container) {
    const rk_widget *end = container + container->span;
    for (rk_widget *first = container + 1, *next = first; first < end; first = next) {
        float line = 0;
        for (uint32_t count = 0; next < end && count < rk_widget_columns(container); count++, next += next->span) {
            line = rk_max(line, next->natural.y);
        }
        line = container->kind == RK_WIDGET_ROW ? container->size.y - 2 * rk_widget_padding(ui, container).y : line;
        for (rk_widget *child = first; child < next; child += child->span) {
            const bool stretches = rk_widget_is_container(child) && child->desc.size.y <= 0;
            child->size.y = stretches || (child->can_shrink && line < child->natural.y) ? line : child->natural.y;
        }
    }
}

void rk_ui_size_widgets(const rk_ui *ui, rk_widget *root, rk_vec2 room, rk_sprite_images *images) {
    for (uint32_t i = root->span; i-- > 0;) {
        rk_widget *part = &root[i];
        if (part->kind == RK_WIDGET_IMAGE) {
            measure_picture(part, images);
        }
        part->natural.x =
            part->desc.size.x > 0 ? part->desc.size.x : content_width(ui, part) + 2 * rk_widget_padding(ui, part).x;
    }
    room.x = root->kind == RK_WIDGET_TOOLTIP ? rk_min(room.x, MOST_TOOLTIP_WIDTH * ui->theme.text_size) : room.x;
    root->size.x = root->desc.grow > 0 ? room.x : rk_min(root->natural.x, room.x);
    RK_EACH_WITHIN(part, root) {
        share_out_width(ui, part);
    }
    for (uint32_t i = root->span; i-- > 0;) {
        rk_widget *part = &root[i];
        part->can_shrink = part->kind == RK_WIDGET_LIST;
        part->content_height = content_height(ui, part) + 2 * rk_widget_padding(ui, part).y;
        part->natural.y = part->desc.size.y > 0 ? part->desc.size.y : part->content_height;
    }
    root->size.y = root->can_shrink ? rk_min(root->natural.y, room.y) : root->natural.y;
    RK_EACH_WITHIN(part, root) {
        if (rk_widget_columns(part) == 1) {
            share_out_column(part);
        } else {
            share_out_lines(ui, part);
        }
    }
}
