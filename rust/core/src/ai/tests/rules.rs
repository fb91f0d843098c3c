use super::*;
use crate::ai::MAX_SCORE_SLOTS;
use crate::{ErrorKind, Field, Result, SimpleAbility, TagSet};

fn spell() -> SimpleAbility<'static> {
    SimpleAbility { name: tag("Spell"), cost_attribute: tag("Ammo"), cost: 20.0, ..SimpleAbility::default() }
}

fn choices(world: &mut World, min_score: f32) -> Vec<i32> {
    assert_eq!(world.ai_select(min_score), Ok(world.actor_count()));
    world.ai_choices().unwrap().collect()
}

fn set_all(world: &mut World, actors: &[Actor], attribute: &str, values: &[f64]) {
    world.set_batch(actors, tag(attribute), Field::Base, values).unwrap();
}

#[test]
fn curves_give_their_stated_values() {
    let cases = [
        (Curve::linear(100.0, 200.0, 1.0, 0.0), [0.0, 0.25, 0.5, 1.0]),
        (Curve::linear(100.0, 200.0, -4.0, 2.5), [1.0, 1.0, 0.5, 0.0]),
        (Curve::linear(100.0, 200.0, 4.0, -0.5).inverted(), [1.0, 0.5, 0.0, 0.0]),
        (Curve::linear(200.0, 100.0, 1.0, 0.25), [0.25; 4]),
        (Curve::linear(125.0, 125.0, 1.0, 0.25), [0.25; 4]),
        (Curve::power(100.0, 200.0, 0), [1.0; 4]),
        (Curve::power(100.0, 200.0, 2), [0.0, 0.0625, 0.25, 1.0]),
        (Curve::power(100.0, 200.0, 3), [0.0, 0.015625, 0.125, 1.0]),
        (Curve::power(100.0, 200.0, 99), [0.0, 1.0 / 65536.0 / 65536.0, 1.0 / 65536.0, 1.0]),
        (Curve::smoothstep(100.0, 200.0), [0.0, 0.15625, 0.5, 1.0]),
        (Curve::threshold(100.0, 200.0, 0.5), [0.0, 0.0, 1.0, 1.0]),
        (Curve::threshold(100.0, 200.0, 1.0).inverted(), [1.0, 1.0, 1.0, 0.0]),
    ];
    for (curve, expected) in cases {
        assert_eq!(
            [-7.0, 125.0, 150.0, f32::INFINITY].map(|input| curve.evaluate(input).unwrap()),
            expected,
            "{curve:?}"
        );
    }
}

#[test]
fn a_product_ignores_weights_and_a_sum_is_not_held() {
    let (mut world, actors) = world(2, 1);
    set_all(&mut world, &actors, "Health", &[50.0]);
    set_all(&mut world, &actors, "Rage", &[25.0]);
    let curve = Curve::linear(0.0, 100.0, 1.0, 0.0);
    let both = ["Health", "Rage"].map(|name| Consideration { attribute: tag(name), curve, weight: 4.0 });
    world.ai_score(0, Gate::Everyone, &both, Aggregate::Product).unwrap();
    world.ai_score(1, Gate::Everyone, &both, Aggregate::WeightedSum).unwrap();
    assert_eq!([0, 1].map(|slot| world.ai_score_of(actors[0], slot)), [Ok(0.125), Ok(3.0)]);
}

#[test]
fn the_highest_score_wins_the_lowest_slot_on_a_tie_and_the_minimum_is_enough() {
    let (mut world, _) = world(100, 1);
    for (slot, score) in [(99, 0.5), (3, 0.25), (70, 0.5)] {
        score_flat(&mut world, slot, Gate::Everyone, score);
    }
    assert_eq!([0.0, 0.5, 0.500_001].map(|min| choices(&mut world, min)[0]), [70, 70, -1]);
}

#[test]
fn no_noise_revives_an_ineligible_or_unscored_slot() {
    let (mut world, actors) = world(3, 2);
    set_all(&mut world, &actors, "Ammo", &[19.0, 20.0]);
    assert_eq!(choices(&mut world, f32::NEG_INFINITY), [-1, -1]);
    score_flat(&mut world, 1, Gate::Inline(&spell()), 0.0);
    assert_eq!(choices(&mut world, 0.0), [-1, 1]);
    world.ai_set_variance_all(1.0).unwrap();
    world.ai_perturb(1, 1, 5.0, 5.0).unwrap();
    assert_eq!(choices(&mut world, f32::NEG_INFINITY), [-1, 1]);
    let scores = |actor| [0, 1].map(|slot| world.ai_score_of(actor, slot).unwrap());
    assert_eq!([scores(actors[0]), scores(actors[1])], [[0.0, 0.0], [0.0, 5.0]]);
}

#[test]
fn an_actor_without_the_metric_cannot_take_the_option() {
    let (mut world, actors) = world(1, 2);
    world.add_attribute(actors[1], tag("Heat"), 0.0).unwrap();
    let cool = Consideration { attribute: tag("Heat"), curve: Curve::smoothstep(0.0, 100.0).inverted(), weight: 1.0 };
    world.ai_score(0, Gate::Everyone, &[cool], Aggregate::Product).unwrap();
    assert_eq!(choices(&mut world, 0.0), [-1, 0]);
    world.ai_evaluate_utility(Gate::Everyone, tag("Heat"), 1.0, 0.5).unwrap();
    assert_eq!(world.ai_utilities().collect::<Vec<_>>(), [0.0, 0.5]);
}

#[test]
fn a_command_overrides_until_it_is_cleared() {
    let (mut world, actors) = world(3, 3);
    score_flat(&mut world, 1, Gate::Everyone, 1.0);
    actors[..2].iter().for_each(|&actor| world.ai_set_command(actor, Some(2)).unwrap());
    assert_eq!(choices(&mut world, 9.0), [2, 2, -1]);
    world.ai_set_command(actors[0], None).unwrap();
    assert_eq!(choices(&mut world, 0.0), [1, 2, 1]);
    assert_eq!(world.ai_clear_commands(), Ok(3));
    assert_eq!(choices(&mut world, 0.0), [1, 1, 1]);
}

#[test]
fn only_a_registered_gate_needs_the_grant() {
    let (mut world, actors) = world(0, 3);
    world.define_ability(&spell()).unwrap();
    set_all(&mut world, &actors, "Ammo", &[100.0, 100.0, 0.0]);
    world.add_tag(actors[1], TagSet::Ability, tag("Spell")).unwrap();
    assert_eq!(world.ai_evaluate_eligibility(Gate::Inline(&spell())), Ok(2));
    assert_eq!(world.ai_evaluate_eligibility(Gate::Registered(tag("Spell"))), Ok(1));
    assert_eq!(world.ai_eligibility().collect::<Vec<_>>(), [false, true, false]);
}

#[test]
fn the_best_actor_is_the_first_with_the_highest_utility_above_zero() {
    let (mut world, actors) = world(0, 2000);
    world.ai_evaluate_utility(Gate::Everyone, tag("Health"), 0.25, -1.0).unwrap();
    assert_eq!(world.ai_best_actor(), None);
    set_all(&mut world, &[actors[3], actors[700], actors[1500]], "Health", &[6.0, 9.0, 99.0]);
    world.ai_evaluate_utility(Gate::Everyone, tag("Health"), 0.25, -1.0).unwrap();
    for (slot, utility) in [(700, 1.0), (1500, 1.0), (3, 0.5)] {
        assert_eq!(world.ai_best_actor(), Some((actors[slot], utility)));
        world.despawn(actors[slot]).unwrap();
    }
}

#[test]
fn a_newcomer_is_blank_in_a_reused_slot_and_in_a_grown_world() {
    let (mut world, actors) = world(1, 2);
    score_flat(&mut world, 0, Gate::Everyone, 1.0);
    world.ai_evaluate_utility(Gate::Everyone, tag("Health"), 0.0, 1.0).unwrap();
    world.ai_set_variance_all(1.0).unwrap();
    world.ai_set_command(actors[1], Some(0)).unwrap();
    world.ai_perturb(1, 1, 0.0, 1.0).unwrap();
    assert_eq!(choices(&mut world, 0.0), [0, 0]);

    world.despawn(actors[1]).unwrap();
    world.ai_set_variance_all(2.0).unwrap();
    for _ in 0..200 {
        let actor = world.spawn(Tag::NULL).unwrap();
        assert_eq!((world.ai_choice(actor), world.ai_is_eligible(actor)), (Ok(None), Ok(false)));
        assert_eq!([world.ai_score_of(actor, 0), world.ai_utility(actor), world.ai_variance(actor)], [0.0; 3].map(Ok));
    }
    world.ai_perturb(1, 2, 0.0, 1.0).unwrap();
    assert_eq!(choices(&mut world, 0.0), [vec![0], vec![-1; 200]].concat());
    assert_eq!(world.ai_choice(actors[1]).unwrap_err().kind(), ErrorKind::InvalidActor);
}

#[test]
fn score_slots_take_no_memory_until_they_are_used() {
    let (mut world, _) = world(MAX_SCORE_SLOTS, 640);
    assert_eq!(world.state.ai.memory_bytes(), 0);
    score_flat(&mut world, 4000, Gate::Everyone, 1.0);
    assert_eq!(world.state.ai.memory_bytes(), 640 * 4 + 640 / 8);
}

#[test]
fn a_refused_call_names_its_cause_and_changes_nothing() {
    let (mut world, actors) = world(2, 1);
    score_flat(&mut world, 0, Gate::Everyone, 0.5);
    let good = Consideration { attribute: tag("Health"), curve: Curve::smoothstep(0.0, 1.0), weight: 1.0 };
    let (spell, curved) = (spell(), |curve| Consideration { curve, ..good });
    let (gate, unknown) = (Gate::Inline(&spell), Gate::Registered(tag("Nowhere")));
    let mut score = |slot, gate, last| world.ai_score(slot, gate, &[good, last], Aggregate::Product);
    let refusals: [(Result<()>, _, _); _] = [
        (score(2, gate, good), ErrorKind::OutOfRange, "score slot 2"),
        (score(0, unknown, good), ErrorKind::UnknownName, "Nowhere"),
        (score(0, gate, Consideration { attribute: tag("Luck"), ..good }), ErrorKind::UnknownName, "Luck"),
        (score(0, gate, Consideration { weight: f32::MAX, ..good }), ErrorKind::InvalidArgument, "weight"),
        (score(0, gate, curved(Curve::smoothstep(0.0, f32::NAN))), ErrorKind::InvalidArgument, "max"),
        (score(0, gate, curved(Curve { p0: 0.5, ..Curve::power(0.0, 1.0, 1) })), ErrorKind::InvalidArgument, "whole"),
        (world.ai_evaluate_utility(gate, tag("Health"), f32::NAN, 0.0), ErrorKind::InvalidArgument, "slope"),
        (world.ai_perturb(0, 0, 0.0, f32::INFINITY), ErrorKind::InvalidArgument, "high"),
        (world.ai_select(f32::NAN).map(drop), ErrorKind::InvalidArgument, "minimum"),
        (world.ai_set_variance(actors[0], f32::NAN), ErrorKind::InvalidArgument, "variance"),
        (world.ai_set_command(actors[0], Some(99)), ErrorKind::OutOfRange, "score slot 99"),
        (super::world(0, 1).0.ai_select(0.0).map(drop), ErrorKind::InvalidState, "no score slots"),
        (crate::ai::Ai::new(MAX_SCORE_SLOTS + 1).map(drop), ErrorKind::Limit, "4096"),
    ];
    for (result, kind, cause) in refusals {
        let error = result.unwrap_err();
        assert!(error.kind() == kind && error.message().contains(cause), "{error}");
    }
    assert_eq!((world.ai_score_of(actors[0], 0), world.ai_is_eligible(actors[0])), (Ok(0.5), Ok(true)));
    assert_eq!(choices(&mut world, 0.0), [0]);
}
