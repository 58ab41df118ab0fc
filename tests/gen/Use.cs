// Uses the C# that is generated for the awkward project, whole or in parts.
using System;
using GameTags;
using static Tags.Types;

internal static class Use
{
    private static int s_failures;

    private static void Check(bool holds, string what)
    {
        if (!holds)
        {
            Console.WriteLine("FAILED: " + what);
            s_failures++;
        }
    }

    private static void Is(GameplayTag tag, string name) =>
        Check(tag.IsValid && tag == GameplayTag.Find(name), tag.Name + " is " + name);

    private static void LiteralsAreTheirTags()
    {
        Is(Tags.Bar.Alpha.One, "Bar.Alpha.One");
        Is(Tags.Bar.Alpha, "Bar.Alpha");
        Is(Tags.Bar.Gamma.Get(), "Bar.Gamma");
        Is(Tags.A.A.A, "A.A.A");
        Is(Tags.A.Hit_React, "A.Hit_React");
        Is(Tags.A.Hit_h_React, "A.Hit-React");
        Is(Tags.A._0xC30xA9, "A.\u00E9");
        Is(Tags._3D._1, "3D.1");
        Is(Tags.@class, "class");
        Is(Tags.Sharp.Equals_, "Sharp.Equals");
        Is(Tags.Sharp.Get_, "Sharp.Get");
        Is(Tags.Sharp._get_System, "Sharp.get_System");
        Is(Tags.System.GameTags, "System.GameTags");
        Is(Tags.Gone.Child, "Gone.Child");
        Check(Tags.Bar.Alpha.One.Get().Comment == "The first one", "a comment is declared");
#pragma warning disable 618
        Is(Tags.Old.Name, "Bar.Alpha.One");
        Is(Tags.Gone, "Bar.Beta");
        BarTag old = Tags.Older;
        Is(old, "Bar.Alpha.One");
#pragma warning restore 618
    }

    private static void TypesHoldOnlyTheirTags()
    {
        BarTag one = Tags.Bar.Alpha.One;
        BarTag kept = Tags.Foo.Kept;
        Is(kept, "Foo.Kept");
        Check(one != kept && one == Tags.Bar.Alpha.One, "typed tags compare");
        Check(BarTag.TryFrom(kept.Get(), out BarTag same) && same == kept, "its tag converts");
        Check(!BarTag.TryFrom(Tags.Foo.Other, out BarTag none) && !none.IsValid, "no other does");
        Check((BarTag)GameplayTag.None == BarTag.None, "none converts");
        try
        {
            Check(false, "a cast gave " + (BarTag)Tags.Foo.Other.Get());
        }
        catch (InvalidCastException error)
        {
            Check(error.Message == "Foo.Other is not a BarTag", error.Message);
        }
    }

    private static void LiteralsMakeNoGarbage()
    {
        long before = 0;
        bool same = true;
        for (int i = 0; i < 100; i++)
        {
            BarTag typed = Tags.Bar.Alpha.One;
            same &= typed.Get() == Tags.Bar.Alpha.One;
            before = i == 0 ? GC.GetAllocatedBytesForCurrentThread() : before;
        }
        Check(GC.GetAllocatedBytesForCurrentThread() == before && same, "no garbage");
    }

    private static int Main()
    {
        _ = Tags.Bar.Alpha;
        Check(!GameplayTag.Find("Bar").IsValid, "nothing is declared unasked");
#if PARTS
        Parts.Declare();
#else
        Tags.Declare();
#endif
        LiteralsAreTheirTags();
        TypesHoldOnlyTheirTags();
        LiteralsMakeNoGarbage();
        return s_failures;
    }
}
