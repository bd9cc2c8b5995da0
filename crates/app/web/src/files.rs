//! The page's own files, built into the binary.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

macro_rules! files {
    ($kind:literal: $($name:literal),*) => {
        &[$(($name, $kind, include_str!(concat!("../../../../page/src/", $name)))),*]
    };
}

/// Each file's name, kind and text.
const FILES: [&[(&str, &str, &str)]; 4] = [
    files!("text/html; charset=utf-8": "index.html"),
    files!("text/css; charset=utf-8": "board.css", "style.css"),
    files!("image/svg+xml": "icon.svg"),
    files!("text/javascript; charset=utf-8": "advice.js", "arranging.js", "board.js", "choices.js", "dom.js", "layout.js", "lesson.js", "main.js",
        "match.js", "mending.js", "opening.js", "piece.js", "play.js", "pointing.js",
        "questions.js", "record.js", "rules.js",
        "scene.js", "server.js", "setting.js", "sheet.js", "showing.js", "stages.js", "teach.js", "turn.js",
        "uploading.js", "watch.js"),
];

pub fn routes(root: &str) -> Router {
    FILES.concat().into_iter().fold(Router::new(), |routes, (name, kind, text)| {
        let path = format!("{root}{}", name.trim_end_matches("index.html"));
        routes.route(&path, get(async move || ([(CONTENT_TYPE, kind)], text)))
    })
}
