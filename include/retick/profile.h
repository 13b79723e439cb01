#pragma once
#include <retick/commands.h>
#include <retick/marks.h>

// What outlasts every session on one user's machine, such as unlocks and settings. docs/saves.md has the rules.

/// `RK_PROFILE(Progress) { int32_t best; };`. Frame code takes `Progress *`, or asks for the service of that name, and
/// what it writes there is saved. Ticks cannot read it.
#define RK_PROFILE(...) RK_DECLARE_("profile:" #__VA_ARGS__, __VA_ARGS__, )

// A tick asks for a change to a number, bool or enum: `RK_PROFILE_RAISE(commands, player, Progress, best, score)`. It
// is made once the tick is confirmed, on the machine of that player, who is given by index.

#define RK_PROFILE_SET(commands, player, name, field, ...)                                                             \
    RK_PROFILE_CHANGE_(RK_PROFILE_SET_, commands, player, name, field, __VA_ARGS__)
/// Stops at the limits of the field's type.
#define RK_PROFILE_ADD(commands, player, name, field, ...)                                                             \
    RK_PROFILE_CHANGE_(RK_PROFILE_ADD_, commands, player, name, field, __VA_ARGS__)
/// Keeps the greater of the two.
#define RK_PROFILE_RAISE(commands, player, name, field, ...)                                                           \
    RK_PROFILE_CHANGE_(RK_PROFILE_RAISE_, commands, player, name, field, __VA_ARGS__)
/// Keeps the lesser of the two.
#define RK_PROFILE_LOWER(commands, player, name, field, ...)                                                           \
    RK_PROFILE_CHANGE_(RK_PROFILE_LOWER_, commands, player, name, field, __VA_ARGS__)

typedef enum rk_profile_op_ { RK_PROFILE_SET_, RK_PROFILE_ADD_, RK_PROFILE_RAISE_, RK_PROFILE_LOWER_ } rk_profile_op_;

typedef struct rk_profile_request_ {
    const rk_type *type;
    const char *field;
    size_t offset, size;
    rk_profile_op_ op;
    uint32_t player;
} rk_profile_request_;

RK_API RK_TICK_SAFE void rk_outbox_change_profile_(rk_outbox *outbox, const rk_profile_request_ *request,
                                                   const void *value);

RK_ORDERED RK_INLINE void rk_change_profile_(rk_commands *commands, rk_profile_request_ request, const void *value) {
    if (rk_commands_are_live_(commands)) {
        rk_outbox_change_profile_(commands->outbox, &request, value);
    }
}

// Adding 0 turns a field that is a struct into a compile error.
#define RK_PROFILE_CHANGE_(op, commands, player, name, field, ...)                                                     \
    rk_change_profile_((commands),                                                                                     \
                       (rk_profile_request_){RK_TYPE(name), #field, __builtin_offsetof(name, field),                   \
                                             sizeof(((name *)0)->field) + 0 * sizeof(((name *)0)->field + 0), (op),    \
                                             (player)},                                                                \
                       &(const __typeof__(((name *)0)->field)){(__VA_ARGS__)})
