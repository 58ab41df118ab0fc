using System;
using System.Collections.Generic;
using GameTags;

internal static class NetTests
{
    public static void EveryModeCarriesRelevantEntitiesAndLooseTags()
    {
        GameplayTags.Declare("net", new[] { new TagDeclaration("Net.A"), new TagDeclaration("Net.B") });
        byte[] packet = new byte[256];
        foreach (NetMode mode in new[] { NetMode.Fast, NetMode.ByName, NetMode.Dynamic })
        {
            using var table = new NetTable();
            using GameplayWorld server = new(), client = new();
            var sender = new NetSender(server, new NetLink(table, mode), isRelevant: entity => entity != 2);
            var receiver = new NetReceiver(client, new NetLink(table, mode), entity => entity.Index + 10);
            server.Tags.Add(1, "Net.A");
            server.Tags.Add(2, "Net.A");
            Check.Fails(GameplayStatus.NoRoom, () => sender.Write(Span<byte>.Empty));
            receiver.Read(packet.AsSpan(0, sender.Write(packet)));
            sender.ReadAck(packet.AsSpan(0, receiver.WriteAck(packet)));
            Check.That(sender.IsIdle && client.Tags.Has(11, "Net.A") && !client.IsAlive(12));
            Check.Fails(GameplayStatus.Damaged, () => receiver.Read(Array.Empty<byte>()));

            var writer = new BitWriter(packet);
            writer.Write(5, 3);
            sender.Link.WriteContainer(ref writer, GameplayTagContainer.Parse("Net.B"));
            sender.Link.WriteTag(ref writer, GameplayTag.Find("Net.A"));
            var reader = new BitReader(packet.AsSpan(0, writer.Length));
            var tags = new GameplayTagContainer();
            Check.Equal(5ul, reader.Read(3));
            receiver.Link.ReadContainer(ref reader, tags);
            Check.Equal("Net.B Net.A", $"{tags} {receiver.Link.ReadTag(ref reader)}");
        }
    }

    public static void ASaveReportsTagsThatAreGone()
    {
        using var world = new GameplayWorld();
        world.Tags.Add(1, "Saved.Kept");
        world.Tags.Add(1, "Saved.Gone");
        byte[] save = GameplaySave.Save(world);
        GameplayTags.Declare("gone", Array.Empty<TagDeclaration>(), new[] { new TagRedirect("Saved.Gone", null) });
        var skipped = new List<string>();
        GameplaySave.LoadWorld(world, save, (name, reason) => skipped.Add($"{name} {reason}"));
        Check.Items("Saved.Gone UnknownTag", skipped);
        Check.Items("Saved.Kept", world.Tags.Get(1));
        Check.Fails(GameplayStatus.Damaged, () => GameplaySave.LoadWorld(world, save.AsSpan(1)));
    }
}
