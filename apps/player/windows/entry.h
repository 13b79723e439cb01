#pragma once

/// What the game's .exe calls in the engine's DLL.
int rk_enter_player(void);
