#include "base/os/this_process.h"
#include "base/text.h"
#include "commands.h"
#include "toolchain/crash/supervisor.h"
#include "toolchain/testing/testing.h"
#include <stdio.h>

static const char help[] =
    "Usage:\n"
    "  retick new DIR [--template empty]         make a project that runs\n"
    "  retick edit [PROJECT] [--trust]           the editor; --trust runs the project's code without asking\n"
    "  retick run PROJECT [OPTIONS]              play a project\n"
    "  retick run MAP [OPTIONS]                  show a Tiled map\n"
    "  retick check PROJECT                      build the scripts, load every asset, report each problem\n"
    "  retick test PROJECT [--filter TEXT] [--junit FILE] [--bless] [--timeout T]\n"
    "              [--seed S] [--runs N] [--seconds T] [--ticks N] [--bots N]\n"
    "                                            run its C tests and replays, play bots, and compare hashes\n"
    "  retick assets PROJECT [--watch]           write and repair the .meta files that give assets their guids\n"
    "  retick assets PROJECT --dependencies ASSET\n"
    "  retick assets PROJECT --dependants ASSET  list the files that an asset uses, or those that use it\n"
    "  retick render FILE -o OUT.png             draw a whole map, or --frame N of an Aseprite file\n"
    "  retick convert MAP -o OUT                 save a Tiled map or tileset in the format that OUT's ending names\n"
    "  retick replay FILE --project PROJECT [--verify] [OPTIONS]\n"
    "                                            play a recording; --verify compares its hashes\n"
    "  retick why FILE --project PROJECT PATH [--tick N] [--count N]\n"
    "                                            the last changes of a field, such as player.Health.left\n"
    "  retick diff A [B] --project PROJECT [--other-project P2]\n"
    "                                            where two recordings, saves or versions of a game part\n"
    "  retick inspect SOCKET [REQUEST KEY=VALUE...]\n"
    "                                            ask or steer a game that runs with --inspect SOCKET\n"
    "  retick serve PROJECT --listen HOST:PORT --players N [OPTIONS]\n"
    "                                            host a match with no window, from when N players have joined\n"
    "  retick relay --listen HOST:PORT [--max-rooms N] [--max-peers N] [--max-joiners N] [--max-rate KIB]\n"
    "                                            give join codes, and carry matches for players behind NAT\n"
    "\n"
    "Options of run, replay and serve:\n"
    "  --headless               no window; as fast as it can\n"
    "  --watch                  with --headless: in real time, reloading what is saved, as a window does\n"
    "  --ticks N                stop after exactly N ticks\n"
    "  --until CONDITION        stop where it first holds, such as 'player.Health.left <= 0 or nan'\n"
    "  --hash                   at the end, print \"tick N hash H\"\n"
    "  --dump FILE              at the end, write the simulated state as a scene\n"
    "  --screenshot FILE        at the end, write the last frame as a PNG\n"
    "  --renderer NAME          vulkan, software or auto; render takes it too\n"
    "  --scene PATH|NAME        start in another scene\n"
    "  --param KEY=VALUE        a parameter of a named scene\n"
    "  --set KEY=VALUE          set an option, such as window.width=640\n"
    "  --profile FILE           at the end, write each step's and system's times, as text or .json\n"
    "  --trace FILE             at the end, write a trace that Perfetto opens\n"
    "  --seed S                 the session's seed; 0 when headless, otherwise random\n"
    "  --bots N                 N players who press seeded random inputs\n"
    "  --record FILE            write a recording\n"
    "  --load FILE              start from a save\n"
    "  --save FILE              at the end, write one\n"
    "  --inspect SOCKET         answer `retick inspect` there; headless, keep to real time\n"
    "  --paused                 start paused\n"
    "  --sync-test D            after each tick, roll back D ticks, run them again and compare\n"
    "  --chaos                  with --sync-test: also wrong inputs first, dropped caches and snapshots\n"
    "  --threads N              threads that simulate; one for each core by default\n"
    "  --no-simd                run the baseline loops\n"
    "  --no-history             keep no checkpoints\n"
    "  --checkpoint-interval N  ticks between checkpoints\n"
    "  --host HOST:PORT         host an online match; @HOST:PORT does so through a relay\n"
    "  --join HOST:PORT         join one; CODE@HOST:PORT does so through a relay\n"
    "  --players N              a host starts once so many have joined\n"
    "  --spectate               online, have no players on this machine\n"
    "  --net-delay MS           simulate a bad line, each way; so do --net-jitter MS, --net-loss P,\n"
    "                           --net-duplication P, --net-reordering P and --net-seed S\n"
    "\n"
    "Exit status: 0 fine, 1 bad input or project, 2 bad usage, 3 a determinism check failed.\n";

typedef struct command {
    const char *name;
    rk_status (*run)(const char *const *arguments, rk_report *report);
} command;

static const command commands[] = {
    {"new", command_new},         {"edit", command_edit},       {"run", command_run},
    {"check", command_check},     {"render", command_render},   {"replay", command_replay},
    {"serve", command_serve},     {"assets", command_assets},   {"relay", command_relay},
    {"why", command_why},         {"diff", command_diff},       {"test", command_test},
    {"inspect", command_inspect}, {"convert", command_convert}, {RK_TEST_WORKER_COMMAND, rk_test_worker},
};

const char *read_command_line(const char *const *arguments, rk_flags *options, const char *usage, rk_report *report) {
    const char *operand = NULL;
    rk_error err;
    const bool is_read = rk_parse_arguments(arguments, options, &operand, &err);
    rk_array_free(options);
    if (!is_read) {
        rk_report_add(report, &err);
        return NULL;
    }
    if (operand == NULL || operand[0] == '\0') {
        rk_report_error(report, RK_CODE_USAGE, (rk_place){0}, "an argument is missing; write `retick %s`", usage);
        return NULL;
    }
    return operand;
}

static bool asks_for_help(const char *const *arguments) {
    bool asks = strcmp(arguments[0], "help") == 0;
    for (; *arguments != NULL && strcmp(*arguments, "--") != 0; arguments++) {
        asks |= strcmp(*arguments, "--help") == 0 || strcmp(*arguments, "-h") == 0;
    }
    return asks;
}

static rk_status dispatch(const char *const *arguments, rk_report *report) {
    if (arguments[0] == NULL) {
        (void)fputs(help, stderr);
        return RK_STATUS_BAD_USAGE;
    }
    if (asks_for_help(arguments) || strcmp(arguments[0], "--version") == 0) {
        (void)fputs(asks_for_help(arguments) ? help : "retick " RK_VERSION "\n", stdout);
        return RK_STATUS_OK;
    }
    rk_nearest nearest = {.wanted = arguments[0]};
    for (size_t i = 0; i < RK_COUNT(commands); i++) {
        if (strcmp(arguments[0], commands[i].name) == 0) {
            return commands[i].run(arguments + 1, report);
        }
        rk_nearest_offer(&nearest, commands[i].name);
    }
    if (nearest.best != NULL) {
        rk_report_error(report, RK_CODE_USAGE, (rk_place){0}, "there is no command \"%s\"; did you mean \"%s\"?",
                        arguments[0], nearest.best);
    } else {
        rk_report_error(report, RK_CODE_USAGE, (rk_place){0}, "there is no command \"%s\"; see `retick --help`",
                        arguments[0]);
    }
    return RK_STATUS_BAD_USAGE;
}

int main(int argument_count, char **arguments) {
    rk_report report = rk_report_to_stderr();
    rk_this_process_survive_file_limit();
    const char *const *words = rk_supervisor_skip_arguments((const char *const *)arguments + (argument_count > 0));
    rk_status status = dispatch(words, &report);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        rk_report_error(&report, RK_CODE_OUTPUT_LOST, (rk_place){0},
                        "the result could not be written to standard output; check where that leads");
        status = status == RK_STATUS_OK ? RK_STATUS_BAD_INPUT : status;
    }
    return (int)status;
}
