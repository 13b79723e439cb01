#pragma once
#include <retick/reflect.h>

// The marks that the generator reads. docs/scripts.md lists their options.

/// Data that entities carry: `RK_COMPONENT(Health) { float left; };`. Options: `tier`, `from`.
#define RK_COMPONENT(...) RK_DECLARE_("component:" #__VA_ARGS__, __VA_ARGS__, )
/// A component without data, for `with` and `without`: `RK_TAG(Ghost);`.
#define RK_TAG(name)                                                                                                   \
    RK_DECLARE_("tag:" #name, name, ) {                                                                                \
        char unused;                                                                                                   \
    }
/// Data of which a world has exactly one: `RK_RESOURCE(Rules) { float gravity; };`.
#define RK_RESOURCE(...) RK_DECLARE_("resource:" #__VA_ARGS__, __VA_ARGS__, )
/// Read-only data that an engine module lends to systems. A zeroed one must be valid and mean "nothing here".
#define RK_VIEW(name) RK_DECLARE_("view:" #name, name, )
/// Describes the field that follows. Options: `default`, `min`, `max`, `unit`, `header`.
#define RK_FIELD(...) RK_MARK("field:" #__VA_ARGS__)
/// Runs the function that follows, every tick, on each entity that has the components among its parameters.
/// Options: `order`, `name`, `every`, and the repeatable `with`, `without`, `before`, `after`, `sum`, `min`, `max`.
#define RK_SYSTEM(...) RK_MARK("system:" #__VA_ARGS__)

#define RK_DECLARE_(mark, name, ...)                                                                                   \
    typedef struct name name;                                                                                          \
    extern RK_API const rk_type rk_type_##name;                                                                        \
    struct RK_MARK(mark) name
