//! From the likeliest history to a record of it.

use kibitz_board::Recordable;
use kibitz_records::{Doubt, Transcript, Turn};

use crate::ending::Standing;

impl Standing {
    /// The game that has led here, with the moves that a person should check.
    pub fn transcript(&self, game: &impl Recordable) -> Transcript {
        let Standing { trail, rivals, astray, .. } = self;
        let contested = trail.back().flat_map(|step| step.contested.clone());
        let contested =
            Vec::from_iter(contested.chain(rivals.iter().flat_map(|rival| trail.not_in(rival))));
        let mut gone = astray.clone();
        let mut turns = Vec::new();
        for step in trail.back().filter(|step| step.number > 0) {
            let last_there = gone.iter().position(|&square| Some(square) == step.square);
            let is_gone =
                last_there.is_some_and(|at| trail.board.at(gone.swap_remove(at)).is_some());
            let doubts = [
                (step.is_unseen, Doubt::Unseen),
                (is_gone, Doubt::Gone),
                (contested.contains(&step.number), Doubt::Rival),
                (step.follows_take_back, Doubt::TakenBack),
            ];
            let doubt = doubts.into_iter().find_map(|(holds, doubt)| holds.then_some(doubt));
            turns.push(Turn {
                player: step.to_move.opponent(),
                square: step.square,
                board: step.board,
                frame: step.frame.1.to_string(),
                frame_number: step.frame.0,
                doubt: doubt.filter(|_| !step.is_told),
                is_told: step.is_told,
            });
        }
        turns.reverse();
        let first = trail.back().last().unwrap_or(trail);
        Transcript {
            turns,
            outcome: game.outcome(&game.set_up(trail.position())),
            unexplained: astray.clone(),
            first_frame: first.frame.0,
            last_frame: self.frame.max(trail.frame.0),
            ..Transcript::at(first.position())
        }
    }
}
