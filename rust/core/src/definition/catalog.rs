//! A world's definitions, by name and by number. A definition keeps its number when it is replaced.

use super::spec::{AbilitySpec, AttributeSpec, CurveSpec, DamageStepSpec, EffectSpec, ProfileSpec};
use crate::ability::Ability;
use crate::attribute::{AttributeId, AttributeRule};
use crate::damage::DamageStep;
use crate::effect::Effect;
use crate::formula::LevelCurve;
use crate::profile::Profile;
use crate::store::Names;
use crate::{DefinitionKind, Error, ErrorKind, Occasion, Result, Tag, World};
use std::sync::Arc;

/// The definitions of one kind, each with the spec that it was compiled from.
pub(crate) struct Registry<T, S> {
    kind: &'static str,
    pub names: Names,
    items: Vec<Arc<T>>,
    pub(super) specs: Vec<Option<S>>,
}

impl<T, S> Registry<T, S> {
    fn new(kind: &'static str) -> Self {
        Self { kind, names: Names::default(), items: Vec::new(), specs: Vec::new() }
    }

    #[inline(always)]
    pub fn number_of(&self, name: Tag) -> Result<u32> {
        self.names.find(name).ok_or_else(move || unknown(self.kind, name))
    }

    #[inline(always)]
    pub fn get(&self, number: u32) -> &T {
        &self.items[number as usize]
    }

    #[inline]
    pub fn try_get(&self, number: u32) -> Option<&T> {
        self.items.get(number as usize).map(Arc::as_ref)
    }

    /// A reference that does not borrow the world.
    #[inline(always)]
    pub fn share(&self, number: u32) -> Arc<T> {
        Arc::clone(&self.items[number as usize])
    }

    /// What the definition of this name was compiled from, if there is one and it came as a spec.
    pub(super) fn spec(&self, name: Tag) -> Option<&S> {
        self.specs[self.names.find(name)? as usize].as_ref()
    }

    /// Gives the number and the old definition if it replaced one.
    pub(super) fn put(&mut self, name: Tag, item: T, spec: Option<S>) -> Option<(u32, Arc<T>)> {
        let number = self.names.add(name);
        if let Some(old) = self.items.get_mut(number as usize) {
            self.specs[number as usize] = spec;
            return Some((number, std::mem::replace(old, Arc::new(item))));
        }
        self.items.push(Arc::new(item));
        self.specs.push(spec);
        None
    }
}

pub(crate) struct Catalog {
    pub tick_rate: u32,
    /// Counts the loads that changed an existing definition. State from before such a load no longer fits.
    pub revision: u64,
    pub attribute_names: Names,
    pub attributes: Vec<AttributeRule>,
    pub(super) attribute_specs: Vec<Option<AttributeSpec>>,
    /// The attributes that a new actor must have worked out from others.
    pub with_inputs: Vec<AttributeId>,
    pub curves: Registry<LevelCurve, CurveSpec>,
    pub effects: Registry<Effect, EffectSpec>,
    pub abilities: Registry<Ability, AbilitySpec>,
    pub profiles: Registry<Profile, ProfileSpec>,
    pub pipeline: Arc<[DamageStep]>,
    pub(super) pipeline_spec: Option<Vec<DamageStepSpec>>,
    /// A bit for each occasion that some proc answers.
    pub(super) proc_occasions: u32,
    /// Whether the end of some effect or cast can set something else off.
    pub endings_react: bool,
}

impl Catalog {
    pub fn new(tick_rate: u32) -> Self {
        Self {
            tick_rate,
            revision: 0,
            attribute_names: Names::default(),
            attributes: Vec::new(),
            attribute_specs: Vec::new(),
            with_inputs: Vec::new(),
            curves: Registry::new("curve"),
            effects: Registry::new("effect"),
            abilities: Registry::new("ability"),
            profiles: Registry::new("profile"),
            pipeline: Arc::new([]),
            pipeline_spec: None,
            proc_occasions: 0,
            endings_react: false,
        }
    }

    #[inline(always)]
    pub fn find_attribute(&self, name: Tag) -> Option<AttributeId> {
        self.attribute_names.find(name).map(|number| number as AttributeId)
    }

    #[inline(always)]
    pub fn attribute_id(&self, name: Tag) -> Result<AttributeId> {
        self.find_attribute(name).ok_or_else(move || unknown("attribute", name))
    }

    /// The id of an attribute that instants may change.
    pub fn writable_attribute(&self, name: Tag) -> Result<AttributeId> {
        let id = self.attribute_id(name)?;
        self.attributes[id as usize].check_not_derived().map(|()| id)
    }

    /// Whether the attribute is just what adding it to an actor would have declared.
    pub fn is_stat(&self, id: AttributeId) -> bool {
        self.attribute_specs[id as usize] == Some(AttributeSpec::stat(self.attribute_name(id)))
    }

    pub fn attribute_ids(&self) -> std::ops::Range<AttributeId> {
        0..self.attributes.len() as AttributeId
    }

    /// The null tag for `NO_ATTRIBUTE`.
    #[inline]
    pub fn attribute_name(&self, id: AttributeId) -> Tag {
        self.attributes.get(id as usize).map_or(Tag::NULL, |rule| rule.name)
    }

    #[inline]
    pub fn has_procs_on(&self, occasion: Occasion) -> bool {
        self.proc_occasions >> occasion as u32 & 1 == 1
    }

    fn names(&self, kind: DefinitionKind) -> &Names {
        match kind {
            DefinitionKind::Attribute => &self.attribute_names,
            DefinitionKind::Effect => &self.effects.names,
            DefinitionKind::Ability => &self.abilities.names,
            DefinitionKind::Profile => &self.profiles.names,
        }
    }
}

impl AttributeSpec {
    /// What an attribute is when it is added to an actor without having been declared.
    pub(crate) fn stat(name: Tag) -> Self {
        Self { name, pool: true, optional: true, replicated: true, ..Self::default() }
    }
}

/// Whether `spec` replaces a definition that differs from it.
pub(super) fn changes<S: PartialEq>(names: &Names, specs: &[Option<S>], name: Tag, spec: &S) -> bool {
    names.find(name).is_some_and(|number| specs[number as usize].as_ref() != Some(spec))
}

#[cold]
pub(super) fn unknown(kind: &str, name: Tag) -> Error {
    Error::new(ErrorKind::UnknownName, format_args!("there is no {kind} named {name}"))
}

impl World {
    /// The names of the definitions of one kind, in the order they were first defined.
    pub fn list_definitions(&self, kind: DefinitionKind) -> &[Tag] {
        self.catalog.names(kind).all()
    }

    /// A definition's place in [`World::list_definitions`].
    pub fn find_definition(&self, kind: DefinitionKind, name: Tag) -> Option<usize> {
        self.catalog.names(kind).find(name).map(|number| number as usize)
    }
}
