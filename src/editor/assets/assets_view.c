// The Create menu, and what the Inspector shows of an asset that has no inspector of its own.
#include "editor/assets/assets.h"

#include "base/os/path.h"
#include "base/text.h"
#include "editor/core/editor.h"
#include "editor/widgets/dialogs.h"

enum { THUMBNAIL_SIDE = 192, CHANNELS = 4 };

static void show_thumbnail(void *user, const rk_image *image) {
    const size_t stride = (size_t)image->width * CHANNELS;
    GBytes *bytes = g_bytes_new(image->pixels, stride * image->height);
    GdkTexture *texture =
        gdk_memory_texture_new((int)image->width, (int)image->height, GDK_MEMORY_R8G8B8A8, bytes, stride);
    gtk_picture_set_paintable(user, GDK_PAINTABLE(texture));
    gtk_widget_show(user);
    g_object_unref(texture);
    g_bytes_unref(bytes);
}

static GtkWidget *create_summary(rk_editor *editor, void *user, const char *path) {
    (void)user;
    const rk_asset_kind_desc *kind = rk_asset_kind_of(editor, path);
    GtkWidget *page = rk_column_new(2, NULL);
    rk_box_add(page, rk_property_row_new("File", path, rk_label_new(rk_path_name(path), NULL)));
    rk_box_add(page, rk_property_row_new("Kind", NULL, rk_label_new(kind != NULL ? kind->title : "Other", NULL)));
    GtkWidget *picture = rk_named(rk_box_add(page, gtk_picture_new()), "thumbnail");
    gtk_widget_set_size_request(picture, THUMBNAIL_SIDE, THUMBNAIL_SIDE);
    gtk_widget_set_halign(picture, GTK_ALIGN_CENTER);
    gtk_widget_hide(picture);
    rk_thumbnail_render(editor, &(rk_thumbnail_order){path, THUMBNAIL_SIDE, show_thumbnail, picture,
                                                      rk_widget_as_owner(picture, editor)});
    return page;
}

/// The factory whose name is being asked for. The dialog is modal, so there is one.
typedef struct rk_create_menu {
    const rk_asset_factory_desc *asking;
} rk_create_menu;

static bool create_named(rk_editor *editor, const char *name, rk_error *err) {
    const rk_asset_factory_desc *factory = RK_EDITOR_SERVICE(editor, rk_create_menu)->asking;
    return !rk_extension_is_live(factory) || rk_asset_create(editor, factory, name, err);
}

static void ask_for_name(rk_editor *editor, void *user) {
    const rk_asset_factory_desc *factory = user;
    rk_arena arena = {0};
    RK_EDITOR_SERVICE(editor, rk_create_menu)->asking = factory;
    rk_ask_name(editor, rk_arena_format(&arena, "New %s", factory->title),
                rk_arena_format(&arena, "Its name, in %s/", factory->folder != NULL ? factory->folder : "assets"),
                create_named);
    rk_arena_free(&arena);
}

static bool is_offered(rk_editor *editor, void *user) {
    (void)editor;
    return rk_extension_is_live(user);
}

/// A command for each, which is its factory's plugin's, and so goes with that.
static void list_factories(rk_editor *editor) {
    RK_EACH_EXTENSION(editor, rk_asset_factory_desc, factory) {
        rk_text id = {0};
        rk_text_printf(&id, "create.%s", factory->id);
        const rk_editor_command_desc *listed = RK_FIND_EXTENSION(editor, rk_editor_command_desc, id.items);
        if (listed == NULL || listed->user != factory) {
            const char *outer = rk_editor_act_as(editor, rk_extension_plugin(factory));
            const char *title = rk_arena_format(&editor->arena, "%s\u2026", factory->title);
            // A command's `user` cannot be const.
            rk_editor_add_command(
                editor,
                &(rk_editor_command_desc){rk_arena_string(&editor->arena, id.items), (rk_asset_factory_desc *)factory,
                                          title, ask_for_name, "File/Create", .is_enabled = is_offered,
                                          .shortcut = strcmp(factory->id, "scene") == 0 ? "Ctrl+N" : NULL});
            rk_editor_act_as(editor, outer);
        }
        rk_array_free(&id);
    }
}

static void follow_factories(void *user, const rk_extensions_changed *event, rk_delivery *delivery) {
    (void)delivery;
    if (strcmp(event->point, "rk_asset_factory_desc") == 0) {
        list_factories(user);
    }
}

void rk_editor_add_assets_view(rk_editor *editor) {
    rk_create_menu *menu = RK_ARENA_NEW(&editor->arena, rk_create_menu, 1);
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_create_menu", menu});
    rk_editor_add_asset_inspector(editor, &(rk_asset_inspector_desc){"summary", .create = create_summary});
    RK_SUBSCRIBE(editor->events, rk_extensions_changed, follow_factories, .user = editor, .owner = menu);
    list_factories(editor);
}
