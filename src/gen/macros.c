#include "gen/marks.h"
#include "gen/passes.h"

/// What follows the name in a #define of the project's, or NULL.
static const char *body_of(gen_module *module, CXCursor definition) {
    const gen_position start = gen_start_of(module, definition);
    if (!start.file || !start.file->copy || !start.file->text || clang_Cursor_isMacroFunctionLike(definition)) {
        return NULL;
    }
    const size_t after_name = start.offset + gen_word_length(start.file->text + start.offset);
    return gen_trimmed(module, start.file->text + after_name, gen_end_of(module, definition).offset - after_name);
}

void gen_read_macro(gen_module *module, gen_unit *unit, CXCursor cursor) {
    const char *name = cursor.kind == CXCursor_MacroDefinition ? gen_name(module, cursor) : "";
    const char *body = name[0] == '_' && rk_ends_with_ignoring_case(name, "_SOURCE") ? body_of(module, cursor) : NULL;
    if (body) {
        unit->feature_macros = rk_arena_format(&module->arena, "%s#ifndef %s\n#define %s %s\n#endif\n",
                                               unit->feature_macros ? unit->feature_macros : "", name, name, body);
    }
}

const char *gen_expand_name(gen_module *module, const gen_unit *unit, const char *name) {
    enum { MOST_STEPS = 16 };
    const gen_cursors all = gen_children(module, clang_getTranslationUnitCursor(unit->parsed));
    for (int step = 0; step < MOST_STEPS; step++) {
        const char *body = NULL;
        for (size_t i = 0; i < all.count; i++) {
            if (all.items[i].kind != CXCursor_MacroDefinition || !gen_equal(gen_name(module, all.items[i]), name)) {
                continue;
            }
            // Which of several definitions holds at the mark cannot be told.
            if (body && !gen_equal(body, body_of(module, all.items[i]))) {
                return name;
            }
            body = body_of(module, all.items[i]);
        }
        if (!body) {
            break;
        }
        name = body;
    }
    return name;
}
