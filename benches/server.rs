//! A load test of `ninefold serve`: many games at once, each at one move a second.
//!
//! ```text
//! cargo bench --no-default-features --bench server -- [GAMES [SECONDS [SIDE]]]
//! ```
//!
//! It starts the real program, and plays random games on a board of `SIDE` squares through real sockets. A
//! move's delay runs from when it was due until the opponent has it, so a stall counts against every move that
//! it holds up. The players run on the same machine, and their own delays are included.

#![expect(clippy::unwrap_used, reason = "any failure spoils the measurement")]

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    time::Duration,
};

use futures_util::{SinkExt, StreamExt};
use ninefold::tictactoe::{Position, Rules};
use rand::seq::IteratorRandom;
use serde_json::{Value, json};
use tokio::{
    net::TcpStream,
    time::{self, Instant},
};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream,
    tungstenite::{Message, protocol::WebSocketConfig},
};

struct Player(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Player {
    async fn join(url: &str, rules: Rules) -> Self {
        let config = WebSocketConfig::default().read_buffer_size(2048);
        let mut player =
            Self(tokio_tungstenite::connect_async_with_config(url, Some(config), true).await.unwrap().0);
        let game = format!("standard-{}-{}-{}/", rules.rows(), rules.columns(), rules.k());
        player
            .send(json!({"version": 1, "key": format!("{:032x}", rand::random::<u128>()), "create": game}))
            .await;
        player.wait_for(0).await;
        player
    }

    async fn send(&mut self, message: Value) {
        self.0.send(Message::text(message.to_string())).await.unwrap();
    }

    async fn wait_for(&mut self, revision: u64) {
        let wanted = format!("\"revision\":{revision},");
        loop {
            let text = self.0.next().await.unwrap().unwrap().into_text().unwrap();
            assert!(!text.contains("reason"), "{text}");
            if text.contains(&wanted) {
                return;
            }
        }
    }
}

/// Plays one move a second from `start`, game after game, and returns each move's delay.
async fn play(
    url: String,
    rules: Rules,
    join_at: Instant,
    start: Instant,
    seconds: u64,
) -> (Vec<Duration>, [Player; 2]) {
    time::sleep_until(join_at).await;
    // The player to move is first, and X is the host to begin with.
    let mut players = [Player::join(&url, rules).await, Player::join(&url, rules).await];
    let (mut position, mut played, mut revision, mut delays) = (Position::new(rules), 0, 0, Vec::new());
    for second in 0..seconds {
        if position.outcome().is_some() {
            for player in &mut players {
                player.send(json!({"type": "play_again"})).await;
            }
            // Whoever was O moves first now.
            players.rotate_left(1 - played % 2);
            (position, played, revision) = (Position::new(rules), 0, revision + 1);
            players[0].wait_for(revision).await;
        }
        let square = position.legal_moves().choose(&mut rand::rng()).unwrap();
        let due = start + Duration::from_secs(second);
        time::sleep_until(due).await;
        players[0].send(json!({"type": "move", "square": square, "revision": revision})).await;
        players[1].wait_for(revision + 1).await;
        delays.push(due.elapsed());
        players.swap(0, 1);
        (position, played, revision) = (position.play(square).unwrap(), played + 1, revision + 1);
    }
    (delays, players)
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let mut numbers = std::env::args().filter_map(|argument| argument.parse::<u32>().ok());
    let [games, seconds, side] = [5000, 60, 3].map(|usual| numbers.next().unwrap_or(usual));
    let rules = Rules::new(side as u8, side as u8, side.min(5) as u8).unwrap();
    rlimit::increase_nofile_limit(u64::MAX).unwrap();

    let data = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_ninefold"));
    command.args(["serve", "--port", "0", "--data"]).arg(data.path());
    let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let line = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let address = line.replace("Open http", "ws");

    // Games join at 1,000 a second, and their moves are spread evenly over each second.
    let (began, joining) = (Instant::now(), Duration::from_millis(games.into()));
    let tasks = (0..games).map(|game| {
        let join_at = began + joining * game / games;
        let start = began + joining + Duration::from_secs(3) + Duration::from_secs(1) * game / games;
        tokio::spawn(play(format!("{address}rooms/{game:012}"), rules, join_at, start, seconds.into()))
    });
    // The connections are kept until all games are done, so that closing them disturbs nothing.
    let finished = futures_util::future::join_all(tasks).await;
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.id())).unwrap_or_default();
    server.kill().unwrap();
    server.wait().unwrap();

    let mut delays: Vec<Duration> = finished.into_iter().flat_map(|game| game.unwrap().0).collect();
    delays.sort_unstable();
    println!("{games} games of {}, {} moves", rules.title(), delays.len());
    for (name, thousandths) in [("median", 500), ("99%", 990), ("99.9%", 999), ("worst", 1000)] {
        println!("{name:>7} {:.1?}", delays[(delays.len() - 1) * thousandths / 1000]);
    }
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    println!("server's peak memory: {}", peak.unwrap_or("known only on Linux").trim());
}
