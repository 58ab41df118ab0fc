#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using GameTags.Interop;
using static GameTags.Interop.NativeMethods;

namespace GameTags
{
    /// <summary>A set of tags, in insertion order. It can have one writer or many readers at a
    /// time, and needs no disposing.</summary>
    public sealed unsafe class GameplayTagContainer : IEnumerable<GameplayTag>
    {
        // The collector may move it, as C allows. Passing it by reference pins this object for a call.
        internal NativeContainer Value;

        private readonly IntPtr _registry = GameplayTags.Registry;

        /// <summary>Makes an empty container.</summary>
        public GameplayTagContainer()
        {
        }

        /// <summary>Makes a container of these tags.</summary>
        public GameplayTagContainer(params GameplayTag[] tags)
        {
            Array.ForEach(Require.NotNull(tags, nameof(tags)), AddTag);
        }

        /// <summary>Frees the memory of a container that outgrew its own.</summary>
        ~GameplayTagContainer()
        {
            if (_registry != IntPtr.Zero)
            {
                gt_container_free(_registry, ref Value);
            }
        }

        /// <summary>How many tags it has, implied parents left out.</summary>
        public int Num => (int)gt_container_count(ref Value);

        /// <summary>Whether it has no tags.</summary>
        public bool IsEmpty => gt_container_is_empty(ref Value) != 0;

        /// <summary>The tag at a position in insertion order.</summary>
        public GameplayTag this[int index] => (uint)index < (uint)Num
            ? new GameplayTag(gt_container_at(ref Value, (nuint)index))
            : throw new ArgumentOutOfRangeException(nameof(index));

        /// <summary>Reads "A.B, C", or Unreal's text. An unknown tag throws.</summary>
        public static GameplayTagContainer Parse(string text)
        {
            var container = new GameplayTagContainer();
            NativeError error;
            Require.Ok(gt_container_parse(container._registry, ref container.Value,
                Text.Terminated(text), &error), &error);
            return container;
        }

        /// <summary>Adds a tag. Adding it again does nothing.</summary>
        public void AddTag(GameplayTag tag) =>
            Require.Ok(gt_container_add(_registry, ref Value, tag.Id));

        /// <inheritdoc cref="AddTag(GameplayTag)"/>
        public void AddTag(string tag) => AddTag(GameplayTag.Request(tag));

        /// <summary>Removes exactly this tag, and returns whether it was there.</summary>
        public bool RemoveTag(GameplayTag tag) =>
            gt_container_remove(_registry, ref Value, tag.Id) != 0;

        /// <inheritdoc cref="RemoveTag(GameplayTag)"/>
        public bool RemoveTag(string tag) => RemoveTag(GameplayTag.Request(tag));

        /// <summary>Adds every tag of another container.</summary>
        public void AddTags(GameplayTagContainer other) =>
            Require.Ok(gt_container_union(_registry, ref Value, ref Of(other)));

        /// <summary>Removes exactly the tags of another container.</summary>
        public void RemoveTags(GameplayTagContainer other) =>
            gt_container_difference(_registry, ref Value, ref Of(other));

        /// <summary>Keeps only the tags that match one of these.</summary>
        public void Filter(GameplayTagContainer other) =>
            gt_container_filter(_registry, ref Value, ref Of(other));

        /// <summary>Replaces its contents with another's.</summary>
        public void CopyFrom(GameplayTagContainer other) => CopyFrom(ref Of(other));

        /// <summary>Removes every tag.</summary>
        public void Clear() => gt_container_clear(ref Value);

        /// <summary>Whether it holds this tag or one below it.</summary>
        public bool HasTag(GameplayTag tag) => gt_container_has(ref Value, tag.Id) != 0;

        /// <inheritdoc cref="HasTag(GameplayTag)"/>
        public bool HasTag(string tag) => HasTag(GameplayTag.Request(tag));

        /// <summary>Whether it holds this very tag.</summary>
        public bool HasTagExact(GameplayTag tag) => gt_container_has_exact(ref Value, tag.Id) != 0;

        /// <inheritdoc cref="HasTagExact(GameplayTag)"/>
        public bool HasTagExact(string tag) => HasTagExact(GameplayTag.Request(tag));

        /// <summary>Whether HasTag is true of any of these. False if there are none.</summary>
        public bool HasAny(GameplayTagContainer other) =>
            gt_container_has_any(ref Value, ref Of(other)) != 0;

        /// <summary>Whether HasTag is true of all of these. True if there are none.</summary>
        public bool HasAll(GameplayTagContainer other) =>
            gt_container_has_all(ref Value, ref Of(other)) != 0;

        /// <summary>As HasAny, with exact matches.</summary>
        public bool HasAnyExact(GameplayTagContainer other) =>
            gt_container_has_any_exact(ref Value, ref Of(other)) != 0;

        /// <summary>As HasAll, with exact matches.</summary>
        public bool HasAllExact(GameplayTagContainer other) =>
            gt_container_has_all_exact(ref Value, ref Of(other)) != 0;

        /// <summary>Whether the filter is empty, or this has any of its tags.</summary>
        public bool Passes(GameplayTagContainer filter) =>
            gt_container_passes(ref Value, ref Of(filter)) != 0;

        /// <summary>Whether both have the same tags, in any order.</summary>
        public bool SetEquals(GameplayTagContainer other) =>
            gt_container_equals(ref Value, ref Of(other)) != 0;

        /// <summary>The tags as "A.B, C".</summary>
        public override string ToString() =>
            Text.Read((output, capacity) => gt_container_to_text(_registry, ref Value, output,
                capacity));

        /// <summary>Lets foreach run without garbage.</summary>
        public Enumerator GetEnumerator() => new Enumerator(this);

        IEnumerator<GameplayTag> IEnumerable<GameplayTag>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        internal static ref NativeContainer Of(GameplayTagContainer container,
            [CallerArgumentExpression("container")] string name = "") =>
            ref Require.NotNull(container, name).Value;

        internal static GameplayTagContainer Copy(NativeContainer* source)
        {
            var container = new GameplayTagContainer();
            if (source != null)
            {
                container.CopyFrom(ref *source);
            }
            return container;
        }

        internal void CopyFrom(ref NativeContainer source) =>
            Require.Ok(gt_container_copy(_registry, ref Value, ref source));

        /// <summary>Goes through a container's tags by position.</summary>
        public struct Enumerator : IEnumerator<GameplayTag>
        {
            private readonly GameplayTagContainer _container;
            private nuint _next;

            internal Enumerator(GameplayTagContainer container) : this()
            {
                _container = container;
            }

            /// <inheritdoc/>
            public GameplayTag Current { get; private set; }

            object IEnumerator.Current => Current;

            /// <inheritdoc/>
            public bool MoveNext()
            {
                Current = new GameplayTag(gt_container_at(ref _container.Value, _next++));
                return Current.IsValid;
            }

            /// <inheritdoc/>
            public void Reset() => _next = 0;

            /// <inheritdoc/>
            public void Dispose()
            {
            }
        }
    }
}
