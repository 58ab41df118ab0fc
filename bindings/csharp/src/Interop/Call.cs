#nullable enable
using System;
using System.Runtime.ExceptionServices;
using System.Threading;

namespace GameTags.Interop
{
    /// <summary>The extent of a C call that may call back. Its object cannot be disposed meanwhile,
    /// and the end of the thread's outermost one throws what a handler threw.</summary>
    internal readonly ref struct Call
    {
        [ThreadStatic]
        private static int _depth;

        [ThreadStatic]
        private static ExceptionDispatchInfo? _pending;

        private readonly GameplayObject _owner;

        internal Call(GameplayObject owner)
        {
            Pointer = owner.Pointer;
            _owner = owner;
            Interlocked.Increment(ref owner.CallsUnderWay);
            _depth++;
        }

        internal IntPtr Pointer { get; }

        /// <summary>Keeps the first exception that a handler throws.</summary>
        internal static void Defer(Exception exception)
        {
            _pending ??= ExceptionDispatchInfo.Capture(exception);
        }

        public void Dispose()
        {
            Interlocked.Decrement(ref _owner.CallsUnderWay);
            if (--_depth == 0 && _pending is { } pending)
            {
                _pending = null;
                pending.Throw();
            }
        }
    }
}
