#pragma once
#include "editor/scenes/outline.h"

// More about the properties of <retick/editor/scenes.h>.

typedef struct rk_property_info {
    const rk_type *type;
    const rk_field *field; ///< The innermost on its path. NULL for a whole component.
    bool is_overridden;    ///< It is in an instance, which changes it or something inside it.
    bool can_be_reset;     ///< That, or it is not its default.
} rk_property_info;

/// False if the entity has no such property.
bool rk_property_describe(rk_document *document, rk_handle entity, const char *path, rk_property_info *info);
/// The type of a .data document, whose fields are its properties. NULL for any other, and if the type is unknown. It
/// has no outline: `rk_document_changed` tells of its changes.
const rk_type *rk_data_type(const rk_document *document);
/// For one that has a type: its struct, in `arena`. What cannot be read has its default.
const void *rk_data_value(const rk_document *document, rk_arena *arena);

// For lists and bounded lists. `path` is the list's.

/// An item with its defaults, before the one at `index`, or last if there is none.
bool rk_property_insert_item(rk_document *document, const rk_handle *entities, size_t count, const char *path,
                             size_t index, rk_error *err);
bool rk_property_remove_item(rk_document *document, const rk_handle *entities, size_t count, const char *path,
                             size_t index, rk_error *err);
bool rk_property_move_item(rk_document *document, const rk_handle *entities, size_t count, const char *path,
                           size_t from, size_t to, rk_error *err);
