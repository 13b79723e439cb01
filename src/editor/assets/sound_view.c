// The inspector of a sound: its wave, a preview and its loop points.
#include "editor/assets/browser_view.h"

#include "assets/settings.h"
#include "base/os/clock.h"
#include "editor/assets/assets.h"
#include "editor/assets/sound_preview.h"
#include "host/sound.h"
#include <math.h>

enum { PEAKS = 512, WAVE_HEIGHT = 72 };
static const char *const loop_keys[] = {"loop_start", "loop_end"};

typedef struct sound {
    struct sound_page *page;
    char *file;
    bool is_loaded;
    rk_sound_clip clip;
    float peaks[PEAKS];
} sound;

typedef struct loop_point {
    struct sound_page *page;
    const char *key;
    GtkWidget *field;
} loop_point;

typedef struct sound_page {
    rk_editor *editor;
    char *path, *file;
    GtkWidget *page, *wave, *play, *loops, *facts;
    loop_point points[RK_COUNT(loop_keys)];
    sound *shown; ///< NULL until it has been read.
    const sound *awaited;
    rk_sound_preview preview;
    guint tick;
} sound_page;

static void free_sound(sound *self) {
    if (self != NULL) {
        if (self->is_loaded) {
            rk_sound_clip_free(&self->clip);
        }
        g_free(self->file);
        g_free(self);
    }
}

static void draw_wave(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *user) {
    (void)area;
    const sound_page *self = user;
    if (self->shown == NULL || !self->shown->is_loaded) {
        return;
    }
    const rk_sound_facts *facts = &self->shown->clip.facts;
    for (int x = 0; x < width; x++) {
        const uint64_t frame = facts->frames * (uint64_t)x / (uint64_t)width;
        float peak = 0;
        for (int i = x * PEAKS / width; i <= ((x + 1) * PEAKS - 1) / width; i++) {
            peak = MAX(peak, self->shown->peaks[i]);
        }
        const double reach = MAX((double)peak * height, 1);
        cairo_set_source_rgba(cairo, 0.29, 0.56, 0.89,
                              frame >= facts->loop_start && frame < facts->loop_end ? 1 : 0.35);
        cairo_rectangle(cairo, x, (height - reach) / 2, 1, reach);
        cairo_fill(cairo);
    }
    if (self->preview.output != NULL) {
        cairo_set_source_rgb(cairo, 1, 0.63, 0.16);
        cairo_rectangle(cairo, rk_sound_preview_share(&self->preview, rk_clock_ns()) * width, 0, 2, height);
        cairo_fill(cairo);
    }
}

static void stop(sound_page *self) {
    rk_sound_preview_stop(&self->preview);
    if (self->tick != 0) {
        gtk_widget_remove_tick_callback(self->wave, self->tick);
        self->tick = 0;
        gtk_button_set_label(GTK_BUTTON(self->play), "Play");
        gtk_widget_queue_draw(self->wave);
    }
}

static gboolean follow_playing(GtkWidget *wave, GdkFrameClock *clock, void *user) {
    (void)clock;
    sound_page *self = user;
    // A device plays a little behind the clock.
    const uint64_t lag_ns = 100000000;
    const uint64_t now = MAX(rk_clock_ns() - lag_ns, self->preview.started_at_ns);
    if (rk_sound_preview_share(&self->preview, now) >= 1) {
        stop(self);
    }
    gtk_widget_queue_draw(wave);
    return G_SOURCE_CONTINUE;
}

static void play_or_stop(sound_page *self) {
    rk_error err;
    const bool loops = gtk_check_button_get_active(GTK_CHECK_BUTTON(self->loops));
    if (self->tick != 0) {
        stop(self);
    } else if (rk_sound_preview_start(&self->preview, &self->shown->clip, loops, false, &err)) {
        self->tick = gtk_widget_add_tick_callback(self->wave, follow_playing, self, NULL);
        gtk_button_set_label(GTK_BUTTON(self->play), "Stop");
    } else {
        rk_editor_tell(self->editor, &err);
    }
}

static void read_sound(void *user, const rk_work *work) {
    (void)work;
    sound *job = user;
    job->is_loaded = rk_sound_file_load(&job->clip, job->file, &(rk_report){0});
    if (job->is_loaded) {
        rk_sound_peaks(&job->clip, job->peaks, PEAKS);
    }
}

static void show_sound(void *user, bool cancelled) {
    sound *job = user;
    sound_page *self = job->page;
    if (cancelled || job != self->awaited) {
        free_sound(job);
        return;
    }
    stop(self);
    free_sound(self->shown);
    self->shown = job;
    const rk_sound_facts *facts = &job->clip.facts;
    g_autofree char *text = job->is_loaded ? g_strdup_printf("%.2f s, %u Hz, %s", (double)facts->frames / facts->rate,
                                                             facts->rate, facts->channels == 1 ? "mono" : "stereo")
                                           : g_strdup("It cannot be read");
    rk_label_set(self->facts, text);
    gtk_widget_set_sensitive(self->play, job->is_loaded);
    gtk_widget_queue_draw(self->wave);
}

static void show_points(const sound_page *self) {
    json_t *settings = rk_import_settings(self->file);
    for (size_t i = 0; i < RK_COUNT(self->points); i++) {
        const json_t *seconds = json_object_get(settings, loop_keys[i]);
        char text[RK_FLOAT_TEXT_SIZE];
        rk_format_float((float)json_number_value(seconds), text);
        rk_text_field_set(self->points[i].field, json_is_number(seconds) ? text : "");
    }
    json_decref(settings);
}

static void refresh(void *user) {
    sound_page *self = user;
    sound *job = g_new0(sound, 1);
    job->page = self;
    job->file = g_strdup(self->file);
    self->awaited = job;
    show_points(self);
    rk_tasks_start(rk_editor_tasks(self->editor),
                   &(rk_work_desc){read_sound, show_sound, job, rk_widget_as_owner(self->page, self->editor)});
}

static bool is_in_order(const loop_point *point, double seconds) {
    const sound *shown = point->page->shown;
    if (shown == NULL || !shown->is_loaded) {
        return false;
    }
    const double frame = round(seconds * shown->clip.facts.rate);
    return point == point->page->points ? frame >= 0 && frame < (double)shown->clip.facts.loop_end
                                        : frame > (double)shown->clip.facts.loop_start && isfinite(frame);
}

static void set_point(void *user, const char *text) {
    const loop_point *point = user;
    const sound_page *self = point->page;
    g_autofree char *number = g_strstrip(g_strdelimit(g_strdup(text), ",", '.'));
    double seconds = 0;
    if (number[0] == '\0' || (rk_parse_double(number, &seconds) && is_in_order(point, seconds))) {
        rk_asset_summary_set(self->editor, self->path, point->key, number[0] != '\0' ? json_real(seconds) : NULL);
    } else {
        rk_editor_toast(self->editor, RK_LOG_WARNING, "Write seconds within the sound, with the start before the end");
        show_points(self);
    }
}

static void free_page(void *state) {
    sound_page *self = state;
    rk_sound_preview_stop(&self->preview);
    free_sound(self->shown);
    g_free(self->path);
    g_free(self->file);
    g_free(self);
}

GtkWidget *rk_sound_inspector_new(rk_editor *editor, void *user, const char *path) {
    (void)user;
    GtkWidget *page = rk_column_new(2, NULL);
    sound_page *self = g_new(sound_page, 1);
    *self = (sound_page){editor, g_strdup(path), g_build_filename(rk_editor_folder(editor), path, NULL), page};
    g_object_set_data_full(G_OBJECT(page), "rk-sound", self, free_page);
    self->wave =
        rk_box_add(page, g_object_new(GTK_TYPE_DRAWING_AREA, "name", "wave", "content-height", WAVE_HEIGHT, NULL));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->wave), draw_wave, self, NULL);
    GtkWidget *buttons = rk_box_add(page, rk_row_new(8, "asset-buttons"));
    self->play = rk_box_fill(buttons, rk_button_new("Play", G_CALLBACK(play_or_stop), self));
    gtk_widget_set_sensitive(self->play, false);
    self->loops = rk_box_add(buttons, gtk_check_button_new_with_label("Loop"));
    g_signal_connect_swapped(self->loops, "toggled", G_CALLBACK(stop), self);
    g_signal_connect_swapped(page, "unmap", G_CALLBACK(stop), self);
    rk_box_add(page, rk_asset_summary_new(editor, path, false));
    self->facts = rk_label_new("", NULL);
    rk_box_add(page, rk_property_row_new("Sound", NULL, self->facts));
    GtkWidget *settings = rk_column_new(0, NULL);
    for (size_t i = 0; i < RK_COUNT(self->points); i++) {
        loop_point *point = &self->points[i];
        *point = (loop_point){self, loop_keys[i], rk_named(rk_text_field_new(set_point, point), loop_keys[i])};
        gtk_entry_set_placeholder_text(GTK_ENTRY(point->field), "As the file has it");
        rk_box_add(settings, rk_property_row_new(i == 0 ? "Loop start" : "Loop end", "In seconds", point->field));
    }
    rk_box_add(page, rk_section_new("Import", settings, NULL));
    rk_asset_summary_follow(page, editor, path, refresh, self);
    return page;
}
