//! The settings of a family of puzzles, from which the front ends make their options.

use std::collections::BTreeMap;

use super::Family;
use crate::text::quoted;

/// One choice that a puzzle offers.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// Its name, as an option and as a line in a file.
    pub name: &'static str,
    /// What kind of value it takes, such as `NAME`; none for a switch.
    pub value: Option<&'static str>,
    /// What it chooses, as a phrase.
    pub help: &'static str,
    /// Whether it applies to reading a file.
    pub is_for_files: bool,
    /// Whether it applies to making a position.
    pub is_for_new_positions: bool,
    pub(crate) check: fn(&str) -> Result<(), String>,
    /// Whether a title or a row of a file may well begin with its name.
    is_common_word: bool,
}

impl Setting {
    pub(crate) const fn new(
        name: &'static str,
        value: &'static str,
        help: &'static str,
        check: fn(&str) -> Result<(), String>,
    ) -> Self {
        Self {
            name,
            value: Some(value),
            help,
            is_for_files: true,
            is_for_new_positions: true,
            check,
            is_common_word: false,
        }
    }

    /// A setting that says how a file is written. A line that begins with its name, but does not go
    /// on with a value for it, is a title or a row.
    pub(crate) const fn notation(
        name: &'static str,
        value: &'static str,
        help: &'static str,
        check: fn(&str) -> Result<(), String>,
    ) -> Self {
        let setting = Self::new(name, value, help, check);
        Self { is_for_new_positions: false, is_common_word: true, ..setting }
    }

    /// A switch that says how a file is written.
    pub(crate) const fn switch(name: &'static str, help: &'static str) -> Self {
        Self { value: None, ..Self::notation(name, "", help, |_| Ok(())) }
    }

    /// A switch that changes the rules. In a file, `no` after its name turns it off again.
    pub(crate) const fn rule_switch(name: &'static str, help: &'static str) -> Self {
        let setting = Self::new(name, "", help, |value| parse_switch(value).map(drop));
        Self { value: None, is_for_new_positions: false, ..setting }
    }

    /// Whether a line of a file sets this. A misspelt name is an error, because taking the line for
    /// a title would solve another puzzle than the one that was meant.
    pub(crate) fn is_set_by(&self, keyword: &str, value: &str) -> Result<bool, String> {
        let prefix = &self.name[..self.name.len().div_ceil(2).max(3)];
        if self.is_common_word && self.value.is_none() {
            Ok(keyword == self.name && value.is_empty())
        } else if self.is_common_word {
            Ok(keyword == self.name && (self.check)(value).is_ok())
        } else if keyword == self.name {
            (self.check)(value).map(|()| true)
        } else if keyword.starts_with(prefix) && (self.check)(value).is_ok() {
            Err(format!("{} is not a setting: write `{}`", quoted(keyword), self.name))
        } else {
            Ok(false)
        }
    }

    pub(crate) const fn for_new_positions(self) -> Self {
        Self { is_for_files: false, ..self }
    }
}

fn parse_switch(value: &str) -> Result<bool, String> {
    match value.to_ascii_lowercase().as_str() {
        "" | "yes" | "on" | "true" => Ok(true),
        "no" | "off" | "false" => Ok(false),
        _ => Err(format!("{} is neither yes nor no", quoted(value))),
    }
}

/// Choices that override a file's own, or that shape a new position.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    values: BTreeMap<String, String>,
    pub(crate) needs_no_goal: bool,
}

/// Why some [`Settings`], or a game's number, cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SettingError(pub(crate) String);

impl Settings {
    /// Adds a choice. To turn a switch on, give it the value `on`.
    #[must_use]
    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.values.insert(name.into(), value.into());
        self
    }

    /// Lets a file have a start alone, as a census may. Such a position counts as solved.
    #[must_use]
    pub fn with_any_goal(self) -> Self {
        Self { needs_no_goal: true, ..self }
    }

    /// The value given for the setting with this name.
    pub fn value(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(String::as_str)
    }

    /// The choice for `setting`, whose check has made sure that `parse` succeeds.
    pub(crate) fn get<T>(
        &self,
        setting: &Setting,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Option<T> {
        parse(self.value(setting.name)?).ok()
    }

    /// Whether a [`Setting::rule_switch`] is on.
    pub(crate) fn is_on(&self, switch: &Setting) -> bool {
        self.get(switch, parse_switch) == Some(true)
    }

    pub(crate) fn check(&self, puzzle: Family) -> Result<(), SettingError> {
        let check = |(name, value): (&String, &String)| {
            let setting = puzzle.settings().iter().find(|setting| setting.name == name);
            (setting.ok_or_else(|| format!("{} takes no --{name}", puzzle.name()))?.check)(value)
        };
        self.values.iter().try_for_each(check).map_err(SettingError)
    }
}
