//! A V4L2 camera, through ffmpeg.
//!
//! A thread takes every frame as it comes and keeps only the newest, so none waits in a queue. A
//! frame's time is the kernel's, so one that did wait somewhere still shows its age.

mod camera;
mod ffmpeg;
#[cfg(target_os = "linux")]
mod lock;

use std::io::{BufRead, BufReader, Read};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use image::RgbImage;

pub use self::camera::{Camera, CameraFault};
use self::ffmpeg::{LIST, Logged, REPLUG, fault};

/// A camera finds its exposure in about this long. Its pictures until then are passed over.
const WARM_UP: Duration = Duration::from_millis(500);
/// A camera has failed if it gives no new picture for this long, or for the second at its start.
const PATIENCE: Duration = Duration::from_secs(3);
const PATIENCE_AT_START: Duration = Duration::from_secs(15);
/// How many of ffmpeg's errors are kept to explain its end. Bad frames may cause any number.
const KEPT_ERRORS: usize = 8;
const ANOTHER_SIZE: &str = "ask for a size that it has";

/// A picture, and when it was taken.
#[derive(Debug, Clone)]
pub struct Frame {
    /// The pixels.
    pub picture: RgbImage,
    /// Its exposure began no earlier than this.
    pub exposed: SystemTime,
}

/// A camera that is running. It stops when this is dropped.
pub struct Webcam {
    camera: Camera,
    ffmpeg: Child,
    latest: Arc<Mutex<Latest>>,
    /// Keeps the exposure as it is.
    lock: Option<Box<dyn Send + Sync>>,
}

struct Latest {
    frame: Option<Arc<Frame>>,
    /// By when the next picture must come.
    deadline: Instant,
    /// Whether the last frame was a copy of the one before.
    is_frozen: bool,
    end: Option<CameraFault>,
}

impl Webcam {
    /// How often to ask for [`Webcam::frame_since`] while waiting: thrice in a frame's time.
    pub const POLL: Duration = Duration::from_millis(10);

    /// Starts `camera` at a width and height, and waits for its first good picture.
    pub fn open(camera: &Camera, size: [u32; 2]) -> Result<Self, CameraFault> {
        let webcam = match Self::start(camera, size) {
            // Many webcams have their larger sizes only as MJPEG, which ffmpeg asks for last.
            Err(fault) if camera.format.is_none() && fault.mend.starts_with(ANOTHER_SIZE) => {
                let compressed = Camera { format: Some("mjpeg".into()), ..camera.clone() };
                Self::start(&compressed, size).or(Err(fault))?
            }
            started => started?,
        };
        if camera.lock { webcam.locked() } else { Ok(webcam) }
    }

    #[cfg(target_os = "linux")]
    fn locked(mut self) -> Result<Self, CameraFault> {
        self.lock = lock::Lock::new(&self)?.map(|lock| Box::new(lock) as _);
        Ok(self)
    }

    #[cfg(not(target_os = "linux"))]
    fn locked(self) -> Result<Self, CameraFault> {
        Ok(self)
    }

    /// Whether its exposure is held as it was at the start.
    pub fn is_locked(&self) -> bool {
        self.lock.is_some()
    }

    fn start(camera: &Camera, size: [u32; 2]) -> Result<Self, CameraFault> {
        let mut ffmpeg = ffmpeg::start(camera, size)?;
        let pipes = ffmpeg.stdout.take().zip(ffmpeg.stderr.take());
        let (pixels, log) = pipes.expect("ffmpeg is started with both pipes");
        let deadline = Instant::now() + PATIENCE_AT_START;
        let latest = Latest { frame: None, deadline, is_frozen: false, end: None };
        let webcam =
            Self { camera: camera.clone(), ffmpeg, latest: Arc::new(latest.into()), lock: None };

        let (lines, logged) = mpsc::channel();
        thread::spawn(move || {
            let log = BufReader::new(log).split(b'\n').map_while(Result::ok);
            log.filter_map(|line| ffmpeg::parse(&String::from_utf8_lossy(&line)))
                .try_for_each(|line| lines.send(line))
        });
        let (camera, latest) = (camera.clone(), webcam.latest.clone());
        thread::spawn(move || {
            let end = take_frames(&camera, size, pixels, logged, &latest);
            lock(&latest).end = Some(end);
        });
        let first = webcam.wait_for_frame(SystemTime::UNIX_EPOCH)?;
        webcam.wait_for_frame(first.exposed + WARM_UP).map(|_| webcam)
    }

    /// The newest frame, if it was exposed at `time` or later. It fails if the camera has.
    pub fn frame_since(&self, time: SystemTime) -> Result<Option<Arc<Frame>>, CameraFault> {
        let latest = lock(&self.latest);
        if let Some(end) = &latest.end {
            return Err(end.clone());
        }
        if Instant::now() < latest.deadline {
            return Ok(latest.frame.clone().filter(|frame| frame.exposed >= time));
        }
        Err(match &latest.frame {
            Some(frame) if frame.is_black() => self.darkness(),
            _ if latest.is_frozen => fault(&self.camera, "its picture is frozen", REPLUG),
            _ => fault(&self.camera, "it sends no fresh pictures", REPLUG),
        })
    }

    /// Waits for a frame that was exposed at `time` or later.
    pub fn wait_for_frame(&self, time: SystemTime) -> Result<Arc<Frame>, CameraFault> {
        loop {
            match self.frame_since(time)? {
                Some(frame) => return Ok(frame),
                None => thread::sleep(Self::POLL),
            }
        }
    }

    /// The fault of a camera whose picture is black.
    pub fn darkness(&self) -> CameraFault {
        fault(&self.camera, "its picture is black", "uncover the lens, and light the table")
    }
}

impl Drop for Webcam {
    fn drop(&mut self) {
        drop(self.ffmpeg.kill().and_then(|()| self.ffmpeg.wait()));
    }
}

impl Frame {
    /// The mean of its pixels, from 0 to 255.
    pub fn brightness(&self) -> f64 {
        self.picture.iter().map(|&level| f64::from(level)).sum::<f64>() / self.picture.len() as f64
    }

    /// No brighter than the noise behind a lens cap.
    pub fn is_black(&self) -> bool {
        const BLACK: f64 = 10.0;
        self.brightness() < BLACK
    }
}

fn lock(latest: &Mutex<Latest>) -> MutexGuard<'_, Latest> {
    latest.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Pairs the log's frames with their pixels, until it has a reason to end.
fn take_frames(
    camera: &Camera,
    [width, height]: [u32; 2],
    mut pixels: impl Read,
    logged: Receiver<Logged>,
    latest: &Mutex<Latest>,
) -> CameraFault {
    let (mut errors, mut count) = (Vec::new(), 0);
    for line in logged {
        let time = match line {
            Logged::Error(error) => {
                errors.truncate(KEPT_ERRORS - 1);
                errors.push(error);
                continue;
            }
            // A camera that lacks a size takes another without complaint.
            Logged::Frame { size: [w, h], .. } if [w, h] != [width, height] => {
                let problem = format!("it gives {w}×{h} pixels, not {width}×{height}");
                return fault(
                    camera,
                    problem,
                    &format!("{ANOTHER_SIZE}, in the table's file or with --resolution; {LIST}"),
                );
            }
            Logged::Frame { number, time, .. } if number == count => time,
            Logged::Frame { .. } => return fault(camera, "a frame has lost its time", REPLUG),
        };
        let mut picture = RgbImage::new(width, height);
        if pixels.read_exact(&mut picture).is_err() {
            continue;
        }
        count += 1;
        errors.clear();

        let (now, mut latest) = (SystemTime::now(), lock(latest));
        // A sensor's noise makes every exposure differ, so the same pixels are the same exposure.
        latest.is_frozen = latest.frame.as_ref().is_some_and(|last| last.picture == picture);
        if !latest.is_frozen && time + PATIENCE > now {
            let exposed = time.min(now) - Duration::from_secs_f64(camera.latency);
            latest.frame = Some(Arc::new(Frame { picture, exposed }));
            latest.deadline = Instant::now() + PATIENCE;
        }
    }
    ffmpeg::explain(camera, &errors)
}
