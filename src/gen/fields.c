#include "gen/marks.h"
#include "gen/passes.h"

/// A struct whose fields are being read, and those that hold it.
typedef struct enclosure {
    gen_type *type;
    CXCursor declaration;
    const struct enclosure *outer;
    bool is_in_data;
} enclosure;

/// Where a type is met.
typedef struct site {
    const gen_field *field;
    const enclosure *in;
    bool is_in_list; ///< RK_LIST makes its items const.
} site;

static gen_type *describe(gen_module *module, CXType written, site at);
static bool read_fields(gen_module *module, const enclosure *in);

/// The typedef nearest to the type itself that `written` goes through, and whether one of them fixes 64 bits.
static const char *follow_typedefs(gen_module *module, CXType *written, bool *is_64_bits) {
    const char *name = NULL;
    while (written->kind == CXType_Typedef || written->kind == CXType_Elaborated) {
        if (written->kind == CXType_Elaborated) {
            *written = clang_Type_getNamedType(*written);
            continue;
        }
        const CXCursor declaration = clang_getTypeDeclaration(*written);
        name = gen_name(module, declaration);
        *is_64_bits = *is_64_bits || gen_equal(name, "int64_t") || gen_equal(name, "uint64_t");
        *written = clang_getTypedefDeclUnderlyingType(declaration);
    }
    return name;
}

static const char *declared_name(gen_module *module, CXType type, const char *typedef_name) {
    const char *name = gen_name(module, clang_getTypeDeclaration(type));
    return gen_is_word(name) ? name : typedef_name;
}

static bool describe_enum(gen_module *module, gen_type *type, CXType declared, const gen_field *field) {
    if (type->size != sizeof(int32_t)) {
        return gen_problem(module, RK_CODE_FIELD_NOT_PORTABLE, field->place,
                           "the enum of `%s` is not 4 bytes; keep its constants within `int` and do not pack it",
                           field->name);
    }
    const gen_cursors children = gen_children(module, clang_getTypeDeclaration(declared));
    type->kind = RK_KIND_ENUM;
    type->constants = RK_ARENA_NEW(&module->arena, const char *, children.count);
    for (size_t i = 0; i < children.count; i++) {
        if (children.items[i].kind == CXCursor_EnumConstantDecl) {
            type->constants[type->count++] = gen_name(module, children.items[i]);
        }
    }
    return true;
}

static bool check_is_in_data(gen_module *module, site at, const char *what, const char *stand_in) {
    return at.in->is_in_data ||
           gen_problem(module, RK_CODE_FIELD_ONLY_IN_DATA, at.field->place,
                       "`%s` is %s, which a component or resource cannot hold; use %s, or move it to an RK_DATA type "
                       "and hold a reference to that",
                       at.field->name, what, stand_in);
}

/// An item has defaults of its own, since no struct's defaults hold one.
static void note_item(gen_module *module, gen_type *item) {
    if (!item->is_item) {
        item->is_item = true;
        rk_array_push(&module->item_types, item);
    }
}

static void describe_bound(gen_module *module, gen_type *type, CXCursor declaration) {
    if (gen_find_mark(module, declaration, "bounded_list").arguments) {
        type->bound = RK_BOUND_LIST;
        note_item(module, (gen_type *)type->fields[0].type->element);
    } else if (gen_find_mark(module, declaration, "bounded_string").arguments) {
        type->bound = RK_BOUND_STRING;
    }
}

static bool describe_list(gen_module *module, gen_type *type, CXType declared, site at) {
    if (!check_is_in_data(module, at, "a list", "RK_BOUNDED_LIST")) {
        return false;
    }
    at.is_in_list = true;
    const CXType items = clang_getCursorType(gen_fields(module, declared).items[0]);
    gen_type *item = describe(module, clang_getPointeeType(items), at);
    if (item) {
        note_item(module, item);
    }
    type->kind = RK_KIND_LIST;
    type->name = NULL;
    type->element = item;
    return item != NULL;
}

static bool describe_record(gen_module *module, gen_type *type, CXType declared, site at) {
    const gen_field *field = at.field;
    const CXCursor declaration = clang_getTypeDeclaration(declared);
    if (declaration.kind == CXCursor_UnionDecl) {
        return gen_problem(module, RK_CODE_FIELD_SHAPE, field->place,
                           "`%s` is a union, which cannot be saved or compared; use a struct", field->name);
    }
    if (gen_find_mark(module, declaration, "list").arguments) {
        return describe_list(module, type, declared, at);
    }
    type->asset_kind = gen_find_mark(module, declaration, "asset").arguments;
    if (type->asset_kind || gen_equal(type->name, "rk_entity")) {
        type->kind = type->asset_kind ? RK_KIND_ASSET : RK_KIND_ENTITY;
        return true;
    }
    if (type->size == 0 || gen_find_mark(module, declaration, "tag").arguments) {
        return gen_problem(module, RK_CODE_FIELD_SHAPE, field->place, "`%s` holds no data; remove it, or use a `bool`",
                           field->name);
    }
    type->kind = RK_KIND_STRUCT;
    type->is_tuple = gen_find_mark(module, declaration, "tuple").arguments != NULL;
    if (!read_fields(module, &(enclosure){type, declaration, at.in, at.in->is_in_data})) {
        return false;
    }
    describe_bound(module, type, declaration);
    return true;
}

static bool describe_array(gen_module *module, gen_type *type, CXType written, site at) {
    const gen_field *field = at.field;
    if (written.kind != CXType_ConstantArray || clang_getArraySize(written) <= 0) {
        return gen_problem(module, RK_CODE_FIELD_SHAPE, field->place,
                           "the array `%s` has no length; give it a fixed one of at least 1, or use RK_BOUNDED_LIST",
                           field->name);
    }
    type->kind = RK_KIND_ARRAY;
    type->count = (size_t)clang_getArraySize(written);
    type->element = describe(module, clang_getArrayElementType(written), at);
    return type->element != NULL;
}

static bool describe_number(gen_module *module, gen_type *type, CXType written, const gen_field *field,
                            bool is_64_bits) {
    const CXType canonical = clang_getCanonicalType(written);
    const bool is_long = canonical.kind == CXType_Long || canonical.kind == CXType_ULong;
    if (canonical.kind == CXType_Bool || canonical.kind == CXType_Float) {
        type->kind = canonical.kind == CXType_Bool ? RK_KIND_BOOL : RK_KIND_FLOAT;
        type->name = canonical.kind == CXType_Bool ? "bool" : "float";
        return true;
    }
    if (is_long && !is_64_bits) {
        return gen_problem(module, RK_CODE_FIELD_NOT_PORTABLE, field->place,
                           "`%s` is a `%s`, whose size differs between machines; use a sized type such as `int32_t`",
                           field->name, gen_type_text(module, written));
    }
    if (!gen_is_integer(canonical) || type->size > sizeof(int64_t)) {
        return gen_problem(module, RK_CODE_FIELD_NOT_PORTABLE, field->place,
                           "`%s` is a `%s`, which a field cannot hold; use `float` or a sized integer", field->name,
                           gen_type_text(module, written));
    }
    type->kind = gen_is_unsigned(canonical) ? RK_KIND_UINT : RK_KIND_INT;
    type->name = rk_arena_format(&module->arena, "%sint%zu_t", type->kind == RK_KIND_UINT ? "u" : "", type->size * 8);
    return true;
}

static bool describe_pointer(gen_module *module, gen_type *type, CXType declared, site at) {
    const CXType pointee = gen_pointee(declared);
    if (pointee.kind == CXType_Char_S && gen_is_const(pointee)) {
        type->kind = RK_KIND_STRING;
        type->name = "const char *";
        return check_is_in_data(module, at, "a string", "RK_BOUNDED_STRING");
    }
    return gen_problem(module, RK_CODE_FIELD_POINTER, at.field->place, "`%s` is a pointer, which cannot be saved%s",
                       at.field->name,
                       at.in->is_in_data ? "; hold a `const char *`, an RK_LIST or an asset reference"
                                         : " or rolled back; hold an rk_entity, an index or an array");
}

/// A struct may hold a list of its own kind. The outermost is the marked type, which has a table of its own.
static gen_type *find_enclosing(const enclosure *in, CXType canonical) {
    while (in->outer && !clang_equalCursors(in->declaration, clang_getTypeDeclaration(canonical))) {
        in = in->outer;
    }
    return in->outer ? in->type : NULL;
}

static gen_type *describe(gen_module *module, CXType written, site at) {
    const gen_field *field = at.field;
    const CXType canonical = clang_getCanonicalType(written);
    gen_type *enclosing = find_enclosing(at.in, canonical);
    if (enclosing) {
        return enclosing;
    }
    const long long size = clang_Type_getSizeOf(canonical);
    gen_type *type = RK_ARENA_NEW(&module->arena, gen_type, 1);
    *type = (gen_type){.size = size > 0 ? (size_t)size : 0, .leaf_count = 1};
    bool is_64_bits = false;
    CXType plain = written;
    const char *typedef_name = follow_typedefs(module, &plain, &is_64_bits);
    bool is_valid = false;
    if ((clang_isConstQualifiedType(canonical) && !at.is_in_list) || clang_isVolatileQualifiedType(canonical)) {
        gen_problem(module, RK_CODE_FIELD_QUALIFIED, field->place,
                    "`%s` is const or volatile; remove the qualifier, and give the component a `tier` instead",
                    field->name);
    } else if (canonical.kind == CXType_Pointer) {
        is_valid = describe_pointer(module, type, canonical, at);
    } else if (gen_is_array(canonical)) {
        is_valid = describe_array(module, type, gen_is_array(plain) ? plain : canonical, at);
    } else if (canonical.kind == CXType_Record || canonical.kind == CXType_Enum) {
        type->name = declared_name(module, canonical, typedef_name);
        is_valid = canonical.kind == CXType_Enum ? describe_enum(module, type, canonical, field)
                                                 : describe_record(module, type, canonical, at);
    } else {
        is_valid = describe_number(module, type, written, field, is_64_bits);
    }
    return is_valid ? type : NULL;
}

static bool holds_numbers(const gen_type *type) {
    // Lists inside the items get the benefit of the doubt, as they may lead in a circle.
    const uint32_t kinds = 1u << RK_KIND_INT | 1u << RK_KIND_UINT | 1u << RK_KIND_FLOAT | 1u << RK_KIND_LIST;
    if (type->bound != RK_BOUND_NONE) {
        return type->bound == RK_BOUND_LIST && gen_holds(type->fields[0].type, kinds);
    }
    return gen_holds(type->kind == RK_KIND_LIST ? type->element : type, kinds);
}

/// A capitalised word may be a macro that stands for a string.
static const char *text_option(gen_module *module, gen_options options, const char *name, rk_place place) {
    const char *value = gen_option_value(options, name);
    if (value && value[0] != '"' && !(gen_is_word(value) && !strpbrk(value, "abcdefghijklmnopqrstuvwxyz"))) {
        gen_problem(module, RK_CODE_MARK_BAD_VALUE, place, "`%s` takes text; write `%s = \"%s\"`", name, name, value);
    }
    return value;
}

static void read_field_options(gen_module *module, gen_field *field, gen_mark mark) {
    static const char *const names[] = {"default", "min", "max", "unit", "header", NULL};
    const gen_option_rules rules = {.mark = "RK_FIELD", .single = names};
    field->place = gen_place_at(mark.position);
    const gen_options options = gen_read_options(module, gen_split(module, mark.arguments), &rules, field->place);
    field->initial = gen_option_value(options, "default");
    field->min = gen_option_value(options, "min");
    field->max = gen_option_value(options, "max");
    field->unit = text_option(module, options, "unit", field->place);
    field->header = text_option(module, options, "header", field->place);
    if ((field->min || field->max) && !holds_numbers(field->type)) {
        gen_problem(module, RK_CODE_FIELD_BAD_RANGE, field->place, "`%s` holds no numbers; remove `min` and `max`",
                    field->name);
    } else if ((field->min && strchr("{\"", field->min[0])) || (field->max && strchr("{\"", field->max[0]))) {
        gen_problem(module, RK_CODE_FIELD_BAD_RANGE, field->place,
                    "a limit of `%s` is not a number; give one number, which applies to all inside the field",
                    field->name);
    }
}

static bool read_field(gen_module *module, gen_field *field, CXCursor cursor, const enclosure *in) {
    *field = (gen_field){.name = gen_name(module, cursor), .place = gen_place_of(module, cursor)};
    if (clang_Cursor_isBitField(cursor)) {
        return gen_problem(module, RK_CODE_FIELD_SHAPE, field->place,
                           "`%s` is a bit-field, whose layout differs between compilers; use `bool` or `uint8_t`",
                           field->name);
    }
    if (!gen_is_word(field->name)) {
        return gen_problem(module, RK_CODE_FIELD_SHAPE, field->place,
                           "this member has no name for scenes to use; make it a struct with a field name");
    }
    field->type = describe(module, clang_getCursorType(cursor), (site){.field = field, .in = in});
    if (!field->type) {
        return false;
    }
    const gen_mark mark = gen_find_mark(module, cursor, "field");
    gen_position start = gen_start_of(module, cursor);
    if (mark.arguments) {
        start = mark.position.offset < start.offset ? mark.position : start;
        read_field_options(module, field, mark);
    }
    field->tooltip = gen_doc_comment(module, start, gen_end_of(module, cursor));
    return true;
}

static bool read_fields(gen_module *module, const enclosure *in) {
    gen_type *type = in->type;
    const gen_cursors cursors = gen_fields(module, gen_type_of(in->declaration));
    type->fields = RK_ARENA_NEW(&module->arena, gen_field, cursors.count);
    type->leaf_count = 0;
    for (size_t i = 0; i < cursors.count; i++) {
        gen_field *field = &type->fields[type->count];
        if (read_field(module, field, cursors.items[i], in)) {
            field->first_leaf = type->leaf_count;
            type->leaf_count += field->type->leaf_count;
            type->count++;
        }
    }
    return type->count == cursors.count;
}

bool gen_read_fields(gen_module *module, gen_type *type, CXType declared) {
    return read_fields(module,
                       &(enclosure){type, clang_getTypeDeclaration(declared), NULL, type->role == RK_ROLE_DATA});
}
