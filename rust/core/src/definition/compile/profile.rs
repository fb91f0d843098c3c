//! Compiling profiles, and flattening their layers.

use super::{Compiler, each};
use crate::attribute::{ActorRule, Trigger};
use crate::definition::fault::{At, Checked, fault};
use crate::definition::spec::{ClampSpec, ProfileSpec, TriggerSpec};
use crate::limits::{self, MAX_INHERITED_ENTRIES, MAX_LIST, MAX_TRIGGERS, finite};
use crate::profile::Profile;
use crate::{Tag, TagSet, ValueType};

impl Compiler<'_> {
    /// Compiles each of the batch's profiles after its layers, wherever they are listed.
    pub(super) fn layered_profiles(&mut self) -> Checked<()> {
        let specs = &self.batch.profiles;
        self.done.profiles.resize_with(specs.len(), Profile::default);
        let (mut begun, mut compiled) = (vec![false; specs.len()], vec![false; specs.len()]);
        let mut path = Vec::new();
        for root in 0..specs.len() {
            path.extend((!compiled[root]).then(|| (root, specs[root].extends.iter())));
            while let Some(&mut (place, ref mut layers)) = path.last_mut() {
                begun[place] = true;
                match layers.find_map(|&name| self.profiles.place(name).filter(|&layer| !compiled[layer])) {
                    Some(layer) if begun[layer] => {
                        let (name, layer) = (specs[place].name, specs[layer].name);
                        return fault(format_args!("{name} would extend itself, through {layer}"))
                            .at("extends")
                            .at(place);
                    }
                    Some(layer) => path.push((layer, specs[layer].extends.iter())),
                    None => {
                        self.done.profiles[place] = self.profile(&specs[place]).at(place)?;
                        compiled[place] = true;
                        path.pop();
                    }
                }
            }
        }
        Ok(())
    }

    fn profile(&mut self, spec: &ProfileSpec) -> Checked<Profile> {
        let mut profile = Profile::default();
        each(&spec.extends, |&name| self.inherit(&mut profile, name)).at("extends")?;
        let mut own = Profile::default();
        for (&name, &value) in &spec.values {
            let checked = self.writable_id(name).and_then(|id| Ok((id, finite(value, "the value")?)));
            let (id, value) = checked.at(name.to_string().as_str()).at("values")?;
            own.rule_mut(id).initial = Some(value);
        }
        each(&spec.clamps, |clamp| self.clamp(clamp, &mut own)).at("clamps")?;
        each(&spec.triggers, |trigger| self.trigger(trigger, &mut own)).at("triggers")?;
        own.grants.extend(self.keys(TagSet::Status, &spec.tags).at("tags")?);
        own.grants.extend(self.keys(TagSet::Immunity, &spec.immunities).at("immunities")?);
        own.grants.extend(self.keys(TagSet::Ability, &spec.abilities).at("abilities")?);
        own.effects = each(&spec.effects, |&name| self.effects.number(name)).at("effects")?;
        add_layer(&mut profile, &own)?;
        Ok(profile)
    }

    /// A few bytes of a file can ask for a copy of a large profile, so the copies have a limit of their own.
    fn inherit(&mut self, profile: &mut Profile, name: Tag) -> Checked<()> {
        let Profile { rules, grants, effects } = self.layer(name)?;
        self.inherited +=
            rules.iter().map(|rule| 1 + rule.triggers.len()).sum::<usize>() + grants.len() + effects.len();
        limits::check(self.inherited, MAX_INHERITED_ENTRIES, "inherited entries in one load")?;
        add_layer(profile, self.layer(name)?)
    }

    fn layer(&self, name: Tag) -> Checked<&Profile> {
        let number = self.profiles.number(name)?;
        Ok(self
            .profiles
            .place(name)
            .map_or_else(|| self.catalog.profiles.get(number), |place| &self.done.profiles[place]))
    }

    fn clamp(&self, spec: &ClampSpec, profile: &mut Profile) -> Checked<()> {
        let rule = profile.rule_mut(self.attribute_id(spec.attribute).at("attribute")?);
        if rule.clamped {
            return fault(format_args!("{} already has a clamp in this profile", spec.attribute));
        }
        let cap = |cap: Option<f64>| cap.map(|cap| finite(cap, "the cap")).transpose();
        rule.fixed_caps = [cap(spec.min).at("min")?, cap(spec.max).at("max")?];
        rule.follows = self.followed(spec.min_attribute, spec.max_attribute)?;
        (rule.clamped, rule.logged) = (true, spec.log);
        Ok(())
    }

    fn trigger(&self, spec: &TriggerSpec, profile: &mut Profile) -> Checked<()> {
        let id = self.attribute_id(spec.attribute).at("attribute")?;
        let shape = &self.done.shapes[id as usize];
        let threshold = shape.comparable(finite(spec.threshold, "the threshold").at("threshold")?);
        let event = spec.event.required("the event").at("event")?;
        profile.rule_mut(id).triggers.push(Trigger::new(
            spec.when,
            threshold,
            shape.value_type == ValueType::Integral,
            event,
        ));
        Ok(())
    }
}

fn add_layer(profile: &mut Profile, layer: &Profile) -> Checked<()> {
    for rule in &layer.rules {
        let merged = profile.rule_mut(rule.attribute);
        let (initial, mut triggers) = (rule.initial.or(merged.initial), std::mem::take(&mut merged.triggers));
        add_new(&mut triggers, &rule.triggers)?;
        limits::check(triggers.len(), MAX_TRIGGERS, "triggers on one attribute")?;
        *merged = ActorRule { initial, triggers, ..if rule.clamped { rule.clone() } else { merged.clone() } };
    }
    add_new(&mut profile.grants, &layer.grants)?;
    add_new(&mut profile.effects, &layer.effects)
}

/// A layer reached by two routes counts once.
fn add_new<T: Copy + PartialEq>(items: &mut Vec<T>, more: &[T]) -> Checked<()> {
    for &item in more {
        if !items.contains(&item) {
            items.push(item);
        }
    }
    Ok(limits::check(items.len(), MAX_LIST, "entries over all layers")?)
}
