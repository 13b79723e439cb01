// Differences in words.
#include "sim/diff.h"

void rk_describe_entity(rk_text *text, rk_entity entity, const char *name) {
    rk_text_printf(text, "entity %u", entity.index);
    if (name != NULL) {
        rk_text_append(text, " ");
        rk_text_append_json_string(text, name);
    }
}

void rk_difference_describe(rk_text *text, const rk_difference *difference, const char *first_words,
                            const char *second_words) {
    const char *first = difference->first;
    const char *second = difference->second;
    const char *only = strcmp(first, "present") == 0 ? first_words : second_words;
    if (!rk_entity_is_none(difference->entity)) {
        rk_describe_entity(text, difference->entity,
                           difference->entity_name[0] != '\0' ? difference->entity_name : NULL);
        rk_text_append(text, ": ");
    }
    switch (difference->kind) {
    case RK_DIFFERENCE_VALUE:
        rk_text_printf(text, "%s.%s was %s %s and %s %s", difference->owner, difference->field, first, first_words,
                       second, second_words);
        break;
    case RK_DIFFERENCE_COMPONENT:
        rk_text_printf(text, "it had %s only %s", difference->owner, only);
        break;
    case RK_DIFFERENCE_ENTITY:
        rk_text_printf(text, "it was alive only %s", only);
        break;
    case RK_DIFFERENCE_ROW_COUNT:
        rk_text_printf(text, "%s had %s rows %s and %s %s", difference->owner, first, first_words, second,
                       second_words);
        break;
    case RK_DIFFERENCE_SPAWN:
        rk_text_append(text, "its id went to a different spawn");
        break;
    case RK_DIFFERENCE_ROW:
        rk_text_printf(text, "it was row %s of its archetype %s and row %s %s", first, first_words, second,
                       second_words);
        break;
    case RK_DIFFERENCE_FREE_ORDER:
        rk_text_append(text, "it was despawned in a different order");
        break;
    }
}

bool rk_state_diff(const rk_state *first, const char *first_words, const rk_state *second, const char *second_words,
                   rk_text *description) {
    rk_difference difference;
    const bool differs = rk_first_difference(first, second, &difference);
    if (differs) {
        rk_difference_describe(description, &difference, first_words, second_words);
    }
    return differs;
}
