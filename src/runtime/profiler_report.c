// Percentiles, and the profiler's three outputs.
#include "runtime/profiler_state.h"

#include "base/os/file.h"
#include <inttypes.h>

#define REPORT_FORMAT 1

typedef struct report_row {
    const char *name;
    rk_marker_times times;
} report_row;

typedef RK_ARRAY(report_row) report_rows;

static int compare_durations(const void *a, const void *b) {
    const uint64_t left = *(const uint64_t *)a;
    const uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

/// By nearest rank: always a time that was measured.
static uint64_t percentile(const uint64_t *sorted, uint32_t count, uint64_t percent) {
    return count > 0 ? sorted[(count * percent + 99) / 100 - 1] : 0;
}

rk_marker_times rk_profiler_times(rk_profiler *profiler, rk_marker marker) {
    if (!profiler || marker.id > profiler->marker_count) {
        return (rk_marker_times){0};
    }
    uint64_t *sorted = RK_NEW(uint64_t, profiler->frame_capacity);
    uint32_t count = 0;
    rk_mutex_lock(profiler->mutex);
    const uint64_t *history = profiler->markers[marker.id].history;
    for (uint32_t i = 0; history && i < profiler->frame_capacity; i++) {
        if (history[i] > 0) {
            sorted[count++] = history[i];
        }
    }
    rk_mutex_unlock(profiler->mutex);
    qsort(sorted, count, sizeof *sorted, compare_durations);
    const rk_marker_times times = {count, percentile(sorted, count, 50), percentile(sorted, count, 95),
                                   percentile(sorted, count, 99), percentile(sorted, count, 100)};
    free(sorted);
    return times;
}

static int compare_rows(const void *a, const void *b) {
    const report_row *left = a;
    const report_row *right = b;
    const int order = compare_durations(&right->times.p50_ns, &left->times.p50_ns);
    return order != 0 ? order : strcmp(left->name, right->name);
}

/// The markers that ran, the slowest first.
static report_rows collect_rows(rk_profiler *profiler) {
    report_rows rows = {0};
    for (uint32_t id = 1; id <= profiler->marker_count; id++) {
        const report_row row = {profiler->markers[id].name, rk_profiler_times(profiler, (rk_marker){id})};
        if (row.times.frames > 0) {
            rk_array_push(&rows, row);
        }
    }
    if (rows.count > 0) {
        qsort(rows.items, rows.count, sizeof *rows.items, compare_rows);
    }
    return rows;
}

static uint64_t frames_covered(rk_profiler *profiler) {
    rk_mutex_lock(profiler->mutex);
    const uint64_t frames = profiler->frame_count;
    rk_mutex_unlock(profiler->mutex);
    return frames < profiler->frame_capacity ? frames : profiler->frame_capacity;
}

static void write_table(rk_profiler *profiler, rk_text *out) {
    report_rows rows = collect_rows(profiler);
    rk_text_printf(out, "Microseconds per frame, over the last %" PRIu64 " frames\n%11s%11s%11s%11s%8s  marker\n",
                   frames_covered(profiler), "p50", "p95", "p99", "max", "frames");
    for (size_t i = 0; i < rows.count; i++) {
        const rk_marker_times *times = &rows.items[i].times;
        const uint64_t columns[] = {times->p50_ns, times->p95_ns, times->p99_ns, times->max_ns};
        for (size_t j = 0; j < RK_COUNT(columns); j++) {
            const uint64_t tenths = (columns[j] + 50) / 100;
            rk_text_printf(out, " %8" PRIu64 ".%" PRIu64, tenths / 10, tenths % 10);
        }
        rk_text_printf(out, " %7u  ", times->frames);
        for (const char *letter = rows.items[i].name; *letter; letter++) {
            rk_text_append_bytes(out, (unsigned char)*letter < ' ' ? " " : letter, 1);
        }
        rk_text_append(out, "\n");
    }
    rk_array_free(&rows);
}

static void write_json(rk_profiler *profiler, rk_text *out) {
    report_rows rows = collect_rows(profiler);
    rk_text_printf(out, "{\"format\": %d, \"frames\": %" PRIu64 ", \"markers\": [", REPORT_FORMAT,
                   frames_covered(profiler));
    for (size_t i = 0; i < rows.count; i++) {
        const rk_marker_times *times = &rows.items[i].times;
        rk_text_append(out, i > 0 ? ",\n  {\"name\": " : "\n  {\"name\": ");
        rk_text_append_json_string(out, rows.items[i].name);
        rk_text_printf(out,
                       ", \"frames\": %u, \"p50_ns\": %" PRIu64 ", \"p95_ns\": %" PRIu64 ", \"p99_ns\": %" PRIu64
                       ", \"max_ns\": %" PRIu64 "}",
                       times->frames, times->p50_ns, times->p95_ns, times->p99_ns, times->max_ns);
    }
    rk_text_append(out, "\n]}\n");
    rk_array_free(&rows);
}

static void write_microseconds(rk_text *out, const char *before, uint64_t ns) {
    rk_text_printf(out, "%s%" PRIu64 ".%03" PRIu64, before, ns / 1000, ns % 1000);
}

static void write_thread_names(const rk_profiler *profiler, rk_text *out) {
    for (uint32_t i = 0; i < RK_PROFILER_LANES && profiler->lanes[i].thread != 0; i++) {
        char name[RK_THREAD_NAME_SIZE] = {0};
        for (size_t j = 0; j + 1 < sizeof name; j++) {
            // A name may be cut inside a character, and JSON must be UTF-8.
            const char letter = profiler->lanes[i].name[j];
            name[j] = (char)((unsigned char)letter < 0x80 ? letter : '?');
        }
        rk_text_printf(out,
                       ",\n{\"ph\":\"M\",\"pid\":1,\"tid\":%u,\"name\":\"thread_name\",\"args\":{\"name\":", i + 1);
        rk_text_append_json_string(out, name);
        rk_text_append(out, "}}");
    }
}

static void write_trace_event(const rk_profiler *profiler, const rk_traced_span *span, rk_text *out) {
    rk_text_append(out, ",\n{\"pid\":1,\"name\":");
    rk_text_append_json_string(out, profiler->markers[span->marker].name);
    write_microseconds(out,
                       ",\"ts\":", span->start_ns > profiler->origin_ns ? span->start_ns - profiler->origin_ns : 0);
    if (span->lane == RK_PROFILER_NO_LANE) {
        write_microseconds(out, ",\"ph\":\"C\",\"args\":{\"us\":", span->duration_ns);
        rk_text_append(out, "}}");
    } else {
        write_microseconds(out, ",\"ph\":\"X\",\"dur\":", span->duration_ns);
        rk_text_printf(out, ",\"tid\":%u}", span->lane + 1);
    }
}

static void write_trace(const rk_profiler *profiler, rk_text *out) {
    rk_text_append(out, "{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n"
                        "{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\",\"args\":{\"name\":\"Retick\"}}");
    const uint64_t end = profiler->span_count;
    write_thread_names(profiler, out);
    for (uint64_t number = end > profiler->span_capacity ? end - profiler->span_capacity : 0; number < end; number++) {
        rk_traced_span span;
        if (rk_profiler_read_span(profiler, number, &span)) {
            write_trace_event(profiler, &span, out);
        }
    }
    rk_text_append(out, "\n]}\n");
}

void rk_profiler_write(rk_profiler *profiler, rk_profile_format format, rk_text *out) {
    if (format == RK_PROFILE_TRACE) {
        write_trace(profiler, out);
    } else if (format == RK_PROFILE_JSON) {
        write_json(profiler, out);
    } else {
        write_table(profiler, out);
    }
}

bool rk_profiler_save(rk_profiler *profiler, rk_profile_format format, const char *path, rk_error *err) {
    rk_text text = {0};
    rk_profiler_write(profiler, format, &text);
    const bool is_written = rk_write_file(path, text.items, text.count, err);
    rk_array_free(&text);
    return is_written;
}
