#pragma once
#include "base/text.h"
#include <retick/builder.h>

/// One build of a project.
typedef struct rk_build {
    rk_builder *builder;          ///< With the engine's modules and the project's code. NULL after a failure.
    struct rk_project_code *code; ///< May be NULL.
    rk_text inputs; ///< The absolute path of each file that it has read, or would have, and a NUL after each.
} rk_build;

/// How a host comes by a project's code. The toolchain has one, which a shipped game lacks.
typedef struct rk_workshop {
    /// Any thread. With `strict`, whatever would break determinism is an error.
    rk_build (*build)(const char *project, bool strict, rk_report *report);
    /// Once the builder, or its game, is gone.
    void (*unload)(struct rk_project_code *code);
} rk_workshop;
