#pragma once
#include <jansson.h>
#include <retick/editor/panels.h>
#include <retick/reflect.h>

/// A field in the Inspector. It lasts as long as the widget that was made for it, and stands for that field of whatever
/// is selected: entities, the scene's resources, a data asset or the game that is playing.
typedef struct rk_inspected rk_inspected;

/// The widget for some kind of field. Of those that accept one, the last that was added is used.
typedef struct rk_property_editor_desc {
    const char *id;
    void *user;
    /// `field` is the innermost on the way, so for an item it is the list's.
    bool (*accepts)(void *user, const rk_type *type, const rk_field *field);
    /// The Inspector takes the widget, and gives it a label and a menu.
    GtkWidget *(*create)(rk_editor *editor, void *user, rk_inspected *property);
    /// `value` is borrowed, and is as for `rk_property_get`. If the selected entities differ, it is the first one's.
    void (*show)(void *user, GtkWidget *widget, json_t *value, bool is_mixed);
} rk_property_editor_desc;

RK_API void rk_editor_add_property_editor(rk_editor *editor, const rk_property_editor_desc *desc);

RK_API const rk_type *rk_inspected_type(const rk_inspected *property);
RK_API const rk_field *rk_inspected_field(const rk_inspected *property);
/// An edit of all that is selected, which takes `value`. A failure is told to the maker. It does nothing during `show`.
RK_API void rk_inspected_set(rk_inspected *property, json_t *value);
