//! ROS's camera_info YAML.

use kibitz_files::without_bom;
use serde::Deserialize;

use crate::Lens;

/// A real file has under 1,000. The time to parse nested YAML grows as the square of its length.
const MAX_BYTES: usize = 8 << 10;

#[derive(Deserialize)]
struct CameraInfo {
    image_width: u32,
    image_height: u32,
    camera_matrix: Matrix,
    distortion_model: Option<String>,
    distortion_coefficients: Matrix,
}

#[derive(Deserialize)]
struct Matrix {
    data: Vec<f64>,
}

impl Lens {
    /// The lens in a camera_info file, or what is wrong with the file.
    pub fn from_yaml(text: &str) -> Result<Self, String> {
        if text.len() > MAX_BYTES {
            return Err(format!("too long: the limit is {} KiB", MAX_BYTES >> 10));
        }
        let info: CameraInfo =
            serde_norway::from_str(without_bom(text)).map_err(|e| e.to_string())?;
        if let Some(model) = info.distortion_model.filter(|model| model != "plumb_bob") {
            return Err(format!("the distortion model is {model}, and must be plumb_bob"));
        }
        let size = [info.image_width, info.image_height];
        Self::from_ros(size, &info.camera_matrix.data, &info.distortion_coefficients.data)
            .ok_or_else(|| "its matrices are not those of a calibrated camera".to_owned())
    }

    /// The camera_info file of the camera called `name`.
    pub fn to_yaml(&self, name: &str) -> String {
        let matrix = |key: &str, rows: usize, data: &[f64]| {
            let numbers =
                Vec::from_iter(data.iter().map(|number| format!("{number:.6}"))).join(", ");
            format!("{key}:\n  rows: {rows}\n  cols: {}\n  data: [{numbers}]\n", data.len() / rows)
        };
        let [width, height] = self.size;
        [
            format!("image_width: {width}\nimage_height: {height}\ncamera_name: {name}\n"),
            matrix("camera_matrix", 3, &self.camera_matrix()),
            "distortion_model: plumb_bob\n".to_owned(),
            matrix("distortion_coefficients", 1, &self.distortion),
            matrix("rectification_matrix", 3, &[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0]),
            matrix("projection_matrix", 3, &self.projection_matrix()),
        ]
        .concat()
    }
}
