target_sources(rk_editor_model PRIVATE edit_game.c)
