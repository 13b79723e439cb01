#pragma once
#include "editor/features.h"
#include <retick/editor.h>

// What each part of the editor's benchmark works on. docs/editor.md gives the method.

enum { BENCH_SIDE = 1415, BENCH_ENTITIES = 5000 };
#define BENCH_SCENE "assets/main.scene"

typedef struct editor_bench {
    rk_editor *editor;
    rk_document *scene;
    rk_handle entity; ///< Another in each round: one with a sprite, at the top.
    uint32_t round;
    rk_error err; ///< For any call. A failure ends the benchmark.
} editor_bench;

/// Writes the project into BENCH_FOLDER.
bool bench_write_project(void);
/// Prints the median and the worst time of `action` beside a frame's 16 ms. `prepare`, which may be NULL, is not timed.
void bench_measure(editor_bench *bench, const char *name, void (*prepare)(editor_bench *bench),
                   void (*action)(editor_bench *bench));

// The parts, which main.c lists. Each leaves the scene as it found it.

void bench_model(editor_bench *bench);
void bench_viewport(editor_bench *bench);
void bench_maps(editor_bench *bench);
void bench_assets(editor_bench *bench);

/// Opens the project again, in a window. Returns false on failure.
bool bench_panels(void);
