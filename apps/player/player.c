#include "player.h"

#include "base/hash.h"
#include "base/os/library.h"
#include "base/os/path.h"
#include "base/os/this_process.h"
#include "base/pack.h"
#include "host/codes.h"
#include "host/crash/signals.h"
#include "host/crash/supervisor.h"
#include "host/server/json_log.h"
#include "runtime/builder.h"
#include <retick/host.h>
#include <stdio.h>

enum { ERRORS_SHOWN = 3 };

typedef struct player {
    const char *project;
    rk_shipment shipment;
    RK_ARRAY(rk_library *) libraries;
    rk_report *report;
    rk_report *printer; ///< That `report` passes each problem on to.
    rk_text errors;
    rk_arena arena;
} player;

static void keep_if_error(void *user, const rk_error *problem) {
    player *p = user;
    rk_report_add(p->printer, problem);
    if (problem->severity == RK_SEVERITY_ERROR && p->printer->error_count <= ERRORS_SHOWN) {
        char line[RK_ERROR_TEXT_SIZE];
        rk_error_format(problem, line);
        rk_text_printf(&p->errors, "%s\n", line);
    }
}

static const rk_module *load_module(player *p, const char *file, const char *symbol) {
    const char *path = rk_path_join(&p->arena, rk_path_of_game_data(&p->arena, RK_GAME_LIBRARY_FOLDER), file);
    rk_error err;
    rk_library *library = rk_library_open(path, &err);
    if (library == NULL) {
        rk_report_add(p->report, &err);
        return NULL;
    }
    rk_array_push(&p->libraries, library);
    const rk_module *module = rk_library_find(library, symbol);
    if (module == NULL || module->format != RK_MODULE_FORMAT) {
        rk_fail_as_damaged_pack(path, &err);
        rk_report_add(p->report, &err);
        return NULL;
    }
    return module;
}

static bool add_code(player *p, rk_builder *builder) {
    const rk_shipment *shipment = &p->shipment;
    for (uint32_t i = 0; i < shipment->plugin_count; i++) {
        rk_loaded_plugin *plugin = &shipment->plugins[i].plugin;
        const char *library = shipment->plugins[i].library;
        plugin->module = library[0] != '\0' ? load_module(p, library, RK_PLUGIN_MODULE) : &rk_codeless_module;
        if (plugin->module == NULL || !rk_builder_add_plugin(builder, plugin)) {
            return false;
        }
    }
    builder->source_hash = rk_hash_combine(builder->source_hash, shipment->source_hash);
    if (shipment->scripts[0] == '\0') {
        return true;
    }
    const rk_module *scripts = load_module(p, shipment->scripts, RK_SCRIPT_MODULE);
    return scripts != NULL && rk_builder_add_module(builder, scripts);
}

static rk_status load_and_play(player *p, rk_play_desc desc) {
    rk_builder *builder = rk_builder_create(&(rk_builder_desc){.project = p->project, .report = p->report});
    if (builder == NULL) {
        return RK_STATUS_BAD_INPUT;
    }
    rk_builder_add_standard(builder);
    if (!add_code(p, builder)) {
        rk_builder_destroy(builder);
        return RK_STATUS_BAD_INPUT;
    }
    desc.interrupted = rk_heed_signals(&desc.options);
    return (rk_status)rk_play_with(builder, desc);
}

static rk_status supervise(player *p, rk_play_desc desc) {
    if (rk_run_logs_json(&desc.options)) {
        *p->printer = rk_report_to_json_log();
    }
    rk_supervisor *supervisor = rk_supervisor_start(p->project, &desc, p->report);
    if (supervisor == NULL) {
        return RK_STATUS_BAD_INPUT;
    }
    const rk_status status = load_and_play(p, desc);
    rk_supervisor_end(supervisor);
    return status;
}

static rk_status follow_arguments(player *p, const char *const *arguments) {
    rk_play_desc desc = {0};
    rk_flags flags = {0};
    bool wants_help = false;
    bool wants_version = false;
    rk_error err;
    (p->shipment.is_server ? rk_serve_options_list : rk_run_options_list)(&desc.options, &flags);
    desc.options.host = p->shipment.is_server ? "0.0.0.0:7777" : NULL;
    rk_array_push(&flags, (rk_flag){"--help", .is_given = &wants_help});
    rk_array_push(&flags, (rk_flag){"-h", .is_given = &wants_help});
    rk_array_push(&flags, (rk_flag){"--version", .is_given = &wants_version});
    rk_status status = RK_STATUS_OK;
    if (!rk_run_options_read(&desc.options, arguments, &flags, &err)) {
        rk_report_add(p->report, &err);
        status = RK_STATUS_BAD_USAGE;
    } else if (wants_help) {
        printf("Options of %s:\n%s%s", p->shipment.name, p->shipment.is_server ? rk_serve_options_help : "",
               rk_run_options_help);
    } else if (wants_version) {
        printf("%s, made with Retick " RK_VERSION "\n", p->shipment.name);
    } else {
        status = supervise(p, desc);
    }
    rk_run_options_free(&desc.options);
    rk_array_free(&flags);
    return status;
}

int play_export(const char *const *arguments) {
    rk_report printer = rk_report_to_stderr();
    player p = {.printer = &printer};
    rk_report report = {.receive = keep_if_error, .user = &p};
    rk_error err;
    rk_status status = RK_STATUS_BAD_INPUT;
    rk_this_process_start();
    p.report = &report;
    p.project = rk_path_of_game_data(&p.arena, RK_PACK_NAME "/" RK_PACKED_PROJECT);
    if (rk_shipment_read(&p.shipment, &p.arena, p.project, &err)) {
        status = follow_arguments(&p, rk_supervisor_skip_arguments(arguments));
    } else {
        rk_report_add(&report, &err);
    }
    if (p.errors.count > 0) {
        rk_this_process_alert(p.shipment.name != NULL ? p.shipment.name : "Error", p.errors.items);
    }
    while (p.libraries.count > 0) {
        rk_library_close(p.libraries.items[--p.libraries.count]);
    }
    rk_array_free(&p.libraries);
    rk_array_free(&p.errors);
    rk_arena_free(&p.arena);
    return (int)rk_settle_output(status, &printer);
}
