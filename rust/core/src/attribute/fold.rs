//! Combining the lasting modifiers on one actor's attribute.

use super::AttributeId;
use super::shape::{modify, percent_factor, saturate};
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
                *(if amount > 0.0 { &mut self.gains } else { &mut self.losses }) += amount;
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
    /// The folds for Current, Min and Max, over the unsuspended effects that `counts` accepts.
    #[inline(always)]
    pub(super) fn fold(&self, slot: usize, attribute: AttributeId, counts: impl Fn(&Row) -> bool) -> [Fold; 3] {
        let mut folds = [Fold::EMPTY; 3];
        self.for_each_contribution(
            slot,
            attribute,
            |row| !row.suspended && counts(row),
            |part| {
                if !part.outranked {
                    folds[part.term.target.field as usize].push(part.term.target.op, part.amount);
                }
            },
        );
        folds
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
            let row = &self.rows[index];
            for term in self.terms_of(index).filter(|term| term.target.attribute == attribute && counts(row)) {
                visit(index, term, term.amount(row.stacks));
            }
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
        self.for_each_term(slot, attribute, counts, |_, term, amount| {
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
