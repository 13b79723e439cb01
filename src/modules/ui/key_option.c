#include "modules/ui/key_option.h"

#include "input/keys.h"

static bool check_key(const char *text, rk_error *err) {
    return text[0] == '\0' || rk_key_named(text) != RK_KEY_NONE ||
           rk_fail(err, 0, (rk_place){0}, "'%s' is not a key; name one such as F3, or none with \"\"", text);
}

void rk_builder_add_key_option(rk_builder *builder, const char *option, const char *initial, const char *help) {
    rk_builder_add_option(
        builder, &(rk_option_desc){option, RK_OPTION_TEXT, {.text = initial}, .help = help, .check = check_key});
}

rk_key rk_key_option_read(const rk_options *options, const char *option) {
    return rk_key_named(rk_options_text(options, option));
}
