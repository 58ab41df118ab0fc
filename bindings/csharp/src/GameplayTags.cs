#nullable enable
using System;
using GameTags.Interop;
using static GameTags.Interop.NativeMethods;

namespace GameTags
{
    /// <summary>The process's registry of tags. Any thread may use it.</summary>
    public static unsafe class GameplayTags
    {
        private static IntPtr _registry;

        /// <summary>How many tags there are, implied parents included.</summary>
        public static int Count => (int)gt_registry_count(Registry);

        /// <summary>Whether Seal was called.</summary>
        public static bool IsSealed => gt_registry_is_sealed(Registry) != 0;

        // Not a static initialiser, which would hide a missing library in a TypeInitializationException.
        internal static IntPtr Registry => _registry != IntPtr.Zero ? _registry : Open();

        /// <summary>From now on, requesting an unknown tag throws, and suggests the nearest name.
        /// It cannot be undone.</summary>
        public static void Seal() => gt_registry_seal(Registry);

        /// <summary>Declares the tags of a project folder or of one tag file, from the disk or the
        /// host's files. What cannot be read becomes a finding, and the rest loads. Loading a group
        /// again replaces what it declared, and by default the path stands for the group.</summary>
        public static GameplayProject LoadProject(string path, IGameplayFiles? files = null,
            string? group = null) => new GameplayProject(path, files, group);

        /// <summary>Declares the tags in the bytes of one tag file. The name stands for its
        /// path.</summary>
        public static GameplayProject LoadProject(string name, ReadOnlySpan<byte> bytes,
            string? group = null) => new GameplayProject(name, bytes, group);

        /// <summary>Writes the tags without a parent that fit, and returns how many there are in
        /// all.</summary>
        public static int GetRoots(Span<GameplayTag> roots)
        {
            fixed (GameplayTag* output = roots)
            {
                return (int)gt_registry_roots(Registry, (uint*)output, (nuint)roots.Length);
            }
        }

        /// <summary>Declares all of these or, on failure, none, even after Seal. Declaring a group
        /// again replaces what it declared. The characters that a tag may not hold stay as they are
        /// if none are given.</summary>
        public static void Declare(string? group, TagDeclaration[] tags,
            TagRedirect[]? redirects = null, TagCategory[]? categories = null,
                string? invalidCharacters = null)
        {
            using var texts = new PinnedTexts();
            NativeDeclaration[] nativeTags = Array.ConvertAll(Require.NotNull(tags, nameof(tags)),
                tag => new NativeDeclaration
                {
                    Name = texts.Add(tag.Name),
                    Comment = texts.Add(tag.Comment)
                });
            NativeRedirect[] nativeRedirects = Array.ConvertAll(redirects ?? Array.Empty<TagRedirect>(),
                item => new NativeRedirect
                {
                    OldName = texts.Add(item.OldName),
                    NewName = texts.Add(item.NewName)
                });
            NativeCategory[] nativeCategories = Array.ConvertAll(categories ?? Array.Empty<TagCategory>(),
                item => new NativeCategory
                {
                    Name = texts.Add(item.Name),
                    Root = texts.Add(item.Root)
                });
            fixed (NativeDeclaration* firstTag = nativeTags)
            fixed (NativeRedirect* firstRedirect = nativeRedirects)
            fixed (NativeCategory* firstCategory = nativeCategories)
            {
                var desc = new NativeDeclareDesc
                {
                    Size = (nuint)sizeof(NativeDeclareDesc),
                    Group = texts.Add(group),
                    Declarations = firstTag,
                    DeclarationCount = (nuint)nativeTags.Length,
                    InvalidCharacters = texts.Add(invalidCharacters),
                    Redirects = firstRedirect,
                    RedirectCount = (nuint)nativeRedirects.Length,
                    Categories = firstCategory,
                    CategoryCount = (nuint)nativeCategories.Length,
                };
                NativeError error;
                Require.Ok(gt_registry_declare(Registry, &desc, &error), &error);
            }
        }

        private static IntPtr Open()
        {
            NativeError error;
            IntPtr registry = gt_default_registry(&error);
            Require.That(registry != IntPtr.Zero, &error);
            return _registry = registry;
        }
    }
}
