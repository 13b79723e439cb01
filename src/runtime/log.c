#include "runtime/log.h"

#include "base/memory.h"
#include "base/os/thread.h"
#include "runtime/codes.h"
#include "runtime/node.h"
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>

typedef struct category_rule {
    const char *category;
    size_t length;
    rk_log_level level;
    const struct category_rule *earlier;
} category_rule;

/// Never changes once it is in use, so it is read without a lock.
typedef struct log_filter {
    rk_log_level general;
    rk_log_level lowest; ///< Of all its levels.
    const category_rule *last_rule;
} log_filter;

struct rk_logger {
    _Atomic(const log_filter *) filter;
    rk_mutex *mutex;
    rk_arena filters; ///< Keeps replaced ones too: another thread may still be reading one.
    rk_log_sink *sink;
    void *user;
};

static const char *const level_names[] = {"trace", "debug", "info", "warning", "error", "off"};

const char *rk_log_level_name(rk_log_level level) {
    return level_names[(unsigned)level < RK_LOG_OFF ? level : RK_LOG_OFF];
}

static char *trim(char *text) {
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length > 0 && (text[length - 1] == ' ' || text[length - 1] == '\t')) {
        text[--length] = '\0';
    }
    return text;
}

static bool parse_level(const char *name, rk_log_level *level, rk_error *err) {
    rk_nearest nearest = {.wanted = name};
    for (size_t i = 0; i < RK_COUNT(level_names); i++) {
        if (rk_equal_ignoring_case(name, level_names[i])) {
            *level = (rk_log_level)i;
            return true;
        }
        rk_nearest_offer(&nearest, level_names[i]);
    }
    return rk_fail(err, RK_CODE_LOG_FILTER, (rk_place){0}, "there is no log level '%s'; %s", name,
                   rk_suggest(nearest.best, "use trace, debug, info, warning, error or off").text);
}

static bool parse_part(rk_arena *arena, char *part, log_filter *filter, rk_error *err) {
    char *equals = strchr(part, '=');
    if (!equals) {
        return !*part || parse_level(part, &filter->general, err);
    }
    *equals = '\0';
    category_rule *rule = RK_ARENA_NEW(arena, category_rule, 1);
    *rule = (category_rule){.category = trim(part), .earlier = filter->last_rule};
    rule->length = strlen(rule->category);
    filter->last_rule = rule;
    if (rule->length == 0) {
        return rk_fail(err, RK_CODE_LOG_FILTER, (rk_place){0},
                       "the log filter has an '=' without a category; write it like \"warning,scenes=debug\"");
    }
    return parse_level(trim(equals + 1), &rule->level, err);
}

static const log_filter *parse_filter(rk_arena *arena, const char *text, rk_error *err) {
    log_filter *filter = RK_ARENA_NEW(arena, log_filter, 1);
    filter->general = RK_LOG_INFO;
    for (char *part = rk_arena_string(arena, text), *next = NULL; part; part = next) {
        next = strchr(part, ',');
        if (next) {
            *next++ = '\0';
        }
        if (!parse_part(arena, trim(part), filter, err)) {
            return NULL;
        }
    }
    filter->lowest = filter->general;
    for (const category_rule *rule = filter->last_rule; rule; rule = rule->earlier) {
        filter->lowest = rule->level < filter->lowest ? rule->level : filter->lowest;
    }
    return filter;
}

bool rk_logger_check_filter(const char *filter, rk_error *err) {
    rk_arena arena = {0};
    const bool is_good = parse_filter(&arena, filter, err) != NULL;
    rk_arena_free(&arena);
    return is_good;
}

bool rk_logger_set_filter(rk_logger *logger, const char *filter, rk_error *err) {
    rk_mutex_lock(logger->mutex);
    const log_filter *parsed = parse_filter(&logger->filters, filter, err);
    if (parsed) {
        atomic_store(&logger->filter, parsed);
    }
    rk_mutex_unlock(logger->mutex);
    return parsed != NULL;
}

static void print_line(void *user, rk_log_level level, const char *category, const char *text) {
    (void)user;
    fprintf(stderr, "[%s %s] %s\n", rk_log_level_name(level), category, text);
}

void rk_logger_set_sink(rk_logger *logger, rk_log_sink *sink, void *user) {
    rk_mutex_lock(logger->mutex);
    logger->sink = sink ? sink : print_line;
    logger->user = user;
    rk_mutex_unlock(logger->mutex);
}

rk_logger *rk_logger_create(void) {
    rk_logger *logger = RK_NEW(rk_logger, 1);
    logger->mutex = rk_mutex_create();
    logger->sink = print_line;
    rk_logger_set_filter(logger, "", NULL);
    return logger;
}

void rk_logger_destroy(rk_logger *logger) {
    if (logger) {
        rk_arena_free(&logger->filters);
        rk_mutex_destroy(logger->mutex);
        free(logger);
    }
}

bool rk_logger_wants(const rk_logger *logger, rk_log_level level, const char *category) {
    if (!logger) {
        return false;
    }
    const log_filter *filter = atomic_load_explicit(&logger->filter, memory_order_acquire);
    if (level < filter->lowest || level >= RK_LOG_OFF) {
        return false;
    }
    rk_log_level least = filter->general;
    size_t longest = 0;
    for (const category_rule *rule = filter->last_rule; rule; rule = rule->earlier) {
        if (rule->length > longest && strncmp(category, rule->category, rule->length) == 0 &&
            (category[rule->length] == '\0' || category[rule->length] == '.')) {
            longest = rule->length;
            least = rule->level;
        }
    }
    return level >= least;
}

/// Appends `text` and its NUL.
static void append_on_one_line(rk_text *line, const char *text) {
    for (; *text; text++) {
        const unsigned char byte = (unsigned char)*text;
        if (byte == '\n' || byte == '\r' || byte == '\t') {
            rk_text_append(line, byte == '\n' ? "\\n" : byte == '\r' ? "\\r" : "\\t");
        } else if (byte < 0x20 || byte == 0x7f) {
            rk_text_printf(line, "\\x%02x", byte);
        } else {
            rk_text_append_bytes(line, text, 1);
        }
    }
    rk_text_append_bytes(line, text, 1);
}

void rk_logger_write(rk_logger *logger, rk_log_level level, const char *category, const char *format, ...) {
    if (!rk_logger_wants(logger, level, category)) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    const size_t size = length > 0 ? (size_t)length + 1 : 1;
    char *message = RK_NEW(char, size);
    va_start(arguments, format);
    vsnprintf(message, size, format, arguments);
    va_end(arguments);

    rk_text both = {0};
    append_on_one_line(&both, category);
    const size_t message_at = both.count;
    append_on_one_line(&both, message);
    rk_mutex_lock(logger->mutex);
    logger->sink(logger->user, level, both.items, both.items + message_at);
    rk_mutex_unlock(logger->mutex);
    rk_array_free(&both);
    free(message);
}

void rk_logger_write_problem(rk_logger *logger, const char *category, const rk_error *problem) {
    char text[RK_ERROR_TEXT_SIZE];
    rk_error_format(problem, text);
    rk_logger_write(logger, problem->severity == RK_SEVERITY_WARNING ? RK_LOG_WARNING : RK_LOG_ERROR, category, "%s",
                    text);
}
