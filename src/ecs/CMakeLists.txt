rk_library(rk_ecs
    SOURCES canonical.c entities.c failures.c layout.c names.c order.c outbox.c overlay.c page.c plan.c playback.c query.c
            carriers.c lookups.c owners.c hierarchy.c finding.c prefab.c reduce.c registry.c scalar.c schedule.c
            state.c state_hash.c store.c strip.c table.c task.c world.c
            bounded.c clock_steps.c pace.c pace_entities.c pace_commands.c task_parts.c
    USES rk_base)
