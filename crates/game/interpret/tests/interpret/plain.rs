//! Plain SWI-Prolog and plain Guile, running what kibitz prints, must play as kibitz does.

use std::collections::BTreeSet;
use std::process::Command;

use kibitz_board::{Board, Content, Game, Position};
use kibitz_languages::{prolog, scheme};
use kibitz_rules::language::{Operator, Term};
use kibitz_rules::{BoardGame, Rules};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::random_rules::{is_of_ideas, random_rules};
use crate::reading::{AWKWARD, built_in_rules};

/// Enough to use every operator with each of its types. `KIBITZ_RANDOM_GAMES` gives another number.
const RANDOM_GAMES: u64 = 45;

const ASK_SWIPL: &str = "initial_board(Start, First), write(First), write(Start), nl,
    forall(case(H, P, B), (
        ( H == [] -> Ends = outcome(P, B), Moves = legal_move(P, B)
        ; Ends = outcome_after(H, P, B), Moves = legal_move_after(H, P, B) ),
        forall(call(Ends, O), format('~w;', [O])), forall(call(Moves, N), format('~w;', [N])), nl))";

const ASK_GUILE: &str = "(format #t \"player_~a~a~%\" first-player initial-board)
    (define (case* h p b)
      (for-each (lambda (answer) (when answer (format #t \"~a;\" answer)))
                (if (null? h)
                    (cons (outcome p b) (legal-moves p b))
                    (cons (outcome-after h p b) (legal-moves-after h p b))))
      (newline))";

/// A position, with the boards before it or with none.
pub struct Case {
    pub history: Vec<Board>,
    pub position: Position,
}

/// About `count` positions of each of some random games, and the last one. Each comes with its history
/// and without. A game of under ten `turns` goes on past its endings.
pub fn cases(game: &BoardGame, games: u64, turns: usize, count: usize) -> Vec<Case> {
    let mut all = Vec::new();
    for seed in 0..games {
        let (mut rng, mut states) = (ChaCha8Rng::seed_from_u64(seed), vec![game.initial()]);
        while let Some(state) = states.last().filter(|_| states.len() <= turns)
            && (game.outcome(state).is_none() || turns < 10)
            && let Some(next) = game.moves(state).choose(&mut rng)
        {
            states.push(game.play(state, next));
        }
        for index in (0..states.len()).rev().step_by(states.len().div_ceil(count)) {
            let history = Vec::from_iter(states[..index].iter().map(|state| state.board));
            let position = states[index].position();
            all.extend([Vec::new(), history].map(|history| Case { history, position }));
        }
    }
    all
}

#[derive(Debug, Clone, Copy)]
enum Plain {
    Swipl,
    Guile,
}

impl Plain {
    fn list(self, items: impl Iterator<Item = String>) -> String {
        match self {
            Self::Swipl => format!("[{}]", Vec::from_iter(items).join(",")),
            Self::Guile => format!("({})", Vec::from_iter(items).join(" ")),
        }
    }

    fn board(self, board: &Board, quote: &str) -> String {
        let words = Vec::from_iter(board.size().squares().map(|at| match board.content(at) {
            Content::Hole => "hole".into(),
            Content::Empty => "none".into(),
            Content::Piece(piece) => format!("{quote}{}{quote}", piece.letter()),
        }));
        let rows = words.chunks(board.size().cols().into());
        self.list(rows.map(|row| self.list(row.iter().cloned())))
    }

    /// The start, and then a line for each case.
    fn run(self, rules: &Rules, cases: &[Case]) -> String {
        let (mut program, mut command, quote) = match self {
            Self::Swipl => (prolog::print(rules).unwrap(), Command::new("swipl"), "'"),
            Self::Guile => (scheme::print(rules).unwrap() + ASK_GUILE, Command::new("guile"), ""),
        };
        for Case { history, position: Position { board, to_move } } in cases {
            let history = self.list(history.iter().map(|board| self.board(board, quote)));
            let board = self.board(board, quote);
            program += &match self {
                Self::Swipl => format!("case({history}, player_{to_move}, {board}).\n"),
                Self::Guile => format!("(case* '{history} '{to_move} '{board})\n"),
            };
        }
        let file = tempfile::Builder::new().suffix(".pl").tempfile().unwrap();
        std::fs::write(&file, program).unwrap();
        match self {
            Self::Swipl => command.args(["-q", "-g", ASK_SWIPL, "-t", "halt"]),
            Self::Guile => command.args(["--no-auto-compile", "-s"]),
        };
        let run = command.arg(file.path()).env("LC_ALL", "C").output().expect("./run installs it");
        assert_eq!(String::from_utf8_lossy(&run.stderr), "", "{self:?}:\n{rules}");
        String::from_utf8(run.stdout).unwrap().replace("-wins", "_wins")
    }

    /// The first case in which it differs from `game`.
    fn difference(self, rules: &Rules, game: &BoardGame, cases: &[Case]) -> Option<String> {
        let said = self.run(rules, cases);
        let (start, answers) = said.split_once('\n').unwrap();
        let Position { board, to_move } = game.initial().position();
        assert_eq!(start, format!("player_{to_move}{}", self.board(&board, "")));
        assert_eq!(answers.lines().count(), cases.len());
        for (Case { history, position }, answer) in cases.iter().zip(answers.lines()) {
            let state = game.replay(history, *position);
            let mut ours = Vec::from_iter(game.moves(&state).iter().map(|b| self.board(b, "")));
            ours.extend(game.outcome(&state).map(|outcome| outcome.to_string()));
            // No move and no outcome is a draw.
            let answer = if answer.is_empty() { "draw" } else { answer };
            let mut extra = Vec::from_iter(answer.split_terminator(';'));
            let mut lacks = Vec::new();
            for own in ours {
                match extra.iter().position(|theirs| *theirs == own) {
                    Some(index) => _ = extra.remove(index),
                    None => lacks.push(own),
                }
            }
            if !lacks.is_empty() || !extra.is_empty() {
                let place = format!("{position} after {history:?}");
                return Some(format!(
                    "{rules}at {place}, {self:?} lacks {lacks:?} and adds {extra:?}"
                ));
            }
        }
        None
    }
}

fn difference(rules: &Rules, games: u64, turns: usize, count: usize) -> Option<String> {
    let game = BoardGame::new(rules).unwrap_or_else(|fault| panic!("{fault}:\n{rules}"));
    let cases = cases(&game, games, turns, count);
    [Plain::Swipl, Plain::Guile].iter().find_map(|plain| plain.difference(rules, &game, &cases))
}

#[test]
fn on_every_built_in_game() {
    for (_, rules) in built_in_rules() {
        let is_small = rules.setting.size().area() < 64;
        assert_eq!(difference(&rules, if is_small { 3 } else { 1 }, 300, 5), None);
    }
}

#[test]
fn on_random_rules_that_use_every_operator() {
    let games = std::env::var("KIBITZ_RANDOM_GAMES").map_or(RANDOM_GAMES, |n| n.parse().unwrap());
    let (mut used, mut differences) = (BTreeSet::new(), Vec::new());
    for seed in 0..games {
        let rules = random_rules(seed);
        differences.extend(difference(&rules, 2, 5, 3));
        // The games of ideas change with the library, so they must not be needed to use an operator.
        for part in rules.rules.iter().flat_map(Term::parts).filter(|_| !is_of_ideas(seed)) {
            if let Term::Operator(operator, _) = part {
                used.insert((*operator, part.type_of()));
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n\n"));
    for &operator in
        Operator::ALL.iter().filter(|own| !own.is_setting() && **own != Operator::Rules)
    {
        for own in operator.result().map_or(Operator::GENERIC.into(), |own| vec![own]) {
            assert!(used.contains(&(operator, own)), "no game has {operator:?} as {own}");
        }
    }
}

#[test]
fn on_awkward_names_and_text() {
    assert_eq!(difference(&Rules::read(AWKWARD, None).unwrap(), 2, 20, 5), None);
}

#[test]
fn on_repetitions_with_a_past_that_is_only_assumed() {
    let text = "diagram(\"x./.o\"). may(pass | move_piece(occupied, go(any_way), empty)).
        forbid(repeats). draw(turns > 9).";
    let rules = Rules::read(text, None).unwrap();
    assert_eq!(difference(&rules, 3, 9, 9), None);
}
