#include "runtime/importers.h"

#include "runtime/data.h"
#include "runtime/prefab_import.h"
#include <string.h>

rk_runtime_importers rk_runtime_importers_for(rk_game_types *types) {
    rk_runtime_importers importers = {0};
    importers.items[importers.count++] = rk_data_importer(types);
    importers.items[importers.count++] = rk_prefab_importer(types);
    return importers;
}

const rk_type *rk_game_types_find(const rk_game_types *types, const char *name) {
    for (size_t i = 0; i < types->count; i++) {
        if (types->types[i]->name && strcmp(types->types[i]->name, name) == 0) {
            return types->types[i];
        }
    }
    return NULL;
}
