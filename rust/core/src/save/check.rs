//! Checking a save against the world's definitions and resolving its names. What passes cannot fail to install.

use super::check_row::CheckedRow;
use super::image::{ActorImage, AiImage, Save, Scope, ValueImage, WorldImage};
use crate::attribute::{AttributeId, SavedValue};
use crate::limits::{self, MAX_ACTORS, MAX_ATTRIBUTES, MAX_EFFECTS, MAX_TAGS, MAX_TICK};
use crate::store::{Plane, Slots, WORD};
use crate::tag::SetKey;
use crate::wire::{Name, Spelling, invalid, require};
use crate::{Actor, Error, ErrorKind, Result, Tag, TagSet, World};
use rustc_hash::FxHashSet;

pub(super) struct CheckedActor<'a> {
    pub profile: Option<u32>,
    /// One for each attribute that it has, inputs first.
    pub values: Vec<SavedValue>,
    pub base_tags: Vec<SetKey>,
    pub rows: Vec<CheckedRow>,
    pub watches_tags: bool,
    pub ai: Option<&'a AiImage>,
}

/// It changes nothing in the world but the table of tags that it has seen.
pub(super) struct Checker<'a> {
    pub world: &'a mut World,
    pub save: &'a Save,
    pub names: Vec<Tag>,
    /// The attributes that the saved world had.
    saved: FxHashSet<Tag>,
    /// The stats that this world would have to declare.
    stats: FxHashSet<Tag>,
    /// The actor that a lone actor's save is loaded into.
    pub heir: Actor,
    /// The tick that it will be after the load.
    pub now: u64,
}

impl World {
    /// Checks what only a world's save has. Gives the actor slots that the world will have.
    pub(super) fn check_world(&self, save: &Save, image: &WorldImage) -> Result<usize> {
        let counters = [image.sequence, image.unreported_payloads, image.unreported_expiries];
        require(counters.into_iter().all(|count| count <= MAX_TICK), "a counter is out of range")?;
        require(image.remainder.read()?.abs() <= 1.0, "the carried time is more than a tick")?;
        limits::check(image.actor_generations.len(), MAX_ACTORS, "actors")?;
        limits::check(image.row_generations.len(), MAX_EFFECTS, "running effects")?;
        let (Some(actors), Some(rows)) =
            (Slots::taken_in(&image.actor_generations), Slots::taken_in(&image.row_generations))
        else {
            return Err(invalid("the data is malformed: a generation is out of range"));
        };
        let (mut seen, mut count) = (Plane::default(), 0);
        for slot in save.actors.iter().flat_map(|actor| &actor.rows).map(|row| row.slot as usize) {
            let is_taken = image.row_generations.get(slot).is_some_and(|generation| generation & 1 == 1);
            require(is_taken && !seen.get(slot), "an effect is in a slot that is not its own")?;
            seen.set(slot, true);
            count += 1;
        }
        require((actors, rows) == (save.actors.len(), count), "a taken slot has nothing in it")?;

        let slots = image.actor_generations.len().next_multiple_of(WORD).max(self.state.actors.len());
        if let Some(capacity) = self.capacity.filter(|&capacity| actors > capacity || slots > self.state.actors.len()) {
            let needed = image.actor_generations.len();
            let cause = format_args!("the save needs room for {needed} actors, but the world's capacity is {capacity}");
            return Err(Error::new(ErrorKind::WorldFull, cause));
        }
        self.check_cells(slots, self.state.attributes.len())?;
        // A few bytes of a save can stand for an actor with every attribute.
        let values = (actors * self.state.attributes.len()).saturating_mul(size_of::<SavedValue>());
        limits::check_memory(values, format_args!("loading {actors} actors"))?;
        self.state.ai.check_images(save.actors.iter().filter_map(|actor| actor.ai.as_ref()), slots)?;
        Ok(slots)
    }

    /// Once nothing can fail, it declares the stats that the world lacks.
    pub(super) fn check_actors<'a>(
        &mut self,
        save: &'a Save,
        heir: Actor,
        slots: usize,
    ) -> Result<Vec<CheckedActor<'a>>> {
        let (saved_rate, rate) = (save.tick_rate, self.catalog.tick_rate);
        if saved_rate != rate {
            return Err(invalid(format_args!("the save has {saved_rate} ticks a second, but this world has {rate}")));
        }
        require(save.tick <= MAX_TICK, "the tick is out of range")?;
        let mut checker = Checker::new(self, save, heir)?;
        let mut actors = save.actors.iter().map(|actor| checker.actor(actor)).collect::<Result<_>>()?;
        if !checker.stats.is_empty() {
            let attributes = checker.world.catalog.attributes.len() + checker.stats.len();
            limits::check(attributes, MAX_ATTRIBUTES, "attributes")?;
            checker.world.check_cells(slots, attributes)?;
            checker.world.declare_missing(checker.stats.drain())?;
            actors = save.actors.iter().map(|actor| checker.actor(actor)).collect::<Result<_>>()?;
        }
        Ok(actors)
    }
}

impl<'a> Checker<'a> {
    fn new(world: &'a mut World, save: &'a Save, heir: Actor) -> Result<Self> {
        limits::check(world.tags.len() + save.names.len(), MAX_TAGS, "tags in one world")?;
        let names = save.names.iter().map(Spelling::read).collect::<Result<Vec<_>>>()?;
        let (mut saved, mut stats) = (FxHashSet::default(), FxHashSet::default());
        for &(name, is_stat) in &save.attributes {
            let name = name.read_required(&names)?;
            saved.insert(name);
            stats.extend((is_stat && world.catalog.find_attribute(name).is_none()).then_some(name));
        }
        let now = if let Scope::World(_) = save.scope { save.tick } else { world.tick() };
        Ok(Self { world, save, names, saved, stats, heir, now })
    }

    fn actor<'image>(&mut self, image: &'image ActorImage) -> Result<CheckedActor<'image>> {
        let profile = image.profile.read(&self.names)?.non_null();
        let profile = profile.map(|name| self.world.catalog.profiles.number_of(name).map_err(needed)).transpose()?;
        if !self.heir.is_null() {
            self.world.state.ai.check_images(image.ai.iter(), self.world.state.actors.len())?;
        }
        Ok(CheckedActor {
            profile,
            values: self.values(&image.values, profile)?,
            base_tags: image.base_tags.iter().map(|&key| self.key(key)).collect::<Result<_>>()?,
            rows: image.rows.iter().map(|row| self.row(row)).collect::<Result<_>>()?,
            watches_tags: image.watches_tags,
            ai: image.ai.as_ref(),
        })
    }

    fn values(&self, images: &[ValueImage], profile: Option<u32>) -> Result<Vec<SavedValue>> {
        let World { catalog, state, .. } = &*self.world;
        let mut values = Vec::with_capacity(images.len());
        for image in images {
            let [min, max] = image.own_caps.map(|cap| cap.map(|cap| cap.read()).transpose());
            let (base, current) = (image.base.read()?, image.current.unwrap_or(image.base).read()?);
            values.push(SavedValue { id: self.attribute(image.attribute)?, base, current, own_caps: [min?, max?] });
        }
        values.retain(|value| (value.id as usize) < catalog.attributes.len());
        // An attribute that is newer than the save starts as it would on a new actor.
        for (id, column) in catalog.attribute_ids().zip(&state.attributes) {
            let rule = profile.and_then(|number| catalog.profiles.get(number).rule(id));
            let given =
                rule.and_then(|rule| rule.initial).filter(|_| !self.saved.contains(&catalog.attribute_name(id)));
            let base = given.or((!column.shape.optional).then_some(column.shape.initial));
            values.extend(base.map(|base| SavedValue { id, base, current: base, own_caps: [None; 2] }));
        }
        values.sort_by_key(|value| (catalog.attributes[value.id as usize].rank, value.id));
        values.dedup_by_key(|value| value.id);
        values.shrink_to_fit();
        Ok(values)
    }

    /// A stat that is yet to be declared gets an id past the last.
    pub fn attribute(&self, name: Name) -> Result<AttributeId> {
        let (name, catalog) = (name.read_required(&self.names)?, &self.world.catalog);
        if self.stats.contains(&name) {
            Ok(catalog.attribute_ids().end)
        } else {
            catalog.attribute_id(name).map_err(needed)
        }
    }

    pub fn key(&mut self, (set, name): (TagSet, Name)) -> Result<SetKey> {
        self.world.checked_key(set, name.read_required(&self.names)?).map_err(needed)
    }
}

pub(super) fn needed(error: Error) -> Error {
    Error::new(error.kind(), format_args!("the save does not fit this world's definitions: {error}"))
}
