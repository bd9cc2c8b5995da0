//! How often three games and twenty questions give the paper's games exactly:
//! `cargo bench -p kibitz-learn --bench questions`.

use kibitz_dice::Seed;
use kibitz_learn::{Learner, Question, Teacher, reply_by};
use kibitz_play::{disagreement, random_games};
use kibitz_records::Reply;
use kibitz_records::log::Watched;
use kibitz_rules::{BoardGame, Setting};

const GAMES: u32 = 3;
const QUESTIONS: usize = 20;
const TRIALS: u64 = 100;
/// Enough for all of any game on a 3×3 board.
const POSITIONS_COMPARED: usize = 20_000;

struct Oracle<'a>(&'a BoardGame);

impl Teacher for Oracle<'_> {
    fn reply(&mut self, question: &Question, _: &Setting) -> anyhow::Result<Option<Reply>> {
        Ok(Some(reply_by(self.0, &question.asked)))
    }

    fn checks_history(&self) -> bool {
        true
    }
}

fn main() -> anyhow::Result<()> {
    println!("| Game | Exact from the games alone | With the questions |");
    for game in &kibitz_games::ALL[..6] {
        let (truth, mut exact) = (BoardGame::new(&game.rules())?, [0; 2]);
        for seed in 0..TRIALS {
            let games = random_games(&truth, Seed(seed), GAMES).into_iter().map(Watched::from);
            let mut inquiry = Learner::default().inquire(&Vec::from_iter(games).into(), &|_| ())?;
            for (count, questions) in exact.iter_mut().zip([0, QUESTIONS]) {
                inquiry.interview(&mut Oracle(&truth), questions, &|_| ())?;
                let learned = BoardGame::new(inquiry.rules())?;
                *count += u32::from(disagreement(&truth, &learned, POSITIONS_COMPARED).is_none());
            }
        }
        println!("| {} | {} | {} |", game.name, exact[0], exact[1]);
    }
    Ok(())
}
