rk_library(rk_crash
    SOURCES black_box.c box_reading.c crash.c inquest.c notes.c probe.c signals.c source_lines.c supervisor.c tracing.c watchdog.c
    USES rk_fault rk_host)
