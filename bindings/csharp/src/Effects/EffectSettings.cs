#nullable enable
using System;
using GameTags.Interop;
using static GameTags.Interop.NativeMethods;

namespace GameTags
{
    /// <summary>A component's settings in an effect file, or one value within them. The first
    /// failure sticks and fails the whole load, with its place, so reading needs no checks. A
    /// missing value reads as the default.</summary>
    public readonly unsafe ref struct EffectSettings
    {
        private readonly IntPtr _setup;
        private readonly NativeValue* _value;
        private readonly object _definition;

        internal EffectSettings(IntPtr setup, NativeValue* value, object definition)
        {
            _setup = setup;
            _value = value;
            _definition = definition;
        }

        /// <summary>Whether the value was given.</summary>
        public bool Exists => _value != null;

        /// <summary>How many items a list or an object has.</summary>
        public int Count => Exists ? (int)_value->Count : 0;

        private IntPtr Setup => _setup != IntPtr.Zero
            ? _setup
            : throw new InvalidOperationException("These settings were not given to a component.");

        /// <summary>The member of an object, which may not exist.</summary>
        public EffectSettings this[string key] =>
            new EffectSettings(_setup, gt_value_get(_value, Text.Terminated(key)), _definition);

        /// <summary>The item of a list, which may not exist.</summary>
        public EffectSettings this[int index] =>
            new EffectSettings(_setup, (uint)index < (uint)Count ? _value->Items + index : null,
                _definition);

        /// <summary>Fails the load at this value, with a cause for people.</summary>
        public void Fail(string cause) => gt_setup_fail(Setup, _value, Text.Terminated(cause));

        /// <summary>Fails unless it is an object with only these keys, given as in "min
        /// max".</summary>
        public void RequireKeys(string keys) =>
            gt_setup_object(Setup, _value, Text.Terminated(keys));

        /// <summary>Fails if the value exists and the effect is instant.</summary>
        public void RequireDuration() => gt_setup_needs_duration(Setup, _value);

        /// <summary>Reads a finite number.</summary>
        public float AsNumber(float fallback = 0) => gt_setup_number(Setup, _value, fallback);

        /// <summary>Reads a truth value.</summary>
        public bool AsBool(bool fallback = false) =>
            gt_setup_bool(Setup, _value, Convert.ToByte(fallback)) != 0;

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
            (int)gt_setup_choice(Setup, _value, Text.Terminated(words));

        /// <summary>Reads an attribute's name.</summary>
        public GameplayAttribute AsAttribute() =>
            new GameplayAttribute(gt_setup_attribute(Setup, _value));

        /// <summary>Reads a magnitude, for EffectHook.Evaluate.</summary>
        public EffectMagnitude AsMagnitude() =>
            new EffectMagnitude(Part(gt_setup_magnitude(Setup, _value)));

        /// <summary>Reads a pattern for effects, or a list of them of which any may match, for
        /// EffectHook.Matches and RemoveMatching. Its keys are asset_tags, target_tags and
        /// effect.</summary>
        public EffectMatch AsEffectMatch() =>
            new EffectMatch(Part(gt_setup_effect_match(Setup, _value)));

        /// <summary>Reads a list of predicates' names, or one, for EffectHook.Ask.</summary>
        public EffectPredicateList AsPredicates() =>
            new EffectPredicateList(Part(gt_setup_predicates(Setup, _value)));

        /// <summary>Reads a list of tags, or one.</summary>
        public GameplayTagContainer AsTags() =>
            GameplayTagContainer.Copy(gt_setup_tags(Setup, _value));

        /// <summary>Reads a list of effects' names, or one.</summary>
        public GameplayEffect[] AsEffects()
        {
            NativeEffectList* list = gt_setup_effects(Setup, _value);
            return list == null ? Array.Empty<GameplayEffect>() : new ReadOnlySpan<GameplayEffect>(list->Effects, (int)list->Count).ToArray();
        }

        /// <summary>Reads a query, which is null if its text is empty. If it is watched, OnWatched
        /// runs when its answer for the target may have changed.</summary>
        public GameplayTagQuery? AsQuery(bool watch = false)
        {
            IntPtr query = gt_setup_query(Setup, _value);
            if (watch)
            {
                gt_setup_watch(Setup, query);
            }
            return query == IntPtr.Zero ? null : new GameplayTagQuery(gt_query_retain(query), null);
        }

        /// <summary>Reads a list of tags, and makes the effect grant them while it is on.</summary>
        public void GrantTags() => gt_setup_grant(Setup, gt_setup_tags(Setup, _value));

        /// <summary>Reads a list of tags, and labels the effect with them.</summary>
        public void LabelWithTags() => gt_setup_label(Setup, gt_setup_tags(Setup, _value));

        private DefinitionPart Part(IntPtr pointer) => new DefinitionPart(pointer, _definition);
    }
}
