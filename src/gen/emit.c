#include "gen/emit.h"
#include "base/os/path.h"
#include "gen/passes.h"

static const char banner[] = "// Written by retick-gen. Changes here are lost.\n";

static void emit_line_directive(gen_output *out, const char *file, uint32_t line) {
    rk_text_printf(&out->text, "#line %u ", line);
    rk_text_append_c_string(&out->text, file);
    rk_text_append(&out->text, "\n");
}

void gen_emit_line_mark(gen_output *out, rk_place place) {
    // The "./" tells the script build that the compiler's column is one of generated text.
    const char *prefix = place.file[0] == '/' ? "" : "./";
    emit_line_directive(out, rk_arena_format(&out->module->arena, "%s%s", prefix, place.file), place.line);
}

void gen_emit_string_member(gen_output *out, const char *member, const char *text) {
    if (text) {
        rk_text_printf(&out->text, ".%s = ", member);
        rk_text_append_c_string(&out->text, text);
        rk_text_append(&out->text, ", ");
    }
}

void gen_emit_check(gen_output *out, rk_place place, rk_gen_code code, const char *condition, const char *message) {
    gen_emit_line_mark(out, place);
    rk_text_printf(&out->text, "_Static_assert(RK_FOLDED_(%s), \"RK%04d: %s\");\n", condition, (int)code, message);
}

void gen_emit_type_declaration(gen_output *out, const char *name) {
    rk_text_printf(&out->text, "extern RK_API const rk_type rk_type_%s;\n", name);
}

/// Also empties `out` for the next file.
static bool save(gen_output *out, const char *folder, const char *name, rk_error *err) {
    const bool is_saved =
        rk_write_file(rk_path_join(&out->module->arena, folder, name), out->text.items, out->text.count, err);
    rk_array_free(&out->text);
    rk_map_free(&out->numbers);
    out->next_name = 0;
    return is_saved;
}

static void emit_header(gen_output *out) {
    const gen_module *module = out->module;
    rk_text_printf(&out->text, "%s#pragma once\n#include <retick/module.h>\n\nextern RK_API const rk_module %s;\n\n",
                   banner, module->name);
    for (size_t i = 0; i < module->types.count; i++) {
        const gen_type *type = module->types.items[i];
        if (type->role == RK_ROLE_VIEW) {
            continue;
        }
        rk_text_printf(&out->text, "#ifndef RK_DEFAULTS_%s\n", type->name);
        gen_emit_line_mark(out, type->place);
        rk_text_printf(&out->text, "#define RK_DEFAULTS_%s ", type->name);
        for (size_t j = 0; j < type->defaults.count; j++) {
            gen_emit_default(out, &type->defaults.items[j]);
        }
        rk_text_append(&out->text, "\n#endif\n");
    }
}

const char *gen_symbol(gen_module *module, const char *kind, const gen_definition *function) {
    return rk_arena_format(&module->arena, "%s_%s_%zu_%s_", module->name, kind,
                           (size_t)(function->unit - module->units), function->name);
}

/// Defines `KINDs`, a list of the things of `type` that the sources' generated files define. It empties `symbols`.
static void emit_module_list(gen_output *out, const char *type, const char *kind, rk_strings *symbols) {
    rk_text *text = &out->text;
    for (size_t i = 0; i < symbols->count; i++) {
        rk_text_printf(text, "extern %s %s;\n", type, symbols->items[i]);
    }
    rk_text_printf(text, "static %s *const %ss[] = {\n", type, kind);
    for (size_t i = 0; i < symbols->count; i++) {
        rk_text_printf(text, "    &%s,\n", symbols->items[i]);
    }
    rk_text_append(text, "    NULL};\n");
    rk_array_free(symbols);
}

static void emit_system_list(gen_output *out, const char *type, const char *kind, const gen_systems *systems) {
    rk_strings symbols = {0};
    for (size_t i = 0; i < systems->count; i++) {
        rk_array_push(&symbols, gen_symbol(out->module, kind, systems->items[i]->function));
    }
    emit_module_list(out, type, kind, &symbols);
}

static void emit_setup_list(gen_output *out) {
    rk_strings symbols = {0};
    for (size_t i = 0; i < out->module->setups.count; i++) {
        rk_array_push(&symbols, gen_symbol(out->module, "setup", out->module->setups.items[i].function));
    }
    emit_module_list(out, "rk_setup", "setup", &symbols);
}

static void emit_module(gen_output *out) {
    const gen_module *module = out->module;
    rk_text *text = &out->text;
    rk_text_printf(text, "%s#include \"%s.h\"\n\n", banner, module->name);
    for (size_t i = 0; i < module->types.count; i++) {
        gen_emit_type_declaration(out, module->types.items[i]->name);
    }
    rk_text_append(text, "\nstatic const rk_type *const types[] = {\n");
    for (size_t i = 0; i < module->types.count; i++) {
        if (module->types.items[i]->home && !module->types.items[i]->is_borrowed) {
            rk_text_printf(text, "    &rk_type_%s,\n", module->types.items[i]->name);
        }
    }
    rk_text_append(text, "    NULL};\n");
    emit_system_list(out, "const rk_system", "system", &module->systems);
    emit_system_list(out, "const rk_frame_system", "frame_system", &module->frame_systems);
    emit_setup_list(out);
    emit_system_list(out, "const rk_tick_hook", "hook", &module->hooks);
    if (module->stepper != NULL) {
        rk_text_printf(text, "extern const rk_stepper %s;\n", module->stepper);
    }
    rk_text_printf(text, "const rk_module %s = {RK_MODULE_FORMAT, \"%s\", types, systems, frame_systems, setups, hooks",
                   module->name, module->name);
    if (module->stepper != NULL) {
        rk_text_printf(text, ", &%s", module->stepper);
    }
    rk_text_append(text, "};\n");
}

/// The tables' members have everyday names, which a script may have defined as macros: `#define size 16`.
static void emit_undefs(gen_output *out) {
    static const char *const members[] = {
        "name",   "type",     "offset",  "unit",   "header",  "id",     "kind",    "role",    "tier",      "size",
        "file",   "line",     "count",   "fields", "element", "from",   "column",  "order",   "every",     "columns",
        "shared", "before",   "after",   "system", "phase",   "modes",  "call",    "service", "writes",    "parameters",
        "items",  "defaults", "purpose", "pauses", "waits",   "badges", "subject", "lookups", "behaviour", "message"};
    for (size_t i = 0; i < RK_COUNT(members); i++) {
        rk_text_printf(&out->text, "#undef %s\n", members[i]);
    }
}

static void emit_unit(gen_output *out, const gen_unit *unit) {
    const gen_module *module = out->module;
    rk_text *text = &out->text;
    // The C library reads its feature macros at the first #include, which is the engine's.
    rk_text_printf(text, "%s%s#include \"%s.h\"\n#include <retick/generated.h>\n", banner,
                   unit->feature_macros ? unit->feature_macros : "", module->name);
    rk_text_append(text, "#pragma GCC diagnostic ignored \"-Wmissing-prototypes\"\n");
    if (unit->file->copy) {
        rk_text_printf(text, "#include \"%s\"\n", unit->file->copy);
    } else {
        rk_text_printf(text, "#include <%s>\n", unit->file->path + strlen(module->engine_folder) + 1);
    }
    emit_undefs(out);
    rk_text_append(text, "RK_GENERATED_CODE_FOLLOWS_\n");
    for (size_t i = 0; i < module->types.count; i++) {
        if (module->types.items[i]->home == unit) {
            gen_emit_type(out, module->types.items[i]);
        }
    }
    for (size_t i = 0; i < module->systems.count; i++) {
        if (module->systems.items[i]->function->unit == unit) {
            gen_emit_system(out, i);
        }
    }
    for (size_t i = 0; i < module->frame_systems.count; i++) {
        if (module->frame_systems.items[i]->function->unit == unit) {
            gen_emit_frame_system(out, i);
        }
    }
    for (size_t i = 0; i < module->hooks.count; i++) {
        if (module->hooks.items[i]->function->unit == unit) {
            gen_emit_hook(out, i);
        }
    }
    for (size_t i = 0; i < module->setups.count; i++) {
        if (module->setups.items[i].function->unit == unit) {
            gen_emit_setup(out, i);
        }
    }
}

static int compare_edits(const void *left, const void *right) {
    const gen_edit *a = left;
    const gen_edit *b = right;
    if (a->begin != b->begin) {
        return a->begin < b->begin ? -1 : 1;
    }
    return a->rank != b->rank ? (a->rank > b->rank) - (a->rank < b->rank) : strcmp(a->text, b->text);
}

static void emit_copy(gen_output *out, gen_file *file) {
    emit_line_directive(out, file->name, 1);
    if (file->edits.count > 0) {
        qsort(file->edits.items, file->edits.count, sizeof(gen_edit), compare_edits);
    }
    size_t done = file->size >= 3 && rk_starts_with(file->text, "\xef\xbb\xbf") ? 3 : 0;
    for (size_t i = 0; i < file->edits.count; i++) {
        const gen_edit *edit = &file->edits.items[i];
        // Each source that includes a header, and each use of a macro's argument, asks for the same edit.
        if (edit->begin < done || (i > 0 && compare_edits(edit, edit - 1) == 0)) {
            continue;
        }
        rk_text_append_bytes(&out->text, file->text + done, edit->begin - done);
        rk_text_append(&out->text, edit->text);
        done = edit->end;
    }
    rk_text_append_bytes(&out->text, file->text + done, file->size - done);
    rk_text_append(&out->text, "\n\n");
}

bool gen_write(gen_module *module, const char *folder, rk_error *err) {
    gen_output out = {.module = module};
    rk_arena *arena = &module->arena;
    bool is_saved = true;
    for (size_t i = 0; is_saved && i < module->files.count; i++) {
        gen_file *file = module->files.items[i];
        if (file->copy && file->text) {
            emit_copy(&out, file);
            is_saved = save(&out, folder, file->copy, err);
        }
    }
    for (size_t i = 0; is_saved && i < module->unit_count; i++) {
        emit_unit(&out, &module->units[i]);
        is_saved = save(&out, folder, rk_arena_format(arena, "%s_%zu.c", module->name, i), err);
    }
    if (is_saved) {
        emit_module(&out);
        is_saved = save(&out, folder, rk_arena_format(arena, "%s.c", module->name), err);
    }
    if (is_saved) {
        emit_header(&out);
        is_saved = save(&out, folder, rk_arena_format(arena, "%s.h", module->name), err);
    }
    return is_saved;
}

static void append_make_path(rk_text *text, const char *path) {
    for (; *path; path++) {
        if (strchr(" #$", *path)) {
            rk_text_append(text, *path == '$' ? "$" : "\\");
        }
        rk_text_append_bytes(text, path, 1);
    }
}

bool gen_write_depfile(gen_module *module, const char *folder, const char *path, rk_error *err) {
    rk_text text = {0};
    append_make_path(&text, rk_arena_format(&module->arena, "%s/%s.h", folder, module->name));
    rk_text_append(&text, ":");
    for (size_t i = 0; i < module->files.count; i++) {
        const gen_file *file = module->files.items[i];
        if (!file->is_system) {
            rk_text_append(&text, " \\\n ");
            append_make_path(&text, file->path);
        }
    }
    rk_text_append(&text, "\n");
    const bool is_saved = rk_write_file(path, text.items, text.count, err);
    rk_array_free(&text);
    return is_saved;
}
