//! The reader of cells in rendered rooms, by the kind of board, and its speed:
//! `cargo bench -p kibitz-vision --bench cells`.

use std::time::{Duration, Instant};

use kibitz_board::{Board, Player, Size};
use kibitz_reader::{Follower, Hints, look};
use kibitz_studio::{Dice, Framing, Men, Room, Style, View};

/// No picture that the networks were trained on has a seed this high.
const FIRST_SEED: u64 = 2_000_000;
const ROOMS: u64 = 60;
const KINDS: [(&str, Style, Men, [usize; 2]); 6] = [
    ("chess", Style::Chequered, Men::Tall, [8, 8]),
    ("checkers", Style::Chequered, Men::Discs, [8, 8]),
    ("ruled", Style::Ruled, Men::Discs, [8, 8]),
    ("tray", Style::Tray, Men::Blocks, [3, 3]),
    ("frame", Style::Frame, Men::Discs, [6, 7]),
    ("paper", Style::Paper, Men::Drawn, [3, 3]),
];

fn main() {
    println!("board     exact  1-2 off  more off  refused  first frame  next frame");
    for (name, style, men, [rows, cols]) in KINDS {
        let size = Size::new(rows, cols).expect("a board's size");
        let (mut counts, mut firsts, mut nexts) = ([0; 4], Vec::new(), Vec::new());
        for seed in FIRST_SEED..FIRST_SEED + ROOMS {
            let dice = &mut Dice::new(seed);
            let room = Room::of_cells(dice, size, style, men);
            let heights = Vec::from_iter((0..cols).map(|_| dice.between(0.0, 0.8 * rows as f32)));
            let board = Board::from_fn(size, |square| {
                let has_fallen = f32::from(square.row) < heights[usize::from(square.col)];
                let is_taken = if style == Style::Frame { has_fallen } else { dice.chance(0.4) };
                is_taken.then(|| dice.pick(&Player::BOTH))
            });
            let framing = Framing::Picture(
                [1280, 720],
                dice.between(0.6, 0.9) * (rows - 1) as f32 / (rows + 1) as f32,
            );
            let view =
                View { tilt: dice.between(0.0, 45.0_f32.to_radians()), framing, ..View::any(dice) };
            let photo = room.photograph(&view, &board, None);
            let seen =
                look(&photo.picture, &Hints::default()).ok().filter(|seen| !seen.is_in_doubt());
            let wrong = seen.map(|seen| {
                photo.misread(&seen.reading.most_probable(), |square| seen.grid.pixel_of(square))
            });
            counts[wrong.map_or(3, |wrong| usize::from(wrong > 0) + usize::from(wrong > 2))] += 1;

            let (mut follower, start) = (Follower::new(Hints::default()), Instant::now());
            if follower.find(&photo.picture).is_ok() {
                firsts.push(start.elapsed());
                let start = Instant::now();
                if let Some(glimpse) = follower.track(&photo.picture) {
                    std::hint::black_box(follower.read(&glimpse));
                    nexts.push(start.elapsed());
                }
            }
        }
        let ([exact, near, far, refused], [first, next]) = (counts, [firsts, nexts].map(median));
        println!(
            "{name:8}  {exact:5}  {near:7}  {far:8}  {refused:7}  {first:11.0?}  {next:10.0?}"
        );
    }
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times.get(times.len() / 2).copied().unwrap_or_default()
}
