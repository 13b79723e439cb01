// Prints one hash of what every maths function gives for a fixed set of inputs, to be compared between compilers and
// processors. With --each it prints a hash per function. It fails if the AVX2 loops differ from the baseline ones.
#include "base/hash.h"
#include "base/memory.h"
#include "base/os/cpu.h"
#include "inputs.h"
#include "loops.h"
#include <inttypes.h>
#include <retick/easing.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BATCHES 80
_Static_assert((EDGE_COUNT * EDGE_COUNT) < BATCHES * LOOP_ROWS / 2, "at least half of the samples are seeded ones");

static loop_columns *make_batches(void) {
    loop_columns *batches = RK_NEW(loop_columns, BATCHES);
    for (uint32_t sample = 0; sample < BATCHES * LOOP_ROWS; sample++) {
        for (uint32_t argument = 0; argument < LOOP_ARGUMENTS; argument++) {
            batches[sample / LOOP_ROWS].in[argument][sample % LOOP_ROWS] = sample_input(sample, argument);
        }
    }
    return batches;
}

static uint64_t digest_loop(const math_loop *loop, loop_columns *batches) {
    uint64_t hash = 0;
    for (loop_columns *batch = batches; batch < batches + BATCHES; batch++) {
        memset(batch->out, 0, sizeof batch->out);
        memset(batch->integer_out, 0, sizeof batch->integer_out);
        loop->run(batch);
        for (size_t result = 0; result < LOOP_RESULTS; result++) {
            for (float *value = batch->out[result]; value < batch->out[result] + LOOP_ROWS; value++) {
                // As in the state hash, one NaN is as good as another.
                *value = rk_is_nan(*value) ? RK_NAN_ : *value;
            }
        }
        hash = rk_hash_combine(hash, rk_hash_bytes(batch->out, sizeof batch->out));
        hash = rk_hash_combine(hash, rk_hash_bytes(batch->integer_out, sizeof batch->integer_out));
    }
    return hash;
}

static uint64_t digest_easings(void) {
    uint64_t hash = 0;
    for (rk_easing easing = RK_EASE_LINEAR; easing <= RK_EASE_BOUNCE_IN_OUT; easing++) {
        for (int step = 0; step <= 1000; step++) {
            hash = rk_hash_combine(hash, rk_float_bits_(rk_ease(easing, (float)step / 1000)));
        }
    }
    return hash;
}

int main(int argc, char **argv) {
    const bool each = argc > 1 && strcmp(argv[1], "--each") == 0;
    loop_columns *batches = make_batches();
    int status = EXIT_SUCCESS;
    uint64_t total = digest_easings();
    for (size_t i = 0; baseline_loops[i].name; i++) {
        const uint64_t hash = digest_loop(&baseline_loops[i], batches);
        total = rk_hash_combine(total, hash);
        if (each) {
            printf("%s %016" PRIx64 "\n", baseline_loops[i].name, hash);
        }
#ifdef __x86_64__
        if (rk_cpu_has_avx2() && digest_loop(&avx2_loops[i], batches) != hash) {
            fprintf(stderr, "%s gives other bits under AVX2\n", baseline_loops[i].name);
            status = EXIT_FAILURE;
        }
#endif
    }
    printf("maths %016" PRIx64 "\n", total);
    free(batches);
    return status;
}
