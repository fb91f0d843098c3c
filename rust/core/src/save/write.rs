//! Describing the state by name.

use super::envelope::seal;
use super::image::*;
use crate::attribute::AttributeId;
use crate::definition::{Frame, Input};
use crate::effect::{Detail, Note, Role, Row, Target};
use crate::store::{NONE, Slots};
use crate::tag::SetKey;
use crate::wire::{Name, NameTable, Spelling, encode};
use crate::{Condition, FOREVER, Result, Tag, TagSet, World};

struct Writer<'a> {
    world: &'a World,
    names: NameTable,
    /// Whether the actor leaves its world behind.
    alone: bool,
}

impl World {
    pub(super) fn write_world(&self) -> Result<Vec<u8>> {
        let (clock, generations) =
            (&self.state.clock, |slots: &Slots| slots.generations()[..slots.high_water()].to_vec());
        let scope = Scope::World(WorldImage {
            remainder: clock.remainder.into(),
            sequence: clock.sequence,
            seed: clock.seed,
            rolls: clock.rolls,
            unreported_payloads: clock.unreported_payloads,
            unreported_expiries: clock.unreported_expiries,
            actor_generations: generations(&self.state.actors),
            row_generations: generations(&self.state.effects.slots),
        });
        self.write_save(scope, self.state.actors.iter())
    }

    pub(super) fn write_lone_actor(&self, slot: usize) -> Result<Vec<u8>> {
        self.write_save(Scope::Actor(self.actor_in(slot).to_bits()), [slot].into_iter())
    }

    fn write_save(&self, scope: Scope, slots: impl Iterator<Item = usize>) -> Result<Vec<u8>> {
        let mut writer = Writer { world: self, names: NameTable::default(), alone: matches!(scope, Scope::Actor(_)) };
        let attributes =
            self.catalog.attribute_ids().map(|id| (writer.attribute(id), self.catalog.is_stat(id))).collect();
        let (mut images, mut actors) = (Vec::new(), 0);
        for slot in slots {
            encode(&writer.actor(slot), &mut images);
            actors += 1;
        }
        let names = writer.names.tags.into_iter().map(Spelling::of).collect();
        let (tick_rate, tick) = (self.catalog.tick_rate, self.tick());
        seal(&Summary { names, tick_rate, tick, attributes, scope, actors }, &images)
    }
}

impl Writer<'_> {
    fn actor(&mut self, slot: usize) -> ActorImage {
        let World { state, catalog, tags, .. } = self.world;
        let base_keys = state.tags.held(slot).filter(|held| held.is_base()).map(|held| held.key);
        let mut base_keys: Vec<_> = base_keys.collect();
        base_keys.sort_unstable_by_key(|key| (key.set() as u8, tags.tag(key.index())));
        let profile = state.profile_of(slot).map(|number| catalog.profiles.names.all()[number as usize]);
        let ai = state.ai.image(slot);
        // Scores and choices are about the world that is being left.
        let ai = if self.alone { AiImage { variance: ai.variance, ..AiImage::default() } } else { ai };
        ActorImage {
            profile: self.names.name(profile.unwrap_or_default()),
            values: catalog.attribute_ids().filter_map(|id| self.value(slot, id)).collect(),
            base_tags: base_keys.into_iter().map(|key| self.key(key)).collect(),
            rows: state.effects.of(slot).map(|row| self.row(row)).collect(),
            watches_tags: state.effects.watches_tags(slot),
            ai: (ai != AiImage::default()).then_some(ai),
        }
    }

    fn value(&mut self, slot: usize, id: AttributeId) -> Option<ValueImage> {
        let (current, column) = (self.world.current_if_on(slot, id)?, &self.world.state.attributes[id as usize]);
        let base = column.base_of(slot);
        Some(ValueImage {
            attribute: self.attribute(id),
            base: base.into(),
            current: (current != base).then(|| current.into()),
            own_caps: column.own_caps.each_ref().map(|cap| (!cap.get(slot).is_nan()).then(|| cap.get(slot).into())),
        })
    }

    fn row(&mut self, index: usize) -> RowImage {
        let row = &self.world.state.effects.rows[index];
        let (name, suspended) = (self.world.definition_name(index), row.suspended);
        let (magnitude, definition) = (row.magnitude.into(), self.names.name(name));
        let kind = match row.role {
            Role::Simple => Kind::Simple { target: self.target(row.target), magnitude, ad_hoc: self.ad_hoc(row) },
            Role::Effect if name.is_null() => Kind::AdHoc {
                ad_hoc: self.ad_hoc(row),
                suspended,
                terms: self.terms(index),
                detail: self.detail(index),
            },
            Role::Effect => {
                let (terms, pulse) = (self.terms(index), self.pulse(index));
                Kind::Effect { definition, suspended, terms, pulse, detail: self.detail(index) }
            }
            Role::Payload => {
                let target = self.target(row.target);
                Kind::Payload { effect: definition, target, magnitude, detail: self.detail(index) }
            }
            Role::Cast => Kind::Cast { ability: definition, pulse: self.pulse(index), detail: self.detail(index) },
            Role::Recharge => Kind::Recharge { ability: definition, detail: self.detail(index) },
        };
        RowImage { slot: index as u32, end: time(row.end), stacks: row.stacks, kind }
    }

    fn ad_hoc(&mut self, row: &Row) -> AdHoc {
        AdHoc {
            stack_id: (row.stack_key != NONE).then_some(row.stack_key),
            grant: (row.grant != SetKey::NONE).then(|| self.key(row.grant)),
        }
    }

    fn terms(&mut self, row: usize) -> Vec<TermImage> {
        let world = self.world;
        let mut nominals = world.nominal_magnitudes(row);
        let terms = world.state.effects.terms_of(row).map(|term| TermImage {
            target: self.target(term.target),
            magnitude: term.magnitude.into(),
            nominal: nominals.next().unwrap_or(0.0).into(),
            forfeited: term.forfeited.into(),
            group: self.names.name(if term.group == NONE { Tag::NULL } else { world.tags.tag(term.group) }),
            scales: term.scales,
        });
        terms.collect()
    }

    fn pulse(&self, row: usize) -> Option<Pulse> {
        let Detail { origin, pulse, next_pulse, .. } = self.world.state.effects.details[row];
        ((origin, pulse, next_pulse) != (0, 0, FOREVER)).then(|| Pulse {
            origin,
            number: pulse,
            tick: time(next_pulse),
        })
    }

    fn detail(&mut self, row: usize) -> DetailImage {
        let (effects, frame) = (&self.world.state.effects, self.world.frame_of(row));
        DetailImage {
            sequence: effects.details[row].sequence,
            other: frame.source.to_bits(),
            level: frame.level.into(),
            notes: effects.notes_of(row).map(|&note| self.note(note, &frame)).collect(),
        }
    }

    fn note(&mut self, note: Note, frame: &Frame<'_>) -> NoteImage {
        match note {
            // What it reads live from its instigator stays as it is now, as when the instigator is despawned.
            Note::Captured(input, _) if self.alone => {
                NoteImage::Captured(self.input(input), self.world.read_input(input, frame).into())
            }
            Note::Captured(input, value) => NoteImage::Captured(self.input(input), value.into()),
            Note::StackEnd(tick) => NoteImage::StackEnd(time(tick)),
            Note::StackDuration(ticks) => NoteImage::StackDuration(ticks),
            Note::ProcReady(place, tick) => NoteImage::ProcReady(place, time(tick)),
            Note::Ongoing(Condition { tag, test, matching, logic, compare_tag, compare_value }) => {
                let (tag, compare_tag) = (self.names.name(tag), self.names.name(compare_tag));
                NoteImage::Ongoing { tag, test, matching, logic, compare_tag, compare_value: compare_value.into() }
            }
            Note::Cue(cue) => NoteImage::Cue(self.names.name(cue)),
        }
    }

    fn input(&mut self, input: Input) -> InputImage {
        match input {
            Input::Level => InputImage::Level,
            Input::Stacks => InputImage::Stacks,
            Input::Amount => InputImage::Amount,
            Input::Dealt => InputImage::Dealt,
            Input::Absorbed => InputImage::Absorbed,
            Input::Value(name) => InputImage::Value(self.names.name(name)),
            Input::Source { id, live } => InputImage::Source { attribute: self.attribute(id), live },
            Input::Target { id, live } => InputImage::Target { attribute: self.attribute(id), live },
        }
    }

    fn target(&mut self, Target { attribute, op, field }: Target) -> TargetImage {
        TargetImage { attribute: self.attribute(attribute), op, field }
    }

    fn key(&mut self, key: SetKey) -> (TagSet, Name) {
        (key.set(), self.names.name(self.world.tags.tag(key.index())))
    }

    fn attribute(&mut self, id: AttributeId) -> Name {
        self.names.name(self.world.catalog.attribute_name(id))
    }
}

fn time(tick: u64) -> Option<u64> {
    (tick != FOREVER).then_some(tick)
}
