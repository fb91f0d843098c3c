//! Packets that are damaged, misplaced or wrong are refused, and change nothing.

use crate::session::*;
use crate::support::{Scene, dice::Dice, tag};
use attune_core::*;
use serde_json::json;

/// A session, and a delta that it has not read, with every kind of item in it.
fn busy() -> (Session, Vec<u8>) {
    let mut session = Session::new(EVERYTHING);
    let leaving = [session.server.spawn(), session.server.spawn()];
    session.server.apply("Haste");
    session.sync();
    let key = session.predict("Burn");
    session.server.world.despawn_batch(&leaving).unwrap();
    let newcomer = session.server.spawn();
    session.server.world.remove_all_effects(session.server.hero).unwrap();
    session.server.apply_from(newcomer, "Burn");
    session.server.buff("Mana", 20.5, 3);
    for ability in ["Dash", "Blink", "Mend"] {
        session.server.activate(ability, Actor::NULL);
    }
    session.resolve(key);
    session.client.events(EventKinds::ALL);
    let delta = session.delta();
    (session, delta)
}

/// Every way to cut a packet short, lengthen it by a byte or flip one of its bits.
fn damaged(packet: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let flipped = (0..packet.len() * 8).map(|bit| {
        let mut packet = packet.to_vec();
        packet[bit / 8] ^= 1 << (bit % 8);
        packet
    });
    (1..packet.len()).map(|len| packet[..len].to_vec()).chain([[packet, &[0]].concat()]).chain(flipped)
}

fn resealed(mut packet: Vec<u8>, edit: impl FnOnce(&mut [u8])) -> Vec<u8> {
    let (body, checksum) = packet.split_last_chunk_mut().unwrap();
    edit(body);
    *checksum = (xxhash_rust::xxh3::xxh3_64(body) as u32).to_le_bytes();
    packet
}

fn fingerprint(client: &World) -> (u64, Vec<u8>, usize) {
    (client.hash(), write_ack(client), client.list_definitions(DefinitionKind::Attribute).len())
}

#[test]
fn a_damaged_delta_is_refused() {
    let (mut session, delta) = busy();
    let before = fingerprint(&session.client.world);
    for packet in damaged(&delta) {
        assert_eq!(session.client.world.read_delta(&packet).unwrap_err().kind(), ErrorKind::InvalidData);
    }
    assert_eq!((fingerprint(&session.client.world), session.client.events(EventKinds::ALL)), (before, vec![]));
    session.read(&delta);
    assert_eq!(session.client.get("Speed"), 1000.0);
}

#[test]
fn a_wrong_delta_with_a_right_checksum_is_refused_whole_or_leaves_a_working_world() {
    let (mut dice, mut refused) = (Dice(1), 0);
    let (mut session, delta) = busy();
    for _ in 0..1000 {
        let packet = resealed(delta.clone(), |body| {
            for _ in 0..=dice.below(2) {
                let any = dice.below(256) as u8;
                body[dice.below(body.len())] = dice.pick(&[0, 1, 2, 0x7F, 0xFF, any]);
            }
        });
        let before = fingerprint(&session.client.world);
        if session.client.world.read_delta(&packet).is_err() {
            assert_eq!((fingerprint(&session.client.world), session.client.events(EventKinds::ALL)), (before, vec![]));
            refused += 1;
            continue;
        }
        let world = &mut session.client.world;
        for actor in world.actors().collect::<Vec<_>>() {
            world.predict_effect(actor, tag("Burn"), &Application::default()).unwrap();
            world.predict_activation(actor, tag("Blink"), Actor::NULL, &Application::default()).unwrap();
            describe(world, actor, true);
        }
        world.step(600).unwrap();
        world.reset_replica().unwrap();
        assert_eq!((world.actor_count(), world.effect_count()), (0, 0));
        session = busy().0;
    }
    assert!((300..1000).contains(&refused), "{refused}");
}

#[test]
fn a_bad_acknowledgement_is_refused() {
    let (mut session, delta) = busy();
    session.read(&delta);
    let ack = write_ack(&session.client.world);
    let (other_peer, future) = (resealed(ack.clone(), |body| body[1] += 1), resealed(ack.clone(), |body| body[2] += 1));
    for packet in damaged(&ack).chain([other_peer, future, delta.clone()]) {
        assert_eq!(session.server.world.read_ack(session.peer, &packet).unwrap_err().kind(), ErrorKind::InvalidData);
    }
    assert_eq!(session.delta().len(), delta.len(), "nothing counts as acknowledged");
}

#[test]
fn a_refusal_names_its_cause() {
    let (mut session, delta) = busy();
    let cause = |world: &mut World, packet: &[u8]| world.read_delta(packet).unwrap_err().message().to_owned();
    let (ack, newer) = (write_ack(&session.client.world), resealed(delta.clone(), |body| body[0] += 1));
    assert!(cause(&mut session.client.world, &ack).contains("not a delta"));
    assert!(cause(&mut session.client.world, &newer).contains("format 2"));
    assert!(cause(&mut session.server.world, &delta).contains("only a client"));

    let first = Session::join(session.server, EVERYTHING).delta();
    let client = WorldOptions { client: true, ..WorldOptions::default() };
    let mut slower = World::new(WorldOptions { ticks_per_second: 30, ..client }).unwrap();
    assert!(cause(&mut slower, &first).contains("60 ticks a second"));
    let mut bare = client_world(&json!({}));
    assert!(cause(&mut bare, &first).contains("no effect named Burn"));
    assert!(bare.list_definitions(DefinitionKind::Attribute).is_empty());
}

#[test]
fn a_full_client_refuses_more_actors_but_takes_a_replacement() {
    let mut session = Session::join(Scene::new(definitions()), NO_TIMERS);
    session.client.world = World::new(WorldOptions { client: true, capacity: 1, ..WorldOptions::default() }).unwrap();
    session.sync();
    let second = session.server.spawn();
    let delta = session.delta();
    assert_eq!(session.client.world.read_delta(&delta).unwrap_err().kind(), ErrorKind::WorldFull);
    session.server.world.despawn(session.server.hero).unwrap();
    session.sync();
    assert!(!session.local(second).is_null());
}

#[test]
fn a_modifier_in_a_place_that_its_effect_lacks_takes_no_memory() {
    let memory_with = |place: &[u8]| {
        let header = [0xD1, 1, 1, 1, 0, 60, 1, 0];
        let (name, spawn, ad_hoc_row) = (b"\x04\x01\x00\x05Speed", [1, 0, 1, 2], [6, 1, 0, 0, 0, 0]);
        let term = [&[11, 1], place, &[1, 0, 0, 0, 0, 2]].concat();
        let mut client = client_world(&definitions());
        let delta = [&header[..], name, &spawn, &ad_hoc_row, &term, &[0; 4]].concat();
        client.read_delta(&resealed(delta, |_| ())).unwrap();
        assert_eq!(client.effect_count(), 1);
        client.info().memory_bytes
    };
    assert!(memory_with(&[0xFF, 0x1F]) <= memory_with(&[0]));
}
