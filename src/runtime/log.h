#pragma once
#include <retick/log.h>

/// Starts with the filter "info", writing to standard error.
rk_logger *rk_logger_create(void);
/// NULL is fine.
void rk_logger_destroy(rk_logger *logger);
/// Whether `rk_logger_set_filter` would take it.
bool rk_logger_check_filter(const char *filter, rk_error *err);
