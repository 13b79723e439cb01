#include "editor/sprites/sprites_view.h"

#include <retick/requests.h>

enum { SLICE_FIELDS = 6, GRID_FIELDS = 4 };

typedef struct number_slot {
    struct fields_view *view;
    size_t index;
    GtkWidget *field;
} number_slot;

typedef struct fields_view {
    rk_sprites *sprites;
    GtkWidget *title, *hint;
    GtkWidget *slicing, *modes[2], *slice;
    number_slot slice_numbers[SLICE_FIELDS];
    GtkWidget *shaping, *mark_row, *mark, *presets, *scope_row, *for_all, *remove;
    number_slot shape_numbers[4];
    bool is_showing;
} fields_view;

static uint32_t *slice_number(rk_slicing *slicing, size_t index) {
    uint32_t *const numbers[SLICE_FIELDS] = {&slicing->width,   &slicing->height, &slicing->margin,
                                             &slicing->spacing, &slicing->gap,    &slicing->least_side};
    return numbers[index];
}

static void show_slicing(const fields_view *view) {
    rk_sprites *sprites = view->sprites;
    const bool is_by_transparency = sprites->slicing.is_by_transparency;
    for (size_t i = 0; i < RK_COUNT(view->modes); i++) {
        rk_widget_set_style(view->modes[i], "suggested-action", i == is_by_transparency);
    }
    for (size_t i = 0; i < SLICE_FIELDS; i++) {
        rk_number_field_set(view->slice_numbers[i].field, *slice_number(&sprites->slicing, i), false);
        gtk_widget_set_visible(view->slice_numbers[i].field, (i >= GRID_FIELDS) == is_by_transparency);
    }
    g_autofree char *label =
        g_strdup_printf("Slice into %zu %s", sprites->cuts.count, sprites->cuts.count == 1 ? "Frame" : "Frames");
    gtk_button_set_label(GTK_BUTTON(view->slice), label);
}

static void show_shaping(const fields_view *view) {
    static const char *const box_names[] = {"x", "y", "width", "height"};
    static const char *const border_names[] = {"left", "top", "right", "bottom"};
    const rk_sprites *sprites = view->sprites;
    const rk_sprite_tool tool = sprites->tool;
    float numbers[4];
    const size_t count = rk_sprites_numbers(sprites, numbers);
    for (size_t i = 0; i < RK_COUNT(numbers); i++) {
        GtkWidget *field = view->shape_numbers[i].field;
        rk_label_set(gtk_widget_get_first_child(field), (tool == RK_SPRITE_BORDERS ? border_names : box_names)[i]);
        rk_number_field_set(field, numbers[i], false);
        gtk_widget_set_visible(field, i < count);
        gtk_widget_set_sensitive(field, tool != RK_SPRITE_FRAMES || sprites->file->aseprite == NULL);
    }
    rk_text_field_set(view->mark, sprites->mark.text);
    gtk_widget_set_visible(view->mark_row, tool >= RK_SPRITE_BOXES);
    gtk_widget_set_visible(view->presets, tool == RK_SPRITE_PIVOT);
    gtk_widget_set_visible(view->scope_row, tool != RK_SPRITE_FRAMES);
    gtk_widget_set_visible(view->remove, tool != RK_SPRITE_FRAMES ? count > 0 : rk_sprites_are_listed(sprites));
    gtk_button_set_label(GTK_BUTTON(view->remove),
                         tool == RK_SPRITE_PIVOT || tool == RK_SPRITE_BORDERS ? "Reset" : "Delete");
    gtk_check_button_set_active(GTK_CHECK_BUTTON(view->for_all), sprites->is_for_all[tool]);
}

static const char *hint_for(const rk_sprites *sprites) {
    static const char *const hints[RK_SPRITE_TOOL_COUNT] = {
        "Click or drag to select frames.",
        "",
        "Click in the selected frame.",
        "Drag the green lines inwards.",
        "Drag in the selected frame. Shift starts a box within another.",
        "Click in the selected frame.",
    };
    if (sprites->tool == RK_SPRITE_SLICE && sprites->file->aseprite != NULL) {
        return "An Aseprite file has its own frames.";
    }
    return sprites->tool == RK_SPRITE_FRAMES && rk_sprites_are_listed(sprites)
               ? "Drag on an empty place to add a frame."
               : hints[sprites->tool];
}

static void refresh(void *user) {
    fields_view *view = user;
    const rk_sprites *sprites = view->sprites;
    if (sprites->file == NULL) {
        return;
    }
    const bool slices = sprites->tool == RK_SPRITE_SLICE;
    g_autofree char *title =
        slices ? g_strdup_printf("%u \u00d7 %u pixels", sprites->texture->width, sprites->texture->height)
        : sprites->selected.count > 1
            ? g_strdup_printf("Frame %u and %zu more", rk_sprites_current(sprites), sprites->selected.count - 1)
            : g_strdup_printf("Frame %u", rk_sprites_current(sprites));
    view->is_showing = true;
    rk_label_set(view->title, title);
    rk_label_set(view->hint, hint_for(sprites));
    gtk_widget_set_visible(view->slicing, slices && sprites->file->aseprite == NULL);
    gtk_widget_set_visible(view->shaping, !slices);
    (slices ? show_slicing : show_shaping)(view);
    view->is_showing = false;
}

/// A field may commit as it is hidden.
static bool can_edit(const fields_view *view) {
    return !view->is_showing && view->sprites->file != NULL;
}

static void set_slice_number(void *user, double value) {
    const number_slot *slot = user;
    *slice_number(&slot->view->sprites->slicing, slot->index) = (uint32_t)value;
    rk_sprites_plan_cuts(slot->view->sprites);
}

static void set_mode(const fields_view *view, const GtkWidget *button) {
    view->sprites->slicing.is_by_transparency = button == view->modes[1];
    rk_sprites_plan_cuts(view->sprites);
}

static void set_shape_number(void *user, double value) {
    const number_slot *slot = user;
    if (can_edit(slot->view)) {
        rk_sprites_set_number(slot->view->sprites, slot->index, (float)value);
    }
}

static void set_mark_name(void *user, const char *name) {
    const fields_view *view = user;
    if (can_edit(view) && view->sprites->tool >= RK_SPRITE_BOXES) {
        rk_sprites_rename_mark(view->sprites, name);
    }
}

/// Those of every frame, so that one can be taken up for a frame that lacks it.
static void list_marks(rk_editor *editor, void *user, rk_palette *palette) {
    (void)editor;
    const rk_sprites *sprites = user;
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; sprites->file != NULL && i <= sprites->file->sheet.frame_count; i++) {
        const rk_sheet_frame *frame = rk_sheet_frame_at(&sprites->file->sheet, i);
        for (uint32_t at = 0; at < frame->mark_count; at++) {
            const char *name = frame->marks[at].name.text;
            if (frame->marks[at].is_point == (sprites->tool == RK_SPRITE_POINTS) &&
                g_hash_table_add(listed, (char *)name)) {
                rk_palette_offer(palette, &(rk_palette_item){name, name});
            }
        }
    }
}

static void choose_mark(rk_editor *editor, void *user, const char *key) {
    (void)editor;
    rk_sprites *sprites = user;
    RK_STRING_SET(&sprites->mark, key);
    rk_sprites_announce(sprites);
}

static void show_marks(const fields_view *view) {
    rk_picker_show(view->mark_row, view->sprites->editor,
                   &(rk_palette_provider_desc){"marks", view->sprites, list_marks, choose_mark});
}

static void use_preset(rk_sprites *sprites, GtkWidget *button) {
    const rk_region source = rk_sheet_frame_at(&sprites->file->sheet, rk_sprites_current(sprites))->source;
    const bool is_first = gtk_widget_get_prev_sibling(button) == NULL;
    const bool is_last = gtk_widget_get_next_sibling(button) == NULL;
    const rk_vec2 at = {is_first ? 0 : (float)source.width / 2,
                        is_first ? 0 : (float)source.height / (is_last ? 1.0f : 2.0f)};
    rk_sprites_set_shape(sprites, (rk_rect){at, at});
}

static void flip_scope(const fields_view *view) {
    view->sprites->is_for_all[view->sprites->tool] = gtk_check_button_get_active(GTK_CHECK_BUTTON(view->for_all));
}

static void apply_shape(rk_sprites *sprites) {
    rk_rect shape;
    if (rk_sprites_shape(sprites, &shape)) {
        rk_sprites_set_shape(sprites, shape);
    }
}

static GtkWidget *add_line(GtkWidget *column) {
    GtkWidget *row = rk_box_add(column, rk_row_new(4, NULL));
    gtk_box_set_homogeneous(GTK_BOX(row), true);
    return row;
}

/// Two to a line.
static void add_numbers(GtkWidget *column, number_slot *slots, size_t count) {
    GtkWidget *grid = rk_box_add(
        column, g_object_new(GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 4, "column-homogeneous", true, NULL));
    for (size_t i = 0; i < count; i++) {
        gtk_grid_attach(GTK_GRID(grid), slots[i].field, (int)(i % 2), (int)(i / 2), 1, 1);
    }
}

static void create_slicing(fields_view *view) {
    static const char *const names[SLICE_FIELDS] = {"width", "height", "margin", "spacing", "gap", "least"};
    static const char *const tooltips[SLICE_FIELDS] = {
        [4] = "Pieces that are no further apart than this make one frame",
        [5] = "Smaller pieces are left out",
    };
    GtkWidget *modes = add_line(view->slicing);
    view->modes[0] = rk_box_add(modes, rk_button_new("Grid", G_CALLBACK(set_mode), view));
    view->modes[1] = rk_box_add(modes, rk_button_new("Transparency", G_CALLBACK(set_mode), view));
    for (size_t i = 0; i < SLICE_FIELDS; i++) {
        number_slot *slot = &view->slice_numbers[i];
        const rk_number_field_desc desc = {slot, set_slice_number, NULL, i < 2, RK_MAX_IMAGE_SIDE, 1, true, names[i]};
        *slot = (number_slot){view, i, rk_named(rk_number_field_new(view->sprites->editor, &desc), names[i])};
        gtk_widget_set_tooltip_text(slot->field, tooltips[i]);
    }
    add_numbers(view->slicing, view->slice_numbers, SLICE_FIELDS);
    view->slice =
        rk_box_add(view->slicing, rk_named(rk_button_new("", G_CALLBACK(rk_sprites_slice), view->sprites), "slice"));
}

static void create_shaping(fields_view *view) {
    static const char *const names[] = {"number0", "number1", "number2", "number3"};
    rk_sprites *sprites = view->sprites;
    view->mark_row = rk_box_add(view->shaping, rk_row_new(2, NULL));
    view->mark = rk_box_fill(view->mark_row, rk_named(rk_text_field_new(set_mark_name, view), "mark"));
    rk_box_add(view->mark_row, rk_icon_button_new("pan-down-symbolic", "Choose a name", G_CALLBACK(show_marks), view));
    rk_box_add(view->mark_row,
               rk_icon_button_new("list-add-symbolic", "Add one (Insert)", G_CALLBACK(rk_sprites_add_mark), sprites));
    for (size_t i = 0; i < RK_COUNT(view->shape_numbers); i++) {
        number_slot *slot = &view->shape_numbers[i];
        const rk_number_field_desc desc = {slot, set_shape_number, "Change a sprite", -1e6, 1e6, .prefix = ""};
        *slot = (number_slot){view, i, rk_named(rk_number_field_new(sprites->editor, &desc), names[i])};
    }
    add_numbers(view->shaping, view->shape_numbers, RK_COUNT(view->shape_numbers));
    view->presets = add_line(view->shaping);
    for (const char *const *name = RK_STRINGS("Corner", "Centre", "Feet"); *name != NULL; name++) {
        rk_box_add(view->presets, rk_button_new(*name, G_CALLBACK(use_preset), sprites));
    }
    GtkWidget *last = rk_box_add(view->shaping, rk_row_new(4, NULL));
    view->scope_row = rk_box_fill(last, rk_row_new(4, NULL));
    view->for_all = rk_box_fill(view->scope_row, gtk_check_button_new_with_label("All frames"));
    gtk_widget_set_tooltip_text(view->for_all, "Edit the whole sheet's, in place of the selected frames' own");
    g_signal_connect_swapped(view->for_all, "toggled", G_CALLBACK(flip_scope), view);
    gtk_widget_set_tooltip_text(rk_box_add(view->scope_row, rk_button_new("Copy", G_CALLBACK(apply_shape), sprites)),
                                "Give this one to the selected frames, or to all");
    view->remove = rk_box_add(last, rk_button_new("", G_CALLBACK(rk_sprites_remove_shape), sprites));
}

GtkWidget *rk_sprite_fields_new(rk_sprites *sprites) {
    GtkWidget *column = rk_column_new(4, "sprite-fields");
    fields_view *view = RK_WIDGET_STATE(column, fields_view);
    view->sprites = sprites;
    view->title = rk_box_add(column, rk_label_new("", "heading"));
    view->slicing = rk_box_add(column, rk_column_new(4, NULL));
    view->shaping = rk_box_add(column, rk_column_new(4, NULL));
    view->hint = rk_box_add(column, rk_label_new("", "dim-label"));
    g_object_set(view->hint, "wrap", true, "lines", 3, "max-width-chars", 1, NULL);
    create_slicing(view);
    create_shaping(view);
    RK_WIDGET_WATCH(column, sprites->editor, rk_sprites_changed, refresh, view);
    refresh(view);
    return column;
}
