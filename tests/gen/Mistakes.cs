// Each line that ends with a compiler's code must give that error, and no other line may give one.
using GameTags;
using static Tags.Types;

internal static class Mistakes
{
    internal static void Make(GameplayTag plain)
    {
        GameplayTag misspelt = Tags.Bar.Alpha.Onne; // CS1061
        GameplayTag noRoot = Tags.Baar; // CS0117
        BarTag foreign = Tags.Foo.Other; // CS0029
        BarTag aboveRoot = Tags.Bar; // CS0029
        BarTag cast = (BarTag)Tags.Foo.Other; // CS0030
        BarTag atRunTime = plain; // CS0266
        BarTag otherType = Foo.None; // CS0029
        GameplayTag old = Tags.Old.Name; // CS0618
        GameplayTag oldParent = Tags.Gone; // CS0618
        GameplayTag child = Tags.Gone.Child;
        GameplayTag notATag = Tags.Old; // CS0029
    }
}
