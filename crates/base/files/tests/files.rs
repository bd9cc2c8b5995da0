//! What is replaced and what is kept. A file that is moved into place stands for an earlier process's.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use kibitz_files::{Draft, Origin, adopt, private_temp_dir, write, write_set};

const LEARN: Origin = Origin::Derived("learn");

/// Each file's name and text, as in `a.txt=one b.txt=two`.
fn listing(folder: &Path) -> String {
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let texts = BTreeMap::from_iter(files.filter(|file| file.is_file()).map(|file| {
        (file.file_name().unwrap().display().to_string(), fs::read_to_string(file).unwrap())
    }));
    Vec::from_iter(texts.iter().map(|(name, text)| format!("{name}={text}"))).join(" ")
}

fn from_an_earlier_process(path: &Path, text: &str, origin: Origin) {
    let elsewhere = path.with_extension("elsewhere");
    write(&elsewhere, text, origin).unwrap();
    fs::rename(elsewhere, path).unwrap();
}

#[test]
fn only_a_commands_own_unedited_output_is_replaced() {
    let (replaced, kept) = ("a.txt=new", "a-earlier-1.txt=old a.txt=new");
    let edit: fn(&Path) = |path| fs::write(path, "odd").unwrap();
    let protect: fn(&Path) =
        |path| fs::set_permissions(path, Permissions::from_mode(0o444)).unwrap();
    let leave: fn(&Path) = |_| {};
    for (earlier, meanwhile, now, expected) in [
        (LEARN, leave, LEARN, replaced),
        (LEARN, edit, LEARN, "a-earlier-1.txt=odd a.txt=new"),
        (LEARN, protect, LEARN, kept),
        (Origin::Derived("selfplay"), leave, LEARN, kept),
        (Origin::Recorded, leave, LEARN, kept),
        (Origin::Recorded, leave, Origin::Recorded, kept),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.txt");
        from_an_earlier_process(&path, "old", earlier);
        meanwhile(&path);
        write(&path, "new", now).unwrap();
        assert_eq!(listing(folder.path()), expected, "{earlier:?}, then {now:?}");
    }
}

#[test]
fn a_record_may_grow_and_its_own_process_may_revise_it_until_someone_edits_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("log");
    fs::write(&path, "a").unwrap();
    for text in ["ab", "ac", "x"] {
        write(&path, text, Origin::Recorded).unwrap();
        assert_eq!(listing(folder.path()), format!("log={text}"));
    }
    for edit in ["first", "second"] {
        fs::write(&path, edit).unwrap();
        write(&path, "y", Origin::Recorded).unwrap();
    }
    assert_eq!(listing(folder.path()), "log=y log-earlier-1=first log-earlier-2=second");
    fs::write(&path, "read").unwrap();
    adopt(&path, "read");
    write(&path, "z", Origin::Recorded).unwrap();
    assert!(!folder.path().join("log-earlier-3").exists());
}

#[test]
fn files_that_belong_together_are_kept_together() {
    let folder = tempfile::tempdir().unwrap();
    write_set(folder.path(), [("a", "1"), ("b", "1")], LEARN).unwrap();
    fs::write(folder.path().join("b"), "edited").unwrap();
    write_set(folder.path(), [("a", "2"), ("b", "2")], LEARN).unwrap();
    assert_eq!(listing(folder.path()), "a=2 b=2");
    assert_eq!(listing(&folder.path().join("earlier-1")), "a=1 b=edited");
}

#[test]
fn a_link_stays_a_link_and_an_unfinished_draft_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [real, link] = ["real", "link"].map(|name| folder.path().join(name));
    fs::write(&real, "old").unwrap();
    symlink(&real, &link).unwrap();
    Draft::new(&link).unwrap().write_all(b"half").unwrap();
    assert_eq!(listing(folder.path()), "link=old real=old");
    write(&link, "new", LEARN).unwrap();
    assert!(link.is_symlink());
    assert_eq!(listing(folder.path()), "link=new real=new real-earlier-1=old");
}

#[test]
fn no_other_user_can_open_a_temporary_folder() {
    let folder = private_temp_dir().unwrap();
    assert_eq!(fs::metadata(&folder).unwrap().permissions().mode() & 0o077, 0);
}
