//! Keeps the shared library mapped after `dlclose` on Linux and Android.
//!
//! Rust's threads take a `pthread` key that is never given back. A process has about a thousand, and a library that was
//! mapped afresh each time would abort its host on running out.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux" || os == "android") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-z,nodelete");
    }
}
