#nullable enable
using System.Collections.Generic;

namespace GameTags
{
    /// <summary>The host's own files, such as packed assets, in place of the disk. It is called
    /// during a load, on that thread. If it throws, the load changes nothing and throws the
    /// same.</summary>
    public interface IGameplayFiles
    {
        /// <summary>The path of every file, such as "Game/Config/Tags/A.ini", in any order and
        /// without folders. A load's path is looked up among these, where a dot is the
        /// top.</summary>
        IEnumerable<string> GetPaths();

        /// <summary>The content of a file, or null if it cannot be read. Only files in use are
        /// asked for, and the path is spelt as GetPaths gave it.</summary>
        byte[]? Read(string path);
    }
}
