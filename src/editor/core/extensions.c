#include "editor/core/extensions.h"

#include "editor/core/codes.h"
#include "editor/core/editor.h"
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>

struct rk_extension {
    const char *point;
    const char *plugin;
    char *id; ///< A copy, since a plugin's strings go with it.
    size_t index;
    bool has_failed, is_removed;
    bool is_replaced; ///< By a later one of the same id, for as long as that is live.
    max_align_t desc[];
};

static rk_extension *extension_of(const void *desc) {
    return (rk_extension *)((const char *)desc - offsetof(rk_extension, desc));
}

static bool is_live(const rk_extension *extension) {
    return !extension->has_failed && !extension->is_removed && !extension->is_replaced;
}

/// Of those with the same point and id, the last that works counts.
static void choose_among_namesakes(rk_editor *editor, const rk_extension *changed) {
    bool is_taken = false;
    for (size_t i = editor->extensions.all.count; i-- > 0;) {
        rk_extension *other = editor->extensions.all.items[i];
        if (strcmp(other->point, changed->point) == 0 && strcmp(other->id, changed->id) == 0) {
            other->is_replaced = is_taken;
            is_taken |= is_live(other);
        }
    }
}

static void announce(rk_editor *editor, const rk_extension *changed) {
    RK_PUBLISH(editor->events, rk_extensions_changed, &(rk_extensions_changed){changed->point});
}

void rk_extension_add(rk_editor *editor, const char *point, const char *const *desc, size_t size) {
    if (*desc == NULL) {
        rk_report_error(rk_editor_report(editor), RK_CODE_CONTRIBUTION_FAILED, (rk_place){0},
                        "%s has added an %s with no id, which is left out; give it one",
                        editor->extensions.acting != NULL ? editor->extensions.acting : "the editor", point);
        return;
    }
    rk_extension *extension = rk_alloc(1, sizeof *extension + size);
    *extension = (rk_extension){point, editor->extensions.acting, rk_copy_string(*desc), editor->extensions.all.count};
    memcpy(extension->desc, desc, size);
    rk_array_push(&editor->extensions.all, extension);
    choose_among_namesakes(editor, extension);
    announce(editor, extension);
}

const void *rk_extension_next(const rk_editor *editor, const char *point, const void *previous) {
    for (size_t i = previous != NULL ? extension_of(previous)->index + 1 : 0; i < editor->extensions.all.count; i++) {
        const rk_extension *extension = editor->extensions.all.items[i];
        if (is_live(extension) && strcmp(extension->point, point) == 0) {
            return extension->desc;
        }
    }
    return NULL;
}

const void *rk_extension_find(const rk_editor *editor, const char *point, const char *id) {
    const void *desc = rk_extension_next(editor, point, NULL);
    while (desc != NULL && strcmp(extension_of(desc)->id, id) != 0) {
        desc = rk_extension_next(editor, point, desc);
    }
    return desc;
}

bool rk_extension_is_live(const void *desc) {
    return is_live(extension_of(desc));
}

const char *rk_extension_plugin(const void *desc) {
    return extension_of(desc)->plugin;
}

const char *rk_editor_act_as(rk_editor *editor, const char *plugin) {
    rk_extensions *extensions = &editor->extensions;
    const char *outer = extensions->acting;
    extensions->acting = plugin;
    return outer;
}

rk_extension_call rk_extension_enter(rk_editor *editor, const void *desc) {
    rk_extension *outer = editor->extensions.running;
    editor->extensions.running = extension_of(desc);
    return (rk_extension_call){outer, rk_editor_act_as(editor, extension_of(desc)->plugin)};
}

bool rk_extension_leave(rk_editor *editor, rk_extension_call call) {
    const rk_extension *left = editor->extensions.running;
    editor->extensions.running = call.outer;
    rk_editor_act_as(editor, call.outer_plugin);
    return !left->has_failed;
}

void rk_editor_fail(rk_editor *editor, const char *format, ...) {
    rk_extension *running = editor->extensions.running;
    const bool is_skipped = running != NULL && running->plugin != NULL && running->plugin == editor->extensions.acting;
    char cause[sizeof(rk_error){0}.message / 2];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (!is_skipped) {
        rk_editor_toast(editor, RK_LOG_ERROR, "%s", cause);
        return;
    }
    rk_error problem;
    rk_fail(&problem, RK_CODE_CONTRIBUTION_FAILED, (rk_place){0},
            "'%s' of the plugin '%s' has failed, and is skipped from now on: %s; mend the plugin", running->id,
            running->plugin, cause);
    running->has_failed = true;
    choose_among_namesakes(editor, running);
    rk_editor_tell(editor, &problem);
    RK_PUBLISH(editor->events, rk_extension_failed, &(rk_extension_failed){running->plugin, &problem});
    // Not at once, since a view would take apart what is calling it.
    RK_QUEUE(editor->events, rk_extensions_changed, &(rk_extensions_changed){running->point});
    rk_editor_wake(editor);
}

void rk_extensions_remove(rk_editor *editor, const char *plugin) {
    for (size_t i = 0; i < editor->extensions.all.count; i++) {
        rk_extension *extension = editor->extensions.all.items[i];
        if (!extension->is_removed && extension->plugin != NULL && strcmp(extension->plugin, plugin) == 0) {
            extension->is_removed = true;
            choose_among_namesakes(editor, extension);
            announce(editor, extension);
        }
    }
}

void rk_extensions_free(rk_extensions *extensions) {
    for (size_t i = 0; i < extensions->all.count; i++) {
        free(extensions->all.items[i]->id);
        free(extensions->all.items[i]);
    }
    rk_array_free(&extensions->all);
}
