use std::fs;

use kibitz_scenarios::film::run_in;

use super::{points_in, write_pictures};
use crate::support::Scratch;

const FFMPEG: &str = "ffmpeg -v error -framerate 1";
const H264: &str = "-c:v libx264 -preset ultrafast -pix_fmt yuv420p";

#[test]
fn parts_in_any_of_a_phone_s_formats_make_one_game() {
    let scratch = Scratch::new();
    let (moves, run) =
        (write_pictures(&scratch, 23), |line: String| run_in(&scratch.path(""), &line));
    let part = |first: u32, options: &str| {
        run(format!("{FFMPEG} -start_number {first} -t 6 -i %d.jpg {options}"))
    };
    let hdr = |transfer| {
        format!(
            "-vf zscale=pin=bt709:tin=bt709:min=bt470bg:rin=full:p=bt2020:t={transfer}:m=bt2020nc:r=limited:npl=203,format=yuv420p10le \
             -c:v libx265 -preset ultrafast -color_primaries bt2020 -color_trc {transfer} -colorspace bt2020nc -tag:v hvc1"
        )
    };
    fs::create_dir(scratch.path("parts")).unwrap();
    part(0, &format!("-vf transpose=clock {H264} sideways.mp4"));
    run("ffmpeg -v error -i sideways.mp4 -c copy -metadata:s:v rotate=90 parts/game.mp4".into());
    part(6, &format!("{} parts/game2.MOV", hdr("arib-std-b67")));
    part(
        12,
        &format!(
            "-vf settb=1/600,setpts=N*N*0.07/TB -fps_mode vfr -enc_time_base 1/600 {H264} parts/game9.mkv"
        ),
    );
    part(18, &format!("{} parts/game10.mp4", hdr("smpte2084")));
    assert_eq!(points_in(&scratch.succeeds(&["transcribe", "parts"])), moves);
    let sgf = scratch.succeeds(&["transcribe", "parts", "--from", "0:04", "--to", "9.5"]);
    assert_eq!(points_in(&sgf), moves[4..9]);
    let first = scratch.run(&["transcribe", "parts", "--to=6"], "");
    assert!(!String::from_utf8_lossy(&first.stderr).contains("game2.MOV"), "{first:?}");
    assert_eq!(points_in(&crate::support::stdout(first)), moves[..5]);
    assert!(scratch.fails(&["transcribe", "parts", "--from=1:00"], "").contains("past the end"));
}

#[test]
fn every_frame_of_a_time_lapse_is_read_and_a_cut_file_gives_what_it_has() {
    let scratch = Scratch::new();
    let moves = write_pictures(&scratch, 20);
    run_in(
        &scratch.path(""),
        &format!("ffmpeg -v error -framerate 30 -i %d.jpg {H264} -g 1 -movflags faststart a.mp4"),
    );
    fs::rename(scratch.path("a.mp4"), scratch.path("-a:b.mp4")).unwrap();
    assert_eq!(points_in(&scratch.succeeds(&["transcribe", "--", "-a:b.mp4"])), moves);

    let bytes = fs::read(scratch.path("-a:b.mp4")).unwrap();
    scratch.write("cut.mp4", &bytes[..bytes.len() / 2]);
    let output = scratch.run(&["transcribe", "cut.mp4"], "");
    assert!(String::from_utf8_lossy(&output.stderr).contains("cut.mp4: damaged"));
    assert_eq!(points_in(&crate::support::stdout(output))[..8], moves[..8]);
}

#[test]
fn videos_go_by_when_they_were_taken() {
    let scratch = Scratch::new();
    let moves = write_pictures(&scratch, 7);
    fs::create_dir(scratch.path("parts")).unwrap();
    for (first, name) in [(0, "MVI_9999.mp4"), (4, "MVI_0001.mov")] {
        let time = format!("-metadata creation_time=2024-05-01T19:0{first}:00Z");
        let part =
            format!("{FFMPEG} -start_number {first} -t 4 -i %d.jpg {H264} {time} parts/{name}");
        run_in(&scratch.path(""), &part);
    }
    assert_eq!(points_in(&scratch.succeeds(&["transcribe", "parts"])), moves);
}
