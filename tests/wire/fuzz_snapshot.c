#include "forger.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    // Making the sim takes longer than a try.
    static forger kept;
    if (kept.sim == NULL) {
        forger_open(&kept);
    }
    forger_try(&kept, bytes, size);
    return 0;
}
