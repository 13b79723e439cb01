#include "ecs/outbox.h"

#include "ecs/world.h"
#include <stdarg.h>
#include <stdio.h>

static size_t padded(size_t size) {
    return (size + 7) & ~(size_t)7;
}

rk_record *rk_outbox_append(rk_outbox *outbox, rk_record_kind kind, rk_entity entity, size_t body_size) {
    const size_t size = sizeof(rk_record) + padded(body_size);
    rk_array_reserve(&outbox->bytes, outbox->bytes.count + size);
    rk_record *record = rk_outbox_record_at(outbox, outbox->bytes.count);
    outbox->bytes.count += size;
    rk_prefetch_after(record);
    *record = (rk_record){.size = (uint32_t)size, .system = outbox->system, .kind = kind, .entity = entity};
    return record;
}

static size_t data_size(rk_value value) {
    return value.data != NULL && value.type->role != RK_ROLE_TAG ? value.type->size : 0;
}

RK_INLINE rk_record *append_command(rk_outbox *outbox, rk_record_kind kind, rk_entity entity, const rk_value *values,
                                    size_t count, size_t tail_size) {
    size_t body_size = tail_size;
    for (size_t i = 0; i < count; i++) {
        body_size += sizeof(rk_packed_value) + padded(data_size(values[i]));
    }
    rk_record *record = rk_outbox_append(outbox, kind, entity, body_size);
    record->value_count = count & 0xffffff;
    rk_packed_value *packed = rk_record_first_value(record);
    for (size_t i = 0; i < count; i++) {
        const size_t size = data_size(values[i]);
        packed->type = values[i].type;
        packed->size = padded(size);
        if (size > 0) {
            rk_copy_row(packed->data, values[i].data, (uint32_t)size);
        }
        packed = rk_packed_value_next(packed);
    }
    return record;
}

static rk_entity provisional_id(rk_entity sender, uint32_t ordinal) {
    return (rk_entity){.index = sender.index | RK_ENTITY_PENDING, .generation = ordinal};
}

static rk_entity hand_out_id(const rk_outbox *outbox, rk_record *record) {
    if (outbox->reserves_in == NULL) {
        return record->entity;
    }
    record->reserved = rk_playback_reserve_root(outbox->reserves_in, record);
    return record->reserved;
}

rk_entity rk_outbox_spawn_(rk_outbox *outbox, rk_entity sender, uint32_t ordinal, const rk_value *values,
                           size_t count) {
    return hand_out_id(outbox,
                       append_command(outbox, RK_RECORD_SPAWN, provisional_id(sender, ordinal), values, count, 0));
}

rk_entity rk_outbox_instantiate_(rk_outbox *outbox, rk_entity sender, uint32_t ordinal, const rk_instance_desc *desc) {
    rk_record *record = append_command(outbox, RK_RECORD_INSTANCE, provisional_id(sender, ordinal), desc->values,
                                       desc->value_count, sizeof(rk_instance_body));
    *rk_record_instance(record) = (rk_instance_body){.prefab = desc->prefab, .position = desc->position};
    return hand_out_id(outbox, record);
}

void rk_outbox_errand(rk_outbox *outbox, rk_errand_runner *run, const rk_errand *errand, size_t body_size) {
    rk_record *record = append_command(outbox, RK_RECORD_ERRAND, errand->entity, &errand->value,
                                       errand->value.type != NULL, padded(body_size) + sizeof(rk_errand_tail));
    record->reserved = errand->sender;
    rk_errand_tail *tail = rk_record_errand(record);
    *tail = (rk_errand_tail){run, padded(body_size)};
    if (body_size > 0) {
        memcpy((uint8_t *)tail - tail->padded_body_size, errand->body, body_size);
    }
}

void rk_outbox_free(rk_outbox *outbox) {
    rk_array_free(&outbox->bytes);
    rk_arena_free(&outbox->looked_up);
}

void rk_outbox_despawn_(rk_outbox *outbox, rk_entity entity) {
    rk_outbox_append(outbox, RK_RECORD_DESPAWN, entity, 0);
}

void rk_outbox_change_(rk_outbox *outbox, rk_command_kind_ kind, rk_entity entity, rk_value value) {
    append_command(outbox, (rk_record_kind)kind, entity, &value, 1, 0);
}

void rk_outbox_say_(rk_outbox *outbox, rk_entity sender, rk_message_kind kind, const char *file, uint32_t line,
                    const char *condition, const char *format, ...) {
    char text[RK_MESSAGE_SIZE] = "";
    if (condition != NULL) {
        (void)snprintf(text, sizeof text / 2, "%s is false: ", condition);
    }
    const size_t prefix_length = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text + prefix_length, sizeof text - prefix_length, format, arguments);
    va_end(arguments);

    const size_t text_size = strlen(text) + 1;
    rk_record *record = rk_outbox_append(outbox, RK_RECORD_MESSAGE, sender, sizeof(rk_message_body) + text_size);
    rk_message_body *body = (rk_message_body *)(record + 1);
    body->file = file;
    body->line = line;
    body->kind = kind;
    memcpy(body->text, text, text_size);
}
