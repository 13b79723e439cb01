#include "modules/ui/theme.h"

#include "assets/manager.h"
#include "modules/ui/codes.h"
#include "runtime/values.h"

const rk_theme rk_default_theme = {
    .text_size = 18,
    .heading_size = 28,
    .padding = 20,
    .gap = 10,
    .radius = 8,
    .border = 1,
    .image_border = 4,
    .image_scale = 1,
    .text = {232, 236, 244, 255},
    .faint_text = {140, 149, 168, 255},
    .heading = {255, 255, 255, 255},
    .outline = {12, 14, 22, 255},
    .accent = {104, 176, 255, 255},
    .panel = {26, 30, 43, 246},
    .edge = {255, 255, 255, 30},
    .control = {46, 53, 73, 255},
    .highlight = {62, 73, 101, 255},
    .well = {13, 15, 23, 255},
    .shadow = {0, 0, 0, 120},
    .veil = {6, 8, 14, 120},
};

typedef enum key_type { COLOR, LENGTH, SIZE, FONT, IMAGE } key_type;

#define KEY(member, type)                                                                                              \
    { #member, type, offsetof(rk_theme, member) }

static const struct {
    const char *name;
    key_type type;
    size_t offset;
} keys[] = {
    KEY(font, FONT),       KEY(heading_font, FONT), KEY(panel_image, IMAGE),   KEY(control_image, IMAGE),
    KEY(text_size, SIZE),  KEY(heading_size, SIZE), KEY(padding, LENGTH),      KEY(gap, LENGTH),
    KEY(radius, LENGTH),   KEY(border, LENGTH),     KEY(image_border, LENGTH), KEY(image_scale, SIZE),
    KEY(text, COLOR),      KEY(faint_text, COLOR),  KEY(heading, COLOR),       KEY(outline, COLOR),
    KEY(accent, COLOR),    KEY(panel, COLOR),       KEY(edge, COLOR),          KEY(control, COLOR),
    KEY(highlight, COLOR), KEY(well, COLOR),        KEY(shadow, COLOR),        KEY(veil, COLOR),
};

static const rk_node_codes codes = {RK_CODE_THEME_FORMAT, RK_CODE_THEME_VALUE, RK_CODE_THEME_VALUE,
                                    RK_CODE_THEME_UNKNOWN_KEY};

static bool parse_color(const json_t *value, uint8_t parts[4]) {
    const char *text = json_string_value(value);
    if (text != NULL) {
        const size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
        for (size_t i = 0; i < digits / 2 && i < 4; i++) {
            parts[i] = (uint8_t)strtoul((const char[]){text[1 + 2 * i], text[2 + 2 * i], '\0'}, NULL, 16);
        }
        return (digits == 6 || digits == 8) && text[digits + 1] == '\0';
    }
    const size_t count = json_array_size(value);
    for (size_t i = 0; i < count; i++) {
        int64_t part = 0;
        if (i > 3 || !rk_json_whole_number(json_array_get(value, i), &part) || part < 0 || part > 255) {
            return false;
        }
        parts[i] = (uint8_t)part;
    }
    return count >= 3;
}

static void read_color(const rk_node *node, rk_color *color) {
    uint8_t parts[4] = {0, 0, 0, 255};
    if (parse_color(node->value, parts)) {
        *color = (rk_color){parts[0], parts[1], parts[2], parts[3]};
    } else {
        rk_node_refuse(node, "a colour, as \"#rrggbb\", \"#rrggbbaa\" or [r, g, b, a]");
    }
}

static void read_length(const rk_node *node, bool may_be_zero, float *length) {
    const double number = json_number_value(node->value);
    if (json_is_number(node->value) && number >= (may_be_zero ? 0 : 0.25) && number <= 1000) {
        *length = (float)number;
    } else {
        rk_node_refuse(node, may_be_zero ? "a number from 0 to 1000" : "a number from 0.25 to 1000");
    }
}

/// It only finds the file, so a run without a picture loads neither fonts nor images for a theme.
static void read_reference(rk_import *import, const rk_node *node, const char *kind, uint64_t *id) {
    const char *name = NULL;
    const rk_asset *asset =
        rk_node_read_string(node, &name) ? rk_resolve_asset_at(rk_import_catalog(import), node, kind) : NULL;
    *id = asset != NULL ? asset->id : 0;
}

static void read_theme(rk_import *import, const rk_node *root, rk_theme *theme) {
    const char *known[RK_COUNT(keys) + 2] = {"format"};
    for (size_t i = 0; i < RK_COUNT(keys); i++) {
        known[i + 1] = keys[i].name;
        const rk_node node = rk_node_member(root, keys[i].name);
        void *field = (char *)theme + keys[i].offset;
        if (!rk_node_is_given(&node)) {
            continue;
        }
        if (keys[i].type == COLOR) {
            read_color(&node, field);
        } else if (keys[i].type == FONT || keys[i].type == IMAGE) {
            read_reference(import, &node, keys[i].type == FONT ? "font" : "image", field);
        } else {
            read_length(&node, keys[i].type == LENGTH, field);
        }
    }
    rk_node_check_keys(root, known);
    theme->heading_font = theme->heading_font.id != 0 ? theme->heading_font : theme->font;
}

static void *import_theme(rk_import *import, void *user) {
    (void)user;
    rk_json_document document;
    rk_error err;
    if (!rk_json_load(&document, import->file, &err)) {
        rk_report_add(import->report, &err);
        return NULL;
    }
    const rk_node_reader reader = {&document, import->report, &codes, "the theme"};
    const rk_node root = rk_node_root(&reader);
    rk_theme *theme = rk_import_alloc(import, 1, sizeof *theme);
    *theme = rk_default_theme;
    if (rk_node_check_format(&root, RK_THEME_FORMAT)) {
        read_theme(import, &root, theme);
    }
    rk_json_free(&document);
    return import->report->error_count == 0 ? theme : NULL;
}

static void list_dependencies(rk_import *import, void *user) {
    (void)user;
    rk_json_document document;
    if (!rk_json_load(&document, import->file, NULL)) {
        return;
    }
    for (size_t i = 0; i < RK_COUNT(keys); i++) {
        const char *name = json_string_value(json_object_get(document.root, keys[i].name));
        if (name != NULL && (keys[i].type == FONT || keys[i].type == IMAGE)) {
            rk_import_depend(import, name);
        }
    }
    rk_json_free(&document);
}

const rk_importer rk_theme_importer = {
    .name = "theme",
    .extensions = (const char *const[]){".theme", NULL},
    .import = import_theme,
    .list_dependencies = list_dependencies,
};
