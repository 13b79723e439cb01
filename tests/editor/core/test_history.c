#include "desk.h"

#include "editor/core/history.h"

static void set(rk_document *document, const char *path, json_int_t number) {
    assert_true(rk_document_set(document, path, json_integer(number), NULL));
}

static const rk_undo_history *history_of(const desk *d) {
    return RK_EDITOR_SERVICE(d->editor, rk_undo_history);
}

static void edits_of_one_value_merge_but_not_across_a_save_or_an_undo(void **state) {
    desk *d = *state;
    rk_document *document = desk_document(d, "assets/a.data", "{'a': 0}");
    set(document, "a", 1);
    set(document, "a", 2);
    assert_true(rk_document_save(document, NULL));
    set(document, "a", 3);
    set(document, "b", 4);
    assert_true(rk_editor_undo(d->editor));
    set(document, "a", 5);

    assert_int_equal(history_of(d)->steps.count, 3);
    assert_false(rk_editor_redo(d->editor));
    rk_history_go_to(d->editor, 1);
    assert_string_equal(desk_text(d, document), "{'a': 2}");
    assert_false(rk_document_has_unsaved_edits(document));
    assert_true(rk_editor_undo(d->editor) && rk_document_has_unsaved_edits(document));
    assert_false(rk_editor_undo(d->editor));
}

static void a_transaction_is_one_step_and_an_inner_one_can_be_cancelled_alone(void **state) {
    desk *d = *state;
    rk_document *a = desk_document(d, "assets/a.data", "{}");
    rk_document *b = desk_document(d, "assets/b.data", "{}");

    rk_editor_begin(d->editor, "Drag");
    set(a, "x", 1);
    rk_editor_begin(d->editor, "Inner");
    set(a, "x", 2);
    set(b, "y", 2);
    rk_editor_cancel(d->editor);
    assert_false(rk_editor_undo(d->editor));
    set(b, "z", 3);
    rk_editor_commit(d->editor);

    assert_string_equal(history_of(d)->steps.items[0].label, "Drag");
    assert_true(history_of(d)->steps.count == 1 && json_integer_value(rk_document_get(a, "x")) == 1);
    assert_true(rk_document_get(b, "y") == NULL && rk_document_get(b, "z") != NULL);
    assert_true(rk_editor_undo(d->editor));
    assert_false(rk_document_has_unsaved_edits(a) || rk_document_has_unsaved_edits(b));
}

static void what_changes_nothing_is_no_step_and_keeps_what_can_be_redone(void **state) {
    desk *d = *state;
    rk_document *document = desk_document(d, "assets/a.data", "{'a': 1.0}");
    set(document, "b", 1);
    rk_editor_undo(d->editor);

    set(document, "a", 1);
    rk_editor_begin(d->editor, "Drag");
    set(document, "a", 2);
    rk_editor_cancel(d->editor);

    assert_true(rk_editor_redo(d->editor));
    assert_string_equal(desk_text(d, document), "{'a': 1.0, 'b': 1}");
}

static void undoing_shows_the_scene_that_it_changes_and_closing_one_drops_its_steps(void **state) {
    desk *d = *state;
    rk_document *a = desk_document(d, "assets/a.scene", "{}");
    rk_document *b = desk_document(d, "assets/b.scene", "{}");
    set(a, "format", 1);
    set(b, "format", 1);
    rk_document_activate(b);
    rk_editor_undo(d->editor);
    rk_editor_undo(d->editor);
    assert_ptr_equal(rk_editor_active_document(d->editor), a);

    rk_document_close(a);

    assert_ptr_equal(rk_editor_active_document(d->editor), b);
    assert_true(history_of(d)->steps.count == 1 && rk_editor_redo(d->editor) && rk_document_has_unsaved_edits(b));
}

static void a_path_that_does_not_fit_is_refused(void **state) {
    desk *d = *state;
    rk_document *document = desk_document(d, "assets/a.data", "{'a': 1, 'list': [1]}");
    const char *const paths[] = {"", "a.b", "list[2]", "list.x", "[0]", "a..b", "list[", "list[-1]", "x[1]", "\xff"};
    for (size_t i = 0; i < RK_COUNT(paths); i++) {
        rk_error err;
        assert_false(rk_document_set(document, paths[i], json_integer(1), &err));
        assert_int_equal(err.code, 2301);
    }
    assert_int_equal(history_of(d)->steps.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_DESK(edits_of_one_value_merge_but_not_across_a_save_or_an_undo),
        TEST_AT_DESK(a_transaction_is_one_step_and_an_inner_one_can_be_cancelled_alone),
        TEST_AT_DESK(what_changes_nothing_is_no_step_and_keeps_what_can_be_redone),
        TEST_AT_DESK(undoing_shows_the_scene_that_it_changes_and_closing_one_drops_its_steps),
        TEST_AT_DESK(a_path_that_does_not_fit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
