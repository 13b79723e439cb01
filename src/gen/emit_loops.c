#include "gen/emit.h"
#include "gen/tree.h"

// A loop is a kernel, whose columns are `restrict` parameters, and a span function that unpacks a batch for it.
// Every local's name starts with rk_ and ends with an underscore, so that none hides one of the maker's.

/// Beyond this many bytes, copying what a loop reads of a resource costs more than vectorising can win back.
enum { MAX_RESOURCE_COPY = 1024 };
/// Inlining every call grows exponentially with the depth of the helpers. Past this, the compiler chooses what to
/// inline.
enum { MAX_FLATTENED_NODES = 50000 };

/// An array that the kernel takes: a column, or a reduction's shares.
typedef struct lane {
    const char *type, *name, *source;
    const char *member; ///< Where a row's value goes in the kernel's locals. NULL if the row is used where it lies.
    bool is_array, loads, stores;
} lane;

typedef struct loop {
    gen_output *out;
    const gen_system *system;
    const char *prefix;
    RK_ARRAY(lane) lanes;
    rk_text setup;     ///< Before the first row.
    rk_text row_setup; ///< After a row's loads.
    rk_text arguments;
    size_t shared_count;
    const char *tiles; ///< The kernel's copy of `rk_tiles`, if it takes that.
    bool can_probe, flattens;
} loop;

#define FORMAT(plan, ...) rk_arena_format(&(plan)->out->module->arena, __VA_ARGS__)

static void add_column(loop *plan, const char *type, const char *member, const gen_type *leaf, bool writes) {
    const lane column = {.type = type,
                         .name = FORMAT(plan, "rk_column_%zu_", plan->lanes.count),
                         .source = FORMAT(plan, "columns[%zu]", plan->lanes.count),
                         .member = member,
                         .is_array = leaf->kind == RK_KIND_ARRAY,
                         .loads = member != NULL,
                         .stores = writes};
    rk_array_push(&plan->lanes, column);
    plan->can_probe = plan->can_probe && !(writes && (column.is_array || !member));
}

/// Declared outside the row loop, so that a large struct is zeroed once rather than for each row.
static void declare_local(loop *plan, const gen_type *type, const char *local) {
    rk_text_printf(&plan->setup, "    RK_UNZEROED_ %s %s;\n    __builtin_memset(&%s, 0, sizeof %s);\n", type->name,
                   local, local, local);
}

static const char *plan_component(loop *plan, const gen_parameter *parameter, const char *local) {
    const gen_type *type = parameter->type;
    const gen_type *first = type->leaves[0].type;
    const bool is_one_array = type->leaf_count == 1 && first->kind == RK_KIND_ARRAY && first->size == type->size;
    if (gen_is_stored_whole(type) || (is_one_array && parameter->access[0] != 0)) {
        add_column(plan, type->name, NULL, first, gen_column_access(parameter, 0) & GEN_WRITES);
        return FORMAT(plan, "&rk_column_%zu_[rk_row_]", plan->lanes.count - 1);
    }
    declare_local(plan, type, local);
    for (size_t i = 0; i < type->leaf_count; i++) {
        const gen_leaf *leaf = &type->leaves[i];
        if (parameter->access[i] != 0) {
            add_column(plan, FORMAT(plan, "RK_MEMBER_TYPE_(%s, %s)", type->name, leaf->path),
                       FORMAT(plan, "%s.%s", local, leaf->path), leaf->type, parameter->access[i] & GEN_WRITES);
        }
    }
    return FORMAT(plan, "&%s", local);
}

static size_t bytes_used(const gen_parameter *parameter) {
    size_t bytes = 0;
    for (size_t i = 0; i < parameter->type->leaf_count; i++) {
        bytes += parameter->access[i] != 0 ? parameter->type->leaves[i].type->size : 0;
    }
    return bytes;
}

/// A resource that the loop only reads is copied, which shows the compiler that no store to a column changes it.
static const char *plan_shared(loop *plan, const gen_parameter *parameter, const char *local) {
    const gen_type *type = parameter->type;
    const size_t number = plan->shared_count++;
    rk_text_printf(&plan->setup, "    %s *const rk_shared_%zu_ = rk_batch_->shared[%zu];\n", type->name, number,
                   number);
    plan->can_probe = plan->can_probe && !gen_writes_shared(parameter);
    if (type->role == RK_ROLE_VIEW && strcmp(type->name, "rk_tiles") == 0) {
        rk_text_printf(&plan->setup, "    rk_tiles %s = *rk_shared_%zu_;\n", local, number);
        plan->tiles = local;
        return FORMAT(plan, "&%s", local);
    }
    if (type->role == RK_ROLE_VIEW || gen_writes_shared(parameter) ||
        (!parameter->is_reduced && bytes_used(parameter) > MAX_RESOURCE_COPY)) {
        return FORMAT(plan, "rk_shared_%zu_", number);
    }
    declare_local(plan, type, local);
    for (size_t i = 0; i < type->leaf_count; i++) {
        const gen_leaf *leaf = &type->leaves[i];
        if (parameter->access[i] != 0) {
            rk_text_printf(&plan->setup,
                           leaf->type->kind == RK_KIND_ARRAY ? "    RK_COPY_(%s.%s, rk_shared_%zu_->%s);\n"
                                                             : "    %s.%s = rk_shared_%zu_->%s;\n",
                           local, leaf->path, number, leaf->path);
        }
    }
    return FORMAT(plan, "&%s", local);
}

static const char *neutral_value(loop *plan, const gen_type *type, rk_reduce_op op) {
    if (op == RK_REDUCE_SUM || (op == RK_REDUCE_MAX && type->kind == RK_KIND_UINT)) {
        return "0";
    }
    if (type->kind == RK_KIND_FLOAT) {
        return op == RK_REDUCE_MIN ? "__builtin_inff()" : "-__builtin_inff()";
    }
    return FORMAT(plan, "%sINT%zu_%s", type->kind == RK_KIND_UINT ? "U" : "", type->size * 8,
                  op == RK_REDUCE_MIN ? "MAX" : "MIN");
}

static void plan_reduction(loop *plan, size_t index) {
    const gen_reduction *reduction = &plan->system->reductions[index];
    const gen_leaf *leaf = &plan->system->parameters[reduction->parameter].type->leaves[reduction->leaf];
    const lane shares = {.type = leaf->type->name,
                         .name = FORMAT(plan, "rk_shares_%zu_", index),
                         .source = FORMAT(plan, "shares[%zu]", index),
                         .member = FORMAT(plan, "rk_data_%zu_.%s", reduction->parameter, leaf->path),
                         .stores = true};
    rk_array_push(&plan->lanes, shares);
    rk_text_printf(&plan->row_setup, "        %s = %s;\n", shares.member,
                   neutral_value(plan, leaf->type, reduction->op));
}

static const char *plan_parameter(loop *plan, size_t index) {
    const gen_parameter *parameter = &plan->system->parameters[index];
    const char *local = FORMAT(plan, "rk_data_%zu_", index);
    switch (parameter->kind) {
    case GEN_PARAMETER_COMPONENT:
        return plan_component(plan, parameter, local);
    case GEN_PARAMETER_RESOURCE:
    case GEN_PARAMETER_VIEW:
        return plan_shared(plan, parameter, local);
    case GEN_PARAMETER_TICK:
        rk_text_append(&plan->setup, "    rk_tick rk_tick_ = *rk_batch_->tick;\n");
        rk_text_append(&plan->row_setup, "        rk_tick_.engine.commands = &rk_commands_;\n");
        return "&rk_tick_";
    case GEN_PARAMETER_RNG:
        rk_text_append(&plan->setup, "    const uint64_t rk_key_ = rk_batch_->rng_key;\n");
        rk_text_append(&plan->row_setup, "        rk_rng rk_rng_ = rk_rng_for(rk_key_, rk_entity_);\n");
        return "&rk_rng_";
    case GEN_PARAMETER_COMMANDS:
        return "&rk_commands_";
    default:
        break;
    }
    return "rk_entity_";
}

static void emit_loads(const loop *plan) {
    for (size_t i = 0; i < plan->lanes.count; i++) {
        const lane *column = &plan->lanes.items[i];
        if (column->loads) {
            rk_text_printf(&plan->out->text,
                           column->is_array ? "        RK_COPY_(%s, %s[rk_row_]);\n" : "        %s = %s[rk_row_];\n",
                           column->member, column->name);
        }
    }
}

static void emit_stores(const loop *plan, bool probes) {
    rk_text *text = &plan->out->text;
    for (size_t i = 0; i < plan->lanes.count; i++) {
        const lane *column = &plan->lanes.items[i];
        if (!column->stores || !column->member) {
            continue;
        }
        if (column->is_array) {
            rk_text_printf(text, "        RK_COPY_(%s[rk_row_], %s);\n", column->name, column->member);
        } else if (probes && column->loads) {
            rk_text_printf(text, "        RK_STORE_UNLESS_WANTED_(%s[rk_row_], %s);\n", column->name, column->member);
        } else {
            rk_text_printf(text, "        %s[rk_row_] = %s;\n", column->name, column->member);
        }
    }
}

static void emit_rows(const loop *plan, bool probes) {
    rk_text *text = &plan->out->text;
    rk_text_append(text, "    for (size_t rk_row_ = 0; rk_row_ < rk_count_; rk_row_++) {\n");
    rk_text_printf(text, "        RK_START_ROW_(%s);\n", probes ? "true" : "false");
    emit_loads(plan);
    rk_text_printf(text, "%s        (%s)(%s);\n", rk_text_string(&plan->row_setup), plan->system->function->name,
                   rk_text_string(&plan->arguments));
    emit_stores(plan, probes);
    if (probes) {
        rk_text_append(text, "        RK_FLAG_ROW_();\n");
    }
    rk_text_append(text, "    }\n    return rk_any_;\n");
}

static void emit_kernel(const loop *plan, const char *variant, const char *attributes, bool probes) {
    rk_text *text = &plan->out->text;
    const bool is_hot = probes == plan->can_probe;
    rk_text_append(text, plan->flattens ? "RK_FLATTENED_ " : "");
    rk_text_printf(text, "%s static uint32_t %s%s_kernel(RK_KERNEL_PARAMETERS_", attributes, plan->prefix, variant);
    for (size_t i = 0; i < plan->lanes.count; i++) {
        rk_text_printf(text, ",\n        %s *restrict %s", plan->lanes.items[i].type, plan->lanes.items[i].name);
    }
    rk_text_printf(text, ") {\n%s", rk_text_string(&plan->setup));
    rk_text_append(text, "    rk_outbox *const rk_outbox_ = rk_batch_->outbox;\n"
                         "    uint32_t rk_any_ = 0;\n");
    // Neither compiler would move the test out of so long a loop, and rectangles need half the work of other cells.
    if (plan->tiles != NULL && is_hot) {
        rk_text_printf(text, "    if (rk_tiles_show_rectangles_(&%s)) {\n", plan->tiles);
        emit_rows(plan, probes);
        rk_text_append(text, "    }\n");
    }
    emit_rows(plan, probes);
    rk_text_append(text, "}\n");

    rk_text_printf(text, "static uint32_t %s%s_span(RK_SPAN_PARAMETERS_) {\n", plan->prefix, variant);
    rk_text_printf(text, "    return %s%s_kernel(RK_KERNEL_ARGUMENTS_", plan->prefix, variant);
    for (size_t i = 0; i < plan->lanes.count; i++) {
        rk_text_printf(text, ",\n        (%s *)rk_batch_->%s + rk_first_", plan->lanes.items[i].type,
                       plan->lanes.items[i].source);
    }
    rk_text_append(text, ");\n}\n");
}

static void emit_variant(const loop *plan, const char *variant, const char *attributes) {
    rk_text *text = &plan->out->text;
    emit_kernel(plan, variant, attributes, plan->can_probe);
    rk_text_printf(text, "static void %s%s(const rk_batch *rk_batch_) {\n", plan->prefix, variant);
    if (plan->can_probe) {
        rk_text_printf(text, "    rk_run_probing_(rk_batch_, %s%s_span, %sexact_span);\n}\n", plan->prefix, variant,
                       plan->prefix);
    } else {
        rk_text_printf(text, "    rk_run_plainly_(rk_batch_, %s%s_span);\n}\n", plan->prefix, variant);
    }
}

void gen_emit_loops(gen_output *out, const gen_system *system, const char *prefix) {
    loop plan = {.out = out, .system = system, .prefix = prefix, .can_probe = system->speaks && !system->has_finding};
    plan.flattens = gen_inlined_size(out->module, system->function, MAX_FLATTENED_NODES) <= MAX_FLATTENED_NODES;
    for (size_t i = 0; i < system->parameter_count; i++) {
        rk_text_printf(&plan.arguments, "%s%s", i > 0 ? ", " : "", plan_parameter(&plan, i));
    }
    for (size_t i = 0; i < system->reduction_count; i++) {
        plan_reduction(&plan, i);
    }
    if (plan.can_probe) {
        emit_kernel(&plan, "exact", "RK_KERNEL_", false);
    }
    emit_variant(&plan, "baseline", "RK_KERNEL_");
    rk_text_append(&out->text, "#if RK_HAS_AVX2_\n");
    emit_variant(&plan, "avx2", "RK_AVX2_KERNEL_");
    rk_text_append(&out->text, "#endif\n");
    rk_array_free(&plan.lanes);
    rk_array_free(&plan.setup);
    rk_array_free(&plan.row_setup);
    rk_array_free(&plan.arguments);
}
