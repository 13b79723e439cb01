#include "editor/sprites/sprites_view.h"

#include <math.h>

enum { CELL = 52, PICTURE = 44, GAP = 4 };
#define MS_PER_SECOND 1000.0

typedef struct clips_view {
    rk_sprites *sprites;
    GtkWidget *choose, *name, *own, *play, *loops, *rate, *steps_row, *strip, *time, *events, *note;
    uint32_t first;      ///< The step at the strip's left.
    uint32_t seen_step;  ///< That was last scrolled to.
    uint32_t played;     ///< RK_NO_FRAME unless the preview plays.
    uint32_t dragged_to; ///< RK_NO_FRAME unless a step is being dragged.
    bool is_showing;
} clips_view;

static const rk_clip *clip_of(const clips_view *view) {
    return view->sprites->file != NULL ? rk_sprites_clip(view->sprites) : NULL;
}

/// A field may commit as it is hidden.
static bool can_edit(const clips_view *view) {
    return !view->is_showing && clip_of(view) != NULL;
}

static void paint_step(cairo_t *cairo, const clips_view *view, const rk_clip_step *step, uint32_t index) {
    const rk_sprites *sprites = view->sprites;
    const rk_vec2 corner = {(float)(GAP + (index - view->first) * CELL), GAP};
    const rk_rect area = rk_sprites_area(sprites, step->frame);
    const rk_vec2 whole = rk_vec2_sub(area.max, area.min);
    const rk_vec2 size = rk_vec2_scale(whole, rk_fitting_scale(whole, (rk_vec2){PICTURE, PICTURE}));
    const rk_vec2 at = {corner.x + floorf((PICTURE - size.x) / 2), corner.y + floorf((PICTURE - size.y) / 2)};
    rk_paint_checks(cairo, (rk_rect){corner, rk_vec2_add(corner, (rk_vec2){PICTURE, PICTURE})});
    rk_paint_texture(cairo, sprites->texture, area, (rk_rect){at, rk_vec2_add(at, size)});
    char text[32];
    g_snprintf(text, sizeof text, "%ld%s", lround((double)step->seconds * MS_PER_SECOND),
               step->event_count > 0 ? " \u25c6" : "");
    rk_paint_tag(cairo, view->strip, (rk_vec2){corner.x, corner.y + PICTURE - 8}, text);
    if (index == sprites->step || index == view->played || index == view->dragged_to) {
        const bool is_chosen = index == sprites->step;
        cairo_set_source_rgb(cairo, is_chosen ? 1 : 0.47, is_chosen ? 0.63 : 0.75, is_chosen ? 0.16 : 1);
        cairo_set_line_width(cairo, is_chosen && gtk_widget_has_focus(view->strip) ? 3 : 2);
        cairo_rectangle(cairo, corner.x - 1, corner.y - 1, PICTURE + 2, PICTURE + 8);
        cairo_stroke(cairo);
    }
}

static void draw_strip(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *user) {
    (void)area;
    (void)height;
    clips_view *view = user;
    const rk_clip *clip = clip_of(view);
    if (clip == NULL) {
        return;
    }
    const uint32_t fitting = (uint32_t)MAX(width / CELL, 1);
    const uint32_t step = view->sprites->step;
    if (step != view->seen_step) {
        view->seen_step = step;
        view->first = CLAMP(view->first, step + 1 - MIN(fitting, step + 1), step);
    }
    view->first = MIN(view->first, clip->step_count - MIN(fitting, clip->step_count));
    for (uint32_t i = view->first; i < clip->step_count && i <= view->first + fitting; i++) {
        paint_step(cairo, view, &clip->steps[i], i);
    }
}

static void show_clip(const clips_view *view, const rk_clip *clip) {
    const rk_clip_step *step = &clip->steps[view->sprites->step];
    bool is_uneven = false;
    for (uint32_t i = 0; i < clip->step_count; i++) {
        is_uneven |= clip->steps[i].seconds != step->seconds;
    }
    g_autoptr(GString) events = g_string_new(NULL);
    for (uint32_t i = 0; i < step->event_count; i++) {
        g_string_append_printf(events, "%s%s", i > 0 ? ", " : "", step->events[i].text);
    }
    rk_text_field_set(view->name, clip->name.text);
    rk_text_field_set(view->events, events->str);
    gtk_check_button_set_active(GTK_CHECK_BUTTON(view->loops), clip->loops);
    rk_number_field_set(view->rate, round(100 / (double)step->seconds) / 100, is_uneven);
    rk_number_field_set(view->time, round((double)step->seconds * MS_PER_SECOND * 10) / 10, false);
}

static void refresh(void *user) {
    clips_view *view = user;
    const rk_clip *clip = clip_of(view);
    view->is_showing = true;
    gtk_widget_set_visible(view->own, clip != NULL);
    gtk_widget_set_visible(view->steps_row, clip != NULL);
    gtk_widget_set_visible(view->note, clip == NULL);
    if (clip != NULL) {
        show_clip(view, clip);
    }
    view->is_showing = false;
    gtk_widget_queue_draw(view->strip);
}

static void follow_playing(void *user, const rk_sprite_played *event, rk_delivery *delivery) {
    (void)delivery;
    clips_view *view = user;
    if ((event->step == RK_NO_FRAME) != (view->played == RK_NO_FRAME)) {
        gtk_button_set_icon_name(GTK_BUTTON(view->play), event->step == RK_NO_FRAME ? "media-playback-start-symbolic"
                                                                                    : "media-playback-stop-symbolic");
    }
    view->played = event->step;
    gtk_widget_queue_draw(view->strip);
}

static void play(const clips_view *view) {
    RK_PUBLISH(rk_editor_events(view->sprites->editor), rk_sprite_playing_wanted, &(rk_sprite_playing_wanted){0});
}

static void add_clip(const clips_view *view) {
    if (rk_sprites_add_clip(view->sprites)) {
        gtk_widget_grab_focus(view->name);
    }
}

static void list_clips(rk_editor *editor, void *user, rk_palette *palette) {
    (void)editor;
    const rk_sprites *sprites = user;
    for (uint32_t i = 0; sprites->file != NULL && i < sprites->file->sheet.clip_count; i++) {
        const rk_clip *clip = &sprites->file->sheet.clips[i];
        g_autofree char *key = g_strdup_printf("%u", i);
        g_autofree char *detail = g_strdup_printf("%u %s", clip->step_count, clip->step_count > 1 ? "frames" : "frame");
        rk_palette_offer(palette, &(rk_palette_item){key, clip->name.text, detail});
    }
}

static void choose_clip(rk_editor *editor, void *user, const char *key) {
    (void)editor;
    rk_sprites *sprites = user;
    if (sprites->file != NULL) {
        rk_sprites_choose_step(sprites, (uint32_t)strtoul(key, NULL, 10), 0);
    }
}

static void show_clips(const clips_view *view) {
    rk_picker_show(view->choose, view->sprites->editor,
                   &(rk_palette_provider_desc){"clips", view->sprites, list_clips, choose_clip});
}

static void set_name(void *user, const char *name) {
    if (can_edit(user)) {
        rk_sprites_rename_clip(((const clips_view *)user)->sprites, name);
    }
}

static void set_events(void *user, const char *names) {
    if (can_edit(user)) {
        rk_sprites_set_events(((const clips_view *)user)->sprites, names);
    }
}

static void set_rate(void *user, double rate) {
    if (can_edit(user)) {
        rk_sprites_set_seconds(((const clips_view *)user)->sprites, (float)(1 / rate), true);
    }
}

static void set_time(void *user, double milliseconds) {
    if (can_edit(user)) {
        rk_sprites_set_seconds(((const clips_view *)user)->sprites, (float)(milliseconds / MS_PER_SECOND), false);
    }
}

static void set_loop(const clips_view *view) {
    if (can_edit(view)) {
        rk_sprites_set_loop(view->sprites, gtk_check_button_get_active(GTK_CHECK_BUTTON(view->loops)));
    }
}

static uint32_t step_at(const clips_view *view, double x) {
    return MIN(view->first + (uint32_t)(MAX(x, 0) / CELL), clip_of(view)->step_count - 1);
}

static void on_press(const clips_view *view, double x) {
    gtk_widget_grab_focus(view->strip);
    if (can_edit(view)) {
        rk_sprites_choose_step(view->sprites, view->sprites->clip, step_at(view, x));
    }
}

static void on_drag(clips_view *view, double across, double down, GtkGestureDrag *gesture) {
    (void)down;
    double x = 0;
    gtk_gesture_drag_get_start_point(gesture, &x, NULL);
    view->dragged_to = can_edit(view) ? step_at(view, x + across) : RK_NO_FRAME;
    gtk_widget_queue_draw(view->strip);
}

static void on_release(clips_view *view) {
    const uint32_t to = view->dragged_to;
    view->dragged_to = RK_NO_FRAME;
    if (can_edit(view)) {
        rk_sprites_move_step(view->sprites, to);
    }
}

static gboolean on_scroll(clips_view *view, double across, double down) {
    view->first = (uint32_t)MAX(view->first + across + down, 0);
    gtk_widget_queue_draw(view->strip);
    return true;
}

static gboolean on_key(const clips_view *view, guint key, guint code, GdkModifierType held) {
    (void)code;
    rk_sprites *sprites = view->sprites;
    const uint32_t beside = key == GDK_KEY_Left ? sprites->step - 1 : sprites->step + 1;
    const bool is_arrow = key == GDK_KEY_Left || key == GDK_KEY_Right;
    if (!can_edit(view)) {
        return false;
    }
    if (is_arrow && (held & GDK_CONTROL_MASK)) {
        rk_sprites_move_step(sprites, beside);
    } else if (is_arrow) {
        rk_sprites_choose_step(sprites, sprites->clip, beside);
    } else if (key == GDK_KEY_Delete || key == GDK_KEY_BackSpace) {
        rk_sprites_remove_step(sprites);
    } else if (key == GDK_KEY_Insert) {
        rk_sprites_insert_steps(sprites);
    } else if (key == GDK_KEY_space) {
        play(view);
    } else {
        return false;
    }
    return true;
}

static GtkWidget *add_button(GtkWidget *row, const char *name, const char *icon, const char *tooltip, GCallback clicked,
                             void *user) {
    return rk_box_add(row, rk_named(rk_icon_button_new(icon, tooltip, clicked, user), name));
}

static GtkWidget *add_number(clips_view *view, GtkWidget *row, const char *name, const rk_number_field_desc *desc) {
    GtkWidget *field = rk_box_add(row, rk_named(rk_number_field_new(view->sprites->editor, desc), name));
    gtk_widget_set_hexpand(field, false);
    g_object_set(gtk_widget_get_first_child(field), "width-chars", 5, "max-width-chars", 5, NULL);
    return field;
}

static void create_buttons(clips_view *view, GtkWidget *row) {
    add_button(row, "add-clip", "list-add-symbolic", "Make a clip of the selected frames", G_CALLBACK(add_clip), view);
    view->note = rk_box_add(row, rk_label_new("Select frames, and make a clip of them with +", "panel-note"));
    view->own = rk_box_fill(row, rk_row_new(4, NULL));
    view->name = rk_box_add(view->own, rk_named(rk_text_field_new(set_name, view), "clip"));
    gtk_editable_set_max_width_chars(GTK_EDITABLE(view->name), 14);
    view->choose = rk_box_add(view->own, rk_row_new(0, NULL));
    add_button(view->choose, "clips", "pan-down-symbolic", "Choose a clip", G_CALLBACK(show_clips), view);
    view->play = add_button(view->own, "play-clip", "media-playback-start-symbolic", "Play or stop (Space)",
                            G_CALLBACK(play), view);
    view->loops = rk_box_add(view->own, gtk_check_button_new_with_label("Loop"));
    g_signal_connect_swapped(view->loops, "toggled", G_CALLBACK(set_loop), view);
    view->rate = add_number(view, view->own, "rate",
                            &(rk_number_field_desc){view, set_rate, "Set a clip's rate", 0.01, 999, .unit = "fps"});
    rk_box_fill(view->own, rk_row_new(0, NULL));
    add_button(view->own, "delete-clip", "user-trash-symbolic", "Delete the clip", G_CALLBACK(rk_sprites_delete_clip),
               view->sprites);
}

static void create_steps(clips_view *view) {
    view->strip = rk_box_fill(view->steps_row, g_object_new(GTK_TYPE_DRAWING_AREA, "name", "steps", "focusable", true,
                                                            "content-height", CELL + 2 * GAP, NULL));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(view->strip), draw_strip, view, NULL);
    g_signal_connect(view->strip, "notify::has-focus", G_CALLBACK(gtk_widget_queue_draw), NULL);
    GtkGesture *drag = gtk_gesture_drag_new();
    g_object_connect(drag, "swapped-signal::drag-begin", on_press, view, "swapped-signal::drag-update", on_drag, view,
                     "swapped-signal::drag-end", on_release, view, NULL);
    gtk_widget_add_controller(view->strip, GTK_EVENT_CONTROLLER(drag));
    GtkEventController *scroll =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES | GTK_EVENT_CONTROLLER_SCROLL_DISCRETE);
    g_signal_connect_swapped(scroll, "scroll", G_CALLBACK(on_scroll), view);
    gtk_widget_add_controller(view->strip, scroll);
    rk_widget_on_key(view->strip, G_CALLBACK(on_key), view);

    GtkWidget *fields = rk_box_add(view->steps_row, rk_column_new(4, "sprite-fields"));
    gtk_widget_set_hexpand(fields, false);
    GtkWidget *top = rk_box_add(fields, rk_row_new(2, NULL));
    view->time = add_number(view, top, "time",
                            &(rk_number_field_desc){view, set_time, "Set a step's time", 1, 3600000, .unit = "ms"});
    add_button(top, "insert-steps", "list-add-symbolic", "Add the selected frames after this step (Insert)",
               G_CALLBACK(rk_sprites_insert_steps), view->sprites);
    add_button(top, "remove-step", "list-remove-symbolic", "Remove this step (Delete)",
               G_CALLBACK(rk_sprites_remove_step), view->sprites);
    view->events = rk_box_add(fields, rk_named(rk_text_field_new(set_events, view), "events"));
    g_object_set(view->events, "placeholder-text", "Events", "max-width-chars", 2, "tooltip-text",
                 "Sent when the clip comes to this step. Part several with commas.", NULL);
}

GtkWidget *rk_sprite_clips_new(rk_sprites *sprites) {
    GtkWidget *column = rk_column_new(0, "sprite-clips");
    clips_view *view = RK_WIDGET_STATE(column, clips_view);
    *view = (clips_view){sprites, .played = RK_NO_FRAME, .dragged_to = RK_NO_FRAME};
    create_buttons(view, rk_box_add(column, rk_row_new(4, "tool-row")));
    view->steps_row = rk_box_add(column, rk_row_new(0, NULL));
    create_steps(view);
    RK_WIDGET_WATCH(column, sprites->editor, rk_sprites_changed, refresh, view);
    RK_WIDGET_SUBSCRIBE(column, sprites->editor, rk_sprite_played, follow_playing, view);
    refresh(view);
    return column;
}
