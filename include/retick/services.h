#pragma once
#include <retick/error.h>

/// Makes services when they are first asked for. The game has the root, and each scene has a scope of it. Any thread
/// may ask; whether it may then use the service is the service's own matter.
typedef struct rk_services rk_services;

typedef enum rk_lifetime {
    RK_LIFETIME_SINGLETON, ///< One for the game.
    RK_LIFETIME_SCENE,     ///< One for each scene.
    RK_LIFETIME_TRANSIENT, ///< A new one for each request, owned by the root or scope that was asked.
} rk_lifetime;

typedef struct rk_service_desc {
    const char *name; ///< For RK_SERVICE, the name of its type.
    rk_lifetime lifetime;
    /// Runs on the thread that asks first, and gets what it needs from `services`. On failure it returns NULL and fills
    /// `err`. It must not wait for another thread, which may be waiting to be served.
    void *(*create)(rk_services *services, void *user, rk_error *err);
    /// Services end in the reverse order of their creation, so what this one asked for is still there. May be NULL.
    void (*destroy)(void *instance, void *user);
    void *user;
    void *instance;  ///< Instead of `create`: a ready one, which stays the caller's.
    bool is_default; ///< Counts only if nothing else has this name. Otherwise the last of a name counts.
} rk_service_desc;

/// The result lasts as long as its lifetime says. Fails if the service or something that it needs is missing, needs
/// itself, cannot be made, or belongs to a scene while a singleton or the root asks for it.
RK_API void *rk_services_get(rk_services *services, const char *name, rk_error *err);
/// Gets the service that is named after its type: `rk_logger *log = RK_SERVICE(services, rk_logger, err);`.
#define RK_SERVICE(services, type, err) ((type *)rk_services_get((services), #type, (err)))
/// Destroys a transient that `services` gave out, before its owner ends. Does nothing for anything else.
RK_API void rk_services_release(rk_services *services, void *instance);
