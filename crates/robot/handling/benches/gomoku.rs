//! Games of Gomoku against a simulated person, under realistic faults: `gomoku [GAMES FIRST_SEED]`.

use kibitz_scenarios::company::{self, Company};

const GAMES_A_ROBOT: u64 = 5;

fn main() {
    let numbers = Vec::from_iter(std::env::args().filter_map(|word| word.parse::<u64>().ok()));
    let [games, first] =
        [(0, 100), (1, 90_000)].map(|(i, usual)| *numbers.get(i).unwrap_or(&usual));
    let mut tallies = Vec::new();
    let seat = |seed| match Company::calibrated("gomoku", seed) {
        Ok(company) => Some((seed, company)),
        Err(refusal) => {
            println!("The calibration of seed {seed} is refused: {refusal}");
            None
        }
    };
    for (seed, mut company) in
        (first..).filter_map(seat).take(games.div_ceil(GAMES_A_ROBOT) as usize)
    {
        tallies.extend(
            (0..GAMES_A_ROBOT).map(|game| company.play_gomoku(seed * GAMES_A_ROBOT + game)),
        );
        let total = |count: fn(&company::Tally) -> u32| tallies.iter().map(count).sum::<u32>();
        let mut errors =
            Vec::from_iter(tallies.iter().flat_map(|tally| &tally.errors).map(|e| e * 1e3));
        errors.sort_by(f64::total_cmp);
        println!(
            "{} games: of {} moves, {} misread and {} doubted. {} stones off by {:.2} mm in the median and \
             {:.2} at worst; {} picks, {} retries, {} neighbours touched, {} interventions.",
            tallies.len(),
            total(|tally| tally.moves),
            total(|tally| tally.misread),
            total(|tally| tally.doubted),
            errors.len(),
            errors[errors.len() / 2],
            errors[errors.len() - 1],
            total(|tally| tally.counts.picks),
            total(|tally| tally.counts.retries),
            total(|tally| tally.bumps),
            total(|tally| tally.counts.interventions),
        );
    }
}
