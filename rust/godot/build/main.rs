//! Writes the editor's help, and keeps the library mapped after `dlclose` on Linux and Android.
//!
//! Each fresh load takes a `pthread` key that is never given back, and the engine aborts when about a thousand are gone.
//! Staying mapped rules out Godot's hot reload of new code, which `attune.gdextension` does not ask for: a world would
//! not survive it. A debug build of gdext can start only once in a process, so only a release build can be loaded again.

mod help;

fn main() -> help::Result {
    println!("cargo::rerun-if-changed=src");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux" || os == "android") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-z,nodelete");
    }
    help::write()
}
