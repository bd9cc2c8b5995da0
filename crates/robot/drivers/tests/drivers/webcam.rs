//! The real ffmpeg, reading a stand-in for a camera.

use std::thread::sleep;
use std::time::{Duration, SystemTime};

use kibitz_drivers::check;
use kibitz_footage::webcam::{Camera, Webcam};
use kibitz_stand_ins::Bench;
use kibitz_stand_ins::webcam::{FakeWebcam, Mood, exposure};

use crate::support::*;

fn bench(mood: Mood) -> (Bench, Camera) {
    let bench = Bench::new(PARK, SIZE);
    bench.webcam.set(mood);
    let camera = robot(&bench, "").camera;
    (bench, camera)
}

fn complaint(camera: &Camera, size: [u32; 2]) -> String {
    let finding = check::camera(camera, size);
    format!("{}; {}", finding.found, finding.mend.expect("something is wrong"))
}

#[test]
fn a_frame_is_never_older_than_it_says_though_the_reader_is_slow_or_frames_wait_in_a_queue() {
    for mood in [Mood::Live, Mood::Late] {
        let (_bench, camera) = bench(mood);
        let webcam = Webcam::open(&camera, SIZE).unwrap();
        for pause in [500, 0] {
            sleep(Duration::from_millis(pause));
            let asked = SystemTime::now();
            let frame = webcam.wait_for_frame(asked).unwrap();
            let truth = exposure(&frame.picture, SIZE[0]);
            assert!(asked <= frame.exposed && frame.exposed <= truth, "{asked:?}, {truth:?}");
            assert!(truth < frame.exposed + Duration::from_millis(300));
        }
    }
}

#[test]
fn a_frozen_picture_does_not_pass_for_a_new_one() {
    let (bench, camera) = bench(Mood::Live);
    let webcam = Webcam::open(&camera, SIZE).unwrap();
    bench.webcam.set(Mood::Frozen);
    let fault = webcam.wait_for_frame(SystemTime::now()).unwrap_err();
    assert_eq!(fault.problem, "its picture is frozen");
}

#[test]
fn a_camera_that_hangs_or_is_unplugged_says_so() {
    for (mood, problem) in
        [(Mood::Hung, "it sends no fresh pictures"), (Mood::Unplugged, "it was unplugged")]
    {
        let (bench, camera) = bench(Mood::Live);
        let webcam = Webcam::open(&camera, SIZE).unwrap();
        bench.webcam.set(mood);
        assert_eq!(webcam.wait_for_frame(SystemTime::now()).unwrap_err().problem, problem);
    }
}

#[test]
fn a_good_camera_passes_whatever_its_name() {
    let mut bench = Bench::new(PARK, SIZE);
    bench.webcam = FakeWebcam::new(bench.folder.path(), "-y cam 'one';$(true):%d", [640, 480]);
    let finding = check::camera(&robot(&bench, "").camera, [640, 480]);
    assert!(finding.is_ok() && finding.found.starts_with("640×480, live"), "{finding:?}");
}

#[test]
fn each_fault_of_a_camera_is_named_with_its_mend() {
    let moods = [
        (Mood::Busy, "another program is using it"),
        (Mood::Metadata, "it gives no pictures; take the camera's name"),
        (Mood::Black, "its picture is black; uncover the lens"),
        (Mood::Live, "it gives 64×48 pixels, not 128×96; ask for a size"),
    ];
    let (bench, camera) = bench(Mood::Live);
    for (mood, words) in moods {
        bench.webcam.set(mood);
        let said = complaint(&camera, if matches!(mood, Mood::Live) { [128, 96] } else { SIZE });
        assert!(said.contains(words), "{said}");
    }
    let (absent, format) = (bench.folder.path().join("absent"), Some("mjpeg".into()));
    let settings = [
        (Camera { device: absent.clone(), ..camera.clone() }, "there is no such device"),
        (Camera { device: bench.calibration(), ..camera.clone() }, "it is not a camera"),
        (Camera { ffmpeg: absent, ..camera.clone() }, "is missing; install ffmpeg"),
        (Camera { format, ..camera }, "-list_formats"),
    ];
    for (camera, words) in settings {
        let said = complaint(&camera, SIZE);
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn a_size_that_only_mjpeg_has_is_asked_for_as_that() {
    let (_bench, camera) = bench(Mood::Compressed);
    let frame = Webcam::open(&camera, SIZE).unwrap().wait_for_frame(SystemTime::now()).unwrap();
    assert_eq!(<[u32; 2]>::from(frame.picture.dimensions()), SIZE);
    assert!((95.0..155.0).contains(&frame.brightness()));
    let raw = Camera { format: Some("yuyv422".into()), ..camera };
    assert!(complaint(&raw, SIZE).contains("it gives 32×24 pixels"));
}
