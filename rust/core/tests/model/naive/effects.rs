//! Applying, stacking and removing effects.

use super::attributes::stacked;
use super::tags::any_match;
use super::time::Beat;
use super::{Cause, Id, Model};
use crate::action::AdHoc;
use crate::formula::{Formula, Input};
use crate::rules::{Effect, Modifier, Name, Requirement, Stacking, Time};
use attune_core::{EventKinds, Op, Outcome, Refresh, StackExpiry, StackOwner, TagSet};
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Clone)]
pub struct Running {
    pub serial: usize,
    pub definition: Rc<Effect>,
    pub cause: Cause,
    captured: BTreeMap<Input, f64>,
    /// By lasting modifier, for one stack.
    magnitudes: Vec<f64>,
    /// The tick on which each stack's timer runs out, or `u64::MAX`. They are all the same unless each has its own.
    pub ends: Vec<u64>,
    pub duration: u64,
    pub beat: Option<Beat>,
    pub suspended: bool,
    /// By modifier: what a pool's cap took of it.
    pub forfeited: BTreeMap<usize, f64>,
    /// By proc: when it may next fire.
    pub ready: BTreeMap<usize, u64>,
}

impl Running {
    pub fn answers(&self, query: Name) -> bool {
        any_match(&self.definition.tags, &[query]) || any_match(&self.definition.granted_tags, &[query])
    }

    pub fn expiry(&self) -> StackExpiry {
        self.definition.stacking.as_ref().map(|stacking| stacking.expiry).unwrap_or_default()
    }

    /// What a lasting modifier counts for, before and after its forfeits.
    pub fn lasting_amount(&self, index: usize) -> (f64, f64) {
        let modifier = &self.definition.modifiers[index];
        let scales = self.definition.stacking.as_ref().is_none_or(|stacking| stacking.scale_modifiers);
        let whole =
            stacked(modifier.op, self.magnitudes[index], if scales { self.times(&modifier.magnitude) } else { 1 });
        let forfeited = self.forfeited.get(&index).map_or(0.0, |part| part.clamp(whole.min(0.0), whole.max(0.0)));
        (whole, whole - forfeited)
    }

    /// How many times a magnitude counts.
    fn times(&self, formula: &Formula) -> usize {
        if formula.inputs().contains(&Input::Stacks) { 1 } else { self.ends.len() }
    }

    fn shares_a_stack(&self, definition: &Effect, source: Option<Id>) -> bool {
        let key = |effect: &Effect| effect.stacking.as_ref().map(|it| (it.group.or(effect.name), it.id));
        let per_source = definition.stacking.as_ref().is_some_and(|stacking| stacking.per == StackOwner::Source);
        key(definition).is_some()
            && key(definition) == key(&self.definition)
            && (!per_source || self.cause.source == source)
    }
}

fn inputs_of(effect: &Effect) -> Vec<Input> {
    let magnitudes = effect.modifiers.iter().map(|modifier| &modifier.magnitude);
    magnitudes.chain(effect.damage.iter().map(|hit| &hit.amount)).flat_map(Formula::inputs).collect()
}

impl Model {
    pub(super) fn effects_on(&self, id: Id) -> impl Iterator<Item = &Running> {
        self.running.iter().filter(move |effect| effect.cause.target == id)
    }

    pub(super) fn find(&self, serial: usize) -> Option<&Running> {
        self.running.iter().find(|effect| effect.serial == serial)
    }

    pub(super) fn effect(&mut self, serial: usize) -> &mut Running {
        self.running.iter_mut().find(|effect| effect.serial == serial).unwrap()
    }

    fn capture(&self, definition: &Effect, cause: Cause) -> BTreeMap<Input, f64> {
        inputs_of(definition).into_iter().map(|input| (input, self.read(input, cause))).collect()
    }

    fn read_for(&self, effect: &Running, input: Input) -> f64 {
        let source_lives = effect.cause.source.is_some_and(|source| self.actors[source].alive);
        match input {
            Input::Stacks => effect.ends.len() as f64,
            Input::Potency | Input::Amount => effect.captured.get(&input).copied().unwrap_or(0.0),
            Input::Target { live: true, .. } => self.read(input, effect.cause),
            Input::Source { live: true, .. } if source_lives => self.read(input, effect.cause),
            _ => effect.captured.get(&input).copied().unwrap_or_else(|| self.read(input, effect.cause)),
        }
    }

    fn magnitude(&self, effect: &Running, formula: &Formula) -> f64 {
        formula.evaluate(&self.rules.curves[0], &|input| self.read_for(effect, input))
    }

    /// Works out the lasting modifiers whose formulas read something that `moved` accepts.
    fn rework(&mut self, serial: usize, moved: impl Fn(&[Input]) -> bool) {
        let mut effect = self.effect(serial).clone();
        let definition = effect.definition.clone();
        effect.magnitudes.resize(definition.lasting_modifiers().len(), 0.0);
        for (index, modifier) in definition.lasting_modifiers().iter().enumerate() {
            if moved(&modifier.magnitude.inputs()) {
                let new = self.magnitude(&effect, &modifier.magnitude);
                if std::mem::replace(&mut effect.magnitudes[index], new) * new <= 0.0 {
                    effect.forfeited.remove(&index);
                }
            }
        }
        *self.effect(serial) = effect;
    }

    pub(super) fn follow_input(&mut self, id: Id, attribute: Name) {
        let is_live =
            |input: &Input| matches!(input, Input::Target { live: true, .. } | Input::Source { live: true, .. });
        let wanted = [Input::Target { attribute, live: true }, Input::Source { attribute, live: true }];
        for Running { serial, cause, definition, .. } in self.running.clone() {
            let inputs: Vec<_> = definition.lasting_modifiers().iter().flat_map(|it| it.magnitude.inputs()).collect();
            let follows_source = inputs.iter().any(|input| matches!(input, Input::Source { live: true, .. }));
            let concerned = cause.target == id || cause.source == Some(id) && follows_source;
            if concerned && wanted.iter().any(|input| inputs.contains(input)) {
                self.rework(serial, |inputs| inputs.iter().any(is_live));
                self.settle(cause.target);
            }
        }
    }

    fn recapture(&mut self, serial: usize) {
        let effect = self.find(serial).unwrap();
        let values = inputs_of(&effect.definition).into_iter().map(|input| (input, self.read_for(effect, input)));
        self.effect(serial).captured = values.collect();
    }

    pub(super) fn keep_last_values(&mut self, source: Id) {
        self.running
            .clone()
            .iter()
            .filter(|it| it.cause.source == Some(source))
            .for_each(|it| self.recapture(it.serial));
    }

    pub(super) fn follow_new_effects(&mut self, id: Id) {
        for Running { serial, definition: old, .. } in self.effects_on(id).cloned().collect::<Vec<_>>() {
            let Some(new) = old.name.map(|name| self.rules.effect(name)) else { continue };
            let aim =
                |effect: &Effect, index: usize| effect.modifiers.get(index).map(|it| (it.attribute, it.op, it.field));
            self.effect(serial).forfeited.retain(|&index, _| aim(&old, index) == aim(&new, index));
            self.effect(serial).definition = new;
            self.recapture(serial);
            self.rework(serial, |_| true);
            self.announce_tags(id);
            self.follow_ongoing(serial);
            self.settle(id);
        }
    }

    pub(super) fn follow_ongoing(&mut self, serial: usize) {
        let Some(Running { cause, definition, .. }) = self.find(serial).cloned() else { return };
        self.effect(serial).suspended = !self.satisfies(Some(cause.target), &definition.ongoing);
        self.announce_tags(cause.target);
    }

    pub(super) fn apply_ad_hoc(&mut self, id: Id, effect: &AdHoc) -> Outcome {
        if self.is_immune(id, effect.asset_tag.as_slice()) {
            return Outcome::Immune;
        }
        let AdHoc { op, field, refresh, stack_limit: limit, .. } = *effect;
        let modifier =
            |attribute| Modifier { attribute, op, field, magnitude: Formula::Number(effect.magnitude), group: None };
        let granted = |set| effect.grant.iter().filter(|grant| grant.0 == set).map(|grant| grant.1).collect();
        let stacking =
            Stacking { limit, refresh, scale_modifiers: true, id: Some(effect.stack_id), ..Stacking::default() };
        let definition = Effect {
            duration: Some(effect.ticks.map_or(Time::Infinite, |ticks| Time::Ticks(Formula::Number(ticks as f64)))),
            modifiers: effect.attribute.map(modifier).into_iter().collect(),
            ongoing: Requirement { conditions: effect.ongoing.clone(), ..Requirement::default() },
            granted_tags: granted(TagSet::Status),
            cues: granted(TagSet::Cue),
            granted_immunities: granted(TagSet::Immunity),
            granted_abilities: granted(TagSet::Ability),
            stacking: (limit > 0).then_some(stacking),
            ..Effect::default()
        };
        self.apply(Rc::new(definition), Cause::new(None, id))
    }

    pub(super) fn apply(&mut self, definition: Rc<Effect>, cause: Cause) -> Outcome {
        let id = cause.target;
        let immune = self.is_immune(id, &definition.tags).then_some(Outcome::Immune);
        if let Some(refusal) = self.refusal(id, &definition.requires).or(immune) {
            self.fire_cue(id, definition.blocked_cue.filter(|_| refusal != Outcome::MissingTags), 0.0);
            return refusal;
        }
        if !self.is_lucky(definition.chance.as_ref(), cause) {
            return Outcome::Chance;
        }
        let duration = self.ticks(definition.duration.as_ref().unwrap(), cause).unwrap_or(u64::MAX);
        let new = Running {
            serial: self.serials.next().unwrap(),
            captured: self.capture(&definition, cause),
            magnitudes: vec![],
            ends: vec![self.now.saturating_add(duration)],
            duration,
            beat: definition.period.map(|period| Beat::new(self.now, period)),
            suspended: !self.satisfies(Some(id), &definition.ongoing),
            forfeited: BTreeMap::new(),
            ready: BTreeMap::new(),
            definition: definition.clone(),
            cause,
        };
        let stack =
            self.effects_on(id).find(|effect| effect.shares_a_stack(&definition, cause.source)).map(|it| it.serial);
        let serial = stack.unwrap_or(new.serial);
        let mut cue_value = 0.0;
        if definition.is_instant() {
            cue_value = self.land(&new);
            definition.cues.iter().for_each(|&cue| self.fire_cue(id, Some(cue), cue_value));
        } else if stack.is_some() {
            self.join(serial, new);
        } else {
            self.running.push(new);
            self.rework(serial, |_| true);
            self.settle(id);
            self.announce_tags(id);
            self.tell(id, EventKinds::EFFECT_CHANGED, definition.name).change(0.0, 1.0);
        }
        definition.burst_cues.iter().for_each(|&cue| self.fire_cue(id, Some(cue), cue_value));
        if self.find(serial).is_some_and(|effect| effect.definition.tick_on_application) {
            self.pulse(serial);
        }
        self.remove_where(id, 0, |other| {
            other.serial != serial && definition.removes.iter().any(|tag| other.answers(tag))
        });
        if stack.is_some() { Outcome::Stacked } else { Outcome::Applied }
    }

    fn join(&mut self, serial: usize, new: Running) {
        let (policy, now) = (new.definition.stacking.as_ref().unwrap(), self.now);
        let captured = self.capture(&self.find(serial).unwrap().definition, new.cause);
        let effect = self.effect(serial);
        let (old, end) = (effect.ends.len(), new.ends[0]);
        let (full, stacks) = (old >= policy.limit as usize, (old + 1).min(policy.limit as usize));
        if effect.expiry() == StackExpiry::OwnTimers {
            effect.ends.push(end);
            effect.ends.sort();
            effect.ends.drain(..old + 1 - stacks);
        } else {
            let end = match policy.refresh {
                Refresh::Duration => end,
                Refresh::KeepLongest => end.max(effect.ends[0]),
                Refresh::KeepExisting => effect.ends[0],
            };
            effect.ends = vec![end; stacks];
        }
        if policy.reset_period {
            effect.beat = effect.definition.period.map(|period| Beat::new(now, period));
        }
        (effect.cause, effect.captured, effect.duration) = (new.cause, captured, new.duration);
        self.announce_stacks(serial, old);
        self.rework(serial, |_| true);
        self.settle(new.cause.target);
        if full {
            self.follow_up(policy.on_overflow, new.cause);
        }
    }

    fn announce_stacks(&mut self, serial: usize, old: usize) {
        let Running { definition, cause, ends, suspended, .. } = self.effect(serial).clone();
        self.tell(cause.target, EventKinds::EFFECT_CHANGED, definition.name).change(old as f64, ends.len() as f64);
        for &cue in definition.cues.iter().filter(|_| definition.name.is_some() && !suspended && !ends.is_empty()) {
            self.tell(cause.target, EventKinds::TAG_UPDATED, Some(cue)).value = ends.len() as f64;
        }
    }

    /// An instant's work, or a periodic tick's. Gives the number that an instant's cues carry.
    fn land(&mut self, effect: &Running) -> f64 {
        let Effect { modifiers, damage, .. } = &*effect.definition;
        let amount = |op, formula| stacked(op, self.magnitude(effect, formula), effect.times(formula));
        let mut numbers: Vec<f64> = modifiers.iter().map(|modifier| amount(modifier.op, &modifier.magnitude)).collect();
        let hits: Vec<f64> = damage.iter().map(|hit| amount(Op::Add, &hit.amount)).collect();
        for (modifier, &magnitude) in modifiers.iter().zip(&numbers) {
            self.instant(effect.cause.target, modifier.attribute, modifier.op, magnitude);
        }
        for (hit, amount) in damage.iter().zip(hits) {
            numbers.push(-self.hit(Cause { amount, ..effect.cause }, &hit.tags, false).dealt);
        }
        numbers.first().copied().unwrap_or(0.0)
    }

    pub(super) fn pulse(&mut self, serial: usize) {
        if let Some(effect) = self.find(serial).filter(|effect| !effect.suspended).cloned() {
            self.land(&effect);
        }
    }

    /// Takes off the stacks that would end first. Values are the caller's to settle.
    pub(super) fn take_stacks(&mut self, serial: usize, stacks: usize) {
        let effect = self.effect(serial);
        let (id, old) = (effect.cause.target, effect.ends.len());
        effect.ends.drain(..stacks.min(old));
        self.announce_stacks(serial, old);
        self.rework(serial, |inputs| inputs.contains(&Input::Stacks));
        self.running.retain(|effect| !effect.ends.is_empty());
        self.announce_tags(id);
    }

    pub(super) fn remove_where(&mut self, id: Id, stacks: u32, chosen: impl Fn(&Running) -> bool) -> usize {
        let serials: Vec<_> = self.effects_on(id).filter(|effect| chosen(effect)).map(|effect| effect.serial).collect();
        for &serial in &serials {
            self.take_stacks(serial, if stacks == 0 { usize::MAX } else { stacks as usize });
        }
        self.settle(id);
        serials.len()
    }
}
