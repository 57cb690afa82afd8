import os
import socket
import threading

import pytest

from hadoopy.runners.processes.channel import Channel, readable


@pytest.fixture
def ends():
    first, second = Channel.pair()
    with first, second:
        yield first, second


def test_messages_of_any_size_arrive_whole_and_in_order(ends):
    messages = [b"", b"a", os.urandom(5_000_000), b"b"]
    sender = threading.Thread(target=lambda: [ends[0].send_bytes(message) for message in messages])
    sender.start()
    assert [ends[1].recv_bytes() for _ in messages] == messages
    sender.join()


def test_a_descriptor_keeps_its_place_among_the_messages(ends, tmp_path):
    (tmp_path / "file").write_text("content")
    ends[0].send("before")
    with open(tmp_path / "file") as file:
        sender = threading.Thread(target=lambda: (ends[0].send_descriptor(file.fileno()), ends[0].send("after")))
        sender.start()
        assert ends[1].recv() == "before"
        with open(ends[1].receive_descriptor()) as received:
            assert (received.read(), os.get_inheritable(received.fileno())) == ("content", False)
        assert ends[1].recv() == "after"
        sender.join()


def test_a_closed_end_is_readable_and_gives_eof_even_inside_a_message(ends):
    assert readable(ends, 0) == []
    os.write(ends[0].fileno(), b"\1\1")
    ends[0].close()
    assert readable([ends[1]], 10) == [ends[1]]
    for read in (ends[1].recv, ends[1].receive_descriptor):
        with pytest.raises(EOFError):
            read()


def test_the_programs_default_timeout_does_not_apply():
    socket.setdefaulttimeout(0.001)
    try:
        first, second = Channel.pair()
    finally:
        socket.setdefaulttimeout(None)
    with first, second:
        (timer := threading.Timer(0.05, first.send, ["late"])).start()
        assert second.recv() == "late"
        timer.join()
