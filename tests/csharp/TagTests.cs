using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using GameTags;

internal static class TagTests
{
    public static void MatchingIsDirectionalAndNoneMatchesNothing()
    {
        GameplayTag ball = GameplayTag.Request("Ability.Feu.Boulé");
        Check.Equal("Ability.Feu.Boulé", ball.Name);
        Check.That(ball.Matches(ball.Parent) && !ball.Parent.Matches(ball) && !ball.MatchesExact(ball.Parent));
        Check.Equal(GameplayTag.None, ball.Parent.Parent.Parent);
        Check.That(!GameplayTag.None.MatchesExact(default(GameplayTag)) && !GameplayTag.Find("Ability\0x").IsValid);
        Check.Equal(600, GameplayTag.Request(new string('x', 600)).Name.Length);
        Check.Fails(GameplayStatus.InvalidName, () => GameplayTag.Request("A..B"));
        Check.Equal(12, Check.Throws<GameplayException>(() => GameplayTagQuery.Parse("Ability && Nope")).Column);
    }

    public static void DeclarationsBringCommentsRedirectsAndTypes()
    {
        GameplayTags.Declare("types", new[] { new TagDeclaration("Gun.Rifle", "Long") },
            new[] { new TagRedirect("Gun.Old", "Gun.Rifle") }, new[] { new TagCategory("TypedTag{Gun}", "Gun") });
        GameplayTag rifle = GameplayTag.Request("Gun.Old");
        Check.Equal("Long", rifle.Comment);
        Check.That(rifle.IsOfType("Gun") && !rifle.IsOfType("Hat"));
    }

    public static void ABadLineIsAFindingAndTheRestLoads()
    {
        using GameplayProject project = GameplayTags.LoadProject("Tags.ini", Encoding.UTF8.GetBytes(
            "[/Script/GameplayTags.GameplayTagsList]\nGameplayTagList=(Tag=\"Ini.Good\")\nGameplayTagList=(Tag=\"Ini\n"));
        Check.That(GameplayTag.Find("Ini.Good").IsExplicit);
        Check.Holds("Tags.ini:3", project.GetFindings().Single().ToString());
        Check.Fails(GameplayStatus.File, () => GameplayTags.LoadProject("no such folder"));
    }

    public static void ContainersAndEntitiesHoldHundredsOfTags()
    {
        GameplayTag[] tags = Enumerable.Range(0, 300).Select(i => GameplayTag.Request($"Many.T{i}")).ToArray();
        var container = new GameplayTagContainer(tags);
        GC.Collect();
        using var world = new GameplayWorld();
        world.Tags.Add(1u, container);
        Check.That(world.Tags.Get(1).SequenceEqual(tags) && container.SequenceEqual(tags));
        Check.That(container.HasAll(GameplayTagContainer.Parse("Many, Many.T7")) && !container.HasTagExact("Many"));
        Check.That(GameplaySave.LoadContainer(GameplaySave.Save(container)).SetEquals(container));
        Check.Fails(GameplayStatus.Argument, () => world.Tags.Add(-2, tags[0]));
    }

    public static void ListenersAndWatchersHearChangesUntilDisposed()
    {
        using var world = new GameplayWorld();
        var heard = new List<string>();
        GameplayListener listener = world.Tags.Listen(GameplayEntity.Any, "Hot.A", e => heard.Add($"{e.Entity}:{e.Count}"), everyChange: true);
        world.Tags.Watch(4, GameplayTagQuery.Parse("Hot"), e => heard.Add($"{e.Entity}:{e.Matches}"));
        GC.Collect();
        world.Tags.Grant(4, "Hot.A", 2);
        listener.Dispose();
        world.Despawn(4);
        Check.Items("4:2 4:True 4:False", heard);
    }

    public static void RoutesFollowTheHierarchyAndNestedSendsKeepTheirPayloads()
    {
        using var world = new GameplayWorld();
        var heard = new List<string>();
        world.Messages.SetHierarchy(new Chain());
        world.Messages.Subscribe<string>(GameplayEntity.Any, "Route", (text, info) =>
        {
            world.Messages.Broadcast("Route", "inner");
            heard.Add(text + info.Entity);
            return info.Entity == 1;
        });
        Check.Equal(1, (int)world.Messages.SendUp(3, "Route.A", "up").StoppedAt);
        world.Messages.SendDown(2, "Route", "down");
        Check.Items("up3 up2 up1 down2 down3", heard);
        Check.Equal(1, world.Messages.Send(2, "Route", 5).WrongType);
        world.Messages.Subscribe<int>("Route", _ => { }, GameplayTagMatch.Exact);
        Check.Equal(0, world.Messages.Broadcast("Route.A", 1).Heard);
        Check.Equal(1, world.Messages.Broadcast("Route", 1).Heard);
    }

    public static void SealingMakesATypoThrow()
    {
        GameplayTag.Request("Sealed.Burning");
        GameplayTags.Seal();
        Check.Holds("Sealed.Burning", Check.Throws<GameplayException>(() => GameplayTag.Request("Sealed.Burnign")).Message);
    }

    private sealed class Chain : IEntityHierarchy
    {
        public GameplayEntity GetParent(GameplayEntity entity) => (int)entity - 1;

        public int GetChildren(GameplayEntity entity, Span<GameplayEntity> children)
        {
            if (children.Length > 0)
            {
                children[0] = (int)entity + 1;
            }
            return entity.Index < 3 ? 1 : 0;
        }
    }
}
