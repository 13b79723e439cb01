#pragma once
#include <retick/math.h>

// One loop over columns for each maths function, shaped as a system's loop is.

#define LOOP_ROWS 256
#define LOOP_ARGUMENTS 12
#define LOOP_RESULTS 6

typedef struct loop_columns {
    float in[LOOP_ARGUMENTS][LOOP_ROWS];
    float out[LOOP_RESULTS][LOOP_ROWS];
    uint64_t integer_out[LOOP_ROWS];
} loop_columns;

typedef struct math_loop {
    const char *name;
    void (*run)(loop_columns *columns);
} math_loop;

/// Each ends with an empty entry. loops.c is built once for each.
extern const math_loop baseline_loops[];
extern const math_loop avx2_loops[];
