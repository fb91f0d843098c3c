//! Random frames of a game. A frame depends only on its seed and on the state that it starts from.

use crate::fixtures::SCORE_SLOTS;
use crate::portrait::sorted_names;
use crate::support::{dice::Dice, tag};
use attune_core::ai::{Aggregate, Consideration, Curve};
use attune_core::*;
use std::fmt::Debug;

const MOST_ACTORS: usize = 6;
const STATUSES: [&str; 6] = ["Mood.Calm", "Mood.Dazed", "Mood.Wild", "State.Grounded", "State.Stunned", "State.Frozen"];
const DAMAGE: [&str; 4] = ["Harm.Blade", "Harm.Pure", "Damage.Physical.Melee", "Damage.Fire"];
const OPS: [Op; 6] = [Op::Add, Op::Add, Op::Add, Op::Multiply, Op::AddPercent, Op::Override];

impl Dice {
    /// Few of these are exact in binary, so any change in rounding shows.
    fn magnitude(&mut self, op: Op) -> f64 {
        match op {
            Op::Add => self.below(1200) as f64 / 10.0 - 60.0,
            Op::Override => self.below(900) as f64 / 7.0,
            Op::Multiply | Op::AddPercent => self.below(20) as f64 / 10.0,
        }
    }
}

struct Player<'a> {
    world: &'a mut World,
    dice: Dice,
    actor: Actor,
    other: Actor,
}

/// Gives what each call returned, refusals and errors included.
pub fn play_frame(world: &mut World, seed: u64) -> Vec<String> {
    let mut player = Player { world, dice: Dice(seed), actor: Actor::NULL, other: Actor::NULL };
    let mut results: Vec<_> = (0..6).map(|_| player.act()).collect();
    results.push(player.pass_time());
    results
}

fn told(result: impl Debug) -> String {
    format!("{result:?}")
}

impl Player<'_> {
    fn act(&mut self) -> String {
        let actors: Vec<_> = self.world.actors().collect();
        (self.actor, self.other) = (self.dice.pick(&actors), self.dice.pick(&actors));
        match self.dice.below(20) {
            _ if actors.len() < 2 => self.change_cast(false),
            0 => self.change_cast(actors.len() >= MOST_ACTORS),
            1..=8 => self.use_definition(),
            9..=11 => self.write_attribute(),
            12..=13 => self.apply_ad_hoc(),
            14..=15 => self.write_tag(),
            16 => self.remove(),
            17 => told(self.world.deal_damage(self.other, self.actor, 17.3, &[tag(self.dice.pick(&DAMAGE))])),
            _ => self.think(),
        }
    }

    fn name(&mut self, kind: DefinitionKind) -> Tag {
        self.dice.pick(&sorted_names(self.world, kind))
    }

    fn conditions(&mut self) -> Vec<Condition> {
        let condition = [Condition::has, Condition::lacks][self.dice.below(2)](tag(self.dice.pick(&STATUSES)));
        vec![condition; self.dice.below(2)]
    }

    fn change_cast(&mut self, is_full: bool) -> String {
        let profile = self.name(DefinitionKind::Profile);
        match self.dice.below(6) {
            0 => told(self.world.apply_profile(self.actor, profile)),
            _ if is_full => told(self.world.despawn(self.actor)),
            1 => told(self.world.spawn(Tag::NULL)),
            _ => told(self.world.spawn(profile)),
        }
    }

    fn use_definition(&mut self) -> String {
        let values =
            ["Dose", "Potency"].map(|name| NamedValue { name: tag(name), value: self.dice.magnitude(Op::Add) });
        let passed = Application { instigator: self.other, level: 1.0 + self.dice.below(4) as f64, values: &values };
        let (effect, conditions) = (self.name(DefinitionKind::Effect), self.conditions());
        let abilities = self.world.list_tags(self.actor, TagSet::Ability).unwrap().map(|info| info.tag);
        let ability = self.dice.pick(&abilities.collect::<Vec<_>>());
        match self.dice.below(8) {
            0 => told(self.world.apply_effect_where(effect, &passed, &conditions)),
            1..=4 => told(self.world.apply_effect(self.actor, effect, &passed)),
            _ => told(self.world.activate(self.actor, ability, self.other, &passed)),
        }
    }

    fn write_attribute(&mut self) -> String {
        let (attribute, op, conditions) =
            (self.name(DefinitionKind::Attribute), self.dice.pick(&OPS), self.conditions());
        let (magnitude, field) = (self.dice.magnitude(op), self.dice.pick(&[Field::Base, Field::Max, Field::Min]));
        match self.dice.below(8) {
            0 => told(self.world.set(self.actor, attribute, field, magnitude)),
            1 => told(self.world.add_attribute(self.actor, attribute, magnitude)),
            2..=3 => told(self.world.apply_where(attribute, op, magnitude, &conditions)),
            _ => told(self.world.apply(self.actor, attribute, op, magnitude)),
        }
    }

    fn apply_ad_hoc(&mut self) -> String {
        let (attribute, op, ongoing) = (self.name(DefinitionKind::Attribute), self.dice.pick(&OPS), self.conditions());
        let (magnitude, ticks) = (self.dice.magnitude(op), self.dice.below(200) as u64);
        if self.dice.below(5) == 0 {
            let ability = SimpleAbility {
                cooldown_tag: tag("Cooldown.Inline"),
                cooldown_ticks: ticks,
                payload_attribute: attribute,
                payload_op: op,
                payload_magnitude: magnitude,
                payload_delay_ticks: ticks / 2,
                payload_cue: tag("Show.Inline"),
                ..SimpleAbility::default()
            };
            return told(self.world.activate_inline(self.actor, &ability));
        }
        let lasting = Lasting {
            attribute,
            field: self.dice.pick(&[Field::Current, Field::Current, Field::Current, Field::Min, Field::Max]),
            op,
            magnitude,
            ticks,
            grant: tag(self.dice.pick(&["", "", "Mood.Warm", "Bane.Rot"])),
            grant_set: self.dice.pick(&[TagSet::Status, TagSet::Immunity]),
            stack_id: self.dice.below(3) as u32,
            stack_limit: self.dice.below(4) as u32,
            refresh: self.dice.pick(&[Refresh::Duration, Refresh::KeepLongest, Refresh::KeepExisting]),
            ongoing: &ongoing,
            ..Lasting::default()
        };
        told(self.world.apply_lasting(self.actor, &lasting))
    }

    fn write_tag(&mut self) -> String {
        let status = tag(self.dice.pick(&STATUSES));
        match self.dice.below(6) {
            0 => told(self.world.remove_tag_all(TagSet::Status, status)),
            1..=2 => told(self.world.remove_tag(self.actor, TagSet::Status, status)),
            3..=4 => told(self.world.add_tag(self.actor, TagSet::Status, status)),
            _ => told(self.world.count_matching(&[Condition::has(status)])),
        }
    }

    fn remove(&mut self) -> String {
        let effects: Vec<_> = self.world.list_effects(self.actor).unwrap().map(|info| info.effect).collect();
        match self.dice.below(5) {
            0 => told(self.world.cancel_abilities(self.actor, Tag::NULL)),
            stacks => told(self.world.remove_effect(self.dice.pick(&effects), stacks as u32 - 1)),
        }
    }

    fn think(&mut self) -> String {
        let (attribute, option) = (self.name(DefinitionKind::Attribute), self.dice.below(SCORE_SLOTS as usize) as u32);
        let gate = self.name(DefinitionKind::Ability);
        let gate = [Gate::Everyone, Gate::Registered(gate)][self.dice.below(2)];
        let reasons = [Consideration { attribute, curve: Curve::smoothstep(-10.0, 300.0), weight: 0.7 }];
        match self.dice.below(8) {
            0..=1 => told(self.world.ai_score(option, gate, &reasons, Aggregate::WeightedSum)),
            2..=3 => told(self.world.ai_perturb(self.dice.0, self.world.tick(), -1.0, 1.0)),
            4 => told(self.world.ai_select(0.05)),
            5 => told(self.world.ai_set_variance(self.actor, option as f32 / 7.0)),
            6 => told(self.world.ai_set_command(self.actor, option.checked_sub(1))),
            _ => told(self.world.ai_evaluate_utility(gate, attribute, 0.003, 0.1)),
        }
    }

    /// Some frames end between the phases of a step, or with part of a tick carried.
    fn pass_time(&mut self) -> String {
        match self.dice.below(12) {
            0 => told(self.world.advance_clock(3)),
            1 => told((self.world.advance_clock(1), self.world.fire_due())),
            2 => told(self.world.expire_due()),
            3..=4 => told(self.world.advance_seconds(0.071)),
            ticks => told(self.world.step(ticks as u64 - 4)),
        }
    }
}
