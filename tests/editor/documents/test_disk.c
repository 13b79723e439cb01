// Files that change under the editor, saves that fail, and an editor that is killed.
#include "desk.h"

#include "base/os/clock.h"
#include "editor/documents/documents.h"
#include "editor/documents/entity_keys.h"
#include "editor/documents/recovery.h"
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define TWO "{'entities': [{'name': 'a'}, {'name': 'b'}]}"

static void a_file_that_changes_is_read_again_and_its_entities_are_known(void **state) {
    desk *d = *state;
    rk_document *document = desk_document(d, "assets/a.scene", TWO);
    const uint32_t key = rk_entity_key(rk_document_get(document, "entities[1]"));

    test_write_quoted(d->space, "assets/a.scene", "{'entities': [{'name': 'b', 'active': false}]}");
    DESK_AWAIT(d, rk_document_get(document, "entities[1]") == NULL) {
    }

    assert_int_equal(rk_entity_key(rk_document_get(document, "entities[0]")), key);
    assert_false(rk_document_has_unsaved_edits(document) || document->is_in_conflict);
    assert_true(rk_editor_undo(d->editor));
    assert_string_equal(json_string_value(rk_document_get(document, "entities[0].name")), "a");
}

static void with_unsaved_edits_neither_side_is_lost_unasked(void **state) {
    desk *d = *state;
    rk_document *document = desk_document(d, "assets/a.scene", TWO);
    rk_document_set(document, "format", json_integer(1), NULL);
    test_write(d->space, "assets/a.scene", "{}");

    // Even before it has been noticed.
    rk_error err;
    assert_false(rk_document_save(document, &err));
    assert_true(err.code == 2302 && document->is_in_conflict);
    rk_editor_pump(d->editor);
    assert_string_equal(test_read(d->space, "assets/a.scene"), "{}");
    assert_non_null(rk_document_get(document, "format"));

    assert_true(rk_document_overwrite(document, NULL) && !document->is_in_conflict);
    assert_contains(test_read(d->space, "assets/a.scene"), "\"format\": 1");
}

static void a_file_that_is_broken_meanwhile_is_a_conflict_until_it_is_mended(void **state) {
    desk *d = *state;
    rk_document *document = desk_document(d, "assets/a.scene", TWO);
    test_write(d->space, "assets/a.scene", "<<<<<<< ours");
    DESK_AWAIT(d, document->is_in_conflict) {
    }
    assert_contains(desk_console(d), "RK0010");
    test_write_quoted(d->space, "assets/a.scene", TWO);
    DESK_AWAIT(d, !document->is_in_conflict) {
    }
    assert_string_equal(desk_text(d, document), TWO);
}

static void a_save_that_fails_keeps_the_old_file_and_the_edits(void **state) {
    desk *d = *state;
    rk_document *document = desk_document(d, "assets/a.scene", TWO);
    const char *before = test_read(d->space, "assets/a.scene");
    rk_document_set(document, "format", json_integer(1), NULL);
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    (void)signal(SIGXFSZ, SIG_IGN);

    setrlimit(RLIMIT_FSIZE, &(struct rlimit){8, limit.rlim_max});
    rk_error err;
    const bool is_saved = rk_document_save(document, &err);
    setrlimit(RLIMIT_FSIZE, &limit);

    assert_true(!is_saved && rk_document_has_unsaved_edits(document));
    assert_contains(err.file, "a.scene");
    assert_string_equal(test_read(d->space, "assets/a.scene"), before);
}

static void only_json_objects_inside_the_project_open(void **state) {
    desk *d = *state;
    desk_open(d, false);
    test_write(d->space, "assets/list.scene", "[]");
    const char *const paths[] = {"../game.json", "assets/none.scene", "assets/list.scene", "assets"};
    for (size_t i = 0; i < RK_COUNT(paths); i++) {
        rk_error err = {0};
        assert_true(rk_editor_open_document(d->editor, paths[i], &err) == NULL && err.code != 0);
    }
    assert_ptr_equal(rk_editor_open_document(d->editor, "assets/../game.json", NULL),
                     rk_editor_open_document(d->editor, test_path(d->space, "game.json"), NULL));
}

static size_t count_copies(desk *d) {
    rk_strings files = {0};
    rk_list_files(&d->space->arena, test_path(d->space, ".retick/editor/unsaved"), &files, NULL);
    size_t count = 0;
    for (size_t i = 0; i < files.count; i++) {
        count += rk_ends_with_ignoring_case(files.items[i], ".json");
    }
    rk_array_free(&files);
    return count;
}

/// Returns once the edit has a copy on disk.
static pid_t edit_in_another_process(desk *d) {
    const pid_t child = fork();
    if (child == 0) {
        rk_document_set(desk_document(d, "assets/a.scene", TWO), "entities[0].name", json_string("edited"), NULL);
        DESK_AWAIT(d, false) {
        }
    }
    for (uint32_t naps = 0; count_copies(d) == 0 && naps < 30000; naps++) {
        rk_sleep_ns(2000000);
    }
    return child;
}

static void kill_editor(pid_t child) {
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
}

static void the_edits_of_an_editor_that_was_killed_are_offered_until_they_are_answered(void **state) {
    desk *d = *state;
    const pid_t child = edit_in_another_process(d);
    desk_open(d, false);
    const char *offered_while_alive = rk_recovery_offer_at(d->editor, 0);
    kill_editor(child);
    assert_null(offered_while_alive);

    desk_open(d, false);
    desk_open(d, false);
    assert_string_equal(rk_recovery_offer_at(d->editor, 0), "assets/a.scene");
    rk_recovery_accept(d->editor);

    rk_document *document = rk_editor_active_document(d->editor);
    assert_string_equal(desk_text(d, document), "{'entities': [{'name': 'edited'}, {'name': 'b'}]}");
    assert_true(rk_document_has_unsaved_edits(document) && count_copies(d) == 1);
    assert_true(rk_document_save(document, NULL));
    DESK_AWAIT(d, count_copies(d) == 0) {
    }
}

static void recovered_edits_do_not_overwrite_a_file_that_has_changed_since(void **state) {
    desk *d = *state;
    kill_editor(edit_in_another_process(d));
    test_write(d->space, "assets/a.scene", "{}");
    desk_open(d, false);
    rk_recovery_accept(d->editor);

    rk_document *document = rk_editor_active_document(d->editor);
    assert_contains(desk_text(d, document), "edited");
    assert_true(document->is_in_conflict);
    assert_false(rk_document_save(document, NULL));
    assert_string_equal(test_read(d->space, "assets/a.scene"), "{}");
}

static void edits_that_are_declined_or_closed_are_not_offered_again(void **state) {
    desk *d = *state;
    kill_editor(edit_in_another_process(d));
    desk_open(d, false);
    rk_recovery_decline(d->editor);
    assert_int_equal(count_copies(d), 0);

    rk_document_set(desk_document(d, "assets/b.scene", TWO), "format", json_integer(1), NULL);
    DESK_AWAIT(d, count_copies(d) == 1) {
    }
    desk_open(d, false);

    assert_null(rk_recovery_offer_at(d->editor, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_DESK(a_file_that_changes_is_read_again_and_its_entities_are_known),
        TEST_AT_DESK(with_unsaved_edits_neither_side_is_lost_unasked),
        TEST_AT_DESK(a_file_that_is_broken_meanwhile_is_a_conflict_until_it_is_mended),
        TEST_AT_DESK(a_save_that_fails_keeps_the_old_file_and_the_edits),
        TEST_AT_DESK(only_json_objects_inside_the_project_open),
        TEST_AT_DESK(the_edits_of_an_editor_that_was_killed_are_offered_until_they_are_answered),
        TEST_AT_DESK(recovered_edits_do_not_overwrite_a_file_that_has_changed_since),
        TEST_AT_DESK(edits_that_are_declined_or_closed_are_not_offered_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
