#pragma once
#include "toolchain/code.h"

/// Loads a module's library, after the files in `needed`, and adds them to the code's `libraries`. Even if another
/// game in this process has the same library, this one gets variables of its own. `needed` may be NULL.
rk_library *rk_load_module_library(rk_project_code *code, const char *project_folder, const char *path,
                                   const char *const *needed, rk_error *err);
/// Closes all but the first `kept` of the code's `libraries`.
void rk_close_libraries(rk_project_code *code, size_t kept);
/// Reports each type of the loaded plugins that `module` declares again, or that its library has laid out otherwise.
bool rk_check_shared_types(const rk_project_code *code, rk_library *library, const rk_module *module, rk_place place,
                           rk_report *report);
