//! The rows of a world, each linked to its actor and filed under its next deadline.

use super::{Detail, Note, Role, Row, Term};
use crate::schedule::Wheel;
use crate::store::{ABREAST, Chains, List, Lists, Plane, Slots, bytes, prefetch, reach};
use crate::{EffectHandle, FOREVER};
use educe::Educe;
use smallvec::SmallVec;

#[derive(Debug, Default, Educe)]
#[educe(Clone)]
pub(crate) struct Effects {
    pub slots: Slots,
    pub rows: Vec<Row>,
    /// By row, as far as the last that needed one.
    pub details: Vec<Detail>,
    pub terms: Lists<Term>,
    pub notes: Lists<Note>,
    by_actor: Chains,
    /// For each actor, the effects that read it live as their instigator.
    by_source: Chains,
    /// Actors that may have a row that a tag suspends or cancels.
    pub tag_watchers: Plane,
    pub expiries: Wheel,
    pub pulses: Wheel,
    pub payloads: Wheel,
    /// By role.
    counts: [usize; 5],
}

impl Effects {
    /// Each taken slot then needs [`Effects::place`].
    pub fn with_slots(slots: Slots) -> Self {
        Self { slots, ..Self::default() }
    }

    pub fn count(&self, role: Role) -> usize {
        self.counts[role as usize]
    }

    #[inline]
    pub fn handle(&self, row: usize) -> EffectHandle {
        EffectHandle::new(row, self.slots.generation(row))
    }

    /// The row of any role that a handle names.
    #[inline]
    pub fn find(&self, handle: EffectHandle) -> Option<usize> {
        self.slots.holds(handle.slot(), handle.generation()).then_some(handle.slot())
    }

    /// The actor's rows, in order of application.
    #[inline(always)]
    pub fn of(&self, slot: usize) -> impl Iterator<Item = usize> + Clone {
        self.by_actor.iter(slot, &self.rows)
    }

    #[inline]
    pub fn first_of(&self, slot: usize) -> Option<usize> {
        self.by_actor.first(slot)
    }

    /// The rows that read this actor live, in an order that depends on history.
    pub fn reading(&self, source: usize) -> impl Iterator<Item = usize> {
        self.by_source.iter(source, &self.details)
    }

    #[inline]
    pub fn watches_tags(&self, slot: usize) -> bool {
        self.tag_watchers.get(slot)
    }

    /// A simple row reads as having a blank one.
    #[inline]
    pub fn detail(&self, row: usize) -> &Detail {
        if self.rows[row].role == Role::Simple { &Detail::BLANK } else { &self.details[row] }
    }

    /// The row's lasting modifiers. One that a simple row does not have names no attribute.
    #[inline(always)]
    pub fn terms_of(&self, index: usize) -> impl Iterator<Item = Term> {
        let (inline, listed) = self.term_sources(index);
        inline.into_iter().chain(self.terms.iter(listed).copied())
    }

    /// [`Effects::terms_of`] for hot loops, where it takes half the time.
    #[inline(always)]
    pub fn visit_terms(&self, index: usize, mut visit: impl FnMut(&Row, Term)) {
        let (row, (inline, listed)) = (&self.rows[index], self.term_sources(index));
        if let Some(term) = inline {
            return visit(row, term);
        }
        for &term in self.terms.iter(listed) {
            visit(row, term);
        }
    }

    /// A simple row holds its one term itself. The others list theirs.
    #[inline(always)]
    fn term_sources(&self, index: usize) -> (Option<Term>, List) {
        match &self.rows[index] {
            row @ Row { role: Role::Simple, .. } => (Some(Term::ad_hoc(row.target, row.magnitude)), List::EMPTY),
            _ => (None, self.details[index].terms),
        }
    }

    #[inline(always)]
    pub fn prefetch_row(&self, index: usize) {
        prefetch(&self.rows, index);
        self.slots.prefetch(index);
    }

    #[inline(always)]
    pub fn prefetch_first_of(&self, slot: usize) {
        self.by_actor.prefetch(slot);
    }

    /// What removing the row will touch, once the row itself has come.
    #[inline(always)]
    pub fn prefetch_around(&self, index: usize) {
        let Row { actor, link, role, .. } = self.rows[index];
        if role != Role::Simple {
            prefetch(&self.details, index);
        }
        self.prefetch_first_of(actor as usize);
        link.prefetch_neighbours(&self.rows);
    }

    /// The row's first modifier, once its detail has come.
    #[inline(always)]
    pub fn prefetch_terms(&self, index: usize) {
        self.terms.prefetch(self.detail(index).terms);
    }

    /// Every row of up to [`ABREAST`] actors, and the modifiers of as many as the cache can keep.
    #[inline(always)]
    pub fn prefetch_rows_of(&self, slots: impl Iterator<Item = usize>) {
        let mut detailed = SmallVec::<[u32; 32 * ABREAST]>::new();
        self.by_actor.prefetch_abreast(slots, &self.rows, |index, row| {
            if row.role != Role::Simple && detailed.len() < detailed.inline_size() {
                prefetch(&self.details, index);
                detailed.push(index as u32);
            }
        });
        if !detailed.is_empty() {
            self.prefetch_terms_of(&detailed);
        }
    }

    #[inline(never)]
    fn prefetch_terms_of(&self, rows: &[u32]) {
        let lists = rows.iter().map(|&index| self.details[index as usize].terms);
        let mut lists: SmallVec<[List; 32 * ABREAST]> = lists.inspect(|&list| self.terms.prefetch(list)).collect();
        self.terms.prefetch_abreast(&mut lists);
    }

    /// The row that walking or lengthening the actor's chain begins with.
    #[inline(always)]
    pub fn prefetch_chain(&self, slot: usize) {
        prefetch(&self.rows, self.by_actor.first(slot).unwrap_or(0));
    }

    pub fn notes_of(&self, row: usize) -> impl Iterator<Item = &Note> + Clone {
        self.notes.iter(self.detail(row).notes)
    }

    pub fn add_note(&mut self, row: usize, note: Note) {
        self.notes.push(&mut self.details[row].notes, note);
    }

    pub fn drop_notes(&mut self, row: usize, mut unwanted: impl FnMut(&Note) -> bool) {
        self.notes.retain(&mut self.details[row].notes, |note| !unwanted(note));
    }

    #[inline(always)]
    pub fn insert(&mut self, row: Row) -> usize {
        let index = self.slots.take_lowest();
        self.place(index, row);
        index
    }

    /// Puts a row in a slot that was taken for it.
    #[inline(always)]
    pub fn place(&mut self, index: usize, row: Row) {
        *reach(&mut self.rows, index, Row::FREE) = row;
        self.counts[row.role as usize] += 1;
        self.by_actor.append(row.actor as usize, index, &mut self.rows);
        if row.end != FOREVER {
            self.wheel_of(row.role).insert(index, row.end);
        }
    }

    #[inline(always)]
    pub fn insert_detailed(&mut self, row: Row, detail: Detail) -> usize {
        let index = self.insert(row);
        self.set_detail(index, detail);
        index
    }

    #[inline(always)]
    pub fn set_detail(&mut self, index: usize, detail: Detail) {
        *reach(&mut self.details, index, Detail::BLANK) = detail;
    }

    /// Frees the row. Its grants and modifiers are the caller's to undo.
    #[inline(always)]
    pub fn remove(&mut self, index: usize) {
        self.vacate(index);
        self.slots.release(index);
    }

    /// [`Effects::remove`], but the slot stays taken.
    #[inline(always)]
    pub fn vacate(&mut self, index: usize) {
        let Row { actor, end, role, .. } = self.rows[index];
        self.wheel_of(role).remove(index, end);
        if role != Role::Simple {
            self.clear_detail(index);
        }
        self.by_actor.remove(actor as usize, index, &mut self.rows);
        self.counts[role as usize] -= 1;
    }

    /// Makes a row its actor's last, in its own slot or a vacated one, and frozen.
    pub fn move_frozen(&mut self, from: usize, to: usize) {
        let (row, detail) = (self.rows[from], *self.detail(from));
        if row.role != Role::Simple {
            (self.details[from].terms, self.details[from].notes) = (List::EMPTY, List::EMPTY);
        }
        self.vacate(from);
        if from != to {
            self.slots.release(from);
        }
        self.place(to, Row { end: FOREVER, ..row });
        self.rows[to].end = row.end;
        if row.role != Role::Simple {
            self.set_detail(to, Detail { next_pulse: FOREVER, source_link: Detail::BLANK.source_link, ..detail });
        }
    }

    /// Takes the actor's rows off the wheels. Their timers still read, but nothing falls due: that is the server's to say.
    pub fn freeze(&mut self, slot: usize) {
        for index in self.by_actor.iter(slot, &self.rows) {
            self.expiries.remove(index, self.rows[index].end);
            self.payloads.remove(index, self.rows[index].end);
            if self.rows[index].role != Role::Simple {
                self.pulses.remove(index, std::mem::replace(&mut self.details[index].next_pulse, FOREVER));
            }
        }
    }

    /// Lets frozen rows end again.
    pub fn thaw(&mut self) {
        for index in 0..self.rows.len() {
            let Row { end, role, .. } = self.rows[index];
            if self.slots.is_taken(index) && end != FOREVER && !self.wheel_of(role).contains(index) {
                self.wheel_of(role).insert(index, end);
            }
        }
    }

    fn clear_detail(&mut self, index: usize) {
        self.unlink_source(index);
        let detail = &mut self.details[index];
        self.pulses.remove(index, detail.next_pulse);
        self.terms.clear(&mut detail.terms);
        self.notes.clear(&mut detail.notes);
        *detail = Detail::BLANK;
    }

    #[inline(always)]
    fn wheel_of(&mut self, role: Role) -> &mut Wheel {
        if role == Role::Payload { &mut self.payloads } else { &mut self.expiries }
    }

    #[inline(always)]
    pub fn set_end(&mut self, index: usize, end: u64) {
        let old = std::mem::replace(&mut self.rows[index].end, end);
        if old == end && self.expiries.contains(index) {
            return;
        }
        self.expiries.remove(index, old);
        if end != FOREVER {
            self.expiries.insert(index, end);
        }
        // A pulse that fell after the old end was dropped, and is owed again now.
        let next_pulse = self.detail(index).next_pulse;
        if next_pulse != FOREVER && next_pulse > old && !self.pulses.contains(index) {
            self.pulses.insert(index, next_pulse);
        }
    }

    #[inline(always)]
    pub fn set_next_pulse(&mut self, index: usize, tick: u64) {
        self.pulses.remove(index, std::mem::replace(&mut self.details[index].next_pulse, tick));
        if tick != FOREVER {
            self.pulses.insert(index, tick);
        }
    }

    /// The row's instigator must be alive.
    pub fn link_source(&mut self, index: usize) {
        self.by_source.append(self.details[index].other.slot(), index, &mut self.details);
    }

    #[inline(always)]
    pub fn unlink_source(&mut self, index: usize) {
        if self.details[index].source_link.is_linked() {
            self.by_source.remove(self.details[index].other.slot(), index, &mut self.details);
        }
    }

    pub fn memory_bytes(&self) -> usize {
        let wheels: usize = [&self.expiries, &self.pulses, &self.payloads].map(Wheel::memory_bytes).iter().sum();
        let lists = self.terms.memory_bytes() + self.notes.memory_bytes();
        let chains = self.by_actor.memory_bytes() + self.by_source.memory_bytes();
        self.slots.memory_bytes() + bytes(&self.rows) + bytes(&self.details) + wheels + lists + chains
    }
}
