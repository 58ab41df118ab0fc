#nullable enable
using System;
using System.Runtime.InteropServices;
using GameTags.Interop;

namespace GameTags
{
    /// <summary>Hears an event about an effect or an attribute.</summary>
    public delegate void EffectHandler(EffectEvent change);

    /// <summary>An event about an effect or an attribute. It lasts for the call of its
    /// handler.</summary>
    public readonly unsafe ref struct EffectEvent
    {
        private readonly NativeEffectEvent* _event;

        internal EffectEvent(NativeEffectEvent* source)
        {
            _event = source;
        }

        /// <summary>What happened.</summary>
        public EffectEventKind Kind => (EffectEventKind)Event->Kind;

        /// <summary>To whom.</summary>
        public GameplayEntity Target => Event->Target;

        /// <summary>Who applied the effect, or None.</summary>
        public GameplayEntity Source => Event->Source;

        /// <summary>The effect; for an attribute, the one that executed, if any.</summary>
        public GameplayEffect Effect => new GameplayEffect(Event->Effect);

        /// <summary>Its handle, or None.</summary>
        public ActiveEffect Active => new ActiveEffect(Event->Active);

        /// <summary>Its stacks after the change.</summary>
        public int Stacks => (int)Event->Stacks;

        /// <summary>The attribute that changed, or None.</summary>
        public GameplayAttribute Attribute => new GameplayAttribute(Event->Attribute);

        /// <summary>Its current value after the change.</summary>
        public float Value => Event->Value;

        /// <summary>Its current value before.</summary>
        public float PreviousValue => Event->PreviousValue;

        /// <summary>Its base value after the change.</summary>
        public float Base => Event->Base;

        /// <summary>Its base value before.</summary>
        public float PreviousBase => Event->PreviousBase;

        /// <summary>Why it was refused, inhibited or removed, or empty text.</summary>
        public string Reason => Text.Read(Event->Reason);

        /// <summary>Whether it has happened before, as after a rollback.</summary>
        public bool IsReplay => Event->IsReplay != 0;

        private NativeEffectEvent* Event => _event != null
            ? _event
            : throw new InvalidOperationException("This event was not given to a handler.");
    }

    /// <summary>Calls the handlers of effect events.</summary>
    internal static unsafe class EffectCallback
    {
        internal static readonly IntPtr Function = Callback.Export<EffectFunction>(OnEffect);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void EffectFunction(NativeEffectEvent* change, IntPtr user);

        [MonoPInvokeCallback(typeof(EffectFunction))]
        private static void OnEffect(NativeEffectEvent* change, IntPtr user)
        {
            try
            {
                if (Callback.From<Callback<EffectHandler>>(user) is { } callback)
                {
                    using var call = new Call(callback.Owner);
                    callback.Handler(new EffectEvent(change));
                }
            }
            catch (Exception exception)
            {
                Call.Defer(exception);
            }
        }
    }

    /// <summary>A handler of the messages that C itself sends.</summary>
    internal sealed unsafe class CueSubscription : Subscription
    {
        internal static readonly NativePayloadType Type = new NativePayloadType
        {
            Name = (byte*)Marshal.StringToCoTaskMemUTF8("gt_cue"),
            Size = (nuint)sizeof(NativeCue),
        };

        private readonly Action<GameplayCue> _handler;

        internal CueSubscription(Action<GameplayCue> handler)
        {
            _handler = Require.NotNull(handler, nameof(handler));
        }

        protected override bool Hear(NativeMessage* message)
        {
            _handler(new GameplayCue(*(NativeCue*)message->Payload.Data,
                new GameplayTag(message->Channel)));
            return false;
        }
    }
}
