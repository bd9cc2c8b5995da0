//! Games that are found with no rules known.

use kibitz_board::{Board, Player, Size, Square, Symmetry};
use kibitz_recorder::{Filmed, Frame, Source, Watcher, align, any_way_round};
use kibitz_records::log::Record;
use kibitz_records::log::{Gap, Watched};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::frame;
use crate::games::{built_in, film, play};

const GAMES: [&str; 7] =
    ["tictactoe", "hexapawn", "connect-four", "breakthrough", "othello", "clobber", "gomoku"];

fn watch(size: Size, frames: impl IntoIterator<Item = Frame>, source: Source) -> Vec<Filmed> {
    let mut watcher = Watcher::new(size);
    frames.into_iter().for_each(|frame| watcher.see(frame, source));
    watcher.games()
}

fn photos(boards: &[Board]) -> Vec<Watched> {
    let frames = boards.iter().map(|board| Frame::showing("a photo", board));
    watch(boards[0].size(), frames, Source::Photo).into_iter().map(|game| game.watched).collect()
}

/// The boards of each game in these frames.
fn written(frames: &str, source: Source) -> Vec<String> {
    let rows = Vec::from_iter(frames.split_whitespace().next().unwrap().split('/'));
    let size = Size::new(rows.len(), rows[0].len()).unwrap();
    let games = watch(size, frames.split_whitespace().map(|text| frame("a frame", text)), source);
    games
        .iter()
        .map(|game| {
            Vec::from_iter(game.watched.record.boards.iter().map(Board::to_string)).join(" ")
        })
        .collect()
}

fn random(name: &str, seed: u64) -> Vec<Board> {
    play(&built_in(name), 40, &mut ChaCha8Rng::seed_from_u64(seed))
}

fn swapped(board: &Board) -> Board {
    Board::from_fn(board.size(), |square| board.at(square).map(Player::opponent))
}

#[test]
fn games_in_a_row_come_out_as_played_whichever_colour_begins() {
    for (name, seed) in GAMES.into_iter().flat_map(|name| (0..10).map(move |seed| (name, 3 * seed)))
    {
        let games = [0, 1, 2].map(|more| random(name, seed + more));
        for boards in [games.concat(), games.concat().iter().map(swapped).collect()] {
            let found = Vec::from_iter(photos(&boards).into_iter().map(|game| game.record.boards));
            assert_eq!(found, games, "{name}, seed {seed}");
        }
    }
}

#[test]
fn a_short_game_beside_a_long_one_is_kept() {
    let long = play(&built_in("breakthrough"), 200, &mut ChaCha8Rng::seed_from_u64(1));
    let games = photos(&[&long[..], &long[..5]].concat());
    assert!(long.len() > 50);
    assert_eq!(Vec::from_iter(games.iter().map(|game| game.record.boards.len())), [long.len(), 5]);
}

#[test]
fn hands_and_misread_squares_leave_nearly_every_game_exact() {
    for name in ["connect-four", "breakthrough", "othello", "clobber", "gomoku"] {
        let is_exact = |&seed: &u64| {
            let boards = random(name, seed);
            let mut frames = vec![Frame::showing("the first frame", &boards[0])];
            frames.extend(film(&boards, 0.15, &mut ChaCha8Rng::seed_from_u64(seed)));
            let found = watch(boards[0].size(), frames, Source::Video);
            found.len() == 1 && found[0].watched.record.boards == boards
        };
        let exact = (0..10).filter(is_exact).count();
        assert!(exact >= 8, "{name}: {exact} of 10");
    }
}

#[test]
fn a_missing_picture_is_inferred_rightly_or_marked_as_a_gap() {
    for (name, seed) in GAMES.into_iter().flat_map(|name| (0..10).map(move |seed| (name, seed))) {
        let boards = random(name, seed);
        // A capture and a recapture at the very end cannot be told from clearing the board.
        for missing in (1..boards.len() - 2).filter(|_| boards.len() > 7).step_by(3) {
            let mut shown = boards.clone();
            shown.remove(missing);
            let [game] = &photos(&shown)[..] else {
                panic!("{name}, seed {seed}, without {missing}")
            };
            let left_out = game.notes.gaps.iter().map(|gap| usize::from(gap.boards)).sum::<usize>();
            assert_eq!(
                game.record.boards.len() + left_out,
                boards.len(),
                "{name}, seed {seed}, without {missing}: {:?}",
                &boards[missing - 1..=missing + 1]
            );
            for (start, record) in game.stretches() {
                let start = if start == 0 { 0 } else { start + 1 };
                let wrong =
                    record.boards.iter().zip(&boards[start..]).find(|(ours, truth)| ours != truth);
                assert_eq!(wrong, None, "{name}, seed {seed}, without {missing}");
                assert_eq!(
                    record.first,
                    Player::X.after(start),
                    "{name}, seed {seed}, without {missing}"
                );
            }
        }
    }
}

#[test]
fn a_new_game_needs_no_empty_board_and_may_begin_with_the_other_colour() {
    let frames = "x../.../... x../.o./... xx./.o./... xx./oo./... xxx/oo./... .../.../..o .../.x./..o o../.x./..o";
    assert_eq!(
        written(frames, Source::Photo),
        [
            ".../.../... x../.../... x../.o./... xx./.o./... xx./oo./... xxx/oo./...",
            ".../.../... .../.../..x .../.o./..x x../.o./..x"
        ]
    );
}

#[test]
fn a_turn_in_several_reaches_is_one_and_setting_up_and_clearing_away_are_none() {
    let start = "x.x.x/...../...../...../o.o.o";
    let turns = [
        "..x.x/.x.../...../...../o.o.o",
        "..x.x/.x.../...../.o.../o...o",
        "..x.x/...../..x../.o.../o...o",
        "..x.x/...o./...../...../o...o",
        "..x../...../..x../...../o...o",
        "..x../...../..x../...o./o....",
    ];
    let frames = [
        "...../...../...../...../..... x..../...../...../...../..... x.x../...../...../...../.....",
        "x.x.x/...../...../...../..... x.x.x/...../...../...../o.... x.x.x/...../...../...../o.o..",
        start,
        // A piece is lifted.
        "..x.x/...../...../...../o.o.o",
        turns[0],
        // A move is changed.
        "..x.x/.x.../...../...o./o...o",
        turns[1],
        turns[2],
        // The piece that was jumped is taken off afterwards, and then one is taken off beforehand.
        "..x.x/...o./..x../...../o...o",
        turns[3],
        "..x.x/...../...../...../o...o",
        turns[4],
        turns[5],
        "..x../...../...../...../o.... ...../...../...../...../.....",
    ];
    let held = frames.iter().flat_map(|frames| frames.split(' ')).flat_map(|frame| [frame; 3]);
    assert_eq!(
        written(&Vec::from_iter(held).join(" "), Source::Video),
        [[&[start][..], &turns].concat().join(" ")]
    );
}

#[test]
fn a_piece_that_is_overlooked_or_hidden_for_a_while_stays_and_is_noted() {
    let boards = random("breakthrough", 1);
    let (size, last) = (boards[0].size(), boards.len() - 1);
    let still = size
        .squares()
        .find(|&square| boards.iter().all(|board| board.at(square) == Some(Player::X)))
        .unwrap();
    let frames = boards.iter().enumerate().map(|(turn, board)| {
        let belief = |square: Square| match turn {
            5..8 if square == still => [0.9, 0.1, 0.0],
            _ if square == still && turn == last => [1.0 / 3.0; 3],
            _ => [None, Some(Player::X), Some(Player::O)]
                .map(|piece| f64::from(piece == board.at(square))),
        };
        Frame::new("a photo", size.squares().map(belief))
    });
    let game = &watch(size, frames, Source::Photo)[0].watched;
    assert_eq!(game.record.boards, boards);
    let noted = Vec::from_iter(game.notes.unsure.iter().map(|unsure| (unsure.turn, unsure.square)));
    assert_eq!(noted, [5, 6, 7, last].map(|turn| (turn, still)));
}

#[test]
fn a_recording_that_begins_late_still_names_the_opener_x() {
    let boards = random("gomoku", 1);
    let game = &photos(&Vec::from_iter(boards[5..].iter().map(swapped)))[0];
    assert_eq!((&game.record.boards[..], game.record.first), (&boards[5..], Player::O));
    assert_eq!(game.notes.gaps, [Gap { before: 0, boards: 5 }]);
}

#[test]
fn games_from_other_sides_of_the_table_and_a_turn_late_get_one_start() {
    let truth = [1, 2, 3].map(|seed| random("breakthrough", seed));
    let size = truth[0][0].size();
    let turned = |board: &Board| {
        Board::from_fn(size, |at| board.at(Square { row: at.col, col: size.rows() - 1 - at.row }))
    };
    let seen = [
        truth[0].clone(),
        truth[1].iter().map(turned).collect(),
        truth[2][1..].iter().map(turned).collect(),
    ];
    let mut games = Vec::from_iter(seen.iter().flat_map(|boards| photos(boards)));
    align(&mut games, None);
    assert_eq!(Vec::from_iter(games.iter().map(|game| game.record.boards.clone())), truth);
    assert!(
        games.iter().all(|game| game.record.first == Player::X) && games[2].notes.inferred == [0]
    );
}

#[test]
fn a_game_whose_start_is_misread_is_turned_and_does_not_give_that_start_to_the_others() {
    let truth = [0, 1, 2].map(|number| random("breakthrough", number));
    let mut games = truth
        .clone()
        .map(|boards| Watched::from(Record { first: Player::X, boards, outcome: None }));
    let first = &mut games[0].record.boards[0];
    *first = first.with(first.squares_with(Some(Player::X)).next().unwrap(), None);
    let aside = Symmetry { quarter_turns: 1, ..Symmetry::default() };
    games[0].record.boards.iter_mut().for_each(|board| *board = aside.of_board(board));
    align(&mut games, None);
    assert_eq!(games[0].record.boards[1..], truth[0][1..]);
    assert_eq!(games[1].record.boards, truth[1]);
}

#[test]
fn the_rules_say_which_way_up_a_board_is_and_which_colour_is_x() {
    let (game, boards) = (built_in("connect-four"), random("connect-four", 1));
    let upside_down = Symmetry { quarter_turns: 2, swaps_sides: true, is_mirrored: false };
    let frames = Vec::from_iter(
        boards
            .iter()
            .map(|board| Frame::showing("a photo", board).turned(upside_down, game.size())),
    );
    let found = any_way_round(&game, &frames, Source::Photo, None).unwrap();
    assert_eq!((found[0].view, Vec::from_iter(found[0].boards())), (upside_down, boards));
}

#[test]
fn any_frames_at_all_give_games_that_a_log_can_hold() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for _ in 0..400 {
        let size = Size::new(rng.random_range(2..5), rng.random_range(2..5)).unwrap();
        let (mut beliefs, restless) =
            (vec![[1.0, 0.0, 0.0]; size.area()], rng.random_range(0.02..0.5));
        let frames = Vec::from_iter((0..rng.random_range(0..20)).map(|_| {
            for belief in &mut beliefs {
                if rng.random_bool(restless) {
                    *belief = [(); 3].map(|()| rng.random::<f64>().powi(8));
                }
            }
            Frame::new("a frame", beliefs.clone())
        }));
        let source = if rng.random() { Source::Photo } else { Source::Video };
        let mut games =
            Vec::from_iter(watch(size, frames, source).into_iter().map(|game| game.watched));
        align(&mut games, None);
        for game in games {
            assert_eq!(kibitz_records::log::read_watched(&game.to_line()).unwrap(), [game]);
        }
    }
}
