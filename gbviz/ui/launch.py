"""What the command line decided before the server started. It is the same for every visitor."""

from dataclasses import dataclass

import ifaddr
import streamlit as st

from gbviz.data.examples import TROLL_2, example
from gbviz.data.lesson_files import Lesson
from gbviz.errors import InputError


@dataclass
class Launch:
    lesson: Lesson | None = None
    classroom_host: str | None = None


launch = Launch()


def opening_lesson() -> Lesson:
    return launch.lesson or Lesson(example(TROLL_2))


def classroom_url() -> str | None:
    host = launch.classroom_host
    return host and f"http://{host}:{st.get_option('server.port')}/"


def network_address() -> str:
    """This machine's address on the local network, read from its adapters."""
    found = [
        ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    ]
    usable = [ip for ip in found if not ip.startswith(("127.", "169.254."))]
    if not usable:
        raise InputError("This machine is on no network. Connect it, or leave out --classroom.")
    # Virtual adapters are mostly in 172.16.0.0/12, so a home or school network comes first.
    return min(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))
