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
    folder.fails("deal --items items.txt --size 3 --out items.txt", 1, "would replace an input");
}

#[test]
fn calls_are_checked_against_a_deck() {
    let folder = Folder::new();
    folder.write("calls.txt", "B1 I27 G59\nO72 B14 B7 B3 B6");
    let played = folder.run("play calls.txt --deck deck.csv --out winners.csv");
    assert_has(&played.stdout, "Bingo on call 4 (O72) Card 1 (id 0001), by row 3");
    assert_has(&played.stdout, "[ 1][27][ *][59][72]");
    assert_has(&played.stdout, "card 2 (id 0002) needs B9");
    let table =
        "rank,board,turn,number,locations,unmarked,score,id\n1,1,4,72,Row3,792,57024,0001\n";
    assert_eq!(folder.read("winners.csv"), table);

    assert_has(&folder.run("play calls.txt --deck deck.csv --pattern x").stdout, "No card has won");
    folder.fails("play game.txt --deck deck.csv", 1, "is not in the game");
    folder.fails("play game.txt --pattern x", 2, "--pattern needs --deck");
    folder.fails("play - --deck -", 2, "only one input");
    folder.fails("play calls.txt --deck deck.csv --out deck.csv", 1, "would replace an input");
}

#[test]
fn one_card_is_checked_by_its_id_or_its_place() {
    let folder = Folder::new();
    folder.write("calls.txt", "B1 I27 G59 O72 B14 B7 B3 B6");
    folder.write("deck.csv", &folder.read("deck.csv").replace("0003", "0417").replace("0004", "3"));
    for (options, expected) in [
        ("--card 0001", "Card 1 (id 0001) has won on call 4 (O72), by row 3"),
        ("--card 1", "No other card had won by then."),
        ("--card 2", "Card 2 (id 0002) has not won [14][27] 37 58 61"),
        ("--card 2", "It is nearest to these: column 1 lacks B9"),
        ("--card 1 --need 2", "It has row 3, but needs 2 ways"),
        ("--card 417", "Card 3 (id 0417) has not won"),
        ("--card 4", "Card 4 (id 3) has not won"),
        ("--card 3 --deck-cards 1..3", "Card 4 is not in play"),
        ("--card 2 --pattern 2-of:rows", "has won on call 5 (B14), by 2 of row 1"),
        ("--card 2 --pattern 2-of:rows", "It was not the first: call 2 (I27): card 1"),
        ("--card 2 --pattern 4-of:rows", "4 of row 1 lacks any 2 of N37, G58, O61"),
        ("--deck-cards 2..4", "No card has won. After call 8, 1 card is one call away: card 2 (id"),
    ] {
        assert_has(
            &folder.run(&format!("play calls.txt --deck deck.csv {options}")).stdout,
            expected,
        );
    }
    folder.fails(
        "play calls.txt --deck deck.csv --card 9",
        2,
        "no card has that id, and the places are 1 to 4",
    );
}

#[test]
fn dealt_words_are_not_simulated_without_their_list() {
    let folder = Folder::new();
    folder.write("items.txt", &(1..=40).map(|item| format!("song {item}\n")).collect::<String>());
    folder.run("deal --size 3 --items items.txt --cards 4 --seed 1 --out words.csv");
    folder.fails("montecarlo --deck words.csv", 1, "give --items FILE with all that is called");
    folder.write("calls.txt", folder.read("words.csv").lines().nth(1).unwrap());
    assert_has(&folder.run("play calls.txt --deck words.csv").stdout, "Card 1, by row 1");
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
