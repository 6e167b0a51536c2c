//! Fewest's folders in the user's cache folder.

use std::path::PathBuf;

use fewest::PdbCache;

/// The folder for one kind of file, if the user has a cache folder. Windows and macOS have no
/// variable like `XDG_CACHE_HOME`, so `FEWEST_CACHE_DIR` moves the cache on every system.
pub fn folder(kind: &str) -> Option<PathBuf> {
    let root = match std::env::var_os("FEWEST_CACHE_DIR") {
        Some(folder) if !folder.is_empty() => PathBuf::from(folder),
        _ => dirs::cache_dir()?.join("fewest"),
    };
    Some(root.join(kind))
}

/// The cache of pattern databases.
pub fn tables() -> Option<PdbCache> {
    folder("tables").map(PdbCache::new)
}
