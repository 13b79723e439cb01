#pragma once
#include <retick/base.h>

/// 64 bits that no other call, process or machine is going to give. Never for a tick.
uint64_t rk_random_bits(void);
