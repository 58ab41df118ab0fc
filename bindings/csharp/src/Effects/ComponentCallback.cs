#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using GameTags.Interop;
using static GameTags.Interop.NativeMethods;

namespace GameTags
{
    /// <summary>Calls the hooks of the host's components. It is not generic, since what C calls
    /// cannot be.</summary>
    internal abstract unsafe class ComponentCallback : Callback
    {
        private static readonly NativeComponentDesc Hooks = new NativeComponentDesc
        {
            Size = (nuint)sizeof(NativeComponentDesc),
            Setup = Export<SetupFunction>(OnSetup),
            CanApply = Export<QuestionFunction>(OnCanApply),
            Added = Export<QuestionFunction>(OnAdded),
            Applied = Export<HookFunction>(OnApplied),
            Executed = Export<HookFunction>(OnExecuted),
            Changed = Export<HookFunction>(OnChanged),
            Removed = Export<HookFunction>(OnRemoved),
            Watched = Export<HookFunction>(OnWatched),
            BlocksEffect = Export<EffectFunction>(OnBlocksEffect),
            BlocksAbility = Export<AbilityFunction>(OnBlocksAbility),
            ExplainOff = Export<HookFunction>(OnExplainOff),
            Release = Release,
        };

        // Taken while it is lent, so that a hook which asks about another ability gets its own.
        [ThreadStatic]
        private static GameplayTagContainer? _spareTags;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate IntPtr SetupFunction(IntPtr setup, NativeValue* settings, IntPtr user);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void HookFunction(NativeHook* hook);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte QuestionFunction(NativeHook* hook);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte EffectFunction(NativeHook* hook, uint incoming);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte AbilityFunction(NativeHook* hook, NativeContainer* tags);

        protected enum Moment
        {
            CanApply,
            Added,
            Applied,
            Executed,
            Changed,
            Removed,
            Watched,
            BlocksEffect,
            BlocksAbility,
            ExplainOff,
        }

        internal static NativeComponentDesc Describe(byte* name, int stateSize)
        {
            NativeComponentDesc desc = Hooks;
            desc.Name = name;
            desc.StateSize = (nuint)stateSize;
            return desc;
        }

        /// <summary>Keeps a definition's settings, and returns their number, which C holds as the
        /// data.</summary>
        protected abstract int Setup(IntPtr setup, NativeValue* settings);

        protected abstract bool Run(Moment moment, NativeHook* hook, GameplayWorld world,
            GameplayEffect incoming, GameplayTagContainer? tags);

        private static byte Dispatch(Moment moment, NativeHook* hook, uint incoming = 0,
            NativeContainer* ability = null)
        {
            GameplayTagContainer? tags = null;
            try
            {
                if (GameplayWorld.From(hook->World) is { } world)
                {
                    using var call = new Call(world);
                    if (ability != null)
                    {
                        (tags, _spareTags) = (_spareTags ?? new GameplayTagContainer(), null);
                        tags.CopyFrom(ref *ability);
                    }
                    ComponentCallback component = From<ComponentCallback>(hook->User)!;
                    return Convert.ToByte(component.Run(moment, hook, world,
                        new GameplayEffect(incoming), tags));
                }
            }
            catch (Exception exception)
            {
                Call.Defer(exception);
            }
            finally
            {
                _spareTags ??= tags;
            }
            return Convert.ToByte(moment == Moment.Added);
        }

        [MonoPInvokeCallback(typeof(SetupFunction))]
        private static IntPtr OnSetup(IntPtr setup, NativeValue* settings, IntPtr user)
        {
            try
            {
                return (IntPtr)From<ComponentCallback>(user)!.Setup(setup, settings);
            }
            catch (Exception exception)
            {
                Call.Defer(exception);
                gt_setup_fail(setup, settings, Text.Terminated("the component threw an exception"));
                return IntPtr.Zero;
            }
        }

        [MonoPInvokeCallback(typeof(QuestionFunction))]
        private static byte OnCanApply(NativeHook* hook) => Dispatch(Moment.CanApply, hook);

        [MonoPInvokeCallback(typeof(QuestionFunction))]
        private static byte OnAdded(NativeHook* hook) => Dispatch(Moment.Added, hook);

        [MonoPInvokeCallback(typeof(HookFunction))]
        private static void OnApplied(NativeHook* hook) => Dispatch(Moment.Applied, hook);

        [MonoPInvokeCallback(typeof(HookFunction))]
        private static void OnExecuted(NativeHook* hook) => Dispatch(Moment.Executed, hook);

        [MonoPInvokeCallback(typeof(HookFunction))]
        private static void OnChanged(NativeHook* hook) => Dispatch(Moment.Changed, hook);

        [MonoPInvokeCallback(typeof(HookFunction))]
        private static void OnRemoved(NativeHook* hook) => Dispatch(Moment.Removed, hook);

        [MonoPInvokeCallback(typeof(HookFunction))]
        private static void OnWatched(NativeHook* hook) => Dispatch(Moment.Watched, hook);

        [MonoPInvokeCallback(typeof(HookFunction))]
        private static void OnExplainOff(NativeHook* hook) => Dispatch(Moment.ExplainOff, hook);

        [MonoPInvokeCallback(typeof(EffectFunction))]
        private static byte OnBlocksEffect(NativeHook* hook, uint incoming) =>
            Dispatch(Moment.BlocksEffect, hook, incoming);

        [MonoPInvokeCallback(typeof(AbilityFunction))]
        private static byte OnBlocksAbility(NativeHook* hook, NativeContainer* tags) =>
            Dispatch(Moment.BlocksAbility, hook, 0, tags);
    }

    internal sealed unsafe class ComponentCallback<TSettings, TState> : ComponentCallback where TState : unmanaged
    {
        private readonly EffectComponent<TSettings, TState> _component;
        private readonly List<Definition> _definitions = new List<Definition>();

        internal ComponentCallback(EffectComponent<TSettings, TState> component)
        {
            _component = Require.NotNull(component, nameof(component));
        }

        protected override int Setup(IntPtr setup, NativeValue* settings)
        {
            var definition = new Definition();
            definition.Settings = _component.Setup(new EffectSettings(setup, settings, definition));
            _definitions.Add(definition);
            return _definitions.Count;
        }

        protected override bool Run(Moment moment, NativeHook* hook, GameplayWorld world,
            GameplayEffect incoming, GameplayTagContainer? tags)
        {
            Definition definition = _definitions[(int)hook->Data - 1];
            var about = new EffectHook(hook, world, definition);
            TSettings settings = definition.Settings;
            TState absent = default;
            ref TState state = ref *(hook->State != IntPtr.Zero ? (TState*)hook->State : &absent);
            switch (moment)
            {
                case Moment.CanApply:
                    return _component.CanApply(about, settings);
                case Moment.Added:
                    return _component.OnAdded(about, settings, ref state);
                case Moment.BlocksEffect:
                    return _component.BlocksEffect(about, settings, state, incoming);
                case Moment.BlocksAbility:
                    return _component.BlocksAbility(about, settings, state, tags!);
                case Moment.Applied:
                    _component.OnApplied(about, settings, ref state);
                    break;
                case Moment.Executed:
                    _component.OnExecuted(about, settings, ref state);
                    break;
                case Moment.Changed:
                    _component.OnChanged(about, settings, ref state);
                    break;
                case Moment.Removed:
                    _component.OnRemoved(about, settings, ref state);
                    break;
                case Moment.Watched:
                    _component.OnWatched(about, settings, ref state);
                    break;
                case Moment.ExplainOff:
                    _component.ExplainOff(about, settings, state);
                    break;
            }
            return false;
        }

        private sealed class Definition
        {
            internal TSettings Settings = default!;
        }
    }
}
