#nullable enable
using System;
using GameTags.Interop;
using static GameTags.Interop.NativeMethods;

namespace GameTags
{
    /// <summary>A listener, watcher or subscription. It lasts until it, its entity or its world is
    /// disposed of, whether or not this handle is kept.</summary>
    public readonly struct GameplayListener : IDisposable
    {
        private readonly GameplayWorld? _world;
        private readonly ulong _id;

        internal unsafe GameplayListener(GameplayWorld world, ulong id, IntPtr user,
            NativeError* error)
        {
            if (id == 0)
            {
                Callback.OnRelease(user);
            }
            Require.That(id != 0, error);
            _world = world;
            _id = id;
        }

        /// <summary>Whether it can still be called.</summary>
        public bool IsListening =>
            _world is { IsDisposed: false } && _world.Alive(gt_world_is_listening(_world.Pointer,
                _id)) != 0;

        /// <summary>Stops listening. It is safe from a handler, again, and after the world is
        /// disposed.</summary>
        public void Dispose()
        {
            if (_world is { IsDisposed: false })
            {
                using var call = new Call(_world);
                gt_world_unlisten(call.Pointer, _id);
            }
        }
    }
}
