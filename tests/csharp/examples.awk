# Turns each csharp block of a page into a test. A block's types, from the first `public` line on,
# go beside its statements. A line that ends in `// true` or `// false` is checked.
BEGIN {
    print "using System;\nusing System.Collections.Generic;\nusing System.Text;\nusing GameTags;"
    print "#nullable enable\n#pragma warning disable CA1050, CA1051"
}
/^```csharp$/ {
    inside = 1
    types = 0
    print "internal static class Example" ++count "Tests {"
    print "public static void ExampleOfTheManualRuns() {\n#line " NR + 1 " \"" FILENAME "\""
    next
}
inside && /^```$/ {
    inside = 0
    print types ? "}" : "}}"
    next
}
inside && /^public / && !types {
    types = 1
    printf "} "
}
inside && match($0, /; +\/\/ (true|false)/) && sub(/^Console.WriteLine/, "") {
    expected = $0 ~ /\/\/ true/ ? "true" : "false"
    sub(/; +\/\/.*/, "")
    print "Check.Equal(" expected ", " $0 ");"
    next
}
inside { print }
END { exit !count }
