// Saving keeps the maker's layout.
#include "desk.h"

#include "base/hash.h"
#include "editor/documents/documents.h"
#include "editor/documents/entity_keys.h"
#include "editor/documents/json_tree.h"

#define SCENE(first, rest)                                                                                             \
    "{\n"                                                                                                              \
    "    'format' : 1,\n\n"                                                                                            \
    "    'entities': [\n" first "        {\n"                                                                          \
    "            'name': 'caf\\u00e9',\n"                                                                              \
    "            'components': {'Unknown': {'x': 1.50, 'y': [1e3,2]}}\n"                                               \
    "        }" rest "\n"                                                                                              \
    "    ]\n"                                                                                                          \
    "}\n"
#define FIRST "        { 'name': 'a', 'components': { 'rk_transform': { 'position': [0, 0] } } },\n"

static void set(desk *d, rk_document *document, const char *path, const char *value) {
    assert_true(rk_document_set(document, path, value != NULL ? desk_json(d, value) : NULL, NULL));
}

static void an_edit_changes_only_its_own_text(void **state) {
    desk *d = *state;
    rk_document *document = desk_document(d, "assets/a.scene", SCENE(FIRST, ""));
    set(d, document, "entities[0].components.rk_transform.position[1]", "0.1");
    set(d, document, "entities[0].components.rk_transform.rotation", "2.0");
    assert_string_equal(
        desk_text(d, document),
        SCENE("        { 'name': 'a', 'components': { 'rk_transform': { 'position': [0, 0.1], 'rotation': 2 } } },\n",
              ""));

    set(d, document, "entities[0]", NULL);
    assert_string_equal(desk_text(d, document), SCENE("", ""));
}

static void a_new_entity_has_a_line_for_each_component_in_the_file_s_indent(void **state) {
    desk *d = *state;
    rk_document *document = desk_document(d, "assets/a.scene", SCENE(FIRST, ""));
    json_t *entity = desk_json(d, "{'name': 'b', 'components': {'Tag': {}, 'Big': {'at': [1, 2]}}}");
    rk_entity_take_keys(entity, &document->last_key);

    assert_true(rk_document_set(document, "entities[2]", entity, NULL));

    assert_string_equal(desk_text(d, document), SCENE(FIRST, ",\n"
                                                             "        {\n"
                                                             "            'name': 'b',\n"
                                                             "            'components': {\n"
                                                             "                'Tag': {},\n"
                                                             "                'Big': {'at': [1, 2]}\n"
                                                             "            }\n"
                                                             "        }"));
}

static void an_entity_that_moves_keeps_its_text_at_its_new_depth(void **state) {
    desk *d = *state;
    rk_document *document = desk_document(d, "assets/a.scene",
                                          "{\r\n\t'entities': [\r\n\t\t{\r\n\t\t\t'name': "
                                          "'a'\r\n\t\t},\r\n\t\t{\r\n\t\t\t'name':'b'\r\n\t\t}\r\n\t]\r\n}");
    json_t *moved = json_incref(rk_document_get(document, "entities[1]"));

    set(d, document, "entities[1]", NULL);
    assert_true(rk_document_set(document, "entities[0].children[0]", moved, NULL));

    assert_string_equal(desk_text(d, document),
                        "{\r\n\t'entities': [\r\n\t\t{\r\n\t\t\t'name': 'a',\r\n\t\t\t'children': [\r\n"
                        "\t\t\t\t{\r\n\t\t\t\t\t'name':'b'\r\n\t\t\t\t}\r\n\t\t\t]\r\n\t\t}\r\n\t]\r\n}");
}

/// A random way into the tree, which may end at something new.
static void wander(json_t *value, uint64_t bits, rk_json_path *path) {
    static const char *const keys[] = {"entities", "components", "name", "Unknown", "x", "y", "a \"b\"", "format"};
    do {
        bits = rk_hash_combine(bits, path->count);
        const rk_json_step step = json_is_array(value)
                                      ? (rk_json_step){.index = bits % (json_array_size(value) + 1)}
                                      : (rk_json_step){keys[bits % (path->count ? RK_COUNT(keys) : 2)]};
        rk_array_push(path, step);
        value = rk_json_at(value, &step, 1);
    } while ((json_is_object(value) || json_is_array(value)) && bits >> 61 != 0);
}

static void drop_keys(json_t *value) {
    json_object_del(value, RK_ENTITY_KEY_MEMBER);
    for (size_t i = 0; i < json_array_size(value); i++) {
        drop_keys(json_array_get(value, i));
    }
    for (void *at = json_object_iter(value); at != NULL; at = json_object_iter_next(value, at)) {
        drop_keys(json_object_iter_value(at));
    }
}

static void assert_reads_back(const rk_document *document) {
    rk_text text = {0};
    rk_document_text(document, &text);
    json_t *read = json_loads(text.items, JSON_REJECT_DUPLICATES, NULL);
    json_t *wanted = json_deep_copy(document->root);
    drop_keys(wanted);
    if (!rk_json_is_same(read, wanted)) {
        fail_msg("%s", text.items);
    }
    json_decref(read);
    json_decref(wanted);
    rk_array_free(&text);
}

static void any_edits_read_back_and_undo_to_the_same_bytes_even_across_saves(void **state) {
    desk *d = *state;
    static const char *const values[] = {"-0.0", "0.30000000000000004", "1e300", "'\\n\\u0001'", "[]",
                                         "{}",   "[{}, [1]]",           "null"};
    static const char *const texts[] = {"\xef\xbb\xbf" SCENE(FIRST, ""),
                                        " {'entities':[{ },{'name':'}\\\\'}],'components':[ ]} "};
    for (uint64_t seed = 0; seed < 30; seed++) {
        rk_document *document = desk_document(d, "assets/a.scene", texts[seed % RK_COUNT(texts)]);
        const char *original = test_read(d->space, "assets/a.scene");
        for (uint64_t i = 0; i < 40; i++) {
            const uint64_t bits = rk_hash_combine(seed, i);
            rk_json_path from = {0};
            rk_json_path to = {0};
            wander(document->root, bits, &to);
            wander(document->root, ~bits, &from);
            json_t *value = bits % 3 == 0 ? json_incref(rk_json_at(document->root, from.items, from.count))
                                          : desk_json(d, values[(bits >> 8) % RK_COUNT(values)]);
            rk_document_replace(document, rk_json_with(document->root, to.items, to.count, value), "Edit", NULL);
            assert_reads_back(document);
            assert_true(i != 20 || rk_document_save(document, NULL));
            rk_array_free(&from);
            rk_array_free(&to);
        }
        while (rk_editor_undo(d->editor)) {
        }
        assert_true(rk_document_save(document, NULL));
        assert_string_equal(test_read(d->space, "assets/a.scene"), original);
        rk_document_close(document);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_DESK(an_edit_changes_only_its_own_text),
        TEST_AT_DESK(a_new_entity_has_a_line_for_each_component_in_the_file_s_indent),
        TEST_AT_DESK(an_entity_that_moves_keeps_its_text_at_its_new_depth),
        TEST_AT_DESK(any_edits_read_back_and_undo_to_the_same_bytes_even_across_saves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
