#nullable enable
using System;
using System.Runtime.InteropServices;
using GameTags.Interop;
using static GameTags.Interop.NativeMethods;

namespace GameTags
{
    /// <summary>A sender or a receiver. Every call counts as writing to its world, which disposes
    /// it if nothing else has.</summary>
    public abstract class NetEndpoint : GameplayObject
    {
        private protected NetEndpoint(GameplayWorld world, NetLink link)
        {
            World = Require.NotNull(world, nameof(world));
            Link = Require.NotNull(link, nameof(link));
        }

        /// <summary>The world that it reads or fills.</summary>
        public GameplayWorld World { get; }

        /// <summary>Its end of the connection.</summary>
        public NetLink Link { get; }

        private protected void Join()
        {
            Handle.DependOn(World.Handle);
            Handle.DependOn(Link.Handle);
            World.Dependants.Add(this);
        }

        private protected override void OnDisposing()
        {
            World.Dependants.Remove(this);
        }
    }

    /// <summary>What one client has been told of a world.</summary>
    public sealed unsafe class NetSender : NetEndpoint
    {
        private static readonly IntPtr Relevance = Callback.Export<RelevanceFunction>(OnRelevance);

        /// <summary>Makes a sender for a client that knows nothing yet. It can be limited to the
        /// tags that match some, and to the entities that a function, which must not change the
        /// world, calls relevant.</summary>
        public NetSender(GameplayWorld world, NetLink link, GameplayTagContainer? tags = null,
            Func<GameplayEntity, bool>? isRelevant = null) : base(world, link)
        {
            (IntPtr nativeWorld, IntPtr nativeLink) = (world.Pointer, link.Pointer);
            fixed (NativeContainer* filter = &(tags ?? new GameplayTagContainer()).Value)
            {
                var desc = new NativeNetSenderDesc
                {
                    Size = (nuint)sizeof(NativeNetSenderDesc),
                    Tags = filter
                };
                if (isRelevant != null)
                {
                    desc.IsRelevant = Relevance;
                    desc.User = new Callback<Func<GameplayEntity, bool>>(isRelevant).Attach(this);
                    desc.Release = Callback.Release;
                }
                NativeError error;
                Own(gt_net_sender_create(nativeWorld, nativeLink, &desc, &error),
                    gt_net_sender_destroy, &error, desc.User);
            }
            Join();
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte RelevanceFunction(uint entity, IntPtr user);

        /// <summary>Whether the client has acknowledged everything, so that there is no need to
        /// write.</summary>
        public bool IsIdle => Alive(gt_net_sender_is_idle(Pointer)) != 0;

        /// <summary>Writes a delta with as many unacknowledged entities as fit, and returns its
        /// length in bytes.</summary>
        public int Write(Span<byte> buffer)
        {
            using var call = new Call(World);
            return Packets.Write(this, buffer, (sender, writer,
                error) => gt_net_sender_write(sender, writer, error));
        }

        /// <summary>Reads what NetReceiver.WriteAck wrote.</summary>
        public void ReadAck(ReadOnlySpan<byte> packet) =>
            Packets.Read(this, packet, (sender, reader, error) => gt_net_sender_read_ack(sender,
                reader, error));

        /// <summary>Asks again at the next write whether an entity, which may be Any, is
        /// relevant.</summary>
        public void Refresh(GameplayEntity entity)
        {
            using var call = new Call(this);
            gt_net_sender_refresh(call.Pointer, entity.Index);
        }

        [MonoPInvokeCallback(typeof(RelevanceFunction))]
        private static byte OnRelevance(uint entity, IntPtr user)
        {
            try
            {
                return Convert.ToByte(Callback.From<Callback<Func<GameplayEntity, bool>>>(user)!.Handler(entity));
            }
            catch (Exception exception)
            {
                Call.Defer(exception);
                return 0;
            }
        }
    }

    /// <summary>What one server has told a world.</summary>
    public sealed unsafe class NetReceiver : NetEndpoint
    {
        private static readonly IntPtr Mapping = Callback.Export<MappingFunction>(OnMapping);

        /// <summary>Makes a receiver, for one new sender. A function, which must not change the
        /// world, can give each of the server's entities its own local index. Unless maxEntities is
        /// 0, the server can make no more than that.</summary>
        public NetReceiver(GameplayWorld world, NetLink link,
            Func<GameplayEntity, GameplayEntity>? mapEntity = null,
                int maxEntities = 0) : base(world, link)
        {
            (IntPtr nativeWorld, IntPtr nativeLink) = (world.Pointer, link.Pointer);
            var desc = new NativeNetReceiverDesc
            {
                Size = (nuint)sizeof(NativeNetReceiverDesc),
                MaxEntities = Require.NotNegative(maxEntities, nameof(maxEntities)),
            };
            if (mapEntity != null)
            {
                desc.MapEntity = Mapping;
                desc.User = new Callback<Func<GameplayEntity, GameplayEntity>>(mapEntity).Attach(this);
                desc.Release = Callback.Release;
            }
            NativeError error;
            Own(gt_net_receiver_create(nativeWorld, nativeLink, &desc, &error),
                gt_net_receiver_destroy, &error, desc.User);
            Join();
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate uint MappingFunction(uint remote, IntPtr user);

        /// <summary>Applies a delta as one change, with the usual events. One that is older than
        /// the last is ignored.</summary>
        public void Read(ReadOnlySpan<byte> packet)
        {
            using var call = new Call(World);
            Packets.Read(this, packet, (receiver, reader, error) => gt_net_receiver_read(receiver,
                reader, error));
        }

        /// <summary>Acknowledges the latest deltas, and returns the length in bytes. Send one about
        /// every frame.</summary>
        public int WriteAck(Span<byte> buffer) =>
            Packets.Write(this, buffer, (receiver, writer,
                error) => gt_net_receiver_write_ack(receiver, writer, error));

        /// <summary>Takes what the server gave out of the world, with events, as on losing the
        /// connection.</summary>
        public void Withdraw()
        {
            using var call = new Call(this);
            NativeError error;
            Require.Ok(gt_net_receiver_withdraw(call.Pointer, &error), &error);
        }

        [MonoPInvokeCallback(typeof(MappingFunction))]
        private static uint OnMapping(uint remote, IntPtr user)
        {
            try
            {
                return Callback.From<Callback<Func<GameplayEntity, GameplayEntity>>>(user)!.Handler(remote).Index;
            }
            catch (Exception exception)
            {
                Call.Defer(exception);
                return GameplayEntity.None.Index;
            }
        }
    }
}
