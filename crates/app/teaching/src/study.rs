//! What kibitz makes of the games that it has been shown, and of the answers that it has been given.

use kibitz_board::{Board, Outcome};
use kibitz_learn::{Doubt, Error, Inquiry, Learned, Learner, Unexplained};
use kibitz_records::log::{Log, Watched};
use kibitz_terminal::counted;

/// Rules, with the log that taught them.
pub struct Study {
    /// The rules, and what is left open.
    pub learned: Learned,
    inquiry: Inquiry,
    games: Vec<Watched>,
}

impl Study {
    /// Learns from `log`.
    pub fn of(log: Log, learner: Learner) -> Result<Self, Error> {
        Self::after(None, log, learner)
    }

    /// The same, but if `log` only has more answers than that of the `earlier` study, it goes on from there.
    pub fn after(earlier: Option<Self>, log: Log, learner: Learner) -> Result<Self, Error> {
        let goes_on =
            |own: &Self| own.games == log.games && log.answers.starts_with(own.inquiry.answers());
        let mut inquiry = match earlier.filter(goes_on) {
            Some(earlier) => earlier.inquiry,
            None => learner.inquire(&log, &|_| ())?,
        };
        for answer in log.answers.into_iter().skip(inquiry.answers().len()) {
            inquiry.hear(answer)?;
        }
        Ok(Self { learned: inquiry.learned()?, inquiry, games: log.games })
    }

    /// A sentence for each answer that the rules go against.
    pub fn contradictions(&self) -> impl Iterator<Item = String> {
        let answers =
            self.learned.unexplained.iter().filter(|own| matches!(own, Unexplained::Answer { .. }));
        answers.map(|own| self.in_words(own))
    }

    /// A sentence for each board in doubt, and for all that the rules do not explain.
    pub fn oddities(&self) -> impl Iterator<Item = String> {
        let doubt = |Doubt { game, turn, seen, meant }: &Doubt| {
            format!("In game {game}, {} may be wrong after turn {turn}.", self.squares(seen, meant))
        };
        let unexplained = self.learned.unexplained.iter().map(|own| self.in_words(own));
        unexplained.chain(self.learned.doubts.iter().map(doubt))
    }

    fn in_words(&self, unexplained: &Unexplained) -> String {
        let side = |side| self.learned.rules.setting.side_name(side);
        match unexplained {
            Unexplained::Start { game, .. } => {
                format!("Game {game} starts otherwise than the rest.")
            }
            Unexplained::OtherGame { game, .. } => {
                format!("Game {game} seems to be another game, and is left out.")
            }
            Unexplained::Move { game, turn, position, next } if position.board == *next => {
                format!(
                    "In game {game}, these rules do not let {} pass in turn {}.",
                    side(position.to_move),
                    turn + 1
                )
            }
            Unexplained::Move { game, turn, position, next } => format!(
                "In game {game}, these rules do not explain turn {}, in which {} changes {}.",
                turn + 1,
                side(position.to_move),
                self.squares(&position.board, next)
            ),
            Unexplained::Ending { game, outcome: Some(Outcome::Win(winner)), .. } => {
                format!("These rules do not explain why {} won game {game}.", side(*winner))
            }
            Unexplained::Ending { game, outcome: Some(Outcome::Draw), .. } => {
                format!("These rules do not explain why game {game} was a draw.")
            }
            Unexplained::Ending { game, turn, .. } => {
                format!(
                    "By these rules game {game} is over after {}, but it went on.",
                    counted(*turn, "turn")
                )
            }
            Unexplained::Resigned { games } => {
                format!("{games} games end by no rule, so they are taken as resigned or agreed.")
            }
            Unexplained::Answer { number, .. } => {
                format!(
                    "These rules go against answer {number}: kibitz finds none that fit it and all the rest."
                )
            }
        }
    }

    /// Those on which the boards differ.
    fn squares(&self, one: &Board, other: &Board) -> String {
        let name = |square| self.learned.rules.setting.square_name(square);
        let mut names = Vec::from_iter(one.differences(other).into_iter().map(name));
        let last = names.pop().unwrap_or_default();
        if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
    }
}
