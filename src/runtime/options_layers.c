// Reads options from game.json, the user's file, variables, flags and recordings.
#include "runtime/options_state.h"

#include "base/hash.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "base/text.h"
#include "base/unicode.h"
#include "runtime/codes.h"
#include <inttypes.h>

#define VARIABLE_PREFIX "RETICK_"
/// File systems allow 255 bytes.
#define LONGEST_FOLDER_NAME 200

typedef struct layer_reader {
    rk_options *options;
    rk_report *report;
    const rk_node_codes *codes;
    rk_option_layer layer;
    const char *source;            ///< The file, variable or flag. The options own it.
    const char *const *other_keys; ///< Of a file: those at its top that are not options.
} layer_reader;

static rk_option_origin origin_at(const layer_reader *reader, rk_place place) {
    return (rk_option_origin){reader->layer, {reader->source, place.line, place.column}};
}

static void set_value(const layer_reader *reader, rk_option_entry *entry, rk_option_value value, rk_place place) {
    const rk_option_origin origin = origin_at(reader, place);
    rk_error err;
    if (rk_option_check(&entry->desc, value, reader->codes, &err)) {
        entry->value = value;
        entry->origin = origin;
    } else {
        rk_report_error(reader->report, err.code, origin.place, "%s", err.message);
    }
}

static bool read_text(rk_arena *arena, const rk_option_desc *desc, const rk_node *node, const char **text) {
    if (json_is_null(node->value)) {
        *text = desc->initial.text;
        return true;
    }
    if (desc->is_list && !json_is_string(node->value) && !json_is_array(node->value)) {
        return rk_node_refuse(node, "a string or a list of strings");
    }
    const bool is_list = desc->is_list && json_is_array(node->value);
    rk_text joined = {0};
    bool is_good = true;
    for (size_t i = 0; i < (is_list ? json_array_size(node->value) : 1); i++) {
        const rk_node item = is_list ? rk_node_item(node, i) : *node;
        const char *part = "";
        is_good &= rk_node_read_string(&item, &part);
        rk_text_printf(&joined, "%s%s", i > 0 ? "," : "", part);
    }
    *text = rk_arena_string(arena, rk_text_string(&joined));
    rk_array_free(&joined);
    return is_good;
}

static int64_t to_integer_limit(double limit) {
    return limit <= -0x1p63 ? INT64_MIN : limit >= 0x1p63 ? INT64_MAX : (int64_t)limit;
}

static bool read_value(rk_arena *arena, const rk_option_desc *desc, const rk_node *node, rk_option_value *value) {
    const bool has_limits = desc->min != 0 || desc->max != 0;
    switch (desc->type) {
    case RK_OPTION_BOOL:
        return rk_node_read_bool(node, &value->boolean);
    case RK_OPTION_INTEGER:
        return rk_node_read_integer(node, has_limits ? to_integer_limit(desc->min) : INT64_MIN,
                                    has_limits ? to_integer_limit(desc->max) : INT64_MAX, &value->integer);
    case RK_OPTION_NUMBER:
        value->number = json_number_value(node->value);
        return json_is_number(node->value) || rk_node_refuse(node, "a number, without quotes");
    default:
        return read_text(arena, desc, node, &value->text);
    }
}

static bool is_group(const rk_options *options, const char *key) {
    for (size_t i = 0; i < options->entries.count; i++) {
        if (rk_option_is_in_group(options->entries.items[i].desc.key, key)) {
            return true;
        }
    }
    return false;
}

/// `group` is NULL at the top of a file.
static void warn_of_unknown_member(const layer_reader *reader, const char *group, const rk_node *member) {
    const rk_options *options = reader->options;
    rk_arena arena = {0};
    rk_nearest nearest = {.wanted = member->key};
    for (size_t i = 0; i < options->entries.count; i++) {
        const char *key = options->entries.items[i].desc.key;
        if (!group || rk_option_is_in_group(key, group)) {
            const char *rest = group ? key + strlen(group) + 1 : key;
            rk_nearest_offer(&nearest, rk_arena_format(&arena, "%.*s", (int)strcspn(rest, "."), rest));
            rk_nearest_offer(&nearest, rest);
        }
    }
    if (!group) {
        rk_nearest_offer(&nearest, RK_RESOURCES_GROUP);
        for (const char *const *other = reader->other_keys; *other; other++) {
            rk_nearest_offer(&nearest, *other);
        }
    }
    rk_report_warning(reader->report, reader->codes->unknown_key, rk_node_key_place(member),
                      "%s takes no key '%s', so it is ignored; %s", rk_node_name(member->outer).text, member->key,
                      rk_suggest(nearest.best ? nearest.best : rk_options_nearest_key(options, member->key),
                                 "remove it, or declare it as an option")
                          .text);
    rk_arena_free(&arena);
}

static void read_object(const layer_reader *reader, const char *group, const rk_node *object) {
    rk_options *options = reader->options;
    for (rk_node member = {0}; rk_node_next_member(object, &member);) {
        // Text editors use "$schema" to offer completions.
        if (strcmp(member.key, "$schema") == 0 || (!group && rk_is_among(member.key, reader->other_keys))) {
            continue;
        }
        const char *key = group ? rk_arena_format(&options->arena, "%s.%s", group, member.key) : member.key;
        rk_option_entry *entry = rk_options_entry(options, key);
        rk_option_value value = {0};
        if (entry) {
            if (read_value(&options->arena, &entry->desc, &member, &value)) {
                set_value(reader, entry, value, rk_node_place(&member));
            }
        } else if (strcmp(key, RK_RESOURCES_GROUP) == 0 || rk_option_is_in_group(key, RK_RESOURCES_GROUP)) {
            rk_options_set_resource(options, key, &member, origin_at(reader, rk_node_place(&member)));
        } else if (!is_group(options, key)) {
            warn_of_unknown_member(reader, group, &member);
        } else if (rk_node_is_object(&member)) {
            read_object(reader, key, &member);
        }
    }
}

static void read_project(layer_reader reader, const rk_project *project) {
    // Finding a position writes to a document, and two games may be built from one project at once.
    rk_json_document document;
    const rk_text *source = &project->document.source;
    if (!project->document.root || !rk_json_parse(&document, project->file, source->items, source->count, NULL)) {
        return;
    }
    reader.codes = &rk_project_codes;
    reader.layer = RK_OPTION_FROM_PROJECT;
    reader.source = rk_arena_string(&reader.options->arena, project->file);
    reader.other_keys = rk_project_keys;
    const rk_node_reader nodes = {&document, reader.report, reader.codes, rk_path_name(project->file)};
    const rk_node root = rk_node_root(&nodes);
    read_object(&reader, NULL, &root);
    rk_json_free(&document);
}

/// Escapes what some system would not take as one part of a path, so that different names keep different folders.
static const char *folder_name(rk_arena *arena, const char *name) {
    rk_text safe = {0};
    for (const char *letter = name; *letter; letter++) {
        const unsigned char byte = (unsigned char)*letter;
        const bool is_at_edge = letter == name || letter[1] == '\0';
        if (byte < ' ' || byte == 0x7f || strchr("/\\:*?\"<>|%", byte) || (is_at_edge && strchr(". ", byte)) ||
            (letter == name && rk_name_is_reserved(arena, name))) {
            rk_text_printf(&safe, "%%%02X", byte);
        } else {
            rk_text_append_bytes(&safe, letter, 1);
        }
    }
    if (safe.count > LONGEST_FOLDER_NAME) {
        safe.count = LONGEST_FOLDER_NAME;
        while (safe.count > 0 && rk_utf8_continues(safe.items[safe.count])) {
            safe.count--;
        }
        rk_text_printf(&safe, "%%%016" PRIx64, rk_hash_name(name));
    }
    const char *copy = rk_arena_string(arena, safe.count > 0 ? safe.items : "%");
    rk_array_free(&safe);
    return copy;
}

const char *rk_options_user_file(rk_arena *arena, const char *game_name) {
    const char *config = rk_path_of_user_config(arena);
    return config ? rk_arena_format(arena, "%s/%s/options.json", config, folder_name(arena, game_name)) : NULL;
}

const char *rk_user_data_folder(rk_arena *arena, const char *game_name) {
    const char *data = rk_path_of_user_data(arena);
    return data ? rk_path_join(arena, data, folder_name(arena, game_name)) : NULL;
}

static void read_user_file(layer_reader reader, const char *game_name) {
    reader.layer = RK_OPTION_FROM_USER_FILE;
    reader.source = rk_options_user_file(&reader.options->arena, game_name);
    reader.other_keys = (const char *const[]){"format", NULL};
    if (!reader.source || rk_path_kind_of(reader.source) == RK_PATH_MISSING) {
        return;
    }
    rk_json_document document;
    rk_error err;
    if (!rk_json_load(&document, reader.source, &err)) {
        rk_report_add(reader.report, &err);
        return;
    }
    const rk_node_reader nodes = {&document, reader.report, reader.codes, rk_path_name(reader.source)};
    const rk_node root = rk_node_root(&nodes);
    if (rk_node_check_format(&root, RK_USER_OPTIONS_FORMAT)) {
        read_object(&reader, NULL, &root);
    }
    rk_json_free(&document);
}

static bool parse_bool(const char *text, bool *value) {
    static const char *const words[] = {"false", "true", "off", "on", "no", "yes", "0", "1"};
    for (size_t i = 0; i < RK_COUNT(words); i++) {
        if (rk_equal_ignoring_case(text, words[i])) {
            *value = i % 2 == 1;
            return true;
        }
    }
    return false;
}

static void set_from_text(const layer_reader *reader, rk_option_entry *entry, const char *text) {
    rk_option_value value = {0};
    const char *expected = NULL;
    if (entry->desc.type == RK_OPTION_BOOL) {
        expected = parse_bool(text, &value.boolean) ? NULL : "true or false";
    } else if (entry->desc.type == RK_OPTION_INTEGER) {
        expected = rk_parse_int(text, &value.integer) ? NULL : "a whole number";
    } else if (entry->desc.type == RK_OPTION_NUMBER) {
        expected = rk_parse_double(text, &value.number) ? NULL : "a number, such as 0.5";
    } else {
        value.text = rk_arena_string(&reader->options->arena, text);
    }
    if (expected) {
        rk_report_error(reader->report, RK_CODE_OPTION_WRONG_TYPE, (rk_place){reader->source},
                        "'%s' cannot be '%s'; make it %s", entry->desc.key, text, expected);
    } else {
        set_value(reader, entry, value, (rk_place){0});
    }
}

/// Other tools have RETICK_ variables too, so only one that looks meant for an option gets a warning.
static void check_variable(const layer_reader *reader, const char *name) {
    const size_t prefix = strlen(VARIABLE_PREFIX);
    const char *words = name + prefix;
    const size_t first_word = strcspn(words, "_");
    rk_nearest nearest = {.wanted = words};
    bool is_meant = strncmp(words, "RESOURCES_", first_word + 1) == 0;
    for (size_t i = 0; i < reader->options->entries.count; i++) {
        const char *other = reader->options->entries.items[i].variable + prefix;
        rk_nearest_offer(&nearest, other);
        is_meant |= strncmp(words, other, first_word + 1) == 0;
    }
    if (nearest.best ? strcmp(nearest.best, words) != 0 : is_meant) {
        rk_report_warning(reader->report, RK_CODE_OPTION_UNKNOWN, (rk_place){name},
                          "no option has this variable, so it is ignored; %s",
                          rk_suggest(nearest.best ? nearest.best - prefix : NULL, "unset it").text);
    }
}

static void read_environment(layer_reader reader) {
    rk_options *options = reader.options;
    reader.layer = RK_OPTION_FROM_ENVIRONMENT;
    for (size_t i = 0; i < options->entries.count; i++) {
        reader.source = options->entries.items[i].variable;
        const char *text = rk_environment(reader.source);
        if (text) {
            set_from_text(&reader, &options->entries.items[i], text);
        }
    }
    for (const char *const *variable = rk_environment_list(); *variable; variable++) {
        if (strncmp(*variable, VARIABLE_PREFIX, strlen(VARIABLE_PREFIX)) == 0) {
            check_variable(&reader, rk_arena_format(&options->arena, "%.*s", (int)strcspn(*variable, "="), *variable));
        }
    }
}

/// `text` is JSON, or else a bare word such as an enum's constant or an asset's path.
static void set_resource_from_text(const layer_reader *reader, const char *key, const char *text) {
    rk_json_document document;
    rk_error err;
    bool is_parsed = rk_json_parse(&document, reader->source, text, strlen(text), &err);
    if (!is_parsed && !strchr("[{\"", *text)) {
        rk_text quoted = {0};
        rk_text_append_json_string(&quoted, text);
        is_parsed = rk_json_parse(&document, reader->source, quoted.items, quoted.count, &err);
        rk_array_free(&quoted);
    }
    if (!is_parsed) {
        rk_report_error(reader->report, RK_CODE_OPTION_WRONG_TYPE, (rk_place){reader->source},
                        "the value of '%s' is not JSON: %s", key, err.message);
        return;
    }
    const rk_node_reader nodes = {&document, reader->report, reader->codes, key};
    const rk_node root = rk_node_root(&nodes);
    rk_options_set_resource(reader->options, key, &root, origin_at(reader, (rk_place){0}));
    rk_json_free(&document);
}

static void read_setting(const layer_reader *reader, const char *setting) {
    rk_options *options = reader->options;
    const char *equals = strchr(setting, '=');
    if (!equals) {
        rk_report_error(reader->report, RK_CODE_OPTION_WRONG_TYPE, (rk_place){reader->source},
                        "this setting has no value; write it as key=value");
        return;
    }
    const char *key = rk_arena_format(&options->arena, "%.*s", (int)(equals - setting), setting);
    rk_option_entry *entry = rk_options_entry(options, key);
    if (entry) {
        set_from_text(reader, entry, equals + 1);
    } else if (rk_option_is_in_group(key, RK_RESOURCES_GROUP)) {
        set_resource_from_text(reader, key, equals + 1);
    } else {
        const char *remedy = reader->layer == RK_OPTION_FROM_RECORDING
                                 ? "play the recording with the scripts and plugins that made it"
                                 : "use one from docs/services.md, or declare it";
        rk_report_error(reader->report, RK_CODE_OPTION_UNKNOWN, (rk_place){reader->source},
                        "there is no option '%s'; %s", key,
                        rk_suggest(rk_options_nearest_key(options, key), remedy).text);
    }
}

static void read_settings(layer_reader reader, rk_option_layer layer, const char *const *settings) {
    reader.layer = layer;
    for (; settings && *settings; settings++) {
        reader.source = rk_arena_format(&reader.options->arena, "%s %s",
                                        layer == RK_OPTION_FROM_FLAG ? "--set" : "recorded", *settings);
        read_setting(&reader, *settings);
    }
}

static void reset_those_of_simulation(rk_options *options) {
    options->resources.count = 0;
    for (size_t i = 0; i < options->entries.count; i++) {
        rk_option_entry *entry = &options->entries.items[i];
        if (entry->desc.affects_simulation) {
            entry->value = entry->desc.initial;
            entry->origin = (rk_option_origin){0};
        }
    }
}

/// A maker's tools stay out of players' way, unless some layer asks for them.
static void start_as_export(rk_options *options) {
    for (size_t i = 0; i < options->entries.count; i++) {
        rk_option_entry *entry = &options->entries.items[i];
        const char *key = entry->desc.key;
        if (rk_option_is_in_group(key, "debug") && entry->desc.type == RK_OPTION_TEXT &&
            rk_ends_with_ignoring_case(key, "_key")) {
            entry->desc.initial.text = "";
        } else if (rk_is_among(key, RK_STRINGS("debug.draw", "assets.watch"))) {
            entry->desc.initial.boolean = false;
        } else {
            continue;
        }
        entry->value = entry->desc.initial;
    }
}

void rk_options_read_layers(rk_options *options, const rk_options_desc *desc, rk_report *report) {
    const layer_reader reader = {.options = options, .report = report, .codes = &rk_option_codes};
    if (desc->project && desc->project->shipment.name) {
        start_as_export(options);
    }
    if (desc->project) {
        read_project(reader, desc->project);
    }
    if (desc->project && desc->project->name && !desc->ignores_user_file) {
        read_user_file(reader, desc->project->name);
    }
    if (!desc->ignores_environment) {
        read_environment(reader);
    }
    read_settings(reader, RK_OPTION_FROM_FLAG, desc->settings);
    if (desc->recorded) {
        reset_those_of_simulation(options);
        read_settings(reader, RK_OPTION_FROM_RECORDING, desc->recorded);
    }
}
