#pragma once
// Everything that a game's scripts use.

#include <retick/actions.h>
#include <retick/animation.h>
#include <retick/asset_manager.h>
#include <retick/assets.h>
#include <retick/bounded.h>
#include <retick/builder.h>
#include <retick/camera.h>
#include <retick/color.h>
#include <retick/commands.h>
#include <retick/data.h>
#include <retick/draw.h>
#include <retick/easing.h>
#include <retick/effects.h>
#include <retick/entity.h>
#include <retick/events.h>
#include <retick/flow.h>
#include <retick/frame.h>
#include <retick/game.h>
#include <retick/hierarchy.h>
#include <retick/input.h>
#include <retick/log.h>
#include <retick/machine.h>
#include <retick/marks.h>
#include <retick/material.h>
#include <retick/math.h>
#include <retick/mouse.h>
#include <retick/options.h>
#include <retick/others.h>
#include <retick/pace.h>
#include <retick/particles.h>
#include <retick/players.h>
#include <retick/prefab.h>
#include <retick/profiler.h>
#include <retick/query.h>
#include <retick/requests.h>
#include <retick/rng.h>
#include <retick/rumble.h>
#include <retick/sequence.h>
#include <retick/services.h>
#include <retick/sound.h>
#include <retick/sprite.h>
#include <retick/tasks.h>
#include <retick/tick.h>
#include <retick/tick_events.h>
#include <retick/tilemap.h>
#include <retick/time.h>
#include <retick/timers.h>
#include <retick/transform.h>
#include <retick/tween.h>
#include <retick/window.h>

// The project's ACTION_ and ASSET_ constants, written when its scripts are built.
#if __has_include(<retick_project.h>)
#include <retick_project.h>
#endif
