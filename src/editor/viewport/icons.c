#include "editor/viewport/icons.h"

#include "editor/core/extensions.h"
#include "editor/documents/documents.h"
#include "editor/scenes/outline.h"

void rk_editor_add_entity_icon_provider(rk_editor *editor, const rk_entity_icon_provider_desc *desc) {
    RK_EXTEND(editor, rk_entity_icon_provider_desc, desc);
}

const char *rk_entity_own_icon(rk_document *document, rk_handle entity) {
    rk_editor *editor = document->editor;
    const char *found = NULL;
    RK_EACH_EXTENSION(editor, rk_entity_icon_provider_desc, provider) {
        const rk_extension_call call = rk_extension_enter(editor, provider);
        const char *icon = provider->icon(editor, provider->user, document, entity);
        found = rk_extension_leave(editor, call) && icon != NULL ? icon : found;
    }
    return found;
}

const char *rk_entity_icon(rk_document *document, rk_handle entity) {
    const char *own = rk_entity_own_icon(document, entity);
    const rk_outline_node *node = rk_outline_find(document, entity);
    return own != NULL ? own : node != NULL && node->prefab != NULL ? "rk-instance-symbolic" : "rk-entity-symbolic";
}

static const char *icon_of_components(rk_editor *editor, void *user, rk_document *document, rk_handle entity) {
    (void)editor;
    (void)user;
    static const struct {
        const char *component, *icon;
    } icons[] = {
        {"rk_camera", "rk-camera-symbolic"},   {"rk_tilemap", "rk-grid-symbolic"},
        {"rk_sprite", "rk-sprite-symbolic"},   {"rk_light", "rk-light-symbolic"},
        {"rk_ambient", "rk-light-symbolic"},   {"rk_label", "rk-label-symbolic"},
        {"rk_emitter", "rk-emitter-symbolic"}, {"rk_collider", "rk-collider-symbolic"},
    };
    const rk_outline_node *node = rk_outline_find(document, entity);
    for (size_t i = 0; node != NULL && i < RK_COUNT(icons); i++) {
        if (rk_outline_value(node, icons[i].component) != NULL) {
            return icons[i].icon;
        }
    }
    return NULL;
}

void rk_editor_add_entity_icons(rk_editor *editor) {
    rk_editor_add_entity_icon_provider(editor, &(rk_entity_icon_provider_desc){"components", NULL, icon_of_components});
}
