//! SWI-Prolog, running the Prolog that kibitz prints, must play as kibitz does.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::process::Command;

use kibitz_board::{Board, Game, Position};
use kibitz_dice::Seed;
use kibitz_languages::prolog;
use kibitz_play::{random_game, reachable};
use kibitz_rules::BoardGame;
use kibitz_rules::form::{Facing, Predicate, Rules};

const PROGRAMS: [&str; 3] = [
    include_str!("../programs/low-level.pl"),
    include_str!("../programs/high-level.pl"),
    include_str!("../programs/enclosing.pl"),
];

const ASK: &str = "forall(case(P, B), (
    forall(outcome(P, B, O), format('~w ', [O])), forall(legal_move(P, B, N), format('~w ', [N])), nl))";

fn term(board: &Board) -> String {
    let rows = board.rows().into_iter().map(|row| {
        let pieces = row.iter().map(|piece| piece.map_or("none".to_owned(), |p| p.to_string()));
        format!("[{}]", Vec::from_iter(pieces).join(","))
    });
    format!("[{}]", Vec::from_iter(rows).join(","))
}

fn assert_swipl_agrees(rules: &Rules, positions: &[Position]) {
    let mut program = prolog::print(rules);
    for Position { board, to_move } in positions {
        writeln!(program, "case(player_{to_move}, {}).", term(board)).unwrap();
    }
    let file = tempfile::Builder::new().suffix(".pl").tempfile().unwrap();
    std::fs::write(&file, program).unwrap();
    let run = Command::new("swipl").args(["-q", "-g", ASK, "-t", "halt"]).arg(file.path()).output();
    let run = run.expect("swipl is installed by ./run");
    assert_eq!(String::from_utf8_lossy(&run.stderr), "");

    let (game, answers) =
        (BoardGame::compile(rules).unwrap(), String::from_utf8(run.stdout).unwrap());
    assert_eq!(answers.lines().count(), positions.len());
    for (position, theirs) in positions.iter().zip(answers.lines()) {
        let state = &game.state(*position);
        let mut ours = BTreeSet::from_iter(game.moves(state).iter().map(term));
        ours.extend(game.verdicts(state).map(|outcome| outcome.to_string()));
        assert_eq!(ours, theirs.split_whitespace().map(str::to_owned).collect(), "{position}");
    }
}

#[test]
fn on_every_built_in_game() {
    for built_in in kibitz_games::ALL {
        let (rules, game) = (built_in.rules(), BoardGame::compile(&built_in.rules()).unwrap());
        let played = (0..3).flat_map(|number| {
            Vec::from_iter(random_game(&game, Seed(1), number, 300).positions())
        });
        let is_small = game.size().area() <= 9;
        assert_swipl_agrees(
            &rules,
            &if is_small {
                reachable(&game, 10_000)
                    .states
                    .iter()
                    .map(|state| state.position())
                    .collect::<Vec<_>>()
            } else {
                played.collect()
            },
        );
    }
}

#[test]
fn on_every_predicate_whichever_way_x_faces() {
    let programs = PROGRAMS.map(|text| prolog::read(text).unwrap().rules);
    let literals = programs.iter().flat_map(Rules::clauses).flat_map(|clause| clause.literals());
    let used: Vec<Predicate> = literals.map(|literal| literal.predicate.clone()).collect();
    assert_eq!(Predicate::ALL.iter().find(|predicate| !used.contains(predicate)), None);

    for rules in programs {
        for facing in Facing::ALL {
            let rules = Rules { facing, ..rules.clone() };
            let endless =
                BoardGame::compile(&Rules { endings: Vec::new(), ..rules.clone() }).unwrap();
            let games = (0..8).map(|number| random_game(&endless, Seed(1), number, 20));
            let positions: Vec<_> =
                games.flat_map(|game| Vec::from_iter(game.positions())).collect();
            assert_swipl_agrees(&rules, &positions);
        }
    }
}
