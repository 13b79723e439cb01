#pragma once

/// Plays the game whose files lie beside the program, and returns the exit status. `arguments` start after the
/// program's name, and end with NULL.
int play_export(const char *const *arguments);
