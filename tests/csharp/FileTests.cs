using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using GameTags;

internal static class FileTests
{
    private const string Curved = "{'curves': ['Curves/Damage.csv'], 'attributes': {'Health': {'base': 100}}, " +
        "'effects': {'Hit': {'modifiers': [{'attribute': 'Health', 'magnitude': {'curve': 'Blow'}}]}}}";

    private const string Curves = "Name,1,2\nBlow,-10,-30\n";

    public static void AProjectLoadsFromTheHostAndOnlyFilesInUseAreRead()
    {
        var pack = new Pack
        {
            ["res://Art/Hero.png"] = "",
            ["res://Config/Tags/Épée.ini"] = List("Packed.Sword"),
            ["res://Config/Tags/Empty.ini"] = "",
            ["res://Config/Tags/Locked.ini"] = null,
        };
        pack.OnRead = _ => GC.Collect();
        using GameplayProject project = GameplayTags.LoadProject("res://", pack);
        Check.That(GameplayTag.Find("Packed.Sword").IsExplicit);
        Check.Equal("Config/Tags/Locked.ini", project.GetFindings().Single(finding => finding.IsError).File);
        Check.That(pack.Asked.Contains("res://Config/Tags/Épée.ini") && !pack.Asked.Contains("res://Art/Hero.png"));
        Check.Fails(GameplayStatus.File, () => GameplayTags.LoadProject("elsewhere", pack));
    }

    public static void GroupsKeepPacksWithOnePathApart()
    {
        Load("Grouped.Game", "game pack");
        Load("Grouped.Mod", "mod pack");
        Check.That(GameplayTag.Find("Grouped.Game").IsExplicit && GameplayTag.Find("Grouped.Mod").IsExplicit);
        GameplayTags.LoadProject("Other.ini", Encoding.UTF8.GetBytes(List("Grouped.New")), "mod pack").Dispose();
        Check.That(GameplayTag.Find("Grouped.Game").IsExplicit && !GameplayTag.Find("Grouped.Mod").IsExplicit);

        static void Load(string tag, string group) => GameplayTags.LoadProject(".", new Pack { ["Config/Tags/A.ini"] = List(tag) }, group).Dispose();
    }

    public static void AHostThatThrowsEndsTheLoadAndNothingIsDeclared()
    {
        var pack = new Pack { ["Config/Tags/A.ini"] = List("Thrown.A"), ["Config/Tags/B.ini"] = List("Thrown.B") };
        pack["gametags.ini"] = "[project]";
        pack["Config/DefaultGameplayTags.ini"] = "[/Script/GameplayTags.GameplayTagsSettings]";
        foreach (string bad in pack.Keys)
        {
            pack.OnRead = path =>
            {
                if (path == bad)
                {
                    throw new FormatException();
                }
            };
            Check.Throws<FormatException>(() => GameplayTags.LoadProject(".", pack));
        }
        Check.That(!GameplayTag.Find("Thrown").IsValid);

        using var world = new GameplayWorld();
        Exception? inHandler = null;
        world.Tags.Listen(1, "Boom", _ => inHandler = Check.Throws<FormatException>(() => GameplayTags.LoadProject(".", pack)));
        world.Tags.Add(1, "Boom");
        Check.That(inHandler != null);
        Check.Throws<ArgumentException>(() => GameplayTags.LoadProject(".", new Pack { ["A\0.ini"] = "" }));
    }

    public static void AHostMayLoadFromOtherFilesWhileItIsRead()
    {
        var outer = new Pack { ["Config/Tags/A.ini"] = List("Nested.A"), ["Config/Tags/B.ini"] = List("Nested.B") };
        outer.OnRead = _ => GameplayTags.LoadProject("Inner.ini", new Pack { ["Inner.ini"] = List("Nested.Inner") }).Dispose();
        using GameplayProject project = GameplayTags.LoadProject(".", outer, "nested");
        Check.That(GameplayTagContainer.Parse("Nested.A, Nested.B, Nested.Inner").All(tag => tag.IsExplicit));
    }

    public static void EffectsAndTheirCurvesLoadFromTheHost()
    {
        var pack = new Pack { ["Data/effects.json"] = Curved, ["Data/Curves/Damage.csv"] = Curves };
        using EffectLibrary byPath = new(), byBytes = new();
        byPath.Load("Data/effects.json", pack);
        byBytes.Load("Data/other.json", pack.Read("Data/effects.json"), pack);
        Check.Equal((70f, 70f), (HealthAfterAHit(byPath), HealthAfterAHit(byBytes)));

        pack["Data/Curves/Damage.csv"] = null;
        Check.Holds("Damage.csv", Check.Throws<GameplayException>(() => byPath.Load("Data/effects.json", pack)).Message);
        pack.OnRead = _ => byPath.Dispose();
        Check.Throws<InvalidOperationException>(() => byPath.Load("Data/effects.json", pack));
        Check.Equal(70f, HealthAfterAHit(byPath));
    }

    public static void AProjectsEffectsLoadAsOneFromWhereItWas()
    {
        Pack pack = Game();
        using GameplayProject project = GameplayTags.LoadProject("Game", pack);
        using var library = new EffectLibrary();
        library.LoadProject(project);
        Check.Equal(70f, HealthAfterAHit(library));

        pack["Game/Data/Curves/Damage.csv"] = Curves.Replace("30", "40");
        pack["Game/Data/new.json"] = "{'effects': {'Bad': {'duration': 'never'}}}";
        Check.Holds("Data/new.json:1", Check.Throws<GameplayException>(() => library.LoadProject(project)).Message);
        Check.Equal(70f, HealthAfterAHit(library));
        pack.Remove("Game/Data/new.json");
        library.LoadProject(project);
        Check.Equal(60f, HealthAfterAHit(library));
        library.LoadProject(project, Game());
        Check.Equal(70f, HealthAfterAHit(library));

        pack.OnRead = _ => project.Dispose();
        Check.Throws<InvalidOperationException>(() => library.LoadProject(project));
        project.Dispose();
        Check.Throws<ObjectDisposedException>(() => library.LoadProject(project));
        Check.Equal(70f, HealthAfterAHit(library));
    }

    public static void ThreadsLoadFromOneProjectAtOnce()
    {
        Pack pack = Game();
        using GameplayProject project = GameplayTags.LoadProject("Game", pack);
        using var inStep = new Barrier(2);
        pack.OnRead = _ => Check.That(inStep.SignalAndWait(TimeSpan.FromSeconds(30)));
        Task<float> other = Task.Run(Load);
        Check.Equal((70f, 70f), (Load(), other.Result));

        float Load()
        {
            using var library = new EffectLibrary();
            library.LoadProject(project);
            return HealthAfterAHit(library);
        }
    }

    // The first file uses a name from the second.
    private static Pack Game() => new Pack
    {
        ["Game/gametags.ini"] = "[project]\neffects = Data/*.json\n",
        ["Game/Config/Tags/A.ini"] = List("Packed.Game"),
        ["Game/Data/armour.json"] = "{'effects': {'Heal': {'modifiers': [{'attribute': 'Health', 'magnitude': 1}]}}}",
        ["Game/Data/hit.json"] = Curved,
        ["Game/Data/Curves/Damage.csv"] = Curves,
    };

    private static float HealthAfterAHit(EffectLibrary library)
    {
        using var world = new GameplayWorld(library);
        world.Effects.Apply(1, "Hit", level: 2);
        return world.Effects.GetValue(1, "Health");
    }

    private static string List(string tag) => $"[/Script/GameplayTags.GameplayTagsList]\nGameplayTagList=(Tag='{tag}')\n";

    private sealed class Pack : Dictionary<string, string?>, IGameplayFiles
    {
        public ConcurrentBag<string> Asked { get; } = new ConcurrentBag<string>();

        public Action<string>? OnRead { get; set; }

        public IEnumerable<string> GetPaths() => Keys;

        public byte[]? Read(string path)
        {
            Asked.Add(path);
            OnRead?.Invoke(path);
            return this[path] is { } text ? Encoding.UTF8.GetBytes(text.Replace('\'', '"')) : null;
        }
    }
}
