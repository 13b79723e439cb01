#include "runtime/outside_code.h"

#include "base/os/path.h"
#include "runtime/codes.h"

rk_code_entry rk_code_entry_read(rk_arena *arena, const rk_node *node) {
    const char *given = NULL;
    if (!rk_node_read_string(node, &given)) {
        return (rk_code_entry){0};
    }
    rk_place place = rk_node_place(node);
    if (!*given) {
        rk_report_error(node->reader->report, RK_CODE_OUTSIDE_BAD_ENTRY, place, "%s is empty; fill it in, or remove it",
                        rk_node_name(node).text);
        return (rk_code_entry){0};
    }
    const char *text = rk_path_with_slashes(arena, given);
    place.file = rk_arena_string(arena, place.file);
    return (rk_code_entry){text, place};
}

rk_code_entries rk_code_entries_read(rk_arena *arena, const rk_node *object, const char *key) {
    const rk_node list = rk_node_member(object, key);
    if (!rk_node_is_given(&list) || !rk_node_is_list(&list)) {
        return (rk_code_entries){0};
    }
    rk_code_entry *entries = RK_ARENA_NEW(arena, rk_code_entry, json_array_size(list.value));
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(list.value); i++) {
        const rk_node item = rk_node_item(&list, i);
        entries[count] = rk_code_entry_read(arena, &item);
        count += entries[count].text != NULL;
    }
    return (rk_code_entries){entries, count};
}

bool rk_names_library_file(const char *text) {
    const char *version = strstr(text, ".so.");
    version = version ? version + strlen(".so.") : "";
    return rk_ends_with_ignoring_case(text, ".a") || rk_ends_with_ignoring_case(text, ".so") ||
           (*version && version[strspn(version, "0123456789.")] == '\0');
}

static bool is_library_name(const char *text) {
    static const char allowed[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_+-.";
    return text[0] != '-' && text[strspn(text, allowed)] == '\0';
}

rk_outside_code rk_outside_code_read(rk_arena *arena, const rk_node *object) {
    rk_outside_code code;
    code.sources = rk_code_entries_read(arena, object, "sources");
    code.include_folders = rk_code_entries_read(arena, object, "include_folders");
    code.libraries = rk_code_entries_read(arena, object, "libraries");
    for (size_t i = 0; i < code.libraries.count; i++) {
        const rk_code_entry *library = &code.libraries.items[i];
        if (!rk_names_library_file(library->text) && !is_library_name(library->text)) {
            rk_report_error(object->reader->report, RK_CODE_OUTSIDE_BAD_ENTRY, library->place,
                            "'%s' is not a library; give one name, such as \"z\", or the path of a .so or .a file",
                            library->text);
        }
    }
    return code;
}
