#include "base/os/this_process.h"
#include "base/text.h"
#include "commands.h"
#include "host/crash/supervisor.h"
#include "toolchain/testing/testing.h"
#include <stdio.h>

static const char help[] =
    "Usage:\n"
    "  retick new DIR [--template empty|platformer|top-down|online]\n"
    "                                            make a project that runs\n"
    "  retick edit [PROJECT] [--trust]           the editor; --trust runs the project's code without asking\n"
    "  retick run PROJECT [OPTIONS]              play a project\n"
    "  retick run MAP [OPTIONS]                  show a Tiled map\n"
    "  retick check PROJECT                      build the scripts, load every asset, report each problem\n"
    "  retick test PROJECT [--filter TEXT] [--junit FILE] [--bless] [--timeout T]\n"
    "              [--seed S] [--runs N] [--seconds T] [--ticks N] [--bots N]\n"
    "                                            run its C tests and replays, play bots, and compare hashes\n"
    "  retick export PROJECT -o DIR|FILE.zip [--target linux|windows] [--server] [--progress]\n"
    "                                            make a game, or its server, that runs without Retick\n"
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
    "                                            give join codes, and carry matches for players behind NAT\n";

typedef struct command {
    const char *name;
    rk_status (*run)(const char *const *arguments, rk_report *report);
} command;

static const command commands[] = {
    {"new", command_new},         {"edit", command_edit},
    {"run", command_run},         {"check", command_check},
    {"render", command_render},   {"replay", command_replay},
    {"serve", command_serve},     {"assets", command_assets},
    {"relay", command_relay},     {"why", command_why},
    {"diff", command_diff},       {"test", command_test},
    {"inspect", command_inspect}, {"export", command_export},
    {"convert", command_convert}, {RK_TEST_WORKER_COMMAND, rk_test_worker},
};

static void print_help(FILE *stream) {
    (void)fprintf(stream, "%s\n", help);
    print_templates(stream);
    (void)fprintf(stream, "\nOptions of serve:\n%s\nOptions of run, replay and serve:\n%s", rk_serve_options_help,
                  rk_run_options_help);
}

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
        print_help(stderr);
        return RK_STATUS_BAD_USAGE;
    }
    if (asks_for_help(arguments)) {
        print_help(stdout);
        return RK_STATUS_OK;
    }
    if (strcmp(arguments[0], "--version") == 0) {
        (void)puts("retick " RK_VERSION);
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
    return (int)rk_settle_output(dispatch(words, &report), &report);
}
