#include "ecs/outbox.h"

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
    *record = (rk_record){.size = (uint32_t)size, .system = outbox->system, .kind = kind, .entity = entity};
    return record;
}

static size_t data_size(rk_value value) {
    return value.data != NULL && value.type->role != RK_ROLE_TAG ? value.type->size : 0;
}

static rk_record *append_command(rk_outbox *outbox, rk_record_kind kind, rk_entity entity, const rk_value *values,
                                 size_t count) {
    size_t body_size = kind == RK_RECORD_INSTANCE ? sizeof(rk_instance_body) : 0;
    for (size_t i = 0; i < count; i++) {
        body_size += sizeof(rk_packed_value) + padded(data_size(values[i]));
    }
    rk_record *record = rk_outbox_append(outbox, kind, entity, body_size);
    record->value_count = count;
    rk_packed_value *packed = rk_record_first_value(record);
    for (size_t i = 0; i < count; i++) {
        const size_t size = data_size(values[i]);
        packed->type = values[i].type;
        packed->size = padded(size);
        if (size > 0) {
            memcpy(packed->data, values[i].data, size);
        }
        packed = rk_packed_value_next(packed);
    }
    return record;
}

rk_entity rk_outbox_spawn_(rk_outbox *outbox, rk_entity sender, uint32_t ordinal, const rk_value *values,
                           size_t count) {
    const rk_entity pending = {.index = sender.index | RK_ENTITY_PENDING, .generation = ordinal};
    append_command(outbox, RK_RECORD_SPAWN, pending, values, count);
    return pending;
}

rk_entity rk_outbox_instantiate_(rk_outbox *outbox, rk_entity sender, uint32_t ordinal, const rk_instance_desc *desc) {
    const rk_entity pending = {.index = sender.index | RK_ENTITY_PENDING, .generation = ordinal};
    rk_record *record = append_command(outbox, RK_RECORD_INSTANCE, pending, desc->values, desc->value_count);
    *rk_record_instance(record) = (rk_instance_body){.prefab = desc->prefab, .position = desc->position};
    return pending;
}

void rk_outbox_despawn_(rk_outbox *outbox, rk_entity entity) {
    rk_outbox_append(outbox, RK_RECORD_DESPAWN, entity, 0);
}

void rk_outbox_change_(rk_outbox *outbox, rk_command_kind_ kind, rk_entity entity, rk_value value) {
    append_command(outbox, (rk_record_kind)kind, entity, &value, 1);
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
