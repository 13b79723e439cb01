#include "editor/scripts/scripts.h"

#include "base/text.h"
#include "editor/core/editor.h"
#include "editor/plugins/plugins.h"
#include "editor/project/edit_game.h"
#include "editor/shell/codes.h"
#include <retick/editor/assets.h>
#include <retick/editor/commands.h>

static const char component_template[] =
    "#include <retick/retick.h>\n"
    "\n"
    "RK_COMPONENT(@) {\n"
    "    /// How fast it turns.\n"
    "    RK_FIELD(default = 1) float speed;\n"
    "};\n"
    "\n"
    "RK_SYSTEM()\n"
    "void update_$(const @ *self, rk_transform *transform, const rk_tick *tick) {\n"
    "    transform->rotation += self->speed * tick->dt;\n"
    "}\n";

static const char behaviour_template[] = "#include <retick/retick.h>\n"
                                         "\n"
                                         "RK_BEHAVIOUR(@) {\n"
                                         "    float seconds_alive;\n"
                                         "};\n"
                                         "\n"
                                         "RK_ON(tick)\n"
                                         "void tick_$(@ *self, const rk_tick *tick) {\n"
                                         "    self->seconds_alive += tick->dt;\n"
                                         "}\n";

static const char frame_system_template[] = "#include <retick/retick.h>\n"
                                            "\n"
                                            "RK_FRAME_SYSTEM()\n"
                                            "void show_$(rk_ui *ui) {\n"
                                            "    rk_ui_label(ui, \"@\");\n"
                                            "}\n";

static bool is_letter(char letter) {
    return rk_ascii_lower(letter) >= 'a' && rk_ascii_lower(letter) <= 'z';
}

/// `fire_bat`, `fire-bat` and `fireBat` all give `FireBat`. A capital keeps it clear of C's own words.
static bool name_type(const char *name, rk_text *type, rk_text *lower) {
    bool starts_word = true;
    for (const char *at = name; *at != '\0'; at++) {
        const bool is_break = strchr("_- ", *at) != NULL;
        if (!is_letter(*at) && (at == name || !(is_break || rk_ascii_is_digit(*at)))) {
            return false;
        }
        if (!is_break) {
            rk_text_printf(type, "%c", starts_word ? rk_ascii_upper(*at) : *at);
        }
        rk_text_printf(lower, "%c", is_break ? '_' : rk_ascii_lower(*at));
        starts_word = is_break;
    }
    return type->count > 0;
}

char *rk_script_from_template(rk_editor *editor, const char *template, const char *name, rk_error *err) {
    rk_text type = {0};
    rk_text lower = {0};
    rk_text text = {0};
    if (!name_type(name, &type, &lower)) {
        rk_fail(err, RK_CODE_EDITOR_BAD_NAME, (rk_place){0},
                "C cannot name a type so; start with a letter, and keep to ASCII letters, digits and _");
    } else if (rk_editor_find_type(editor, type.items) != NULL) {
        rk_fail(err, RK_CODE_EDITOR_BAD_NAME, (rk_place){0}, "the game has a type %s already; choose another name",
                type.items);
    } else {
        for (const char *at = template; *at != '\0'; at++) {
            rk_text_append(&text, *at == '@' ? type.items : *at == '$' ? lower.items : (const char[]){*at, '\0'});
        }
    }
    rk_array_free(&type);
    rk_array_free(&lower);
    return text.items;
}

static char *create_component(rk_editor *editor, void *user, const char *name, rk_error *err) {
    (void)user;
    return rk_script_from_template(editor, component_template, name, err);
}

static char *create_behaviour(rk_editor *editor, void *user, const char *name, rk_error *err) {
    (void)user;
    return rk_script_from_template(editor, behaviour_template, name, err);
}

static char *create_frame_system(rk_editor *editor, void *user, const char *name, rk_error *err) {
    (void)user;
    return rk_script_from_template(editor, frame_system_template, name, err);
}

static void build(rk_editor *editor, void *user) {
    (void)user;
    rk_editor_build(editor);
    rk_editor_build_plugins(editor);
}

static bool is_trusted(rk_editor *editor, void *user) {
    (void)user;
    return editor->desc.is_trusted;
}

void rk_editor_add_scripts(rk_editor *editor) {
    static const rk_asset_factory_desc factories[] = {
        {"component", NULL, "Component Script", ".c", create_component, "scripts"},
        {"behaviour", NULL, "Behaviour Script", ".c", create_behaviour, "scripts"},
        {"frame_system", NULL, "Frame System Script", ".c", create_frame_system, "scripts"},
    };
    for (size_t i = 0; i < RK_COUNT(factories); i++) {
        rk_editor_add_asset_factory(editor, &factories[i]);
    }
    rk_editor_add_command(editor, &(rk_editor_command_desc){"scripts.build", NULL, "Build Scripts", build, "File", 15,
                                                            "Ctrl+B", .is_enabled = is_trusted});
}
