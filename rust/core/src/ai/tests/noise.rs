use super::*;

fn rescore(world: &mut World, score_slots: impl IntoIterator<Item = u32>) {
    score_slots.into_iter().for_each(|slot| score_flat(world, slot, Gate::Everyone, 0.0));
}

/// The actor's noise from 0 to 1 in one score slot, in a world of its own.
fn draw(tick: u64, actor: usize, score_slot: u32) -> f32 {
    let (mut world, actors) = world(score_slot + 1, actor + 1);
    rescore(&mut world, [score_slot]);
    world.ai_set_variance(actors[actor], 1.0).unwrap();
    world.ai_perturb(9, tick, 0.0, 1.0).unwrap();
    world.ai_score_of(actors[actor], score_slot).unwrap()
}

#[test]
fn noise_adds_up_with_the_variance_of_its_time_and_ends_with_the_score() {
    let (mut world, actors) = world(2, 100);
    let scores = |world: &World| [0, 1].map(|slot| world.ai_score_of(actors[70], slot).unwrap());
    rescore(&mut world, 0..2);
    world.ai_set_variance_all(1.0).unwrap();
    world.ai_perturb(9, 1, 0.0, 1.0).unwrap();
    world.ai_set_variance(actors[70], 4.0).unwrap();
    assert_eq!(scores(&world), [draw(1, 70, 0), draw(1, 70, 1)]);

    rescore(&mut world, [1]);
    assert_eq!(scores(&world), [draw(1, 70, 0), 0.0]);
    world.ai_perturb(9, 2, 0.0, 1.0).unwrap();
    assert_eq!(scores(&world), [draw(1, 70, 0) + 4.0 * draw(2, 70, 0), 4.0 * draw(2, 70, 1)]);
}

/// Pearson's statistic for counts that should be equal.
fn chi_square(counts: &[u32]) -> f64 {
    let expected = f64::from(counts.iter().sum::<u32>()) / counts.len() as f64;
    counts.iter().map(|&count| (f64::from(count) - expected).powi(2) / expected).sum()
}

#[test]
fn equal_options_are_chosen_evenly_whatever_the_neighbour_or_the_last_tick_chose() {
    let (mut world, _) = world(8, 8000);
    world.ai_set_variance_all(1.0).unwrap();
    let mut before = Vec::new();
    for tick in 0..8 {
        rescore(&mut world, 0..8);
        world.ai_perturb(0, tick, 0.0, 1.0).unwrap();
        world.ai_select(0.0).unwrap();
        let now: Vec<_> = world.ai_choices().unwrap().map(|choice| choice as usize).collect();
        for others in [&now[1..], &before].into_iter().filter(|others| !others.is_empty()) {
            let mut counts = [0; 64];
            now.iter().zip(others).for_each(|(one, other)| counts[one * 8 + other] += 1);
            // With 63 degrees of freedom, chance passes 125 about once in 200,000 times.
            assert!(chi_square(&counts) < 125.0, "tick {tick}: {counts:?}");
        }
        before = now;
    }
}

#[test]
fn noise_is_even_between_its_bounds() {
    let (mut world, actors) = world(1, 8000);
    rescore(&mut world, [0]);
    world.ai_set_variance_all(2.0).unwrap();
    world.ai_perturb(1234, 7, -8.0, 24.0).unwrap();
    let mut counts = [0; 64];
    for actor in actors {
        let score = world.ai_score_of(actor, 0).unwrap();
        assert!((-16.0..48.0).contains(&score));
        counts[(score + 16.0) as usize] += 1;
    }
    assert!(chi_square(&counts) < 125.0, "{counts:?}");
}
