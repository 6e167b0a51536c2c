//! The top-level modules of each crate in the workspace do not import each other in a circle.
//!
//! The crate root counts as importing every module, so a module must import a thing from where it
//! is defined. Deprecated aliases, in `compat`, are left out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::children;

const ROOT: &str = "the crate root";

/// For each top-level module, those that it imports from.
type Imports = BTreeMap<String, BTreeSet<String>>;

fn stem(path: &Path) -> String {
    path.file_stem().unwrap().to_string_lossy().into()
}

/// The code of a file, or of all the files in a folder, without comments and unit tests. `depth` is
/// the number of modules from the crate root down to `path`, and so the number of `super`s that
/// lead back there, which are rewritten as `crate`.
fn code(path: &Path, depth: usize) -> String {
    if path.is_dir() {
        let code_of = |child: &PathBuf| code(child, depth + usize::from(stem(child) != "mod"));
        return children(path).iter().map(code_of).collect();
    }
    if path.extension().is_none_or(|extension| extension != "rs") || stem(path) == "tests" {
        return String::new();
    }
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().take_while(|line| !line.starts_with("mod tests {"));
    let code: Vec<_> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
    code.join("\n").replace(&"super::".repeat(depth), "crate::")
}

/// The first name of each path that begins with `crate::`, including those in `crate::{a, b::c}`.
fn imported_names(code: &str) -> Vec<&str> {
    fn first_word(text: &str) -> &str {
        text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    }
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        names.push(first_word(path));
        let mut open_braces = 0;
        for (at, character) in path.char_indices() {
            open_braces += i32::from(character == '{') - i32::from(character == '}');
            match (open_braces, character) {
                (0, _) => break,
                (1, '{' | ',') => names.push(first_word(&path[at + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

fn imports(source: &Path) -> Imports {
    let mut code_of = BTreeMap::<_, String>::new();
    for path in children(source) {
        if !["lib", "main", "bin", "compat"].contains(&stem(&path).as_str()) {
            *code_of.entry(stem(&path)).or_default() += &code(&path, 1);
        }
    }
    let mut imports = Imports::from([(ROOT.into(), code_of.keys().cloned().collect())]);
    for (module, code) in &code_of {
        let names = imported_names(code).into_iter();
        let others = names.filter(|name| name != module && *name != "compat");
        let owner = |name| if code_of.contains_key(name) { name } else { ROOT };
        imports.insert(module.clone(), others.map(owner).map(String::from).collect());
    }
    imports
}

/// What is left after removing, again and again, the modules that import none of the others.
fn in_circles(mut imports: Imports) -> Imports {
    while let Some((leaf, _)) = imports.iter().find(|(_, imported)| imported.is_empty()) {
        let leaf = leaf.clone();
        imports.remove(&leaf);
        for imported in imports.values_mut() {
            imported.remove(&leaf);
        }
    }
    imports
}

#[test]
fn no_crate_has_a_circle_of_imports() {
    for folder in children(&crate::path("crates")) {
        if folder.join("src").is_dir() {
            let circles = in_circles(imports(&folder.join("src")));
            assert!(circles.is_empty(), "{} has a circle among {circles:#?}", stem(&folder));
        }
    }
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    let has_circle = |code: &str| {
        let source = tempfile::tempdir().unwrap();
        fs::create_dir(source.path().join("b")).unwrap();
        fs::write(source.path().join("a.rs"), "use crate::b::B;").unwrap();
        fs::write(source.path().join("b/inner.rs"), code).unwrap();
        !in_circles(imports(source.path())).is_empty()
    };
    assert!(has_circle("use crate::{b::{B, C}, a::A};"));
    assert!(has_circle("use super::super::a::A;"));
    assert!(has_circle("use crate::Reexported;"));
    assert!(!has_circle("use super::B; use crate::b::{a, C};\n// See crate::a."));
}
