//! Checking specs and resolving their names, against the world's definitions and the batch's own. It changes no world.

mod ability;
mod attribute;
mod damage;
mod effect;
mod parts;
mod profile;
mod scope;

use super::catalog::{Catalog, unknown};
use super::fault::{At, Checked, fault};
use super::spec::{Definitions, RequirementSpec};
use crate::ability::Ability;
use crate::attribute::{Attribute, AttributeId, AttributeRule, Shape};
use crate::damage::DamageStep;
use crate::effect::Effect;
use crate::formula::LevelCurve;
use crate::limits::{self, MAX_ATTRIBUTES, MAX_DEFINITIONS, MAX_LIST, MAX_TAGS};
use crate::profile::Profile;
use crate::store::Names;
use crate::tag::{Requirement, SetKey, TagTable};
use crate::{Condition, Logic, Match, Tag, TagSet, Test};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The numbers that one kind's names will have once the batch is in.
pub(super) struct Numbering<'a> {
    kind: &'static str,
    known: &'a Names,
    /// For each name in the batch, its number and its place in the batch.
    batch: FxHashMap<Tag, (u32, usize)>,
}

impl<'a> Numbering<'a> {
    fn new(kind: &'static str, known: &'a Names, names: impl Iterator<Item = Tag>, limit: usize) -> Checked<Self> {
        let (mut batch, mut count) = (FxHashMap::default(), known.all().len());
        for (place, name) in names.enumerate() {
            let number = known.find(name.required("the name").at("name").at(place)?).unwrap_or_else(|| {
                count += 1;
                count as u32 - 1
            });
            if batch.insert(name, (number, place)).is_some() {
                return fault(format_args!("the {kind} {name} is defined twice")).at("name").at(place);
            }
            limits::check(count, limit, "definitions of this kind").at(place)?;
        }
        Ok(Self { kind, known, batch })
    }

    pub fn number(&self, name: Tag) -> Checked<u32> {
        let in_batch = self.batch.get(&name).map(|&(number, _)| number);
        Ok(in_batch.or_else(|| self.known.find(name)).ok_or_else(|| unknown(self.kind, name))?)
    }

    fn optional(&self, name: Option<Tag>) -> Checked<Option<u32>> {
        name.map(|name| self.number(name)).transpose()
    }

    /// The name's place in the batch.
    pub fn place(&self, name: Tag) -> Option<usize> {
        self.batch.get(&name).map(|&(_, place)| place)
    }
}

/// A batch, compiled. The lists are in the batch's order.
#[derive(Default)]
pub(super) struct Compiled {
    pub curves: Vec<Arc<LevelCurve>>,
    /// Of every attribute in the world, by id.
    pub shapes: Vec<Shape>,
    pub rules: Vec<AttributeRule>,
    pub effects: Vec<Effect>,
    pub abilities: Vec<Ability>,
    pub profiles: Vec<Profile>,
    pub pipeline: Option<Vec<DamageStep>>,
}

pub(super) struct Compiler<'a> {
    pub catalog: &'a Catalog,
    pub batch: &'a Definitions,
    tags: &'a mut TagTable,
    pub attributes: Numbering<'a>,
    curves: Numbering<'a>,
    pub effects: Numbering<'a>,
    abilities: Numbering<'a>,
    pub profiles: Numbering<'a>,
    /// How many entries the profiles so far have taken from those that they extend.
    inherited: usize,
    pub done: Compiled,
}

pub(super) fn compile(
    batch: &Definitions,
    catalog: &Catalog,
    columns: &[Attribute],
    tags: &mut TagTable,
) -> Checked<Compiled> {
    limits::check(tags.len(), MAX_TAGS, "tags in one world")?;
    macro_rules! numbering {
        ($list:ident, $kind:literal, $known:expr, $limit:expr) => {
            Numbering::new($kind, $known, batch.$list.iter().map(|spec| spec.name), $limit).at(stringify!($list))?
        };
    }
    let mut compiler = Compiler {
        catalog,
        batch,
        tags,
        attributes: numbering!(attributes, "attribute", &catalog.attribute_names, MAX_ATTRIBUTES),
        curves: numbering!(curves, "curve", &catalog.curves.names, MAX_DEFINITIONS),
        effects: numbering!(effects, "effect", &catalog.effects.names, MAX_DEFINITIONS),
        abilities: numbering!(abilities, "ability", &catalog.abilities.names, MAX_DEFINITIONS),
        profiles: numbering!(profiles, "profile", &catalog.profiles.names, MAX_DEFINITIONS),
        inherited: 0,
        done: Compiled {
            shapes: columns.iter().map(|column| column.shape).collect(),
            rules: catalog.attributes.clone(),
            ..Compiled::default()
        },
    };
    compiler.run()?;
    Ok(compiler.done)
}

impl Compiler<'_> {
    fn run(&mut self) -> Checked<()> {
        let batch = self.batch;
        self.done.curves =
            all(&batch.curves, |spec| LevelCurve::new(&spec.points).map(Arc::new).at("points")).at("curves")?;
        all(&batch.attributes, |spec| self.attribute(spec)).at("attributes")?;
        self.done.pipeline = optional(&batch.damage_pipeline, |steps| each(steps, |step| self.damage_step(step)))
            .at("damage_pipeline")?;
        self.done.effects = all(&batch.effects, |spec| self.effect(spec)).at("effects")?;
        self.done.abilities = all(&batch.abilities, |spec| self.ability(spec)).at("abilities")?;
        self.layered_profiles().at("profiles")?;
        self.link_attributes()
    }

    fn attribute_id(&self, name: Tag) -> Checked<AttributeId> {
        self.attributes.number(name).map(|number| number as AttributeId)
    }

    /// An attribute that instants may change.
    fn writable_id(&self, name: Tag) -> Checked<AttributeId> {
        let id = self.attribute_id(name)?;
        self.done.rules[id as usize].check_not_derived()?;
        Ok(id)
    }

    /// The world learns their ancestry now, so that matching them later takes no lock.
    fn tag_list(&mut self, tags: &[Tag]) -> Checked<Vec<Tag>> {
        each(tags, |&tag| self.key(TagSet::Status, tag).map(|_| tag))
    }

    fn keys(&mut self, set: TagSet, tags: &[Tag]) -> Checked<Vec<SetKey>> {
        each(tags, |&tag| self.key(set, tag))
    }

    fn key(&mut self, set: TagSet, tag: Tag) -> Checked<SetKey> {
        if set == TagSet::Ability {
            self.abilities.number(tag)?;
        }
        Ok(SetKey::new(set, self.tags.intern(tag.required("the tag")?)))
    }

    fn requirement(&mut self, spec: &RequirementSpec) -> Checked<Requirement> {
        let mut tests = |tags: &[Tag], test, logic| {
            let condition = |tag| Condition { tag, test, logic, matching: Match::Hierarchical, ..Condition::default() };
            self.tag_list(tags).map(|tags| tags.into_iter().map(condition).collect::<Vec<_>>())
        };
        Condition::check(&spec.conditions).at("conditions")?;
        parts::check_conditions(&spec.conditions).at("conditions")?;
        Ok(Requirement {
            all: tests(&spec.all, Test::Exists, Logic::And).at("all")?,
            any: tests(&spec.any, Test::Exists, Logic::Or).at("any")?,
            none: tests(&spec.none, Test::NotExists, Logic::And).at("none")?,
            conditions: spec.conditions.as_slice().into(),
        })
    }
}

/// Compiles each element, saying which one is at fault.
fn all<S, T>(specs: &[S], mut compile: impl FnMut(&S) -> Checked<T>) -> Checked<Vec<T>> {
    specs.iter().enumerate().map(|(place, spec)| compile(spec).at(place)).collect()
}

/// [`all`] for a list inside one definition.
fn each<S, T>(specs: &[S], compile: impl FnMut(&S) -> Checked<T>) -> Checked<Vec<T>> {
    limits::check(specs.len(), MAX_LIST, "entries")?;
    all(specs, compile)
}

fn optional<S, T>(spec: &Option<S>, compile: impl FnOnce(&S) -> Checked<T>) -> Checked<Option<T>> {
    spec.as_ref().map(compile).transpose()
}
