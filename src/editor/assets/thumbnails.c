#include "editor/assets/assets.h"

#include "base/array.h"
#include "editor/core/editor.h"
#include "runtime/tasks.h"

enum { CHANNELS = 4, BUSY_POLL_MS = 20 };

typedef struct rendering {
    struct rk_thumbnails *all;
    rk_thumbnail_order order;
    const rk_thumbnail_renderer_desc *renderer;
    char *file;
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

static void render(void *user, const rk_work *work) {
    (void)work;
    rendering *job = user;
    job->image = rk_image_create(job->order.side, job->order.side);
    job->is_rendered = job->renderer->render(job->renderer->user, job->file,
                                             &(rk_thumbnail){job->order.side, job->image.pixels}, &job->problem);
}

static void deliver(void *user, bool cancelled) {
    rendering *job = user;
    rk_thumbnails *all = job->all;
    for (size_t i = all->under_way.count; i-- > 0;) {
        rk_array_remove(&all->under_way, i, (size_t)(all->under_way.items[i] == job));
    }
    if (!cancelled && job->is_rendered) {
        job->order.done(job->order.user, &job->image);
    } else if (!cancelled && job->problem.code != 0) {
        rk_report_add(rk_editor_report(all->editor), &job->problem);
    }
    rk_image_free(&job->image);
    free(job->file);
    free(job);
}

void rk_thumbnail_render(rk_editor *editor, const rk_thumbnail_order *order) {
    const rk_asset_kind_desc *kind = rk_asset_kind_of(editor, order->path);
    const rk_thumbnail_renderer_desc *found = NULL;
    RK_EACH_EXTENSION(editor, rk_thumbnail_renderer_desc, renderer) {
        found = kind != NULL && renderer->kind != NULL && strcmp(renderer->kind, kind->id) == 0 ? renderer : found;
    }
    if (found == NULL) {
        return;
    }
    rk_arena arena = {0};
    rendering *job = RK_NEW(rendering, 1);
    *job = (rendering){RK_EDITOR_SERVICE(editor, rk_thumbnails), *order, found,
                       rk_copy_string(rk_editor_file(editor, &arena, order->path))};
    rk_arena_free(&arena);
    rk_array_push(&job->all->under_way, job);
    job->work = rk_tasks_start(editor->tasks, &(rk_work_desc){render, deliver, job, order->owner});
    rk_editor_wake(editor);
}

void rk_thumbnails_finish(rk_editor *editor) {
    const rk_thumbnails *all = RK_EDITOR_SERVICE(editor, rk_thumbnails);
    while (all->under_way.count > 0) {
        rk_tasks_wait(editor->tasks, all->under_way.items[0]->work);
    }
}

// By the nearest pixel, since most of a 2D game's art is drawn that way.
static bool render_image(void *user, const char *file, const rk_thumbnail *thumbnail, rk_error *err) {
    (void)user;
    rk_image image;
    if (!rk_image_load(&image, file, err)) {
        return false;
    }
    const size_t side = thumbnail->side;
    const size_t longest = image.width > image.height ? image.width : image.height;
    const size_t width = (image.width * side + longest - 1) / longest;
    const size_t height = (image.height * side + longest - 1) / longest;
    uint8_t *corner = thumbnail->pixels + ((side - height) / 2 * side + (side - width) / 2) * CHANNELS;
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            const size_t source = y * longest / side * image.width + x * longest / side;
            memcpy(corner + (y * side + x) * CHANNELS, image.pixels + source * CHANNELS, CHANNELS);
        }
    }
    rk_image_free(&image);
    return true;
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
    rk_editor_add_thumbnail_renderer(editor, &(rk_thumbnail_renderer_desc){"image", NULL, "image", render_image});
}
