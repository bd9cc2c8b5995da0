//! Misread boards, biased players, and what no rule explains.

use kibitz_board::{Board, Game, Legend, Outcome, Player, Size, Square};
use kibitz_dice::{Dice, Seed};
use kibitz_languages::english;
use kibitz_learn::{Error, Learner, Unexplained, learn};
use kibitz_play::Selfplay;
use kibitz_records::log::{Record, Unsure, Watched};
use kibitz_rules::language::Operator;
use kibitz_rules::{BoardGame, Rules};

use crate::support::*;

fn selfplay(name: &str, seed: u64, like_people: bool, noise: f64, games: u32) -> Vec<Record> {
    let game = BoardGame::new(&built_in(name)).unwrap();
    Selfplay { seed: Seed(seed), like_people, noise }.games(&game, games).collect()
}

#[test]
fn misread_boards_are_found_and_change_no_rule() {
    let (mut misread, mut found) = (0, 0);
    for name in [
        "tictactoe",
        "hexapawn",
        "hexapawn-d",
        "three-mens-morris",
        "connect-four",
        "jumpers",
        "othello",
    ] {
        for seed in 0..3 {
            let [clean, noisy] = [0.0, 0.04].map(|noise| selfplay(name, seed, false, noise, 30));
            let (expected, learned) = (learn(&clean).unwrap(), learn(&noisy).unwrap());
            assert_eq!((&expected.doubts[..], &expected.unexplained[..]), (&[][..], &[][..]));
            assert_eq!(learned.rules, expected.rules, "{name}, seed {seed}");

            let boards = |games: &[Record]| {
                Vec::from_iter(games.iter().flat_map(|game| game.boards.clone()))
            };
            misread += boards(&clean).iter().zip(boards(&noisy)).filter(|(a, b)| **a != *b).count();
            for doubt in learned.doubts {
                let truth = clean[doubt.game - 1].boards[doubt.turn];
                assert_ne!(doubt.seen, truth, "{name}, seed {seed}: {doubt}");
                found += usize::from(doubt.meant == truth);
            }
        }
    }
    assert!(misread > 300 && found * 100 >= misread * 95, "{found} of {misread}");
}

#[test]
fn a_rule_that_only_a_misread_board_shows_is_still_learned() {
    let truth = built_in("hexapawn-c");
    let steps_back = |game: &Record| {
        let progress =
            |board: &Board| board.squares_with(Some(Player::X)).map(|s| s.row).sum::<u8>();
        let is_back = |t: &usize| {
            t.is_multiple_of(2) && progress(&game.boards[t + 1]) < progress(&game.boards[*t])
        };
        (0..game.boards.len() - 2).find(is_back)
    };
    let mut rare =
        watch(&truth, 1, 50).into_iter().find(|game| steps_back(game).is_some()).unwrap();
    let turn = steps_back(&rare).unwrap() + 1;
    (rare.boards, rare.outcome) = (rare.boards[..turn + 2].to_vec(), None);
    let stays =
        |s: &Square| (turn - 1..=turn + 1).all(|t| rare.boards[t].at(*s) == Some(Player::O));
    let square = rare.boards[0].size().squares().find(stays).unwrap();
    let (before, after) = (rare.positions().nth(turn - 1).unwrap(), rare.boards[turn]);
    rare.boards[turn] = after.with(square, Some(Player::X));

    // Games of plain hexapawn have no step back. Those that end at the far row fit the variant too.
    let variant = BoardGame::new(&truth).unwrap();
    let fits =
        |game: &Record| variant.outcome(game.states(&variant).last().unwrap()) == game.outcome;
    let plain = watch(&built_in("hexapawn"), 2, 20).into_iter().filter(fits).take(5);
    let learned = learn(&Vec::from_iter(plain.chain([rare]))).unwrap();
    assert_eq!(
        Vec::from_iter(learned.doubts.iter().map(|doubt| (doubt.game, doubt.turn))),
        [(6, turn)]
    );
    let game = BoardGame::new(&learned.rules).unwrap();
    assert!(game.moves(&game.state(before)).contains(&after) && learned.unexplained.is_empty());
}

#[test]
fn visions_beliefs_mend_a_board_with_two_wrong_squares() {
    let mut games =
        Vec::from_iter(watch(&built_in("connect-four"), 1, 10).into_iter().map(Watched::from));
    let (truth, corners) = (games[0].record.boards[2], [0, 6].map(|col| Square { row: 0, col }));
    games[0].record.boards[2] =
        truth.with(corners[0], Some(Player::X)).with(corners[1], Some(Player::O));
    let blind = Learner::default().learn(&games.clone().into()).unwrap();
    assert!(blind.doubts.iter().all(|doubt| doubt.meant != truth) && !blind.unexplained.is_empty());

    let beliefs = corners.into_iter().zip([[0.4, 0.6, 0.0], [0.3, 0.0, 0.7]]);
    games[0].notes.unsure =
        beliefs.map(|(square, belief)| Unsure { turn: 2, square, belief }).collect();
    let learned = Learner::default().learn(&games.clone().into()).unwrap();
    assert_eq!((learned.doubts[0].meant, learned.unexplained), (truth, Vec::new()));
}

#[test]
fn players_who_favour_wins_and_the_centre_do_not_shrink_the_rules() {
    for name in ["tictactoe", "hexapawn", "three-mens-morris", "connect-four", "queens"] {
        for seed in 0..3 {
            assert_learns(&built_in(name), &selfplay(name, seed, true, 0.0, 60));
        }
    }
}

#[test]
fn squares_that_people_never_use_on_a_large_board_stay_legal() {
    assert_learns(&built_in("gomoku"), &selfplay("gomoku", 1, true, 0.0, 30));
}

#[test]
fn a_move_that_players_all_but_never_choose_is_still_legal_everywhere() {
    let truth = built_in("hexapawn-c");
    let usual = BoardGame::new(&built_in("hexapawn")).unwrap();
    let oddities = |game: &Record| {
        game.states(&usual)
            .iter()
            .zip(&game.boards[1..])
            .filter(|(at, next)| !usual.moves(at).contains(next))
            .count()
    };
    for seed in 0..5 {
        // Players who would rather stop than step back. Leaving their games out would hide other moves too.
        let variant = BoardGame::new(&truth).unwrap();
        let mut plain = watch(&built_in("hexapawn"), seed, 300);
        for game in &mut plain {
            game.outcome = variant.outcome(game.states(&variant).last().unwrap());
        }
        let rare = watch(&truth, seed, 100).into_iter().filter(|game| oddities(game) == 1).take(3);
        let learned = learn(&Vec::from_iter(plain.into_iter().chain(rare))).unwrap();
        let moves = |rules: &Rules| {
            Vec::from_iter(rules.rules.iter().filter(|rule| rule.uses(Operator::May)).cloned())
        };
        assert_eq!(moves(&learned.rules), moves(&truth), "{}", learned.rules);
    }
}

#[test]
fn an_odd_start_move_or_label_is_named_and_teaches_nothing() {
    let truth = built_in("hexapawn");
    let mut games = watch(&truth, 1, 30);
    games[0].boards.drain(..2);
    games[3].boards[1] = "xxx/xxx/ooo".parse().unwrap();
    games[6].boards.truncate(2);
    games[6].outcome = Some(Outcome::Win(Player::X));
    assert_learns(&truth, &games);
    let unexplained = learn(&games).unwrap().unexplained;
    assert!(matches!(unexplained[0], Unexplained::Start { game: 1, .. }), "{unexplained:?}");
    assert!(
        matches!(unexplained[1], Unexplained::Move { game: 4, turn: 0, .. }),
        "{unexplained:?}"
    );
    assert!(
        matches!(unexplained.last(), Some(Unexplained::Ending { game: 7, .. })),
        "{unexplained:?}"
    );
}

#[test]
fn a_game_outside_the_language_is_refused_and_not_tabulated() {
    let mut games = watch(&built_in("tictactoe"), 1, 60);
    let mut shuffled = games.clone();
    for (number, game) in shuffled.iter_mut().enumerate() {
        let other = |turn: usize| *games[(number + 7 * turn) % 60].boards.last().unwrap();
        (1..game.boards.len()).for_each(|turn| game.boards[turn] = other(turn));
    }
    assert!(matches!(learn(&shuffled), Err(Error::NoFit { .. })));

    // The moves are still given where the outcomes follow no rule.
    for (number, game) in games.iter_mut().enumerate() {
        game.outcome = Some(Outcome::Win(Player::X.after(number / 2)));
    }
    let learned = learn(&games).unwrap();
    assert_eq!(learned.rules.rules[0], built_in("tictactoe").rules[0]);
    assert!(learned.unexplained.len() > 10, "{}", learned.rules);

    games[1].boards[1] = Board::empty(Size::new(4, 4).unwrap());
    assert_eq!(learn(&games).unwrap_err(), Error::MixedSizes { game: 2 });
    assert_eq!(learn(&[]).unwrap_err(), Error::NoMoves);

    games[1].boards = vec![".#./.../...".parse().unwrap()];
    assert_eq!(learn(&games).unwrap_err(), Error::MixedHoles { game: 2 });
}

#[test]
fn any_boards_give_rules_or_an_error() {
    let legend = Legend::new("AB", "ab", "*").unwrap();
    for seed in 0..60 {
        let mut dice = Dice::<f64>::new(seed);
        let (rows, cols) = (dice.pick(&[1, 2, 3]), dice.pick(&[1, 2, 4]));
        let mut text = Vec::from_iter(vec![".".repeat(cols); rows].join("/").chars());
        let games = dice.several(4, |dice| {
            let boards = dice.several(6, |dice| {
                for letter in text.iter_mut().filter(|own| **own != '/') {
                    *letter = if dice.chance(0.25) {
                        dice.pick(&['.', '.', 'A', 'B', 'a', 'b', '*'])
                    } else {
                        *letter
                    };
                }
                legend.read(&String::from_iter(&text)).unwrap()
            });
            Record {
                first: dice.pick(&Player::BOTH),
                boards,
                outcome: dice.pick(&[None, Some(Outcome::Draw), Some(Outcome::Win(Player::O))]),
            }
        });
        match learn(&games) {
            Ok(learned) => assert!(english::print(&learned.rules).is_ok(), "{}", learned.rules),
            Err(error) => assert!(matches!(error, Error::NoFit { .. } | Error::NoMoves), "{error}"),
        }
    }
}
