//! Games with kinds of piece, of which the frames show only the sides.

use kibitz_board::{Board, Game, Player, Position, Symmetry};
use kibitz_dice::Seed;
use kibitz_play::{MoveNotation, random_game};
use kibitz_recorder::{Correction, Frame, NoStart, Refusal, Review, Source, any_way_round};
use kibitz_records::log::Record;
use kibitz_records::{Doubt, Transcript};
use kibitz_rules::BoardGame;

/// It has en passant, castling on both wings, and a promotion to a knight that then moves.
const GAME: &str =
    "e4 Nf6 e5 d5 exd6 Bf5 dxc7 Nc6 Nf3 Qd7 Bc4 e6 O-O Be7 d3 O-O c8=N h6 Nxa7 Nxa7 Nc3 Qd6";

fn open(name: &str) -> BoardGame {
    kibitz_games::open(name.as_ref()).unwrap().game
}

fn boards(game: &BoardGame, moves: &str) -> Vec<Board> {
    let (mut state, notation) = (game.initial(), MoveNotation::new(game.setting()));
    let mut boards = vec![state.board];
    for word in moves.split(' ') {
        let nexts = game.moves(&state);
        state = game.play(&state, &nexts[notation.read(&state, &nexts, word)[0]]);
        boards.push(state.board);
    }
    boards
}

fn photos(boards: &[Board]) -> Vec<Frame> {
    boards.iter().map(|board| Frame::showing("a photo", board)).collect()
}

fn recorded(game: &BoardGame, frames: &[Frame]) -> Transcript {
    let [only] = any_way_round(game, frames, Source::Photo, None).unwrap().try_into().unwrap();
    only
}

fn of(game: &Transcript) -> Vec<Board> {
    game.boards().collect()
}

fn doubts(game: &Transcript) -> Vec<(usize, Doubt)> {
    (1..).zip(&game.turns).filter_map(|(number, turn)| Some((number, turn.doubt?))).collect()
}

#[test]
fn chess_is_recorded_from_any_side_in_either_colour_and_in_a_mirror() {
    let chess = open("chess");
    let truth = boards(&chess, GAME);
    for view in Symmetry::all(chess.size()) {
        let frames =
            Vec::from_iter(photos(&truth).iter().map(|own| own.turned(view, chess.size())));
        let game = recorded(&chess, &frames);
        assert_eq!((of(&game), doubts(&game), game.view), (truth.clone(), vec![], view.inverse()));
    }
}

#[test]
fn a_promotion_that_nothing_bears_out_is_a_queen_and_in_doubt() {
    let chess = open("chess");
    let truth = boards(&chess, "e4 d5 exd5 c6 dxc6 Nf6 cxb7 e6 bxa8=Q Qd6");
    let game = recorded(&chess, &photos(&truth));
    assert_eq!((of(&game), doubts(&game)), (truth, vec![(9, Doubt::Rival)]));
}

#[test]
fn turns_that_no_picture_shows_are_found_and_so_is_the_start_among_pieces_being_set_up() {
    let chess = open("chess");
    let truth = boards(&chess, GAME);
    let half = Board::from_fn(chess.size(), |at| truth[0].at(at).filter(|_| at.col < 4));
    let seen = truth.iter().enumerate().filter(|(number, _)| ![2, 13, 17].contains(number));
    let frames =
        photos(&Vec::from_iter([half.cleared(), half].into_iter().chain(seen.map(|own| *own.1))));
    assert_eq!(of(&recorded(&chess, &frames)), truth);
    assert_eq!(of(&recorded(&chess, &photos(&truth[2..]))), truth);
}

#[test]
fn moves_that_are_taken_back_are_left_out() {
    let chess = open("chess");
    let truth = boards(&chess, GAME);
    let regretted = boards(&chess, "e4 Nf6 e5 d5 exd6 Bf5 Qh5 Nxh5");
    let (back, on) = ([regretted[7], regretted[6]], &truth[7..]);
    let game = recorded(&chess, &photos(&[&regretted[..], &back, on].concat()));
    assert_eq!((of(&game), doubts(&game)), (truth, vec![(7, Doubt::TakenBack)]));
}

#[test]
fn in_a_video_a_piece_in_the_air_is_no_move() {
    let chess = open("chess");
    let (truth, mut frames) = (boards(&chess, GAME), Vec::new());
    let record = Record { first: Player::X, boards: truth.clone(), outcome: None };
    for (number, state) in record.states(&chess).into_iter().enumerate() {
        frames.extend(photos(&[state.board; 8]));
        let hovering = chess.moves(&state);
        frames.extend(photos(&[hovering[number % hovering.len()]]));
    }
    frames.extend(photos(&[truth[truth.len() - 1]; 8]));
    assert_eq!(of(&any_way_round(&chess, &frames, Source::Video, None).unwrap()[0]), truth);
}

#[test]
fn random_games_of_checkers_have_their_chains_and_kings() {
    let checkers = open("checkers");
    for number in 0..4 {
        let truth = random_game(&checkers, Seed(1), number, 120).boards;
        let view = Symmetry::all(checkers.size()).nth(5 * number as usize).unwrap();
        let frames =
            Vec::from_iter(photos(&truth).iter().map(|own| own.turned(view, checkers.size())));
        assert_eq!(of(&recorded(&checkers, &frames)), truth);
    }
}

#[test]
fn a_game_that_is_joined_late_needs_its_start_unless_all_pieces_are_of_one_kind() {
    let chess = open("chess");
    let (truth, late) = (boards(&chess, GAME), 16);
    let turn = Symmetry { quarter_turns: 1, is_mirrored: false, swaps_sides: true };
    let mut frames =
        Vec::from_iter(photos(&truth[late..]).iter().map(|own| own.turned(turn, chess.size())));
    assert_eq!(any_way_round(&chess, &frames, Source::Photo, None), Err(NoStart));

    let start = Position { board: truth[late], to_move: Player::X };
    let mut review = Review::of(chess.size(), frames.clone()).unwrap().of_cells(Source::Photo);
    let blank = review.games(&chess).remove(0);
    assert_eq!(of(&review.correct_start(&chess, &blank, start).unwrap()[0]), truth[late..]);
    frames[0] = frames[0].clone().starting(Some(start));
    assert_eq!(of(&recorded(&chess, &frames)), truth[late..]);

    let checkers = open("checkers");
    let truth = &random_game(&checkers, Seed(1), 0, 30).boards[18..26];
    assert_eq!(recorded(&checkers, &photos(truth)).turns.len(), truth.len() - 1);
}

#[test]
fn a_move_is_replaced_added_and_removed_or_the_refusal_says_why() {
    let chess = open("chess");
    let truth = boards(&chess, "e4 e5 Nf3 Nc6 Bc4 Bc5 Qe2 d6");
    let review = |boards: &[Board]| {
        Review::of(chess.size(), photos(boards)).unwrap().of_cells(Source::Photo)
    };
    let correct = |review: &mut Review, index, correction| {
        let game = review.games(&chess).remove(0);
        review.correct(&chess, &game, index, correction).map(|games| of(&games[0]))
    };
    // The bishop is misread, one square too far.
    let mut misread = review(&boards(&chess, "e4 e5 Nf3 Nc6 Bb5 Bc5 Qe2 d6"));
    assert_eq!(correct(&mut misread, 4, Correction::Instead(truth[7])), Err(Refusal::Illegal));
    assert_eq!(correct(&mut misread, 4, Correction::Instead(truth[5])), Ok(truth.clone()));

    let mut cut_short = review(&truth[..8]);
    assert_eq!(correct(&mut cut_short, 7, Correction::Missing(truth[8])), Ok(truth.clone()));

    let mut whole = review(&truth);
    assert_eq!(correct(&mut whole, 7, Correction::NoMove), Ok(truth[..8].to_vec()));
    whole.undo();
    // With no e4, neither the bishop nor the queen could have come out.
    assert_eq!(correct(&mut whole, 0, Correction::NoMove), Err(Refusal::Needed));
    assert!(whole.corrections().is_empty());
}
