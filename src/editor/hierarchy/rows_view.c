#include "editor/hierarchy/hierarchy_view.h"

#include "editor/scenes/marks.h"
#include "editor/viewport/icons.h"

enum { INDENT = 14, DEEPEST_INDENT = 10 };

static const struct {
    const char *name, *tooltip, *off_icon, *on_icon;
} switches[RK_SWITCH_COUNT] = {
    {"active", "Active in the game", "checkbox-symbolic", "checkbox-checked-symbolic"},
    {"hide", "Hide in the editor", "view-reveal-symbolic", "view-conceal-symbolic"},
    {"lock", "Lock in the viewport", "changes-allow-symbolic", "changes-prevent-symbolic"},
};

rk_tree_line rk_tree_line_new(void) {
    rk_tree_line line = {rk_row_new(4, "tree-row")};
    line.fold = rk_box_add(line.box, rk_named(gtk_image_new(), "fold"));
    line.icon = rk_box_add(line.box, gtk_image_new());
    line.label = rk_box_fill(line.box, rk_label_new("", NULL));
    for (size_t i = 0; i < RK_SWITCH_COUNT; i++) {
        line.switches[i] = rk_box_add(line.box, rk_named(gtk_image_new(), switches[i].name));
        gtk_widget_add_css_class(line.switches[i], "tree-switch");
        gtk_widget_set_tooltip_text(line.switches[i], switches[i].tooltip);
    }
    return line;
}

/// Setting the same one again would have GTK look it up and lay it out.
static void set_icon(GtkWidget *image, const char *name) {
    if (g_strcmp0(name, gtk_image_get_icon_name(GTK_IMAGE(image))) != 0) {
        gtk_image_set_from_icon_name(GTK_IMAGE(image), name);
    }
}

static bool is_switched_off(rk_document *document, const rk_outline_node *node) {
    for (const rk_outline_node *above = node; above->handle != 0; above = above->parent) {
        if (!above->is_active) {
            return true;
        }
    }
    return rk_outline_is_under_mark(document, node->handle, RK_ENTITY_HIDDEN);
}

void rk_tree_line_show(const rk_tree_line *line, const rk_entity_tree *tree, const rk_tree_row *row) {
    const rk_outline_node *node = tree->document != NULL ? rk_outline_find(tree->document, row->key) : NULL;
    rk_arena arena = {0};
    rk_label_set(line->label, node != NULL ? rk_entity_title(node, &arena)
                                           : rk_live_title(tree->live, (uint32_t)(row->key - 1), &arena));
    rk_arena_free(&arena);
    const int indent = INDENT * (int)MIN(row->depth, DEEPEST_INDENT);
    if (gtk_widget_get_margin_start(line->fold) != indent) {
        gtk_widget_set_margin_start(line->fold, indent);
    }
    const char *arrow = row->is_open ? "pan-down-symbolic" : "pan-end-symbolic";
    set_icon(line->fold, row->has_children ? arrow : NULL);
    set_icon(line->icon, node != NULL ? rk_entity_icon(tree->document, row->key) : "rk-entity-symbolic");
    rk_widget_set_style(line->box, "chosen", rk_tree_is_selected(tree, row->key));
    rk_widget_set_style(line->box, "instance", node != NULL && node->instance != NULL);
    rk_widget_set_style(line->box, "part", node != NULL && rk_outline_is_part(node));
    rk_widget_set_style(line->box, "faint", !row->is_match || (node != NULL && is_switched_off(tree->document, node)));
    for (rk_tree_switch i = 0; i < RK_SWITCH_COUNT; i++) {
        const bool is_on = node != NULL && rk_tree_switch_is_on(tree->document, row->key, i);
        gtk_widget_set_visible(line->switches[i], node != NULL);
        set_icon(line->switches[i], is_on ? switches[i].on_icon : switches[i].off_icon);
        rk_widget_set_style(line->switches[i], "unusual", is_on != (i == RK_SWITCH_ACTIVE));
    }
}
