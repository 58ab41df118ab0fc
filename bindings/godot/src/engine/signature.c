#include "engine/signature.h"

#include <string.h>

enum {
    HINT_ARRAY_TYPE = 31,
    USAGE_DEFAULT = 6,
    USAGE_NIL_IS_VARIANT = 131072
};

/* The next word, which may be a number. It steps over whatever stands before that. */
static const char *take_word(const char **at) {
    *at += strspn(*at, "(,:=> ");
    size_t length = strcspn(*at, "(),:[] ");
    char *word = memcpy(gd_scratch(length + 1), *at, length);
    *at += length;
    return word;
}

/* Whatever is not the name of a built-in type is a class. */
static GDExtensionVariantType type_named(const char *word) {
    for (GDExtensionVariantType type = GD_TYPE(BOOL); type < GD_TYPE(VARIANT_MAX); type++) {
        void *name = NULL;
        gd.variant_get_type_name(type, &name);
        const char *text = gd_to_text(gd_wrap(GD_TYPE(STRING), &name));
        gd.destroy[GD_TYPE(STRING)](&name);
        if (strcmp(text, word) == 0) {
            return type;
        }
    }
    return strcmp(word, "Variant") == 0 ? GD_TYPE(NIL) : GD_TYPE(OBJECT);
}

static GDExtensionPropertyInfo take_type(const char **at, const char *name) {
    const char *word = take_word(at);
    const char *item = "";
    if (**at == '[') {
        (*at)++;
        item = take_word(at);
        (*at)++;
    }
    GDExtensionVariantType type = type_named(word);
    return (GDExtensionPropertyInfo){
        .type = type,
        .name = gd_native(gd_name(name)),
        .class_name = gd_native(gd_name(type == GD_TYPE(OBJECT) ? word : "")),
        .hint = *item ? HINT_ARRAY_TYPE : 0,
        .hint_string = gd_native(gd_string(item)),
        .usage = USAGE_DEFAULT | (type == GD_TYPE(NIL) ? USAGE_NIL_IS_VARIANT : 0),
    };
}

static const gd_value *take_default(const char **at, GDExtensionVariantType type) {
    const gd_value *text = gd_string(take_word(at));
    *at += strcspn(*at, ",)");
    if (type == GD_TYPE(INT) || type == GD_TYPE(FLOAT)) {
        return gd_convert(type, text);
    }
    return strcmp(gd_to_text(text), "true") == 0 ? gd_bool(true) : gd_new(type);
}

GDExtensionPropertyInfo gd_read_declaration(const char *text) {
    const char *name = take_word(&text);
    return take_type(&text, name);
}

gd_signature gd_read_signature(const char *text) {
    gd_signature signature = {.name = take_word(&text)};
    text++;
    while (*text != ')') {
        const char *name = take_word(&text);
        GDExtensionPropertyInfo argument = take_type(&text, name);
        signature.arguments[signature.count++] = argument;
        if (*text == ' ') {
            signature.defaults[signature.default_count++] =
                (void *)take_default(&text, argument.type);
        }
    }
    text = strchr(text, '>');
    if (text) {
        signature.has_result = true;
        signature.result = take_type(&text, "");
    }
    return signature;
}
