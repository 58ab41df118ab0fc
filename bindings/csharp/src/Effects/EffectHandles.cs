#nullable enable
using System;
using System.Diagnostics.CodeAnalysis;

namespace GameTags
{
    /// <summary>An effect's definition in one library. The default is None.</summary>
    public readonly struct GameplayEffect : IEquatable<GameplayEffect>
    {
        internal readonly uint Id;

        internal GameplayEffect(uint id)
        {
            Id = id;
        }

        /// <summary>No effect.</summary>
        public static GameplayEffect None => default;

        /// <summary>Whether it is not None.</summary>
        public bool IsValid => Id != 0;

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(GameplayEffect left, GameplayEffect right) =>
            left.Id == right.Id;

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(GameplayEffect left, GameplayEffect right) =>
            left.Id != right.Id;

        /// <inheritdoc/>
        public bool Equals(GameplayEffect other) => Id == other.Id;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is GameplayEffect other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();
    }

    /// <summary>A number that every entity has, such as health. The default is None.</summary>
    [SuppressMessage("Naming", "CA1711", Justification = "It is the term that games use.")]
    public readonly struct GameplayAttribute : IEquatable<GameplayAttribute>
    {
        internal readonly uint Id;

        internal GameplayAttribute(uint id)
        {
            Id = id;
        }

        /// <summary>No attribute.</summary>
        public static GameplayAttribute None => default;

        /// <summary>Whether it is not None.</summary>
        public bool IsValid => Id != 0;

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(GameplayAttribute left, GameplayAttribute right) =>
            left.Id == right.Id;

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(GameplayAttribute left, GameplayAttribute right) =>
            left.Id != right.Id;

        /// <inheritdoc/>
        public bool Equals(GameplayAttribute other) => Id == other.Id;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is GameplayAttribute other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();
    }

    /// <summary>An effect that is stored on a target. The default is None.</summary>
    public readonly struct ActiveEffect : IEquatable<ActiveEffect>
    {
        internal readonly ulong Id;

        internal ActiveEffect(ulong id)
        {
            Id = id;
        }

        /// <summary>No active effect.</summary>
        public static ActiveEffect None => default;

        /// <summary>Whether it is not None.</summary>
        public bool IsValid => Id != 0;

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(ActiveEffect left, ActiveEffect right) =>
            left.Id == right.Id;

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(ActiveEffect left, ActiveEffect right) =>
            left.Id != right.Id;

        /// <inheritdoc/>
        public bool Equals(ActiveEffect other) => Id == other.Id;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is ActiveEffect other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();
    }
}
