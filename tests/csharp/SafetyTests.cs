using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using GameTags;

internal static class SafetyTests
{
    public static void AHandlersExceptionComesFromTheOutermostCall()
    {
        using var world = new GameplayWorld();
        int finished = 0;
        world.Messages.Subscribe<int>("Boom", _ => throw new FormatException());
        world.Tags.Listen(1, "Boom", _ => finished += world.Messages.Broadcast("Boom", 1).Heard);
        Check.Throws<FormatException>(() => world.Tags.Add(1, "Boom"));
        Check.That(finished == 1 && world.Tags.Has(1, "Boom"));
        world.Tags.Add(2, "Boom");
    }

    public static void DisposingFromACallbackAndUseAfterDisposeThrow()
    {
        var world = new GameplayWorld();
        var sender = new NetSender(world, new NetLink(new NetTable()));
        GameplayListener listener = world.Tags.Listen(1, "Boom", _ => world.Dispose());
        Check.Throws<InvalidOperationException>(() => world.Tags.Add(1, "Boom"));
        Check.That(world.IsAlive(1));
        world.Dispose();
        world.Dispose();
        listener.Dispose();
        Check.Throws<ObjectDisposedException>(() => world.Tags.Has(1, "Boom"));
        Check.Throws<ObjectDisposedException>(() => sender.Write(new byte[9]));
    }

    public static void ObjectsCanBeDisposedOrFinalisedInAnyOrder()
    {
        var worlds = new List<WeakReference>();
        // On a thread of its own, which leaves no stale references on this stack.
        var thread = new Thread(() =>
        {
            var random = new Random(1);
            for (int i = 0; i < 200; i++)
            {
                EffectLibrary library = EffectTests.Library("'Aura': {'duration': '1s'}");
                var world = new GameplayWorld(library);
                var table = new NetTable();
                var link = new NetLink(table);
                GameplayObject[] all = { library, world, table, link, new NetSender(world, link, null, world.IsAlive) };
                world.Tags.Listen(1, "Boom", _ => world.Despawn(2));
                worlds.Add(new WeakReference(world));
                foreach (GameplayObject item in all.OrderBy(_ => random.Next()).Take(i % 6))
                {
                    item.Dispose();
                    Check.That(world.IsDisposed || world.Effects.Apply(1, "Aura").IsApplied);
                }
            }
        });
        thread.Start();
        thread.Join();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        // Mono scans stacks conservatively, and may keep a few.
        Check.That(worlds.Count(world => world.IsAlive) < 5);
    }

    public static void HotCallsMakeNoGarbage()
    {
        using EffectLibrary library = EffectTests.Library("'Aura': {'duration': '1s'}");
        using GameplayWorld world = new(library), client = new(library);
        using var table = new NetTable();
        var sender = new NetSender(world, new NetLink(table, NetMode.ByName));
        var receiver = new NetReceiver(client, new NetLink(table, NetMode.ByName));
        using var snapshot = new GameplaySnapshot();
        using var query = GameplayTagQuery.Parse("Fx");
        var tags = new GameplayTagContainer();
        int[] found = new int[4];
        byte[] packet = new byte[1024];
        int total = 0;
        world.Messages.Subscribe<(int Amount, string Text)>("Fx", message => total += message.Amount);
        world.Tags.Listen(1, "Fx", change => total += change.Count);
        world.Effects.Listen(1, EffectEventKind.Expired, _ => total++);
        Frames();
        long before = GC.GetAllocatedBytesForCurrentThread();
        Frames();
        Check.Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
        Check.Equal(200 * 11, total);

        void Frames()
        {
            for (int i = 0; i < 100; i++)
            {
                world.Tags.Add(1, "Fx.Cue");
                world.Tags.Get(1, tags);
                total += world.Tags.Has(1, "Fx") && query.Matches(tags) ? world.Tags.Select(query, found) : 0;
                foreach (GameplayTag tag in tags)
                {
                    total += tag.Name.Length;
                }
                world.Messages.Broadcast("Fx.Cue", (2, "text"));
                world.Effects.Apply(1, "Aura");
                world.Effects.Advance(TimeSpan.FromSeconds(1));
                receiver.Read(packet.AsSpan(0, sender.Write(packet)));
                sender.ReadAck(packet.AsSpan(0, receiver.WriteAck(packet)));
                snapshot.Capture(world);
                world.Tags.Remove(1, "Fx.Cue");
            }
        }
    }
}
