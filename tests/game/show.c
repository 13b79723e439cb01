#include "show.h"

#include <string.h>

RK_FRAME_SYSTEM(without = Shaded)
static void shine(Glow *glow, const Heat *heat, const Sun *sun) {
    glow->strength = heat->degrees + sun->strength;
}

RK_FRAME_SYSTEM(phase = late_update)
static void cool(Heat *heat) {
    heat->degrees -= 1;
}

RK_FRAME_SYSTEM()
static void count_frames(scoreboard *board, const ticket *entry) {
    board->frames += entry->number;
}

RK_FRAME_SYSTEM(mode = preview)
static void count_previews(scoreboard *board) {
    board->previews++;
}

RK_FRAME_SYSTEM(phase = pre_render)
static void count_drawings(scoreboard *board) {
    board->drawings++;
}

RK_FRAME_SYSTEM()
static void shaky(scoreboard *board, const rk_frame *frame) {
    board->shaky_runs++;
    if (board->shakes) {
        rk_frame_fail(frame, "run %u", board->shaky_runs);
    }
}

RK_FRAME_SYSTEM(phase = pre_update, after = b)
static void a(scoreboard *board) {
    board->order[strlen(board->order)] = 'a';
}

RK_FRAME_SYSTEM(phase = pre_update)
static void b(scoreboard *board) {
    board->order[strlen(board->order)] = 'b';
}

RK_FRAME_SYSTEM(phase = pre_update, order = 5, before = b)
static void c(scoreboard *board) {
    board->order[strlen(board->order)] = 'c';
}

RK_FRAME_SYSTEM(phase = pre_update, order = -1)
static void d(scoreboard *board) {
    (void)strncpy(board->order, "d", sizeof board->order);
}
