//! A scratch folder in which to run the command.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use tempfile::TempDir;

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Finished {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Finished {
    fn from(output: Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }
}

impl Folder {
    /// A folder that holds `deck.csv` and `game.txt`.
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, sample) in [("deck.csv", "decks/id-first.csv"), ("game.txt", "games/plain.txt")]
        {
            fs::copy(project("tests/data").join(sample), folder.path(name)).unwrap();
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// The files that the command has made, hidden ones too.
    pub fn made(&self) -> Vec<String> {
        let names = fs::read_dir(self.0.path()).unwrap().map(|entry| entry.unwrap().file_name());
        let mut names: Vec<String> = names.map(|name| name.into_string().unwrap()).collect();
        names.retain(|name| name != "deck.csv" && name != "game.txt");
        names.sort();
        names
    }

    pub fn record(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn edit_record(&self, name: &str, pointer: &str, value: impl Into<serde_json::Value>) {
        let mut record = self.record(name);
        *record.pointer_mut(pointer).unwrap() = value.into();
        self.write(name, &record.to_string());
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bingosim"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    #[track_caller]
    pub fn run(&self, arguments: &str) -> Finished {
        let finished = Finished::from(self.command(arguments).output().unwrap());
        assert_eq!(finished.status, Some(0), "{arguments}: {}", finished.stderr);
        finished
    }

    #[track_caller]
    pub fn fails(&self, arguments: &str, status: i32, message: &str) {
        let finished = Finished::from(self.command(arguments).output().unwrap());
        assert_eq!(finished.status, Some(status), "{arguments}: {}", finished.stderr);
        assert_has(&finished.stderr, message);
    }
}

/// Line breaks and runs of spaces do not matter.
#[track_caller]
pub fn assert_has(text: &str, expected: &str) {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains(expected), "no {expected:?} in:\n{text}");
}
