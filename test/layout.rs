//! The crates depend on each other as the architecture says.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use walkdir::WalkDir;

use crate::support::{fixture, stdout};

struct Crate {
    /// From the repository's root.
    folder: PathBuf,
    /// What it needs to be built, without tests and without its optional features.
    dependencies: Vec<String>,
    targets: Vec<Value>,
}

fn crates() -> BTreeMap<String, Crate> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["metadata", "--no-deps", "--offline", "--format-version=1"])
        .current_dir(fixture(".."));
    let metadata: Value = serde_json::from_str(&stdout(cargo.output().unwrap())).unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let mut crates = BTreeMap::new();
    for package in metadata["packages"].as_array().unwrap() {
        let manifest = PathBuf::from(text(&package["manifest_path"]));
        let folder =
            manifest.parent().unwrap().strip_prefix(text(&metadata["workspace_root"])).unwrap();
        let all = package["dependencies"].as_array().unwrap().iter();
        let needed = all.filter(|one| one["kind"].is_null() && one["optional"] == false);
        let dependencies = needed.map(|one| text(&one["name"])).collect();
        let targets = package["targets"].as_array().unwrap().clone();
        crates
            .insert(text(&package["name"]), Crate { folder: folder.into(), dependencies, targets });
    }
    crates
}

/// Our crates that `name` needs, directly or not, and the libraries that those name.
fn reach(crates: &BTreeMap<String, Crate>, name: &str) -> BTreeSet<String> {
    let direct = crates.get(name).map_or(&[][..], |own| &own.dependencies);
    direct.iter().flat_map(|next| reach(crates, next)).chain(direct.iter().cloned()).collect()
}

#[test]
fn arrows_run_down_only() {
    let crates = crates();
    let groups =
        ["crates/base", "crates/game", "crates/sight", "crates/robot", "crates/app", "test"];
    // The nodes are a part of the robot.
    let level =
        |folder: &Path| groups.iter().position(|group| folder.starts_with(group)).unwrap_or(3);
    for (name, own) in &crates {
        for other in own.dependencies.iter().filter_map(|other| crates.get(other)) {
            assert!(level(&other.folder) <= level(&own.folder), "{name} needs {:?}", other.folder);
        }
    }
}

#[test]
fn each_part_does_without_what_it_should() {
    let crates = crates();
    let check = |name: &str, barred: &[&str]| {
        let reached = reach(&crates, name);
        assert!(crates.contains_key(name));
        assert_eq!(barred.iter().find(|one| reached.contains(**one)), None, "{name}");
    };
    check("kibitz", &["opencv", "zenoh", "rusqlite", "kibitz-nodes"]);
    check("kibitz-handling", &["kibitz-sim", "kibitz-rules"]);
    for name in
        "footage reader recorder studio table motion vision guard drivers sim bus".split(' ')
    {
        check(&format!("kibitz-{name}"), &["kibitz-rules"]);
    }
    assert!(reach(&crates, "kibitz-ros").is_superset(&["opencv".into(), "zenoh".into()].into()));
}

#[test]
fn a_crate_has_one_binary_of_integration_tests_and_leaves_no_unit_test_out() {
    for (name, own) in crates() {
        let of_kind = |kind| own.targets.iter().filter(move |target| target["kind"][0] == kind);
        assert!(of_kind("test").count() <= 1, "{name}");
        let files = WalkDir::new(Path::new(&fixture("..")).join(&own.folder).join("src"));
        let mut texts =
            files.into_iter().filter_map(|file| fs::read_to_string(file.unwrap().path()).ok());
        let has_unit_tests = texts.any(|text| text.contains("#[test]"));
        assert_eq!(
            of_kind("lib").any(|lib| lib["test"] == true),
            has_unit_tests,
            "{name}: [lib] test"
        );
    }
}

#[test]
fn the_architecture_names_every_crate() {
    let text = fs::read_to_string(fixture("../docs/architecture.md")).unwrap();
    let named = text.split("| `crates/").skip(1).filter_map(|rest| rest.split('`').next());
    let there = crates()
        .into_values()
        .filter_map(|own| Some(own.folder.strip_prefix("crates").ok()?.to_owned()));
    assert_eq!(BTreeSet::from_iter(named.map(PathBuf::from)), there.collect());
}
