//! Fewest's folders in the user's cache folder.

use std::path::PathBuf;

use fewest::PdbCache;

/// The folder for one kind of file, if the user has a cache folder.
pub fn folder(kind: &str) -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("fewest").join(kind))
}

/// The cache of pattern databases.
pub fn tables() -> Option<PdbCache> {
    folder("tables").map(PdbCache::new)
}
