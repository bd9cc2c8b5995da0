use std::fs::{self, File};
use std::io::{BufRead, Cursor, Read, Seek};
use std::path::{self, Path};

use anyhow::{Context, Error, Result, anyhow, ensure};
use image::metadata::Orientation;
use image::{
    DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbImage, Rgba, RgbaImage, imageops,
};
use kibitz_files::Origin;

use crate::program::HEIF_CONVERT;

const MAX_MEGAPIXELS: u64 = 170;
/// What a picture of that size takes, in 8-bit colour with transparency.
const MAX_BYTES: u64 = 4 * MAX_MEGAPIXELS * 1_000_000;
const DAMAGED: &str = "the picture is damaged or cut short";
/// What shows through a transparent picture: a grey against which both black and white stand out.
const BACKDROP: Rgba<u8> = Rgba([200, 200, 200, 255]);

/// A JPEG, PNG, WebP or HEIC file, whatever its name, the right way up.
pub fn photo(path: &Path) -> Result<RgbImage> {
    let read = || {
        let mut start = Vec::new();
        File::open(path)?.take(16).read_to_end(&mut start)?;
        if matches!(start.get(4..11), Some(b"ftyphei" | b"ftypmif" | b"ftypmsf" | b"ftyphev")) {
            return heic(path);
        }
        ensure!(
            matches!(
                image::guess_format(&start),
                Ok(ImageFormat::Jpeg | ImageFormat::Png | ImageFormat::WebP)
            ),
            "not a JPEG, PNG, WebP or HEIC picture: save it as one of those"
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

/// Fails for a picture that is too large to decode.
pub(crate) fn check_size(width: u32, height: u32) -> Result<()> {
    let pixels = u64::from(width) * u64::from(height);
    ensure!(
        pixels <= MAX_MEGAPIXELS * 1_000_000,
        "too large: the limit is {MAX_MEGAPIXELS} megapixels"
    );
    Ok(())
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
    let mut decoder = reader.with_guessed_format()?.into_decoder().context(DAMAGED)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    ensure!(decoder.total_bytes() <= MAX_BYTES, "too large: save it with 8 bits for each colour");
    let orientation = decoder.orientation()?;
    Ok((DynamicImage::from_decoder(decoder).context(DAMAGED)?, orientation))
}

fn heic(path: &Path) -> Result<RgbImage> {
    let file = fs::read(path)?;
    sizes(properties(&file)).try_for_each(|[width, height]| check_size(width, height))?;
    let folder = kibitz_files::private_temp_dir()?;
    let mut command = HEIF_CONVERT.command();
    command.args(["-q", "95"]).arg(path::absolute(path)?).arg(folder.path().join("photo.jpg"));
    HEIF_CONVERT.output(&mut command).map_err(explain_old_libheif)?;
    // A file with several pictures gives numbered names.
    let written = fs::read_dir(&folder)?.flatten().map(|entry| entry.path()).min();
    let (mut picture, orientation) =
        decode(ImageReader::open(written.context("it holds no picture")?)?)?;
    if !turns_itself(properties(&file)) {
        picture.apply_orientation(orientation);
    }
    Ok(picture.into_rgb8())
}

/// Before 1.18, libheif takes the gain map in a photo from iOS 18 for a fault.
fn explain_old_libheif(error: Error) -> Error {
    if !error.to_string().contains("Too many auxiliary image references") {
        return error;
    }
    anyhow!(
        "this photo needs libheif 1.18 or later, and the installed one is older: install a newer one, \
         or export the photo as JPEG. An iPhone saves JPEG with Settings, Camera, Formats, Most Compatible"
    )
}

/// Whether a HEIC file's own properties turn or mirror it, as a phone's do. Then heif-convert has done
/// that, and the EXIF tag that it copies says the same again. Converters may write only the tag.
fn turns_itself(properties: &[u8]) -> bool {
    properties.windows(4).any(|name| matches!(name, b"irot" | b"imir"))
}

/// The width and height of each picture in a HEIC file. Four bytes of flags come before them.
fn sizes(properties: &[u8]) -> impl Iterator<Item = [u32; 2]> {
    properties.windows(16).filter(|entry| entry.starts_with(b"ispe")).map(|entry| {
        [8, 12]
            .map(|at| u32::from_be_bytes([entry[at], entry[at + 1], entry[at + 2], entry[at + 3]]))
    })
}

/// The box of a HEIC file that lists its pictures' properties.
fn properties(file: &[u8]) -> &[u8] {
    let start = file.windows(8).position(|header| header.ends_with(b"ipco"));
    let whole = |start: usize| {
        file[start..].get(..u32::from_be_bytes(*file[start..].first_chunk()?) as usize)
    };
    start.and_then(whole).unwrap_or_default()
}

/// Writes a picture that `command` has drawn, as a PNG or a JPEG, as the name `path` says.
pub fn write_picture(path: &Path, picture: &RgbImage, command: &'static str) -> Result<()> {
    let format = ImageFormat::from_path(path).ok();
    let format = format
        .filter(|format| matches!(format, ImageFormat::Png | ImageFormat::Jpeg))
        .with_context(|| format!("{}: the name must end in .png or .jpg", path.display()))?;
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format)?;
    kibitz_files::write(path, bytes.into_inner(), Origin::Derived(command))
}
