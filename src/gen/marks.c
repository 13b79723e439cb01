#include "gen/marks.h"

static const char *mark_arguments(const char *annotation, const char *kind) {
    if (!rk_starts_with(annotation, "rk:") || !rk_starts_with(annotation + 3, kind)) {
        return NULL;
    }
    const char *rest = annotation + 3 + strlen(kind);
    if (*rest == ':') {
        return rest + 1;
    }
    return *rest ? NULL : rest;
}

gen_mark gen_find_mark(gen_module *module, CXCursor declaration, const char *kind) {
    if (!clang_Cursor_hasAttrs(declaration)) {
        return (gen_mark){0};
    }
    const gen_cursors children = gen_children(module, declaration);
    for (size_t i = 0; i < children.count; i++) {
        if (children.items[i].kind != CXCursor_AnnotateAttr) {
            continue;
        }
        const char *arguments = mark_arguments(gen_name(module, children.items[i]), kind);
        if (arguments) {
            return (gen_mark){arguments, gen_position_of(module, children.items[i])};
        }
    }
    return (gen_mark){0};
}

typedef struct mark_home {
    const char *kind, *macro;
    enum CXCursorKind declaration;
    const char *remedy;
} mark_home;

static const mark_home homes[] = {
    {"component", "RK_COMPONENT", CXCursor_StructDecl, "declare it outside any function"},
    {"tag", "RK_TAG", CXCursor_StructDecl, "declare it outside any function"},
    {"resource", "RK_RESOURCE", CXCursor_StructDecl, "declare it outside any function"},
    {"view", "RK_VIEW", CXCursor_StructDecl, "declare it outside any function"},
    {"data", "RK_DATA", CXCursor_StructDecl, "declare it outside any function"},
    {"behaviour", "RK_BEHAVIOUR", CXCursor_StructDecl, "declare it outside any function"},
    {"event", "RK_TICK_EVENT", CXCursor_StructDecl, "declare it outside any function"},
    {"command", "RK_PLAYER_COMMAND", CXCursor_StructDecl, "declare it outside any function"},
    {"join_data", "RK_JOIN_DATA", CXCursor_StructDecl, "declare it outside any function"},
    {"effect", "RK_EFFECT", CXCursor_StructDecl, "declare it outside any function"},
    {"profile", "RK_PROFILE", CXCursor_StructDecl, "declare it outside any function"},
    {"on", "RK_ON", CXCursor_FunctionDecl, "put it before a function"},
    {"optional", "RK_OPTIONAL", CXCursor_ParmDecl, "put it before a hook's parameter"},
    {"tuple", "RK_TUPLE", CXCursor_StructDecl, "write it between `struct` and the name, outside any function"},
    {"field", "RK_FIELD", CXCursor_FieldDecl, "put it before a field of a struct"},
    {"system", "RK_SYSTEM", CXCursor_FunctionDecl, "put it before a function"},
    {"frame_system", "RK_FRAME_SYSTEM", CXCursor_FunctionDecl, "put it before a function"},
    {"setup", "RK_SETUP", CXCursor_FunctionDecl, "put it before a function"},
    {"trusted", "RK_TRUSTED", CXCursor_FunctionDecl, "put it before a function"},
    {"tick_safe", "RK_TICK_SAFE", CXCursor_FunctionDecl, "put it before a function"},
    {"ordered", "RK_ORDERED", CXCursor_FunctionDecl, "put it before a function"},
};

static enum CXChildVisitResult check_mark_place(CXCursor cursor, CXCursor parent, CXClientData user) {
    gen_module *module = user;
    if (cursor.kind != CXCursor_AnnotateAttr) {
        return CXChildVisit_Recurse;
    }
    const char *annotation = gen_name(module, cursor);
    for (size_t i = 0; i < RK_COUNT(homes); i++) {
        const char *arguments = mark_arguments(annotation, homes[i].kind);
        if (!arguments) {
            continue;
        }
        const bool is_local =
            parent.kind == CXCursor_StructDecl && clang_getCursorSemanticParent(parent).kind == CXCursor_FunctionDecl;
        if (parent.kind != homes[i].declaration || is_local) {
            gen_problem(module, RK_CODE_MARK_MISPLACED, gen_place_of(module, cursor), "%s cannot mark `%s` here; %s",
                        homes[i].macro, gen_name(module, parent), homes[i].remedy);
        } else if (!gen_equal(gen_find_mark(module, parent, homes[i].kind).arguments, arguments)) {
            gen_problem(module, RK_CODE_MARK_REPEATED, gen_place_of(module, cursor),
                        "`%s` has two %s marks; put all its options in one", gen_name(module, parent), homes[i].macro);
        }
    }
    return CXChildVisit_Continue;
}

void gen_check_mark_places(gen_module *module, CXCursor declaration) {
    clang_visitChildren(declaration, check_mark_place, module);
}

size_t gen_word_length(const char *text) {
    size_t length = 0;
    for (;; length++) {
        const unsigned char c = (unsigned char)text[length];
        const bool is_letter = c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c >= 0x80;
        if (!is_letter && (length == 0 || c < '0' || c > '9')) {
            return length;
        }
    }
}

bool gen_is_word(const char *text) {
    return *text && text[gen_word_length(text)] == '\0';
}

const char *gen_skip_literal(const char *text) {
    const char quote = *text++;
    while (*text && *text != quote) {
        text += *text == '\\' && text[1] ? 2 : 1;
    }
    return *text ? text + 1 : text;
}

/// Returns the first of `stops` that is outside brackets and quotes, or the end of `text`.
static const char *find_outside_brackets(const char *text, const char *stops) {
    int depth = 0;
    while (*text && (depth > 0 || !strchr(stops, *text))) {
        if (*text == '"' || *text == '\'') {
            text = gen_skip_literal(text);
            continue;
        }
        depth += (strchr("([{", *text) != NULL) - (strchr(")]}", *text) != NULL);
        text++;
    }
    return text;
}

gen_names gen_split(gen_module *module, const char *text) {
    gen_names parts = {RK_ARENA_NEW(&module->arena, const char *, strlen(text) + 1), 0};
    while (*text) {
        const char *end = find_outside_brackets(text, ",");
        const char *part = gen_trimmed(module, text, (size_t)(end - text));
        if (*part || *end) {
            parts.items[parts.count++] = part;
        }
        text = *end ? end + 1 : end;
    }
    return parts;
}

static bool report_unknown(gen_module *module, const gen_option_rules *rules, const char *name, rk_place place) {
    rk_nearest nearest = {.wanted = name};
    const char *known = NULL;
    const char *const *lists[] = {rules->single, rules->repeatable};
    for (size_t i = 0; i < RK_COUNT(lists); i++) {
        for (const char *const *option = lists[i]; option && *option; option++) {
            rk_nearest_offer(&nearest, *option);
            known = rk_arena_format(&module->arena, "%s %s%s", known ? known : "use one of", *option,
                                    option[1] || (i == 0 && lists[1]) ? "," : "");
        }
    }
    return gen_problem(module, RK_CODE_MARK_UNKNOWN_OPTION, place, "%s has no option `%s`; %s", rules->mark, name,
                       gen_suggestion(module, &nearest, known ? known : "remove it"));
}

/// False for text that is not one value: a forgotten comma leaves a second `=` in it.
static bool is_one_value(const char *value) {
    int depth = 0;
    for (const char *at = value; *at && depth >= 0;) {
        depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
        const bool is_assignment = *at == '=' && at[1] != '=' && (at == value || !strchr("=!<>", at[-1]));
        if (*at == ';' || (is_assignment && depth == 0)) {
            return false;
        }
        at = *at == '"' || *at == '\'' ? gen_skip_literal(at) : at + 1;
    }
    return *value && *value != '=' && depth == 0;
}

gen_options gen_read_options(gen_module *module, gen_names parts, const gen_option_rules *rules, rk_place place) {
    gen_options options = {RK_ARENA_NEW(&module->arena, gen_option, parts.count), 0};
    for (size_t i = 0; i < parts.count; i++) {
        const char *part = parts.items[i];
        const char *name = gen_trimmed(module, part, gen_word_length(part));
        const char *rest = part + strlen(name) + strspn(part + strlen(name), " ");
        const char *value = *rest == '=' ? gen_trimmed(module, rest + 1, strlen(rest + 1)) : "";
        if (!*name || !is_one_value(value)) {
            gen_problem(module, RK_CODE_MARK_MALFORMED, place,
                        "`%s` in %s is not an option; write `name = value`, with commas between options", part,
                        rules->mark);
        } else if (!rk_is_among(name, rules->single) && !rk_is_among(name, rules->repeatable)) {
            report_unknown(module, rules, name, place);
        } else if (rk_is_among(name, rules->single) && gen_option_value(options, name)) {
            gen_problem(module, RK_CODE_MARK_REPEATED, place, "%s gives `%s` twice; keep one", rules->mark, name);
        } else {
            options.items[options.count++] = (gen_option){name, value};
        }
    }
    return options;
}

const char *gen_option_value(gen_options options, const char *name) {
    for (size_t i = 0; i < options.count; i++) {
        if (gen_equal(options.items[i].name, name)) {
            return options.items[i].value;
        }
    }
    return NULL;
}

bool gen_option_is(gen_module *module, gen_options options, const char *name, const char *on, const char *off,
                   rk_place place) {
    const char *value = gen_option_value(options, name);
    if (value && !gen_equal(value, on) && !gen_equal(value, off)) {
        gen_problem(module, RK_CODE_MARK_BAD_VALUE, place, "`%s` cannot be `%s`; use %s or %s", name, value, on, off);
    }
    return gen_equal(value, on);
}
