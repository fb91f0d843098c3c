//! A first pass over a file that keeps nothing, so that a list past its limit is refused before it takes any memory.

use crate::limits::{self, MAX_DEFINITIONS, MAX_LIST};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use std::fmt;

/// Any JSON value, this deep in the file, whose lists and objects are within their limits.
#[derive(Clone, Copy)]
pub(super) struct Bounded {
    depth: usize,
}

impl Bounded {
    /// Reads entries until `next` finds no more.
    fn count<E: Error>(self, mut next: impl FnMut(Self) -> Result<bool, E>) -> Result<Self, E> {
        let limit = if self.depth == 1 { MAX_DEFINITIONS } else { MAX_LIST };
        let mut count = 0;
        while next(Self { depth: self.depth + 1 })? {
            count += 1;
            limits::check(count, limit, "entries").map_err(E::custom)?;
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for Bounded {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self { depth: 0 })
    }
}

impl<'de> DeserializeSeed<'de> for Bounded {
    type Value = Self;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! accept {
    ($($visit:ident($($type:ty)?)),*) => {$(
        fn $visit<E>(self $(, _: $type)?) -> Result<Self, E> {
            Ok(self)
        }
    )*};
}

impl<'de> Visitor<'de> for Bounded {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a value")
    }

    accept!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self, A::Error> {
        self.count(|inner| Ok(list.next_element_seed(inner)?.is_some()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self, A::Error> {
        self.count(|inner| Ok(object.next_entry_seed(inner, inner)?.is_some()))
    }
}
