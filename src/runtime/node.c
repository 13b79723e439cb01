#include "runtime/node.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

rk_node rk_node_root(const rk_node_reader *reader) {
    return (rk_node){.reader = reader, .value = reader->document->root};
}

rk_node rk_node_member(const rk_node *object, const char *key) {
    return (rk_node){object->reader, object, object->value, key, 0, json_object_get(object->value, key)};
}

rk_node rk_node_item(const rk_node *list, size_t index) {
    return (rk_node){list->reader, list, list->value, NULL, index, json_array_get(list->value, index)};
}

bool rk_node_next_member(const rk_node *object, rk_node *member) {
    void *next = member->key ? json_object_iter_next(object->value, json_object_key_to_iter(member->key))
                             : json_object_iter(object->value);
    *member =
        (rk_node){object->reader, object, object->value, json_object_iter_key(next), 0, json_object_iter_value(next)};
    return next != NULL;
}

bool rk_node_is_given(const rk_node *node) {
    return node->value && !json_is_null(node->value);
}

rk_place rk_node_place(const rk_node *node) {
    rk_json_document *document = node->reader->document;
    return node->key ? rk_json_member_place(document, node->parent, node->key)
                     : rk_json_item_place(document, node->parent, node->index);
}

rk_place rk_node_key_place(const rk_node *node) {
    return rk_json_key_place(node->reader->document, node->parent, node->key);
}

static void append_path(rk_text *path, const rk_node *node) {
    if (!node || !node->parent) {
        return;
    }
    append_path(path, node->outer);
    if (node->key) {
        rk_text_printf(path, "%s%s", path->count > 0 ? "." : "", node->key);
    } else {
        rk_text_printf(path, "[%zu]", node->index);
    }
}

rk_phrase rk_node_name(const rk_node *node) {
    rk_text path = {0};
    append_path(&path, node);
    rk_phrase name;
    if (node->parent) {
        snprintf(name.text, sizeof name.text, "'%.300s'", rk_text_string(&path));
    } else {
        snprintf(name.text, sizeof name.text, "%s", node->reader->root_name);
    }
    rk_array_free(&path);
    return name;
}

rk_phrase rk_suggest(const char *nearest, const char *otherwise) {
    rk_phrase remedy;
    if (nearest) {
        snprintf(remedy.text, sizeof remedy.text, "did you mean '%s'?", nearest);
    } else {
        snprintf(remedy.text, sizeof remedy.text, "%s", otherwise);
    }
    return remedy;
}

bool rk_node_refuse(const rk_node *node, const char *expected) {
    return rk_report_error(node->reader->report, node->reader->codes->wrong_type, rk_node_place(node),
                           "%s is %s; make it %s", rk_node_name(node).text, rk_json_describe(node->value), expected);
}

void rk_node_check_keys(const rk_node *object, const char *const *known) {
    for (rk_node member = {0}; rk_node_next_member(object, &member);) {
        // Text editors use "$schema" to offer completions.
        if (rk_is_among(member.key, known) || strcmp(member.key, "$schema") == 0 ||
            member.key[0] == RK_UNSAVED_KEY_START) {
            continue;
        }
        rk_nearest nearest = {.wanted = member.key};
        rk_text choices = {0};
        for (size_t i = 0; known[i]; i++) {
            rk_nearest_offer(&nearest, known[i]);
            rk_text_printf(&choices, "%s%s", i > 0 ? ", " : "remove it, or use one of ", known[i]);
        }
        rk_report_warning(object->reader->report, object->reader->codes->unknown_key, rk_node_key_place(&member),
                          "%s takes no key '%s', so it is ignored; %s", rk_node_name(object).text, member.key,
                          rk_suggest(nearest.best, rk_text_string(&choices)).text);
        rk_array_free(&choices);
    }
}

bool rk_node_check_format(const rk_node *root, int64_t newest) {
    if (!rk_node_is_object(root)) {
        return false;
    }
    const rk_node format = rk_node_member(root, "format");
    int64_t number = 1;
    if (format.value && (!rk_json_whole_number(format.value, &number) || number < 1)) {
        return rk_report_error(root->reader->report, root->reader->codes->format, rk_node_place(&format),
                               "'format' is not a format's number; write \"format\": %" PRId64, newest);
    }
    if (number > newest) {
        return rk_report_error(root->reader->report, root->reader->codes->format, rk_node_place(&format),
                               "this file has format %" PRId64 ", but Retick " RK_VERSION " reads only up to %" PRId64
                               "; open it with a newer Retick",
                               number, newest);
    }
    return true;
}

static bool expect(const rk_node *node, bool found, const char *expected) {
    return found || (node->value && rk_node_refuse(node, expected));
}

bool rk_node_is_object(const rk_node *node) {
    return expect(node, json_is_object(node->value), "an object, {...}");
}

bool rk_node_is_list(const rk_node *node) {
    return expect(node, json_is_array(node->value), "a list, [...]");
}

bool rk_node_read_bool(const rk_node *node, bool *result) {
    if (!expect(node, json_is_boolean(node->value), "true or false, without quotes")) {
        return false;
    }
    *result = json_is_true(node->value);
    return true;
}

bool rk_node_read_string(const rk_node *node, const char **result) {
    if (!expect(node, json_is_string(node->value), "a string in double quotes")) {
        return false;
    }
    *result = json_string_value(node->value);
    return true;
}

bool rk_node_read_integer(const rk_node *node, int64_t least, int64_t most, int64_t *result) {
    if (!expect(node, json_is_number(node->value), "a whole number, without quotes")) {
        return false;
    }
    const rk_node_reader *reader = node->reader;
    const double real = json_number_value(node->value);
    if (real != floor(real)) {
        return rk_report_error(reader->report, reader->codes->wrong_type, rk_node_place(node),
                               "%s has a fraction; make it a whole number", rk_node_name(node).text);
    }
    int64_t number = 0;
    if (!rk_json_whole_number(node->value, &number) || number < least || number > most) {
        return rk_report_error(reader->report, reader->codes->out_of_range, rk_node_place(node),
                               "%s is out of range; give it a value from %" PRId64 " to %" PRId64,
                               rk_node_name(node).text, least, most);
    }
    *result = number;
    return true;
}

bool rk_node_read_count(const rk_node *node, uint32_t least, uint32_t most, uint32_t *result) {
    int64_t number = *result;
    const bool found = rk_node_read_integer(node, least, most, &number);
    *result = (uint32_t)number;
    return found;
}
