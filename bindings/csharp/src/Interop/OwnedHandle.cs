#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace GameTags.Interop
{
    /// <summary>A C object. It holds a count on those that it was made from, so they are destroyed
    /// after it, in whatever order they are disposed or finalised.</summary>
    internal sealed class OwnedHandle : SafeHandle
    {
        private readonly Action<IntPtr> _destroy;
        private readonly List<OwnedHandle> _parents = new List<OwnedHandle>();

        internal OwnedHandle(IntPtr pointer, Action<IntPtr> destroy) : base(IntPtr.Zero, true)
        {
            _destroy = destroy;
            Usable = pointer;
            SetHandle(pointer);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>The pointer, or zero once this is disposed or finalised. Another finaliser can
        /// bring the owner back to life after that.</summary>
        internal IntPtr Usable { get; private set; }

        /// <summary>What is locked during destruction, if that changes something which another
        /// thread may be using. What depends on this inherits it.</summary>
        internal object? Gate { get; set; }

        internal void DependOn(OwnedHandle parent)
        {
            bool added = false;
            parent.DangerousAddRef(ref added);
            _parents.Add(parent);
            Gate ??= parent.Gate;
        }

        protected override void Dispose(bool disposing)
        {
            Usable = IntPtr.Zero;
            base.Dispose(disposing);
        }

        protected override bool ReleaseHandle()
        {
            lock (Gate ?? _parents)
            {
                _destroy(handle);
            }
            foreach (OwnedHandle parent in _parents)
            {
                parent.DangerousRelease();
            }
            return true;
        }
    }
}
