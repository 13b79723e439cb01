#pragma once
#include "base/os/file.h"

// A project's ACTION_ and ASSET_ constants. Needs no libclang, so that the script build can use it too.

typedef struct rk_project_constant {
    const char *name;
    const char *type;   ///< NULL for a data file whose "type" could not be a C name.
    const char *source; ///< The action's name or the asset's path.
    uint64_t value;
} rk_project_constant;

/// A zeroed set is empty.
typedef struct rk_project_constants {
    RK_ARRAY(rk_project_constant) all;
    uint32_t action_count;
    rk_arena arena;
} rk_project_constants;

/// Actions are numbered in the order in which they are added.
void rk_constants_add_action(rk_project_constants *constants, const char *name, bool is_axis);
/// `kind` is as `rk_type.asset_kind`. What follows "data:" may be any text.
void rk_constants_add_asset(rk_project_constants *constants, const char *path, const char *kind);
/// Appends the text of retick_project.h. A name that two sources share is left undefined, as either could be meant.
void rk_constants_write_header(const rk_project_constants *constants, rk_text *text);
/// If `problem` is a compiler's complaint about an undefined ACTION_ or ASSET_ name, rewrites it to say why.
void rk_constants_explain(const rk_project_constants *constants, rk_error *problem);
void rk_constants_free(rk_project_constants *constants);
