//! Formulas, derived attributes, stacking, damage, procs, richer abilities, explaining and reloading.

mod abilities;
mod damage;
mod formulas;
mod reload;
mod stacking;
#[path = "../support/mod.rs"]
mod support;
