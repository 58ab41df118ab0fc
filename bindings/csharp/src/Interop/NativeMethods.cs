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
        internal static extern nuint gt_finding_to_text(NativeFinding* finding, byte* output,
            nuint capacity);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern IntPtr gt_query_parse(IntPtr registry, byte[]? text,
            NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern void gt_query_destroy(IntPtr query);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_query_matches(IntPtr query, ref NativeContainer container);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern byte gt_query_is_empty(IntPtr query);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_query_to_text(IntPtr query, byte* output, nuint capacity);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        internal static extern nuint gt_query_explain_text(IntPtr query,
            ref NativeContainer container, byte* output, nuint capacity);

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
