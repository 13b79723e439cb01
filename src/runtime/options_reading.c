// Gives code the values of options, and notes its mistakes in asking.
#include "runtime/options_state.h"

#include "runtime/codes.h"

static void note_misread(const rk_options *options, const rk_error *problem) {
    rk_mutex_lock(options->misreads->mutex);
    rk_report report = rk_problems_collect(&options->misreads->problems);
    rk_report_add(&report, problem);
    rk_mutex_unlock(options->misreads->mutex);
}

void rk_options_report_misreads(const rk_options *options, rk_report *report) {
    rk_option_misreads *misreads = options->misreads;
    rk_mutex_lock(misreads->mutex);
    while (misreads->reported_count < misreads->problems.kept.count) {
        // A copy, since whoever receives it may read options too.
        const rk_error problem = misreads->problems.kept.items[misreads->reported_count++];
        rk_report_add(report, &problem);
    }
    rk_mutex_unlock(misreads->mutex);
}

const rk_option_desc *rk_options_find(const rk_options *options, const char *key) {
    const rk_option_entry *entry = rk_options_entry(options, key);
    return entry ? &entry->desc : NULL;
}

static const rk_option_entry *declared_entry(const rk_options *options, const char *key) {
    const rk_option_entry *entry = rk_options_entry(options, key);
    if (!entry) {
        rk_error problem;
        rk_fail(&problem, RK_CODE_OPTION_MISREAD, (rk_place){0},
                "code reads the option '%s', which nothing declares; %s", key,
                rk_suggest(rk_options_nearest_key(options, key), "add it with rk_builder_add_option").text);
        note_misread(options, &problem);
    }
    return entry;
}

/// NULL after a mistake.
static const rk_option_value *value_of(const rk_options *options, const char *key, rk_option_type type) {
    static const char *const readers[] = {[RK_OPTION_BOOL] = "rk_options_bool",
                                          [RK_OPTION_INTEGER] = "rk_options_integer",
                                          [RK_OPTION_NUMBER] = "rk_options_number",
                                          [RK_OPTION_TEXT] = "rk_options_text"};
    const rk_option_entry *entry = declared_entry(options, key);
    if (entry && entry->desc.type != type) {
        rk_error problem;
        rk_fail(&problem, RK_CODE_OPTION_MISREAD, (rk_place){0},
                "code reads the option '%s' with %s, but it has another type; use %s", key, readers[type],
                readers[entry->desc.type]);
        note_misread(options, &problem);
        return NULL;
    }
    return entry ? &entry->value : NULL;
}

bool rk_options_bool(const rk_options *options, const char *key) {
    const rk_option_value *value = value_of(options, key, RK_OPTION_BOOL);
    return value && value->boolean;
}

int64_t rk_options_integer(const rk_options *options, const char *key) {
    const rk_option_value *value = value_of(options, key, RK_OPTION_INTEGER);
    return value ? value->integer : 0;
}

double rk_options_number(const rk_options *options, const char *key) {
    const rk_option_value *value = value_of(options, key, RK_OPTION_NUMBER);
    return value ? value->number : 0;
}

const char *rk_options_text(const rk_options *options, const char *key) {
    const rk_option_value *value = value_of(options, key, RK_OPTION_TEXT);
    return value ? value->text : "";
}

rk_option_origin rk_options_origin(const rk_options *options, const char *key) {
    for (size_t i = 0; i < options->resources.count; i++) {
        if (strcmp(options->resources.items[i].key, key) == 0) {
            return options->resources.items[i].origin;
        }
    }
    const rk_option_entry *entry = rk_option_is_in_group(key, RK_RESOURCES_GROUP) ? NULL : declared_entry(options, key);
    return entry ? entry->origin : (rk_option_origin){0};
}
