#include "base/os/cpu.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/// A container's share of the machine, in cores and rounded up. 0 if there is no such limit.
static uint64_t container_cores(void) {
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "re");
    if (!file) {
        return 0;
    }
    char line[64] = "";
    const bool has_line = fgets(line, sizeof line, file);
    fclose(file);
    char *rest = NULL;
    const uint64_t quota = strtoull(line, &rest, 10);
    const uint64_t period = strtoull(rest, NULL, 10);
    return has_line && period > 0 ? (quota + period - 1) / period : 0;
}

uint32_t rk_cpu_count(void) {
    cpu_set_t allowed;
    const long cores =
        sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN);
    const uint32_t count = cores > 1 ? (uint32_t)cores : 1;
    const uint64_t share = container_cores();
    return share > 0 && share < count ? (uint32_t)share : count;
}
