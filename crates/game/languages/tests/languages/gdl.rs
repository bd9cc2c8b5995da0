use kibitz_languages::gdl::{print, read};
use kibitz_rules::Rules;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn rules(text: &str) -> Rules {
    Rules::read(text, None).unwrap()
}

fn built_in(name: &str) -> Rules {
    rules(&std::fs::read_to_string(format!("../../../config/games/{name}.rules")).unwrap())
}

#[test]
fn every_built_in_game_reads_back_whatever_its_layout_and_comments() {
    let files =
        std::fs::read_dir("../../../config/games").unwrap().map(|file| file.unwrap().path());
    let files = Vec::from_iter(files.filter(|path| path.extension().unwrap() == "rules"));
    assert!(files.len() >= 27);
    for path in files {
        let rules = rules(&std::fs::read_to_string(&path).unwrap());
        let text = print(&rules).unwrap();
        let code = text.lines().map(|line| line.split(';').next().unwrap().trim().to_uppercase());
        assert_eq!(read(&Vec::from_iter(code).join("\r\n")), Some(rules), "{}", path.display());
    }
}

#[test]
fn simple_moves_have_simple_names() {
    let legal = |name| {
        let text = print(&built_in(name)).unwrap();
        let moves = text.lines().filter_map(|line| line.strip_prefix("(<= (legal ?side ("));
        Vec::from_iter(moves.map(|rest| rest.split(')').next().unwrap().to_owned()))
    };
    assert_eq!(legal("tictactoe"), ["put ?a"]);
    assert_eq!(legal("hexapawn"), ["move ?a ?b"]);
    assert_eq!(legal("amazons"), ["move ?a ?b ?c"]);
}

#[test]
fn people_s_names_stay_symbols_and_read_back() {
    let rules = rules(
        r#"piece_kind("(not ?x); É__1_", "X", "x"). piece_kind("NOT ?X É 1", "A", "a"). neutral_kind("x", "*").
        side_name(x, "\"(role z)\"").
        # A comment; with (brackets).
        cells true(Not: cells) = Not & empty.
        cells next_Cell = true(next_to(everywhere)).
        may(choose("?a)", next_Cell); put(you, "(not ?x); É__1_", marked("?a)"))). win(-1 > count(yours) - 3)."#,
    );
    let text = print(&rules).unwrap();
    let code = String::from_iter(text.lines().filter(|line| !line.starts_with(';')));
    assert!(
        code.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9') || "_ ()?<=-".contains(c)),
        "{code}"
    );
    assert_eq!(code.matches("(role ").count() - code.matches("(role ?").count(), 2);
    assert_eq!(read(&text), Some(rules));
}

#[test]
fn no_edit_is_ignored() {
    let text = print(&built_in("hexapawn")).unwrap();
    let edits = [
        ("(forward south)", "(forward east)"),
        ("(init (cell 0 0 x))", ""),
        ("(role o)", "(role o) (legal x resign)"),
        ("(go_ forward_)", "(go_ straight_)"),
    ];
    for (old, new) in edits {
        assert!(text.contains(old));
        assert_eq!(read(&text.replace(old, new)), None, "{old}");
    }
}

#[test]
fn each_bound_is_stated_and_a_game_without_one_has_none() {
    let bounds = |name| {
        let text = print(&built_in(name)).unwrap();
        Vec::from_iter(
            text.lines().filter_map(|line| line.strip_prefix("; Bound: ")).map(String::from),
        )
    };
    assert_eq!(bounds("checkers"), ["a part of a turn is repeated at most 32 times."]);
    assert_eq!(bounds("chess"), ["a repetition is sought in the last 200 turns."]);
    assert_eq!(bounds("nine-mens-morris"), ["a counter stops at 1000, and at -1000."]);
    assert!(bounds("go").is_empty());
}

#[test]
fn what_is_too_large_is_refused_with_the_cause() {
    let nested =
        (0..6).fold("pick(yours); clear(it)".to_owned(), |inner, _| format!("repeat({inner})"));
    let cases = [
        ("win(count(yours) * 100000 > count(theirs) * 99999).".to_owned(), "would have to count"),
        ("board(20, 20). win(count(yours) * count(theirs) > 5).".to_owned(), "a table of 160801"),
        (format!("may({nested})."), "over 1 MiB"),
    ];
    for (text, cause) in cases {
        let fault = print(&rules(&text)).unwrap_err().to_string();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn terms_as_deep_as_the_language_allows_are_printed() {
    let nest = |start: &str, end: &str| format!("{}Cells{}", start.repeat(90), end.repeat(90));
    let idea = nest("!reach(", ", go(forward))");
    let rules = rules(&format!("cells far(Cells: cells) = {idea}. may(clear(far(far(yours))))."));
    assert_eq!(read(&print(&rules).unwrap()), Some(rules));
}

#[test]
fn a_damaged_file_reads_as_the_same_rules_or_not_at_all() {
    let (rules, mut rng) = (built_in("hexapawn"), ChaCha8Rng::seed_from_u64(0));
    let text = print(&rules).unwrap();
    let source = text.find("(statement").unwrap();
    for _ in 0..1000 {
        let at = rng.random_range(source..text.len());
        let end = text.len().min(at + rng.random_range(0..4));
        let junk = ["", "(", ")", "_", "__", "__d800_", "é", " ", "-", "99999999999", "(text t_)"];
        let damaged =
            format!("{}{}{}", &text[..at], junk[rng.random_range(0..junk.len())], &text[end..]);
        assert!(read(&damaged).is_none_or(|read| read == rules), "{damaged}");
    }
}
