use crate::support::{Scene, tag};
use attune_core::*;
use serde_json::json;

fn at_100_of_100() -> Scene {
    let mut scene = Scene::new(json!({"attributes": [{"name": "Health", "min": 0, "max": 1000, "initial": 100}]}));
    scene.set("Health", Field::Max, 100.0);
    scene
}

fn integral(min: f64, max: f64) -> Scene {
    Scene::new(json!({"attributes": [{"name": "N", "type": "integral", "min": min, "max": max}]}))
}

#[test]
fn healing_past_the_cap_banks_nothing() {
    let mut scene = at_100_of_100();
    scene.add("Health", 500.0);
    assert_eq!(scene.add("Health", -30.0), 70.0);
}

#[test]
fn damage_under_a_lowered_cap_starts_from_the_cap() {
    let mut scene = at_100_of_100();
    scene.modify("Health", Field::Max, Op::Multiply, 0.5, 1);
    scene.add("Health", -30.0);
    assert_eq!(scene.bar("Health"), (20.0, 50.0));
    scene.wait(1.0);
    assert_eq!(scene.bar("Health"), (20.0, 100.0));
}

#[test]
fn damage_after_a_raised_cap_ends_starts_from_the_old_cap() {
    let mut scene = at_100_of_100();
    scene.modify("Health", Field::Max, Op::Multiply, 2.0, 1);
    assert_eq!(scene.add("Health", 500.0), 200.0);
    scene.wait(1.0);
    assert_eq!(scene.bar("Health"), (100.0, 100.0));
    assert_eq!(scene.add("Health", -10.0), 90.0);
}

#[test]
fn an_add_that_moves_nothing_leaves_base_alone() {
    let mut scene = Scene::new(json!({"attributes": [{"name": "Speed", "min": 0, "max": 1000, "initial": 600}]}));
    scene.modify("Speed", Field::Max, Op::Override, 200.0, 1);
    assert_eq!(scene.add("Speed", 10.0), 200.0);
    assert_eq!(scene.watch("Speed"), [600.0]);
}

#[test]
fn set_base_is_held_to_the_declared_range_only() {
    let mut scene = at_100_of_100();
    scene.set("Health", Field::Base, 5000.0);
    assert_eq!(scene.world.get(scene.hero, tag("Health"), Field::Base), Ok(1000.0));
    assert_eq!(scene.get("Health"), 100.0);
}

#[test]
fn bulk_instants_on_an_integral_clamp_and_round() {
    let mut scene = integral(0.0, 100.0);
    for (start, op, magnitude, end) in [(5.0, Op::Add, -10.0, 0.0), (40.0, Op::Multiply, 0.5, 20.0)] {
        scene.set("N", Field::Base, start);
        assert_eq!(scene.world.apply_all(tag("N"), op, magnitude), Ok(1));
        assert_eq!(scene.get("N"), end);
    }
}

#[test]
fn integrals_round_half_to_even_whatever_the_minimum() {
    let mut scene = integral(-9.0, 9.0);
    for (written, read) in [(2.5, 2.0), (3.5, 4.0), (-2.5, -2.0), (-0.4, 0.0)] {
        scene.set("N", Field::Base, written);
        assert_eq!(scene.get("N").to_bits(), f64::to_bits(read));
    }
}

#[test]
fn integrals_take_the_narrowest_width_and_are_exact_to_2_to_the_53() {
    let limit = (1u64 << 53) as f64;
    let widths = [
        (-100.0, 100.0, Storage::U8),
        (1e9, 1e9 + 256.0, Storage::U16),
        (-3e4, 1e5, Storage::U32),
        (-limit, limit, Storage::F64),
    ];
    for (min, max, storage) in widths {
        let mut scene = integral(min, max);
        assert_eq!(scene.world.describe_attribute(tag("N")).unwrap().storage, storage);
        scene.set("N", Field::Base, max - 1.0);
        assert_eq!(scene.get("N"), max - 1.0);
    }
}

#[test]
fn adds_come_before_multipliers_and_the_newest_override_wins() {
    let mut scene = Scene::new(json!({"attributes": [{"name": "Power", "type": "f64", "initial": 10}]}));
    scene.modify("Power", Field::Current, Op::Multiply, 3.0, 9);
    let first = scene.modify("Power", Field::Current, Op::Add, 1.0, 9);
    scene.modify("Power", Field::Current, Op::Override, 7.0, 2);
    scene.world.remove_effect(first, 0).unwrap();
    scene.modify("Power", Field::Current, Op::Override, 123_456_789.0, 1);
    assert_eq!(scene.buff("Power", 5.0, 3), 123_456_789.0);
    assert_eq!(scene.watch("Power"), [7.0, 45.0, 30.0]);
}

#[test]
fn min_wins_over_max() {
    let mut scene = at_100_of_100();
    scene.set("Health", Field::Min, 300.0);
    assert_eq!(scene.get("Health"), 300.0);
}

#[test]
fn a_value_is_recomputed_and_not_undone_by_subtraction() {
    let mut scene = Scene::new(json!({"attributes": [{"name": "Power", "type": "f64", "initial": 0.1}]}));
    scene.buff("Power", 1e300, 1);
    assert_eq!(scene.watch("Power"), [0.1]);
}

#[test]
fn numbers_that_are_not_finite_are_refused() {
    let Scene { mut world, hero } = at_100_of_100();
    let health = tag("Health");
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        let lasting = Lasting { attribute: health, magnitude: bad, ticks: 5, ..Lasting::default() };
        let results = [
            world.set(hero, health, Field::Base, bad),
            world.apply(hero, health, Op::Add, bad),
            world.apply_all(health, Op::Add, bad).map(drop),
            world.apply_batch(&[hero, hero], health, Op::Add, &[-1.0, bad]),
            world.apply_lasting(hero, &lasting).map(drop),
            world.advance_seconds(bad).map(drop),
        ];
        assert!(
            results.iter().all(|result| result.as_ref().is_err_and(|error| error.kind() == ErrorKind::InvalidArgument))
        );
    }
    assert_eq!(world.get(hero, health, Field::Current), Ok(100.0));
}

#[test]
fn overflowing_modifiers_never_make_nan() {
    let mut scene = Scene::new(json!({"attributes": [{"name": "Power", "type": "f64", "initial": 1e308}]}));
    for (op, magnitude) in
        [(Op::Add, 1e308), (Op::Add, 1e308), (Op::Multiply, 1e308), (Op::Multiply, 1e308), (Op::Multiply, 0.0)]
    {
        scene.modify("Power", Field::Current, op, magnitude, 1);
        assert!(scene.get("Power").is_finite());
    }
    assert_eq!(scene.get("Power"), 0.0);
    assert_eq!(scene.watch("Power"), [1e308]);
}

#[test]
fn a_stat_added_at_run_time_belongs_to_that_actor_alone() {
    let mut scene = Scene::new(json!({}));
    let other = scene.spawn();
    scene.world.add_attribute(scene.hero, tag("Rage"), 7.0).unwrap();
    scene.world.add_attribute(scene.hero, tag("Rage"), 9.0).unwrap();
    assert_eq!(scene.changes(), [(7.0, 7.0)]);
    assert_eq!(scene.world.get(other, tag("Rage"), Field::Current).unwrap_err().kind(), ErrorKind::MissingAttribute);
    assert_eq!(scene.world.apply_all(tag("Rage"), Op::Add, 1.0), Ok(1));
}
