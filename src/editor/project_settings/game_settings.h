#pragma once
#include <retick/editor/documents.h>
#include <retick/options.h>

// Checked edits of game.json, each of them one step.

/// game.json may nest an option or write its dotted key whole. NULL if it gives none.
json_t *rk_game_option(const rk_document *game, const char *key);
/// Takes `value`. NULL gives the option its default again.
bool rk_game_set_option(rk_document *game, const rk_option_desc *option, json_t *value, rk_error *err);

bool rk_game_add_action(rk_document *game, const char *name, const char *type, rk_error *err);
bool rk_game_rename_action(rk_document *game, const char *from, const char *to, rk_error *err);
/// Sets the keys at `path` from names parted by commas.
bool rk_game_set_keys(rk_document *game, const char *path, const char *names, rk_error *err);

/// Whether two physics layers collide, where game.json says so for all scenes.
bool rk_game_layers_collide(const rk_document *game, uint32_t a, uint32_t b);
bool rk_game_set_layers_collide(rk_document *game, uint32_t a, uint32_t b, bool collide, rk_error *err);

void rk_editor_add_project_settings_view(rk_editor *editor);
