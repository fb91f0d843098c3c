//! Compiling attributes.

use super::scope::Place;
use super::{Compiler, optional};
use crate::Tag;
use crate::attribute::{AttributeId, AttributeRule, NO_ATTRIBUTE, Shape};
use crate::definition::fault::{At, Checked, fault, require};
use crate::definition::spec::AttributeSpec;

impl Compiler<'_> {
    pub(super) fn attribute(&mut self, spec: &AttributeSpec) -> Checked<()> {
        let (id, shape) = (self.attribute_id(spec.name)? as usize, Shape::new(spec)?);
        require(!(spec.pool && spec.formula.is_some()), "formula", "a derived attribute cannot be a pool")?;
        let rule = AttributeRule {
            replicated: spec.replicated,
            formula: optional(&spec.formula, |text| self.formula(text, Place::Attribute)).at("formula")?,
            follows: self.followed(spec.min_attribute, spec.max_attribute)?,
            ..AttributeRule::new(spec.name)
        };
        let Some(old) = self.done.shapes.get(id) else {
            self.done.shapes.push(shape);
            self.done.rules.push(rule);
            return Ok(());
        };
        let layout = |shape: &Shape| (shape.value_type, shape.storage, shape.offset(), shape.pool, shape.optional);
        if layout(old) != layout(&shape) {
            return fault(format_args!(
                "{} is already declared, and a running world cannot change its type, its width, an integral's min, pool or optional",
                spec.name
            ));
        }
        (self.done.shapes[id], self.done.rules[id]) = (shape, rule);
        Ok(())
    }

    pub(super) fn followed(&self, min: Option<Tag>, max: Option<Tag>) -> Checked<[AttributeId; 2]> {
        let id = |name: Option<Tag>| name.map_or(Ok(NO_ATTRIBUTE), |name| self.attribute_id(name));
        Ok([id(min).at("min_attribute")?, id(max).at("max_attribute")?])
    }
}
