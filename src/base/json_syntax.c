// Turns jansson's account of a syntax error into a cause and a remedy.
#include "base/json_internal.h"

#include "base/codes.h"
#include "base/text.h"
#include "base/unicode.h"

/// The most bytes of the user's text that a message repeats.
#define LONGEST_QUOTE 60

/// The source, split into tokens as far as the one that jansson refused.
typedef struct fault {
    const rk_json_document *document;
    const char *token, *token_end;
    const char *previous; ///< The token before, or an empty string.
    const char *opener;   ///< The innermost bracket that is still open, or NULL.
} fault;

static const char *skip_token(const char *text) {
    if (*text == '"') {
        return rk_json_skip_string(text);
    }
    const size_t length = strcspn(text, RK_JSON_SPACE "{}[],:\"");
    return text + (length > 0 || !*text ? length : 1);
}

/// `stop` is the first byte that jansson did not read.
static fault locate(const rk_json_document *document, const char *stop) {
    fault found = {.document = document, .token_end = document->source.items, .previous = ""};
    RK_ARRAY(const char *) openers = {0};
    for (;;) {
        found.token = found.token_end + strspn(found.token_end, RK_JSON_SPACE);
        found.token_end = skip_token(found.token);
        if (found.token_end >= stop || !*found.token) {
            break;
        }
        if (*found.token == '{' || *found.token == '[') {
            rk_array_push(&openers, found.token);
        } else if ((*found.token == '}' || *found.token == ']') && openers.count > 0) {
            openers.count--;
        }
        found.previous = found.token;
    }
    found.opener = openers.count > 0 ? openers.items[openers.count - 1] : NULL;
    rk_array_free(&openers);
    return found;
}

static rk_place place_of(const rk_json_document *document, const char *at) {
    const char *source = document->source.items;
    return rk_place_after((rk_place){document->path, 1, 1}, source, (size_t)(at - source));
}

static int quoted_length(const fault *found) {
    ptrdiff_t length = found->token_end - found->token;
    length = length < LONGEST_QUOTE ? length : LONGEST_QUOTE;
    while (length > 0 && rk_utf8_continues(found->token[length])) {
        length--;
    }
    return (int)length;
}

static bool is_one_of(char letter, const char *letters) {
    return letter != '\0' && strchr(letters, letter);
}

static bool explain_early_end(const fault *found, rk_error *err) {
    const rk_place place = place_of(found->document, found->token);
    if (*found->token == '"') {
        return rk_fail(err, RK_CODE_JSON_SYNTAX, place, "this string is never closed; end it with a double quote");
    }
    if (!found->opener) {
        return rk_fail(err, RK_CODE_JSON_EMPTY, place, "the file is empty; write a JSON document in it, or restore it");
    }
    const rk_place opened = place_of(found->document, found->opener);
    return rk_fail(err, RK_CODE_JSON_SYNTAX, place,
                   "the file ends before the '%c' at line %u, column %u is closed; add the missing '%c', or restore "
                   "the file if it was cut short",
                   *found->opener, opened.line, opened.column, *found->opener == '{' ? '}' : ']');
}

/// Recognises text that is wrong wherever it stands. Returns NULL otherwise.
static const char *foreign_syntax(const char *token, const char *complaint) {
    if (rk_starts_with(token, "//") || rk_starts_with(token, "/*") || *token == '#' || strstr(complaint, "near '/'")) {
        return "JSON has no comments; remove this one";
    }
    if (*token == '\'') {
        return "JSON has no single-quoted strings; use double quotes";
    }
    if (rk_starts_with(token, "\u201c") || rk_starts_with(token, "\u201d") || rk_starts_with(token, "\u2018")) {
        return "this is a typographic quote; use a straight double quote";
    }
    if (rk_starts_with(token, "\u00a0") || rk_starts_with(token, "\u200b") || rk_starts_with(token, "\ufeff")) {
        return "there is an invisible character here, such as a no-break space; delete it";
    }
    if (rk_starts_with(token, "<<<<<<<") || rk_starts_with(token, "=======") || rk_starts_with(token, ">>>>>>>")) {
        return "this is the marker of a merge conflict; resolve the conflict";
    }
    if (rk_starts_with(token, "NaN") || rk_starts_with(token + (*token == '-'), "Infinity")) {
        return "JSON has no NaN or Infinity; write a number, or put the word in double quotes where a float allows it";
    }
    if (rk_starts_with(complaint, "unexpected newline")) {
        return "this string is not closed on its line; end it with a double quote, and write a line break as \\n";
    }
    if (rk_starts_with(complaint, "control character")) {
        return "this string holds a control character or lacks its closing quote; write a tab as \\t";
    }
    if (rk_starts_with(complaint, "invalid escape") || rk_starts_with(complaint, "invalid Unicode")) {
        return "this string holds an escape that JSON does not have; write a backslash as \\\\, or use / in a path";
    }
    if (strstr(complaint, "\\u0000") || rk_starts_with(complaint, "NUL byte")) {
        return "this string holds \\u0000, which no name or path can; remove it";
    }
    return NULL;
}

static bool explain_token(const fault *found, const char *complaint, rk_error *err) {
    const rk_place place = place_of(found->document, found->token);
    const int length = quoted_length(found);
    const char *token = found->token;
    const char *foreign = foreign_syntax(token, complaint);
    const bool closes = is_one_of(*token, "]}");
    if (foreign) {
        return rk_fail(err, RK_CODE_JSON_SYNTAX, place, "%s", foreign);
    }
    if (closes && *found->previous == ',') {
        return rk_fail(err, RK_CODE_JSON_SYNTAX, place_of(found->document, found->previous),
                       "JSON allows no trailing comma before '%c'; remove this comma", *token);
    }
    if (rk_starts_with(complaint, "end of file expected")) {
        return rk_fail(err, RK_CODE_JSON_SYNTAX, place,
                       "'%.*s' comes after the end of the document; remove it, or the extra bracket before it", length,
                       token);
    }
    if (closes && found->opener && (*found->opener == '{') != (*token == '}')) {
        const rk_place opened = place_of(found->document, found->opener);
        return rk_fail(err, RK_CODE_JSON_SYNTAX, place,
                       "this '%c' does not match the '%c' at line %u, column %u; close that one first", *token,
                       *found->opener, opened.line, opened.column);
    }
    const char *expected = "a value; write a \"string\", a number such as -0.5, true, false, null, [...] or {...}";
    if (rk_starts_with(complaint, "string or")) {
        expected = "a key; write keys in double quotes";
    } else if (rk_starts_with(complaint, "':' expected")) {
        expected = "a colon; put one between the key and its value";
    } else if (rk_starts_with(complaint, "'}' expected") || rk_starts_with(complaint, "']' expected")) {
        expected = "a comma or a closing bracket; add the one that is missing before it";
    }
    return rk_fail(err, RK_CODE_JSON_SYNTAX, place, "found '%.*s' in place of %s", length, token, expected);
}

bool rk_json_explain(const rk_json_document *document, const json_error_t *problem, rk_error *err) {
    const char *source = document->source.items;
    const size_t length = strlen(source);
    if (length < document->source.count) {
        return rk_fail(err, RK_CODE_BAD_ENCODING, place_of(document, source + length),
                       "the file holds a zero byte, so it is not JSON text; save it as UTF-8, or restore it");
    }
    const char *stop = source + ((size_t)problem->position < length ? (size_t)problem->position : length);
    const enum json_error_code code = json_error_code(problem);
    // Between tokens, the end of the file is itself the token at fault.
    const bool ran_out = code == json_error_premature_end_of_input && !rk_starts_with(problem->text, "premature end");
    const fault found = locate(document, stop + ran_out);
    const rk_place place = place_of(document, found.token);
    switch (code) {
    case json_error_invalid_utf8:
        return rk_fail(err, RK_CODE_BAD_ENCODING, place_of(document, stop),
                       "the text here is not valid UTF-8; save the file as UTF-8");
    case json_error_duplicate_key:
        return rk_fail(err, RK_CODE_JSON_REPEATED_KEY, place, "the key %.*s appears twice in one object; remove one",
                       quoted_length(&found), found.token);
    case json_error_numeric_overflow:
        return rk_fail(err, RK_CODE_JSON_NUMBER_TOO_LARGE, place,
                       "the number %.*s is too large to read; write an integer beyond 2^53 as a string, and a large "
                       "float with an exponent, as in 1e30",
                       quoted_length(&found), found.token);
    case json_error_stack_overflow:
        return rk_fail(err, RK_CODE_JSON_TOO_DEEP, place, "lists and objects nest over %d deep; flatten them",
                       JSON_PARSER_MAX_DEPTH);
    default:
        if (!*found.token || rk_starts_with(problem->text, "premature end")) {
            return explain_early_end(&found, err);
        }
        return explain_token(&found, problem->text, err);
    }
}
