#include "play_desk.h"

#include "base/os/clock.h"
#include "editor/profiler/profiler.h"
#include "editor/project/edit_game.h"
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static bool is_alive(int process) {
    return kill(process, 0) == 0;
}

static const char *project_files(desk *d) {
    rk_strings paths = {0};
    assert_true(rk_list_files(&d->space->arena, d->space->folder, &paths, NULL));
    const char *all = "";
    for (size_t i = 0; i < paths.count; i++) {
        all = rk_arena_format(&d->space->arena, "%s%s\n%s", all, paths.items[i], test_read(d->space, paths.items[i]));
    }
    rk_array_free(&paths);
    return all;
}

static void open_built(desk *d) {
    play_write_project(d);
    desk_open(d, true);
    DESK_AWAIT(d, rk_editor_code_state(d->editor) == RK_CODE_IS_BUILT);
}

static void press(rk_play_client *client, rk_key key) {
    rk_play_client_send(client, (rk_window_event){RK_WINDOW_KEY_DOWN, key});
    rk_play_client_send(client, (rk_window_event){RK_WINDOW_KEY_UP, key});
}

static void an_unsaved_script_plays_as_it_was_saved_and_the_maker_is_told(void **state) {
    desk *d = *state;
    open_built(d);
    rk_document *script = rk_editor_open_document(d->editor, "scripts/game.c", NULL);
    assert_true(rk_document_set(script, "text", json_string("not C"), NULL));
    play_until_running(d, "play.start");
    assert_non_null(play_find_entry(d, "scripts/game.c plays as it was last saved"));
}

static void unsaved_edits_play_and_no_file_is_written(void **state) {
    desk *d = *state;
    test_write_quoted(d->space, "assets/hero.prefab", "{'root': {'components': {'Clock': {'step': 1}}}}");
    test_write(d->space, "assets/other.scene", "{}");
    open_built(d);
    const char *before = project_files(d);
    rk_document *game = rk_editor_open_document(d->editor, "game.json", NULL);
    rk_document *prefab = rk_editor_open_document(d->editor, "assets/hero.prefab", NULL);
    rk_document *scene = rk_editor_open_document(d->editor, "assets/other.scene", NULL);
    assert_true(rk_document_set(game, "actions.press.keys", json_string("J"), NULL));
    assert_true(rk_document_set(prefab, "root.components.Clock.step", json_integer(7), NULL));
    assert_true(rk_document_set(scene, "entities", desk_json(d, "[{'prefab': 'hero.prefab'}]"), NULL));
    rk_document_activate(scene);

    rk_play_client *client = play_until_running(d, "play.scene");
    assert_int_equal(play_clock_field(d, "step"), 7);
    press(client, RK_KEY_J);
    DESK_AWAIT(d, play_presses(d, 0) == 1);
    assert_string_equal(project_files(d), before);

    const int process = client->child.id;
    const char *folder = rk_arena_string(&d->space->arena, playing_at(d)->session.folder.path);
    assert_true(rk_editor_run_command(d->editor, "play.stop"));
    assert_false(live_at(d)->is_active);
    DESK_AWAIT(d, !is_alive(process));
    assert_int_equal(rk_path_kind_of(folder), RK_PATH_MISSING);
    assert_string_equal(project_files(d), before);
    assert_true(rk_document_has_unsaved_edits(scene));
}

static void a_file_that_is_saved_while_playing_replaces_its_unsaved_edits(void **state) {
    desk *d = *state;
    open_built(d);
    rk_document *game = rk_editor_open_document(d->editor, "game.json", NULL);
    assert_true(rk_document_set(game, "actions.press.keys", json_string("J"), NULL));
    rk_play_client *client = play_until_running(d, "play.start");

    assert_true(rk_document_set(game, "actions.press.keys", json_string("K"), NULL));
    assert_true(rk_document_save(game, NULL));
    DESK_AWAIT(d, (press(client, RK_KEY_K), play_presses(d, 0) > 0));
}

static void play_is_refused_without_trust_and_after_a_compile_that_fails(void **state) {
    desk *d = *state;
    play_write_project(d);
    play_write_script(d, "nonsense");
    desk_open(d, false);
    rk_editor_run_command(d->editor, "play.start");
    DESK_AWAIT(d, playing_at(d)->phase == RK_PLAY_STOPPED);
    assert_contains(desk_console(d), "RK2370: playing runs the project's code");

    rk_editor_trust(d->editor);
    rk_editor_run_command(d->editor, "play.start");
    while (playing_at(d)->phase != RK_PLAY_STOPPED) {
        assert_null(playing_at(d)->clients[0]);
        desk_nap(d, &(uint32_t){0});
    }
    assert_contains(desk_console(d), "RK2370: the project has errors");
}

static const char *await_flag(rk_editor *editor, void *is_ready) {
    (void)editor;
    return *(const bool *)is_ready ? NULL : "the bake";
}

static void add_bake(rk_editor *editor, void *user, rk_play_session *session) {
    (void)editor;
    (void)user;
    static const char scene[] = "{\"entities\": [{\"components\": {\"Clock\": {\"step\": 9}}}]}";
    rk_play_replace_file(session, "assets/main.scene", scene, strlen(scene));
    rk_play_set_option(session, "tick_rate", "100");
}

static void fail_and_refuse(rk_editor *editor, void *user, rk_play_session *session) {
    (void)user;
    rk_play_refuse(session, "no");
    rk_editor_fail(editor, "it is broken");
}

static void a_contributor_holds_play_up_and_adds_to_it(void **state) {
    desk *d = *state;
    bool is_ready = false;
    open_built(d);
    rk_editor_act_as(d->editor, "plugin");
    rk_editor_add_play_contributor(d->editor, &(rk_play_contributor_desc){"broken", NULL, fail_and_refuse});
    rk_editor_add_play_contributor(d->editor, &(rk_play_contributor_desc){"bake", &is_ready, add_bake, await_flag});
    rk_editor_act_as(d->editor, NULL);
    rk_editor_run_command(d->editor, "play.start");
    DESK_AWAIT(d, playing_at(d)->awaited != NULL);
    assert_false(rk_editor_is_playing(d->editor));

    is_ready = true;
    const rk_play_client *client = play_until_running(d, "play.start");
    assert_int_equal(play_clock_field(d, "step"), 9);
    assert_int_equal(client->status.tick_rate, 100);
    assert_contains(desk_console(d), "it is broken");
}

static bool has_system(const rk_editor_profiler *profiler, const char *name) {
    for (size_t i = 0; i < profiler->rows.count; i++) {
        if (strcmp(profiler->rows.items[i].name, name) == 0) {
            return strcmp(profiler->rows.items[i].kind, "system") == 0;
        }
    }
    return false;
}

static void a_running_game_is_seen_edited_measured_and_heard(void **state) {
    desk *d = *state;
    rk_play_client *client = play_until_running(d, "play.start");
    rk_live *live = live_at(d);
    rk_live_want_entities(live, true);
    DESK_AWAIT(d, live->entities.count == 2);
    assert_string_equal(rk_live_find(live, 1)->name, "hat");
    assert_int_equal(rk_live_find(live, 1)->parent, 0);
    assert_int_equal(rk_live_find(live, 0)->parent, RK_LIVE_NO_ENTITY);

    rk_play_picture picture = {0};
    DESK_AWAIT(d, (picture = rk_play_client_show(client, (rk_play_size){33, 21}, 1)).width == 33);
    assert_int_equal(picture.height, 21);
    assert_int_equal(picture.pixels[33 * 21 - 1], 0xff204060);
    assert_false(client->pane->is_hidden);
    DESK_AWAIT(d, client->pane->is_hidden);

    rk_live_edit(live, NULL, 0, "Score", desk_json(d, "{'presses': [0, 5]}"));
    DESK_AWAIT(d, play_presses(d, 1) == 5);
    play_cause(d, TROUBLE_WARN);
    DESK_AWAIT(d, play_find_entry(d, "running late") != NULL);
    const rk_console_entry *entry = play_find_entry(d, "running late");
    assert_int_equal(entry->level, RK_LOG_WARNING);
    assert_string_equal(entry->place.file, "scripts/game.c");
    assert_int_equal(entry->place.line, 13);
    assert_string_equal(entry->entity, "0");

    rk_editor_profiler *profiler = RK_EDITOR_SERVICE(d->editor, rk_editor_profiler);
    profiler->is_wanted = true;
    DESK_AWAIT(d, has_system(profiler, "count"));
    rk_editor_profiler_sort(profiler, RK_PROFILE_NAME);
    rk_editor_profiler_sort(profiler, RK_PROFILE_NAME);
    assert_string_equal(profiler->rows.items[0].name, "watch");

    play_cause(d, TROUBLE_QUIT);
    DESK_AWAIT(d, !rk_editor_is_playing(d->editor));
    assert_lacks(desk_console(d), "RK");
    assert_int_equal(live->entities.count, 0);
}

static void a_game_that_hangs_is_abandoned(void **state) {
    desk *d = *state;
    const int process = play_until_running(d, "play.start")->child.id;
    const uint64_t start = rk_clock_ns();
    play_cause(d, TROUBLE_SLEEP);
    DESK_AWAIT(d, !rk_editor_is_playing(d->editor));
    assert_true(rk_clock_ns() - start > RK_PLAY_PATIENCE_NS / 2);
    assert_contains(desk_console(d), "RK2372");
    assert_false(is_alive(process));
}

static void closing_the_project_ends_even_a_hung_game(void **state) {
    desk *d = *state;
    const int process = play_until_running(d, "play.start")->child.id;
    const char *folder = rk_arena_string(&d->space->arena, playing_at(d)->session.folder.path);
    play_cause(d, TROUBLE_SLEEP);
    DESK_AWAIT(d, playing_at(d)->clients[0]->silent_ns > RK_PLAY_PATIENCE_NS / 20);
    desk_open(d, false);
    assert_false(is_alive(process));
    assert_int_equal(rk_path_kind_of(folder), RK_PATH_MISSING);
}

static void the_game_dies_with_an_editor_that_is_killed(void **state) {
    desk *d = *state;
    // So that the orphan can be waited for.
    assert_int_equal(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
    const pid_t editor = fork();
    if (editor == 0) {
        setenv("CMOCKA_TEST_ABORT", "1", 1);
        const int game = play_until_running(d, "play.start")->child.id;
        test_write(d->space, ".game",
                   rk_arena_format(&d->space->arena, "%d%s", game, playing_at(d)->session.folder.path));
        (void)raise(SIGKILL);
    }
    assert_int_equal(waitpid(editor, NULL, 0), editor);
    char *folder = NULL;
    const pid_t game = (pid_t)strtol(test_read(d->space, ".game"), &folder, 10);
    int status = 0;
    assert_int_equal(waitpid(game, &status, 0), game);
    assert_true(WIFSIGNALED(status));

    play_until_running(d, "play.start");
    assert_int_equal(rk_path_kind_of(folder), RK_PATH_MISSING);
}

static void clients_share_a_match_and_each_has_its_own_input(void **state) {
    desk *d = *state;
    open_built(d);
    rk_playing *playing = playing_at(d);
    rk_playing_set_network(playing, (rk_play_network){2, .delay_ms = 30, .jitter_ms = 5, .loss_percent = 5});
    play_until_running(d, "play.online");
    rk_playing_choose(playing, 1);
    DESK_AWAIT(d, rk_editor_running_client(d->editor) != NULL && playing->clients[1]->status.tick > 0);
    assert_false(live_at(d)->can_edit);
    assert_false(rk_editor_run_command(d->editor, "play.pause"));

    rk_playing_choose(playing, 0);
    DESK_AWAIT(d, (press(playing->clients[1], RK_KEY_SPACE), play_presses(d, 1) > 0));
    assert_int_equal(play_presses(d, 0), 0);
    assert_contains(desk_console(d), "listening on 127.0.0.1:");
    const int guest = playing->clients[1]->child.id;
    desk_open(d, false);
    assert_false(is_alive(guest));
    assert_int_equal(playing_at(d)->network.delay_ms, 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_DESK(the_game_dies_with_an_editor_that_is_killed),
        TEST_AT_DESK(an_unsaved_script_plays_as_it_was_saved_and_the_maker_is_told),
        TEST_AT_DESK(unsaved_edits_play_and_no_file_is_written),
        TEST_AT_DESK(a_file_that_is_saved_while_playing_replaces_its_unsaved_edits),
        TEST_AT_DESK(play_is_refused_without_trust_and_after_a_compile_that_fails),
        TEST_AT_DESK(a_contributor_holds_play_up_and_adds_to_it),
        TEST_AT_DESK(a_running_game_is_seen_edited_measured_and_heard),
        TEST_AT_DESK(a_game_that_hangs_is_abandoned),
        TEST_AT_DESK(closing_the_project_ends_even_a_hung_game),
        TEST_AT_DESK(clients_share_a_match_and_each_has_its_own_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
