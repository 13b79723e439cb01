#include "editor/assets/assets.h"

#include "base/hash.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "editor/core/editor.h"
#include "runtime/tasks.h"

enum { BUSY_POLL_MS = 20 };

typedef struct rendering {
    struct rk_thumbnails *all;
    rk_thumbnail_order order;
    const rk_thumbnail_renderer_desc *renderer;
    const char *file;
    const char *shelf; ///< The folder for its picture in the cache, or NULL for none.
    rk_arena arena;
    rk_work_id work;
    rk_image image;
    bool is_rendered;
    rk_error problem;
} rendering;

typedef struct rk_thumbnails {
    rk_editor *editor;
    RK_ARRAY(rendering *) under_way;
} rk_thumbnails;

void rk_editor_add_thumbnail_renderer(rk_editor *editor, const rk_thumbnail_renderer_desc *desc) {
    RK_EXTEND(editor, rk_thumbnail_renderer_desc, desc);
}

static bool read_cached(rendering *job, const char *cached) {
    if (!rk_image_load(&job->image, cached, NULL)) {
        return false;
    }
    if (job->image.width != job->order.side || job->image.height != job->order.side) {
        rk_image_free(&job->image);
        return false;
    }
    return true;
}

static void render(void *user, const rk_work *work) {
    (void)work;
    rendering *job = user;
    const char *assets = rk_editor_file(job->all->editor, &job->arena, "assets");
    const char *cached = job->shelf != NULL ? rk_arena_format(&job->arena, "%s/%016llx.png", job->shelf,
                                                              (unsigned long long)rk_picture_stamp(assets, job->file))
                                            : NULL;
    job->is_rendered = cached != NULL && read_cached(job, cached);
    if (job->is_rendered) {
        return;
    }
    job->image = rk_image_create(job->order.side, job->order.side);
    job->is_rendered = job->renderer->render(job->renderer->user, job->file,
                                             &(rk_thumbnail){job->order.side, job->image.pixels}, &job->problem);
    // A project that cannot be written to does without a cache.
    if (job->is_rendered && cached != NULL && rk_remove_tree(job->shelf, NULL) && rk_make_folder(job->shelf, NULL)) {
        rk_image_save_png(&job->image, cached, NULL);
    }
}

static void deliver(void *user, bool cancelled) {
    rendering *job = user;
    rk_thumbnails *all = job->all;
    for (size_t i = all->under_way.count; i-- > 0;) {
        rk_array_remove(&all->under_way, i, (size_t)(all->under_way.items[i] == job));
    }
    if (!cancelled && job->is_rendered) {
        job->order.done(job->order.user, &job->image);
    } else if (!cancelled && job->order.failed != NULL) {
        job->order.failed(job->order.user);
    } else if (!cancelled && job->problem.code != 0) {
        rk_report_add(rk_editor_report(all->editor), &job->problem);
    }
    rk_image_free(&job->image);
    rk_arena_free(&job->arena);
    free(job);
}

bool rk_thumbnail_render(rk_editor *editor, const rk_thumbnail_order *order) {
    const rk_asset_kind_desc *kind = rk_asset_kind_of(editor, order->path);
    const rk_thumbnail_renderer_desc *found = NULL;
    RK_EACH_EXTENSION(editor, rk_thumbnail_renderer_desc, renderer) {
        found = kind != NULL && renderer->kind != NULL && strcmp(renderer->kind, kind->id) == 0 ? renderer : found;
    }
    if (found == NULL) {
        return false;
    }
    rendering *job = RK_NEW(rendering, 1);
    *job = (rendering){RK_EDITOR_SERVICE(editor, rk_thumbnails), *order, found};
    job->file = rk_editor_file(editor, &job->arena, order->path);
    // A plugin's next build may draw otherwise.
    if (rk_extension_plugin(found) == NULL) {
        job->shelf = rk_arena_format(&job->arena, "%s/.retick/editor/thumbnails/%016llx-%u", rk_editor_folder(editor),
                                     (unsigned long long)rk_hash_name(order->path), order->side);
    }
    rk_array_push(&job->all->under_way, job);
    job->work = rk_tasks_start(editor->tasks, &(rk_work_desc){render, deliver, job, order->owner});
    rk_editor_wake(editor);
    return true;
}

void rk_thumbnails_finish(rk_editor *editor) {
    const rk_thumbnails *all = RK_EDITOR_SERVICE(editor, rk_thumbnails);
    while (all->under_way.count > 0) {
        rk_tasks_wait(editor->tasks, all->under_way.items[0]->work);
    }
}

static uint32_t poll_thumbnails(void *instance) {
    const rk_thumbnails *all = instance;
    return all->under_way.count > 0 ? BUSY_POLL_MS : RK_POLL_IDLE;
}

static void finish_on_closing(void *user, const rk_editor_closing *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    rk_thumbnails_finish(user);
}

static void destroy_thumbnails(void *instance) {
    rk_thumbnails *all = instance;
    rk_array_free(&all->under_way);
    free(all);
}

void rk_editor_add_thumbnails(rk_editor *editor) {
    rk_thumbnails *all = RK_NEW(rk_thumbnails, 1);
    all->editor = editor;
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_thumbnails", all, poll_thumbnails, destroy_thumbnails});
    RK_SUBSCRIBE(editor->events, rk_editor_closing, finish_on_closing, .user = editor, .owner = all);
    rk_editor_add_pictures(editor);
}
