use kibitz_games::Go;
use kibitz_recorder::Recorder;
use kibitz_records::sgf::{self, Header};

use crate::games::built_in;
use crate::{frame, go_games};

#[test]
fn names_stay_text() {
    let black = Some(r"Gō ]Seigen[ \".into());
    let header = Header { black, white: Some(");B[aa]".into()), komi: Some(6.5), result: None };
    let text = sgf::write(&go_games(&["../.."])[0], sgf::Kind::Go, &header);
    assert!(text.contains(r"PB[Gō \]Seigen[ \\]PW[);B[aa\]]KM[6.5]"), "{text}");
}

#[test]
fn a_moved_piece_is_an_edit_and_the_rules_give_the_result() {
    let game = built_in("hexapawn");
    let mut recorder = Recorder::new(&game);
    for board in ["xxx/.../ooo", ".xx/x../ooo", ".xx/x.o/oo.", ".xx/..o/ox."] {
        recorder.see(frame("a frame", board));
    }
    let text = sgf::write(&recorder.games()[0], sgf::Kind::Other, &Header::default());
    assert!(
        text.contains("GM[0]")
            && text.contains("RE[B+]")
            && text.ends_with(";AW[cb]AE[cc]\n;AB[bc]AE[ab]\n)\n"),
        "{text}"
    );
}

#[test]
fn a_record_is_read_back_with_its_captures_and_its_header() {
    let frames = [".../...", ".x./...", "ox./...", ".x./x..", ".xo/x.."];
    let game = go_games(&Vec::from_iter(frames.into_iter().flat_map(|text| [text; 3]))).remove(0);
    let header = Header { black: Some("] \\".into()), komi: Some(0.5), ..Header::default() };
    let go = Go::new(game.start.board.size()).unwrap();
    let (read, its) = sgf::read(&sgf::write(&game, sgf::Kind::Go, &header), &go).unwrap().remove(0);
    assert_eq!(Vec::from_iter(read.boards().map(|board| board.to_string())), frames);
    assert_eq!(its, header);
}
