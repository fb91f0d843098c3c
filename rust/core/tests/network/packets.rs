//! How much is sent, and in what sizes.

use crate::session::*;
use crate::support::{Scene, tag};
use attune_core::*;

fn crowd(actors: usize) -> Session {
    let mut server = Scene::new(definitions());
    server.world.spawn_batch(tag("Hero"), &mut vec![Actor::NULL; actors - 1]).unwrap();
    Session::join(server, EVERYTHING)
}

#[test]
fn size_follows_the_change_and_not_the_world() {
    let sizes = [1, 2000].map(|actors| {
        let mut session = crowd(actors);
        session.sync();
        session.wait(1.0);
        assert_eq!(session.sync(), 0);
        session.server.add("Health", -1.0);
        session.sync()
    });
    // The larger world's sequence number may take another byte.
    assert!(sizes[0] <= 24 && sizes[1] <= sizes[0] + 1, "{sizes:?}");
}

#[test]
fn a_large_world_goes_out_in_packets_that_each_stand_alone() {
    let mut session = crowd(1000);
    let whole = session.server.world.write_delta(session.peer, &mut []).unwrap();
    let mut deltas = vec![session.delta()];
    while session.server.world.peer_backlog(session.peer).unwrap() > 0 {
        deltas.push(session.delta());
    }
    assert!(deltas.iter().all(|delta| delta.len() <= PACKET_BYTES));
    assert!((whole / PACKET_BYTES..whole * 5 / 4 / PACKET_BYTES).contains(&deltas.len()));
    let lost = deltas.swap_remove(0);
    deltas.iter().rev().for_each(|delta| session.read(delta));
    session.acknowledge();
    assert!(session.sync() <= lost.len(), "only the lost packet is made up for");
    assert_eq!(session.client.world.actor_count(), 1000);
}

#[test]
fn a_buffer_too_small_for_one_actor_is_told_what_it_needs() {
    let mut session = crowd(1);
    let mut small = [0; 16];
    let needed = session.server.world.write_delta(session.peer, &mut small).unwrap();
    assert!(needed > small.len() && small == [0; 16]);
    assert_eq!(session.sync(), needed);
}

#[test]
fn a_thin_link_starves_nobody() {
    let mut session = crowd(300);
    for _ in 0..60 {
        session.server.world.apply_all(tag("Speed"), Op::Add, 1.0).unwrap();
        for _ in 0..100 {
            session.server.world.emit_cue(session.server.hero, tag("Cue.Spark"), Tag::NULL, 0.0).unwrap();
        }
        session.wait(1.0 / 60.0);
        let delta = session.delta();
        session.read(&delta);
        session.acknowledge();
    }
    let client = &session.client;
    assert_eq!(client.world.actors().filter(|&actor| client.get_of(actor, "Speed") > 630.0).count(), 300);
}

#[test]
fn a_client_that_was_silent_for_long_catches_up_without_stale_cues() {
    let mut session = Session::new(EVERYTHING);
    session.server.set_status("State.Early", true);
    session.sync();
    session.server.set_status("State.Early", false);
    for second in 0..1500 {
        session.server.apply("Heal");
        session.server.grant(&format!("State.Passing{}", second % 100), 1);
        assert!(session.delta().len() < 400);
        session.wait(1.0);
    }
    session.sync();
    let expected = describe(&session.server.world, session.server.hero, true);
    assert_eq!(describe(&session.client.world, session.client.hero, true), expected);
    assert_eq!(session.heard(EventKinds::CUE).len(), 2);
}

/// Both ends of a game must agree on it, so a change to these bytes needs a new format number.
#[test]
fn the_format_is_the_documented_one() {
    let mut session = Session::new(NO_TIMERS);
    session.server.add("Mana", -90.0);
    let delta = session.delta();
    assert_eq!(delta[..delta.len() - 4], [0xD1, 1, 2, 1, 0, 60, 0, 0, 0, 0, 1, 0, 3, 0, 20]);
    session.read(&delta);
    let ack = write_ack(&session.client.world);
    assert_eq!(ack[..ack.len() - 4], [0xA1, 1, 2, 1, 1]);
}
