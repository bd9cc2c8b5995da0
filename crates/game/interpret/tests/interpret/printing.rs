use std::collections::BTreeSet;
use std::process::Command;

use kibitz_board::Game;
use kibitz_interpret::Language;
use kibitz_languages::prolog;
use kibitz_rules::BoardGame;

use crate::{all_rules, assert_alike, built_in, positions};

fn printed(language: Language, name: &str) -> String {
    language.print(&kibitz_games::find(name).unwrap().rules()).unwrap()
}

fn file(text: &str) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    file
}

#[test]
fn what_is_printed_reads_back_into_the_typed_form_even_from_windows() {
    for (name, rules) in all_rules() {
        for language in [Language::Prolog, Language::English, Language::Scheme, Language::Gdl] {
            // The odd programs say things that no learned game does.
            if language == Language::English && name.contains(',') {
                continue;
            }
            let (name, text) = (format!("{name} in {language:?}"), language.print(&rules).unwrap());
            let loaded = language.load(&format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
            assert_eq!(language.print(&loaded.rules.expect(&name)).unwrap(), text, "{name}");
            assert_alike(&BoardGame::compile(&rules).unwrap(), &loaded.game, 300, &name);
        }
    }
}

#[test]
fn guile_plays_the_printed_scheme_as_kibitz_plays_the_rules() {
    for (name, rules) in all_rules() {
        let theirs = Language::Scheme.interpret(&Language::Scheme.print(&rules).unwrap()).unwrap();
        assert_alike(&BoardGame::compile(&rules).unwrap(), &theirs.game, 15, &name);
    }
}

#[test]
fn plain_guile_loads_the_printed_scheme() {
    let program = file(
        &(printed(Language::Scheme, "hexapawn")
            + "(write (car (legal-moves first-player initial-board)))"),
    );
    let run = Command::new("guile")
        .args(["--no-auto-compile", "-s"])
        .arg(program.path())
        .output()
        .unwrap();
    assert_eq!(
        String::from_utf8_lossy(&[run.stdout, run.stderr].concat()),
        "((none x x) (x none none) (o o o))"
    );
}

#[test]
fn clingo_plays_the_printed_gdl_as_kibitz_plays_the_rules() {
    for (name, rules) in all_rules() {
        let (game, description) =
            (BoardGame::compile(&rules).unwrap(), file(&Language::Gdl.print(&rules).unwrap()));
        let positions = positions(&game, 9);
        let mut python =
            Command::new(std::env::var_os("KIBITZ_PYTHON").unwrap_or("python3".into()));
        python.arg("tests/interpret/reasoner.py").arg(description.path());
        let run = python
            .args(positions.iter().map(|at| format!("{} {}", at.to_move, at.board)))
            .output()
            .unwrap();
        assert!(run.status.success(), "{name}: {}", String::from_utf8_lossy(&run.stderr));
        let answers = String::from_utf8(run.stdout).unwrap();
        assert_eq!(answers.lines().count(), positions.len());
        for (position, theirs) in positions.iter().zip(answers.lines()) {
            let state = &game.state(*position);
            let ours = match game.outcome(state) {
                Some(outcome) => BTreeSet::from([outcome.to_string()]),
                None => game.moves(state).into_iter().map(String::from).collect(),
            };
            assert_eq!(ours, theirs.split(' ').map(String::from).collect(), "{name}: {position}");
        }
    }
}

#[test]
fn an_edit_to_the_rules_stays_typed_and_one_to_the_background_is_run() {
    let edits = [
        (
            Language::Scheme,
            "'forward from",
            "'straight from",
            "((forward) '((1 0)))",
            "((forward) '((1 0) (-1 0) (0 1)))",
        ),
        (
            Language::Gdl,
            "forward ?from",
            "straight ?from",
            "(<= (step ?p ?way",
            "(<= (step ?p forward ?f ?t) (heads ?p straight ?d) (beside ?d ?f ?t))\n(<= (step ?p ?way",
        ),
    ];
    for (language, rule, new_rule, background, new_background) in edits {
        let text = printed(language, "hexapawn");
        let rule = format!("player {rule}");
        let typed = language.load(&text.replace(&rule, &format!("player {new_rule}"))).unwrap();
        let run = language.load(&text.replace(background, new_background)).unwrap();
        assert!(typed.rules.is_some() && run.rules.is_none());
        for game in [typed.game, run.game] {
            assert_alike(&built_in("hexapawn-d"), &game, 60, &format!("{language:?}"));
        }
    }
}

#[test]
fn the_paper_s_predicates_of_rows_and_columns_are_named_as_unprintable() {
    let rules =
        prolog::read(include_str!("../../../games/tests/programs/low-level.pl")).unwrap().rules;
    for language in [Language::English, Language::Scheme, Language::Gdl] {
        let fault = language.print(&rules).unwrap_err();
        assert!(fault.is_untyped && fault.line == Some(4), "{fault}");
    }
}

#[test]
fn an_action_that_runs_backward_is_not_printed_as_one_that_runs_forward() {
    let text = "initial_board([[x, none], [none, o]], player_x).
        legal_move(P, B, Next) :- step(P, forward, To, From), move_piece(P, From, To, Next, B).";
    let rules = prolog::read(text).unwrap().rules;
    for language in [Language::English, Language::Scheme, Language::Gdl] {
        assert_eq!(language.print(&rules).unwrap_err().line, Some(2), "{language:?}");
    }
}
