#include "editor/commands/commands.h"

#include "base/os/path.h"
#include "base/text.h"
#include "editor/core/editor.h"
#include "editor/settings/user_settings.h"

void rk_editor_add_command(rk_editor *editor, const rk_editor_command_desc *desc) {
    rk_editor_command_desc whole = *desc;
    whole.title = desc->title != NULL ? desc->title : desc->id;
    RK_EXTEND(editor, rk_editor_command_desc, &whole);
    rk_editor_wake(editor);
}

void rk_editor_add_commands(rk_editor *editor, const rk_editor_command_desc *descs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        rk_editor_add_command(editor, &descs[i]);
    }
}

rk_command_state rk_command_state_of(rk_editor *editor, const rk_editor_command_desc *command, rk_arena *arena) {
    const rk_extension_call call = rk_extension_enter(editor, command);
    const char *title = command->title_now != NULL ? command->title_now(editor, command->user) : command->title;
    rk_command_state state = {0};
    if (title != NULL) {
        state.title = rk_arena_string(arena, title);
        state.is_enabled =
            command->run != NULL && (command->is_enabled == NULL || command->is_enabled(editor, command->user));
        state.is_checked = command->is_checked != NULL && command->is_checked(editor, command->user);
    }
    return rk_extension_leave(editor, call) ? state : (rk_command_state){0};
}

bool rk_editor_run_command(rk_editor *editor, const char *id) {
    const rk_editor_command_desc *command = RK_FIND_EXTENSION(editor, rk_editor_command_desc, id);
    rk_arena arena = {0};
    const bool is_enabled = command != NULL && rk_command_state_of(editor, command, &arena).is_enabled;
    rk_arena_free(&arena);
    if (is_enabled) {
        const rk_extension_call call = rk_extension_enter(editor, command);
        command->run(editor, command->user);
        rk_extension_leave(editor, call);
        rk_editor_wake(editor);
    }
    return is_enabled;
}

static const char *own_shortcut(const rk_editor *editor, const rk_editor_command_desc *command) {
    return json_string_value(rk_user_setting(RK_EDITOR_SERVICE(editor, rk_user_settings), "shortcuts", command->id));
}

const char *rk_command_shortcut(const rk_editor *editor, const rk_editor_command_desc *command) {
    const char *own = own_shortcut(editor, command);
    const char *shortcut = own != NULL ? own : command->shortcut;
    return shortcut != NULL ? shortcut : "";
}

void rk_command_rebind(rk_editor *editor, const char *id, const char *shortcut) {
    rk_user_setting_set(RK_EDITOR_SERVICE(editor, rk_user_settings), "shortcuts", id,
                        shortcut != NULL ? json_string(shortcut) : NULL);
}

typedef struct chord {
    uint32_t modifiers;
    char key[32];
} chord;

/// Moves `*text` past it. False at the end.
static bool read_chord(const char **text, chord *read) {
    static const char *const modifiers[] = {"ctrl", "alt", "shift", "super"};
    *read = (chord){0};
    *text += strspn(*text, " ");
    const char *start = *text;
    for (size_t length = 0; **text != '\0' && **text != ' '; ++*text) {
        if (**text == '+') {
            for (size_t i = 0; i < RK_COUNT(modifiers); i++) {
                read->modifiers |= (uint32_t)(strcmp(read->key, modifiers[i]) == 0) << i;
            }
            length = 0;
        } else if (length + 1 < sizeof read->key) {
            read->key[length++] = rk_ascii_lower(**text);
        }
        read->key[length] = '\0';
    }
    return *text != start;
}

bool rk_shortcuts_overlap(const char *a, const char *b) {
    for (chord one; read_chord(&a, &one);) {
        const char *rest = b;
        for (chord other; read_chord(&rest, &other);) {
            if (one.modifiers == other.modifiers && strcmp(one.key, other.key) == 0) {
                return true;
            }
        }
    }
    return false;
}

const rk_editor_command_desc *rk_command_conflict(const rk_editor *editor, const rk_editor_command_desc *command) {
    const char *shortcut = rk_command_shortcut(editor, command);
    RK_EACH_EXTENSION(editor, rk_editor_command_desc, other) {
        if (other != command && rk_shortcuts_overlap(shortcut, rk_command_shortcut(editor, other))) {
            return other;
        }
    }
    return NULL;
}

static bool press_among(rk_editor *editor, const char *shortcut, bool only_global, bool is_own) {
    RK_EACH_EXTENSION(editor, rk_editor_command_desc, command) {
        if ((command->is_global || !only_global) && (own_shortcut(editor, command) != NULL) == is_own &&
            rk_shortcuts_overlap(shortcut, rk_command_shortcut(editor, command)) &&
            rk_editor_run_command(editor, command->id)) {
            return true;
        }
    }
    return false;
}

bool rk_editor_press_shortcut(rk_editor *editor, const char *shortcut, bool only_global) {
    return press_among(editor, shortcut, only_global, true) || press_among(editor, shortcut, only_global, false);
}

const char *rk_command_full_title(const rk_editor_command_desc *command, const char *title, rk_arena *arena) {
    return command->menu != NULL ? rk_arena_format(arena, "%s: %s", rk_path_name(command->menu), title) : title;
}
