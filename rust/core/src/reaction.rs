//! What one write causes: queued, then run in order once that write is whole, under the cascade limit.

use crate::attribute::AttributeId;
use crate::definition::Frame;
use crate::effect::Happening;
use crate::limits::{MAX_CASCADE_DEPTH, MAX_CASCADE_REACTIONS};
use crate::{Actor, EffectHandle, Error, ErrorKind, Result, World};
use smallbox::SmallBox;
use std::collections::VecDeque;

/// Large enough that no write of the C API allocates when a hook defers it.
type DeferredWrite = SmallBox<dyn FnMut(&mut World) -> Result<()> + Send, [u64; 14]>;

pub(crate) enum Reaction {
    Deferred(DeferredWrite),
    Procs(Happening),
    TagsChanged(Actor),
    InputChanged(Actor, AttributeId),
    /// An effect lost stacks, and its formulas read their number.
    Rework(EffectHandle),
    /// An effect on overflow or on expiry.
    FollowUp {
        effect: u32,
        target: Actor,
        source: Actor,
        level: f64,
    },
}

impl Reaction {
    pub fn follow_up(effect: u32, frame: &Frame<'_>) -> Self {
        Self::FollowUp { effect, target: frame.target, source: frame.source, level: frame.level }
    }
}

#[derive(Default)]
pub(crate) struct Reactions {
    /// Each with the number of reactions that led to it.
    queue: VecDeque<(u32, Reaction)>,
    /// The depth of what is queued now. It is above 0 only while reactions run.
    depth: u32,
    /// The first thing that went wrong after the present call had begun to take effect.
    fault: Option<Error>,
}

impl Reactions {
    pub fn push(&mut self, reaction: Reaction) {
        self.queue.push_back((self.depth, reaction));
    }

    /// Drops what is queued, which putting state in place must not cause.
    pub fn discard(&mut self) {
        self.queue.clear();
    }

    pub fn are_running(&self) -> bool {
        self.depth > 0
    }

    pub fn report(&mut self, error: Error) {
        self.report_with(|| error);
    }

    pub fn report_with(&mut self, error: impl FnOnce() -> Error) {
        self.fault.get_or_insert_with(error);
    }
}

impl World {
    /// Runs a write and its reactions. A client world gives `ignored` instead.
    ///
    /// `write` must check everything before it changes anything.
    #[inline(always)]
    pub(crate) fn write<T>(&mut self, ignored: T, write: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.client {
            return Ok(ignored);
        }
        let result = write(self)?;
        self.conclude().map(|()| result)
    }

    /// [`World::write`] for a batch of `count` that reports a result for each.
    pub(crate) fn write_each<T: Copy, R: FnMut(usize, T)>(
        &mut self,
        count: usize,
        ignored: T,
        report: &mut R,
        write: impl FnOnce(&mut Self, &mut R) -> Result<()>,
    ) -> Result<()> {
        if self.client {
            (0..count).for_each(|place| report(place, ignored));
        }
        self.write((), |world| write(world, report))
    }

    /// Ends a public call.
    #[inline(always)]
    pub(crate) fn conclude(&mut self) -> Result<()> {
        if self.reactions.queue.is_empty() && self.reactions.fault.is_none() { Ok(()) } else { self.react_and_report() }
    }

    fn react_and_report(&mut self) -> Result<()> {
        self.react();
        let outermost = self.reactions.depth == 0;
        self.reactions.fault.take_if(|_| outermost).map_or(Ok(()), Err)
    }

    #[inline(always)]
    pub(crate) fn react(&mut self) {
        if !self.reactions.queue.is_empty() && self.reactions.depth == 0 {
            self.run_reactions();
        }
    }

    fn run_reactions(&mut self) {
        let mut allowance = MAX_CASCADE_REACTIONS + 4 * (self.state.effects.slots.count() + self.reactions.queue.len());
        while let Some((depth, reaction)) = self.reactions.queue.pop_front() {
            allowance -= usize::from(depth > 0);
            if depth >= MAX_CASCADE_DEPTH || allowance == 0 {
                self.reactions.queue.clear();
                self.events.end_silenced();
                let cause = format_args!(
                    "procs, hooks or effects kept setting each other off, and were stopped {depth} deep (the limit is {MAX_CASCADE_DEPTH})"
                );
                self.reactions.report(Error::new(ErrorKind::CascadeLimit, cause));
                break;
            }
            self.reactions.depth = depth + 1;
            self.run_reaction(reaction);
        }
        self.reactions.depth = 0;
    }

    fn run_reaction(&mut self, reaction: Reaction) {
        match reaction {
            Reaction::Deferred(mut write) => {
                if let Err(error) = write(self) {
                    self.reactions
                        .report(Error::new(error.kind(), format_args!("a write made inside a hook failed: {error}")));
                }
            }
            Reaction::Procs(happening) => self.run_procs(&happening),
            Reaction::TagsChanged(actor) => self.find_actor(actor).into_iter().for_each(|slot| self.follow_tags(slot)),
            Reaction::InputChanged(actor, id) => {
                self.find_actor(actor).into_iter().for_each(|slot| self.follow_input(slot, id))
            }
            Reaction::Rework(effect) => self.state.effects.find(effect).into_iter().for_each(|row| self.rework(row)),
            Reaction::FollowUp { effect, target, source, level } => match (self.find_actor(target), self.check_room(1))
            {
                (Some(slot), Ok(())) => {
                    _ = self.apply_numbered(slot, effect, &Frame { source, level, ..Frame::on(target) })
                }
                (_, Err(error)) => self.reactions.report(error),
                (None, _) => {}
            },
        }
    }
}
