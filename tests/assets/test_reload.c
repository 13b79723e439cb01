#include "shelf.h"

#include "assets/versions.h"
#include "base/hash.h"
#include "base/os/clock.h"
#include "base/os/thread.h"

#define MILLISECOND 1000000u

/// Returns what was reloaded.
static const char *edit(shelf *self, const char *path, const char *text) {
    test_write(self->space, path, text);
    rk_array_free(&self->reloaded);
    rk_assets_reload(self->assets, rk_hash_name(path));
    while (shelf_pump(self)) {
        rk_thread_yield();
    }
    return rk_text_string(&self->reloaded);
}

static void a_reload_makes_new_versions_of_a_file_and_its_dependants(void **state) {
    shelf *self = *state;
    test_write(self->space, "a.txt", "a @b.txt @other.txt");
    test_write(self->space, "b.txt", "b @c.txt");
    test_write(self->space, "c.txt", "1");
    test_write(self->space, "other.txt", "o");
    test_write(self->space, "unused.txt", "@c.txt");
    shelf_open(self, (rk_manager_desc){0});
    const rk_loaded_asset *old = shelf_load(self, "a.txt");
    assert_string_equal(edit(self, "c.txt", "2"), "a.txt=ab2o b.txt=b2 c.txt=2 ");
    assert_string_equal(edit(self, "c.txt", "3"), "a.txt=ab3o b.txt=b3 c.txt=3 ");
    assert_string_equal(old->value, "ab1o");
    const rk_loaded_asset *newest = shelf_load(self, "a.txt");
    assert_true(newest->version > old->version);
    assert_int_equal(self->values_alive, 7);
    rk_asset_release(old);
    assert_int_equal(self->values_alive, 4);

    assert_string_equal(edit(self, "a.txt", "alone"), "a.txt=alone ");
    assert_string_equal(edit(self, "c.txt", "4"), "b.txt=b4 c.txt=4 ");
    assert_string_equal(edit(self, "unused.txt", "!"), "");
    assert_string_equal(shelf_problems(self), "");
    rk_asset_release(newest);
}

static void a_failed_reload_keeps_the_old_version_until_the_cause_is_mended(void **state) {
    shelf *self = *state;
    test_write(self->space, "a.txt", "a @b.txt");
    test_write(self->space, "b.txt", "1");
    test_write(self->space, "new.txt", "!");
    shelf_open(self, (rk_manager_desc){0});
    const rk_loaded_asset *held = shelf_load(self, "a.txt");
    assert_string_equal(edit(self, "b.txt", "2 @new.txt"), "");
    assert_contains(shelf_problems(self), "new.txt:1:1: error RK9000");
    assert_int_equal(self->problems.report.error_count, 1);
    shelf_expect(self, "a.txt", "a1");
    assert_string_equal(edit(self, "new.txt", "n"), "a.txt=a2n b.txt=2n new.txt=n ");
    rk_asset_release(held);
}

static void a_mended_file_is_traced_through_one_that_nothing_holds(void **state) {
    shelf *self = *state;
    test_write(self->space, "a.txt", "old");
    test_write(self->space, "b.txt", "@c.txt");
    test_write(self->space, "c.txt", "!");
    shelf_open(self, (rk_manager_desc){0});
    const rk_loaded_asset *held = shelf_load(self, "a.txt");
    assert_string_equal(edit(self, "a.txt", "@b.txt"), "");
    test_write(self->space, "c.txt", "new");
    shelf_expect(self, "b.txt", "new");
    assert_string_equal(edit(self, "c.txt", "new"), "a.txt=new ");
    rk_asset_release(held);
}

static void an_edit_that_closes_a_circle_is_refused(void **state) {
    shelf *self = *state;
    test_write(self->space, "a.txt", "a @b.txt");
    test_write(self->space, "b.txt", "b");
    shelf_open(self, (rk_manager_desc){0});
    const rk_loaded_asset *held = shelf_load(self, "a.txt");
    assert_string_equal(edit(self, "b.txt", "@a.txt"), "");
    assert_contains(shelf_problems(self), "RK1202");
    shelf_expect(self, "b.txt", "b");
    assert_string_equal(edit(self, "a.txt", "free"), "a.txt=free b.txt=free ");
    rk_asset_release(held);
}

static void a_file_that_changes_during_its_import_is_imported_again(void **state) {
    shelf *self = *state;
    test_write(self->space, "a.txt", "| old");
    shelf_open(self, (rk_manager_desc){0});
    self->gate = 2;
    rk_asset_request *request = rk_assets_request(self->assets, "a.txt", NULL);
    shelf_wait_at_gate(self, 1);
    test_write(self->space, "a.txt", "new");
    rk_assets_reload(self->assets, rk_hash_name("a.txt"));
    assert_true(shelf_pump(self));
    self->gate = 0;
    while (shelf_pump(self)) {
        rk_thread_yield();
    }
    shelf_expect(self, "a.txt", "new");
    rk_asset_request_cancel(request);
}

#define FILE_COUNT 6

typedef struct reader {
    rk_assets *assets;
    uint64_t random;
    atomic_bool *stops;
} reader;

static void load_at_random(void *argument) {
    reader *self = argument;
    while (!*self->stops) {
        self->random = rk_hash_combine(self->random, 1);
        const char name[] = {(char)('0' + self->random % FILE_COUNT), '.', 't', 'x', 't', '\0'};
        rk_asset_request *request = rk_assets_request(self->assets, name, NULL);
        if (self->random >> 63) {
            rk_asset_release(rk_asset_request_finish(request, &(rk_report){0}));
        } else {
            rk_asset_request_cancel(request);
        }
        rk_thread_yield();
    }
}

static void random_edits_among_busy_threads_end_with_the_last_text(void **state) {
    shelf *self = *state;
    rk_arena *arena = &self->space->arena;
    for (int i = 0; i < FILE_COUNT; i++) {
        test_write(self->space, rk_arena_format(arena, "%d.txt", i), "x");
    }
    shelf_open(self, (rk_manager_desc){.worker_count = 2});
    const rk_loaded_asset *held = shelf_load(self, "0.txt");
    atomic_bool stops = false;
    reader readers[] = {{self->assets, 1, &stops}, {self->assets, 2, &stops}};
    rk_thread *threads[] = {rk_thread_start("reader", load_at_random, &readers[0]),
                            rk_thread_start("reader", load_at_random, &readers[1])};
    for (uint64_t step = 0; step < 300 + FILE_COUNT; step++) {
        const uint64_t random = rk_hash_combine(7, step);
        const int file = (int)(step < 300 ? random % FILE_COUNT : step - 300);
        const int input = step < 300 ? (int)(random >> 8 & 15) : file + 1;
        const char *path = rk_arena_format(arena, "%d.txt", file);
        test_write(self->space, path,
                   input < FILE_COUNT ? rk_arena_format(arena, "%d @%d.txt", file, input)
                   : input == 15      ? "!"
                                      : ".");
        rk_assets_reload(self->assets, rk_hash_name(path));
        shelf_pump(self);
    }
    stops = true;
    rk_thread_join(threads[0]);
    rk_thread_join(threads[1]);
    while (shelf_pump(self)) {
        rk_thread_yield();
    }
    shelf_expect(self, "0.txt", "01234.");
    rk_asset_release(held);
}

static const char *poll_at(shelf *self, rk_watcher *watcher, uint64_t now) {
    const rk_file_changes changes = rk_watcher_poll(watcher, now, &self->problems.report);
    const char *list = changes.may_be_any ? "any " : "";
    for (size_t i = 0; i < changes.count; i++) {
        list = rk_arena_format(&self->space->arena, "%s%s ", list, changes.paths[i]);
    }
    return list;
}

/// Returns what has changed, once it has settled.
static const char *settle(shelf *self, rk_watcher *watcher) {
    assert_string_equal(poll_at(self, watcher, 0), "");
    return poll_at(self, watcher, RK_WATCH_QUIET_NS);
}

static void the_watcher_waits_for_quiet_but_not_for_ever(void **state) {
    shelf *self = *state;
    rk_watcher *watcher = rk_watcher_create(self->space->folder);
    uint64_t now = 0;
    for (; now < RK_WATCH_PATIENCE_NS; now += RK_WATCH_QUIET_NS - 1) {
        test_write(self->space, "a.txt", "");
        assert_string_equal(poll_at(self, watcher, now), "");
    }
    test_write(self->space, "a.txt", "");
    assert_string_equal(poll_at(self, watcher, now), "a.txt ");
    assert_string_equal(poll_at(self, watcher, now + RK_WATCH_PATIENCE_NS), "");
    rk_watcher_destroy(watcher);
}

static void the_watcher_sees_every_way_of_saving_and_follows_folders(void **state) {
    shelf *self = *state;
    test_space *space = self->space;
    test_write(space, "old/a.txt", "");
    rk_watcher *watcher = rk_watcher_create(space->folder);
    assert_true(rk_stream_close(rk_stream_create(test_path(space, "old/a.txt"), NULL), NULL));
    assert_string_equal(settle(self, watcher), "old/a.txt ");
    assert_true(rk_rename(test_write(space, "old/.a.swp", ""), test_path(space, "old/a.txt"), NULL));
    assert_string_equal(settle(self, watcher), "old/a.txt ");
    test_write(space, "new/deep/b.txt", "");
    assert_string_equal(settle(self, watcher), "new/deep/b.txt ");
    assert_true(rk_rename(test_path(space, "new"), test_path(space, "moved"), NULL));
    assert_contains(settle(self, watcher), "any ");
    test_write(space, "moved/deep/c.txt", "");
    assert_string_equal(settle(self, watcher), "moved/deep/c.txt ");
    assert_true(rk_remove_tree(test_path(space, "old"), NULL));
    assert_string_equal(settle(self, watcher), "old/a.txt ");
    test_write(space, "old/again.txt", "");
    assert_string_equal(settle(self, watcher), "old/again.txt ");
    rk_watcher_destroy(watcher);
}

static void a_watching_manager_reloads_what_is_saved(void **state) {
    shelf *self = *state;
    test_write(self->space, "deep/a.txt", "1");
    shelf_open(self, (rk_manager_desc){.watch = true});
    const rk_loaded_asset *held = shelf_load(self, "deep/a.txt");
    test_write(self->space, "deep/a.txt", "2");
    for (int i = 0; i < 20000 && self->reloaded.count == 0; i++) {
        shelf_pump(self);
        rk_sleep_ns(MILLISECOND);
    }
    assert_string_equal(rk_text_string(&self->reloaded), "deep/a.txt=2 ");
    rk_asset_release(held);
}

static void the_pump_does_not_wait_for_a_listing_but_reloads_do(void **state) {
    shelf *self = *state;
    test_write(self->space, "a.txt", "1");
    shelf_open(self, (rk_manager_desc){.watch = true});
    const rk_loaded_asset *held = shelf_load(self, "a.txt");
    // Stands for a slow disk. The thread that holds it could still list the folder itself.
    rk_mutex_lock(self->assets->scan_lock);
    test_write(self->space, "new.txt", "n");
    test_write(self->space, "a.txt", "2 @new.txt");
    for (int i = 0; i < 20000 && !shelf_pump(self); i++) {
        rk_sleep_ns(MILLISECOND);
    }
    const rk_asset *too_early = rk_assets_take_added(self->assets);
    const bool has_begun_reloading = self->assets->reloading.count > 0;
    rk_mutex_unlock(self->assets->scan_lock);
    assert_null(too_early);
    assert_false(has_begun_reloading);

    while (shelf_pump(self)) {
        rk_thread_yield();
    }
    assert_string_equal(rk_text_string(&self->reloaded), "a.txt=2n ");
    assert_string_equal(rk_assets_take_added(self->assets)->path, "new.txt");
    assert_null(rk_assets_take_added(self->assets));
    rk_asset_release(held);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_SHELF(a_reload_makes_new_versions_of_a_file_and_its_dependants),
        TEST_ON_SHELF(a_failed_reload_keeps_the_old_version_until_the_cause_is_mended),
        TEST_ON_SHELF(a_mended_file_is_traced_through_one_that_nothing_holds),
        TEST_ON_SHELF(an_edit_that_closes_a_circle_is_refused),
        TEST_ON_SHELF(a_file_that_changes_during_its_import_is_imported_again),
        TEST_ON_SHELF(random_edits_among_busy_threads_end_with_the_last_text),
        TEST_ON_SHELF(the_watcher_waits_for_quiet_but_not_for_ever),
        TEST_ON_SHELF(the_watcher_sees_every_way_of_saving_and_follows_folders),
        TEST_ON_SHELF(a_watching_manager_reloads_what_is_saved),
        TEST_ON_SHELF(the_pump_does_not_wait_for_a_listing_but_reloads_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
