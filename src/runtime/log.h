#pragma once
#include <retick/log.h>

/// Whether `rk_logger_set_filter` would take it.
bool rk_logger_check_filter(const char *filter, rk_error *err);
