#include "editor/console/filter.h"

#include "base/text.h"
#include "editor/core/editor.h"
#include <retick/editor/commands.h>

static bool contains(const char *text, const char *part) {
    for (; text != NULL && *text != '\0'; text++) {
        size_t i = 0;
        while (part[i] != '\0' && rk_ascii_lower(text[i]) == rk_ascii_lower(part[i])) {
            i++;
        }
        if (part[i] == '\0') {
            return true;
        }
    }
    return part[0] == '\0';
}

bool rk_console_filter_passes(const rk_console_filter *filter, const rk_console_entry *entry) {
    return !(filter->hidden_levels & 1u << entry->level) &&
           (filter->source == NULL || strcmp(filter->source, entry->source) == 0) &&
           (contains(entry->text, filter->text) || contains(entry->place.file, filter->text));
}

void rk_console_jump(rk_editor *editor, const rk_console_entry *entry) {
    // Copied, since a handler may log, which can drop the entry.
    rk_arena arena = {0};
    rk_file_wanted file = {entry->place};
    file.place.file = entry->place.file != NULL ? rk_arena_string(&arena, entry->place.file) : NULL;
    const rk_entity_wanted entity = {entry->entity != NULL ? rk_arena_string(&arena, entry->entity) : NULL};
    if ((entity.entity == NULL || RK_PUBLISH(editor->events, rk_entity_wanted, &entity)) && file.place.file != NULL) {
        RK_PUBLISH(editor->events, rk_file_wanted, &file);
    }
    rk_arena_free(&arena);
}
