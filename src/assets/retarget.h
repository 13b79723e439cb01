#pragma once
#include "assets/targets.h"

// Makes a file's references follow files that move, or lead to other files. No other byte changes.

typedef struct rk_retargeting {
    const rk_path_changes *changes;
    bool files_move; ///< Otherwise both files of a change stay, and guids are replaced too.
    rk_targets before, after;
} rk_retargeting;

/// `catalog` is of the files as they are before the changes. Both must outlast it.
void rk_retargeting_init(rk_retargeting *work, const rk_catalog *catalog, const rk_path_changes *changes,
                         bool files_move);
void rk_retargeting_free(rk_retargeting *work);
/// Appends what the `text` of the file at `source` has to become. Fails if a script could no longer name an asset.
bool rk_retarget(const rk_retargeting *work, const char *source, const rk_text *text, rk_text *out, rk_error *err);
