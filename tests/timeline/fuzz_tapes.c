// The readers of recordings and of saves.
#include "tamper.h"

#include "base/check.h"
#include "base/os/file.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static rk_text recording;
    static rk_text save;
    if (recording.count == 0) {
        const bool are_read = rk_read_file(FIXTURES "/format1.replay", &recording, NULL) &&
                              rk_read_file(FIXTURES "/format1.save", &save, NULL);
        RK_ASSERT(are_read);
    }
    tamper_and_read(&recording, RK_TAPE_RECORDING, bytes, size);
    tamper_and_read(&save, RK_TAPE_SAVE, bytes, size);
    rk_tape tape;
    if (rk_tape_read(&tape, RK_TAPE_RECORDING, (rk_reader){bytes, size}, "fuzzed", NULL)) {
        rk_tape_free(&tape);
    }
    return 0;
}
