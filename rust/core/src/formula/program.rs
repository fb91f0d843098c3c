//! A formula's compiled form: steps for a stack machine, and the arithmetic that they do.

use std::sync::Arc;

use super::{LevelCurve, MAX_NESTING};

/// Each level of nesting keeps at most two arguments and the left sides of a comparison, a sum and a product waiting.
const DEEPEST_STACK: usize = 5 * (MAX_NESTING + 1);
/// Enough for nearly every formula, and quick to clear.
const SHALLOW_STACK: usize = 8;

/// Holds `value` to the finite numbers. NaN and -0 become 0.
#[inline]
pub(super) fn finite(value: f64) -> f64 {
    if value.is_finite() {
        value + 0.0
    } else if value.is_nan() {
        0.0
    } else {
        f64::MAX.copysign(value)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Unary {
    Negate,
    Abs,
    Floor,
    Ceil,
    Round,
    Sqrt,
}

impl Unary {
    #[inline]
    fn apply(self, x: f64) -> f64 {
        match self {
            Self::Negate => -x,
            Self::Abs => x.abs(),
            Self::Floor => libm::floor(x),
            Self::Ceil => libm::ceil(x),
            Self::Round => libm::roundeven(x),
            Self::Sqrt => libm::sqrt(x),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
    Min,
    Max,
    Pow,
}

impl Binary {
    #[inline]
    fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide if b == 0.0 => 0.0,
            Self::Divide => a / b,
            Self::Less => f64::from(a < b),
            Self::LessEqual => f64::from(a <= b),
            Self::Greater => f64::from(a > b),
            Self::GreaterEqual => f64::from(a >= b),
            Self::Equal => f64::from(a == b),
            Self::NotEqual => f64::from(a != b),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            // A negative power of zero is a division by zero.
            Self::Pow if a == 0.0 && b < 0.0 => 0.0,
            Self::Pow => libm::pow(a, b),
        }
    }
}

/// Takes its operands off the stack and leaves one value.
#[derive(Clone, Debug)]
pub(super) enum Step {
    Number(f64),
    Input(u32),
    Unary(Unary),
    Curve(Arc<LevelCurve>),
    Binary(Binary),
    Clamp,
    If,
}

impl Step {
    pub(super) fn operands(&self) -> usize {
        match self {
            Self::Number(_) | Self::Input(_) => 0,
            Self::Unary(_) | Self::Curve(_) => 1,
            Self::Binary(_) => 2,
            Self::Clamp | Self::If => 3,
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Program {
    steps: Vec<Step>,
    height: usize,
    greatest_height: usize,
}

impl Program {
    /// Appends `step`, working it out at once if all its operands are numbers.
    pub(super) fn push(&mut self, step: Step) {
        let operands = step.operands();
        self.height = self.height + 1 - operands;
        self.greatest_height = self.greatest_height.max(self.height);

        let first = self.steps.len() - operands;
        let known = operands > 0 && self.steps[first..].iter().all(|step| matches!(step, Step::Number(_)));
        self.steps.push(step);
        if known {
            let value = run::<SHALLOW_STACK>(&self.steps[first..], |_| 0.0);
            self.steps.truncate(first);
            self.steps.push(Step::Number(value));
        }
    }

    pub(super) fn as_constant(&self) -> Option<f64> {
        match self.steps[..] {
            [Step::Number(value)] => Some(value),
            _ => None,
        }
    }

    #[inline(never)]
    pub(super) fn run(&self, input: impl FnMut(u32) -> f64) -> f64 {
        if self.greatest_height <= SHALLOW_STACK {
            run::<SHALLOW_STACK>(&self.steps, input)
        } else {
            run::<DEEPEST_STACK>(&self.steps, input)
        }
    }
}

fn run<const STACK: usize>(steps: &[Step], mut input: impl FnMut(u32) -> f64) -> f64 {
    // The top of the stack stays in a register; `below` holds the rest.
    let (mut top, mut below, mut height) = (0.0, [0.0; STACK], 0);
    for step in steps {
        top = finite(match step {
            Step::Number(value) => {
                (below[height], height) = (top, height + 1);
                *value
            }
            Step::Input(index) => {
                (below[height], height) = (top, height + 1);
                input(*index)
            }
            Step::Unary(operator) => operator.apply(top),
            Step::Curve(curve) => curve.evaluate(top),
            Step::Binary(operator) => {
                height -= 1;
                operator.apply(below[height], top)
            }
            Step::Clamp => {
                height -= 2;
                below[height].min(top).max(below[height + 1])
            }
            Step::If => {
                height -= 2;
                if below[height] != 0.0 { below[height + 1] } else { top }
            }
        });
    }
    top
}
