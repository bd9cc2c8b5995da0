//! A V4L2 camera for the real ffmpeg to read. `v4l2.c` plays the kernel's part.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};

const WRAPPER: &str = r#"#!/bin/sh
here=$(dirname "$0")
FAKE_WEBCAM=$here/device FAKE_SCENE=$here/scene FAKE_VIEW=$here/view LD_PRELOAD=$here/v4l2.so \
    PATH=${PATH#"$here":} exec ffmpeg "$@"
"#;

/// How the camera behaves.
#[derive(Debug, Clone, Copy)]
pub enum Mood {
    Live,
    /// Frames wait 0.7 seconds in a queue.
    Late,
    /// The same picture comes again and again, with new times.
    Frozen,
    /// No frame comes.
    Hung,
    Black,
    Busy,
    Unplugged,
    /// It is a camera's second device, which has no pictures.
    Metadata,
    /// It has its size only as MJPEG, and raw pictures at half of that.
    Compressed,
}

pub struct FakeWebcam {
    pub device: PathBuf,
    folder: PathBuf,
    size: [u32; 2],
}

impl FakeWebcam {
    /// A camera called `name` in `folder`, which offers one width and height.
    pub fn new(folder: &Path, name: &str, size: [u32; 2]) -> Self {
        let device = folder.join(name);
        let folder = tempfile::tempdir_in(folder).unwrap().keep();
        fs::write(&device, "").unwrap();
        fs::hard_link(&device, folder.join("device")).unwrap();
        fs::write(folder.join("v4l2.c"), include_str!("v4l2.c")).unwrap();
        fs::write(folder.join("wrapper"), WRAPPER).unwrap();
        // A program that this process wrote could be busy, if another test forked meanwhile.
        let build = "cc -Wall -shared -fPIC v4l2.c -o v4l2.so && install wrapper ffmpeg";
        assert!(
            Command::new("sh").args(["-c", build]).current_dir(&folder).status().unwrap().success()
        );
        let webcam = Self { device, folder, size };
        webcam.set(Mood::Live);
        webcam
    }

    /// The lines of a robot.toml that choose it.
    pub fn settings(&self) -> String {
        format!("device = {:?}\nffmpeg = {:?}\n", self.device, self.folder.join("ffmpeg"))
    }

    /// A `PATH` on which `ffmpeg` finds it.
    pub fn path(&self) -> String {
        format!("{}:{}", self.folder.display(), std::env::var("PATH").unwrap())
    }

    /// From now on it sees this, as YUYV by ITU-R BT.601.
    pub fn show(&self, picture: &image::RgbImage) {
        let pixels = picture.pixels().enumerate().flat_map(|(index, pixel)| {
            let [r, g, b] = pixel.0.map(|level| f32::from(level) / 255.0);
            let luma = 0.299 * r + 0.587 * g + 0.114 * b;
            let chroma = if index % 2 == 0 { (b - luma) / 1.772 } else { (r - luma) / 1.402 };
            [16.0 + 219.0 * luma, 128.0 + 224.0 * chroma].map(|level| level.round() as u8)
        });
        let next = self.folder.join("next");
        fs::write(&next, Vec::from_iter(pixels)).unwrap();
        fs::rename(next, self.folder.join("view")).unwrap();
    }

    /// Two greys, which take turns so that no frame is like the last.
    fn show_compressed(&self) {
        let jpegs = [100, 150].map(|level| {
            let mut bytes = std::io::Cursor::new(Vec::new());
            let picture =
                image::RgbImage::from_pixel(self.size[0], self.size[1], [level; 3].into());
            picture.write_to(&mut bytes, image::ImageFormat::Jpeg).unwrap();
            bytes.get_mut().resize(4096, 0);
            bytes.into_inner()
        });
        fs::write(self.folder.join("view"), jpegs.concat()).unwrap();
    }

    pub fn set(&self, mood: Mood) {
        if let Mood::Compressed = mood {
            self.show_compressed();
        }
        let ([width, height], next) = (self.size, self.folder.join("next"));
        fs::write(&next, format!("{width} {height} {mood:?}").to_lowercase()).unwrap();
        fs::rename(next, self.folder.join("scene")).unwrap();
    }
}

/// When the exposure of a picture in rgb8 truly began, to the millisecond.
pub fn exposure(pixels: &[u8], width: u32) -> SystemTime {
    let is_white = |stripe: u32| pixels[3 * ((2 * stripe + 1) * width / 64) as usize] > 128;
    let shown = (0..32).filter(|&stripe| is_white(stripe)).map(|stripe| 1 << stripe).sum::<u32>();
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_millis() as u64;
    SystemTime::UNIX_EPOCH
        + Duration::from_millis(now - u64::from((now as u32).wrapping_sub(shown)))
}
