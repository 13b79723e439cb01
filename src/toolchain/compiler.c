#include "base/hash.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "toolchain/build.h"

/// Before CFLAGS, which may change them. With DWARF 5, addr2line 2.40 gives the wrong file for a crash.
static const char usual_flags[] = "-std=gnu11 -O3 -gdwarf-4 -g1 -pipe -Wall -Wno-override-init -Wno-missing-braces "
                                  "-Wno-unused-function -Wno-misleading-indentation";
/// After CFLAGS, so that they win. The second line is that of cmake/SameBits.cmake.
static const char fixed_flags[] =
    "-fPIC -fvisibility=hidden -fno-short-enums -fdiagnostics-color=never -fmessage-length=0 "
    "-fno-fast-math -ffp-contract=off -fno-trapping-math -fno-math-errno -fwrapv -fsigned-char -fno-strict-aliasing "
    "-ftrivial-auto-var-init=zero -Werror=implicit-function-declaration -Werror=incompatible-pointer-types";
/// Everyday words that a script may name a function. A compiler would warn, and assume that its `exit` never returns.
static const char free_name_flags[] =
    "-fno-builtin-abort -fno-builtin-exit -fno-builtin-free -fno-builtin-index -fno-builtin-log -fno-builtin-exp "
    "-fno-builtin-pow -fno-builtin-gamma -fno-builtin-finite -fno-builtin-fork -fno-builtin-y0 -fno-builtin-y1 "
    "-fno-builtin-j0 -fno-builtin-j1";
static const char x86_flags[] = "-march=x86-64 -mno-avx -mfpmath=sse";
static const char windows_flags[] = "-Wa,-muse-unaligned-vector-move -D__USE_MINGW_ANSI_STDIO=1";
static const char arm_flags[] = "-march=armv8-a";
// The first keeps the bits the same. The rest give a column in bytes, and an error inside a macro at the line that uses
// it.
static const char gcc_flags[] =
    "-fno-tree-slp-vectorize -fno-diagnostics-show-caret -fdiagnostics-column-unit=byte -ftrack-macro-expansion=0";
static const char clang_flags[] = "-fno-caret-diagnostics -Qunused-arguments";
static const char old_clang_flags[] = "-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang";
/// No later flag undoes these: some link in code that changes the whole process's floating-point modes.
static const char *const dropped_flags[] = {
    "-ffast-math",
    "-funsafe-math-optimizations",
    "-fsingle-precision-constant",
    "-ffp-model=fast",
    "-fapprox-func",
    "-mdaz-ftz",
    "-fpack-struct",
};

enum { OLDEST_GCC = 12, CLANG_THAT_ZEROES_FREELY = 16 };

static const char *environment_or(const char *name, const char *otherwise) {
    const char *value = rk_environment(name);
    return value ? value : otherwise;
}

uint64_t rk_hash_compiler(uint64_t hash) {
    const char *const parts[] = {environment_or("CC", "cc"),
                                 environment_or("CFLAGS", ""),
                                 usual_flags,
                                 fixed_flags,
                                 free_name_flags,
                                 x86_flags,
                                 windows_flags,
                                 arm_flags};
    for (size_t i = 0; i < RK_COUNT(parts); i++) {
        hash = rk_hash_combine(hash, rk_hash_name(parts[i]));
    }
    return hash;
}

/// Splits at white space outside quotes. Nothing is expanded.
static void add_words(rk_arena *arena, rk_strings *words, const char *text) {
    static const char blanks[] = " \t\r\n";
    for (text += strspn(text, blanks); *text; text += strspn(text, blanks)) {
        char *word = RK_ARENA_NEW(arena, char, strlen(text) + 1);
        rk_array_push(words, word);
        for (char quote = '\0'; *text && (quote || !strchr(blanks, *text)); text++) {
            if (*text == quote) {
                quote = '\0';
            } else if (!quote && (*text == '"' || *text == '\'')) {
                quote = *text;
            } else {
                *word++ = *text;
            }
        }
    }
}

static bool is_dropped(const char *flag) {
    for (size_t i = 0; i < RK_COUNT(dropped_flags); i++) {
        if (strcmp(flag, dropped_flags[i]) == 0) {
            return true;
        }
    }
    return false;
}

static void add_makers_words(rk_arena *arena, rk_compiler *compiler, const char *text) {
    rk_strings words = {0};
    add_words(arena, &words, text);
    bool awaits_value = false;
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        const bool is_short = word[0] == '-' && word[1] && strchr("DUI", word[1]);
        const bool is_long = strcmp(word, "-isystem") == 0 || strcmp(word, "-iquote") == 0;
        if (is_short || is_long || awaits_value) {
            rk_array_push(&compiler->preprocessor, word);
        }
        awaits_value = is_long || (is_short && !word[2]);
        if (!is_dropped(word)) {
            rk_array_push(&compiler->command, strcmp(word, "-Ofast") == 0 ? "-O3" : word);
        }
    }
    rk_array_free(&words);
}

/// 0 if `macros`, the output of -dM, lacks `name`.
static long macro_value(rk_arena *arena, const rk_text *macros, const char *name) {
    const char *start = rk_arena_format(arena, "#define %s ", name);
    const char *found = strstr(rk_text_string(macros), start);
    return found ? strtol(found + strlen(start), NULL, 10) : 0;
}

static const char *program_of(const rk_script_build *build) {
    return build->desc->windows_engine ? RK_WINDOWS_COMPILER : environment_or("CC", "cc");
}

static bool list_macros(rk_script_build *build, const char *work, const rk_strings *program, rk_text *macros) {
    const char *empty = rk_path_join(&build->arena, work, "empty.c");
    rk_error err = {0};
    if (!rk_write_file(empty, "\n", 1, &err)) {
        return rk_report_add(&build->report, &err);
    }
    rk_strings command = {0};
    for (size_t i = 0; i < program->count; i++) {
        rk_array_push(&command, program->items[i]);
    }
    add_words(&build->arena, &command, "-dM -E");
    rk_array_push(&command, empty);
    rk_array_push(&command, NULL);
    int status = 0;
    const bool has_run = program->count > 0 && rk_process_run(command.items, macros, &status, NULL);
    rk_array_free(&command);
    return (has_run && status == 0) ||
           rk_report_error(&build->report, RK_CODE_BUILD_NO_COMPILER, (rk_place){0},
                           "the C compiler `%s` %s, and scripts need one; install %s", program_of(build),
                           has_run ? "does not work" : "cannot be started",
                           build->desc->windows_engine ? "gcc-mingw-w64-x86-64-posix"
                                                       : "gcc or clang, or name one in CC");
}

static bool add_flags(rk_script_build *build, rk_compiler *compiler, const rk_text *macros) {
    rk_arena *arena = &build->arena;
    const long clang = macro_value(arena, macros, "__clang_major__");
    if (clang == 0 && macro_value(arena, macros, "__GNUC__") < OLDEST_GCC) {
        return rk_report_error(&build->report, RK_CODE_BUILD_NO_COMPILER, (rk_place){0},
                               "the C compiler `%s` is neither clang nor gcc %d or later; name one of those in CC",
                               program_of(build), OLDEST_GCC);
    }
    add_words(arena, &compiler->command, usual_flags);
    add_makers_words(arena, compiler, environment_or("CFLAGS", ""));
    add_words(arena, &compiler->command, fixed_flags);
    add_words(arena, &compiler->command, free_name_flags);
    add_words(arena, &compiler->command, clang > 0 ? clang_flags : gcc_flags);
    add_words(arena, &compiler->command, clang > 0 && clang < CLANG_THAT_ZEROES_FREELY ? old_clang_flags : "");
    add_words(arena, &compiler->command, macro_value(arena, macros, "__x86_64__") ? x86_flags : "");
    add_words(arena, &compiler->command, macro_value(arena, macros, "__aarch64__") ? arm_flags : "");
    add_words(arena, &compiler->command, build->desc->windows_engine ? windows_flags : "");
    return true;
}

void rk_compiler_add_program(rk_script_build *build, rk_compiler *compiler) {
    const char *program = program_of(build);
    if (strchr(program, '/') && rk_path_kind_of(program) == RK_PATH_FILE) {
        rk_array_push(&compiler->command, program);
    } else {
        add_makers_words(&build->arena, compiler, program);
    }
}

bool rk_compiler_start(rk_script_build *build, const char *work, rk_compiler *compiler) {
    rk_compiler_add_program(build, compiler);
    rk_text macros = {0};
    const bool is_ready = list_macros(build, work, &compiler->command, &macros) && add_flags(build, compiler, &macros);
    rk_array_free(&macros);
    return is_ready;
}

void rk_compiler_free(rk_compiler *compiler) {
    rk_array_free(&compiler->command);
    rk_array_free(&compiler->preprocessor);
}
