use std::collections::BTreeSet;
use std::process::Command;

use kibitz_board::Game;
use kibitz_interpret::Language;
use kibitz_rules::BoardGame;

use crate::{all_rules, assert_alike, positions};

fn file(text: &str) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    file
}

#[test]
fn whatever_clauses_are_read_as_is_printed_and_read_back_even_from_windows() {
    use Language::{English, Gdl, Prolog, Rules, Scheme};
    for (name, rules) in all_rules() {
        for language in [Rules, English, Prolog, Scheme, Gdl] {
            let (name, text) = (format!("{name} in {language:?}"), language.print(&rules).unwrap());
            let loaded = language.load(&format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
            assert_eq!(language.print(&loaded.rules.expect(&name)).unwrap(), text, "{name}");
            assert_alike(&BoardGame::new(&rules).unwrap(), &loaded.game, 300, &name);
        }
    }
}

#[test]
fn clingo_plays_the_printed_gdl_as_kibitz_plays_the_rules() {
    for (name, rules) in all_rules() {
        let (game, description) =
            (BoardGame::new(&rules).unwrap(), file(&Language::Gdl.print(&rules).unwrap()));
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
