#include "editor/assets/browser_view.h"

#include "base/text.h"
#include "editor/assets/assets.h"
#include "editor/core/editor.h"
#include <retick/requests.h>

/// Few at once, so that what has scrolled by does not hold up what shows.
enum { MOST_UNDER_WAY = 6, MOST_KEPT = 2048, CHANNELS = 4 };

struct rk_tile_pictures {
    rk_editor *editor;
    GtkWidget *owner;
    void (*arrived)(void *user);
    void *user;
    GHashTable *by_path;
    uint32_t era; ///< It passes with any change of a file, since one picture may depend on many.
    uint32_t under_way;
};

typedef struct picture {
    rk_tile_pictures *all;
    GdkTexture *texture; ///< One of an earlier era shows until the next has come.
    uint32_t era;
    bool is_under_way;
} picture;

GdkTexture *rk_thumbnail_texture_new(const rk_image *image) {
    const size_t stride = (size_t)image->width * CHANNELS;
    g_autoptr(GBytes) bytes = g_bytes_new(image->pixels, stride * image->height);
    return gdk_memory_texture_new((int)image->width, (int)image->height, GDK_MEMORY_R8G8B8A8, bytes, stride);
}

static void take_image(void *user, const rk_image *image) {
    picture *self = user;
    g_clear_object(&self->texture);
    self->texture = image != NULL ? rk_thumbnail_texture_new(image) : NULL;
    self->is_under_way = false;
    self->all->under_way--;
    self->all->arrived(self->all->user);
}

static void take_nothing(void *user) {
    take_image(user, NULL);
}

static gboolean is_idle(void *path, void *value, void *user) {
    (void)path;
    (void)user;
    return !((const picture *)value)->is_under_way;
}

GdkPaintable *rk_tile_picture(rk_tile_pictures *pictures, const char *path, uint32_t side) {
    picture *self = g_hash_table_lookup(pictures->by_path, path);
    if (self == NULL) {
        if (g_hash_table_size(pictures->by_path) >= MOST_KEPT) {
            g_hash_table_foreach_remove(pictures->by_path, is_idle, NULL);
        }
        self = g_new0(picture, 1);
        self->all = pictures;
        g_hash_table_insert(pictures->by_path, g_strdup(path), self);
    }
    if (self->era != pictures->era && !self->is_under_way && pictures->under_way < MOST_UNDER_WAY) {
        rk_arena arena = {0};
        self->era = pictures->era;
        self->is_under_way =
            rk_thumbnail_render(pictures->editor, &(rk_thumbnail_order){rk_project_path(path, &arena), side, take_image,
                                                                        self, pictures->owner, take_nothing});
        pictures->under_way += self->is_under_way;
        rk_arena_free(&arena);
    }
    return self->texture != NULL ? GDK_PAINTABLE(self->texture) : NULL;
}

static void outdate(void *user) {
    rk_tile_pictures *pictures = user;
    pictures->era++;
    pictures->arrived(pictures->user);
}

static void follow_file(void *user, const rk_project_file_changed *event, rk_delivery *delivery) {
    (void)delivery;
    if (event->path == NULL || rk_starts_with(event->path, "assets/")) {
        outdate(user);
    }
}

static void follow_extensions(void *user, const rk_extensions_changed *event, rk_delivery *delivery) {
    (void)delivery;
    if (rk_is_among(event->point, RK_STRINGS("rk_thumbnail_renderer_desc", "rk_asset_kind_desc"))) {
        outdate(user);
    }
}

static void free_picture(void *value) {
    g_clear_object(&((picture *)value)->texture);
    g_free(value);
}

rk_tile_pictures *rk_tile_pictures_new(rk_editor *editor, GtkWidget *owner, void (*arrived)(void *user), void *user) {
    rk_tile_pictures *pictures = RK_WIDGET_STATE(owner, rk_tile_pictures);
    *pictures = (rk_tile_pictures){
        editor, owner, arrived, user, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_picture), .era = 1};
    g_object_set_data_full(G_OBJECT(owner), "rk-pictures", pictures->by_path, (GDestroyNotify)g_hash_table_unref);
    RK_WIDGET_WATCH(owner, editor, rk_files_rearranged, outdate, pictures);
    RK_WIDGET_SUBSCRIBE(owner, editor, rk_project_file_changed, follow_file, pictures);
    RK_WIDGET_SUBSCRIBE(owner, editor, rk_extensions_changed, follow_extensions, pictures);
    return pictures;
}
