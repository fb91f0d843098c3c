//! Procs: running effects that answer what happens to their holder, in order of application.

use super::{Note, Proc};
use crate::definition::Frame;
use crate::reaction::Reaction;
use crate::{Actor, Occasion, Side, Tag, World};
use smallvec::SmallVec;

/// Something that procs may answer.
#[derive(Debug)]
pub(crate) struct Happening {
    occasion: Occasion,
    actor: Actor,
    other: Actor,
    tags: SmallVec<[Tag; 4]>,
    amount: f64,
    /// Effects that began later in the order of application did not witness it.
    sequence: u64,
}

impl World {
    #[inline(always)]
    pub(crate) fn occur(&mut self, occasion: Occasion, slot: usize, other: Actor, tags: &[Tag], amount: f64) {
        if self.catalog.has_procs_on(occasion) {
            self.queue_procs(occasion, slot, other, tags, amount);
        }
    }

    #[inline(never)]
    fn queue_procs(&mut self, occasion: Occasion, slot: usize, other: Actor, tags: &[Tag], amount: f64) {
        if self.state.effects.first_of(slot).is_some() && !self.client {
            let (actor, sequence) = (self.actor_in(slot), self.state.clock.sequence);
            let happening = Happening { occasion, actor, other, tags: tags.into(), amount, sequence };
            self.reactions.push(Reaction::Procs(happening));
        }
    }

    pub(crate) fn run_procs(&mut self, happening: &Happening) {
        let Some(slot) = self.find_actor(happening.actor) else { return };
        let listens = |world: &Self, row| {
            world.definition_of(row).is_some_and(|effect| effect.procs.iter().any(|proc| proc.on == happening.occasion))
                && world.state.effects.details[row].sequence <= happening.sequence
        };
        self.visit_rows(slot, listens, |world, row| {
            let (effect, handle) = (
                world.catalog.effects.share(world.state.effects.details[row].definition),
                world.state.effects.handle(row),
            );
            for (place, proc) in (0..).zip(&effect.procs).filter(|(_, proc)| proc.on == happening.occasion) {
                // An earlier proc may have removed the effect that holds this one.
                if world.state.effects.find(handle).is_some() {
                    world.try_proc(row, place, proc, happening);
                }
            }
        });
    }

    /// Procs have no names, so after a reload a cooldown follows the proc with the same occasion and effect.
    pub(super) fn adopt_proc_cooldowns(&mut self, row: usize, old: &[Proc], new: &[Proc]) {
        let effects = &mut self.state.effects;
        effects.notes.retain(&mut effects.details[row].notes, |note| {
            let Note::ProcReady(place, _) = note else { return true };
            let Some(was) = old.get(*place as usize) else { return false };
            let is_alike = |proc: &Proc| (proc.on, proc.effect) == (was.on, was.effect);
            let earlier = old[..*place as usize].iter().filter(|proc| is_alike(proc)).count();
            (0..).zip(new).filter(|(_, proc)| is_alike(proc)).nth(earlier).map(|(now, _)| *place = now).is_some()
        });
    }

    fn try_proc(&mut self, row: usize, place: u32, proc: &Proc, happening: &Happening) {
        let (slot, other, now) = (happening.actor.slot(), self.find_actor(happening.other), self.tick());
        let Some(receiver) = (if proc.to == Side::Owner { Some(slot) } else { other }) else { return };
        let waiting = |note: &Note| matches!(*note, Note::ProcReady(noted, ready) if noted == place && ready > now);
        let ready = !self.state.effects.rows[row].suspended
            && !self.state.effects.notes_of(row).any(waiting)
            && (proc.tags.is_empty() || self.any_falls_under(&happening.tags, &proc.tags))
            && self.unmet(slot, &proc.requires).is_none()
            && self.optional_meets(other, &proc.other_requires);
        let held = self.frame_of(row);
        let frame = Frame {
            source: happening.actor,
            level: held.level,
            amount: happening.amount,
            ..Frame::on(self.actor_in(receiver))
        };
        let own = Frame { stacks: held.stacks, ..frame };
        if !ready || !self.roll(proc.chance.as_ref(), &own) {
            return;
        }
        if let Some(cooldown) = &proc.cooldown {
            let ready = self.state.clock.after(self.ticks_of(cooldown, &own));
            self.state.effects.drop_notes(row, |note| matches!(*note, Note::ProcReady(noted, _) if noted == place));
            self.state.effects.add_note(row, Note::ProcReady(place, ready));
        }
        self.apply_numbered(receiver, proc.effect, &frame);
    }
}
