#pragma once
#include "modules/tilemap/tiled/reader.h"
#include "modules/tilemap/tree/tree.h"

// How the elements of Tiled's XML stand for the members of its JSON.
//
// An attribute is a member of the same name. An element that has no object of its own puts what is left of it into its
// owner's, under `ELEMENT/NAME`. What only one syntax can say is carried by the other in a form that Tiled skips.

/// A list of `[how many known elements come before, text]`: unknown elements and comments, as they were written.
#define RK_TILED_KEPT "keptxml"
/// In the root: comments and declarations before and after its element.
#define RK_TILED_PROLOGUE "keptxmlbefore"
#define RK_TILED_EPILOGUE "keptxmlafter"
/// `<keptjson name="KEY">JSON</keptjson>` is a member that no attribute can be.
#define RK_TILED_KEPT_JSON "keptjson"

typedef enum rk_tiled_form {
    RK_TILED_ONE,     ///< An object.
    RK_TILED_MANY,    ///< Each such element is an object of a list.
    RK_TILED_WRAPPED, ///< The same for the `item` elements inside it.
    RK_TILED_LAYERS,  ///< As MANY, with an element for each "type".
    RK_TILED_IMAGE,
    RK_TILED_DATA,
    RK_TILED_FLAG,
    RK_TILED_POINTS,
} rk_tiled_form;

typedef struct rk_tiled_rule {
    const char *const *owners;
    const char *element, *member;
    rk_tiled_form form;
    const char *item;
} rk_tiled_rule;

/// In the order in which Tiled writes them. It ends with one that has no `member`.
extern const rk_tiled_rule rk_tiled_rules[];

typedef struct rk_tiled_names {
    const char *xml, *json;
} rk_tiled_names;

/// Each ends with NULLs.
extern const rk_tiled_names rk_tiled_layer_types[], rk_tiled_image_attributes[];
/// Both give NULL for a name that is not among them.
const char *rk_tiled_json_name(const rk_tiled_names *names, const char *xml);
const char *rk_tiled_xml_name(const rk_tiled_names *names, const char *json);

/// Returns a new object with what XML leaves out of that element, and JSON spells out.
json_t *rk_tiled_defaults(const char *element, const json_t *node);
/// Returns a new list of properties for the members of an object. `types` names the types of some, and may be NULL.
json_t *rk_tiled_properties_of(json_t *members, const json_t *types);

// The two syntaxes.

/// Gives `layer` the cells of the tile layer `node`.
void rk_tiled_take_cells(rk_tiled_reader *cells, rk_tiled_node node, json_t *layer);
json_t *rk_tiled_tree_of_xml(rk_tiled_reader *cells, rk_tiled_node root, const rk_text *source);
void rk_tiled_write_xml(json_t *root, rk_text *out);
void rk_tiled_write_json(json_t *root, rk_text *out);

// Cells, for both writers.

typedef RK_ARRAY(rk_cell_range) rk_cell_ranges;

bool rk_tiled_is_chunked(const json_t *map, const json_t *layer);
/// Appends those that hold a tile, row by row.
void rk_tiled_list_chunks(const json_t *map, const json_t *layer, rk_cell_ranges *chunks);
/// Parted by commas. `line_end` comes between rows.
void rk_tiled_write_ids(const json_t *layer, rk_cell_range range, const char *line_end, rk_text *out);
/// As base64, with the layer's compression.
void rk_tiled_write_packed_ids(const json_t *map, const json_t *layer, rk_cell_range range, rk_text *out);
