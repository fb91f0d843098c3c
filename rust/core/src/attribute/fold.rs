//! Combining the lasting modifiers on one actor's attribute.

use super::shape::{hold, modify, percent_factor, saturate};
use super::{Attribute, AttributeId};
use crate::effect::{Effects, Row, Term};
use crate::store::NONE;
use crate::{Field, Op};
use smallvec::SmallVec;

/// The modifiers on one field, combined in order of application.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fold {
    pub any: bool,
    add: f64,
    percent: f64,
    product: f64,
    replacement: Option<f64>,
    /// The flat modifiers that raise the value, and those that lower it.
    gains: f64,
    losses: f64,
    /// The product of the factors that shrink it.
    shrink: f64,
}

impl Fold {
    pub const EMPTY: Self = Self {
        any: false,
        add: 0.0,
        percent: 0.0,
        product: 1.0,
        replacement: None,
        gains: 0.0,
        losses: 0.0,
        shrink: 1.0,
    };

    #[inline(always)]
    fn push(&mut self, op: Op, amount: f64) {
        self.any = true;
        match op {
            Op::Add => {
                self.add = saturate(self.add + amount);
                let gain = hold(amount, 0.0, f64::MAX);
                (self.gains, self.losses) = (self.gains + gain, self.losses + (amount - gain));
            }
            Op::Multiply => {
                self.product = saturate(self.product * amount);
                self.shrink *= amount.abs().min(1.0);
            }
            Op::AddPercent => self.percent = saturate(self.percent + amount),
            Op::Override => self.replacement = Some(amount),
        }
    }

    /// The `add` and `multiply` that [`modify`] takes.
    #[inline(always)]
    pub fn parts(&self) -> (f64, f64) {
        match self.replacement {
            Some(value) => (value, f64::NAN),
            None => (self.add, saturate(self.product * percent_factor(self.percent))),
        }
    }

    pub fn apply(&self, base: f64) -> f64 {
        let (add, multiply) = self.parts();
        modify(base, add, multiply)
    }

    /// The Base that shows as `value`, unless the modifiers hide Base altogether.
    pub fn solve(&self, value: f64) -> Option<f64> {
        let (add, multiply) = self.parts();
        (multiply.abs() > 0.0).then(|| saturate(value / multiply - add))
    }

    /// How far outside its caps these modifiers can account for a pool's Base being.
    pub fn pool_base_range(&self, [min, max]: [f64; 2]) -> [f64; 2] {
        let max = max.max(min);
        let factors = [1.0, self.parts().1, self.shrink * percent_factor(self.percent).min(1.0)];
        let unscaled =
            factors.into_iter().filter(|factor| factor.abs() > 0.0).flat_map(|factor| [min / factor, max / factor]);
        let [low, high] = unscaled.fold([min, max], |[low, high], value| [low.min(value), high.max(value)]);
        [low - self.gains, high - self.losses]
    }
}

impl Attribute {
    /// Keeps what the modifiers on Current come to.
    #[inline(always)]
    pub(super) fn set_fold(&mut self, slot: usize, fold: &Fold) {
        let (add, multiply) = fold.parts();
        self.set_modifiers(slot, add, multiply);
        if !self.shape.pool && (fold.percent != 0.0 || self.percent.is_used()) {
            self.percent.set(slot, fold.percent, || self.current.len());
            self.product.set(slot, if fold.percent == 0.0 { 1.0 } else { fold.product }, || self.current.len());
        }
    }

    /// Whether [`Attribute::append`] can take this modifier. A pool, a cap or a group needs them all looked at again.
    #[inline(always)]
    pub(crate) fn can_append(&self, slot: usize, term: &Term) -> bool {
        !self.shape.pool && term.target.field == Field::Current && term.group == NONE && self.is_on(slot)
    }

    /// Takes in the newest modifier without walking the older ones. The bits are those that a walk would give.
    #[inline(always)]
    pub(super) fn append(&mut self, slot: usize, op: Op, amount: f64) {
        let (add, multiply, percent) = (self.add.get(slot), self.multiply.get(slot), self.percent.get(slot));
        let product = if percent == 0.0 { multiply } else { self.product.get(slot) };
        let mut fold = Fold { add, percent, product, replacement: multiply.is_nan().then_some(add), ..Fold::EMPTY };
        fold.push(op, amount);
        if op == Op::Add { self.set_modifiers(slot, fold.parts().0, multiply) } else { self.set_fold(slot, &fold) }
    }
}

/// A lasting modifier on one actor's attribute.
#[derive(Clone, Copy)]
pub(super) struct Contribution {
    pub row: usize,
    pub term: Term,
    /// With its stacks counted.
    pub amount: f64,
    /// A stronger one in its group counts instead.
    pub outranked: bool,
}

impl Effects {
    /// The fold for one field, over the unsuspended effects that `counts` accepts.
    #[inline(always)]
    pub(super) fn fold(
        &self,
        slot: usize,
        attribute: AttributeId,
        field: Field,
        counts: impl Fn(&Row) -> bool,
    ) -> Fold {
        let (mut fold, mut grouped) = (Fold::EMPTY, false);
        let counts = |row: &Row| !row.suspended && counts(row);
        self.for_each_term(
            slot,
            attribute,
            &counts,
            #[inline(always)]
            |_, term, amount| {
                if term.target.field == field {
                    grouped |= term.group != NONE;
                    fold.push(term.target.op, amount);
                }
            },
        );
        if grouped { self.fold_with_groups(slot, attribute, field, &counts) } else { fold }
    }

    #[inline(never)]
    fn fold_with_groups(
        &self,
        slot: usize,
        attribute: AttributeId,
        field: Field,
        counts: &dyn Fn(&Row) -> bool,
    ) -> Fold {
        let mut fold = Fold::EMPTY;
        self.for_each_contribution(slot, attribute, counts, |part| {
            if part.term.target.field == field && !part.outranked {
                fold.push(part.term.target.op, part.amount);
            }
        });
        fold
    }

    /// Takes the actor's modifiers into `folds`, by attribute, in one walk. Gives false, and folds that must
    /// not be used, if one is in a group or aims at a cap.
    pub(super) fn fold_all(&self, slot: usize, folds: &mut [Fold]) -> bool {
        let mut unusual = false;
        for index in self.of(slot) {
            self.visit_terms(
                index,
                #[inline(always)]
                |row, term| {
                    if let Some(fold) = folds.get_mut(term.target.attribute as usize).filter(|_| !row.suspended) {
                        unusual |= term.group != NONE || term.target.field != Field::Current;
                        fold.push(term.target.op, term.amount(row.stacks));
                    }
                },
            );
        }
        !unusual
    }

    /// The folds for Min and Max, if anything aims at them.
    #[inline(always)]
    pub(super) fn fold_caps(&self, slot: usize, attribute: AttributeId) -> Option<[Fold; 2]> {
        let mut any = false;
        self.for_each_term(slot, attribute, &|_| true, |_, term, _| any |= term.target.field != Field::Current);
        any.then(|| {
            [Field::Min, Field::Max].map(|field| self.fold_with_groups(slot, attribute, field, &|row| !row.suspended))
        })
    }

    #[inline(always)]
    pub(super) fn for_each_contribution(
        &self,
        slot: usize,
        attribute: AttributeId,
        counts: impl Fn(&Row) -> bool,
        mut visit: impl FnMut(Contribution),
    ) {
        let (mut winners, mut place) = (None, 0);
        self.for_each_term(slot, attribute, &counts, |row, term, amount| {
            let outranked = term.group != NONE
                && !winners.get_or_insert_with(|| self.group_winners(slot, attribute, &counts)).contains(&place);
            visit(Contribution { row, term, amount, outranked });
            place += 1;
        });
    }

    #[inline(always)]
    fn for_each_term(
        &self,
        slot: usize,
        attribute: AttributeId,
        counts: &impl Fn(&Row) -> bool,
        mut visit: impl FnMut(usize, Term, f64),
    ) {
        for index in self.of(slot) {
            self.visit_terms(
                index,
                #[inline(always)]
                |row, term| {
                    if term.target.attribute == attribute && counts(row) {
                        visit(index, term, term.amount(row.stacks));
                    }
                },
            );
        }
    }

    /// Gives up `hidden` from the flat modifiers of its sign that count towards Current, newest first.
    pub(super) fn forfeit(&mut self, slot: usize, attribute: AttributeId, hidden: f64) {
        let (sign, mut left, mut parts) = (hidden.signum(), hidden.abs(), SmallVec::<[(usize, f64); 16]>::new());
        let unsuspended = |row: &Row| !row.suspended;
        self.for_each_contribution(slot, attribute, unsuspended, |Contribution { row, term, amount, outranked }| {
            let eligible = (term.target.op, term.target.field) == (Op::Add, Field::Current) && !outranked;
            parts.push((row, if eligible { (amount * sign).max(0.0) } else { 0.0 }));
        });
        for (_, part) in parts.iter_mut().rev() {
            *part = part.min(left);
            left -= *part;
        }
        for of_one_row in parts.chunk_by(|a, b| a.0 == b.0) {
            let (terms, mut parts) = (self.detail(of_one_row[0].0).terms, of_one_row.iter());
            self.terms.update(terms, |term| {
                if term.target.attribute == attribute {
                    term.forfeit(parts.next().map_or(0.0, |(_, part)| part * sign));
                }
            });
        }
    }

    /// For each group, the place of its strongest modifier. The older wins a tie.
    #[inline(never)]
    fn group_winners(
        &self,
        slot: usize,
        attribute: AttributeId,
        counts: &impl Fn(&Row) -> bool,
    ) -> SmallVec<[usize; 8]> {
        let mut best = SmallVec::<[((u32, Op, Field), f64, usize); 8]>::new();
        let mut place = 0;
        self.for_each_term(slot, attribute, counts, |row, term, _| {
            // A forfeit must not hand the group to a weaker modifier.
            let amount = Term { forfeited: 0.0, ..term }.amount(self.rows[row].stacks);
            let group = (term.group, term.target.op, term.target.field);
            let strength = (if term.target.op == Op::Multiply { amount - 1.0 } else { amount }).abs();
            match best.iter_mut().find(|(known, ..)| *known == group) {
                Some(winner) if strength > winner.1 => *winner = (group, strength, place),
                None if term.group != NONE => best.push((group, strength, place)),
                _ => {}
            }
            place += 1;
        });
        best.into_iter().map(|(.., place)| place).collect()
    }
}
