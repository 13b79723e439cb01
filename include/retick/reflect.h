#pragma once
#include <retick/base.h>

// One description of a type serves storage, scenes, hashes and snapshots. The generator writes these tables.

typedef enum rk_kind {
    RK_KIND_BOOL,
    RK_KIND_INT,    ///< Signed; 1, 2, 4 or 8 bytes.
    RK_KIND_UINT,   ///< Unsigned; 1, 2, 4 or 8 bytes.
    RK_KIND_FLOAT,  ///< 4 bytes.
    RK_KIND_ENUM,   ///< 4 bytes, read as `int32_t`.
    RK_KIND_ENTITY, ///< An `rk_entity`.
    RK_KIND_ASSET,  ///< A reference from <retick/assets.h>: one `uint64_t`.
    RK_KIND_STRUCT,
    RK_KIND_ARRAY,
    RK_KIND_STRING, ///< A `const char *`. Only in data assets, as is the next.
    RK_KIND_LIST,   ///< An RK_LIST: a pointer to `element`s, then a `uint32_t` count.
} rk_kind;

/// What a type is to the engine.
typedef enum rk_role {
    RK_ROLE_VALUE, ///< Only ever the type of a field.
    RK_ROLE_COMPONENT,
    RK_ROLE_TAG,      ///< A component without data. It has no fields.
    RK_ROLE_RESOURCE, ///< One value per world.
    RK_ROLE_VIEW,     ///< Read-only data that a module lends to systems. Its fields are not described.
    RK_ROLE_DATA,     ///< The contents of a `.data` file.
} rk_role;

/// What a component or tag is for. One that is not plain is stored as whole structs, and is a tag if it has no fields.
typedef enum rk_purpose {
    RK_PURPOSE_PLAIN,
    RK_PURPOSE_BEHAVIOUR,
    RK_PURPOSE_EVENT,
    RK_PURPOSE_COMMAND,
    RK_PURPOSE_JOIN_DATA,
    RK_PURPOSE_EFFECT,
    RK_PURPOSE_PROFILE,
    RK_PURPOSE_BADGE, ///< A tag that the engine makes to say something of another type, such as "disabled:Health".
} rk_purpose;

/// The places in a type's `badges`.
typedef enum rk_badge {
    RK_BADGE_DISABLED,
    RK_BADGE_RUNNING, ///< A behaviour whose hooks have been told that it was added, and is enabled.
    RK_BADGE_DORMANT, ///< One that has been told that it was added, and is not.
} rk_badge;

/// Who writes a component and how it is stored.
typedef enum rk_tier {
    RK_TIER_TEMPORAL, ///< Columns, written by ticks.
    RK_TIER_STATIC,   ///< Columns, written only when added.
    RK_TIER_COLD,     ///< Whole structs, written only when added.
    RK_TIER_VOLATILE, ///< Written by frames. Never hashed, rolled back or seen by a tick.
} rk_tier;

/// Which of the macros of <retick/bounded.h> made a struct.
typedef enum rk_bound { RK_BOUND_NONE, RK_BOUND_LIST, RK_BOUND_STRING } rk_bound;

typedef struct rk_type rk_type;

/// Strings that were not given are NULL.
typedef struct rk_field {
    const char *name;
    const rk_type *type;
    uint32_t offset;
    const char *tooltip; ///< The field's doc comment.
    const char *unit;
    const char *header; ///< Starts a group of fields in the inspector.
    bool has_min, has_max;
    double min, max; ///< Apply to every number inside the field.
} rk_field;

typedef struct rk_constant {
    const char *name;
    int32_t value;
} rk_constant;

struct rk_type {
    const char *name; ///< As C spells it. NULL for arrays and for anonymous structs and enums.
    uint64_t id;      ///< 64-bit FNV-1a of `name`, for every role but RK_ROLE_VALUE.
    rk_kind kind;
    rk_role role;
    rk_tier tier;
    uint32_t size;
    const char *tooltip;
    const char *file; ///< Where it is declared, for every role but RK_ROLE_VALUE.
    uint32_t line;

    uint32_t count;               ///< How many `fields`, `constants` or elements.
    const rk_field *fields;       ///< RK_KIND_STRUCT, in declaration order.
    const rk_constant *constants; ///< RK_KIND_ENUM.
    const rk_type *element;       ///< RK_KIND_ARRAY and RK_KIND_LIST.
    const char *asset_kind;       ///< RK_KIND_ASSET: "image", "map", "scene", "prefab", or "data:" and a type's name.
    bool is_tuple;                ///< RK_KIND_STRUCT: documents write it as a list.
    rk_bound bound;               ///< RK_KIND_STRUCT.

    /// Components, resources, data, and each list's `element`: a whole value, the defaults of nested structs included.
    const void *defaults;
    const rk_type *from; ///< Volatile components: the component whose fields of the same name it starts from.

    rk_purpose purpose;
    bool in_real_time; ///< Behaviours: no freeze or slow reaches it.
    bool pauses;       ///< Behaviours: the world stands still while one is enabled.
    bool waits;        ///< Effects: delivered only once confirmed.
    bool is_timeless;  ///< Resources: rewinding as a mechanic leaves it as it is.
    bool is_for_bots;  ///< Players' commands: bots send it too.
    /// By `rk_badge`: three for a behaviour, one for any other component or tag that can be disabled.
    const rk_type *badges;
    uint32_t badge_count;
    const rk_type *subject; ///< Badges: the type that it speaks of.
};

/// The largest component or resource, in bytes.
#define RK_MAX_TYPE_SIZE 65536

/// The description of a component, tag, resource or view.
#define RK_TYPE(name) (&rk_type_##name)

/// A component together with its type. `data` NULL means its defaults.
typedef struct rk_value {
    const rk_type *type;
    const void *data;
} rk_value;

/// A component with the fields named, and defaults in the rest: `RK_VALUE(Drift, .linear = {0, 5})`,
/// `RK_VALUE(Ghost)`. It lasts until the end of the enclosing block.
#define RK_VALUE(...) RK_VALUE_(__VA_ARGS__, )
/// A copy of a whole struct: `RK_VALUE_OF(Drift, *drift)`.
#define RK_VALUE_OF(name, ...) ((rk_value){RK_TYPE(name), (const name[]){__VA_ARGS__}})

// The RK_DEFAULTS_ macros are part of what the generator writes, so it cannot rely on them while it reads.
#ifdef RK_GENERATOR
#define RK_VALUE_(name, ...) ((rk_value){RK_TYPE(name), &(const name){__VA_ARGS__}})
#else
#define RK_VALUE_(name, ...) ((rk_value){RK_TYPE(name), &(const name){RK_DEFAULTS_##name __VA_ARGS__}})
#endif
