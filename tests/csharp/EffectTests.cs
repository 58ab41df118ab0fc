using System;
using System.Collections.Generic;
using System.Linq;
using GameTags;

internal static class EffectTests
{
    internal static EffectLibrary Library(string effects, Action<EffectLibrary>? extend = null)
    {
        GameplayTag.Request("Fx.Cue");
        var library = new EffectLibrary();
        extend?.Invoke(library);
        library.Define(("{'attributes': {'Health': {'base': 100}}, 'effects': {" + effects + "}}").Replace('\'', '"'));
        return library;
    }

    public static void PredicatesMagnitudesEventsAndCuesReachTheHost()
    {
        using EffectLibrary library = Library(
            "'Hit': {'modifiers': [{'attribute': 'Health', 'magnitude': {'custom': 'Twice'}}, " +
            "{'attribute': 'Health', 'magnitude': {'set_by_caller': 'Fx'}}], " +
            "'components': {'custom_can_apply': 'Odd', 'cues': 'Fx.Cue'}}", made =>
            {
                made.AddMagnitude("Twice", hook => -2 * hook.Level);
                made.AddPredicate("Odd", hook => hook.Target.Index % 2 == 1);
            });
        using var world = new GameplayWorld(library);
        var heard = new List<string>();
        world.Effects.SubscribeCues("Fx", cue => heard.Add($"{cue.Channel}:{cue.Source}:{cue.Level}"));
        world.Effects.Listen(2, EffectEventKind.Refused, change => heard.Add($"{change.Kind}"));
        CallerValue[] values = { new CallerValue(GameplayTag.Find("Fx"), -1) };
        Check.That(world.Effects.Apply(1, "Hit", 7, 3, values).IsApplied);
        Check.Holds("Odd", world.Effects.Apply(2, "Hit", values: values).Reason);
        Check.Equal(93f, world.Effects.GetValue(1, "Health"));
        Check.Items("Fx.Cue:7:3 Refused", heard);
    }

    public static void EffectListenersAndCuesTakeTheOptionsOfTheOthers()
    {
        using EffectLibrary library = Library("'Aura': {'duration': '1s', 'components': {'cues': 'Fx.Cue'}}");
        using var world = new GameplayWorld(library);
        List<string> some = new(), first = new(), cues = new();
        world.Effects.Listen(1, new[] { EffectEventKind.Added, EffectEventKind.Expired }, change => some.Add($"{change.Kind}"));
        world.Effects.ListenToAll(GameplayEntity.Any, change => first.Add($"{change.Kind}"), once: true);
        world.Effects.SubscribeCues("Fx", cue => cues.Add("parent"), GameplayTagMatch.Exact);
        world.Effects.SubscribeCues("Fx", cue => cues.Add($"{cue.Kind}"), once: true);
        world.Effects.Apply(1, "Aura");
        world.Effects.Advance(TimeSpan.FromSeconds(1));
        Check.Items("Added Expired", some);
        Check.Items("Added", first);
        Check.Items("Added", cues);
        Check.Throws<ArgumentException>(() => world.Effects.Listen(1, Array.Empty<EffectEventKind>(), _ => { }));
        Check.Throws<ArgumentOutOfRangeException>(() => world.Effects.Listen(1, (EffectEventKind)33, _ => { }));
        foreach (EffectEventKind kind in Enum.GetValues(typeof(EffectEventKind)))
        {
            Check.That(world.Effects.Listen(1, kind, _ => { }).IsListening);
        }
    }

    public static void ComponentStateIsPerInstanceAndRollsBack()
    {
        var counter = new Counter();
        using EffectLibrary library = Library("'Tick': {'duration': '2s', 'period': '1s', 'components': {'count': 10}}",
            made => made.AddComponent("count", counter));
        using var world = new GameplayWorld(library);
        using var snapshot = new GameplaySnapshot();
        ActiveEffect active = world.Effects.Apply(1, "Tick").Active;
        world.Effects.Apply(2, "Tick");
        snapshot.Capture(world);
        ulong hash = world.ComputeHash();
        world.Effects.Advance(TimeSpan.FromSeconds(1));
        snapshot.Restore(world);
        Check.Equal(hash, world.ComputeHash());
        Check.That(world.Effects.TryGetInfo(active, out EffectInfo info) && info.TimeLeft.TotalSeconds == 2);
        Check.That(world.Effects.IsAbilityBlocked(1, GameplayTagContainer.Parse("Fx.Cue")));
        world.Effects.Advance(TimeSpan.FromSeconds(1));
        Check.Items("10 10 20 20 20 20", counter.Totals);
        Check.Throws<GameplayException>(() => library.Define("{\"effects\": {\"Bad\": {\"components\": {\"count\": []}}}}"));
    }

    public static void AWatchedQuerySwitchesAComponentAndIsExplained()
    {
        using EffectLibrary library = Library(
            "'Ward': {'duration': 'infinite', 'components': {'gate': {'while': 'Fx.Cue'}}, " +
            "'modifiers': [{'attribute': 'Health', 'magnitude': 5}]}", made => made.AddComponent("gate", new Gate()));
        using var world = new GameplayWorld(library);
        ActiveEffect ward = world.Effects.Apply(1, "Ward").Active;
        Check.Holds("the gate is shut", world.Effects.ExplainEffect(ward));
        world.Tags.Add(1, "Fx.Cue");
        Check.Equal(105f, world.Effects.GetValue(1, "Health"));
        Check.Holds("Ward", world.Effects.ExplainAttribute(1, "Health"));
    }

    public static void AMagnitudeThatThrowsAppliesNothing()
    {
        using EffectLibrary library = Library("'Hit': {'modifiers': [{'attribute': 'Health', 'magnitude': {'custom': 'Bad'}}]}",
            made => made.AddMagnitude("Bad", _ => throw new FormatException()));
        using var world = new GameplayWorld(library);
        Check.Throws<FormatException>(() => world.Effects.Apply(1, "Hit"));
        Check.Equal(100f, world.Effects.GetValue(1, "Health"));
    }

    public static void APatternBlocksAndRemovesTheEffectsThatFitIt()
    {
        using EffectLibrary library = Library(
            "'Burn': {'duration': '9s', 'components': {'asset_tags': 'Fx.Cue'}}, 'Chill': {'duration': '9s'}, 'Haste': {'duration': '9s'}, " +
            "'Pure': {'duration': '9s', 'components': {'purge': {'of': [{'asset_tags': 'Fx'}, {'effect': 'Chill'}]}}}",
            made => made.AddComponent("purge", new Purge()));
        using var world = new GameplayWorld(library);
        string[] others = { "Burn", "Chill", "Haste" };
        Check.That(others.All(name => world.Effects.Apply(1, name).IsApplied));
        world.Effects.Apply(1, "Pure");
        Check.Items("0 0 1", others.Select(name => world.Effects.GetStacks(1, name)));
        Check.Items("Immune Immune Applied", others.Select(name => world.Effects.Apply(1, name).Outcome));
        Check.Holds("efect", Check.Throws<GameplayException>(() =>
            library.Define("{\"effects\": {\"Bad\": {\"components\": {\"purge\": {\"of\": {\"efect\": \"Burn\"}}}}}}")).Message);
    }

    public static void PredicatesAreAskedInOrderUntilOneSaysNoOrThrows()
    {
        var asked = new List<int>();
        using EffectLibrary library = Library("'Pure': {'components': {'purge': {'if': ['Odd', 'Small']}}}", made =>
        {
            made.AddComponent("purge", new Purge());
            made.AddPredicate("Odd", hook => hook.Target == 5 ? throw new FormatException() : hook.Target.Index % 2 == 1);
            made.AddPredicate("Small", hook =>
            {
                asked.Add((int)hook.Target);
                return hook.Target.Index < 3;
            });
        });
        using var world = new GameplayWorld(library);
        Check.That(world.Effects.Apply(1, "Pure").IsApplied);
        Check.Holds("Odd said no", world.Effects.Apply(2, "Pure").Reason);
        Check.Holds("Small said no", world.Effects.Apply(3, "Pure").Reason);
        Check.Throws<FormatException>(() => world.Effects.Apply(5, "Pure"));
        Check.Items("1 3", asked);
        Check.Fails(GameplayStatus.UnknownName, () => library.Define("{\"effects\": {\"Bad\": {\"components\": {\"purge\": {\"if\": \"Even\"}}}}}"));
    }

    private sealed class Purge : EffectComponent<(EffectMatch Of, EffectPredicateList If), byte>
    {
        public override (EffectMatch Of, EffectPredicateList If) Setup(EffectSettings settings) => (settings["of"].AsEffectMatch(), settings["if"].AsPredicates());

        public override bool CanApply(EffectHook hook, (EffectMatch Of, EffectPredicateList If) settings) => hook.Ask(settings.If);

        public override void OnApplied(EffectHook hook, (EffectMatch Of, EffectPredicateList If) settings, ref byte state) => hook.RemoveMatching(settings.Of);

        public override bool BlocksEffect(EffectHook hook, (EffectMatch Of, EffectPredicateList If) settings, in byte state, GameplayEffect incoming) =>
            hook.Matches(incoming, settings.Of);
    }

    private sealed class Gate : EffectComponent<GameplayTagQuery, byte>
    {
        public override GameplayTagQuery Setup(EffectSettings settings) => settings["while"].AsQuery(watch: true)!;

        public override bool OnAdded(EffectHook hook, GameplayTagQuery settings, ref byte state) => IsOpen(hook, settings);

        public override void OnWatched(EffectHook hook, GameplayTagQuery settings, ref byte state) => hook.SetOn(IsOpen(hook, settings));

        public override void ExplainOff(EffectHook hook, GameplayTagQuery settings, in byte state) => hook.Explain("the gate is shut");

        private static bool IsOpen(EffectHook hook, GameplayTagQuery query) => hook.World.Tags.Matches(hook.Target, query);
    }

    private sealed class Counter : EffectComponent<EffectMagnitude, float>
    {
        public List<float> Totals { get; } = new List<float>();

        public override EffectMagnitude Setup(EffectSettings settings) => settings.AsMagnitude();

        public override void OnExecuted(EffectHook hook, EffectMagnitude settings, ref float state) => Totals.Add(state += hook.Evaluate(settings));

        public override bool BlocksAbility(EffectHook hook, EffectMagnitude settings, in float state, GameplayTagContainer abilityTags) => abilityTags.HasTag("Fx");
    }
}
