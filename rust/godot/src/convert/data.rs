//! Dictionaries and arrays from scripts, read as the JSON that they look like.

use super::names;
use crate::reply::{invalid_argument, within};
use attune_core::limits::{self, MAX_LIST};
use attune_core::{Condition, Result, Tag};
use godot::meta::GodotImmutable;
use godot::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::{Number, Value};

/// A dictionary can hold itself, or hold another many times over.
const MAX_DEPTH: usize = 32;
const MAX_VALUES: usize = 1 << 22;

/// Any dictionary, typed or not.
#[derive(Clone, Debug, GodotConvert)]
#[godot(transparent)]
pub struct Dict(AnyDictionary);

/// Any array, typed or not, as a parameter that may be left out.
#[derive(Clone, Debug, PartialEq, GodotConvert, Var, Export)]
#[godot(transparent)]
pub struct List(pub AnyArray);

impl Default for List {
    fn default() -> Self {
        Self(VarArray::new().upcast_any_array())
    }
}

// SAFETY: a default value goes only to this crate's methods, which never change it or hand it on.
unsafe impl GodotImmutable for List {}

impl Dict {
    pub fn entries<T>(&self, entry: impl Fn(Tag, f64) -> T) -> Result<Vec<T>> {
        limits::check(self.0.len(), MAX_LIST, "values")?;
        let read = |(key, value): (Variant, Variant)| match (key.try_to_relaxed(), number(&value)) {
            (Ok(name), Some(value)) => Ok(entry(names::tag(&name)?, value)),
            _ => Err(invalid_argument(format_args!("expected a name and a number, but got {key}: {value}"))),
        };
        if self.0.is_empty() { Ok(Vec::new()) } else { self.0.iter_shared().map(read).collect() }
    }
}

impl List {
    /// Reads each item, and says which one is wrong.
    pub fn read<T>(&self, what: &str, read: impl Fn(&Variant) -> Result<T>) -> Result<Vec<T>> {
        limits::check(self.0.len(), MAX_LIST, what)?;
        let place = |index, error| within(format_args!("{what}[{index}]"), error);
        self.0.iter_shared().enumerate().map(|(index, item)| read(&item).map_err(|error| place(index, error))).collect()
    }

    pub fn tags(&self, what: &str) -> Result<Vec<Tag>> {
        let refuse = |item: &Variant| invalid_argument(format_args!("{item} is not a name"));
        self.read(what, |item| names::tag(&item.try_to_relaxed().map_err(|_| refuse(item))?))
    }

    /// Each is a tag to hold exactly, or a dictionary shaped like a condition in a definitions file.
    pub fn conditions(&self) -> Result<Vec<Condition>> {
        self.read("conditions", |item| match item.get_type() {
            VariantType::STRING_NAME => Ok(Condition::has(names::tag(&item.to())?)),
            VariantType::STRING => Ok(Condition::has(names::tag(&(&item.stringify()).into())?)),
            _ => parse(item),
        })
    }
}

pub fn number(value: &Variant) -> Option<f64> {
    value.try_to::<f64>().or_else(|_| value.try_to::<i64>().map(|whole| whole as f64)).ok()
}

pub fn parse<T: DeserializeOwned>(data: &Variant) -> Result<T> {
    serde_path_to_error::deserialize(to_json(data, 0, &mut 0)?).map_err(invalid_argument)
}

fn to_json(data: &Variant, depth: usize, count: &mut usize) -> Result<Value> {
    *count += 1;
    limits::check(depth, MAX_DEPTH, "levels of nesting")?;
    limits::check(*count, MAX_VALUES, "values")?;
    let mut inner = |item: &Variant| to_json(item, depth + 1, count);
    Ok(match data.get_type() {
        VariantType::NIL => Value::Null,
        VariantType::BOOL => data.to::<bool>().into(),
        VariantType::INT => data.to::<i64>().into(),
        VariantType::FLOAT => float_to_json(data.to())?,
        VariantType::STRING | VariantType::STRING_NAME => data.stringify().to_string().into(),
        VariantType::DICTIONARY => {
            let entry = |(key, value): (Variant, Variant)| Ok((key.stringify().to_string(), inner(&value)?));
            Value::Object(data.to::<AnyDictionary>().iter_shared().map(entry).collect::<Result<_>>()?)
        }
        other => {
            let refuse = |_| invalid_argument(format_args!("a value of type {other:?} has no JSON form"));
            let items = data.try_to_relaxed::<AnyArray>().map_err(refuse)?;
            Value::Array(items.iter_shared().map(|item| inner(&item)).collect::<Result<_>>()?)
        }
    })
}

/// Godot's JSON parser makes every number a float, so a whole one has to pass for an integer.
fn float_to_json(value: f64) -> Result<Value> {
    if value.fract() == 0.0 && value.abs() <= (1u64 << f64::MANTISSA_DIGITS) as f64 {
        return Ok((value as i64).into());
    }
    Number::from_f64(value)
        .map(Value::Number)
        .ok_or_else(|| invalid_argument(format_args!("{value} is not a finite number")))
}
