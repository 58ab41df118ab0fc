#include "engine/engine.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct gd_temporary {
    gd_temporary *older;
    gd_value value;
    uint64_t scratch[];
};

gd_interface gd;
_Thread_local gd_thread_state gd_thread;
gd_value gd_truths[2];

bool gd_connect(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
    bool is_whole = true;
#define GD_FIND(name, type)                                                                        \
    gd.name = (GDExtensionInterface##type)(void (*)(void))find(#name);                             \
    is_whole &= gd.name != NULL;
    GD_FUNCTIONS(GD_FIND)
#undef GD_FIND
    if (!is_whole) {
        return false;
    }
    gd.find = find;
    gd.library = library;
    gd_thread.is_main = true;
    for (GDExtensionVariantType type = GD_TYPE(BOOL); type < GD_TYPE(VARIANT_MAX); type++) {
        gd.wrap[type] = gd.get_variant_from_type_constructor(type);
        gd.unwrap[type] = gd.get_variant_to_type_constructor(type);
        gd.inside[type] = gd.variant_get_ptr_internal_getter(type);
        gd.destroy[type] = gd.variant_get_ptr_destructor(type);
    }
    for (GDExtensionBool value = 0; value < 2; value++) {
        gd.wrap[GD_TYPE(BOOL)](&gd_truths[value], &value);
    }
    return true;
}

void *gd_resize(void *block, size_t size) {
    void *resized = realloc(block, size > 0 ? size : 1);
    if (!resized) {
        gd.print_error("gametags ran out of memory.", "", "gametags", 0, false);
        abort();
    }
    return resized;
}

static gd_temporary *push(size_t scratch) {
    gd_temporary *temporary = gd_resize(NULL, sizeof *temporary + scratch);
    memset(temporary, 0, sizeof *temporary + scratch);
    temporary->older = gd_thread.newest;
    gd_thread.newest = temporary;
    return temporary;
}

static gd_value *new_value(void) {
    return &push(0)->value;
}

void *gd_scratch(size_t size) {
    return push(size)->scratch;
}

void gd_end(gd_scope scope) {
    while (gd_thread.newest != scope) {
        gd_temporary *temporary = gd_thread.newest;
        gd_thread.newest = temporary->older;
        gd.variant_destroy(&temporary->value);
        free(temporary);
    }
}

void gd_keep(gd_value *kept, const gd_value *value) {
    gd_value old = *kept;
    if (kept != value) {
        gd.variant_new_copy(kept, value);
        gd.variant_destroy(&old);
    }
}

void gd_drop(gd_value *kept) {
    gd_keep(kept, gd_null());
}

const gd_value *gd_made(gd_value *kept, GDExtensionVariantType type) {
    if (gd_type(kept) == GD_TYPE(NIL)) {
        gd_keep(kept, gd_new(type));
    }
    return kept;
}

const gd_value *gd_null(void) {
    static const gd_value null;
    return &null;
}

const gd_value *gd_wrap(GDExtensionVariantType type, const void *native) {
    gd_value *value = new_value();
    gd.wrap[type](value, (void *)native);
    return value;
}

const gd_value *gd_int(int64_t value) {
    return gd_wrap(GD_TYPE(INT), &value);
}

const gd_value *gd_float(double value) {
    return gd_wrap(GD_TYPE(FLOAT), &value);
}

static const gd_value *wrap_and_destroy(GDExtensionVariantType type, void *native) {
    const gd_value *value = gd_wrap(type, native);
    gd.destroy[type](native);
    return value;
}

const gd_value *gd_string(const char *text) {
    void *string = NULL;
    gd.string_new_with_utf8_chars_and_len2(&string, text, (GDExtensionInt)strlen(text));
    return wrap_and_destroy(GD_TYPE(STRING), &string);
}

const gd_value *gd_name(const char *text) {
    void *name = NULL;
    gd.string_name_new_with_utf8_chars(&name, text);
    return wrap_and_destroy(GD_TYPE(STRING_NAME), &name);
}

const gd_value *gd_bytes(const void *bytes, size_t size) {
    const gd_value *array = gd_new(GD_TYPE(PACKED_BYTE_ARRAY));
    if (size > 0 && gd_to_int(gd_call(array, "resize", gd_int((int64_t)size))) == 0) {
        memcpy(gd.packed_byte_array_operator_index(gd_native(array), 0), bytes, size);
    }
    return array;
}

const gd_value *gd_copy(const gd_value *value) {
    gd_value *copy = new_value();
    gd.variant_new_copy(copy, value);
    return copy;
}

const gd_value *gd_singleton(const char *name) {
    GDExtensionObjectPtr object = gd.global_get_singleton(gd_native(gd_name(name)));
    return gd_wrap(GD_TYPE(OBJECT), &object);
}

static const gd_value *construct(GDExtensionVariantType type, const void *from) {
    gd_value *value = new_value();
    GDExtensionCallError error;
    gd.variant_construct(type, value, &from, from ? 1 : 0, &error);
    return value;
}

const gd_value *gd_new(GDExtensionVariantType type) {
    return construct(type, NULL);
}

const gd_value *gd_convert(GDExtensionVariantType type, const gd_value *value) {
    return gd_type(value) == type ? value : construct(type, value);
}

const gd_value *gd_array_of(GDExtensionVariantType type, const char *class_name, size_t size) {
    const gd_value *array = gd_new(GD_TYPE(ARRAY));
    gd.array_set_typed(gd_native(array), type, gd_native(gd_name(class_name)), gd_null());
    if (size > 0) {
        gd_call(array, "resize", gd_int((int64_t)size));
    }
    return array;
}

GDExtensionVariantType gd_type(const gd_value *value) {
    return gd.variant_get_type(value);
}

bool gd_is_true(const gd_value *value) {
    return gd.variant_booleanize(value);
}

int64_t gd_to_int(const gd_value *value) {
    int64_t number = 0;
    gd.unwrap[GD_TYPE(INT)](&number, (void *)value);
    return number;
}

double gd_to_float(const gd_value *value) {
    double number = 0;
    gd.unwrap[GD_TYPE(FLOAT)](&number, (void *)value);
    return number;
}

const char *gd_to_text(const gd_value *value) {
    void *string = NULL;
    gd.variant_stringify(value, &string);
    GDExtensionInt length = gd.string_to_utf8_chars(&string, NULL, 0);
    char *text = gd_scratch((size_t)length + 1);
    gd.string_to_utf8_chars(&string, text, length);
    gd.destroy[GD_TYPE(STRING)](&string);
    return text;
}

const uint8_t *gd_to_bytes(const gd_value *value, size_t *size) {
    *size = gd_size(value);
    return *size > 0 ? gd.packed_byte_array_operator_index_const(gd_native(value), 0)
                     : gd_scratch(1);
}

GDExtensionObjectPtr gd_to_object(const gd_value *value) {
    return gd_type(value) == GD_TYPE(OBJECT)
               ? gd.object_get_instance_from_id(gd.variant_get_object_instance_id(value))
               : NULL;
}

void *gd_native(const gd_value *value) {
    return gd.inside[gd_type(value)]((void *)value);
}

size_t gd_size(const gd_value *container) {
    if (gd_type(container) == GD_TYPE(NIL)) {
        return 0;
    }
    gd_scope scope = gd_begin();
    size_t size = (size_t)gd_to_int(gd_call(container, "size"));
    gd_end(scope);
    return size;
}

const gd_value *gd_get(const gd_value *container, const gd_value *key) {
    gd_value *item = new_value();
    GDExtensionBool is_valid = false;
    gd.variant_get(container, key, item, &is_valid);
    return is_valid ? item : gd_null();
}

const gd_value *gd_at(const gd_value *array, size_t index) {
    return gd_get(array, gd_int((int64_t)index));
}

void gd_set(const gd_value *container, const gd_value *key, const gd_value *value) {
    GDExtensionBool is_valid = false;
    gd.variant_set((void *)container, key, value, &is_valid);
}

void gd_set_field(const gd_value *dictionary, const char *key, const gd_value *value) {
    gd_set(dictionary, gd_string(key), value);
}

void gd_append(const gd_value *array, const gd_value *value) {
    gd_call(array, "append", value);
}

const gd_value *gd_call_list(const gd_value *target, const void *const *list) {
    GDExtensionInt count = 0;
    while (list[count + 1]) {
        count++;
    }
    void *method = NULL;
    gd.string_name_new_with_utf8_chars(&method, list[0]);
    gd_value *result = new_value();
    GDExtensionCallError error = {0};
    gd.variant_call((void *)target, &method, list + 1, count, result, &error);
    gd.destroy[GD_TYPE(STRING_NAME)](&method);
    if (error.error != GDEXTENSION_CALL_OK) {
        gd_error("%s: %s() failed with %d argument%s. Check what it takes.", gd_to_text(target),
                 (const char *)list[0], (int)count, count == 1 ? "" : "s");
    }
    return result;
}

static void write_log(GDExtensionInterfacePrintError print, const char *format, va_list arguments) {
    char message[2048];
    vsnprintf(message, sizeof message, format, arguments);
    print(message, "gametags", "addons/gametags", 0, false);
}

void gd_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_log(gd.print_error, format, arguments);
    va_end(arguments);
}

void gd_warning(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_log(gd.print_warning, format, arguments);
    va_end(arguments);
}
