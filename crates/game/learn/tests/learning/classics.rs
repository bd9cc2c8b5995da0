//! Games with kinds of piece, drawn lines, hands and a past, held against the rules that played them.

use std::collections::BTreeSet;

use kibitz_board::{Board, Game, Outcome, Player};
use kibitz_dice::{Dice, Seed};
use kibitz_languages::{english, prolog};
use kibitz_learn::{Learned, Learner, Question, learn};
use kibitz_play::Selfplay;
use kibitz_records::log::{Record, Watched};
use kibitz_rules::{BoardGame, Lattice, Rules};

use crate::support::built_in;

const TURNS: usize = 120;

/// Games that are mostly random. As a teacher would, the players often win at once where they can, and
/// sometimes show a move that changes an unusual number of cells.
fn games(truth: &Rules, seed: u64, count: u32) -> Vec<Record> {
    let (game, mut dice) = (BoardGame::new(truth).unwrap(), Dice::<f64>::new(seed));
    let mut play = |_| {
        let (mut state, mut boards) = (game.initial(), vec![truth.setting.initial.board]);
        while boards.len() <= TURNS && game.outcome(&state).is_none() {
            let (mut moves, win) = (game.moves(&state), Some(Outcome::Win(state.to_move)));
            let changes = |board: &Board| board.differences(&state.board).len();
            let wins = |board: &Board| game.outcome(&game.play(&state, board)) == win;
            if dice.chance(0.3) && moves.iter().any(wins) {
                moves.retain(wins);
            } else if dice.chance(0.2) {
                let wanted =
                    dice.pick(&Vec::from_iter(BTreeSet::from_iter(moves.iter().map(changes))));
                moves.retain(|board| changes(board) == wanted);
            }
            state = game.play(&state, &dice.pick(&moves));
            boards.push(state.board);
        }
        Record { first: Player::X, boards, outcome: game.outcome(&state) }
    };
    (0..count).map(&mut play).collect()
}

fn read(text: &str) -> Rules {
    Rules::read(text, None).unwrap()
}

/// A built-in game's rules on another board, or with some sentences changed.
fn variant(name: &str, changes: &[(&str, &str)]) -> Rules {
    let change = |text: String, (old, new): &(&str, &str)| {
        assert!(text.contains(old), "{text}");
        text.replace(old, new)
    };
    read(&changes.iter().fold(built_in(name).to_string(), change))
}

/// In how many positions of ten other games the printed rules differ from `truth`, of how many.
fn differences(truth: &Rules, learned: &Rules) -> (usize, usize) {
    let printed = english::read(&english::print(learned).unwrap()).unwrap();
    assert_eq!(
        prolog::read(&prolog::print(learned).unwrap()).unwrap().rules.rules.len(),
        learned.rules.len()
    );
    let both = [truth, &printed].map(|rules| BoardGame::new(rules).unwrap());
    let says = |game: &BoardGame, record: &Record| {
        let answer = |state| {
            game.outcome(state)
                .ok_or_else(|| Vec::from_iter(BTreeSet::from_iter(game.moves(state))))
        };
        Vec::from_iter(record.states(game).iter().map(answer))
    };
    let [theirs, ours] = both
        .each_ref()
        .map(|game| Vec::from_iter(games(truth, 99, 10).iter().flat_map(|own| says(game, own))));
    (theirs.iter().zip(&ours).filter(|(one, other)| one != other).count(), theirs.len())
}

fn assert_exact(truth: &Rules, count: u32) -> Learned {
    let learned = learn(&games(truth, 1, count)).unwrap();
    assert_eq!(differences(truth, &learned.rules).0, 0, "{}", learned.rules);
    assert_eq!((&learned.doubts[..], &learned.unexplained[..]), (&[][..], &[][..]));
    learned
}

/// Whether the last of `boards` may follow the others, with `first` to move on the first.
fn allows(rules: &Rules, first: Player, boards: &[&str]) -> bool {
    let (game, legend) = (BoardGame::new(rules).unwrap(), rules.setting.legend());
    let mut boards = Vec::from_iter(boards.iter().map(|text| legend.read(text).unwrap()));
    let last = boards.pop().unwrap();
    let states = Record { first, boards, outcome: None }.states(&game);
    game.moves(states.last().unwrap()).contains(&last)
}

fn without(name: &str, games: Vec<Record>) -> Rules {
    let learner = Learner { without: vec![name.into()], ..Learner::default() };
    learner.learn(&Vec::from_iter(games.into_iter().map(Watched::from)).into()).unwrap().rules
}

#[test]
fn checkers_has_kings_chains_and_compulsory_jumps() {
    let text = assert_exact(&built_in("checkers"), 40).rules.to_string();
    for part in
        ["chain(jump_capture(diagonally_forward))", "must_capture", "promote(your(\"M\"), far_row"]
    {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn variants_of_checkers_come_out_as_they_are() {
    assert_exact(&variant("checkers", &[("must_capture.", ""), ("lose(stuck)", "win(stuck)")]), 60);
    assert_exact(
        &variant(
            "checkers",
            &[
                ("must_capture", "longest_capture"),
                ("jump_capture(diagonally_forward)", "jump_capture(diagonally)"),
            ],
        ),
        60,
    );
}

#[test]
fn hex_is_found_to_be_played_on_hexagons() {
    let learned = assert_exact(&variant("hex", &[("board(11, 11)", "board(6, 6)")]), 60);
    assert_eq!(learned.rules.setting.lattice, Lattice::Hexagons);
}

#[test]
fn morris_has_lines_hands_mills_and_flying() {
    let (truth, learned) = (
        built_in("nine-mens-morris"),
        learn(&games(&built_in("nine-mens-morris"), 1, 150)).unwrap(),
    );
    assert_eq!(differences(&truth, &learned.rules).0, 0, "{}", learned.rules);
    assert_eq!(
        Vec::from_iter(learned.rules.setting.hands.iter().map(|own| own.1)),
        [9, 9],
        "{}",
        learned.rules
    );
}

#[test]
fn a_line_that_bends_is_found_from_the_jumps_along_it() {
    let truth = read(
        r#"lattice("lines"). diagram("xx#../x.#../..#.o/..#oo").
        curve("east", "a1 b1 d2 e1 d1"). curve("east", "a4 b3 d4 e4 e3 d3").
        drawn_line("a1 a4"). drawn_line("b1 b4"). drawn_line("d1 d4"). drawn_line("e1 e3"). drawn_line("a2 b2").
        may(move_piece(yours, go(any_way), empty)). may(pick(yours); jump_capture(any_way)). lose(stuck)."#,
    );
    assert!(!assert_exact(&truth, 150).rules.setting.curves.is_empty());
}

#[test]
fn amazons_and_lines_of_action_are_learned() {
    let amazons = r#"piece_kind("amazon", "x", "o"). neutral_kind("arrow", "*").
        diagram(".x..x./....../....../....../....../.o..o.").
        may(move_piece(yours, slide(any_way), empty); place_for(neither, "arrow", empty & reach(it, slide(any_way)))).
        lose(stuck)."#;
    assert_exact(&read(amazons), 30);
    let small = variant(
        "lines-of-action",
        &[
            ("board(8, 8)", "board(5, 5)"),
            (
                ".xxxxxx./o......o/o......o/o......o/o......o/o......o/o......o/.xxxxxx.",
                ".xxx./o...o/o...o/o...o/.xxx.",
            ),
        ],
    );
    let learned = learn(&games(&small, 1, 100)).unwrap().rules;
    assert!(differences(&small, &learned).0 <= 1, "{learned}");
}

#[test]
fn go_is_learned_with_its_ko_and_without_the_idea_of_a_liberty() {
    let truth = variant("go", &[("board(19, 19)", "board(5, 5)"), (" + 7", "")]);
    let learned = without("liberty", games(&truth, 1, 700));
    assert_eq!(differences(&truth, &learned).0, 0, "{learned}");
    let text = learned.to_string();
    assert!(
        text.contains("idea_1(Pieces: cells) = !joined(next_to(empty), Pieces, any_way)")
            && !text.contains("surrounded"),
        "{text}"
    );
    let ko = [
        ".xo../xo.o./.xo../...../.....",
        ".xo../x.xo./.xo../...../.....",
        ".xo../xo.o./.xo../...../.....",
    ];
    assert!(allows(&learned, Player::X, &ko[..2]) && !allows(&learned, Player::X, &ko));
}

/// Chess with the way clear between kings and rooks, so that a few games show castling and en passant.
fn open_chess() -> Rules {
    let start = "rnbqkbnr/pppppppp/......../......../......../......../PPPPPPPP/RNBQKBNR";
    variant(
        "chess",
        &[(start, "r...k..r/pppppppp/n......b/......../......../N......B/PPPPPPPP/R...K..R")],
    )
}

#[test]
fn chess_is_learned_with_castling_and_en_passant_and_without_the_idea_of_an_attack() {
    let learned = without("attacked", games(&open_chess(), 1, 120));
    let (wrong, all) = differences(&open_chess(), &learned);
    assert!(100 * wrong < all, "{wrong} of {all}: {learned}");
    let text = learned.to_string();
    assert!(
        text.contains("opponent(gather(")
            && !text.contains("attacked")
            && !text.contains("in_check"),
        "{text}"
    );

    let boards = |ranks: [&str; 3]| {
        format!(
            "r...k..r/{}/......../{}/......../......../PPPP.PPP/{}",
            ranks[0], ranks[1], ranks[2]
        )
    };
    let start = boards(["pppppppp", "....P...", "R...K..R"]);
    let pushed = boards(["ppp.pppp", "...pP...", "R...K..R"]);
    let castled = boards(["ppp.pppp", "...pP...", "R....RK."]);
    assert!(allows(&learned, Player::O, &[&start, &pushed, &castled]));
    let taken = "r...k..r/ppp.pppp/...P..../......../......../......../PPPP.PPP/R...K..R";
    assert!(allows(&learned, Player::O, &[&start, &pushed, taken]));
    assert!(!allows(&learned, Player::X, &[&pushed, taken]));

    let [away, waited] = [["pppppppp", "R..K...R"], [".ppppppp", "R..K...R"]]
        .map(|own| boards([own[0], "....P...", own[1]]));
    let [back, again] = [".ppppppp", "..pppppp"].map(|own| boards([own, "....P...", "R...K..R"]));
    assert!(!allows(
        &learned,
        Player::X,
        &[&start, &away, &waited, &back, &again, &again.replace("R...K..R", "R....RK.")]
    ));
}

#[test]
fn misread_boards_of_checkers_change_no_rule() {
    let truth = built_in("checkers");
    let game = BoardGame::new(&truth).unwrap();
    let [clean, noisy] = [0.0, 0.02].map(|noise| {
        Vec::from_iter(Selfplay { seed: Seed(1), like_people: false, noise }.games(&game, 40))
    });
    let learned = learn(&noisy).unwrap();
    assert_eq!(differences(&truth, &learned.rules).0, 0, "{}", learned.rules);
    assert!(learned.doubts.len() > 20);
    for doubt in learned.doubts {
        assert_ne!(doubt.seen, clean[doubt.game - 1].boards[doubt.turn], "{doubt}");
    }
}

#[test]
fn a_rule_that_cannot_be_stated_is_asked_about_and_blames_no_board() {
    let truth = variant("jumpers", &[("lose(stuck).", "must_capture. lose(stuck).")]);
    assert!(assert_exact(&truth, 60).rules.to_string().contains("must_capture"));

    // A piece may step onto the far half only when an odd sum of pieces is a multiple of seven.
    let sum = "(count(occupied & rows(1, 2)) * 3 + count(occupied & columns(1, 2)) * 5 + count(yours & border))";
    let rule = format!(
        "forbid(some(it & last_rows(3)) & none(taken) & {sum} > {sum} / 7 * 7). lose(stuck)."
    );
    let truth = variant("jumpers", &[("lose(stuck).", &rule)]);
    let learned = learn(&games(&truth, 1, 150)).unwrap();
    let is_of_far_half = |own: &Question| {
        let rows = if own.position.to_move == Player::X {
            ["4 here", "5 here", "6 here"]
        } else {
            ["1 here", "2 here", "3 here"]
        };
        own.text.contains("where chance gives") && rows.iter().any(|row| own.text.contains(row))
    };
    assert!(
        learned.questions.iter().any(is_of_far_half),
        "{}\n{:?}",
        learned.rules,
        learned.questions
    );
    assert_eq!(learned.doubts, []);
}
