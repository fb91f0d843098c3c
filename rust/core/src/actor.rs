//! Spawning, despawning, finding and visiting actors.

use crate::attribute::Audience;
use crate::limits::{self, MAX_ACTORS, MAX_CELLS};
use crate::store::{NONE, WORD, set_bits};
use crate::{Actor, Condition, Error, ErrorKind, Result, Tag, TagSet, World};

/// How many actors ahead of the one being visited are asked of memory.
const LOOK_AHEAD: usize = 6;

impl World {
    /// Makes an actor in the lowest free slot, from a profile or with the null tag from none.
    ///
    /// Its initial values raise no events. A client world makes the actor and leaves the profile out.
    pub fn spawn(&mut self, profile: Tag) -> Result<Actor> {
        let mut actor = [Actor::NULL];
        self.spawn_batch(profile, &mut actor).map(|()| actor[0])
    }

    /// [`World::spawn`] once for each place in `actors`. If there is no room for all, none is made.
    #[inline]
    pub fn spawn_batch(&mut self, profile: Tag, actors: &mut [Actor]) -> Result<()> {
        let profile =
            profile.non_null().map(|name| self.catalog.profiles.number_of(name)).transpose()?.filter(|_| !self.client);
        if let Some(number) = profile {
            let passives = self.catalog.profiles.get(number).effects.len().saturating_mul(actors.len());
            self.check_room(passives.min(isize::MAX as usize))?;
        }
        self.make_room_for_actors(self.actor_count() + actors.len())?;
        for actor in actors {
            let slot = self.state.actors.lowest_free();
            // A hook may have spawned actors meanwhile.
            if slot == self.state.actors.len() {
                self.make_room_for_actors(self.actor_count() + 1)?;
            }
            self.state.actors.take(slot);
            *actor = self.actor_in(slot);
            self.introduce(slot);
            if profile.is_some() || !self.catalog.with_inputs.is_empty() {
                self.initialise(slot, profile, Audience::Nobody);
                self.react();
            }
        }
        self.conclude()
    }

    /// Removes an actor with its effects, tags, pending payloads and subscriptions. It raises no events.
    pub fn despawn(&mut self, actor: Actor) -> Result<()> {
        self.clear_slot(self.slot_of(actor)?);
        Ok(())
    }

    /// [`World::despawn`] for each actor. One bad handle fails the call and changes nothing.
    pub fn despawn_batch(&mut self, actors: &[Actor]) -> Result<()> {
        self.check_batch(actors, [])?;
        self.visit_batch(actors, |world, place, slot| {
            world.prefetch_coming(&actors[place..]);
            world.clear_slot(slot);
        });
        Ok(())
    }

    fn clear_slot(&mut self, slot: usize) {
        self.release_readers(slot);
        if !self.state.replicated_stacks.is_empty() {
            for cue in self.tags_in(slot, TagSet::Cue) {
                self.state.replicated_stacks.remove(&(slot as u32, cue.tag));
            }
        }
        let actor = self.actor_in(slot);
        self.strip(slot);
        self.state.hooked.set(slot, false);
        self.state.actors.release(slot);
        self.events.forget(actor, || self.snapshots.hold(actor));
    }

    /// Leaves the actor as if it had just been spawned with no profile and no derived values. It raises no events.
    #[inline(always)]
    pub(crate) fn strip(&mut self, slot: usize) {
        self.touch(slot);
        let state = &mut self.state;
        while let Some(row) = state.effects.first_of(slot) {
            state.effects.remove(row);
        }
        state.effects.tag_watchers.set(slot, false);
        state.attributes.iter_mut().for_each(|attribute| attribute.reset(slot));
        state.tags.clear(slot, &self.tags);
        state.profiles.get_mut(slot).into_iter().for_each(|profile| *profile = NONE);
        state.ai.reset(slot);
    }

    /// Whether the handle names a live actor.
    #[inline(always)]
    pub fn is_alive(&self, actor: Actor) -> bool {
        self.state.actors.holds(actor.slot(), actor.generation())
    }

    /// [`World::is_alive`] as the error that a call on this actor would give.
    pub fn check_actor(&self, actor: Actor) -> Result<()> {
        self.slot_of(actor).map(drop)
    }

    /// Live actors.
    pub fn actor_count(&self) -> usize {
        self.state.actors.count()
    }

    /// The live actors, in slot order.
    pub fn actors(&self) -> impl Iterator<Item = Actor> {
        self.state.actors.iter().map(|slot| self.actor_in(slot))
    }

    /// The actor in a slot, if it has one.
    pub fn actor_at(&self, slot: usize) -> Option<Actor> {
        self.state.actors.is_taken(slot).then(|| self.actor_in(slot))
    }

    #[inline(always)]
    pub(crate) fn actor_in(&self, slot: usize) -> Actor {
        Actor::new(slot, self.state.actors.generation(slot))
    }

    #[inline(always)]
    pub(crate) fn find_actor(&self, actor: Actor) -> Option<usize> {
        self.is_alive(actor).then_some(actor.slot())
    }

    #[inline(always)]
    pub(crate) fn slot_of(&self, actor: Actor) -> Result<usize> {
        self.find_actor(actor).ok_or_else(move || not_alive(actor))
    }

    /// The null handle is allowed; a stale one is not.
    #[inline(always)]
    pub(crate) fn optional_slot_of(&self, actor: Actor) -> Result<Option<usize>> {
        if actor.is_null() { Ok(None) } else { self.slot_of(actor).map(Some) }
    }

    /// Checks a batch's handles, and the lengths of the arrays that go with it.
    pub(crate) fn check_batch<const N: usize>(&self, actors: &[Actor], lengths: [Option<usize>; N]) -> Result<()> {
        if let Some(length) = lengths.into_iter().flatten().find(|&length| length != actors.len()) {
            return Err(Error::new(
                ErrorKind::InvalidArgument,
                format_args!("a batch of {} actors came with {length} values", actors.len()),
            ));
        }
        actors.iter().try_for_each(|&actor| self.slot_of(actor).map(drop))
    }

    /// Visits each place and slot of a checked batch, as that many single calls would. A hook may despawn one meanwhile.
    #[inline(always)]
    pub(crate) fn visit_batch(&mut self, actors: &[Actor], mut visit: impl FnMut(&mut Self, usize, usize)) {
        for (place, &actor) in actors.iter().enumerate() {
            if let Some(slot) = self.find_actor(actor) {
                visit(self, place, slot);
                self.react();
            }
        }
    }

    /// Asks memory for where a later actor's effects and tags begin, and for the first of each of a nearer actor's.
    #[inline(always)]
    pub(crate) fn prefetch_coming(&self, coming: &[Actor]) {
        let Some(coming) = coming.first_chunk::<LOOK_AHEAD>() else { return };
        let (later, nearer) = (coming[LOOK_AHEAD - 1].slot(), coming[LOOK_AHEAD / 2].slot());
        self.state.effects.prefetch_first_of(later);
        self.state.tags.prefetch_list(later);
        self.state.effects.prefetch_chain(nearer);
        self.state.tags.prefetch(nearer);
    }

    /// Visits, as single calls would, the actors that meet the conditions now. Gives their number.
    pub(crate) fn visit_matching(
        &mut self,
        conditions: &[Condition],
        visit: impl FnMut(&mut Self, usize),
    ) -> Result<usize> {
        self.with_matching(conditions, |world, mask| {
            world.visit_mask(mask, visit);
            world.count_bits(mask)
        })
    }

    /// Lends `work` one bit for each actor that meets the conditions.
    pub(crate) fn with_matching<T>(
        &mut self,
        conditions: &[Condition],
        work: impl FnOnce(&mut Self, &mut [u64]) -> T,
    ) -> Result<T> {
        let mut mask = self.scratch.matches.take();
        let result = self.fill_matching(conditions, &mut mask).map(|()| work(self, &mut mask));
        self.scratch.matches.replace(mask);
        result
    }

    #[inline(always)]
    pub(crate) fn visit_mask(&mut self, mask: &[u64], mut visit: impl FnMut(&mut Self, usize)) {
        if mask.iter().fold(0, |any, word| any | word) == 0 {
            return;
        }
        for slot in set_bits(mask) {
            if self.state.actors.is_taken(slot) {
                visit(self, slot);
                self.react();
            }
        }
    }

    /// Makes room for `wanted` live actors in all.
    #[inline]
    pub(crate) fn make_room_for_actors(&mut self, wanted: usize) -> Result<()> {
        if let Some(capacity) = self.capacity.filter(|&capacity| wanted > capacity) {
            return Err(Error::new(
                ErrorKind::WorldFull,
                format_args!("the world is full: its capacity is {capacity} actors"),
            ));
        }
        let slots = wanted + self.state.actors.retired();
        // Views rely on a world of fixed capacity never moving its columns.
        if self.capacity.is_some() && slots > self.state.actors.len() {
            return Err(Error::new(
                ErrorKind::WorldFull,
                "the world is full: its free slots have used up their handles",
            ));
        }
        self.make_room(slots)
    }

    #[inline]
    fn make_room(&mut self, slots: usize) -> Result<()> {
        let have = self.state.actors.len();
        if slots <= have {
            return Ok(());
        }
        let roomy = (have + have / 2).min(MAX_ACTORS).min(MAX_CELLS / self.state.attributes.len().max(1) / WORD * WORD);
        self.grow_to(slots.max(roomy))
    }

    pub(crate) fn grow_to(&mut self, slots: usize) -> Result<()> {
        limits::check(slots, MAX_ACTORS, "actors")?;
        let slots = slots.next_multiple_of(WORD);
        self.check_cells(slots, self.state.attributes.len())?;
        self.state.ai.check_room(slots, 0)?;
        self.state.actors.grow(slots);
        self.state.attributes.iter_mut().for_each(|attribute| attribute.grow(slots));
        self.state.ai.grow(slots);
        Ok(())
    }

    /// Refuses columns past the limit, or that the system has no memory for.
    pub(crate) fn check_cells(&self, slots: usize, attributes: usize) -> Result<()> {
        let cells = slots.saturating_mul(attributes);
        limits::check(cells, MAX_CELLS, "attribute values (actors times attributes)")?;
        let have = self.state.actors.len() * (self.state.attributes.len() + 1);
        let bytes = (cells + slots).saturating_sub(have).saturating_mul(size_of::<f64>());
        limits::check_memory(bytes, format_args!("{slots} actors with {attributes} attributes"))
    }
}

#[cold]
fn not_alive(actor: Actor) -> Error {
    Error::new(ErrorKind::InvalidActor, format_args!("{:#x} is not a live actor", actor.to_bits()))
}

#[cfg(test)]
mod tests {
    use crate::store::Slots;
    use crate::{ErrorKind, Tag, World, WorldOptions};

    #[test]
    fn a_retired_slot_does_not_make_a_fixed_world_grow() {
        let mut world = World::new(WorldOptions { capacity: 64, ..WorldOptions::default() }).unwrap();
        world.state.actors = Slots::with_generations(&[(1 << 31) - 2]);
        assert!((1..64).all(|slot| world.spawn(Tag::NULL).unwrap().slot() == slot));
        assert_eq!(world.spawn(Tag::NULL).unwrap_err().kind(), ErrorKind::WorldFull);
        assert_eq!(world.state.actors.len(), 64);
    }
}
