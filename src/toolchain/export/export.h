#pragma once
#include "base/memory.h"
#include <retick/error.h>
#include <signal.h>

// Makes a game that stands alone, as docs/export.md describes.

typedef struct rk_export_desc {
    const char *project;
    const char *folder; ///< Or a file, if it ends with ".zip".
    bool is_server, is_for_windows;
    void (*progress)(int percent, const char *step); ///< May be NULL.
    /// May be NULL. Once it is set, the export stops and changes nothing.
    const volatile sig_atomic_t *cancelled;
} rk_export_desc;

typedef struct rk_export_summary {
    const char *program; ///< Its path, or the zip file's.
    size_t asset_count, left_out_count;
    uint64_t size; ///< Of all its files, in bytes.
} rk_export_summary;

/// After a failure, the folder is as it was. `arena` owns the summary's text.
bool rk_export(const rk_export_desc *desc, rk_arena *arena, rk_export_summary *summary, rk_report *report);
