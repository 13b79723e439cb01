#pragma once
#include <retick/error.h>

#ifdef _WIN32
#define RK_LIBRARY_ENDING ".dll"
#else
#define RK_LIBRARY_ENDING ".so"
#endif

/// A shared library loaded into this process.
typedef struct rk_library rk_library;

/// Resolves every symbol at once, so that a missing one fails here rather than in the middle of a game.
rk_library *rk_library_open(const char *path, rk_error *err);
/// Whether this process has the library loaded, so that opening it again would share its variables.
bool rk_library_is_open(const char *path);
/// Returns the address of exported data, or NULL.
const void *rk_library_find(rk_library *library, const char *name);
/// The shared library that holds the engine, as the loader names it. Otherwise the program as it was started, or NULL.
const char *rk_library_of_engine(void);
void rk_library_close(rk_library *library);
