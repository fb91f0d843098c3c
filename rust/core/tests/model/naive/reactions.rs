//! What a write sets off, run in order once it is whole.

use super::tags::any_match;
use super::{Cause, Id, Model};
use crate::rules::Name;
use attune_core::{EventKinds, Occasion, Side, TagSet};

/// Far more than any chain that ends.
const RUNAWAY: usize = 1000;

pub enum Reaction {
    CheckTags(Id),
    Apply(Name, Cause),
    FollowInput(Id, Name),
    Procs(Occurrence),
}

pub struct Occurrence {
    occasion: Occasion,
    holder: Id,
    other: Option<Id>,
    tags: Vec<Name>,
    amount: f64,
    /// The effects that were running when it happened.
    witnesses: Vec<usize>,
}

impl Model {
    pub(super) fn react(&mut self) {
        for _ in 0..RUNAWAY * usize::from(!self.runaway) {
            match self.reactions.pop_front() {
                None => return,
                Some(Reaction::CheckTags(id)) => self.check_tags(id),
                Some(Reaction::Apply(name, cause)) => _ = self.apply(self.rules.effect(name), cause),
                Some(Reaction::FollowInput(id, attribute)) => self.follow_input(id, attribute),
                Some(Reaction::Procs(occurrence)) => self.run_procs(occurrence),
            }
        }
        self.runaway = true;
    }

    /// An effect on overflow or on expiry has the same instigator and level.
    pub(super) fn follow_up(&mut self, effect: Option<Name>, cause: Cause) {
        let cause = Cause { level: cause.level, ..Cause::new(cause.source, cause.target) };
        self.reactions.extend(effect.map(|name| Reaction::Apply(name, cause)));
    }

    pub(super) fn occasion(&mut self, holder: Id, occasion: Occasion, other: Option<Id>, tags: &[Name], amount: f64) {
        let witnesses = self.effects_on(holder).map(|effect| effect.serial).collect();
        self.reactions.push_back(Reaction::Procs(Occurrence {
            occasion,
            holder,
            other,
            tags: tags.into(),
            amount,
            witnesses,
        }));
    }

    pub(super) fn raise_event(&mut self, id: Id, event: Name, other: Option<Id>, value: f64) {
        let happening = self.tell(id, EventKinds::GAMEPLAY, Some(event));
        (happening.other, happening.value) = (other, value);
        self.occasion(id, Occasion::Event, other, &[event], value);
    }

    fn check_tags(&mut self, id: Id) {
        let casts = self
            .pending
            .iter()
            .filter(|it| it.caster == id && it.is_cast())
            .map(|cast| (cast.serial, Some(cast.ability)));
        let mut watchers: Vec<_> = self.effects_on(id).map(|effect| (effect.serial, None)).chain(casts).collect();
        watchers.sort();
        for (serial, cast) in watchers {
            self.follow_ongoing(serial);
            let held = self.held(id, TagSet::Status);
            self.cancel_where(id, |ability| Some(ability.name) == cast && any_match(&held, &ability.cancelled_by));
        }
        self.settle(id);
    }

    fn run_procs(&mut self, Occurrence { occasion, holder, other, tags, amount, witnesses }: Occurrence) {
        for effect in self.running.clone().into_iter().filter(|effect| witnesses.contains(&effect.serial)) {
            for (index, proc) in effect.definition.procs.iter().enumerate() {
                let receiver = if proc.to == Side::Owner { Some(holder) } else { other };
                let Some(receiver) = receiver.filter(|&id| self.actors[id].alive) else { continue };
                let Some(effect) = self.find(effect.serial).filter(|effect| !effect.suspended) else { continue };
                let (serial, level) = (effect.serial, effect.cause.level);
                let cause = Cause { level, amount, ..Cause::new(Some(holder), receiver) };
                if proc.on == occasion
                    && (proc.tags.is_empty() || any_match(&tags, &proc.tags))
                    && effect.ready.get(&index).is_none_or(|&ready| ready <= self.now)
                    && self.satisfies(Some(holder), &proc.requires)
                    && self.satisfies(other, &proc.other_requires)
                    && self.is_lucky(proc.chance.as_ref(), cause)
                {
                    let ready = self.now + self.wait(proc.cooldown.as_ref(), cause);
                    self.effect(serial).ready.insert(index, ready);
                    self.apply(self.rules.effect(proc.effect), cause);
                }
            }
        }
    }
}
