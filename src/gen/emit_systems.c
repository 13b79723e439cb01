#include "gen/emit.h"

size_t gen_column_count(const gen_parameter *parameter) {
    if (parameter->kind != GEN_PARAMETER_COMPONENT) {
        return 0;
    }
    return gen_is_stored_whole(parameter->type) ? 1 : parameter->type->leaf_count;
}

static uint8_t access_to_any_leaf(const gen_parameter *parameter) {
    uint8_t access = 0;
    for (size_t i = 0; i < parameter->type->leaf_count; i++) {
        access |= parameter->access[i];
    }
    return access;
}

uint8_t gen_column_access(const gen_parameter *parameter, size_t column) {
    return gen_is_stored_whole(parameter->type) ? GEN_READS | access_to_any_leaf(parameter) : parameter->access[column];
}

bool gen_writes_shared(const gen_parameter *parameter) {
    return parameter->kind == GEN_PARAMETER_RESOURCE && !parameter->is_reduced &&
           (access_to_any_leaf(parameter) & GEN_WRITES);
}

static void emit_list(gen_output *out, const char *member, const char *item_type, const char *prefix, gen_names names) {
    if (names.count == 0) {
        return;
    }
    rk_text_printf(&out->text, ".%s = (const %s *const[]){", member, item_type);
    for (size_t i = 0; i < names.count; i++) {
        rk_text_printf(&out->text, "%s%s, ", prefix, names.items[i]);
    }
    rk_text_append(&out->text, "NULL}, ");
}

/// Writes the members `NAME` and `COUNT_NAME`, and releases `items`.
static void emit_table(gen_output *out, const char *start, const char *count_name, rk_text *items, size_t count) {
    if (count > 0) {
        rk_text_printf(&out->text, "%s{%s}, .%s = %zu, ", start, rk_text_string(items), count_name, count);
    }
    rk_array_free(items);
}

static void emit_columns(gen_output *out, const gen_system *system) {
    rk_text items = {0};
    size_t count = 0;
    for (size_t i = 0; i < system->parameter_count; i++) {
        const gen_parameter *parameter = &system->parameters[i];
        for (size_t column = 0; column < gen_column_count(parameter); column++) {
            const uint8_t access = gen_column_access(parameter, column);
            if (access != 0) {
                rk_text_printf(&items, "{&rk_type_%s, %zu, %s}, ", parameter->type->name, column,
                               access & GEN_WRITES ? "true" : "false");
                count++;
            }
        }
    }
    emit_table(out, ".columns = (const rk_column_use[])", "column_count", &items, count);
}

static void emit_shared(gen_output *out, const gen_system *system) {
    rk_text items = {0};
    size_t count = 0;
    for (size_t i = 0; i < system->parameter_count; i++) {
        const gen_parameter *parameter = &system->parameters[i];
        if (parameter->kind == GEN_PARAMETER_RESOURCE || parameter->kind == GEN_PARAMETER_VIEW) {
            rk_text_printf(&items, "{&rk_type_%s, %s}, ", parameter->type->name,
                           gen_writes_shared(parameter) ? "true" : "false");
            count++;
        } else if (parameter->kind == GEN_PARAMETER_COMMANDS) {
            rk_text_append(&out->text, ".has_commands = true, ");
        }
    }
    emit_table(out, ".shared = (const rk_shared_use[])", "shared_count", &items, count);
}

static void emit_reductions(gen_output *out, const gen_system *system) {
    static const char *const ops[] = {"SUM", "MIN", "MAX"};
    static const char *const kinds[] = {[RK_KIND_INT] = "INT", [RK_KIND_UINT] = "UINT", [RK_KIND_FLOAT] = "FLOAT"};
    rk_text items = {0};
    for (size_t i = 0; i < system->reduction_count; i++) {
        const gen_reduction *reduction = &system->reductions[i];
        const gen_type *type = system->parameters[reduction->parameter].type;
        const gen_leaf *leaf = &type->leaves[reduction->leaf];
        rk_text_printf(&items, "{&rk_type_%s, offsetof(%s, %s), RK_KIND_%s, sizeof(%s), RK_REDUCE_%s}, ", type->name,
                       type->name, leaf->path, kinds[leaf->type->kind], leaf->type->name, ops[reduction->op]);
    }
    emit_table(out, ".reductions = (const rk_reduction[])", "reduction_count", &items, system->reduction_count);
}

static void emit_whole_number_check(gen_output *out, const gen_system *system, const char *name, const char *value) {
    rk_arena *arena = &out->module->arena;
    gen_emit_check(out, system->mark_place, RK_CODE_MARK_BAD_VALUE,
                   rk_arena_format(arena, "(double)(int32_t)(%s) == (double)(%s)", value, value),
                   rk_arena_format(arena, "%s is not a whole number that fits in 32 bits; give one", name));
}

static void emit_type_declarations(gen_output *out, gen_names names) {
    for (size_t i = 0; i < names.count; i++) {
        gen_emit_type_declaration(out, names.items[i]);
    }
}

static void emit_preamble(gen_output *out, const gen_system *system) {
    emit_type_declarations(out, system->with);
    emit_type_declarations(out, system->without);
    emit_type_declarations(out, system->lookups);
    emit_whole_number_check(out, system, "order", system->order);
    emit_whole_number_check(out, system, "every", system->every);
    gen_emit_line_mark(out, system->mark_place);
}

/// The members of `rk_system` that both sides have.
static void emit_identity(gen_output *out, const gen_system *system) {
    rk_text_printf(&out->text, ".name = %s, .order = (int32_t)(%s), .every = (int32_t)(%s), ", system->name,
                   system->order, system->every);
    gen_emit_string_member(out, "file", system->place.file);
    rk_text_printf(&out->text, ".line = %u, .column = %u, ", system->place.line, system->place.column);
    emit_list(out, "with", "rk_type", "&rk_type_", system->with);
    emit_list(out, "without", "rk_type", "&rk_type_", system->without);
    emit_list(out, "lookups", "rk_type", "&rk_type_", system->lookups);
    rk_text_printf(&out->text, ".is_staggered = %d, .in_real_time = %d, ", system->is_staggered, system->in_real_time);
    emit_list(out, "before", "char", "", system->before);
    emit_list(out, "after", "char", "", system->after);
}

void gen_emit_system(gen_output *out, size_t index) {
    const gen_system *system = out->module->systems.items[index];
    const char *prefix = rk_arena_format(&out->module->arena, "rk_%s_loop_", system->function->name);
    gen_emit_line_mark(out, system->place);
    gen_emit_loops(out, system, prefix);
    emit_preamble(out, system);
    rk_text_printf(&out->text, "const rk_system %s = {", gen_symbol(out->module, "system", system->function));
    emit_identity(out, system);
    emit_columns(out, system);
    emit_shared(out, system);
    emit_reductions(out, system);
    rk_text_printf(&out->text, ".baseline = %sbaseline, .avx2 = RK_IF_AVX2_(%savx2)};\n", prefix, prefix);
}

static void emit_thunk(gen_output *out, const gen_system *system) {
    const char *name = system->function->name;
    gen_emit_line_mark(out, system->place);
    rk_text_printf(&out->text, "static void rk_%s_call_(void *const *rk_arguments_) { %s(", name, name);
    for (size_t i = 0; i < system->parameter_count; i++) {
        const gen_parameter_kind kind = system->parameters[i].kind;
        const char *by_value = kind == GEN_PARAMETER_PLAYER ? "*(const rk_player *)" : "";
        rk_text_printf(&out->text, "%s%srk_arguments_[%zu]", i > 0 ? ", " : "",
                       kind == GEN_PARAMETER_ENTITY ? "*(const rk_entity *)" : by_value, i);
    }
    rk_text_append(&out->text, "); }\n");
}

static void emit_parameters(gen_output *out, const gen_system *system) {
    static const char *const kinds[] = {[GEN_PARAMETER_COMPONENT] = "COMPONENT",
                                        [GEN_PARAMETER_RESOURCE] = "SHARED",
                                        [GEN_PARAMETER_VIEW] = "SHARED",
                                        [GEN_PARAMETER_ENTITY] = "ENTITY",
                                        [GEN_PARAMETER_FRAME] = "FRAME",
                                        [GEN_PARAMETER_SERVICE] = "SERVICE",
                                        [GEN_PARAMETER_MESSAGE] = "MESSAGE",
                                        [GEN_PARAMETER_EFFECT] = "EFFECT",
                                        [GEN_PARAMETER_TICK] = "TICK",
                                        [GEN_PARAMETER_COMMANDS] = "COMMANDS",
                                        [GEN_PARAMETER_RNG] = "RNG",
                                        [GEN_PARAMETER_PLAYER] = "PLAYER"};
    rk_text items = {0};
    for (size_t i = 0; i < system->parameter_count; i++) {
        const gen_parameter *parameter = &system->parameters[i];
        rk_text_printf(&items, "{.kind = RK_PARAMETER_%s", kinds[parameter->kind]);
        if (parameter->type) {
            rk_text_printf(&items, ", .type = &rk_type_%s, .writes = %d, .is_optional = %d", parameter->type->name,
                           !parameter->is_const, parameter->is_optional);
        } else if (parameter->service) {
            rk_text_printf(&items, ", .service = \"%s\"", parameter->service);
        }
        rk_text_append(&items, "}, ");
    }
    emit_table(out, ".parameters = (const rk_parameter[])", "parameter_count", &items, system->parameter_count);
}

void gen_emit_frame_system(gen_output *out, size_t index) {
    const gen_system *system = out->module->frame_systems.items[index];
    emit_thunk(out, system);
    emit_preamble(out, system);
    rk_text_printf(&out->text, "const rk_frame_system %s = {.system = {",
                   gen_symbol(out->module, "frame_system", system->function));
    emit_identity(out, system);
    rk_text_printf(&out->text, "}, .phase = (rk_phase)%d, .modes = %u, ", (int)system->phase, system->modes);
    emit_parameters(out, system);
    rk_text_printf(&out->text, ".call = rk_%s_call_};\n", system->function->name);
}

void gen_emit_hook(gen_output *out, size_t index) {
    const gen_system *system = out->module->hooks.items[index];
    emit_thunk(out, system);
    emit_preamble(out, system);
    rk_text_printf(&out->text, "const rk_tick_hook %s = {.system = {",
                   gen_symbol(out->module, "hook", system->function));
    emit_identity(out, system);
    rk_text_printf(&out->text, "}, .kind = (rk_hook_kind)%d, ", (int)system->hook->kind);
    if (system->behaviour) {
        rk_text_printf(&out->text, ".behaviour = &rk_type_%s, ", system->behaviour->name);
    }
    if (system->message) {
        rk_text_printf(&out->text, ".message = &rk_type_%s, ", system->message->name);
    }
    emit_parameters(out, system);
    rk_text_printf(&out->text, ".call = rk_%s_call_};\n", system->function->name);
}

void gen_emit_setup(gen_output *out, size_t index) {
    const gen_setup *setup = &out->module->setups.items[index];
    gen_emit_line_mark(out, setup->place);
    rk_text_printf(&out->text,
                   "bool %s(rk_builder *rk_builder_, rk_error *rk_err_) { return %s(rk_builder_, rk_err_); }\n",
                   gen_symbol(out->module, "setup", setup->function), setup->function->name);
}
