#pragma once
#include <retick/error.h>

/// A game's settings: from game.json, the user's file, RETICK_ variables and flags, of which the later wins. They never
/// change, so any thread may read them. Their strings last as long as the game.
typedef struct rk_options rk_options;

typedef enum rk_option_type { RK_OPTION_BOOL, RK_OPTION_INTEGER, RK_OPTION_NUMBER, RK_OPTION_TEXT } rk_option_type;

typedef union rk_option_value {
    int64_t integer;
    bool boolean;
    double number;
    const char *text; ///< NULL means "".
} rk_option_value;

typedef struct rk_option_desc {
    const char *key; ///< Words of ASCII letters, digits, `_` and `-`, joined by dots: "weather.rain_chance".
    rk_option_type type;
    rk_option_value initial; ///< The default.
    double min, max;         ///< For integers and numbers. If both are 0 there are no limits.
    const char *help;
    bool affects_simulation; ///< It is part of the session: recordings hold it, and replays get it back.
    bool is_list;            ///< For text: files may also give a list of strings, which is joined with commas.
    /// For text: refuses a value by filling `err`, whose place is then set for it. May be NULL.
    bool (*check)(const char *text, rk_error *err);
} rk_option_desc;

typedef enum rk_option_layer {
    RK_OPTION_FROM_DEFAULT,
    RK_OPTION_FROM_PROJECT,
    RK_OPTION_FROM_USER_FILE,
    RK_OPTION_FROM_ENVIRONMENT,
    RK_OPTION_FROM_FLAG,
    RK_OPTION_FROM_RECORDING,
} rk_option_layer;

/// Where a value came from.
typedef struct rk_option_origin {
    rk_option_layer layer;
    rk_place place; ///< A position in a file. For a variable or a flag, `file` is its text. Zero for a default.
} rk_option_origin;

/// Returns NULL if nothing declares `key`.
RK_API const rk_option_desc *rk_options_find(const rk_options *options, const char *key);

// Asking for a key that is not declared, or as another type, gives false, 0 or "", and an error in the game's report.

RK_API bool rk_options_bool(const rk_options *options, const char *key);
RK_API int64_t rk_options_integer(const rk_options *options, const char *key);
RK_API double rk_options_number(const rk_options *options, const char *key);
/// Never NULL.
RK_API const char *rk_options_text(const rk_options *options, const char *key);
RK_API rk_option_origin rk_options_origin(const rk_options *options, const char *key);
