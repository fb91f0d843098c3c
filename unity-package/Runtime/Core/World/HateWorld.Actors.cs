using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using Attune.Interop;

namespace Attune
{
    public sealed unsafe partial class HateWorld
    {
        public int LiveActorCount => Info.Actors;

        /// <summary>
        /// An actor's slot: a small number to index your own arrays by. <see cref="InvalidActor"/> gives -1.
        /// </summary>
        public static int SlotOf(ulong actor) => unchecked((int)actor);

        /// <summary>Returns <see cref="InvalidActor"/> if the world is full.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public ulong SpawnActor() => SpawnActor(default);

        /// <summary>Spawns an actor from a profile. Returns <see cref="InvalidActor"/> if the world is full.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public ulong SpawnActor(GameplayTag profile) => mayGrow ? SpawnGrowing(profile) : Spawn(profile);

        /// <summary>Fills the span with new actors. If they do not all fit, it throws and spawns none.</summary>
        public void SpawnActors(Span<ulong> actors, GameplayTag profile = default)
        {
            using (mayGrow ? columns.BeginMove() : default)
                fixed (ulong* spawned = actors)
                    Check(Native.attune_actor_spawn_batch(handle, profile.Id, spawned, (uint)actors.Length));
        }

        /// <summary>
        /// Removes an actor with its effects, tags and payloads. One that is already gone is ignored.
        /// </summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void DespawnActor(ulong actor) =>
            CheckUnless(Native.ATTUNE_ERROR_INVALID_ACTOR, Native.attune_actor_despawn(handle, actor));

        /// <summary>Like every batch call, it throws and changes nothing if any actor is not alive.</summary>
        public void DespawnActors(ReadOnlySpan<ulong> actors)
        {
            fixed (ulong* doomed = actors)
                Check(Native.attune_actor_despawn_batch(handle, doomed, (uint)actors.Length));
        }

        public bool IsAlive(ulong actor)
        {
            if (columns.TryGetActorAt(unchecked((uint)actor), out ulong seen)) return seen == actor;
            uint alive;
            Check(Native.attune_actor_is_alive(handle, actor, &alive));
            return alive != 0;
        }

        /// <summary>The actor in a slot, or <see cref="InvalidActor"/>.</summary>
        public ulong ActorAt(int slot)
        {
            if (columns.TryGetActorAt(unchecked((uint)slot), out ulong seen)) return seen;
            ulong actor;
            int status = Native.attune_actor_at_slot(handle, unchecked((uint)slot), &actor);
            return CheckUnless(Native.ATTUNE_ERROR_OUT_OF_RANGE, status) ? Handles.Actor(actor) : InvalidActor;
        }

        /// <summary>Replaces the list's contents with the live actors, in slot order.</summary>
        public void GetActors(List<ulong> results) => Listing.Fill(this, results, handle,
            static (world, items, capacity, count) => Native.attune_actor_list(world, (ulong*)items, capacity, count));

        /// <summary>
        /// Writes as many live actors as fit, in the order of the other Copy calls, and returns how many.
        /// </summary>
        public int CopyActors(Span<ulong> dest)
        {
            uint count;
            fixed (ulong* items = dest) Check(Native.attune_actor_list(handle, items, (uint)dest.Length, &count));
            return Math.Min((int)count, dest.Length);
        }

        /// <summary>Gives a live actor a profile's values, clamps, triggers and tags.</summary>
        public void ApplyProfile(ulong actor, GameplayTag profile) =>
            Check(Native.attune_actor_apply_profile(handle, actor, profile.Id));

        private ulong SpawnGrowing(GameplayTag profile)
        {
            using (columns.BeginMove()) return Spawn(profile);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private ulong Spawn(GameplayTag profile)
        {
            ulong actor;
            int status = Native.attune_actor_spawn(handle, profile.Id, &actor);
            return CheckUnless(Native.ATTUNE_ERROR_WORLD_FULL, status) ? actor : InvalidActor;
        }
    }
}
