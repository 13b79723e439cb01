#pragma once
#include "desk.h"

#include "editor/core/console.h"
#include "editor/play/live.h"
#include "editor/play/play.h"
#include "editor/timeline/timeline.h"

// A small game. The entity "hero" has a `Clock`, whose `ticks` grow by `step`, and a child "hat". `Score.presses`
// counts Space and clicks for each seat. `Clock.trouble` is what goes wrong: see the script.

enum { TROUBLE_CRASH = 1, TROUBLE_LOOP, TROUBLE_SLEEP, TROUBLE_QUIT, TROUBLE_WARN };

void play_write_project(desk *d);
/// With that as the statement for TROUBLE_CRASH.
void play_write_script(desk *d, const char *crash);

rk_playing *playing_at(const desk *d);
rk_live *live_at(const desk *d);
rk_editor_timeline *timeline_at(const desk *d);

/// Opens the project if need be, runs the command, and waits until the game answers, with the hero selected.
rk_play_client *play_until_running(desk *d, const char *command);
/// -1 until it is known.
int64_t play_clock_field(const desk *d, const char *field);
int64_t play_presses(const desk *d, size_t seat);
void play_cause(desk *d, int trouble);
/// The last entry with `part`, or NULL.
const rk_console_entry *play_find_entry(const desk *d, const char *part);
