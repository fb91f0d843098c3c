//! How attributes depend on each other: their order, what each one reaches, and cycles.

use super::Input;
use super::catalog::Registry;
use super::compile::{Compiler, Numbering};
use super::fault::{At, Checked, fault};
use crate::attribute::{AttributeId, AttributeRule, NO_ATTRIBUTE};
use crate::store::{Plane, set_bits};

/// For each attribute, the attributes that it is worked out from.
type Inputs = Vec<Plane>;

impl Compiler<'_> {
    /// Fills in the parts of every attribute's rule that come from other definitions.
    pub(super) fn link_attributes(&mut self) -> Checked<()> {
        let reads_live = self.done.effects.iter().any(|effect| effect.live_links().next().is_some());
        if self.batch.attributes.is_empty() && self.batch.profiles.is_empty() && !reads_live {
            return Ok(());
        }
        let rules = &mut self.done.rules;
        let mut inputs: Inputs = rules.iter_mut().map(own_inputs).collect();
        for rule in
            kept(&self.catalog.profiles, &self.profiles).chain(&self.done.profiles).flat_map(|profile| &profile.rules)
        {
            let linked = &mut rules[rule.attribute as usize];
            linked.logged |= rule.logged;
            for edge in rule.triggers.iter().flat_map(|trigger| trigger.edges()) {
                linked.alarm = Some(linked.alarm.map_or([edge; 2], |[low, high]| [low.min(edge), high.max(edge)]));
            }
            add_inputs(&mut inputs[rule.attribute as usize], rule.follows);
        }
        let mut with_live = inputs.clone();
        for (input, moved) in
            kept(&self.catalog.effects, &self.effects).chain(&self.done.effects).flat_map(|effect| effect.live_links())
        {
            input.attribute().into_iter().for_each(|id| rules[id as usize].feeds_live = true);
            // The instigator is usually someone else, so reading its attribute is no cycle.
            if let Input::Target { id, .. } = input {
                with_live[moved as usize].set(id as usize, true);
            }
        }
        let order = match order(&with_live) {
            Ok(order) => order,
            Err(cycle) => return self.refuse_cycle(&cycle),
        };
        // In this order an attribute's inputs already list all of theirs.
        for (rank, &id) in order.iter().enumerate() {
            let mut upstream = inputs[id].clone();
            for input in set_bits(&inputs[id].words) {
                upstream.unite(&inputs[input]);
            }
            set_bits(&upstream.words).for_each(|input| rules[input].downstream.push(id as AttributeId));
            (inputs[id], rules[id].rank) = (upstream, rank as u16);
        }
        Ok(())
    }

    fn refuse_cycle(&self, cycle: &[usize]) -> Checked<()> {
        let names = || cycle.iter().map(|&id| self.done.rules[id].name);
        let listed: Vec<_> = names().chain(names().take(1)).map(|name| name.to_string()).collect();
        let refusal = fault(format_args!("these attributes depend on each other in a cycle: {}", listed.join(" -> ")));
        let in_cycle = |id: AttributeId| cycle.contains(&(id as usize));
        let effect = self.done.effects.iter().position(|effect| {
            effect.live_links().any(|(input, moved)| in_cycle(moved) && input.attribute().is_some_and(in_cycle))
        });
        let profile = self.done.profiles.iter().position(|profile| {
            profile.rules.iter().any(|rule| in_cycle(rule.attribute) && rule.follows.into_iter().any(in_cycle))
        });
        let culprits = [
            ("effects", effect),
            ("profiles", profile),
            ("attributes", names().find_map(|name| self.attributes.place(name))),
        ];
        match culprits.into_iter().find_map(|(list, place)| Some((list, place?))) {
            Some((list, place)) => refusal.at(place).at(list),
            None => refusal,
        }
    }
}

/// The world's definitions that the batch does not replace.
fn kept<'a, T, S>(registry: &'a Registry<T, S>, batch: &'a Numbering<'_>) -> impl Iterator<Item = &'a T> {
    (0..)
        .zip(registry.names.all())
        .filter(|&(_, &name)| batch.place(name).is_none())
        .map(|(number, _)| registry.get(number))
}

/// Clears what is about to be worked out again, and gives the inputs that the attribute itself declares.
fn own_inputs(rule: &mut AttributeRule) -> Plane {
    rule.downstream.clear();
    (rule.alarm, rule.logged, rule.feeds_live) = (None, false, false);
    let read = rule.formula.iter().flat_map(|formula| &formula.inputs).filter_map(|input| input.attribute());
    let mut inputs = Plane::default();
    add_inputs(&mut inputs, read.chain(rule.follows));
    inputs
}

fn add_inputs(inputs: &mut Plane, ids: impl IntoIterator<Item = AttributeId>) {
    ids.into_iter().filter(|&id| id != NO_ATTRIBUTE).for_each(|id| inputs.set(id as usize, true));
}

/// Every attribute after its inputs, or else a cycle.
fn order(inputs: &Inputs) -> Result<Vec<usize>, Vec<usize>> {
    let (mut order, mut placed, mut on_path) = (Vec::new(), Plane::default(), Plane::default());
    for root in 0..inputs.len() {
        let mut path = Vec::new();
        let mut next = Some(root).filter(|&root| !placed.get(root));
        while let Some(id) = next {
            if on_path.get(id) {
                return Err(path.iter().map(|&(id, _)| id).skip_while(|&visited| visited != id).collect());
            }
            on_path.set(id, true);
            path.push((id, set_bits(&inputs[id].words)));
            next = None;
            while let (None, Some((id, unvisited))) = (next, path.last_mut()) {
                next = unvisited.find(|&input| !placed.get(input));
                if next.is_none() {
                    placed.set(*id, true);
                    order.push(*id);
                    path.pop();
                }
            }
        }
    }
    Ok(order)
}
