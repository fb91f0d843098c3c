//! Checking a save against the world's definitions and resolving its names. What passes cannot fail to install.

use super::check_row::CheckedRow;
use super::envelope::Save;
use super::image::{ActorImage, AiImage, Scope, ValueImage, WorldImage};
use crate::attribute::{AttributeId, SavedValue};
use crate::definition::spec::{AttributeSpec, Definitions};
use crate::effect::{Detail, Role, Row};
use crate::limits::{self, MAX_ACTORS, MAX_ATTRIBUTES, MAX_CELLS, MAX_EFFECTS, MAX_TAGS, MAX_TICK};
use crate::store::{Plane, Slots, WORD, set_bits};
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

/// Until the whole save has passed, it changes nothing in the world but the table of tags that it has seen.
pub(super) struct Checker<'a> {
    pub world: &'a mut World,
    pub save: &'a Save<'a>,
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

impl<'a> Checker<'a> {
    pub fn new(world: &'a mut World, save: &'a Save<'a>, heir: Actor) -> Result<Self> {
        let summary = &save.summary;
        let (saved_rate, rate) = (summary.tick_rate, world.catalog.tick_rate);
        if saved_rate != rate {
            return Err(invalid(format_args!("the save has {saved_rate} ticks a second, but this world has {rate}")));
        }
        require(summary.tick <= MAX_TICK, "the tick is out of range")?;
        limits::check(summary.attributes.len(), MAX_ATTRIBUTES, "attributes")?;
        limits::check(summary.names.len(), MAX_TAGS, "names in a save")?;
        let names = summary.names.iter().map(Spelling::read).collect::<Result<Vec<_>>>()?;
        let (mut saved, mut stats) = (FxHashSet::default(), FxHashSet::default());
        for &(name, is_stat) in &summary.attributes {
            let name = name.read_required(&names)?;
            saved.insert(name);
            stats.extend((is_stat && world.catalog.find_attribute(name).is_none()).then_some(name));
        }
        let now = if let Scope::World(_) = summary.scope { summary.tick } else { world.tick() };
        Ok(Self { world, save, names, saved, stats, heir, now })
    }

    /// Gives the actor slots that the world will have.
    pub fn check_world(&mut self, image: &WorldImage) -> Result<usize> {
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
        require(actors == self.save.summary.actors as usize, "the actors do not match their slots")?;
        let (needed, have) = (image.actor_generations.len(), self.world.state.actors.len());
        if let Some(capacity) = self.world.capacity.filter(|&capacity| actors > capacity || needed > have) {
            let cause = format_args!("the save needs room for {needed} actors, but the world's capacity is {capacity}");
            return Err(Error::new(ErrorKind::WorldFull, cause));
        }
        let slots = needed.next_multiple_of(WORD).max(have);
        self.world.check_cells(slots, self.world.state.attributes.len())?;
        // Two bytes of a save stand for each row that was ever in use.
        let row_bytes = image.row_generations.len().saturating_mul(size_of::<Row>() + size_of::<Detail>());
        limits::check_memory(row_bytes, "the save's effects")?;

        let (mut seen, mut count, mut sequences) = (Plane::default(), 0, Vec::new());
        self.check_actors(slots, |row| {
            let is_taken = image.row_generations.get(row.index).is_some_and(|generation| generation & 1 == 1);
            require(is_taken && !seen.get(row.index), "an effect is in a slot that is not its own")?;
            seen.set(row.index, true);
            count += 1;
            sequences.extend((row.row.role != Role::Simple).then_some(row.detail.sequence));
            Ok(())
        })?;
        require(count == rows, "a taken slot has no effect in it")?;
        sequences.sort_unstable();
        require(sequences.is_sorted_by(|earlier, later| earlier < later), "two effects share a place in the order")?;
        self.declare_stats(slots).map(|()| slots)
    }

    pub fn check_lone_actor(&mut self) -> Result<()> {
        require(self.save.summary.actors == 1, "an actor's save has one actor")?;
        let (slots, mut rows) = (self.world.state.actors.len(), 0);
        self.check_actors(slots, |_| {
            rows += 1;
            Ok(())
        })?;
        self.world.check_room(rows)?;
        self.declare_stats(slots)
    }

    fn check_actors(&mut self, slots: usize, mut check_row: impl FnMut(&CheckedRow) -> Result<()>) -> Result<()> {
        let mut scored = Plane::default();
        self.save.for_each_actor(|image| {
            image.ai.iter().try_for_each(|ai| self.world.state.ai.check_image(ai, &mut scored))?;
            self.actor(image)?.rows.iter().try_for_each(&mut check_row)
        })?;
        limits::check(slots.saturating_mul(set_bits(&scored.words).count()), MAX_CELLS, "scores")
    }

    /// Declares the stats that the world lacks. It comes last, since it changes the world.
    fn declare_stats(&mut self, slots: usize) -> Result<()> {
        limits::check(self.world.tags.len() + self.stats.len(), MAX_TAGS, "tags in one world")?;
        let attributes = self.world.catalog.attributes.len() + self.stats.len();
        limits::check(attributes, MAX_ATTRIBUTES, "attributes")?;
        self.world.check_cells(slots, attributes)?;
        // In the saved order, which is the order that they are listed and announced in.
        let names = self.save.summary.attributes.iter().filter_map(|(name, _)| name.read(&self.names).ok());
        let attributes: Vec<_> = names.filter(|name| self.stats.remove(name)).map(AttributeSpec::stat).collect();
        if attributes.is_empty() {
            Ok(())
        } else {
            self.world.define(Definitions { attributes, ..Definitions::default() })
        }
    }

    pub fn actor<'image>(&mut self, image: &'image ActorImage) -> Result<CheckedActor<'image>> {
        let profile = image.profile.read(&self.names)?.non_null();
        let profile = profile.map(|name| self.world.catalog.profiles.number_of(name).map_err(needed)).transpose()?;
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
        let mut values = Vec::with_capacity(images.len() + state.attributes.len());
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
