#include "editor/core/history.h"

#include "base/os/clock.h"
#include "editor/core/editor.h"

#define MERGE_WINDOW_NS UINT64_C(1000000000)

static rk_undo_history *history_of(const rk_editor *editor) {
    return RK_EDITOR_SERVICE(editor, rk_undo_history);
}

static void announce(const rk_undo_history *history) {
    RK_PUBLISH(history->editor->events, rk_history_changed, &(rk_history_changed){0});
}

static void destroy_change(const rk_undoable *change) {
    if (change->destroy != NULL) {
        change->destroy(change->user);
    }
}

static void free_step(rk_undo_step *step) {
    for (size_t i = 0; i < step->changes.count; i++) {
        destroy_change(&step->changes.items[i]);
    }
    rk_array_free(&step->changes);
    free(step->label);
    free(step->subject);
    free(step->merge_key);
    *step = (rk_undo_step){0};
}

static void remove_steps(rk_undo_history *history, size_t first, size_t end) {
    for (size_t i = end; i-- > first;) {
        free_step(&history->steps.items[i]);
        history->done_count -= i < history->done_count;
    }
    rk_array_remove(&history->steps, first, end - first);
}

static void destroy_history(void *instance) {
    rk_undo_history *history = instance;
    remove_steps(history, 0, history->steps.count);
    free_step(&history->open);
    rk_array_free(&history->steps);
    rk_array_free(&history->starts);
    free(history);
}

void rk_editor_add_history(rk_editor *editor) {
    rk_undo_history *history = RK_NEW(rk_undo_history, 1);
    history->editor = editor;
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_undo_history", history, .destroy = destroy_history});
}

static bool merge_change(const rk_undoable *earlier, const rk_undoable *later) {
    return later->merge != NULL && earlier->merge == later->merge && earlier->merge(earlier->user, later->user);
}

/// It merges with none of the step's first `sealed` changes.
static void add_change(rk_undo_step *step, const rk_undoable *change, size_t sealed) {
    if (step->changes.count > sealed && merge_change(&step->changes.items[step->changes.count - 1], change)) {
        destroy_change(change);
    } else {
        rk_array_push(&step->changes, *change);
    }
}

static bool may_merge(const rk_undo_step *earlier, const rk_undo_step *later) {
    return earlier->merge_key != NULL && later->merge_key != NULL &&
           strcmp(earlier->merge_key, later->merge_key) == 0 &&
           later->changed_at_ns - earlier->changed_at_ns <= MERGE_WINDOW_NS;
}

static void close_open_step(rk_undo_history *history) {
    rk_undo_step step = history->open;
    history->open = (rk_undo_step){0};
    if (step.changes.count == 0) {
        free_step(&step);
        return;
    }
    step.changed_at_ns = rk_clock_ns();
    remove_steps(history, history->done_count, history->steps.count);
    const size_t count = history->steps.count;
    if (count > 0 && may_merge(&history->steps.items[count - 1], &step)) {
        rk_undo_step *last = &history->steps.items[count - 1];
        for (size_t i = 0; i < step.changes.count; i++) {
            add_change(last, &step.changes.items[i], 0);
        }
        last->changed_at_ns = step.changed_at_ns;
        last->is_a_plugins |= step.is_a_plugins;
        step.changes.count = 0;
        free_step(&step);
    } else {
        rk_array_push(&history->steps, step);
        history->done_count++;
        remove_steps(history, 0, history->steps.count > RK_MAX_UNDO_STEPS);
    }
    announce(history);
}

void rk_editor_begin(rk_editor *editor, const char *label) {
    rk_undo_history *history = history_of(editor);
    if (history->starts.count == 0) {
        history->open.label = rk_copy_string(label != NULL ? label : "Edit");
    }
    rk_array_push(&history->starts, history->open.changes.count);
}

void rk_editor_commit(rk_editor *editor) {
    rk_undo_history *history = history_of(editor);
    if (history->starts.count > 0 && --history->starts.count == 0) {
        close_open_step(history);
    }
}

void rk_editor_cancel(rk_editor *editor) {
    rk_undo_history *history = history_of(editor);
    while (history->starts.count > 0 &&
           history->open.changes.count > history->starts.items[history->starts.count - 1]) {
        const rk_undoable change = history->open.changes.items[--history->open.changes.count];
        change.revert(change.user);
        destroy_change(&change);
    }
    rk_editor_commit(editor);
}

void rk_editor_do(rk_editor *editor, const char *label, const char *merge_key, const rk_undoable *change) {
    rk_undo_history *history = history_of(editor);
    if (history->is_moving) {
        // A listener's answer to an undo would cut off the very steps that are being walked.
        destroy_change(change);
        return;
    }
    const bool is_alone = history->starts.count == 0;
    const size_t sealed = is_alone ? 0 : history->starts.items[history->starts.count - 1];
    rk_editor_begin(editor, label);
    if (is_alone && merge_key != NULL) {
        history->open.merge_key = rk_copy_string(merge_key);
    }
    history->open.is_a_plugins |= editor->extensions.acting != NULL;
    // Listeners may answer with changes of their own, which come after it.
    const size_t index = history->open.changes.count;
    rk_array_push(&history->open.changes, *change);
    change->apply(change->user);
    if (history->open.changes.count == index + 1) {
        history->open.changes.count--;
        add_change(&history->open, change, sealed);
    }
    rk_editor_commit(editor);
}

void rk_history_name_subject(rk_editor *editor, const char *subject) {
    rk_undo_step *step = &history_of(editor)->open;
    if (step->label != NULL && step->subject == NULL) {
        step->subject = rk_copy_string(subject);
    }
}

void rk_history_seal(rk_editor *editor) {
    rk_undo_history *history = history_of(editor);
    if (history->done_count > 0) {
        rk_undo_step *last = &history->steps.items[history->done_count - 1];
        free(last->merge_key);
        last->merge_key = NULL;
    }
}

static void move(rk_undo_history *history, bool is_back) {
    const rk_undo_step *step = &history->steps.items[history->done_count - is_back];
    history->is_moving = true;
    if (step->changes.items[0].document != NULL) {
        RK_PUBLISH(history->editor->events, rk_history_visiting,
                   &(rk_history_visiting){step->changes.items[0].document});
    }
    for (size_t i = 0; i < step->changes.count; i++) {
        const rk_undoable *change = &step->changes.items[is_back ? step->changes.count - 1 - i : i];
        (is_back ? change->revert : change->apply)(change->user);
    }
    history->is_moving = false;
    history->done_count = is_back ? history->done_count - 1 : history->done_count + 1;
    rk_history_seal(history->editor);
}

static bool go_to(rk_undo_history *history, size_t done_count) {
    if (history->starts.count > 0 || history->is_moving || done_count > history->steps.count) {
        return false;
    }
    while (history->done_count != done_count) {
        move(history, done_count < history->done_count);
    }
    announce(history);
    return true;
}

void rk_history_go_to(rk_editor *editor, size_t done_count) {
    go_to(history_of(editor), done_count);
}

bool rk_editor_undo(rk_editor *editor) {
    rk_undo_history *history = history_of(editor);
    return history->done_count > 0 && go_to(history, history->done_count - 1);
}

bool rk_editor_redo(rk_editor *editor) {
    return go_to(history_of(editor), history_of(editor)->done_count + 1);
}

bool rk_history_can_redo_in(const rk_editor *editor, const rk_document *document) {
    const rk_undo_history *history = history_of(editor);
    for (size_t i = history->done_count; i < history->steps.count; i++) {
        const rk_undo_step *step = &history->steps.items[i];
        for (size_t j = 0; j < step->changes.count; j++) {
            if (step->changes.items[j].document == document) {
                return true;
            }
        }
    }
    return false;
}

static void forget_in_step(rk_undo_history *history, rk_undo_step *step, const rk_document *document) {
    for (size_t i = step->changes.count; i-- > 0;) {
        if (step->changes.items[i].document != document) {
            continue;
        }
        destroy_change(&step->changes.items[i]);
        rk_array_remove(&step->changes, i, (size_t)1);
        for (size_t j = 0; step == &history->open && j < history->starts.count; j++) {
            history->starts.items[j] -= history->starts.items[j] > i;
        }
    }
}

void rk_history_forget(rk_editor *editor, const rk_document *document) {
    rk_undo_history *history = history_of(editor);
    forget_in_step(history, &history->open, document);
    for (size_t i = history->steps.count; i-- > 0;) {
        forget_in_step(history, &history->steps.items[i], document);
        remove_steps(history, i, i + (history->steps.items[i].changes.count == 0));
    }
    announce(history);
}

void rk_history_forget_plugins(rk_editor *editor) {
    rk_undo_history *history = history_of(editor);
    for (size_t i = history->done_count; i < history->steps.count; i++) {
        remove_steps(history, i, history->steps.items[i].is_a_plugins ? history->steps.count : i);
    }
    size_t end = history->done_count;
    while (end > 0 && !history->steps.items[end - 1].is_a_plugins) {
        end--;
    }
    remove_steps(history, 0, end);
    announce(history);
}
