using System;
using Attune;
using UnityEngine;

/// <summary>
/// Add this to any GameObject. A crowd with no GameObjects of its own fights while it has stamina and rests when
/// it is tired. Every step decides for everyone in a few passes, and acts in two batch calls.
/// </summary>
public sealed class MassAi : MonoBehaviour
{
    private const int FightSlot = 0, RestSlot = 1;

    private static readonly GameplayTag Stamina = GameplayTag.FromName("Stamina");

    private static readonly AbilityDef Fight = new AbilityDef(
        id: "Ability.Fight", costAttr: Stamina, costAmount: 10, cooldownTicks: 5, cooldownTag: "Cooldown.Fight");

    private static readonly AbilityDef Rest = new AbilityDef(id: "Ability.Rest", effectAttr: Stamina, effectMag: 1);
    private static readonly Consideration[] Fresh = { new Consideration(Stamina, Curve.Linear(0, 100)) };
    private static readonly Consideration[] Tired = { new Consideration(Stamina, Curve.Linear(0, 100, invert: true)) };

    [Min(1)]
    public int Actors = 100_000;

    private HateWorld world;
    private ulong[] actors;
    private ulong[] chosen;
    private int[] choices;

    public int Fighting { get; private set; }

    public int Resting { get; private set; }

    private void OnEnable()
    {
        world = new HateWorld(new WorldOptions { Capacity = Actors, ScoreSlots = 2 }) { Name = name };
        world.DefineAttribute(new HateAttribute(Stamina, HateValueType.SinglePrecision, 0, 100), initial: 50);
        world.RegisterAbility(Fight);
        world.RegisterAbility(Rest);
        actors = new ulong[Actors];
        chosen = new ulong[Actors];
        choices = new int[Actors];
        world.SpawnActors(actors);
        world.GrantAbilityAll(Fight.Id);
        world.GrantAbilityAll(Rest.Id);
        world.SetVarianceAll(0.2f);
    }

    private void FixedUpdate()
    {
        world.Step();
        world.ScoreAbility(FightSlot, Fight, Fresh, Aggregate.Product);
        world.ScoreAbility(RestSlot, Rest, Tired, Aggregate.Product);
        world.PerturbScores(seed: 1234, noiseLo: 0, noiseHi: 1);
        world.Select();
        world.CopyChoices(choices);
        Fighting = Act(FightSlot, Fight.Id);
        Resting = Act(RestSlot, Rest.Id);
        if (world.Tick % 50 == 0) Debug.Log($"{Fighting} fight and {Resting} rest");
    }

    private void OnDisable() => world.Dispose();

    // Choices are in slot order, and so is this array, because nobody is ever despawned.
    private int Act(int slot, GameplayTag ability)
    {
        int count = 0;
        for (int i = 0; i < actors.Length; i++)
            if (choices[i] == slot) chosen[count++] = actors[i];
        world.Activate(chosen.AsSpan(0, count), ability);
        return count;
    }
}
