#pragma once
#include "base/os/file.h"
#include "runtime/status.h"
#include <retick/error.h>

/// One option of a command. With none of `text`, `texts` and `number` it takes no value.
typedef struct rk_flag {
    const char *name; ///< With its dashes.
    bool *is_given;   ///< May be NULL if it takes a value.
    const char **text;
    rk_strings *texts; ///< For one that can be given many times. The caller frees it.
    uint64_t *number;
    uint64_t least, most; ///< For `number`.
} rk_flag;

/// As a name: its `text`, which starts as NULL, takes a second operand.
#define RK_SECOND_OPERAND ""

typedef RK_ARRAY(rk_flag) rk_flags;

/// Reads `--name value`, `--name=value` and at most one operand, in any order. `arguments` ends with NULL, and the
/// results point into it. After `--` there are no more options. `*operand` is left alone if there is none.
bool rk_parse_arguments(const char *const *arguments, const rk_flags *options, const char **operand, rk_error *err);
/// For the end of a command: returns its `status`, or a failure if what it has printed is lost.
rk_status rk_settle_output(rk_status status, rk_report *report);
