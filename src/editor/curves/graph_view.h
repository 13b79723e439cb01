#pragma once
#include "editor/curves/stops.h"
#include "editor/widgets/parts.h"

/// Has the Inspector, and every form, show curves and gradients as graphs.
void rk_editor_add_curve_editors(rk_editor *editor);

typedef struct rk_graph_desc {
    rk_stops_kind kind;
    void *user;
    void (*changed)(void *user, json_t *stops); ///< By the maker alone. It takes `stops`.
    void (*chose)(void *user);                  ///< Another stop is the chosen one.
    const char *undo_label;                     ///< Of a drag. It must outlast the graph.
    double min, max;                            ///< Of a height.
    size_t most_stops;
} rk_graph_desc;

/// A curve or a gradient whose stops are dragged up and down. Arrow keys choose and move one, + adds one and Delete
/// removes it.
GtkWidget *rk_graph_new(rk_editor *editor, const rk_graph_desc *desc);
/// `stops` is borrowed, and may be empty.
void rk_graph_set(GtkWidget *graph, json_t *stops);
size_t rk_graph_chosen(GtkWidget *graph);
void rk_graph_add_stop(GtkWidget *graph);
void rk_graph_remove_stop(GtkWidget *graph);
