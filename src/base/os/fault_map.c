#include "base/os/fault.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint64_t rk_fault_locate(const rk_fault *fault, uintptr_t address, char *path, size_t path_size) {
    const char *const map_end = fault->memory_map + strnlen(fault->memory_map, sizeof fault->memory_map - 1);
    uint64_t base = 0;
    // A line reads "START-END MODE OFFSET DEVICE INODE PATH", and a file's first has the offset 0.
    for (const char *line = fault->memory_map, *end; (end = memchr(line, '\n', (size_t)(map_end - line))) != NULL;
         line = end + 1) {
        char *rest = NULL;
        const uint64_t first = strtoull(line, &rest, 16);
        const uint64_t last = strtoull(rest + 1, &rest, 16);
        const char *name = memchr(line, '/', (size_t)(end - line));
        if (name == NULL) {
            continue;
        }
        base = strtoull(rest + strlen(" r-xp"), NULL, 16) == 0 ? first : base;
        if (address >= first && address < last) {
            (void)snprintf(path, path_size, "%.*s", (int)(end - name), name);
            return address - base;
        }
    }
    return 0;
}
