#nullable enable
using System;
using System.Runtime.InteropServices;
using GameTags.Interop;
using static GameTags.Interop.NativeMethods;

namespace GameTags
{
    /// <summary>The effects, attributes and clock of a world. A string stands for the effect,
    /// attribute or tag of that name.</summary>
    public sealed unsafe class WorldEffects
    {
        private readonly GameplayWorld _world;

        internal WorldEffects(GameplayWorld world)
        {
            _world = world;
        }

        /// <summary>The world's clock.</summary>
        public TimeSpan Time => Microseconds.ToTime(_world.Alive(gt_world_time(_world.Pointer)));

        /// <summary>Runs every tick and expiry that a step, cut to whole microseconds, reaches. Not
        /// from a handler or in a batch.</summary>
        public void Advance(TimeSpan step)
        {
            using var call = new Call(_world);
            _world.Check(gt_world_advance(call.Pointer, Microseconds.From(step)));
        }

        /// <summary>Starts the generator behind every chance again.</summary>
        public void Seed(ulong seed)
        {
            using var call = new Call(_world);
            gt_world_seed(call.Pointer, seed);
        }

        /// <summary>The generator's next number, at least 0 and below 1. It is part of the world's
        /// state.</summary>
        public float NextRandom() => _world.Alive(gt_world_random(_world.Pointer));

        /// <summary>An attribute's current value.</summary>
        public float GetValue(GameplayEntity entity, GameplayAttribute attribute) =>
            _world.Alive(gt_world_attribute(_world.Pointer, entity.Index, attribute.Id));

        /// <inheritdoc cref="GetValue(GameplayEntity, GameplayAttribute)"/>
        public float GetValue(GameplayEntity entity, string attribute) =>
            GetValue(entity, GetAttribute(attribute));

        /// <summary>An attribute's base value, before the modifiers of active effects.</summary>
        public float GetBase(GameplayEntity entity, GameplayAttribute attribute) =>
            _world.Alive(gt_world_attribute_base(_world.Pointer, entity.Index, attribute.Id));

        /// <inheritdoc cref="GetBase(GameplayEntity, GameplayAttribute)"/>
        public float GetBase(GameplayEntity entity, string attribute) =>
            GetBase(entity, GetAttribute(attribute));

        /// <summary>Sets a base value, within its clamps.</summary>
        public void SetBase(GameplayEntity entity, GameplayAttribute attribute, float value)
        {
            using var call = new Call(_world);
            _world.Check(gt_world_set_attribute_base(call.Pointer, entity.Index, attribute.Id,
                value));
        }

        /// <inheritdoc cref="SetBase(GameplayEntity, GameplayAttribute, float)"/>
        public void SetBase(GameplayEntity entity, string attribute, float value) =>
            SetBase(entity, GetAttribute(attribute), value);

        /// <summary>Applies an effect, by default from the target itself. A refusal does not throw:
        /// the result tells.</summary>
        public EffectApplication Apply(GameplayEntity target, GameplayEffect effect,
            GameplayEntity? source = null, float level = 1,
                ReadOnlySpan<CallerValue> values = default)
        {
            using var call = new Call(_world);
            fixed (CallerValue* first = &MemoryMarshal.GetReference(values))
            {
                var desc = new NativeApplyDesc
                {
                    Size = (nuint)sizeof(NativeApplyDesc),
                    Level = level,
                    LevelIsSet = 1,
                    Values = (NativeCallerValue*)first,
                    ValueCount = (nuint)values.Length,
                };
                uint from = (source ?? GameplayEntity.None).Index;
                NativeApplication result;
                _world.Check(gt_world_apply_effect(call.Pointer, target.Index, effect.Id, from,
                    &desc, &result));
                return new EffectApplication(result);
            }
        }

        /// <inheritdoc cref="Apply(GameplayEntity, GameplayEffect, GameplayEntity?, float, ReadOnlySpan{CallerValue})"/>
        public EffectApplication Apply(GameplayEntity target, string effect,
            GameplayEntity? source = null, float level = 1,
                ReadOnlySpan<CallerValue> values = default) => Apply(target,
                    GetEffect(effect), source, level, values);

        /// <summary>Removes an effect early, with all its stacks. None and stale handles do
        /// nothing.</summary>
        public void Remove(ActiveEffect active)
        {
            using var call = new Call(_world);
            _world.Check(gt_world_remove_effect(call.Pointer, active.Id));
        }

        /// <summary>Removes every instance of an effect from an entity.</summary>
        public void Dispel(GameplayEntity entity, GameplayEffect effect)
        {
            using var call = new Call(_world);
            _world.Check(gt_world_dispel(call.Pointer, entity.Index, effect.Id));
        }

        /// <inheritdoc cref="Dispel(GameplayEntity, GameplayEffect)"/>
        public void Dispel(GameplayEntity entity, string effect) =>
            Dispel(entity, GetEffect(effect));

        /// <summary>The stacks of an effect on an entity, summed over its instances.</summary>
        public int GetStacks(GameplayEntity entity, GameplayEffect effect) =>
            (int)_world.Alive(gt_world_stacks(_world.Pointer, entity.Index, effect.Id));

        /// <inheritdoc cref="GetStacks(GameplayEntity, GameplayEffect)"/>
        public int GetStacks(GameplayEntity entity, string effect) =>
            GetStacks(entity, GetEffect(effect));

        /// <summary>Describes an active effect, unless the handle is None or stale.</summary>
        public bool TryGetInfo(ActiveEffect active, out EffectInfo info)
        {
            NativeEffectInfo found = default;
            byte isFound = _world.Alive(gt_world_effect_info(_world.Pointer, active.Id, &found));
            info = new EffectInfo(found);
            return isFound != 0;
        }

        /// <summary>Writes an entity's active effects that fit, oldest first, and returns how many
        /// there are in all.</summary>
        public int GetActive(GameplayEntity entity, Span<EffectInfo> effects)
        {
            fixed (EffectInfo* output = effects)
            {
                return (int)_world.Alive(gt_world_effects(_world.Pointer, entity.Index,
                    (NativeEffectInfo*)output, (nuint)effects.Length));
            }
        }

        /// <summary>Whether an effect that is on blocks an ability that has these tags.</summary>
        public bool IsAbilityBlocked(GameplayEntity entity, GameplayTagContainer abilityTags)
        {
            using var call = new Call(_world);
            return gt_world_is_ability_blocked(call.Pointer, entity.Index,
                ref GameplayTagContainer.Of(abilityTags)) != 0;
        }

        /// <summary>Hears one kind of event on an entity, which may be Any.</summary>
        public GameplayListener Listen(GameplayEntity entity, EffectEventKind kind,
            EffectHandler handler, bool once = false) =>
            Listen(entity, BitOf(kind, nameof(kind)), handler, once);

        /// <summary>Hears several kinds of event, at least one, on an entity, which may be
        /// Any.</summary>
        public GameplayListener Listen(GameplayEntity entity, EffectEventKind[] kinds,
            EffectHandler handler, bool once = false)
        {
            uint bits = 0;
            foreach (EffectEventKind kind in Require.NotNull(kinds, nameof(kinds)))
            {
                bits |= BitOf(kind, nameof(kinds));
            }
            return bits != 0
                ? Listen(entity, bits, handler, once)
                : throw new ArgumentException("Give a kind, or call ListenToAll.", nameof(kinds));
        }

        /// <summary>As Listen, for every kind.</summary>
        public GameplayListener ListenToAll(GameplayEntity entity, EffectHandler handler,
            bool once = false) => Listen(entity, kindBits: 0, handler, once);

        /// <summary>Hears the cues on a channel.</summary>
        public GameplayListener SubscribeCues(GameplayTag channel, Action<GameplayCue> handler,
            GameplayTagMatch match = GameplayTagMatch.Partial, bool once = false)
        {
            using var call = new Call(_world);
            var desc = new NativeSubscribeDesc
            {
                Size = (nuint)sizeof(NativeSubscribeDesc),
                PayloadType = CueSubscription.Type,
                Exact = Convert.ToByte(match == GameplayTagMatch.Exact),
                Once = Convert.ToByte(once),
                Release = Callback.Release
            };
            IntPtr user = new CueSubscription(handler).Attach(_world);
            NativeError error;
            ulong id = gt_world_subscribe(call.Pointer, channel.Id, &desc, Subscription.Function,
                user, &error);
            return new GameplayListener(_world, id, user, &error);
        }

        /// <inheritdoc cref="SubscribeCues(GameplayTag, Action{GameplayCue}, GameplayTagMatch, bool)"/>
        public GameplayListener SubscribeCues(string channel, Action<GameplayCue> handler,
            GameplayTagMatch match = GameplayTagMatch.Partial, bool once = false) =>
            SubscribeCues(GameplayTag.Request(channel), handler, match, once);

        /// <summary>Says, for people, where each count of a tag comes from.</summary>
        public string ExplainTag(GameplayEntity entity, GameplayTag tag)
        {
            using var call = new Call(_world);
            return Text.Read((output, capacity) => gt_world_explain_tag(_world.Pointer,
                entity.Index, tag.Id, output, capacity));
        }

        /// <inheritdoc cref="ExplainTag(GameplayEntity, GameplayTag)"/>
        public string ExplainTag(GameplayEntity entity, string tag) =>
            ExplainTag(entity, GameplayTag.Request(tag));

        /// <summary>Says, for people, how an attribute's current value came about.</summary>
        public string ExplainAttribute(GameplayEntity entity, GameplayAttribute attribute)
        {
            using var call = new Call(_world);
            return Text.Read((output, capacity) => gt_world_explain_attribute(_world.Pointer,
                entity.Index, attribute.Id, output, capacity));
        }

        /// <inheritdoc cref="ExplainAttribute(GameplayEntity, GameplayAttribute)"/>
        public string ExplainAttribute(GameplayEntity entity, string attribute) =>
            ExplainAttribute(entity, GetAttribute(attribute));

        /// <summary>Says, for people, whether an effect is on and, if it is off, why.</summary>
        public string ExplainEffect(ActiveEffect active)
        {
            using var call = new Call(_world);
            return Text.Read((output, capacity) => gt_world_explain_effect(_world.Pointer,
                active.Id, output, capacity));
        }

        private static uint BitOf(EffectEventKind kind, string name) =>
            kind is >= EffectEventKind.Applied and <= EffectEventKind.Restored
                ? 1u << (int)kind
                : throw new ArgumentOutOfRangeException(name);

        private GameplayListener Listen(GameplayEntity entity, uint kindBits, EffectHandler handler,
            bool once)
        {
            using var call = new Call(_world);
            var desc = new NativeEffectListenDesc
            {
                Size = (nuint)sizeof(NativeEffectListenDesc),
                Kinds = kindBits,
                Once = Convert.ToByte(once),
                Release = Callback.Release
            };
            IntPtr user = new Callback<EffectHandler>(handler).Attach(_world);
            NativeError error;
            ulong id = gt_world_listen_effects(call.Pointer, entity.Index, &desc,
                EffectCallback.Function, user, &error);
            return new GameplayListener(_world, id, user, &error);
        }

        // These go through the world, whose library lasts even if it was disposed.
        private GameplayEffect GetEffect(string name) =>
            _world.Alive(EffectLibrary.GetEffect(gt_world_effect_library(_world.Pointer), name));

        private GameplayAttribute GetAttribute(string name) =>
            _world.Alive(EffectLibrary.GetAttribute(gt_world_effect_library(_world.Pointer), name));
    }
}
