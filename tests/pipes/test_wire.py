import contextlib

from hypothesis import given
from hypothesis import strategies as st

from hadoopy.core import Sink
from hadoopy.io import BytesWritable, Text
from hadoopy.io.writables._serializer import Serializer
from hadoopy.pipes._wire import Decoder, Encoder
from hadoopy.pipes.messages import ProtocolError, Up


class Recorder(Sink):
    partition = None

    def __init__(self):
        self.heard = []

    def put(self, key, value):
        self.heard.append((Up.PARTITIONED_OUTPUT, self.partition, key.copyBytes(), value.copyBytes()))

    def on_message(self, *message):
        self.heard.append(message)


def decode(data, step):
    recorder = Recorder()
    decoder = Decoder(recorder, Serializer(Text), Serializer(BytesWritable), recorder)
    for start in range(0, len(data), step):
        decoder.feed(data[start : start + step])
    return recorder.heard


numbers, strings = st.integers(-(2**63), 2**63 - 1), st.binary(max_size=300)
messages = st.one_of(
    st.tuples(st.just(Up.PARTITIONED_OUTPUT), numbers, strings, strings),
    st.tuples(st.just(Up.REGISTER_COUNTER), numbers, st.text(), st.text()),
    st.tuples(st.just(Up.INCREMENT_COUNTER), numbers, numbers),
    st.tuples(st.just(Up.DONE)),
)


@given(st.lists(messages), st.integers(1, 50))
def test_messages_arrive_whole_however_the_stream_is_cut(sent, step):
    encoder = Encoder()
    for message in sent:
        encoder.add(*message)
    assert decode(encoder.take(), step) == sent


@given(st.lists(st.sampled_from([*Up, 0, 1, 2, 127, 128, 136, 143, 255])).map(bytes))
def test_nonsense_is_refused_or_read_the_same_at_any_pace(data):
    def outcome(step):
        with contextlib.suppress(ProtocolError):
            return repr(decode(data, step))

    assert outcome(1) == outcome(1000)
