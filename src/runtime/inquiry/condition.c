#include "runtime/inquiry/condition.h"

#include "ecs/canonical.h"
#include "ecs/world.h"
#include "runtime/codes.h"
#include "sim/codes.h"

// A comparison is the set of orders that it accepts.
enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8 };

typedef enum term_kind { COMPARES, CHANGES, HAS_NAN, ANY_NAN } term_kind;

typedef struct operand {
    const char *path; ///< NULL if it is no field.
    rk_field_ref field;
    bool is_found, was_found;
    rk_error problem;
} operand;

typedef struct term {
    term_kind kind;
    bool follows_or;
    operand left, right;
    uint32_t orders;
    const char *literal;
    double number; ///< What `literal` means for the left field.
    rk_text before, now;
} term;

struct rk_condition {
    RK_ARRAY(term) terms;
    const char *text, *at;
    rk_arena arena;
};

static const char operator_letters[] = "<>=!&|";

/// Empty at the end. Quotes keep spaces and operators in a name.
static const char *take_word(rk_condition *condition) {
    const char *at = condition->at + strspn(condition->at, " \t\r\n");
    char *word = RK_ARENA_NEW(&condition->arena, char, strlen(at) + 1);
    size_t length = strspn(at, operator_letters);
    memcpy(word, at, length);
    const bool is_operator = length > 0;
    bool is_quoted = false;
    for (at += length; !is_operator && *at != '\0' && (is_quoted || strchr(" \t\r\n<>=!&|", *at) == NULL); at++) {
        if (*at == '"') {
            is_quoted = !is_quoted;
        } else {
            word[length++] = *at;
        }
    }
    condition->at = at;
    return word;
}

static bool refuse(const rk_condition *condition, const char *word, const char *wanted, rk_error *err) {
    return rk_fail(err, RK_CODE_BAD_CONDITION, (rk_place){0}, "the condition '%s' %s%s%s too soon; put %s there",
                   condition->text, *word != '\0' ? "has '" : "ends", word, *word != '\0' ? "'" : "", wanted);
}

static uint32_t orders_of(const char *word) {
    static const struct {
        const char *word;
        uint32_t orders;
    } comparisons[] = {{"<", LESS},
                       {"<=", LESS | EQUAL},
                       {">", GREATER},
                       {"==", EQUAL},
                       {"=", EQUAL},
                       {">=", GREATER | EQUAL},
                       {"!=", LESS | GREATER | UNORDERED}};
    for (size_t i = 0; i < RK_COUNT(comparisons); i++) {
        if (strcmp(word, comparisons[i].word) == 0) {
            return comparisons[i].orders;
        }
    }
    return 0;
}

static bool is_value(const char *word) {
    return *word != '\0' && strchr(operator_letters, *word) == NULL;
}

static bool read_term(rk_condition *condition, term *read, rk_error *err) {
    const char *word = take_word(condition);
    if (rk_equal_ignoring_case(word, "nan")) {
        read->kind = ANY_NAN;
        return true;
    }
    if (!is_value(word)) {
        return refuse(condition, word, "a path such as player.Health.left, or nan,", err);
    }
    read->left.path = word;
    word = take_word(condition);
    read->orders = orders_of(word);
    if (read->orders == 0) {
        read->kind = strcmp(word, "changes") == 0 ? CHANGES : HAS_NAN;
        return read->kind == CHANGES || rk_equal_ignoring_case(word, "nan") ||
               refuse(condition, word, "one of < <= == != >= >, changes or nan", err);
    }
    word = take_word(condition);
    const bool is_path = strchr(word, '.') != NULL && !rk_parse_double(word, &read->number);
    *(is_path ? &read->right.path : &read->literal) = word;
    return is_value(word) || refuse(condition, word, "a number, a constant or a path", err);
}

static bool read_terms(rk_condition *condition, rk_error *err) {
    for (bool follows_or = true;;) {
        term read = {.follows_or = follows_or};
        if (!read_term(condition, &read, err)) {
            return false;
        }
        rk_array_push(&condition->terms, read);
        const char *word = take_word(condition);
        follows_or = strcmp(word, "or") == 0 || strcmp(word, "||") == 0;
        if (!follows_or && strcmp(word, "and") != 0 && strcmp(word, "&&") != 0) {
            return *word == '\0' || refuse(condition, word, "'and' or 'or'", err);
        }
    }
}

rk_condition *rk_condition_parse(const char *text, rk_error *err) {
    rk_condition *condition = RK_NEW(rk_condition, 1);
    condition->text = text;
    condition->at = text;
    if (!read_terms(condition, err)) {
        rk_condition_destroy(condition);
        return NULL;
    }
    return condition;
}

void rk_condition_destroy(rk_condition *condition) {
    if (condition == NULL) {
        return;
    }
    for (size_t i = 0; i < condition->terms.count; i++) {
        rk_array_free(&condition->terms.items[i].before);
        rk_array_free(&condition->terms.items[i].now);
    }
    rk_array_free(&condition->terms);
    rk_arena_free(&condition->arena);
    free(condition);
}

static bool read_literal(term *compared, rk_error *err) {
    const rk_type *type = compared->left.field.type;
    const char *literal = compared->literal;
    for (uint32_t i = 0; type->kind == RK_KIND_ENUM && i < type->count; i++) {
        if (strcmp(type->constants[i].name, literal) == 0) {
            compared->number = (double)type->constants[i].value;
            return true;
        }
    }
    if (strcmp(literal, "true") == 0 || strcmp(literal, "false") == 0) {
        compared->number = literal[0] == 't';
        return true;
    }
    if (!rk_parse_double(literal, &compared->number)) {
        return rk_fail(err, RK_CODE_BAD_CONDITION, (rk_place){0},
                       "'%s' cannot be '%s'; give a number, true, false or one of its enum's constants",
                       compared->left.path, literal);
    }
    // Or no float would ever equal 0.1.
    compared->number = type->kind == RK_KIND_FLOAT ? (double)(float)compared->number : compared->number;
    return true;
}

/// Leaves any failure in the operand.
static void find(term *owner, operand *wanted, rk_world *world) {
    const rk_entity entity = wanted->field.entity;
    if (wanted->path == NULL || (wanted->is_found && (rk_entity_is_none(entity) || rk_world_is_alive(world, entity)))) {
        return;
    }
    wanted->is_found = rk_field_find(world, wanted->path, &wanted->field, &wanted->problem);
    if (wanted->is_found && owner->kind == COMPARES) {
        wanted->is_found =
            rk_field_is_number(&wanted->field)
                ? owner->literal == NULL || read_literal(owner, &wanted->problem)
                : rk_fail(&wanted->problem, RK_CODE_BAD_CONDITION, (rk_place){0},
                          "'%s' is no number, bool or enum; go on to a field, or ask whether it changes", wanted->path);
    }
    wanted->was_found |= wanted->is_found;
}

static bool is_sound(const operand *checked, rk_error *err) {
    return checked->path == NULL || checked->is_found || checked->problem.code == RK_CODE_PATH_NO_ENTITY ||
           rk_fail(err, checked->problem.code, (rk_place){0}, "%s", checked->problem.message);
}

static void read_words(const operand *read, const rk_world *world, rk_text *words) {
    words->count = 0;
    if (!read->is_found || !rk_field_text(world->state, &read->field, words)) {
        rk_text_append(words, "absent");
    }
}

bool rk_condition_aim(rk_condition *condition, rk_world *world, bool is_new_world, rk_error *err) {
    for (size_t i = 0; i < condition->terms.count; i++) {
        term *aimed = &condition->terms.items[i];
        aimed->left.is_found &= !is_new_world;
        aimed->right.is_found &= !is_new_world;
        find(aimed, &aimed->left, world);
        find(aimed, &aimed->right, world);
        if (!is_sound(&aimed->left, err) || !is_sound(&aimed->right, err)) {
            return false;
        }
        if (aimed->kind == CHANGES) {
            read_words(&aimed->left, world, &aimed->before);
        }
    }
    return true;
}

static bool has_nan(const rk_type *type, const uint8_t *bytes) {
    bool found = type->kind == RK_KIND_FLOAT && rk_any_nan(bytes, 1);
    for (uint32_t i = 0; type->kind == RK_KIND_STRUCT && i < type->count; i++) {
        found |= has_nan(type->fields[i].type, bytes + type->fields[i].offset);
    }
    for (size_t i = 0; type->kind == RK_KIND_ARRAY && i < type->count; i++) {
        found |= has_nan(type->element, bytes + i * type->element->size);
    }
    return found;
}

static bool compares(const term *asked, const rk_state *state) {
    double left = 0;
    double right = asked->number;
    const bool has_right =
        asked->right.path == NULL || (asked->right.is_found && rk_field_number(state, &asked->right.field, &right));
    if (!has_right || !asked->left.is_found || !rk_field_number(state, &asked->left.field, &left)) {
        return false;
    }
    return (asked->orders & (left < right ? LESS : left > right ? GREATER : left == right ? EQUAL : UNORDERED)) != 0;
}

static bool term_holds(term *asked, rk_world *world) {
    find(asked, &asked->left, world);
    find(asked, &asked->right, world);
    switch (asked->kind) {
    case COMPARES:
        return compares(asked, world->state);
    case CHANGES:
        read_words(&asked->left, world, &asked->now);
        return strcmp(asked->now.items, asked->before.items) != 0;
    case HAS_NAN:
        rk_array_reserve(&asked->now, asked->left.is_found ? (size_t)asked->left.field.type->size + 1 : 0);
        return asked->left.is_found && rk_field_read(world->state, &asked->left.field, asked->now.items) &&
               has_nan(asked->left.field.type, (const uint8_t *)asked->now.items);
    case ANY_NAN:
        break;
    }
    return rk_state_find_nan(world->state, &(rk_field_ref){0}, NULL);
}

static void describe_values(term *held, const rk_world *world, rk_text *values) {
    if (held->kind == ANY_NAN) {
        rk_field_ref field;
        rk_state_find_nan(world->state, &field, values);
        const char *name = rk_world_name(world, field.entity);
        rk_text_printf(values, "%s%s is NaN", name != NULL ? " of " : "", name != NULL ? name : "");
        return;
    }
    read_words(&held->left, world, &held->now);
    if (held->kind == CHANGES) {
        rk_text_printf(values, "%s went from %s to %s", held->left.path, held->before.items, held->now.items);
        return;
    }
    rk_text_printf(values, "%s is %s", held->left.path, held->now.items);
    if (held->right.path != NULL) {
        read_words(&held->right, world, &held->now);
        rk_text_printf(values, ", %s is %s", held->right.path, held->now.items);
    }
}

bool rk_condition_holds(rk_condition *condition, rk_world *world, rk_text *values) {
    term *terms = condition->terms.items;
    for (size_t first = 0, end = 0; first < condition->terms.count; first = end) {
        bool all_hold = true;
        do {
            all_hold = all_hold && term_holds(&terms[end], world);
            end++;
        } while (end < condition->terms.count && !terms[end].follows_or);
        for (size_t i = first; all_hold && values != NULL && i < end; i++) {
            rk_text_append(values, i > first ? ", " : "");
            describe_values(&terms[i], world, values);
        }
        if (all_hold) {
            return true;
        }
    }
    return false;
}

const rk_error *rk_condition_stranger(const rk_condition *condition) {
    for (size_t i = 0; i < condition->terms.count * 2; i++) {
        const term *asked = &condition->terms.items[i / 2];
        const operand *side = i % 2 == 0 ? &asked->left : &asked->right;
        if (!side->was_found && side->problem.code == RK_CODE_PATH_NO_ENTITY) {
            return &side->problem;
        }
    }
    return NULL;
}
