#pragma once
#include <retick/error.h>

/// The game's log. Any thread may call any function here. Ticks have `rk_log` instead.
typedef struct rk_logger rk_logger;

typedef enum rk_log_level {
    RK_LOG_TRACE,
    RK_LOG_DEBUG,
    RK_LOG_INFO,
    RK_LOG_WARNING,
    RK_LOG_ERROR,
    RK_LOG_OFF, ///< For filters only.
} rk_log_level;

/// Takes one message at a time, on the thread that logs it. `text` is one line without its end, and lasts for the call.
typedef void rk_log_sink(void *user, rk_log_level level, const char *category, const char *text);

/// `RK_LOG(logger, RK_LOG_INFO, "shop", "sold %d", count)`. The format's arguments are not evaluated if the filter
/// drops the message. The first three are evaluated twice if it does not.
#define RK_LOG(logger, level, category, ...)                                                                           \
    (rk_logger_wants((logger), (level), (category)) ? rk_logger_write((logger), (level), (category), __VA_ARGS__)      \
                                                    : (void)0)

/// For replacing a game's own, as a host does to give several games one log. It starts with the filter "info", writing
/// to standard error.
RK_API rk_logger *rk_logger_create(void);
/// NULL is fine.
RK_API void rk_logger_destroy(rk_logger *logger);

/// Whether the filter lets such a message through. A NULL logger wants nothing.
RK_API bool rk_logger_wants(const rk_logger *logger, rk_log_level level, const char *category);
/// Logs a message if the filter wants it. Control characters are escaped.
RK_API void rk_logger_write(rk_logger *logger, rk_log_level level, const char *category, const char *format, ...)
    RK_PRINTF(4, 5);
/// Logs a problem with its place and code, as a warning or an error.
RK_API void rk_logger_write_problem(rk_logger *logger, const char *category, const rk_error *problem);

/// Replaces the filter: a level for everything, and levels for categories, as in "warning,scenes=debug". A category
/// also covers those that start with it and a dot. On failure the old filter stays.
RK_API bool rk_logger_set_filter(rk_logger *logger, const char *filter, rk_error *err);
/// Replaces the sink, which is not called again once this returns. NULL means standard error.
RK_API void rk_logger_set_sink(rk_logger *logger, rk_log_sink *sink, void *user);
/// "trace", "debug", "info", "warning", "error" or "off".
RK_API const char *rk_log_level_name(rk_log_level level);
