// What scene changes and frames take from the process. Under a sanitizer, that watches the heap instead.
#include "host/screen.h"
#include "rig.h"
#include <dirent.h>
#include <stdlib.h>

#ifdef WATCHES_HEAP
#include "heap_watch.h"
#endif

static uint32_t count_entries(const char *path) {
    DIR *folder = opendir(path);
    if (folder == NULL) {
        skip();
        return 0;
    }
    uint32_t count = 0;
    while (readdir(folder) != NULL) {
        count++;
    }
    closedir(folder);
    return count;
}

static void ignore_change(void *user, const rk_world_changed *event, rk_delivery *delivery) {
    (void)user;
    (void)event;
    (void)delivery;
}

/// But for the tape, which is there to grow.
static void start_with_everything_on(rig *r, const char *setting) {
    START(r, .waits_for_scenes = true, .scene = {"scene", RK_STRINGS("path=main.scene")},
          .settings = RK_STRINGS("resources.Plan.spawn_at=1", "threads=2", "assets.watch=true", "history.memory_mb=0",
                                 setting));
    RK_SUBSCRIBE(r->events, rk_world_changed, ignore_change, .user = NULL);
    rk_screen *screen = RK_SERVICE(rk_game_services(r->game), rk_screen, NULL);
    screen->loads_images = true;
    screen->is_watched = true;
}

static void change_scenes(rig *r, uint32_t count) {
    static const char *const names[] = {"room", "map", "scene", "map"};
    for (uint32_t i = 0; i < count; i++) {
        if (i % 20 == 0) {
            LOAD_ROOM(r, "fail=load");
            rig_frame(r, 0);
        }
        const char *name = names[i % RK_COUNT(names)];
        rk_game_load_scene(r->game, &(rk_scene_request){name, RK_STRINGS("map=back.tmx;front.tmx", "path=main.scene")});
        rig_frame(r, 20 * MS);
        assert_string_equal(rk_scene_name(rk_game_scene(r->game)), name);
    }
    rk_array_free(&r->notes);
    rk_array_free(&r->problems.lines);
}

static void a_thousand_scene_changes_leak_nothing(void **state) {
    rig *r = *state;
    const uint32_t threads_before = count_entries("/proc/self/task");
    const uint32_t files_before = count_entries("/proc/self/fd");
    start_with_everything_on(r, NULL);
    change_scenes(r, 40);
    const uint32_t threads = count_entries("/proc/self/task");
    const uint32_t files = count_entries("/proc/self/fd");
#ifdef WATCHES_HEAP
    if (getenv("GLIBC_TUNABLES") == NULL) {
        fail_msg("run this through ctest, which turns off the caches of freed blocks that would count as in use");
    }
    const size_t bytes = heap_bytes_in_use();
#endif
    change_scenes(r, 1000);
#ifdef WATCHES_HEAP
    // Pools start their few workers as chance has it. The smallest block, lost in each change, would be 32 kB.
    assert_in_range(heap_bytes_in_use(), 0, bytes + 16384);
#endif
    assert_in_range(count_entries("/proc/self/task"), 0, threads + 4);
    assert_in_range(count_entries("/proc/self/fd"), 0, files + 1);
    rig_stop(r);
    assert_int_equal(count_entries("/proc/self/fd"), files_before);
    // A thread that has been joined is listed a moment longer.
    AWAIT(count_entries("/proc/self/task") <= threads_before, (void)0)
}

static void play(rig *r, uint32_t frames) {
    for (uint32_t i = 0; i < frames; i++) {
        rk_game_send_key(r->game, RK_KEY_SPACE, i % 2 == 0, r->now);
        rig_frame(r, 16 * MS);
    }
}

static void a_steady_frame_allocates_nothing(void **state) {
    rig *r = *state;
    start_with_everything_on(r, "profiler.enabled=true");
    // Until history is full.
    play(r, 600);
#ifdef WATCHES_HEAP
    const uint64_t before = heap_allocation_count();
    play(r, 600);
    assert_int_equal(heap_allocation_count(), before);
#else
    skip();
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_RIG(a_thousand_scene_changes_leak_nothing),
        TEST_IN_RIG(a_steady_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
