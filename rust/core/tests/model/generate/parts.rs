//! Numbers, formulas, times and requirements.

use super::{ATTRIBUTES, Dice, Reach, STATUSES};
use crate::formula::{Formula, Input};
use crate::rules::{Condition, Name, Period, Requirement, Time};
use attune_core::{Field, Logic, Match, Op, Refresh, Test};

const AWKWARD: &[f64] = &[0.1, -0.3, 1.0 / 3.0, 1e-40, 16_777_217.0, -4e9, 9.1e15, 3e38, 1e300, -1e300];

/// What any formula about two actors may read.
pub fn common_inputs(more: &[Input]) -> Vec<Input> {
    let read = |&attribute| [Input::Target { attribute, live: false }, Input::Source { attribute, live: false }];
    ATTRIBUTES.iter().flat_map(read).chain([Input::Level]).chain(more.repeat(3)).collect()
}

pub fn live_inputs(attributes: &[Name]) -> impl Iterator<Item = Input> {
    let read = |&attribute| [Input::Target { attribute, live: true }, Input::Source { attribute, live: true }];
    attributes.iter().flat_map(read)
}

impl Dice {
    /// Mostly numbers whose sums and products are exact, so that their order does not matter.
    fn number(&mut self, usual: &[f64]) -> f64 {
        self.maybe_one(self.from(Reach::Wild, 15), AWKWARD).unwrap_or_else(|| self.pick(usual))
    }

    pub fn value(&mut self) -> f64 {
        self.number(&[-20.0, 0.0, 1.0, 2.5, 10.0, 25.0, 40.0, 50.0, 75.0, 100.0, 150.0, 400.0])
    }

    pub fn op(&mut self) -> Op {
        self.pick(&[Op::Add, Op::Add, Op::Add, Op::Add, Op::Multiply, Op::Multiply, Op::AddPercent, Op::Override])
    }

    pub fn modified_field(&mut self) -> Field {
        self.pick(&[Field::Current, Field::Current, Field::Current, Field::Current, Field::Max, Field::Max, Field::Min])
    }

    pub fn refresh(&mut self) -> Refresh {
        self.pick(&[Refresh::Duration, Refresh::KeepLongest, Refresh::KeepExisting])
    }

    pub fn magnitude(&mut self, op: Op) -> f64 {
        match op {
            Op::Add => self.number(&[-150.0, -30.0, -10.0, -2.5, -1.0, 0.0, 0.5, 1.0, 5.0, 20.0, 50.0, 500.0]),
            Op::Multiply => self.number(&[-1.0, 0.0, 0.25, 0.5, 0.5, 1.0, 1.5, 2.0, 2.0]),
            Op::AddPercent => self.number(&[-0.75, -0.5, 0.25, 0.5, 1.0]),
            Op::Override => self.value(),
        }
    }

    pub fn formula(&mut self, inputs: &[Input], depth: usize) -> Formula {
        if depth == 0 || self.percent(35) {
            let number = Formula::Number(self.pick(&[-4.0, 0.0, 0.5, 1.0, 2.0, 8.0, 32.0]));
            return self.maybe_one(75, inputs).map_or(number, Formula::Read);
        }
        let [a, b, c] = std::array::from_fn(|_| self.formula(inputs, depth - 1));
        match self.below(10) {
            0 => Formula::Curve(Box::new(a)),
            1 => Formula::Call(self.pick(&["abs", "floor", "round"]), vec![a]),
            2 => Formula::Call(self.pick(&["min", "max"]), vec![a, b]),
            3 => Formula::Call(self.pick(&["clamp", "if"]), vec![a, b, c]),
            4 => Formula::Call("floor", vec![Formula::infix(a, "/", b)]),
            _ => Formula::infix(a, self.pick(&["+", "+", "-", "-", "*", "<", ">="]), b),
        }
    }

    /// The constant, or a formula that gives a multiple of `step` within `range`.
    pub fn amount(&mut self, constant: f64, inputs: &[Input], range: [f64; 2], step: f64) -> Formula {
        if !self.percent(self.from(Reach::Formulas, 50)) {
            return Formula::Number(constant);
        }
        let whole = Formula::Call("round", vec![self.formula(inputs, 2)]);
        let [low, high] = range.map(Formula::Number);
        Formula::Call("clamp", vec![Formula::infix(whole, "*", Formula::Number(step)), low, high])
    }

    /// The model does not know the dice, so its chances come out as 0 or 1.
    pub fn chance(&mut self, inputs: &[Input]) -> Option<Formula> {
        if self.percent(self.from(Reach::Wild, 30)) {
            return Some(Formula::Number(0.5));
        }
        self.maybe(self.from(Reach::Formulas, 15), |dice| {
            Formula::infix(dice.formula(inputs, 0), ">=", Formula::Number(2.0))
        })
    }

    pub fn time(&mut self, inputs: &[Input]) -> Time {
        let ticks = self.pick(&[1.0, 2.0, 3.0, 4.0, 6.0, 9.0, 20.0]);
        if self.percent(75) {
            Time::Ticks(self.amount(ticks, inputs, [0.0, 12.0], 1.0))
        } else {
            Time::Seconds(self.amount(ticks / 5.0, inputs, [0.0, 3.0], 0.2))
        }
    }

    pub fn period(&mut self) -> Period {
        Period { ticks: self.pick(&[0.5, 1.0, 1.0, 1.25, 1.5, 2.0, 2.0, 3.0]) }
    }

    pub fn conditions(&mut self, chance: usize) -> Vec<Condition> {
        self.some(chance, |dice| {
            let test = match dice.below(10) {
                0..4 => Test::NotExists,
                4..7 => Test::Exists,
                _ => Test::try_from(2 + dice.below(9) as u32).unwrap(),
            };
            let relates = matches!(test, Test::IsMemberOf | Test::IsParentOf | Test::IsExactly);
            let counts = !relates && !matches!(test, Test::Exists | Test::NotExists);
            Condition {
                tag: dice.pick(STATUSES),
                test,
                matching: dice.pick(&[Match::Exact, Match::Hierarchical]),
                logic: dice.pick(&[Logic::And, Logic::Or, Logic::Xor]),
                compare_tag: dice.maybe_one(100 * usize::from(relates) + 30 * usize::from(counts), STATUSES),
                compare_value: dice.below(3) as f64,
            }
        })
    }

    pub fn requirement(&mut self, chance: usize) -> Requirement {
        let requirement = self.maybe(chance, |dice| Requirement {
            all: dice.names(20, STATUSES),
            any: dice.names(20, STATUSES),
            none: dice.names(50, STATUSES),
            conditions: dice.conditions(30),
        });
        // A definition may not hold the parts of a condition that are never read.
        let mut requirement = requirement.unwrap_or_default();
        requirement.conditions.last_mut().into_iter().for_each(|last| last.logic = Logic::And);
        for condition in &mut requirement.conditions {
            if condition.compare_tag.is_some() || matches!(condition.test, Test::Exists | Test::NotExists) {
                condition.compare_value = 0.0;
            }
        }
        requirement
    }
}
