use crate::support::{Scene, tag};
use attune_core::*;
use serde_json::json;

fn scene() -> Scene {
    let hurt = json!([{"attribute": "Health", "magnitude": -10}]);
    let arm = json!([{"attribute": "Armour", "magnitude": 10}]);
    Scene::new(json!({
        "attributes": [{"name": "Health", "pool": true, "min": 0, "initial": 1000}, {"name": "Armour", "initial": 100}],
        "effects": [
            {"name": "Debuff"},
            {"name": "Poison", "parent": "Debuff", "tags": ["Effect.Debuff.Poison"], "duration": {"seconds": 5}, "period": {"seconds": 1},
             "modifiers": hurt, "stacking": {"limit": 5}, "granted_tags": ["State.Poisoned"], "cues": ["Cue.Poison"], "blocked_cue": "Cue.Resisted"},
            {"name": "Slow.Burn", "duration": {"seconds": 4}, "period": {"seconds": 3}, "modifiers": hurt, "stacking": {}},
            {"name": "Long.Burn", "duration": {"seconds": 6}, "period": {"seconds": 1}, "modifiers": hurt},
            {"name": "Fast.Burn", "duration": {"seconds": 5}, "period": {"seconds": 0.125}, "modifiers": hurt},
            {"name": "Halve", "duration": {"seconds": 1}, "period": {"seconds": 1}, "modifiers": [{"attribute": "Health", "op": "multiply", "magnitude": 0.5}]},
            {"name": "Ward", "duration": {"seconds": 1}, "modifiers": arm, "magnitude_hook": true},
            {"name": "Hooked.Burn", "duration": {"seconds": 2}, "period": {"seconds": 1}, "modifiers": hurt, "magnitude_hook": true},
            {"name": "Scaling", "duration": "infinite", "modifiers": arm, "stacking": {"limit": 5}},
            {"name": "Flat", "duration": "infinite", "granted_tags": ["State.Flat"], "modifiers": arm, "stacking": {"limit": 5, "scale_modifiers": false}},
            {"name": "Antidote", "removes": ["Effect.Debuff.Poison"]},
            {"name": "Stance", "tags": ["Effect.Stance"], "duration": "infinite", "removes": ["Effect.Stance"]},
            {"name": "Spike", "modifiers": [{"attribute": "Health", "magnitude": -25}], "cues": ["Cue.Hit"]},
            {"name": "Picky", "tags": ["Effect.Picky"], "requires": {"all": ["State.Wet"], "none": ["State.Warded"]}, "chance": 0},
            {"name": "Coin", "chance": 0.25},
        ],
    }))
}

fn lost(scene: &Scene) -> f64 {
    1000.0 - scene.get("Health")
}

#[test]
fn an_effect_of_d_ticks_is_gone_after_exactly_d_steps() {
    let mut scene = scene();
    let effect = scene.modify("Armour", Field::Current, Op::Add, 1.0, 1);
    assert_eq!(scene.world.step(59).unwrap().effects_expired, 0);
    assert_eq!(scene.world.step(1).unwrap().effects_expired, 1);
    assert_eq!(scene.world.effect_info(effect).unwrap_err().kind(), ErrorKind::InvalidEffect);
}

#[test]
fn a_duration_too_long_to_count_never_ends() {
    let mut scene = scene();
    scene.world.step(5).unwrap();
    let effect =
        scene.world.apply_lasting(scene.hero, &Lasting { ticks: u64::MAX - 1, ..Lasting::default() }).unwrap().effect;
    scene.world.step(1 << 32).unwrap();
    assert!(scene.world.is_effect_active(effect));
}

#[test]
fn periodic_damage_is_the_same_at_any_frame_rate() {
    for (frames, seconds) in
        [30u16, 50, 60, 144].map(|rate| (rate * 5, f64::from(1.0 / f32::from(rate)))).into_iter().chain([(1, 5.0)])
    {
        let mut scene = scene();
        scene.apply("Poison");
        (0..frames).for_each(|_| scene.wait(seconds));
        assert_eq!((lost(&scene), scene.has("State.Poisoned")), (50.0, false), "{frames} frames");
    }
}

#[test]
fn a_period_that_is_not_whole_ticks_does_not_drift() {
    let mut scene = scene();
    scene.apply("Fast.Burn");
    scene.wait(9.0);
    assert_eq!(lost(&scene), 400.0);
}

#[test]
fn the_three_phases_give_what_a_step_does() {
    for ticks in [1, 600] {
        let mut scene = scene();
        scene.apply("Poison");
        (0..600 / ticks).for_each(|_| scene.world.advance_clock(ticks).unwrap());
        assert_eq!(scene.world.expire_due(), Ok(1));
        assert_eq!(lost(&scene), 50.0);
    }
}

#[test]
fn a_refresh_keeps_the_phase() {
    let mut scene = scene();
    for _ in 0..6 {
        scene.apply("Slow.Burn");
        scene.wait(2.0);
    }
    assert_eq!(lost(&scene), 40.0);
}

#[test]
fn periodic_ticks_scale_with_stacks() {
    let mut scene = scene();
    let applied = [(); 3].map(|()| scene.apply("Poison"));
    assert_eq!(applied.map(|applied| applied.outcome), [Outcome::Applied, Outcome::Stacked, Outcome::Stacked]);
    assert_eq!(applied[0].effect, applied[2].effect);
    assert_eq!(scene.watch("Health"), [970.0, 940.0]);
}

#[test]
fn ticks_fire_in_order_of_application_whatever_their_slots() {
    let mut scene = scene();
    let filler = scene.apply("Stance").effect;
    scene.apply("Poison");
    scene.world.remove_effect(filler, 0).unwrap();
    scene.apply("Halve");
    assert_eq!(scene.watch("Health"), [495.0]);
}

#[test]
fn the_definition_says_whether_lasting_modifiers_scale() {
    for (effect, armour) in [("Scaling", 130.0), ("Flat", 110.0)] {
        let mut scene = scene();
        (0..3).for_each(|_| _ = scene.apply(effect));
        assert_eq!(scene.get("Armour"), armour);
    }
}

#[test]
fn each_refresh_policy_sets_its_own_end() {
    for (refresh, ends) in
        [(Refresh::Duration, [3, 20]), (Refresh::KeepLongest, [10, 20]), (Refresh::KeepExisting, [10, 10])]
    {
        let Scene { mut world, hero } = scene();
        let mut stack = |ticks| {
            let effect = world
                .apply_lasting(hero, &Lasting { ticks, refresh, stack_limit: 2, ..Lasting::default() })
                .unwrap()
                .effect;
            world.effect_info(effect).unwrap().end_tick
        };
        stack(10);
        assert_eq!([stack(3), stack(20)], ends);
    }
}

#[test]
fn an_effect_outlives_its_caster() {
    let mut scene = scene();
    let caster = scene.spawn();
    scene.apply_from(caster, "Long.Burn");
    scene.wait(2.0);
    scene.world.despawn(caster).unwrap();
    scene.wait(10.0);
    assert_eq!(lost(&scene), 60.0);
}

#[test]
fn what_the_magnitude_hook_added_is_what_goes() {
    let mut scene = scene();
    scene.world.set_magnitude_hook(Some(Box::new(|_, query| query.magnitude * 3.0)));
    scene.apply("Ward");
    assert_eq!(scene.get("Armour"), 130.0);
    assert_eq!(scene.watch("Armour"), [100.0]);
}

#[test]
fn the_magnitude_hook_runs_at_each_tick() {
    let mut scene = scene();
    scene.world.set_magnitude_hook(Some(Box::new(|context, _| -(context.world().tick() as f64))));
    scene.apply("Hooked.Burn");
    assert_eq!(scene.watch("Health"), [940.0, 820.0]);
}

#[test]
fn an_instant_removes_the_effects_that_it_names() {
    let mut scene = scene();
    scene.apply("Poison");
    assert_eq!(scene.apply("Antidote"), Outcome::Applied.into());
    assert!(!scene.has("State.Poisoned"));
}

#[test]
fn an_effect_that_names_its_own_tag_removes_only_the_others() {
    let mut scene = scene();
    let effects = [(); 2].map(|()| scene.apply("Stance").effect);
    assert_eq!(effects.map(|effect| scene.world.is_effect_active(effect)), [false, true]);
}

#[test]
fn stacks_come_off_by_count() {
    let mut scene = scene();
    (0..5).for_each(|_| _ = scene.apply("Poison"));
    scene.events(EventKinds::ALL);
    assert_eq!(scene.world.remove_effects_by_tag(scene.hero, tag("Effect.Debuff"), 2), Ok(1));
    let updates = scene.events(EventKinds::TAG_UPDATED);
    assert_eq!(updates.iter().map(|event| (event.tag, event.value)).collect::<Vec<_>>(), [(tag("Cue.Poison"), 3.0)]);
    assert_eq!(scene.world.remove_effects_by_tag(scene.hero, tag("State.Poisoned"), 4), Ok(1));
    assert_eq!(scene.world.effect_count(), 0);
}

#[test]
fn removal_by_definition_includes_children_and_removing_all_takes_the_rest() {
    let mut scene = scene();
    ["Poison", "Scaling", "Stance"].into_iter().for_each(|effect| _ = scene.apply(effect));
    assert_eq!(scene.world.remove_effects_by_definition(scene.hero, tag("Debuff"), 0), Ok(1));
    assert_eq!(scene.world.remove_all_effects(scene.hero), Ok(2));
    assert_eq!(scene.get("Armour"), 100.0);
}

#[test]
fn a_reused_slot_is_clean_and_the_old_handles_are_errors() {
    let mut scene = scene();
    let (old, poison) = (scene.hero, scene.apply("Poison").effect);
    scene.buff("Armour", 50.0, 9);
    scene.set("Armour", Field::Max, 5.0);
    scene.set_status("State.Stunned", true);
    let delayed = SimpleAbility {
        payload_attribute: tag("Health"),
        payload_magnitude: -1.0,
        payload_delay_ticks: 5,
        ..SimpleAbility::default()
    };
    scene.world.activate_inline(old, &delayed).unwrap();
    scene.world.despawn(old).unwrap();
    scene.hero = scene.spawn();
    scene.wait(2.0);
    assert_eq!((scene.hero.slot(), lost(&scene), scene.get("Armour")), (old.slot(), 0.0, 100.0));
    assert_eq!(scene.world.list_tags(scene.hero, TagSet::Status).unwrap().count(), 0);
    assert_eq!(scene.world.apply(old, tag("Health"), Op::Add, 1.0).unwrap_err().kind(), ErrorKind::InvalidActor);
    scene.apply("Poison");
    assert_eq!(scene.world.remove_effect(poison, 0).unwrap_err().kind(), ErrorKind::InvalidEffect);
}

#[test]
fn a_handle_of_one_kind_is_never_one_of_another() {
    let mut scene = scene();
    let effect = scene.apply("Poison").effect;
    assert!(!scene.world.is_alive(Actor::from_bits(effect.to_bits())));
    assert!(!scene.world.is_effect_active(EffectHandle::from_bits(scene.hero.to_bits())));
}

#[test]
fn an_instants_cue_carries_the_stat_and_the_magnitude() {
    let mut scene = scene();
    scene.apply("Spike");
    let cues: Vec<_> = scene.events(EventKinds::CUE).iter().map(|cue| (cue.tag, cue.attribute, cue.value)).collect();
    assert_eq!(cues, [(tag("Cue.Hit"), tag("Health"), -25.0)]);
}

#[test]
fn the_caller_learns_which_step_refused() {
    let mut scene = scene();
    assert_eq!(scene.apply("Picky").outcome, Outcome::MissingTags);
    scene.set_status("State.Wet.Soaked", true);
    assert_eq!(scene.apply("Picky").outcome, Outcome::Chance);
    scene.world.add_tag(scene.hero, TagSet::Immunity, tag("Effect")).unwrap();
    assert_eq!(scene.apply("Picky").outcome, Outcome::Immune);
    scene.set_status("State.Warded", true);
    assert_eq!(scene.apply("Picky").outcome, Outcome::Blocked);
}

#[test]
fn immunity_fires_the_blocked_cue() {
    let mut scene = scene();
    scene.world.add_tag(scene.hero, TagSet::Immunity, tag("Effect.Debuff")).unwrap();
    assert_eq!(scene.apply("Poison"), Outcome::Immune.into());
    assert_eq!(scene.events(EventKinds::CUE).iter().map(|cue| cue.tag).collect::<Vec<_>>(), [tag("Cue.Resisted")]);
}

#[test]
fn a_chance_comes_up_about_as_often_as_it_says() {
    let mut scene = scene();
    let hits = (0..10_000).filter(|_| scene.apply("Coin").outcome.succeeded()).count();
    assert!((2350..2650).contains(&hits), "{hits}");
}

#[test]
fn time_remaining_counts_timed_effects_only() {
    let mut scene = scene();
    scene.apply("Poison");
    scene.apply("Flat");
    scene.wait(1.5);
    assert_eq!(
        ["State", "State.Flat"].map(|name| scene.world.time_remaining(scene.hero, tag(name)).unwrap()),
        [3.5, 0.0]
    );
}

#[test]
fn an_effect_is_affordable_while_its_losses_are_covered() {
    let mut scene = scene();
    for (health, affordable) in [(25.0, true), (24.0, false)] {
        scene.set("Health", Field::Current, health);
        assert_eq!(scene.world.can_afford_effect(scene.hero, tag("Spike"), &Application::default()), Ok(affordable));
    }
}
