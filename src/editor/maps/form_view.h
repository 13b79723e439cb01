#pragma once
#include "editor/maps/parts_view.h"

// Rows that edit the members of a node of a Tiled file.

typedef enum rk_member_kind {
    RK_MEMBER_TEXT,
    RK_MEMBER_NUMBER,
    RK_MEMBER_WHOLE,
    RK_MEMBER_COUNT, ///< A whole number that is only typed, since passing through others would lose something.
    RK_MEMBER_FLAG,
    RK_MEMBER_CHOICE,
    RK_MEMBER_COLOR,
    RK_MEMBER_IMAGE, ///< Its value is a path from the project.
} rk_member_kind;

typedef struct rk_member_desc {
    const char *label;
    rk_member_kind kind;
    const char *keys[2]; ///< The second is for a row with an x and a y.
    double usual, min, max, step;
    const char *const *choices;          ///< The usual one first.
    bool (*applies)(const json_t *node); ///< May be NULL, as may the next.
    /// Takes `value`.
    bool (*set)(const rk_node_ref *ref, const char *key, json_t *value);
} rk_member_desc;

/// `members` must outlast it, and ends with one that has no label. Each field is named "NAME.KEY". With
/// `has_properties`, the node's custom properties follow.
GtkWidget *rk_node_form_new(rk_editor *editor, const char *name, const rk_member_desc *members, bool has_properties);
/// Takes `inherited`, an object of what is shown where the node says nothing, or NULL. Hides it if `ref` names nothing.
void rk_node_form_show(GtkWidget *widget, const rk_node_ref *ref, json_t *inherited);

/// The `set` of an RK_MEMBER_IMAGE.
bool rk_node_form_set_image(const rk_node_ref *ref, const char *key, json_t *value);
/// The members of an object or a collision shape.
extern const rk_member_desc rk_object_members[];
/// What an object takes from its template, for `rk_node_form_show`.
json_t *rk_object_inherited(const rk_map_object *object);

// custom_properties_view.c

GtkWidget *rk_custom_properties_new(rk_editor *editor, const char *name);
void rk_custom_properties_show(GtkWidget *widget, const rk_node_ref *ref);

// field_view.c

typedef struct rk_value_field_desc {
    void *user;
    void (*changed)(void *user, json_t *value); ///< Takes it.
    const rk_member_desc *member;
    const char *name, *prefix;
} rk_value_field_desc;

GtkWidget *rk_value_field_new(rk_editor *editor, const rk_value_field_desc *desc);
/// `value` may be NULL.
void rk_value_field_show(GtkWidget *field, const json_t *value);
/// False for a reference that a view has kept past the closing of its document.
bool rk_node_is_open(const rk_editor *editor, const rk_node_ref *ref);
