#pragma once
#include "support.h"

#include "editor/features.h"
#include <retick/editor.h>

/// A project in a test's space, and the editor's models on it, with no view.
typedef struct desk {
    test_space *space;
    rk_editor *editor; ///< NULL until it is opened.
} desk;

/// Writes a game.json, and an empty assets/main.scene.
int desk_create(void **state);
int desk_destroy(void **state);
#define TEST_AT_DESK(test) cmocka_unit_test_setup_teardown(test, desk_create, desk_destroy)

/// In place of any that is open.
void desk_open(desk *d, bool is_trusted);
/// Writes it, with each ' made a ", and opens it. So it does the project, if need be.
rk_document *desk_document(desk *d, const char *path, const char *text);
/// With each ' made a ". Returns a new reference.
json_t *desk_json(desk *d, const char *text);
/// What saving would write, with each " made a '.
const char *desk_text(desk *d, const rk_document *document);
/// The Console, a line for each entry.
const char *desk_console(desk *d);

/// Pumps, and sleeps a moment. Fails the test once it has been called for a minute with the same `waits`.
void desk_nap(desk *d, uint32_t *waits);
#define DESK_AWAIT(d, condition) for (uint32_t waits = 0; !(condition); desk_nap((d), &waits))
