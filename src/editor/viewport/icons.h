#pragma once
#include <retick/editor/viewport.h>

void rk_editor_add_entity_icons(rk_editor *editor);

/// What the providers give it, or NULL. It lasts until an extension is next removed.
const char *rk_entity_own_icon(rk_document *document, rk_handle entity);
/// That, or else the icon of an instance or of a plain entity.
const char *rk_entity_icon(rk_document *document, rk_handle entity);
