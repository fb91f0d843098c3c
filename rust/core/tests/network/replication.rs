//! What a client is sent, and what it hears.

use crate::session::*;
use crate::support::{Scene, tag};
use attune_core::*;
use serde_json::json;

#[test]
fn a_capped_value_reads_the_same_on_both_ends() {
    for options in [EVERYTHING, NO_TIMERS] {
        let mut session = Session::new(options);
        session.server.buff("Speed", 600.0, 5);
        session.sync();
        assert_eq!((session.server.get("Speed"), session.client.get("Speed")), (1000.0, 1000.0));
        assert_eq!(session.client.changes(), [(600.0, 1000.0)]);
        assert_eq!(session.client.bar("Health"), (100.0, 300.0));
    }
}

#[test]
fn a_late_joiner_sees_the_looping_cue_without_the_opening_burst() {
    for options in [EVERYTHING, NO_TIMERS, CHOSEN] {
        let mut server = Scene::new(definitions());
        server.world.create_peer(EVERYTHING).unwrap();
        let waiting = server.world.create_peer(CHOSEN).unwrap();
        server.apply("Burn");
        server.wait(3.0);
        let mut session = Session::join(server, options);
        if !options.sees_all {
            session.peer = waiting;
            session.server.world.set_visible(waiting, session.server.hero, true).unwrap();
        }
        for _ in 0..7 * 60 {
            session.sync();
            session.wait(1.0 / 60.0);
        }
        session.sync();
        let shown = session.client.events(EventKinds::CUE | EventKinds::TAG_GRANTED | EventKinds::TAG_REMOVED);
        assert_eq!(
            shown.iter().map(|event| (event.kind, event.tag, event.tick / 60)).collect::<Vec<_>>(),
            [(EventKinds::TAG_GRANTED, tag("Cue.Burning"), 3), (EventKinds::TAG_REMOVED, tag("Cue.Burning"), 10)]
        );
    }
}

#[test]
fn a_cue_is_shown_once_however_often_it_is_lost_or_repeated() {
    let mut session = Session::new(NO_TIMERS);
    session.server.apply("Heal");
    let [_lost, late, repeated] = [(); 3].map(|()| session.delta());
    [&repeated, &repeated, &late].into_iter().for_each(|delta| session.read(delta));
    session.sync();
    let cues = session.client.events(EventKinds::CUE);
    let cues: Vec<_> = cues.iter().map(|cue| (cue.tag, cue.actor, cue.attribute, cue.value)).collect();
    assert_eq!(cues, [(tag("Cue.Heal"), session.client.hero, tag("Health"), 50.0)]);
}

#[test]
fn a_cue_carries_its_stack_count() {
    for options in [EVERYTHING, NO_TIMERS] {
        let mut session = Session::new(options);
        let burn = [(); 3].map(|()| session.server.apply("Burn").effect)[0];
        session.sync();
        session.server.world.remove_effect(burn, 2).unwrap();
        session.sync();
        let updates = session.client.events(EventKinds::TAG_UPDATED);
        assert_eq!(updates.iter().map(|event| event.value).collect::<Vec<_>>(), [3.0, 1.0]);
    }
}

#[test]
fn only_replicated_attributes_and_visible_actors_are_sent() {
    let mut session = Session::new(CHOSEN);
    let hidden = session.server.spawn();
    session.server.add("Secret", 5.0);
    session.server.world.apply_effect(hidden, tag("Burn"), &Application::default()).unwrap();
    assert_eq!(session.sync(), 0);
    assert_eq!((session.client.get("Secret"), session.client.world.actor_count()), (1.0, 1));

    session.server.apply_from(hidden, "Burn");
    session.sync();
    assert!(session.client.events(EventKinds::ALL).iter().all(|event| event.other.is_null()));
}

#[test]
fn hiding_despawns_and_showing_spawns_whatever_order_packets_come_in() {
    let mut session = Session::new(EVERYTHING);
    let deltas = [false, true, false].map(|visible| {
        session.server.world.set_visible(session.peer, session.server.hero, visible).unwrap();
        session.delta()
    });
    deltas.iter().rev().for_each(|delta| session.read(delta));
    assert_eq!(session.client.world.actor_count(), 0);
    session.server.world.set_visible(session.peer, session.server.hero, true).unwrap();
    session.delta();
    session.acknowledge();
    session.sync();
    assert_eq!(session.client.world.server_actor(session.client.hero), Ok(session.server.hero));
}

#[test]
fn a_kill_is_heard_though_the_victim_is_despawned_and_its_slot_reused() {
    let mut session = Session::new(NO_TIMERS);
    let (victim, killer) = (session.server.spawn(), session.server.hero);
    session.sync();
    let local = session.local(victim);
    session.server.world.deal_damage(killer, victim, 500.0, &[tag("Damage.Fire")]).unwrap();
    session.server.world.despawn(victim).unwrap();
    let newcomer = session.server.spawn();
    session.sync();
    let [hit] = session.client.events(EventKinds::DAMAGE)[..] else { panic!("there was one hit") };
    assert_eq!((hit.actor, hit.other, hit.value, hit.flags), (local, session.client.hero, 100.0, Event::KILLED));
    assert!(!session.client.world.is_alive(local) && session.local(victim).is_null());
    assert_eq!(session.client.get_of(session.local(newcomer), "Health"), 100.0);
}

#[test]
fn timers_run_down_on_the_client_with_nothing_more_sent() {
    let mut session = Session::new(EVERYTHING);
    session.server.wait(100.0);
    for ability in ["Dash", "Blink", "Mend"] {
        session.server.activate(ability, Actor::NULL);
    }
    session.sync();
    session.wait(1.5);
    assert_eq!(session.sync(), 0);
    assert_eq!(session.bar("Dash").cooldown_seconds, 3.5);
    assert_eq!((session.bar("Blink").charges, session.bar("Blink").recharge_seconds), (1, 3.5));
    assert_eq!((session.bar("Mend").active, session.bar("Mend").active_seconds), (true, 0.5));
}

#[test]
fn without_timers_a_cooldown_still_blocks() {
    let mut session = Session::new(NO_TIMERS);
    session.server.activate("Dash", Actor::NULL);
    session.sync();
    assert_eq!(session.client.world.effect_count(), 0);
    assert_eq!(session.predict_ability("Dash"), Predicted { key: 0, outcome: Outcome::OnCooldown });
}

#[test]
fn only_the_server_ticks_and_ends_effects() {
    let mut session = Session::new(EVERYTHING);
    session.server.apply("Burn");
    session.sync();
    session.client.wait(20.0);
    assert_eq!((session.client.get("Health"), session.client.world.effect_count()), (100.0, 1));
    session.client.world.set_client(false);
    session.client.wait(1.0);
    assert_eq!(session.client.world.effect_count(), 0);
}

#[test]
fn effect_handles_last_and_events_are_only_for_changes() {
    let mut session = Session::new(EVERYTHING);
    session.server.apply("Slow");
    session.sync();
    let slow = session.client.events(EventKinds::EFFECT_CHANGED)[0].effect;
    session.server.add("Mana", -10.0);
    session.server.add("Health", -10.0);
    session.server.add("Health", 10.0);
    session.sync();
    assert_eq!(session.client.event_kinds(EventKinds::ALL), [EventKinds::ATTRIBUTE_CHANGED]);
    assert_eq!(session.client.world.effect_info(slow).unwrap().magnitude, 0.5);
}

#[test]
fn a_value_that_changes_back_before_it_is_acknowledged_is_put_back() {
    let mut session = Session::new(NO_TIMERS);
    for change in [-10.0, 10.0] {
        session.server.add("Health", change);
        let delta = session.delta();
        session.read(&delta);
    }
    assert_eq!(session.client.changes(), [(100.0, 90.0), (90.0, 100.0)]);
}

#[test]
fn bulk_passes_rollback_and_loads_are_noticed() {
    type Undo<'a> = &'a dyn Fn(&mut World) -> Result<()>;
    let mut server = World::new(WorldOptions::default()).unwrap();
    server.load_definitions(definitions().to_string().as_bytes()).unwrap();
    // With no subscriber, the pass is a column pass.
    let mut session = Session::join(Scene { hero: server.spawn(Tag::NULL).unwrap(), world: server }, EVERYTHING);
    let (hero, world) = (session.server.hero, &mut session.server.world);
    let (snapshot, save, lone) =
        (world.create_snapshot().unwrap(), world.save().unwrap(), world.save_actor(hero).unwrap());
    world.capture_snapshot(snapshot).unwrap();
    let undos: [Undo<'_>; 3] =
        [&|world| world.restore_snapshot(snapshot), &|world| world.load(&save), &|world| world.load_actor(hero, &lone)];
    for undo in undos {
        session.sync();
        session.server.world.apply_all(tag("Speed"), Op::Add, 50.0).unwrap();
        session.sync();
        assert_eq!(session.client.get("Speed"), 650.0);
        undo(&mut session.server.world).unwrap();
        session.sync();
        assert_eq!(session.client.get("Speed"), 600.0);
    }
}

#[test]
fn a_replay_on_the_server_does_not_send_its_events_twice() {
    let mut session = Session::new(EVERYTHING);
    let snapshot = session.server.world.create_snapshot().unwrap();
    session.server.world.capture_snapshot(snapshot).unwrap();
    for _ in 0..3 {
        session.server.world.restore_snapshot(snapshot).unwrap();
        session.server.activate("Dash", Actor::NULL);
        session.server.world.step(5).unwrap();
        session.sync();
    }
    assert_eq!(session.heard(EventKinds::CUE | EventKinds::ABILITY_STARTED), [tag("Dash"), tag("Cue.Dash")]);
}

#[test]
fn attributes_that_appear_later_are_sent_and_declared() {
    let mut session = Session::new(NO_TIMERS);
    session.server.world.add_attribute(session.server.hero, tag("Stat.Luck"), 7.0).unwrap();
    session.server.load(json!({ "attributes": [{ "name": "Secret", "initial": 1, "replicated": true }] })).unwrap();
    session.server.add("Secret", 2.0);
    session.sync();
    assert_eq!((session.client.get("Stat.Luck"), session.client.get("Secret")), (7.0, 3.0));
}

#[test]
fn a_client_resets_to_follow_a_new_peer() {
    let mut session = Session::new(EVERYTHING);
    session.server.world.destroy_peer(session.peer).unwrap();
    assert_eq!(session.server.world.peer_backlog(session.peer).unwrap_err().kind(), ErrorKind::InvalidArgument);
    session.server.add("Health", -1.0);
    session.peer = session.server.world.create_peer(EVERYTHING).unwrap();
    let delta = session.delta();
    assert!(session.client.world.read_delta(&delta).unwrap_err().message().contains("another peer"));
    session.client.world.reset_replica().unwrap();
    assert_eq!(session.client.world.actor_count(), 0);
    session.sync();
    assert_eq!(session.client.get("Health"), 99.0);
}

#[test]
fn a_late_delta_does_not_draw_a_client_back_to_the_peer_that_it_left() {
    let reset = |world: &mut World| world.reset_replica().unwrap();
    let promote_and_demote = |world: &mut World| [false, true].into_iter().for_each(|client| world.set_client(client));
    for leave in [reset, promote_and_demote] {
        let mut session = Session::join(Scene::new(definitions()), EVERYTHING);
        let (first, unread) = (session.delta(), session.delta());
        session.read(&first);
        session.acknowledge();
        session.server.add("Health", -1.0);
        // The client is silent for longer than an acknowledgement can speak for.
        let later: Vec<_> = (0..1100).map(|_| session.delta()).collect();
        leave(&mut session.client.world);
        for opening in [first, unread] {
            session.read(&opening);
        }
        for delta in [&later[0], &later[1099]] {
            assert!(session.client.world.read_delta(delta).unwrap_err().message().contains("earlier connection"));
        }
        assert_eq!((session.client.hero, write_ack(&session.client.world)), (Actor::NULL, vec![]));
        session.peer = session.server.world.create_peer(EVERYTHING).unwrap();
        session.sync();
        assert_eq!(session.client.get("Health"), 99.0);
    }
}

#[test]
fn a_reset_client_follows_a_restarted_server_that_reuses_the_stream_number() {
    for lost in [0, 1100] {
        let mut old = Session::new(EVERYTHING);
        old.server.add("Health", -1.0);
        old.sync();
        old.client.world.reset_replica().unwrap();
        let mut session = Session { client: old.client, ..Session::join(Scene::new(definitions()), EVERYTHING) };
        session.server.add("Health", -7.0);
        (0..lost).for_each(|_| drop(session.delta()));
        for _ in 0..2 {
            let delta = session.delta();
            session.read(&delta);
        }
        assert_eq!(session.client.get("Health"), 93.0);
    }
}

#[test]
fn a_client_that_is_given_authority_runs_and_saves_what_the_server_began() {
    let mut session = Session::new(EVERYTHING);
    let effects = json!([
        {"name": "Ward", "duration": "infinite", "procs": [{"on": "ability_ended", "effect": "Drain"}]},
        {"name": "Drain", "modifiers": [{"attribute": "Mana", "magnitude": -10}]},
    ]);
    let channel = json!({"duration": {"seconds": 3}, "period": {"seconds": 1}, "payloads": [{"effect": "Drain"}]});
    let more = json!({"effects": effects, "abilities": [{"name": "Dash", "channel": channel}]});
    [&mut session.server, &mut session.client].into_iter().for_each(|scene| scene.load(more.clone()).unwrap());
    session.server.activate("Dash", Actor::NULL);
    session.server.wait(1.0);
    session.server.activate("Mend", Actor::NULL);
    ["Burn", "Ward"].into_iter().for_each(|effect| _ = session.server.apply(effect));
    session.sync();
    let snapshot = session.client.world.create_snapshot().unwrap();
    assert_eq!(session.client.world.capture_snapshot(snapshot).unwrap_err().kind(), ErrorKind::InvalidState);

    session.client.world.set_client(false);
    let save = session.client.world.save().unwrap();
    session.client.world.load(&save).unwrap();
    for scene in [&mut session.server, &mut session.client] {
        assert_eq!((scene.watch("Health"), scene.get("Mana")), ([99.0, 148.0, 147.0], 50.0));
    }
}
