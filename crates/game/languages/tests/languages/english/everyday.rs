//! Texts as teachers write them.

use std::sync::Arc;

use kibitz_languages::english;
use kibitz_rules::language::Library;

use super::support::{cases, play_differs, read, rules};

#[test]
fn each_text_plays_as_the_rules_file_beside_it() {
    let mut failures = Vec::new();
    for (text, expected) in cases("everyday.txt") {
        let failure = match english::read(&text) {
            Ok(read) => {
                play_differs(&read, &rules(&expected), 10).map(|why| format!("{why}\n{read}"))
            }
            Err(faults) => Some(format!("{faults:#?}")),
        };
        failures
            .extend(failure.map(|failure| format!("{}: {failure}", text.lines().next().unwrap())));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn what_is_read_prints_and_is_read_back() {
    for (text, _) in cases("everyday.txt") {
        let first = read(&text);
        let printed = english::print(&first).unwrap();
        assert!(!printed.contains("rule language"), "{printed}");
        assert_eq!(play_differs(&first, &read(&printed), 5), None, "{printed}");
    }
}

#[test]
fn a_text_as_people_save_it_reads_the_same() {
    let clean = "The board is 4 by 4.\nEach player starts with four pieces on their home row.\n\
        You may move a piece one step forward.\nYou may jump over your opponent's piece to capture it.\n\
        You lose if you can't move.\n";
    let variants = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.replace('\'', "’").replace(' ', "\u{a0}"),
        clean.replace('\n', " ").replace(" a ", "\na ").replace(" to ", "\n  to "),
        clean.replace('.', ""),
        clean.replace(".\n", ";\n"),
        clean.to_uppercase(),
        clean.to_lowercase().replace('.', ""),
        clean.replace("4 by 4", "4×4").replace("You lose", "**You lose**"),
        format!(
            "# Frogs\n\nRules\n-----\n{}",
            String::from_iter(clean.lines().map(|l| format!("\t• {l}\n")))
        ),
        String::from_iter(
            clean.lines().zip(1..).map(|(line, number)| format!("{number}. {line} # why\n")),
        ),
    ];
    for text in variants {
        assert_eq!(read(&text), read(clean), "{text}");
    }
}

#[test]
fn each_rule_has_its_line() {
    let text = "Title\n\nPut a piece\non an empty square. You may pass.\n\nYou win if you get three in a row.";
    assert_eq!(english::read_with(text, &[]).unwrap().lines, [3, 4, 6]);
}

const GUARDED: &str = r#"cells guarded(Guards: cells) = next_to(Guards) & !next_to(theirs)
    place "guarded by {Guards:one}"."#;

#[test]
fn an_idea_brings_its_english_with_it() {
    let library = Library::standard().clone().read(GUARDED).unwrap().library;
    let idea = Arc::clone(library.idea("guarded").unwrap());
    let text = "The board starts like this:\nx . .\n. . .\n. . o\n\
        Put a counter on any free square guarded by one of your counters.";
    let expected = format!(
        "{GUARDED} diagram(\"x../.../..o\"). may(place(any_kind, empty & guarded(yours)))."
    );
    assert_eq!(english::read_with(text, &[idea]).unwrap().rules, rules(&expected));
    assert!(english::read(text).is_err());
}

#[test]
fn a_text_can_define_words_of_its_own() {
    let text = "The board is 4 by 4. The pond means the centre. Put a piece on a square that is not in the pond.";
    let expected = rules("board(4, 4). may(place(any_kind, empty & !centre)).");
    assert_eq!(play_differs(&read(text), &expected, 3), None);
}
