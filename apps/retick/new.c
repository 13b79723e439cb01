#include "commands.h"
#include "toolchain/templates.h"
#include <stdio.h>

static const rk_template *find_template(const char *name, rk_report *report) {
    rk_nearest nearest = {.wanted = name};
    for (size_t i = 0; i < RK_TEMPLATE_COUNT; i++) {
        if (strcmp(name, rk_templates[i].name) == 0) {
            return &rk_templates[i];
        }
        rk_nearest_offer(&nearest, rk_templates[i].name);
    }
    if (nearest.best != NULL) {
        rk_report_error(report, RK_CODE_USAGE, (rk_place){0}, "there is no template \"%s\"; did you mean \"%s\"?", name,
                        nearest.best);
    } else {
        rk_report_error(report, RK_CODE_USAGE, (rk_place){0}, "there is no template \"%s\"; use one of those below",
                        name);
    }
    return NULL;
}

void print_templates(FILE *stream) {
    (void)fputs("Templates of new:\n", stream);
    for (size_t i = 0; i < RK_TEMPLATE_COUNT; i++) {
        (void)fprintf(stream, "  %-12s%s\n", rk_templates[i].name, rk_templates[i].summary);
    }
}

rk_status command_new(const char *const *arguments, rk_report *report) {
    const char *name = rk_templates[0].name;
    rk_flags options = {0};
    rk_array_push(&options, (rk_flag){"--template", .text = &name});
    const char *folder = read_command_line(arguments, &options, "new DIR [--template NAME]", report);
    const rk_template *chosen = folder != NULL ? find_template(name, report) : NULL;
    if (chosen == NULL) {
        print_templates(stderr);
        return RK_STATUS_BAD_USAGE;
    }
    rk_error err;
    if (!rk_template_write(chosen, folder, &err)) {
        rk_report_add(report, &err);
        return RK_STATUS_BAD_INPUT;
    }
    (void)fprintf(stderr, "Made %s. Play it with `retick run`: %s.\n", folder, chosen->hint);
    return RK_STATUS_OK;
}
