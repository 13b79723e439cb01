// How soon the editor opens a large scene, and what each action takes of the UI thread.
#include "bench.h"

#include "../median.h"
#include "base/os/clock.h"
#include "editor/core/console.h"
#include "editor/core/history.h"
#include "editor/scenes/outline.h"
#include "toolchain/workshop.h"
#include <retick/game.h>
#include <stdio.h>

enum { ROUNDS = 41, OPENINGS = 5 };

static double ms_since(uint64_t start) {
    return (double)(rk_clock_ns() - start) / 1e6;
}

static void check(const editor_bench *bench) {
    const rk_console *console = bench->editor != NULL ? RK_EDITOR_SERVICE(bench->editor, rk_console) : NULL;
    if (bench->err.code != 0 || console == NULL || console->entries.count > 0) {
        fprintf(stderr, "%s\n",
                bench->err.code != 0 || console == NULL ? bench->err.message : console->entries.items[0]->text);
        exit(1);
    }
}

void bench_measure(editor_bench *bench, const char *name, void (*prepare)(editor_bench *bench),
                   void (*action)(editor_bench *bench)) {
    double ms[ROUNDS];
    for (bench->round = 0; bench->round < ROUNDS; bench->round++) {
        bench->entity = rk_outline_child_at(bench->scene, 0, 4 + 96 * bench->round);
        if (prepare != NULL) {
            prepare(bench);
        }
        const uint64_t start = rk_clock_ns();
        action(bench);
        ms[bench->round] = ms_since(start);
        check(bench);
        rk_history_go_to(bench->editor, 0);
    }
    const double middle = median(ms, ROUNDS);
    printf("%-28s %8.3f ms, at worst %7.3f; %5.1f%% of 16 ms\n", name, middle, ms[ROUNDS - 1], middle / 16 * 100);
}

static double open_editor(editor_bench *bench) {
    rk_editor_close(bench->editor);
    const uint64_t start = rk_clock_ns();
    bench->editor = rk_editor_open(&(rk_editor_desc){BENCH_FOLDER}, &bench->err);
    check(bench);
    bench->scene = rk_editor_open_document(bench->editor, BENCH_SCENE, &bench->err);
    check(bench);
    rk_document_activate(bench->scene);
    check(bench);
    return ms_since(start);
}

static double start_game(void) {
    const uint64_t start = rk_clock_ns();
    rk_game *game = rk_builder_build(rk_open_project(BENCH_FOLDER, NULL), &(rk_game_desc){.ignores_user = true});
    const double ms = ms_since(start);
    if (game == NULL) {
        exit(1);
    }
    rk_game_destroy(game);
    return ms;
}

int main(void) {
    if (!bench_write_project()) {
        fprintf(stderr, "cannot write %s\n", BENCH_FOLDER);
        return 1;
    }
    editor_bench bench = {0};
    double editor_ms[OPENINGS];
    double game_ms[OPENINGS];
    for (size_t i = 0; i < OPENINGS; i++) {
        game_ms[i] = start_game();
        editor_ms[i] = open_editor(&bench);
    }
    size_t count = 0;
    rk_outline_nodes(bench.scene, &count);
    const double opening = median(editor_ms, OPENINGS);
    printf("The editor, on %d cells and %zu entities\n", BENCH_SIDE * BENCH_SIDE, count);
    printf("%-28s %8.0f ms of 1000; %.2f times a headless game's start\n", "open the project and scene", opening,
           opening / median(game_ms, OPENINGS));
    bench_model(&bench);
    bench_viewport(&bench);
    bench_maps(&bench);
    bench_assets(&bench);
    rk_editor_close(bench.editor);
    return bench_panels() ? 0 : 1;
}
