#pragma once
#include "runtime/game.h"
#include "runtime/node.h"

// One request, for the files of this folder.

/// What an answer may have to wait for.
typedef enum rk_awaited { RK_AWAITS_NOTHING, RK_AWAITS_STEPS, RK_AWAITS_PAUSE, RK_AWAITS_RELOAD } rk_awaited;

typedef struct rk_request {
    rk_game *game;
    rk_node root;
    rk_report *report;  ///< An error in it fails the request.
    rk_text *answer;    ///< Members of an object, each with a comma before it.
    rk_text *last_stop; ///< Where a watch last stopped the game. It outlasts the request.
    rk_awaited awaited;
    uint64_t reload_number;
} rk_request;

typedef struct rk_request_kind {
    const char *name;
    void (*answer)(rk_request *request);
    const char *keys[5]; ///< Beside `do` and `id`. Ends with NULL.
    bool needs_offline;
} rk_request_kind;

// Each ends with a kind that has no name.
extern const rk_request_kind rk_world_requests[];
extern const rk_request_kind rk_time_requests[];
extern const rk_request_kind rk_panel_requests[];
extern const rk_request_kind rk_inquiry_requests[];

/// Whether what it awaits has come about. It has then been answered.
bool rk_request_resume(rk_request *request);
void rk_request_answer_status(rk_request *request);
void rk_request_reload(rk_request *request);
void rk_request_answer_reload(rk_request *request);

// Each of these returns false, having reported it, if the member is missing or of another type.
bool rk_request_text(const rk_request *request, const char *key, const char **text);
bool rk_request_number(const rk_request *request, const char *key, int64_t least, int64_t most, int64_t *number);
/// Reports `err` unless `ok`, which it returns.
bool rk_request_check(const rk_request *request, bool ok, const rk_error *err);

/// Appends `, "key": "text"`, or null for NULL.
void rk_answer_text(rk_text *answer, const char *key, const char *text);
void rk_answer_number(rk_text *answer, const char *key, uint64_t number);
void rk_answer_bool(rk_text *answer, const char *key, bool value);
/// Appends an object.
void rk_answer_problem(rk_text *answer, const rk_error *problem);
