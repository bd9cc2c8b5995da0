//! Printed programs in the sandboxes, where an edit to an operator sends them.

use kibitz_board::Game;
use kibitz_interpret::Language::{Prolog, Scheme};
use kibitz_languages::{prolog, scheme};
use kibitz_rules::language::{Operator, Term};
use kibitz_rules::{BoardGame, Rules};

use crate::plain::{Case, cases};
use crate::random_rules::random_rules;
use crate::reading::AWKWARD;

fn built_in(name: &str) -> Rules {
    kibitz_games::find(name).unwrap().rules()
}

/// The game in each sandbox.
fn sandboxed(rules: &Rules) -> [BoardGame; 2] {
    [(Prolog, prolog::print(rules)), (Scheme, scheme::print(rules))]
        .map(|(language, text)| language.interpret(&text.unwrap()).unwrap().game)
}

fn assert_alike(truth: &BoardGame, other: &BoardGame, turns: usize) {
    assert_eq!(other.initial().position(), truth.initial().position());
    assert_eq!(other.setting().legend(), truth.setting().legend());
    for Case { history, position } in cases(truth, 1, turns, 3) {
        let says = |game: &BoardGame| {
            let state = game.replay(&history, position);
            game.outcome(&state).ok_or_else(|| game.moves(&state))
        };
        assert_eq!((says(other), other.check()), (says(truth), Ok(())), "{position}");
    }
}

#[test]
fn they_run_with_kinds_holes_and_the_past() {
    let games = ["chess", "nine-mens-morris", "fox-and-geese"].map(built_in);
    for rules in games.into_iter().chain([Rules::read(AWKWARD, None).unwrap()]) {
        for game in sandboxed(&rules) {
            assert_alike(&BoardGame::new(&rules).unwrap(), &game, 60);
        }
    }
}

#[test]
fn they_run_the_moves_of_many_random_games_at_once() {
    let mut rules = random_rules(0);
    let all = (0..30).flat_map(|seed| random_rules(3 * seed).rules);
    let fits = |rule: &Term| rules.setting.check(rule).is_ok() && !rule.uses(Operator::AnyMove);
    rules.rules = all.filter(|rule| rule.uses(Operator::May) && fits(rule)).collect();
    for game in sandboxed(&rules) {
        assert_alike(&BoardGame::new(&rules).unwrap(), &game, 2);
    }
}

#[test]
fn an_edit_to_an_operator_changes_the_game() {
    // Each makes `step` go the opposite way.
    let edit = |text: String| {
        let prolog = "FarDown, FarRight),\n    Down is ";
        text.replace(prolog, &format!("{prolog}-"))
            .replace("(map sign (as-faced ahead", "(map sign (as-faced (- ahead)")
    };
    let text = |way| format!("diagram(\".../x.o/...\"). may(move_piece(yours, go({way}), empty)).");
    let [forward, backward] =
        ["forward", "backward"].map(|way| Rules::read(&text(way), None).unwrap());
    for language in [Prolog, Scheme] {
        let game = language.load(&edit(language.print(&forward).unwrap())).unwrap().game;
        assert_alike(&BoardGame::new(&backward).unwrap(), &game, 4);
    }
}

#[test]
fn only_a_program_that_remembers_is_told_the_earlier_boards() {
    for (name, kept) in [("tictactoe", 0), ("nine-mens-morris", 1)] {
        for game in sandboxed(&built_in(name)) {
            let next = game.play(&game.initial(), &game.moves(&game.initial())[0]);
            assert_eq!(next.earlier().len(), kept, "{name}");
        }
    }
}

#[test]
fn bad_pieces_and_new_holes_are_refused() {
    let prolog = "initial_board([[none]], player_x). legal_move(_, _, [[hole]]).";
    let scheme = "(define initial-board '((none))) (define first-player 'x)
        (define (legal-moves player board) '(((hole)))) (define (outcome player board) #f)";
    for (language, text, more, cause) in [
        (Prolog, prolog, "", "has other holes"),
        (Prolog, prolog, "declared_piece(king, x).", "is not a letter"),
        (Prolog, prolog, "declared_piece(k, x). declared_piece(k, o).", "stands for two pieces"),
        (Prolog, prolog, "declared_piece(_, _) :- fail.", "none is declared"),
        (Scheme, scheme, "", "has other holes"),
        (Scheme, scheme, "(define (declared-pieces) '((k you)))", "not a letter"),
        (Scheme, scheme, "(define (declared-pieces) '((- x)))", "cannot stand for a piece"),
    ] {
        let fault = language.interpret(&format!("{text} {more}")).expect_err(cause);
        assert!(fault.cause.contains(cause), "{more}: {fault}");
    }
}
