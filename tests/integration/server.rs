//! `ninefold serve`, through real sockets and with the JSON that `docs/protocol.md` shows.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    path::Path,
    process::{Child, Command, Stdio},
    time::{Duration, SystemTime},
};

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket, client::IntoClientRequest};

const ROOM: &str = "abcdefghij01";

/// The program, which is killed without warning when this is dropped.
struct Server {
    child: Child,
    host: String,
}

impl Server {
    fn start(data: &Path, more: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ninefold"));
        command.args(["serve", "--port", "0", "--data"]).arg(data).args(more);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        assert!(line.starts_with("Open http://127.0.0.1:"), "{line}");
        Self { child, host: line.split('/').nth(2).unwrap().to_owned() }
    }

    /// Opens a WebSocket, as if through a proxy if the client's address is given.
    fn connect(&self, room: &str, address: Option<&str>) -> Client {
        let mut request = format!("ws://{}/rooms/{room}", self.host).into_client_request().unwrap();
        address.map(|address| request.headers_mut().insert("x-real-ip", address.parse().unwrap()));
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_mins(1))).unwrap();
        Client(tungstenite::client(request, stream).unwrap().0)
    }

    /// Joins the usual room with a key made of `letter`, and returns the client and its first message.
    fn join(&self, letter: char) -> (Client, Value) {
        let mut client = self.connect(ROOM, None);
        client.send(&joining(letter));
        let first = client.next();
        (client, first)
    }

    fn get(&self, path: &str) -> String {
        let (mut stream, mut response) = (TcpStream::connect(&self.host).unwrap(), String::new());
        write!(
            stream,
            "GET {path} HTTP/1.1\r\nHost: a\r\nAccept-Encoding: gzip\r\nConnection: close\r\n\r\n"
        )
        .unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

fn joining(letter: char) -> Value {
    json!({"version": 1, "key": letter.to_string().repeat(32), "create": "standard-3-3-3/"})
}

struct Client(WebSocket<TcpStream>);

impl Client {
    fn send(&mut self, message: &Value) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    fn play(&mut self, row: u8, col: u8, revision: u64) {
        self.send(&json!({"type": "move", "square": {"row": row, "col": col}, "revision": revision}));
    }

    fn until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = serde_json::from_slice(&self.0.read().unwrap().into_data()).unwrap_or_default();
            if is_wanted(&message) {
                return message;
            }
        }
    }

    fn next(&mut self) -> Value {
        self.until(|message| !message.is_null() && message["type"] != "alive")
    }

    fn room_at(&mut self, revision: u64) -> Value {
        self.until(|message| message["room"]["revision"] == revision)["room"].take()
    }

    fn reason(&mut self) -> Value {
        self.until(|message| message["message"].is_string())["reason"].take()
    }
}

#[test]
fn the_first_two_keys_play_and_later_ones_only_watch() {
    let data = tempfile::tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let [(mut host, first), (mut guest, second), (mut watcher, third)] =
        ['a', 'b', 'c'].map(|key| server.join(key));
    assert_eq!(
        [&first["seat"], &second["seat"], &third["seat"]],
        [&json!("host"), &json!("guest"), &Value::Null]
    );
    watcher.play(1, 1, 0);
    guest.play(1, 1, 0);
    host.play(3, 3, 0);
    assert_eq!(
        [watcher.reason(), guest.reason(), host.reason()],
        ["watching", "not_your_turn", "illegal_move"]
    );

    for (revision, (row, col)) in (0..).zip([(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)]) {
        if revision % 2 == 0 { &mut host } else { &mut guest }.play(row, col, revision);
        watcher.room_at(revision + 1);
    }
    let room = guest.room_at(5);
    assert_eq!((&room["game"], &room["wins"]), (&json!("standard-3-3-3/a1a2b1b2c1"), &json!([1, 0])));
    assert!(!room.to_string().contains("aaaa"));
    drop(guest);
    host.until(|message| message["present"] == json!([true, false]) && message["room"]["revision"] == 5);
}

#[test]
fn a_killed_server_comes_back_with_its_games_and_seats_even_from_a_half_written_file() {
    let data = tempfile::tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let [(mut host, _), _] = ['a', 'b'].map(|key| server.join(key));
    host.play(1, 1, 0);
    host.room_at(1);
    drop(server);
    let path = data.path().join(format!("rooms/{ROOM}.room"));
    fs::File::options().append(true).open(&path).unwrap().write_all(b"\n{\"version\":1,\"key_h").unwrap();

    for revision in [1, 2] {
        let server = Server::start(data.path(), &[]);
        assert_eq!(server.join('c').1["seat"], Value::Null);
        let (mut guest, view) = server.join('b');
        assert_eq!((&view["seat"], &view["room"]["revision"]), (&json!("guest"), &json!(revision)));
        guest.play(0, 0, 1);
        guest.next();
    }
    assert!(!fs::read_to_string(path).unwrap().contains("aaaa"));
}

#[test]
fn the_sample_room_opens_a_newer_one_is_left_alone_and_an_idle_one_is_forgotten() {
    let data = tempfile::tempdir().unwrap();
    let path = |room: &str| data.path().join(format!("rooms/{room}.room"));
    let sample = include_str!("../samples/room-v1.room");
    let newer = format!("{sample}\n{{\"version\":2}}");
    fs::create_dir(data.path().join("rooms")).unwrap();
    for (room, text) in [(ROOM, sample), ("newer0000000", &newer), ("idle00000000", sample)] {
        fs::write(path(room), text).unwrap();
    }
    let long_ago = SystemTime::now() - Duration::from_hours(31 * 24);
    fs::File::options().append(true).open(path("idle00000000")).unwrap().set_modified(long_ago).unwrap();

    let server = Server::start(data.path(), &[]);
    let view = server.join('b').1;
    assert_eq!((&view["seat"], &view["room"]["game"]), (&json!("guest"), &json!("standard-3-3-3/b2a1")));
    let mut client = server.connect("newer0000000", None);
    client.send(&joining('a'));
    assert_eq!(
        (client.reason(), fs::read_to_string(path("newer0000000")).unwrap()),
        (json!("storage"), newer)
    );
    assert!(!path("idle00000000").exists());
}

#[test]
fn a_bad_client_is_told_why_and_costs_only_its_own_connection() {
    let data = tempfile::tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let (mut host, _) = server.join('a');
    let text = |value: Value| Message::text(value.to_string());
    for (room, message, reason) in [
        (ROOM, Message::text("{"), "malformed"),
        (ROOM, Message::binary(vec![1, 2]), "malformed"),
        (ROOM, Message::text(" ".repeat(2000) + &joining('b').to_string()), "malformed"),
        (ROOM, text(json!({"version": 1, "key": "short"})), "malformed"),
        (ROOM, text(json!({"version": 2, "anything": []})), "version"),
        ("nosuchroom00", text(json!({"version": 1, "key": "b".repeat(32)})), "no_such_room"),
        ("..%2F..%2Fab", text(joining('b')), "no_such_room"),
    ] {
        let mut client = server.connect(room, None);
        client.0.send(message).unwrap();
        assert_eq!(client.reason(), reason);
    }
    let (mut flooder, _) = server.join('b');
    for _ in 0..1000 {
        flooder.0.write(text(json!({"type": "accept"}))).unwrap();
    }
    flooder.0.flush().unwrap();
    assert_eq!(flooder.until(|message| message["type"] == "refused")["reason"], "too_fast");
    host.play(1, 1, 0);
    assert_eq!(host.room_at(1)["game"], "standard-3-3-3/b2");
}

#[test]
fn watchers_and_new_rooms_are_limited() {
    let data = tempfile::tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let present: Vec<_> = "ab".chars().chain(['w'; 50]).map(|key| server.join(key)).collect();
    assert!(present.iter().all(|(_, view)| view["type"] == "room"));
    assert_eq!(
        (&server.join('w').1["reason"], &server.join('a').1["seat"]),
        (&json!("room_full"), &json!("host"))
    );

    let create = |number: u32, address| {
        let mut client = server.connect(&format!("{number:012}"), Some(address));
        client.send(&joining('a'));
        client.next()["reason"].take()
    };
    let refused = (0..200).find(|&number| create(number, "203.0.113.7") == "too_fast");
    assert!(refused >= Some(120) && create(200, "203.0.113.8").is_null());
}

#[test]
fn a_long_rooms_file_stays_small() {
    let data = tempfile::tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    for round in 0..8 {
        let (mut host, _) = server.join('a');
        for revision in (round * 100..).step_by(2).take(50) {
            host.play(1, 1, revision);
            host.send(&json!({"type": "take_back"}));
            host.room_at(revision + 2);
        }
    }
    assert!(data.path().join(format!("rooms/{ROOM}.room")).metadata().unwrap().len() < 70_000);
}

#[test]
fn the_site_is_served_and_nothing_outside_it() {
    let data = tempfile::tempdir().unwrap();
    let site = data.path().join("site");
    fs::create_dir_all(site.join("app")).unwrap();
    for (name, text) in [
        ("index.html", "page"),
        ("app/a b.wasm", "plain"),
        ("app/a b.wasm.gz", "packed"),
        (".git", "secret"),
        ("../secret", "secret"),
    ] {
        fs::write(site.join(name), text).unwrap();
    }
    #[cfg(unix)]
    for name in ["link", "index.html.gz"] {
        std::os::unix::fs::symlink("../secret", site.join(name)).unwrap();
    }
    let server = Server::start(data.path(), &["--site", site.to_str().unwrap()]);
    assert!(server.get("/").ends_with("page") && server.get("/server.json").ends_with("true}"));
    let program = server.get("/app/a%20b.wasm");
    assert!(program.contains("application/wasm") && program.ends_with("packed"), "{program}");
    let absolute = format!("/{}", data.path().join("secret").display()).replace(' ', "%20");
    for path in [
        "/../secret",
        "/%2e%2e/secret",
        "/app/..%2f..%2fsecret",
        "/..%5csecret",
        "/link",
        "/.git",
        "/app",
        "/%00",
        &absolute,
    ] {
        assert!(server.get(path).starts_with("HTTP/1.1 40"), "{path}");
    }
}

#[test]
fn a_taken_port_or_a_missing_site_is_one_clear_line() {
    let data = tempfile::tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let port = server.host.rsplit(':').next().unwrap();
    for (arguments, cause) in [
        (["--port", port], "another program is using that port"),
        (["--site", "nowhere"], "it has no index.html"),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ninefold"));
        let output = command.arg("serve").args(arguments).arg("--data").arg(data.path()).output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(1) && errors.lines().count() == 1 && errors.contains(cause),
            "{errors}"
        );
    }
}
