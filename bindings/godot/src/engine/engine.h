/* Godot's C interface, and Variants that free themselves.
 *
 * Every value that a call here returns is a temporary: it lasts until the gd_end() of the innermost
 * gd_begin(), and each call from the engine opens such a scope. To hold one longer, copy it into a
 * gd_value of your own with gd_keep(). The engine's methods are called by name, so the add-on needs
 * no table of one version's method hashes. */
#ifndef GAMETAGS_GODOT_ENGINE_H
#define GAMETAGS_GODOT_ENGINE_H

#include <gdextension_interface.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GD_TYPE(name) GDEXTENSION_VARIANT_TYPE_##name
#define GD_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* The functions in use: each one's name, and its type after `GDExtensionInterface`. */
#define GD_FUNCTIONS(X)                                                                            \
    X(array_operator_index, ArrayOperatorIndex)                                                    \
    X(array_set_typed, ArraySetTyped)                                                              \
    X(classdb_construct_object2, ClassdbConstructObject2)                                          \
    X(classdb_register_extension_class5, ClassdbRegisterExtensionClass5)                           \
    X(classdb_register_extension_class_integer_constant,                                           \
      ClassdbRegisterExtensionClassIntegerConstant)                                                \
    X(classdb_register_extension_class_method, ClassdbRegisterExtensionClassMethod)                \
    X(classdb_register_extension_class_property, ClassdbRegisterExtensionClassProperty)            \
    X(classdb_register_extension_class_signal, ClassdbRegisterExtensionClassSignal)                \
    X(classdb_unregister_extension_class, ClassdbUnregisterExtensionClass)                         \
    X(editor_add_plugin, EditorAddPlugin)                                                          \
    X(editor_remove_plugin, EditorRemovePlugin)                                                    \
    X(get_variant_from_type_constructor, GetVariantFromTypeConstructor)                            \
    X(get_variant_to_type_constructor, GetVariantToTypeConstructor)                                \
    X(global_get_singleton, GlobalGetSingleton)                                                    \
    X(object_destroy, ObjectDestroy)                                                               \
    X(object_get_instance_binding, ObjectGetInstanceBinding)                                       \
    X(object_get_instance_from_id, ObjectGetInstanceFromId)                                        \
    X(object_set_instance, ObjectSetInstance)                                                      \
    X(object_set_instance_binding, ObjectSetInstanceBinding)                                       \
    X(packed_byte_array_operator_index, PackedByteArrayOperatorIndex)                              \
    X(packed_byte_array_operator_index_const, PackedByteArrayOperatorIndexConst)                   \
    X(print_error, PrintError)                                                                     \
    X(print_warning, PrintWarning)                                                                 \
    X(register_main_loop_callbacks, RegisterMainLoopCallbacks)                                     \
    X(string_name_new_with_utf8_chars, StringNameNewWithUtf8Chars)                                 \
    X(string_new_with_utf8_chars_and_len2, StringNewWithUtf8CharsAndLen2)                          \
    X(string_to_utf8_chars, StringToUtf8Chars)                                                     \
    X(variant_booleanize, VariantBooleanize)                                                       \
    X(variant_call, VariantCall)                                                                   \
    X(variant_can_convert_strict, VariantCanConvertStrict)                                         \
    X(variant_construct, VariantConstruct)                                                         \
    X(variant_destroy, VariantDestroy)                                                             \
    X(variant_get, VariantGet)                                                                     \
    X(variant_get_object_instance_id, VariantGetObjectInstanceId)                                  \
    X(variant_get_ptr_destructor, VariantGetPtrDestructor)                                         \
    X(variant_get_ptr_internal_getter, GetVariantGetInternalPtrFunc)                               \
    X(variant_get_type, VariantGetType)                                                            \
    X(variant_get_type_name, VariantGetTypeName)                                                   \
    X(variant_new_copy, VariantNewCopy)                                                            \
    X(variant_set, VariantSet)                                                                     \
    X(variant_stringify, VariantStringify)

typedef struct gd_interface {
#define GD_FIELD(name, type) GDExtensionInterface##type name;
    GD_FUNCTIONS(GD_FIELD)
#undef GD_FIELD
    GDExtensionInterfaceGetProcAddress find;
    GDExtensionClassLibraryPtr library;
    GDExtensionVariantFromTypeConstructorFunc wrap[GD_TYPE(VARIANT_MAX)];
    GDExtensionTypeFromVariantConstructorFunc unwrap[GD_TYPE(VARIANT_MAX)];
    GDExtensionVariantGetInternalPtrFunc inside[GD_TYPE(VARIANT_MAX)];
    GDExtensionPtrDestructor destroy[GD_TYPE(VARIANT_MAX)];
} gd_interface;

extern gd_interface gd;

/* Fills in `gd`, on the main thread. False if the engine lacks one of the functions. */
bool gd_connect(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

/* Room for a Variant, also of an engine built with doubles. All zero is null. */
typedef struct gd_value {
    uint64_t words[5];
} gd_value;

/* A Variant of an object with no reference count, such as a node, is this many plain bytes. */
#define GD_OBJECT_SIZE 24

typedef struct gd_temporary gd_temporary;

typedef struct gd_thread_state {
    gd_temporary *newest;
    bool is_main;
} gd_thread_state;

extern _Thread_local gd_thread_state gd_thread;

typedef const gd_temporary *gd_scope;

static inline gd_scope gd_begin(void) {
    return gd_thread.newest;
}

void gd_end(gd_scope scope);

/* Zeroed memory that is a temporary too. */
void *gd_scratch(size_t size);

/* Resizes a block, for free(). Like the engine itself, it does not survive running out. */
void *gd_resize(void *block, size_t size);

void gd_keep(gd_value *kept, const gd_value *value);
void gd_drop(gd_value *kept);

/* A kept array or dictionary, which is made if it is still null. */
const gd_value *gd_made(gd_value *kept, GDExtensionVariantType type);

/* ---- Making values ---- */

extern gd_value gd_truths[2];

const gd_value *gd_null(void);
const gd_value *gd_int(int64_t value);
const gd_value *gd_float(double value);
const gd_value *gd_string(const char *text);
const gd_value *gd_name(const char *text);
const gd_value *gd_bytes(const void *bytes, size_t size);
const gd_value *gd_copy(const gd_value *value);
const gd_value *gd_singleton(const char *name);

static inline const gd_value *gd_bool(bool value) {
    return &gd_truths[value];
}

/* From a value in the engine's own layout for that type. */
const gd_value *gd_wrap(GDExtensionVariantType type, const void *native);

/* An empty value of a type. */
const gd_value *gd_new(GDExtensionVariantType type);

/* A value as another type, or null if it cannot be one. */
const gd_value *gd_convert(GDExtensionVariantType type, const gd_value *value);

/* A typed array of `size` empty items. `class_name` is for objects, and otherwise empty. */
const gd_value *gd_array_of(GDExtensionVariantType type, const char *class_name, size_t size);

/* ---- Reading them ---- */

GDExtensionVariantType gd_type(const gd_value *value);
bool gd_is_true(const gd_value *value);
int64_t gd_to_int(const gd_value *value);
double gd_to_float(const gd_value *value);
const char *gd_to_text(const gd_value *value);

/* The bytes of a PackedByteArray. */
const uint8_t *gd_to_bytes(const gd_value *value, size_t *size);

/* The object, or NULL if the value is something else, or the object has been freed. */
GDExtensionObjectPtr gd_to_object(const gd_value *value);

/* Where the value lies in the engine's own layout. */
void *gd_native(const gd_value *value);

/* ---- Arrays and dictionaries, which are shared by reference ---- */

size_t gd_size(const gd_value *container);

/* An item, or null if there is none. */
const gd_value *gd_get(const gd_value *container, const gd_value *key);
const gd_value *gd_at(const gd_value *array, size_t index);
void gd_set(const gd_value *container, const gd_value *key, const gd_value *value);
void gd_set_field(const gd_value *dictionary, const char *key, const gd_value *value);
void gd_append(const gd_value *array, const gd_value *value);

/* ---- Calls ---- */

#define GD_MAX_ARGUMENTS 8

/* The text and then the values that a macro was given, with NULL at the end. */
#define GD_LIST(...) ((const void *const[]){__VA_ARGS__, NULL})

/* gd_call(target, "method", values...). A call that fails is logged, and gives null. */
#define gd_call(target, ...) gd_call_list(target, GD_LIST(__VA_ARGS__))
const gd_value *gd_call_list(const gd_value *target, const void *const *list);

/* gd_call_static("Class", "method", values...), with at least one value. */
#define gd_call_static(class_name, method, ...)                                                    \
    gd_call(gd_singleton("ClassDB"), "class_call_static", gd_name(class_name), gd_name(method),    \
            __VA_ARGS__)

/* gd_emit(object, "signal", values...). A handler may free the object. */
#define gd_emit(source, ...) gd_emit_list(source, GD_LIST(__VA_ARGS__))
void gd_emit_list(const gd_value *source, const void *const *list);

/* Write to Godot's log, as printf would. */
void gd_error(const char *format, ...);
void gd_warning(const char *format, ...);

#endif
