// Fire spreads through a forest until a crew and the rain put it out. Run it in this folder.
// main.c is the same game in C, and both print expected.txt.
using System;
using GameTags;

internal sealed class Wildfire : IDisposable
{
    private const int Width = 16, Height = 5, Cells = Width * Height, SaveTurn = 4, RainTurn = 8;

    private readonly EffectLibrary library = new();
    private readonly GameplayTagQuery flammable = GameplayTagQuery.Parse("Tree && !State");
    private readonly GameplayTagQuery burning = GameplayTagQuery.Parse("Tree && State.Burning");
    private GameplayWorld world;
    private int lastAlarm, alarms;

    private struct Alarm
    {
        public int Cell;
    }

    private Wildfire(GameplayProject project)
    {
        library.LoadProject(project);
        world = new GameplayWorld(library);
        KeepWatch();
    }

    public static void Main()
    {
        using GameplayProject project = GameplayTags.LoadProject(".");
        using var game = new Wildfire(project);
        game.Run();
    }

    public void Dispose()
    {
        world.Dispose();
        burning.Dispose();
        flammable.Dispose();
        library.Dispose();
    }

    // Listeners are not part of a save. Adding them after a load keeps old fires from raising alarms.
    private void KeepWatch()
    {
        world.Tags.Watch(GameplayEntity.Any, burning, change =>
        {
            if (change.Matches) world.Messages.Broadcast("Alarm.Fire", new Alarm { Cell = (int)change.Entity });
        });
        world.Messages.Subscribe<Alarm>("Alarm.Fire", alarm =>
        {
            lastAlarm = alarm.Cell;
            alarms++;
        });
    }

    private void Soak(int cell)
    {
        world.Effects.Dispel(cell, "Fire");
        world.Effects.Apply(cell, "Water");
    }

    private void Spark(int cell)
    {
        if (world.Tags.Matches(cell, flammable) &&
            world.Effects.NextRandom() < (world.Tags.Has(cell, "Tree.Pine") ? 0.75f : 0.25f))
        {
            world.Effects.Apply(cell, "Fire");
        }
    }

    private void Play(int turn)
    {
        world.Effects.Advance(TimeSpan.FromSeconds(1));
        Span<int> fires = stackalloc int[Cells];
        foreach (int cell in fires[..world.Tags.Select(burning, fires)])
        {
            if (cell % Width > 0) Spark(cell - 1);
            if (cell % Width < Width - 1) Spark(cell + 1);
            if (cell >= Width) Spark(cell - Width);
            if (cell < Cells - Width) Spark(cell + Width);
            if (world.Effects.GetValue(cell, "Wood") <= 0)
            {
                world.Effects.Dispel(cell, "Fire");
                world.Tags.Add(cell, "State.Ash");
            }
        }
        if (turn % 2 == 0) Soak(lastAlarm); // the crew
        if (turn >= RainTurn) // the rain comes in from the west
        {
            for (int cell = 0; cell < Cells; cell++)
            {
                if (cell % Width / 6 == turn - RainTurn) Soak(cell);
            }
        }
    }

    private void SaveAndLoad()
    {
        byte[] save = GameplaySave.Save(world);
        ulong before = world.ComputeHash();
        world.Dispose();

        world = new GameplayWorld(library);
        GameplaySave.LoadWorld(world, save);
        KeepWatch();
        Console.WriteLine($"saved and loaded: {(world.ComputeHash() == before ? "the same" : "different")}");
    }

    private char Symbol(int cell)
    {
        if (world.Tags.Matches(cell, burning)) return '*';
        if (world.Tags.Has(cell, "State.Ash")) return '.';
        if (world.Tags.Has(cell, "State.Wet")) return '~';
        return world.Tags.Has(cell, "Tree.Pine") ? 'A' : 'O';
    }

    private void Draw()
    {
        for (int cell = 0; cell < Cells; cell++)
        {
            Console.Write(Symbol(cell));
            if (cell % Width == Width - 1) Console.WriteLine();
        }
    }

    private void Run()
    {
        world.Effects.Seed(7);
        for (int cell = 0; cell < Cells; cell++)
        {
            world.Tags.Add(cell, world.Effects.NextRandom() < 0.75f ? "Tree.Pine" : "Tree.Oak");
        }
        world.Effects.Apply(Cells / 2, "Fire");

        for (int turn = 1; world.Tags.SelectCount(burning) > 0; turn++)
        {
            Play(turn);
            Console.WriteLine($"turn {turn}: {world.Tags.SelectCount(burning)} burning, {alarms} alarms");
            if (turn == SaveTurn)
            {
                SaveAndLoad();
                Draw();
            }
        }
        Draw();
        Console.WriteLine($"state {world.ComputeHash():x16}");
    }
}
