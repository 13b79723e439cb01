#pragma once
#include <stddef.h>

/// Sorts `values`.
double median(double *values, size_t count);
