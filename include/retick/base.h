#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define RK_VERSION "0.1.0"

/// Exported from the engine, so that a game's script library can reach it. On Windows the linker sees to that.
#ifdef _WIN32
#define RK_API
#else
#define RK_API __attribute__((visibility("default")))
#endif
/// Inlined at every optimisation level: a call left inside a system's loop keeps that loop scalar.
#define RK_INLINE static inline __attribute__((always_inline, unused))
/// Has the compiler check a printf-style format. Both positions count from 1.
#ifdef _WIN32
#define RK_PRINTF(format_at, arguments_at) __attribute__((format(gnu_printf, format_at, arguments_at)))
#else
#define RK_PRINTF(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))
#endif
/// The length of an array whose size the compiler knows.
#define RK_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/// Leaves `text` on a declaration for the generator. No compiler sees it.
#ifdef RK_GENERATOR
#define RK_MARK(text) __attribute__((annotate("rk:" text)))
#else
#define RK_MARK(text)
#endif

/// An engine function that ticks may call although the generator cannot see its body.
#define RK_TICK_SAFE RK_MARK("tick_safe")
/// On the declaration of an outside function: you vouch that it is deterministic and keeps no state, so ticks may call
/// it.
#define RK_TRUSTED RK_MARK("trusted")
/// A function whose calls give other results when their order changes, such as a random draw.
#define RK_ORDERED RK_MARK("ordered")
/// A struct that documents write as a list, `[x, y]`, rather than as an object.
#define RK_TUPLE RK_MARK("tuple")
