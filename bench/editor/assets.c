#include "bench.h"

void bench_assets(editor_bench *bench) {
    (void)bench;
}
