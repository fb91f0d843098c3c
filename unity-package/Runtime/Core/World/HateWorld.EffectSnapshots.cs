using System;
using System.Collections.Generic;
using Attune.Interop;

namespace Attune
{
    // HATE's way to list effects.
    public sealed partial class HateWorld
    {
        /// <summary>Replaces the list's contents with every effect, or with those on the actor in one slot.</summary>
        public void GetActiveEffects(List<EffectSnapshot> results, int actorFilter = -1)
        {
            ulong actor = actorFilter < 0 ? 0 : ActorAt(actorFilter);
            RefillSnapshots(results, actor == InvalidActor ? ArraySegment<EffectInfo>.Empty : EffectsOn(actor));
        }

        /// <summary>Replaces the list's contents with an actor's effects.</summary>
        public void GetActiveEffects(List<EffectSnapshot> results, ulong actor) =>
            RefillSnapshots(results, EffectsOn(Handles.Actor(actor)));

        private void RefillSnapshots(List<EffectSnapshot> results, ArraySegment<EffectInfo> effects)
        {
            ArraySegment<GameplayTag> attributes = Definitions(DefinitionKind.Attribute);
            Arguments.NotNull(results, nameof(results)).Clear();
            foreach (EffectInfo effect in effects)
                results.Add(new EffectSnapshot(
                    effect.Handle, effect.Actor, attributes.AsSpan().IndexOf(effect.Attribute), effect.Op,
                    (float)effect.Magnitude, NarrowTick(effect.EndTick ?? ulong.MaxValue), effect.Stacks,
                    effect.Suspended, effect.StackId, effect.Field));
        }

        /// <summary>HATE's description of an effect. <see cref="EffectInfo"/> says more.</summary>
        public readonly struct EffectSnapshot
        {
            public readonly long Handle;
            public readonly ulong Actor;

            /// <summary>The attribute's index, or -1 for an effect that modifies none.</summary>
            public readonly int Attr;

            public readonly ModifierOp Op;

            /// <summary>Of one stack.</summary>
            public readonly float Magnitude;

            /// <summary>Held at <see cref="int.MaxValue"/>.</summary>
            public readonly int EndTick;

            public readonly int StackCount;
            public readonly bool Suspended;

            /// <summary>The id that it stacks by, or -1.</summary>
            public readonly int EffectId;

            public readonly HateField Field;

            public EffectSnapshot(
                long handle, ulong actor, int attr, ModifierOp op, float magnitude, int endTick, int stackCount,
                bool suspended, int effectId, HateField field)
            {
                Handle = handle;
                Actor = actor;
                Attr = attr;
                Op = op;
                Magnitude = magnitude;
                EndTick = endTick;
                StackCount = stackCount;
                Suspended = suspended;
                EffectId = effectId;
                Field = field;
            }
        }
    }
}
