#define RK_LANES 4
#include "modules/physics/solver_lanes.h"

RK_LANE_FUNCTION void rk_solve_narrowly(rk_step *step) {
    solve_in_lanes(step);
}
