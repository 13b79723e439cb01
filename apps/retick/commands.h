#pragma once
#include "host/arguments.h"
#include "host/codes.h"
#include <stdio.h>

// Each takes the arguments after its name, which end with NULL.

rk_status command_new(const char *const *arguments, rk_report *report);
rk_status command_edit(const char *const *arguments, rk_report *report);
rk_status command_run(const char *const *arguments, rk_report *report);
rk_status command_serve(const char *const *arguments, rk_report *report);
rk_status command_replay(const char *const *arguments, rk_report *report);
rk_status command_test(const char *const *arguments, rk_report *report);
rk_status command_why(const char *const *arguments, rk_report *report);
rk_status command_diff(const char *const *arguments, rk_report *report);
rk_status command_inspect(const char *const *arguments, rk_report *report);
rk_status command_check(const char *const *arguments, rk_report *report);
rk_status command_export(const char *const *arguments, rk_report *report);
rk_status command_assets(const char *const *arguments, rk_report *report);
rk_status command_relay(const char *const *arguments, rk_report *report);
rk_status command_convert(const char *const *arguments, rk_report *report);
rk_status command_render(const char *const *arguments, rk_report *report);

/// Reads a command's options, which it then frees, and its one operand, which `usage` shows. Returns NULL, having
/// reported why, if the command line is wrong.
const char *read_command_line(const char *const *arguments, rk_flags *options, const char *usage, rk_report *report);

/// Lists what `retick new` can start from, under a heading.
void print_templates(FILE *stream);
