using System;
using System.Linq;
using GameTags;
using static GameTags.GameplayTagQueryType;

internal static class QueryBuilderTests
{
    public static void EachTypeOfExpressionAsksWhatItSays()
    {
        var both = new GameplayTagContainer(GameplayTag.Request("Built.A.Low").Parent, GameplayTag.Request("Built.B"));
        string[] held = { "", "Built.A.Low", "Built.A", "Built.A.Low, Built.B", "Built.A, Built.B" };
        using var builder = new GameplayTagQueryBuilder();
        foreach ((GameplayTagQueryType type, string expected) in new[]
        {
            (AnyTags, "0 1 1 1 1"), (AllTags, "0 0 0 1 1"), (NoTags, "1 0 0 0 0"), (AnyTagsExact, "0 0 1 1 1"), (AllTagsExact, "0 0 0 0 1"),
        })
        {
            Check.Equal((type, expected), (type, Answers(builder.Begin(type).AddTags(both))));
        }
        using var second = GameplayTagQuery.Parse("Built.B");
        foreach ((GameplayTagQueryType type, string expected) in new[]
        {
            (AnyExpressions, "0 1 1 1 1"), (AllExpressions, "0 0 0 1 1"), (NoExpressions, "1 0 0 0 0"),
        })
        {
            Check.Equal((type, expected), (type, Answers(builder.Begin(type).Begin(AnyTags).AddTag("Built.A").End().AddQuery(second))));
        }

        string Answers(GameplayTagQueryBuilder open)
        {
            using GameplayTagQuery query = open.End().Finish();
            return string.Join(" ", held.Select(text => query.Matches(GameplayTagContainer.Parse(text)) ? 1 : 0));
        }
    }

    public static void AQueryAndItsDescriptionOutlastTheBuilder()
    {
        var builder = new GameplayTagQueryBuilder();
        using GameplayTagQuery query = builder.Describe("Pas gelé").Begin(NoTags).AddTag("Built.B").End().Finish();
        using GameplayTagQuery empty = builder.Finish();
        builder.Dispose();
        Check.Equal(("!Built.B", "Pas gelé"), (query.ToString(), query.Description));
        Check.Equal((true, ""), (empty.IsEmpty, empty.Description));
    }

    public static void FinishThrowsTheFirstMistakeAndStartsAgain()
    {
        using var builder = new GameplayTagQueryBuilder();
        Check.Holds("needs an open list of tags", Failure(builder.AddTag("Built.B").End()));
        Check.Holds("never ended", Failure(builder.Begin(AnyTags)));
        Check.Holds("from 1 to 8", Failure(builder.Begin(default).End()));
        Check.Fails(GameplayStatus.Argument, () => builder.Begin(AnyTags).AddTag(GameplayTag.None).End().Finish());

        builder.Begin(AllTags);
        Check.Fails(GameplayStatus.InvalidName, () => builder.AddTag("Built..B"));
        Check.Throws<ArgumentNullException>(() => builder.AddQuery(null!));
        using GameplayTagQuery query = builder.AddTag("Built.B").End().Finish();
        Check.Equal("Built.B", query.ToString());
    }

    private static string Failure(GameplayTagQueryBuilder builder) => Check.Throws<GameplayException>(() => builder.Finish()).Message;
}
