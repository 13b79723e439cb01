#include "host/crash/crash.h"

#include "host/crash/codes.h"
#include "sim/diff.h"

typedef struct explanation {
    uint32_t code;
    const char *cause, *remedy;
} explanation;

static const explanation explanations[] = {
    [RK_FAULT_NULL_POINTER] = {RK_CODE_CRASH_POINTER, "used a NULL pointer",
                               "test it first, as RK_GET gives NULL for an entity that is gone or lacks the component"},
    [RK_FAULT_BAD_POINTER] = {RK_CODE_CRASH_POINTER, "used memory that is not its own",
                              "check the pointers and indices there"},
    [RK_FAULT_STACK_OVERFLOW] = {RK_CODE_CRASH_STACK, "overflowed the stack",
                                 "end the recursion, or make its local arrays smaller"},
    [RK_FAULT_DIVISION] = {RK_CODE_CRASH_DIVISION, "divided an integer by zero, or the lowest one by -1",
                           "test the divisor first"},
    [RK_FAULT_TRAP] = {RK_CODE_CRASH_TRAP, "reached a trap",
                       "look there for a division by zero or a NULL pointer, which the compiler has seen coming"},
    [RK_FAULT_ABORT] = {RK_CODE_CRASH_ABORT, "aborted", "mend what the line above this one names, if there is one"},
    [RK_FAULT_STUCK] = {RK_CODE_CRASH_STUCK, "did not return",
                        "make the loop end, or raise crash.stuck_seconds if it is only slow"},
};

static void say_when(rk_text *text, const rk_crash *crash) {
    const unsigned long long tick = crash->tick;
    if (crash->side == RK_PULSE_TICK) {
        rk_text_printf(text, "at tick %llu", tick);
    } else if (crash->side == RK_PULSE_FRAME) {
        rk_text_printf(text, "in the frame before tick %llu", tick);
    } else if (crash->side == RK_PULSE_COMPARISON) {
        rk_text_printf(text, "trying the reloaded code on the seconds before tick %llu", tick);
    } else {
        rk_text_printf(text, "before tick %llu, on thread %s", tick, crash->thread);
    }
    if (crash->step[0] != '\0') {
        rk_text_printf(text, ", %s", crash->step);
    } else if (crash->caller[0] != '\0' && strcmp(crash->caller, crash->function) != 0) {
        rk_text_printf(text, ", under %s()", crash->caller);
    }
    if (!rk_entity_is_none(crash->entity)) {
        rk_text_append(text, ", ");
        rk_describe_entity(text, crash->entity, crash->entity_name[0] != '\0' ? crash->entity_name : NULL);
    }
}

static void say_what(rk_text *text, const rk_crash *crash) {
    if (crash->function[0] != '\0') {
        rk_text_printf(text, "%s()", crash->function);
    } else {
        rk_text_append(text, crash->is_in_game_code ? "game code" : "the engine, or a library of the system,");
    }
    rk_text_printf(text, " %s", explanations[crash->kind].cause);
    if (crash->kind == RK_FAULT_BAD_POINTER && crash->address != 0) {
        rk_text_printf(text, ", at %#llx", (unsigned long long)crash->address);
    } else if (crash->kind == RK_FAULT_STUCK) {
        rk_text_printf(text, " within %g s", crash->stuck_seconds);
    }
}

void rk_crash_describe(const rk_crash *crash, const char *replay, rk_error *err) {
    const explanation *how = &explanations[crash->kind];
    const bool blames_engine = !crash->is_in_game_code && crash->kind != RK_FAULT_STUCK;
    rk_text text = {0};
    say_when(&text, crash);
    rk_text_append(&text, ": ");
    say_what(&text, crash);
    if (blames_engine) {
        rk_text_append(&text, "; unless game code has written out of bounds before, report it as a bug in Retick");
    } else {
        rk_text_printf(&text, "; %s", crash->is_in_game_code ? how->remedy : "raise crash.stuck_seconds");
    }
    if (replay != NULL) {
        rk_text_printf(&text, ". Replay: %s", replay);
    }
    rk_fail(err, crash->is_in_game_code ? how->code : RK_CODE_CRASH_IN_ENGINE, (rk_place){crash->file, crash->line},
            "%s", text.items);
    rk_array_free(&text);
}
