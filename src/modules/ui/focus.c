#include "modules/ui/focus.h"

/// How much more a step aside counts than a step ahead.
#define SIDEWAYS_COST 4

rk_widget *rk_first_to_focus(rk_widget *widget) {
    RK_EACH_WITHIN(part, widget) {
        if (part->takes_focus) {
            return part;
        }
    }
    return NULL;
}

void rk_give_focus(const rk_widget_tree *tree, rk_widget *widget, bool scrolls_to_it) {
    rk_widget *root = &tree->widgets.items[widget->root];
    root->kept.focus = widget->id;
    root->kept.reveals_focus = scrolls_to_it;
    root->kept.focus_place = 0;
    for (const rk_widget *before = root; before < widget; before++) {
        root->kept.focus_place += before->takes_focus;
    }
}

static rk_widget *find_successor(rk_widget *menu) {
    rk_widget *found = NULL;
    uint32_t place = 0;
    RK_EACH_WITHIN(part, menu) {
        if (part->takes_focus && part->desc.is_default && menu->kept.focus == 0) {
            return part;
        }
        found = part->takes_focus && place++ <= menu->kept.focus_place ? part : found;
    }
    return found;
}

void rk_settle_focus(const rk_widget_tree *tree) {
    for (size_t i = 0; i < tree->roots.count; i++) {
        rk_widget *root = &tree->widgets.items[tree->roots.items[i]];
        const rk_widget *focus = rk_tree_find(tree, root->kept.focus);
        if (root->kind != RK_WIDGET_MENU || (focus != NULL && focus->takes_focus)) {
            continue;
        }
        rk_widget *successor = find_successor(root);
        root->kept.focus = 0;
        if (successor != NULL) {
            rk_give_focus(tree, successor, true);
        }
    }
}

void rk_cycle_focus(const rk_widget_tree *tree, rk_widget *from, bool goes_back) {
    rk_widget *root = &tree->widgets.items[from->root];
    size_t at = (size_t)(from - root);
    do {
        at = (at + (goes_back ? root->span - 1 : 1)) % root->span;
    } while (!root[at].takes_focus && &root[at] != from);
    rk_give_focus(tree, &root[at], true);
}

/// The rectangle as it would lie if `direction` were down.
static rk_rect facing(rk_rect rect, rk_vec2 direction) {
    if (direction.x != 0) {
        rect = (rk_rect){{rect.min.y, rect.min.x}, {rect.max.y, rect.max.x}};
    }
    return direction.x + direction.y > 0 ? rect : (rk_rect){{rect.min.x, -rect.max.y}, {rect.max.x, -rect.min.y}};
}

static rk_widget *find_nearest(rk_widget *scope, rk_rect start, rk_vec2 direction, bool must_show) {
    rk_widget *best = NULL;
    float least = 0;
    RK_EACH_WITHIN(part, scope) {
        const rk_rect rect = facing(part->rect, direction);
        const float ahead = rect.min.y - start.max.y;
        if (!part->takes_focus || ahead < -1 || (must_show && !rk_rect_overlaps(part->rect, part->clip))) {
            continue;
        }
        const float aside = rk_max(0, rk_max(rect.min.x - start.max.x, start.min.x - rect.max.x));
        const bool is_in_line = rect.min.x < start.max.x && start.min.x < rect.max.x;
        const float cost = ahead + aside * SIDEWAYS_COST + rk_abs(rect.min.x - start.min.x) / 100;
        if ((is_in_line || direction.x == 0) && (best == NULL || cost < least)) {
            best = part;
            least = cost;
        }
    }
    return best;
}

/// Past an end, the focus comes in at the other.
static rk_widget *find_far_end(rk_widget *root, const rk_widget *from, rk_vec2 direction) {
    if (direction.x != 0) {
        rk_rect start = facing(from->rect, direction);
        start.max.y = facing(root->rect, direction).min.y;
        return find_nearest(root, start, direction, true);
    }
    rk_widget *last = NULL;
    RK_EACH_WITHIN(part, root) {
        last = part->takes_focus ? part : last;
    }
    return direction.y > 0 ? rk_first_to_focus(root) : last;
}

void rk_move_focus(const rk_widget_tree *tree, rk_widget *from, rk_vec2 direction) {
    rk_widget *root = &tree->widgets.items[from->root];
    rk_widget *list = rk_tree_list_around(tree, from);
    const rk_rect start = facing(from->rect, direction);
    // What is scrolled out of sight lies behind other widgets, so only its own list leads to it.
    rk_widget *next = list != NULL ? find_nearest(list, start, direction, false) : NULL;
    next = next != NULL ? next : find_nearest(root, start, direction, true);
    next = next != NULL ? next : find_far_end(root, from, direction);
    rk_give_focus(tree, next != NULL ? next : from, true);
}
