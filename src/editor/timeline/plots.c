#include "editor/timeline/timeline.h"

#include "base/numbers.h"
#include "editor/core/editor.h"
#include "editor/play/play.h"
#include <math.h>

/// A plot is thinned out beyond four times the first.
enum { SAMPLES_ACROSS = 2048, MOST_SAMPLES = 4 * SAMPLES_ACROSS };

static size_t count_before(const rk_plot *plot, uint64_t position) {
    size_t low = 0;
    for (size_t high = plot->samples.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (plot->samples.items[middle].position < position) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

float rk_plot_value_at(const rk_plot *plot, uint64_t position) {
    const size_t count = count_before(plot, position + 1);
    return count > 0 ? plot->samples.items[count - 1].value : NAN;
}

void rk_plots_cut(rk_editor_timeline *timeline, uint64_t position) {
    for (size_t i = 0; i < timeline->plots.count; i++) {
        rk_plot *plot = &timeline->plots.items[i];
        plot->samples.count = count_before(plot, position);
        plot->exact_to = rk_earlier(plot->exact_to, position);
    }
    timeline->sampled_at = UINT64_MAX;
}

static size_t index_of(const rk_editor_timeline *timeline, const char *path) {
    size_t index = 0;
    while (index < timeline->plots.count && strcmp(timeline->plots.items[index].path, path) != 0) {
        index++;
    }
    return index;
}

void rk_editor_timeline_plot(rk_editor_timeline *timeline, const char *path) {
    if (path[0] == '\0' || index_of(timeline, path) < timeline->plots.count) {
        return;
    }
    if (timeline->plots.count == RK_MAX_PLOTS) {
        rk_editor_toast(timeline->editor, RK_LOG_WARNING, "There is room for %d plots; remove one", RK_MAX_PLOTS);
        return;
    }
    rk_array_push(&timeline->plots, (rk_plot){rk_copy_string(path), .wanted_to = timeline->status.end});
    timeline->sampled_at = UINT64_MAX;
    RK_PUBLISH(timeline->editor->events, rk_plots_changed, &(rk_plots_changed){0});
}

void rk_editor_timeline_remove_plot(rk_editor_timeline *timeline, size_t index) {
    free(timeline->plots.items[index].path);
    rk_array_free(&timeline->plots.items[index].samples);
    rk_array_remove(&timeline->plots, index, (size_t)1);
    RK_PUBLISH(timeline->editor->events, rk_plots_changed, &(rk_plots_changed){0});
}

/// Keeps them evenly spread, whether they came thickly or thinly.
static void thin_out(rk_plot *plot, const rk_play_status *status) {
    const uint64_t gap = (status->end - status->first) / SAMPLES_ACROSS;
    size_t kept = 0;
    for (size_t i = count_before(plot, status->first); i < plot->samples.count; i++) {
        if (kept == 0 || plot->samples.items[i].position - plot->samples.items[kept - 1].position >= gap) {
            plot->samples.items[kept++] = plot->samples.items[i];
        }
    }
    plot->samples.count = kept;
}

static rk_plot_sample sample_at(const json_t *samples, size_t index) {
    const json_t *pair = json_array_get(samples, index);
    const json_t *value = json_array_get(pair, 1);
    return (rk_plot_sample){(uint64_t)json_integer_value(json_array_get(pair, 0)),
                            json_is_number(value) ? (float)json_number_value(value) : NAN};
}

/// They replace those of their stretch.
static void take_samples(rk_editor_timeline *timeline, const json_t *answer, bool is_from_tape) {
    const size_t index = index_of(timeline, rk_answer_string(answer, "id"));
    const json_t *samples = json_object_get(answer, "samples");
    const size_t count = json_array_size(samples);
    if (index == timeline->plots.count) {
        return;
    }
    if (count == 0) {
        rk_editor_toast(timeline->editor, RK_LOG_WARNING, "%s cannot be plotted: %s", timeline->plots.items[index].path,
                        rk_answer_refusal(answer) != NULL ? rk_answer_refusal(answer) : "it has no values");
        rk_editor_timeline_remove_plot(timeline, index);
        return;
    }
    rk_plot *plot = &timeline->plots.items[index];
    const uint64_t last = sample_at(samples, count - 1).position;
    const size_t at = count_before(plot, sample_at(samples, 0).position);
    const size_t replaced = rk_since(count_before(plot, last + 1), at);
    rk_array_remove(&plot->samples, at, replaced);
    for (size_t i = 0; i < count; i++) {
        rk_array_insert(&plot->samples, at + i, sample_at(samples, i));
    }
    plot->exact_to = is_from_tape ? rk_later(last, plot->exact_to + 1) : plot->exact_to;
    if (plot->samples.count > MOST_SAMPLES) {
        thin_out(plot, &timeline->status);
    }
    RK_PUBLISH(timeline->editor->events, rk_timeline_moved, &(rk_timeline_moved){0});
}

static void hear_present(void *user, json_t *answer) {
    take_samples(user, answer, false);
}

static void hear_past(void *user, json_t *answer) {
    take_samples(user, answer, true);
}

static json_t *request_for(const rk_plot *plot) {
    return json_pack("{ssssss}", "do", "plot", "id", plot->path, "path", plot->path);
}

static void read_tape(rk_editor_timeline *timeline, rk_channel *channel) {
    const rk_play_status *status = &timeline->status;
    for (size_t i = 0; i < timeline->plots.count; i++) {
        const rk_plot *plot = &timeline->plots.items[i];
        if (plot->exact_to < (status->is_paused ? status->end : rk_earlier(plot->wanted_to, status->end))) {
            const uint64_t every = (status->end - status->first) / SAMPLES_ACROSS + 1;
            json_t *request = request_for(plot);
            json_object_set_new(request, "first", json_integer((json_int_t)plot->exact_to));
            json_object_set_new(request, "every", json_integer((json_int_t)every));
            rk_channel_ask(channel, request, (rk_channel_question){hear_past, timeline, .is_slow = true});
            return;
        }
    }
}

void rk_plots_poll(rk_editor_timeline *timeline, rk_play_client *client) {
    rk_channel *channel = &client->channel;
    if (timeline->sampled_at != timeline->status.position && !rk_channel_awaits(channel, hear_present)) {
        timeline->sampled_at = timeline->status.position;
        for (size_t i = 0; i < timeline->plots.count; i++) {
            rk_channel_ask(channel, request_for(&timeline->plots.items[i]),
                           (rk_channel_question){hear_present, timeline});
        }
    }
    if (!timeline->is_seeking && !rk_channel_awaits(channel, hear_past)) {
        read_tape(timeline, channel);
    }
}
