#include "runtime/values.h"

#include "ecs/bounded.h"
#include "ecs/scalar.h"
#include "runtime/codes.h"
#include <inttypes.h>
#include <math.h>
#include <retick/bounded.h>
#include <retick/entity.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a narrow integer is copied from the start of a wide one");

/// From here on a double rounds to an infinite float.
#define FLOAT_OVERFLOW 0x1.ffffffp127

/// Where a value goes.
typedef struct target {
    rk_value_reader *reader;
    const rk_type *type;
    unsigned char *bytes;
    const rk_field *limits; ///< The innermost field around it that has a `min` or a `max`, or NULL.
} target;

static void read_into(const target *to, const rk_node *node);

static void check_limits(const target *to, const rk_node *node, double number) {
    const rk_field *limits = to->limits;
    if (!limits) {
        return;
    }
    // `max = 0.1` must admit the float that 0.1 becomes, which is a little more.
    const bool is_float = to->type->kind == RK_KIND_FLOAT;
    const bool too_low = limits->has_min && !(number >= (is_float ? (float)limits->min : limits->min));
    const bool too_high = limits->has_max && !(number <= (is_float ? (float)limits->max : limits->max));
    if (too_low || too_high) {
        const double limit = too_low ? limits->min : limits->max;
        char limit_text[RK_FLOAT_TEXT_SIZE];
        rk_format_float((float)limit, limit_text);
        rk_report_warning(node->reader->report, RK_CODE_SCENE_OUTSIDE_LIMITS, rk_node_place(node),
                          "%s should be at %s %s, and is used as it is; change it, or the field's %s",
                          rk_node_name(node).text, too_low ? "least" : "most",
                          is_float || fabs(limit) < 0x1p24 ? limit_text
                                                           : rk_arena_format(to->reader->arena, "%.0f", limit),
                          too_low ? "min" : "max");
    }
}

static void read_narrow_integer(const target *to, const rk_node *node) {
    const int64_t choices = (int64_t)1 << (8 * to->type->size);
    const int64_t least = to->type->kind == RK_KIND_UINT ? 0 : -choices / 2;
    int64_t number = 0;
    if (rk_node_read_integer(node, least, least + choices - 1, &number)) {
        memcpy(to->bytes, &number, to->type->size);
        check_limits(to, node, (double)number);
    }
}

static void read_wide_integer(const target *to, const rk_node *node) {
    const bool is_signed = to->type->kind == RK_KIND_INT;
    const char *digits = json_string_value(node->value);
    if (!digits && !json_is_number(node->value)) {
        rk_node_refuse(node, "a whole number");
        return;
    }
    int64_t number = 0;
    uint64_t bits = 0;
    bool fits = false;
    if (digits && !is_signed) {
        fits = rk_parse_uint(digits, &bits);
    } else {
        fits = digits ? rk_parse_int(digits, &number) : rk_json_whole_number(node->value, &number);
        fits = fits && (is_signed || number >= 0);
        bits = (uint64_t)number;
    }
    if (!fits) {
        rk_report_error(node->reader->report, RK_CODE_SCENE_OUT_OF_RANGE, rk_node_place(node),
                        "%s is not a whole number from %" PRId64 " to %" PRIu64
                        "; give it one, as a string of digits if it is beyond 2^53",
                        rk_node_name(node).text, is_signed ? INT64_MIN : 0, is_signed ? INT64_MAX : UINT64_MAX);
        return;
    }
    memcpy(to->bytes, &bits, sizeof bits);
    check_limits(to, node, is_signed ? (double)number : (double)bits);
}

static bool parse_non_finite(const char *text, double *number) {
    const char *word = text + (*text == '-' || *text == '+');
    if (rk_equal_ignoring_case(word, "inf") || rk_equal_ignoring_case(word, "infinity")) {
        *number = *text == '-' ? -INFINITY : INFINITY;
        return true;
    }
    *number = NAN;
    return rk_equal_ignoring_case(word, "nan");
}

static void read_float(const target *to, const rk_node *node) {
    double number = json_number_value(node->value);
    const char *text = json_string_value(node->value);
    if (text ? !parse_non_finite(text, &number) : !json_is_number(node->value)) {
        rk_node_refuse(node, text ? "a number without quotes, or one of \"nan\", \"inf\" and \"-inf\"" : "a number");
    } else if (!text && fabs(number) >= FLOAT_OVERFLOW) {
        rk_report_error(node->reader->report, RK_CODE_SCENE_OUT_OF_RANGE, rk_node_place(node),
                        "%s is too large for a float; keep it within 3.4e38, or write \"inf\"",
                        rk_node_name(node).text);
    } else {
        const float value = (float)number;
        memcpy(to->bytes, &value, sizeof value);
        check_limits(to, node, value);
    }
}

static void report_unknown_constant(const target *to, const rk_node *node, const char *name) {
    rk_nearest nearest = {.wanted = name};
    rk_text choices = {0};
    for (uint32_t i = 0; i < to->type->count; i++) {
        rk_nearest_offer(&nearest, to->type->constants[i].name);
        rk_text_printf(&choices, "%s%s", i > 0 ? ", " : "use one of ", to->type->constants[i].name);
    }
    rk_report_error(node->reader->report, RK_CODE_SCENE_UNKNOWN_CONSTANT, rk_node_place(node),
                    "%s has no constant '%s'; %s", rk_node_name(node).text, name,
                    rk_suggest(nearest.best, rk_text_string(&choices)).text);
    rk_array_free(&choices);
}

static void read_enum(const target *to, const rk_node *node) {
    if (json_is_number(node->value)) {
        read_narrow_integer(to, node);
        return;
    }
    const char *name = json_string_value(node->value);
    if (!name) {
        rk_node_refuse(node, "the name of one of its enum's constants, in double quotes");
        return;
    }
    const rk_constant *constant = rk_enum_find(to->type, name);
    if (constant) {
        memcpy(to->bytes, &constant->value, sizeof constant->value);
    } else {
        report_unknown_constant(to, node, name);
    }
}

static void read_entity(const target *to, const rk_node *node) {
    memset(to->bytes, 0, sizeof(rk_entity));
    if (!rk_node_is_given(node)) {
        return;
    }
    if (to->reader->read_entity) {
        to->reader->read_entity(to->reader->user, node, to->bytes);
    } else {
        rk_node_refuse(node, "null, as this file has no entities to name");
    }
}

const rk_asset *rk_resolve_asset_at(const rk_catalog *catalog, const rk_node *node, const char *kind) {
    const char *name = json_string_value(node->value);
    // Finding a position takes time, so it waits until there is something to report.
    rk_report quiet = {0};
    const rk_asset *asset = rk_catalog_resolve(catalog, name, kind, (rk_place){0}, &quiet);
    if (quiet.error_count + quiet.warning_count > 0) {
        rk_catalog_resolve(catalog, name, kind, rk_node_place(node), node->reader->report);
    }
    return asset;
}

static void read_asset(const target *to, const rk_node *node) {
    uint64_t id = 0;
    if (json_is_string(node->value)) {
        const rk_asset *asset = rk_resolve_asset_at(to->reader->catalog, node, to->type->asset_kind);
        id = asset ? asset->id : 0;
    } else if (rk_node_is_given(node)) {
        rk_node_refuse(node, "a path relative to the assets folder, or null");
    }
    memcpy(to->bytes, &id, sizeof id);
}

static void read_field(const target *to, const rk_field *field, const rk_node *node) {
    target inner = *to;
    inner.type = field->type;
    inner.bytes += field->offset;
    inner.limits = field->has_min || field->has_max ? field : to->limits;
    read_into(&inner, node);
}

static rk_phrase tuple_shape(const rk_type *type) {
    rk_text shape = {0};
    for (uint32_t i = 0; i < type->count; i++) {
        rk_text_printf(&shape, "%s%s", i > 0 ? ", " : "a list, [", type->fields[i].name);
    }
    rk_text_append(&shape, "]");
    const rk_phrase phrase = rk_suggest(NULL, shape.items);
    rk_array_free(&shape);
    return phrase;
}

static void read_tuple(const target *to, const rk_node *node) {
    const size_t length = json_array_size(node->value);
    if (!json_is_array(node->value)) {
        rk_node_refuse(node, tuple_shape(to->type).text);
    } else if (length != to->type->count) {
        rk_report_error(node->reader->report, RK_CODE_SCENE_WRONG_LENGTH, rk_node_place(node),
                        "%s needs %u items and has %zu; make it %s", rk_node_name(node).text, to->type->count, length,
                        tuple_shape(to->type).text);
    } else {
        for (size_t i = 0; i < length; i++) {
            const rk_node item = rk_node_item(node, i);
            read_field(to, &to->type->fields[i], &item);
        }
    }
}

static void read_member(const target *to, const rk_node *member) {
    const rk_type *type = to->type;
    for (uint32_t i = 0; i < type->count; i++) {
        if (strcmp(member->key, type->fields[i].name) == 0) {
            read_field(to, &type->fields[i], member);
            return;
        }
    }
    rk_nearest nearest = {.wanted = member->key};
    for (uint32_t i = 0; i < type->count; i++) {
        rk_nearest_offer(&nearest, type->fields[i].name);
    }
    rk_report_warning(member->reader->report, RK_CODE_SCENE_UNKNOWN_FIELD, rk_node_key_place(member),
                      "%s has no field '%s', so it is ignored; %s", rk_node_name(member->outer).text, member->key,
                      rk_suggest(nearest.best, "remove it, or add the field to the struct").text);
}

static void read_struct(const target *to, const rk_node *node) {
    if (to->type->is_tuple) {
        read_tuple(to, node);
    } else if (!json_is_object(node->value)) {
        rk_node_refuse(node, to->type->role == RK_ROLE_TAG ? "{}" : "an object of fields, or {} for the defaults");
    } else {
        for (rk_node member = {0}; rk_node_next_member(node, &member);) {
            read_member(to, &member);
        }
    }
}

static void read_items(const target *to, const rk_node *node, unsigned char *items) {
    target element = *to;
    element.type = to->type->element;
    for (size_t i = 0; i < json_array_size(node->value); i++) {
        const rk_node item = rk_node_item(node, i);
        element.bytes = items + i * element.type->size;
        read_into(&element, &item);
    }
}

static void read_array(const target *to, const rk_node *node) {
    if (!rk_node_is_list(node)) {
        return;
    }
    const size_t length = json_array_size(node->value);
    if (length > to->type->count) {
        rk_report_error(node->reader->report, RK_CODE_SCENE_WRONG_LENGTH, rk_node_place(node),
                        "%s has %zu items and room for %u; remove some, or make the array longer",
                        rk_node_name(node).text, length, to->type->count);
        return;
    }
    read_items(to, node, to->bytes);
}

static void read_string(const target *to, const rk_node *node) {
    const char *text = "";
    if (rk_node_read_string(node, &text)) {
        text = rk_arena_string(to->reader->arena, text);
    }
    memcpy(to->bytes, (const void *)&text, sizeof text);
}

static void read_list(const target *to, const rk_node *node) {
    if (!rk_node_is_list(node)) {
        return;
    }
    const rk_type *element = to->type->element;
    const size_t length = json_array_size(node->value);
    if (length * element->size > RK_MAX_LIST_BYTES - to->reader->list_bytes) {
        rk_report_error(node->reader->report, RK_CODE_SCENE_TOO_LARGE, rk_node_place(node),
                        "with the %zu items of %s, this file's lists take more than %d MiB; split the file", length,
                        rk_node_name(node).text, RK_MAX_LIST_BYTES >> 20);
        return;
    }
    to->reader->list_bytes += length * element->size;
    unsigned char *items = rk_arena_alloc(to->reader->arena, length, element->size);
    for (size_t i = 0; i < length; i++) {
        rk_value_set_defaults(element, items + i * element->size);
    }
    read_items(to, node, items);
    const rk_any_list list = {items, (uint32_t)length};
    memcpy(to->bytes, &list, sizeof list);
}

static void read_bounded_list(const target *to, const rk_node *node) {
    if (!rk_node_is_list(node)) {
        return;
    }
    target items = *to;
    items.type = rk_bounded_array(to->type);
    const size_t length = json_array_size(node->value);
    if (length > items.type->count) {
        rk_report_error(node->reader->report, RK_CODE_SCENE_WRONG_LENGTH, rk_node_place(node),
                        "%s has %zu items and room for %u; remove some, or give the RK_BOUNDED_LIST more",
                        rk_node_name(node).text, length, items.type->count);
        return;
    }
    memset(to->bytes, 0, to->type->size);
    for (size_t i = 0; i < length; i++) {
        rk_value_set_defaults(items.type->element, to->bytes + i * items.type->element->size);
    }
    read_items(&items, node, to->bytes);
    rk_bounded_set_count(to->type, to->bytes, (uint32_t)length);
}

static void read_bounded_string(const target *to, const rk_node *node) {
    const char *text = "";
    if (rk_node_read_string(node, &text) && !rk_string_put_((char *)to->bytes, to->type->size, text, false)) {
        rk_report_error(
            node->reader->report, RK_CODE_SCENE_WRONG_LENGTH, rk_node_place(node),
            "%s takes %zu bytes of UTF-8 and has room for %u; shorten it, or give the RK_BOUNDED_STRING more",
            rk_node_name(node).text, strlen(text), to->type->size - 1);
    }
}

static void read_bool(const target *to, const rk_node *node) {
    bool value = false;
    rk_node_read_bool(node, &value);
    *to->bytes = value;
}

static void read_integer(const target *to, const rk_node *node) {
    if (to->type->size == sizeof(int64_t)) {
        read_wide_integer(to, node);
    } else {
        read_narrow_integer(to, node);
    }
}

static void read_into(const target *to, const rk_node *node) {
    static void (*const readers[])(const target *, const rk_node *) = {
        [RK_KIND_BOOL] = read_bool,     [RK_KIND_INT] = read_integer,   [RK_KIND_UINT] = read_integer,
        [RK_KIND_FLOAT] = read_float,   [RK_KIND_ENUM] = read_enum,     [RK_KIND_ENTITY] = read_entity,
        [RK_KIND_ASSET] = read_asset,   [RK_KIND_STRUCT] = read_struct, [RK_KIND_ARRAY] = read_array,
        [RK_KIND_STRING] = read_string, [RK_KIND_LIST] = read_list,
    };
    if (to->type->bound == RK_BOUND_LIST) {
        read_bounded_list(to, node);
    } else if (to->type->bound == RK_BOUND_STRING) {
        read_bounded_string(to, node);
    } else {
        readers[to->type->kind](to, node);
    }
}

void rk_read_value(rk_value_reader *reader, const rk_node *node, const rk_type *type, void *bytes) {
    read_into(&(target){reader, type, bytes, reader->limits}, node);
}
