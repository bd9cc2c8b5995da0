//! Hands that make for the arm, and moves with no one near: `reaches [TABLE REACHES MOVES FIRST_SEED]`.

use std::time::Instant;

use kibitz_scenarios::reaching::{REACTION, Trial};
use kibitz_sim::Person;
use rand::Rng;

const REACHES_A_SEED: u64 = 20;
const MOVES_A_SEED: u64 = 4;

fn main() {
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let number = |index: usize, usual| words.get(index).map_or(usual, |word| word.parse().unwrap());
    let table = words.first().map_or("gomoku", String::as_str);
    let (reaches, moves, first_seed) = (number(1, 1000), number(2, 200), number(3, 50_000));

    let mut results = Vec::new();
    for seed in first_seed..first_seed + reaches / REACHES_A_SEED {
        let mut trial = Trial::new(table, seed);
        for n in 0..REACHES_A_SEED as usize {
            let person = Person { tone: n % Person::TONES, ..Person::random(&mut trial.dice) };
            let speed = trial.dice.random_range(0.3..=2.2_f64).min(2.0);
            results.push((person, speed, trial.reach(person, speed)));
        }
    }
    println!("| Hands | Reaches | Contacts | Least gap | Median delay | Worst | Over 100 ms |");
    let kind =
        |person: &Person| if person.glove.is_some() { 3 } else { person.tone * 3 / Person::TONES };
    for (index, name) in
        ["Tones 1 to 4", "Tones 5 to 7", "Tones 8 to 10", "Gloves"].iter().enumerate()
    {
        let own =
            results.iter().filter(|(person, ..)| kind(person) == index).map(|result| &result.2);
        let mut delays = Vec::from_iter(own.clone().map(|reached| reached.delay * 1e3));
        delays.sort_by(f64::total_cmp);
        let Some(worst) = delays.last() else { continue };
        println!(
            "| {name} | {} | {} | {:.0} mm | {:.0} ms | {worst:.0} ms | {} |",
            delays.len(),
            own.clone().filter(|reached| reached.gap <= 0.0).count(),
            own.map(|reached| reached.gap * 1e3).fold(f64::MAX, f64::min),
            delays[delays.len() / 2],
            delays.iter().filter(|&&delay| delay > 100.0).count(),
        );
    }
    let early = results.iter().filter(|result| result.2.delay < REACTION).count();
    println!("{early} stops came before the hand did.");
    for (person, speed, reached) in results.iter().filter(|result| result.2.delay > 0.1) {
        println!("late by {:.0} ms at {speed:.2} m/s: {person:?}", reached.delay * 1e3 - 100.0);
    }

    let (mut alarms, mut times) = (Vec::new(), Vec::new());
    for seed in first_seed..first_seed + moves / MOVES_A_SEED {
        let mut trial = Trial::new(table, seed);
        for _ in 0..MOVES_A_SEED {
            alarms.extend(trial.false_stops());
            // The light has time to change, as in a game.
            trial.world.wait(30.0);
            let (frame, start) = (trial.world.guard_frame().unwrap(), Instant::now());
            alarms.extend(trial.watch.judge(trial.world.time(), frame).err());
            times.push(start.elapsed());
            trial.wait_until_clear();
        }
    }
    times.sort();
    println!("{} false stops in {} moves: {alarms:?}", alarms.len(), times.len());
    println!("A frame takes {:.1?}.", times.get(times.len() / 2).copied().unwrap_or_default());
}
