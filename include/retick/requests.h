#pragma once
#include <retick/assets.h>
#include <retick/commands.h>

// What a tick can ask of the game around it. A request rolls back with its tick. Of several in one tick the last
// counts.

/// A list of strings that ends with NULL.
#define RK_STRINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

/// The most bytes in a requested scene's name and parameters together, each with a terminating NUL.
#define RK_MAX_REQUEST_SIZE 500

RK_API RK_TICK_SAFE void rk_outbox_request_scene_(rk_outbox *outbox, rk_scene_ref document, const char *name,
                                                  const char *const *parameters);
RK_API RK_TICK_SAFE void rk_outbox_request_quit_(rk_outbox *outbox, uint8_t status);
RK_API RK_TICK_SAFE void rk_outbox_request_rewind_(rk_outbox *outbox, uint32_t ticks);

/// Asks for a scene document. This scene goes on ticking until that one has loaded, and for good if it fails to.
RK_ORDERED RK_INLINE void rk_request_scene(rk_commands *commands, rk_scene_ref document) {
    if (rk_commands_are_live_(commands)) {
        rk_outbox_request_scene_(commands->outbox, document, "", NULL);
    }
}

/// As `rk_request_scene`, for a named one: `rk_request_named_scene(commands, "map", RK_STRINGS("map=cave.tmx"))`.
/// `parameters` may be NULL.
RK_ORDERED RK_INLINE void rk_request_named_scene(rk_commands *commands, const char *name,
                                                 const char *const *parameters) {
    if (rk_commands_are_live_(commands)) {
        rk_outbox_request_scene_(commands->outbox, (rk_scene_ref){0}, name, parameters);
    }
}

/// Ends the game after this tick, with that exit status.
RK_ORDERED RK_INLINE void rk_request_quit(rk_commands *commands, uint8_t status) {
    if (rk_commands_are_live_(commands)) {
        rk_outbox_request_quit_(commands->outbox, status);
    }
}

/// After this tick, goes back by `ticks`, counting this one, or as far as `history.rewind_seconds` and the scene's
/// start allow. Resources with `timeless = true` stay as they are. Online it does nothing.
RK_ORDERED RK_INLINE void rk_request_rewind(rk_commands *commands, uint32_t ticks) {
    if (rk_commands_are_live_(commands)) {
        rk_outbox_request_rewind_(commands->outbox, ticks);
    }
}
