#pragma once
#include <retick/error.h>
#include <retick/log.h>

// Both write one JSON object to a line of standard error. docs/servers.md lists its members.

void rk_logger_use_json(rk_logger *logger);
rk_report rk_report_to_json_log(void);
