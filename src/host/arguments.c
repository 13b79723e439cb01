#include "host/arguments.h"

#include "base/text.h"
#include "host/codes.h"
#include <stdio.h>

static bool fail_unknown(const rk_flags *options, const char *argument, size_t name_length, rk_error *err) {
    char name[64];
    (void)snprintf(name, sizeof name, "%.*s", (int)name_length, argument);
    rk_nearest nearest = {.wanted = name};
    for (size_t i = 0; i < options->count; i++) {
        rk_nearest_offer(&nearest, options->items[i].name);
    }
    if (nearest.best != NULL) {
        return rk_fail(err, RK_CODE_USAGE, (rk_place){0}, "there is no option %s here; did you mean %s?", name,
                       nearest.best);
    }
    return rk_fail(err, RK_CODE_USAGE, (rk_place){0}, "there is no option %s here; see --help", name);
}

static const rk_flag *find_option(const rk_flags *options, const char *argument, size_t name_length) {
    for (size_t i = 0; i < options->count; i++) {
        const char *name = options->items[i].name;
        if (strlen(name) == name_length && strncmp(name, argument, name_length) == 0) {
            return &options->items[i];
        }
    }
    return NULL;
}

static bool store_value(const rk_flag *option, const char *value, rk_error *err) {
    if (value == NULL || value[0] == '\0' || strncmp(value, "--", 2) == 0) {
        return rk_fail(err, RK_CODE_USAGE, (rk_place){0}, "%s has no value; put one after it", option->name);
    }
    if (option->texts != NULL) {
        rk_array_push(option->texts, value);
        return true;
    }
    if (option->text != NULL) {
        *option->text = value;
        return true;
    }
    if (rk_parse_uint(value, option->number) && *option->number >= option->least && *option->number <= option->most) {
        return true;
    }
    return rk_fail(err, RK_CODE_USAGE, (rk_place){0}, "%s cannot be \"%s\"; give a whole number from %llu to %llu",
                   option->name, value, (unsigned long long)option->least, (unsigned long long)option->most);
}

/// Returns how many arguments the option at the front of `arguments` took, or 0 on failure.
static size_t take_option(const char *const *arguments, const rk_flags *options, rk_error *err) {
    const size_t name_length = strcspn(arguments[0], "=");
    const char *attached = arguments[0][name_length] == '=' ? arguments[0] + name_length + 1 : NULL;
    const rk_flag *option = find_option(options, arguments[0], name_length);
    if (option == NULL) {
        return fail_unknown(options, arguments[0], name_length, err);
    }
    if (option->is_given != NULL) {
        *option->is_given = true;
    }
    if (option->text == NULL && option->texts == NULL && option->number == NULL) {
        return attached == NULL || rk_fail(err, RK_CODE_USAGE, (rk_place){0}, "%s takes no value; leave out \"=%s\"",
                                           option->name, attached);
    }
    if (!store_value(option, attached != NULL ? attached : arguments[1], err)) {
        return 0;
    }
    return attached != NULL ? 1 : 2;
}

bool rk_parse_arguments(const char *const *arguments, const rk_flags *options, const char **operand, rk_error *err) {
    bool options_ended = false;
    bool has_operand = false;
    const rk_flag *second = find_option(options, RK_SECOND_OPERAND, 0);
    while (*arguments != NULL) {
        size_t taken = 1;
        if (!options_ended && strcmp(*arguments, "--") == 0) {
            options_ended = true;
        } else if (!options_ended && (*arguments)[0] == '-') {
            taken = take_option(arguments, options, err);
        } else if (has_operand && second != NULL && *second->text == NULL) {
            *second->text = *arguments;
        } else if (has_operand) {
            return rk_fail(err, RK_CODE_USAGE, (rk_place){0},
                           "\"%s\" is one argument too many, after \"%s\"; put quotes round a path that has spaces",
                           *arguments, *operand);
        } else {
            *operand = *arguments;
            has_operand = true;
        }
        if (taken == 0) {
            return false;
        }
        arguments += taken;
    }
    return true;
}

rk_status rk_settle_output(rk_status status, rk_report *report) {
    if (fflush(stdout) == 0 && !ferror(stdout)) {
        return status;
    }
    rk_report_error(report, RK_CODE_OUTPUT_LOST, (rk_place){0},
                    "the result could not be written to standard output; check where that leads");
    return status == RK_STATUS_OK ? RK_STATUS_BAD_INPUT : status;
}
