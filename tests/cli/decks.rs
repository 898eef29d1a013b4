//! The user's own cards: dealing words, reading them back, and checking calls against them.

use std::{io::Write, process::Stdio};

use crate::support::{Finished, Folder, assert_has};

#[test]
fn dealt_words_are_read_back_as_the_cards_that_were_dealt() {
    let folder = Folder::new();
    let items = "oak\nAsh, white\n=SUM(A1)\nfree\nx\n0\nCafé\nice cream\nelm\nyew\nfir\nB7\n";
    folder.write("items.txt", items);
    folder.run("deal --size 3 --free --items items.txt --cards 30 --seed 1 --out words.csv");
    folder.run("deal --size 3 --free --balls 12 --cards 30 --seed 1 --out numbers.csv");
    let words = folder.run("montecarlo --deck words.csv --items items.txt --seed 1 --dry-run");
    let numbers = folder.run("montecarlo --deck numbers.csv --balls 12 --seed 1 --dry-run");
    assert_eq!(words.stdout, numbers.stdout);
    assert_has(&words.stderr, "read 30 cards with 12 labels, starting with card 1:");
    folder.fails("deal --items items.txt", 2, "too few for a card of 36; give a smaller --size");
    folder.fails("deal --items items.txt --size 3 --balls 20", 2, "--items has 12 items");
    folder.fails("deal --items items.txt --size 3 --out items.txt", 2, "would replace an input");
}

#[test]
fn calls_are_checked_against_a_deck() {
    let folder = Folder::new();
    folder.write("calls.txt", "B1 I27 G59\nO72 B1 B14 B7 B3 B6");
    let played = folder.run("play calls.txt --deck deck.csv --out winners.csv");
    assert_has(&played.stdout, "Bingo on call 4 (O72) Card 1 (id 0001), by Row3");
    assert_has(&played.stdout, "[ 1][27][ *][59][72]");
    assert_has(&played.stdout, "card 2 (id 0002) needs B9");
    assert_has(&played.stderr, "line 2: call 5 is 1, as call 1 was");
    let table =
        "rank,board,turn,number,locations,unmarked,score,id\n1,1,4,72,Row3,792,57024,0001\n";
    assert_eq!(folder.read("winners.csv"), table);

    assert_has(&folder.run("play calls.txt --deck deck.csv --pattern x").stdout, "No card has won");
    folder.fails("play game.txt --deck deck.csv", 1, "is not in the game");
    folder.fails("play game.txt --pattern x", 2, "--pattern needs --deck");
    folder.fails("play - --deck -", 2, "only one input");
    folder.fails("play calls.txt --deck deck.csv --out deck.csv", 2, "would replace an input");
}

#[test]
fn a_resumed_run_takes_corrected_ids() {
    let folder = Folder::new();
    folder.run("montecarlo --deck deck.csv --trials 100 --out run.csv");
    folder.write("deck.csv", &folder.read("deck.csv").replace("0002", "Ann"));
    folder.run("montecarlo --deck deck.csv --resume --out run.csv");
    assert_has(&folder.read("run.cards.csv"), "2,Ann,");
}

#[test]
fn endless_input_is_refused_by_its_start() {
    let folder = Folder::new();
    for (command, line, message) in [
        ("play -", "1 2 3\n", "line 2: expected a blank line"),
        ("montecarlo --deck -", "hello\n", "line 1: "),
        ("montecarlo --deck -", "1,", "line 1: expected the line to end"),
    ] {
        let mut command = folder.command(command);
        let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut input, piece) = (child.stdin.take().unwrap(), line.repeat(100_000));
        let written = (0..100).take_while(|_| input.write_all(piece.as_bytes()).is_ok()).count();
        drop(input);
        assert!(written < 100, "{line:?} was read to its end");
        assert_has(&Finished::from(child.wait_with_output().unwrap()).stderr, message);
    }
}
