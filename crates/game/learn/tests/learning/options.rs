//! A person's own predicates, predicates taken away, and the time limit.

use std::time::Duration;

use kibitz_languages::{clauses, english, prolog};
use kibitz_learn::{Error, Learned, Learner};
use kibitz_records::log::Watched;
use kibitz_rules::Rules;

use crate::support::*;

fn learn_with(learner: &Learner, truth: &Rules) -> Result<Learned, Error> {
    learner.learn(&Vec::from_iter(watch(truth, 1, 60).into_iter().map(Watched::from)).into())
}

fn without(names: &[&str]) -> Learner {
    Learner { without: names.iter().map(|&name| name.to_owned()).collect(), ..Learner::default() }
}

#[test]
fn a_persons_predicates_serve_in_moves_and_endings() {
    let background = "corner(0-0). corner(0-3). corner(3-0). corner(3-3). middle(1-1). middle(2-2).
        bent(P, F, T) :- leap(P, 1, 2, F, T). bent(P, F, T) :- leap(P, 2, 1, F, T). bent(P, F, T) :- step(P, backward, F, T).";
    let wins = "outcome(_, B, O) :- own(P, B, S), middle(S), owns_outcome(P, O).";
    let enter = "legal_move(P, B, N) :- corner(T), vacant(B, T), put_piece(P, T, B, N).";
    let truth = rules(&[
        &start("..../..../..../...."),
        background,
        enter,
        &going("bent(P, F, T)", "vacant(B, T)"),
        wins,
    ]);
    assert!(
        !learn_with(&Learner::default(), &truth)
            .is_ok_and(|learned| is_exact(&truth, &learned.rules))
    );

    let helpers = clauses::read_helpers(background, truth.setting.size()).unwrap();
    let learned = learn_with(&Learner { helpers, ..Learner::default() }, &truth).unwrap().rules;
    let text = learned.to_string();
    for part in
        ["place(any_kind, empty & corner)", "(yours, bent, empty)", "reaches(yours, middle)"]
    {
        assert!(text.contains(part), "{text}");
    }
    assert!(is_exact(&truth, &prolog::read(&prolog::print(&learned).unwrap()).unwrap().rules));
    assert!(is_exact(&truth, &english::read(&english::print(&learned).unwrap()).unwrap()));
}

#[test]
fn without_a_predicate_it_finds_another_way_or_says_that_it_cannot() {
    let truth = built_in("hexapawn");
    let learned = learn_with(&without(&["step", "slide"]), &truth).unwrap().rules;
    assert!(is_exact(&truth, &learned) && learned.rules[0].to_string().contains("leaps(1, 0)"));

    let no_lines = learn_with(&without(&["line"]), &built_in("tictactoe")).unwrap();
    assert!(!no_lines.rules.to_string().contains("line(") && !no_lines.unexplained.is_empty());
    let no_moves = learn_with(&without(&["move_piece"]), &truth);
    assert!(matches!(no_moves, Err(Error::NoFit { .. })));
    assert!(matches!(learn_with(&without(&["stop"]), &truth), Err(Error::NoSuchIdea(..))));
}

#[test]
fn out_of_time_it_gives_the_best_so_far() {
    let truth = built_in("hexapawn");
    let learned =
        learn_with(&Learner { timeout: Some(Duration::ZERO), ..Learner::default() }, &truth)
            .unwrap();
    assert!(learned.timed_out && is_exact(&truth, &learned.rules));
}

#[test]
fn support_counts_every_move_and_outcome_once() {
    let truth = built_in("hexapawn");
    let moves: usize = watch(&truth, 1, 60).iter().map(|game| game.boards.len() - 1).sum();
    let support = learn_with(&Learner::default(), &truth).unwrap().support;
    assert_eq!((support[0] + support[1], support[2] + support[3]), (moves, 60));
}
