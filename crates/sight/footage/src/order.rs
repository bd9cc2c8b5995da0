//! Puts photos and videos in the order in which they were taken.

use std::cmp::Ordering;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use exif::{In, Tag, Value};

/// Time zones are whole numbers of half hours apart, but for a few.
const ZONE_STEP: f64 = 1800.0;

/// What decides the order of a folder's files.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Order {
    /// When they were taken. Names decide among equals, and for files that do not say.
    #[default]
    Time,
    /// The numbers in their names alone.
    Name,
}

/// When a picture was taken.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Taken {
    /// Since 1970, by the clock that its file goes by.
    seconds: f64,
    /// How many seconds that clock is ahead of UTC, if the file says.
    zone: Option<f64>,
}

impl Taken {
    /// From text such as `2024-05-01T18:30:00.25Z`. A clock that was never set gives none.
    pub fn at_utc(text: &str) -> Option<Self> {
        let since = humantime::parse_rfc3339_weak(text).ok()?.duration_since(UNIX_EPOCH).ok()?;
        (!since.is_zero()).then_some(Self { seconds: since.as_secs_f64(), zone: Some(0.0) })
    }

    /// From a photo's EXIF data.
    pub fn of_photo(path: &Path) -> Option<Self> {
        let mut file = BufReader::new(File::open(path).ok()?);
        let exif = exif::Reader::new().continue_on_error(true).read_from_container(&mut file);
        let exif = exif.or_else(|error| error.distill_partial_result(drop)).ok()?;
        let text = |tag| match &exif.get_field(tag, In::PRIMARY)?.value {
            Value::Ascii(lines) => lines.first().cloned(),
            _ => None,
        };
        let shutter = text(Tag::DateTimeOriginal).or_else(|| text(Tag::DateTimeDigitized))?;
        let mut time = exif::DateTime::from_ascii(&shutter).ok()?;
        // Both are optional, and a faulty one leaves the time as it is.
        let _ = text(Tag::SubSecTimeOriginal).map(|digits| time.parse_subsec(&digits));
        let _ = text(Tag::OffsetTimeOriginal).map(|zone| time.parse_offset(&zone));
        let fraction = f64::from(time.nanosecond.unwrap_or(0)) * 1e-9;
        let seconds = Self::at_utc(&time.to_string())?.seconds + fraction;
        Some(Self { seconds, zone: time.offset.map(|minutes| 60.0 * f64::from(minutes)) })
    }
}

/// By the numbers in their names, so that 9 comes before 10, and `game.mp4` before `game (2).mp4`.
pub(crate) fn by_name(a: &Path, b: &Path) -> Ordering {
    // An iPhone saves an edited IMG_1004 as IMG_E1004.
    let key = |path: &Path| {
        path.with_extension("").to_string_lossy().to_lowercase().replace("img_e", "img_")
    };
    alphanumeric_sort::compare_str(key(a), key(b)).then_with(|| a.cmp(b))
}

/// Whether the order of `paths` may be a shell's, which made them from a pattern, and no person's.
pub(crate) fn is_as_a_shell_sorts(paths: &[PathBuf]) -> bool {
    let text = |path: &PathBuf| path.to_string_lossy().into_owned();
    let lowercase = |path: &PathBuf| text(path).to_lowercase();
    let letters =
        |path: &PathBuf| lowercase(path).replace(|sign: char| !sign.is_alphanumeric(), "");
    paths.is_sorted_by_key(text)
        || paths.is_sorted_by_key(lowercase)
        || paths.is_sorted_by_key(letters)
}

/// Puts things that are in the order of their names into that of their times. One that has no time
/// stays behind the one that it follows.
pub(crate) fn by_time<T>(things: Vec<(T, Option<Taken>)>) -> Vec<T> {
    let known = Vec::from_iter(things.iter().filter_map(|(_, taken)| *taken));
    let (usual_zone, mut time) = (usual_zone(&known), f64::NEG_INFINITY);
    let mut timed = Vec::new();
    for (thing, taken) in things {
        if let Some(Taken { seconds, zone }) = taken {
            time = seconds - zone.unwrap_or(usual_zone);
        }
        timed.push((thing, time));
    }
    timed.sort_by(|a, b| a.1.total_cmp(&b.1));
    timed.into_iter().map(|(thing, _)| thing).collect()
}

/// The zone of the photos that do not say theirs: that which puts one of them nearest to a neighbour
/// whose zone is known.
fn usual_zone(times: &[Taken]) -> f64 {
    let mut gaps = Vec::new();
    for pair in times.windows(2) {
        for (known, unknown) in [(pair[0], pair[1]), (pair[1], pair[0])] {
            if let (Some(zone), None) = (known.zone, unknown.zone) {
                gaps.push(unknown.seconds - (known.seconds - zone));
            }
        }
    }
    let rounded = |gap: f64| (gap / ZONE_STEP).round() * ZONE_STEP;
    let miss = |gap: f64| (gap - rounded(gap)).abs();
    gaps.into_iter().min_by(|a, b| miss(*a).total_cmp(&miss(*b))).map_or(0.0, rounded)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(time: &str, zone_hours: Option<f64>) -> Option<Taken> {
        let taken = Taken::at_utc(&format!("2024-10-27T{time}:00Z"))?;
        Some(Taken { zone: zone_hours.map(|hours| 3600.0 * hours), ..taken })
    }

    fn order(times: &[Option<Taken>]) -> Vec<usize> {
        by_time(times.iter().copied().enumerate().collect())
    }

    #[test]
    fn a_file_with_no_time_stays_behind_its_neighbour() {
        assert_eq!(order(&[at("10:05", None), None, at("10:00", None), None]), [2, 3, 0, 1]);
        assert_eq!(order(&[None, None, None]), [0, 1, 2]);
    }

    #[test]
    fn the_end_of_summer_time_changes_nothing() {
        assert_eq!(order(&[at("02:01", Some(1.0)), at("02:59", Some(2.0))]), [1, 0]);
    }

    #[test]
    fn a_video_in_utc_stays_between_photos_in_local_time() {
        assert_eq!(
            order(&[at("19:00", None), at("10:02", Some(0.0)), at("19:06", None)]),
            [0, 1, 2]
        );
    }

    #[test]
    fn an_edited_photo_is_named_as_its_original() {
        let mut names = ["IMG_1005.JPG", "IMG_E1004.JPG", "IMG_1003.JPG"].map(Path::new);
        names.sort_by(|a, b| by_name(a, b));
        assert_eq!(names[1], Path::new("IMG_E1004.JPG"));
    }
}
