//! Files that must not load, and must leave the world as it was.

use crate::fixtures::{DEFINITIONS, busy_world, empty_world, world_with};
use crate::play::play_frame;
use crate::portrait::portrait;
use crate::support::dice::Dice;
use attune_core::*;
use xxhash_rust::xxh3::xxh3_64;

const HEADER_BYTES: usize = 12;
const CHECKSUM_BYTES: usize = 8;

/// Gives the error.
#[track_caller]
fn refuse(world: &mut World, load: impl FnOnce(&mut World) -> Result<()>) -> Error {
    let before = world.hash();
    let error = load(world).expect_err("the load should fail");
    assert_eq!(world.hash(), before);
    error
}

#[track_caller]
fn assert_refused(world: &mut World, bytes: &[u8], kind: ErrorKind, cause: &str) {
    let error = refuse(world, |world| world.load(bytes));
    assert!(error.kind() == kind && error.message().contains(cause), "{error:?}");
}

/// Edits the contents, and puts the length and the checksum right.
fn forge(save: &[u8], edit: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut contents = save[HEADER_BYTES..save.len() - CHECKSUM_BYTES].to_vec();
    edit(&mut contents);
    let length = (HEADER_BYTES + contents.len() + CHECKSUM_BYTES) as u32;
    let mut bytes = [&save[..HEADER_BYTES - 4], &length.to_le_bytes(), &contents].concat();
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    bytes
}

#[test]
fn a_save_cut_short_anywhere_is_refused() {
    let (mut world, _) = busy_world();
    let save = world.save().unwrap();
    (0..save.len()).for_each(|length| assert_refused(&mut world, &save[..length], ErrorKind::InvalidData, "cut short"));
}

#[test]
fn damage_to_any_byte_is_noticed() {
    let (mut world, _) = busy_world();
    let save = world.save().unwrap();
    for place in 0..save.len() {
        let mut damaged = save.clone();
        damaged[place] ^= 1 << (place % 8);
        assert_refused(
            &mut world,
            &damaged,
            ErrorKind::InvalidData,
            if place < HEADER_BYTES { "save" } else { "damaged" },
        );
    }
}

#[test]
fn each_kind_of_wrong_file_is_named() {
    let (mut world, witch) = busy_world();
    let (save, actor) = (world.save().unwrap(), world.save_actor(witch).unwrap());
    let mut newer = save.clone();
    newer[6] += 1;
    for (bytes, cause) in [
        (&newer[..], "newer format 2"),
        (&[&save[..], b"\n"].concat(), "runs past its end"),
        (&forge(&save, |contents| contents.push(0)), "left over"),
        (DEFINITIONS.as_bytes(), "not an Attune save"),
        (&actor, "an actor's save"),
    ] {
        assert_refused(&mut world, bytes, ErrorKind::InvalidData, cause);
    }
    assert!(refuse(&mut world, |world| world.load_actor(witch, &save)).message().contains("a world's save"));
    // The system does not back these zeros with memory until they are read.
    assert_refused(&mut world, &vec![0; limits::MAX_SAVE_BYTES + 1], ErrorKind::Limit, "bytes in a save");
}

#[test]
fn a_world_that_cannot_hold_the_save_says_why() {
    let save = busy_world().0.save().unwrap();
    let with = |options| world_with(DEFINITIONS, options);
    let small = WorldOptions { capacity: 1, ..WorldOptions::default() };
    assert_refused(&mut with(small), &save, ErrorKind::WorldFull, "capacity is 1");
    let slow = WorldOptions { ticks_per_second: 30, ..WorldOptions::default() };
    assert_refused(&mut with(slow), &save, ErrorKind::InvalidData, "60 ticks a second");
    let client = WorldOptions { client: true, ..WorldOptions::default() };
    assert_refused(&mut with(client), &save, ErrorKind::InvalidState, "client");
    let mut mindless = World::new(WorldOptions::default()).unwrap();
    mindless.load_definitions(DEFINITIONS.as_bytes()).unwrap();
    assert_refused(&mut mindless, &save, ErrorKind::InvalidState, "score slots");
}

/// Replaces a byte, or a few, with something that tends to lie at an edge.
fn mutate(contents: &mut Vec<u8>, dice: &mut Dice) {
    let place = dice.below(contents.len());
    let (length, with): (usize, Vec<u8>) = match dice.below(10) {
        0 => (1, vec![0xff, 0xff, 0xff, 0xff, 0x0f]),
        1 => (1, [&[0xff; 8][..], &[dice.pick(&[0x3f, 0x7f])]].concat()),
        2 => (2, [&[2][..], &dice.pick(&[f64::MAX, f64::MIN, f64::NAN, 5e-324, -0.0]).to_le_bytes()].concat()),
        3 => (1, vec![dice.below(256) as u8]),
        4..=6 => (1, vec![contents[place].wrapping_add(dice.pick(&[1, 255]))]),
        _ => (1, vec![dice.below(8) as u8]),
    };
    contents.splice(place..contents.len().min(place + length), with);
}

#[test]
fn a_forged_save_is_refused_or_gives_a_sound_world() {
    let (busy, witch) = busy_world();
    let (world_save, actor_save) = (busy.save().unwrap(), busy.save_actor(witch).unwrap());
    let (mut world, mut twin, mut accepted) = (busy, empty_world(), 0);
    let start = world.create_snapshot().unwrap();
    world.capture_snapshot(start).unwrap();
    let rounds = 500 * crate::simulation::seeds().end;
    for seed in 0..rounds {
        let (dice, is_actor) = (&mut Dice(seed), seed % 3 == 0);
        let forged = forge(if is_actor { &actor_save } else { &world_save }, |contents| mutate(contents, dice));
        let before = world.hash();
        if (if is_actor { world.load_actor(witch, &forged) } else { world.load(&forged) }).is_err() {
            assert_eq!(world.hash(), before, "seed {seed}");
            continue;
        }
        accepted += 1;
        assert!(portrait(&world).iter().all(|line| !line.contains("NaN")), "seed {seed}");
        (0..2).for_each(|frame| _ = play_frame(&mut world, seed + frame));
        // It fails only at the end of time.
        _ = world.step(300);
        assert_eq!(twin.load(&world.save().unwrap()), Ok(()), "seed {seed}");
        world.restore_snapshot(start).unwrap();
    }
    assert!((rounds / 10..rounds * 9 / 10).contains(&accepted), "{accepted} of {rounds} were accepted");
}
