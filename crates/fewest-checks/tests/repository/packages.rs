//! What each crate needs in order to stand alone as a package. `.ci/packages` builds the packages.
//!
//! Shared files are copied into the crates, because Git on Windows makes no symbolic links by default.

use std::path::PathBuf;

use crate::{children, path, read};

/// The folders of the crates that are published.
fn published_crates() -> Vec<PathBuf> {
    let is_published =
        |folder: &PathBuf| !read(&folder.join("Cargo.toml")).contains("publish = false");
    children(&path("crates")).into_iter().filter(is_published).collect()
}

#[test]
fn every_published_crate_has_the_licences_a_readme_and_metadata() {
    for folder in published_crates() {
        let name = folder.display();
        for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
            assert!(read(&folder.join(licence)) == read(&path(licence)), "{name}: {licence}");
        }
        assert!(folder.join("README.md").exists(), "{name} has no README");
        let manifest = read(&folder.join("Cargo.toml"));
        for key in ["description", "keywords", "categories", "license", "rust-version"] {
            assert!(manifest.lines().any(|line| line.starts_with(key)), "{name} has no {key}");
        }
    }
}

#[test]
fn the_copies_of_the_examples_are_up_to_date() {
    let folders = published_crates().into_iter().map(|folder| folder.join("tests/examples"));
    let copies: Vec<_> = folders.filter(|it| it.exists()).flat_map(|it| children(&it)).collect();
    assert!(!copies.is_empty());
    for copy in copies {
        let original = path("examples").join(copy.file_name().unwrap());
        assert_eq!(read(&copy), read(&original), "{}", copy.display());
    }
}

/// The lines of the tables `[profile.release]` and `[profile.release.…]`, without comments.
fn release_profile(toml: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut is_in_profile = false;
    for line in toml.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if line.starts_with('[') {
            is_in_profile = line.starts_with("[profile.release");
        }
        if is_in_profile {
            lines.push(line);
        }
    }
    lines
}

#[test]
fn the_package_of_the_command_has_the_release_profile_of_the_workspace() {
    let workspace = read(&path("Cargo.toml"));
    let package = read(&path("crates/fewest-cli/.cargo/config.toml"));
    assert!(release_profile(&workspace).contains(&"lto = true"));
    assert_eq!(release_profile(&package), release_profile(&workspace));
}
