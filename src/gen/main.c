#include "base/os/path.h"
#include "gen/constants.h"
#include "gen/marks.h"
#include "gen/outcome.h"
#include "gen/passes.h"
#include <stdio.h>

static const char usage[] =
    "usage: retick-gen --module NAME --engine FOLDER --out FOLDER [OPTION...] SOURCE... [-- COMPILER_FLAG...]\n"
    "Writes NAME.h, NAME.c and NAME_<n>.c for each source. --engine names the engine's include folder.\n"
    "  --strict             determinism findings are errors\n"
    "  --whole              only the engine and libc will be linked: report whatever else is undefined\n"
    "  --root FOLDER        name files relative to this folder\n"
    "  --header FILE        a header that may be saved as UTF-16\n"
    "  --stepper NAME       the module's rk_stepper, for the engine's own modules\n"
    "  --borrow FOLDER      another module's headers: use what they mark, and leave listing it to that module\n"
    "  --depfile FILE       write the dependencies for make or ninja\n"
    "  --outcome FILE       write the problems there, for the script build, instead of printing them\n"
    "  --action KIND:NAME   the next action of retick_project.h: button or axis\n"
    "  --asset KIND:PATH    an asset of retick_project.h: image, map, scene, prefab or data:TYPE\n";

typedef struct request {
    const char *folder, *depfile, *outcome_file;
    rk_strings sources, headers, flags;
    rk_project_constants constants;
} request;

static bool add_constant(request *asked, gen_module *module, bool is_action, const char *value) {
    const size_t prefix = rk_starts_with(value, "data:") ? strlen("data:") : 0;
    const char *colon = strchr(value + prefix, ':');
    const char *kind = colon ? gen_trimmed(module, value, (size_t)(colon - value)) : "";
    if (is_action && (gen_equal(kind, "button") || gen_equal(kind, "axis"))) {
        rk_constants_add_action(&asked->constants, colon + 1, gen_equal(kind, "axis"));
        return true;
    }
    if (!is_action && colon && gen_is_word(kind + prefix)) {
        rk_constants_add_asset(&asked->constants, colon + 1, kind);
        return true;
    }
    return false;
}

static bool read_valued_option(request *asked, gen_module *module, const char *name, const char *value) {
    if (gen_equal(name, "--module")) {
        module->name = value;
    } else if (gen_equal(name, "--stepper")) {
        module->stepper = value;
    } else if (gen_equal(name, "--engine")) {
        module->engine_folder = rk_path_absolute(&module->arena, value);
    } else if (gen_equal(name, "--root")) {
        module->root = rk_path_absolute(&module->arena, value);
    } else if (gen_equal(name, "--out")) {
        asked->folder = value;
    } else if (gen_equal(name, "--header")) {
        rk_array_push(&asked->headers, value);
    } else if (gen_equal(name, "--borrow")) {
        rk_array_push(&module->borrowed_folders, rk_path_absolute(&module->arena, value));
    } else if (gen_equal(name, "--depfile")) {
        asked->depfile = value;
    } else if (gen_equal(name, "--outcome")) {
        asked->outcome_file = value;
    } else if (gen_equal(name, "--action") || gen_equal(name, "--asset")) {
        return add_constant(asked, module, gen_equal(name, "--action"), value);
    } else {
        return false;
    }
    return true;
}

static bool read_arguments(request *asked, gen_module *module, int count, char **arguments) {
    int i = 1;
    for (; i < count && !gen_equal(arguments[i], "--"); i++) {
        if (gen_equal(arguments[i], "--strict")) {
            module->strict = true;
        } else if (gen_equal(arguments[i], "--whole")) {
            module->is_whole = true;
        } else if (arguments[i][0] != '-') {
            rk_array_push(&asked->sources, arguments[i]);
        } else if (i + 1 < count && read_valued_option(asked, module, arguments[i], arguments[i + 1])) {
            i++;
        } else {
            return false;
        }
    }
    for (i++; i < count; i++) {
        rk_array_push(&asked->flags, arguments[i]);
    }
    return module->name && gen_is_word(module->name) && module->engine_folder && asked->folder;
}

static bool prepare_folder(request *asked, gen_module *module, rk_error *err) {
    const char *path = rk_path_join(&module->arena, asked->folder, "retick_project.h");
    if (!rk_make_folder(asked->folder, err)) {
        return false;
    }
    if (asked->constants.all.count == 0) {
        return true;
    }
    rk_text text = {0};
    rk_constants_write_header(&asked->constants, &text);
    const bool is_saved = rk_write_file(path, text.items, text.count, err);
    rk_array_free(&text);
    rk_array_push(&asked->flags, "-isystem");
    rk_array_push(&asked->flags, asked->folder);
    return is_saved;
}

static void analyse_tick_code(gen_module *module, const gen_systems *systems) {
    for (size_t i = 0; i < systems->count; i++) {
        gen_check_rules(module, systems->items[i]);
        gen_find_access(module, systems->items[i]);
    }
}

static void analyse(gen_module *module) {
    gen_collect(module);
    for (size_t i = 0; i < module->definitions.count; i++) {
        gen_definition *definition = module->definitions.items[i];
        if (definition->file->copy) {
            gen_rewrite(module, definition);
            gen_check_undefined(module, definition);
            gen_check_values(module, definition);
            gen_check_sequences(module, definition);
        }
    }
    analyse_tick_code(module, &module->systems);
    analyse_tick_code(module, &module->hooks);
}

static void generate(request *asked, gen_module *module) {
    rk_error err = {0};
    if (!prepare_folder(asked, module, &err)) {
        rk_report_add(module->report, &err);
        return;
    }
    if (gen_parse(module, &asked->sources, &asked->headers, &asked->flags)) {
        analyse(module);
    }
    if (module->report->error_count > 0) {
        return;
    }
    if (!gen_write(module, asked->folder, &err) ||
        (asked->depfile && !gen_write_depfile(module, asked->folder, asked->depfile, &err))) {
        rk_report_add(module->report, &err);
    }
}

static bool deliver(const request *asked, const gen_module *module, rk_outcome *outcome) {
    rk_report printer = rk_report_to_stderr();
    if (!asked->outcome_file) {
        for (size_t i = 0; i < outcome->problems.count; i++) {
            rk_constants_explain(&asked->constants, &outcome->problems.items[i]);
            rk_report_add(&printer, &outcome->problems.items[i]);
        }
        return true;
    }
    for (size_t i = 0; i < module->files.count; i++) {
        if (module->files.items[i]->copy) {
            rk_array_push(&outcome->inputs, module->files.items[i]->name);
        }
    }
    rk_text bytes = {0};
    rk_error err = {0};
    rk_outcome_encode(outcome, &bytes);
    const bool is_saved = rk_write_file(asked->outcome_file, bytes.items, bytes.count, &err);
    rk_array_free(&bytes);
    return is_saved || rk_report_add(&printer, &err);
}

int main(int count, char **arguments) {
    rk_outcome outcome = {0};
    rk_report report = rk_outcome_report(&outcome);
    gen_module module = {.report = &report};
    request asked = {0};
    int status = 2;
    if (read_arguments(&asked, &module, count, arguments)) {
        generate(&asked, &module);
        status = deliver(&asked, &module, &outcome) && report.error_count == 0 ? 0 : 1;
    } else {
        (void)fputs(usage, stderr);
    }
    rk_array_free(&asked.sources);
    rk_array_free(&asked.headers);
    rk_array_free(&asked.flags);
    rk_constants_free(&asked.constants);
    rk_outcome_free(&outcome);
    gen_module_free(&module);
    return status;
}
