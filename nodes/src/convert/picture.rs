//! Pictures and the camera's intrinsics.

use std::io::Cursor;

use anyhow::{Result, ensure};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder, ImageReader, Limits, RgbImage};
use kibitz_bus::msg;
use kibitz_table::{Eye, Lens, Table};

const RGB: &str = "rgb8";
const MAX_SIDE: u32 = Lens::MAX_SIDE;

/// A camera's number.
pub fn eye_code(eye: Eye) -> u8 {
    [msg::Shot::MAIN, msg::Shot::SECOND, msg::Shot::PALM][eye as usize]
}

/// The camera with this number.
pub fn eye(code: u8) -> Option<Eye> {
    Eye::ALL.into_iter().find(|&eye| eye_code(eye) == code)
}

/// The name of a camera's optical frame.
pub fn frame(table: &Table, eye: Eye) -> String {
    let palm = table.hand.palm_camera.as_ref().filter(|_| eye == Eye::Palm);
    palm.map_or_else(|| format!("{eye}_optical_frame"), |palm| palm.link.clone())
}

/// `picture` as a camera's driver would send it.
pub fn frame_message(picture: RgbImage, header: msg::Header) -> msg::Image {
    let (width, height) = picture.dimensions();
    let (encoding, data) = (RGB.to_owned(), picture.into_raw());
    msg::Image { header, height, width, encoding, is_bigendian: 0, step: 3 * width, data }
}

/// A frame of the guard's camera.
pub fn guard_frame_message(picture: RgbImage, stamp: msg::Time) -> msg::Image {
    frame_message(picture, msg::Header { stamp, frame_id: "guard_camera_optical_frame".into() })
}

fn check(frame: &msg::Image) -> Result<()> {
    ensure!(
        frame.width.max(frame.height) <= MAX_SIDE,
        "it has more than {MAX_SIDE} pixels to a side"
    );
    let is_packed = frame.data.len() as u64 == 3 * u64::from(frame.width) * u64::from(frame.height);
    ensure!(
        frame.encoding == RGB && is_packed,
        "the camera's frames must be {RGB}, with no padding"
    );
    Ok(())
}

/// The pixels of `frame`.
pub fn pixels(frame: &msg::Image) -> Result<RgbImage> {
    check(frame).map(|()| {
        RgbImage::from_raw(frame.width, frame.height, frame.data.clone()).unwrap_or_default()
    })
}

/// `frame` as a PNG.
pub fn compress(frame: &msg::Image) -> Result<msg::CompressedImage> {
    check(frame)?;
    let mut data = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut data, CompressionType::Fast, FilterType::Avg);
    encoder.write_image(&frame.data, frame.width, frame.height, ExtendedColorType::Rgb8)?;
    // image_transport's words for an ordinary colour PNG that was made from rgb8.
    let format = "rgb8; png compressed bgr8".to_owned();
    Ok(msg::CompressedImage { header: frame.header.clone(), format, data })
}

/// `frame` as a JPEG, which is small enough to keep in a bag.
pub fn compress_for_keeping(frame: &msg::Image) -> Result<msg::CompressedImage> {
    /// Its errors are then smaller than a camera's noise.
    const QUALITY: u8 = 92;
    check(frame)?;
    let mut data = Vec::new();
    let encoder = JpegEncoder::new_with_quality(&mut data, QUALITY);
    encoder.write_image(&frame.data, frame.width, frame.height, ExtendedColorType::Rgb8)?;
    let format = "rgb8; jpeg compressed bgr8".to_owned();
    Ok(msg::CompressedImage { header: frame.header.clone(), format, data })
}

/// The pixels of a compressed picture.
pub fn decompress(picture: &msg::CompressedImage) -> image::ImageResult<RgbImage> {
    let (mut reader, mut limits) =
        (ImageReader::new(Cursor::new(&picture.data)).with_guessed_format()?, Limits::default());
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    reader.limits(limits);
    Ok(reader.decode()?.into_rgb8())
}

/// The intrinsics of `eye` as a message without a stamp, if `table` has that camera.
pub fn camera_info(table: &Table, eye: Eye) -> Option<msg::CameraInfo> {
    table.lens(eye).map(|lens| msg::CameraInfo {
        header: msg::Header { frame_id: frame(table, eye), ..Default::default() },
        width: lens.size[0],
        height: lens.size[1],
        distortion_model: "plumb_bob".to_owned(),
        d: lens.distortion.into(),
        k: lens.camera_matrix(),
        r: [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0],
        p: lens.projection_matrix(),
        ..Default::default()
    })
}

/// The intrinsics in a message, if it has any.
pub fn lens(info: &msg::CameraInfo) -> Option<Lens> {
    Lens::from_ros([info.width, info.height], &info.k, &info.d)
}
