import pybridgecore as pb


def test_a_rubber_is_shown_and_exported_with_its_explanations(run, tmp_path):
    output = run("watch", "--seed", 2, "--samples", 8, "--export", tmp_path / "r.pbn").stdout
    table = pb.Table(level="expert", seed=2, samples=8)
    assert output.endswith(f"{table.play_match()}\n")
    assert "Trick 13" in output
    assert all(note.text in output for note in table.boards[0].notes)
    assert tuple(pb.read_boards(tmp_path / "r.pbn")) == table.boards


def test_too_few_deals_leave_the_match_unfinished(command, tmp_path):
    boards = [pb.Board(number=1), *[pb.Board(number=2, deal=pb.Deal.random(seed=1))] * 2]
    pb.write_boards(tmp_path / "few.pbn", boards)
    done = command("watch", "--level", "easy", "--deals", tmp_path / "few.pbn")
    assert "Skipped: Board 1" in done.stderr
    assert "run out: 1 given" in done.stderr


def test_real_deals_play_to_a_final_score(run, shared_data):
    done = run("watch", "--scoring", "chicago", "--deals", shared_data / "records" / "ben.pbn")
    assert "Chicago: " in done.stdout
