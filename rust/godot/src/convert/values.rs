//! The `values` that formulas read: a dictionary of numbers, or null.
//!
//! A call that gdext converts builds each default anew, so an empty dictionary would cost an allocation each time.

use super::data::Dict;
use crate::reply::invalid_argument;
use attune_core::{NamedValue, Result};
use godot::meta::GodotImmutable;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;

#[derive(Clone, Debug)]
pub struct NamedValues(Option<Variant>);

impl NamedValues {
    pub const NONE: Self = Self(None);

    #[inline]
    pub fn read(&self) -> Result<Vec<NamedValue>> {
        let Some(given) = &self.0 else { return Ok(Vec::new()) };
        let refuse = |_| invalid_argument(format_args!("values must be a Dictionary of numbers, but is {given}"));
        given.try_to::<Dict>().map_err(refuse)?.entries(|name, value| NamedValue { name, value })
    }
}

// SAFETY: the only default value is `NONE`, which has nothing to change.
unsafe impl GodotImmutable for NamedValues {}

impl GodotConvert for NamedValues {
    type Via = Variant;

    fn godot_shape() -> GodotShape {
        Variant::godot_shape()
    }
}

impl ToGodot for NamedValues {
    type Pass = ByValue;

    fn to_godot(&self) -> Variant {
        self.0.clone().unwrap_or_default()
    }

    fn to_variant(&self) -> Variant {
        self.to_godot()
    }
}

impl FromGodot for NamedValues {
    fn try_from_godot(given: Variant) -> std::result::Result<Self, ConvertError> {
        Ok(Self(Some(given).filter(|given| !given.is_nil())))
    }
}
