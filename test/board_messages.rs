//! Messages carry every board, in the types that earlier bags and programs have.

use std::fs;

use kibitz_board::{Board, Content, Legend, Piece, Player};
use kibitz_bus::bag::{self, Stored, Writer};
use kibitz_bus::{decode, encode, msg, topics};
use kibitz_nodes::convert::game::{board, board_message, seen_board};
use kibitz_table::Viewer;

use crate::support::{Scratch, fixture, python, stdout};

fn owners(board: &Board) -> String {
    let owner = |square| match board.content(square).piece().map(Piece::owner) {
        None => '.',
        Some(None) => 'n',
        Some(Some(Player::X)) => 'x',
        Some(Some(Player::O)) => 'o',
    };
    board.size().squares().map(owner).collect()
}

fn every_letter() -> Board {
    let neutral = format!("0123456789{}", Piece::MARKS);
    let legend = Legend::new("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz", &neutral);
    let text = "ABCDEFGHIJKLMNO/PQRSTUVWXYZabcd/efghijklmnopqrs/tuvwxyz01234567/89*@+=%&$!?^~#.";
    legend.unwrap().read(text).unwrap()
}

#[test]
fn every_games_start_comes_out_of_a_bag_as_it_went_in() {
    let start =
        |name: &str| kibitz_games::open(name.as_ref()).unwrap().game.setting().initial.board;
    let mut boards = Vec::from_iter(kibitz_games::ALL.iter().map(|game| start(game.name)));
    assert!(boards.iter().any(|board| !board.is_plain()));
    boards.push(every_letter());

    let (scratch, moves) = (Scratch::new(), [topics::moves(Viewer::Protagonist).0]);
    let mut writer = Writer::open(&scratch.path("bag"), &moves, |_| ()).unwrap();
    for (time, board) in (1..).zip(&boards) {
        let bytes = encode(&msg::Move { target: board_message(board), ..Default::default() });
        writer.write(Stored { topic: 0, time, bytes: &bytes.unwrap() }).unwrap();
    }
    writer.finish().unwrap();

    let mut ours = Vec::new();
    bag::read(&scratch.path("bag"), &moves, |message| {
        ours.extend(board(&decode::<msg::Move>(message.bytes).unwrap().target));
        Ok(())
    })
    .unwrap();
    assert_eq!(ours, boards);
    let theirs = python().arg(fixture("boards_in_bag.py")).arg(scratch.path("bag")).output();
    let lines = boards.iter().map(|board| format!("{board} {}\n", owners(board)));
    assert_eq!(stdout(theirs.unwrap()), String::from_iter(lines));
}

#[test]
fn a_plain_board_is_zeros_ones_and_twos_and_no_two_numbers_mean_the_same() {
    assert_eq!(board_message(&".xo".parse().unwrap()).squares, [0, 1, 2]);
    let mut contents: Vec<Content> = Vec::new();
    for code in 0..=u8::MAX {
        let message = msg::Board { rows: 1, cols: 1, squares: vec![code] };
        if let Some(read) = board(&message) {
            assert_eq!(board_message(&read), message);
            contents.extend(read.size().squares().map(|square| read.content(square)));
        }
    }
    // Empty, a hole, and 73 letters for each of three owners.
    assert_eq!(contents.len(), 2 + 3 * 73);
    assert_eq!(board(&msg::Board { rows: 1, cols: 2, squares: vec![0] }), None);
}

#[test]
fn a_view_carries_kinds_and_holes_after_its_probabilities_and_a_broken_one_is_refused() {
    let view: msg::View =
        decode(&fs::read(fixture("stored/view-with-kinds.cdr")).unwrap()).unwrap();
    let start = Legend::new("P", "p", "*").unwrap().read("PPPPP/..*../#..../ppppp").unwrap();
    assert_eq!((seen_board(&view).unwrap(), view.beliefs.len()), (start, 4 * 20));
    for last in [&[][..], &[3.0], &[0.5], &[f64::NAN], &[256.0], &[0.0, 0.0]] {
        let beliefs = [&view.beliefs[..79], last].concat();
        assert!(seen_board(&msg::View { beliefs, ..view.clone() }).is_err(), "{last:?}");
    }
}

#[test]
fn stored_messages_keep_their_meaning_and_their_types() {
    let bytes = fs::read(fixture("stored/board-with-kinds.cdr")).unwrap();
    assert_eq!(board(&decode(&bytes).unwrap()), Some(every_letter()));
    let metadata = fs::read_to_string(fixture("stored/bag/metadata.yaml")).unwrap();
    for channel in [topics::turn().0, topics::view(Viewer::Wannabe).0] {
        assert!(metadata.contains(channel.interface.hash), "{}", channel.name);
    }
    // ROS joins no two programs whose hashes of a type differ.
    assert_eq!(
        topics::hands().0.interface.hash,
        "RIHS01_5b817c6a87f2308e53b5c7ddfb918eea925a914b7eff3758d22bd5e7ca0aaa24"
    );
}
