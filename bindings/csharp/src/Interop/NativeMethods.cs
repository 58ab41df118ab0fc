#nullable enable
using System;
using System.Runtime.InteropServices;

namespace GameTags.Interop
{
    /// <summary>The C functions, as the headers in include/gametags declare them. A bool is a byte,
    /// and a handle that is a struct of one integer is that integer.</summary>
    internal static unsafe class NativeMethods
    {
        private const string Library = "gametags_native";
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte* gt_status_text(GameplayStatus status);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_bits_write(NativeBitWriter* writer, ulong value,
            uint bits);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_bits_read(NativeBitReader* reader, ulong* value,
            uint bits);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_effect_library_add_component(IntPtr library,
            NativeComponentDesc* desc, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_effect_library_add_predicate(IntPtr library,
            byte[]? name, IntPtr fn, IntPtr user, IntPtr release, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_effect_library_add_magnitude(IntPtr library,
            byte[]? name, IntPtr fn, IntPtr user, IntPtr release, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_setup_fail(IntPtr setup, NativeValue* value, byte[]? cause);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_setup_object(IntPtr setup, NativeValue* value, byte[]? keys);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern float gt_setup_number(IntPtr setup, NativeValue* value,
            float fallback);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_setup_bool(IntPtr setup, NativeValue* value, byte fallback);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern uint gt_setup_choice(IntPtr setup, NativeValue* value,
            byte[]? words);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern uint gt_setup_attribute(IntPtr setup, NativeValue* value);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern NativeContainer* gt_setup_tags(IntPtr setup, NativeValue* value);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern IntPtr gt_setup_query(IntPtr setup, NativeValue* value);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern IntPtr gt_setup_magnitude(IntPtr setup, NativeValue* value);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern NativeEffectList* gt_setup_effects(IntPtr setup, NativeValue* value);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern IntPtr gt_setup_effect_match(IntPtr setup, NativeValue* value);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern IntPtr gt_setup_predicates(IntPtr setup, NativeValue* value);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_setup_needs_duration(IntPtr setup, NativeValue* value);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_setup_label(IntPtr setup, NativeContainer* tags);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_setup_grant(IntPtr setup, NativeContainer* tags);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_setup_watch(IntPtr setup, IntPtr query);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern float gt_hook_magnitude(NativeHook* hook, IntPtr magnitude);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_hook_matches(NativeHook* hook, IntPtr match, uint effect);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_hook_ask(NativeHook* hook, IntPtr predicates);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_hook_apply(NativeHook* hook, NativeEffectList* effects);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_hook_set_on(NativeHook* hook, byte on);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_hook_remove(NativeHook* hook);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_hook_remove_matching(NativeHook* hook, IntPtr match);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_hook_explain(NativeHook* hook, ref byte words, IntPtr query,
            uint entity);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_container_add(IntPtr registry,
            ref NativeContainer container, uint tag);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_container_remove(IntPtr registry,
            ref NativeContainer container, uint tag);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_container_clear(ref NativeContainer container);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_container_free(IntPtr registry,
            ref NativeContainer container);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_container_copy(IntPtr registry,
            ref NativeContainer container, ref NativeContainer other);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_container_union(IntPtr registry,
            ref NativeContainer container, ref NativeContainer other);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_container_difference(IntPtr registry,
            ref NativeContainer container, ref NativeContainer other);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_container_filter(IntPtr registry,
            ref NativeContainer container, ref NativeContainer wanted);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_container_count(ref NativeContainer container);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_container_is_empty(ref NativeContainer container);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern uint gt_container_at(ref NativeContainer container, nuint position);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_container_tags(ref NativeContainer container, uint* output,
            nuint capacity);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_container_equals(ref NativeContainer a,
            ref NativeContainer b);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_container_has(ref NativeContainer container, uint tag);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_container_has_exact(ref NativeContainer container, uint tag);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_container_has_any(ref NativeContainer container,
            ref NativeContainer wanted);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_container_has_all(ref NativeContainer container,
            ref NativeContainer wanted);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_container_has_any_exact(ref NativeContainer container,
            ref NativeContainer wanted);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_container_has_all_exact(ref NativeContainer container,
            ref NativeContainer wanted);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_container_passes(ref NativeContainer container,
            ref NativeContainer filter);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_container_parse(IntPtr registry,
            ref NativeContainer container, byte[]? text, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_container_to_text(IntPtr registry,
            ref NativeContainer container, byte* output, nuint capacity);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_world_enable_effects(IntPtr world, IntPtr library,
            NativeEffectsDesc* desc);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern IntPtr gt_world_effect_library(IntPtr world);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_world_seed(IntPtr world, ulong seed);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern float gt_world_random(IntPtr world);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern long gt_world_time(IntPtr world);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_world_advance(IntPtr world, long step);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern float gt_world_attribute(IntPtr world, uint entity, uint attribute);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern float gt_world_attribute_base(IntPtr world, uint entity,
            uint attribute);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_world_set_attribute_base(IntPtr world,
            uint entity, uint attribute, float value);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_world_apply_effect(IntPtr world, uint target,
            uint effect, uint source, NativeApplyDesc* desc, NativeApplication* result);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_world_remove_effect(IntPtr world, ulong active);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_world_dispel(IntPtr world, uint entity,
            uint effect);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_world_effect_info(IntPtr world, ulong active,
            NativeEffectInfo* info);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_world_effects(IntPtr world, uint entity,
            NativeEffectInfo* output, nuint capacity);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern uint gt_world_stacks(IntPtr world, uint entity, uint effect);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_world_is_ability_blocked(IntPtr world, uint entity,
            ref NativeContainer abilityTags);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern ulong gt_world_listen_effects(IntPtr world, uint entity,
            NativeEffectListenDesc* desc, IntPtr fn, IntPtr user, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_world_explain_tag(IntPtr world, uint entity, uint tag,
            byte* output, nuint capacity);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_world_explain_attribute(IntPtr world, uint entity,
            uint attribute, byte* output, nuint capacity);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_world_explain_effect(IntPtr world, ulong active,
            byte* output, nuint capacity);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_effect_library_load(IntPtr library, byte[]? path,
            NativeEffectFileDesc* desc, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_effect_library_load_memory(IntPtr library,
            byte[]? name, byte* bytes, nuint size, NativeEffectFileDesc* desc, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_effect_library_load_project(IntPtr library,
            IntPtr project, NativeEffectFileDesc* desc, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern IntPtr gt_effect_library_create(IntPtr registry, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_effect_library_destroy(IntPtr library);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern uint gt_attribute_require_n(IntPtr library, ref byte name,
            nuint length, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte* gt_attribute_name(IntPtr library, uint attribute);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern uint gt_effect_require_n(IntPtr library, ref byte name,
            nuint length, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte* gt_effect_name(IntPtr library, uint effect);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern long gt_effect_duration(IntPtr library, uint effect);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern long gt_effect_period(IntPtr library, uint effect);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern NativeContainer* gt_effect_asset_tags(IntPtr library, uint effect);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern NativeContainer* gt_effect_target_tags(IntPtr library, uint effect);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern ulong gt_world_listen(IntPtr world, uint entity, uint tag,
            NativeListenDesc* desc, IntPtr fn, IntPtr user, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern ulong gt_world_watch(IntPtr world, uint entity, IntPtr query,
            NativeWatchDesc* desc, IntPtr fn, IntPtr user, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_world_unlisten(IntPtr world, ulong listener);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_world_is_listening(IntPtr world, ulong listener);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_world_begin_batch(IntPtr world);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_world_end_batch(IntPtr world);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern ulong gt_world_subscribe(IntPtr world, uint channel,
            NativeSubscribeDesc* desc, IntPtr fn, IntPtr user, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern ulong gt_world_subscribe_entity(IntPtr world, uint entity,
            uint channel, NativeSubscribeDesc* desc, IntPtr fn, IntPtr user, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_world_broadcast(IntPtr world, uint channel,
            NativePayload* payload, NativeDelivery* delivery);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_world_send(IntPtr world, uint entity, int route,
            uint channel, NativePayload* payload, NativeDelivery* delivery);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_world_set_hierarchy(IntPtr world,
            NativeHierarchyDesc* desc);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern IntPtr gt_default_registry(NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern IntPtr gt_net_table_create(IntPtr registry,
            NativeNetTableDesc* desc, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_net_table_destroy(IntPtr table);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_net_table_count(IntPtr table);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern uint gt_net_table_hash(IntPtr table);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_net_table_write_hello(IntPtr table,
            NativeBitWriter* writer, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_net_table_read_hello(IntPtr table,
            NativeBitReader* reader, NativeNetAgreement* result, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern IntPtr gt_net_usage_create(IntPtr table, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_net_usage_destroy(IntPtr usage);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_net_usage_add(IntPtr usage, uint tag, ulong sends);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern ulong gt_net_usage_sends(IntPtr usage, uint tag);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_net_usage_to_text(IntPtr usage, byte* output,
            nuint capacity);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_net_usage_advise(IntPtr usage,
            NativeNetAdvice* advice, uint* commonTags, nuint capacity, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_net_usage_report(IntPtr usage, byte* output, nuint capacity,
            NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern IntPtr gt_net_link_create(IntPtr table, NativeNetLinkDesc* desc,
            NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_net_link_destroy(IntPtr link);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_net_write_tag(IntPtr link,
            NativeBitWriter* writer, uint tag, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_net_read_tag(IntPtr link, NativeBitReader* reader,
            uint* tag, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_net_write_container(IntPtr link,
            NativeBitWriter* writer, ref NativeContainer container, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_net_read_container(IntPtr link,
            NativeBitReader* reader, ref NativeContainer container, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_net_write_token_acks(IntPtr link,
            NativeBitWriter* writer, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_net_read_token_acks(IntPtr link,
            NativeBitReader* reader, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern IntPtr gt_project_load(IntPtr registry, byte[]? path,
            NativeProjectDesc* desc, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern IntPtr gt_project_load_memory(IntPtr registry, byte[]? name,
            byte* bytes, nuint size, NativeProjectDesc* desc, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_project_destroy(IntPtr project);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_project_file_count(IntPtr project);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte* gt_project_file(IntPtr project, nuint index);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_project_finding_count(IntPtr project);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern NativeFinding* gt_project_finding(IntPtr project, nuint index);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_project_error_count(IntPtr project);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_project_fast_replication(IntPtr project);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern IntPtr gt_project_net_table(IntPtr project, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_finding_to_text(NativeFinding* finding, byte* output,
            nuint capacity);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern IntPtr gt_query_parse(IntPtr registry, byte[]? text,
            NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern IntPtr gt_query_retain(IntPtr query);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_query_destroy(IntPtr query);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_query_matches(IntPtr query, ref NativeContainer container);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_query_is_empty(IntPtr query);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_query_to_text(IntPtr query, byte* output, nuint capacity);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte* gt_query_user_description(IntPtr query);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_query_explain_text(IntPtr query,
            ref NativeContainer container, byte* output, nuint capacity);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern IntPtr gt_query_builder_create(IntPtr registry, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_query_builder_destroy(IntPtr builder);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_query_builder_begin(IntPtr builder, int type);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_query_builder_end(IntPtr builder);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_query_builder_add_tag(IntPtr builder, uint tag);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_query_builder_add_tags(IntPtr builder,
            ref NativeContainer tags);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_query_builder_add_query(IntPtr builder, IntPtr query);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_query_builder_describe(IntPtr builder, byte[]? text);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern IntPtr gt_query_builder_finish(IntPtr builder, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_registry_declare(IntPtr registry,
            NativeDeclareDesc* desc, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_registry_seal(IntPtr registry);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_registry_is_sealed(IntPtr registry);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_registry_count(IntPtr registry);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_registry_roots(IntPtr registry, uint* output,
            nuint capacity);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern IntPtr gt_net_sender_create(IntPtr world, IntPtr link,
            NativeNetSenderDesc* desc, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_net_sender_destroy(IntPtr sender);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_net_sender_write(IntPtr sender,
            NativeBitWriter* writer, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_net_sender_read_ack(IntPtr sender,
            NativeBitReader* reader, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_net_sender_is_idle(IntPtr sender);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_net_sender_refresh(IntPtr sender, uint entity);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern IntPtr gt_net_receiver_create(IntPtr world, IntPtr link,
            NativeNetReceiverDesc* desc, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_net_receiver_destroy(IntPtr receiver);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_net_receiver_read(IntPtr receiver,
            NativeBitReader* reader, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_net_receiver_write_ack(IntPtr receiver,
            NativeBitWriter* writer, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_net_receiver_withdraw(IntPtr receiver,
            NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_tag_save(IntPtr registry, uint tag, byte* output,
            nuint capacity, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_tag_load(IntPtr registry, uint* tag, byte* save,
            nuint size, NativeLoadDesc* desc, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_container_save(IntPtr registry,
            ref NativeContainer container, byte* output, nuint capacity, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_container_load(IntPtr registry,
            ref NativeContainer container, byte* save, nuint size, NativeLoadDesc* desc,
                NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_query_save(IntPtr query, byte* output, nuint capacity,
            NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern IntPtr gt_query_load(IntPtr registry, byte* save, nuint size,
            NativeLoadDesc* desc, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_world_save(IntPtr world, byte* output, nuint capacity,
            NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_world_load(IntPtr world, byte* save, nuint size,
            NativeLoadDesc* desc, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern IntPtr gt_snapshot_create(IntPtr registry, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_snapshot_destroy(IntPtr snapshot);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_world_snapshot(IntPtr world, IntPtr snapshot,
            NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_world_restore(IntPtr world, IntPtr snapshot);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_world_is_replaying(IntPtr world);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern ulong gt_world_hash(IntPtr world);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern uint gt_tag_request_n(IntPtr registry, ref byte name, nuint length,
            NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern uint gt_tag_find_n(IntPtr registry, ref byte name, nuint length);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte* gt_tag_name(IntPtr registry, uint tag);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_tag_matches(IntPtr registry, uint tag, uint query);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern uint gt_tag_parent(IntPtr registry, uint tag);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_tag_children(IntPtr registry, uint tag, uint* output,
            nuint capacity);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern uint gt_tag_depth(IntPtr registry, uint tag);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_tag_is_explicit(IntPtr registry, uint tag);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte* gt_tag_comment(IntPtr registry, uint tag);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_tag_is_of_type_n(IntPtr registry, uint tag, ref byte type,
            nuint length);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern NativeValue* gt_value_get(NativeValue* value, byte[]? key);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern IntPtr gt_world_create(IntPtr registry, NativeWorldDesc* desc,
            NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_world_destroy(IntPtr world);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern IntPtr gt_world_user(IntPtr world);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern NativeError* gt_world_error(IntPtr world);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern uint gt_world_spawn(IntPtr world, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_world_spawn_at(IntPtr world, uint entity);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_world_despawn(IntPtr world, uint entity);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_world_add(IntPtr world, uint entity, uint tag);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_world_remove(IntPtr world, uint entity, uint tag);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_world_add_tags(IntPtr world, uint entity,
            ref NativeContainer tags);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_world_remove_tags(IntPtr world, uint entity,
            ref NativeContainer tags);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_world_set_tags(IntPtr world, uint entity,
            ref NativeContainer tags);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_world_clear(IntPtr world, uint entity);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_world_grant(IntPtr world, uint entity, uint tag,
            uint count);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern GameplayStatus gt_world_revoke(IntPtr world, uint entity, uint tag,
            uint count);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_world_is_alive(IntPtr world, uint entity);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_world_has(IntPtr world, uint entity, uint tag);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_world_has_exact(IntPtr world, uint entity, uint tag);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern uint gt_world_count(IntPtr world, uint entity, uint tag);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern uint gt_world_count_exact(IntPtr world, uint entity, uint tag);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern NativeContainer* gt_world_tags(IntPtr world, uint entity);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_world_matches(IntPtr world, uint entity, IntPtr query);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_world_select(IntPtr world, IntPtr query, uint* output,
            nuint capacity);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_world_select_count(IntPtr world, IntPtr query);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_world_passes(IntPtr world, uint entity,
            ref NativeContainer filter);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_world_entities(IntPtr world, uint* output, nuint capacity);
    }
}
