//! Generates the C header into `OUT_DIR`. A test compares it with `include/gridsolve.h`.

use std::env::var;
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/ffi");
    println!("cargo::rerun-if-changed=cbindgen.toml");
    // Tests that compile C need these, and Cargo tells only build scripts.
    println!("cargo::rustc-env=BUILD_TARGET={}", var("TARGET")?);
    println!("cargo::rustc-env=BUILD_HOST={}", var("HOST")?);
    #[cfg(feature = "header")]
    generate_header()?;
    Ok(())
}

#[cfg(feature = "header")]
fn generate_header() -> Result<(), Box<dyn Error>> {
    let mut config = cbindgen::Config::from_file("cbindgen.toml")?;
    let mut prelude = format!("\n#define GRIDSOLVE_VERSION \"{}\"\n", var("CARGO_PKG_VERSION")?);
    for part in ["MAJOR", "MINOR", "PATCH"] {
        let number = var(format!("CARGO_PKG_VERSION_{part}"))?;
        prelude += &format!("#define GRIDSOLVE_VERSION_{part} {number}\n");
    }
    config.after_includes = Some(prelude + &config.after_includes.unwrap_or_default());

    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src("src/ffi/mod.rs")
        .generate()?
        .write(&mut header);
    Ok(std::fs::write(var("OUT_DIR")? + "/gridsolve.h", header)?)
}
