//! Asks what the games leave open, and learns from the answers.
//!
//! A doubt is a rival set of rules that nothing has yet ruled out, with the bits by which it is behind.
//! The rules play against themselves to find the cases in which each rival differs from them, and the
//! question is the case that splits off the most. An answer that contradicts the rules revises them.

mod agenda;
mod contest;
mod ends;
mod interview;
mod novel;
mod pool;
mod revise;
mod rivals;
mod stalling;
mod trial;
mod words;

use kibitz_board::{Board, Game as _, Player, Position};
use kibitz_records::{Answer, Asked, Reply};
use kibitz_rules::{BoardGame, Evaluator, Packed, Probe, Rules, Setting, Stage};

pub use self::agenda::Curiosity;
pub use self::interview::Teacher;
pub(crate) use self::rivals::plain_moves;
use crate::account::account;
use crate::evidence::Game;
use crate::learner::{Study, deeply};
use crate::moves::Hypothesis;
use crate::task::{Progress, Tell};
use crate::theory::Theory;
use crate::{Error, Learned, Question, wording};

/// New endings can give an earlier refusal a new meaning, so a revision is made up to so many times.
const REVISIONS: usize = 3;

/// Rules that can be asked about, and that change with the answers.
///
/// ```
/// use kibitz_learn::{Curiosity, Learner, reply_by};
/// use kibitz_records::log::Watched;
///
/// let truth = kibitz_games::open("hexapawn".as_ref())?.game;
/// let games = kibitz_play::random_games(&truth, kibitz_dice::Seed(1), 2);
/// let log = Vec::from_iter(games.into_iter().map(Watched::from)).into();
/// let mut inquiry = Learner::default().inquire(&log, &|_| ())?;
/// while let Some(question) = inquiry.questions(Curiosity::Likely)?.first() {
///     inquiry.hear(question.answered(reply_by(&truth, &question.asked)))?;
/// }
/// assert!(inquiry.rules().to_string().contains("lose(stuck)"));
/// # anyhow::Ok(())
/// ```
pub struct Inquiry {
    study: Study,
    /// The moves that the games alone gave. Each revision begins from them.
    watched: Hypothesis,
    /// The same, with all that answers have allowed, and before what they have refused is banned.
    loose: Hypothesis,
    theory: Theory,
    rules: Rules,
    game: Evaluator,
    answers: Vec<Answer>,
    /// Those of them that are about its board and pieces.
    asked: Vec<Game>,
}

impl Inquiry {
    pub(crate) fn new(study: Study, theory: Theory) -> Result<Self, Error> {
        let (rules, watched) = (wording::rules(&theory).0, theory.moves.clone());
        let (game, loose) = (Evaluator::new(&rules)?, watched.clone());
        Ok(Self {
            study,
            watched,
            loose,
            theory,
            rules,
            game,
            answers: Vec::new(),
            asked: Vec::new(),
        })
    }

    /// The rules so far.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Those that it has heard, in order.
    pub fn answers(&self) -> &[Answer] {
        &self.answers
    }

    /// The rules so far, as they stand against every game and answer, with the likely questions.
    pub fn learned(&mut self) -> Result<Learned, Error> {
        let account = self.account()?;
        Ok(Learned { questions: self.questions(Curiosity::Likely)?, ..account })
    }

    /// The same without the questions.
    pub fn account(&mut self) -> Result<Learned, Error> {
        deeply(move || {
            let (mut learned, _) = account(&self.theory, &self.study.stretches, &self.answers)?;
            learned.unexplained.splice(..0, self.study.other_games.clone());
            Ok(Learned { timed_out: self.study.timed_out, ..learned })
        })?
    }

    /// What is open, the most telling first. Each is for the case that the answers to those before it
    /// change nothing. There are none if learning ran out of time.
    pub fn questions(&mut self, curiosity: Curiosity) -> Result<Vec<Question>, Error> {
        if self.study.timed_out {
            return Ok(Vec::new());
        }
        deeply(move || agenda::plan(self, curiosity))
    }

    /// Takes an answer as evidence, and says whether that has changed the rules.
    pub fn hear(&mut self, answer: Answer) -> Result<bool, Error> {
        self.hear_aloud(answer, &|_| ())
    }

    pub(crate) fn hear_aloud(&mut self, answer: Answer, tell: Tell) -> Result<bool, Error> {
        deeply(move || {
            let setting = &self.theory.setting;
            let is_about_it = is_about(setting, &answer.asked);
            let is_news = is_about_it && contradicts(&self.game, setting, &answer);
            if is_about_it {
                let bare = Rules { setting: setting.clone(), rules: Vec::new() };
                self.asked.push(Game::answered(&answer, &Probe::new(&bare, &[], Stage::Start)?));
            }
            self.answers.push(answer);
            if !is_news {
                return Ok(false);
            }
            tell(Progress::Revising(self.answers.len()));
            let before = self.rules.clone();
            for _ in 0..REVISIONS {
                let last = self.rules.clone();
                self.revise()?;
                let is_wrong = |own| contradicts(&self.game, &self.theory.setting, own);
                if self.rules == last || !self.answers.iter().any(is_wrong) {
                    break;
                }
            }
            Ok(self.rules != before)
        })?
    }
}

/// Whether `asked` has the board of `setting`, and only its pieces.
fn is_about(setting: &Setting, asked: &Asked) -> bool {
    let start = &setting.initial.board;
    asked.boards.iter().all(|board| {
        board.size() == start.size()
            && board.hole_difference(start).is_none()
            && board.pieces().all(|piece| setting.kind_of(piece).is_some())
    })
}

/// Whether `game` says otherwise than `answer`.
pub(crate) fn contradicts(game: &Evaluator, setting: &Setting, answer: &Answer) -> bool {
    let Answer { asked: asked @ Asked { first, boards }, reply } = answer;
    let (Some(is_legal), [_, .., last]) = (reply.is_legal(), &boards[..]) else {
        return false;
    };
    if !is_about(setting, asked) {
        return is_legal;
    }
    let before = last_state(game, *first, &boards[..boards.len() - 1]);
    let after = game.follow(&before, last);
    let is_allowed = game.outcome(&before).is_none() && game.moves(&before).contains(&after);
    is_allowed != is_legal || reply.standing().is_some_and(|own| own != game.outcome(&after))
}

/// The state at the last of `boards`, whether or not the turns between them are legal.
fn last_state(game: &Evaluator, first: Player, boards: &[Board]) -> Packed {
    let start = game.state(&Position { board: boards[0], to_move: first });
    boards[1..].iter().fold(start, |state, next| game.follow(&state, next))
}

/// What a teacher says who goes by the rules of `game`, and who takes the first board as it is.
pub fn reply_by(game: &BoardGame, asked: &Asked) -> Reply {
    let Some((&board, later)) = asked.boards.split_first() else { return Reply::Declined };
    if !is_about(game.setting(), &asked.up_to(0)) {
        return Reply::Declined;
    }
    let mut state = game.state(Position { board, to_move: asked.first });
    for (nth, next) in (1..).zip(later) {
        let is_legal = next.size() == board.size()
            && game.outcome(&state).is_none()
            && game.moves_on(&state, &state.board.differences(next)).contains(next);
        if !is_legal {
            return if nth == later.len() { Reply::Refused } else { Reply::Declined };
        }
        state = game.play(&state, next);
    }
    Reply::legal(game.outcome(&state))
}
