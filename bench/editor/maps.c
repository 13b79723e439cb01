#include "bench.h"

void bench_maps(editor_bench *bench) {
    (void)bench;
}
