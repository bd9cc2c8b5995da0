//! Printed Prolog and Scheme, read back as they are and with edits.

use kibitz_files::Fault;
use kibitz_interpret::Language;
use kibitz_languages::programs::File;
use kibitz_languages::{prolog, scheme};
use kibitz_rules::Rules;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::random_rules::random_rules;

/// Its ideas hide the library's, or have names that Prolog or Scheme has; and its text looks like code.
pub const AWKWARD: &str = r#"
    piece_kind("it's \"é\"; %\\", "$", "7").
    neutral_kind("\")). :- halt. (exit) ;", "+").
    diagram("$.+/.#./+.7").
    side_name(x, "*/ |# ♔").
    # coding: latin-1, and an accent: é.
    cells yours = pieces(you) & !centre say "your pieces; \"outer\" ones" say "them".
    cells is(Unused: number, A_b: cells) = A_b.
    kind table = "it's \"é\"; %\\".
    text define = "a
mark".
    number mod = 1 - (2 - -3) * 1000000 * 1000000 / (4 / 2).
    move lambda(Define: cells) = choose(define, Define); (pass; put(you, table, marked(define))).
    rule quote = may(lambda(is(0, empty))) & draw(count(yours) > mod - mod + 2).
    quote.
    may(move_piece(yours | your(table), go(straight), empty)).
"#;

const HEXAPAWN: &str = r#"
    diagram("xxx/.../ooo").
    may(move_piece(yours, go(forward), empty)).
    may(move_piece(yours, go(diagonally_forward), theirs)).
    win(reaches(yours, far_row)).
    lose(stuck).
"#;

/// Go and Hex have a small board.
pub fn built_in_rules() -> Vec<(&'static str, Rules)> {
    let mut all = Vec::new();
    for game in kibitz_games::ALL {
        let size = ["go", "hex"].contains(&game.name).then(|| "5".parse().unwrap());
        all.push((game.name, Rules::read(game.text, size).unwrap()));
    }
    all
}

#[derive(Debug, Clone, Copy)]
enum Dialect {
    Prolog,
    Scheme,
}

use Dialect::{Prolog, Scheme};

impl Dialect {
    fn print(self, rules: &Rules) -> String {
        match self {
            Prolog => prolog::print(rules).unwrap(),
            Scheme => scheme::print(rules).unwrap(),
        }
    }

    fn read(self, text: &str) -> Result<File, Fault> {
        match self {
            Prolog => prolog::read(text),
            Scheme => scheme::read(text),
        }
    }

    /// Hexapawn with an edit, and the line of the edit.
    fn edited(self, old: &str, new: &str) -> (Result<File, Fault>, usize) {
        let text = self.print(&Rules::read(HEXAPAWN, None).unwrap());
        let (before, after) = text.split_once(old).expect(old);
        (self.read(&format!("{before}{new}{after}")), 1 + before.matches('\n').count())
    }
}

#[test]
fn what_is_printed_reads_back_the_same_even_from_windows() {
    let built_in = built_in_rules().into_iter().map(|(_, rules)| rules);
    let odd = (0..30).map(random_rules).chain([Rules::read(AWKWARD, None).unwrap()]);
    for rules in built_in.chain(odd) {
        for dialect in [Prolog, Scheme] {
            let text = format!("\u{feff}{}", dialect.print(&rules).replace('\n', "\r\n"));
            let file = dialect.read(&text).unwrap_or_else(|fault| panic!("{fault}\n{text}"));
            assert!(file.rules == rules && file.warnings.is_empty(), "{text}");
            assert_eq!(file.lines.len(), rules.rules.len());
            assert_eq!(prolog::is_printed(&text), matches!(dialect, Prolog));
        }
    }
}

#[test]
fn comments_carry_no_rule_and_no_phrase() {
    let uncommented = Vec::from_iter(AWKWARD.lines().filter(|line| !line.contains("# coding")));
    let rules = Rules::read(&uncommented.join("\n"), None).unwrap();
    let text = Scheme.print(&Rules::read(AWKWARD, None).unwrap());
    let code = text.lines().map(|line| line.split(';').next().unwrap().to_owned() + "\n");
    assert_eq!(Scheme.read(&String::from_iter(code)).unwrap().rules, rules);
}

#[test]
fn an_edit_to_the_rules_the_setting_or_an_idea_changes_the_game() {
    let own_forward = format!("ways forward = step(2, 0). {HEXAPAWN}");
    let edits = [
        (Prolog, "go(forward)", "go(step(1, 1))", HEXAPAWN.replace("(forward", "(step(1, 1)")),
        (Scheme, "(go forward)", "(go (step 1 1))", HEXAPAWN.replace("(forward", "(step(1, 1)")),
        (Prolog, "[[x, ", "[[hole, ", HEXAPAWN.replace("xxx", "#xx")),
        (Scheme, "'((x ", "'((hole ", HEXAPAWN.replace("xxx", "#xx")),
        (Prolog, "player_x).", "player_o). rule(x_faces(\"up\")).", {
            format!("starts(o). x_faces(\"up\"). {HEXAPAWN}")
        }),
        (Scheme, "first-player 'x", "first-player 'o", format!("starts(o). {HEXAPAWN}")),
        (Prolog, "means step(1, 0)", "means step(2, 0)", own_forward.clone()),
        (Scheme, "forward (step 1 0)", "forward (step 2 0)", own_forward),
    ];
    for (dialect, old, new, meant) in edits {
        let File { rules, warnings, .. } = dialect.edited(old, new).0.unwrap();
        let meant = Rules::read(&meant, None).unwrap();
        assert_eq!((&rules.setting, rules.expanded()), (&meant.setting, meant.expanded()), "{new}");
        assert_eq!(warnings, [""; 0]);
    }
}

#[test]
fn what_an_edit_uses_and_the_file_lacks_is_a_warning() {
    for (dialect, old, new) in
        [(Prolog, "go(forward)", "slide(forward)"), (Scheme, "(go forward)", "(slide forward)")]
    {
        let File { rules, warnings, .. } = dialect.edited(old, new).0.unwrap();
        assert_eq!(rules, Rules::read(&HEXAPAWN.replace("go(fo", "slide(fo"), None).unwrap());
        assert!(warnings[0].contains("lacks slide, ") && warnings[0].contains("(closure)"));
    }
}

#[test]
fn any_other_edit_is_left_to_the_interpreter() {
    let edits = [
        (Prolog, "All - Occupied", "All"),
        (Prolog, "ending(win(Fact), Fact, x, x_wins).\n", ""),
        (Prolog, "ending(draw(Fact), Fact, o, draw).", ""),
        (Prolog, "op(760", "op(790"),
        (Prolog, "rule(lose(stuck)).", "rule(lose(stuck)) :- fail."),
        (Prolog, "rule(lose(stuck)).", "cells(mine, _, _, 1). rule(lose(some(mine)))."),
        (Prolog, "rule(lose(stuck)).", "initial_board([[x]], player_x)."),
        (Scheme, "(- all-cells (occ", "(+ all-cells (occ"),
        (Scheme, "(rule (lose stuck))", "#;(rule (lose stuck))"),
        (Scheme, "(rule (lose stuck))", "(rule (lose #|no|# stuck))"),
        (Scheme, "(rule (lose stuck))", "(define first-player 'o)"),
        (Scheme, "(rule (lose stuck))", "(set! rules (cdr rules))"),
    ];
    for (dialect, old, new) in edits {
        assert!(dialect.edited(old, new).0.expect_err(new).is_untyped, "{new}");
    }
}

#[test]
fn each_mistake_names_its_line() {
    let mistakes = [
        (Prolog, "lose(stuck)", "lose(stuk)", "the nearest name is stuck"),
        (Scheme, "(lose stuck)", "(lose stuk)", "the nearest name is stuck"),
        (Prolog, "lose(stuck)", "lose(empty)", "must be of the type fact"),
        (Scheme, "(lose stuck)", "stuck", "must be of the type rule"),
        (Prolog, "lose(stuck)", "lose(some(union(empty, empty)))", "write or for union"),
        (Prolog, "lose(stuck)", "lose(some(of_kind(\"king\")))", "no piece is called king"),
        (Prolog, "lose(stuck)", "board(4, 4)", "only the initial board"),
        (Scheme, "(lose stuck)", "(lose (> 1 2000000))", "up to 1000000"),
        (Prolog, "lose(stuck)", "lose(Stuck)", "Stuck is no parameter"),
        (Prolog, "means step(1, 0)", "means reversed(forward)", "by means of itself"),
        (Scheme, "ways forward", "cells forward", "must be of the type cells"),
        (Scheme, "ways forward", "wys forward", "wys is no type"),
        (Prolog, "[[x, ", "[[king, ", "king is no piece"),
        (Prolog, "[[x, ", "[[", "ragged"),
    ];
    for (dialect, old, new, cause) in mistakes {
        let (result, line) = dialect.edited(old, new);
        let fault = result.expect_err(new);
        assert!(fault.cause.contains(cause) && !fault.is_untyped, "{new}: {fault}");
        assert_eq!(fault.line, Some(line), "{new}: {fault}");
    }
}

#[test]
fn an_ending_that_can_never_apply_is_a_warning_with_its_line() {
    let rules = Rules::read(&format!("{HEXAPAWN} draw(stuck)."), None).unwrap();
    for language in [Language::Prolog, Language::Scheme] {
        let text = language.print(&rules).unwrap();
        let line = text.lines().position(|line| line.contains("draw")).unwrap() + 1;
        let warnings = language.load(&text).unwrap().warnings;
        assert!(warnings[0].starts_with(&format!("line {line}: the last ending")), "{warnings:?}");
    }
}

#[test]
fn input_past_the_limits_is_refused() {
    let chain = |count: usize| {
        let link = |n| format!("f{n}:fact means f{}.\n", n + 1);
        format!(
            "{}f{count}:fact means yes. rule(win(f0)).",
            String::from_iter((0..count).map(link))
        )
    };
    let doubling = (0..60).map(|n| format!("f{n}:fact means f{0} and f{0}.\n", n + 1));
    let doubling = String::from_iter(doubling) + "f60:fact means yes. rule(win(f0)).";
    let long = format!("(rule (win (and {})))", "stuck ".repeat(100_000));
    for (dialect, old, new, cause) in [
        (Prolog, "rule(lose(stuck)).", chain(900), "nests too deep"),
        (Prolog, "rule(lose(stuck)).", chain(5000), "too many ideas"),
        (Prolog, "rule(lose(stuck)).", doubling, "too large"),
        (Scheme, "(rule (lose stuck))", long, "not like"),
    ] {
        let fault = dialect.edited(old, &new).0.expect_err(cause);
        assert!(fault.cause.contains(cause), "{fault}");
    }
}

#[test]
fn whatever_a_damaged_file_reads_as_prints_and_reads_again() {
    let (mut rng, mut accepted) = (ChaCha8Rng::seed_from_u64(1), 0);
    for dialect in [Prolog, Scheme] {
        let text = dialect.print(&Rules::read(AWKWARD, None).unwrap());
        let (top, operators) = text.split_at(text.find(" Play\n").unwrap());
        let pieces = Vec::from_iter(top.split_inclusive(|c: char| !c.is_alphanumeric()));
        for _ in 0..300 {
            let (mut damaged, at) = (pieces.clone(), rng.random_range(0..pieces.len()));
            let like = pieces.iter().filter(|new| new.chars().last() == pieces[at].chars().last());
            damaged[at] = match rng.random_range(0..4) {
                0 => {
                    ["", "\"", "\\", "'", "-", "é", "\0", "99999999999999999999 "].choose(&mut rng)
                }
                _ => Vec::from_iter(like).choose(&mut rng).copied(),
            }
            .unwrap();
            if let Ok(File { rules, .. }) = dialect.read(&(damaged.concat() + operators)) {
                let again = dialect.read(&dialect.print(&rules)).unwrap().rules;
                assert_eq!((&again.setting, again.expanded()), (&rules.setting, rules.expanded()));
                accepted += 1;
            }
        }
    }
    assert!(accepted > 50, "{accepted}");
}
