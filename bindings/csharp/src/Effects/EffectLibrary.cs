#nullable enable
using System;
using System.Runtime.InteropServices;
using GameTags.Interop;
using static GameTags.Interop.NativeMethods;

namespace GameTags
{
    /// <summary>Decides whether an effect applies.</summary>
    public delegate bool EffectPredicate(EffectHook hook);

    /// <summary>Works out a magnitude, which must be finite. It must only read the world.</summary>
    public delegate float EffectMagnitudeFunction(EffectHook hook);

    /// <summary>The definitions of attributes and effects, which worlds share. Any thread may read
    /// it. Changing it counts as writing to every world that uses it.</summary>
    public sealed unsafe class EffectLibrary : GameplayObject
    {
        /// <summary>Held while C goes through or changes the list of worlds. The finalisers of a
        /// world, its senders and its receivers change what a reload visits.</summary>
        internal readonly object Gate = new object();

        /// <summary>Makes a library that knows the built-in components.</summary>
        public EffectLibrary()
        {
            NativeError error;
            Own(gt_effect_library_create(GameplayTags.Registry, &error), gt_effect_library_destroy,
                &error);
            Handle.Gate = Gate;
        }

        /// <summary>Defines all that an effect file holds or, if any of it is wrong, nothing.
        /// Loading it again is a reload, and running effects take on their new
        /// definitions. It and its curve tables come from the disk or the host's files.</summary>
        public void Load(string path, IGameplayFiles? files = null)
        {
            using var call = BeginChange();
            var desc = new NativeEffectFileDesc { Size = (nuint)sizeof(NativeEffectFileDesc) };
            using var load = HostFiles.Begin(files, out desc.Files);
            NativeError error;
            lock (Gate)
            {
                Require.Ok(gt_effect_library_load(call.Pointer, Text.Terminated(path), &desc,
                    &error), &error);
            }
        }

        /// <summary>As Load, from a file's bytes. The name stands for its path in errors, and curve
        /// tables are found relative to it.</summary>
        public void Load(string name, ReadOnlySpan<byte> bytes, IGameplayFiles? files = null)
        {
            using var call = BeginChange();
            var desc = new NativeEffectFileDesc { Size = (nuint)sizeof(NativeEffectFileDesc) };
            using var load = HostFiles.Begin(files, out desc.Files);
            NativeError error;
            lock (Gate)
            {
                fixed (byte* first = &MemoryMarshal.GetReference(bytes))
                {
                    Require.Ok(gt_effect_library_load_memory(call.Pointer, Text.Terminated(name),
                        first, (nuint)bytes.Length, &desc, &error), &error);
                }
            }
        }

        /// <summary>As Load, for all the files that "effects" lists in a project's gametags.ini, as
        /// one change. Unless files are given, they are found where the project was.</summary>
        public void LoadProject(GameplayProject project, IGameplayFiles? files = null)
        {
            using var call = BeginChange();
            using var source = new Call(Require.NotNull(project, nameof(project)));
            var desc = new NativeEffectFileDesc { Size = (nuint)sizeof(NativeEffectFileDesc) };
            using var load = HostFiles.Begin(files ?? project.Files, out desc.Files);
            NativeError error;
            lock (Gate)
            {
                Require.Ok(gt_effect_library_load_project(call.Pointer, source.Pointer, &desc,
                    &error), &error);
            }
        }

        /// <summary>As Load, from a file's text.</summary>
        public void Define(string json) =>
            Load("definitions", Text.Strict.GetBytes(Require.NotNull(json, nameof(json))));

        /// <summary>The effect with this name. An unknown one throws, and suggests the
        /// nearest.</summary>
        public GameplayEffect GetEffect(string name) => Alive(GetEffect(Pointer, name));

        /// <summary>The attribute with this name. An unknown one throws, and suggests the
        /// nearest.</summary>
        public GameplayAttribute GetAttribute(string name) => Alive(GetAttribute(Pointer, name));

        /// <summary>An effect's name, or "None".</summary>
        public string GetName(GameplayEffect effect) =>
            Alive(Text.Read(gt_effect_name(Pointer, effect.Id)));

        /// <summary>An attribute's name, or "None".</summary>
        public string GetName(GameplayAttribute attribute) =>
            Alive(Text.Read(gt_attribute_name(Pointer, attribute.Id)));

        /// <summary>How long an effect lasts: zero if it is instant, or
        /// TimeSpan.MaxValue.</summary>
        public TimeSpan GetDuration(GameplayEffect effect) =>
            Microseconds.ToTime(Alive(gt_effect_duration(Pointer, effect.Id)));

        /// <summary>The time between an effect's ticks, or zero.</summary>
        public TimeSpan GetPeriod(GameplayEffect effect) =>
            Microseconds.ToTime(Alive(gt_effect_period(Pointer, effect.Id)));

        /// <summary>A copy of the tags that label an effect.</summary>
        public GameplayTagContainer GetAssetTags(GameplayEffect effect) =>
            Alive(GameplayTagContainer.Copy(gt_effect_asset_tags(Pointer, effect.Id)));

        /// <summary>A copy of the tags that an effect grants.</summary>
        public GameplayTagContainer GetTargetTags(GameplayEffect effect) =>
            Alive(GameplayTagContainer.Copy(gt_effect_target_tags(Pointer, effect.Id)));

        /// <summary>Adds a kind of component for later definitions, under its key in
        /// "components".</summary>
        public void AddComponent<TSettings, TState>(string name,
            EffectComponent<TSettings, TState> component) where TState : unmanaged
        {
            using var call = BeginChange();
            using var texts = new PinnedTexts();
            NativeComponentDesc desc = ComponentCallback.Describe(
                texts.Add(Text.WithoutNul(name)), sizeof(TState));
            desc.User = new ComponentCallback<TSettings, TState>(component).Attach(this);
            NativeError error;
            CheckAdded(gt_effect_library_add_component(call.Pointer, &desc, &error), desc.User,
                &error);
        }

        /// <summary>Adds a name for the custom_can_apply component.</summary>
        public void AddPredicate(string name, EffectPredicate predicate)
        {
            using var call = BeginChange();
            byte[] text = Text.Terminated(name);
            IntPtr user = new Callback<EffectPredicate>(predicate).Attach(this);
            NativeError error;
            CheckAdded(gt_effect_library_add_predicate(call.Pointer, text,
                FunctionCallbacks.Predicate, user, Callback.Release, &error), user, &error);
        }

        /// <summary>Adds a name for "custom" magnitudes.</summary>
        public void AddMagnitude(string name, EffectMagnitudeFunction magnitude)
        {
            using var call = BeginChange();
            byte[] text = Text.Terminated(name);
            IntPtr user = new Callback<EffectMagnitudeFunction>(magnitude).Attach(this);
            NativeError error;
            CheckAdded(gt_effect_library_add_magnitude(call.Pointer, text,
                FunctionCallbacks.Magnitude, user, Callback.Release, &error), user, &error);
        }

        internal static GameplayEffect GetEffect(IntPtr library, string name)
        {
            using var text = new CountedText(name, stackalloc byte[CountedText.StackSize]);
            NativeError error;
            uint id = gt_effect_require_n(library, ref text.First, text.Length, &error);
            Require.That(id != 0, &error);
            return new GameplayEffect(id);
        }

        internal static GameplayAttribute GetAttribute(IntPtr library, string name)
        {
            using var text = new CountedText(name, stackalloc byte[CountedText.StackSize]);
            NativeError error;
            uint id = gt_attribute_require_n(library, ref text.First, text.Length, &error);
            Require.That(id != 0, &error);
            return new GameplayAttribute(id);
        }

        // A load that fails puts back the lists that it began with, and so would undo a nested change.
        private Call BeginChange() => CallsUnderWay == 0
            ? new Call(this)
            : throw new InvalidOperationException("An EffectLibrary cannot be changed while it is loading.");

        private static void CheckAdded(GameplayStatus status, IntPtr user, NativeError* error)
        {
            if (status != GameplayStatus.Ok)
            {
                Callback.OnRelease(user);
            }
            Require.Ok(status, error);
        }
    }
}
