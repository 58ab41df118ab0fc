#nullable enable
using System;
using GameTags.Interop;
using static GameTags.Interop.NativeMethods;

namespace GameTags
{
    /// <summary>A compiled expression over tags. It never changes, so any thread may use
    /// it.</summary>
    public sealed unsafe class GameplayTagQuery : GameplayObject
    {
        internal GameplayTagQuery(IntPtr pointer, NativeError* error)
        {
            Own(pointer, gt_query_destroy, error);
        }

        /// <summary>Whether it has no expression, and so matches nothing.</summary>
        public bool IsEmpty => Alive(gt_query_is_empty(Pointer)) != 0;

        /// <summary>What its author wrote about it, or empty text.</summary>
        public string Description => Alive(Text.Read(gt_query_user_description(Pointer)));

        /// <summary>Reads text such as "(A || B) &amp;&amp; !C", or Unreal's. An unknown tag
        /// throws, with its column.</summary>
        public static GameplayTagQuery Parse(string text)
        {
            NativeError error;
            return new GameplayTagQuery(gt_query_parse(GameplayTags.Registry,
                Text.Terminated(text), &error), &error);
        }

        /// <summary>Whether a container's tags satisfy it.</summary>
        public bool Matches(GameplayTagContainer tags) =>
            Alive(gt_query_matches(Pointer, ref GameplayTagContainer.Of(tags))) != 0;

        /// <summary>Says, for people, how each part of it came out.</summary>
        public string Explain(GameplayTagContainer tags) =>
            Alive(Text.Read((output, capacity) => gt_query_explain_text(Pointer,
                ref GameplayTagContainer.Of(tags), output, capacity)));

        /// <summary>Text that Parse reads back with the same meaning.</summary>
        public override string ToString() =>
            Alive(Text.Read((output, capacity) => gt_query_to_text(Pointer, output, capacity)));

        internal static IntPtr Of(GameplayTagQuery query) =>
            Require.NotNull(query, nameof(query)).Pointer;
    }
}
