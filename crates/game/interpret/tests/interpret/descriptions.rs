//! GDL that kibitz has not printed.

use kibitz_interpret::Language::Gdl;
use kibitz_languages::clauses;
use kibitz_rules::BoardGame;

use crate::{all_rules, assert_alike};

/// Three in a column, on 4 columns of 3 with a floor. The tests come before what they test.
const DROP: &str = "
(ROLE Red) (role yellow) (init (turn red))
(<= (init (slot ?x ?y air)) (file ?x) (up ?below ?y))
(<= (init (slot ?x 0 floor)) (file ?x))
(file 8) (file 9) (file 10) (file 11) (up 0 1) (up 1 2) (up 2 3) (disc red r) (disc yellow y)
(<= (legal ?p (drop ?x ?y)) (not (true (slot ?x ?b air))) (true (turn ?p)) (true (slot ?x ?y air)) (up ?b ?y))
(<= (legal ?p wait) (not (true (turn ?p))) (role ?p))
(<= (next (turn ?p)) (does ?p wait))
(<= (next (slot ?x ?y ?d)) (does ?p (drop ?x ?y)) (disc ?p ?d))
(<= (next (slot ?x ?y ?d)) (or (distinct ?x ?i) (distinct ?y ?j)) (true (slot ?x ?y ?d)) (does ?p (drop ?i ?j)))
(<= (tower ?p ?x ?y) (tower ?p ?x ?b) (up ?b ?y) (disc ?p ?d) (true (slot ?x ?y ?d)))
(<= (tower ?p ?x 0) (role ?p) (file ?x))
(<= (won ?p) (tower ?p ?x 3))
(<= room (true (slot ?x ?y air)))
(<= terminal (or (won ?p) (not room)) (role ?p))
(<= (goal ?p 90) (won ?p))
(<= (goal ?p 10) (role ?p) (not (won ?p)))
";

const COUNTER: &str = "(init (count 0)) (<= (next (count (s ?n))) (true (count ?n)))";

#[test]
fn the_board_is_found_with_its_floor_at_the_bottom() {
    let rules = "initial_board([[none, none, none, none], [none, none, none, none], [none, none, none, none]], player_x).
        legal_move(P, B, N) :- supported(B, down, S), vacant(B, S), put_piece(P, S, B, N).
        outcome(_, B, O) :- line(P, B, 3, column), owns_outcome(P, O).";
    let truth = BoardGame::new(&clauses::read(rules).unwrap().rules).unwrap();
    for (addition, warnings) in [("", 0), (COUNTER, 1)] {
        let loaded = Gdl.load(&format!("{DROP}{addition}")).unwrap();
        assert_eq!(loaded.warnings.len(), warnings);
        assert_alike(&truth, &loaded.game, 150, addition);
    }
}

#[test]
fn what_kibitz_prints_means_the_same_to_its_reasoner() {
    let names = ["hexapawn-d", "three-mens-morris", "connect-four", "jumpers", "othello"];
    for (name, rules) in all_rules().into_iter().filter(|(name, _)| names.contains(&name.as_str()))
    {
        let theirs = Gdl.interpret(&Gdl.print(&rules).unwrap()).unwrap();
        assert_alike(&BoardGame::new(&rules).unwrap(), &theirs.game, 15, &name);
    }
}

#[test]
fn a_game_that_does_not_fit_is_refused_with_the_cause() {
    let with = |addition: &str| format!("{DROP}{addition}");
    let cases = [
        (with("(role blue)"), "has 3 roles"),
        (with("(legal yellow (drop 8 3))"), "both players choose at once"),
        (DROP.replace("(does ?p wait)", "(true (turn ?p))"), "moves twice in a row"),
        (
            with(
                "(<= (legal red (say ?word)) (true (turn red)) (disc ?p ?word))
                 (<= (next (slot ?x ?y ?d)) (does red (say ?word)) (true (slot ?x ?y ?d)))
                 (<= (next (said ?word)) (does red (say ?word))) (<= terminal (true (said r)))",
            ),
            "two moves lead to the same board, and differ in (said ",
        ),
        (with("(<= (next (slot 8 3 r)) (does yellow (drop 8 3)))"), "a second piece on a cell"),
        (
            with(&String::from_iter((0..40).map(|n| format!("(disc red r{n})"))))
                .replace("(legal ?p (drop ?x ?y))", "(legal ?p (drop ?x ?y ?d)) (disc ?p ?d)")
                .replace("(drop ?x ?y)) (disc ?p ?d))", "(drop ?x ?y ?d)))")
                .replace("(drop ?i ?j)", "(drop ?i ?j ?k)"),
            "too many kinds of piece",
        ),
        (DROP.replace("slot ?x", "slot here ?x"), "it has no grid"),
        (with("(<= odd (not odd))"), "`odd` depends on its own negation"),
        (with("(<= (?what x) room)"), "line 18: `(<= (?what x) room)` is not a sentence"),
        (with("(<= room"), "line 18: a bracket from here on is never closed"),
        (DROP.replace("(goal ?p 10)", "(other ?p 10)"), "no goal"),
        ("(".repeat(100_000), "nest too deeply"),
    ];
    for (text, cause) in cases {
        let fault = Gdl.load(&text).expect_err(cause).to_string();
        assert!(fault.contains(cause), "{cause}: {fault}");
    }
}

#[test]
fn a_description_s_words_never_become_prolog() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("touched");
    let text =
        format!("{DROP}(<= room (tell {0})) (<= room (a',tell {0})) (it's\\ é)", path.display());
    assert!(Gdl.load(&text).is_ok() && !path.exists());
}
