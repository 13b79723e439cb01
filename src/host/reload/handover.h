#pragma once
#include <retick/scene.h>

/// Gives the game that is about to start in `scene` what a player would miss of the one that `retired` came from: the
/// window's state, the cameras' places, the overlays that are shown, the sound device and the music.
void rk_hand_over_host(rk_scene *scene, rk_scene *retired);
