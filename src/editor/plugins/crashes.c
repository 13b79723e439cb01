#include "editor/plugins/crashes.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "editor/plugins/building.h"
#include "editor/plugins/codes.h"

#define CACHE "/.retick/"
#define NOTE "crashed-editor"
enum { PATH_SIZE = 4096 };

typedef struct rk_crash_note {
    const char *library; ///< From the project, or NULL.
} rk_crash_note;

/// Where the last CACHE in a path starts, or NULL.
static char *find_cache(char *path) {
    char *found = NULL;
    for (char *at = strstr(path, CACHE); at != NULL; at = strstr(at + 1, CACHE)) {
        found = at;
    }
    return found;
}

/// If `address` lies in a library that a project has built, writes its path into that project's note.
static bool blame(const rk_fault *fault, uintptr_t address) {
    char library[PATH_SIZE] = {0};
    char note[PATH_SIZE + sizeof NOTE] = {0};
    rk_fault_locate(fault, address, library, sizeof library);
    const char *cache = find_cache(library);
    if (cache == NULL) {
        return false;
    }
    const size_t length = (size_t)(cache - library) + strlen(CACHE);
    memcpy(note, library, sizeof library);
    memcpy(note + length, NOTE, sizeof NOTE);
    rk_write_note(note, cache + 1);
    return true;
}

static void leave_note(void *user) {
    const rk_fault *fault = user;
    const rk_stack *stack = &fault->stacks[0];
    bool is_blamed = blame(fault, stack->instruction);
    for (size_t i = 0; !is_blamed && i < RK_DEEPEST_STACK && stack->returns[i] != NULL; i++) {
        is_blamed = blame(fault, (uintptr_t)stack->returns[i]);
    }
    rk_write_note("/dev/stderr", is_blamed
                                     ? "The project's code has crashed the editor. The next start leaves it out, and "
                                       "offers your unsaved edits back.\n"
                                     : "The editor has crashed. The next start offers your unsaved edits back.\n");
}

void rk_editor_note_crashes(rk_fault *fault) {
    rk_trap_set(&(rk_trap_desc){fault, leave_note, fault});
}

static bool is_editor_part(const char *library) {
    return rk_starts_with(library, RK_EDITOR_PARTS_FOLDER "/");
}

rk_error rk_editor_crash_warning(rk_editor *editor) {
    const char *library = RK_EDITOR_SERVICE(editor, rk_crash_note)->library;
    const char *owner = rk_path_name(rk_path_folder(&editor->arena, library));
    const char *culprit = is_editor_part(library)
                              ? rk_arena_format(&editor->arena, "the editor part of the plugin '%s'", owner)
                              : "the game's code";
    rk_error notice;
    rk_fail(&notice, RK_CODE_CRASHED_EDITOR, (rk_place){0},
            "%s crashed the editor last time, and is left out; mend it and save, or choose File, Build Scripts",
            culprit);
    notice.severity = RK_SEVERITY_WARNING;
    return notice;
}

RK_EVENT(crash_note_read, { char unused; });

static void announce(void *user, const crash_note_read *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    if (RK_EDITOR_SERVICE(user, rk_crash_note)->library != NULL) {
        const rk_error warning = rk_editor_crash_warning(user);
        rk_editor_tell(user, &warning);
    }
}

void rk_editor_take_crash_note(rk_editor *editor) {
    rk_crash_note *note = RK_ARENA_NEW(&editor->arena, rk_crash_note, 1);
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_crash_note", note});
    const char *file = rk_editor_file(editor, &editor->arena, ".retick/" NOTE);
    rk_text text = {0};
    if (rk_read_file(file, &text, NULL)) {
        note->library = rk_arena_string(&editor->arena, rk_text_string(&text));
        rk_remove_tree(file, NULL);
        // Later, once there is a window to show it in.
        RK_SUBSCRIBE(editor->events, crash_note_read, announce, .user = editor, .owner = note);
        RK_QUEUE(editor->events, crash_note_read, &(crash_note_read){0});
    }
    rk_array_free(&text);
}

bool rk_game_code_has_crashed(const rk_editor *editor) {
    const char *library = RK_EDITOR_SERVICE(editor, rk_crash_note)->library;
    return library != NULL && !is_editor_part(library);
}

bool rk_editor_part_has_crashed(const rk_editor *editor, const char *library) {
    const char *noted = RK_EDITOR_SERVICE(editor, rk_crash_note)->library;
    return noted != NULL && is_editor_part(noted) && rk_ends_with_ignoring_case(library, noted);
}

void rk_editor_forget_crash(rk_editor *editor) {
    RK_EDITOR_SERVICE(editor, rk_crash_note)->library = NULL;
}
