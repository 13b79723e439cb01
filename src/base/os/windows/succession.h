#pragma once

/// Windows cannot replace a process, so one that has crashed starts another and ends. This variable has the number of
/// its handle there, by which the successor waits for that end, and then the id of a process whose console it joins, or
/// 0.
#define RK_PREDECESSOR_VARIABLE "RK_PREDECESSOR"
