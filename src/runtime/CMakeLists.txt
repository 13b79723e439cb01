if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(rk_runtime
    SOURCES node.c project.c project_actions.c scene_dump.c scene_load.c scene_references.c scene_values.c values.c
            data.c importers.c live_edit.c resident.c value_walks.c
            prefab_import.c scene_entities.c scene_overrides.c scene_plan.c
    USES rk_assets rk_ecs rk_input rk_json)

# The parts that a game is assembled from. None of them knows about the game.
target_sources(rk_runtime PRIVATE
    engine_options.c events.c latest.c log.c options.c options_layers.c options_reading.c options_resources.c
    pacing.c profiler.c profiler_report.c services.c tasks.c timers.c)

# What code a project has. Building it is the toolchain's job.
target_sources(rk_runtime PRIVATE outside_code.c plugin_manifest.c plugin_set.c)

rk_library(rk_game
    SOURCES builder.c builder_checks.c builder_plugins.c builtin.c frame.c frame_input.c frame_systems.c game.c
            game_assets.c game_services.c local_players.c scene_changes.c scene_instance.c session.c
            window.c world_events.c
    USES rk_runtime rk_sim)
target_sources(rk_game PRIVATE
    online/arrivals.c online/desyncs.c online/hosting.c online/keeper.c online/lobby.c online/opening.c online/options.c online/pace.c
    online/status.c online/timeline.c online/turns.c online/update.c)
target_sources(rk_game PRIVATE
    timeline/edits.c timeline/entering.c timeline/keeping.c timeline/orders.c timeline/playback.c timeline/recording.c
    timeline/rewinding.c timeline/save_names.c timeline/saves.c timeline/seeking.c timeline/succession.c)
target_sources(rk_game PRIVATE timeline/comparison.c)
target_link_libraries(rk_game PUBLIC rk_net)
target_sources(rk_game PRIVATE gamepads.c input_events.c profile_file.c profiles.c rebinding.c user_file.c)
target_sources(rk_game PRIVATE inquiry/comparing.c inquiry/condition.c inquiry/retaping.c
    inquiry/walker.c inquiry/watching.c inquiry/why.c)
target_sources(rk_runtime PRIVATE shipment.c)
