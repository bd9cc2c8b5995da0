//! The Debian package.

use crate::support::{KIBITZ, Scratch, fixture, stdout};

#[test]
fn the_package_declares_its_libraries_and_holds_a_binary_that_runs_and_completes() {
    let scratch = Scratch::new();
    let run = |line: &str| {
        stdout(scratch.shell(line).args([&fixture("../deb/build"), KIBITZ]).output().unwrap())
    };
    run("\"$0\" \"$1\" . && dpkg-deb --extract kibitz_*.deb root");
    let depends = run("dpkg-deb --field kibitz_*.deb Depends");
    assert!(
        ["libc6", "libopencv-calib3d", "libsqlite3"].iter().all(|name| depends.contains(name)),
        "{depends}"
    );
    assert_eq!(
        run("root/usr/bin/kibitz --version"),
        concat!("kibitz ", env!("CARGO_PKG_VERSION"), "\n")
    );
    run("root/usr/bin/kibitz credentials keys --host localhost && test -d keys/wannabe");
    let completed = run("source root/usr/share/bash-completion/completions/kibitz
        COMP_WORDS=(kibitz transcribe --ko) COMP_CWORD=2; _kibitz kibitz --ko transcribe; echo $COMPREPLY");
    assert_eq!(completed, "--komi\n");
}
