#pragma once
#include <retick/services.h>

/// Makes a root. `descs` and their names are copied. Fails if one has no name, or contradicts itself.
rk_services *rk_services_create(const rk_service_desc *descs, size_t count, rk_error *err);
/// Any thread.
rk_services *rk_services_create_scope(rk_services *root);
/// Destroys a scope, or a root whose scopes are gone, while no other thread uses it. NULL is fine.
void rk_services_destroy(rk_services *services);

/// Hands over a ready instance, which stays the caller's, for a desc that has neither `create` nor `instance`: to the
/// root for a singleton, such as `{.name = "rk_game"}`, and to a scope for `{.name = "rk_world", .lifetime =
/// RK_LIFETIME_SCENE}`. The name must be declared. Does nothing if another desc has replaced that one.
void rk_services_provide(rk_services *services, const char *name, void *instance);
/// Whether the service of that name, which must be declared, has a `destroy`.
bool rk_services_destroys(const rk_services *services, const char *name);
