#nullable enable
using System;
using GameTags.Interop;
using static GameTags.Interop.NativeMethods;

namespace GameTags
{
    /// <summary>A number from a component's settings that may depend on the level, an attribute,
    /// the caller or the host. The default is 0.</summary>
    public readonly struct EffectMagnitude
    {
        internal readonly IntPtr Pointer;
        internal readonly GameplayObject? Library;

        internal EffectMagnitude(IntPtr pointer, GameplayObject library)
        {
            Pointer = pointer;
            Library = library;
        }
    }

    /// <summary>A component's settings in an effect file, or one value within them. The first
    /// failure sticks and fails the whole load, with its place, so reading needs no checks. A
    /// missing value reads as the default.</summary>
    public readonly unsafe ref struct EffectSettings
    {
        private readonly IntPtr _setup;
        private readonly NativeValue* _value;
        private readonly GameplayObject _library;

        internal EffectSettings(IntPtr setup, NativeValue* value, GameplayObject library)
        {
            _setup = setup;
            _value = value;
            _library = library;
        }

        /// <summary>Whether the value was given.</summary>
        public bool Exists => _value != null;

        /// <summary>How many items a list or an object has.</summary>
        public int Count => Exists ? (int)_value->Count : 0;

        /// <summary>The member of an object, which may not exist.</summary>
        public EffectSettings this[string key] =>
            new EffectSettings(_setup, gt_value_get(_value, Text.Terminated(key)), _library);

        /// <summary>The item of a list, which may not exist.</summary>
        public EffectSettings this[int index] =>
            new EffectSettings(_setup, (uint)index < (uint)Count ? _value->Items + index : null,
                _library);

        /// <summary>Fails the load at this value, with a cause for people.</summary>
        public void Fail(string cause) => gt_setup_fail(_setup, _value, Text.Terminated(cause));

        /// <summary>Fails unless it is an object with only these keys, given as in "min
        /// max".</summary>
        public void RequireKeys(string keys) =>
            gt_setup_object(_setup, _value, Text.Terminated(keys));

        /// <summary>Fails if the value exists and the effect is instant.</summary>
        public void RequireDuration() => gt_setup_needs_duration(_setup, _value);

        /// <summary>Reads a finite number.</summary>
        public float AsNumber(float fallback = 0) => gt_setup_number(_setup, _value, fallback);

        /// <summary>Reads a truth value.</summary>
        public bool AsBool(bool fallback = false) =>
            gt_setup_bool(_setup, _value, Convert.ToByte(fallback)) != 0;

        /// <summary>Reads text.</summary>
        public string AsText(string fallback = "")
        {
            const int TextKind = 3;
            if (Exists && _value->Kind == TextKind)
            {
                return Text.Read(_value->Text);
            }
            if (Exists)
            {
                Fail("expected text");
            }
            return fallback;
        }

        /// <summary>Reads one of these words, given as in "keep restart", and returns its
        /// position.</summary>
        public int AsChoice(string words) =>
            (int)gt_setup_choice(_setup, _value, Text.Terminated(words));

        /// <summary>Reads an attribute's name.</summary>
        public GameplayAttribute AsAttribute() =>
            new GameplayAttribute(gt_setup_attribute(_setup, _value));

        /// <summary>Reads a magnitude, for EffectHook.Evaluate.</summary>
        public EffectMagnitude AsMagnitude() =>
            new EffectMagnitude(gt_setup_magnitude(_setup, _value), _library);

        /// <summary>Reads a list of tags, or one.</summary>
        public GameplayTagContainer AsTags() =>
            GameplayTagContainer.Copy(gt_setup_tags(_setup, _value));

        /// <summary>Reads a list of effects' names, or one.</summary>
        public GameplayEffect[] AsEffects()
        {
            NativeEffectList* list = gt_setup_effects(_setup, _value);
            return list == null ? Array.Empty<GameplayEffect>() : new ReadOnlySpan<GameplayEffect>(list->Effects, (int)list->Count).ToArray();
        }

        /// <summary>Reads a query, which is null if its text is empty. If it is watched, OnWatched
        /// runs when its answer for the target may have changed.</summary>
        public GameplayTagQuery? AsQuery(bool watch = false)
        {
            IntPtr query = gt_setup_query(_setup, _value);
            if (watch)
            {
                gt_setup_watch(_setup, query);
            }
            return query == IntPtr.Zero ? null : new GameplayTagQuery(gt_query_retain(query), null);
        }

        /// <summary>Reads a list of tags, and makes the effect grant them while it is on.</summary>
        public void GrantTags() => gt_setup_grant(_setup, ref *gt_setup_tags(_setup, _value));

        /// <summary>Reads a list of tags, and labels the effect with them.</summary>
        public void LabelWithTags() => gt_setup_label(_setup, ref *gt_setup_tags(_setup, _value));
    }
}
