using System;
using System.Collections.Generic;
using System.Linq;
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

    public static void FollowingTheAdviceSendsTheBitsThatItPromised()
    {
        GameplayTags.Declare("usage", Enumerable.Range(0, 40).Select(i => new TagDeclaration($"Usage.T{i}")).ToArray());
        string[] sent = Enumerable.Repeat("Usage.T7", 50).Concat(Enumerable.Repeat("Usage.T30", 20)).Append("Usage.T1").ToArray();
        using var table = new NetTable();
        using var usage = new NetUsage(table);
        Check.That(usage.Advise() is { Sends: 0, CommonTags: { Length: 0 } });
        long bits = Send(new NetLink(table, usage: usage), sent);
        Check.Equal("1\tUsage.T1\n20\tUsage.T30\n50\tUsage.T7\n", usage.ToString());

        NetAdvice advice = usage.Advise();
        Check.Equal((71L, bits, 1), (advice.Sends, advice.BitsNow, advice.FirstSegmentBits));
        Check.Items("Usage.T7 Usage.T30", advice.CommonTags);
        using var better = new NetTable(advice.CommonTags, advice.FirstSegmentBits);
        Check.Equal(advice.BitsAdvised, Send(new NetLink(better), sent));
        Check.That(advice.BitsAdvised < bits);
        Check.Holds("NetIndexFirstBitSegment=1\n+CommonlyReplicatedTags=Usage.T7\n", usage.Report());

        usage.Add("Usage.T7", 1L << 33);
        usage.Add("Usage.Undeclared");
        Check.Equal((50 + (1L << 33), 0L), (usage.GetSends("Usage.T7"), usage.GetSends("Usage.Undeclared")));
        Check.Throws<ArgumentOutOfRangeException>(() => usage.Add("Usage.T7", -1));
    }

    public static void ALinkOutlastsItsUsageAndAUsageItsTable()
    {
        GameplayTags.Declare("outlast", new[] { new TagDeclaration("Outlast") });
        NetTable table = new(), other = new();
        var usage = new NetUsage(other);
        var link = new NetLink(table, usage: usage);
        other.Dispose();
        long bits = Send(link, "Outlast");
        Check.Equal(1, usage.GetSends("Outlast"));
        usage.Dispose();
        Check.Equal(bits, Send(link, "Outlast"));
        Check.Throws<ObjectDisposedException>(() => new NetLink(table, usage: usage).Dispose());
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

    public static void ALoadLeavesOutTagsFromOtherRoots()
    {
        var tags = new GameplayTagContainer(GameplayTag.Request("Worn.Hat"), GameplayTag.Request("Held.Axe"));
        var roots = GameplayTagContainer.Parse("Worn");
        var skipped = new List<string>();
        Check.Items("Worn.Hat", GameplaySave.LoadContainer(GameplaySave.Save(tags), (name, reason) => skipped.Add($"{name} {reason}"), roots));
        Check.Items("Held.Axe WrongRoot", skipped);
        Check.Equal(GameplayTag.None, GameplaySave.LoadTag(GameplaySave.Save(tags[1]), roots: roots));
        using GameplayTagQuery query = GameplayTagQuery.Parse("Held"), loaded = GameplaySave.LoadQuery(GameplaySave.Save(query), roots: roots);
        Check.That(query.Matches(tags) && !loaded.Matches(tags));
        using var world = new GameplayWorld();
        world.Tags.Add(1, tags);
        GameplaySave.LoadWorld(world, GameplaySave.Save(world), roots: roots);
        Check.Items("Worn.Hat", world.Tags.Get(1));
    }

    private static long Send(NetLink link, params string[] names)
    {
        var writer = new BitWriter(new byte[256]);
        foreach (string name in names)
        {
            link.WriteTag(ref writer, GameplayTag.Find(name));
        }
        return writer.Position;
    }
}
