import pytest
import websocket
from websocket import ABNF

ECHO = "/probe/echo"


def test_messages_arrive_whole_and_in_order(probe):
    with probe.socket(ECHO) as socket:
        for number in range(50):
            socket.send({"number": number, "name": "Zoë"})
        assert [socket.receive()["number"] for _ in range(50)] == list(range(50))

        first, second = '"Zoë"'.encode()[:4], '"Zoë"'.encode()[4:]  # split inside the ë
        socket.raw.send_frame(ABNF.create_frame(first, ABNF.OPCODE_TEXT, fin=0))
        socket.raw.ping()
        socket.raw.send_frame(ABNF.create_frame(second, ABNF.OPCODE_CONT, fin=1))
        assert socket.receive() == "Zoë"

        socket.raw.send_binary(b"\xff")
        assert socket.raw.recv() == b"\xff"


def test_compression_is_declined(probe):
    with probe.socket(ECHO, header=["Sec-WebSocket-Extensions: permessage-deflate"]) as socket:
        assert "sec-websocket-extensions" not in socket.raw.getheaders()


def test_a_message_at_the_size_limit_passes(probe):
    with probe.socket(ECHO) as socket:
        socket.raw.send("x" * 4096)
        assert socket.raw.recv() == "x" * 4096


def text_frame(data):
    return ABNF.create_frame(data, ABNF.OPCODE_TEXT).format()


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        (text_frame("x" * 4097), 1009),
        (text_frame("x" * 500_000), 1009),
        (text_frame(b"\xff"), 1007),
        (text_frame("1") * 20_000, 1008),
        (b"\x8f\x80abcd", 1002),
    ],
    ids=["just too long", "huge", "not text", "flood", "no frame"],
)
def test_bad_input_closes_that_socket_only(probe, sent, code):
    with probe.socket(ECHO) as bystander, probe.socket(ECHO) as offender:
        offender.raw.sock.sendall(sent)
        assert offender.close_code() == code
        bystander.send("still here")
        assert bystander.receive() == "still here"
    assert "Traceback" not in probe.log()


def test_sending_never_waits_for_a_client_that_does_not_read(probe):
    copies = 10_000  # 40 MB, far more than the system's buffers hold
    with probe.socket(f"{ECHO}/{copies}") as sleeper, probe.socket(ECHO) as other:
        sleeper.raw.send("x" * 4000)
        for _ in range(2):
            other.send("here")
            assert other.receive() == "here"
        assert ["echoed", copies] in probe.visitor().get("/probe/state").json()["events"]
        with pytest.raises((ConnectionError, websocket.WebSocketConnectionClosedException)):
            sleeper.close_code()


def test_a_client_that_closes_gets_its_answer(probe):
    with probe.socket(ECHO) as socket:
        socket.raw.send_close(1001)
        assert socket.close_code() == 1001
