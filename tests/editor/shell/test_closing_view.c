#include "screen.h"

#include <malloc.h>

/// GTK's caches of glyphs and styles come and go by less than this. One project's window takes far more.
enum { HEAP_SLACK = 256 * 1024, WARM_UPS = 2, ROUNDS = 3 };

static void note_end(void *alive, GObject *widget) {
    g_hash_table_remove(alive, widget);
}

static void track(GtkWidget *widget, GHashTable *alive) {
    // The display has one, which it lends to windows.
    if (strcmp(G_OBJECT_TYPE_NAME(widget), "GtkTooltipWindow") == 0) {
        return;
    }
    if (g_hash_table_add(alive, widget)) {
        g_object_weak_ref(G_OBJECT(widget), note_end, alive);
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
         child = gtk_widget_get_next_sibling(child)) {
        track(child, alive);
    }
}

/// Those that are not inside another.
static const char *describe(screen *s, GHashTable *alive) {
    const char *text = "the end of";
    g_autoptr(GList) widgets = g_hash_table_get_keys(alive);
    for (const GList *link = widgets; link != NULL; link = link->next) {
        if (gtk_widget_get_parent(link->data) == NULL) {
            text = rk_arena_format(&s->desk->space->arena, "%s %s", text, gtk_widget_get_name(link->data));
        }
    }
    return text;
}

static size_t count_entries(const char *folder) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    size_t count = 0;
    while (g_dir_read_name(entries) != NULL) {
        count++;
    }
    return count;
}

static guint next_source_id(void) {
    const guint id = g_idle_add(G_SOURCE_FUNC(abort), NULL);
    g_source_remove(id);
    return id;
}

static bool has_source_since(guint first) {
    for (guint id = next_source_id(); id > first; id--) {
        if (g_main_context_find_source_by_id(NULL, id) != NULL) {
            return true;
        }
    }
    return false;
}

static void use_and_close(screen *s) {
    g_autoptr(GHashTable) alive = g_hash_table_new(NULL, NULL);
    rk_editor *editor = screen_open(s, true);
    RK_EACH_EXTENSION(editor, rk_panel_desc, panel) {
        rk_editor_show_panel(editor, panel->id, true);
        screen_settle(s);
    }
    rk_editor_toast(editor, RK_LOG_WARNING, "Still showing");
    assert_true(rk_editor_run_command(editor, "view.palette"));
    screen_settle(s);
    track(rk_editor_window(editor), alive);
    assert_true(g_hash_table_size(alive) > 100);
    rk_app_close_project(s->app);
    for (uint32_t waits = 0; g_hash_table_size(alive) > 0;) {
        screen_nap(s, &waits, describe(s, alive));
    }
}

static void a_closed_project_leaves_nothing_alive(void **state) {
    screen *s = *state;
    for (int i = 0; i < WARM_UPS; i++) {
        use_and_close(s);
    }
    const size_t threads = count_entries("/proc/self/task");
    const size_t descriptors = count_entries("/proc/self/fd");
    const size_t heap = mallinfo2().uordblks;
    const guint first_source = next_source_id();
    for (int i = 0; i < ROUNDS; i++) {
        use_and_close(s);
    }
    SCREEN_AWAIT(s, !has_source_since(first_source));
    SCREEN_AWAIT(s, count_entries("/proc/self/task") <= threads);
    assert_in_range(count_entries("/proc/self/fd"), 0, descriptors);
    assert_in_range(mallinfo2().uordblks, 0, heap + (size_t)ROUNDS * HEAP_SLACK);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST_ON_SCREEN(a_closed_project_leaves_nothing_alive)};
    return cmocka_run_group_tests(tests, screen_start, screen_stop);
}
