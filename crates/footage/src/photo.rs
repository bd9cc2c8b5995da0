use std::fs::{self, File};
use std::io::{BufRead, Cursor, Read, Seek};
use std::path::{self, Path};

use anyhow::{Context, Result, ensure};
use image::{
    DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbImage, Rgba, RgbaImage, imageops,
    metadata::Orientation,
};

use crate::program::HEIF_CONVERT;

const MAX_BYTES: u64 = 512 << 20;
/// What shows through a transparent picture: a grey against which both black and white stand out.
const BACKDROP: Rgba<u8> = Rgba([200, 200, 200, 255]);

/// A JPEG, PNG or HEIC file, whatever its name, the right way up.
pub fn photo(path: &Path) -> Result<RgbImage> {
    let read = || {
        let mut start = Vec::new();
        File::open(path)?.take(16).read_to_end(&mut start)?;
        if matches!(start.get(4..11), Some(b"ftyphei" | b"ftypmif" | b"ftypmsf" | b"ftyphev")) {
            return heic(path);
        }
        ensure!(
            matches!(image::guess_format(&start), Ok(ImageFormat::Jpeg | ImageFormat::Png)),
            "not a JPEG, PNG or HEIC picture: save it as one of those"
        );
        let (mut picture, orientation) = decode(ImageReader::open(path)?)?;
        picture.apply_orientation(orientation);
        Ok(opaque(picture))
    };
    read().with_context(|| path.display().to_string())
}

/// The bytes of a JPEG or PNG file, as a camera's driver sends them.
pub fn compressed(bytes: &[u8]) -> Result<RgbImage> {
    Ok(opaque(decode(ImageReader::new(Cursor::new(bytes)))?.0))
}

fn opaque(picture: DynamicImage) -> RgbImage {
    if !picture.has_alpha() {
        return picture.into_rgb8();
    }
    let mut backdrop = RgbaImage::from_pixel(picture.width(), picture.height(), BACKDROP);
    imageops::overlay(&mut backdrop, &picture.into_rgba8(), 0, 0);
    DynamicImage::from(backdrop).into_rgb8()
}

fn decode(reader: ImageReader<impl BufRead + Seek>) -> Result<(DynamicImage, Orientation)> {
    let mut decoder = reader.with_guessed_format()?.into_decoder()?;
    ensure!(decoder.total_bytes() <= MAX_BYTES, "too large: the limit is 170 megapixels");
    let orientation = decoder.orientation()?;
    Ok((DynamicImage::from_decoder(decoder)?, orientation))
}

fn heic(path: &Path) -> Result<RgbImage> {
    let folder = tempfile::tempdir()?;
    let mut command = HEIF_CONVERT.command();
    command.args(["-q", "95"]).arg(path::absolute(path)?).arg(folder.path().join("photo.jpg"));
    HEIF_CONVERT.output(&mut command)?;
    // A file with several pictures gives numbered names.
    let written = fs::read_dir(&folder)?.flatten().map(|entry| entry.path()).min();
    let (mut picture, orientation) =
        decode(ImageReader::open(written.context("it holds no picture")?)?)?;
    if !turns_itself(&fs::read(path)?) {
        picture.apply_orientation(orientation);
    }
    Ok(picture.into_rgb8())
}

/// Whether a HEIC file's own properties turn or mirror it, as a phone's do. Then heif-convert has done
/// that, and the EXIF tag that it copies says the same again. Converters may write only the tag.
fn turns_itself(file: &[u8]) -> bool {
    let properties =
        file.windows(8).position(|header| header.ends_with(b"ipco")).and_then(|start| {
            let length = u32::from_be_bytes(*file[start..].first_chunk()?);
            file[start..].get(..length as usize)
        });
    properties.is_some_and(|boxes| boxes.windows(4).any(|name| matches!(name, b"irot" | b"imir")))
}
