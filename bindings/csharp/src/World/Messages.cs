#nullable enable
using System;
using GameTags.Interop;

namespace GameTags
{
    /// <summary>Which channels a subscription hears.</summary>
    public enum GameplayTagMatch
    {
        /// <summary>Its channel and those below it.</summary>
        Partial = 0,

        /// <summary>Only its very channel.</summary>
        Exact = 1,
    }

    /// <summary>Which entities a message visits, in order.</summary>
    public enum MessageRoute
    {
        /// <summary>The entity alone.</summary>
        To = 0,

        /// <summary>The entity, then its ancestors.</summary>
        Up = 1,

        /// <summary>The entity, then its descendants, depth first.</summary>
        Down = 2,

        /// <summary>As Up, leaving the entity out.</summary>
        Ancestors = 3,

        /// <summary>As Down, leaving the entity out.</summary>
        Descendants = 4,
    }

    /// <summary>The host's hierarchy of entities, which routes follow. It must not change the
    /// world.</summary>
    public interface IEntityHierarchy
    {
        /// <summary>The parent, or GameplayEntity.None.</summary>
        GameplayEntity GetParent(GameplayEntity entity);

        /// <summary>Writes the children that fit, and returns how many there are in all.</summary>
        int GetChildren(GameplayEntity entity, Span<GameplayEntity> children);
    }

    /// <summary>Where a message is.</summary>
    public readonly struct MessageInfo
    {
        internal MessageInfo(in NativeMessage message)
        {
            Channel = new GameplayTag(message.Channel);
            Entity = message.Entity;
            Origin = message.Origin;
        }

        /// <summary>The channel that it was sent on, which may lie below the
        /// subscription's.</summary>
        public GameplayTag Channel { get; }

        /// <summary>The entity that it has reached, or None in a broadcast.</summary>
        public GameplayEntity Entity { get; }

        /// <summary>The entity that its route starts from, or None.</summary>
        public GameplayEntity Origin { get; }
    }

    /// <summary>What became of a message.</summary>
    public readonly struct MessageDelivery
    {
        private readonly NativeDelivery _delivery;

        internal MessageDelivery(in NativeDelivery delivery)
        {
            _delivery = delivery;
        }

        /// <summary>How many handlers were called.</summary>
        public int Heard => (int)_delivery.Heard;

        /// <summary>How many were passed over because they want another type.</summary>
        public int WrongType => (int)_delivery.WrongType;

        /// <summary>Where a handler ended the route, or None.</summary>
        public GameplayEntity StoppedAt => _delivery.StoppedAt;
    }
}
