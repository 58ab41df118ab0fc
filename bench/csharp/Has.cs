// Prints the benchmark's row for World.Tags.Has, beside a HashSet<int> for each entity that holds
// its tags and their parents. 30% of the questions are hits, in random order.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using GameTags;

const int Entities = 1024;
const int TagsEach = 16;
bool quick = args.Contains("--quick");
var random = new Random(1);
GameplayTag[] tags = Enumerable.Range(0, 1800)
    .Select(i => GameplayTag.Request($"Root{i % 20}.Group{i % 180}.Leaf{i}")).ToArray();

using var world = new GameplayWorld();
var sets = new HashSet<int>[Entities];
for (int entity = 0; entity < Entities; entity++)
{
    sets[entity] = new HashSet<int>();
    while (world.Tags.Get(entity, Span<GameplayTag>.Empty) < TagsEach)
    {
        GameplayTag tag = tags[random.Next(tags.Length)];
        world.Tags.Add(entity, tag);
        for (; tag.IsValid; tag = tag.Parent)
        {
            sets[entity].Add(tag.GetHashCode());
        }
    }
}

var probes = new (int Entity, GameplayTag Tag)[quick ? 4096 : 262144];
for (int i = 0; i < probes.Length; i++)
{
    int entity = random.Next(Entities);
    bool hit = random.Next(100) < 30;
    GameplayTag tag;
    do
    {
        tag = hit ? world.Tags.Get(entity)[random.Next(TagsEach)] : tags[random.Next(tags.Length)];
        for (int up = random.Next(3); up > 0; up--)
        {
            tag = tag.Parent;
        }
    }
    while (sets[entity].Contains(tag.GetHashCode()) != hit);
    probes[i] = (entity, tag);
}

// The first rounds let the just-in-time compiler settle, and are not counted.
int rounds = quick ? 3 : 11;
var ours = new List<double>();
var theirs = new List<double>();
for (int round = quick ? 0 : -100; round < rounds; round++)
{
    if (Time(Ours, ours) != Time(Theirs, theirs))
    {
        Console.Error.WriteLine("C# Has: the answers differ");
        return 1;
    }
}
(double oursNs, double theirsNs) = (Median(ours), Median(theirs));
Console.WriteLine($"| has from C#, 16 tags | 2,000 tags | `HashSet<int>` | {oursNs:F1} ns " +
    $"| {theirsNs:F1} ns | {theirsNs / oursNs:F2}x |  |  |  |");
return 0;

double Median(List<double> times) => times.TakeLast(rounds).Order().ElementAt(rounds / 2);

long Time(Func<long> run, List<double> times)
{
    long start = Stopwatch.GetTimestamp();
    long checksum = run();
    times.Add(Stopwatch.GetElapsedTime(start).TotalNanoseconds / probes.Length);
    return checksum;
}

long Ours()
{
    long total = 0, weighted = 0;
    foreach ((int entity, GameplayTag tag) in probes)
    {
        total += world.Tags.Has(entity, tag) ? 1 : 0;
        weighted += total;
    }
    return weighted;
}

long Theirs()
{
    long total = 0, weighted = 0;
    foreach ((int entity, GameplayTag tag) in probes)
    {
        total += sets[entity].Contains(tag.GetHashCode()) ? 1 : 0;
        weighted += total;
    }
    return weighted;
}
