//! Builds small consumers outside the checkout against an installed tree. `make test-install`
//! runs these, since they need more tools than the other tests.

#![cfg(all(target_os = "linux", feature = "cli"))]

mod support;

use std::path::Path;
use std::process::Command;
use support::*;

fn make(arguments: &[&str]) {
    succeed(Command::new("make").args(arguments).current_dir(in_project("")), "");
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

    assert!(folder.join(lib).join("libgridsolve.so").metadata().unwrap().len() < 2_500_000);
    let needed = run(&format!("readelf -d {lib}/libgridsolve.so | grep NEEDED"), "");
    let runtime =
        ["[libc.so", "[libgcc_s.so", "[ld-linux", "[libpthread.so", "[libdl.so", "[libm.so"];
    assert!(needed.lines().all(|line| runtime.iter().any(|name| line.contains(name))), "{needed}");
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
