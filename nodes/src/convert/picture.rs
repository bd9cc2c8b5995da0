//! Pictures and the camera's intrinsics.

use std::io::Cursor;

use anyhow::{Result, ensure};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder, ImageFormat, ImageReader, Limits, RgbImage};
use kibitz_bus::msg;
use kibitz_table::{Camera, Pinhole};

/// The camera's optical frame.
pub const FRAME: &str = "camera_optical_frame";
const RGB: &str = "rgb8";
/// The longest side of a picture, in pixels.
const MAX_SIDE: u32 = 4096;

fn header(stamp: msg::Time) -> msg::Header {
    msg::Header { stamp, frame_id: FRAME.to_owned() }
}

/// `picture` as a camera's driver would send it.
pub fn frame_message(picture: RgbImage, stamp: msg::Time) -> msg::Image {
    let (width, height) = picture.dimensions();
    let (encoding, data) = (RGB.to_owned(), picture.into_raw());
    msg::Image {
        header: header(stamp),
        height,
        width,
        encoding,
        is_bigendian: 0,
        step: 3 * width,
        data,
    }
}

/// `frame` as a PNG.
pub fn compress(frame: &msg::Image) -> Result<msg::CompressedImage> {
    ensure!(
        frame.width.max(frame.height) <= MAX_SIDE,
        "it has more than {MAX_SIDE} pixels to a side"
    );
    let is_packed = frame.data.len() as u64 == 3 * u64::from(frame.width) * u64::from(frame.height);
    ensure!(
        frame.encoding == RGB && is_packed,
        "the camera's frames must be {RGB}, with no padding"
    );
    let mut data = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut data, CompressionType::Fast, FilterType::Avg);
    encoder.write_image(&frame.data, frame.width, frame.height, ExtendedColorType::Rgb8)?;
    // image_transport's words for an ordinary colour PNG that was made from rgb8.
    let format = "rgb8; png compressed bgr8".to_owned();
    Ok(msg::CompressedImage { header: frame.header.clone(), format, data })
}

/// The pixels of a compressed picture.
pub fn decompress(picture: &msg::CompressedImage) -> image::ImageResult<RgbImage> {
    let (mut reader, mut limits) =
        (ImageReader::with_format(Cursor::new(&picture.data), ImageFormat::Png), Limits::default());
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    reader.limits(limits);
    Ok(reader.decode()?.into_rgb8())
}

/// `camera`'s intrinsics as a message.
pub fn camera_info(camera: &Camera, stamp: msg::Time) -> msg::CameraInfo {
    let Pinhole { focal, centre } = camera.pinhole();
    msg::CameraInfo {
        header: header(stamp),
        height: camera.height,
        width: camera.width,
        distortion_model: "plumb_bob".to_owned(),
        d: vec![0.0; 5],
        k: [focal.x, 0.0, centre.x, 0.0, focal.y, centre.y, 0.0, 0.0, 1.0],
        r: [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0],
        p: [focal.x, 0.0, centre.x, 0.0, 0.0, focal.y, centre.y, 0.0, 0.0, 0.0, 1.0, 0.0],
        ..Default::default()
    }
}

/// The intrinsics in a message, if it has any. A camera that was never calibrated sends zeros.
pub fn pinhole(info: &msg::CameraInfo) -> Option<Pinhole> {
    let (focal, centre) = ([info.k[0], info.k[4]], [info.k[2], info.k[5]]);
    let is_sound = focal.iter().chain(&centre).all(|pixels| (1.0..1e5).contains(pixels));
    is_sound.then(|| Pinhole { focal: focal.into(), centre: centre.into() })
}
