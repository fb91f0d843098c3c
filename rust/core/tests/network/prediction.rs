//! A client's own writes, ahead of the server and corrected by it.

use crate::session::*;
use crate::support::tag;
use attune_core::*;
use serde_json::json;

#[test]
fn a_prediction_that_is_never_answered_is_taken_back() {
    for options in [EVERYTHING, NO_TIMERS] {
        let mut session = Session::new(options);
        session.predict("Heal");
        session.wait(0.9);
        assert_eq!(session.client.get("Health"), 150.0);
        session.wait(0.1);
        assert_eq!(session.client.changes(), [(100.0, 150.0), (150.0, 100.0)]);
    }
}

#[test]
fn the_timeout_can_be_set() {
    let mut session = Session::new(EVERYTHING);
    assert!([0.0, -1.0, f64::NAN].iter().all(|&bad| session.client.world.set_prediction_timeout(bad).is_err()));
    session.client.world.set_prediction_timeout(3.0).unwrap();
    session.predict("Heal");
    assert_eq!(session.client.watch("Health"), [150.0, 150.0, 100.0]);
}

#[test]
fn setting_the_clock_does_not_age_a_prediction() {
    let mut session = Session::new(EVERYTHING);
    session.server.wait(30.0);
    session.predict("Heal");
    session.server.add("Mana", -1.0);
    session.sync();
    session.wait(0.5);
    assert_eq!((session.client.get("Health"), session.client.world.tick()), (150.0, session.server.world.tick()));
}

#[test]
fn a_right_prediction_raises_nothing_more_and_keeps_its_handles() {
    let mut session = Session::new(EVERYTHING);
    let key = session.predict_ability("Dash").key;
    let handles = |session: &Session| -> Vec<_> {
        session.client.world.list_effects(session.client.hero).unwrap().map(|info| info.effect).collect()
    };
    let predicted = handles(&session);
    assert_eq!((predicted.len(), session.heard(EventKinds::CUE)), (2, vec![tag("Cue.Dash")]));
    session.wait(0.1);
    session.server.activate("Dash", Actor::NULL);
    session.resolve(key);
    session.sync();
    session.wait(2.0);
    assert_eq!(session.client.events(EventKinds::ALL), []);
    assert_eq!(handles(&session), predicted);
    assert_eq!((session.client.get("Mana"), session.bar("Dash").cooldown_seconds), (70.0, 3.0));
}

#[test]
fn a_refused_prediction_is_taken_back_though_nothing_changed_on_the_server() {
    let mut session = Session::new(EVERYTHING);
    let before = describe(&session.client.world, session.client.hero, true);
    let key = session.predict_ability("Dash").key;
    assert_eq!(session.predict_ability("Dash").outcome, Outcome::OnCooldown);
    session.resolve(key);
    let _lost = session.delta();
    session.sync();
    assert_eq!(describe(&session.client.world, session.client.hero, true), before);

    session.client.events(EventKinds::ALL);
    session.server.activate("Dash", Actor::NULL);
    session.sync();
    assert_eq!(session.heard(EventKinds::CUE), [tag("Cue.Dash")], "a later activation is not mistaken for it");
}

#[test]
fn a_prediction_stands_on_top_of_newer_state_until_it_is_answered() {
    let mut session = Session::new(NO_TIMERS);
    let keys = [session.predict("Heal"), session.predict("Heal")];
    session.server.add("Health", -30.0);
    session.sync();
    session.server.apply("Heal");
    session.resolve(keys[0]);
    session.sync();
    session.server.add("Health", 20.0);
    session.resolve(keys[1]);
    session.sync();
    assert_eq!(session.client.changes(), [(100.0, 150.0), (150.0, 200.0), (200.0, 170.0), (170.0, 140.0)]);
}

#[test]
fn a_predicted_timer_does_not_restart_with_each_delta() {
    let mut session = Session::new(EVERYTHING);
    session.predict_ability("Blink");
    session.wait(0.5);
    session.server.add("Health", -1.0);
    session.sync();
    assert_eq!((session.bar("Blink").charges, session.bar("Blink").recharge_seconds), (1, 4.5));
}

#[test]
fn with_timers_predictions_combine_with_the_servers_effects() {
    let mut session = Session::new(EVERYTHING);
    for effect in ["Haste", "Burn"] {
        session.server.apply(effect);
    }
    session.sync();
    for effect in ["Slow", "Burn", "Vigour", "Heal", "Cleanse"] {
        let key = session.predict(effect);
        session.server.apply(effect);
        let expected = describe(&session.server.world, session.server.hero, true);
        assert_eq!(describe(&session.client.world, session.client.hero, true), expected, "{effect}");
        session.client.events(EventKinds::ALL);
        session.resolve(key);
        session.sync();
        assert_eq!(session.client.events(EventKinds::ALL), [], "{effect}");
    }
}

#[test]
fn a_derived_value_keeps_the_servers_base_when_its_inputs_are_not_sent() {
    for options in [EVERYTHING, NO_TIMERS] {
        let mut session = Session::new(options);
        session.server.add("Stamina", 10.0);
        session.sync();
        session.predict("Vigour");
        assert_eq!(session.client.bar("Health"), (100.0, 500.0));
    }
}

#[test]
fn chance_and_time_are_left_to_the_server() {
    let mut session = Session::new(EVERYTHING);
    session.client.world.set_prediction_timeout(60.0).unwrap();
    assert_eq!(session.predict("Gamble"), 0);
    session.predict("Burn");
    session.predict_ability("Mend");
    session.wait(5.0);
    assert_eq!(session.client.get("Health"), 100.0);
}

#[test]
fn an_answer_waits_for_the_packet_that_holds_the_actor() {
    let mut session = Session::new(EVERYTHING);
    let key = session.predict("Heal");
    session.client.changes();
    for _ in 0..200 {
        session.server.spawn();
    }
    session.server.apply("Heal");
    session.resolve(key);
    session.sync();
    let hero = session.client.hero;
    assert!(session.client.events(EventKinds::ALL).iter().all(|event| event.actor != hero));
    assert_eq!(session.client.get("Health"), 150.0);
}

#[test]
fn what_nothing_could_correct_is_refused() {
    let mut session = Session::new(EVERYTHING);
    let stray = session.client.spawn();
    let attempt = |world: &mut World, actor| {
        world.predict_effect(actor, tag("Heal"), &Application::default()).map_err(|error| error.kind())
    };
    assert_eq!(attempt(&mut session.client.world, stray), Err(ErrorKind::InvalidState));
    assert_eq!(attempt(&mut session.server.world, session.server.hero), Err(ErrorKind::InvalidState));
    assert!((0..limits::MAX_PREDICTIONS).all(|_| attempt(&mut session.client.world, session.client.hero).is_ok()));
    assert_eq!(attempt(&mut session.client.world, session.client.hero), Err(ErrorKind::Limit));
}

#[test]
fn an_activation_is_predicted_at_its_level_each_time_that_it_is_made() {
    let mut session = Session::new(EVERYTHING);
    let ranked = json!({"name": "Dash", "costs": [{"attribute": "Mana", "amount": "10 * level + value.Extra"}]});
    session.client.load(json!({"abilities": [ranked]})).unwrap();
    let values = [NamedValue { name: tag("Extra"), value: 5.0 }];
    let application = Application { level: 3.0, values: &values, ..Application::default() };
    session.client.world.predict_activation(session.client.hero, tag("Dash"), Actor::NULL, &application).unwrap();
    session.server.add("Mana", -1.0);
    session.sync();
    assert_eq!(session.client.changes(), [(100.0, 65.0), (65.0, 64.0)]);
}

#[test]
fn a_hook_can_look_actors_up_while_a_prediction_is_made_and_repeated() {
    let mut session = Session::new(EVERYTHING);
    let (sender, found) = std::sync::mpsc::channel();
    let hook: PreChangeHook = Box::new(move |context, actor, _, attempted| {
        let on_server = context.world().server_actor(actor).unwrap();
        sender.send((on_server, context.world().local_actor(on_server).unwrap())).unwrap();
        attempted
    });
    session.client.world.set_pre_change_hook(Some(hook), true);
    session.predict("Heal");
    session.server.add("Health", -1.0);
    session.sync();
    assert_eq!(Vec::from_iter(found.try_iter()), [(session.server.hero, session.client.hero); 2]);
}
