//! Notices when `results/reference` is no longer what the program writes.

use std::fs;

use crate::support::{Folder, project};

#[test]
fn the_reference_results_are_current() {
    let folder = Folder::new();
    // A billion cards are too slow for a debug build, so these halls start from their finished
    // records. `tests/scripts/test_remake_results.py` plays them in full.
    for record in ["hall-100.json", "hall-1000.json"] {
        fs::copy(project("results/reference").join(record), folder.path(record)).unwrap();
    }
    let script = fs::read_to_string(project("scripts/remake_results.sh")).unwrap();
    for command in script.lines().filter_map(|line| line.strip_prefix("bingosim ")) {
        let resume = if command.starts_with("montecarlo") { " --resume" } else { "" };
        folder.run(&format!("{command}{resume}"));
    }
    let kept = fs::read_dir(project("results/reference")).unwrap();
    assert_eq!(kept.count(), folder.made().len());

    for name in folder.made() {
        let kept = fs::read_to_string(project("results/reference").join(&name)).unwrap();
        let timeless = |text: &str| {
            text.lines().filter(|line| !line.contains("\"seconds\"")).collect::<String>()
        };
        assert!(
            timeless(&kept) == timeless(&folder.read(&name)),
            "{name}: run scripts/remake_results.sh"
        );
    }
}
