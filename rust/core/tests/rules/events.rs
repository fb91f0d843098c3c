use crate::support::{Scene, tag};
use attune_core::*;
use serde_json::json;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};

fn scene() -> Scene {
    Scene::new(
        json!({"attributes": [{"name": "Health", "pool": true, "initial": 100}, {"name": "Mana", "initial": 10}]}),
    )
}

fn listen(world: &mut World, filter: Filter) -> (Subscription, mpsc::Receiver<f64>) {
    let (sender, values) = mpsc::channel();
    (world.subscribe(filter, Some(Box::new(move |event| sender.send(event.value).unwrap()))).unwrap(), values)
}

fn deliver(world: &mut World) {
    let mut queue = Vec::new();
    world.take_deliveries(&mut queue);
    queue.iter().for_each(Delivery::run);
}

fn changes_of(actor: Actor, subject: Tag) -> Filter {
    Filter { kinds: EventKinds::ATTRIBUTE_CHANGED, actor, subject }
}

#[test]
fn a_subscription_hears_only_its_actor_and_its_stat() {
    let mut scene = scene();
    let other = scene.spawn();
    let (_, heard) = listen(&mut scene.world, changes_of(scene.hero, tag("Mana")));
    scene.add("Health", -1.0);
    scene.world.apply(other, tag("Mana"), Op::Add, -2.0).unwrap();
    scene.add("Mana", -3.0);
    deliver(&mut scene.world);
    assert_eq!(heard.try_iter().collect::<Vec<_>>(), [7.0]);
}

#[test]
fn a_subscription_takes_only_what_is_of_interest_at_the_time() {
    let mut scene = scene();
    let others = Vec::from_iter((0..100).map(|_| scene.spawn()));
    let (subscription, heard) = listen(&mut scene.world, changes_of(Actor::NULL, Tag::NULL));
    let favourite = Arc::new(AtomicU64::new(0));
    let chosen = Arc::clone(&favourite);
    let interest: Interest = Box::new(move |actor, _| actor.to_bits() == chosen.load(Ordering::Relaxed));
    scene.world.set_interest(subscription, Some(interest)).unwrap();
    scene.add("Mana", -1.0);
    favourite.store(scene.hero.to_bits(), Ordering::Relaxed);
    scene.add("Mana", -2.0);
    scene.world.apply_all(tag("Mana"), Op::Add, -3.0).unwrap();
    scene.world.set_interest(subscription, None).unwrap();
    scene.world.apply(others[70], tag("Mana"), Op::Add, -1.0).unwrap();
    deliver(&mut scene.world);
    assert_eq!(heard.try_iter().collect::<Vec<_>>(), [7.0, 4.0, 6.0]);

    scene.world.unsubscribe(subscription).unwrap();
    assert_eq!(scene.world.set_interest(subscription, None).unwrap_err().kind(), ErrorKind::InvalidArgument);
}

#[test]
fn nothing_is_delivered_to_what_is_gone() {
    let mut scene = scene();
    let (subscription, unsubscribed) = listen(&mut scene.world, changes_of(Actor::NULL, Tag::NULL));
    let (_, despawned) = listen(&mut scene.world, changes_of(scene.hero, Tag::NULL));
    scene.add("Health", -1.0);
    scene.world.unsubscribe(subscription).unwrap();
    scene.world.despawn(scene.hero).unwrap();
    scene.hero = scene.spawn();
    scene.add("Health", -1.0);
    deliver(&mut scene.world);
    assert_eq!(unsubscribed.try_iter().chain(despawned.try_iter()).count(), 0);
}

#[test]
fn a_hooks_writes_land_in_order_right_after_the_write_that_called_it() {
    let mut scene = scene();
    let hook: PreChangeHook = Box::new(|context, actor, attribute, attempted| {
        if attribute == tag("Health") {
            assert_eq!(context.world().get(actor, attribute, Field::Current), Ok(100.0));
            context.defer(move |world| world.apply(actor, tag("Mana"), Op::Add, 1.0));
            context.defer(move |world| world.apply(actor, tag("Mana"), Op::Multiply, 2.0));
        }
        attempted
    });
    scene.world.set_pre_change_hook(Some(hook), false);
    scene.world.set_hooked(scene.hero, true).unwrap();
    scene.add("Health", -20.0);
    assert_eq!(scene.changes(), [(100.0, 80.0), (10.0, 11.0), (11.0, 22.0)]);
}

#[test]
fn a_hook_that_keeps_writing_is_stopped_with_an_error() {
    for writes in [1, 3] {
        let mut scene = scene();
        let hook: PreChangeHook = Box::new(move |context, actor, attribute, attempted| {
            (0..writes).for_each(|_| context.defer(move |world| world.apply(actor, attribute, Op::Add, -1.0)));
            attempted
        });
        scene.world.set_pre_change_hook(Some(hook), true);
        assert_eq!(
            scene.world.apply(scene.hero, tag("Health"), Op::Add, -1.0).unwrap_err().kind(),
            ErrorKind::CascadeLimit
        );
        scene.world.set_pre_change_hook(None, false);
        assert_eq!(scene.add("Mana", 1.0), 11.0);
    }
}

#[test]
fn a_hooks_nan_is_passed_over_and_reported() {
    let mut scene = scene();
    scene.world.set_pre_change_hook(Some(Box::new(|_, _, _, _| f64::NAN)), true);
    assert!(
        scene.world.apply(scene.hero, tag("Health"), Op::Add, -1.0).unwrap_err().message().contains("pre-change hook")
    );
    assert_eq!(scene.get("Health"), 99.0);
}

#[test]
fn a_client_ignores_writes() {
    let mut scene = scene();
    scene.world.set_client(true);
    scene.set_status("State.Stunned", true);
    assert_eq!([scene.add("Health", -50.0), scene.buff("Health", 5.0, 1)], [100.0; 2]);
    assert_eq!(scene.events(EventKinds::ALL), []);
}

#[test]
fn a_client_announces_only_what_differs() {
    let mut scene = scene();
    scene.world.set_client(true);
    let stats = [("Health", 100.0), ("Mana", 4.0)].map(|(name, value)| AttributeValue { attribute: tag(name), value });
    let cue = |stacks| [TagInfo { tag: tag("Cue.Burn"), stacks, ..TagInfo::default() }];
    for _ in 0..2 {
        scene.world.replicate_attributes(scene.hero, &stats).unwrap();
        scene.world.replicate_tags(scene.hero, &[tag("A"), tag("B")], &cue(1)).unwrap();
    }
    assert_eq!(scene.events(EventKinds::ALL).len(), 4);
    scene.world.replicate_tags(scene.hero, &[tag("B")], &cue(3)).unwrap();
    assert_eq!(scene.event_kinds(EventKinds::ALL), [EventKinds::TAG_REMOVED, EventKinds::TAG_UPDATED]);
    assert_eq!((scene.get("Mana"), scene.has("B"), scene.has("Cue.Burn")), (4.0, true, false));
}

#[test]
fn a_hooks_unsubscribe_outlasts_the_cascade_that_is_cut_short() {
    let mut scene = scene();
    let (subscription, _) = listen(&mut scene.world, changes_of(scene.hero, Tag::NULL));
    let calls = AtomicU64::new(0);
    let hook: PreChangeHook = Box::new(move |context, actor, attribute, attempted| {
        context.defer(move |world| world.apply(actor, attribute, Op::Add, -1.0));
        if calls.fetch_add(1, Ordering::Relaxed) == u64::from(limits::MAX_CASCADE_DEPTH) {
            context.unsubscribe(subscription).unwrap();
        }
        attempted
    });
    scene.world.set_pre_change_hook(Some(hook), true);
    let error = scene.world.apply(scene.hero, tag("Health"), Op::Add, -1.0).unwrap_err();
    assert_eq!((error.kind(), scene.world.is_subscribed(subscription)), (ErrorKind::CascadeLimit, false));
}
