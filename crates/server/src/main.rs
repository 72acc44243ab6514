//! The command line of `fangkuai-server`.

use std::io::Write;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use etcetera::BaseStrategy;
use fangkuai_catalog::{CATALOG, ROOM_MODES};
use fangkuai_online::{Link, PORT};
use fangkuai_server::{Options, Server, commands, limits};

/// Serves fangkuai's page, its online rooms and its classes
#[derive(Parser)]
#[command(name = "fangkuai-server", version)]
struct Arguments {
    /// An address, a port or both. 0.0.0.0 lets other machines in, and port 0 takes a free one
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8426", value_parser = address)]
    listen: SocketAddr,
    /// The folder of the database [default: fangkuai-server in the system's data folder]
    #[arg(long, value_name = "DIR", global = true)]
    data: Option<PathBuf>,
    /// The folder of the page [default: site, beside this program or one folder up]
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// The public address of a proxy in front of this server, such as https://games.example
    #[arg(long, value_parser = url)]
    url: Option<String>,
    #[command(subcommand)]
    command: Option<commands::Command>,
}

fn address(text: &str) -> Result<SocketAddr> {
    if let Ok(port) = text.parse() {
        return Ok(SocketAddr::new(Ipv4Addr::LOCALHOST.into(), port));
    }
    if let Ok(ip) = text.parse::<IpAddr>() {
        return Ok(SocketAddr::new(ip, PORT));
    }
    let found = text.to_socket_addrs().ok().and_then(|found| found.min());
    found.context("expected an address such as 0.0.0.0 or 127.0.0.1:8426")
}

fn url(text: &str) -> Result<String> {
    let link = Link::parse(text)?;
    ensure!(text.contains("://") && link.code.is_none(), "expected https:// and a name");
    Ok(link.server)
}

/// A download has the site beside the program, and a clone has it in `target`.
fn find_site(given: Option<PathBuf>) -> Result<Option<PathBuf>> {
    let is_site = |folder: &PathBuf| folder.join("index.html").is_file();
    if let Some(folder) = given {
        ensure!(is_site(&folder), "--site {}: there is no index.html", folder.display());
        return Ok(Some(folder));
    }
    let program = std::env::current_exe()?;
    let near = program.ancestors().skip(1).take(2);
    let mut folders =
        near.flat_map(|folder| ["site", "share/fangkuai/site"].map(|s| folder.join(s)));
    Ok(folders.find(|folder| is_site(folder) && folder.join("service-worker.js").is_file()))
}

async fn run(arguments: Arguments) -> Result<()> {
    let data = match arguments.data {
        Some(folder) => folder,
        None => {
            etcetera::base_strategy::choose_native_strategy()?.data_dir().join("fangkuai-server")
        }
    };
    if let Some(command) = arguments.command {
        return Ok(std::io::stdout().write_all(&commands::run(command, CATALOG, &data)?)?);
    }
    let site = find_site(arguments.site)?;
    let options = Options { site, url: arguments.url, ..Options::new(arguments.listen, data) };
    // Many systems allow a process 1,024 files until it asks. If it may not, fewer can connect.
    let _ = rlimit::increase_nofile_limit(2 * limits::CONNECTIONS as u64);
    let server = Server::new(CATALOG, ROOM_MODES, options).await?;
    // Whoever started the server may read the first line and no more.
    let _ = std::io::stdout().write_all(server.greeting().as_bytes());
    server.run().await;
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    match run(Arguments::parse()).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("fangkuai-server: {error:#}");
            ExitCode::FAILURE
        }
    }
}
