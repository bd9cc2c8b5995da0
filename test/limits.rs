//! Input past the limits, and writing that cannot finish.

use std::fs::{self, File};

use crate::support::{Scratch, fixture, stdout};

/// For each process: 2.5 GB of address space for data, and 30 seconds of CPU time.
const CAPS: &str = "ulimit -d 2500000 -t 30";

/// The start of a grey PNG of so many pixels each way.
fn png_of(side: u32) -> Vec<u8> {
    let crc = |bytes: &[u8]| {
        let shift = |crc: u32, _| (crc >> 1) ^ (0xedb8_8320 * (crc & 1));
        !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
    };
    let chunk = |body: &[u8]| {
        [&(body.len() as u32 - 4).to_be_bytes(), body, &crc(body).to_be_bytes()].concat()
    };
    let header =
        [&b"IHDR"[..], &side.to_be_bytes(), &side.to_be_bytes(), &[8, 0, 0, 0, 0]].concat();
    [b"\x89PNG\r\n\x1a\n".to_vec(), chunk(&header), chunk(b"IDAT")].concat()
}

#[test]
fn what_is_past_a_limit_is_refused_within_caps_on_memory_and_time() {
    let scratch = Scratch::new();
    let nested = |open: &str, close: &str| open.repeat(100_000) + &close.repeat(100_000);
    File::create(scratch.path("giant.jsonl")).unwrap().set_len(20 << 30).unwrap();
    scratch.write(
        "many.jsonl",
        r#"{"first":"x","boards":[".","x"],"outcome":null}"#.replace('}', "}\n").repeat(2_000_000),
    );
    scratch.write(
        "long.jsonl",
        format!(r#"{{"first":"x","outcome":null,"boards":[{}"x"]}}"#, "\".\",".repeat(30_000_000)),
    );
    scratch.write(
        "wide.jsonl",
        format!(r#"{{"first":"x","outcome":null,"boards":["{}"]}}"#, "./".repeat(60_000_000)),
    );
    scratch.write("deep.jsonl", format!(r#"{{"first":{}}}"#, nested("[", "]")));
    scratch.write("wide.csv", "1,".repeat(60_000_000) + "P");
    scratch.write("huge.png", png_of(60_000));
    scratch.write("large.png", png_of(13_100));
    fs::copy(fixture("inputs/greedy.pl"), scratch.path("greedy.pl")).unwrap();
    scratch.write("deep.pl", format!("initial_board({}, player_x).", nested("[", "]")));
    scratch.write("deep.kif", nested("(", ")"));
    scratch.write("deep.toml", format!("board = {}", nested("[", "]")));
    scratch.write("deep.urdf", format!("<robot name='a'>{}</robot>", nested("<a>", "</a>")));
    scratch.write("deep-arm.toml", "based_on = 'so101'\narm.urdf = 'deep.urdf'");
    scratch.write("endless-arm.toml", "based_on = 'so101'\narm.urdf = '/dev/zero'");
    scratch.write(
        "endless.pl",
        "initial_board([[none]], player_x).\nlegal_move(_, _, _) :- repeat, fail.",
    );
    scratch.write(
        "calibration.toml",
        fs::read(fixture("stored/calibration/calibration.toml")).unwrap(),
    );
    scratch.write("camera.yaml", nested("[", "]"));
    scratch.write("formula.txt", nested("(", ")"));
    for (command, cause) in [
        ("learn giant.jsonl", "the limit is 256 MiB"),
        ("learn /dev/zero", "the limit is 256 MiB"),
        ("learn many.jsonl", "the limit is 500000"),
        ("learn long.jsonl", "the limit is"),
        ("learn wide.jsonl", "the limit is"),
        ("learn deep.jsonl", "line 1"),
        ("strategy learn wide.csv", "the limit is"),
        ("strategy check nim \"$(head -c 100000 formula.txt)\"", "limit"),
        ("look huge.png", "170 megapixels"),
        ("look large.png", "170 megapixels"),
        ("gomocup < /dev/zero", "the limit is 64 KiB"),
        ("gomocup < <(echo BOARD; yes 1,1,1)", "the limit is 1000"),
        ("query greedy.pl <<< {}", "512 MiB"),
        ("convert deep.pl", "nest"),
        ("convert deep.kif", "nest too deeply"),
        ("convert endless.pl", "the limit of 10s"),
        ("query tictactoe < /dev/zero", "longer than 16 MiB"),
        ("demo --table deep.toml", "line 1"),
        ("demo --table deep-arm.toml", "nest"),
        ("demo --table endless-arm.toml", "the limit is 8 MiB"),
        ("demo --calibration .", "the limit is 8 KiB"),
        ("demo --robot /dev/zero", "the limit is 8 MiB"),
    ] {
        let output = scratch.shell(&format!("{CAPS}; kibitz {command}")).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && message.contains(cause) && message.len() < 1000,
            "{command}: {}: {message:.1000}",
            output.status
        );
    }
}

/// With a cap on a file's size, a write fails half way as on a full disk; or, if the signal for that is
/// not ignored, the process dies there.
#[test]
fn a_full_disk_or_a_death_in_mid_write_leaves_the_earlier_file_whole() {
    let scratch = Scratch::new();
    fs::copy(fixture("stored/games.jsonl"), scratch.path("games.jsonl")).unwrap();
    for (command, file) in [
        ("learn games.jsonl -o", "rules.pl"),
        ("convert hexapawn -o", "rules.kif"),
        ("selfplay hexapawn -o", "more.jsonl"),
        ("strategy examples nim --count 500 -o", "examples.csv"),
    ] {
        scratch.write(file, "earlier");
        let count = || fs::read_dir(scratch.path("")).unwrap().count();
        let (before, line) = (count(), format!("ulimit -c 0 -f 1; exec kibitz {command} {file}"));
        let full = scratch.shell(&format!("trap '' XFSZ; {line}")).output().unwrap();
        assert!(String::from_utf8_lossy(&full.stderr).contains(&format!("cannot write {file}")));
        assert_eq!((full.status.code(), count()), (Some(1), before));
        assert_eq!(scratch.shell(&line).output().unwrap().status.code(), None);
        assert_eq!(scratch.read(file), "earlier");
        stdout(scratch.shell(&format!("kibitz {command} {file}")).output().unwrap());
        assert!(scratch.read(file).len() > 1024);
    }
}

#[test]
fn a_photo_that_libheif_is_too_old_for_gets_advice() {
    let scratch = Scratch::new();
    let complaint = "Could not read HEIF/AVIF file: Invalid input: Unspecified: Too many auxiliary image references";
    scratch.write("script", format!("#!/bin/sh\necho '{complaint}' >&2; exit 1"));
    scratch.write("photo.heic", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic");
    let mut look = scratch.shell("install script heif-convert && PATH=$PWD \"$0\" look photo.heic");
    let said =
        String::from_utf8(look.arg(crate::support::KIBITZ).output().unwrap().stderr).unwrap();
    assert!(
        said.contains("needs libheif 1.18") && said.contains("export the photo as JPEG"),
        "{said}"
    );
}
