//! Showing a column in place.

use super::column::Column;
use super::{Attribute, Values};
use crate::{Field, Result, Tag, World};

/// One of an attribute's four values for every slot, without a copy.
#[derive(Clone, Copy, Debug)]
pub struct ColumnView<'a> {
    /// By slot. Add `offset` to each.
    pub values: &'a Values,
    /// What integer elements are counted up from.
    pub offset: f64,
    /// By slot: the high half of the handle of the actor there. It is even where the slot is free.
    pub generations: &'a [u32],
    /// For an optional attribute, a bit for each slot whose actor has it.
    pub present: Option<&'a [u64]>,
    /// For a pool's Base, a bit for each slot whose value is not in `values`. [`World::get`] has it.
    pub elsewhere: Option<&'a [u64]>,
}

impl World {
    /// The Current column. Its memory moves only when the world grows, is loaded or is restored.
    pub fn view(&self, attribute: Tag) -> Result<ColumnView<'_>> {
        let attribute = &self.state.attributes[self.catalog.attribute_id(attribute)? as usize];
        Ok(self.view_column(attribute, &attribute.current))
    }

    /// [`World::view`] for any field. It makes the column if no actor has needed it yet, which changes no value but
    /// leaves the attribute's writes more to keep up.
    pub fn view_field(&mut self, attribute: Tag, field: Field) -> Result<ColumnView<'_>> {
        let id = self.catalog.attribute_id(attribute)? as usize;
        self.state.attributes[id].make_column(field);
        let attribute = &self.state.attributes[id];
        let column = match field {
            Field::Current => &None,
            Field::Min => &attribute.caps[0],
            Field::Max => &attribute.caps[1],
            Field::Base => &attribute.base,
        };
        let elsewhere = (field == Field::Base && attribute.shape.pool).then_some(&attribute.modified.words[..]);
        Ok(ColumnView { elsewhere, ..self.view_column(attribute, column.as_ref().unwrap_or(&attribute.current)) })
    }

    fn view_column<'a>(&'a self, attribute: &'a Attribute, column: &'a Column) -> ColumnView<'a> {
        ColumnView {
            values: &column.values,
            offset: column.offset,
            generations: self.state.actors.generations(),
            present: attribute.shape.optional.then_some(&attribute.present.words),
            elsewhere: None,
        }
    }
}
