//! Times a 640×480 picture there and back between two processes, reliably, on each transport:
//! `test/ros/with-jazzy cargo bench --workspace --features ros --bench round_trip`.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use kibitz_bus::msg::Image;
use kibitz_bus::{Address, Bus, Credential, Delivery, Enforcement, Inbox, Policy, Router, Topic};
use kibitz_ros::Link;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

const WARM_UP: u32 = 20;
const TRIPS: u32 = 500;
const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/round_trip.py");

fn topic(name: &str) -> Topic<Image> {
    Topic::new(name, Delivery::Reliable)
}

/// This program again, in another part.
fn spawn(part: &[&str]) -> Result<Child> {
    let mut command = Command::new(std::env::current_exe()?);
    Ok(command.args(part).stdout(std::process::Stdio::piped()).kill_on_drop(true).spawn()?)
}

/// The router has a process of its own, as it has in a run. It prints how both ends connect.
async fn route() -> Result<()> {
    let mut policy = Policy::built_in();
    for (role, sent, heard) in [("table", "/there", "/back"), ("vision", "/back", "/there")] {
        let grants = policy.roles.get_mut(role).context("no such role")?;
        grants.publish.push(topic(sent).0);
        grants.subscribe.push(topic(heard).0);
    }
    let router = Router::start(&policy, Enforcement::On).await?;
    for Address { endpoint, node, credential } in
        ["table", "vision"].map(|role| router.address(role))
    {
        if let Credential::Password(password) = credential {
            println!("{endpoint} {node} {password}");
        }
    }
    std::future::pending().await
}

async fn connect(line: &str) -> Result<Bus> {
    let words = Vec::from_iter(line.split(' ').map(String::from));
    let [endpoint, node, password] = words.try_into().ok().context("not an address")?;
    Ok(Bus::connect(&Address { endpoint, node, credential: Credential::Password(password) })
        .await?)
}

async fn echo(bus: Bus) -> Result<()> {
    let (mut there, back) = (Inbox::of(&bus, topic("/there"))?, bus.publisher(topic("/back"))?);
    loop {
        back.send(&there.next().await)?;
    }
}

async fn measure(bus: Bus) -> Result<Vec<Duration>> {
    let (there, mut back) = (bus.publisher(topic("/there"))?, Inbox::of(&bus, topic("/back"))?);
    let mut picture =
        Image { width: 640, height: 480, data: vec![0; 640 * 480 * 3], ..Image::default() };
    let mut times = Vec::new();
    for trip in 0..WARM_UP + TRIPS {
        picture.step = trip;
        let start = Instant::now();
        back.ask(&there, &picture, |echoed| (echoed.step == trip).then_some(())).await?;
        times.push(start.elapsed());
    }
    Ok(times.split_off(WARM_UP as usize))
}

async fn on_zenoh() -> Result<Vec<Duration>> {
    let mut router = spawn(&["route"])?;
    let mut lines = BufReader::new(router.stdout.take().context("no output")?).lines();
    let [one, other] =
        [lines.next_line().await?, lines.next_line().await?].map(Option::unwrap_or_default);
    let _echo = spawn(&["zenoh", &other])?;
    measure(connect(&one).await?).await
}

async fn on_r2r() -> Result<Vec<Duration>> {
    let _echo = spawn(&["r2r"])?;
    measure(Bus::new("timer", Link::new("timer", "r2r")?)).await
}

async fn on_rclpy() -> Result<Vec<Duration>> {
    let python = || Command::new(std::env::var_os("KIBITZ_ROS_PYTHON").unwrap_or("python3".into()));
    let _echo = python().args([SCRIPT, "echo"]).kill_on_drop(true).spawn()?;
    let output = python().args([SCRIPT, &WARM_UP.to_string(), &TRIPS.to_string()]).output().await?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout)?
        .lines()
        .map(|line| Ok(Duration::from_secs_f64(line.parse()?)))
        .collect()
}

async fn compare() -> Result<()> {
    println!("| Transport | Median | Mean | 95th percentile |");
    let all = [
        ("zenoh, policy on", on_zenoh().await?),
        ("r2r", on_r2r().await?),
        ("rclpy", on_rclpy().await?),
    ];
    for (name, mut times) in all {
        times.sort();
        let [median, slow] = [50, 95].map(|percent| times[times.len() * percent / 100]);
        let mean = times.iter().sum::<Duration>() / TRIPS;
        println!("| {name} | {median:.1?} | {mean:.1?} | {slow:.1?} |");
    }
    Ok(())
}

fn main() -> Result<()> {
    let words = Vec::from_iter(std::env::args().skip(1));
    kibitz_terminal::runtime()?.block_on(async {
        match Vec::from_iter(words.iter().map(String::as_str))[..] {
            ["route"] => route().await,
            ["zenoh", address] => echo(connect(address).await?).await,
            ["r2r"] => echo(Bus::new("echo", Link::new("echo", "r2r")?)).await,
            _ => compare().await,
        }
    })
}
