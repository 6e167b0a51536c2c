//! Fewest's web page, and the server behind it. `fewest serve` and `fewest solve --html` call this
//! crate. Its HTTP API is stable, but other programs should not rely on its Rust interface.
//!
//! The page is in `page/` and is compiled in. It knows no rules: the server tells it what to draw
//! and which moves are legal.

mod api;
mod assets;
mod error;
mod server;
mod timeline;

pub use api::queue::SearchQueue;
pub use assets::export;
pub use server::serve;
