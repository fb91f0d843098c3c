//! Time: the clock, the timer wheel and the step.

mod clock;
mod spokes;
mod step;
mod wheel;

pub use clock::FOREVER;
pub(crate) use clock::{Clock, later, nearest_tick, whole_ticks};
pub use step::StepResult;
pub(crate) use wheel::Wheel;
