//! The user's cache folder.

use std::path::PathBuf;

use fewest::Cache;

/// Our folder there for one kind of thing, if the user has a cache.
pub fn folder(kind: &str) -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("fewest").join(kind))
}

pub fn tables() -> Option<Cache> {
    folder("tables").map(Cache::new)
}
