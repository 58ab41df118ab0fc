#nullable enable
using System;

namespace GameTags
{
    /// <summary>A tag that code declares.</summary>
    public readonly struct TagDeclaration
    {
        /// <summary>Describes a tag.</summary>
        public TagDeclaration(string name, string? comment = null)
        {
            Name = name;
            Comment = comment;
        }

        /// <summary>The whole name.</summary>
        public string Name { get; }

        /// <summary>What it is for.</summary>
        public string? Comment { get; }
    }

    /// <summary>Sends one whole name to another, so that stored names survive a rename.</summary>
    public readonly struct TagRedirect
    {
        /// <summary>Describes a redirect.</summary>
        public TagRedirect(string oldName, string? newName)
        {
            OldName = oldName;
            NewName = newName;
        }

        /// <summary>What stored text says.</summary>
        public string OldName { get; }

        /// <summary>What it means now. Null or empty text means deleted.</summary>
        public string? NewName { get; }
    }

    /// <summary>One root of a named filter. Those of a type of tag are named
    /// TypedTag{Name}.</summary>
    public readonly struct TagCategory
    {
        /// <summary>Describes a root.</summary>
        public TagCategory(string name, string root)
        {
            Name = name;
            Root = root;
        }

        /// <summary>The filter's name.</summary>
        public string Name { get; }

        /// <summary>A tag that it lets through, with all below it.</summary>
        public string Root { get; }
    }
}
