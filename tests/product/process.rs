//! Running the binary.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

/// `line` is split at spaces.
pub fn surfd(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_surfd"));
    command
        .args(line.split_whitespace())
        .current_dir(folder)
        .env("XDG_CONFIG_HOME", folder)
        .env_remove("SURFD_DATABASE")
        .env("SURFD_LOG", "warn");
    command
}

pub fn json(folder: &Path, line: &str) -> Value {
    let output = surfd(folder, line).arg("--json").output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

pub fn assert_fails(folder: &Path, line: &str, status: i32, expected: &[&str]) {
    let output = surfd(folder, line).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{line}: {message}");
    assert!(
        output.stdout.is_empty() && expected.iter().all(|part| message.contains(part)),
        "{line}: {message}"
    );
}

/// The status code and the body. Each of `headers` ends its line.
pub fn http(address: &str, method_and_path: &str, headers: &str) -> (u16, String) {
    let (mut stream, mut response) = (TcpStream::connect(address).unwrap(), Vec::new());
    let request = format!("{method_and_path} HTTP/1.1\r\nHost: surfd\r\n{headers}Connection: close\r\n\r\n");
    stream.write_all(request.as_bytes()).unwrap();
    stream.read_to_end(&mut response).unwrap();
    let response = String::from_utf8_lossy(&response);
    (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.into())
}

/// A server on free loopback ports, killed when dropped.
pub struct Served {
    child: Child,
    pub banner: String,
}

impl Served {
    pub fn start(folder: &Path, options: &str) -> Self {
        Self::spawn(surfd(folder, &format!("serve --listen 127.0.0.1:0 --http 127.0.0.1:0 {options}")))
    }

    pub fn spawn(mut command: Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let banner = lines.take_while(|line| !line.starts_with("Stop")).collect::<Vec<_>>().join("\n");
        let served = Self { child, banner };
        assert!(served.banner.contains("surfd load"), "the server did not start");
        served
    }

    fn word_after(&self, label: &str) -> &str {
        self.banner.split_once(label).unwrap().1.split_whitespace().next().unwrap()
    }

    pub fn address(&self) -> &str {
        self.word_after("surfd load")
    }

    pub fn http_address(&self) -> &str {
        self.word_after("://").trim_end_matches('/')
    }

    pub fn fingerprint(&self) -> &str {
        self.word_after("fingerprint")
    }

    /// The status code and the body.
    pub fn request(&self, method_and_path: &str) -> (u16, String) {
        http(self.http_address(), method_and_path, "")
    }

    pub fn get_json(&self, path: &str) -> Value {
        serde_json::from_str(&self.request(&format!("GET {path}")).1).unwrap()
    }

    pub fn metric(&self, name: &str) -> f64 {
        let metrics = self.request("GET /metrics").1;
        metrics
            .lines()
            .find_map(|line| line.strip_prefix(&format!("surfd_{name} ")))
            .unwrap()
            .parse()
            .unwrap()
    }

    /// Types a line at the server's terminal.
    pub fn type_line(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    #[cfg(target_os = "linux")]
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn exit_status(mut self) -> Option<i32> {
        self.child.wait().unwrap().code()
    }

    /// Waits for `/status` to satisfy `condition`.
    pub fn status_when(&self, condition: impl Fn(&Value) -> bool) -> Value {
        let deadline = Instant::now() + Duration::from_secs(60);
        loop {
            let status = self.get_json("/status");
            if condition(&status) {
                return status;
            }
            assert!(Instant::now() < deadline, "gave up at {status}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// Sends a signal, and gives the exit status.
    #[cfg(unix)]
    pub fn signal(self, name: &str) -> Option<i32> {
        self.send_signal(name);
        self.exit_status()
    }

    #[cfg(unix)]
    pub fn send_signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
