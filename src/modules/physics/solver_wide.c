#define RK_LANES 8
#include "modules/physics/solver_lanes.h"

RK_LANE_FUNCTION void rk_solve_widely(rk_step *step) {
    solve_in_lanes(step);
}
