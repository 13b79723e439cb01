#include "sim/messages.h"

#include "base/hash.h"
#include "base/text.h"
#include "ecs/order.h"
#include "sim/diff.h"
#include "sim/sim.h"
#include <stdio.h>

bool rk_message_is_new(rk_message_memory *memory, const rk_message *message) {
    uint64_t fingerprint = rk_hash_combine(rk_hash_name(message->text), rk_hash_name(message->system));
    fingerprint = rk_hash_combine(fingerprint, (uint64_t)message->place.line << 32 | message->entity.index);
    fingerprint = rk_hash_combine(fingerprint, message->tick);

    const bool was_said = rk_map_get(&memory->fingerprints, fingerprint, NULL);
    if (message->tick < memory->first_new_tick && (was_said || message->tick < memory->first_remembered_tick)) {
        return false;
    }
    if (!was_said) {
        rk_map_put(&memory->fingerprints, fingerprint, 0);
        rk_array_push(&memory->said, (rk_said){.tick = message->tick, .fingerprint = fingerprint});
    }
    return true;
}

void rk_messages_keep(rk_message_memory *memory, uint64_t first, uint64_t end) {
    size_t kept = 0;
    for (size_t i = 0; i < memory->said.count; i++) {
        const rk_said said = memory->said.items[i];
        if (said.tick >= first && said.tick < end) {
            memory->said.items[kept++] = said;
        } else {
            rk_map_remove(&memory->fingerprints, said.fingerprint);
        }
    }
    memory->said.count = kept;
    memory->first_remembered_tick = first;
    memory->first_new_tick = end;
}

void rk_message_memory_free(rk_message_memory *memory) {
    rk_array_free(&memory->said);
    rk_map_free(&memory->fingerprints);
}

void rk_message_describe(rk_text *line, const rk_world *world, const rk_message *message) {
    static const char *const labels[] = {
        [RK_MESSAGE_INFO] = "log",
        [RK_MESSAGE_WARNING] = "warning",
        [RK_MESSAGE_FAILED_ASSERTION] = "assertion failed",
        [RK_MESSAGE_FAILURE] = "failure",
        [RK_MESSAGE_DISABLED] = "disabled",
        [RK_MESSAGE_FAILED_COMMAND] = "command failed",
    };
    if (message->place.line != 0) {
        rk_text_printf(line, "%s:%u: ", message->place.file, message->place.line);
    }
    rk_text_printf(line, "%s: tick %llu, system %s", labels[message->kind], (unsigned long long)message->tick,
                   message->system);
    if (!rk_entity_is_none(message->entity)) {
        rk_text_append(line, ", ");
        rk_describe_entity(line, message->entity, rk_world_name(world, message->entity));
    }
    rk_text_printf(line, ": %s", message->text);
    // Makers end formats with a newline out of habit.
    if (line->items[line->count - 1] == '\n') {
        line->items[--line->count] = '\0';
    }
}

void rk_message_print(const rk_world *world, const rk_message *message) {
    rk_text line = {0};
    rk_message_describe(&line, world, message);
    (void)fprintf(stderr, "%s\n", line.items);
    rk_array_free(&line);
}

void rk_sim_pass_message(void *user, const rk_message *message) {
    rk_sim *sim = user;
    if (sim->is_silent || !rk_message_is_new(&sim->messages, message)) {
        return;
    }
    if (sim->desc.on_message != NULL) {
        sim->desc.on_message(sim->desc.user, message);
    } else {
        rk_message_print(sim->world, message);
    }
}

void rk_sim_say(rk_sim *sim, const rk_system *system, rk_message message) {
    message.tick = sim->now;
    message.system = system->name;
    message.place = message.place.file != NULL ? message.place : rk_system_place(system);
    rk_sim_pass_message(sim, &message);
}

void rk_sim_say_of_step(rk_sim *sim, const rk_type *component, rk_message_kind kind, const char *text) {
    const rk_system step = {.name = component->name, .file = component->file, .line = component->line};
    rk_sim_say(sim, &step, (rk_message){.kind = kind, .text = text});
}
