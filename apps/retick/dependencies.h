#pragma once
#include <retick/error.h>

/// Prints the files that the asset `name` names, or with `backwards` those that name it, one to a line.
void print_dependencies(const char *project_folder, const char *name, bool backwards, rk_report *report);
