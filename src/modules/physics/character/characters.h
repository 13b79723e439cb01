#pragma once
#include "modules/physics/space.h"

typedef struct rk_characters rk_characters;

rk_characters *rk_characters_create(rk_space *space);
void rk_characters_destroy(rk_characters *characters);
bool rk_characters_exist(rk_characters *characters);
/// Moves each in turn, in the order in which systems meet them. The members must be up to date.
void rk_characters_move(rk_characters *characters);
