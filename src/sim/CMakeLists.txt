rk_library(rk_sim
    SOURCES bots.c diff.c history.c input_log.c messages.c requests.c schema.c sim.c
            snapshot_read.c snapshot_write.c sync_test.c
            delays.c events.c flow.c hook_binding.c hook_calls.c hook_passes.c lifecycle.c tick.c views.c
            animations.c clocks.c sheet.c steppers.c time.c tween_fields.c tweens.c
    USES rk_ecs)
target_sources(rk_sim PRIVATE
    command_log.c corrections.c debug_shapes.c effect_list.c effect_matching.c effects.c persistent.c player_commands.c players.c
    sanitise.c souls.c turning.c)
target_sources(rk_sim PRIVATE
    tape/budget.c tape/reading.c tape/recorder.c tape/segment.c tape/tape.c tape/terms.c tape/turns.c)
target_sources(rk_sim PRIVATE
    diff_pairing.c diff_text.c field_path.c field_values.c parting.c profile_changes.c stepped_tick.c suspects.c trace.c)
rk_generate(rk_sim MODULE rk_core_module
    SOURCES ${PROJECT_SOURCE_DIR}/include/retick/transform.h ${PROJECT_SOURCE_DIR}/include/retick/hierarchy.h
            ${PROJECT_SOURCE_DIR}/include/retick/flow.h ${PROJECT_SOURCE_DIR}/include/retick/tick_events.h
            ${PROJECT_SOURCE_DIR}/include/retick/players.h
            ${PROJECT_SOURCE_DIR}/include/retick/pace.h ${PROJECT_SOURCE_DIR}/include/retick/tween.h
            ${PROJECT_SOURCE_DIR}/include/retick/animation.h)
rk_generate(rk_sim MODULE rk_banks_module SOURCES banks.h)
