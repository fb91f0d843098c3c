//! A bulk call gives the values, bit for bit, and the events of the single call on each actor in slot order.

use crate::support::tag;
use attune_core::*;
use serde_json::json;

/// Which of the columns and observers that pick a kernel are in use.
#[derive(Clone, Copy, Debug)]
struct Features(u32);

impl Features {
    const COUNT: u32 = 6;

    fn has(self, bit: u32) -> bool {
        self.0 >> bit & 1 == 1
    }
}

fn crowd(attribute: &serde_json::Value, features: Features, options: WorldOptions, size: usize) -> World {
    let mut world = World::new(options).unwrap();
    let mut attribute = attribute.clone();
    (attribute["name"], attribute["pool"]) = (json!("X"), json!(features.has(0)));
    let triggers = if features.has(1) {
        json!([{"attribute": "X", "when": "at_most", "threshold": 3, "event": "Low"}])
    } else {
        json!([])
    };
    world
        .load_definitions(
            json!({"attributes": [attribute], "profiles": [{"name": "P", "triggers": triggers}]})
                .to_string()
                .as_bytes(),
        )
        .unwrap();
    world.subscribe(Filter { kinds: EventKinds::GAMEPLAY, ..Filter::default() }, None).unwrap();
    let (x, profile, marked) = (tag("X"), tag("P"), tag("Marked"));
    for place in 0..size {
        let (actor, noise) = (world.spawn(profile).unwrap(), xxhash_rust::xxh3::xxh3_64(&place.to_le_bytes()));
        let (pick, number) =
            (|shift: u32| noise >> shift & 3 == 0, |shift: u32| (noise >> shift & 1023) as f64 / 7.0 - 20.0);
        world.set(actor, x, Field::Base, number(0)).unwrap();
        let modifiers = [
            (2, 10, Field::Current, Op::Add, number(20) / 3.0),
            (3, 12, Field::Current, Op::Multiply, (noise >> 30 & 7) as f64 / 3.0),
            (3, 13, Field::Current, Op::Override, 9.5),
            (4, 16, Field::Max, Op::Override, number(40)),
            (4, 18, Field::Min, Op::Override, number(50) / 4.0),
        ];
        for (_, _, field, op, magnitude) in
            modifiers.into_iter().filter(|&(bit, shift, ..)| features.has(bit) && pick(shift))
        {
            world
                .apply_lasting(actor, &Lasting { attribute: x, field, op, magnitude, ticks: 1, ..Lasting::default() })
                .unwrap();
        }
        if features.has(5) && pick(60) {
            world.subscribe(Filter { kinds: EventKinds::ATTRIBUTE_CHANGED, actor, ..Filter::default() }, None).unwrap();
        }
        if pick(62) {
            world.add_tag(actor, TagSet::Status, marked).unwrap();
        }
    }
    world.despawn(world.actor_at(70).unwrap()).unwrap();
    world
}

fn observe(world: &mut World) -> (Vec<[u64; 2]>, Vec<Event>) {
    let x = tag("X");
    let values = world
        .actors()
        .map(|actor| [Field::Base, Field::Current].map(|field| world.get(actor, x, field).unwrap().to_bits()));
    (values.collect(), world.drain_events(usize::MAX).collect())
}

fn check(attribute: &serde_json::Value, features: Features, options: WorldOptions, size: usize) {
    let (mut bulk, mut single) = (crowd(attribute, features, options, size), crowd(attribute, features, options, size));
    let (x, unmarked) = (tag("X"), [Condition::lacks(tag("Marked"))]);
    let instants = [
        (Op::Add, -10.1),
        (Op::Multiply, 1.5),
        (Op::AddPercent, -0.3),
        (Op::Add, 0.5),
        (Op::Multiply, -1e-50),
        (Op::Override, 33.3),
    ];
    for (round, (op, magnitude)) in instants.into_iter().enumerate() {
        let (conditions, mut chosen) = (&unmarked[..round % 2], Vec::new());
        single.for_each_matching(conditions, |actor| chosen.push(actor)).unwrap();
        chosen.iter().for_each(|&actor| single.apply(actor, x, op, magnitude).unwrap());
        assert_eq!(bulk.apply_where(x, op, magnitude, conditions), Ok(chosen.len()));
        assert!(observe(&mut bulk) == observe(&mut single), "{attribute} {features:?} {options:?} {op:?}");
    }
    assert_eq!(bulk.step(1), single.step(1));
    assert!(observe(&mut bulk) == observe(&mut single), "{attribute} {features:?} {options:?} after the modifiers end");
}

#[test]
fn every_kernel_agrees_with_single_calls() {
    let integral = |max: f64| json!({"type": "integral", "min": -7, "max": max});
    let attributes = [
        json!({"type": "f32"}),
        json!({"type": "f64", "min": -5, "max": 99.9}),
        integral(100.0),
        integral(1e3),
        integral(1e6),
        integral(1e12),
    ];
    let baseline = if cfg!(target_arch = "x86_64") { InstructionSet::Sse2 } else { InstructionSet::Auto };
    for (attribute, bits) in
        attributes.iter().flat_map(|attribute| (0..1 << Features::COUNT).map(move |bits| (attribute, bits)))
    {
        let instruction_set = [InstructionSet::Auto, baseline][u32::count_ones(bits) as usize % 2];
        check(attribute, Features(bits), WorldOptions { instruction_set, ..WorldOptions::default() }, 200);
    }
}

#[test]
fn a_threaded_pass_agrees_with_single_calls() {
    check(&json!({"type": "f32"}), Features(0b11110), WorldOptions { threads: 3, ..WorldOptions::default() }, 300_000);
}
