//! Putting compiled definitions into a world, and bringing what is running in line with those that changed.

use super::catalog::changes;
use super::compile::{Compiled, compile};
use super::dependants::{Given, add_dependants, check_simple_abilities};
use super::fault::Checked;
use super::spec::Definitions;
use crate::ability::{Ability, period_of};
use crate::attribute::{Attribute, Audience};
use crate::effect::{Effect, Role};
use crate::limits::{self, MAX_DEFINITIONS};
use crate::{Result, SimpleAbility, World};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The old versions of the definitions that a batch replaced, by number.
#[derive(Default)]
struct Replaced {
    effects: FxHashMap<u32, Arc<Effect>>,
    abilities: FxHashMap<u32, Arc<Ability>>,
    /// Whether live actors' values may have to be worked out again.
    values: bool,
}

impl World {
    /// Adds definitions, or replaces those with the same names. If one is wrong, nothing changes.
    ///
    /// Running effects follow a replaced definition at once, and keep their timers and stacks.
    pub fn define(&mut self, definitions: Definitions) -> Result<()> {
        self.install(definitions)?;
        self.conclude()
    }

    /// Registers an ability, or replaces the one with its name.
    pub fn define_ability(&mut self, ability: &SimpleAbility<'_>) -> Result<()> {
        let (name, compiled) = (ability.name.required("the ability's name")?, ability.compile(&self.catalog)?);
        let names = &self.catalog.abilities.names;
        limits::check(names.all().len() + usize::from(names.find(name).is_none()), MAX_DEFINITIONS, "abilities")?;
        let old = self.catalog.abilities.put(name, compiled, None);
        let abilities = old.filter(|(number, old)| **old != *self.catalog.abilities.get(*number)).into_iter().collect();
        self.follow(&Replaced { abilities, ..Replaced::default() });
        self.conclude()
    }

    pub(super) fn install(&mut self, mut batch: Definitions) -> Checked<()> {
        let given = Given::of(&batch);
        add_dependants(&mut batch, &self.catalog);
        let compiled = compile(&batch, &self.catalog, &self.state.attributes, &mut self.tags)
            .map_err(|fault| given.name_dependant(fault, &batch))?;
        check_simple_abilities(&batch, &self.catalog, &compiled.rules)?;
        self.check_cells(self.state.actors.len(), compiled.shapes.len())?;
        let first_new = self.state.attributes.len();
        let replaced = self.commit(batch, compiled);
        // A load that changes values works all of them out at once.
        if !replaced.values {
            self.with_audience(Audience::NoTriggers, |world| world.work_out_attributes_from(first_new));
        }
        self.follow(&replaced);
        Ok(())
    }

    fn commit(&mut self, batch: Definitions, compiled: Compiled) -> Replaced {
        let (catalog, mut replaced) = (&mut self.catalog, Replaced::default());
        let mut curves_changed = false;
        for (spec, curve) in batch.curves.into_iter().zip(compiled.curves) {
            curves_changed |= changes(&catalog.curves.names, &catalog.curves.specs, spec.name, &spec);
            catalog.curves.put(spec.name, Arc::unwrap_or_clone(curve), Some(spec));
        }
        replaced.values = curves_changed;
        for spec in batch.attributes {
            replaced.values |= changes(&catalog.attribute_names, &catalog.attribute_specs, spec.name, &spec);
            let id = catalog.attribute_names.add(spec.name) as usize;
            let (shape, actors) = (compiled.shapes[id], &self.state.actors);
            match self.state.attributes.get_mut(id) {
                Some(column) if column.shape != shape => column.reshape(shape, |slot| actors.is_taken(slot)),
                Some(_) => {}
                None => {
                    self.state.attributes.push(Attribute::new(shape, actors.len()));
                    catalog.attribute_specs.push(None);
                }
            }
            catalog.attribute_specs[id] = Some(spec);
        }
        catalog.attributes = compiled.rules;
        catalog.with_inputs =
            catalog.attribute_ids().filter(|&id| catalog.attributes[id as usize].has_inputs()).collect();
        for (spec, effect) in batch.effects.into_iter().zip(compiled.effects) {
            let changed = curves_changed || changes(&catalog.effects.names, &catalog.effects.specs, spec.name, &spec);
            effect.procs.iter().for_each(|proc| catalog.proc_occasions |= 1 << proc.on as u32);
            let answers_an_end = |on| matches!(on, crate::Occasion::TagRemoved | crate::Occasion::AbilityEnded);
            catalog.endings_react |=
                effect.on_expiry.is_some() || effect.procs.iter().any(|proc| answers_an_end(proc.on));
            replaced.effects.extend(catalog.effects.put(spec.name, effect, Some(spec)).filter(|_| changed));
        }
        for (spec, ability) in batch.abilities.into_iter().zip(compiled.abilities) {
            let changed = changes(&catalog.abilities.names, &catalog.abilities.specs, spec.name, &spec);
            replaced.abilities.extend(catalog.abilities.put(spec.name, ability, Some(spec)).filter(|_| changed));
        }
        for (spec, profile) in batch.profiles.into_iter().zip(compiled.profiles) {
            replaced.values |= changes(&catalog.profiles.names, &catalog.profiles.specs, spec.name, &spec);
            catalog.profiles.put(spec.name, profile, Some(spec));
        }
        if let Some(pipeline) = compiled.pipeline {
            (catalog.pipeline, catalog.pipeline_spec) = (pipeline.into(), batch.damage_pipeline);
        }
        replaced
    }

    /// Gives live actors their values for the attributes from id `first` on, which are newer than they are.
    pub(crate) fn work_out_attributes_from(&mut self, first: usize) {
        let ids: Vec<_> = self.catalog.with_inputs.iter().copied().filter(|&id| id as usize >= first).collect();
        // A client's values are the server's to work out.
        if ids.is_empty() || self.client {
            return;
        }
        for slot in self.state.actors.iter().collect::<Vec<_>>() {
            ids.iter().for_each(|&id| self.mark_stale(slot, id));
            self.refresh_stale();
        }
    }

    /// Makes a cast follow its new definition. Its timer stays.
    fn adopt_ability(&mut self, row: usize, old: &Ability) {
        let (slot, detail) = (self.state.effects.rows[row].actor as usize, self.state.effects.details[row]);
        self.swap_grants(row, &old.grants);
        self.state.effects.tag_watchers.set(slot, true);
        if self.client {
            return;
        }
        // Counted in a shorter period, the channel's next pulses would lie in the past and land all at once.
        let period = period_of(self.catalog.abilities.get(detail.definition));
        if detail.pulse > 0 && period != period_of(old) {
            self.schedule_pulse(row, self.tick(), 1, period);
        }
        self.cancel_if_interrupted(row);
    }

    fn follow(&mut self, replaced: &Replaced) {
        self.touch_everything();
        if !replaced.values && replaced.effects.is_empty() && replaced.abilities.is_empty() {
            return;
        }
        self.catalog.revision += 1;
        // A client's values are the server's to work out.
        let recompute = replaced.values && !self.client;
        for slot in self.state.actors.iter().collect::<Vec<_>>() {
            if recompute {
                self.catalog.attribute_ids().for_each(|id| self.mark_stale(slot, id));
                self.with_audience(Audience::NoTriggers, Self::refresh_stale);
            }
            self.visit_rows(
                slot,
                |_, _| true,
                |world, row| {
                    let number = world.state.effects.detail(row).definition;
                    match (
                        world.state.effects.rows[row].role,
                        replaced.effects.get(&number),
                        replaced.abilities.get(&number),
                    ) {
                        (Role::Effect, Some(old), _) => world.adopt_definition(row, old),
                        (Role::Cast, _, Some(old)) => world.adopt_ability(row, old),
                        _ => {}
                    }
                },
            );
        }
    }
}
