//! Records as people write them, and back.

use kibitz_archives::{Collected, Collection, Format};
use kibitz_board::{Outcome, Player};
use kibitz_dice::Seed;
use kibitz_play::random_game;
use kibitz_records::log::Watched;

const X_WINS: Option<Outcome> = Some(Outcome::Win(Player::X));
const O_WINS: Option<Outcome> = Some(Outcome::Win(Player::O));

fn try_read(files: &[(&str, &[u8])]) -> anyhow::Result<Collected> {
    let mut collection = Collection::default();
    files.iter().try_for_each(|(name, bytes)| collection.add(name, bytes))?;
    collection.finish()
}

/// The games of a file that has nothing wrong with it.
fn read(name: &str, text: impl AsRef<[u8]>) -> Vec<Watched> {
    let collected = try_read(&[(name, text.as_ref())]).unwrap();
    assert_eq!(collected.remarks, [""; 0]);
    collected.log.games
}

fn last(game: &Watched) -> String {
    game.record.boards.last().unwrap().to_string()
}

/// Morphy against the Duke of Brunswick and Count Isouard, Paris 1858.
const OPERA: &str = "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 \
    9. Bg5 b5 10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 \
    16. Qb8+ Nxb8 17. Rd8# 1-0";

#[test]
fn a_game_of_chess_is_read_and_written_move_for_move() {
    let games = read("a.pgn", OPERA);
    assert_eq!(
        last(&games[0]),
        ".n.Rkb.r/p....ppp/....q.../....p.B./....P.../......../PPP..PPP/..K....."
    );
    assert_eq!((games[0].record.outcome, games[0].notes.result), (X_WINS, None));
    let written = Format::Pgn.write(&games).unwrap();
    assert!(written.replace('\n', " ").trim_end().ends_with(OPERA), "{written}");
}

#[test]
fn pgn_as_people_write_it_gives_the_same_game() {
    let clean = read("a.pgn", OPERA);
    let annotated = OPERA
        .replace("e5 2.", "e5!? {the (usual) [%clk 0:01] reply\n[on two lines]} (1... c5 {a ) in it} (1... e6) 2. Nf3) $14 2.")
        .replace("3. d4 Bg4", "3.d2-d4 ; to the line's end ) {\n%an escaped line\n3... ♝g4?? +-")
        .replace("Nf3 d6", "g1f3 d6")
        .replace("O-O-O", "0-0-0");
    let tagged = format!(
        "[Event \"A \"quoted\" [name]\"] [Site \"Paris\"]\n\n[White \"Morphy\"]\n{annotated}"
    );
    let utf16 =
        Vec::from_iter(format!("\u{feff}{tagged}").encode_utf16().flat_map(u16::to_le_bytes));
    let latin = [b"[Black \"Karl von Braunschweig, gro\xdf\"]\n", OPERA.as_bytes()].concat();
    let texts = [
        tagged.replace('\n', "\r\n"),
        tagged.replace('\n', "\r"),
        format!("\u{feff}{tagged}\n\x1a"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, latin]) {
        assert_eq!(read("A.PGN", &bytes), clean, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_resignation_or_a_claimed_draw_is_a_result_and_no_outcome() {
    let shuffle = "Nf3 Nf6 Ng1 Ng8 ".repeat(3);
    let games = read(
        "a.pgn",
        format!("1. e4 e5 0-1 {shuffle} 1/2-1/2 {shuffle} e4 * 1. f3 e5 2. g4 Qh4 *"),
    );
    assert_eq!(
        Vec::from_iter(games.iter().map(|game| (game.record.outcome, game.notes.result))),
        [(None, O_WINS), (None, Some(Outcome::Draw)), (None, None), (O_WINS, None)]
    );
    assert_eq!(read("b.pgn", Format::Pgn.write(&games).unwrap()), games);
}

#[test]
fn a_set_up_is_a_game_that_begins_late() {
    let games =
        read("a.pgn", "[FEN \"7k/5P2/6K1/8/8/8/p7/8 b - - 0 60\"]\n60... a1=N 61. f8R# 1-0");
    assert_eq!((games[0].record.first, games[0].notes.gaps[0].before), (Player::O, 0));
    assert_eq!(
        last(&games[0]),
        ".....R.k/......../......K./......../......../......../......../n......."
    );
    assert_eq!(read("b.pgn", Format::Pgn.write(&games).unwrap()), games);
}

#[test]
fn a_broken_game_is_named_and_does_not_harm_the_others() {
    let text = "[Event \"a\"]\n1. e4 e5 2. Ke3 Nf6 1-0\n[Event \"b\"]\n1. d4 {never closed\n[Event \"c\"]\n1. c4 (1. e4\n\
        [Event \"d\"]\n[Variant \"Atomic\"]\n1. e4 *\n[Event \"e\"]\n1. Nf3 d5 2. d3 e5 3. Nd2 *\n[Event \"f\"]\n1. g3 1-0";
    let Collected { log, remarks, .. } = try_read(&[("a.pgn", text.as_bytes())]).unwrap();
    assert_eq!(
        Vec::from_iter(log.games.iter().map(|game| game.record.boards.len() - 1)),
        [2, 1, 1, 4, 1]
    );
    assert_eq!(
        Vec::from_iter(log.games.iter().map(|game| game.notes.result)),
        [None, None, None, None, X_WINS]
    );
    assert_eq!(
        remarks,
        [
            "a.pgn: line 1: game 1 is read up to turn 2: Ke3 is no legal move",
            "a.pgn: line 3: game 2 is read up to turn 1: a comment or a variation is not closed",
            "a.pgn: line 5: game 3 is read up to turn 1: a comment or a variation is not closed",
            "a.pgn: line 7: game 4 is left out: it is of the variant Atomic, and kibitz reads only plain chess and Othello",
            "a.pgn: line 10: game 5 is read up to turn 4: Nd2 could be any of 2 moves",
        ]
    );
}

#[test]
fn what_cannot_be_read_at_all_is_refused_by_name() {
    for (name, text, cause) in [
        ("a.pgn", "[Variant \"Crazyhouse\"] 1. e4 *", "variant Crazyhouse"),
        ("a.pgn", "[FEN \"8/8 w\"] 1. e4 *", "its FEN is no position"),
        ("a.pgn", "", "there is no game in it"),
        ("a.pdn", "[GameType \"25\"] 1. c3-d4 *", "Russian draughts"),
        ("a.sgf", "(;GM[11]SZ[11];B[a1])", "it is of Hex"),
        ("a.sgf", "(;SZ[25];B[aa])", "from 1×1 to 20×20"),
        ("a.sgf", "(;SZ[9];B[kk])", "off the board"),
        ("a.png", "\u{89}PNG\0\0", "it is no game log"),
    ] {
        let message = format!("{:#}", try_read(&[(name, text.as_bytes())]).unwrap_err());
        assert!(message.starts_with(name) && message.contains(cause), "{message}");
    }
}

#[test]
fn othello_gets_its_unwritten_passes() {
    // Black has no move after the eighth.
    let games = read("a.pgn", "[Result \"10-54\"]\n1. F5 F6 2. D3 G5 3. H5 H4 4. F7 H6 5. C5");
    let boards = &games[0].record.boards;
    assert_eq!((boards.len(), boards[8], games[0].notes.result), (11, boards[9], O_WINS));
    assert_eq!(
        boards[1].to_string(),
        "......../......../......../...ox.../...xxx../......../......../........"
    );
    assert_eq!(read("b.pgn", "f5f6d3g5h5h4f7h6 pass c5 0-1"), games);
    assert_eq!(
        read("c.sgf", "(;GM[2]RE[W+44];B[fe];W[ff];B[dc];W[ge];B[he];W[hd];B[fg];W[hf];W[ce])"),
        games
    );
}

#[test]
fn a_chain_of_jumps_may_be_shortened_even_where_only_the_next_move_tells_which_it_is() {
    let game =
        |moves: &str| read("a.pdn", format!("[FEN \"B:W14,15,22,23,32:B10,1-2.\"]\n{moves} 2-0"));
    let [left, right] = ["1. 10x17x26 15-11", "1. 10x19x26 14-9"].map(game);
    assert_ne!(left[0].record.boards[1], right[0].record.boards[1]);
    assert_eq!((game("1. 10x26 15 - 11"), game("1.10-26! {or so} 14-9*")), (left, right));
}

#[test]
fn draughts_on_ten_by_ten_need_not_say_so() {
    let Collected { log, setting, .. } =
        try_read(&[("a.pdn", b"1. 32-28 19-23 2. 28x19 14x23 1-1")]).unwrap();
    assert_eq!(
        (setting.unwrap().size().to_string(), log.games[0].record.boards.len()),
        ("10×10".into(), 5)
    );
}

#[test]
fn go_has_captures_handicaps_passes_and_variations() {
    let games = read(
        "a.sgf",
        "(;SZ[3]RE[W+R]C[a \\] (in) it;];B[ba];W[aa](;B[ab];B[cc];W[tt];B[])(;B[cc]))",
    );
    let boards = Vec::from_iter(games[0].record.boards.iter().map(ToString::to_string));
    assert_eq!(boards[2..6], ["ox./.../...", ".x./x../...", ".x./x../...", ".x./x../..x"]);
    assert_eq!((boards.len(), games[0].record.outcome, games[0].notes.result), (8, None, O_WINS));
    let handicap = read("a.sgf", "(;SZ[3]HA[2]AB[aa][cc];W[bb])");
    assert_eq!((handicap[0].record.first, last(&handicap[0])), (Player::O, "x../.o./..x".into()));
    for same in
        ["(;SZ[3];B[aa];B[cc];W[bb])", "mail: (;FF[3]SiZe[3];AddBlack[aa][cc];White[bb]) bye"]
    {
        assert_eq!(read("a.sgf", same), handicap, "{same}");
    }
    // In Shift JIS, this name ends in the byte of a backslash.
    assert_eq!(read("a.sgf", b"(;CA[Shift_JIS]SZ[3]PB[\x95\x5c]AB[aa][cc];W[bb])"), handicap);
}

#[test]
fn a_record_of_go_that_breaks_off_does_not_swallow_the_next() {
    let text = b"(;SZ[3];B[aa];W[b\n(;SZ[3];B[aa];W[aa])\n(;SZ[3];B[bb])";
    let Collected { log, remarks, .. } = try_read(&[("a.sgf", text)]).unwrap();
    assert_eq!((log.games.len(), remarks.len()), (3, 2));
    assert!(
        remarks[0].ends_with("breaks off") && remarks[1].contains("line 2: game 2"),
        "{remarks:?}"
    );
}

#[test]
fn a_folder_gives_its_commonest_game_in_the_order_of_its_names() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("more")).unwrap();
    for (name, text) in [
        ("10.pgn", "1. d4 *"),
        ("9.pgn", "1. e4 *"),
        ("more/a.pdn", "1. 11-15 *"),
        ("._9.pgn", "\0\0"),
        ("notes.txt", "no game"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let mut collection = Collection::default();
    collection.add_path(folder.path()).unwrap();
    let Collected { log, remarks, .. } = collection.finish().unwrap();
    assert_eq!(log.games, read("a.pgn", "1. e4 * 1. d4 *"));
    assert!(
        matches!(&remarks[..], [only] if only.contains("as checkers while most are chess")),
        "{remarks:?}"
    );
}

#[test]
fn random_games_come_back_as_they_were_written() {
    for (name, file) in [
        ("chess", "a.pgn"),
        ("othello:8", "a.pgn"),
        ("checkers", "a.pdn"),
        ("international-draughts", "a.pdn"),
        ("go:5", "a.sgf"),
        ("othello", "a.sgf"),
        ("gomoku", "a.sgf"),
        ("hexapawn", "a.sgf"),
        ("tictactoe", "a.sgf"),
    ] {
        let game = kibitz_games::open(name.as_ref()).unwrap().game;
        let games = Vec::from_iter(
            (0..15).map(|number| Watched::from(random_game(&game, Seed(1), number, 300))),
        );
        let gist = |game: &Watched| {
            (
                game.record.first,
                game.record.boards.clone(),
                game.record.outcome.or(game.notes.result),
            )
        };
        let back = read(file, Format::of(file.as_ref()).unwrap().write(&games).unwrap());
        assert!(back.iter().map(gist).eq(games.iter().map(gist)), "{name}");
    }
}

#[test]
fn a_log_of_another_game_is_not_written() {
    let game = |name: &str| {
        let rules = kibitz_games::open(name.as_ref()).unwrap().game;
        [Watched::from(random_game(&rules, Seed(1), 0, 10))]
    };
    for (format, name) in [
        (Format::Pgn, "checkers"),
        (Format::Pdn, "chess"),
        (Format::Sgf, "chess"),
        (Format::Pgn, "go:8"),
    ] {
        assert!(format.write(&game(name)).unwrap_err().to_string().starts_with("game 1"), "{name}");
    }
}
