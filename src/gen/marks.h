#pragma once
#include "gen/cursor.h"

/// An RK_ mark on a declaration.
typedef struct gen_mark {
    const char *arguments; ///< As written. NULL if the declaration has no such mark.
    gen_position position;
} gen_mark;

typedef struct gen_option {
    const char *name, *value;
} gen_option;

typedef struct gen_options {
    gen_option *items;
    size_t count;
} gen_options;

/// What a kind of mark accepts. Both lists end with NULL.
typedef struct gen_option_rules {
    const char *mark;
    const char *const *single;
    const char *const *repeatable;
} gen_option_rules;

/// `kind` is "component", "field", "ordered" and so on.
gen_mark gen_find_mark(gen_module *module, CXCursor declaration, const char *kind);
/// Reports each mark at or under `declaration` that stands on the wrong kind of declaration, or stands there twice.
void gen_check_mark_places(gen_module *module, CXCursor declaration);

/// Cuts C text at the commas that are outside brackets and quotes. A last, empty part is dropped.
gen_names gen_split(gen_module *module, const char *text);
/// Reads `name = value` parts. Those that break the rules are reported and left out.
gen_options gen_read_options(gen_module *module, gen_names parts, const gen_option_rules *rules, rk_place place);
/// Returns NULL if the option is absent.
const char *gen_option_value(gen_options options, const char *name);

/// Whether the option `name` has the value `on`. Reports one that is neither that nor `off`.
bool gen_option_is(gen_module *module, gen_options options, const char *name, const char *on, const char *off,
                   rk_place place);

/// The length of the identifier that `text` starts with.
size_t gen_word_length(const char *text);
bool gen_is_word(const char *text);
/// Returns the position after the string or character literal that `text` starts with.
const char *gen_skip_literal(const char *text);
