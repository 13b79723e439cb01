#include "shelf.h"

#include "base/hash.h"
#include "base/os/thread.h"

#define GUID "0123456789abcdef0123456789abcdef"

static void an_asset_is_shared_until_its_last_release(void **state) {
    shelf *self = *state;
    test_write(self->space, "words/a.txt", "one");
    test_write(self->space, "words/a.txt.meta", "{\"guid\": \"" GUID "\"}");
    shelf_open(self, (rk_manager_desc){0});
    const rk_loaded_asset *asset = shelf_load(self, "words/a.txt");
    assert_string_equal(asset->value, "one");
    assert_int_equal(asset->id, rk_hash_name("words/a.txt"));
    assert_ptr_equal(shelf_load(self, "guid://" GUID), asset);
    assert_ptr_equal(rk_assets_load_id(self->assets, asset->id, NULL, &self->problems.report), asset);
    assert_ptr_equal(rk_asset_retain(asset), asset);
    assert_string_equal(shelf_problems(self), "");
    assert_ptr_equal(shelf_load(self, "Words\\A.TXT"), asset);
    assert_contains(shelf_problems(self), "warning RK0152");
    for (int i = 0; i < 5; i++) {
        assert_int_equal(self->values_alive, 1);
        rk_asset_release(asset);
    }
    assert_int_equal(self->values_alive, 0);
    assert_int_equal(self->imports, 1);
}

static void what_cannot_be_loaded_is_named(void **state) {
    shelf *self = *state;
    test_write(self->space, "hello.txt", "@gone.txt");
    test_write(self->space, "b.bin", "");
    shelf_open(self, (rk_manager_desc){0});
    rk_report *report = &self->problems.report;
    assert_null(shelf_load(self, "helo.txt"));
    assert_contains(shelf_problems(self), "has no file 'helo.txt'; did you mean 'hello.txt'?");
    assert_null(shelf_load(self, "hello.txt"));
    assert_contains(shelf_problems(self), "hello.txt:1:1: error RK0150: the assets folder has no file 'gone.txt'");
    assert_null(shelf_load(self, "guid://" GUID));
    assert_contains(shelf_problems(self), "RK1200: no asset's meta has the guid '" GUID);
    assert_null(rk_asset_request_finish(rk_assets_request(self->assets, "b.bin", NULL), report));
    assert_contains(shelf_problems(self), "RK1201: no importer takes 'b.bin'");
    assert_null(rk_assets_load(self->assets, "hello.txt", "image", report));
    assert_contains(shelf_problems(self), "RK0151: 'hello.txt' is of the kind 'text', not 'image'");
    assert_null(rk_assets_load_id(self->assets, 0, NULL, report));
    assert_int_equal(report->error_count, 6);
}

static void every_caller_gets_errors_and_the_first_gets_warnings(void **state) {
    shelf *self = *state;
    test_write(self->space, "bad.txt", "!");
    test_write(self->space, "odd.txt", "?");
    shelf_open(self, (rk_manager_desc){0});
    rk_asset_request *requests[4];
    for (size_t i = 0; i < RK_COUNT(requests); i++) {
        requests[i] = rk_assets_request(self->assets, i < 2 ? "bad.txt" : "odd.txt", NULL);
    }
    for (size_t i = 0; i < RK_COUNT(requests); i++) {
        rk_asset_release(rk_asset_request_finish(requests[i], &self->problems.report));
    }
    assert_int_equal(self->problems.report.error_count, 2);
    assert_int_equal(self->problems.report.warning_count, 1);
}

static void *import_nothing(rk_import *import, void *user) {
    (void)import;
    (void)user;
    return NULL;
}

static void a_later_importer_replaces_an_earlier_one_and_names_the_kind(void **state) {
    shelf *self = *state;
    test_write(self->space, "a.TXT", "one");
    const rk_importer importers[] = {shelf_importer(self),
                                     {"mute", (const char *const[]){".txt", NULL}, import_nothing}};
    shelf_open(self, (rk_manager_desc){.importers = importers, .importer_count = 2});
    rk_catalog_add_kinds(&self->catalog, importers, 2);
    assert_string_equal(self->catalog.assets.items[0].kind, "mute");
    assert_null(rk_assets_load(self->assets, "a.TXT", "mute", &self->problems.report));
    assert_contains(shelf_problems(self), "RK1204: the importer 'mute' gave no value");
    assert_int_equal(self->imports, 0);
}

static void an_input_lives_as_long_as_what_loaded_it(void **state) {
    shelf *self = *state;
    test_write(self->space, "a.txt", "@b.txt @c.txt");
    test_write(self->space, "b.txt", "b @c.txt");
    test_write(self->space, "c.txt", "c");
    shelf_open(self, (rk_manager_desc){0});
    const rk_loaded_asset *asset = shelf_load(self, "a.txt");
    assert_string_equal(asset->value, "bcc");
    assert_int_equal(self->values_alive, 3);
    rk_asset_release(asset);
    assert_int_equal(self->values_alive, 0);
}

static void a_circle_is_spelt_out(void **state) {
    shelf *self = *state;
    test_write(self->space, "a.txt", "@b.txt");
    test_write(self->space, "b.txt", "@c.txt");
    test_write(self->space, "c.txt", "@b.txt");
    test_write(self->space, "self.txt", "@self.txt");
    shelf_open(self, (rk_manager_desc){0});
    assert_null(shelf_load(self, "a.txt"));
    assert_contains(shelf_problems(self), "c.txt:1:1: error RK1202: 'b.txt' needs itself (b.txt -> c.txt -> b.txt)");
    assert_null(shelf_load(self, "self.txt"));
    assert_contains(shelf_problems(self), "(self.txt -> self.txt)");
    assert_int_equal(self->problems.report.error_count, 2);
}

static void threads_that_meet_inside_a_circle_all_get_the_error(void **state) {
    shelf *self = *state;
    const char *const names[] = {"a.txt", "b.txt", "c.txt"};
    test_write(self->space, "a.txt", "| @b.txt");
    test_write(self->space, "b.txt", "| @c.txt");
    test_write(self->space, "c.txt", "| @a.txt");
    shelf_open(self, (rk_manager_desc){.worker_count = 3});
    self->gate = 3;
    rk_asset_request *requests[RK_COUNT(names)];
    for (size_t i = 0; i < RK_COUNT(names); i++) {
        requests[i] = rk_assets_request(self->assets, names[i], NULL);
    }
    for (size_t i = 0; i < RK_COUNT(names); i++) {
        self->problems.lines.count = 0;
        assert_null(rk_asset_request_finish(requests[i], &self->problems.report));
        assert_contains(shelf_problems(self), "a.txt -> b.txt");
        assert_contains(shelf_problems(self), "b.txt -> c.txt");
        assert_contains(shelf_problems(self), "c.txt -> a.txt");
    }
    assert_int_equal(self->imports, 3);
}

static void the_depth_limit_is_the_same_whatever_is_loaded_already(void **state) {
    shelf *self = *state;
    rk_arena *arena = &self->space->arena;
    for (int i = 1; i <= RK_MAX_IMPORT_DEPTH + 1; i++) {
        test_write(self->space, rk_arena_format(arena, "%d.txt", i),
                   i > 1 ? rk_arena_format(arena, "@%d.txt", i - 1) : "end");
    }
    shelf_open(self, (rk_manager_desc){0});
    assert_null(shelf_load(self, "65.txt"));
    const rk_loaded_asset *deepest = shelf_load(self, "64.txt");
    assert_string_equal(deepest->value, "end");
    assert_null(shelf_load(self, "65.txt"));
    assert_contains(shelf_problems(self), "RK1203");
    rk_asset_release(deepest);
}

static void a_request_runs_on_a_worker_and_one_that_is_cancelled_in_time_never_does(void **state) {
    shelf *self = *state;
    test_write(self->space, "slow.txt", "| slow");
    test_write(self->space, "a.txt", "a");
    shelf_open(self, (rk_manager_desc){.worker_count = 1});
    self->gate = 2;
    rk_asset_request *first = rk_assets_request(self->assets, "slow.txt", "text");
    shelf_wait_at_gate(self, 1);
    rk_asset_request_cancel(rk_assets_request(self->assets, "a.txt", "text"));
    rk_asset_request *second = rk_assets_request(self->assets, "slow.txt", "text");
    rk_asset_request_cancel(first);
    assert_false(rk_asset_request_is_ready(second));
    self->gate = 0;
    while (!rk_asset_request_is_ready(second)) {
        rk_thread_yield();
    }
    const rk_loaded_asset *asset = rk_asset_request_finish(second, &self->problems.report);
    assert_string_equal(asset->value, "slow");
    assert_int_equal(self->imports, 1);
    rk_asset_release(asset);
}

typedef struct visitor {
    shelf *shelf;
    const rk_loaded_asset *asset;
    atomic_int *arrived;
} visitor;

static void visit(void *argument) {
    visitor *self = argument;
    ++*self->arrived;
    self->asset = rk_assets_load(self->shelf->assets, "a.txt", NULL, &(rk_report){0});
}

static void many_threads_at_once_cause_one_import(void **state) {
    shelf *self = *state;
    test_write(self->space, "a.txt", "| a");
    shelf_open(self, (rk_manager_desc){0});
    self->gate = 2;
    atomic_int arrived = 0;
    visitor visitors[8];
    rk_thread *threads[RK_COUNT(visitors)];
    for (size_t i = 0; i < RK_COUNT(visitors); i++) {
        visitors[i] = (visitor){self, NULL, &arrived};
        threads[i] = rk_thread_start("visitor", visit, &visitors[i]);
    }
    while (arrived < (int)RK_COUNT(visitors)) {
        rk_thread_yield();
    }
    self->gate = 0;
    for (size_t i = 0; i < RK_COUNT(visitors); i++) {
        rk_thread_join(threads[i]);
        assert_ptr_equal(visitors[i].asset, visitors[0].asset);
    }
    for (size_t i = 0; i < RK_COUNT(visitors); i++) {
        rk_asset_release(visitors[i].asset);
    }
    assert_int_equal(self->imports, 1);
}

static void ending_with_a_reference_left_names_it_and_destroys_the_value(void **state) {
    shelf *self = *state;
    test_write(self->space, "held.txt", "@input.txt");
    test_write(self->space, "input.txt", "");
    shelf_open(self, (rk_manager_desc){0});
    rk_asset_retain(shelf_load(self, "held.txt"));
    rk_assets_close(self->assets, &self->problems.report);
    self->assets = NULL;
    assert_contains(shelf_problems(self), "held.txt: error RK1205");
    assert_int_equal(self->problems.report.error_count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_SHELF(an_asset_is_shared_until_its_last_release),
        TEST_ON_SHELF(what_cannot_be_loaded_is_named),
        TEST_ON_SHELF(every_caller_gets_errors_and_the_first_gets_warnings),
        TEST_ON_SHELF(a_later_importer_replaces_an_earlier_one_and_names_the_kind),
        TEST_ON_SHELF(an_input_lives_as_long_as_what_loaded_it),
        TEST_ON_SHELF(a_circle_is_spelt_out),
        TEST_ON_SHELF(threads_that_meet_inside_a_circle_all_get_the_error),
        TEST_ON_SHELF(the_depth_limit_is_the_same_whatever_is_loaded_already),
        TEST_ON_SHELF(a_request_runs_on_a_worker_and_one_that_is_cancelled_in_time_never_does),
        TEST_ON_SHELF(many_threads_at_once_cause_one_import),
        TEST_ON_SHELF(ending_with_a_reference_left_names_it_and_destroys_the_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
