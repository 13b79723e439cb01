#include "gen/passes.h"

void gen_find_access(gen_module *module, gen_system *system) {
    (void)module;
    for (size_t i = 0; i < system->parameter_count; i++) {
        const gen_parameter *parameter = &system->parameters[i];
        if (parameter->type) {
            memset(parameter->access, parameter->is_const ? GEN_READS : GEN_READS | GEN_WRITES,
                   parameter->type->leaf_count);
        }
        system->speaks = system->speaks || parameter->kind == GEN_PARAMETER_COMMANDS;
    }
}
