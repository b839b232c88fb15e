"""Damaged files give boards or FormatError, and nothing else."""

import io
import os
import random
from pathlib import Path

import pytest

import pybridgecore as pb
from pybridgecore.formats import lin, pbn

QUIRKS = Path(__file__).parent.parent / "data" / "quirks"
SAMPLES = {path.name: path.read_bytes() for path in sorted(QUIRKS.glob("*.[pl][bi]n"))}
SAMPLES["url"] = lin.handviewer_url(lin.loads(SAMPLES["vugraph-match.lin"].decode())[0]).encode()
SAMPLES["parameters"] = b"http://a.example/?s=sakqh2&nn=Bo&d=e&v=b&b=3&a=1h!(x)dr{y}ppp&p=sa&c=9"
ROUNDS = int(os.environ.get("PYBRIDGECORE_MUTATIONS", "200"))
SPLINTERS = [
    *(bytes([byte]) for byte in b'[]{}"\\|;%#^*+-=$!?,.:&\n\r\t \0\xff019NSEWXp'),
    *(b"\n\n", b"9" * 5000, "²".encode(), "\u017f".encode(), b"&#9999999;", b"=1=", b"AP", b"%ff"),
    *(b"qx|c|", b"md||", b"an|x|", b"xt|Contract=4SN|", b"xt|Deal=|", b"vg|,|", b"mc|0|"),
    *(b'[Play "N"]', b'[Note "1:"]', b'[Auction ""]', b'[Result "##3"]', b'[Contract "Pass"]'),
]


def mutated(data, chance):
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice([0, 0, 1, 1, 2, 10, 60, len(data)])
        elsewhere = chance.randrange(len(data) + 1)
        patch = chance.choice([b"", chance.choice(SPLINTERS), data[elsewhere : elsewhere + 30]])
        data = data[:start] + patch + data[end:]
    return data


@pytest.mark.parametrize("name", SAMPLES)
def test_mutations(name):
    chance = random.Random(name)
    refused = 0
    for _ in range(ROUNDS):
        data, errors = mutated(SAMPLES[name], chance), []
        boards = list(pb.read_boards(io.BytesIO(data), on_error=errors.append))
        assert all(isinstance(error, pb.FormatError) and error.line for error in errors), data
        boards += (error.board for error in errors if error.board)
        assert lin.loads(lin.dumps(boards)) == boards, data
        refused += bool(errors)
    assert refused


@pytest.mark.parametrize("name", ["notes-in-auction-and-play.pbn", "three-hands-low-to-high.lin"])
def test_a_file_cut_short_never_gives_a_wrong_result(name):
    text = SAMPLES[name].decode()
    module = pbn if name.endswith("pbn") else lin
    (whole,) = module.loads(text)
    for end in range(len(text)):
        errors = []
        boards = module.loads(text[:end], on_error=errors.append)
        for board in filter(None, boards + [error.board for error in errors]):
            assert board.played == whole.played[: len(board.played)]
            assert board.declarer_tricks in (None, whole.declarer_tricks)
            assert board.deal in (None, whole.deal)
