//! Generates the C header into `OUT_DIR`. A test compares it with `include/gridsolve.h`.

#[cfg(feature = "header")]
#[path = "packaging/header.rs"]
mod header;

use std::env::var;
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/ffi");
    println!("cargo::rerun-if-changed=cbindgen.toml");
    // Tests that compile C need these, and Cargo tells only build scripts.
    println!("cargo::rustc-env=BUILD_TARGET={}", var("TARGET")?);
    println!("cargo::rustc-env=BUILD_HOST={}", var("HOST")?);
    #[cfg(feature = "header")]
    std::fs::write(var("OUT_DIR")? + "/gridsolve.h", header::generate()?)?;
    Ok(())
}
