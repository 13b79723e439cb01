#include "assets/mentions.h"

#include "base/sort.h"
#include <jansson.h>
#include <retick/requests.h>

#define SPACE " \t\r\n"
#define NAME_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"

typedef enum syntax { SYNTAX_NONE, SYNTAX_DOCUMENT, SYNTAX_MAP_JSON, SYNTAX_ANY_JSON, SYNTAX_XML, SYNTAX_C } syntax;

static const struct {
    const char *ending;
    syntax syntax;
} syntaxes[] = {
    {".scene", SYNTAX_DOCUMENT},
    {".prefab", SYNTAX_DOCUMENT},
    {".data", SYNTAX_DOCUMENT},
    {".sheet", SYNTAX_DOCUMENT},
    {".theme", SYNTAX_DOCUMENT},
    {".json", SYNTAX_ANY_JSON},
    {".tmj", SYNTAX_MAP_JSON},
    {".tsj", SYNTAX_MAP_JSON},
    {".tj", SYNTAX_MAP_JSON},
    {".world", SYNTAX_MAP_JSON},
    {".ldtk", SYNTAX_MAP_JSON},
    {".ldtkl", SYNTAX_MAP_JSON},
    {".tmx", SYNTAX_XML},
    {".tsx", SYNTAX_XML},
    {".tx", SYNTAX_XML},
    {".xml", SYNTAX_XML},
    {".c", SYNTAX_C},
    {".h", SYNTAX_C},
};

static syntax syntax_of(const char *path) {
    for (size_t i = 0; i < RK_COUNT(syntaxes); i++) {
        if (rk_ends_with_ignoring_case(path, syntaxes[i].ending)) {
            return syntaxes[i].syntax;
        }
    }
    return SYNTAX_NONE;
}

bool rk_may_mention(const char *path) {
    return syntax_of(path) != SYNTAX_NONE;
}

typedef struct span {
    const char *start, *end;
} span;

typedef struct search {
    const char *text;
    rk_arena *arena;
    rk_mentions *found;
} search;

static bool is_word(span part, const char *word) {
    return (size_t)(part.end - part.start) == strlen(word) && rk_starts_with(part.start ? part.start : "", word);
}

static bool is_any_word(span part, const char *const *words) {
    while (*words && !is_word(part, *words)) {
        words++;
    }
    return *words != NULL;
}

static bool holds(span part, char letter) {
    return memchr(part.start, letter, (size_t)(part.end - part.start)) != NULL;
}

/// XML's entities become JSON's escapes, so that one reader does for both.
static void append_entity(rk_text *json, span entity) {
    static const char *const named[][2] = {{"amp", "&"}, {"lt", "<"}, {"gt", ">"}, {"quot", "\\\""}, {"apos", "'"}};
    for (size_t i = 0; i < RK_COUNT(named); i++) {
        rk_text_append(json, is_word(entity, named[i][0]) ? named[i][1] : "");
    }
    if (entity.start[0] != '#') {
        return;
    }
    const bool is_hex = entity.start[1] == 'x';
    const unsigned long code = strtoul(entity.start + 1 + is_hex, NULL, is_hex ? 16 : 10);
    if (code > 0xffff) {
        rk_text_printf(json, "\\u%04lx\\u%04lx", 0xd7c0 + (code >> 10), 0xdc00 + (code & 0x3ff));
    } else {
        rk_text_printf(json, "\\u%04lx", code);
    }
}

static const char *unescape(rk_arena *arena, span part, bool is_xml) {
    const char *plain = rk_arena_format(arena, "%.*s", (int)(part.end - part.start), part.start);
    if (!holds(part, is_xml ? '&' : '\\')) {
        return plain;
    }
    rk_text json = {0};
    rk_text_append(&json, "\"");
    for (const char *at = plain; *at; at++) {
        const char *end = is_xml && *at == '&' ? strchr(at, ';') : NULL;
        if (end) {
            append_entity(&json, (span){at + 1, end});
            at = end;
        } else {
            rk_text_printf(&json, "%s%c", is_xml && (*at == '"' || *at == '\\') ? "\\" : "", *at);
        }
    }
    rk_text_append(&json, "\"");
    json_t *string = json_loads(json.items, JSON_DECODE_ANY, NULL);
    const char *result = json_is_string(string) ? rk_arena_string(arena, json_string_value(string)) : plain;
    json_decref(string);
    rk_array_free(&json);
    return result;
}

static void add(const search *work, rk_mention_form form, span part, char xml_quote) {
    const bool needs_ending = form == RK_MENTION_NAME || form == RK_MENTION_LITERAL;
    if (part.start == part.end || (needs_ending && !holds(part, '.') && !rk_starts_with(part.start, "guid:"))) {
        return;
    }
    rk_array_push(work->found, (rk_mention){form, xml_quote, (size_t)(part.start - work->text),
                                            (size_t)(part.end - work->text), unescape(work->arena, part, xml_quote)});
}

static void add_output(const search *work, span part, char xml_quote) {
    if (part.start != part.end) {
        add(work, RK_MENTION_RELATIVE, part, xml_quote);
        work->found->items[work->found->count - 1].is_output = true;
    }
}

/// The inside of the string that opens at `at`. One that is not closed ends with its line.
static span quoted(const char *at) {
    const char *end = at + 1;
    while (*end && *end != *at && *end != '\n') {
        end += *end == '\\' && end[1] ? 2 : 1;
    }
    return (span){at + 1, end};
}

static const char *after(span string) {
    return string.end + (*string.end != '\0');
}

/// An object or a list that is open.
typedef struct group {
    span key;         ///< That it stands under. A list's items take the list's.
    span member;      ///< The key of the value that comes next.
    span type, value; ///< Of a property, whose members come in any order.
    bool is_list;
    bool is_makers; ///< Within a class property, whose members have names of the maker's choosing.
    size_t first_of_field;
} group;

static void note_in_document(const search *work, const group *in, span string) {
    const bool is_entity = is_any_word(in->key, RK_STRINGS("entities", "children", "root"));
    if (!is_entity || !is_any_word(in->member, RK_STRINGS("name", "id", "parent"))) {
        add(work, RK_MENTION_NAME, string, 0);
    }
}

static void note_in_map(const search *work, group *in, span string) {
    if (in->is_makers) {
        return;
    }
    const bool is_class = (is_any_word(in->key, RK_STRINGS("objects", "object", "tiles")) &&
                           is_any_word(in->member, RK_STRINGS("type", "class"))) ||
                          (is_any_word(in->key, RK_STRINGS("entities", "entityInstances")) &&
                           is_any_word(in->member, RK_STRINGS("identifier", "__identifier")));
    if (is_class) {
        add(work, RK_MENTION_CLASS, string, 0);
    } else if (is_any_word(in->member, RK_STRINGS("source", "image", "template", "fileName", "relPath",
                                                  "externalRelPath", "bgRelPath", "__tilesetRelPath"))) {
        add(work, RK_MENTION_RELATIVE, string, 0);
    } else if (is_word(in->key, "export") && is_word(in->member, "target")) {
        add_output(work, string, 0);
    } else if (is_any_word(in->member, RK_STRINGS("type", "__type"))) {
        in->type = string;
    } else if (is_word(in->member, "value")) {
        in->value = string;
    } else if (is_any_word(in->member, RK_STRINGS("__value", "params"))) {
        add(work, RK_MENTION_NAME, string, 0);
    }
}

static void close_group(const search *work, const group *closed) {
    // An override of a prefab's field is a plain string.
    add(work, is_word(closed->type, "file") ? RK_MENTION_RELATIVE : RK_MENTION_NAME, closed->value, 0);
    const bool holds_paths = is_any_word(closed->type, RK_STRINGS("FilePath", "Array<FilePath>"));
    for (size_t i = closed->first_of_field; holds_paths && i < work->found->count; i++) {
        work->found->items[i].form = RK_MENTION_RELATIVE;
    }
}

static void search_json(const search *work, bool is_map) {
    RK_ARRAY(group) open = {0};
    group now = {0};
    for (const char *at = work->text; *(at += strcspn(at, "\"{}[]"));) {
        if (*at == '"') {
            const span string = quoted(at);
            at = after(string);
            if (at[strspn(at, SPACE)] == ':') {
                now.member = string;
            } else if (is_map) {
                note_in_map(work, &now, string);
            } else {
                note_in_document(work, &now, string);
            }
            continue;
        }
        if (*at == '{' || *at == '[') {
            rk_array_push(&open, now);
            now = (group){now.member, *at == '[' ? now.member : (span){0}, .is_list = *at == '[',
                          .is_makers = now.is_makers || (*at == '{' && !now.is_list && is_word(now.member, "value")),
                          .first_of_field = work->found->count};
        } else if (open.count > 0) {
            close_group(work, &now);
            now = open.items[--open.count];
        }
        at++;
    }
    rk_array_free(&open);
}

/// `at` follows the "<". Returns where the tag ends.
static const char *search_tag(const search *work, const char *at) {
    const span element = {at, at + strcspn(at, SPACE "/>")};
    span type = {0};
    span value = {0};
    at = element.end;
    while (true) {
        at += strspn(at, SPACE);
        const span name = {at, at + strcspn(at, SPACE "=<>")};
        at = name.end + strspn(name.end, SPACE "=");
        const char *end = *at == '"' || *at == '\'' ? strchr(at + 1, *at) : NULL;
        if (!end) {
            break;
        }
        const span text = {at + 1, end};
        if (is_any_word(name, RK_STRINGS("source", "template"))) {
            add(work, RK_MENTION_RELATIVE, text, *end);
        } else if (is_word(element, "export") && is_word(name, "target")) {
            add_output(work, text, *end);
        } else if (is_any_word(element, RK_STRINGS("object", "tile")) &&
                   is_any_word(name, RK_STRINGS("type", "class"))) {
            add(work, RK_MENTION_CLASS, text, *end);
        }
        type = is_word(name, "type") ? text : type;
        value = is_word(name, "value") ? text : value;
        at = end + 1;
    }
    if (value.end) {
        add(work, is_word(type, "file") ? RK_MENTION_RELATIVE : RK_MENTION_NAME, value, *value.end);
    }
    return at;
}

static const char *past(const char *at, const char *ending) {
    const char *found = strstr(at, ending);
    return found ? found + strlen(ending) : at + strlen(at);
}

static void search_xml(const search *work) {
    for (const char *at = strchr(work->text, '<'); at; at = strchr(at, '<')) {
        at = rk_starts_with(at, "<!--")        ? past(at, "-->")
             : rk_starts_with(at, "<![CDATA[") ? past(at, "]]>")
                                               : search_tag(work, at + 1);
    }
}

static void note_literal(const search *work, span string) {
    add(work, RK_MENTION_LITERAL, string, 0);
    // A scene's parameter, such as "map=cave.tmx".
    const char *key_end = string.start + strspn(string.start, NAME_LETTERS);
    if (*key_end == '=') {
        add(work, RK_MENTION_LITERAL, (span){key_end + 1, string.end}, 0);
    }
}

static void search_c(const search *work) {
    for (const char *at = work->text; *at;) {
        const size_t length = strspn(at, NAME_LETTERS);
        if (rk_starts_with(at, "//") || rk_starts_with(at, "#include")) {
            at = past(at, "\n");
        } else if (rk_starts_with(at, "/*")) {
            at = past(at + 2, "*/");
        } else if (*at == '"' || *at == '\'') {
            const span string = quoted(at);
            note_literal(work, string);
            at = after(string);
        } else {
            add(work, RK_MENTION_CONSTANT, (span){at, rk_starts_with(at, "ASSET_") ? at + length : at}, 0);
            at += length > 0 ? length : 1;
        }
    }
}

static bool is_before(const rk_mention *a, const rk_mention *b) {
    return a->start < b->start;
}

RK_DEFINE_SORT(sort_mentions, rk_mention, is_before)

void rk_find_mentions(const char *path, const rk_text *text, rk_arena *arena, rk_mentions *found) {
    const search work = {rk_text_string(text), arena, found};
    const syntax kind = syntax_of(path);
    if (strlen(work.text) != text->count) {
        return;
    }
    if (kind == SYNTAX_XML) {
        search_xml(&work);
    } else if (kind == SYNTAX_C) {
        search_c(&work);
    } else {
        // Tiled also saves its maps, tilesets and templates as .json.
        const bool is_tileds =
            kind == SYNTAX_ANY_JSON && (strstr(work.text, "\"tilewidth\"") ||
                                        (strstr(work.text, "\"template\"") && strstr(work.text, "\"object\"")));
        search_json(&work, kind == SYNTAX_MAP_JSON || is_tileds);
    }
    sort_mentions(found->items, found->count);
}

void rk_append_mention(rk_text *out, const rk_mention *mention, const char *text) {
    for (; *text; text++) {
        const bool is_control = (unsigned char)*text < ' ';
        if (mention->xml_quote && (is_control || *text == mention->xml_quote || *text == '<')) {
            rk_text_printf(out, "&#%d;", *text);
        } else if (mention->xml_quote && *text == '&') {
            rk_text_append(out, "&amp;");
        } else if (is_control) {
            rk_text_printf(out, mention->form == RK_MENTION_LITERAL ? "\\%03o" : "\\u%04x", (unsigned)*text);
        } else {
            rk_text_printf(out, "%s%c", !mention->xml_quote && (*text == '"' || *text == '\\') ? "\\" : "", *text);
        }
    }
}
