#pragma once
#include <retick/color.h>
#include <retick/editor/scenes.h>
#include <retick/transform.h>

typedef struct rk_entity_icon_provider_desc {
    const char *id;
    void *user;
    /// The name of a symbolic icon, which must outlast the provider. NULL leaves it to those that were added before.
    /// It is asked for many entities after each edit, so keep it quick.
    const char *(*icon)(rk_editor *editor, void *user, rk_document *document, rk_handle entity);
} rk_entity_icon_provider_desc;

/// For the hierarchy, and for the viewport where an entity has nothing else to show.
RK_API void rk_editor_add_entity_icon_provider(rk_editor *editor, const rk_entity_icon_provider_desc *desc);
