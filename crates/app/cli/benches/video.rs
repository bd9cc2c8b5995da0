//! Times `kibitz transcribe` on a long 1080p video, beside ffmpeg's decoding alone, on Linux:
//! `cargo bench -p kibitz --bench video -- [MINUTES] [chess] [swaying]`.
//!
//! The video repeats one rendered game, of Go or of chess. With `swaying` the camera is never still, so that no picture
//! can be passed over.

mod support;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use kibitz_board::{Board, Player, Position, Size};
use kibitz_records::log;
use kibitz_scenarios::film::{self, run_in};
use kibitz_studio::{Dice, Framing, Hand, Men, Room, Style, View};

use self::support::Peaks;

/// A game lasts three minutes. Each turn has twelve pictures, two a second, and a hand in four.
const GAME_MINUTES: usize = 3;
const MOVES: usize = 29;
const CHESS: &str = "e4 Nf6 e5 d5 exd6 Qxd6 Nf3 Bg4 Bc4 Nc6 O-O O-O-O h3 Bh5 Nc3 e6 d3 a6 Be3 Ne5 g4 Nxf3 Qxf3 Bg6 Bf4 Qd7 Rfe1 h5 g5";

fn main() -> Result<()> {
    let minutes = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(90usize);
    let sway = if std::env::args().any(|word| word == "swaying") { 12 } else { 0 };
    let folder = tempfile::tempdir()?;
    let (folder, games) = (folder.path(), minutes.div_ceil(GAME_MINUTES));
    let is_chess = std::env::args().any(|word| word == "chess");
    let boards = if is_chess { film::played("chess", CHESS) } else { game_of_go() };
    render(folder, &boards)?;
    let filters = format!(
        "fps=10,scale=1952:1112,crop=1920:1080:16+{sway}*sin(t):16+{sway}*cos(1.7*t),noise=alls=4:allf=t"
    );
    run_in(
        folder,
        &format!(
            "ffmpeg -v error -framerate 2 -i %d.jpg -vf {filters} -c:v libx264 -preset superfast -pix_fmt yuv420p game.mp4"
        ),
    );
    run_in(
        folder,
        &format!("ffmpeg -v error -stream_loop {} -i game.mp4 -c copy long.mp4", games - 1),
    );

    let start = Instant::now();
    run_in(folder, "ffmpeg -v error -i long.mp4 -f null -");
    let decoding = start.elapsed();
    println!("{} minutes; decoding alone takes {decoding:.0?}", games * GAME_MINUTES);

    let (start, mut peaks, mut growth) = (Instant::now(), Peaks::default(), Vec::new());
    let mut kibitz = Command::new(env!("CARGO_BIN_EXE_kibitz"));
    kibitz.args(["transcribe", "long.mp4", "--every=0.5", "-o", "games.jsonl"]).current_dir(folder);
    kibitz.args(is_chess.then_some("--rules=chess"));
    let mut kibitz = kibitz.stderr(Stdio::null()).spawn()?;
    while kibitz.try_wait()?.is_none() {
        std::thread::sleep(Duration::from_millis(250));
        peaks.note(kibitz.id());
        growth.push(peaks.mib());
    }
    ensure!(kibitz.wait()?.success(), "kibitz failed");
    let (time, recorded) =
        (start.elapsed(), log::read(&fs::read_to_string(folder.join("games.jsonl"))?)?);
    let exact = recorded.iter().filter(|game| game.boards == boards).count();
    println!(
        "kibitz takes {time:.0?}, {:.0?} more; {exact} of {games} games are exact",
        time.saturating_sub(decoding)
    );
    println!(
        "with ffmpeg, {} MiB after a tenth of it, and {} MiB at the end",
        growth[growth.len() / 10],
        peaks.mib()
    );
    Ok(())
}

fn game_of_go() -> Vec<Board> {
    let mut boards = Vec::from_iter(Size::new(19, 19).map(Board::empty));
    let moves = film::game(Position { board: boards[0], to_move: Player::X }, MOVES);
    boards.extend(moves.iter().map(|&(_, board)| board));
    boards
}

/// Writes the game's pictures.
fn render(folder: &Path, boards: &[Board]) -> Result<()> {
    let (size, dice) = (boards[0].size(), &mut Dice::new(0));
    let room = match boards[0].is_plain() {
        true => Room::homely(19),
        false => {
            Room::of_cells(&mut Dice::new(1_000_001), size, Style::Chequered, Men::Tall).well_lit()
        }
    };
    let view = View { framing: Framing::Picture([1280, 720], 0.8), ..View::SEATED };
    for (turn, board) in boards.iter().enumerate() {
        let next = boards.get(turn + 1);
        let filled = next
            .and_then(|next| board.differences(next).into_iter().find(|&at| next.at(at).is_some()));
        let board = &Board::from_fn(size, |square| board.at(square));
        let path = |picture: usize| folder.join(format!("{}.jpg", 12 * turn + picture));
        room.photograph(&view, board, None).picture.save(path(0))?;
        for picture in 1..12 {
            let Some(square) = filled.filter(|_| picture >= 8) else {
                fs::hard_link(path(0), path(picture))?;
                continue;
            };
            let hand = Hand::reaching(dice, [square.col.into(), square.row.into()]);
            room.photograph(&view, board, Some(&hand)).picture.save(path(picture))?;
        }
    }
    Ok(())
}
