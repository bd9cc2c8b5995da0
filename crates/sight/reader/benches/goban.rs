//! The Go reader in rendered rooms, by the camera's tilt and the board's size in pixels:
//! `cargo bench -p kibitz-vision --bench goban`.

use kibitz_reader::{Hints, look};
use kibitz_studio::{Dice, Framing, Room, View, position};

/// No picture that the networks were trained on has a seed this high.
const FIRST_SEED: u64 = 2_000_000;
const ROOMS: u64 = 60;

fn main() {
    println!("tilt  pitch  exact  1-10 off  more off  refused");
    for (tilt, pitch) in [(20, 30), (45, 30), (60, 30), (70, 30), (20, 12), (20, 8)] {
        let mut counts = [0; 4];
        for seed in FIRST_SEED..FIRST_SEED + ROOMS {
            let dice = &mut Dice::new(seed);
            let room = Room::new(dice, 19);
            let board = position(dice, room.size());
            let framing = Framing::Crop(pitch as f32, [4.0; 4]);
            let view = View { tilt: (tilt as f32).to_radians(), framing, ..View::any(dice) };
            let photo = room.photograph(&view, &board, None);
            let seen = look(&photo.picture, &Hints::default()).ok();
            let wrong = seen.filter(|seen| !seen.is_in_doubt()).map(|seen| {
                photo.misread(&seen.reading.most_probable(), |square| seen.grid.pixel_of(square))
            });
            counts[wrong.map_or(3, |wrong| usize::from(wrong > 0) + usize::from(wrong > 10))] += 1;
        }
        let [exact, near, far, refused] = counts;
        println!("{tilt:3}°  {pitch:5}  {exact:5}  {near:8}  {far:8}  {refused:7}");
    }
}
