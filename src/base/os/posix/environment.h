#pragma once
#include "base/os/file.h"

/// This process's variables for a program that it starts, with `changes`, each "NAME=value", which may be NULL. Both
/// lists end with NULL.
rk_strings rk_environment_with(const char *const *changes);
