//! Fields that serde's own readers would refuse needlessly, or take too lightly.

use crate::Tag;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};
use std::collections::BTreeMap;
use std::fmt;

/// A count, as `3` or as the `3.0` that engines and spreadsheets write.
pub(super) fn count<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    whole(f64::deserialize(deserializer)?)
}

pub(super) fn optional_count<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u32>, D::Error> {
    Option::deserialize(deserializer)?.map(whole).transpose()
}

fn whole<E: Error>(number: f64) -> Result<u32, E> {
    if f64::from(number as u32) == number {
        return Ok(number as u32);
    }
    Err(E::custom(format_args!("{number} is not a whole number from 0 to {}", u32::MAX)))
}

/// Numbers by name. A name given twice is a mistake, even in another letter case.
pub(super) fn values<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<Tag, f64>, D::Error> {
    deserializer.deserialize_map(Values)
}

struct Values;

impl<'de> Visitor<'de> for Values {
    type Value = BTreeMap<Tag, f64>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object of names and numbers")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut values = BTreeMap::new();
        while let Some((name, value)) = object.next_entry::<Tag, f64>()? {
            if values.insert(name, value).is_some() {
                return Err(Error::custom(format_args!("{name} is given twice")));
            }
        }
        Ok(values)
    }
}
