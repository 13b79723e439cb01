#include "gen/constants.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/text.h"
#include "base/unicode.h"
#include "gen/codes.h"
#include <inttypes.h>

static const char name_characters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";

/// Each character that is no ASCII letter or digit becomes one underscore.
static const char *constant_name(rk_arena *arena, const char *prefix, const char *source) {
    char *name = rk_arena_format(arena, "%s%s", prefix, source);
    char *end = name;
    for (const char *at = name; *at; at++) {
        if (strchr(name_characters, *at)) {
            *end++ = rk_ascii_upper(*at);
        } else if (!rk_utf8_continues(*at)) {
            *end++ = '_';
        }
    }
    *end = '\0';
    return name;
}

void rk_constants_add_action(rk_project_constants *constants, const char *name, bool is_axis) {
    // These are the further parts of a pointer, the action that came last.
    if (strchr(name, '.') != NULL && constants->all.count > 0) {
        constants->all.items[constants->all.count - 1].type = "rk_pointer";
        constants->action_count++;
        return;
    }
    const rk_project_constant constant = {constant_name(&constants->arena, "ACTION_", name),
                                          is_axis ? "rk_axis" : "rk_button", rk_arena_string(&constants->arena, name),
                                          constants->action_count++};
    rk_array_push(&constants->all, constant);
}

static const char *reference_type(rk_arena *arena, const char *kind) {
    if (!rk_starts_with(kind, "data:")) {
        return rk_arena_format(arena, "rk_%s_ref", kind);
    }
    const char *name = kind + strlen("data:");
    for (const char *at = name; *at; at++) {
        if (!strchr(name_characters, *at) && (unsigned char)*at < 0x80) {
            return NULL;
        }
    }
    return *name && !rk_ascii_is_digit(*name) ? rk_arena_format(arena, "%s_ref", name) : NULL;
}

void rk_constants_add_asset(rk_project_constants *constants, const char *path, const char *kind) {
    const rk_project_constant constant = {constant_name(&constants->arena, "ASSET_", path),
                                          reference_type(&constants->arena, kind),
                                          rk_arena_string(&constants->arena, path), rk_hash_name(path)};
    rk_array_push(&constants->all, constant);
}

void rk_constants_write_header(const rk_project_constants *constants, rk_text *text) {
    rk_map uses = {0};
    for (size_t i = 0; i < constants->all.count; i++) {
        uint64_t count = 0;
        const uint64_t key = rk_hash_name(constants->all.items[i].name);
        rk_map_get(&uses, key, &count);
        rk_map_put(&uses, key, count + 1);
    }
    rk_text_append(text, "// The project's actions and assets. Written by Retick; changes here are lost.\n"
                         "#pragma once\n#include <retick/actions.h>\n#include <retick/assets.h>\n\n");
    for (size_t i = 0; i < constants->all.count; i++) {
        const rk_project_constant *constant = &constants->all.items[i];
        uint64_t count = 0;
        if (rk_map_get(&uses, rk_hash_name(constant->name), &count) && count == 1 && constant->type) {
            rk_text_printf(text, "#define %s ((%s){%" PRIu64 "u})\n", constant->name, constant->type, constant->value);
        }
    }
    rk_map_free(&uses);
}

static void explain_name(const rk_project_constants *constants, const char *name, rk_place place, rk_error *problem) {
    const bool is_action = name[1] == 'C';
    rk_nearest nearest = {.wanted = name};
    const rk_project_constant *owner = NULL;
    for (size_t i = 0; i < constants->all.count; i++) {
        const rk_project_constant *constant = &constants->all.items[i];
        if (strcmp(constant->name, name) != 0) {
            rk_nearest_offer(&nearest, constant->name);
        } else if (!owner) {
            owner = constant;
        } else {
            rk_fail(problem, RK_CODE_BUILD_NAME_CLASH, place, "%s could mean \"%s\" or \"%s\"; rename one of them",
                    name, owner->source, constant->source);
            return;
        }
    }
    const char *cause = is_action ? "names no action in game.json"
                                  : "names no image, map, sound, scene, prefab or data file under assets/";
    if (owner && !owner->type) {
        rk_fail(problem, RK_CODE_BUILD_UNKNOWN_CONSTANT, place,
                "%s has no type, as \"type\" in \"%s\" is not a C name; name an RK_DATA type there", name,
                owner->source);
    } else if (owner) {
        rk_fail(problem, RK_CODE_BUILD_UNKNOWN_CONSTANT, place, "%s is not defined here; include <retick/retick.h>",
                name);
    } else if (nearest.best) {
        rk_fail(problem, RK_CODE_BUILD_UNKNOWN_CONSTANT, place, "%s %s; did you mean %s?", name, cause, nearest.best);
    } else {
        rk_fail(problem, RK_CODE_BUILD_UNKNOWN_CONSTANT, place, "%s %s; add it there, or correct the name", name,
                cause);
    }
}

static void explain_type(const rk_project_constants *constants, const char *name, rk_place place, rk_error *problem) {
    for (size_t i = 0; i < constants->all.count; i++) {
        const rk_project_constant *constant = &constants->all.items[i];
        if (constant->type && strcmp(constant->type, name) == 0) {
            rk_fail(problem, RK_CODE_BUILD_UNKNOWN_CONSTANT, place,
                    "`%.*s`, the type of \"%s\", is no RK_DATA type here; include its header, or correct the file",
                    (int)(strlen(name) - strlen("_ref")), name, constant->source);
            return;
        }
    }
}

void rk_constants_explain(const rk_project_constants *constants, rk_error *problem) {
    if (problem->code != RK_CODE_BUILD_COMPILE_ERROR || !strstr(problem->message, "undeclared")) {
        return;
    }
    rk_error original = *problem;
    // The first quoted word is the undeclared one. gcc's quotes depend on the locale.
    char *name = strchr(original.message, '\'');
    name = name ? name : strstr(original.message, "\xe2\x80\x98");
    if (!name) {
        return;
    }
    name += strcspn(name, name_characters);
    name[strspn(name, name_characters)] = '\0';
    if (rk_starts_with(name, "ACTION_") || rk_starts_with(name, "ASSET_")) {
        explain_name(constants, name, (rk_place){original.file, original.line, original.column}, problem);
    } else if (rk_ends_with_ignoring_case(name, "_ref")) {
        explain_type(constants, name, (rk_place){original.file, original.line, original.column}, problem);
    }
}

void rk_constants_free(rk_project_constants *constants) {
    rk_array_free(&constants->all);
    rk_arena_free(&constants->arena);
}
