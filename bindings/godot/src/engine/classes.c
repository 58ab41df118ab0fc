#include "engine/classes.h"

#include "engine/signature.h"

#include <stdlib.h>

/* What a call needs to know of its method. */
typedef struct bound_method {
    struct bound_method *next;
    const gd_class *owner;
    const gd_method *method;
    uint32_t count;
    uint32_t required;
    GDExtensionVariantType types[GD_MAX_ARGUMENTS];
    gd_value defaults[GD_MAX_ARGUMENTS];
    bool has_result;
    GDExtensionVariantType result;
} bound_method;

static bound_method *bound_methods;

static gd_argument read_argument(GDExtensionVariantType type, const void *native) {
    switch (type) {
    case GD_TYPE(BOOL):
        return (gd_argument){.truth = *(const GDExtensionBool *)native};
    case GD_TYPE(INT):
        return (gd_argument){.integer = *(const int64_t *)native};
    case GD_TYPE(FLOAT):
        return (gd_argument){.number = *(const double *)native};
    case GD_TYPE(NIL):
        return (gd_argument){.value = gd_copy(native)};
    default:
        return (gd_argument){.value = gd_wrap(type, native)};
    }
}

static inline const gd_value *run(const bound_method *bound, void *self,
                                  const GDExtensionConstTypePtr *natives, bool is_main_thread) {
    if (!is_main_thread && !bound->method->on_any_thread) {
        gd_error("%s.%s can only be called on the main thread. Use call_deferred().",
                 bound->owner->name, bound->method->signature);
        return NULL;
    }
    gd_frame frame;
    frame.self = self;
    for (uint32_t i = 0; i < bound->count; i++) {
        frame.at[i] = bound->types[i] == GD_TYPE(STRING_NAME)
                          ? (gd_argument){.name = *(const gd_string_name *)natives[i]}
                          : read_argument(bound->types[i], natives[i]);
    }
    return bound->method->fn(&frame);
}

/* A call whose types the caller has checked. `result` holds an empty value of its type. */
static void call_typed(void *method, GDExtensionClassInstancePtr self,
                       const GDExtensionConstTypePtr *natives, GDExtensionTypePtr result) {
    const bound_method *bound = method;
    /* Finding a thread's own variable is a call, which `volatile` keeps from being made again. */
    const gd_thread_state *volatile thread = &gd_thread;
    gd_scope scope = thread->newest;
    const gd_value *value = run(bound, self, natives, thread->is_main);
    if (bound->result == GD_TYPE(BOOL) && result) {
        *(GDExtensionBool *)result =
            value == gd_bool(true) || (value && value != gd_bool(false) && gd_is_true(value));
    } else if (bound->has_result && result) {
        value = value ? value : gd_new(bound->result);
        if (bound->result == GD_TYPE(NIL)) {
            gd.variant_destroy(result);
            gd.variant_new_copy(result, value);
        } else {
            if (gd.destroy[bound->result]) {
                gd.destroy[bound->result](result);
            }
            gd.unwrap[bound->result](result, (void *)value);
        }
    }
    if (thread->newest != scope) {
        gd_end(scope);
    }
}

static GDExtensionCallError convert_arguments(const bound_method *bound,
                                              const GDExtensionConstVariantPtr *given,
                                              GDExtensionInt count,
                                              GDExtensionConstTypePtr *natives) {
    if (count > bound->count) {
        return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0,
                                      (int32_t)bound->count};
    }
    if (count < bound->required) {
        return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0,
                                      (int32_t)bound->required};
    }
    for (uint32_t i = 0; i < bound->count; i++) {
        const gd_value *value = i < count ? given[i] : &bound->defaults[i];
        GDExtensionVariantType type = bound->types[i];
        if (type == GD_TYPE(NIL)) {
            natives[i] = value;
            continue;
        }
        if (gd.variant_can_convert_strict(gd_type(value), type)) {
            value = gd_convert(type, value);
        }
        if (gd_type(value) != type) {
            return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, (int32_t)i,
                                          (int32_t)type};
        }
        natives[i] = gd_native(value);
    }
    return (GDExtensionCallError){GDEXTENSION_CALL_OK, 0, 0};
}

static void call_untyped(void *method, GDExtensionClassInstancePtr self,
                         const GDExtensionConstVariantPtr *given, GDExtensionInt count,
                         GDExtensionVariantPtr result, GDExtensionCallError *error) {
    const bound_method *bound = method;
    gd_scope scope = gd_begin();
    GDExtensionConstTypePtr natives[GD_MAX_ARGUMENTS];
    for (size_t i = 0; i < GD_MAX_ARGUMENTS; i++) {
        natives[i] = gd_null();
    }
    *error = convert_arguments(bound, given, count, natives);
    if (error->error == GDEXTENSION_CALL_OK) {
        const gd_value *value = run(bound, self, natives, gd_thread.is_main);
        if (bound->has_result) {
            gd.variant_new_copy(result, value ? value : gd_new(bound->result));
        }
    }
    gd_end(scope);
}

static void register_method(const gd_class *owner, void *class_name, const gd_method *method) {
    gd_scope scope = gd_begin();
    gd_signature signature = gd_read_signature(method->signature);
    bound_method *bound = gd_resize(NULL, sizeof *bound);
    *bound = (bound_method){.next = bound_methods,
                            .owner = owner,
                            .method = method,
                            .count = signature.count,
                            .required = signature.count - signature.default_count,
                            .has_result = signature.has_result,
                            .result = signature.result.type};
    bound_methods = bound;
    for (uint32_t i = 0; i < signature.count; i++) {
        bound->types[i] = signature.arguments[i].type;
        if (i >= bound->required) {
            gd_keep(&bound->defaults[i], signature.defaults[i - bound->required]);
        }
    }
    GDExtensionClassMethodArgumentMetadata metadata[GD_MAX_ARGUMENTS] = {0};
    GDExtensionClassMethodInfo info = {
        .name = gd_native(gd_name(signature.name)),
        .method_userdata = bound,
        .call_func = call_untyped,
        .ptrcall_func = call_typed,
        .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
        .has_return_value = signature.has_result,
        .return_value_info = &signature.result,
        .argument_count = signature.count,
        .arguments_info = signature.arguments,
        .arguments_metadata = metadata,
        .default_argument_count = signature.default_count,
        .default_arguments = signature.defaults,
    };
    gd.classdb_register_extension_class_method(gd.library, class_name, &info);
    gd_end(scope);
}

static void register_members(const gd_class *described, void *name) {
    for (const gd_method *const *list = described->methods; list && *list; list++) {
        for (const gd_method *method = *list; method->fn; method++) {
            register_method(described, name, method);
        }
    }
    for (const gd_property *each = described->properties; each && each->declaration; each++) {
        GDExtensionPropertyInfo info = gd_read_declaration(each->declaration);
        info.hint_string = gd_native(gd_string(each->picker));
        info.usage = each->is_stored ? info.usage : 0;
        gd.classdb_register_extension_class_property(gd.library, name, &info,
                                                     gd_native(gd_name(each->setter)),
                                                     gd_native(gd_name(each->getter)));
    }
    for (const char *const *each = described->signals; each && *each; each++) {
        gd_signature signal = gd_read_signature(*each);
        gd.classdb_register_extension_class_signal(
            gd.library, name, gd_native(gd_name(signal.name)), signal.arguments, signal.count);
    }
    for (const gd_constant *each = described->constants; each && each->name; each++) {
        gd.classdb_register_extension_class_integer_constant(
            gd.library, name, gd_native(gd_name(each->enum_name)), gd_native(gd_name(each->name)),
            each->value, false);
    }
}

static GDExtensionObjectPtr create_object(void *user, GDExtensionBool announces) {
    static const GDExtensionInstanceBindingCallbacks no_callbacks;
    const gd_class *described = user;
    gd_scope scope = gd_begin();
    GDExtensionObjectPtr object =
        gd.classdb_construct_object2(gd_native(gd_name(described->parent)));
    void *self = described->create ? described->create(object) : object;
    gd.object_set_instance(object, gd_native(gd_name(described->name)), self);
    gd.object_set_instance_binding(object, user, self, &no_callbacks);
    if (announces) {
        gd_call(gd_wrap(GD_TYPE(OBJECT), &object), "notification",
                gd_int(GD_NOTIFICATION_POSTINITIALIZE));
    }
    gd_end(scope);
    return object;
}

static void destroy_object(void *user, GDExtensionClassInstancePtr self) {
    const gd_class *described = user;
    if (described->destroy) {
        described->destroy(self);
    }
}

void gd_register(const gd_class *described) {
    gd_scope scope = gd_begin();
    void *name = gd_native(gd_name(described->name));
    GDExtensionClassCreationInfo5 info = {
        .is_abstract = described->is_private,
        .is_exposed = true,
        .icon_path = gd_native(gd_string(described->icon ? described->icon : "")),
        .notification_func = described->notify,
        .create_instance_func = described->is_private ? NULL : create_object,
        .free_instance_func = destroy_object,
        .class_userdata = (void *)described,
    };
    gd.classdb_register_extension_class5(gd.library, name, gd_native(gd_name(described->parent)),
                                         &info);
    register_members(described, name);
    gd_end(scope);
}

void gd_unregister(const gd_class *described) {
    gd_scope scope = gd_begin();
    gd.classdb_unregister_extension_class(gd.library, gd_native(gd_name(described->name)));
    gd_end(scope);
    bound_method **link = &bound_methods;
    while (*link) {
        bound_method *bound = *link;
        if (bound->owner != described) {
            link = &bound->next;
            continue;
        }
        *link = bound->next;
        for (uint32_t i = 0; i < bound->count; i++) {
            gd_drop(&bound->defaults[i]);
        }
        free(bound);
    }
}

const gd_value *gd_instantiate(const gd_class *described) {
    GDExtensionObjectPtr object = create_object((void *)described, true);
    return gd_wrap(GD_TYPE(OBJECT), &object);
}

void *gd_self(const gd_class *described, const gd_value *value) {
    GDExtensionObjectPtr object = gd_to_object(value);
    return object ? gd.object_get_instance_binding(object, (void *)described, NULL) : NULL;
}
