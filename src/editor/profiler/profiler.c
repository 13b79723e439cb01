#include "editor/profiler/profiler.h"

#include "base/os/clock.h"
#include "editor/core/editor.h"
#include "editor/play/play.h"

enum { INTERVAL_NS = 500000000 };

static bool comes_before(const rk_editor_profiler *profiler, const rk_profile_row *a, const rk_profile_row *b) {
    const rk_profile_column column = profiler->order;
    int order = (a->numbers[column] < b->numbers[column]) - (a->numbers[column] > b->numbers[column]);
    order = column == RK_PROFILE_KIND ? strcmp(a->kind, b->kind) : order;
    order = order != 0 ? order : strcmp(a->name, b->name);
    return profiler->is_reversed ? order > 0 : order < 0;
}

/// By insertion, as `qsort` has no way to pass the column.
static void sort_rows(rk_editor_profiler *profiler) {
    rk_profile_row *rows = profiler->rows.items;
    for (size_t i = 1; i < profiler->rows.count; i++) {
        const rk_profile_row row = rows[i];
        size_t at = i;
        for (; at > 0 && comes_before(profiler, &row, &rows[at - 1]); at--) {
            rows[at] = rows[at - 1];
        }
        rows[at] = row;
    }
    RK_PUBLISH(profiler->editor->events, rk_profile_changed, &(rk_profile_changed){0});
}

void rk_editor_profiler_sort(rk_editor_profiler *profiler, rk_profile_column column) {
    profiler->is_reversed = column == profiler->order && !profiler->is_reversed;
    profiler->order = column;
    sort_rows(profiler);
}

static rk_profile_row row_of(const json_t *marker) {
    static const char *const keys[] = {"p50_ns", "p95_ns", "p99_ns", "max_ns", "frames"};
    static const char *const kinds[] = {"system", "frame system"};
    rk_profile_row row = {rk_answer_string(marker, "name"), "step"};
    for (size_t i = 0; i < RK_COUNT(kinds); i++) {
        if (rk_starts_with(row.name, kinds[i]) && row.name[strlen(kinds[i])] == ' ') {
            row.name += strlen(kinds[i]) + 1;
            row.kind = kinds[i];
        }
    }
    for (size_t i = 0; i < RK_COUNT(keys); i++) {
        row.numbers[RK_PROFILE_MEDIAN + i] = rk_answer_count(marker, keys[i]);
    }
    return row;
}

static void hear_profile(void *user, json_t *answer) {
    rk_editor_profiler *profiler = user;
    const json_t *markers = json_object_get(json_object_get(answer, "profile"), "markers");
    json_decref(profiler->answer);
    profiler->answer = json_incref(answer);
    profiler->rows.count = 0;
    for (size_t i = 0; i < json_array_size(markers); i++) {
        rk_array_push(&profiler->rows, row_of(json_array_get(markers, i)));
    }
    sort_rows(profiler);
}

static uint32_t poll_profiler(void *instance) {
    rk_editor_profiler *profiler = instance;
    rk_play_client *client = rk_editor_running_client(profiler->editor);
    // A paused game's idle frames would push out those that the maker has paused to look at.
    const bool measures = client != NULL && profiler->is_wanted && !client->status.is_paused;
    const bool is_due = measures != profiler->is_measuring || (measures && rk_clock_ns() >= profiler->due);
    if (client != NULL && is_due && !rk_channel_awaits(&client->channel, hear_profile)) {
        profiler->due = rk_clock_ns() + INTERVAL_NS;
        profiler->is_measuring = measures;
        rk_channel_ask(&client->channel, json_pack("{sssb}", "do", "profile", "enabled", measures),
                       (rk_channel_question){hear_profile, profiler});
    }
    profiler->is_measuring &= client != NULL;
    // Play keeps the polls coming.
    return RK_POLL_IDLE;
}

static void destroy_profiler(void *instance) {
    rk_editor_profiler *profiler = instance;
    json_decref(profiler->answer);
    rk_array_free(&profiler->rows);
    free(profiler);
}

void rk_editor_add_profiler(rk_editor *editor) {
    rk_editor_profiler *profiler = RK_NEW(rk_editor_profiler, 1);
    profiler->editor = editor;
    profiler->order = RK_PROFILE_MEDIAN;
    rk_editor_add_service(editor,
                          &(rk_editor_service_desc){"rk_editor_profiler", profiler, poll_profiler, destroy_profiler});
}
