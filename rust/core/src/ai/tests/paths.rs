//! Every instruction set and thread count gives the same bits, and they are the ones that single calls imply.

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::*;
use crate::ai::CurveKind;
use crate::{Condition, FOREVER, Field, InstructionSet, Lasting, Op, Outcome, SimpleAbility, TagSet};

const ATTRIBUTES: [&str; 8] = ["Health", "Rage", "Ammo", "Gold", "Debt", "Focus", "Mana", "Heat"];

struct Dice(u64);

impl Dice {
    fn below(&mut self, sides: usize) -> usize {
        self.0 += 1;
        (xxh3_64(&self.0.to_le_bytes()) % sides as u64) as usize
    }

    /// From -20 to 120, in sevenths.
    fn value(&mut self) -> f64 {
        self.below(980) as f64 / 7.0 - 20.0
    }

    fn attribute(&mut self) -> Tag {
        tag(ATTRIBUTES[self.below(ATTRIBUTES.len())])
    }

    fn consideration(&mut self) -> Consideration {
        let kind = CurveKind::try_from(self.below(4) as u32).unwrap();
        let p0 = if kind == CurveKind::Power { self.below(5) as f32 } else { self.value() as f32 / 90.0 };
        let (min, max, p1) = (self.value() as f32 / 3.0, self.value() as f32 + 15.0, self.value() as f32 / 300.0);
        let curve = Curve { kind, invert: self.below(2) == 0, min, max, p0, p1 };
        Consideration { attribute: self.attribute(), curve, weight: self.value() as f32 / 100.0 }
    }
}

/// Actors with caps, buffs, overrides and stuns, among scattered and whole blocks of free slots.
fn crowd(instruction_set: InstructionSet, threads: u32, count: usize) -> World {
    let (mut world, actors) =
        world_with(WorldOptions { score_slots: 9, threads, instruction_set, ..WorldOptions::default() }, count);
    let (dice, attributes, stunned) = (&mut Dice(0), ATTRIBUTES.map(tag), tag("Stunned"));
    for (slot, &actor) in actors.iter().enumerate() {
        if dice.below(9) == 0 || (400..1100).contains(&slot) {
            world.despawn(actor).unwrap();
            continue;
        }
        let has = if dice.below(3) == 0 { 7 } else { 8 };
        if has == 8 {
            world.add_attribute(actor, attributes[7], 0.0).unwrap();
        }
        attributes[..has].iter().for_each(|&name| world.set(actor, name, Field::Base, dice.value()).unwrap());
        let attribute = attributes[dice.below(has)];
        let (field, op) =
            ([Field::Current, Field::Min, Field::Max][dice.below(3)], [Op::Add, Op::Override][dice.below(2)]);
        let lasting = Lasting { attribute, field, op, magnitude: dice.value(), ticks: FOREVER, ..Lasting::default() };
        world.apply_lasting(actor, &lasting).unwrap();
        if dice.below(5) == 0 {
            world.add_tag(actor, TagSet::Status, stunned).unwrap();
        }
        world.ai_set_variance(actor, dice.below(3) as f32 / 10.0).unwrap();
        world.ai_set_command(actor, (dice.below(50) == 0).then_some(8)).unwrap();
    }
    world
}

/// Hashes everything that two rounds of decisions leave to read. The second leaves some scores as they were.
fn decide(mut world: World) -> u64 {
    let (dice, mut hash, awake) = (&mut Dice(1 << 32), Xxh3::new(), [Condition::lacks(tag("Stunned"))]);
    for (tick, options) in [(0, 8), (1, 5)] {
        for slot in 0..options {
            let (cost_attribute, cost) = (dice.attribute(), dice.value() / 2.0);
            let ability = SimpleAbility { cost_attribute, cost, requirement: &awake, ..SimpleAbility::default() };
            let considerations = [(); 4].map(|()| dice.consideration());
            let aggregate = Aggregate::try_from(slot % 2).unwrap();
            world.ai_score(slot, Gate::Inline(&ability), &considerations, aggregate).unwrap();
        }
        world.ai_perturb(77, tick, -1.0, 1.0).unwrap();
        world.ai_select(0.1).unwrap();
        world.ai_choices().unwrap().for_each(|choice| hash.update(&choice.to_le_bytes()));
    }
    world.ai_evaluate_utility(Gate::Everyone, tag("Focus"), 0.003, 0.1).unwrap();
    for actor in world.actors() {
        let scores = (0..9).map(|slot| world.ai_score_of(actor, slot));
        scores.chain([world.ai_utility(actor)]).for_each(|value| hash.update(&value.unwrap().to_le_bytes()));
    }
    hash.update(&(world.ai_best_actor().unwrap().0.slot() as u64).to_le_bytes());
    hash.digest()
}

#[test]
fn scalar_vector_and_threaded_decisions_have_the_same_bits_on_every_machine() {
    // Large enough that scoring and selecting are split between threads.
    const ACTORS: usize = 52_001;
    // A new value means that old replays and mixed-version peers decide differently.
    const RECORDED: u64 = 0xb83f_775f_d9cf_88ac;
    let baseline = if cfg!(target_arch = "x86_64") { InstructionSet::Sse2 } else { InstructionSet::Auto };
    let paths = [(InstructionSet::Scalar, 1), (baseline, 1), (InstructionSet::Auto, 3)];
    assert_eq!(paths.map(|(set, threads)| decide(crowd(set, threads, ACTORS))), [RECORDED; 3]);
}

#[test]
fn eligibility_is_the_single_check_for_every_cost_type() {
    let mut world = crowd(InstructionSet::Auto, 1, 2000);
    for cost_attribute in ATTRIBUTES.map(tag) {
        for cost in [-1e300, -20.5, 0.0, 1.0 / 7.0, 49.5, 50.0, 100.0, 100.5, 1e300] {
            let ability = SimpleAbility { cost_attribute, cost, ..SimpleAbility::default() };
            world.ai_evaluate_eligibility(Gate::Inline(&ability)).unwrap();
            let single =
                world.actors().map(|actor| world.check_inline_ability(actor, &ability) == Ok(Outcome::Applied));
            assert!(single.eq(world.ai_eligibility()), "{cost} of {cost_attribute:?}");
        }
    }
}

#[test]
fn a_cost_check_split_between_threads_finds_the_right_actors() {
    let (mut world, actors) = world_with(WorldOptions { threads: 3, ..WorldOptions::default() }, 520_000);
    let rich = [5, 200_001, 519_999];
    rich.iter().for_each(|&slot| world.set(actors[slot], tag("Gold"), Field::Base, 7.0).unwrap());
    let ability = SimpleAbility { cost_attribute: tag("Gold"), cost: 7.0, ..SimpleAbility::default() };
    assert_eq!(world.ai_evaluate_eligibility(Gate::Inline(&ability)), Ok(3));
    assert_eq!(rich.map(|slot| world.ai_is_eligible(actors[slot])), [true; 3].map(Ok));
}

/// The manual's definition of a curve, with no shortcut.
fn response(Curve { kind, invert, min, max, p0, p1 }: Curve, input: f32) -> f32 {
    let x = if max > min { ((input - min) / (max - min)).clamp(0.0, 1.0) } else { 0.0 };
    let y = match kind {
        CurveKind::Linear => p0 * x + p1,
        CurveKind::Power => (0..p0 as u32).fold(1.0, |y, _| y * x),
        CurveKind::Smoothstep => (x * x) * (3.0 - 2.0 * x),
        CurveKind::Threshold => f32::from(x >= p0),
    };
    if invert { 1.0 - y.clamp(0.0, 1.0) } else { y.clamp(0.0, 1.0) }
}

#[test]
fn scores_follow_the_definition_for_every_curve_and_metric_type() {
    let (mut world, dice) = (crowd(InstructionSet::Auto, 1, 1300), &mut Dice(2 << 32));
    for round in 0..100 {
        let (considerations, aggregate) =
            ([(); 3].map(|()| dice.consideration()), Aggregate::try_from(round % 2).unwrap());
        world.ai_score(0, Gate::Everyone, &considerations, aggregate).unwrap();
        for actor in world.actors() {
            let product = aggregate == Aggregate::Product;
            let expected = considerations.iter().try_fold(f32::from(product), |score, consideration| {
                let input = world.get(actor, consideration.attribute, Field::Current).ok()?;
                let response = response(consideration.curve, input as f32);
                Some(if product { score * response } else { score + response * consideration.weight })
            });
            assert_eq!(world.ai_score_of(actor, 0), Ok(expected.unwrap_or(0.0)), "{considerations:?}");
        }
    }
}
