//! Runs the `console` examples of the README and the docs.
//!
//! The examples of a page share a folder. `$ cat NAME` shows a file, and creates it if it is not
//! there. In the output, a line of `...` stands for any lines, and `[..]` for any text in a line.
//! A command that shows no output need only succeed.

use std::fs;

use crate::support::{Folder, project};

fn line_matches(expected: &str, line: &str) -> bool {
    match expected.split_once("[..]") {
        None => expected == line,
        Some((start, rest)) => line.strip_prefix(start).is_some_and(|line| {
            (0..=line.len()).filter_map(|at| line.get(at..)).any(|end| line_matches(rest, end))
        }),
    }
}

fn matches(expected: &[&str], lines: &[&str]) -> bool {
    match (expected, lines) {
        (["...", rest @ ..], _) => {
            (0..=lines.len()).any(|skipped| matches(rest, &lines[skipped..]))
        }
        ([first, rest @ ..], [line, others @ ..]) => {
            line_matches(first, line) && matches(rest, others)
        }
        _ => expected.is_empty() && lines.is_empty(),
    }
}

#[test]
fn wildcards_match_only_what_they_stand_for() {
    assert!(matches(&["a[..]c", "...", "z"], &["abbc", "x", "y", "z"]));
    assert!(!matches(&["a[..]c", "..."], &["abd"]));
    assert!(!matches(&["a"], &["a", "b"]));
}

#[test]
fn the_examples_do_what_they_show() {
    let docs = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut examples = 0;
    let mut failures = Vec::new();
    for path in docs.chain([project("README.md")]) {
        let (page, folder) = (fs::read_to_string(&path).unwrap().replace('\r', ""), Folder::new());
        let blocks =
            page.split("```console").skip(1).map(|block| block.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let output = match command.split_once(' ').unwrap() {
                ("cat", name) if folder.path(name).exists() => folder.read(name),
                ("cat", name) => {
                    folder.write(name, shown);
                    continue;
                }
                ("bingosim", arguments) if arguments.ends_with(" 2>&1") => {
                    let finished = folder.run(arguments.trim_end_matches(" 2>&1"));
                    finished.stderr + &finished.stdout
                }
                ("bingosim", arguments) => folder.run(arguments).stdout,
                _ => panic!("{}: cannot run {command}", path.display()),
            };
            let (expected, lines): (Vec<_>, Vec<_>) =
                (shown.lines().collect(), output.lines().collect());
            if !shown.is_empty() && !matches(&expected, &lines) {
                failures.push(format!("{}: {command}\n{output}", path.display()));
            }
            examples += 1;
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(examples >= 10, "{examples}");
}
