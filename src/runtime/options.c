// Declarations, values and their limits. options_layers.c reads the sources, and options_reading.c answers code.
#include "runtime/options_state.h"

#include "base/check.h"
#include "base/os/locale.h"
#include "runtime/codes.h"
#include "runtime/engine_options.h"
#include <inttypes.h>
#include <math.h>

#define KEY_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

const rk_node_codes rk_option_codes = {
    .format = RK_CODE_OPTION_FILE_FORMAT,
    .wrong_type = RK_CODE_OPTION_WRONG_TYPE,
    .out_of_range = RK_CODE_OPTION_OUT_OF_RANGE,
    .unknown_key = RK_CODE_OPTION_UNKNOWN,
};

bool rk_option_key_is_valid(const char *key) {
    for (size_t length = strspn(key, KEY_LETTERS); length > 0; length = strspn(key, KEY_LETTERS)) {
        if (key[length] != '.') {
            return key[length] == '\0';
        }
        key += length + 1;
    }
    return false;
}

bool rk_option_is_in_group(const char *key, const char *group) {
    const size_t length = strlen(group);
    return strncmp(key, group, length) == 0 && key[length] == '.';
}

const char *rk_option_json_text(rk_arena *arena, const json_t *value) {
    const rk_locale found = rk_locale_enter();
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_SORT_KEYS | JSON_REAL_PRECISION(15));
    json_t *read_back = json_loads(text, JSON_DECODE_ANY, NULL);
    if (!json_equal(value, read_back)) {
        free(text);
        text = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_SORT_KEYS);
    }
    rk_locale_leave(found);
    RK_ASSERT(text);
    const char *copy = rk_arena_string(arena, text);
    json_decref(read_back);
    free(text);
    return copy;
}

static const char *number_text(rk_arena *arena, double number) {
    if (isinf(number)) {
        return number < 0 ? "-infinity" : "infinity";
    }
    if (number == floor(number) && fabs(number) < 0x1p53 && (number != 0 || !signbit(number))) {
        return rk_arena_format(arena, "%" PRId64, (int64_t)number);
    }
    json_t *real = json_real(number);
    const char *text = rk_option_json_text(arena, real);
    json_decref(real);
    return text;
}

bool rk_option_check(const rk_option_desc *desc, rk_option_value value, const rk_node_codes *codes, rk_error *err) {
    if (desc->type == RK_OPTION_TEXT && desc->check) {
        rk_error problem = {0};
        return desc->check(value.text, &problem) ||
               rk_fail(err, problem.code ? problem.code : codes->wrong_type, (rk_place){0}, "%s",
                       problem.message[0] ? problem.message : "the option refuses this value; give it another");
    }
    if (desc->type != RK_OPTION_INTEGER && desc->type != RK_OPTION_NUMBER) {
        return true;
    }
    const double number = desc->type == RK_OPTION_INTEGER ? (double)value.integer : value.number;
    if (!isfinite(number)) {
        return rk_fail(err, codes->wrong_type, (rk_place){0}, "'%s' is not finite; give it a number", desc->key);
    }
    if ((desc->min == 0 && desc->max == 0) || (number >= desc->min && number <= desc->max)) {
        return true;
    }
    rk_arena arena = {0};
    rk_fail(err, codes->out_of_range, (rk_place){0}, "'%s' is out of range; give it a value from %s to %s", desc->key,
            number_text(&arena, desc->min), number_text(&arena, desc->max));
    rk_arena_free(&arena);
    return false;
}

static bool is_reserved(const char *key) {
    bool found = strcmp(key, RK_RESOURCES_GROUP) == 0 || rk_option_is_in_group(key, RK_RESOURCES_GROUP);
    for (const char *const *other = rk_project_keys; *other; other++) {
        found |= strcmp(key, *other) == 0 || rk_option_is_in_group(key, *other);
    }
    return found;
}

static const char *variable_of(rk_arena *arena, const char *key) {
    char *name = rk_arena_format(arena, "RETICK_%s", key);
    for (char *letter = name; *letter; letter++) {
        *letter = (char)(*letter == '.' || *letter == '-' ? '_' : rk_ascii_upper(*letter));
    }
    return name;
}

/// Returns what is wrong with a declaration, or NULL.
static const char *find_fault(rk_options *options, const rk_option_entry *added) {
    const rk_option_desc *desc = &added->desc;
    rk_error err;
    if (!rk_option_key_is_valid(desc->key)) {
        return "has a bad key; use words of ASCII letters, digits, '_' and '-', joined by dots";
    }
    if (is_reserved(desc->key)) {
        return "starts with a key that game.json uses for something else; rename it";
    }
    if ((unsigned)desc->type > RK_OPTION_TEXT || !(desc->min <= desc->max)) {
        return "has an unknown type, or a 'min' above its 'max'; correct the declaration";
    }
    if (!rk_option_check(desc, desc->initial, &rk_option_codes, &err)) {
        return rk_arena_format(&options->arena, "refuses its own default: %s", err.message);
    }
    for (size_t i = 0; i < options->entries.count; i++) {
        const char *other = options->entries.items[i].desc.key;
        if (strcmp(other, desc->key) == 0) {
            return "is declared twice; rename one, starting a plugin's keys with its id";
        }
        if (rk_option_is_in_group(other, desc->key) || rk_option_is_in_group(desc->key, other)) {
            return rk_arena_format(&options->arena, "and '%s' make one key both a value and a group; rename one",
                                   other);
        }
        if (strcmp(options->entries.items[i].variable, added->variable) == 0) {
            return rk_arena_format(&options->arena, "and '%s' would share the variable %s; rename one", other,
                                   added->variable);
        }
    }
    return NULL;
}

static const char *copy_text(rk_arena *arena, const char *text) {
    return rk_arena_string(arena, text ? text : "");
}

static void declare(rk_options *options, const rk_option_desc *descs, size_t count, rk_report *report) {
    for (size_t i = 0; i < count; i++) {
        rk_option_entry entry = {.desc = descs[i]};
        entry.desc.key = copy_text(&options->arena, entry.desc.key);
        entry.desc.help = copy_text(&options->arena, entry.desc.help);
        if (entry.desc.type == RK_OPTION_TEXT) {
            entry.desc.initial.text = copy_text(&options->arena, entry.desc.initial.text);
        }
        entry.value = entry.desc.initial;
        entry.variable = variable_of(&options->arena, entry.desc.key);
        const char *fault = find_fault(options, &entry);
        if (fault) {
            rk_report_error(report, RK_CODE_OPTION_DESC, (rk_place){0}, "the option '%s' %s", entry.desc.key, fault);
        } else {
            rk_array_push(&options->entries, entry);
        }
    }
}

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const rk_option_entry *)a)->desc.key, ((const rk_option_entry *)b)->desc.key);
}

rk_option_entry *rk_options_entry(const rk_options *options, const char *key) {
    const rk_option_entry wanted = {.desc.key = key};
    return bsearch(&wanted, options->entries.items, options->entries.count, sizeof wanted, compare_entries);
}

static const char *value_text(rk_arena *arena, const rk_option_entry *entry) {
    switch (entry->desc.type) {
    case RK_OPTION_BOOL:
        return entry->value.boolean ? "true" : "false";
    case RK_OPTION_INTEGER:
        return rk_arena_format(arena, "%" PRId64, entry->value.integer);
    case RK_OPTION_NUMBER:
        return number_text(arena, entry->value.number);
    default:
        return entry->value.text;
    }
}

static void list_those_of_simulation(rk_options *options) {
    size_t next_entry = 0;
    size_t next_resource = 0;
    while (next_entry < options->entries.count || next_resource < options->resources.count) {
        const rk_option_entry *entry = next_entry < options->entries.count ? &options->entries.items[next_entry] : NULL;
        const char *setting = NULL;
        if (next_resource < options->resources.count &&
            (!entry || strcmp(options->resources.items[next_resource].key, entry->desc.key) < 0)) {
            const rk_resource_option *resource = &options->resources.items[next_resource++];
            setting = rk_arena_format(&options->arena, "%s=%s", resource->key, resource->json);
        } else if (options->entries.items[next_entry++].desc.affects_simulation) {
            setting = rk_arena_format(&options->arena, "%s=%s", entry->desc.key, value_text(&options->arena, entry));
        }
        if (setting) {
            rk_array_push(&options->of_simulation, setting);
        }
    }
    rk_array_push(&options->of_simulation, NULL);
}

rk_options *rk_options_create(const rk_options_desc *desc, rk_report *report) {
    const uint32_t errors_before = report->error_count;
    rk_options *options = RK_NEW(rk_options, 1);
    options->misreads = RK_ARENA_NEW(&options->arena, rk_option_misreads, 1);
    *options->misreads = (rk_option_misreads){.mutex = rk_mutex_create()};
    rk_array_reserve(&options->entries, rk_engine_option_count + desc->declaration_count);
    declare(options, rk_engine_options, rk_engine_option_count, report);
    declare(options, desc->declarations, desc->declaration_count, report);
    RK_ASSERT(options->entries.items);
    qsort(options->entries.items, options->entries.count, sizeof *options->entries.items, compare_entries);
    rk_options_read_layers(options, desc, report);
    if (report->error_count > errors_before) {
        rk_options_destroy(options);
        return NULL;
    }
    rk_engine_options_settle(options, desc->project, report);
    list_those_of_simulation(options);
    return options;
}

void rk_options_destroy(rk_options *options) {
    if (options) {
        rk_array_free(&options->entries);
        rk_array_free(&options->resources);
        rk_array_free(&options->of_simulation);
        rk_mutex_destroy(options->misreads->mutex);
        rk_problems_free(&options->misreads->problems);
        rk_arena_free(&options->arena);
        free(options);
    }
}

const char *const *rk_options_of_simulation(const rk_options *options, size_t *count) {
    if (count) {
        *count = options->of_simulation.count - 1;
    }
    return options->of_simulation.items;
}

const char *rk_options_nearest_key(const rk_options *options, const char *key) {
    rk_nearest nearest = {.wanted = key};
    for (size_t i = 0; i < options->entries.count; i++) {
        rk_nearest_offer(&nearest, options->entries.items[i].desc.key);
    }
    return nearest.best;
}
