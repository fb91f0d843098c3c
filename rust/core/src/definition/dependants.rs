//! The earlier definitions that a batch affects. They are compiled again with it, so they follow it or refuse it.

use super::catalog::{Catalog, changes};
use super::fault::{Checked, Fault, Step, fault};
use super::spec::Definitions;
use crate::Tag;
use crate::attribute::AttributeRule;
use rustc_hash::{FxHashMap, FxHashSet};
use std::fmt::Display;

/// Appends them to the batch's lists.
pub(super) fn add_dependants(batch: &mut Definitions, catalog: &Catalog) {
    let (curves, effects) = (&catalog.curves, &catalog.effects);
    let derived = newly_derived(batch, catalog);
    // Formulas hold their curves.
    let new_curves = batch.curves.iter().any(|spec| changes(&curves.names, &curves.specs, spec.name, spec));
    let new_parents =
        batch.effects.iter().any(|spec| effects.spec(spec.name).is_some_and(|old| old.parent != spec.parent));
    let no_pipeline = batch.damage_pipeline.as_ref().is_some_and(Vec::is_empty) && !catalog.pipeline.is_empty();
    if new_curves {
        add_unlisted(&mut batch.attributes, catalog.attribute_specs.iter().flatten(), |spec| spec.name);
    }
    if new_curves || new_parents || no_pipeline || !derived.is_empty() {
        add_unlisted(&mut batch.effects, effects.specs.iter().flatten(), |spec| spec.name);
        add_unlisted(&mut batch.abilities, catalog.abilities.specs.iter().flatten(), |spec| spec.name);
        batch.damage_pipeline = batch.damage_pipeline.take().or_else(|| catalog.pipeline_spec.clone());
    }
    if !derived.is_empty() {
        let profiles = catalog.profiles.specs.iter().flatten();
        let setters = profiles.filter(|spec| spec.values.keys().any(|name| derived.contains(name)));
        add_unlisted(&mut batch.profiles, setters, |spec| spec.name);
    }
    add_extenders(batch, catalog);
}

/// The world's attributes that the batch gives their first formula.
fn newly_derived(batch: &Definitions, catalog: &Catalog) -> FxHashSet<Tag> {
    let was_writable =
        |name| catalog.find_attribute(name).is_some_and(|id| catalog.attributes[id as usize].formula.is_none());
    batch
        .attributes
        .iter()
        .filter(|spec| spec.formula.is_some() && was_writable(spec.name))
        .map(|spec| spec.name)
        .collect()
}

/// Profiles hold their layers.
fn add_extenders(batch: &mut Definitions, Catalog { profiles, .. }: &Catalog) {
    let changed = batch.profiles.iter().filter(|spec| changes(&profiles.names, &profiles.specs, spec.name, spec));
    let mut changed: Vec<Tag> = changed.map(|spec| spec.name).collect();
    if changed.is_empty() {
        return;
    }
    let mut extenders = FxHashMap::<Tag, Vec<_>>::default();
    for spec in profiles.specs.iter().flatten() {
        spec.extends.iter().for_each(|&layer| extenders.entry(layer).or_default().push(spec));
    }
    let mut listed: FxHashSet<Tag> = batch.profiles.iter().map(|spec| spec.name).collect();
    while let Some(layer) = changed.pop() {
        for spec in extenders.remove(&layer).unwrap_or_default() {
            changed.push(spec.name);
            batch.profiles.extend(listed.insert(spec.name).then(|| spec.clone()));
        }
    }
}

fn add_unlisted<'a, S: Clone + 'a>(batch: &mut Vec<S>, known: impl Iterator<Item = &'a S>, name: impl Fn(&S) -> Tag) {
    let listed: FxHashSet<Tag> = batch.iter().map(&name).collect();
    batch.extend(known.filter(|spec| !listed.contains(&name(spec))).cloned());
}

/// A [`crate::SimpleAbility`] has no spec to compile again. `rules` are those that the batch would leave.
pub(super) fn check_simple_abilities(batch: &Definitions, catalog: &Catalog, rules: &[AttributeRule]) -> Checked<()> {
    if newly_derived(batch, catalog).is_empty() {
        return Ok(());
    }
    let replaced: FxHashSet<Tag> = batch.abilities.iter().map(|spec| spec.name).collect();
    for (number, name) in (0..).zip(catalog.abilities.names.all()).filter(|(_, name)| !replaced.contains(name)) {
        let ability = catalog.abilities.get(number);
        let changed = ability.payloads.iter().map(|payload| payload.target.attribute);
        for rule in ability.costs.iter().map(|&(id, _)| id).chain(changed).filter_map(|id| rules.get(id as usize)) {
            rule.check_not_derived().or_else(|cause| fault(broken(format_args!("ability {name}"), cause)))?;
        }
    }
    Ok(())
}

/// How much of a batch its author gave.
pub(super) struct Given {
    attributes: usize,
    effects: usize,
    abilities: usize,
    profiles: usize,
    pipeline: bool,
}

impl Given {
    pub fn of(batch: &Definitions) -> Self {
        Self {
            attributes: batch.attributes.len(),
            effects: batch.effects.len(),
            abilities: batch.abilities.len(),
            profiles: batch.profiles.len(),
            pipeline: batch.damage_pipeline.is_some(),
        }
    }

    /// A dependant has no place in the author's file, so a fault in one is given its name instead.
    pub fn name_dependant(&self, mut fault: Fault, batch: &Definitions) -> Fault {
        let [.., Step::Index(place), Step::Key(ref list)] = fault.path[..] else { return fault };
        let (kind, name) = match list.as_str() {
            "attributes" if place >= self.attributes => ("attribute", batch.attributes[place].name),
            "effects" if place >= self.effects => ("effect", batch.effects[place].name),
            "abilities" if place >= self.abilities => ("ability", batch.abilities[place].name),
            "profiles" if place >= self.profiles => ("profile", batch.profiles[place].name),
            "damage_pipeline" if !self.pipeline => return broken("pipeline", fault).into(),
            _ => return fault,
        };
        fault.path.truncate(fault.path.len() - 2);
        broken(format_args!("{kind} {name}"), fault).into()
    }
}

fn broken(definition: impl Display, cause: impl Display) -> String {
    format!("this would break the {definition} that is already loaded: {cause}")
}
