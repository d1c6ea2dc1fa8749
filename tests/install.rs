//! Builds small consumers outside the checkout against an installed tree. `make test-install`
//! runs these, since they need more tools than the other tests.

#![cfg(all(target_os = "linux", feature = "cli"))]

mod support;

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use support::*;

fn make(arguments: &[&str]) {
    let mut make = Command::new("make");
    // This is `build.target-dir` in Cargo's configuration. No build may be sent there.
    make.env("CARGO_BUILD_TARGET_DIR", "/dev/null/elsewhere");
    succeed(make.args(arguments).current_dir(in_project("")), "");
}

fn shell(folder: &Path, script: &str, input: &str) -> String {
    succeed(
        Command::new("sh").args(["-ec", script]).current_dir(folder).env_remove("LD_LIBRARY_PATH"),
        input,
    )
}

/// `prefix` and `lib` are relative to `folder`.
fn assert_consumers_work(folder: &Path, prefix: &str, lib: &str) {
    for file in [
        "examples/demo.c",
        "examples/poj2676.cpp",
        "tests/consumers/CMakeLists.txt",
        "tests/consumers/solve.py",
        "tests/consumers/other/other.rs",
        "tests/consumers/other/both.c",
    ] {
        std::fs::copy(in_project(file), folder.join(file.rsplit('/').next().unwrap())).unwrap();
    }
    let run = |script: &str, input: &str| {
        let setup = format!(
            "export PKG_CONFIG_PATH=$PWD/{lib}/pkgconfig; cc='cc -Wall -Wextra -Werror demo.c -o demo'"
        );
        shell(folder, &format!("{setup}; {script}"), input)
    };
    let solved = rows(SOLUTION, "");
    for script in [
        &format!("$cc $(pkg-config --cflags --libs gridsolve); LD_LIBRARY_PATH={lib} ./demo"),
        "$cc $(pkg-config --cflags --libs --static gridsolve | sed s/-lgridsolve/-l:libgridsolve.a/); ./demo",
        "$cc -static $(pkg-config --cflags --libs --static gridsolve); ./demo",
        &format!(
            "cmake -B build -DCMAKE_PREFIX_PATH=\"$PWD/{prefix};$PWD/{lib}/cmake\"; cmake --build build; build/static"
        ),
    ] {
        assert!(run(script, "").contains(&solved), "{script}");
    }
    assert_eq!(run("build/shared", &format!("1\n{}", rows(PUZZLE, ""))), solved);
    let bundled =
        "cmake --install build --prefix bundle >&2; LD_LIBRARY_PATH=bundle/lib bundle/bin/shared";
    assert_eq!(run(bundled, &format!("1\n{}", rows(PUZZLE, ""))), solved);
    assert!(run("readelf -d build/shared", "").contains("[libgridsolve.so.0]"));
    assert_eq!(
        run(&format!("python3 solve.py {lib}/libgridsolve.so.0"), PUZZLE),
        format!("0 1 {SOLUTION}\n")
    );
    assert_eq!(run(&format!("{prefix}/bin/gridsolve-sudoku"), PUZZLE), format!("{SOLUTION}\n"));
    let both = format!(
        "rustc --edition=2024 --crate-type=staticlib -O -Clto other.rs
        cc -Wall -Wextra -Werror -I{prefix}/include both.c {lib}/libgridsolve.a libother.a -o both; ./both"
    );
    assert_eq!(run(&both, "1 0"), "OK\n");

    // The archive would win over the system's libraries, and change what the user's own code computes.
    let defined = |file: &str| {
        let script =
            format!("readelf -sW {file} | awk '$5 != \"LOCAL\" && $7 != \"UND\" {{ print $8 }}'");
        let names = run(&script, "");
        BTreeSet::from_iter(
            names.lines().filter_map(|name| name.split('@').next()).map(String::from),
        )
    };
    let ours = defined(&format!("{lib}/libgridsolve.a"));
    let systems = defined("$(cc -print-file-name=libc.so.6) $(cc -print-file-name=libm.so.6)");
    assert!(ours.contains("gridsolve_version") && systems.contains("sqrt"));
    let is_name = |name: &&String| !["", "Name"].contains(&name.as_str());
    assert_eq!(Vec::from_iter(ours.intersection(&systems).filter(is_name)), [""; 0]);
    assert!(!ours.contains("__divdc3"));

    for file in ["LICENSE", "THIRD-PARTY-NOTICES.md"] {
        assert_eq!(read(folder.join(prefix).join("share/doc/gridsolve").join(file)), read(file));
    }
    assert!(folder.join(lib).join("libgridsolve.so").metadata().unwrap().len() < 2_500_000);
    let needed = run(&format!("readelf -d {lib}/libgridsolve.so | grep NEEDED"), "");
    let runtime =
        ["[libc.so", "[libgcc_s.so", "[ld-linux", "[libpthread.so", "[libdl.so", "[libm.so"];
    assert!(needed.lines().all(|line| runtime.iter().any(|name| line.contains(name))), "{needed}");
}

/// Returns the crates that the programs are built from on any of these targets, as the notices list them.
fn crates_for<'a>(targets: impl IntoIterator<Item = &'a str>) -> BTreeSet<String> {
    let mut tree = Command::new(env!("CARGO"));
    tree.args(
        "tree --locked --no-default-features --features=cli -e=normal --prefix=none".split(' '),
    );
    tree.args(targets.into_iter().map(|target| format!("--target={target}")));
    let name_and_version = |line: &str| {
        let (name, rest) = line.split_once(" v")?;
        Some(format!("- {name} {}", rest.split(' ').next()?))
    };
    succeed(tree.current_dir(in_project("")), "").lines().filter_map(name_and_version).collect()
}

#[test]
#[ignore = "downloads the crates of other systems"]
fn the_notices_cover_the_linked_crates_and_name_only_locked_ones() {
    let notices = read("THIRD-PARTY-NOTICES.md");
    let outside_licence_texts = notices.split("```").step_by(2).flat_map(str::lines);
    let listed = outside_licence_texts.filter(|line| line.starts_with("- ")).map(String::from);
    let listed = BTreeSet::from_iter(listed);

    let settings = read("packaging/about.toml");
    let targets = settings.lines().find(|line| line.starts_with("targets")).unwrap();
    let linked = crates_for(targets.split('"').skip(1).step_by(2));
    let missing = Vec::from_iter(linked.difference(&listed));
    assert!(!linked.is_empty() && missing.is_empty(), "run `make notices` to add {missing:?}");

    // The notices may list more crates than are linked. cargo-about mixes the targets, so it also follows
    // the Windows dependencies of a crate that is linked only on Unix.
    let locked = crates_for(["all"]);
    let stale = Vec::from_iter(listed.difference(&locked));
    assert!(stale.is_empty(), "run `make notices` to remove {stale:?}");
}

#[test]
fn cargo_accepts_the_project_below_another_workspace() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"echo '[workspace]' >Cargo.toml; mkdir vendored; cd vendored
        cp "$1/Cargo.toml" .; ln -s "$1/src" "$1/benches" .
        "$2" metadata --no-deps --format-version 1"#;
    let mut shell = Command::new("sh");
    shell.args(["-ec", script, "-"]).arg(in_project("")).arg(env!("CARGO"));
    assert!(succeed(shell.current_dir(&folder), "").contains(r#""name":"gridsolve""#));
}

/// One test, because the steps share a build.
#[test]
#[ignore = "needs pkg-config, CMake and Python"]
fn installed_staged_and_unpacked_trees_serve_consumers() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().display();
    let (prefix, libdir) = (&format!("PREFIX={root}/usr"), &format!("LIBDIR={root}/usr/lib/arch"));
    make(&["install", prefix, libdir]);
    assert_consumers_work(folder.path(), "usr", "usr/lib/arch");
    let manual = shell(folder.path(), "cat usr/share/man/man1/gridsolve-parity.1", "");
    assert!(manual.contains(".TH gridsolve-parity"));
    make(&["uninstall", prefix, libdir]);
    assert_eq!(shell(folder.path(), "find usr ! -type d", ""), "");

    let odd = r#"R&D's "own" #1|x"#;
    make(&["install", &format!("PREFIX={root}/{odd}//")]);
    let script = r#"export PKG_CONFIG_PATH="$1/lib/pkgconfig"
        eval "cc demo.c -o demo $(pkg-config --cflags --libs gridsolve)"; LD_LIBRARY_PATH="$1/lib" ./demo
        mv "$1" "moved tree"; cmake -B moved -DCMAKE_PREFIX_PATH="$PWD/moved tree"; cmake --build moved -t static"#;
    succeed(Command::new("sh").args(["-ec", script, "-", odd]).current_dir(&folder), "");

    make(&["install", "PREFIX=/opt/x/", &format!("DESTDIR={root}/stage")]);
    assert!(
        shell(folder.path(), "cat stage/opt/x/lib/pkgconfig/gridsolve.pc", "")
            .starts_with("prefix=/opt/x\n")
    );

    let elsewhere = tempfile::tempdir().unwrap();
    make(&["dist"]);
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap().display();
    let version = env!("CARGO_PKG_VERSION");
    shell(
        elsewhere.path(),
        &format!("tar -xzf '{target}'/gridsolve-{version}-*.tar.gz; mv gridsolve-* moved"),
        "",
    );
    assert_consumers_work(elsewhere.path(), "moved", "moved/lib");
}

/// One test, because the steps share a build.
#[test]
#[ignore = "needs pkg-config, CMake and Python"]
fn cmake_builds_installs_and_serves_as_a_subdirectory() {
    let (folder, source) = (tempfile::tempdir().unwrap(), in_project(""));
    let source = source.display();
    // CMake builds the programs just as `make` does, so the two share one compilation.
    let release = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("release");
    std::fs::create_dir_all(&release).unwrap();
    std::fs::create_dir_all(folder.path().join("top/cargo")).unwrap();
    std::os::unix::fs::symlink(release, folder.path().join("top/cargo/release")).unwrap();
    let install = format!(
        "cmake -S '{source}' -B top -DCMAKE_INSTALL_LIBDIR=lib/arch; cmake --build top --parallel 2; cmake --install top --prefix \"$PWD/usr\""
    );
    shell(folder.path(), &install, "");
    assert_consumers_work(folder.path(), "usr", "usr/lib/arch");
    let inside = format!(
        "cmake -B inner -DGRIDSOLVE_SOURCE='{source}'; mv top/cargo inner/gridsolve
        cmake --build inner >&2; inner/shared; inner/static"
    );
    let printed = shell(folder.path(), &inside, &format!("1\n{}", rows(PUZZLE, "")));
    assert_eq!(printed.matches(&rows(SOLUTION, "")).count(), 2);
}
