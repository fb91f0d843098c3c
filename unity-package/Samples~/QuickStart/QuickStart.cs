using Attune;
using Attune.Unity;
using UnityEngine;

/// <summary>
/// Put an Attune World in the scene and give it QuickStart.json. Then add this to a GameObject, and set the
/// profile of its Attune Stats to Hero. The hero is poisoned, and heals once its health is low.
/// </summary>
[RequireComponent(typeof(AttuneStats))]
public sealed class QuickStart : MonoBehaviour
{
    private static readonly GameplayTag Health = GameplayTag.FromName("Health");
    private static readonly GameplayTag Poison = GameplayTag.FromName("Effect.Poison");
    private static readonly GameplayTag Heal = GameplayTag.FromName("Ability.Heal");

    private AttuneStats stats;

    private void Start()
    {
        stats = GetComponent<AttuneStats>();
        stats.Raised.AddListener(OnEvent);
        stats.ApplyEffect(Poison);
    }

    private void OnEvent(WorldEvent raised)
    {
        if (raised.Kind != EventKinds.AttributeChanged || raised.Attribute != Health) return;
        Debug.Log($"Health: {raised.Value}");
        if (raised.Value < 75) Debug.Log($"Heal: {stats.Activate(Heal)}");
    }
}
