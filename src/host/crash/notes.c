#include "host/crash/notes.h"

#include "base/os/shared_file.h"
#include <stdio.h>

rk_notes_file rk_notes_create(void) {
    return rk_notes_open(rk_shared_file_create("retick-notes", sizeof(rk_crash_notes)));
}

rk_notes_file rk_notes_open(int file) {
    rk_shared_file_hand_on(file, false);
    return (rk_notes_file){file, rk_shared_file_map(file, sizeof(rk_crash_notes))};
}

void rk_notes_close(rk_notes_file *notes) {
    rk_shared_file_unmap(notes->notes, sizeof(rk_crash_notes));
    rk_shared_file_close(notes->file);
    *notes = (rk_notes_file){0};
}

/// The pulse says nothing of a thread that draws, say, and faults while a tick runs.
static bool is_of_game_thread(const rk_crash_notes *notes) {
    const rk_stack *stack = &notes->fault.stacks[0];
    return notes->fault.kind == RK_FAULT_STUCK || (stack->is_main_thread && !notes->has_window) ||
           strcmp(stack->thread, "retick-game") == 0 || strcmp(stack->thread, "retick-worker") == 0;
}

#define END_STRING(array) ((array)[sizeof(array) - 1] = '\0')

void rk_notes_read(rk_crash_notes *notes, const char *project, rk_crash *crash) {
    // A wild write may have landed anywhere in them.
    END_STRING(notes->step);
    END_STRING(notes->step_file);
    END_STRING(notes->entity_name);
    END_STRING(notes->fault.stacks[0].thread);
    const rk_fault *fault = &notes->fault;
    *crash = (rk_crash){.kind = fault->kind <= RK_FAULT_STUCK ? fault->kind : RK_FAULT_BAD_POINTER,
                        .address = fault->address,
                        .stuck_seconds = notes->stuck_seconds,
                        .side = is_of_game_thread(notes) ? notes->pulse.side : RK_PULSE_IDLE};
    if (crash->kind == RK_FAULT_NONE) {
        return;
    }
    crash->tick = notes->pulse.tick;
    memcpy(crash->thread, fault->stacks[0].thread, sizeof crash->thread);
    rk_crash_locate(crash, fault, project);
    if (crash->side == RK_PULSE_FRAME) {
        (void)snprintf(crash->step, sizeof crash->step, "frame system %.*s", RK_CRASH_NAME_SIZE, notes->step);
        crash->entity = notes->pulse.entity;
    } else if (crash->side == RK_PULSE_TICK && notes->probe.is_tracing) {
        memcpy(crash->step, notes->step, sizeof crash->step);
        memcpy(crash->entity_name, notes->entity_name, sizeof crash->entity_name);
        crash->entity = notes->pulse.entity;
        // A call that is a function's last act leaves no trace of it on the stack.
        if (!crash->has_exact_line) {
            crash->is_in_game_code |= rk_crash_set_place(crash, project, notes->step_file, notes->step_line);
        }
    }
}
