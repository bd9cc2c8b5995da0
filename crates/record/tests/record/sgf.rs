use kibitz_record::Recorder;
use kibitz_record::sgf::{self, Header};

use crate::games::built_in;
use crate::{frame, go_games};

#[test]
fn names_stay_text() {
    let black = Some(r"Gō ]Seigen[ \".into());
    let header = Header { black, white: Some(");B[aa]".into()), komi: Some(6.5), result: None };
    let text = sgf::go(&go_games(&["../.."])[0], &header);
    assert!(text.contains(r"PB[Gō \]Seigen[ \\]PW[);B[aa\]]KM[6.5]"), "{text}");
}

#[test]
fn a_moved_piece_is_an_edit_and_the_rules_give_the_result() {
    let game = built_in("hexapawn");
    let mut recorder = Recorder::new(&game);
    for board in ["xxx/.../ooo", ".xx/x../ooo", ".xx/x.o/oo.", ".xx/..o/ox."] {
        recorder.see(frame("a frame", board));
    }
    let text = sgf::other(&recorder.games()[0], &Header::default());
    assert!(
        text.contains("RE[B+]") && text.ends_with(";AW[cb]AE[cc]\n;AB[bc]AE[ab]\n)\n"),
        "{text}"
    );
}
