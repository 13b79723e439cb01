// What a folder of 10,000 assets takes of the UI thread, in a project of its own.
#include "bench.h"

#include "../median.h"
#include "assets/image.h"
#include "base/os/clock.h"
#include "editor/assets/browser.h"
#include "editor/assets/operations.h"
#include "editor/project/edit_game.h"
#include <stdio.h>

#define FOLDER BENCH_FOLDER "-assets"
enum { ASSET_COUNT = 10000, ROUNDS = 5, NAP_NS = 4000000, QUIET_TURNS = 200 };

static double ms_since(uint64_t start) {
    return (double)(rk_clock_ns() - start) / 1e6;
}

/// Images, and one in ten a prefab that names one. They wait outside the assets folder.
static bool write_assets(rk_error *err) {
    rk_arena arena = {0};
    rk_text picture = {0};
    rk_image image = rk_image_create(16, 16);
    bool ok = rk_remove_tree(FOLDER, err) && rk_make_folder(FOLDER "/.many", err) &&
              rk_make_folder(FOLDER "/assets", err) && rk_write_file(FOLDER "/game.json", "{}", strlen("{}"), err) &&
              rk_image_save_png(&image, FOLDER "/assets/one.png", err) &&
              rk_read_file(FOLDER "/assets/one.png", &picture, err);
    for (int i = 0; ok && i < ASSET_COUNT; i++) {
        const bool is_prefab = i % 10 == 9;
        const char *prefab = rk_arena_format(
            &arena, "{\"root\": {\"components\": {\"rk_sprite\": {\"image\": \"many/thing %d.png\"}}}}", i - 1);
        FILE *file = fopen(rk_arena_format(&arena, FOLDER "/.many/thing %d.%s", i, is_prefab ? "prefab" : "png"), "wb");
        ok = file != NULL &&
             fwrite(is_prefab ? prefab : picture.items, is_prefab ? strlen(prefab) : picture.count, 1, file) == 1;
        ok = file != NULL && fclose(file) == 0 && ok;
        rk_arena_reset(&arena);
    }
    rk_image_free(&image);
    rk_array_free(&picture);
    rk_arena_free(&arena);
    return ok;
}

/// Returns the longest turn of the UI thread, with the panel showing the folder, until the editor has come to rest.
static double longest_turn(rk_editor *editor, size_t awaited_count) {
    double longest = 0;
    for (int quiet = 0; quiet < QUIET_TURNS; rk_sleep_ns(NAP_NS)) {
        const uint64_t start = rk_clock_ns();
        rk_editor_pump(editor);
        rk_browser_of(editor);
        const double ms = ms_since(start);
        longest = ms > longest ? ms : longest;
        quiet = rk_editor_catalog(editor)->assets.count == awaited_count ? quiet + 1 : 0;
    }
    return longest;
}

static void report(const char *name, double *ms, double scan_ms) {
    const double middle = median(ms, ROUNDS);
    printf("%-28s %8.3f ms, at worst %7.3f; %5.1f%% of 16 ms; %.2f times a scan in place\n", name, middle,
           ms[ROUNDS - 1], middle / 16 * 100, middle / scan_ms);
}

typedef struct times {
    double scan[ROUNDS], arrival[ROUNDS], addition[ROUNDS], listing[ROUNDS], search[ROUNDS], rename[ROUNDS];
} times;

static bool run_round(rk_editor *editor, times *ms, size_t round, rk_error *err) {
    if (!rk_rename(FOLDER "/.many", FOLDER "/assets/many", err)) {
        return false;
    }
    ms->arrival[round] = longest_turn(editor, ASSET_COUNT + 1);
    uint64_t start = rk_clock_ns();
    rk_catalog catalog;
    rk_catalog_scan(&catalog, FOLDER "/assets", NULL);
    ms->scan[round] = ms_since(start);
    rk_catalog_free(&catalog);

    start = rk_clock_ns();
    rk_browser_go_to(rk_browser_of(editor), "many");
    rk_browser_of(editor);
    ms->listing[round] = ms_since(start);
    start = rk_clock_ns();
    rk_browser_filter(rk_browser_of(editor), "thing 1", "");
    rk_browser_of(editor);
    ms->search[round] = ms_since(start);
    rk_browser_filter(rk_browser_of(editor), "", "");

    if (!rk_write_file(FOLDER "/assets/many/new.txt", "", 0, err)) {
        return false;
    }
    ms->addition[round] = longest_turn(editor, ASSET_COUNT + 2);
    start = rk_clock_ns();
    bool ok = rk_asset_rename(editor, "many/thing 8.png", "other", err);
    ms->rename[round] = ms_since(start);
    ok = ok && rk_editor_undo(editor) && rk_remove_tree(FOLDER "/assets/many/new.txt", err) &&
         rk_rename(FOLDER "/assets/many", FOLDER "/.many", err);
    if (ok) {
        longest_turn(editor, 1);
    }
    return ok;
}

void bench_assets(editor_bench *bench) {
    rk_editor *editor = write_assets(&bench->err) ? rk_editor_open(&(rk_editor_desc){FOLDER}, &bench->err) : NULL;
    times ms;
    bool ok = editor != NULL;
    for (size_t round = 0; ok && round < ROUNDS; round++) {
        ok = run_round(editor, &ms, round, &bench->err);
    }
    rk_editor_close(editor);
    if (!ok) {
        fprintf(stderr, "the assets' benchmark has failed: %s\n", bench->err.message);
        exit(1);
    }
    const double scan = median(ms.scan, ROUNDS);
    printf("A folder of %d assets, which takes %.1f ms to scan in place\n", ASSET_COUNT, scan);
    report("it arrives: longest turn", ms.arrival, scan);
    report("a file comes: longest turn", ms.addition, scan);
    report("enter it", ms.listing, scan);
    report("search it", ms.search, scan);
    report("rename an asset in use", ms.rename, scan);
}
