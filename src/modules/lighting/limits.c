#include "modules/lighting/parts.h"

/// Explained in docs/diagnostics/lighting.md.
enum {
    RK_CODE_TOO_MANY_SHADOWED_LIGHTS = 2470,
    RK_CODE_TOO_MANY_OCCLUDERS = 2471,
    RK_CODE_LIGHT_SPANS_TOO_MANY_CELLS = 2472,
    RK_CODE_LIGHT_RADIUS = 2473,
};

rk_error rk_light_limit_warning(rk_light_limit limit, rk_light_quality quality) {
    rk_error warning = {0};
    const rk_place nowhere = {0};
    if (limit == RK_LIMIT_SHADOWED_LIGHTS) {
        rk_fail(&warning, RK_CODE_TOO_MANY_SHADOWED_LIGHTS, nowhere,
                "only the %u lights nearest the middle of a view cast shadows at this quality; %sswitch casts_shadows "
                "off for small lights",
                rk_quality_levels[quality].shadowed_lights,
                quality != RK_LIGHTING_HIGH ? "raise lighting.quality, or " : "");
    } else if (limit == RK_LIMIT_OCCLUDERS) {
        rk_fail(&warning, RK_CODE_TOO_MANY_OCCLUDERS, nowhere,
                "only %d sides can shade one light, and the rest let it through; shorten its radius, or use fewer "
                "casters",
                RK_MAX_OCCLUDERS);
    } else if (limit == RK_LIMIT_CELLS) {
        rk_fail(&warning, RK_CODE_LIGHT_SPANS_TOO_MANY_CELLS, nowhere,
                "a light looks for walls in only %d by %d cells, and passes through the rest; shorten its radius, or "
                "zoom in",
                RK_MAX_CELLS_ACROSS, RK_MAX_CELLS_ACROSS);
    } else {
        rk_fail(&warning, RK_CODE_LIGHT_RADIUS, nowhere,
                "a light's radius is cut to %d pixels; shorten it, or make the light directional", RK_MAX_LIGHT_RADIUS);
    }
    warning.severity = RK_SEVERITY_WARNING;
    return warning;
}

void rk_warn_of_limits(rk_lighting *lighting, rk_light_quality quality, rk_report *report) {
    for (rk_light_limit limit = 0; limit < RK_LIGHT_LIMIT_COUNT; limit++) {
        if (lighting->tally.over[limit] > 0 && !lighting->has_warned[limit]) {
            lighting->has_warned[limit] = true;
            const rk_error warning = rk_light_limit_warning(limit, quality);
            rk_report_add(report, &warning);
        }
    }
}
