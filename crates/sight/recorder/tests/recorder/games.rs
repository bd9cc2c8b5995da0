//! Random games, seen through random troubles.

use kibitz_board::{Board, Recordable, Size, Square};
use kibitz_games::Go;
use kibitz_recorder::{Frame, Naive, Recorder};
use kibitz_records::Transcript;
use kibitz_rules::BoardGame;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub fn built_in(name: &str) -> BoardGame {
    BoardGame::new(&kibitz_games::find(name).unwrap().rules()).unwrap()
}

/// The boards of a game of at most `moves`, with no pass by choice.
pub fn play(game: &impl Recordable, moves: usize, rng: &mut ChaCha8Rng) -> Vec<Board> {
    let mut state = game.initial();
    let mut boards = vec![game.board(&state)];
    while boards.len() <= moves && game.outcome(&state).is_none() {
        let next =
            Vec::from_iter(game.moves(&state).iter().map(|chosen| game.play(&state, chosen)));
        let weight = |next: &_| if game.board(next) == game.board(&state) { 1e-9 } else { 1.0 };
        state = next.choose_weighted(rng, weight).unwrap().clone();
        boards.push(game.board(&state));
    }
    boards
}

/// For each board, a frame with a hand in it and two without, each with some squares plainly misread.
pub fn film(boards: &[Board], misreads: f64, rng: &mut ChaCha8Rng) -> Vec<Frame> {
    let (size, mut frames) = (boards[0].size(), Vec::new());
    for (board, has_hand) in
        boards.iter().flat_map(|board| [(board, true), (board, false), (board, false)])
    {
        let hand = *Vec::from_iter(size.squares()).choose(rng).unwrap();
        let belief = |square| {
            let mut belief = [0.005; 3];
            let truth = board.at(square).map_or(0, |owner| 1 + owner.index());
            belief[if rng.random_bool(misreads / size.area() as f64) {
                rng.random_range(0..3)
            } else {
                truth
            }] = 0.99;
            if has_hand && hand.distance(square) <= usize::from(size.rows() / 3) {
                [1.0 / 3.0; 3]
            } else {
                belief
            }
        };
        frames.push(Frame::new("a frame", size.squares().map(belief)));
    }
    // Nothing could set right a misreading in the very last frame.
    frames.extend(boards.last().map(|board| Frame::showing("the last frame", board)));
    frames
}

fn record(game: &impl Recordable, frames: Vec<Frame>) -> Transcript {
    let mut recorder = Recorder::new(game);
    frames.into_iter().for_each(|frame| recorder.see(frame));
    let [transcript] = recorder.games().try_into().unwrap();
    transcript
}

#[test]
fn go_is_exact_where_the_frames_alone_are_far_from_it() {
    for (seed, lines, moves) in [(1, 9, 90), (2, 9, 90), (3, 9, 90), (4, 13, 180), (5, 19, 300)] {
        let (rng, size) = (&mut ChaCha8Rng::seed_from_u64(seed), Size::new(lines, lines).unwrap());
        let boards = play(&Go::new(size).unwrap(), moves, rng);
        let frames = film(&boards, 1.5, rng);
        let mut naive = Naive::new(size);
        frames.iter().for_each(|frame| naive.see(frame.clone()));
        assert!(naive.games()[0].turns.len() > 2 * moves);

        let transcript = record(&Go::new(size).unwrap(), frames);
        let wrong = transcript.boards().zip(&boards).position(|(ours, truth)| ours != *truth);
        assert_eq!((wrong, transcript.turns.len()), (None, moves), "seed {seed}");
        let doubts = transcript.turns.iter().filter(|turn| turn.doubt.is_some()).count();
        assert!(doubts <= moves / 20, "seed {seed}: {doubts} doubts");
    }
}

#[test]
fn other_games_are_exact_and_have_their_outcomes() {
    for name in ["gomoku", "othello", "breakthrough", "connect-four", "clobber", "hexapawn"] {
        for seed in 0..2 {
            let (game, rng) = (built_in(name), &mut ChaCha8Rng::seed_from_u64(seed));
            let boards = play(&game, 225, rng);
            let transcript = record(&game, film(&boards, 0.3, rng));
            assert_eq!(Vec::from_iter(transcript.boards()), boards, "{name}, seed {seed}");
            assert!(transcript.outcome.is_some(), "{name}, seed {seed}");
        }
    }
}

#[test]
fn with_most_frames_missing_the_record_is_legal_and_ends_on_the_last_board() {
    let go = Go::new(Size::new(13, 13).unwrap()).unwrap();
    for (seed, step) in [(0, 2), (1, 3), (2, 5), (3, 10)] {
        let boards = play(&go, 90, &mut ChaCha8Rng::seed_from_u64(seed));
        let frames = boards.iter().step_by(step).map(|board| Frame::showing("a frame", board));
        let transcript = record(&go, frames.collect());
        assert_eq!(transcript.boards().last().as_ref(), boards.last(), "seed {seed}");
        assert_legal(&go, &transcript);
    }
}

#[test]
fn a_move_against_the_rules_is_named_and_left_out() {
    let frames = ["xxx/.../ooo", ".xx/x../ooo", ".xx/x../ooo", "oxx/x../.oo"];
    let transcript =
        record(&built_in("hexapawn"), frames.map(|text| crate::frame("a frame", text)).into());
    assert_eq!(transcript.turns.len(), 1);
    assert_eq!(transcript.unexplained, [Square { row: 0, col: 0 }, Square { row: 2, col: 0 }]);
}

#[test]
fn frames_of_nonsense_give_a_legal_game() {
    let (size, rng) = (Size::new(9, 9).unwrap(), &mut ChaCha8Rng::seed_from_u64(0));
    let (go, frames) = (Go::new(size).unwrap(), film(&[Board::empty(size); 4], 40.0, rng));
    let mut recorder = Recorder::new(&go);
    frames.into_iter().for_each(|frame| recorder.see(frame));
    assert!(!recorder.games().is_empty());
    recorder.games().iter().for_each(|transcript| assert_legal(&go, transcript));
}

fn assert_legal(game: &impl Recordable, transcript: &Transcript) {
    let mut state = game.set_up(transcript.start);
    for turn in &transcript.turns {
        assert_eq!(turn.player, game.to_move(&state));
        let mut next = game.moves(&state).into_iter().map(|chosen| game.play(&state, &chosen));
        state = next.find(|next| game.board(next) == turn.board).unwrap();
    }
}
