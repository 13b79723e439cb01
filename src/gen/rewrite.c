#include "gen/extent.h"
#include "gen/marks.h"
#include "gen/passes.h"

// C leaves a shift by too much, and a float that does not fit its integer, undefined, and builds really differ on them.
// In the copies that are compiled, counts are masked and conversions saturate.

#define FORMAT(module, ...) rk_arena_format(&(module)->arena, __VA_ARGS__)

/// Where several meet, inner closings come first and inner openings last. False if there is no such text.
static bool wrap(gen_extent extent, const char *opening, const char *closing) {
    if (!extent.file) {
        return false;
    }
    const int64_t depth = (int64_t)UINT32_MAX - (extent.end - extent.begin);
    rk_array_push(&extent.file->edits, (gen_edit){extent.begin, extent.begin, depth, opening});
    rk_array_push(&extent.file->edits, (gen_edit){extent.end, extent.end, -depth, closing});
    return true;
}

static int bits_of(CXType type) {
    return (int)clang_Type_getSizeOf(type) * 8;
}

static bool is_at_most(const gen_node *node, double most) {
    double value = 0;
    return gen_constant(node, &value) && value >= 0 && value <= most;
}

static bool is_within_width(const gen_node *count, int width) {
    const gen_node *inner = gen_stripped(count);
    if (gen_equal(inner->op, "&")) {
        return is_at_most(inner->children[0], width - 1) || is_at_most(inner->children[1], width - 1);
    }
    if (gen_equal(inner->op, "%") && gen_is_unsigned(inner->type)) {
        return is_at_most(inner->children[1], width);
    }
    return is_at_most(count, width - 1);
}

static bool mask_count(gen_module *module, const gen_node *shift) {
    const int width = bits_of(shift->type) < 32 ? 32 : bits_of(shift->type);
    const char *closing = FORMAT(module, ") & %d)", width - 1);
    if (is_within_width(shift->children[1], width) || wrap(gen_written_extent(shift->children[1]), "((", closing)) {
        return true;
    }
    gen_extent shifted = {0};
    const gen_extent count = gen_macro_shift_count(module, shift, &shifted);
    // Other uses of the macro may shift other types. A literal keeps the plain number, which #if can read too.
    if (count.file && shift->children[0]->kind != CXCursor_IntegerLiteral) {
        closing = FORMAT(module, ") & (int)(sizeof(+(%.*s)) * 8 - 1))", (int)(shifted.end - shifted.begin),
                         shifted.file->text + shifted.begin);
    }
    return wrap(count, "((", closing);
}

static const char *integer_name(gen_module *module, CXType type) {
    return FORMAT(module, "%sint%d", gen_is_unsigned(type) ? "u" : "", bits_of(type));
}

static const char *converter(gen_module *module, CXType from, CXType to) {
    return FORMAT(module, from.kind == CXType_Float ? "rk_to_%s" : "rk_double_to_%s_", integer_name(module, to));
}

static bool always_fits(const gen_node *operand, CXType to) {
    double value = 0;
    const double half_range = (double)((uint64_t)1 << (bits_of(to) - 1));
    return gen_constant(operand, &value) &&
           (gen_is_unsigned(to) ? value > -1 && value < 2 * half_range : value >= -half_range && value < half_range);
}

static bool must_be_constant(const gen_node *node) {
    while (node && !(node->kind == CXCursor_VarDecl && clang_Cursor_hasVarDeclGlobalStorage(node->cursor))) {
        node = node->parent;
    }
    return node != NULL;
}

static bool is_builtin_integer(gen_module *module, const char *type) {
    static const char words[] = " int unsigned signed short long char size_t int8_t int16_t int32_t int64_t uint8_t "
                                "uint16_t uint32_t uint64_t ";
    for (const char *at = type; *at; at += strspn(at, " ")) {
        const int length = (int)gen_word_length(at);
        if (length == 0 || !strstr(words, FORMAT(module, " %.*s ", length, at))) {
            return false;
        }
        at += length;
    }
    return true;
}

static bool saturate_in_macro(gen_module *module, const gen_node *cast) {
    const char *type = "";
    const gen_extent operand = gen_macro_cast_operand(module, cast, &type);
    // Any other word may be the macro's parameter, and stand for another type in each use.
    return is_builtin_integer(module, type)
               ? wrap(operand, FORMAT(module, " RK_SATURATED_(%s, ", integer_name(module, cast->type)), ")")
               : wrap(operand, FORMAT(module, " RK_SATURATED_AS_(%s, ", type), ")");
}

static bool saturate(gen_module *module, const gen_node *cast) {
    const gen_node *operand = cast->children[0];
    if (always_fits(operand, cast->type)) {
        return true;
    }
    return !must_be_constant(cast) &&
           (wrap(gen_written_extent(operand), FORMAT(module, " %s(", converter(module, operand->type, cast->type)),
                 ")") ||
            saturate_in_macro(module, cast));
}

/// `whole += real` becomes a block that takes the address of `whole` once.
static bool saturate_update(gen_module *module, const gen_node *update) {
    const gen_node *target = update->children[0];
    const gen_node *operand = update->children[1];
    const gen_extent whole = gen_written_extent(update);
    const CXCursor updated = clang_getCursorReferenced(gen_stripped(target)->cursor);
    const bool has_address =
        !clang_Cursor_isBitField(updated) && clang_Cursor_getStorageClass(updated) != CX_SC_Register;
    if (!whole.file || !update->op || target->end.offset >= operand->start.offset || !has_address) {
        return false;
    }
    const char *gap = whole.file->text + target->end.offset;
    const uint32_t at = target->end.offset + (uint32_t)strspn(gap, " \t\r\n");
    if (!rk_starts_with(whole.file->text + at, update->op)) {
        return false;
    }
    const char *pointer = FORMAT(module, "rk_at_%u_", at);
    const char *middle =
        FORMAT(module, "); *%s = %s((%s)*%s %c (", pointer, converter(module, operand->type, target->type),
               operand->type.kind == CXType_Float ? "float" : "double", pointer, update->op[0]);
    rk_array_push(&whole.file->edits, (gen_edit){at, at + (uint32_t)strlen(update->op), 0, middle});
    return wrap(whole, FORMAT(module, "({ __auto_type %s = &(", pointer), ")); })");
}

static bool converts(const gen_node *node, const gen_node *operand) {
    return gen_is_integer(node->type) && bits_of(node->type) <= 64 && gen_is_floating(operand->type);
}

void gen_rewrite(gen_module *module, gen_definition *definition) {
    for (gen_node *node = gen_tree(module, definition); node; node = node->next) {
        if (node->is_unevaluated || node->child_count == 0) {
            continue;
        }
        const gen_node *last = node->children[node->child_count - 1];
        const bool is_cast = node->kind == CXCursor_CStyleCastExpr || gen_is_implicit_cast(node);
        if (node->op && (rk_starts_with(node->op, "<<") || rk_starts_with(node->op, ">>"))) {
            node->flaw = !gen_is_integer(node->type) || mask_count(module, node) ? 0 : RK_CODE_TICK_SHIFT;
        } else if (is_cast && converts(node, last)) {
            node->flaw = saturate(module, node) ? 0 : RK_CODE_TICK_CONVERSION;
        } else if (node->kind == CXCursor_CompoundAssignOperator && converts(node, last)) {
            node->flaw = saturate_update(module, node) ? 0 : RK_CODE_TICK_CONVERSION;
        }
    }
}
