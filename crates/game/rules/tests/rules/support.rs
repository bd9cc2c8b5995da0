use std::fs;

/// The name and the text of each built-in game.
pub fn built_in() -> Vec<(String, String)> {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../config/games"));
    let paths = files.unwrap().map(|entry| entry.unwrap().path());
    let rules = paths.filter(|path| path.extension().unwrap() == "rules");
    rules.map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap())).collect()
}
