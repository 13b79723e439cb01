#include "outbox.h"
#include <retick/tick.h>

rk_entity rk_outbox_spawn_(rk_outbox *outbox, rk_entity sender, uint32_t ordinal, const rk_value *values,
                           size_t count) {
    rk_text_printf(&outbox->received, "spawn %u.%u %s; ", sender.index, ordinal, values[count - 1].type->name);
    return sender;
}

void rk_outbox_despawn_(rk_outbox *outbox, rk_entity entity) {
    rk_text_printf(&outbox->received, "despawn %u; ", entity.index);
}

void rk_outbox_say_(rk_outbox *outbox, rk_entity sender, rk_message_kind kind, const char *file, uint32_t line,
                    const char *condition, const char *format, ...) {
    (void)kind;
    (void)line;
    rk_text_printf(&outbox->received, "say %u %s %s; ", sender.index, strrchr(file, '/') + 1,
                   condition ? condition : format);
}
