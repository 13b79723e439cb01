#pragma once
#include "base/map.h"
#include "base/os/file.h"
#include "base/text.h"
#include "gen/codes.h"
#include <clang-c/Index.h>
#include <retick/module.h>

// What the generator knows about one module. Unless a member is an RK_ARRAY, the module's arena owns it.

/// Replaces the bytes from `begin` to `end` in a file's compiled copy.
typedef struct gen_edit {
    uint32_t begin, end;
    int64_t rank; ///< Orders the edits that start at one byte.
    const char *text;
} gen_edit;

typedef struct gen_file {
    const char *path; ///< Absolute.
    const char *name; ///< As messages and `__FILE__` give it.
    const char *text;
    size_t size;
    bool is_system, is_engine, is_source;
    bool is_borrowed; ///< A header of another module, which owns whatever it marks.
    const char *copy; ///< The name of its compiled copy. NULL for the system's and the engine's headers.
    RK_ARRAY(gen_edit) edits;
} gen_file;

/// One source, parsed.
typedef struct gen_unit {
    gen_file *file;
    CXIndex index; ///< Its own, so that sources can be parsed at once.
    CXTranslationUnit parsed;
    const char *feature_macros; ///< Its #define lines for `_GNU_SOURCE` and the like. May be NULL.
} gen_unit;

/// What the text of `__TIME__`, `__DATE__` and `__TIMESTAMP__` starts with while the generator reads.
#define GEN_BUILD_TIME "rk:cl:ck"

typedef struct gen_type gen_type;

/// The options are C text, or NULL.
typedef struct gen_field {
    const char *name;
    const gen_type *type;
    rk_place place;
    size_t first_leaf;
    const char *tooltip, *unit, *header, *initial, *min, *max;
} gen_field;

/// A part of a struct that is stored as one column.
typedef struct gen_leaf {
    const char *path; ///< Such as "linear.x".
    const gen_type *type;
} gen_leaf;

/// One designated initialiser among a type's defaults.
typedef struct gen_default {
    const char *designator, *value;
    const gen_type *type;
    const gen_field *field; ///< Whose mark gave the value. NULL for the "" of a string that is no field.
} gen_default;

struct gen_type {
    const char *name;
    rk_kind kind;
    rk_role role;
    rk_tier tier;
    size_t size; ///< On this machine: for limits and strategy, never for the tables.
    rk_place place;
    const char *tooltip, *asset_kind, *from;
    bool is_tuple;
    rk_bound bound;
    size_t count;
    gen_field *fields;
    const char **constants;
    const gen_type *element;
    size_t leaf_count;
    bool is_item;                   ///< Of a list.
    RK_ARRAY(gen_default) defaults; ///< For marked types and items.

    // The rest is for marked types only.
    gen_leaf *leaves;
    rk_purpose purpose;
    const char *order; ///< C text, or NULL.
    bool in_real_time, pauses, waits, is_for_bots, is_timeless;
    const gen_unit *home; ///< Whose generated file defines its table. NULL if the engine does.
    /// Another module lists it. This one keeps a copy of the table, so that no library needs another's symbols.
    bool is_borrowed;
};

typedef struct gen_node gen_node;

/// A function, or a variable outside any function, that has a definition in the module.
typedef struct gen_definition {
    const char *name;
    CXCursor cursor;
    const gen_unit *unit;
    const gen_file *file;
    bool is_static;
    gen_node *tree;      ///< Built by `gen_tree`.
    size_t inlined_size; ///< Kept by `gen_inlined_size`.
} gen_definition;

typedef enum gen_parameter_kind {
    GEN_PARAMETER_COMPONENT,
    GEN_PARAMETER_RESOURCE,
    GEN_PARAMETER_VIEW,
    GEN_PARAMETER_TICK,
    GEN_PARAMETER_ENTITY,
    GEN_PARAMETER_COMMANDS,
    GEN_PARAMETER_RNG,
    GEN_PARAMETER_FRAME,
    GEN_PARAMETER_SERVICE,
    GEN_PARAMETER_MESSAGE,
    GEN_PARAMETER_EFFECT,
    GEN_PARAMETER_PLAYER,
} gen_parameter_kind;

enum { GEN_READS = 1, GEN_WRITES = 2 };

typedef struct gen_parameter {
    gen_parameter_kind kind;
    rk_place place;
    const gen_type *type; ///< For components, resources and views.
    const char *service;
    bool is_const, is_reduced, is_optional;
    uint8_t *access; ///< GEN_READS and GEN_WRITES, for each leaf.
} gen_parameter;

typedef struct gen_reduction {
    size_t parameter, leaf;
    rk_reduce_op op;
} gen_reduction;

typedef struct gen_names {
    const char **items;
    size_t count;
} gen_names;

/// What one word in RK_ON stands for.
typedef struct gen_hook_rule {
    const char *word;
    bool is_frame_side;
    rk_hook_kind kind;  ///< For the tick side.
    rk_phase phase;     ///< For the frame side.
    rk_purpose message; ///< Of the struct that it handles. RK_PURPOSE_PLAIN if it handles none.
    bool needs_behaviour, has_player;
} gen_hook_rule;

/// A system of either side, or a hook.
typedef struct gen_system {
    gen_definition *function;
    const gen_hook_rule *hook; ///< NULL for a system.
    const gen_type *behaviour, *message;
    bool is_frame_side, is_staggered, in_real_time;
    rk_phase phase;
    uint32_t modes;
    rk_place place, mark_place;
    const char *name, *order, *every; ///< C text, as are `before` and `after`.
    gen_names with, without, before, after, lookups;
    gen_parameter *parameters;
    size_t parameter_count;
    gen_reduction *reductions;
    size_t reduction_count;
    bool speaks;      ///< It can reach a command or the log.
    bool has_finding; ///< It may have effects outside its parameters, so it must run once per entity.
} gen_system;

typedef RK_ARRAY(gen_system *) gen_systems;

typedef struct gen_setup {
    gen_definition *function;
    rk_place place;
} gen_setup;

typedef struct gen_module {
    const char *name;
    const char *stepper;         ///< May be NULL.
    const char *engine_folder;   ///< The engine's include folder, absolute.
    const char *root;            ///< Files under it are named relative to it. May be NULL.
    rk_strings borrowed_folders; ///< Absolute.
    bool strict;
    bool is_whole; ///< Nothing but the engine and libc will be linked to it.
    rk_report *report;

    rk_arena arena;
    gen_unit *units;
    size_t unit_count;
    RK_ARRAY(gen_file *) files;
    RK_ARRAY(gen_type *) types;
    RK_ARRAY(gen_type *) item_types;
    RK_ARRAY(gen_definition *) definitions;
    gen_systems systems, frame_systems, hooks;
    RK_ARRAY(gen_setup) setups; ///< In the order in which they run.
    rk_map file_by_handle, definition_by_key, reported;
    rk_map trusted; ///< The hashed names of the functions that any declaration marks RK_TRUSTED.
} gen_module;

void gen_module_free(gen_module *module);

/// Reports a problem once, however many sources show it. Determinism findings are warnings unless the module is
/// strict. Always returns false.
bool gen_problem(gen_module *module, rk_gen_code code, rk_place place, const char *format, ...) RK_PRINTF(4, 5);
/// "did you mean `best`?" if there is a near name, and `otherwise` if not.
const char *gen_suggestion(gen_module *module, const rk_nearest *nearest, const char *otherwise);
/// Returns the component, tag, resource, view or data type of that name, or NULL.
gen_type *gen_find_type(const gen_module *module, const char *name);
/// "component", "tag", "resource", "view" or "data".
const char *gen_role_name(rk_role role);
/// The macro that declares a type of that purpose, such as "RK_EFFECT".
const char *gen_purpose_macro(rk_purpose purpose);
/// Whether an entity may be given it: a component, a tag, a behaviour or join data.
bool gen_is_carried(const gen_type *type);
/// Whether it is stored as one column of whole structs.
bool gen_is_stored_whole(const gen_type *type);
bool gen_has_name(gen_names names, const char *name);
const char *gen_tier_name(rk_tier tier);
/// Whether a value of `type` holds one of `kinds`, a set of `1 << kind`. It does not look inside lists.
bool gen_holds(const gen_type *type, uint32_t kinds);
/// Returns `size` bytes of `text` without the white space around them.
const char *gen_trimmed(gen_module *module, const char *text, size_t size);
bool gen_equal(const char *a, const char *b);
