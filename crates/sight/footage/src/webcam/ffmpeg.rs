//! The command that reads a camera, and what it says. Pixels come on its standard output. Its log
//! has a line for each frame, with the time at which the kernel got it.

use std::io::{self, ErrorKind};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, SystemTime};

use super::{Camera, CameraFault};

/// A line of the log that matters.
pub(super) enum Logged {
    Frame { number: u64, time: SystemTime, size: [u32; 2] },
    Error(String),
}

pub(super) fn start(camera: &Camera, [width, height]: [u32; 2]) -> Result<Child, CameraFault> {
    let mut command = Command::new(&camera.ffmpeg);
    command.args(["-nostdin", "-hide_banner", "-nostats", "-loglevel", "repeat+level+info"]);
    command.args(["-f", "v4l2", "-timestamps", "abs", "-video_size", &format!("{width}x{height}")]);
    if let Some(format) = &camera.format {
        command.args(["-input_format", format]);
    }
    if let Some(rate) = camera.frame_rate {
        command.args(["-framerate", &rate.to_string()]);
    }
    // Each further thread would keep a frame back.
    command.args(["-threads", "1", "-i"]).arg(&camera.device).args(["-threads", "1"]);
    // Once they are logged, the times are spread out, so that no frame is dropped or doubled.
    command.args(["-copyts", "-vf", "settb=AVTB,showinfo=checksum=0,setpts=N/TB"]);
    command.args(["-fps_mode", "passthrough", "-flush_packets", "1"]);
    command.args(["-pix_fmt", "rgb24", "-f", "rawvideo", "pipe:1"]);
    command.env("AV_LOG_FORCE_NOCOLOR", "1");
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().map_err(|error| not_started(camera, &error))
}

pub(super) fn parse(line: &str) -> Option<Logged> {
    if let Some((_, words)) = line.split_once("[error] ").or(line.split_once("[fatal] ")) {
        return Some(Logged::Error(words.trim().to_owned()));
    }
    let (_, fields) = line.strip_prefix("[Parsed_showinfo")?.split_once(']')?;
    let field = |name| fields.split_once(name)?.1.split_whitespace().next();
    let (width, height) = field(" s:")?.split_once('x')?;
    Some(Logged::Frame {
        number: field(" n:")?.parse().ok()?,
        time: SystemTime::UNIX_EPOCH + Duration::from_micros(field(" pts:")?.parse().ok()?),
        size: [width.parse().ok()?, height.parse().ok()?],
    })
}

pub(super) fn fault(camera: &Camera, problem: impl std::fmt::Display, mend: &str) -> CameraFault {
    CameraFault { subject: camera.subject(), problem: problem.to_string(), mend: mend.into() }
}

pub(super) const REPLUG: &str = "plug it in again, straight into the computer";
pub(super) const LIST: &str = "`ffmpeg -f v4l2 -list_formats all -i DEVICE` lists what it offers";
const INSTALL: &str = "install ffmpeg 5.1 or later, as with `sudo apt install ffmpeg`";

fn not_started(camera: &Camera, error: &io::Error) -> CameraFault {
    let program = camera.ffmpeg.display();
    match error.kind() {
        ErrorKind::NotFound => fault(camera, format!("the program {program} is missing"), INSTALL),
        _ => fault(camera, format!("{program} does not start: {error}"), INSTALL),
    }
}

/// Why ffmpeg has ended, from the errors that it logged.
pub(super) fn explain(camera: &Camera, errors: &[String]) -> CameraFault {
    const CHOOSE: &str = "take the camera's name in /dev/v4l/by-id that ends in index0";
    const CAUSES: [(&str, &str, &str); 8] = [
        (
            "No such file",
            "there is no such device",
            "plug it in, and find its name in /dev/v4l/by-id",
        ),
        (
            "Permission denied",
            "you may not open it",
            "run `sudo usermod -aG video $USER`, and log in again",
        ),
        ("resource busy", "another program is using it", "end that program, which `fuser` names"),
        ("Inappropriate ioctl", "it is not a camera", CHOOSE),
        ("Not a video capture", "it gives no pictures", CHOOSE),
        ("No such device", "it was unplugged", REPLUG),
        (
            "No space left",
            "its USB bus is full",
            "set `format` to \"mjpeg\", or use another socket",
        ),
        ("Unrecognized option", "this ffmpeg is too old", INSTALL),
    ];
    match CAUSES.iter().find(|(sign, ..)| errors.iter().any(|error| error.contains(sign))) {
        Some((_, problem, mend)) => fault(camera, problem, mend),
        None => match errors.first() {
            Some(error) => fault(camera, format!("ffmpeg says \"{error}\""), LIST),
            None => fault(camera, "ffmpeg has ended", REPLUG),
        },
    }
}
