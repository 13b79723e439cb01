#include "gen/library.h"

// Each list has a space before and after every name.

/// IEEE 754 or C fixes their results. Each also comes with an `f`.
static const char exact_maths[] =
    " sqrt fabs floor ceil trunc round rint nearbyint fmod remainder copysign ldexp frexp "
    "modf scalbn nextafter fdim inf nan huge_val signbit isnan isinf ";
static const char exact[] =
    " memcpy memmove memset memcmp memchr strlen strnlen strcmp strncmp strcpy strncpy strcat strncat strchr strrchr "
    "strstr strspn strcspn strpbrk abs labs llabs imaxabs div ldiv lldiv bsearch ffs isinf_sign isfinite isnormal "
    "fpclassify isgreater isgreaterequal isless islessequal islessgreater isunordered ";
/// Only with the prefix __builtin_.
static const char exact_builtins[] =
    " expect expect_with_probability unreachable trap assume prefetch constant_p popcount popcountl popcountll parity "
    "parityll clz clzl clzll ctz ctzl ctzll ffsll bswap16 bswap32 bswap64 add_overflow sub_overflow mul_overflow "
    "sadd_overflow ssub_overflow smul_overflow uadd_overflow usub_overflow umul_overflow va_start va_end va_copy ";
/// From inline functions of the system's headers.
static const char exact_helpers[] = " __bswap_16 __bswap_32 __bswap_64 ";

typedef struct family {
    const char *names;
    rk_gen_code code;
    const char *cause, *remedy;
} family;

static const family families[] = {
    {" time clock clock_gettime gettimeofday timespec_get times localtime localtime_r gmtime gmtime_r mktime sleep "
     "usleep nanosleep __rdtsc readcyclecounter ",
     RK_CODE_TICK_CLOCK, "depends on the clock, which differs between machines and on a re-run",
     "count time with `tick->number` and `tick->dt`"},
    {" rand srand rand_r random srandom drand48 erand48 lrand48 mrand48 srand48 arc4random arc4random_uniform "
     "getrandom getentropy ",
     RK_CODE_TICK_RAND, "draws numbers that no other machine or re-run would draw",
     "take `rk_rng *rng` and use rk_rng_range, rk_rng_int or rk_rng_chance"},
    {" printf fprintf vprintf vfprintf dprintf puts fputs putchar putc fputc perror fflush scanf fscanf getchar getc "
     "fgetc fgets getline fopen freopen fclose fread fwrite fseek ftell rewind remove rename open close read write "
     "getenv system popen socket send recv ",
     RK_CODE_TICK_IO, "does input or output, which a rollback would repeat",
     "use rk_log(tick, ...) for messages, and keep data in components"},
    {" __assert_fail __assert __assert_rtn ", RK_CODE_TICK_IO,
     "(from `assert`) ends the game, even on a mispredicted tick", "use rk_assert(tick, condition, ...)"},
    {" malloc calloc realloc reallocarray free aligned_alloc posix_memalign strdup strndup asprintf alloca mmap "
     "munmap ",
     RK_CODE_TICK_ALLOCATION, "manages memory that a rollback cannot restore",
     "use a local array, or an array in a component or resource"},
    {" qsort ", RK_CODE_TICK_UNSEEN_FUNCTION, "orders equal items differently on each system",
     "write the sort in a script"},
    {" sprintf snprintf vsprintf vsnprintf sscanf strtod strtof atof __ctype_b_loc toupper tolower ",
     RK_CODE_TICK_UNSEEN_FUNCTION, "depends on the locale", "keep numbers in components, and make text outside ticks"},
};

/// libm's inexact functions, without the `f`, and what to use instead.
static const char *const twins[][2] = {
    {" sin ", "rk_sin"},
    {" cos ", "rk_cos"},
    {" tan ", "rk_tan"},
    {" asin ", "rk_asin"},
    {" acos ", "rk_acos"},
    {" atan2 ", "rk_atan2"},
    {" atan ", "rk_atan2(x, 1)"},
    {" sincos ", "rk_sin and rk_cos"},
    {" exp expm1 sinh cosh tanh ", "rk_exp"},
    {" log log10 log1p asinh acosh atanh ", "rk_ln"},
    {" log2 ", "rk_log2"},
    {" pow exp2 exp10 cbrt ", "rk_pow"},
    {" hypot ", "rk_vec2_length"},
    {" fmin ", "rk_min"},
    {" fmax ", "rk_max"},
    {" fma ", "`a * b + c`"},
    {" lround llround lrint llrint ", "`(int32_t)rk_round(x)`"},
    {" erf erfc tgamma lgamma j0 j1 y0 y1 ", "a table or a polynomial"},
};

static bool lists(gen_module *module, const char *names, const char *name) {
    return strstr(names, rk_arena_format(&module->arena, " %s ", name)) != NULL;
}

static bool lists_variant(gen_module *module, const char *names, const char *name, const char *endings) {
    const size_t length = strlen(name);
    return lists(module, names, name) || (length > 1 && strchr(endings, name[length - 1]) &&
                                          lists(module, names, gen_trimmed(module, name, length - 1)));
}

gen_verdict gen_judge_function(gen_module *module, const char *name) {
    const bool is_builtin = rk_starts_with(name, "__builtin_");
    name += is_builtin ? strlen("__builtin_") : 0;
    if (lists_variant(module, exact_maths, name, "f") || lists(module, exact, name) ||
        lists(module, is_builtin ? exact_builtins : exact_helpers, name)) {
        return (gen_verdict){.is_known = true, .is_safe = true};
    }
    if (rk_starts_with(name, "rk_world_") || rk_starts_with(name, "rk_query_") || rk_starts_with(name, "rk_rows_")) {
        return (gen_verdict){true, false, RK_CODE_SYSTEM_USES_WORLD, "reaches into the world while other systems run",
                             "take what the system needs as parameters, and make changes through `rk_commands *`"};
    }
    for (size_t i = 0; i < RK_COUNT(families); i++) {
        if (lists(module, families[i].names, name)) {
            return (gen_verdict){true, false, families[i].code, families[i].cause, families[i].remedy};
        }
    }
    for (size_t i = 0; i < RK_COUNT(twins); i++) {
        if (lists_variant(module, twins[i][0], name, "fl")) {
            return (gen_verdict){true, false, RK_CODE_TICK_LIBM, "gives different bits on different machines",
                                 rk_arena_format(&module->arena, "use %s", twins[i][1])};
        }
    }
    return (gen_verdict){is_builtin, false, RK_CODE_TICK_UNSEEN_FUNCTION,
                         "has no body that can be checked for determinism",
                         "write it in a script, call it from a frame system, or declare it RK_TRUSTED"};
}
