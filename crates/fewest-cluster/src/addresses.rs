//! Turning the list of hosts into the addresses to listen at and to connect to.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};

use crate::error::JoinError;

/// The addresses of the processes from 0 to `own`. This may wait long for a name server.
///
/// Debian gives a machine's own name the address 127.0.1.1, which no other machine can reach. So if
/// the list has another machine, a name for this one stands for its address on the route to that one.
pub(crate) fn look_up(hosts: &[String], own: usize) -> Result<Vec<Vec<SocketAddr>>, JoinError> {
    let mut all = Vec::new();
    for host in &hosts[..=own] {
        all.push(resolve(host).map_err(|error| JoinError::Address(host.clone(), error))?);
    }
    let is_own_name = |process: &usize| {
        is_machine_name(&hosts[*process]) && all[*process].iter().any(|it| it.ip().is_loopback())
    };
    let own_names: Vec<_> = (0..=own).filter(is_own_name).collect();
    if !own_names.is_empty()
        && let Some(outward) = outward_address(hosts)
    {
        for process in own_names {
            all[process] = vec![SocketAddr::new(outward, all[process][0].port())];
        }
    }
    Ok(all)
}

/// The addresses of `host`, of which there is at least one.
fn resolve(host: &str) -> io::Result<Vec<SocketAddr>> {
    let addresses: Vec<_> = host.to_socket_addrs()?.collect();
    if addresses.is_empty() { Err(io::Error::other("it has no address")) } else { Ok(addresses) }
}

/// Whether `host` is a name, other than those that ask for loopback.
fn is_machine_name(host: &str) -> bool {
    host.parse::<SocketAddr>().is_err() && !host.to_ascii_lowercase().contains("localhost")
}

/// This machine's address on the route to the first of `hosts` that is not on loopback.
fn outward_address(hosts: &[String]) -> Option<IpAddr> {
    let source = |remote: SocketAddr| {
        let any: IpAddr = if remote.is_ipv4() {
            Ipv4Addr::UNSPECIFIED.into()
        } else {
            Ipv6Addr::UNSPECIFIED.into()
        };
        // Connecting a UDP socket chooses a route, and sends nothing.
        let socket = UdpSocket::bind((any, 0)).ok()?;
        socket.connect(remote).ok()?;
        Some(socket.local_addr().ok()?.ip())
    };
    let resolved = hosts.iter().filter_map(|host| resolve(host).ok());
    let remote = resolved.filter(|addresses| !addresses.iter().any(|it| it.ip().is_loopback()));
    remote.flatten().find_map(source)
}
